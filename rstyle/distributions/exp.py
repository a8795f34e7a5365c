"""The exponential distribution."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.exponential import standard_exponential
from rstyle.rng.stream import Stream
from rstyle.special.logs import SMALLEST_NORMAL
from rstyle.special.tails import (
    below_support,
    end_of_support,
    from_log_tail,
    impossible,
    is_interior,
    log_lower_probability,
)
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(rate: float) -> bool:
    return rate >= 0.0


@kernel
def _is_finite(rate: float) -> bool:
    return 0.0 <= rate < inf


@inline_kernel
def _with_log_rate(rate: float) -> tuple[float, float]:
    return rate, scalar.log(rate)


@inline_kernel
def _density(x: float, rate: float, log_rate: float, log: bool) -> float:
    if not 0.0 <= x < inf:
        return impossible(log)
    if log:
        return log_rate - rate * x
    return rate * exp(-rate * x) if rate * x < 700.0 else exp(log_rate - rate * x)


@inline_kernel
def _probability(q: float, rate: float, lower_tail: bool, log_p: bool) -> float:
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    if log_p and lower_tail and rate * q < SMALLEST_NORMAL:
        return scalar.log(rate) + scalar.log(q)
    return from_log_tail(0.0 - rate * q, False, lower_tail, log_p)


@inline_kernel
def _quantile(p: float, rate: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, divide(inf, rate), lower_tail, log_p)
    if log_p and lower_tail and p < -700.0:
        return exp(p - scalar.log(rate))
    return divide(-log_lower_probability(p, not lower_tail, log_p), rate)


@kernel
def _can_draw(rate: float) -> bool:
    return 0.0 < rate <= inf and 1.0 / rate < inf


@inline_kernel
def _draw(stream: Stream, rate: float) -> float:
    return 1.0 / rate * standard_exponential(stream) if rate < inf else 0.0


_dexp = Formula(_density, valid=_is_finite, prepare=_with_log_rate)
_pexp = Formula(_probability, valid=_valid)
_qexp = Formula(_quantile, valid=_valid)
_rexp = Sampler(_draw, valid=_can_draw)


@elementwise
def dexp(x: Numbers, rate: Numbers = 1, log: bool = False) -> Result:
    """The density of the exponential distribution.

    rate · exp(-rate · x) for x >= 0. The mean is 1 / rate.

    >>> print_(dexp(c(0, 1), rate=2))
    [1] 2.0000000 0.2706706
    """
    return _dexp.run(x, rate, log)


@elementwise
def pexp(q: Numbers, rate: Numbers = 1, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The exponential distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pexp(1, rate=2))
    [1] 0.8646647
    """
    return _pexp.run(q, rate, lower_tail, log_p)


@elementwise
def qexp(p: Numbers, rate: Numbers = 1, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The quantile function of the exponential distribution: the inverse of `pexp`.

    >>> print_(qexp(0.5))
    [1] 0.6931472
    """
    return _qexp.run(p, rate, lower_tail, log_p)


@draws
def rexp(n: Numbers, rate: Numbers = 1) -> Result:
    """`n` random draws from the exponential distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rexp(3))
    [1] 0.7551818 1.1816428 0.1457067
    """
    return _rexp.run(n, rate)

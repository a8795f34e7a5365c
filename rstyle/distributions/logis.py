"""The logistic distribution."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, isfinite, log1p
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream, uniform
from rstyle.special.logs import log1mexp, log1pexp
from rstyle.special.tails import end_of_support, is_interior
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(location: float, scale: float) -> bool:
    return scale > 0.0


@inline_kernel
def _density(x: float, location: float, scale: float, log: bool) -> float:
    z = abs(x - location) / scale
    odds = exp(-z)
    spread = (1.0 + odds) * (1.0 + odds)
    if not log and z < 700.0:
        return odds / (scale * spread)
    log_density = -z - scalar.log(scale * spread)
    return log_density if log else exp(log_density)


@inline_kernel
def _probability(q: float, location: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    z = (q - location if lower_tail else location - q) / scale
    if z != z:
        return z
    if log_p:
        return 0.0 - log1pexp(-z)
    return 1.0 / (1.0 + exp(-z)) if z > -700.0 else exp(z)


@kernel
def _is_not_negative(location: float, scale: float) -> bool:
    return scale >= 0.0


@inline_kernel
def _quantile(p: float, location: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, -inf, inf, lower_tail, log_p)
    if log_p:
        logit = p - log1mexp(p)
    elif abs(p - 0.5) > 0.01:
        logit = scalar.log(p / (1.0 - p))
    else:
        logit = log1p((2.0 * p - 1.0) / (1.0 - p))
    return location + scale * (logit if lower_tail else -logit)


@kernel
def _can_draw(location: float, scale: float) -> bool:
    return isfinite(scale)


@inline_kernel
def _draw(stream: Stream, location: float, scale: float) -> float:
    if scale == 0.0 or not isfinite(location):
        return location
    u = uniform(stream)
    return location + scale * scalar.log(u / (1.0 - u))


_dlogis = Formula(_density, valid=_valid)
_plogis = Formula(_probability, valid=_valid)
_qlogis = Formula(_quantile, valid=_is_not_negative)
_rlogis = Sampler(_draw, valid=_can_draw)


@elementwise
def dlogis(x: Numbers, location: Numbers = 0, scale: Numbers = 1, log: bool = False) -> Result:
    """The density of the logistic distribution.

    With the defaults, `plogis` is the inverse logit 1 / (1 + exp(-x)), and `qlogis` is the logit.

    >>> print_(dlogis(c(0, 1)))
    [1] 0.2500000 0.1966119
    """
    return _dlogis.run(x, location, scale, log)


@elementwise
def plogis(
    q: Numbers, location: Numbers = 0, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The logistic distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(plogis(2))
    [1] 0.8807971
    """
    return _plogis.run(q, location, scale, lower_tail, log_p)


@elementwise
def qlogis(
    p: Numbers, location: Numbers = 0, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the logistic distribution: the inverse of `plogis`.

    >>> print_(qlogis(0.9))
    [1] 2.197225
    """
    return _qlogis.run(p, location, scale, lower_tail, log_p)


@draws
def rlogis(n: Numbers, location: Numbers = 0, scale: Numbers = 1) -> Result:
    """`n` random draws from the logistic distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rlogis(3))
    [1] -1.0175307 -0.5231160  0.2935024
    """
    return _rlogis.run(n, location, scale)

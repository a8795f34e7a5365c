"""The Weibull distribution: the law of X when (X / scale)^shape is exponential."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, power
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream, uniform
from rstyle.special.logs import SMALLEST_NORMAL, log_quotient, product_error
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
def _valid(shape: float, scale: float) -> bool:
    return shape > 0.0 and scale > 0.0


@inline_kernel
def _hazard(x: float, shape: float, scale: float) -> float:
    """The cumulative hazard (x / scale)^shape, even where the quotient overflows or underflows."""
    quotient = x / scale
    if not SMALLEST_NORMAL < quotient < inf:
        return exp(shape * log_quotient(x, scale))
    hazard = power(quotient, shape)
    if shape < 1e8 and min(x, scale) > 1e-250 and max(x, scale, quotient) < 1e250:
        # A high power magnifies the quotient's rounding error: put it back.
        hazard *= 1.0 + shape * ((x - quotient * scale) - product_error(quotient, scale)) / x
    return hazard


@inline_kernel
def _density(x: float, shape: float, scale: float, log: bool) -> float:
    if x == 0.0 and shape <= 1.0:
        return inf if shape < 1.0 else -scalar.log(scale) if log else 1.0 / scale
    if not 0.0 < x < inf or scale == inf:
        return impossible(log)
    hazard = _hazard(x, shape, scale)
    density = shape * hazard / x
    if hazard > 1e-300 and 1e-300 < density < 1e300 and (log or hazard < 700.0):
        return scalar.log(density) - hazard if log else density * exp(-hazard)
    if hazard == inf:
        return impossible(log)
    log_density = log_quotient(shape, scale) + (shape - 1.0) * log_quotient(x, scale) - hazard
    return log_density if log else exp(log_density)


@inline_kernel
def _probability(q: float, shape: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    hazard = _hazard(q, shape, scale)
    if log_p and lower_tail and hazard < SMALLEST_NORMAL:
        return shape * log_quotient(q, scale)
    return from_log_tail(0.0 - hazard, False, lower_tail, log_p)


@inline_kernel
def _quantile(p: float, shape: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    if log_p and lower_tail and p < -700.0:  # the hazard underflows, and equals the probability
        return exp(scalar.log(scale) + p / shape)
    hazard = -log_lower_probability(p, not lower_tail, log_p)
    root = power(hazard, 1.0 / shape)
    return (
        scale * root if SMALLEST_NORMAL < root < inf else exp(scalar.log(scale) + scalar.log(hazard) / shape)
    )


@kernel
def _can_draw(shape: float, scale: float) -> bool:
    return scale == 0.0 or (0.0 < shape < inf and 0.0 < scale < inf)


@inline_kernel
def _draw(stream: Stream, shape: float, scale: float) -> float:
    return scale * power(-scalar.log(uniform(stream)), 1.0 / shape) if scale > 0.0 else 0.0


_dweibull = Formula(_density, valid=_valid)
_pweibull = Formula(_probability, valid=_valid)
_qweibull = Formula(_quantile, valid=_valid)
_rweibull = Sampler(_draw, valid=_can_draw)


@elementwise
def dweibull(x: Numbers, shape: Numbers, scale: Numbers = 1, log: bool = False) -> Result:
    """The density of the Weibull distribution.

    The chance of surviving past x > 0 is exp(-(x / scale)^shape).

    >>> print_(dweibull(c(1, 2), shape=2))
    [1] 0.73575888 0.07326256
    """
    return _dweibull.run(x, shape, scale, log)


@elementwise
def pweibull(
    q: Numbers, shape: Numbers, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The Weibull distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pweibull(1, shape=2))
    [1] 0.6321206
    """
    return _pweibull.run(q, shape, scale, lower_tail, log_p)


@elementwise
def qweibull(
    p: Numbers, shape: Numbers, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the Weibull distribution: the inverse of `pweibull`.

    >>> print_(qweibull(0.5, shape=2, scale=10))
    [1] 8.325546
    """
    return _qweibull.run(p, shape, scale, lower_tail, log_p)


@draws
def rweibull(n: Numbers, shape: Numbers, scale: Numbers = 1) -> Result:
    """`n` random draws from the Weibull distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rweibull(3, shape=2))
    [1] 1.1515675 0.9942477 0.7464084
    """
    return _rweibull.run(n, shape, scale)

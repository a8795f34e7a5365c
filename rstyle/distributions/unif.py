"""The uniform distribution."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, expm1, inf, log1p
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream, uniform
from rstyle.special.logs import LOG_2, log_quotient
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _has_width(min: float, max: float) -> bool:
    return min < max


@kernel
def _is_bounded(min: float, max: float) -> bool:
    return -inf < min <= max < inf


@inline_kernel
def _density(x: float, min: float, max: float, log: bool) -> float:
    if not min <= x <= max:
        return impossible(log)
    return 0.0 - scalar.log(max - min) if log else 1.0 / (max - min)


@inline_kernel
def _probability(q: float, min: float, max: float, lower_tail: bool, log_p: bool) -> float:
    if not min < q < max:
        return below_support(lower_tail == (q < max), log_p)
    inside, outside = (q - min, max - q) if lower_tail else (max - q, q - min)
    if not log_p:
        return inside / (max - min)
    return log_quotient(inside, max - min) if inside < outside else log1p(-outside / (max - min))


@inline_kernel
def _quantile(p: float, min: float, max: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, min, max, lower_tail, log_p)
    # Measuring from the end that p is near keeps the digits of a small tail.
    if not log_p:
        return min + p * (max - min) if lower_tail else max - p * (max - min)
    tail, is_lower = (exp(p), lower_tail) if p < -LOG_2 else (-expm1(p), not lower_tail)
    return min + tail * (max - min) if is_lower else max - tail * (max - min)


@inline_kernel
def _draw(stream: Stream, min: float, max: float) -> float:
    return min + (max - min) * uniform(stream) if min < max else min


_dunif = Formula(_density, valid=_has_width)
_punif = Formula(_probability, valid=_is_bounded)
_qunif = Formula(_quantile, valid=_is_bounded)
_runif = Sampler(_draw, valid=_is_bounded)


@elementwise
def dunif(x: Numbers, min: Numbers = 0, max: Numbers = 1, log: bool = False) -> Result:
    """The density of the uniform distribution.

    1 / (max - min) from `min` to `max`, and zero elsewhere.

    >>> print_(dunif(c(1, 5), 0, 4))
    [1] 0.25 0.00
    """
    return _dunif.run(x, min, max, log)


@elementwise
def punif(
    q: Numbers, min: Numbers = 0, max: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The uniform distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(punif(3, 0, 4))
    [1] 0.75
    """
    return _punif.run(q, min, max, lower_tail, log_p)


@elementwise
def qunif(
    p: Numbers, min: Numbers = 0, max: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the uniform distribution: the inverse of `punif`.

    >>> print_(qunif(0.25, 10, 20))
    [1] 12.5
    """
    return _qunif.run(p, min, max, lower_tail, log_p)


@draws
def runif(n: Numbers, min: Numbers = 0, max: Numbers = 1) -> Result:
    """`n` random draws from the uniform distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(runif(3))
    [1] 0.2655087 0.3721239 0.5728534
    """
    return _runif.run(n, min, max)

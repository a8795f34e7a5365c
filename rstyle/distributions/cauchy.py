"""The Cauchy distribution."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import atan, divide, exp, expm1, inf, isfinite, pi, tan
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream, uniform
from rstyle.special.logs import LOG_2, SMALLEST_NORMAL, log1pexp, log_quotient
from rstyle.special.tails import end_of_support, from_tail, is_interior
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(location: float, scale: float) -> bool:
    return scale > 0.0


@kernel
def _has_finite_scale(location: float, scale: float) -> bool:
    return 0.0 <= scale < inf


@inline_kernel
def _density(x: float, location: float, scale: float, log: bool) -> float:
    z = (x - location) / scale
    spread = pi * scale * (1.0 + z * z)
    if 1e-300 < spread < 1e300:
        return -scalar.log(spread) if log else 1.0 / spread
    log_square = 2.0 * log_quotient(abs(x - location), scale)
    log_density = -(scalar.log(pi) + scalar.log(scale) + log1pexp(log_square))
    return log_density if log else exp(log_density)


@inline_kernel
def _probability(q: float, location: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    distance, is_lower = abs(q - location), q < location
    tail = atan(divide(scale, distance)) / pi
    if log_p and is_lower == lower_tail and tail < SMALLEST_NORMAL:
        return log_quotient(scale, distance) - scalar.log(pi)
    return from_tail(tail, is_lower, lower_tail, log_p)


@inline_kernel
def cauchy_quantile(p: float, location: float, scale: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        reach = inf if scale > 0.0 else 0.0
        return location + end_of_support(p, -reach, reach, lower_tail, log_p)
    if log_p:
        tail, is_lower = (exp(p), lower_tail) if p < -LOG_2 else (-expm1(p), not lower_tail)
    else:
        tail, is_lower = min(p, 1.0 - p), (p < 0.5) == lower_tail
    if log_p and p < -700.0:
        distance = exp(scalar.log(scale / pi) - p)
    else:
        # The angle is measured from the nearer of the centre and the pole.
        slope = tan(pi * min(tail, 0.5 - tail))
        distance = scale / slope if tail < 0.25 else scale * slope if tail > 0.25 else scale
    return location - distance if is_lower else location + distance


@inline_kernel
def _draw(stream: Stream, location: float, scale: float) -> float:
    return location + scale * tan(pi * uniform(stream)) if scale > 0.0 and isfinite(location) else location


_dcauchy = Formula(_density, valid=_valid)
_pcauchy = Formula(_probability, valid=_valid)
_qcauchy = Formula(cauchy_quantile, valid=_has_finite_scale)
_rcauchy = Sampler(_draw, valid=_has_finite_scale)


@elementwise
def dcauchy(x: Numbers, location: Numbers = 0, scale: Numbers = 1, log: bool = False) -> Result:
    """The density of the Cauchy distribution.

    1 / (π scale (1 + z²)), where z = (x - location) / scale.

    >>> print_(dcauchy(c(0, 1)))
    [1] 0.3183099 0.1591549
    """
    return _dcauchy.run(x, location, scale, log)


@elementwise
def pcauchy(
    q: Numbers, location: Numbers = 0, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The Cauchy distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pcauchy(1))
    [1] 0.75
    """
    return _pcauchy.run(q, location, scale, lower_tail, log_p)


@elementwise
def qcauchy(
    p: Numbers, location: Numbers = 0, scale: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the Cauchy distribution: the inverse of `pcauchy`.

    >>> print_(qcauchy(0.975))
    [1] 12.7062
    """
    return _qcauchy.run(p, location, scale, lower_tail, log_p)


@draws
def rcauchy(n: Numbers, location: Numbers = 0, scale: Numbers = 1) -> Result:
    """`n` random draws from the Cauchy distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rcauchy(3))
    [1]  1.102520  2.353831 -4.292626
    """
    return _rcauchy.run(n, location, scale)

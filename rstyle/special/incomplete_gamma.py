"""The incomplete gamma ratios P(a, x) and Q(a, x), and their inverse.

SciPy's have no log scale, and cannot hoist the work on the shape. Every branch here takes at most
about seventy steps, whatever the arguments.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, log, log1p, sqrt
from rstyle.special.inversion import invert
from rstyle.special.log_gamma import LOG_SQRT_2PI, log_gamma_1p, stirling_error
from rstyle.special.logs import EPSILON
from rstyle.special.normal import rough_deviate
from rstyle.special.saddle_point import is_near_saddle, saddle_point_tail
from rstyle.special.tails import below_support, from_scaled_tail
from rstyle.special.terms import deviance_of_share

TINY_SHAPE = 0.02
"""Below this shape, the upper tail is seldom large enough to take as the complement of the lower."""


class GammaShape(NamedTuple):
    a: float
    log_peak: float  # log(a^a exp(-a) / Γ(a))


@kernel
def gamma_shape(a: float) -> GammaShape:
    """The work that depends only on a finite shape a > 0."""
    return GammaShape(a, 0.5 * log(a) - LOG_SQRT_2PI - stirling_error(a))


@inline_kernel
def gamma_log_front(x: float, shape: GammaShape) -> float:
    """log(x^a exp(-x) / Γ(a)), for finite x >= 0."""
    return shape.log_peak - deviance_of_share(shape.a, x, 1.0, shape.a - x)


@inline_kernel
def leaves_enough(a: float, log_front: float, factor: float) -> bool:
    """Whether a lower tail is far enough from 1 for its complement to keep 13 digits."""
    return a >= 0.5 or exp(log_front) * factor < 0.97


@inline_kernel
def _lower_series(x: float, a: float) -> float:
    """1/a + x/(a(a + 1)) + ..., two terms to a turn."""
    term = total = 1.0
    step = a
    while term > 0.5 * EPSILON * total:
        step += 2.0
        first = x / (step - 1.0)
        second = first * (x / step)
        total += term * (first + second)
        term *= second
    return total / a


@inline_kernel
def _upper_fraction(x: float, a: float) -> float:
    """Legendre's continued fraction, run forwards with no division, and scaled so as not to overflow."""
    scale = 1.0 / (x - a + 1.0)
    top_before, top, bottom_before, bottom = 0.0, 1.0, 1.0, 1.0
    change, k = 1.0, 0.0
    while abs(change) > EPSILON * abs(top * bottom_before):
        k += 1.0
        numerator = k * scale * ((a - k) * scale)
        denominator = 1.0 + 2.0 * k * scale
        top_before, top = top, denominator * top + numerator * top_before
        bottom_before, bottom = bottom, denominator * bottom + numerator * bottom_before
        change *= numerator
    return scale * top / bottom


@kernel
def _log_lower_of_tiny_shape(x: float, a: float) -> float:
    """log P(a, x) as a sum of terms that each vanish with a, so that 1 - P keeps its digits."""
    term, total, k = 1.0, 0.0, 0.0
    while abs(term) > EPSILON * abs(total):
        k += 1.0
        term *= -x / k
        total += term / (a + k)
    return min(a * log(x) - log_gamma_1p(a) + log1p(a * total), 0.0)


@kernel
def gamma_tail(x: float, shape: GammaShape) -> tuple[float, float, bool, float]:
    """The tail that is easier at finite x > 0, for `from_scaled_tail`; and then `gamma_log_front`."""
    a = shape.a
    deviance = deviance_of_share(a, x, 1.0, a - x)
    log_front = shape.log_peak - deviance
    if is_near_saddle(a, deviance):
        alpha = (-1.0 if x < a else 1.0) / sqrt(a)
        return -deviance, saddle_point_tail(deviance, alpha, 0.0), x < a, log_front
    if x - a > 2.0:
        return log_front, _upper_fraction(x, a), False, log_front
    if a > TINY_SHAPE:
        factor = _lower_series(x, a)
        if leaves_enough(a, log_front, factor):
            return log_front, factor, True, log_front
    return _log_lower_of_tiny_shape(x, a), 1.0, True, log_front


@inline_kernel
def gamma_ratio(x: float, shape: GammaShape, lower_tail: bool, log_p: bool) -> float:
    """P(a, x), in any mode."""
    if not 0.0 < x < inf:
        return below_support(lower_tail == (x <= 0.0), log_p)
    log_scale, factor, is_lower, _ = gamma_tail(x, shape)
    return from_scaled_tail(log_scale, factor, is_lower, lower_tail, log_p)


@kernel
def gamma_guess(log_tail: float, is_lower: bool, a: float) -> float:
    """A first guess at the quantile, from the leading terms of a tail or from Wilson and Hilferty."""
    if a < 30.0 or log_tail < -0.3 * a:
        log_factorial = log_gamma_1p(min(a, 1e300))
        x = exp(((log_tail if is_lower else log1p(-exp(log_tail))) + log_factorial) / a)
        share = x / (a + 1.0)
        if share < (0.2 if a > 1.0 else 0.4):
            return x / (1.0 - share * (1.0 + share * (0.5 * a + 0.5) / (a + 2.0)))
        if not is_lower and (a < 0.5 or log_tail < -3.0 * a - 3.0):
            level = log(a) - log_factorial - log_tail
            x = max(a - log_tail, 0.5) if a > 1.0 else max(level, 0.5)
            for _ in range(3):
                x = max(level + a * log(x) - log(x - a + 1.0 + (a - 1.0) / (x - a + 3.0)), 0.5 * x, a)
            return x
    z = rough_deviate(log_tail)
    root = 1.0 - 1.0 / (9.0 * a) + (-z if is_lower else z) / (3.0 * sqrt(a))
    return a * root * root * root


@inline_kernel
def _tail_at(x: float, shape: GammaShape, lower_tail: bool) -> tuple[float, float, float]:
    log_scale, factor, is_lower, log_front = gamma_tail(x, shape)
    return from_scaled_tail(log_scale, factor, is_lower, lower_tail, True), log_front, shape.a - x


@inline_kernel
def gamma_inverse(log_tail: float, is_lower: bool, shape: GammaShape) -> float:
    """The x at which the smaller tail has this logarithm."""
    return invert(_tail_at, shape, log_tail, is_lower, gamma_guess(log_tail, is_lower, shape.a))

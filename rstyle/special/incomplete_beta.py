"""The incomplete beta ratio I_x(a, b).

SciPy's has no log scale, is slow in the upper tail, and cannot hoist the work on the shapes. Every
function takes both x and y = 1 - x, so that a caller who knows a tiny y loses nothing.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import log, log1p, sqrt
from rstyle.special.incomplete_gamma import TINY_SHAPE, leaves_enough
from rstyle.special.log_gamma import LOG_SQRT_2PI, STIRLING_SERIES, log_gamma_1p, stirling_error
from rstyle.special.logs import EPSILON
from rstyle.special.saddle_point import is_near_saddle, saddle_point_tail
from rstyle.special.tails import below_support, from_scaled_tail
from rstyle.special.terms import binomial_deviance, binomial_gap, harmonic_size


class BetaShapes(NamedTuple):
    a: float
    b: float
    log_peak: float  # the greatest value of `beta_log_front`


@kernel
def beta_shapes(a: float, b: float) -> BetaShapes:
    """The work that depends only on finite shapes a, b > 0."""
    errors = stirling_error(a + b) - (stirling_error(a) + stirling_error(b))
    return BetaShapes(a, b, 0.5 * log(harmonic_size(a, b)) - LOG_SQRT_2PI + errors)


@inline_kernel
def beta_log_front(x: float, y: float, shapes: BetaShapes) -> float:
    """log(x^a y^b / B(a, b))."""
    return shapes.log_peak - binomial_deviance(shapes.a, shapes.b, x, y)


@inline_kernel
def _lower_fraction(x: float, y: float, a: float, b: float) -> float:
    """I_x(a, b) over its front, by the continued fraction of DiDonato and Morris (1992).

    It is written in the gap between x and the mean, so huge shapes cancel nothing. It runs forwards,
    with its terms scaled so as not to overflow.
    """
    gap = a * y - b * x + 1.0
    scale = 1.0 / (abs(gap) + 1.0)
    inverse = 1.0 / (a + 1.0)
    top_before, top, bottom_before, bottom = 0.0, 1.0, 1.0, a * inverse * (gap * scale)
    change, k = 1.0, 0.0
    while abs(change) > EPSILON * abs(top * bottom_before):
        rising = (a + k) * inverse
        k += 1.0
        falling = (b - k) * x * scale * k
        numerator = falling * rising * (((a + k - 1.0) * x + b * x) * inverse) * scale
        denominator = k * scale + falling * inverse
        inverse = 1.0 / (a + 2.0 * k + 1.0)
        denominator += (a + k) * inverse * ((gap + k * (1.0 + y)) * scale)
        top_before, top = top, denominator * top + numerator * top_before
        bottom_before, bottom = bottom, denominator * bottom + numerator * bottom_before
        change *= numerator
    return scale * top / bottom


@kernel
def _log_lower_of_tiny_shape(x: float, a: float, b: float) -> float:
    """log I_x(a, b) as a sum of terms that each vanish with a, so that 1 - I keeps its digits."""
    term, total, k = 1.0, 0.0, 0.0
    while abs(term) > EPSILON * abs(total) * k:
        k += 1.0
        term *= (k - b) * x / k
        total += term / (a + k)
    # For log Γ(b + a) - log Γ(b), raise b to where Stirling's series holds...
    first, excess = b, 0.0
    b += 1.0
    while b < 12.0:
        excess += (1.0 + excess) * (a / b)
        b += 1.0
    # ...and take the series' divided difference between 1/b and 1/(b + a).
    near, far = 1.0 / b, 1.0 / (b + a)
    series = slope = 0.0
    for coefficient in STIRLING_SERIES:
        slope = slope * (far * far) + series
        series = series * (near * near) + coefficient
    errors = -a * near * far * (series + far * (near + far) * slope)
    step = a * near
    growth = (b + a - 0.5) * log1p(step) - a if step > 1e-17 else (a - 1.0) * (0.5 * step)
    lowering = log1p(excess) + (log1p(a / first) if a < first * 1e300 else log(a) - log(first))
    leading = a * (log(x * b) if x > 1e-300 else log(x) + log(b))
    log_lower = leading + growth + errors - lowering - log_gamma_1p(a) + log1p(a * total)
    return min(log_lower, 0.0)  # with a subnormal shape, rounding can take it above


@kernel
def beta_tail(x: float, y: float, shapes: BetaShapes) -> tuple[float, float, bool, float]:
    """The tail that is easier at x, y > 0, for `from_scaled_tail`; and then `beta_log_front`."""
    a, b, log_peak = shapes
    deviance = binomial_deviance(a, b, x, y)
    log_front = log_peak - deviance
    gap = binomial_gap(a, b, x, y)
    if is_near_saddle(min(a, b), deviance):
        beta = 0.5 / (0.5 * a + 0.5 * b)
        alpha = (a - b if gap > 0.0 else b - a) * beta / sqrt(harmonic_size(a, b))
        return -deviance, saddle_point_tail(deviance, alpha, beta), gap > 0.0, log_front
    is_lower = gap + 2.0 * (y - x) >= 0.0
    if not is_lower:
        x, y, a, b = y, x, b, a
    if a > TINY_SHAPE:
        factor = _lower_fraction(x, y, a, b)
        if leaves_enough(a, log_front, factor):
            return log_front, factor, is_lower, log_front
    return _log_lower_of_tiny_shape(x, a, b), 1.0, is_lower, log_front


@inline_kernel
def beta_ratio(x: float, y: float, shapes: BetaShapes, lower_tail: bool, log_p: bool) -> float:
    """I_x(a, b), in any mode."""
    if not (x > 0.0 and y > 0.0):
        return below_support(lower_tail == (x <= 0.0), log_p)
    log_scale, factor, is_lower, _ = beta_tail(x, y, shapes)
    return from_scaled_tail(log_scale, factor, is_lower, lower_tail, log_p)

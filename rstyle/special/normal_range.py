"""The law of the range W of k standard normals.

Put a window of half-width h = w / 2 at u, and let D(u) be the normal mass inside it. The least of the k
normals is at the window's left end, and W <= w if all the others are inside:

    P(W <= w) = k * integral of phi(u - h) D(u)^(k - 1)
    P(W > w)  = k * integral of phi(u - h) (P(Z > u - h)^(k - 1) - D(u)^(k - 1))
    density   = k (k - 1) * integral of phi(u - h) phi(u + h) D(u)^(k - 2)

D is even, so u and -u share their work, and the trapezoid rule needs about fifteen nodes.
"""

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import divide, erf, erfc, exp, expm1, log, log1p, pi, sqrt
from rstyle.special.log_gamma import LOG_SQRT_2PI
from rstyle.special.normal import mills_ratio, wichura

NEGLIGIBLE = 1e-16
ROOT_HALF = sqrt(0.5)
ROOT_2PI = sqrt(2.0 * pi)
MOST_NODES = 1000


@kernel
def rough_median_range(k: float) -> float:
    """Twice the median of the largest of k normals."""
    return -2.0 * wichura(-expm1(log(0.5) / k))


@kernel
def _log_window(u: float, h: float) -> float:
    """log D(u), for u >= 0."""
    if h < 0.02:  # the two tails would cancel: expand in h, with Hermite polynomials
        uu, hh = u * u, h * h
        sixth = (((uu - 15.0) * uu + 45.0) * uu - 15.0) / 5040.0
        series = hh * ((uu - 1.0) / 6.0 + hh * (((uu - 6.0) * uu + 3.0) / 120.0 + hh * sixth))
        return log(2.0 * h * (1.0 + series)) - 0.5 * uu - LOG_SQRT_2PI
    near, far = 0.5 * erfc(ROOT_HALF * abs(u - h)), 0.5 * erfc(ROOT_HALF * (u + h))
    return log1p(-near - far) if u < h else log(near - far)


@kernel
def _step(h: float, k: float) -> float:
    """A step that resolves both the peak at u = 0 and, for large k, the cliff where D^k falls from 1."""
    curvature = (k - 1.0) * 2.0 * h * exp(-0.5 * h * h) / (ROOT_2PI * erf(ROOT_HALF * h))
    cliff = log(k - 1.0) * (2.0 + 0.5 * log(k)) * h * h / (h * h + 2.0)
    return 0.75 / sqrt(2.0 + curvature + cliff)


@kernel
def _lower_tail(h: float, k: float) -> tuple[float, float]:
    step, top = _step(h, k), _log_window(0.0, h)
    tail = density = 0.0
    for node in range(MOST_NODES):
        u = node * step
        fall = (_log_window(u, h) - top) if node else 0.0
        left, right = exp(u * (h - 0.5 * u)), exp(-u * (h + 0.5 * u))  # phi(u - h), phi(u + h) over phi(h)
        inside = exp((k - 2.0) * min(fall, 0.0)) * (1.0 if node else 0.5)
        term = (left + right) * inside * exp(fall)
        tail += term
        density += left * right * inside
        if term < NEGLIGIBLE * tail:
            break
    log_phi = -0.5 * h * h - LOG_SQRT_2PI
    slope = 4.0 * h * (k - 1.0) * exp(log_phi - top) * density / tail
    return log(k * step * tail) + log_phi + (k - 1.0) * top, slope


@kernel
def _upper_tail(h: float, k: float) -> tuple[float, float]:
    step, others = _step(h, k), k - 1.0
    tail = density = 0.0
    for node in range(MOST_NODES):
        u = node * step
        near, far = 0.5 * erfc(ROOT_HALF * abs(u - h)), 0.5 * erfc(ROOT_HALF * (u + h))
        above = 1.0 - near if u < h else near  # P(Z > u - h)
        log_above, log_below = log1p(-near) if u < h else log(near), log1p(-far)
        log_share = log1p(-far / above)  # D / P(Z > u - h)
        log_window = log_above + log_share
        left, right = exp(-0.5 * (u - h) * (u - h)), exp(-0.5 * (u + h) * (u + h))
        weight = 1.0 if node else 0.5
        term = -left * exp(others * log_above) * expm1(others * log_share)
        term -= right * exp(others * log_below) * expm1(others * (log_window - log_below))
        tail += weight * term
        density += weight * left * right * exp((k - 2.0) * log_window)
        if term < NEGLIGIBLE * tail:
            break
    return log(k * step * tail) - LOG_SQRT_2PI, 4.0 * h * others * density / (ROOT_2PI * tail)


@kernel
def range_tail(log_w: float, k: float, median: float) -> tuple[float, bool, float]:
    """The minor tail's logarithm, whether it is the lower, and the size of its slope in log w."""
    w = exp(log_w)
    if w < 1e-9:  # the normal density is flat across the window
        return 0.5 * log(k) + (k - 1.0) * (log_w - LOG_SQRT_2PI), True, k - 1.0
    if w < median:
        log_tail, slope = _lower_tail(0.5 * w, k)
        return log_tail, True, slope
    if w * w > 12.0 * (37.0 + log(k)):  # only one pair at a time lies so far apart
        z = ROOT_HALF * w
        ratio = mills_ratio(z)
        return log(k * (k - 1.0) * ratio) - 0.5 * z * z - LOG_SQRT_2PI, False, divide(z, ratio)
    log_tail, slope = _upper_tail(0.5 * w, k)
    return log_tail, False, slope

"""Gamma draws by Ahrens and Dieter.

Shapes below 1 use algorithm GS (1974, Computing 12), and the others algorithm GD (1982,
Communications of the ACM 25). The rounded constants are the papers': they decide which candidates pass.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, exp, expm1, inf, log, sqrt
from rstyle.rng.samplers.exponential import standard_exponential
from rstyle.rng.samplers.normal import fine_uniform, uniform_if
from rstyle.rng.stream import Stream, uniform
from rstyle.special.logs import LOG_2
from rstyle.special.normal import wichura


class GammaSetup(NamedTuple):
    shape: float
    root: float  # of shape - 1/2


@inline_kernel
def gamma_setup(shape: float) -> GammaSetup:
    return GammaSetup(shape, sqrt(max(shape - 0.5, 0.0)))


@inline_kernel
def gamma_draw(stream: Stream, shape: float, scale: float) -> float:
    """One draw, for parameters that are not negative and change every time."""
    if shape == 0.0 or scale == 0.0:
        return 0.0
    return inf if scale == inf else scale * standard_gamma(stream, gamma_setup(shape))


@inline_kernel
def standard_gamma(stream: Stream, setup: GammaSetup) -> float:
    """A draw with scale 1. A shape of 0 or infinity is returned as it is, using no uniform."""
    shape, root = setup
    if shape == 0.0 or shape == inf:
        return shape
    if shape < 1.0:
        return _small_shape(stream, shape)[0]
    # The square root of a gamma variable is nearly normal, and most normal candidates pass at once.
    p = fine_uniform(stream)
    u, t = uniform_if(stream, p < 0.5), wichura(p)
    fails_squeeze = (5.656854 - 12.0 * root) * u > t * t * t  # never if t >= 0
    if fails_squeeze and (root + 0.5 * t <= 0.0 or log(1.0 - u) > _log_ratio(t, shape, root)):
        t = _excess(stream, shape, root)
    x = root + 0.5 * t
    return x * x


@inline_kernel
def chisq_or_log(stream: Stream, setup: GammaSetup) -> float:
    """Twice `standard_gamma`'s draw or, if that would underflow, its logarithm, which alone is negative."""
    if 0.0 < setup.shape < 1.0:
        x, log_x = _small_shape(stream, setup.shape)
        return 2.0 * x if x > 1e-300 else LOG_2 + log_x
    return 2.0 * standard_gamma(stream, setup)


@kernel
def log_chisq(draw: float) -> float:
    """The logarithm of the draw that `chisq_or_log` stands for."""
    return draw if draw < 0.0 else log(draw)


@inline_kernel
def _small_shape(stream: Stream, shape: float) -> tuple[float, float]:
    """A draw and its logarithm, by rejection from a power curve below 1 and an exponential one above."""
    area = 1.0 + 0.36787944117144233 * shape
    while True:
        p = area * uniform(stream)
        if p < 1.0:
            log_x = log(p) / shape
            x = penalty = exp(log_x)
        else:
            x = -log((area - p) / shape)
            log_x = log(x)
            penalty = (1.0 - shape) * log_x
        if standard_exponential(stream) >= penalty:
            return x, log_x


@kernel
def _log_ratio(t: float, shape: float, root: float) -> float:
    """The log of the candidate's true density over the normal density."""
    r = 1.0 / shape
    high = ((2.424e-4 * r + 2.4511e-4) * r - 7.388e-5) * r + 0.00144121
    at_zero = (((high * r + 0.00801191) * r + 0.02083148) * r + 0.04166669) * r
    v = t / (root + root)
    if abs(v) > 0.25:
        return at_zero - root * t + 0.25 * t * t + 2.0 * (shape - 0.5) * log(1.0 + v)
    high = ((0.1233795 * v - 0.1367177) * v + 0.1423657) * v - 0.1662921
    return at_zero + 0.5 * t * t * (((high * v + 0.2000062) * v - 0.250003) * v + 0.3333333) * v


@kernel
def _excess(stream: Stream, shape: float, root: float) -> float:
    """A draw from where the true density exceeds the normal one, under a Laplace hat."""
    if shape <= 3.686:
        centre, spread = 0.463 + root + 0.178 * (shape - 0.5), 1.235
        height = 0.195 / root - 0.079 + 0.16 * root
    elif shape <= 13.022:
        centre, spread = 1.654 + 0.0076 * (shape - 0.5), 1.68 / root + 0.275
        height = 0.062 / root + 0.024
    else:
        centre, spread, height = 1.77, 0.75, 0.1515 / root
    while True:
        e = standard_exponential(stream)
        u = 2.0 * uniform(stream) - 1.0
        t = centre + copysign(spread * e, u)
        if t >= -0.71874483771719:
            q = _log_ratio(t, shape, root)
            if q > 0.0 and height * abs(u) <= expm1(q) * exp(e - 0.5 * t * t):
                return t

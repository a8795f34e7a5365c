"""Poisson draws: algorithm PD of Ahrens and Dieter (1982), ACM Transactions on Mathematical Software 8.

The rounded constants are the paper's: they decide which candidates pass.
"""

import math
from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, exp, floor, inf, log, nan, power, sqrt
from rstyle.rng.samplers.exponential import standard_exponential
from rstyle.rng.samplers.normal import fine_uniform, uniform_if
from rstyle.rng.stream import Stream, uniform
from rstyle.special.normal import wichura

_NORMAL_PEAK = 1.0 / math.sqrt(2.0 * math.pi)
RECIPROCALS = tuple(1.0 / k for k in range(1, 13))
_FACTORIALS = tuple(float(math.factorial(k)) for k in range(10))


class PoissonSetup(NamedTuple):
    mean: float
    mass_at_zero: float  # for a mean below 10
    sd: float  # for the others


@inline_kernel
def poisson_setup(mean: float) -> PoissonSetup:
    return PoissonSetup(mean, exp(-mean), 0.0) if mean < 10.0 else PoissonSetup(mean, 0.0, sqrt(mean))


@inline_kernel
def poisson_draw(stream: Stream, setup: PoissonSetup) -> float:
    """One draw. A mean of 0 gives 0 and an infinite one NaN, using no uniform."""
    mean, mass_at_zero, sd = setup
    if not 0.0 < mean < inf:
        return 0.0 if mean == 0.0 else nan
    while mean < 10.0:
        u = uniform(stream)
        # The first steps take no branch, since one guessed wrong would cost more than all of them.
        count, mass, total = 0, mass_at_zero, mass_at_zero
        for reciprocal in RECIPROCALS:
            count += u > total
            mass *= mean * reciprocal
            total += mass
        k = float(count)
        while u > total and k < 35.0:
            k += 1.0
            mass *= mean / k
            total += mass
        if u <= total:
            return k
    # A normal draw, rounded down, is nearly right, and most pass at once.
    # Those below `safe` need a uniform, which can usually be told before the normal quantile is known.
    safe = floor(mean - 1.1484)
    p = fine_uniform(stream)
    is_surely_low = (p > 0.001) & ((0.499 - p) * sd > 0.4 * (mean - safe)) & (mean < 1e20)
    u, k = uniform_if(stream, is_surely_low), floor(mean + sd * wichura(p))
    gap = mean - k
    if max(k - safe, is_surely_low * 6.0 * mean * mean * u - gap * gap * gap) >= 0.0:
        return k
    if k >= 0.0:
        if not is_surely_low:
            u = uniform(stream)
            if 6.0 * mean * mean * u >= gap * gap * gap:
                return k
        true_exponent, true_factor, normal_exponent, normal_factor = _masses(k, mean, sd)
        if normal_factor - u * normal_factor <= true_factor * exp(true_exponent - normal_exponent):
            return k
    return _excess(stream, mean, sd)


@kernel
def _excess(stream: Stream, mean: float, sd: float) -> float:
    """A draw from where the Poisson mass exceeds the normal one, under a Laplace hat."""
    while True:
        e = standard_exponential(stream)
        u = 2.0 * uniform(stream) - 1.0
        t = 1.8 + copysign(e, u)
        if t > -0.6744:
            k = floor(mean + sd * t)
            true_exponent, true_factor, normal_exponent, normal_factor = _masses(k, mean, sd)
            excess = true_factor * exp(true_exponent + e) - normal_factor * exp(normal_exponent + e)
            if 0.1069 / mean * abs(u) <= excess:
                return k


@kernel
def _masses(k: float, mean: float, sd: float) -> tuple[float, float, float, float]:
    """The Poisson mass at k and the rounded normal's, each as an exponent and a factor."""
    gap = mean - k
    if k < 10.0:
        exponent, factor = -mean, power(mean, k) / _FACTORIALS[int(k)]
    else:
        stirling = 1.0 / 12.0 / k
        stirling -= 4.8 * stirling * stirling * stirling
        v = gap / k
        if abs(v) <= 0.25:
            high = ((0.125006 * v - 0.1384794) * v + 0.1421878) * v - 0.1661269
            exponent = k * v * v * ((((high * v + 0.2000118) * v - 0.2500068) * v + 0.3333333) * v - 0.5)
        else:
            exponent = k * log(1.0 + v) - gap
        exponent, factor = exponent - stirling, _NORMAL_PEAK / sqrt(k)
    # The normal density's mean over a unit cell, from its Hermite series about the cell's middle.
    b1 = 1.0 / 24.0 / mean
    b2 = 0.3 * b1 * b1
    b3 = b1 * b2 / 7.0
    z = (0.5 - gap) / sd
    z *= z
    series = ((b3 * z + (b2 - 15.0 * b3)) * z + (b1 - 6.0 * b2 + 45.0 * b3)) * z
    return exponent, factor, -0.5 * z, _NORMAL_PEAK / sd * (series + (1.0 - b1 + 3.0 * b2 - 15.0 * b3))

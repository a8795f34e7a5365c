"""Gamma and beta laws whose first shape is a + J, with J a Poisson count: the noncentral families.

Write w(j) for the Poisson weight, and f(j) for the central law's *front* at the shape a + j: its density
on the scale of log x (gamma) or of the log odds (beta). Neighbouring terms are related by

    f(j + 1) = f(j) * (lead + growth * j) / (a + j)
    lower(j) = lower(j + 1) + f(j) / (a + j)
    upper(j + 1) = upper(j) + f(j) / (a + j)

so one incomplete gamma or beta ratio gives all the others. The lower tail is swept downwards and the upper
tail upwards, which only ever adds positive numbers. The sweep covers the terms around the largest
w(j) f(j), which in a far tail lies nowhere near the largest weight. Sums are returned as logarithms.
"""

from collections.abc import Callable
from typing import NamedTuple

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import divide, exp, floor, hypot, inf, log, log1p, nan, sqrt
from rstyle.special.log_gamma import LOG_SQRT_2PI
from rstyle.special.logs import log_add
from rstyle.special.terms import poisson_term

NEGLIGIBLE = 1e-15
NEAR_ONE = -0.1  # the logarithm of a tail too large to give the other's digits
MANY_TERMS = 1e4  # past this index, sampling the terms is quicker than visiting each
UNRESOLVED = 1e30  # past this index, the floats lie further apart than the terms are wide
ROUNDED_LOG = 1e13  # logarithms this large are too coarse to tell neighbouring terms apart


class Mixture(NamedTuple):
    """A mixture at one point. J runs over first, first + 1, ... and has the weights of Poisson(mean)."""

    x: float
    y: float  # 1 - x for a beta law; for a gamma law, y and b are 1
    shortfall: float  # for a beta law, the logarithm of the factor by which x or y is really smaller still
    a: float
    b: float
    mean: float
    first: float  # 0; or 1/2, for the odd half of t; or 1, to add the term j = 0 on its own
    lead: float  # x, or x (a + b) for a beta law
    growth: float  # 0, or x for a beta law


Central = Callable[[float, Mixture, bool], tuple[float, float]]
"""(shape, mixture, is_lower) -> the logarithms of the central law's tail and front."""


@kernel
def _largest_term(mixture: Mixture) -> float:
    """Where w(j + 1) f(j + 1) / w(j) f(j), which falls as j grows, passes 1: the root of a quadratic."""
    half_slope = 0.5 * (mixture.a - 1.0 - mixture.mean * mixture.growth)
    root = sqrt(mixture.mean) * sqrt(max(mixture.lead - mixture.growth, 0.0))
    radius = sqrt(half_slope * half_slope + root * root)
    if radius == inf:
        radius = hypot(half_slope, root)
    peak = root * (root / (radius + half_slope)) if half_slope > 0.0 else radius - half_slope
    if peak > UNRESOLVED and abs(peak - mixture.mean) < 1e-14 * peak:
        return mixture.mean  # the difference is rounding error, yet many standard deviations
    return mixture.first if peak < mixture.first else mixture.first + floor(peak - mixture.first)


@kernel
def _walk(mixture: Mixture, j: float, upwards: bool) -> tuple[float, float]:
    """From the largest term, the last index that matters, and the terms up to it in units of the largest."""
    a, mean, lead, growth = mixture.a, mixture.mean, mixture.lead, mixture.growth
    term, total = 1.0, 0.0
    while upwards or j > mixture.first:
        if upwards:
            term *= mean * ((lead + growth * j) / ((j + 1.0) * (a + j)))
        else:
            term *= divide(j * (a + (j - 1.0)), mean * (lead + growth * (j - 1.0)))
        if not NEGLIGIBLE < term < inf:
            break
        total += term
        j += 1.0 if upwards else -1.0
    return j, total


@kernel
def sweep(
    mixture: Mixture, j: float, tail: float, front: float, is_lower: bool
) -> tuple[float, float, float]:
    """From the weighted tail and front at j, the sums of both and the fronts' mean index."""
    a, mean, lead, growth = mixture.a, mixture.mean, mixture.lead, mixture.growth
    tails, fronts, moment = tail, front, front * j
    while (j > mixture.first or not is_lower) and max(tail, front) > NEGLIGIBLE * tails:
        if is_lower:
            weight_ratio = j / mean
            j -= 1.0
            front *= divide(weight_ratio, lead + growth * j)
            tail = tail * weight_ratio + front
            front *= a + j
        else:
            weight_ratio = mean / (j + 1.0)
            front *= weight_ratio / (a + j)
            tail = tail * weight_ratio + front
            front *= lead + growth * j
            j += 1.0
        tails += tail
        fronts += front
        moment += front * j
    return tails, fronts, divide(moment, fronts)


@kernel
def _sampled_sums(central: Central, mixture: Mixture, peak: float, is_lower: bool) -> tuple[float, float]:
    """The terms form a smooth bell, so a few per standard deviation give their sum to the last digit."""
    top_tail, top_front = central(mixture.a + peak, mixture, is_lower)
    top_weight = poisson_term(peak, mixture.mean, True)
    if peak > UNRESOLVED or not top_weight + min(top_tail, top_front) > -ROUNDED_LOG:
        # Laplace's method. The front narrows the Poisson bell by as much as its own ratio falls.
        weight = top_weight + LOG_SQRT_2PI + 0.5 * log(peak)
        rise = mixture.growth * peak
        narrowing = peak / (mixture.a + peak) - (rise / (mixture.lead + rise) if rise > 0.0 else 0.0)
        return weight + top_tail, weight + top_front - 0.5 * log1p(narrowing)
    stride = (peak + 0.5 * sqrt(peak)) - peak
    tails = fronts = 1.0
    for step in (stride, -stride):
        for count in range(1, 40):
            j = peak + count * step
            log_tail, log_front = central(mixture.a + j, mixture, is_lower)
            weight = poisson_term(j, mixture.mean, True) - top_weight
            tail = exp(weight + (log_tail - top_tail))
            tails += tail
            fronts += exp(weight + (log_front - top_front))
            if tail < NEGLIGIBLE * tails:
                break
    return top_weight + top_tail + log(stride * tails), top_weight + top_front + log(stride * fronts)


@kernel
def mixture_tail(central: Central, mixture: Mixture, is_lower: bool) -> tuple[float, float, float]:
    """The logarithms of a tail and of the front, and the mean shape of the front's terms.

    The point must lie on the tail's side of the bulk of the law, or in it.
    """
    peak = _largest_term(mixture)
    if peak < MANY_TERMS:
        j = _walk(mixture, peak, is_lower)[0]
        log_tail, log_front = central(mixture.a + j, mixture, is_lower)
        unit = max(log_tail, log_front)
        if unit > -inf:
            smaller = exp(-abs(log_tail - log_front))
            tail, front = (1.0, smaller) if log_tail > log_front else (smaller, 1.0)
            tails, fronts, peak = sweep(mixture, j, tail, front, is_lower)
            unit += poisson_term(j, mixture.mean, True)
            log_tail, log_front = unit + log(tails), unit + log(fronts)
    elif peak < inf:
        log_tail, log_front = _sampled_sums(central, mixture, peak, is_lower)
    else:
        return nan, nan, nan
    if mixture.first < 1.0:
        return log_tail, log_front, mixture.a + peak
    lone_tail, lone_front = central(mixture.a, mixture, is_lower)
    return log_add(log_tail, lone_tail - mixture.mean), log_add(log_front, lone_front - mixture.mean), nan


@kernel
def minor_tail(central: Central, mixture: Mixture) -> tuple[float, bool, float, float]:
    """A tail that is not near 1: its logarithm, whether it is the lower, then as `mixture_tail`."""
    is_lower = mixture.x * mixture.b < mixture.y * (mixture.a + mixture.mean)
    log_tail, log_front, shape = mixture_tail(central, mixture, is_lower)
    if log_tail > NEAR_ONE:  # a very skewed law, whose mean says little of its median
        is_lower = not is_lower
        log_tail, log_front, shape = mixture_tail(central, mixture, is_lower)
    return log_tail, is_lower, log_front, shape


@kernel
def mixture_front(central: Central, mixture: Mixture) -> float:
    """The logarithm of the front alone. `central` need not compute a tail, and may give the front twice."""
    peak = _largest_term(mixture)
    if peak < MANY_TERMS:
        total = 1.0 + _walk(mixture, peak, True)[1] + _walk(mixture, peak, False)[1]
        log_front = (
            central(mixture.a + peak, mixture, True)[1] + poisson_term(peak, mixture.mean, True) + log(total)
        )
    elif peak < inf:
        log_front = _sampled_sums(central, mixture, peak, True)[1]
    else:
        return nan
    if mixture.first < 1.0:
        return log_front
    return log_add(log_front, central(mixture.a, mixture, True)[1] - mixture.mean)

"""Binomial draws: algorithms BINV and BTPE of Kachitvichyanukul and Schmeiser (1988).

Communications of the ACM 31. Both count the rarer outcome, and serve sizes up to `LARGEST_SIZE`.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, floor, log, sqrt
from rstyle.rng.samplers.poisson import RECIPROCALS
from rstyle.rng.stream import Stream, uniform

LARGEST_SIZE = 2.0**31 - 2.0
"""Past this, R draws binomial and hypergeometric counts as quantiles of one uniform."""


class BinomialSetup(NamedTuple):
    size: float
    rare: float  # the chance of the rarer outcome
    counts_failures: bool
    odds: float
    mass_at_zero: float  # for a mean below 30
    mode: float  # the rest are for larger means
    half_width: float  # of the triangle, whose area it equals
    shoulder: float  # the height of the parallelograms on the triangle
    left_rate: float
    right_rate: float
    left_area: float  # of the hat, without its right tail
    area: float


@inline_kernel
def binomial_setup(size: float, prob: float) -> BinomialSetup:
    p = min(prob, 1.0 - prob)
    q = 1.0 - p
    mean = size * p
    if mean < 30.0:
        mass, square, bits = 1.0, q, int(size)
        while bits:
            for _ in range(7):  # most sizes take one turn of the outer loop, which is then predictable
                mass *= square if bits & 1 else 1.0
                square *= square
                bits >>= 1
        if p < 1e-13:  # then q has lost p's digits
            mass = exp(-mean)
        return BinomialSetup(size, p, prob > 0.5, p / q, mass, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    peak = mean + p
    mode = floor(peak)
    half_width = floor(2.195 * sqrt(mean * q) - 4.6 * q) + 0.5
    left, right = mode + 0.5 - half_width, mode + 0.5 + half_width
    shoulder = 0.134 + 20.5 / (15.3 + mode)
    slope = (peak - left) / (peak - left * p)
    left_rate = slope * (1.0 + 0.5 * slope)
    slope = (right - peak) / (right * q)
    right_rate = slope * (1.0 + 0.5 * slope)
    left_area = half_width * (1.0 + shoulder + shoulder) + shoulder / left_rate
    area = left_area + shoulder / right_rate
    return BinomialSetup(
        size, p, prob > 0.5, p / q, 0.0, mode, half_width, shoulder, left_rate, right_rate, left_area, area
    )


@inline_kernel
def binomial_draw(stream: Stream, setup: BinomialSetup) -> float:
    """One draw. A certain outcome uses no uniform."""
    if setup.size * setup.rare == 0.0:
        count = 0.0
    elif setup.size == 1.0:
        count = bernoulli_draw(stream, setup.rare)
    elif setup.mode == 0.0:
        count = _by_inversion(stream, setup)
    else:
        count = _by_rejection(stream, setup)
    return setup.size - count if setup.counts_failures else count


@inline_kernel
def bernoulli_draw(stream: Stream, prob: float) -> float:
    """`binomial_draw` for a size of 1, with no set-up."""
    if prob == 0.0 or prob == 1.0:
        return prob
    is_rare = uniform(stream) >= max(prob, 1.0 - prob)
    return 1.0 * (is_rare != (prob > 0.5))


@inline_kernel
def _by_inversion(stream: Stream, setup: BinomialSetup) -> float:
    scaled_odds = setup.odds * (setup.size + 1.0)
    while True:
        u = uniform(stream)
        count, mass, total = 0, setup.mass_at_zero, setup.mass_at_zero
        for reciprocal in RECIPROCALS:  # as for the Poisson, the first steps take no branch
            count += u >= total
            mass *= scaled_odds * reciprocal - setup.odds
            total += mass
        k = float(count)
        while u >= total and k <= 110.0:
            k += 1.0
            mass *= scaled_odds / k - setup.odds
            total += mass
        if u < total:
            return k


@inline_kernel
def _by_rejection(stream: Stream, setup: BinomialSetup) -> float:
    """The hat is a triangle, two parallelograms and two exponential tails."""
    middle, half_width, shoulder = setup.mode + 0.5, setup.half_width, setup.shoulder
    central_area = half_width * (1.0 + shoulder + shoulder)
    while True:
        u = uniform(stream) * setup.area
        v = uniform(stream)
        if u <= half_width:
            return floor(middle - half_width * v + u)
        if u <= central_area:
            x = middle - half_width + (u - half_width) / shoulder
            v = v * shoulder + 1.0 - abs(middle - x) / half_width
            if not 0.0 < v <= 1.0:
                continue
        elif u <= setup.left_area:
            x = middle - half_width + log(v) / setup.left_rate
            v = v * (u - central_area) * setup.left_rate
        else:
            x = middle + half_width - log(v) / setup.right_rate
            v = v * (u - setup.left_area) * setup.right_rate
        k = float(int(x))  # towards zero, so a candidate just below zero counts as zero
        if 0.0 <= k <= setup.size and _is_under_mass(v, k, setup):
            return k


@kernel
def _is_under_mass(v: float, k: float, setup: BinomialSetup) -> bool:
    """Whether v is at most the mass at k over the mass at the mode."""
    size, p, mode = setup.size, setup.rare, setup.mode
    variance = size * p * (1.0 - p)
    distance = abs(k - mode)
    if distance <= 20.0 or distance >= variance / 2.0 - 1.0:
        scaled_odds = setup.odds * (size + 1.0)
        ratio, i = 1.0, min(k, mode)
        for _ in range(int(distance)):
            i += 1.0
            ratio *= scaled_odds / i - setup.odds
        return v <= ratio if k > mode else v * ratio <= 1.0
    log_v = log(v)
    # R squares the distance in 32 bits, which wraps past 46,340: it keeps candidates that fail here.
    normal = -distance * distance / (2.0 * variance)
    margin = distance / variance * ((distance * (distance / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5)
    if abs(log_v - normal) > margin:
        return log_v < normal
    hits, misses = k + 1.0, size - k + 1.0
    modal_hits, modal_misses = mode + 1.0, size - mode + 1.0
    log_ratio = (
        (mode + 0.5) * log(modal_hits / hits)
        + (size - mode + 0.5) * log(modal_misses / misses)
        + (k - mode) * log(misses * p / (hits * (1.0 - p)))
    )
    # The paper adds all four corrections, though two belong to the denominator. R's draws follow it.
    for x in (modal_hits, modal_misses, hits, misses):
        square = x * x
        log_ratio += (
            (13860.0 - (462.0 - (132.0 - (99.0 - 140.0 / square) / square) / square) / square) / x / 166320.0
        )
    return log_v <= log_ratio

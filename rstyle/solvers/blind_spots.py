"""Signs that a quadrature has stepped over part of its integrand.

A quadrature knows the function only at its samples, so a peak can lie unseen between two of them, or
between the outermost one and a limit. These checks are cheap, since every integral goes through them.
They only decide whether to pay for the search in `peaks.py`.
"""

import functools
import math
from contextvars import ContextVar

import numpy as np

from rstyle.engine.scalar import exp
from rstyle.solvers.quadrature import CLOSEST, EXHAUSTED, WIDE, Estimate, Samples, Tolerance
from rstyle.values.coerce import Floats
from rstyle.values.conditions import muted

_POSITIVE = np.outer(10.0 ** np.arange(5), [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]).ravel()
ROUND_NUMBERS = np.concatenate([-_POSITIVE[::-1], [0.0], _POSITIVE])
"""0, ±1, ±1.2, ..., ±90,000. A wide range is spot-checked at these, to notice a second peak."""
_SHRINKING = 0.2 ** np.arange(30)
FEWEST_SAMPLES_ON_A_PEAK = 5

# In a double integral, each spot check of the outer integrand is a whole inner integral. Only its rough
# size is wanted, so while this is set the inner one skips its own checks.
_spot_checking = ContextVar("spot_checking", default=False)


def may_hide_a_peak(samples: Samples, first: Estimate, tolerance: Tolerance) -> bool:
    """Whether the first estimate deserves a second look."""
    if _spot_checking.get():
        return False
    if first.message != "OK":  # the search cannot give more subdivisions to one who asked for few
        return first.message != EXHAUSTED or abs(first.value) < tolerance.absolute
    size = abs(first.value)
    if first.subdivisions <= 3 and not 0 < first.error < 1e-6 * size and _rests_on_few_samples(samples):
        return True
    if not first.error < size / 100:  # which the absolute tolerance allows, if the integral is small
        size = max(size, _cancelled_area(samples) / 10)
        if not (first.error < size / 100 or _is_confirmed(samples, first, size)):
            return True
    negligible = tolerance.allowance(size, 1e-3)
    if samples.cliffs and max(samples.cliffs) > negligible:
        return True
    return (samples.wide or _rises_at_a_limit(samples, negligible)) and _fails_spot_checks(
        samples, negligible
    )


def _rests_on_few_samples(samples: Samples) -> bool:
    """Whether a few samples dwarf the rest. The error estimate can then be small only by chance."""
    heights = sorted(map(abs, samples.values()))
    return heights[-FEWEST_SAMPLES_ON_A_PEAK] <= heights[-1] / 1000


def _cancelled_area(samples: Samples) -> float:
    """Roughly the area above the axis that is matched below it. An integral can be small for that reason.

    It is 0 if the samples stop short of most of the area, since what lies beyond them need not cancel.
    """
    if not min(samples.values()) < 0 < max(samples.values()):
        return 0.0
    points, values = np.array(sorted(samples.items())).T
    above, below = (np.minimum(side[1:], side[:-1]).clip(0) @ np.diff(points) for side in (values, -values))
    area = float(min(above, below))
    beyond = np.abs(points * values)[[0, -1]].max() if samples.whole_line else 0.0
    return area if beyond < area / 10 else 0.0


def _is_confirmed(samples: Samples, first: Estimate, size: float) -> bool:
    """Whether a few more halvings, held to a relative tolerance, bear out a vague estimate."""
    mute = muted.set(True)
    try:
        finer = samples.integrate(first.subdivisions + 6, 2e-3, 2e-3 * size)
    except Exception:  # R stops short of these points, so the function need not work there
        return False
    finally:
        muted.reset(mute)
    return abs(finer.value - first.value) + finer.error < size / 100


def _rises_at_a_limit(samples: Samples, negligible: float) -> bool:
    """Whether the value just inside a limit is far above that of the nearest sample."""
    if not samples.at_limits:
        return True
    at_lower, at_upper = map(abs, samples.at_limits)
    if (at_lower + at_upper) * (samples.upper - samples.lower) <= negligible / 100:  # as for most densities
        return False
    first, last = min(samples), max(samples)
    rise_at_lower = (at_lower - 2 * abs(samples[first])) * (first - samples.lower)
    rise_at_upper = (at_upper - 2 * abs(samples[last])) * (samples.upper - last)
    return rise_at_lower > negligible / 100 or rise_at_upper > negligible / 100


@functools.lru_cache(maxsize=64)
def _spots(lower: float, upper: float) -> tuple[Floats, int, list[tuple[float, list[float]]]]:
    """The points of the spot checks: first the round numbers, and then steps that close in on each limit.

    With them come the count of round numbers, and each finite limit with its steps' distances from it.
    """
    inside = ROUND_NUMBERS[ROUND_NUMBERS.searchsorted(lower, "right") : ROUND_NUMBERS.searchsorted(upper)]
    points, approaches = [inside if upper - lower > WIDE else inside[:0]], []
    steps = 0.01 * (upper - lower if upper - lower < math.inf else 1.0) * _SHRINKING
    for limit, inwards in ((lower, 1.0), (upper, -1.0)):
        if math.isfinite(limit):
            distances = steps[steps > max(CLOSEST * min(upper - lower, 1.0), 1e-14 * abs(limit))]
            points.append(limit + inwards * distances)
            approaches.append((limit, distances.tolist()))
    return np.concatenate(points), points[0].size, approaches


def _fails_spot_checks(samples: Samples, negligible: float) -> bool:
    """Whether one more call, near each finite limit and at a wide range's round numbers, shows a new peak."""
    points, count, approaches = _spots(samples.lower, samples.upper)
    if not points.size:
        return False
    checking = _spot_checking.set(True)
    try:
        heights = np.abs(samples.integrand.explore(points, halvings=0))
    finally:
        _spot_checking.reset(checking)
    near_limits = iter(heights[count:].tolist())
    for limit, distances in approaches:
        # Height times distance measures the area at that distance from the limit. It shrinks towards
        # the limit, even at a pole such as 1 / sqrt(x), unless there is a peak.
        farther = math.inf
        for distance in distances:
            area = distance * next(near_limits)
            if area > farther and area > negligible and distance < _unsampled(samples, limit):
                return True
            farther = area
    return _has_an_unseen_summit(samples, points[:count], heights[:count], negligible)


def _unsampled(samples: Samples, limit: float) -> float:
    """The distance from a limit to the nearest sample."""
    return min(samples) - limit if limit == samples.lower else limit - max(samples)


def _has_an_unseen_summit(samples: Samples, points: Floats, heights: Floats, negligible: float) -> bool:
    """Whether a summit, a point that is higher than its neighbours, was hardly seen by the quadrature."""
    summits = ((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:])).nonzero()[0] + 1
    if not summits.size:
        return False
    places, levels = points.tolist(), heights.tolist()
    return any(_is_unseen(samples, places, levels, top, negligible) for top in summits.tolist())


def _is_unseen(
    samples: Samples, points: list[float], heights: list[float], top: int, negligible: float
) -> bool:
    """Whether the peak around a summit could matter, and too few samples lie on its upper part."""
    if not (heights[top] < math.inf and _largest_area(points, heights, top) > negligible):
        return False
    left, right = top - 1, top + 1
    while left > 0 and heights[left - 1] < heights[left] > heights[top] / 100:
        left -= 1
    while right < len(points) - 1 and heights[right + 1] < heights[right] > heights[top] / 100:
        right += 1
    start, end = points[left], points[right]
    visible, wanted = max(negligible / (end - start), heights[top] / 10), FEWEST_SAMPLES_ON_A_PEAK
    for point, value in reversed(samples.items()):  # the latest samples are the likeliest
        if start < point < end and abs(value) > visible and not (wanted := wanted - 1):
            return False
    return True


def _largest_area(points: list[float], heights: list[float], top: int) -> float:
    """The most that a bell-shaped peak can hold between the neighbours of its summit.

    The logarithm of a bell is concave. So it stays below the line from one neighbour through the summit,
    as that line goes on to the other neighbour.
    """
    before, after = points[top] - points[top - 1], points[top + 1] - points[top]
    if not (heights[top - 1] > 0 and heights[top + 1] > 0):
        return math.inf
    left, summit, right = map(math.log, heights[top - 1 : top + 2])
    rise = max((summit - left) * after / before, (summit - right) * before / after)
    return exp(summit + rise) * (before + after)

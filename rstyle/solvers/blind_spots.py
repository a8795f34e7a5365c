"""Signs that a quadrature has stepped over part of its integrand.

A quadrature knows the function only at its samples, so a peak can lie unseen between two of them, or
between the outermost one and a limit. These checks are cheap, since every integral goes through them.
They only decide whether to pay for the search in `peaks.py`.
"""

import functools
import math
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, inf, log
from rstyle.solvers.objective import DEFAULT_TOLERANCE, ShortRoutine
from rstyle.solvers.quadrature import CLOSEST, EXHAUSTED, WIDE, Estimate, Samples, Tolerance
from rstyle.values.coerce import Floats
from rstyle.values.conditions import muted

_POSITIVE = np.outer(10.0 ** np.arange(5), [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]).ravel()
ROUND_NUMBERS = np.concatenate([-_POSITIVE[::-1], [0.0], _POSITIVE])
"""0, ±1, ±1.2, ..., ±90,000. A wide range is spot-checked at these, to notice a second peak."""
_SHRINKING = 0.2 ** np.arange(30)
FEWEST_SAMPLES_ON_A_PEAK = 5


def may_hide_a_peak(samples: Samples, first: Estimate, tolerance: Tolerance) -> bool:
    """Whether the first estimate deserves a second look."""
    if first.message != "OK":  # the search cannot give more subdivisions to one who asked for few
        return first.message != EXHAUSTED or abs(first.value) < tolerance.absolute
    if first.subdivisions > 1 and first.error <= 0:  # the running total cancelled when halves lost a peak
        return True
    size = abs(first.value)
    if first.subdivisions <= 3 and not 0 < first.error < 1e-6 * size and _rests_on_few(samples.values):
        return True
    if not first.error < DEFAULT_TOLERANCE * size:  # the absolute tolerance allows it, in a small integral
        size = max(size, _cancelled_area(samples) / 10)
        if not (first.error < DEFAULT_TOLERANCE * size or _is_confirmed(samples, first, size)):
            return True
    negligible = tolerance.allowance(size, 1e-3)
    at_cuts = samples.at_cuts
    if (
        at_cuts.size
        and _lost_at_a_cliff(samples.points, samples.values, at_cuts, samples.rule.size) > negligible
    ):
        return True
    return (samples.wide or _rises_at_a_limit(samples, negligible)) and _fails_spot_checks(
        samples, negligible
    )


@ShortRoutine
def _rests_on_few(values: Any) -> bool:
    """Whether a few samples dwarf the rest. The error estimate can then be small only by chance."""
    highest, high = 0.0, 0
    for value in values:
        highest = max(highest, abs(value))
    for value in values:
        high += abs(value) > highest / 1000
    return high < FEWEST_SAMPLES_ON_A_PEAK


@ShortRoutine
def _lost_at_a_cliff(points: Any, values: Any, at_cuts: Any, size: int) -> float:
    """The most area that may be lost where a panel was halved on a peak that one half cannot see."""
    lost = 0.0
    for cut in range(len(at_cuts)):
        after = len(points) - (2 * (len(at_cuts) - cut) - 1) * size  # each cut has two rules of this size
        if abs(at_cuts[cut]) > 100 * min(abs(values[after - 1]), abs(values[after])):
            lost = max(lost, abs(at_cuts[cut] * (points[after] - points[after - 1])) / 2)
    return lost


def _cancelled_area(samples: Samples) -> float:
    """Roughly the area above the axis that is matched below it. An integral can be small for that reason.

    It is 0 if the samples stop short of most of the area, since what lies beyond them need not cancel.
    """
    if not samples.values.min() < 0 < samples.values.max():
        return 0.0
    order = samples.points.argsort()
    points, values = samples.points[order], samples.values[order]
    above, below = (np.minimum(side[1:], side[:-1]).clip(0) @ np.diff(points) for side in (values, -values))
    area = float(min(above, below))
    beyond = np.abs(points * values)[[0, -1]].max() if samples.whole_line else 0.0
    return area if beyond < area / 10 else 0.0


def _is_confirmed(samples: Samples, first: Estimate, size: float) -> bool:
    """Whether a few more halvings bear out a vague estimate, whose error may look small only by chance."""
    mute = muted.set(True)
    try:
        finer = samples.integrate(first.subdivisions + 6, 1e-12, min(2e-3 * size, first.error / 100))
    except Exception:  # R stops short of these points, so the function need not work there
        return False
    finally:
        muted.reset(mute)
    return abs(finer.value - first.value) + finer.error < size / 110  # `size` may itself be 1% high


def _rises_at_a_limit(samples: Samples, negligible: float) -> bool:
    """Whether the value just inside a limit is far above that of the nearest sample."""
    if not samples.at_limits:
        return True
    at_lower, at_upper = map(abs, samples.at_limits)
    if (at_lower + at_upper) * (samples.upper - samples.lower) <= negligible / 100:  # as for most densities
        return False
    points, values = samples.points, samples.values
    first, last = points.argmin(), points.argmax()
    rise_at_lower = (at_lower - 2 * abs(values.item(first))) * (points.item(first) - samples.lower)
    rise_at_upper = (at_upper - 2 * abs(values.item(last))) * (samples.upper - points.item(last))
    return rise_at_lower > negligible / 100 or rise_at_upper > negligible / 100


@functools.lru_cache(maxsize=64)
def _spots(lower: float, upper: float) -> tuple[Floats, int, int]:
    """The points of the spot checks, and where the second and third of their three parts begin.

    The parts are the round numbers, and steps that close in on the lower limit and on the upper.
    """
    inside = ROUND_NUMBERS[ROUND_NUMBERS.searchsorted(lower, "right") : ROUND_NUMBERS.searchsorted(upper)]
    parts = [inside if upper - lower > WIDE else inside[:0]]
    steps = 0.01 * (upper - lower if upper - lower < math.inf else 1.0) * _SHRINKING
    for limit, inwards in ((lower, 1.0), (upper, -1.0)):
        closest = max(CLOSEST * min(upper - lower, 1.0), 1e-14 * abs(limit))
        parts.append(limit + inwards * steps[steps > closest])
    return np.concatenate(parts), parts[0].size, parts[0].size + parts[1].size


def _fails_spot_checks(samples: Samples, negligible: float) -> bool:
    """Whether one more call, near each finite limit and at a wide range's round numbers, shows a new peak."""
    integrand, limits = samples.integrand, (samples.lower, samples.upper)
    spots, second, third = _spots(*limits)
    if not spots.size:
        return False
    # Unchecked inner integrals are ragged where they are tiny, so their alarm is checked in full.
    for is_glance in (True, False) if integrand.holds_integrals else (False,):
        integrand.is_glanced_at = is_glance
        heights = np.abs(integrand.explore(spots, halvings=0))
        integrand.is_glanced_at = False
        if not _shows_a_peak(
            samples.points, samples.values, spots, heights, second, third, limits, negligible
        ):
            return False
    return True


@ShortRoutine
def _shows_a_peak(
    points: Any,
    values: Any,
    spots: Any,
    heights: Any,
    second: int,
    third: int,
    limits: tuple[float, float],
    negligible: float,
) -> bool:
    for top in range(1, second - 1):
        is_summit = heights[top - 1] < heights[top] >= heights[top + 1]
        if is_summit and _is_unseen(points, values, spots[:second], heights, top, negligible):
            return True
    return _grows_towards(
        limits[0], points, spots[second:third], heights[second:third], negligible
    ) or _grows_towards(limits[1], points, spots[third:], heights[third:], negligible)


@kernel
def _grows_towards(limit: float, points: Any, spots: Any, heights: Any, negligible: float) -> bool:
    """Whether the spots show a peak between a limit and the nearest sample.

    Height times distance measures the area at that distance from the limit. It shrinks towards
    the limit, even at a pole such as 1 / sqrt(x), unless there is a peak.
    """
    farther = inf
    for i in range(len(spots)):
        distance = abs(spots[i] - limit)
        area = distance * heights[i]
        if area > farther and area > negligible and distance < _nearest(points, limit):
            return True
        farther = area
    return False


@kernel
def _nearest(points: Any, limit: float) -> float:
    distance = inf
    for point in points:
        distance = min(distance, abs(point - limit))
    return distance


@kernel
def _is_unseen(points: Any, values: Any, spots: Any, heights: Any, top: int, negligible: float) -> bool:
    """Whether the peak around the spot `top` could matter, and too few samples lie on its upper part."""
    if not (heights[top] < inf and _largest_area(spots, heights, top) > negligible):
        return False
    left, right = top - 1, top + 1
    while left > 0 and heights[left - 1] < heights[left] > heights[top] / 100:
        left -= 1
    while right < len(spots) - 1 and heights[right + 1] < heights[right] > heights[top] / 100:
        right += 1
    start, end = spots[left], spots[right]
    visible, seen = max(negligible / (end - start), heights[top] / 10), 0
    for i in range(len(points) - 1, -1, -1):  # the latest samples are the likeliest
        seen += start < points[i] < end and abs(values[i]) > visible
        if seen == FEWEST_SAMPLES_ON_A_PEAK:
            return False
    return True


@kernel
def _largest_area(points: Any, heights: Any, top: int) -> float:
    """The most that a bell-shaped peak can hold between the neighbours of its summit.

    The logarithm of a bell is concave. So it stays below the line from one neighbour through the summit,
    as that line goes on to the other neighbour.
    """
    before, after = points[top] - points[top - 1], points[top + 1] - points[top]
    if not (heights[top - 1] > 0 and heights[top + 1] > 0):
        return inf
    left, summit, right = log(heights[top - 1]), log(heights[top]), log(heights[top + 1])
    rise = max((summit - left) * after / before, (summit - right) * before / after)
    return float(exp(summit + rise) * (before + after))

"""Signs that a quadrature has stepped over part of its integrand."""

import math
from contextvars import ContextVar

import numpy as np

from rstyle.engine.scalar import exp
from rstyle.solvers.quadrature import EXHAUSTED, Estimate, Samples
from rstyle.values.conditions import muted

_DISTANCES = np.outer(10.0 ** np.arange(5), [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]).ravel()
LANDMARKS = np.concatenate([-_DISTANCES[::-1], [0.0], _DISTANCES])
FEWEST_WITNESSES = 5

# An integral inside an integrand is only glanced at while the outer one is at its landmarks.
_glancing = ContextVar("glancing", default=False)


def may_hide_a_peak(samples: Samples, first: Estimate, tolerance: float) -> bool:
    """Whether the first estimate deserves a second look."""
    if _glancing.get():
        return False
    if first.message not in ("OK", EXHAUSTED) and samples.wide:
        return True
    if first.message != "OK" and abs(first.value) > tolerance:
        return False
    if any(height * gap > tolerance for height, gap in samples.cliffs):
        return True
    precise = first.error < 1e-3 * abs(first.value)
    if not (precise and (first.subdivisions == 1 or abs(first.value) > tolerance)) and _saw_little(
        samples, first, tolerance
    ):
        return True
    return samples.wide and _has_an_unseen_summit(samples, tolerance)


def _saw_little(samples: Samples, first: Estimate, tolerance: float) -> bool:
    """Whether a small or vague estimate may come from the mere skirts of a peak."""
    points = sorted(samples)
    values = np.array([samples[point] for point in points])
    heights = np.abs(values)
    top = int(heights.argmax())
    ceiling, span = _log_ceiling(
        [samples.lower, *points, samples.upper], [math.nan, *heights.tolist(), math.nan], top + 1
    )
    if span < 10 and exp(ceiling) * span < tolerance:  # small throughout, like a likelihood or a tail area
        well_placed = top in (0, len(points) - 1) or first.error < abs(first.value)
        if not samples.wide or (well_placed and exp(ceiling - 1) < heights[top]):
            return False
    gaps = np.diff(points)
    seen = np.minimum(heights[1:], heights[:-1]) @ gaps
    # The estimate must account for what was seen, unless large parts have cancelled.
    accounted = abs(first.value) > seen / 2 or abs((values[1:] + values[:-1]) @ gaps) < seen
    return not (seen > tolerance and first.error < 1e-3 * seen and accounted)


def _has_an_unseen_summit(samples: Samples, tolerance: float) -> bool:
    """Whether the integrand rises at some landmark to a height that the quadrature hardly saw."""
    points = LANDMARKS[LANDMARKS.searchsorted(samples.lower, "right") : LANDMARKS.searchsorted(samples.upper)]
    if points.size < 3:
        return False
    mute, glance = muted.set(True), _glancing.set(True)
    try:
        heights = np.abs(samples.integrand(points.copy()))
    except Exception:  # R never goes to these points, so the function need not work there
        return False
    finally:
        _glancing.reset(glance)
        muted.reset(mute)
    summits = ((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:])).nonzero()[0] + 1
    if not summits.size:
        return False
    places, levels = points.tolist(), heights.tolist()
    return any(_is_unseen(samples, places, levels, top, tolerance) for top in summits.tolist())


def _is_unseen(
    samples: Samples, points: list[float], heights: list[float], top: int, tolerance: float
) -> bool:
    """Whether the peak around a summit could matter, and too few samples lie on its upper part."""
    ceiling, span = _log_ceiling(points, heights, top)
    if not (heights[top] < math.inf and exp(ceiling) * span > tolerance):
        return False
    left, right = top - 1, top + 1
    while left > 0 and heights[left - 1] < heights[left] > heights[top] / 100:
        left -= 1
    while right < len(points) - 1 and heights[right + 1] < heights[right] > heights[top] / 100:
        right += 1
    start, end = points[left], points[right]
    visible, wanted = max(tolerance / (end - start), heights[top] / 10), FEWEST_WITNESSES
    for point, value in reversed(samples.items()):  # the latest samples are the likeliest
        if start < point < end and abs(value) > visible and not (wanted := wanted - 1):
            return False
    return True


def _log_ceiling(points: list[float], heights: list[float], top: int) -> tuple[float, float]:
    """The log of the most that a log-concave function can reach around a summit, and that stretch's length.

    Such a function lies below each of its chords, extended. An end of the range has NaN for its height.
    """

    def extended(far: int, near: int, to: int) -> float:
        if not (heights[far] > 0 and heights[near] > 0):
            return math.inf
        rise = math.log(heights[near]) - math.log(heights[far])
        return math.log(heights[near]) + rise * (points[to] - points[near]) / (points[near] - points[far])

    span = points[top + 1] - points[top - 1]
    if not (len(points) > 4 and points[top - 1] < points[top] < points[top + 1] and span < math.inf):
        return math.inf, span
    for inwards in (1, -1):
        if math.isnan(heights[top - inwards]) and 0 <= top + 2 * inwards < len(points):
            end, next_, beyond = top - inwards, top + inwards, top + 2 * inwards
            return max(extended(next_, top, end), extended(beyond, next_, top)), span
    return max(extended(top - 1, top, top + 1), extended(top + 1, top, top - 1)), span

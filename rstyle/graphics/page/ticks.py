"""R's axis limits and tick positions. On a log axis, limits (`usr`) are base-10 logarithms."""

import math
import warnings

import numpy as np

from rstyle.maths.pretty import EPSILON, LARGEST, SLACK, Taste, evenly_spaced, round_multiples
from rstyle.values.coerce import Floats
from rstyle.values.conditions import RWarning

Pair = tuple[float, float]
TickPlan = tuple[float, float, float]
"""R's `xaxp`: the outer ticks, and the number of intervals or, on a log axis, a code for the pattern."""

AXIS_TASTE = Taste(min_n=1, shrink_sml=0.25, high_u_bias=0.8, u5_bias=1.7, eps_correct=2, f_min=1.125)
LOG_PATTERNS = {1: (1,), 2: (1, 5), 3: (1, 2, 5)}
MOST_INTERVALS = 10_000


def padded(start: float, end: float, style: str, log: bool) -> Pair:
    """The limits that show a range: opened up if it is a point, and 4% wider each way in style "r"."""
    size = max(abs(start), abs(end))
    if size == 0:
        start, end = -1.0, 1.0
    elif abs(end - start) < size * 16 * EPSILON:
        margin = size * (0.4 if start == end else 0.01)
        start, end = start - margin, end + margin
    if style == "r":
        margin = 0.04 * (end - start) if math.isfinite(end - start) else 0.04 * end - 0.04 * start
        start, end = start - margin, end + margin
    least, most = (-307.6483342, 308.2503508) if log else (-LARGEST, LARGEST)
    return min(max(start, least), most), min(max(end, least), most)


def with_aspect(x: Pair, y: Pair, asp: float, width: float, height: float) -> tuple[Pair, Pair]:
    """The ranges, one of them widened so that a unit of y is `asp` times as long as a unit of x."""
    x_span, y_span = abs(x[1] - x[0]) / asp, abs(y[1] - y[0])
    if x_span == y_span == 0:
        y_extra = 0.4 * (abs(x[0]) or 1) * asp
        x_extra = y_extra * asp
    else:
        per_point = max(x_span / width, y_span / height)
        x_extra, y_extra = (width * per_point - x_span) * asp / 2, (height * per_point - y_span) / 2

    def widened(ends: Pair, extra: float) -> Pair:
        extra = extra if ends[0] <= ends[1] else -extra
        return ends[0] - extra, ends[1] + extra

    return widened(x, x_extra), widened(y, y_extra)


def _linear_plan(low: float, high: float, intervals: int) -> TickPlan:
    with warnings.catch_warnings(action="ignore", category=RWarning):
        first, last, unit, *_ = round_multiples(low, high, intervals, AXIS_TASTE)
    first += last > first and first * unit < low - SLACK * unit
    last -= last > first + 1 and last * unit > high + SLACK * unit
    if (last - first) * unit <= 16 * EPSILON * max(abs(low), abs(high)):
        inset = 0.005 * (high - low)
        return low + inset, high - inset, 1
    return first * unit, last * unit, last - first


def _log_plan(low: float, high: float, intervals: int) -> TickPlan:
    first, last = math.ceil(low), math.floor(high)
    if last <= first and high - low > 1:
        first, last = math.ceil(low - 0.5), math.floor(high + 0.5)
    if last <= first:
        start, end, steps = _linear_plan(10**low, 10**high, intervals)
        return start, end, -steps
    return 10.0**first, 10.0 ** min(last, 308), 3 if last - first <= 2 else 2 if last - first == 3 else 1


def tick_plan(usr: Pair, log: bool, intervals: float) -> TickPlan:
    """Where the ticks go between the limits."""
    if not 1 <= intervals <= MOST_INTERVALS:
        raise ValueError(f"'lab' must ask for 1 to {MOST_INTERVALS:,} intervals, not {intervals:g}")
    start, end, code = (_log_plan if log else _linear_plan)(min(usr), max(usr), int(intervals))
    return (start, end, code) if usr[0] <= usr[1] else (end, start, code)


def tick_positions(plan: TickPlan, usr: Pair, log: bool, intervals: float) -> Floats:
    """The ticks of a plan, in the direction of the axis."""
    start, end, code = plan
    if abs(code) > MOST_INTERVALS:
        raise ValueError(f"an axis has at most {MOST_INTERVALS:,} intervals, not {abs(code):g}")
    if not log or code < 0:
        steps = max(1, int(abs(code) + 0.25))
        ticks = evenly_spaced(start, end, steps)
        ticks[np.abs(ticks) < abs(end / steps - start / steps) / 100] = 0
        return ticks
    if code not in LOG_PATTERNS or min(start, end) <= 0:
        raise ValueError(
            "on a log axis, 'xaxp' and 'yaxp' need positive ends and a code of 1, 2, 3 or below 0"
        )
    first, last = math.log10(min(start, end)), math.log10(max(start, end))
    low, high = min(*usr, first), max(usr)
    if code == 1:
        powers = np.arange(
            round(first), math.floor(high + SLACK) + 1, max(1, (last - first + SLACK) // intervals)
        )
    else:
        powers = np.arange(math.floor(low), math.floor(high + SLACK) + 1)
    ticks = np.array([float(f"{digit}e{power:.0f}") for power in powers for digit in LOG_PATTERNS[int(code)]])
    ticks = ticks[(np.log10(ticks) >= low - SLACK) & (np.log10(ticks) <= high + SLACK)]
    return ticks if usr[0] <= usr[1] else ticks[::-1]

"""Round numbers that cover a range: the source of histogram breaks, axis ticks and contour levels."""

import math
import sys
from typing import NamedTuple

import numpy as np

from rstyle.values.atoms import method_for
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

EPSILON, SMALLEST, LARGEST = sys.float_info.epsilon, sys.float_info.min, sys.float_info.max
SLACK = 1e-10
"""A round number that misses an end of the range by this part of a unit still covers it."""


class Taste(NamedTuple):
    """How round numbers are chosen. The fields are `pretty`'s arguments."""

    min_n: int
    shrink_sml: float = 0.75
    high_u_bias: float = 1.5
    u5_bias: float = 2.75
    eps_correct: int = 0
    f_min: float = 2**-20


def _cell(low: float, high: float, n: int, taste: Taste) -> tuple[float, bool]:
    """The ideal width of an interval, and whether the range is too narrow to be divided."""
    size, width = max(abs(low), abs(high)), high - low
    if taste.u5_bias >= 1.5 * taste.high_u_bias + 0.5:
        widest_step = 1 + 1 / (1 + taste.high_u_bias)
    else:
        widest_step = 1 + 1.5 / (1 + taste.u5_bias)
    narrow = size == 0 or width < size * (widest_step * max(1, n) * EPSILON) * 3
    if narrow:
        scale = 9 + size / 10 if size > 10 else size or 1.0
        cell = scale * taste.shrink_sml / max(1, taste.min_n)
    else:
        cell = width / max(1, n) if width < math.inf else high / max(1, n) - low / max(1, n)
    allowed = min(max(cell, taste.f_min * SMALLEST, 5e-324), LARGEST / 1.25)
    if allowed != cell:
        warn(f"the range is too {'small' if cell < allowed else 'large'} for pretty numbers; corrected")
    return allowed, narrow


def _unit(cell: float, taste: Taste) -> float:
    """1, 2, 5 or 10 times a power of ten: the nearest to `cell`, with a bias to the larger."""
    unit = power = 10.0 ** math.floor(math.log10(cell)) or cell
    for factor, bias in (2, taste.high_u_bias), (5, taste.u5_bias), (10, taste.high_u_bias):
        if factor * power - cell < bias * (cell - unit):
            unit = factor * power
    return unit


class Multiples(NamedTuple):
    """The multiples of `unit` from `first` to `last`, and the range that they were chosen to cover."""

    first: float
    last: float
    unit: float
    low: float
    high: float


def round_multiples(low: float, high: float, n: int, taste: Taste) -> Multiples:
    """Round numbers that cover the range in about n steps."""
    cell, narrow = _cell(low, high, n, taste)
    unit = _unit(cell, taste)
    first, last = math.floor(low / unit + SLACK), math.ceil(high / unit - SLACK)
    from_zero, up_to_zero = low == 0 < high, low < 0 == high
    if taste.eps_correct > narrow:
        low = max(low * (1 - math.copysign(EPSILON, low)), -LARGEST) if low else -SMALLEST
        high = min(high * (1 + math.copysign(EPSILON, high)), LARGEST) if high else SMALLEST
    while first * unit > low + SLACK * unit:
        first -= 1
    while last * unit < high - SLACK * unit:
        last += 1
    first += math.isinf(first * unit)
    last -= math.isinf(last * unit)

    lacking = taste.min_n - (last - first)
    if lacking > 0:
        if first == 0 and from_zero:
            last += lacking
        elif last == 0 and up_to_zero:
            first -= lacking
        else:
            towards_zero = lacking - lacking // 2
            below = towards_zero if first >= 0 and last >= 0 else lacking // 2
            first, last = first - below, last + lacking - below
    return Multiples(float(first), float(last), unit, low, high)


def evenly_spaced(start: float, end: float, intervals: int) -> Floats:
    """Points from start to end, among which a zero is exact."""
    if intervals == 0:
        return np.array([start])
    scale = 1.0 if math.isfinite(end - start) else 4.0
    step = (end / scale - start / scale) / intervals
    points = (start / scale + np.arange(intervals + 1) * step) * scale
    points[-1] = end
    return points


@traits("vector")
def pretty(
    x: Numbers,
    n: float = 5,
    min_n: float | None = None,
    shrink_sml: float = 0.75,
    high_u_bias: float = 1.5,
    u5_bias: float | None = None,
    eps_correct: int = 0,
    f_min: float = 2**-20,
    bounds: bool = True,
) -> Vector:
    """About n + 1 equally spaced round numbers that cover the finite values of x.

    The step is 1, 2 or 5 times a power of ten. There are at least `min_n` (by default n // 3)
    intervals. `high_u_bias` favours larger steps, and `u5_bias` (by default 0.5 + 1.5 * high_u_bias)
    favours 5 over 2. `shrink_sml` scales the step when x has next to no range, and `f_min` bounds it
    below, in units of the smallest normal number. `eps_correct` (0, 1 or 2) widens the range by a
    rounding error first. With `bounds=False` the ends are exact multiples of the step.

    >>> print_(pretty(c(0, 97)))
    [1]   0  20  40  60  80 100
    """
    if own := method_for("pretty", x):
        return own(x, n)  # type: ignore[no-any-return]
    values = as_vector(x, "x")
    intervals = as_count(n, "n")
    bias = _non_negative(high_u_bias, "high_u_bias")
    taste = Taste(
        intervals // 3 if min_n is None else as_count(min_n, "min_n"),
        _non_negative(shrink_sml, "shrink_sml"),
        bias,
        0.5 + 1.5 * bias if u5_bias is None else _non_negative(u5_bias, "u5_bias"),
        as_count(eps_correct, "eps_correct"),
        _non_negative(f_min, "f_min"),
    )
    if taste.min_n > intervals:
        raise ValueError("'min_n' must not exceed 'n'")
    if taste.eps_correct > 2:
        raise ValueError("'eps_correct' must be 0, 1 or 2")
    if taste.shrink_sml == 0 or taste.f_min == 0:
        raise ValueError("'shrink_sml' and 'f_min' must be positive")

    low, high = finite_range(values)
    if low > high:
        return Vector(np.empty(0))
    first, last, unit, low, high = round_multiples(low, high, intervals, taste)
    start, end, steps = first * unit, last * unit, int(last - first)
    if as_flag(bounds, "bounds"):
        start, end = min(start, low), max(end, high)
    points = evenly_spaced(start, end, steps)
    if steps and not taste.eps_correct:
        points[np.abs(points) < 1e-14 * (end / steps - start / steps)] = 0
    return Vector(points)


def finite_range(values: Floats) -> tuple[float, float]:
    """The least and greatest finite value; (inf, -inf) if there is none."""
    low, high = float(values.min(initial=math.inf)), float(values.max(initial=-math.inf))
    if math.isfinite(low) and math.isfinite(high):
        return low, high
    finite = values[np.isfinite(values)]
    return float(finite.min(initial=math.inf)), float(finite.max(initial=-math.inf))


def _non_negative(value: object, name: str) -> float:
    number = as_number(value, name)
    if not 0 <= number < math.inf:
        raise ValueError(f"'{name}' must be a finite, non-negative number, not {number:g}")
    return number

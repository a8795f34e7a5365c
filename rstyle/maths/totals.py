"""Sums as accurate as R's, which are kept in long double."""

import math
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.values.coerce import Floats
from rstyle.values.quiet import quietly

SHORT = 40  # up to here, Python's exact sum is the quickest
LONG = 2048  # from here on, NumPy's long double is slower than R's
BLOCK = 128


def total(numbers: Floats) -> float:
    """The sum of a plain float64 array."""
    if numbers.ndim != 1:
        numbers = numbers.ravel(order="K")
    if numbers.size <= SHORT:
        try:
            return math.fsum(numbers.tolist())
        except (OverflowError, ValueError):
            pass
    elif numbers.size > LONG:
        # The blocks' rounding errors are small and independent, so they all but vanish in the total.
        blocks = quietly(np.add.reduceat, numbers, np.arange(0, numbers.size, BLOCK))
        if not np.isinf(blocks).any():
            numbers = blocks
    return float(quietly(np.add.reduce, numbers, 0, np.longdouble))


def totals(numbers: Floats, axis: int) -> Any:
    """The sums along one axis, in long double unless there are too many numbers for that to be quick."""
    return quietly(np.add.reduce, numbers, axis, np.longdouble if numbers.size <= 8 * LONG else np.float64)


@inline_kernel
def add_carrying(high: float, low: float, value: float) -> tuple[float, float]:
    """Add to the sum `high + low`, with the addition's rounding error kept in `low` (Knuth's TwoSum)."""
    rounded = high + value
    added = rounded - high
    return rounded, low + ((high - (rounded - added)) + (value - added))


@kernel
def _accumulate(numbers: Floats, sums: Floats) -> None:
    """Running sums that carry each addition's rounding error along."""
    high, low = 0.0, 0.0
    for i in range(len(numbers)):
        high, low = add_carrying(high, low, numbers[i])
        sums[i] = high + low


_running = Routine(_accumulate)


def running_totals(numbers: Floats) -> Floats:
    """The cumulative sums of a plain float64 vector."""
    if numbers.size > 8 * LONG:
        sums = np.empty(numbers.size)
        _running.run(numbers.size, np.ascontiguousarray(numbers), sums)
        if np.isfinite(sums[-1]):
            return sums
    return in_long_double(np.add.accumulate, numbers)  # type: ignore[no-any-return]


def in_long_double(operation: Any, numbers: Floats) -> Any:
    """A ufunc's `reduce` or `accumulate` over a vector, rounded to float64 only at the end."""
    return quietly(lambda: operation(numbers, 0, np.longdouble).astype(np.float64))

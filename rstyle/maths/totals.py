"""Sums and means of plain float64 arrays, with the bits that R gives on x86-64 Linux.

R adds one number after another, rounding to 64 bits each time. Following it is slower than adding in
any order, so a long vector is added in a quicker way, which may differ from R in the last bits.
"""

import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.reduction import Reduction
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import nan
from rstyle.special.extended import (
    EMPTY,
    Pair,
    add,
    add_double,
    include,
    include_double,
    quotient,
    reading,
    two_product,
    two_sum,
)
from rstyle.values.coerce import NA, Floats
from rstyle.values.quiet import quietly
from rstyle.values.storage import is_true_na

LONGEST_SUM = 2048  # up to these sizes, R's roundings are followed
LONGEST_MEAN = 256
LONGEST_SERIES = 16384  # for running sums, and for a matrix's margins
SHRINK = 2.0**-100  # keeps any sum from overflowing
_BLOCK = 256
ROUNDING = 1.01 * 2.0**-64  # the most that one addition loses, as a share of its result


@inline_kernel
def _extended_sum(numbers: Floats) -> Pair:
    tally = EMPTY
    for value in numbers:
        tally = include_double(tally, value)
    return reading(tally)


@inline_kernel
def sum_in_order(numbers: Floats) -> float:
    """R's sum, or NaN if it is not finite."""
    return _extended_sum(numbers)[0]


@inline_kernel
def mean_in_order(numbers: Floats) -> float:
    """R's mean, which is corrected by the mean of the deviations from it; or NaN if it is not finite."""
    n = float(len(numbers))
    if not n:
        return nan
    high, low = _extended_sum(numbers)
    high, low = quotient(high, low, n, 0.0)
    tally = EMPTY
    for value in numbers:
        deviation, rest = add_double(-high, -low, value)
        tally = include(tally, deviation, rest)
    excess, rest = reading(tally)
    excess, rest = quotient(excess, rest, n, 0.0)
    return add(high, low, excess, rest)[0]


@kernel
def add_in_order(numbers: Floats, sums: Floats) -> None:
    tally = EMPTY
    for i in range(len(numbers)):
        tally = include_double(tally, numbers[i])
        sums[i] = reading(tally)[0]


@kernel
def _long_running_sums(numbers: Floats, sums: Floats) -> None:
    high = low = 0.0
    for i in range(len(numbers)):
        high, lost = two_sum(high, numbers[i])
        low += lost
        sums[i] = high + low


@kernel
def _row_sums(by_columns: Floats, divisors: Floats, sums: Floats, lows: Floats) -> None:
    """All rows advance together, so that the processor can add several at once."""
    for start in range(0, len(by_columns), len(sums)):
        column = by_columns[start : start + len(sums)]
        for i in range(len(sums)):
            sums[i], lows[i] = add_double(sums[i], lows[i], column[i])
    for i in range(len(divisors)):
        sums[i] = quotient(sums[i], lows[i], divisors[i] if divisors[i] else nan, 0.0)[0]


def _doubt(terms: list[float]) -> float:
    """A bound on what R's roundings lose in adding the terms, each of which is a share of the sum so far."""
    return math.hypot(*itertools.accumulate(terms)) * math.sqrt(len(terms)) * ROUNDING


def _certain_sum(values: list[float]) -> float | None:
    """The double nearest to the true sum, if R's roundings are too small to lead to another."""
    doubt = _doubt(values)
    if not doubt < 1e200:
        return None
    lowest = math.fsum([*values, -doubt])
    return lowest if lowest == math.fsum([*values, doubt]) else None


def _certain_mean(values: list[float]) -> float | None:
    """As `_certain_sum`. Rounding the deviations loses at most twice what adding them does."""
    if not 1e-200 < math.hypot(*values) < 1e200:
        return None
    n = len(values)
    rough = math.fsum(values) / n
    rest = math.fsum([*values, *two_product(-rough, n)]) / n
    doubt = 3 * _doubt([value - rough for value in values]) / n + abs(rough) * ROUNDING
    lowest = rough + (rest - doubt)
    return lowest if lowest == rough + (rest + doubt) else None


_sum, _mean = Reduction(sum_in_order, _certain_sum), Reduction(mean_in_order, _certain_mean)
_running, _long_running, _rows = Routine(add_in_order), Routine(_long_running_sums), Routine(_row_sums)


def total(numbers: Floats) -> float:
    """The sum of all elements."""
    if numbers.ndim != 1:
        numbers = numbers.ravel(order="F" if numbers.size <= LONGEST_SUM else "K")
    answer = _sum.run(numbers) if len(numbers) <= LONGEST_SUM else _long_sum(numbers)
    return answer if answer - answer == 0.0 else beyond_range(total, numbers)


def _long_sum(numbers: Floats) -> float:
    # The blocks' rounding errors are small and independent, so they all but vanish in the total.
    blocks = quietly(np.add.reduceat, numbers, np.arange(0, numbers.size, _BLOCK))
    try:
        return math.fsum(blocks.tolist() if blocks.size <= _BLOCK else quietly(split_sum, blocks))
    except (OverflowError, ValueError):
        return nan


def split_sum(numbers: Floats) -> Pair:
    """The sum as an exact leading part and a small remainder (Rump, Ogita and Oishi 2008).

    Adding and then subtracting a large number rounds each value to a grid on which sums are exact.
    """
    work = np.abs(numbers)
    large = np.maximum.reduce(work) * (4 * numbers.size)
    np.add(numbers, large, out=work)
    work -= large
    leading = np.add.reduce(work)
    work -= numbers
    return float(leading), -float(np.add.reduce(work))


def short_mean(numbers: Floats) -> float:
    """The mean of a vector of up to `LONGEST_MEAN` numbers."""
    answer = _mean.run(numbers)
    return answer if answer - answer == 0.0 or not numbers.size else beyond_range(short_mean, numbers)


def beyond_range(summary: Callable[[Floats], float], numbers: Floats) -> float:
    """The sum or mean of numbers that are missing, infinite, or large enough to overflow."""
    unusual = numbers[~np.isfinite(numbers)]
    if not unusual.size:
        return float(summary(quietly(np.multiply, numbers, SHRINK))) / SHRINK
    return NA if is_true_na(unusual).any() else float(quietly(np.add.reduce, unusual))


def totals(numbers: Floats, axis: int, counts: Any = None) -> Any:
    """A matrix's sums along one axis, or with `counts` its means."""
    if not 0 < numbers.size <= LONGEST_SERIES:
        sums = quietly(np.add.reduce, numbers, axis)
        return sums if counts is None else quietly(np.divide, sums, counts)
    rows = numbers if axis else numbers.T
    sums, divisors = np.zeros(len(rows)), np.empty(0 if counts is None else len(rows))
    divisors[:] = counts
    _rows.run(4 * numbers.size, rows.flatten("F"), divisors, sums, np.zeros(len(rows)))
    for i in np.isnan(sums).nonzero()[0]:
        count = None if counts is None else divisors[i]
        if count != 0:
            sums[i] = beyond_range(functools.partial(_row_total, count), rows[i])
    return sums


def _row_total(count: float | None, row: Floats) -> Any:
    return totals(row[None], 1, count)[0]


def running_totals(numbers: Floats) -> Floats:
    """The cumulative sums of a vector."""
    sums = np.empty(numbers.size)
    routine = _running if numbers.size <= LONGEST_SERIES else _long_running
    routine.run(numbers.size, np.ascontiguousarray(numbers), sums)
    if not sums.size or math.isfinite(sums[-1]):
        return sums
    finite = np.isfinite(numbers)
    end = numbers.size if finite.all() else finite.argmin()
    if end and not math.isfinite(sums[end - 1]):  # an overflow, from which the sum may come back
        start = np.isfinite(sums).argmin()
        shrunk = running_totals(quietly(np.multiply, numbers[:end], SHRINK))
        sums[start:end] = quietly(np.divide, shrunk[start:], SHRINK)
    sums[end:] = keeping_na(quietly(np.add.accumulate, np.where(finite, 0.0, numbers)[end:]), numbers[end:])
    return sums


def keeping_na(running: Floats, numbers: Floats) -> Floats:
    """Running results, made NA from the first NA on. Processors differ in which of two NaNs they pass on."""
    running[np.logical_or.accumulate(is_true_na(numbers))] = NA
    return running

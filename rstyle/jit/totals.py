"""Sums, means and variances of arrays in compiled code.

Following R's roundings takes 25 ns an element at the start of a sum. So the true answer is found first,
and stands if those roundings cannot lead to another.
"""

import math
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.maths.totals import LONGEST_MEAN, ROUNDING, mean_in_order, sum_in_order
from rstyle.special.extended import two_product, two_sum
from rstyle.summaries.quantiles import midpoint
from rstyle.values.coerce import NA


@inline_kernel
def _total(values: Any, high: float = 0.0, low: float = 0.0) -> float:
    """The sum of the values, `high` and `low`, with each addition's rounding error carried along."""
    for value in values.flat:
        high, lost = two_sum(high, value)
        low += lost
    return high + low if low == low else high


@inline_kernel
def _true_sum(values: Any) -> tuple[float, float, float]:
    """The sum as a pair, and a bound on what R's roundings lose of it."""
    high = low = travelled = size = 0.0
    least = math.inf
    for value in values:
        high, lost = two_sum(high, value)
        low += lost
        travelled += abs(high) + abs(low)
        size += abs(value)
        least = abs(value) if 0 < abs(value) < least else least
    # R has 11 bits to spare, so it adds numbers of much the same size exactly.
    return high, low, 0.0 if size < 1024 * least else travelled * ROUNDING


@inline_kernel
def float_sum(values: Any) -> float:
    high, low, doubt = _true_sum(values)
    if high + (low - doubt) == high + (low + doubt):
        return high + low
    answer = sum_in_order(values)
    return answer if answer == answer else _total(values)


@inline_kernel
def nearest_mean(values: Any) -> float:
    """The double nearest to the true mean, as `moments.average` gives."""
    n: int = values.size
    rough: float = _total(values) / n
    if not abs(rough) < 1e290:
        return rough
    high, low = two_product(-rough, float(n))
    return rough + _total(values, high, low) / n


@inline_kernel
def float_mean(values: Any) -> float:
    n = float(len(values))
    if n > LONGEST_MEAN:
        return nearest_mean(values)
    high, low, _ = _true_sum(values)
    rough, deviation, travelled = high / n, 0.0, 0.0
    for value in values:
        deviation += value - rough
        travelled += abs(deviation)
    product, lost = two_product(-rough, n)
    rest, doubt = (high + product + lost + low) / n, (3 * travelled / n + abs(rough)) * ROUNDING
    if 1e-200 < abs(rough) < 1e200 and rough + (rest - doubt) == rough + (rest + doubt):
        return rough + rest
    answer = mean_in_order(values)
    return answer if answer == answer else nearest_mean(values)


@kernel
def variance(values: Any) -> float:
    if values.ndim != 1:
        raise ValueError("under @jit, var() takes a vector")
    deviations = values - nearest_mean(values)
    return _total(deviations * deviations) / (values.size - 1) if values.size > 1 else NA


@kernel
def median(values: Any) -> float:
    n = values.size
    ordered = np.sort(values)  # with NaN last
    return midpoint(ordered[(n - 1) // 2], ordered[n // 2]) if n and ordered[-1] == ordered[-1] else NA

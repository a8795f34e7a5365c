"""Arithmetic with 64 significant bits, made from doubles, which have 53.

R keeps its sums and products in C's long double. That has 64 bits on x86-64 Linux, but 53 on Windows and
Apple's processors, and 113 on arm64 Linux. These kernels round as the first does, on all of them.

An extended number is a pair: `high`, the double nearest to it, and `low`, the rest. Its range is a
double's, so callers scale what may overflow. An overflow, or an infinite operand, gives NaN.
"""

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import copysign

Pair = tuple[float, float]

_NUDGE = 1.25 * 2.0**-53  # this share of a double is between 5/8 and 5/4 of its last bit
_SPLITTER = 2.0**27 + 1


@inline_kernel
def two_sum(a: float, b: float) -> Pair:
    """The rounded sum, and exactly what the rounding lost (Knuth 1969)."""
    rounded = a + b
    added = rounded - a
    return rounded, (a - (rounded - added)) + (b - added)


@inline_kernel
def two_product(a: float, b: float) -> Pair:
    """The rounded product, and exactly what the rounding lost (Dekker 1971)."""
    a_upper, b_upper = a * _SPLITTER, b * _SPLITTER
    a_upper -= a_upper - a  # half the bits, so that each product below is exact
    b_upper -= b_upper - b
    a_lower, b_lower, rounded = a - a_upper, b - b_upper, a * b
    return rounded, a_upper * b_upper - rounded + a_upper * b_lower + a_lower * b_upper + a_lower * b_lower


@inline_kernel
def _spacing(high: float, low: float) -> float:
    """The distance between the doubles on either side of `high + low`."""
    return abs(high + copysign(high * _NUDGE, low) - high)


@inline_kernel
def _rounded(large: float, small: float, tiny: float) -> Pair:
    """The sum of three terms, to 64 bits. `tiny` is below the last bit of `small`, and only breaks ties."""
    high = large + small
    rest = small - (high - large)
    spacing = _spacing(high, rest)
    bias = spacing * (1.5 * 2.0**41)  # its last bit is the sum's 64th, so adding it rounds there
    low = rest + bias - bias
    if (tiny != 0.0) & (rest - low == copysign(spacing * 2.0**-12, tiny)):  # one branch, and seldom taken
        low += rest - low + (rest - low)
    nearest = high + low
    return nearest, low - (nearest - high)


@inline_kernel
def add_double(high: float, low: float, value: float) -> Pair:
    large, lost = two_sum(high, value)
    small, tiny = two_sum(lost, low)
    return _rounded(large, small, tiny)


@inline_kernel
def _gathered(first: Pair, second: Pair) -> Pair:
    """The sum to 64 bits of two exact results, of which the second is far the smaller."""
    small, tiny = two_sum(first[1], second[0])
    small, tiny = two_sum(small, tiny + second[1])
    return _rounded(first[0], small, tiny)


@inline_kernel
def add(high: float, low: float, other_high: float, other_low: float) -> Pair:
    return _gathered(two_sum(high, other_high), two_sum(low, other_low))


@inline_kernel
def multiply(high: float, low: float, factor: float) -> Pair:
    return _gathered(two_product(high, factor), two_product(low, factor))


@inline_kernel
def multiply_pairs(high: float, low: float, other_high: float, other_low: float) -> Pair:
    crossed, lost = two_sum(high * other_low, low * other_high)
    return _gathered(two_product(high, other_high), (crossed, lost + low * other_low))


@inline_kernel
def _remainder(high: float, low: float, times: float, by_high: float, by_low: float) -> Pair:
    """What is left of a number when the divisor is taken from it `times` times, which is nearly all of it."""
    product, product_lost = two_product(times, by_high)
    low_product, low_lost = two_product(times, by_low)
    left, first_lost = two_sum(high - product - product_lost, low)
    left, second_lost = two_sum(left, -low_product)
    return left, first_lost + second_lost - low_lost


@inline_kernel
def quotient(high: float, low: float, by_high: float, by_low: float) -> Pair:
    """Long division to three doubles' worth of bits, which are then rounded. The divisor must not be zero."""
    first = high / by_high
    remainder, rest = _remainder(high, low, first, by_high, by_low)
    second = remainder / by_high
    remainder, rest = _remainder(remainder, rest, second, by_high, by_low)
    small, tiny = two_sum(second, (remainder + rest) / by_high)
    return _rounded(first, small, tiny)


Tally = tuple[float, float, float, float]
"""A running sum, which takes one addition's time for each number while it stays between two powers of 2.

It is a rough sum; what that lacks, plus a bias; the middle of those powers; and how far from the middle
the rough sum may go. The bias is 2**-11 of the middle, so the processor itself rounds at the 64th bit.
"""

EMPTY: Tally = (0.0, 0.0, 0.0, 0.0)
_BIAS = 2.0**-11
_REACH = 2.0**51 - 2.0**32  # in last bits; the margin is for the rough sum's drift


@inline_kernel
def _tally_of(number: Pair) -> Tally:
    high, low = number
    spacing = _spacing(high, low)
    middle = copysign(spacing * (1.5 * 2.0**52), high)
    return high, low + middle * _BIAS, middle, spacing * _REACH


@inline_kernel
def include_double(tally: Tally, value: float) -> Tally:
    before, lacking, middle, reach = tally
    rough = before + value
    if abs(rough - middle) < reach:
        return rough, lacking + (value - (rough - before)), middle, reach
    return _tally_of(add_double(before, lacking - middle * _BIAS, value))


@inline_kernel
def include(tally: Tally, high: float, low: float) -> Tally:
    before, lacking, middle, reach = tally
    rough = before + high
    lost = high - (rough - before)
    if abs(rough - middle) < reach and lost + low - lost == low:  # the two small parts add exactly
        return rough, lacking + (lost + low), middle, reach
    return _tally_of(add(before, lacking - middle * _BIAS, high, low))


@inline_kernel
def reading(tally: Tally) -> Pair:
    """The tally's sum, as an extended number."""
    rough, lacking, middle, _ = tally
    lacking -= middle * _BIAS
    high = rough + lacking
    return high, lacking - (high - rough)

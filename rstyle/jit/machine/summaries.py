"""One number from a vector, with the interpreter's bits. NaN leaves the operation to Python."""

from typing import Any

from rstyle.engine.compiler.memory import array_at, floats_at
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import copysign, inf, nan, sqrt
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNTED, DECLINED, KIND, LONGEST, MATRIX, ROWS, SIZE
from rstyle.jit.machine.registers import Words, as_array, elements, put, recycle
from rstyle.jit.totals import float_mean, float_sum
from rstyle.maths.products import multiply_in_order
from rstyle.maths.totals import LONGEST_MEAN, LONGEST_SUM
from rstyle.special.extended import two_product, two_sum
from rstyle.summaries.moments import SHORT

LONGEST_SORT = 256
_GAPS = (57, 23, 10, 4, 1)  # Ciura's (2001)


@kernel
def sort(x: Any, size: int) -> bool:
    """Shell's sort, unless there is a NaN or a -0, whose place is NumPy's to decide."""
    for i in range(size):
        if x[i] != x[i] or (x[i] == 0.0 and copysign(1.0, x[i]) < 0.0):
            return False
    for gap in _GAPS:
        for i in range(gap, size):
            value, hole = x[i], i
            while hole >= gap and x[hole - gap] > value:
                x[hole] = x[hole - gap]
                hole -= gap
            x[hole] = value
    return True


@kernel
def _fsum(x: Any, size: int, high: float, low: float) -> float:
    """What `math.fsum` gives for the elements and the pair, or NaN if two doubles cannot settle it."""
    doubt = 0.0
    for i in range(size):
        high, lost = two_sum(high, x[i])
        low, lost = two_sum(low, lost)
        doubt += 2.0 * abs(lost)
    if doubt:
        doubt += abs(low) * 2.0**-51
    return high + low if high + (low - doubt) == high + (low + doubt) else nan


@kernel
def _average(x: Any, size: int) -> float:
    rough = _fsum(x, size, 0.0, 0.0) / size
    high, low = two_product(-rough, float(size))
    return rough + _fsum(x, size, high, low) / size


@kernel
def _products(x: Any, x_mean: float, y: Any, y_mean: float, size: int, work: Any) -> float:
    for i in range(size):
        work[i] = (x[i] - x_mean) * (y[i] - y_mean)
    return _fsum(work, size, 0.0, 0.0)


@kernel
def _spread(code: int, a: Words, b: Words, work: Any) -> float:
    """The twin of `moments.variance` and `correlation._plain_pearson`."""
    size, x, y = a[SIZE], elements(a), elements(b)
    if not 2 <= size <= SHORT or (a[KIND] | b[KIND]) & MATRIX:
        return nan
    x_mean = _average(x, size)
    x_squares = _products(x, x_mean, x, x_mean, size, work)
    if code != codes.CORRELATION:
        return x_squares / (size - 1) if code == codes.VARIANCE else sqrt(x_squares / (size - 1))
    if b[SIZE] != size:
        return nan
    y_mean = _average(y, size)
    y_squares = _products(y, y_mean, y, y_mean, size, work)
    if not (1e-140 < x_squares < 1e140 and 1e-140 < y_squares < 1e140):
        return nan
    ratio = _products(x, x_mean, y, y_mean, size, work) / sqrt(x_squares * y_squares)
    return copysign(1.0, ratio) if abs(ratio) > 1.0 else ratio


@kernel
def _total(code: int, a: Words) -> float:
    size, x = a[SIZE], elements(a)
    total = magnitude = 0.0
    are_whole = True
    for i in range(size):
        total += x[i]
        magnitude += abs(x[i])
        are_whole &= x[i] == float(int(x[i])) if abs(x[i]) < 2.0**52 else False
    if not magnitude < 1e290:
        return total if code == codes.SUM and total == -inf and as_array(a).max() < 1e290 else nan
    if are_whole and magnitude < 2.0**53 and (code == codes.SUM or a[KIND] & COUNTED):
        return total if code == codes.SUM else total / size
    if a[KIND] & COUNTED or size > (LONGEST_SUM if code == codes.SUM else LONGEST_MEAN):
        return nan
    return float_sum(as_array(a)) if code == codes.SUM else float_mean(as_array(a))


@kernel
def _extreme(code: int, x: Any, size: int) -> float:
    sign = 1.0 if code == codes.MAXIMUM or code == codes.WHICH_MAX else -1.0
    best = 0
    for i in range(size):
        if x[i] != x[i] or (x[i] == x[best] and copysign(1.0, x[i]) != copysign(1.0, x[best])):
            return nan
        if sign * x[i] > sign * x[best]:
            best = i
    return float(best) if code >= codes.WHICH_MIN else x[best]


@kernel
def summarise(code: int, out: Words, a: Words, b: Words, work: int) -> int:
    size, x, spare = a[SIZE], elements(a), floats_at(work)
    if code == codes.IS:
        return put(out, 1.0 * (a[KIND] == b[KIND]))
    if a[KIND] & codes.EVERYTHING:
        return DECLINED
    if code == codes.LENGTH:
        return put(out, float(size))
    if code > codes.LENGTH:
        return put(out, float(a[ROWS] if code == codes.NROW else size // a[ROWS])) if size else DECLINED
    if not 0 < size <= LONGEST:
        return DECLINED
    if code <= codes.MEAN:
        return put(out, _total(code, a))
    if code <= codes.CORRELATION:
        return put(out, _spread(code, a, b, spare))
    if code == codes.PRODUCT:
        is_ordinary = multiply_in_order(as_array(a), array_at(work, size)) == size
        return put(out, spare[size - 1] if is_ordinary else nan)
    if code <= codes.WHICH_MAX:
        return put(out, _extreme(code, x, size))
    if code == codes.MEDIAN:
        recycle(spare, size, x, size)
        if size > LONGEST_SORT or not sort(spare, size):
            return DECLINED
        middle = (spare[(size - 1) // 2] + spare[size // 2]) / 2.0
        return put(out, middle if abs(middle) < inf else nan)
    true = 0.0
    for i in range(size):
        true += x[i]
    if not a[KIND] & codes.LOGICAL or true != true:
        return DECLINED
    return put(out, 1.0 * (true > 0.0 if code == codes.ANY else true == size))

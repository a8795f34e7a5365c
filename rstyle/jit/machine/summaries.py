"""One number from a vector, with the interpreter's bits. NaN leaves the operation to Python."""

from typing import Any

from rstyle.engine.compiler.memory import array_at, floats_at
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import copysign, floor, inf, nan, sqrt
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNTED, DECLINED, KIND, LONGEST, MATRIX, ROWS, SIZE
from rstyle.jit.machine.elementwise import by_numpy
from rstyle.jit.machine.registers import Words, as_array, elements, operand, put, recycle, total_size
from rstyle.jit.totals import float_mean, float_sum
from rstyle.maths.products import multiply_in_order
from rstyle.maths.totals import LONGEST_MEAN, LONGEST_SUM
from rstyle.special.extended import two_product, two_sum
from rstyle.summaries.moments import SHORT

LONGEST_SORT = 400
_ONE_PIECE = 8192  # for NumPy and for `map_pieces`
_GAPS = (132, 57, 23, 10, 4, 1)  # Ciura's (2001)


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
def _added_by_numpy(step: Words, work: int, size: int) -> float:
    """`np.add.reduce`, which adds pairwise."""
    total = work + 8 * size
    floats_at(total)[0] = 0.0
    return nan if by_numpy(step, (total, work, total), (size,), (0, 8, 0)) else float(floats_at(total)[0])


@kernel
def _average(step: Words, a: Words, work: int) -> float:
    """The twin of `moments.average`, and for a long vector of `totals.split_sum`."""
    size, count, parts = a[SIZE], a[SIZE], elements(a)
    if size > SHORT:
        x, count, parts, large, leading = parts, 2, floats_at(work), 0.0, 0.0
        for i in range(size):
            large = max(large, abs(x[i]))
        large *= 4 * size
        for i in range(size):
            rounded = (x[i] + large) - large
            leading, parts[i] = leading + rounded, rounded - x[i]
        parts[0], parts[1] = leading, -_added_by_numpy(step, work, size)
    rough = _fsum(parts, count, 0.0, 0.0) / size
    high, low = two_product(-rough, float(size))
    return rough + _fsum(parts, count, high, low) / size  # type: ignore[no-any-return]


@kernel
def _products(step: Words, a: Words, x_mean: float, b: Words, y_mean: float, work: int) -> float:
    size, x, y, products, magnitude = a[SIZE], elements(a), elements(b), floats_at(work), 0.0
    for i in range(size):
        products[i] = (x[i] - x_mean) * (y[i] - y_mean)
        magnitude += abs(products[i])
    if size <= SHORT:
        return _fsum(products, size, 0.0, 0.0)
    return _added_by_numpy(step, work, size) + 0.0 if magnitude < inf else nan


@kernel
def _spread(code: int, step: Words, a: Words, b: Words, work: int) -> float:
    """The twin of `moments.variance` and `correlation._plain_pearson`."""
    size = a[SIZE]
    if not 2 <= size <= _ONE_PIECE or (a[KIND] | b[KIND]) & MATRIX:
        return nan
    x_mean = _average(step, a, work)
    x_squares = _products(step, a, x_mean, a, x_mean, work)
    if code < codes.COVARIANCE:
        return x_squares / (size - 1) if code == codes.VARIANCE else sqrt(x_squares / (size - 1))
    if b[SIZE] != size:
        return nan
    y_mean = _average(step, b, work)
    y_squares = _products(step, b, y_mean, b, y_mean, work)
    if not (1e-140 < x_squares < 1e140 and 1e-140 < y_squares < 1e140):
        return nan
    products = _products(step, a, x_mean, b, y_mean, work)
    if code == codes.COVARIANCE:
        return products / (size - 1)  # type: ignore[no-any-return]
    ratio = products / sqrt(x_squares * y_squares)
    return copysign(1.0, ratio) if abs(ratio) > 1.0 else ratio


@kernel
def _total(code: int, step: Words, a: Words, work: int) -> float:
    size, x = a[SIZE], elements(a)
    if size and x[0] != floor(x[0]) and size <= (LONGEST_SUM if code == codes.SUM else LONGEST_MEAN):
        total = float_sum(as_array(a)) if code == codes.SUM else float_mean(as_array(a))
        if 1e-200 < abs(total) < 1e200:
            return total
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
    if a[KIND] & COUNTED or (code == codes.SUM and size > LONGEST_SUM):
        return nan
    if code == codes.MEAN and size > LONGEST_MEAN:
        return _average(step, a, work) if size <= _ONE_PIECE else nan
    return float_sum(as_array(a)) if code == codes.SUM else float_mean(as_array(a))


@kernel
def _weighted_mean(a: Words, b: Words, work: int) -> float:
    size, products = a[SIZE], floats_at(work)
    if b[SIZE] != size or size > LONGEST_SUM:
        return nan
    for i in range(size):
        products[i] = elements(a)[i] * elements(b)[i]
        if not (abs(products[i]) < 1e290 and abs(elements(b)[i]) < 1e290):
            return nan
    above, below = float_sum(array_at(work, size)), float_sum(as_array(b))
    return above / below if above and below else nan


@kernel
def _product(a: Words, work: int) -> float:
    size, x = a[SIZE], elements(a)
    if multiply_in_order(as_array(a), array_at(work, size)) == size:
        return float(floats_at(work)[size - 1])
    for i in range(size):
        if not 0.0 <= x[i] < 1e3 or copysign(1.0, x[i]) < 0.0:
            return nan
    return 0.0 if size < 1000 else nan  # there is a 0, and no overflow before it


@kernel
def extreme(code: int, x: Any, size: int) -> float:
    sign = 1.0 if code == codes.MAXIMUM or code == codes.WHICH_MAX else -1.0
    best = 0
    for i in range(size):
        if x[i] != x[i] or (x[i] == x[best] and copysign(1.0, x[i]) != copysign(1.0, x[best])):
            return nan
        if sign * x[i] > sign * x[best]:
            best = i
    return float(best) if code >= codes.WHICH_MIN else x[best]


@kernel
def _extreme_of_several(code: int, step: Words, out: Words, work: int) -> int:
    """The variant is the first operand that has the answer, as the result may keep its type."""
    if total_size(step) > LONGEST:
        return DECLINED
    bests, count = floats_at(work), step[codes.COUNT]
    for position in range(count):
        x = operand(step, position)
        if not x[SIZE]:
            return DECLINED
        bests[position] = extreme(code, elements(x), x[SIZE])
    best, position = extreme(code, bests, count), 0
    while position < count and bests[position] != best:
        position += 1
    put(out, best)
    return position


@kernel
def summarise(code: int, step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    size, x, spare = a[SIZE], elements(a), floats_at(work)
    if code == codes.IS:
        return put(out, 1.0 * (a[KIND] == b[KIND]))
    if a[KIND] & codes.EVERYTHING:
        return DECLINED
    if code == codes.LENGTH:
        return put(out, float(size))
    if code > codes.LENGTH:
        return put(out, float(a[ROWS] if code == codes.NROW else size // a[ROWS])) if size else DECLINED
    if size > LONGEST or not (size or code == codes.SUM):
        return DECLINED
    if code <= codes.MEAN:
        return put(out, _total(code, step, a, work))
    if code == codes.WEIGHTED_MEAN:
        return put(out, _weighted_mean(a, b, work))
    if code <= codes.CORRELATION:
        return put(out, _spread(code, step, a, b, work))
    if code == codes.PRODUCT:
        return put(out, _product(a, work))
    if step[codes.COUNT] > 1:
        return _extreme_of_several(code, step, out, work)
    if code <= codes.WHICH_MAX:
        return put(out, extreme(code, x, size))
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

"""Operators and maths functions. A result of NaN leaves the operation to Python."""

import math
from typing import Any

from rstyle.engine import scalar
from rstyle.engine.compiler.memory import call_address, floats_at, scratch, words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, inf, nan
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DATA, DECLINED, KIND, LOGICAL, LONGEST, MATRIX, OPTION, ROWS, SCALAR, SIZE
from rstyle.jit.machine.registers import (
    Words,
    elements,
    is_whole,
    operand,
    put,
    recycle,
    resize,
    resize_as_widest,
)
from rstyle.maths.elementary import SHORT


@kernel
def _divided(code: int, x: float, y: float) -> float:
    """`%` or `//`, where Python, NumPy and R agree."""
    if not (0.0 < y < inf and abs(x) < inf):
        return nan
    if is_whole(x) and is_whole(y):
        if code == codes.MODULO:
            return float(int(x) % int(y))
        return float(int(x) // int(y)) if x or copysign(1.0, x) > 0.0 else nan
    if code == codes.FLOOR_DIVIDE:
        return nan
    left = scalar.fmod(x, y)
    return left + y if left < 0.0 else left + 0.0


@inline_kernel
def of_pair(code: int, x: float, y: float) -> float:
    if code == codes.ADD:
        return x + y
    if code == codes.SUBTRACT:
        return x - y
    if code == codes.MULTIPLY:
        return x * y
    if code == codes.DIVIDE:
        return x / y
    if (x != x) | (y != y):
        return nan
    if code == codes.LESS:
        return 1.0 if x < y else 0.0
    if code == codes.AT_MOST:
        return 1.0 if x <= y else 0.0
    if code == codes.EQUAL:
        return 1.0 if x == y else 0.0
    if code == codes.UNEQUAL:
        return 1.0 if x != y else 0.0
    if code == codes.AND:
        return x * y
    if code == codes.OR:
        return max(x, y)
    if code < codes.LESS:
        return _divided(code, x, y)
    if x == y and copysign(1.0, x) != copysign(1.0, y):
        return nan
    return y if (y < x if code == codes.LESSER else y > x) else x


@kernel
def _scalar_power(step: Words, x: float, y: float) -> float:
    if y == 2.0 and step[OPTION] & codes.AS_IN_R:
        return x * x
    if y < 0.0 and operand(step, 0)[KIND] & codes.COUNTED:  # NumPy's integers refuse
        return nan
    is_plain = 0.0 < x < inf or (y > 0.0 and is_whole(y) and (-inf < x < 0.0 or copysign(1.0, x) > 0.0))
    return scalar.power(x, y) if is_plain and abs(y) < inf else nan


@inline_kernel
def on_two_numbers(code: int, step: Words, out: Words, a: Words, b: Words) -> int:
    x, y = elements(a)[0], elements(b)[0]
    if code == codes.POWER:
        if not a[KIND] & b[KIND] & SCALAR and not (y == 2.0 and b[KIND] & SCALAR):
            return DECLINED
        value = _scalar_power(step, x, y) if a[KIND] & SCALAR else x * x
    elif step[OPTION] & codes.ONLY_LOGICAL and not a[KIND] & b[KIND] & LOGICAL:
        return DECLINED
    else:
        value = of_pair(code, x, y)
    # On scalars, Python raises or NumPy warns where an infinity is made.
    if abs(value) == inf and ((abs(x) < inf and abs(y) < inf) or y == 0.0):
        return DECLINED
    put(out, value)
    return int(code >= codes.LESSER and value != x)  # `min` may keep the type of the one that it picks


@inline_kernel
def _on_pairs(code: int, out: Any, x: Any, y: Any, size: int) -> None:
    for i in range(size):
        out[i] = of_pair(code, x[i], y[i])


@kernel
def on_two_vectors(code: int, step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    is_connective = step[OPTION] & codes.ONLY_LOGICAL
    if step[OPTION] & codes.ONLY_SINGLE or (is_connective and not a[KIND] & b[KIND] & LOGICAL):
        return DECLINED
    trouble = resize_as_widest(out, step, 2)
    if trouble:
        return trouble
    if code == codes.POWER:
        return _powers(step, out, a, b)
    size, result, x, y = out[SIZE], elements(out), elements(a), elements(b)
    if a[SIZE] < size:
        recycle(floats_at(work), size, x, a[SIZE])
        x = floats_at(work)
    elif b[SIZE] < size:
        recycle(floats_at(work), size, y, b[SIZE])
        y = floats_at(work)
    # A loop of its own for each of the commonest, so that LLVM can vectorise it.
    if code == codes.ADD:
        _on_pairs(codes.ADD, result, x, y, size)
    elif code == codes.SUBTRACT:
        _on_pairs(codes.SUBTRACT, result, x, y, size)
    elif code == codes.MULTIPLY:
        _on_pairs(codes.MULTIPLY, result, x, y, size)
    elif code == codes.DIVIDE:
        _on_pairs(codes.DIVIDE, result, x, y, size)
    elif code == codes.LESS:
        _on_pairs(codes.LESS, result, x, y, size)
    elif code == codes.EQUAL:
        _on_pairs(codes.EQUAL, result, x, y, size)
    else:
        _on_pairs(code, result, x, y, size)
    return int(1 < min(a[SIZE], b[SIZE]) < size)  # an integrand may not recycle


@kernel
def by_numpy(step: Words, arrays: Any, sizes: Any, strides: Any) -> int:
    """Call the inner loop of one of NumPy's functions, whose last bits are not the C library's."""
    if not step[codes.LOOP]:
        return DECLINED
    start = scratch()
    words = words_at(start)
    for i in range(len(arrays)):
        words[i] = arrays[i]
    for i in range(len(sizes)):
        words[4 + i] = sizes[i]
    for i in range(len(strides)):
        words[8 + i] = strides[i]
    call_address(step[codes.LOOP], (start, start + 32, start + 64, step[codes.LOOP_DATA]))
    return 0


@kernel
def _powers(step: Words, out: Words, a: Words, b: Words) -> int:
    size, x, y = out[SIZE], elements(a), elements(b)[0]
    if b[KIND] & SCALAR and y == 2.0:
        _on_pairs(codes.MULTIPLY, elements(out), x, x, size)
        return 0
    if 1 < a[SIZE] < size or 1 < b[SIZE] < size or (b[SIZE] == 1 and y in (-1.0, 0.0, 0.5, 1.0, 2.0)):
        return DECLINED  # NumPy has short cuts for these, which depend on its version
    takes_negatives = b[KIND] & SCALAR and y > 0.0 and is_whole(y)
    for i in range(a[SIZE]):
        if not (x[i] > 0.0 or (takes_negatives and (x[i] < 0.0 or copysign(1.0, x[i]) > 0.0))):
            return DECLINED
    return by_numpy(step, (a[DATA], b[DATA], out[DATA]), (size,), (8 * (a[SIZE] > 1), 8 * (b[SIZE] > 1), 8))


@inline_kernel
def _exactly(code: int, x: float) -> float:
    """The functions that every library rounds alike."""
    if code == codes.NEGATE:
        return -x
    if code == codes.ABS:
        return abs(x)
    if code == codes.SQRT:
        return scalar.sqrt(x)
    if code == codes.NOT:
        return 1.0 - x
    if code == codes.IS_NA:
        return 1.0 if x != x else 0.0
    if code == codes.IS_NAN:
        return 0.0 if x == x else nan  # Python tells NaN from NA
    if code == codes.IS_FINITE:
        return 1.0 if abs(x) < inf else 0.0
    if code == codes.SIGN:
        return 0.0 if x == 0.0 else copysign(1.0, x) if x == x else nan
    if code == codes.ROUND:
        return scalar.rint(x)
    rounds_down = code == codes.FLOOR or (code == codes.TRUNCATE and x > 0.0)
    return scalar.floor(x) if rounds_down else scalar.ceil(x)


@inline_kernel
def _by_c_library(code: int, x: float) -> float:
    if code == codes.EXP:
        return scalar.exp(x) if x < 709.0 else nan
    if code == codes.LOG:
        return scalar.log(x) if x > 0.0 else nan
    if code <= codes.LOG10:
        return (scalar.log2(x) if code == codes.LOG2 else math.log10(x)) if x > 0.0 else nan
    if code == codes.LOG1P:
        return scalar.log1p(x) if x > -1.0 else nan
    if code == codes.EXPM1:
        return scalar.expm1(x) if x < 709.0 else nan
    if code == codes.SIN:
        return scalar.sin(x)
    if code == codes.COS:
        return scalar.cos(x)
    if code == codes.TAN:
        return scalar.tan(x)
    return scalar.atan(x) if code == codes.ATAN else scalar.tanh(x)


@kernel
def on_each(code: int, step: Words, out: Words, a: Words, work: int) -> int:
    size, x = a[SIZE], elements(a)
    if not size or (size > 1 and step[OPTION] & codes.ONLY_SINGLE):
        return DECLINED
    if code == codes.NOT and not a[KIND] & LOGICAL:
        return DECLINED
    trouble = resize(out, size, a[ROWS])
    if trouble:
        return trouble
    result = elements(out)
    if code < codes.EXP:
        for i in range(size):
            result[i] = _exactly(code, x[i])
        return 0
    if size == 1:
        if a[KIND] & SCALAR:
            return DECLINED if a[KIND] & LOGICAL else put(out, _by_c_library(code, x[0]))
        floats_at(work)[0] = floats_at(work)[1] = x[0]
        return by_numpy(step, (work + 8, out[DATA]), (2,), (-8, 8))
    if a[KIND] & MATRIX or size > SHORT:
        return by_numpy(step, (a[DATA], out[DATA]), (size,), (8, 8))
    backwards = floats_at(work)  # as `elementary._each` has it
    for i in range(size):
        backwards[size - 1 - i] = x[i]
    return by_numpy(step, (work + 8 * (size - 1), out[DATA]), (size,), (-8, 8))


@kernel
def transpose(target: Any, source: Any, rows: int, columns: int) -> None:
    for j in range(columns):
        for i in range(rows):
            target[i * columns + j] = source[j * rows + i]


@kernel
def _as_numpy_holds(x: Words, rows: int, columns: int, work: int) -> tuple[int, int, int]:
    """An address and two strides. BLAS adds in an order that depends on them."""
    start, down, across = x[DATA], 8, 8 * rows
    if x[KIND] & codes.BY_ROWS:
        transpose(floats_at(work), elements(x), rows, columns)
        start, down, across = work, 8 * columns, 8
    elif x[KIND] & codes.STRIDED:
        for i in range(x[SIZE]):
            floats_at(work)[2 * i] = elements(x)[i]
        start, down, across = work, 16, 16
    return start, down * (rows > 1), across * (columns > 1)


@kernel
def matrix_product(step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    """A vector on the left is a row, and one on the right a column. `crossprod` transposes the left."""
    if (a[KIND] | b[KIND]) & SCALAR or not (0 < 2 * a[SIZE] <= LONGEST and 0 < 2 * b[SIZE] <= LONGEST):
        return DECLINED
    rows = a[ROWS] if a[KIND] & MATRIX else 1
    inner, columns = b[ROWS], b[SIZE] // b[ROWS]
    is_crossed = step[OPTION] & codes.ACROSS and a[KIND] & MATRIX
    if is_crossed:
        rows = a[SIZE] // rows
    if a[SIZE] != rows * inner or (step[OPTION] & codes.ACROSS and inner == 1):
        return DECLINED
    trouble = resize(out, rows * columns, rows)
    if trouble:
        return trouble
    if is_crossed:
        left, left_across, left_down = _as_numpy_holds(a, inner, rows, work)
    else:
        left, left_down, left_across = _as_numpy_holds(a, rows, inner, work)
    right, right_down, right_across = _as_numpy_holds(b, inner, columns, work + 8 * LONGEST)
    if is_crossed and a[DATA] == b[DATA]:  # NumPy has another routine for a matrix and its own transpose
        if step[codes.COUNT] > 1 or a[KIND] & codes.COUNTED:
            return DECLINED
        right = left
    product = work + 16 * LONGEST
    strides = (left_down, left_across, right_down, right_across, 8 * columns * (rows > 1), 8 * (columns > 1))
    trouble = by_numpy(step, (left, right, product), (1, rows, inner, columns), (0, 0, 0) + strides)  # noqa: RUF005
    transpose(elements(out), floats_at(product), columns, rows)
    return trouble

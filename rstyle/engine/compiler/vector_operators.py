"""The compiled entry for arithmetic, comparisons, `&` and `|` on short Vectors. See `vector_entries.py`."""

from typing import Any

import numpy as np

from rstyle.engine.compiler.entries import (
    ARRAY,
    DATA,
    DTYPE,
    FLOAT,
    FLOAT64,
    FLOATS,
    GENERAL,
    INT,
    INT64,
    NEW_ARRAY,
    SHAPE,
    STRIDES,
    TYPE,
    VALUE,
    VECTOR,
    WHOLE,
    call,
    is_bare,
    read_int,
    release,
)
from rstyle.engine.compiler.memory import (
    BLOCK,
    block,
    bytes_at,
    call_address,
    floats_at,
    python_api,
    scratch,
    words_at,
)
from rstyle.engine.compiler.vector_objects import (
    BOOLS,
    DOUBLE,
    INTEGER,
    INTEGERS,
    NONE,
    NOTE,
    OPERATOR,
    REFLECTED,
    axes_of,
    clear_error,
    note_of,
)
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import isfinite, nan
from rstyle.engine.vectorised import SHORT

ADD, SUBTRACT, MULTIPLY, MODULO, DIVIDE, POWER, AND, OR = range(8)
EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST, NEGATE = range(8, 15)
_FLOAT_NUMBER, _INTEGER_NUMBER, _BOOL_NUMBER = (np.dtype(kind).num for kind in (float, np.int64, bool))

set_attribute = python_api("PyObject_GenericSetAttr", 3, "int")


@kernel
def _layout(array: int) -> tuple[int, int, int, int]:
    """Rows; a matrix's columns, or -1; bytes between elements, or 0 if they vary; whether in column order."""
    words = words_at(array)
    shape, strides = words_at(words[SHAPE]), words_at(words[STRIDES])
    if axes_of(array) == 1:
        return shape[0], -1, strides[0], 0
    if axes_of(array) != 2:
        return 0, 0, 0, 0
    if strides[0] == strides[1] * shape[1]:
        return shape[0], shape[1], strides[1], 0
    return shape[0], shape[1], strides[0] if strides[1] == strides[0] * shape[0] else 0, 1


@kernel
def _operand(record: Any, item: int, model: int, spare: int) -> tuple[int, int, int, bool]:
    """Its elements' address, or 0 if it is unsuited; their step; their dtype; and whether R's are doubles."""
    words = words_at(item)
    kind = words[TYPE]
    if kind == record[FLOAT] or kind == record[FLOAT64] or kind == record[WHOLE]:
        return item + 8 * VALUE, 0, record[FLOATS], kind != record[WHOLE]
    if kind == record[INT64]:
        return item + 8 * VALUE, 0, record[INTEGERS], False
    if kind == record[INT]:
        words_at(spare)[1] = 0
        words_at(spare)[0] = read_int(item, spare + 8)
        return 0 if words_at(spare)[1] else spare, 0, record[INTEGERS], True
    if not is_bare(record, item):
        return 0, 0, 0, False
    (rows, columns, step, order), wanted, dtype = _layout(item), _layout(model), words[DTYPE]
    is_aligned = (dtype == record[FLOATS] or dtype == record[INTEGERS]) and not (step | words[DATA]) & 7
    note = record[NONE] if kind == record[ARRAY] else note_of(record, item)
    is_alike = step != 0 and rows == wanted[0] and columns == wanted[1] and order == wanted[3]
    is_known = note == record[NONE] or note == record[INTEGER] or note == record[DOUBLE]
    is_double = note == record[DOUBLE] or (note == record[NONE] and dtype == record[FLOATS])
    suits = is_alike and is_known and (is_aligned or dtype == record[BOOLS])
    return words[DATA] if suits else 0, step, dtype, is_double


@kernel
def _as_doubles(record: Any, operand: tuple[int, int, int, bool], start: int, size: int, spare: int) -> int:
    """The address of `size` elements side by side as doubles, or 0 if an integer is too large to be one."""
    data, step, dtype, _ = operand
    data, out, is_exact = data + start * step, floats_at(spare), True
    if dtype == record[FLOATS]:
        if step == 8:
            return data
        for i in range(size):
            out[i] = floats_at(data + i * step)[0]
    else:
        for i in range(size):
            place = data + i * step
            out[i] = words_at(place)[0] if dtype == record[INTEGERS] else int(bytes_at(place)[0] != 0)
            is_exact &= abs(out[i]) < 2.0**53
    return spare if is_exact else 0


@kernel
def _calculate(operator: int, left: int, right: int, into: int, size: int) -> bool:
    """Whether every answer is a number. The loops are apart so that each is vectorised."""
    x, y, out, is_number = floats_at(left), floats_at(right), floats_at(into), True
    if operator == ADD:
        for i in range(size):
            out[i] = x[i] + y[i]
    elif operator == SUBTRACT:
        for i in range(size):
            out[i] = x[i] - y[i]
    elif operator == MULTIPLY:
        for i in range(size):
            out[i] = x[i] * y[i]
    elif operator == MODULO:
        for i in range(size):
            out[i] = x[i] % y[i] + 0.0 if isfinite(y[i]) else nan
    else:
        for i in range(size):
            out[i] = x[i] / y[i]
    for i in range(size):
        is_number &= out[i] == out[i]
    return is_number


@kernel
def _decide(operator: int, left: int, right: int, into: int, size: int) -> bool:
    """Whether every answer is known."""
    x, y, out, is_known = floats_at(left), floats_at(right), bytes_at(into), True
    below = operator in (UNEQUAL, LESS, AT_MOST)
    level = operator in (EQUAL, AT_MOST, AT_LEAST)
    above = operator in (UNEQUAL, MORE, AT_LEAST)
    for i in range(size):
        a, b = x[i], y[i]
        is_known &= (a == a) & (b == b)
        if operator > OR:
            out[i] = (below & (a < b)) | (level & (a == b)) | (above & (a > b))
        else:
            out[i] = int(a != 0) + int(b != 0) > int(operator == AND)
    return is_known


@kernel
def _make_integers(data: int, size: int, as_int64: bool) -> bool:
    """Whether an integer holds each of these whole doubles. If asked, they are converted in place."""
    for i in range(size):
        if not abs(floats_at(data)[i]) <= 2.0**53 or words_at(data)[i] == -(2**63):  # which is -0
            return False
        if as_int64:
            words_at(data)[i] = int(floats_at(data)[i])
    return True


def operator_entry(self: int, objects: int, count: int) -> Any:
    record, spare, lefts, rights = words_at(words_at(self)[DATA]), scratch(), block(), block()
    operator = record[OPERATOR]
    if count != 2 - (operator == NEGATE) or words_at(words_at(objects)[0])[TYPE] != record[VECTOR]:
        return call(record[GENERAL], objects, count, 0)
    model = words_at(objects)[0]
    rows, columns, _, order = _layout(model)
    size = rows * abs(columns)
    x = _operand(record, words_at(objects)[record[REFLECTED]], model, spare)
    if operator == NEGATE:  # which is to multiply by the integer -1
        words_at(spare)[0] = -1
        operator, y = MULTIPLY, (spare, 0, record[INTEGERS], False)
    else:
        y = _operand(record, words_at(objects)[1 - record[REFLECTED]], model, spare)
    suits, is_double = x[0] != 0 and y[0] != 0 and 1 < size <= SHORT, x[3] or y[3]
    is_whole = operator < DIVIDE and x[2] != record[FLOATS] and y[2] != record[FLOATS]
    if suits and operator == POWER:  # other powers are rounded by NumPy's own routine
        suits = not y[1] and _as_doubles(record, y, 0, 1, rights) != 0 and floats_at(rights)[0] == 2
        operator, y, is_double = MULTIPLY, x, True
    if not suits:
        return call(record[GENERAL], objects, count, 0)
    dtype = _BOOL_NUMBER if operator > POWER else _INTEGER_NUMBER if is_whole else _FLOAT_NUMBER
    shape = words_at(model)[SHAPE]
    result = call_address(
        record[NEW_ARRAY], (record[VECTOR], axes_of(model), shape, dtype, 0, 0, 0, order, 0)
    )
    if not result:
        return 0
    out = words_at(result)[DATA]
    for start in range(0, size, BLOCK):
        part = min(BLOCK, size - start)
        left, right = _as_doubles(record, x, start, part, lefts), _as_doubles(record, y, start, part, rights)
        if not left or not right:
            suits = False
        elif operator > POWER:
            suits &= _decide(operator, left, right, out + start, part)
        else:
            suits &= _calculate(operator, left, right, out + 8 * start, part)
    is_integer = operator < DIVIDE and not is_double
    if suits and (is_whole or is_integer):
        suits = _make_integers(out, size, is_whole)
    if suits and is_whole != is_integer:  # the storage does not tell the type
        suits = not set_attribute(result, record[NOTE], record[INTEGER if is_integer else DOUBLE])
    if suits:
        return result
    release(result)
    clear_error()
    return call(record[GENERAL], objects, count, 0)

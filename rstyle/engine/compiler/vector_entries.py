"""Compiled entries, as in `entries.py`, for a Vector's commonest operators and subscripts.

They take only what needs none of R's special rules: no attributes, no NA, no recycling. For all else,
and for every error, they call the Python method, which is the definition.
"""

import ctypes
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numba import types

from rstyle.engine.compiler.entries import (
    ARRAY,
    DATA,
    DIMENSIONS,
    DTYPE,
    FLOAT,
    FLOAT64,
    FLOATS,
    GENERAL,
    INT,
    INT64,
    NEW_ARRAY,
    OWN_WORDS,
    SHAPE,
    STRIDES,
    TYPE,
    VALUE,
    VECTOR,
    WHOLE,
    allocate,
    builtin,
    call,
    get_attribute,
    is_bare,
    read_int,
    release,
)
from rstyle.engine.compiler.memory import BLOCK, block, bytes_at, call_address, floats_at, scratch, words_at
from rstyle.engine.compiler.symbols import python_api
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import floor, nan
from rstyle.engine.vectorised import SHORT

# Further words of the record.
_OBJECTS = (np.dtype(np.int64), np.dtype(bool), tuple, slice, None, sys.intern("_type"), "integer", "double")
INTEGERS, BOOLS, TUPLE, SLICE, NONE, NOTE, INTEGER, DOUBLE, OPERATOR, REFLECTED, NUMPYS = range(
    OWN_WORDS, OWN_WORDS + 11
)
ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, AND, OR, EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST = range(13)
_FLOAT_NUMBER, _INTEGER_NUMBER, _BOOL_NUMBER = (np.dtype(kind).num for kind in (float, np.int64, bool))
_GET_SLOT, _SET_SLOT = 5, 3  # Py_mp_subscript and Py_mp_ass_subscript

_word = types.int64
set_attribute = python_api("PyObject_GenericSetAttr", types.int32(_word, _word, _word))
clear_error = python_api("PyErr_Clear", types.void())
retain = python_api("Py_IncRef", types.void(_word))
tuple_size = python_api("PyTuple_Size", _word(_word))
tuple_item = python_api("PyTuple_GetItem", _word(_word, _word))


@kernel
def _note(record: Any, vector: int) -> int:
    """The Vector's `_type`."""
    note: int = get_attribute(vector, record[NOTE])
    release(note)
    return note


@kernel
def _axes(array: int) -> int:
    return int(words_at(array)[DIMENSIONS] & 0xFF)


@kernel
def _length(array: int) -> int:
    return int(words_at(words_at(array)[SHAPE])[0])


@kernel
def _layout(array: int) -> tuple[int, int, int, int]:
    """Rows; a matrix's columns, or -1; bytes between elements, or 0 if they vary; whether in column order."""
    words = words_at(array)
    shape, strides = words_at(words[SHAPE]), words_at(words[STRIDES])
    if _axes(array) == 1:
        return shape[0], -1, strides[0], 0
    if _axes(array) != 2:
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
    note = record[NONE] if kind == record[ARRAY] else _note(record, item)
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
def _make_integers(data: int, size: int) -> bool:
    """Whether these whole doubles could all be stored as int64, in place."""
    for i in range(size):
        if not abs(floats_at(data)[i]) <= 2.0**53 or words_at(data)[i] == -(2**63):  # which is -0
            return False
        words_at(data)[i] = int(floats_at(data)[i])
    return True


def operator_entry(self: int, objects: int, count: int) -> Any:
    record, spare, lefts, rights = words_at(words_at(self)[DATA]), scratch(), block(), block()
    if count != 2 or words_at(words_at(objects)[0])[TYPE] != record[VECTOR]:
        return call(record[GENERAL], objects, count, 0)
    operator, model = record[OPERATOR], words_at(objects)[0]
    rows, columns, _, order = _layout(model)
    size = rows * abs(columns)
    x = _operand(record, words_at(objects)[record[REFLECTED]], model, spare)
    y = _operand(record, words_at(objects)[1 - record[REFLECTED]], model, spare)
    suits, is_double = x[0] != 0 and y[0] != 0 and 1 < size <= SHORT, x[3] or y[3]
    is_whole = operator < DIVIDE and x[2] != record[FLOATS] and y[2] != record[FLOATS]
    if suits and operator == POWER:  # other powers are rounded by NumPy's own routine
        suits = not y[1] and _as_doubles(record, y, 0, 1, rights) != 0 and floats_at(rights)[0] == 2
        operator, y, is_double = MULTIPLY, x, True
    if not suits or not (is_double or is_whole or operator >= DIVIDE):
        return call(record[GENERAL], objects, count, 0)
    dtype = _BOOL_NUMBER if operator > POWER else _INTEGER_NUMBER if is_whole else _FLOAT_NUMBER
    shape = words_at(model)[SHAPE]
    result = call_address(record[NEW_ARRAY], (record[VECTOR], _axes(model), shape, dtype, 0, 0, 0, order, 0))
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
    if suits and is_whole:
        suits = _make_integers(out, size)
    if suits and not (is_whole and is_double and set_attribute(result, record[NOTE], record[DOUBLE])):
        return result
    release(result)
    clear_error()
    return call(record[GENERAL], objects, count, 0)


@kernel
def _axes_left(record: Any, x: int, key: int) -> int:
    """How many axes the key leaves, or -1 unless NumPy reads it as R would."""
    kind, left = words_at(key)[TYPE], _axes(x)
    if kind == record[VECTOR]:
        dtype = words_at(key)[DTYPE]
        is_plain = dtype == record[BOOLS] or dtype == record[INTEGERS]
        return left if is_plain and _axes(key) == 1 and _length(key) > 1 else -1
    for k in range(tuple_size(key) if kind == record[TUPLE] else 1):
        part = words_at(tuple_item(key, k))[TYPE] if kind == record[TUPLE] else kind
        if part == record[INT] or part == record[INT64] or part == record[WHOLE]:
            left -= 1
        elif part != record[SLICE]:
            return -1
    return left


@kernel
def _is_plain(record: Any, x: int) -> bool:
    """Whether the object is a Vector that is no more than its storage."""
    return bool(
        words_at(x)[TYPE] == record[VECTOR] and is_bare(record, x) and _note(record, x) == record[NONE]
    )


@kernel
def _is_integer_element(record: Any, x: int, key: int) -> bool:
    """Whether `x[key]` is one of R's integers that is stored as a double."""
    is_one = words_at(x)[TYPE] == record[VECTOR] and _axes(x) == 1 and _axes_left(record, x, key) == 0
    return bool(is_one and _note(record, x) == record[INTEGER])


@kernel
def _as_whole(record: Any, objects: int) -> Any:
    element = call_address(record[NUMPYS], (words_at(objects)[0], words_at(objects)[1]))
    is_double = element != 0 and words_at(element)[TYPE] == record[FLOAT64]
    number = floats_at(element)[VALUE] if is_double else nan
    release(element)
    if number - floor(number) != 0:
        clear_error()
        return call(record[GENERAL], objects, 2, 0)
    whole = allocate(record[WHOLE], 0)
    if whole:
        floats_at(whole)[VALUE] = number
    return whole


def subscript_entry(self: int, objects: int, count: int) -> Any:
    """`x[key]`, or `x[key] = value` for doubles, by NumPy's own C function."""
    record, given = words_at(words_at(self)[DATA]), words_at(objects)
    if count == record[OPERATOR] == 2 and _is_integer_element(record, given[0], given[1]):
        return _as_whole(record, objects)
    if count != record[OPERATOR] or not _is_plain(record, given[0]):
        return call(record[GENERAL], objects, count, 0)
    x, key = given[0], given[1]
    left = _axes_left(record, x, key)
    if count == 2 and left >= 0:
        result = call_address(record[NUMPYS], (x, key))
        if result:
            return result
        clear_error()
    elif left >= 0 and words_at(x)[DTYPE] == record[FLOATS]:
        value, kind = given[2], words_at(given[2])[TYPE]
        fits = (
            kind == record[FLOAT] or kind == record[FLOAT64] or kind == record[INT] or kind == record[INT64]
        )
        if left == 1 and _is_plain(record, value):
            fits = _axes(value) == 1 and words_at(value)[DTYPE] == record[FLOATS]
        if fits and not call_address(record[NUMPYS], (x, key, value)) & 1:
            retain(record[NONE])
            return record[NONE]
        clear_error()
    return call(record[GENERAL], objects, count, 0)


_as_method = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)(("PyInstanceMethod_New", ctypes.pythonapi))
_slot = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object, ctypes.c_int)(
    ("PyType_GetSlot", ctypes.pythonapi)
)


def vector_entries(methods: Mapping[str, Any], operators: Sequence[str], cached_only: bool) -> Any:
    """An entry for each of the methods, by name. The operators are named in the order of ADD to AT_LEAST."""
    entries = {}
    for name, method in methods.items():
        words = {GENERAL: id(method)} | dict(enumerate(map(id, _OBJECTS), OWN_WORDS))
        if name.endswith("item"):
            count, slot = (2, _GET_SLOT) if name == "getitem" else (3, _SET_SLOT)
            template, words = subscript_entry, words | {OPERATOR: count, NUMPYS: _slot(np.ndarray, slot)}
        else:
            operator = operators.index(name.removeprefix("r"))
            template, words = operator_entry, words | {OPERATOR: operator, REFLECTED: name not in operators}
        if (entry := builtin(template, cached_only, words, method, _OBJECTS)) is None:
            return None
        entries[name] = _as_method(entry)
    return entries

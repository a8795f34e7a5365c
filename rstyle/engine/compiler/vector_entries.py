"""Compiled entries, as in `entries.py`, for a Vector's commonest operators and subscripts.

They take only what needs none of R's special rules: no attributes, no NA, no recycling. For all else,
and for every error, they call the Python method, which is the definition.
"""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rstyle.engine.compiler.entries import (
    ATTRIBUTES,
    BARE,
    DATA,
    DTYPE,
    FLOAT,
    FLOAT64,
    FLOATS,
    GENERAL,
    INT,
    INT64,
    OWN_WORDS,
    STRIDES,
    TYPE,
    VALUE,
    VECTOR,
    WHOLE,
    allocate,
    builtin,
    call,
    entry_job,
    get_attribute,
    is_bare,
    read_int,
    release,
)
from rstyle.engine.compiler.jobs import Job
from rstyle.engine.compiler.loader import Code
from rstyle.engine.compiler.memory import call_address, floats_at, python_api, scratch, words_at
from rstyle.engine.compiler.vector_objects import (
    BOOLS,
    CLASS,
    INTEGER,
    INTEGERS,
    NONE,
    NUMPYS,
    OBJECTS,
    OPERATOR,
    REFLECTED,
    SLICE,
    TUPLE,
    axes_of,
    clear_error,
    length_of,
    note_of,
)
from rstyle.engine.compiler.vector_operators import operator_entry
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import floor, nan

_FLAGS, _WRITEABLE = DTYPE + 1, 0x400  # as NumPy's C API fixes them
_GET_SLOT, _SET_SLOT = 5, 3  # Py_mp_subscript and Py_mp_ass_subscript

contains = python_api("PySequence_Contains", 2, "int")
retain = python_api("Py_IncRef", 1, "void")
tuple_size = python_api("PyTuple_Size", 1)
tuple_item = python_api("PyTuple_GetItem", 2)


@kernel
def _axes_left(record: Any, x: int, key: int) -> int:
    """How many axes the key leaves, or -1 unless NumPy reads it as R would."""
    kind, left = words_at(key)[TYPE], axes_of(x)
    if kind == record[VECTOR]:
        dtype = words_at(key)[DTYPE]
        is_plain = dtype == record[BOOLS] or dtype == record[INTEGERS]
        return left if is_plain and axes_of(key) == 1 and length_of(key) > 1 else -1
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
        words_at(x)[TYPE] == record[VECTOR] and is_bare(record, x) and note_of(record, x) == record[NONE]
    )


@kernel
def _has_class(record: Any, x: int) -> bool:
    attributes = get_attribute(x, record[ATTRIBUTES])
    release(attributes)
    return bool(attributes != record[BARE] and contains(attributes, record[CLASS]))


@kernel
def _as_whole(record: Any, objects: int) -> Any:
    """An element that is R's integer, and is stored as a double."""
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


@inline_kernel
def _place_of_double(record: Any, x: int, key: int) -> int:
    """The address of `x[key]` in the commonest case, a Python int within a vector of doubles, or else 0."""
    words, overflow = words_at(x), scratch()
    if words_at(key)[TYPE] != record[INT] or words[DTYPE] != record[FLOATS]:
        return 0
    position = read_int(key, overflow)  # which is -1 if it is too large
    place: int = words[DATA] + position * words_at(words[STRIDES])[0]
    return place if 0 <= position < length_of(x) and not place & 7 else 0


def subscript_entry(self: int, objects: int, count: int) -> Any:
    """`x[key]`, or `x[key] = value` for doubles, mostly by NumPy's own C function."""
    record, given = words_at(words_at(self)[DATA]), words_at(objects)
    if count != record[OPERATOR] or words_at(given[0])[TYPE] != record[VECTOR]:
        return call(record[GENERAL], objects, count, 0)
    x, key = given[0], given[1]
    left, note = _axes_left(record, x, key), note_of(record, x)
    if not is_bare(record, x) and (left or _has_class(record, x)):  # one element takes no names along
        left = -1
    if count == 2 and left == 0 and note == record[INTEGER]:
        return _as_whole(record, objects)
    if note != record[NONE]:
        left = -1
    place = _place_of_double(record, x, key) if left == 0 else 0
    if place and count == 2:
        result = allocate(record[FLOAT64], 0)
        if result:
            words_at(result)[VALUE] = words_at(place)[0]
        return result
    is_double = words_at(given[count - 1])[TYPE] in (record[FLOAT], record[FLOAT64])
    if place and is_double and words_at(x)[_FLAGS] & _WRITEABLE:
        words_at(place)[0] = words_at(given[2])[VALUE]
        retain(record[NONE])
        return record[NONE]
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
            fits = axes_of(value) == 1 and words_at(value)[DTYPE] == record[FLOATS]
        if fits and not call_address(record[NUMPYS], (x, key, value)) & 1:
            retain(record[NONE])
            return record[NONE]
        clear_error()
    return call(record[GENERAL], objects, count, 0)


_as_method = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)(("PyInstanceMethod_New", ctypes.pythonapi))
_slot = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object, ctypes.c_int)(
    ("PyType_GetSlot", ctypes.pythonapi)
)


def vector_jobs() -> list[Job]:
    return [entry_job(subscript_entry), entry_job(operator_entry)]


def vector_entries(
    methods: Mapping[str, Any], operators: Sequence[str], subscript: Code, operate: Code
) -> dict[str, Any]:
    """An entry for each of the methods, by name. The operators are named in the order of ADD to NEGATE."""
    entries = {}
    for name, method in methods.items():
        words = {GENERAL: id(method)} | dict(enumerate(map(id, OBJECTS), OWN_WORDS))
        if name.endswith("item"):
            count, slot = (2, _GET_SLOT) if name == "getitem" else (3, _SET_SLOT)
            code, words = subscript, words | {OPERATOR: count, NUMPYS: _slot(np.ndarray, slot)}
        else:
            operator = operators.index(name.removeprefix("r"))
            code, words = operate, words | {OPERATOR: operator, REFLECTED: name not in operators}
        entries[name] = _as_method(builtin(code, words, method, OBJECTS))
    return entries

"""Compiled entry points for short calls, with no Python between a public function and its loop.

Checking arguments in Python costs more than R's whole call. So each entry here is a built-in
function as CPython defines one: it is handed the argument objects, reads plain numbers and bare
float64 vectors itself, and passes anything else to the general path. There are only two, shared by
all formulas and all samplers; a record of addresses, given as `self`, tells one what to run.
"""

import ctypes
import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine.compiler.jobs import Job
from rstyle.engine.compiler.loader import Code, open_capsule
from rstyle.engine.compiler.memory import call_address, floats_at, python_api, scratch, words_at
from rstyle.engine.kernel import kernel
from rstyle.engine.vectorised import NO_LIMIT, SHORT, address
from rstyle.values.attributes import NO_ATTRIBUTES
from rstyle.values.coerce import Integers
from rstyle.values.scalars import Whole
from rstyle.values.vector import Vector

# Words of an object: CPython's header ends with the type, and NumPy's C API fixes what follows it.
TYPE = object.__basicsize__ // 8 - 1
VALUE = DATA = TYPE + 1
DIMENSIONS, SHAPE, STRIDES, DTYPE = TYPE + 2, TYPE + 3, TYPE + 4, TYPE + 6

# Words of the record.
_SHARED = (
    float,
    np.float64,
    Whole,
    int,
    np.int64,
    np.ndarray,
    Vector,
    np.dtype(float),
    True,
    False,
    NO_ATTRIBUTES,
)
FLOAT, FLOAT64, WHOLE, INT, INT64, ARRAY, VECTOR, FLOATS, TRUE, FALSE, BARE = range(11)
NEW_ARRAY, ATTRIBUTES, GENERAL, LOOP, OPERANDS, FLAG_COUNT, STREAM, BUSY, COUNTS, TROUBLED = range(11, 21)
OWN_WORDS = 21  # from here on, an entry may add words of its own
_FLOAT_NUMBER, _INTEGER_NUMBER = np.dtype(np.float64).num, np.dtype(np.int64).num
_ATTRIBUTES = sys.intern("_attributes")

SCALARS, UNSUITED = 0, -1

call = python_api("PyObject_Vectorcall", 4)
allocate = python_api("PyType_GenericAlloc", 2)
get_attribute = python_api("PyObject_GenericGetAttr", 2)
read_int = python_api("PyLong_AsLongLongAndOverflow", 2)
release = python_api("Py_DecRef", 1, "void")


@kernel
def is_bare(record: Any, item: int) -> bool:
    """Whether the object is a plain array, or a Vector that has no attributes to pass on."""
    if words_at(item)[TYPE] != record[VECTOR]:
        return bool(words_at(item)[TYPE] == record[ARRAY])
    attributes = get_attribute(item, record[ATTRIBUTES])
    release(attributes)
    return bool(attributes == record[BARE])


@kernel
def _read_operands(record: Any, objects: int, count: int, columns: int) -> int:
    """Describe the objects as `vectorised.Columns`. Gives their common length, SCALARS or UNSUITED."""
    table, length, single = words_at(columns), SCALARS, SCALARS
    for k in range(count):
        item = words_at(objects)[k]
        words, slot = words_at(item), columns + 16 * count + 8 * k
        kind, step = words[TYPE], 0
        if kind == record[FLOAT] or kind == record[FLOAT64] or kind == record[WHOLE]:
            slot = item + 8 * VALUE
        elif kind == record[INT]:
            words_at(slot)[0] = 0
            whole = read_int(item, slot)
            if words_at(slot)[0]:
                return UNSUITED
            floats_at(slot)[0] = whole
        elif kind == record[INT64]:
            floats_at(slot)[0] = words[VALUE]
        elif (
            (kind == record[VECTOR] or kind == record[ARRAY])
            and words[DTYPE] == record[FLOATS]
            and words[DIMENSIONS] & 0xFF == 1
        ):
            size, stride, slot = words_at(words[SHAPE])[0], words_at(words[STRIDES])[0], words[DATA]
            if not 0 < size <= SHORT or (stride | slot) & 7:
                return UNSUITED
            if size == 1:  # such as `p["mu"]`, whose name is dropped beside a longer vector
                single = 1 if single != UNSUITED and is_bare(record, item) else UNSUITED
            elif is_bare(record, item) and length in (SCALARS, size):
                step, length = stride >> 3, size
            else:
                return UNSUITED
        else:
            return UNSUITED
        table[2 * k], table[2 * k + 1] = slot, step
    return length or single


@kernel
def _new_result(record: Any, length: int, counts: bool) -> tuple[int, int]:
    """A new scalar or vector, and the address of its numbers. The object is 0 if memory ran out."""
    if length == SCALARS:
        result = allocate(record[INT64 if counts else FLOAT64], 0)
        return result, result + 8 * VALUE
    shape = scratch()
    words_at(shape)[0] = length
    dtype = _INTEGER_NUMBER if counts else _FLOAT_NUMBER
    result = call_address(record[NEW_ARRAY], (record[VECTOR], 1, shape, dtype, 0, 0, 0, 0, 0))
    return result, words_at(result)[DATA] if result else 0


def formula_entry(self: int, objects: int, count: int) -> Any:
    record, columns = words_at(words_at(self)[DATA]), scratch()
    operands, length, flag_bits = record[OPERANDS], UNSUITED, 0
    if count == operands + record[FLAG_COUNT]:
        length = _read_operands(record, objects, operands, columns)
    for k in range(count - operands):
        flag = words_at(objects)[operands + k]
        if flag == record[TRUE]:
            flag_bits |= 1 << k
        elif flag != record[FALSE]:
            length = UNSUITED
    if length != UNSUITED:
        result, out = _new_result(record, length, False)
        if not result or not call_address(record[LOOP], (columns, flag_bits, 0, out, 0, max(length, 1))):
            return result
        release(result)  # there is something to warn of, which the general path does
    return call(record[GENERAL], objects, count, 0)


def sampler_entry(self: int, objects: int, count: int) -> Any:
    record, columns = words_at(words_at(self)[DATA]), scratch()
    length, n = UNSUITED, 0.0
    if count == record[OPERANDS] and _read_operands(record, objects, 1, columns) == SCALARS:
        n = floats_at(words_at(columns)[0])[0]
        length = _read_operands(record, objects + 8, count - 1, columns)
    if length == UNSUITED or not 1.0 <= n <= (length or SHORT) or words_at(record[BUSY])[0]:
        return call(record[GENERAL], objects, count, 0)
    size, counts = int(n), record[COUNTS] != 0
    result, out = _new_result(record, size if size > 1 else SCALARS, counts)
    if not result:
        return 0
    trouble = call_address(record[LOOP], (columns, record[STREAM], NO_LIMIT, out, 0, size)) & 1
    for i in range(size * counts):
        trouble |= floats_at(out)[i] > NO_LIMIT
    if trouble:
        words_at(columns)[0] = result
        settled = call(record[TROUBLED], columns, 1, 0)
        release(result)
        return settled
    for i in range(size * counts):
        words_at(out)[i] = int(floats_at(out)[i])
    return result


_PYARRAY_NEW = 93


def _is_laid_out_as_assumed() -> bool:
    """Whether some known objects, read as the entries read them, give their known values."""

    def words(place: int, size: int = 8) -> Integers:
        return np.frombuffer(ctypes.string_at(place, size), "<i8")

    vector = np.arange(6.0)[1::2]
    objects = 2.5, np.float64(3.5), np.int64(7), 9, vector
    plain, double, whole, _, array = copies = [words(id(x), type(x).__basicsize__) for x in objects]
    return bool(
        [copy[TYPE] for copy in copies] == [id(type(x)) for x in objects]
        and (plain.view(float)[VALUE], double.view(float)[VALUE], whole[VALUE]) == objects[:3]
        and (array[DATA], array[DIMENSIONS] & 0xFF, array[DTYPE]) == (address(vector), 1, id(vector.dtype))
        and array[STRIDES] == array[SHAPE] + 8  # so these are addresses, and safe to follow
        and words(int(array[SHAPE]), 16).tolist() == [*vector.shape, *vector.strides]
    )


def _numpy_function(slot: int) -> int:
    """The address of a function of NumPy's C API, which fixes each one's slot in a table."""
    table = open_capsule(sys.modules["numpy._core._multiarray_umath"]._ARRAY_API, None)
    return ctypes.c_int64.from_address(table + 8 * slot).value


@functools.cache
def entry_job(template: Any) -> Job:
    if not _is_laid_out_as_assumed():
        raise RuntimeError("this Python or NumPy lays its objects out in an unknown way")
    return Job(template, 3)


def builtin(entry: Code, words: dict[int, int], *referents: object) -> Callable[..., Any]:
    """The entry, with a record of these words. The referents are the objects whose addresses they hold."""
    words |= {NEW_ARRAY: _numpy_function(_PYARRAY_NEW), ATTRIBUTES: id(_ATTRIBUTES)}
    record = np.array([*map(id, _SHARED), *(words.get(k, 0) for k in range(NEW_ARRAY, max(words) + 1))])
    return entry.as_builtin(record, referents)


def formula_entry_for(formula: Any, loop: Code, entry: Code) -> Callable[..., Any]:
    general = formula.general
    words = {GENERAL: id(general), LOOP: loop.address}
    words |= {OPERANDS: len(formula.operands), FLAG_COUNT: len(formula.flags)}
    return builtin(entry, words, general)


def sampler_entry_for(
    sampler: Any, loop: Code, entry: Code, stream: Integers, busy: Integers
) -> Callable[..., Any]:
    general, troubled = sampler.general, sampler.settle_troubled
    words = {GENERAL: id(general), LOOP: loop.address, OPERANDS: 1 + len(sampler.parameters)}
    words |= {STREAM: address(stream), BUSY: address(busy), COUNTS: sampler.counts, TROUBLED: id(troubled)}
    return builtin(entry, words, general, troubled, stream, busy)

"""A value's *kind* is all that there is to know of it but its elements: its type, storage, layout and labels.

Kinds are numbered as they are met. From the number and the elements, the value can be made again exactly.
"""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from rstyle.engine.vectorised import address
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNTED, EVERYTHING, INDEX, LOGICAL, SCALAR
from rstyle.values.attributes import LABELS, attributes_of, classed, dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import BOOL, FLOAT, INTEGER, Floats
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA, NA_character_, NA_integer_, Whole
from rstyle.values.vector import Vector, new_vector

Maker: TypeAlias = Callable[[Floats, int], Any]
"""Makes a value from its elements and its number of rows."""

OBJECT = codes.OPAQUE | codes.FOREIGN | 1 << codes.FLAG_BITS
UNKNOWN = f"<forgotten label {os.urandom(8).hex()}>"  # which no real label contains
WHOLE_AXIS = slice(None)
_MOST_KINDS, _MOST_LABELS, _MOST_STRINGS, _LONGEST_STRING = 10_000, 1000, 20_000, 200
_EXACT = 2**53

_makers: dict[int, Maker] = {}
_numbers, _next_codes = itertools.count(2), itertools.count()
_known: dict[object, int] = {}
_item_kinds: dict[int, tuple[int, ...]] = {}

_FIRST_CODE = 2.0**40 + 0.5  # so that no code is a subscript, a count, or a number that its string could mean
_codes: dict[str, float] = {}
_strings: dict[float, str] = {}

LABEL_TABLE = np.zeros((2 * _MOST_KINDS, 2), np.int64)
_label_codes: list[Floats] = []  # which the table points to


def _has_code(item: object) -> bool:
    """Give a string a code, unless there are too many."""
    if type(item) is not str:
        return False
    if item not in _codes and len(_codes) < _MOST_STRINGS and len(item) <= _LONGEST_STRING:
        _strings[_codes.setdefault(item, _FIRST_CODE + next(_next_codes))] = item
    return item in _codes


def _coded(items: Iterable[Any]) -> Floats:
    return np.array([_codes.get(item, np.nan) for item in items])


def _new_kind(flags: int, make: Maker, labels: Sequence[Any] = ()) -> int:
    number = next(_numbers)
    for axis, names in enumerate(labels):
        if names:
            _label_codes.append(_coded(name if name and _has_code(name) else None for name in names))
            LABEL_TABLE[number, axis] = address(_label_codes[-1])
    _makers[kind := number << codes.FLAG_BITS | flags] = make
    return kind


def _scalar_kind(type: Any, flags: int) -> int:
    return _new_kind(SCALAR | flags, lambda numbers, rows: type(numbers.item(0)))


def _constant_kind(value: object, flags: int) -> int:
    return _new_kind(flags, lambda numbers, rows: value)


_FLAGS_OF_SCALARS = {
    float: 0, np.float64: 0, Whole: INDEX, int: COUNTED | INDEX, np.int64: COUNTED | INDEX,
    bool: COUNTED | LOGICAL, np.bool_: COUNTED | LOGICAL,
}  # fmt: skip
OF_SCALARS = {type: _scalar_kind(type, flags) for type, flags in _FLAGS_OF_SCALARS.items()}
_STRING = _new_kind(SCALAR | codes.TEXT, lambda numbers, rows: _strings[numbers.item(0)])
_OF_CONSTANTS = {
    id(value): _constant_kind(value, flags)
    for value, flags in [
        (None, codes.NOTHING), (..., EVERYTHING), (WHOLE_AXIS, EVERYTHING), (NA, SCALAR | LOGICAL),
        (NA_integer_, SCALAR),
    ]
}  # fmt: skip


def kind_of(value: Any) -> int:
    if kind := OF_SCALARS.get(type(value)):
        return OBJECT if kind & COUNTED and not -_EXACT < int(value) < _EXACT else kind
    if type(value) is Vector:
        return _kind_of_vector(value)
    if type(value) is RList:
        return _kind_of_list(value)
    if type(value) is Factor:
        return _kind_of_factor(value)
    return _STRING if _has_code(value) else _OF_CONSTANTS.get(id(value), OBJECT)


def look_of(x: Any) -> object:
    """What is quick to see of a value."""
    if type(x) is not Vector:
        return type(x)
    return x.shape, x.strides, x.dtype, x._type, x._attributes, x.flags.writeable


def is_told_by_look(x: Any, kind: int) -> bool:
    """Whether all that looks like this is of its kind, with its elements in the same order."""
    if type(x) is not Vector:
        return type(x) in (float, np.float64)
    return not kind & (codes.OPAQUE | codes.TEXT | codes.TIMED | COUNTED | codes.MATRIX)


def _kind_of_factor(x: Factor) -> int:
    attributes, levels = x._attributes, x.levels
    if attributes.keys() != {"levels", "class"} or len(levels) > _MOST_LABELS:
        return OBJECT
    if not 0 < x.size <= codes.LONGEST or x.codes.min() < 0:
        return OBJECT

    def make(numbers: Floats, rows: int) -> Factor:
        return empty.recoded(numbers.astype(np.int64) - 1)

    if (key := repr(attributes)) not in _known and len(_makers) < _MOST_KINDS:
        empty, _known[key] = (
            x.recoded(x.codes[:0].copy()),
            _new_kind(codes.OPAQUE | codes.FACTOR, make, [levels]),
        )
        LABEL_TABLE[_known[key] >> codes.FLAG_BITS, 1] = len(levels)
    return _known.get(key, OBJECT)


def _kind_of_list(x: RList) -> int:
    """Only a short list of vectors, such as a function returns, is more than an object."""
    # A list of any other class may have methods for its items.
    classes = ("rle",) if attributes_of(x).get("class") == ("rle",) else ()
    if not 0 < len(x) <= codes.MOST_ITEMS or attributes_of(x).keys() - {"names", "class" if classes else ""}:
        return OBJECT
    kinds, names = tuple(map(kind_of, x._values)), tuple(names_of(x) or ())
    if any(kind & codes.OPAQUE for kind in kinds) or sum(map(np.size, x._values)) > codes.LONGEST:
        return OBJECT

    def make(numbers: Floats, rows: int) -> RList:
        items = [made(kind, *record) for kind, record in zip(kinds, _records(numbers), strict=True)]
        return classed(RList(items, names or None), *classes) if classes else RList(items, names or None)

    if (key := (kinds, names, classes)) not in _known and len(_makers) < _MOST_KINDS:
        flags = codes.NAMED_ITEMS * bool(names) | max(kind & codes.FORGOTTEN for kind in kinds)
        _known[key] = _new_kind(codes.OPAQUE | codes.LIST | flags, make, [names])
        _item_kinds[_known[key]] = kinds
    return _known.get(key, OBJECT)


def _records(numbers: Floats) -> Iterator[tuple[Floats, int]]:
    start = 0
    while start < numbers.size:
        size, rows = map(int, numbers[start : start + 2].tolist())
        start += 2 + size
        yield numbers[start - size : start], rows


def elements_of(value: Any, kind: int) -> tuple[Any, int]:
    """The numbers that stand for a value of any kind but `OBJECT`, in column order, and its rows."""
    if kind & SCALAR:
        return [_codes[value] if kind & codes.TEXT else value], 1
    if kind & (codes.NOTHING | EVERYTHING):
        return [], 0
    if kind & codes.FACTOR:
        return value.codes + 1, value.size
    if kind & codes.LIST:
        parts = map(elements_of, value._values, _item_kinds[kind])
        records = np.concatenate(
            [part for numbers, rows in parts for part in ([len(numbers), rows], numbers)]
        )
        return records, records.size
    numbers = np.asarray(value).ravel("F")
    return _coded(numbers.tolist()) if kind & codes.TEXT else numbers, len(value)


def _kind_of_vector(x: Vector) -> int:
    storage, shape, layout, attributes = x.dtype, x.shape, x.flags, x._attributes
    if storage == INTEGER:
        if x.size and not -_EXACT < (plain := np.asarray(x)).min() <= plain.max() < _EXACT:
            return OBJECT
    elif storage.hasobject and x._type != "list" and x.size <= codes.LONGEST:
        if not all(item is NA_character_ or _has_code(item) for item in np.asarray(x).ravel().tolist()):
            return OBJECT
    elif storage not in (FLOAT, BOOL):
        return OBJECT
    if len(shape) == 1 and x.strides[0] >= 0:
        flags = 0 if layout.c_contiguous or storage != FLOAT else codes.STRIDED
    elif len(shape) == 2 and x.size and layout.forc:
        flags = codes.MATRIX if layout.f_contiguous else codes.MATRIX | codes.BY_ROWS
    else:
        return OBJECT
    labels: Sequence[Any] = ()
    text, unknown = "", []
    if attributes.keys() == {"tsp", "class"} and attributes["class"] == ("ts",) and len(shape) == 1:
        text, flags = repr(np.asarray(attributes["tsp"]).tolist()), flags | codes.TIMED
    elif attributes:
        labels = dimnames_of(x)
        is_table = attributes.get("class") == ("table",) and all(labels)
        if attributes.keys() - LABELS - ({"class"} if is_table else set()):
            return OBJECT
        if sum(len(names or ()) for names in labels) > _MOST_LABELS:
            return OBJECT
        flags |= codes.ROW_NAMES * bool(labels[0]) | codes.COLUMN_NAMES * any(labels[1:])
        if UNKNOWN in (text := repr(attributes)):  # then the kind is the same for any number of labels
            unknown = [UNKNOWN in repr(names) for names in labels]
            labels = [
                None if is_unknown else names for names, is_unknown in zip(labels, unknown, strict=True)
            ]
            text, flags = repr((labels, dict(attributes, names=None, dimnames=None))), flags | codes.FORGOTTEN
    extents = min(shape[0], 2), min(shape[-1], 2)
    key = storage, x._type, flags, extents, layout.writeable, text
    if key not in _known and len(_makers) < _MOST_KINDS:
        flags |= codes.SINGLE * (x.size == 1) | codes.TEXT * storage.hasobject
        flags |= COUNTED * (storage.kind in "ib") | LOGICAL * (storage == BOOL or x._type == "logical")
        _known[key] = _new_kind(flags, _vector_maker(x, flags, unknown), labels)
    return _known.get(key, OBJECT)


def with_unknown_labels(x: Vector, axes: Sequence[bool]) -> Vector:
    """A view in which the labels of some axes, if they have any, are all `UNKNOWN`."""
    labels = tuple(
        [UNKNOWN] * extent if names and is_unknown else names
        for names, extent, is_unknown in zip(dimnames_of(x), x.shape, axes, strict=False)
    )
    changed = {"names": labels[0]} if x.ndim == 1 else {"dimnames": labels}
    return new_vector(np.asarray(x), x._type, {**x._attributes, **changed})


def _vector_maker(model: Vector, flags: int, unknown: Sequence[bool]) -> Maker:
    storage, type, attributes = model.dtype, model._type, model._attributes
    is_writeable = model.flags.writeable

    def make(numbers: Floats, rows: int) -> Vector:
        if flags & codes.TEXT:
            numbers = np.array([_strings.get(code, NA_character_) for code in numbers.tolist()], object)
        if flags & codes.MATRIX:
            array = numbers.reshape(-1, rows).T.astype(storage, "C" if flags & codes.BY_ROWS else "F")
        else:
            array = numbers.repeat(2)[::2] if flags & codes.STRIDED else numbers.astype(storage)
        if not is_writeable:
            array.flags.writeable = False
        vector = new_vector(array, type, attributes)
        return with_unknown_labels(vector, unknown) if unknown else vector

    return make


def made(kind: int, numbers: Floats, rows: int) -> Any:
    """A new value of any kind but `OBJECT`."""
    return _makers[kind](numbers, rows)


def made_scalars(kind: int, numbers: Floats) -> list[Any]:
    """`made` for each of many numbers."""
    for type in float, np.float64, int, np.int64, bool, np.bool_:
        if kind == OF_SCALARS[type]:
            return (
                list(numbers.astype(type)) if issubclass(type, np.generic) else numbers.astype(type).tolist()
            )
    return [made(kind, number, 1) for number in numbers[:, None]]

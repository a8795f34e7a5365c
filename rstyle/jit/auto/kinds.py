"""A value's *kind* is all that there is to know of it but its elements: its type, storage, layout and labels.

Kinds are numbered as they are met. From the number and the elements, the value can be made again exactly.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNTED, EVERYTHING, INDEX, LOGICAL, SCALAR
from rstyle.values.attributes import LABELS, dimnames_of
from rstyle.values.coerce import BOOL, FLOAT, INTEGER, Floats
from rstyle.values.scalars import NA, NA_character_, NA_integer_, Whole
from rstyle.values.vector import Vector, new_vector

Maker: TypeAlias = Callable[[Floats, int], Any]
"""Makes a value from its elements and its number of rows."""

OBJECT = codes.OPAQUE | 1 << codes.FLAG_BITS
WHOLE_AXIS = slice(None)
_MOST_KINDS, _MOST_LABELS = 10_000, 1000
_EXACT = 2**53

_makers: dict[int, Maker] = {}
_of_vectors: dict[object, int] = {}


def _new_kind(flags: int, make: Maker) -> int:
    kind = (len(_makers) + 2) << codes.FLAG_BITS | flags
    _makers[kind] = make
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
    return OBJECT if value is NA_character_ else _OF_CONSTANTS.get(id(value), OBJECT)


def _kind_of_vector(x: Vector) -> int:
    storage, shape, layout, attributes = x.dtype, x.shape, x.flags, x._attributes
    if storage is INTEGER:
        if x.size and not -_EXACT < (plain := np.asarray(x)).min() <= plain.max() < _EXACT:
            return OBJECT
    elif storage is not FLOAT and storage is not BOOL:
        return OBJECT
    if len(shape) == 1 and x.strides[0] >= 0:
        flags = 0 if layout.c_contiguous or storage is not FLOAT else codes.STRIDED
    elif len(shape) == 2 and x.size and layout.forc:
        flags = codes.MATRIX if layout.f_contiguous else codes.MATRIX | codes.BY_ROWS
    else:
        return OBJECT
    if attributes:
        labels = dimnames_of(x)
        if attributes.keys() - LABELS or sum(len(names or ()) for names in labels) > _MOST_LABELS:
            return OBJECT
        flags |= codes.ROW_NAMES * bool(labels[0]) | codes.COLUMN_NAMES * any(labels[1:])
    extents = min(shape[0], 2), min(shape[-1], 2)
    key = storage, x._type, flags, extents, layout.writeable, repr(attributes) if attributes else ""
    if key not in _of_vectors and len(_makers) < _MOST_KINDS:
        flags |= codes.SINGLE * (x.size == 1)
        flags |= COUNTED * (storage is not FLOAT) | LOGICAL * (storage is BOOL or x._type == "logical")
        _of_vectors[key] = _new_kind(flags, _vector_maker(x, flags))
    return _of_vectors.get(key, OBJECT)


def _vector_maker(model: Vector, flags: int) -> Maker:
    storage, type, attributes, is_writeable = (
        model.dtype,
        model._type,
        model._attributes,
        model.flags.writeable,
    )

    def make(numbers: Floats, rows: int) -> Vector:
        if flags & codes.MATRIX:
            array = numbers.reshape(-1, rows).T.astype(storage, "C" if flags & codes.BY_ROWS else "F")
        else:
            array = numbers.repeat(2)[::2] if flags & codes.STRIDED else numbers.astype(storage)
        if not is_writeable:
            array.flags.writeable = False
        return new_vector(array, type, attributes)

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

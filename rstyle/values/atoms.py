"""R's view of a Python value: its type, its elements, and which of them are missing."""

import copy
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from rstyle.values.attributes import dimnames_of, names_of
from rstyle.values.categorical import Factor, Level
from rstyle.values.coerce import (
    BOOL,
    FLOAT,
    INTEGER,
    LONGEST_VECTOR,
    NA,
    Array,
    as_count,
    as_numbers,
    is_masked,
)
from rstyle.values.foreign import frame_from, from_column, is_column, is_foreign_frame
from rstyle.values.frame import DataFrame, labelled_as_frame
from rstyle.values.generics import inherits, own_method
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.rlist import RList
from rstyle.values.scalars import INTEGER_TYPES, REAL_TYPES, Missing
from rstyle.values.shaping import (
    cells_from,
    flat,
    logical_from,
    shaped,
    strings_from,
    with_dimnames,
    with_names,
)
from rstyle.values.storage import PYTHON_INT, RANKS, is_true_na
from rstyle.values.times import PYTHON_TIMES, from_foreign_time, is_foreign_time
from rstyle.values.vector import Vector, new_vector, type_claimed

SCALARS = (float, int, str, np.generic, Number, *PYTHON_TIMES)
_ALWAYS_FIXED = 400


def as_value(x: Any, name: str = "x") -> Any:
    """Any input as a Vector, a Factor or an RList. Never write to it."""
    if type(x) is Vector:
        return RList(x, names_of(x)) if x._type == "list" and x.ndim == 1 else x
    if type(x) is np.ndarray and x.ndim and (x.dtype is FLOAT or x.dtype is BOOL or x.dtype is INTEGER):
        return x.view(Vector)
    if type(x) in REAL_TYPES or type(x) in (str, bool, np.bool_, Missing):
        return Vector(x) if type(x) is not str else strings_from([x])
    if isinstance(x, (Factor, RList)):
        return x
    if isinstance(x, Level):
        return x.as_factor()
    if x is None:
        return Vector(np.empty(0))
    if isinstance(x, Mapping):
        return RList(x.values(), list(x))
    if isinstance(x, range):
        as_count(len(x), f"length({name})")
        return Vector(np.arange(x.start, x.stop, x.step))
    if is_masked(x):
        return Vector(as_numbers(x, name))
    if is_foreign_frame(x):
        return frame_from(x, as_value)
    if is_foreign_time(x):
        return from_foreign_time(x)
    if is_column(x):
        column = from_column(x)
        return _from_items(column, strings_if_absent=True) if isinstance(column, list) else column
    if x is ...:  # what a translated function gets for an argument that is left out
        raise TypeError("an argument is missing, with no default")
    if not isinstance(x, SCALARS) and not hasattr(x, "__array__"):
        return _from_items(list(x)) if isinstance(x, Iterable) else RList([x])
    array = np.atleast_1d(np.asarray(x))
    if array.dtype.kind in "OT":
        items = _from_items(array.ravel(order="F").tolist(), strings_if_absent=True)
        return shaped(items, array.shape) if isinstance(items, Vector) else items
    if array.dtype.kind not in "biufUc":
        raise TypeError(f"'{name}' must hold numbers, logicals or strings, not {array.dtype}")
    return Vector(array)


def method_for(generic: str, x: Any) -> Callable[..., Any] | None:
    """As `own_method`, for an input of any kind: the dates of Python and its libraries have methods too."""
    if type(x) is Vector:
        return own_method(generic, x) if x._attributes else None
    if type(x) in REAL_TYPES:
        return None
    return own_method(generic, from_foreign_time(x) if is_foreign_time(x) else x)


def copy_of(x: Any) -> Any:
    """The input as a value of its own, which shares no elements with it. A scalar stays one."""
    return x if x is None or is_scalar(x) or is_opaque(x) else copy.copy(as_value(x))


def is_absent(item: Any) -> bool:
    """Whether an item of a Python list or of a Series stands for NA."""
    return item is None or type(item).__name__ == "NAType" or (isinstance(item, float) and item != item)


def _from_items(items: list[Any], strings_if_absent: bool = False) -> Any:
    """A vector of scalars, a matrix of equally long rows, and otherwise a list."""
    kinds = set(map(type, items))
    if kinds <= REAL_TYPES and not (strings_if_absent and all(map(is_absent, items))):
        numbers = np.array(items)
        if numbers.dtype.kind not in "if" or not items or not kinds <= INTEGER_TYPES | {int}:
            return Vector(as_numbers(numbers, "x"))
        return new_vector(numbers, PYTHON_INT if kinds == {int} else "integer")
    if kinds == {str}:
        return strings_from(items)
    present = [item for item in items if not is_absent(item)]
    if not all(isinstance(item, SCALARS) for item in present):
        rows = [as_value(item) for item in items if isinstance(item, list | tuple | range | np.ndarray)]
        shapes = {row.shape if isinstance(row, Vector) else None for row in rows}
        if len(rows) < len(items) or len(shapes) > 1 or None in shapes:
            return RList(items)
        return shaped(join([row.T for row in rows]), (len(rows), *rows[0].shape), "C")
    if any(isinstance(item, str) for item in present) or (strings_if_absent and not present):
        return strings_from([None if is_absent(item) else as_text(item) for item in items])
    if kinds <= {Missing}:
        return join([Vector(item) for item in items])
    if any(isinstance(item, complex) for item in present):
        return Vector(np.array([NA if is_absent(item) else item for item in items], complex))
    numbers = as_numbers(np.array(items, object), "x")
    if present and all(isinstance(item, bool | np.bool_) for item in present):
        return logical_from(numbers != 0, np.isnan(numbers))
    return new_vector(numbers, "integer" if kinds <= INTEGER_TYPES | {Missing} else None)


def as_array(x: Any, name: str = "x") -> Vector:
    """The value as a Vector, labels kept. A factor gives its strings, and a list of scalars a vector."""
    value = as_value(x, name)
    if type(value) is Vector:
        return value
    if isinstance(value, Factor):
        value = with_names(new_vector(np.asarray(value), "character"), names_of(value))
    elif isinstance(value, DataFrame):
        value = frame_cells(value)
    elif isinstance(value, RList):
        parts = [as_value(item) for item in value]
        if any(isinstance(part, RList) or part.size != 1 for part in parts):
            raise TypeError(f"'{name}' must be a vector, not {reprlib.repr(list(value))}")
        value = with_names(join([as_array(part) for part in parts]), names_of(value))
    return value  # type: ignore[no-any-return]


def spread_columns(columns: Sequence[Any], names: Sequence[str]) -> tuple[list[Any], list[str]]:
    """A frame's columns and their names, with each that is a matrix taken apart."""
    vectors, titles = [], []
    for column, name in zip(columns, names, strict=True):
        if not isinstance(column, Vector) or column.ndim == 1:
            vectors.append(column)
            titles.append(name)
        else:
            own = dimnames_of(column)[1] or range(1, column.shape[1] + 1)
            vectors += [new_vector(part, column._type) for part in np.asarray(column).T]
            titles += [f"{name}.{part}" for part in own] if len(own) != 1 else [name]
    return vectors, titles


def frame_cells(frame: DataFrame) -> Vector:
    """A data frame as one matrix, in the highest of its columns' types."""
    if frame._values and all(_is_bare_numbers(column) for column in frame._values):
        type = max(map(type_claimed, frame._values), key=RANKS.__getitem__)
        numbers = np.array(list(map(np.asarray, frame._values)), np.float64)
        return labelled_as_frame(new_vector(numbers.T, type), frame, frame._names[:])
    columns, names = spread_columns(frame._values, frame._names)
    if any(
        mode_of(x) in ("character", "factor") or inherits(x, "Date") or inherits(x, "POSIXt") for x in columns
    ):
        columns = list(map(_in_words, columns))
    cells = join([as_cells(column) for column in columns] or [Vector(np.empty(0, bool))])
    return labelled_as_frame(shaped(cells, (frame._rows.count, len(columns))), frame, names)


def _is_bare_numbers(x: Any) -> bool:
    return type(x) is Vector and x.ndim == 1 and x.dtype.kind in "fi" and not x._attributes


def _in_words(column: Any) -> Any:
    """Beside text, R writes the numbers of a column in one format."""
    if isinstance(column, RList) or own_method("strings", column):
        return column if isinstance(column, RList) else strings_from(strings_of(column))
    if mode_of(column) != "numeric":
        return column
    texts = format_numbers(column, scipen=_ALWAYS_FIXED if type_of(column) == "integer" else None)
    return strings_from([None if text.endswith("NA") else text for text in texts])


def as_cells(x: Any, name: str = "x") -> Vector:
    """As `as_array`, but R's list stays a list, with a cell for each element."""
    value = as_value(x, name)
    if type(value) is Vector:
        return value
    if isinstance(value, RList) and not isinstance(value, DataFrame):
        return with_dimnames(cells_from(value), [names_of(value)])
    return as_array(value, name)


def type_of(value: Any) -> str:
    """One of the types in `storage.py`, or "factor", for a result of `as_value`."""
    if not isinstance(value, Vector):
        return "factor" if isinstance(value, Factor) else "list"
    type, array = type_claimed(value), np.asarray(value)
    if type == "logical" and array.dtype != bool:
        return type if ((array == 0) | (array == 1) | (array != array)).all() else "double"
    if type in ("integer", PYTHON_INT):
        unfit = np.abs(array) > LONGEST_VECTOR  # R holds larger whole numbers as doubles
        return (
            "double"
            if np.count_nonzero(unfit)
            or (array.dtype.kind == "f" and np.count_nonzero(np.floor(array) < array))
            else "integer"
        )
    return type


def mode_of(value: Any) -> str:
    """As `type_of`, but "numeric" for both integers and doubles."""
    if isinstance(value, Vector) and type_claimed(value) in ("double", "integer", PYTHON_INT):
        return "numeric"
    return type_of(value).replace("double", "numeric")


def missing(value: Any) -> Array:
    """Which elements of a result of `as_value` are NA or NaN, as a plain bool array."""
    if type(value) is Vector and value._type != "list":
        return (array := np.asarray(value)) != array  # type: ignore[no-any-return]
    if isinstance(value, Factor):
        return value.codes < 0
    if isinstance(value, DataFrame):
        columns = spread_columns(value._values, value._names)[0]
        return np.array(list(map(missing, columns)), bool).reshape(len(columns), value._rows.count).T
    if isinstance(value, RList):
        parts = map(as_value, value)
        return np.array([not isinstance(p, RList) and p.size == 1 and missing(p).all() for p in parts], bool)
    array = np.asarray(value)
    if getattr(value, "_type", None) == "list":
        return missing(RList(array.ravel())).reshape(array.shape)
    return array != array  # type: ignore[no-any-return]


def strings_of(x: Any) -> list[str | None]:
    """The elements, column by column, as R's `as.character` words them, with None for NA."""
    if own := own_method("strings", value := as_value(x)):
        return own(value)  # type: ignore[no-any-return]
    value = as_array(flat(value))
    type, array = type_of(value), np.asarray(value)
    if type == "character":
        return [item if item == item else None for item in array.tolist()]
    absent = is_true_na(array) if type == "double" and array.dtype.kind == "f" else missing(array)
    convert: Any = {"logical": bool, "integer": int, "double": float, "complex": complex}[type]
    pairs, spell = zip(array.tolist(), absent.tolist(), strict=True), str if type == "integer" else as_text
    return [None if gone else spell(convert(item)) for item, gone in pairs]


def as_strings(x: Any) -> Vector:
    """The elements as a character vector of the same shape, without labels."""
    value = as_array(x)
    return shaped(value if value._type == "character" else strings_from(strings_of(value)), value.shape)


def join(parts: Sequence[Vector]) -> Vector:
    """The vectors end to end in the highest of their types, without labels."""
    type = max(map(type_claimed, parts), key=RANKS.__getitem__, default="double")
    if type == "list":
        return cells_from(item for part in parts for item in elements(part))
    if type == "character":
        parts = [as_strings(part) for part in parts]
    return new_vector(
        np.concatenate([np.asarray(part).ravel(order="F") for part in parts] or [np.empty(0)]), type
    )


def take(value: Any, positions: Array) -> Any:
    """The elements of a result of `as_value` at 0-based positions or a mask, with their names."""
    return flat(value)[np.asarray(positions)]


def elements(x: Any) -> Sequence[Any]:
    """The elements that R's `lapply` visits. Those of a Python list are its items."""
    if isinstance(x, list | tuple):
        return x
    value = flat(as_value(x))
    return list(map(value.element, value.codes.tolist()) if isinstance(value, Factor) else value)


def factor_numbers(value: Any) -> Any:
    """The integers, from 1, that R sees behind a factor. Any other value is returned as it is."""
    if not isinstance(value, Factor):
        return value
    codes = value.codes
    numbers = new_vector(np.where(codes < 0, NA, codes + 1) if (codes < 0).any() else codes + 1, "integer")
    return with_names(numbers, names_of(value))


def is_opaque(x: Any) -> bool:
    """Whether the input is a function, or some other object of which R has no elements to show."""
    return not isinstance(x, (*SCALARS, Iterable)) and not hasattr(x, "__array__") and x is not None


def is_scalar(x: Any) -> bool:
    """Whether the input is a bare number or string."""
    return x.ndim == 0 if isinstance(x, np.ndarray) else isinstance(x, SCALARS)

"""R's view of a Python value: its mode, its elements, its labels, and which elements are missing."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, as_count, as_numbers
from rstyle.values.named import (
    Array,
    Cells,
    Logical,
    Named,
    Names,
    cells_from,
    kind_without_labels,
    logical_from,
)
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList

REAL_TYPES = frozenset({float, int, np.float64, np.int64})
SCALARS = (str, Number, np.generic)
_NA_PAYLOAD = 1954


def as_value(x: Any, name: str = "x") -> Any:
    """Any input as an array of at least one dimension, a Factor or an RList. Never write to it."""
    if type(x) is np.ndarray and x.ndim and (x.dtype.kind in "bfUc" or x.dtype == np.int64):
        return x
    if isinstance(x, Named | Factor | RList):
        return RList(x, x.names) if isinstance(x, Cells) and x.ndim == 1 else x
    if x is None:
        return np.empty(0)
    if isinstance(x, Mapping):
        return RList(x.values(), list(x))
    if isinstance(x, range):
        as_count(len(x), f"length({name})")
        return np.arange(x.start, x.stop, x.step)
    if isinstance(x, np.ma.MaskedArray):
        return np.atleast_1d(as_numbers(x, name))
    if hasattr(x, "isna"):
        return _from_pandas(x, name)
    if not isinstance(x, SCALARS) and not hasattr(x, "__array__"):
        return _from_items(list(x)) if isinstance(x, Iterable) else RList([x])
    array = np.atleast_1d(np.asarray(x))
    if array.dtype.kind in "OT":
        flat = _from_items(array.ravel(order="F").tolist(), array.dtype.kind == "O")
        return shaped(flat, array.shape) if isinstance(flat, np.ndarray) else flat
    if array.dtype.kind not in "biufUc":
        raise TypeError(f"'{name}' must hold numbers, logicals or strings, not {array.dtype}")
    return array.astype(np.int64, copy=False) if array.dtype.kind in "iu" else array


def _from_pandas(x: Any, name: str) -> Any:
    """A Series without its index, or a DataFrame as a matrix. To pandas, NaN means missing."""
    if is_data_frame(x):
        columns = by_column(x)
        return with_dimnames(
            shaped(join([as_array(part) for part in columns]), x.shape), [None, columns.names]
        )
    if x.dtype.name == "category":
        categories = getattr(x, "array", x)
        return Factor(categories.codes, map(_text, categories.categories), categories.ordered)
    value = as_value(np.asarray(x), name)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and np.isnan(value).any():
        return value if isinstance(value, Logical) else np.where(np.isnan(value), NA, value)
    return value


def is_data_frame(x: Any) -> bool:
    """Whether the input is a pandas DataFrame."""
    return hasattr(type(x), "columns")


def by_column(x: Any) -> Any:
    """A DataFrame as the list of its columns, and anything else as it is."""
    return RList([as_value(column) for _, column in x.items()], list(x)) if is_data_frame(x) else x


def is_absent(item: Any) -> bool:
    """Whether an item of a Python list or of a Series stands for NA."""
    return item is None or type(item).__name__ == "NAType" or (isinstance(item, float) and item != item)


def _from_items(items: list[Any], strings_if_absent: bool = False) -> Any:
    """A vector of scalars, a matrix of equally long rows, and otherwise a list."""
    if set(map(type, items)) <= REAL_TYPES and (items or not strings_if_absent):
        numbers = np.array(items)
        return numbers if numbers.dtype.kind in "if" else as_numbers(numbers, "x")
    present = [item for item in items if not is_absent(item)]
    if not all(isinstance(item, SCALARS) for item in present):
        rows = [as_value(item) for item in items if isinstance(item, list | tuple | range | np.ndarray)]
        shapes = {row.shape if isinstance(row, np.ndarray) else None for row in rows}
        if len(rows) < len(items) or len(shapes) > 1 or None in shapes:
            return RList(items)
        return shaped(join([row.T for row in rows]), (len(rows), *rows[0].shape), "C")
    if any(isinstance(item, str) for item in present) or (strings_if_absent and not present):
        return strings_from([None if is_absent(item) else _text(item) for item in items])
    if any(isinstance(item, complex) for item in present):
        return np.array([NA if is_absent(item) else item for item in items], complex)
    numbers = as_numbers(np.array(items, object), "x")
    if present and all(isinstance(item, bool | np.bool_) for item in present):
        return logical_from(numbers != 0, np.isnan(numbers))
    return numbers


def as_array(x: Any, name: str = "x") -> Array:
    """The value as an array, labels kept. A factor gives its strings, and a list of scalars a vector."""
    value = as_value(x, name)
    if isinstance(value, Factor):
        return with_names(np.asarray(value), value.names)  # type: ignore[no-any-return]
    if isinstance(value, RList):
        parts = [as_value(item) for item in value]
        if any(isinstance(part, RList) or part.size != 1 for part in parts):
            raise TypeError(f"'{name}' must be a vector, not {reprlib.repr(list(value))}")
        return with_names(join([np.asanyarray(part) for part in parts]), value.names)  # type: ignore[no-any-return]
    return value  # type: ignore[no-any-return]


def as_cells(x: Any, name: str = "x") -> Array:
    """As `as_array`, but R's list stays a list, with a cell for each element."""
    value = as_value(x, name)
    if isinstance(value, RList):
        return with_dimnames(cells_from(value), [value.names])  # type: ignore[no-any-return]
    return as_array(value, name)


def mode_of(value: Any) -> str:
    """ "logical", "numeric", "complex", "character", "factor" or "list", for a result of `as_value`."""
    if isinstance(value, np.ndarray):
        if isinstance(value, Cells):
            return "list"
        return "logical" if isinstance(value, Logical) else _MODES[value.dtype.kind]
    return "factor" if isinstance(value, Factor) else "list"


_MODES = (
    dict.fromkeys("iuf", "numeric") | dict.fromkeys("UOT", "character") | {"b": "logical", "c": "complex"}
)


def missing(value: Any) -> Array:
    """Which elements of a result of `as_value` are NA or NaN, as a plain bool array."""
    if isinstance(value, Factor):
        return value.codes < 0
    if isinstance(value, Cells):
        return missing(RList(value.ravel())).reshape(value.shape)
    if isinstance(value, RList):
        parts = map(as_value, value)
        return np.array([not isinstance(p, RList) and p.size == 1 and missing(p).all() for p in parts], bool)
    array = np.asarray(value)
    if array.dtype.kind == "O":
        return np.equal(array, np.array(None))  # type: ignore[no-any-return]
    return np.isnan(array) if array.dtype.kind in "fc" else np.zeros(array.shape, bool)


def is_true_na(numbers: Array) -> Array:
    """Which float64 elements are NA proper, as opposed to NaN."""
    numbers = np.asarray(numbers)
    return np.isnan(numbers) & (numbers.view(np.int64) & 0xFFFFFFFF == _NA_PAYLOAD)  # type: ignore[no-any-return]


def _text(item: Any) -> str:
    return str(item) if isinstance(item, str) else as_text(item)


def strings_from(items: Sequence[str | None]) -> Array:
    """A character vector, in which None is NA."""
    return np.array(items, object if None in items else str)


def as_strings(x: Any) -> Array:
    """The elements as a plain character array of the same shape, as R's `as.character` words them."""
    value = as_array(x)
    if isinstance(value, Cells):
        return as_strings(flat(value)).reshape(value.shape, order="F")
    array = np.asarray(value)
    if mode_of(value) == "character":
        return array
    absent = is_true_na(array) if array.dtype == np.float64 else missing(array)
    items = (array != 0 if isinstance(value, Logical) else array).ravel().tolist()
    texts = [None if gone else _text(item) for item, gone in zip(items, absent.ravel().tolist(), strict=True)]
    return strings_from(texts).reshape(array.shape)


def settle(values: Array, source: Any) -> Any:
    """Plain elements taken from `source`, stored as their mode asks now that NAs may have come or gone."""
    if isinstance(source, Logical):
        return logical_from(values != 0, np.isnan(values))
    return values.astype(str) if values.dtype.kind == "O" and not missing(values).any() else values


def shaped(array: Array, shape: Sequence[int], order: Any = "F") -> Any:
    """The elements in another shape, filled column by column, with no labels."""
    result = np.asarray(array).reshape(shape, order=order)
    return result.view(kind) if (kind := kind_without_labels(array)) else result


def flat(value: Any) -> Any:
    """A result of `as_value` as a vector, column by column. Only a vector keeps its labels."""
    if isinstance(value, Cells) and value.ndim > 1:
        return RList(value.ravel(order="F"))
    return shaped(value, (-1,)) if isinstance(value, np.ndarray) and value.ndim > 1 else value


def join(parts: Sequence[Array]) -> Any:
    """The arrays end to end in their common mode, without labels. A bare NA fits any mode."""
    if not parts:
        return np.empty(0)
    modes = {mode_of(part) for part in parts}
    if "list" in modes:
        return cells_from(item for part in parts for item in elements(part))
    if "character" in modes:
        parts = [as_strings(part) for part in parts]
    joined = np.concatenate([np.asarray(part).ravel(order="F") for part in parts])
    if "logical" in modes and modes <= {"logical", "numeric"} and joined.dtype != bool:
        numbers = [part for part in parts if mode_of(part) == "numeric"]
        if all(part.dtype == np.float64 and part.size and is_true_na(part).all() for part in numbers):
            return logical_from(joined != 0, np.isnan(joined))
    return joined


def as_double(array: Any) -> Any:
    """Integers as float64, so that they cannot overflow. Other modes stay as they are."""
    if isinstance(array, np.ndarray) and array.dtype.kind in "iuf" and array.dtype != np.float64:
        return array.astype(np.float64)
    return array


def take(value: Any, positions: Array) -> Any:
    """The elements of a result of `as_value` at 0-based positions or a mask, with their names."""
    picked = flat(value)[positions]
    return picked if isinstance(picked, Named | Factor | RList) else settle(picked, None)


def elements(x: Any) -> Sequence[Any]:
    """The elements that R's `lapply` visits. Those of a Python list are its items."""
    if isinstance(x, list | tuple):
        return x
    value = flat(as_value(x))
    if isinstance(value, Logical):
        return [item if item != item else np.bool_(item) for item in value.ravel(order="F")]
    if isinstance(value, np.ndarray):
        array = np.asarray(value).ravel(order="F")
        return array.tolist() if mode_of(array) == "character" else list(array)
    return list(value)


def names_of(value: Any) -> Names:
    """The names of a vector, factor or list."""
    return value.names if isinstance(value, Named | Factor | RList) else None


def dimnames_of(array: Array) -> tuple[Names, ...]:
    """A list of names, or None, for each axis."""
    return array.dimnames if isinstance(array, Named) else (None,) * array.ndim


def with_dimnames(array: Array, dimnames: Sequence[Any], dimlabels: Names = None) -> Any:
    """The array under these labels and no others, or a plain array if there are none."""
    kind = kind_without_labels(array) or Named
    result = kind(array, dimnames=dimnames, dimlabels=dimlabels)
    return result if kind is not Named or dimlabels or any(result.dimnames) else np.asarray(array)


def with_names(value: Any, names: Any) -> Any:
    """The vector, factor or list under these names and no others."""
    if isinstance(value, Factor):
        return Factor(value.codes, value.levels, value.ordered, names)
    if isinstance(value, RList):
        return RList(value, names)
    return value if names is None and type(value) is np.ndarray else with_dimnames(value, (names,))


def scalar_if(scalar: bool, result: Any) -> Any:
    """The result's only element if the input was a scalar, and otherwise the result."""
    if not scalar or type(result) not in (np.ndarray, Logical) or result.shape != (1,) or names_of(result):
        return result
    return result.item() if result.dtype.kind == "U" else result if result.dtype == object else result[0]


def is_opaque(x: Any) -> bool:
    """Whether the input is a function, or some other object of which R has no elements to show."""
    return not isinstance(x, (*SCALARS, Iterable)) and not hasattr(x, "__array__") and x is not None


def is_scalar(x: Any) -> bool:
    """Whether the input is a bare number or string."""
    return isinstance(x, SCALARS) or (isinstance(x, np.ndarray) and x.ndim == 0)


def factor_numbers(factor: Factor) -> Any:
    """The numbers, from 1, that R sees behind a factor."""
    return np.where(factor.codes < 0, NA, factor.codes + 1) if (factor.codes < 0).any() else factor.codes + 1

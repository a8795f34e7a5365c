"""Making Vectors of each type, and giving values another shape or other labels."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rstyle.values.attributes import NO_ATTRIBUTES, Names, name_list, other_attributes, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array
from rstyle.values.rlist import RList
from rstyle.values.storage import PYTHON_INT, string_array
from rstyle.values.times import holds_times
from rstyle.values.vector import Vector, new_vector, type_claimed


def logical_from(truth: Any, unknown: Any) -> Vector:
    """A logical vector, which is NA where it is unknown."""
    return new_vector(np.where(unknown, NA, truth) if np.count_nonzero(unknown) else truth, "logical")


def strings_from(texts: Sequence[str | None]) -> Vector:
    """A character vector, from strings of which None is NA."""
    return new_vector(string_array(texts), "character")


def cells_from(items: Iterable[Any]) -> Vector:
    """A cell for each item."""
    return new_vector(np.fromiter(items, object), "list")


def gaps(count: int, model: Vector) -> Vector:
    """That many NA of the model's type. A list has None for its gaps."""
    type = type_claimed(model)
    storage = model.dtype if model.dtype.kind in "Oc" else np.float64
    filler = np.full(count, None if type == "list" else NA, storage)
    return new_vector(filler, "double" if type == PYTHON_INT else type)


def roomy(value: Any) -> Any:
    """Whole numbers stored as doubles, so that a fraction or NA can be assigned later. All else as it is."""
    if not isinstance(value, Vector) or (value.dtype.kind != "i" and value._type != PYTHON_INT):
        return value
    type = "integer" if type_claimed(value) == "integer" else None
    return new_vector(np.asarray(value, np.float64), type, value._attributes)


def shaped(array: Array, shape: Sequence[int], order: Any = "F") -> Vector:
    """The elements in another shape, filled column by column, with no attributes."""
    vector = array if isinstance(array, Vector) else Vector(array)
    return new_vector(np.asarray(vector).reshape(shape, order=order), vector._type)


def repeated(items: Array, count: int) -> Array:
    """A new plain vector of that length, filled with the items over and over."""
    if items.size == 1:
        return items.repeat(count)
    return items[None].repeat(-(-count // max(items.size, 1)), axis=0).ravel()[:count]


def flat(value: Any) -> Any:
    """A result of `as_value` as a vector, column by column. Only a vector keeps its attributes."""
    if not isinstance(value, np.ndarray) or value.ndim == 1:
        return value
    return RList(value.ravel(order="F")) if getattr(value, "_type", None) == "list" else shaped(value, (-1,))


def with_dimnames(array: Array, dimnames: Sequence[Any], dimlabels: Names = None) -> Vector:
    """The elements under these labels, and no other attributes."""
    for names in dimnames:
        if names is not None:
            return Vector(array, None, dimnames, dimlabels)
    return Vector(array, None, None, dimlabels)


def with_names(value: Any, names: Any) -> Any:
    """The vector, factor or list under these names. Only factors and times keep their other attributes."""
    if isinstance(value, Factor):
        return value.recoded(value.codes, name_list(names, value.size))
    if isinstance(value, RList):
        return RList(value, names)
    if names is None and isinstance(value, Vector) and value._attributes is NO_ATTRIBUTES:
        return value
    result = Vector(value, names)
    return set_attributes(result, other_attributes(value)) if holds_times(value) else result


def scalar_if(scalar: bool, result: Any) -> Any:
    """The result's only element if the input was a scalar, and otherwise the result."""
    if type(result) is np.ndarray:
        result = Vector(result)
    is_single = isinstance(result, Vector) and result.shape == (1,) and not result._attributes
    return result[0] if scalar and is_single else result

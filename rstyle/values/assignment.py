"""Assigning to part of a value, in place. The new elements are stored whole, or nothing is changed."""

import math
from typing import Any

import numpy as np

from rstyle.values.arithmetic import has_nan
from rstyle.values.atoms import as_array, as_strings, as_value, factor_numbers, strings_of
from rstyle.values.attributes import labels_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Array
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.shaping import cells_from, flat, repeated, shaped
from rstyle.values.storage import PYTHON_INT, RANKS, TYPES
from rstyle.values.subscripts import Key, full_key, has_gaps, is_block, is_matrix_mask, is_numpys_own
from rstyle.values.vector import Vector, new_vector, type_claimed


def holds(x: Vector, new: Vector) -> bool:
    """Whether the storage of `x` has room for the new elements as they are."""
    kind, values = x.dtype.kind, np.asarray(new)
    if kind == "O" or kind == values.dtype.kind:
        return True
    if values.dtype.kind in "Oc" or kind in "fc":
        return values.dtype.kind not in "Oc"
    if kind == "b":
        return type_claimed(new) == "logical" and not has_nan(values)
    return values.dtype.kind == "b" or bool(((np.floor(values) == values) & (np.abs(values) < 2.0**63)).all())


def _refusal(x: Vector, new: Vector) -> Exception:
    own = "logicals" if x.dtype == bool else "whole numbers" if x.dtype.kind == "i" else "numbers"
    if new.dtype.hasobject:
        return TypeError(f"a vector of {own} cannot take a string in place: first write x = as_character(x)")
    if new.dtype.kind == "c":
        return TypeError(f"a vector of {own} cannot take a complex number in place: first write x = x + 0j")
    if x.dtype == bool and type_claimed(new) == "logical":
        return ValueError("these logicals have no room for NA: write x = ifelse(where, NA, x)")
    return ValueError(f"a vector of {own} cannot take that number in place: first write x = 1.0 * x")


def _places(x: Vector, key: Any, count: int) -> Key:
    """NumPy's key for where `count` new elements go. R passes over an NA subscript if there is just one."""
    if is_matrix_mask(key) and x.ndim > 1:
        (positions,) = _places(shaped(x, (-1,)), flat(key), count)
        return np.unravel_index(
            np.flatnonzero(positions) if positions.dtype == bool else positions, x.shape, "F"
        )
    parts = full_key(x, key)
    if any(map(has_gaps, parts)):
        if count != 1:
            raise IndexError("NAs are not allowed in subscripted assignments")
        parts = tuple(part[part == part].astype(np.intp) if has_gaps(part) else part for part in parts)
    if is_block(key):
        return np.ix_(*(np.arange(extent)[part].ravel() for extent, part in zip(x.shape, parts, strict=True)))
    return parts


def _spread(values: Array, shape: tuple[int, ...], must_fit: bool) -> Array:
    """The new elements, recycled down the columns of the places that they go to."""
    count = math.prod(shape)
    if values.shape == shape or (values.ndim > 1 and len(shape) > 1 and values.size != count):
        return values
    if not count:
        return values.ravel()[:0].reshape(shape)
    if not 0 < values.size <= count or (count % values.size and must_fit):
        raise ValueError(f"{values.size} values cannot be assigned to {count} place{'s' * (count > 1)}")
    if count % values.size:
        warn("number of items to replace is not a multiple of replacement length")
    return repeated(values.ravel(order="F"), count).reshape(shape, order="F")


@method("[<-")
def assign(x: Any, key: Any, value: Any) -> None:
    if isinstance(x, Factor):
        return _assign_levels(x, key, value)
    if value is None and x._type != "list":
        raise ValueError("None is R's NULL, and cannot be an element: write NA")
    if x._type == "list":
        new = cells_from([value]) if not isinstance(value, Vector) or value._type != "list" else value
    else:
        new = as_array(factor_numbers(as_value(value, "value")), "value")
        if not holds(x, new):
            raise _refusal(x, new)
    values, target = np.asarray(as_strings(new) if x._type == "character" else new), np.asarray(x)
    try:
        places = key if is_numpys_own(key) else _places(x, key, values.size)
        if values.size == 1:
            values = values.reshape(())
        elif type(value) is not np.ndarray:  # which NumPy broadcasts
            values = _spread(
                values,
                np.empty(x.shape, bool)[places].shape,
                x.ndim > 1 and not is_matrix_mask(key),
            )
        target[places] = values if values.ndim or x._type == "list" else values[()]
    except (IndexError, KeyError) as error:
        if "out of bounds" in str(error) or isinstance(error, KeyError):
            error.add_note("A vector does not grow in place. To add an element, write x = c(x, value).")
        raise
    if x.dtype.kind in "if":
        type_now = max(type_claimed(x), type_claimed(new), key=RANKS.__getitem__)
        type_now = "double" if type_now == PYTHON_INT != type_claimed(x) else type_now
        x._type = None if type_now == TYPES[x.dtype.kind] else type_now


def _assign_levels(x: Factor, key: Any, value: Any) -> None:
    codes: dict[str | None, int] = {level: code for code, level in enumerate(x.levels)}
    codes[None] = -1
    texts = strings_of(value)
    for text in set(texts) - codes.keys():
        raise ValueError(f"{text!r} is not among the levels {x.levels[:20]}")
    new = new_vector(np.array([codes[text] for text in texts], np.int64))
    new_vector(x.codes, None, labels_of(x))[key] = new

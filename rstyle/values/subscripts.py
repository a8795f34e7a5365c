"""Python's subscripts on R's values: from 0, but also by name, by whole float, and by a logical with NA."""

from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, is_scalar, join, mode_of
from rstyle.values.attributes import (
    Names,
    classed,
    dimlabels_of,
    dimnames_of,
    names_of,
    other_attributes,
    python_spelling,
    set_attributes,
    unknown_name,
)
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array
from rstyle.values.generics import classes_of, find_method, method
from rstyle.values.rlist import RList
from rstyle.values.scalars import typed_scalar
from rstyle.values.shaping import flat, gaps, logical_from, shaped
from rstyle.values.vector import Vector, label_attributes, new_vector

Key = tuple[Any, ...]
"""For each axis an int, a slice or a plain array. One of floats holds positions, of which some are NA."""


def _whole(number: Any) -> Any:
    if number is None or type(number) is int:
        return number
    if not float(number).is_integer():
        raise IndexError(f"a subscript must be a whole number, not {float(number):g}: use floor() or round()")
    return int(number)


def _named_positions(wanted: list[Any], names: Names) -> Array:
    names = names or []
    if len(wanted) == 1 and wanted[0] in names:
        return np.array([names.index(wanted[0])])
    places = {name: position for position, name in reversed(list(enumerate(names)))}
    if not places.keys() >= set(wanted):
        places = {python_spelling(name): position for name, position in places.items()} | places
    for name in wanted:
        if name == name and name not in places:
            raise KeyError(unknown_name(name, names))
    return np.array([places.get(name, NA) for name in wanted], None if wanted else np.intp)


def _chosen(flags: Array, extent: int) -> Array:
    """A logical subscript, which R recycles, as a mask or as positions."""
    if flags.size > extent:
        raise IndexError(f"a logical subscript of length {flags.size} is too long for {extent} elements")
    flags = np.resize(flags, extent) if flags.size < extent else flags
    if flags.dtype == bool:
        return flags
    positions = np.flatnonzero(flags)
    unknown = np.isnan(flags[positions])
    return np.where(unknown, NA, positions) if unknown.any() else positions


def axis_key(index: Any, extent: int, names: Names) -> Any:
    """One subscript as NumPy takes it."""
    if type(index) is int or (type(index) is np.ndarray and index.ndim and index.dtype.kind in "bi"):
        return index
    if type(index) is slice:
        return slice(_whole(index.start), _whole(index.stop), _whole(index.step))
    if isinstance(index, float | np.integer) and index == index:
        return _whole(index)
    value = as_value(index, "subscript")
    mode, items = mode_of(value), value.codes if isinstance(value, Factor) else np.asarray(value)
    if mode in ("list", "complex"):
        raise TypeError(f"a subscript cannot be {'a list' if mode == 'list' else 'complex'}")
    if mode == "logical":
        return _chosen(items.ravel(order="F"), extent)
    if mode == "character":
        items = _named_positions(items.ravel(order="F").tolist(), names)
    elif mode == "factor":
        items = np.where(items < 0, NA, items) if (items < 0).any() else items
    if items.dtype.kind == "f":
        known = items[items == items]
        for fraction in known[(np.floor(known) != known) | np.isinf(known)][:1]:
            _whole(fraction)
        items = items.clip(-(2.0**62), 2.0**62).astype(np.intp) if known.size == items.size else items
    return int(items[0]) if is_scalar(index) and items.dtype.kind != "f" else items


def is_numpys_own(key: Any) -> bool:
    """Whether the key adds an axis, or is a plain mask over several. R has neither."""
    parts = key if type(key) is tuple else (key,)
    return any(k is None or (type(k) is np.ndarray and k.ndim > 1 and k.dtype == bool) for k in parts)


def is_matrix_mask(key: Any) -> bool:
    return isinstance(key, Vector) and key.ndim > 1 and mode_of(key) == "logical"


def takes_columns(key: Any) -> bool:
    """Whether the key has the form `[:, j]`."""
    return type(key) is tuple and len(key) == 2 and type(key[0]) is slice and key[0] == slice(None)


def full_key(x: Vector, key: Any) -> Key:
    """The key with one part for each axis."""
    parts = list(key) if type(key) is tuple else [key]
    at = next((axis for axis, part in enumerate(parts) if part is ...), len(parts))
    given = len(parts) - (at < len(parts))
    if given > x.ndim:
        raise IndexError(f"too many subscripts: {given}, for {x.ndim} dimension{'s' * (x.ndim > 1)}")
    parts[at : at + 1] = [slice(None)] * (x.ndim - given)
    return tuple(map(axis_key, parts, x.shape, dimnames_of(x)))


def is_block(key: Any) -> bool:
    """Whether several vectors in the key pick every combination, as in R, where NumPy would pair them off.

    They do if one has names, or all are logical. Positions stay paired, as Python's indexing has them.
    """
    if type(key) is not tuple:
        return False
    modes = [mode_of(as_value(part, "subscript")) for part in key if isinstance(part, Vector | list)]
    return len(modes) > 1 and ("character" in modes or set(modes) == {"logical"})


def has_gaps(part: Any) -> bool:
    return type(part) is np.ndarray and part.dtype.kind == "f"


@method("[")
def part_of(x: Any, key: Any) -> Any:
    """The elements that the key picks, with their labels. A single one comes bare."""
    if not isinstance(x, Vector):
        return _part_of_factor(x, key) if isinstance(x, Factor) else _part_of_list(x, key)
    if is_numpys_own(key):
        values = np.asarray(x)[key]
        return values if type(key) is tuple or key is None else new_vector(values, x._type)
    if is_matrix_mask(key):
        return shaped(x, (-1,))[flat(key)] if x.ndim > 1 else x[flat(key)]
    parts = list(full_key(x, key))
    if is_block(key):
        for axis in (axis for axis, part in enumerate(parts) if type(part) is np.ndarray):
            x, parts[axis] = part_of(x, (*[slice(None)] * axis, parts[axis])), slice(None)
    for axis in (axis for axis, part in enumerate(parts) if has_gaps(part)):
        x, parts[axis] = _with_gap(x, axis, parts[axis])
    values = np.asarray(x)[tuple(parts)]
    if not isinstance(values, np.ndarray) or all(type(part) is int for part in parts):
        return typed_scalar(values, x._type) if x._type else values
    result = new_vector(values, x._type)
    if x._type == "logical" and not np.isnan(values).any() and mode_of(result) == "logical":
        result = result if np.may_share_memory(values, x) else logical_from(values != 0, False)
    return set_attributes(result, _kept_labels(x, parts, values)) if x._attributes else result


def _with_gap(x: Vector, axis: int, positions: Array) -> tuple[Vector, Array]:
    """The array with a last element, row or column of NA, and the positions with their NA pointing at it."""
    extent, known = x.shape[axis], positions == positions
    picked = np.full(positions.shape, extent)
    picked[known] = np.arange(extent)[positions[known].astype(np.intp)]
    places = np.insert(np.arange(x.size).reshape(x.shape, order="F"), extent, x.size, axis)
    pool = join([x, gaps(1, x)])
    labels = [[*names, "<NA>"] if names and a == axis else names for a, names in enumerate(dimnames_of(x))]
    padded = new_vector(np.asarray(pool)[places], pool._type)
    return set_attributes(padded, label_attributes(labels, dimlabels_of(x))), picked


def _kept_labels(x: Vector, parts: list[Any], values: Array) -> dict[str, Any]:
    kept = [axis for axis, part in enumerate(parts) if type(part) is not int]
    picks = [axis for axis in kept if type(parts[axis]) is np.ndarray]
    if len(picks) > 1 or values.ndim != len(kept):
        return {}
    advanced = [axis for axis, part in enumerate(parts) if type(part) is not slice]
    if picks and advanced[-1] - advanced[0] >= len(advanced):  # NumPy moves that axis to the front
        kept = picks + [axis for axis in kept if axis not in picks]
    dimnames, titles = dimnames_of(x), dimlabels_of(x)
    titles = titles and [titles[axis] for axis in kept] if _stays_an_array(x, values) else None
    return label_attributes([_selected(dimnames[axis], parts[axis]) for axis in kept], titles)


def _stays_an_array(x: Vector, part: Array) -> bool:
    """R drops a row of a table, and one cell of a one-way table, to a named vector."""
    return part.ndim > 1 or (x.ndim == 1 and part.size != 1)


def _selected(names: Names, part: Any) -> Names:
    if names is None or type(part) is slice:
        return names and names[part]
    return [names[position] for position in (np.flatnonzero(part) if part.dtype == bool else part).tolist()]


@method("[", "table")
def _part_of_table(x: Vector, key: Any) -> Any:
    part = part_of(x, key)
    is_table = (
        isinstance(part, Vector) and _stays_an_array(x, part) and (any(dimnames_of(part)) or not part.size)
    )
    return classed(part, *classes_of(x)) if is_table else part


@method("[", "noquote", "summaryDefault")
def part_with_attributes(x: Vector, key: Any) -> Any:
    """The method for a class that its parts keep."""
    part = part_of(x, key)
    return set_attributes(part, other_attributes(x)) if isinstance(part, Vector) else part


@method("[", "expression")
def _part_of_expression(x: RList, key: Any) -> Any:
    part = find_method("[")(x, key)
    return classed(part, "expression") if isinstance(part, RList) else part


def positions_in(x: Factor | RList, key: Any) -> Any:
    """The positions that the key picks in a factor or list, under their names."""
    if type(key) is int:
        return range(len(x))[key]
    return new_vector(np.arange(len(x)), None, {"names": names} if (names := names_of(x)) else {})[key]


def _filled_positions(picked: Vector, filler: int) -> Array:
    positions = np.asarray(picked)
    return np.where(positions == positions, positions, filler).astype(np.intp, copy=False)


def _part_of_factor(x: Factor, key: Any) -> Any:
    if type(key) is np.ndarray and key.ndim == 1 and key.dtype.kind in "bi" and names_of(x) is None:
        return x.recoded(x.codes[key])
    picked = positions_in(x, key)
    if not isinstance(picked, Vector):
        return x.element(int(x.codes[picked]))
    return x.recoded(np.append(x.codes, -1)[_filled_positions(picked, -1)].ravel(order="F"), names_of(picked))


def _part_of_list(x: RList, key: Any) -> Any:
    picked = positions_in(x, int(key) if isinstance(key, np.integer) else key)
    if not isinstance(picked, Vector):
        return x[int(picked)]
    items = [x[position] if position >= 0 else None for position in _filled_positions(picked, -1).tolist()]
    return RList(items, names_of(picked))

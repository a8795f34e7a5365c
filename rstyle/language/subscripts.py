"""Reading with R's subscripts: `[`, `[[` and `$`."""

import copy
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, factor_numbers, join, missing, mode_of
from rstyle.values.attributes import Names, dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.classes import call_generic
from rstyle.values.coerce import BOOL, FLOAT, LONGEST_VECTOR, NA, Array
from rstyle.values.environment import Environment
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame
from rstyle.values.generics import (
    PARTLY_BUILT,
    USERS_METHODS,
    awaits_dispatch,
    classes_of,
    find_method,
    own_method,
)
from rstyle.values.operator_methods import has_no_methods
from rstyle.values.quoted import Call, call_from, parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES, LazyField, NA_real_
from rstyle.values.shaping import flat, gaps, scalar_if, with_names
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import droplevels

UNKNOWN = -1
"""The position that an NA subscript picks."""
_get = np.ndarray.__getitem__


def r_copy(x: Any) -> Any:
    """The value, sharing no memory with `x`. R copies on assignment; Python does not.

    >>> a = numeric(2); b = r_copy(a); b[0] = 1
    >>> print_(a)
    [1] 0 0
    """
    if isinstance(x, np.ndarray):
        return x.copy("K")  # laid out alike, since that decides the last bit of a matrix product
    if isinstance(x, Factor):
        return x.copy()
    if isinstance(x, DataFrame) or is_foreign_frame(x):
        return as_value(x).__copy__()
    if not isinstance(x, RList):
        return x
    twin = copy.copy(x)
    twin._values = [copy.copy(item) if isinstance(item, LazyField) else r_copy(item) for item in x._values]
    return twin


def simple_key(x: Any, subscripts: tuple[Any, ...]) -> tuple[int | slice, ...] | None:
    """NumPy's key for the commonest cases: an element of a bare Vector, or a row or column of a matrix."""
    if type(x) is not Vector or len(subscripts) != x.ndim or x._type == "list":
        return None
    if x._attributes and x._attributes.keys() != {"dimnames"}:
        return None
    if x.ndim == 1:
        position = subscripts[0]
        return (int(position) - 1,) if type(position) in REAL_TYPES and 1 <= position <= len(x) else None
    key: tuple[int | slice, ...] = ()
    for subscript, extent in zip(subscripts, x.shape):  # noqa: B905 (`strict` would double the time)
        if type(subscript) in REAL_TYPES and 1 <= subscript <= extent:
            key += (int(subscript) - 1,)
        elif subscript is ... and extent > 1:
            key += (slice(None),)
        else:
            return None
    return key


def positions(subscript: Any, extent: int, names: Names) -> Array:
    """The 0-based positions that a subscript picks along one axis. New names get places past the end."""
    if subscript is ...:
        return np.arange(extent)
    if (key := bare_positions(subscript, extent)) is not None:
        return key.nonzero()[0] if key.dtype is BOOL else key
    value = as_value(subscript, "subscript")
    mode = mode_of(value)
    if mode == "list":
        raise TypeError("a list cannot be a subscript")
    items = np.asarray(factor_numbers(value)).ravel(order="F")
    if mode == "character":
        if items.size == 1 and items[0] and items[0] in (names or ()):  # the commonest case, at list speed
            return np.array([(names or []).index(items[0])])
        places = {name: position for position, name in reversed(list(enumerate(names or []))) if name}
        new = dict.fromkeys(name for name in items.tolist() if name not in places)
        places |= {name: position for position, name in enumerate(new, extent)}
        return np.array([places[name] for name in items.tolist()], np.intp)
    if mode == "logical":
        flags = np.resize(items, extent) if 0 < items.size < extent else items
        chosen = np.flatnonzero(flags)
        return chosen if flags.dtype == bool else np.where(np.isnan(flags[chosen]), UNKNOWN, chosen)
    known = np.isfinite(items)
    whole = np.where(known, items, 1).clip(-(2.0**53), 2.0**53).astype(np.intp)
    if not (whole < 0).any():
        return np.where(known, whole - 1, UNKNOWN).compress(whole != 0)
    if (whole > 0).any():
        raise IndexError("negative subscripts cannot be mixed with positive ones or NA")
    kept = np.ones(extent + 1, bool)
    kept[-whole[-whole <= extent]] = False
    return np.flatnonzero(kept[1:])


def axis_positions(x: Any, subscripts: tuple[Any, ...]) -> list[Array]:
    """The positions along each axis of an array, none of which may be past the end."""
    if not isinstance(x, np.ndarray) or x.ndim != len(subscripts):
        raise IndexError(f"incorrect number of dimensions: {len(subscripts)} subscripts")
    found = list(map(positions, subscripts, x.shape, dimnames_of(x)))
    for axis, picked in enumerate(found):
        if picked.size and picked.item(picked.argmax()) >= x.shape[axis]:
            raise IndexError(f"subscript out of bounds for an array of shape {x.shape}")
    return found


def element_positions(x: Any, subscript: Any) -> Array:
    """The positions, column by column, for a single subscript, which may be a matrix of coordinates."""
    if not isinstance(x, np.ndarray):
        return positions(subscript, len(x), names_of(x))
    is_grid = isinstance(subscript, np.ndarray) and subscript.ndim == 2 and subscript.shape[1] == x.ndim > 1
    if not is_grid or mode_of(subscript := as_value(subscript)) == "logical":
        return positions(subscript, x.size, names_of(x))
    rows = np.asarray(subscript)
    if mode_of(subscript) == "numeric":
        if (rows < 0).any():
            raise IndexError("negative values are not allowed in a matrix subscript")
        rows = rows[~(rows < 1).any(axis=1)]
    coordinates = np.array(axis_positions(x, tuple(rows.T)))
    found = np.ravel_multi_index(tuple(coordinates), x.shape, mode="clip", order="F")
    return np.where((coordinates == UNKNOWN).any(axis=0), UNKNOWN, found)


def lengthened(x: Any, length: int) -> Any:
    """A vector or list, filled up to the length with NA or None."""
    if length > LONGEST_VECTOR:
        raise ValueError(f"a vector holds at most {LONGEST_VECTOR:,} elements")
    extra, names = length - len(x), names_of(x)
    names = names and [*names, *[""] * extra]
    if isinstance(x, RList):
        return RList([*x, *[None] * extra], names)
    if isinstance(x, Factor):
        return Factor(np.append(x.codes, np.full(extra, -1)), x.levels, x.ordered, names)
    return with_names(join([x, gaps(extra, x)]), names)


def r_index(x: Any, *subscripts: Any, drop: Any = None) -> Any:
    """R's `x[i]` and `x[i, j]`: from 1, negative to leave out, logical or by name. `...` is an empty one.

    >>> print_(r_index(c(10, 20, 30), -1))
    [1] 20 30
    >>> print_(r_index(matrix(seq(1, 6), 2), 2, ...))
    [1] 2 4 6
    """
    if type(x) is Vector and drop is None and (part := _simple_part(x, subscripts)) is not None:
        return part
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("[", r_index, (x, *(subscripts or [...])), {} if drop is None else {"drop": drop})
    if isinstance(x, Environment):
        raise TypeError("object of type 'environment' is not subsettable")
    if x is None or not subscripts:
        return r_copy(x)
    if callable(x) and not isinstance(x, RList):
        raise TypeError("a function cannot be subscripted")
    if isinstance(x, Call):
        return call_from(r_index(parts_of(x), *subscripts))
    value = as_value(float(x) if type(x) is int else x)
    if isinstance(value, DataFrame) or (isinstance(value, RList) and own_method("r_index", value)):
        return find_method("r_index", value)(value, subscripts, drop)
    if len(subscripts) > 1:
        block = _block(value, axis_positions(value, subscripts), drop is None or bool(drop))
        return own(value, block) if subscripts[0] is ... and (own := own_method("columns", value)) else block
    if subscripts[0] is ...:
        part = r_copy(x)
    else:
        picked, vector = element_positions(value, subscripts[0]), flat(value)
        part = scalar_if(True, vector[_with_na(picked, len(vector))])
    return droplevels(part) if drop and isinstance(part, Factor) else part


def _simple_part(x: Vector, subscripts: tuple[Any, ...]) -> Any:
    """`x[i]` or `x[i, j]` in the commonest cases, which need no check and give no NA. Otherwise None."""
    attributes, noted = x._attributes, x._type
    if len(subscripts) != 1 or x.ndim != 1:
        if not (key := simple_key(x, subscripts)):
            return None
        if not attributes:
            if type(part := x[key]) is not Vector:
                return part
            # A logical part with no NA is stored as booleans, however it was picked.
            return None if noted == "logical" and x.dtype is FLOAT else part.copy()
        return _labelled_part(x, key)
    index = subscripts[0]
    if noted == "list":
        return None
    if type(index) in REAL_TYPES and 1 <= index <= len(x):
        place = int(index) - 1
        if not attributes:
            return x[place] if noted else _get(x, place)
    elif not attributes:
        if (picked := bare_positions(index, len(x))) is None:
            return None
        part = x[picked] if noted else _get(x, picked)
        return part if len(part) != 1 else part[0]
    elif type(index) is str and index and index in attributes.get("names", ()):
        place = attributes["names"].index(index)
    else:
        return None
    if noted or not has_no_methods(attributes):
        return None
    if "names" not in attributes:
        return _get(x, place)
    return new_vector(np.array([_get(x, place)]), None, {"names": [attributes["names"][place]]})


def _labelled_part(x: Vector, key: tuple[int | slice, ...]) -> Any:
    """An element, row or column of a matrix with dimnames. One element has a name if just one axis does."""
    dimnames = dimnames_of(x)
    kept = [names for names, part in zip(dimnames, key, strict=True) if type(part) is slice]
    if x._type or len(kept) > 1 or not (kept or all(dimnames)):
        return None
    part = np.asarray(x)[key]
    return new_vector(part.copy(), None, {"names": kept[0]} if kept[0] else {}) if kept else part


def bare_positions(index: Any, extent: int) -> Array | None:
    """NumPy's key for a full mask, or for positions that are all in range and of one sign."""
    if type(index) in REAL_TYPES:
        if 1 <= index <= extent:
            return np.array([int(index) - 1])
        return _all_but(~int(index), extent) if -extent <= index <= -1 else None
    if type(index) is not Vector or index.ndim != 1 or index._type in ("logical", "character"):
        return None
    items = np.asarray(index)
    if items.dtype.kind not in "if" or not items.size:
        return items if items.dtype is BOOL and 0 < items.size == extent else None
    low, high = items.item(items.argmin()), items.item(items.argmax())  # NaN, if there is one
    if low >= 1 and high <= extent:
        return items.astype(np.intp) - 1
    return _all_but(~items.astype(np.intp), extent) if -extent <= low and high <= -1 else None


def _all_but(dropped: Any, extent: int) -> Array:
    mask = np.zeros(extent, bool)
    mask[dropped] = True
    return ~mask


def _with_na(picked: Array, extent: int) -> Array:
    """Positions as a Vector's subscript, which is NA where there is no such element."""
    if not picked.size or UNKNOWN < picked.item(picked.argmin()) <= picked.item(picked.argmax()) < extent:
        return picked
    return np.where((picked == UNKNOWN) | (picked >= extent), NA, picked)


def _block(x: Any, picked: list[Array], drop: bool) -> Any:
    for axis in sorted(range(x.ndim), key=lambda axis: len(picked[axis]) - x.shape[axis]):
        key = (slice(None),) * axis + (places := _with_na(picked[axis], x.shape[axis]),)
        x = x[key] if x._attributes or x._type or places.dtype is FLOAT else _get(x, key)
    if not drop or 1 not in x.shape:
        return x
    if x.size != 1:
        return x[tuple(0 if extent == 1 else slice(None) for extent in x.shape)]
    labels = [names for names in dimnames_of(x) if names]
    return scalar_if(True, with_names(flat(x), labels[0] if len(labels) == 1 else None))


def one_position(x: Any, subscripts: tuple[Any, ...]) -> int:
    """The single position, column by column, that `[[` picks."""
    subscripts = tuple(int(each) if isinstance(each, bool | np.bool_) else each for each in subscripts)
    if len(subscripts) == 1:
        picked = element_positions(x, subscripts[0])
    else:
        picked = np.ravel_multi_index(np.ix_(*axis_positions(x, subscripts)), x.shape, order="F")
    if picked.size != 1:
        raise IndexError(f"[[ must select one element, not {picked.size}")
    return int(picked.item())


def r_element(x: Any, *subscripts: Any) -> Any:
    """R's `x[[i]]`: one element, without its name.

    >>> print_(r_element(c(low=1, high=9), "high"))
    [1] 9
    """
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("[[", r_element, (x, *subscripts), {})
    if isinstance(x, Environment):
        return r_copy(x._value(*subscripts))  # an assignment to a part of it is made in place
    if x is None:
        return None
    if type(x) is RList and len(subscripts) == 1 and type(subscripts[0]) is str:
        return _field(x, subscripts[0], abbreviated=False)
    value = as_value(parts_of(x))
    if isinstance(value, DataFrame) and len(subscripts) == 2:
        return find_method("r_element", value)(value, *subscripts)
    if isinstance(value, RList) and len(subscripts) == 1:
        if type(subscripts[0]) in REAL_TYPES and 1 <= subscripts[0] <= len(value):
            return value[int(subscripts[0]) - 1]
        path = np.ravel(subscripts[0]).tolist()
        if len(path) > 1:
            return r_element(r_element(value, path[0]), path[1:])
        if path and isinstance(path[0], str):
            return _field(value, path[0], abbreviated=False)
        if missing(as_value(path)).any():
            return None
    position, vector = one_position(value, subscripts), flat(value)
    if position >= len(vector):
        raise IndexError("subscript out of bounds")
    if isinstance(vector, RList):
        return vector[position]
    return r_index(with_names(vector, None), NA_real_ if position == UNKNOWN else position + 1)


def r_field(x: Any, name: str) -> Any:
    """R's `x$name`: the name may be cut short, and a missing one gives None.

    >>> print_(r_field(list_(minimum=2), "min"))
    [1] 2
    """
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("$", r_field, (x, name), {})
    if isinstance(x, RList) and (found := _field(x, name, abbreviated=True)) is not None:
        return found
    if isinstance(x, Environment):
        return x._value(name)
    if x is None:
        return None
    value = as_value(parts_of(x))
    if not isinstance(value, RList):
        if own := own_method("$", value):
            return own(value, name)
        raise TypeError(f"${name} needs a list, not an atomic vector")
    found = _field(value, name, abbreviated=True)
    if found is None and PARTLY_BUILT.intersection(classes_of(value)) and value._exact(name) is None:
        raise ValueError(f"rstyle's {classes_of(value)[0]} has no field {name!r}; names() lists those it has")
    return found


def r_own_field(x: Any, name: str) -> Any:
    """The `x$name` of `x$name[i] <- value`: a data frame's column itself, and a copy of anything else.

    >>> d = data_frame(n=c(1, 2)); r_own_field(d, "n") is d.n
    True
    """
    field = r_field(x, name)
    is_column = isinstance(x, DataFrame) and (position := x._exact(name)) is not None and x[position] is field
    return field if is_column else r_copy(field)


def _field(x: RList, name: str, abbreviated: bool) -> Any:
    if (position := x._exact(name)) is not None:
        return x[position]
    matches = (
        [i for i, known in enumerate(names_of(x) or []) if known.startswith(name)] if abbreviated else []
    )
    return x[matches[0]] if len(matches) == 1 else None

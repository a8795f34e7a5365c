"""Assigning with R's subscripts.

Each function returns the new value of the variable. The old one is changed in place where it can be, so
that a loop takes linear time. What goes into a list is copied, so that a list shares memory with nothing.
"""

import math
from typing import Any

import numpy as np

from rstyle.language.subscripts import (
    UNKNOWN,
    axis_positions,
    element_positions,
    lengthened,
    one_position,
    r_copy,
    r_element,
    simple_key,
)
from rstyle.values.atoms import (
    REAL_TYPES,
    as_strings,
    as_value,
    elements,
    factor_numbers,
    flat,
    is_scalar,
    is_true_na,
    mode_of,
    names_of,
    shaped,
    with_names,
)
from rstyle.values.categorical import Factor
from rstyle.values.conditions import warn
from rstyle.values.named import Array, Logical
from rstyle.values.recycle import like
from rstyle.values.rlist import RList

_DOUBLE = np.dtype(np.float64)


class _Room(bytearray):
    """The memory of a vector that grows one element at a time, with as much again to spare."""


def r_assign(x: Any, *subscripts: Any, value: Any) -> Any:
    """R's `x[i] <- value`, written `x = r_assign(x, i, value=value)`. `x` grows or changes type to fit.

    >>> print_(r_assign(integer(2), 4, value=0.5))
    [1] 0.0 0.0  NA 0.5
    """
    if type(x) is np.ndarray and x.dtype is _DOUBLE:
        key = simple_key(x, subscripts)
        if type(value) in REAL_TYPES:
            if key:
                x[key] = value
                return x
            is_one = x.ndim == len(subscripts) == 1 and type(subscripts[0]) in REAL_TYPES
            if is_one and subscripts[0] == x.size + 1:
                return _appended(x, value)
        elif key and type(value) is np.ndarray and value.dtype is _DOUBLE and value.shape == x[key].shape:
            x[key] = value
            return x
    target, new = np.empty(0, bool) if x is None else as_value(x), flat(as_value(value, "value"))
    if not len(new) and not len(flat(target)):
        return x
    if len(subscripts) > 1:
        return _assign_block(target, axis_positions(target, subscripts), new)
    subscript = subscripts[0] if subscripts else ...
    if isinstance(new, RList) and not isinstance(target, RList):
        target = RList(elements(target), names_of(target))
    if mode_of(new) == "logical" and mode_of(target) == "numeric" and not _only_na(target):
        new = np.asarray(new) + 0  # decided now, since the NAs that fill a gap say nothing of the type
    picked = _usable(element_positions(target, subscript), new)
    target = _with_room(target, picked, subscript)
    if isinstance(target, RList):
        return _without(target, picked) if value is None else _assign_items(target, picked, elements(new))
    if isinstance(target, Factor):
        return _assign_levels(target, picked, new)
    return _stored(target, np.unravel_index(picked, target.shape, "F") if target.ndim > 1 else (picked,), new)


def _appended(x: Array, value: float) -> Array:
    memory: Any = x.base
    roomy = isinstance(memory, _Room) and len(memory) > x.nbytes
    longer: Array = np.ndarray(x.size + 1, _DOUBLE, memory if roomy else _Room(2 * x.nbytes + 64))
    if not roomy:
        longer[:-1] = x
    longer[-1] = value
    return longer


def _usable(picked: Array, new: Any) -> Array:
    if len(new) > 1 and (picked == UNKNOWN).any():
        raise IndexError("NAs are not allowed in subscripted assignments")
    return picked[picked != UNKNOWN]  # type: ignore[no-any-return]


def _with_room(target: Any, picked: Array, subscript: Any) -> Any:
    size, kind = len(flat(target)), mode_of(as_value(None if subscript is ... else subscript))
    needed = max(picked.max(initial=-1) + 1, np.size(subscript) if kind == "logical" else 0)
    if needed <= size:
        return target
    longer = lengthened(flat(target), needed)
    if kind != "character":
        return longer
    names = names_of(longer) or [""] * needed
    for position, name in zip(picked, np.ravel(subscript), strict=True):
        names[position] = name
    return with_names(longer, names)


def _recycled(count: int, supplied: int) -> Array:
    """Which element of the value goes to each of `count` places."""
    if count and not supplied:
        raise ValueError("replacement has length zero")
    if count and count % supplied:
        warn("number of items to replace is not a multiple of replacement length")
    return np.arange(count) % max(supplied, 1)


def _assign_block(target: Array, picked: list[Array], new: Any) -> Any:
    key = np.ix_(*(_usable(axis, new) for axis in picked))
    if isinstance(new, RList):
        raise TypeError("a matrix of lists is not supported")
    if len(new) and math.prod(axis.size for axis in key) % len(new):
        raise ValueError("number of items to replace is not a multiple of replacement length")
    return _stored(target, key, new)


def _stored(target: Array, key: tuple[Array, ...], new: Any) -> Any:
    shape = np.broadcast_shapes(*(axis.shape for axis in key))
    target, values = _in_one_mode(target, factor_numbers(new) if isinstance(new, Factor) else new)
    np.asarray(target)[key] = shaped(values[_recycled(math.prod(shape), values.size)], shape)
    return target


def _only_na(numbers: Array) -> bool:
    """Whether these may be R's logical NAs, which rstyle holds as numbers."""
    if numbers.dtype != np.float64 or not numbers.size:
        return False
    return bool(np.isnan(numbers.item(0)) and np.isnan(numbers.item(-1)) and is_true_na(numbers).all())


def _in_one_mode(target: Array, new: Array) -> tuple[Array, Array]:
    """The target, converted only if it cannot hold the values, and the values as a plain array."""
    modes, values = (mode_of(target), mode_of(new)), np.asarray(new)
    if "character" in modes:
        values, converted = as_strings(new), as_strings(target)
        converted = converted.astype(np.result_type(converted, values), copy=False)
    elif modes[0] == "logical" and (modes[1] == "logical" or _only_na(values)):
        converted = target if values.dtype == bool or isinstance(target, Logical) else Logical(target)
    elif modes[1] == "logical" and _only_na(target):
        converted = Logical(target)
    else:
        converted = np.asarray(target).astype(np.result_type(target.dtype, values.dtype), copy=False)
    return (converted if converted is target else like(converted, target)), values


def _assign_levels(target: Factor, picked: Array, new: Any) -> Factor:
    labels, codes = as_strings(new).tolist(), {level: code for code, level in enumerate(target.levels)}
    if any(label is not None and label not in codes for label in labels):
        warn("invalid factor level, NA generated")
    target.codes[picked] = np.array([codes.get(label, -1) for label in labels])[
        _recycled(picked.size, len(new))
    ]
    return target


def _assign_items(target: RList, picked: Array, items: Any) -> RList:
    copies = [r_copy(items[source]) for source in _recycled(picked.size, len(items)).tolist()]
    for position, item in zip(picked.tolist(), copies, strict=True):
        target[position] = item
    return target


def _without(target: RList, picked: Array) -> RList:
    for position in sorted(set(picked.tolist()), reverse=True):
        if position < len(target):
            del target[position]
    return target


def _assign_item(target: RList, subscript: Any, value: Any) -> RList:
    names = target.names or []
    if isinstance(subscript, str) and type(target) is not RList and subscript not in names:
        subscript = subscript.replace(".", "_")  # a result's fields have underscores for R's dots
    if type(subscript) in REAL_TYPES and 1 <= subscript < len(target) + 2:
        position = int(subscript) - 1
    else:
        position = one_position(target, (subscript,))
    if position == UNKNOWN:
        raise IndexError("[[ cannot assign to an NA subscript")
    if value is None:
        return _without(target, np.array([position]))
    if position < len(target):
        target[position] = value if target[position] is value else r_copy(value)
    elif position == len(target) and not names and not isinstance(subscript, str):
        target._values.append(r_copy(value))
    else:
        target = _with_room(target, np.array([position]), subscript)
        target[position] = r_copy(value)
    return target


def r_assign_element(x: Any, *subscripts: Any, value: Any) -> Any:
    """R's `x[[i]] <- value`. In a list, the value None removes the element.

    >>> length(r_assign_element(list_(), 2, value=c(1, 5)))
    2
    """
    if x is None and value is None:
        return None
    target = RList() if x is None else as_value(x)
    if not isinstance(target, RList):
        new = flat(as_value(value, "value"))
        if not isinstance(new, RList):
            one_position(target, subscripts)
            if len(new) != 1:
                raise ValueError(f"[[ replaces one element, but {len(new)} are supplied")
            return r_assign(target, *subscripts, value=value)
        target = RList(elements(target), names_of(target))
    if len(subscripts) != 1:
        raise IndexError(f"a list takes one subscript, not {len(subscripts)}")
    first, *rest = subscripts if is_scalar(subscripts[0]) else np.ravel(subscripts[0]).tolist()
    if rest:
        value = r_assign_element(r_element(target, first), rest, value=value)
    return _assign_item(target, first, value)


def r_assign_field(x: Any, name: str, value: Any) -> Any:
    """R's `x$name <- value`.

    >>> print_(r_assign_field(None, "n", 5).n)
    [1] 5
    """
    if x is not None and not isinstance(x, RList):
        x = RList(elements(x), names_of(x))
    return r_assign_element(x, name, value=value)

"""Assigning with R's subscripts.

Each function returns the new value of the variable. The old one is changed in place where it can be, so
that a loop takes linear time. What goes into a list is copied, so that a list shares memory with nothing.
"""

import math
from typing import Any

import numpy as np

from rstyle.language.formulas import Formula
from rstyle.language.subscripts import (
    UNKNOWN,
    axis_positions,
    bare_positions,
    element_positions,
    lengthened,
    one_position,
    r_copy,
    r_element,
    simple_key,
)
from rstyle.values.assignment import holds
from rstyle.values.atoms import (
    as_value,
    elements,
    factor_numbers,
    is_scalar,
    join,
    mode_of,
    strings_of,
    take,
)
from rstyle.values.attributes import names_of, other_attributes, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.classes import call_generic
from rstyle.values.coerce import BOOL, FLOAT, Array
from rstyle.values.conditions import warn
from rstyle.values.environment import Environment
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame
from rstyle.values.generics import USERS_METHODS, awaits_dispatch, find_method, own_method
from rstyle.values.quoted import Call, call_from, parts_of
from rstyle.values.recycle import like
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import flat, gaps, shaped, with_names
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector

_NUMBERS = REAL_TYPES | {bool, np.bool_}
_set = np.ndarray.__setitem__


def r_assign(x: Any, *subscripts: Any, value: Any) -> Any:
    """R's `x[i] <- value`, written `x = r_assign(x, i, value=value)`. `x` grows or changes type to fit.

    >>> print_(r_assign(integer(2), 4, value=0.5))
    [1] 0.0 0.0  NA 0.5
    """
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("[<-", r_assign, (x, *subscripts), {"value": value})
    if (
        type(value) is type(x) is Vector
        and value.shape == (1,)
        and _is_plain_double(value)
        and x.dtype is FLOAT
    ):
        value = np.float64(value.item())  # such as `coef(fit)[2]`, whose name is not assigned
    is_number = type(x) is Vector and type(value) in _NUMBERS and x.dtype is FLOAT and not x._type
    if (
        is_number
        and len(subscripts) == 1 == x.ndim
        and type(subscripts[0]) is int
        and 0 < subscripts[0] <= len(x)
    ):
        _set(x, subscripts[0] - 1, value)
        return x
    if type(x) is Vector and _fits_as_it_is(x, value):
        key = simple_key(x, subscripts)
        if key and (type(value) is not Vector or value.shape == np.shape(np.asarray(x)[key])):
            x[key[0] if len(key) == 1 else key] = value
            return x
        if len(subscripts) == 1 == x.ndim and _assign_simply(x, subscripts[0], value):
            return x
        is_next = (
            x.ndim == len(subscripts) == 1
            and type(subscripts[0]) in REAL_TYPES
            and subscripts[0] == x.size + 1
        )
        if is_next and type(value) is not Vector and not x._attributes:
            return _appended(x, value)
    if (frame := _own_frame(x)) is not None:
        return find_method("r_assign", frame)(frame, subscripts, value)
    x, value = (float(each) if type(each) is int else each for each in (x, value))  # R's numbers as typed
    target, new = as_value(np.empty(0, bool) if x is None else x), flat(as_value(value, "value"))
    if not len(new) and not len(flat(target)):
        return x
    if len(subscripts) > 1:
        return _assign_block(target, axis_positions(target, subscripts), new)
    subscript = subscripts[0] if subscripts else ...
    if isinstance(new, RList) and not isinstance(target, RList):
        target = RList(elements(target), names_of(target))
    picked = _usable(element_positions(target, subscript), new)
    target = _with_room(target, picked, subscript)
    if isinstance(target, RList):
        return _without(target, picked) if value is None else _assign_items(target, picked, elements(new))
    if isinstance(target, Factor):
        return _assign_levels(target, picked, new)
    return _stored(target, np.unravel_index(picked, target.shape, "F") if target.ndim > 1 else (picked,), new)


def _is_plain_double(x: Vector) -> bool:
    return x.dtype is FLOAT and not x._type and "class" not in x._attributes


def _own_frame(x: Any) -> Any:
    """A data frame that may be written to, or None for any other value."""
    return x if isinstance(x, DataFrame) else r_copy(x) if is_foreign_frame(x) else None


def _fits_as_it_is(x: Vector, value: Any) -> bool:
    """Whether Python's own assignment of the value gives R's type."""
    if x.dtype is FLOAT:
        return type(value) in _NUMBERS or (type(value) is Vector and value.dtype is FLOAT)
    return type(value) in ((bool, np.bool_) if x.dtype is BOOL else (str,) if x._type == "character" else ())


def _assign_simply(x: Vector, subscript: Any, value: Any) -> bool:
    """Assign one value, or one each, to places that a bare vector has. Whether it was such a case."""
    if x._attributes or x._type or (key := bare_positions(subscript, len(x))) is None:
        return False
    if type(value) is Vector:
        if value._attributes or value.shape != (np.count_nonzero(key) if key.dtype is BOOL else key.size,):
            return False
        value = np.array(value)  # which may be `x` itself
    _set(x, key, value)
    return True


def _appended(x: Vector, value: Any) -> Vector:
    """One element longer. The spare room passes to the result, and doubles when it runs out."""
    room = vars(x).pop("_room", None)
    if room is None or room.size == x.size:
        room = np.zeros(2 * x.size + 8, x.dtype)
        room[: x.size] = x
    longer = new_vector(room[: x.size + 1], x._type)
    longer[x.size], vars(longer)["_room"] = value, room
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
        return set_attributes(longer, other_attributes(target))
    names = [*(names_of(longer) or [""] * needed)]
    for position, name in zip(picked, np.ravel(subscript), strict=True):
        names[position] = name
    return set_attributes(with_names(longer, names), other_attributes(target))


def _recycled(count: int, supplied: int) -> Array:
    """Which element of the value goes to each of `count` places."""
    if count and not supplied:
        raise ValueError("replacement has length zero")
    if count and count % supplied:
        warn("number of items to replace is not a multiple of replacement length")
    return np.arange(count) % max(supplied, 1)


def _assign_block(target: Vector, picked: list[Array], new: Any) -> Any:
    key = np.ix_(*(_usable(axis, new) for axis in picked))
    if isinstance(new, RList):
        raise TypeError("a matrix of lists is not supported")
    if len(new) and math.prod(axis.size for axis in key) % len(new):
        raise ValueError("number of items to replace is not a multiple of replacement length")
    return _stored(target, key, new)


def _stored(target: Vector, key: tuple[Array, ...], new: Any) -> Any:
    """The target with the new elements, in storage of another kind if it must rise to their type."""
    if convert := own_method("as stored", target):  # such as a string among dates
        new = convert(new, target)
    shape, new = np.broadcast_shapes(*(axis.shape for axis in key)), factor_numbers(new)
    if not holds(target, new):
        wider = join([target, gaps(0, new)])
        target = like(shaped(wider, target.shape), target)
    target[key] = shaped(take(new, _recycled(math.prod(shape), new.size)), shape) if new.size else new
    return target


def _assign_levels(target: Factor, picked: Array, new: Any) -> Factor:
    labels = strings_of(new)
    codes: dict[str | None, int] = {level: code for code, level in enumerate(target.levels)}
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
    if type(subscript) is str and subscript and value is not None and target._exact(subscript) is None:
        target._append(r_copy(value), subscript)
        return target
    if type(subscript) in REAL_TYPES and 1 <= subscript < len(target) + 2:
        position = int(subscript) - 1
    elif type(subscript) is str and (known := target._exact(subscript)) is not None:
        position = known
    else:
        position = one_position(target, (subscript,))
    if position == UNKNOWN:
        raise IndexError("[[ cannot assign to an NA subscript")
    if value is None:
        return _without(target, np.array([position]))
    if position < len(target):
        target[position] = value if target[position] is value else r_copy(value)
    elif position == len(target) and type(subscript) in REAL_TYPES:
        target._append(r_copy(value))
    else:
        target = _with_room(target, np.array([position]), subscript)
        target[position] = r_copy(value)
    return target


def r_assign_element(x: Any, *subscripts: Any, value: Any) -> Any:
    """R's `x[[i]] <- value`. In a list, the value None removes the element.

    >>> length(r_assign_element(list_(), 2, value=c(1, 5)))
    2
    """
    if isinstance(x, Call):
        changed = call_from(r_assign_element(parts_of(x), *subscripts, value=value))
        return (
            Formula(changed.arguments, x.scope) if isinstance(x, Formula) and changed.name == "~" else changed
        )
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("[[<-", r_assign_element, (x, *subscripts), {"value": value})
    if isinstance(x, Environment):
        x[subscripts[0] if len(subscripts) == 1 else subscripts] = r_copy(value)
        return x
    if x is None and value is None:
        return None
    if (frame := _own_frame(x)) is not None:
        return find_method("r_assign_element", frame)(frame, subscripts, value)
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
    if USERS_METHODS and awaits_dispatch(x):
        return call_generic("$<-", r_assign_field, (x, name), {"value": value})
    if isinstance(x, Vector) and (own := own_method("$<-", x)):
        return own(x, name, value)
    if x is not None and not isinstance(x, Environment | RList | Call) and not is_foreign_frame(x):
        x = RList(elements(x), names_of(x))
    return r_assign_element(x, name, value=value)


@pure
def replace(x: Any, list: Any, values: Any) -> Any:
    """A copy of `x` with `values` in the places that `list` picks: by logicals, names, or numbers from 1.

    >>> x = c(4, -1, 7)
    >>> print_(replace(x, x < 0, NA))
    [1]  4 NA  7
    """
    return r_assign(r_copy(None if x is None else as_value(x)), list, value=values)

"""Putting values together: `c`, `list_`, `unlist` and `append`."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rstyle.values.atoms import (
    as_value,
    copy_of,
    elements,
    factor_numbers,
    is_opaque,
    join,
    method_for,
    take,
)
from rstyle.values.attributes import classed, names_of
from rstyle.values.categorical import Factor
from rstyle.values.classes import call_generic
from rstyle.values.coerce import FLOAT, as_count, as_flag
from rstyle.values.frame import DataFrame
from rstyle.values.generics import USERS_METHODS, has_users_method, inherits
from rstyle.values.rlist import RList
from rstyle.values.scalars import DOUBLE_TYPES, NA, REAL_TYPES
from rstyle.values.shaping import flat, roomy, with_names
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector, type_claimed

_SINGLE_TYPES = REAL_TYPES | {bool, np.bool_}


@traits("joined", of="pooled", labels="keywords", unless="recursive")
def c(*values: Any, recursive: bool = False, use_names: bool = True, **named: Any) -> Any:
    """Combine values into one vector, column by column. Keywords become names.

    >>> print_(c(1, c(2, 3), NA))
    [1]  1  2  3 NA
    >>> c(low=1, high=c(2, 3))
      low high1 high2
        1     2     3
    """
    if values and not named:
        for value in values:
            if type(value) not in DOUBLE_TYPES:
                break
        else:
            return np.array(values, FLOAT).view(Vector)
        if type(value) is str and all(type(value) is str for value in values):
            return new_vector(np.array(values, object), "character")
        if (numbers := _bare_numbers(values)) is not None:
            return numbers
    elif any(named) and use_names is True and _are_doubles_together(singles := (*values, *named.values())):
        names = [""] * len(values) + list(map(str, named))
        return new_vector(np.array(singles, FLOAT), None, {"names": names})
    if USERS_METHODS and values and has_users_method("c", values[0]):
        return call_generic("c", c, values, named)
    if own := method_for("c", values[0] if values else next(iter(named.values()), None)):
        return own(*values, use_names=use_names, **named)
    tags = [""] * len(values) + list(named)
    parts = [roomy(Vector(part)) if type(part) is int else part for part in (*values, *named.values())]
    parts = [part.__copy__() if type(part) is DataFrame else part for part in parts]
    whole = roomy(combine(parts, tags, as_flag(recursive, "recursive"), as_flag(use_names, "use_names")))
    is_expression = type(whole) is RList and any(inherits(part, "expression") for part in parts)
    return classed(whole, "expression") if is_expression else whole


def _are_doubles_together(values: Sequence[Any]) -> bool:
    """Whether each is one number or truth value, and some are doubles."""
    types = set(map(type, values))
    return types <= _SINGLE_TYPES and not types.isdisjoint(DOUBLE_TYPES)


def _bare_numbers(values: Sequence[Any]) -> Vector | None:
    """The values end to end, if they are numbers and bare vectors of numbers."""
    parts, types = [], set()
    for value in values:
        if type(value) in REAL_TYPES:
            types.add("double" if type(value) in DOUBLE_TYPES else "integer")
            parts.append(value)
        elif value is NA or type(value) in (bool, np.bool_):
            types.add("logical")
            parts.append(value)
        elif type(value) is np.ndarray and value.dtype is FLOAT and value.ndim == 1:
            types.add("double")
            parts.append(value)
        elif type(value) is Vector and not value._attributes and value.ndim == 1:
            types.add(type_claimed(value))
            parts.append(np.asarray(value))
        elif value is not None:
            return None
    if not types <= {"logical", "integer", "double"} or types <= {"logical"}:
        return None
    return new_vector(np.concatenate(parts, axis=None, dtype=FLOAT), None if "double" in types else "integer")


def combine(
    parts: Iterable[Any], tags: Iterable[str], recursive: bool = False, use_names: bool = True
) -> Any:
    """The parts end to end, named after their tags and their own names. Nothing at all gives None."""
    values, names = [], []
    for part, tag in zip(parts, tags, strict=True):
        value = None if part is None else flat(as_value(part))
        if recursive and isinstance(value, RList) and not is_opaque(part):
            value = combine(value, names_of(value) or [""] * len(value), True, use_names)
        if value is not None:
            values.append(value)
            names.append((tag, names_of(value), len(value)))
    if not values:
        return None
    if use_names and any(tag or own for tag, own, _ in names):
        return with_names(_concatenate(values), [name for part in names for name in _element_names(*part)])
    return _concatenate(values)


def _element_names(tag: str, own: list[str] | None, count: int) -> Sequence[str]:
    own = own or [""] * count
    if not tag:
        return own
    return [f"{tag}.{name}" if name else f"{tag}{i}" if count > 1 else tag for i, name in enumerate(own, 1)]


def _concatenate(values: list[Any]) -> Any:
    if any(isinstance(value, RList) for value in values):
        return RList(item for value in values for item in elements(value))
    if not all(isinstance(value, Factor) for value in values):
        return join([factor_numbers(value) for value in values])
    levels = {level: i for i, level in enumerate(dict.fromkeys(x for f in values for x in f.levels))}
    codes = [np.array([*(levels[level] for level in f.levels), -1])[f.codes] for f in values]
    ordered = all(f.ordered and f.levels == values[0].levels for f in values)
    return Factor(np.concatenate(codes), levels, ordered)


@traits("list", labels="keywords")
def list_(*values: Any, **named: Any) -> RList:
    """R's `list`: elements of any kind, reached by position, by name or as attributes.

    >>> fit = list_(mean=2.5, data=c(1, 4))
    >>> print_(fit.data)
    [1] 1 4
    """
    return RList([*values, *named.values()], [""] * len(values) + list(named) if named else None)


@pure
def unlist(x: Any, recursive: bool = True, use_names: bool = True) -> Any:
    """Flatten a list into one vector.

    >>> unlist(list_(a=1, b=list_(c=2, d=3)))
      a b.c b.d
      1   2   3
    """
    value = RList(x) if isinstance(x, list | tuple) else flat(as_value(x))
    if not isinstance(value, RList) or is_opaque(x) or inherits(x, "expression"):
        return copy_of(x)
    flags, tags = (as_flag(recursive, "recursive"), as_flag(use_names, "use_names")), names_of(value)
    if not tags and (parts := list(value)) and all(map(_is_bare_vector, parts)):
        return join(parts)
    return combine(value, tags or [""] * len(value), *flags)


def _is_bare_vector(x: Any) -> bool:
    return type(x) is Vector and not x._attributes and x._type != "list"


@traits("values", of="same", data="x values")
def append(x: Any, values: Any, after: Any = None) -> Any:
    """Insert `values` after the first `after` elements of `x`, or at its end.

    >>> print_(append(c(1, 2, 3), 9, after=1))
    [1] 1 9 2 3
    """
    if after is None or x is None:
        return c(x, values)
    value = flat(as_value(x))
    early = np.arange(len(value)) < as_count(after, "after")
    return c(take(value, early), values, take(value, ~early))

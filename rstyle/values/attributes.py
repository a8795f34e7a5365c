"""R's attributes, which vectors, factors and lists share: names, dimnames, a class, and any others."""

import keyword
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

import numpy as np

from rstyle.values.generics import find_method
from rstyle.values.number_text import as_text

Names: TypeAlias = list[str] | None
Value = TypeVar("Value", bound="Attributed")

NO_ATTRIBUTES: Mapping[str, Any] = MappingProxyType({})
LABELS = ("names", "dimnames", "dimlabels")
"""The attributes that belong to positions. "dimlabels" are the names of the dimnames, which head a table."""


def python_spelling(name: str) -> str:
    """What is left of a name once R's dots and Python's underscores are alike."""
    return name.replace(".", "_").rstrip("_")


def attribute_name(name: str) -> str:
    """How one of R's names is typed after a dot."""
    return name.replace(".", "_") + "_" * keyword.iskeyword(name)


class Attributed:
    """A value with attributes, which can be read as Python's: `conf.level` as `x.conf_level`.

    Values share their attributes, so these are replaced and never changed in place.
    """

    _attributes = NO_ATTRIBUTES

    def __getattr__(self, name: str) -> Any:
        for known, value in self._attributes.items():
            if python_spelling(known.rpartition(":")[2]) == name:
                return value
        raise AttributeError(f"a {type(self).__name__} has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        own = (python_spelling(name.rpartition(":")[2]) for name in self._attributes)
        return [*super().__dir__(), *own]

    def __repr__(self) -> str:
        return str(find_method("print", self)(self))

    __str__ = __repr__


def attributes_of(x: object) -> Mapping[str, Any]:
    return x._attributes if isinstance(x, Attributed) else NO_ATTRIBUTES


def set_attributes(x: Value, changes: Mapping[str, Any]) -> Value:
    """Change the attributes of a value that the caller owns, and return it. None removes one."""
    merged = x._attributes | changes  # type: ignore[operator]
    for name, value in changes.items():
        if value is None:
            del merged[name]
    x._attributes = merged or NO_ATTRIBUTES
    return x


def classed(x: Value, *classes: str) -> Value:
    """Give a class to a value that the caller owns, and return it."""
    return set_attributes(x, {"class": classes or None})


def labels_of(x: object) -> dict[str, Any]:
    return {name: value for name, value in attributes_of(x).items() if name in LABELS}


def other_attributes(x: object) -> dict[str, Any]:
    return {name: value for name, value in attributes_of(x).items() if name not in LABELS}


def names_of(x: object) -> Names:
    """The names of a vector, factor or list. Never write to them."""
    return attributes_of(x).get("names")


def dimnames_of(array: Any) -> tuple[Names, ...]:
    """A list of names, or None, for each axis. Never write to them."""
    if array.ndim == 1:
        return (names_of(array),)
    dimnames: tuple[Names, ...] = attributes_of(array).get("dimnames") or (None,) * array.ndim
    return dimnames


def dimlabels_of(array: object) -> Names:
    return attributes_of(array).get("dimlabels")


def name_list(names: Any, count: int, argument: str = "names") -> Names:
    """The names as a new list of `count` strings. Numbers read as R prints them, and NA as "<NA>"."""
    if names is None:
        return None
    items = list(names) if isinstance(names, (list, tuple)) else np.ravel(names, order="F").tolist()
    if not items and count:
        return None
    if len(items) != count:
        raise ValueError(f"'{argument}' must have length {count}, not {len(items)}")
    return [item if type(item) is str else _name(item) for item in items]


def _name(item: Any) -> str:
    if isinstance(item, str):
        return str(item)
    return "<NA>" if item is None or item != item else as_text(item)


def unknown_name(name: str, names: Names) -> str:
    return f"{str(name)!r} is not among the names {(names or [])[:20]}"

"""R's list: values of any kind, reached by position, by name or as attributes."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from rstyle.values.attributes import (
    Attributed,
    attribute_name,
    name_list,
    names_of,
    python_spelling,
    set_attributes,
    unknown_name,
)
from rstyle.values.generics import find_method
from rstyle.values.operator_methods import with_operators
from rstyle.values.scalars import LazyField
from rstyle.values.vector import Vector

_FEW = 16  # names that are quicker to search than to index


def _held(value: Any) -> Any:
    """What a list holds for a value: an array of numbers or strings as a Vector, and all else as it is."""
    return (
        Vector(value) if type(value) is np.ndarray and value.ndim and value.dtype.kind in "bifcU" else value
    )


def _given(value: Any) -> Any:
    return value.value() if isinstance(value, LazyField) else value


@functools.lru_cache(256)
def _respelled_position(names: tuple[str, ...], name: str) -> int | None:
    """Remembered, since a simulation asks each of many results for the same `p_value`."""
    wanted = python_spelling(name)
    return next((at for at, known in enumerate(names) if known and python_spelling(known) == wanted), None)


@with_operators
class RList(Attributed):
    """A list with optional names. `x.p_value`, `x["p_value"]` and `x["p.value"]` are the same element.

    Iterating gives the values. There are no public methods, so that any name is free for an element.
    """

    _values: list[Any]
    _places: tuple[dict[str, int], dict[str, int]] | None = None

    def __init__(self, values: Iterable[Any] = (), names: Any = None) -> None:
        held = vars(self)["_values"] = list(map(_held, values))
        if (names := name_list(names, len(held))) is not None:
            vars(self)["_attributes"] = {"names": names}  # the list's own, which grow with it

    def _index(self) -> tuple[dict[str, int], dict[str, int]]:
        """The first position of each name, and of each name in Python's spelling."""
        if self._places is None:
            self._places = {}, {}
            for position, name in enumerate(names_of(self) or []):
                self._enter(name, position)
        return self._places

    def _enter(self, name: str, position: int) -> None:
        if name and self._places:
            self._places[0].setdefault(name, position)
            self._places[1].setdefault(python_spelling(name), position)

    def _exact(self, name: str) -> int | None:
        if self._places is None and len(names := self._attributes.get("names", ())) <= _FEW:
            return names.index(name) if name and name in names else None
        return self._index()[0].get(name)

    def _find(self, name: str) -> int | None:
        if (exact := self._exact(name)) is not None:
            return exact
        if self._places is None:  # so the names are few
            return _respelled_position(tuple(self._attributes.get("names", ())), name)
        return self._places[1].get(python_spelling(name))

    def _position(self, key: Any) -> Any:
        if not isinstance(key, str):
            return key
        if (position := self._find(key)) is None:
            raise KeyError(unknown_name(key, names_of(self)))
        return position

    def _append(self, value: Any, name: str = "") -> None:
        if name and names_of(self) is None:
            set_attributes(self, {"names": [""] * len(self)})
        if (names := names_of(self)) is not None:
            self._enter(name, len(names))
            names.append(name)
        self._values.append(_held(value))

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int or type(key) is str:
            return _given(self._values[self._position(key)])
        return find_method("[", self)(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is not str:
            self._values[_one_position(self, key)] = _held(value)
        elif (position := self._find(key)) is None:
            self._append(value, key)
        else:
            self._values[position] = _held(value)

    def __delitem__(self, key: int | str) -> None:
        position = self._position(key)
        del self._values[position]
        if names := names_of(self):
            del names[position]
        self._places = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if (position := self._find(name)) is not None:
            return _given(self._values[position])
        if name == "names":
            return name_list(names_of(self), len(self))
        try:
            return super().__getattr__(name)
        except AttributeError:
            raise AttributeError(unknown_name(name, names_of(self))) from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *map(attribute_name, filter(None, names_of(self) or []))]

    def _ipython_key_completions_(self) -> list[str]:
        return [name for name in names_of(self) or [] if name]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return map(_given, self._values)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def __getstate__(self) -> tuple[list[Any], dict[str, Any]]:
        return self._values, dict(self._attributes)

    def __setstate__(self, state: tuple[list[Any], dict[str, Any]]) -> None:
        values, attributes = state
        self._values = values[:]
        set_attributes(self, attributes | {"names": name_list(attributes.get("names"), len(values))})


def _one_position(x: RList, key: Any) -> int:
    """The position that a whole number, a factor's element or a vector of one name picks."""
    if type(key) is int:
        return key
    position = Vector(np.arange(len(x)), names_of(x))[key]
    if np.size(position) != 1 or position != position:
        raise IndexError("one element of a list is assigned at a time")
    return int(position)

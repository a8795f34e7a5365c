"""R's list: values of any kind, reached by position, by name or as attributes."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from rstyle.values.generics import printed
from rstyle.values.named import Names, name_list


def _python_spelling(name: str) -> str:
    return name.replace(".", "_").rstrip("_")


class RList:
    """A list with optional names. `x.p_value`, `x["p_value"]` and `x["p.value"]` are the same element.

    Iterating gives the values. There are no methods, so that any field name is free but `names`.
    """

    _values: list[Any]
    _names: Names

    def __init__(self, values: Iterable[Any] = (), names: Any = None) -> None:
        values = list(values)
        vars(self).update(_values=values, _names=name_list(names, len(values)))

    @property
    def names(self) -> Names:
        """The elements' names, with "" for an element that has none."""
        return self._names

    @names.setter
    def names(self, names: Any) -> None:
        self._names = name_list(names, len(self))

    def _find(self, name: str) -> int | None:
        names = self._names or []
        if name not in names:
            name, names = _python_spelling(name), [_python_spelling(known) for known in names]
        return names.index(name) if name and name in names else None

    def _position(self, key: Any) -> Any:
        if not isinstance(key, str):
            return key
        if (position := self._find(key)) is None:
            raise KeyError(f"{str(key)!r} is not among the names {(self._names or [])[:20]}")
        return position

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str | int | np.integer):
            return self._values[self._position(key)]
        if not isinstance(key, slice):
            key = [self._position(index) for index in np.asarray(key).tolist()]
        positions = np.arange(len(self))[key].tolist()
        return RList(
            [self._values[i] for i in positions], self._names and [self._names[i] for i in positions]
        )

    def __setitem__(self, key: int | str, value: Any) -> None:
        if isinstance(key, str) and self._find(key) is None:
            self._names = [*(self._names or [""] * len(self)), str(key)]
            self._values.append(value)
        else:
            self._values[self._position(key)] = value

    def __delitem__(self, key: int | str) -> None:
        position = self._position(key)
        del self._values[position]
        if self._names:
            del self._names[position]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if (position := self._find(name)) is None:
            raise AttributeError(f"{name!r} is not among the names {(self._names or [])[:20]}")
        return self._values[position]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name.replace(".", "_") for name in self._names or [] if name)]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _values=self._values[:], _names=self._names and self._names[:])
        return twin

    def __str__(self) -> str:
        return printed(self)

    def __repr__(self) -> str:
        return str(self)

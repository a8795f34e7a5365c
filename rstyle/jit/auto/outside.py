"""The variables that a program shares with Python: globals, and those of enclosing functions."""

import ast
import builtins
from collections.abc import Hashable
from types import FunctionType
from typing import Any, NamedTuple

from rstyle.jit.auto.catalogue import home_of
from rstyle.jit.auto.program import Unsupported
from rstyle.jit.auto.sources import definition_of

UNSET: Any = object()


class Place:
    """Where a function finds a name that is not its own."""

    def __init__(self, function: Any, name: str) -> None:
        free = function.__code__.co_freevars
        self._function, self._name, self._globals = function, name, function.__globals__
        self._cell = function.__closure__[free.index(name)] if name in free else None
        self.identity: Hashable = (id(self._globals), name) if self._cell is None else id(self._cell)

    def get(self) -> Any:
        if self._cell is None:
            value = self._globals.get(self._name, UNSET)
            return getattr(builtins, self._name, UNSET) if value is UNSET else value
        try:
            return self._cell.cell_contents
        except ValueError:
            return UNSET

    def holds(self, definition: ast.AST) -> bool:
        """Whether running a `def` here, in the function's scope, would only make again what is here."""
        value = self.get()
        try:
            if not is_users(value) or definition_of(value.__code__) is not definition:
                return False
        except Unsupported:
            return False
        return value.__globals__ is self._globals and all(
            Place(value, name).identity == Place(self._function, name).identity
            for name in value.__code__.co_freevars
        )

    def set(self, value: object) -> None:
        if self._cell is None:
            self._globals[self._name] = value
        else:
            self._cell.cell_contents = value


def is_users(function: object) -> bool:
    return type(function) is FunctionType and not home_of(function)


def defaults_of(function: Any) -> list[Any]:
    return [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]


def _essence(function: Any) -> list[object]:
    """What a program relies on in a function. A closure that is made again has the same."""
    if type(function) in (tuple, dict):  # `*args` or `**kwargs`
        return [type(function), len(function), *(function if type(function) is dict else ())]
    return [function.__code__, *defaults_of(function)] if is_users(function) else [function]


class _Use(NamedTuple):
    owner: int  # a position among the functions
    name: str
    first: int  # the first use of the same place
    essence: list[object] | None  # of a function, and None for data


class Outside:
    """The names that were looked up in making a program, so that they can be looked up again for each run."""

    def __init__(self, root: Any) -> None:
        self._root = _essence(root)
        self.functions = [root]
        self._uses: list[_Use] = []
        self._firsts: dict[Hashable, int] = {}

    def note(self, owner: int, name: str, function: Any = None) -> int:
        """Record a use of data or of a function, and give the number of its place."""
        first = self._firsts.setdefault(Place(self.functions[owner], name).identity, len(self._uses))
        self._uses.append(_Use(owner, name, first, None if function is None else _essence(function)))
        if is_users(function):
            self.functions.append(function)
        return first

    def number_of(self, place: Place) -> int:
        return self._firsts[place.identity]

    def places(self, root: Any) -> list[Place] | None:
        """Each use's place as it is now, or None if the program no longer fits."""
        functions, places = [root], []
        firsts: dict[Hashable, int] = {}
        if not _are_same(_essence(root), self._root):
            return None
        for position, (owner, name, first, essence) in enumerate(self._uses):
            places.append(place := Place(functions[owner], name))
            if firsts.setdefault(place.identity, position) != first:
                return None
            if essence and (function := place.get()) is not essence[0]:  # as a library's function is
                if not _are_same(_essence(function), essence):
                    return None
                if is_users(function):
                    functions.append(function)
        return places


def _are_same(these: list[object], those: list[object]) -> bool:
    return list(map(id, these)) == list(map(id, those))

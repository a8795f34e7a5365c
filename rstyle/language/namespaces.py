"""Python's own variables, seen as R's environments: a module's, and those that a function has captured."""

import inspect
from collections.abc import Iterator, MutableMapping
from typing import Any

from rstyle.language.calls import r_force
from rstyle.language.lookup import spellings
from rstyle.language.spelling import python_keyword
from rstyle.values.conditions import users_frame
from rstyle.values.environment import Environment
from rstyle.values.keywords import PUBLISHED, is_packaged
from rstyle.values.traits import pure

_GLOBAL = "__r_global__"


class _Variables(MutableMapping[str, Any]):
    """A module's variables by their names in R, without what it has imported from rstyle."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace

    def _is_users(self, key: str) -> bool:
        value = self.namespace.get(key, ...)
        is_ours = value is PUBLISHED.get(key, ...) or is_packaged(key, value)
        return value is not ... and not is_ours and not inspect.ismodule(value)

    def _key(self, name: str) -> str:
        new = python_keyword(name)
        return next(filter(self._is_users, spellings(name)), new + "_" * (new in PUBLISHED))

    def __getitem__(self, name: str) -> Any:
        if not self._is_users(key := self._key(name)):
            raise KeyError(name)
        return self.namespace[key]

    def __setitem__(self, name: str, value: Any) -> None:
        self.namespace[self._key(name)] = value

    def __delitem__(self, name: str) -> None:
        del self.namespace[self._key(name)]

    def __iter__(self) -> Iterator[str]:
        return iter([key for key in self.namespace if key[0] != "_" and self._is_users(key)])

    def __len__(self) -> int:
        return len(list(iter(self)))


class _Captured(_Variables):
    """Python keeps only those variables that the function uses, so of any other nothing can be said."""

    def __getitem__(self, name: str) -> Any:
        if not self._is_users(key := self._key(name)):
            raise ValueError(f"the function does not use {name!r}, so its environment has not kept it")
        return r_force(self.namespace[key])

    def _refuse(self, *_: Any) -> Any:
        raise ValueError("a function's environment can only be read, a variable at a time")

    __setitem__ = __delitem__ = __iter__ = _refuse


class _Global(Environment):
    def __reduce__(self) -> Any:
        return globalenv, ()


def _global_of(namespace: dict[str, Any]) -> Environment:
    if _GLOBAL not in namespace:
        namespace[_GLOBAL] = _Global(_Variables(namespace), None, "R_GlobalEnv")
    return namespace[_GLOBAL]  # type: ignore[no-any-return]


def is_global(environment: Environment) -> bool:
    return isinstance(environment, _Global)


@pure
def globalenv() -> Environment:
    """The variables of the module or notebook from which this is called.

    >>> n_obs = 5
    >>> globalenv()["n.obs"]
    5
    """
    return _global_of(users_frame().f_globals)


@pure
def environment(fun: Any) -> Environment:
    """Where a function was made. Of a closure's variables, those that it uses can be read.

    >>> def power(k):
    ...     return lambda x: x**k
    >>> environment(power(3)).k
    3
    """
    if not inspect.isfunction(function := inspect.unwrap(fun)):
        raise TypeError("'fun' must be a function")
    outermost = _global_of(function.__globals__)
    if "<locals>" not in function.__code__.co_qualname:
        return outermost
    return Environment(_Captured(dict(inspect.getclosurevars(function).nonlocals)), outermost)

"""A Vector's operators and subscripts, in two tiers.

They start as the Python methods, which cost about a microsecond. Once they have been called often enough,
a compiled entry stands in front of each, and hands back to the method whatever it cannot take.
"""

import functools
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from rstyle.engine import tiers
from rstyle.values.vector import Vector

SECONDS_SAVED = 1e-6  # by each compiled call
CALLS_PER_CHARGE = 64

OPERATORS = ("add", "sub", "mul", "mod", "truediv", "pow", "and", "or", "eq", "ne", "lt", "le", "gt", "ge")
_NAMES = (*OPERATORS, *(f"r{name}" for name in OPERATORS[:5]), "getitem", "setitem")
IN_PYTHON = {name: getattr(Vector, f"__{name}__") for name in _NAMES}


def _build(cached_only: bool) -> Any:
    from rstyle.engine.compiler.vector_entries import vector_entries

    return vector_entries(IN_PYTHON, OPERATORS, cached_only)


_promotion = tiers.Promotion(_build, "short calls")


def _install(methods: Mapping[str, Any]) -> None:
    for name, method in methods.items():
        setattr(Vector, f"__{name}__", method)


def _charge() -> None:
    _promotion.charge(CALLS_PER_CHARGE * SECONDS_SAVED)
    if entries := _promotion.due():
        _install(entries)
        tiers.on_change.append(count_calls)


def _counted(method: Callable[..., Any]) -> Callable[..., Any]:
    calls = count(1)

    def with_one(x: Any, y: Any) -> Any:
        if not next(calls) % CALLS_PER_CHARGE:
            _charge()
        return method(x, y)

    def with_two(x: Any, key: Any, value: Any) -> Any:
        if not next(calls) % CALLS_PER_CHARGE:
            _charge()
        return method(x, key, value)

    return functools.wraps(method)(with_two if method is IN_PYTHON["setitem"] else with_one)


def count_calls() -> None:
    """Use the Python methods, and count their calls towards compiling."""
    _install({name: _counted(method) for name, method in IN_PYTHON.items()})

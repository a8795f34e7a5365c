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

SECONDS_PER_OPERATOR, SECONDS_PER_SUBSCRIPT = 1e-6, 3e-7
CALLS_PER_CHARGE = 64

OPERATORS = ("add", "sub", "mul", "mod", "truediv", "pow", "and", "or", "eq", "ne", "lt", "le", "gt", "ge")
_NAMES = (*OPERATORS, "neg", *(f"r{name}" for name in OPERATORS[:5]), "getitem", "setitem")
IN_PYTHON = {name: getattr(Vector, f"__{name}__") for name in _NAMES}


def _jobs() -> Any:
    from rstyle.engine.compiler.vector_entries import vector_jobs

    return vector_jobs()


def _entries(*codes: Any) -> dict[str, Any]:
    from rstyle.engine.compiler.vector_entries import vector_entries

    return vector_entries(IN_PYTHON, (*OPERATORS, "neg"), *codes)


_promotion = tiers.Promotion(_jobs, _entries, "short calls")


def _install(methods: Mapping[str, Any]) -> None:
    for name, method in methods.items():
        setattr(Vector, f"__{name}__", method)


def _charge(seconds: float) -> None:
    _promotion.charge(CALLS_PER_CHARGE * seconds)
    if entries := _promotion.due():
        _install(entries)
        tiers.on_change.append(count_calls)


def _counted(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    calls, seconds = count(1), SECONDS_PER_SUBSCRIPT if name.endswith("item") else SECONDS_PER_OPERATOR

    def with_none(x: Any) -> Any:
        if not next(calls) % CALLS_PER_CHARGE:
            _charge(seconds)
        return method(x)

    def with_one(x: Any, y: Any) -> Any:
        if not next(calls) % CALLS_PER_CHARGE:
            _charge(seconds)
        return method(x, y)

    def with_two(x: Any, key: Any, value: Any) -> Any:
        if not next(calls) % CALLS_PER_CHARGE:
            _charge(seconds)
        return method(x, key, value)

    counted: Any = {"neg": with_none, "setitem": with_two}.get(name, with_one)
    return functools.wraps(method)(counted)


def count_calls() -> None:
    """Use the Python methods, and count their calls towards compiling."""
    _install({name: _counted(name, method) for name, method in IN_PYTHON.items()})

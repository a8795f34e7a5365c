"""What goes into a function's machine code: its bytecode and constants, and those of all that it calls."""

from collections.abc import Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from rstyle.engine.compiler.memory import PYTHON_FUNCTIONS
from rstyle.engine.kernel import KERNELS


def global_names(code: CodeType) -> Iterator[str]:
    """The names that the code, and any code nested in it, may look up."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def _describe(value: object, seen: dict[Any, None]) -> Iterator[object]:
    """All that decides what a value compiles to. The functions met on the way are added to `seen`."""
    if isinstance(value, CodeType):
        yield value.co_code, value.co_names
        value = value.co_consts
    if isinstance(value, tuple):
        yield len(value)
        for item in value:
            yield from _describe(item, seen)
    elif isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        yield PYTHON_FUNCTIONS.get(value)
        if value not in seen:
            seen[value] = None
            if value in KERNELS:
                yield from describe_body(value, seen)
    elif isinstance(value, BuiltinFunctionType):
        yield value.__name__
    elif isinstance(value, type):
        yield value.__qualname__, getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
    elif isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, int | float | str | bytes | np.generic | None):
        yield value


def describe_body(function: FunctionType, seen: dict[Any, None]) -> Iterator[object]:
    names = list(global_names(function.__code__))
    values = [function.__globals__.get(name) for name in names]
    ours = [m for m in values if isinstance(m, ModuleType) and m.__name__.startswith("rstyle.")]
    values += [getattr(module, name, None) for module in ours for name in names]
    for value in (function.__code__, function.__defaults__, *values):
        if value is not None:
            yield from _describe(value, seen)

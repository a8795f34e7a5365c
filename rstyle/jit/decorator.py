"""The `@jit` decorator. Nothing heavy is imported until a decorated function is called."""

import functools
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any, ParamSpec, TypeVar

from rstyle.engine.fallback import attempt
from rstyle.jit.decorated import DECORATED

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def jit(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Compile a simulation loop. It continues the same random stream, and returns what it did before.

    The function may use numbers, NumPy arrays, the d, p, q and r functions, `sample`, the maths functions,
    `c`, `numeric`, `sum` and `mean`. Plain functions that it calls, or is given, are compiled with it.
    Globals are read at every call, and an index out of range raises. The machine code is cached on disk.

    >>> @jit
    ... def walk(steps):
    ...     position = 0.0
    ...     for _ in range(steps):
    ...         position += runif(1, min=-1)
    ...     return position
    >>> set_seed(1)
    >>> print_(walk(1000))
    [1] -0.6166546
    """
    if not inspect.isfunction(function):
        raise TypeError(f"'function' must be a plain Python function, not {function!r}")
    if function in DECORATED:
        return function
    signature = inspect.signature(function, follow_wrapped=False)
    programs = _programs_of(function.__code__)

    @functools.wraps(function)
    def compiled(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        run = attempt("@jit", _load_runner)
        if run is None:
            return function(*args, **kwargs)
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return run(function, bound, programs)

    DECORATED.add(compiled)
    return compiled


@functools.lru_cache(maxsize=128)
def _programs_of(code: CodeType) -> dict[object, Any]:
    """Copies of a function, such as a worker gets with each job, share what has been compiled for it."""
    return {}


def _load_runner() -> Callable[..., Any]:
    from rstyle.jit.running import run

    return run

"""The mark of a kernel: a plain scalar function that the interpreter and numba both run.

To give the same bits in both tiers, a kernel
- calls only other kernels, the functions of `engine.scalar`, `abs`, `min`, `max`, `int`, `float`,
  `len` and `range`;
- writes `power(x, y)` for `x**y`, and `divide(x, y)` where `y` may be zero;
- keeps its constants in numbers and tuples, and returns numbers, tuples or named tuples;
- raises nothing, unless it is run as a `Routine`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: dict[Callable[..., Any], bool] = {}
"""Every kernel, and whether it is always inlined."""


def kernel(function: Function) -> Function:
    """Let compiled code call this function. The function itself is unchanged."""
    KERNELS[function] = False
    return function


def inline_kernel(function: Function) -> Function:
    """A kernel so hot that its callers should hold a copy of it. It must not allocate."""
    KERNELS[function] = True
    return function

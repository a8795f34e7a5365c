"""A kernel with a loop of its own over arrays, run in either tier."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from rstyle.engine.tiers import Promotion

SECONDS_PER_STEP = 2e-7  # a loop's turn in the interpreter


class Routine:
    """Runs a kernel whose arguments are numbers, tuples and arrays.

    The kernel may index and slice its arrays, take their `len`, and make new ones with `np.empty`.
    Compiled, it checks no index and releases the GIL, so `threads.map_chunks` can share it out.
    It is compiled once for each set of argument types.
    """

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self.kernel = kernel
        self._promotions: dict[tuple[object, ...], Promotion[Callable[..., Any]]] = {}

    def run(self, steps: float, *arguments: Any) -> Any:
        """Call the kernel. `steps` is roughly how many turns its loops take in the whole job."""
        types = tuple(map(type_of, arguments))
        promotion = self._promotions.get(types)
        if promotion is None:
            promotion = self._promotions[types] = promotion_of(self.kernel, types)
        if compiled := promotion.due(steps * SECONDS_PER_STEP):
            return compiled(*arguments)
        began = perf_counter()
        answer = self.kernel(*map(_plain, arguments))
        promotion.charge(perf_counter() - began)
        return answer


def promotion_of(kernel: Callable[..., Any], types: tuple[object, ...]) -> Promotion[Callable[..., Any]]:
    """The way to a compiled function that takes arguments of these types, and does not check them."""

    def jobs() -> Any:
        from rstyle.engine.compiler.jobs import Job

        return [Job(kernel, types)]

    return Promotion(jobs, lambda code: code.as_builtin(code.constants))


def type_of(argument: object) -> object:
    if isinstance(argument, np.ndarray):
        flags = argument.flags
        return argument.dtype, argument.ndim, flags.c_contiguous, flags.f_contiguous, flags.writeable
    if isinstance(argument, tuple):
        return type(argument), *map(type_of, argument)
    return float if isinstance(argument, float) else type(argument)


def _plain(argument: object) -> object:
    """The argument in a form that yields Python's numbers, which are quicker than NumPy's and never warn."""
    if isinstance(argument, np.ndarray):
        return argument.data if argument.ndim == 1 else argument
    return argument.item() if isinstance(argument, np.generic) else argument

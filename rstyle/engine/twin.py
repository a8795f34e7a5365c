"""A few NumPy passes, and the one compiled loop that takes their place once they have been run enough."""

import functools
from collections.abc import Callable
from time import perf_counter
from typing import Any

from rstyle.engine.routine import _type_of
from rstyle.engine.tiers import Promotion


class Twin:
    """A kernel, as for `Routine`, and an `equivalent` in NumPy that gives the same bits.

    NumPy is quick enough that no single call repays compiling, so only the time already spent counts.
    """

    def __init__(self, kernel: Callable[..., Any], equivalent: Callable[..., Any]) -> None:
        self.kernel, self.equivalent = kernel, equivalent
        self._promotions: dict[tuple[object, ...], Promotion[Callable[..., Any]]] = {}

    def run(self, *arguments: Any) -> Any:
        types = tuple(map(_type_of, arguments))
        if types not in self._promotions:
            self._promotions[types] = Promotion(functools.partial(self._build, types))
        if compiled := self._promotions[types].due():
            return compiled(*arguments)
        began = perf_counter()
        answer = self.equivalent(*arguments)
        self._promotions[types].charge(perf_counter() - began)
        return answer

    def _build(self, types: tuple[object, ...], cached_only: bool) -> Callable[..., Any] | None:
        from rstyle.engine.compiler.build import compile_routine

        return compile_routine(self.kernel, types, cached_only)

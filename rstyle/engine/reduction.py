"""A kernel that makes one number of a vector, for calls so short that a `Routine`'s checks would show."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from rstyle.engine.routine import promotion_of, type_of
from rstyle.engine.tiers import Promotion, on_change
from rstyle.values.coerce import Floats


class Reduction:
    """`run(numbers)` takes any plain float64 vector. Once the kernel is compiled, `run` is that code itself.

    Until then the numbers go, as a list, to `shortcut`, which gives the kernel's answer or None.
    """

    def __init__(self, kernel: Callable[[Any], float], shortcut: Callable[[list[float]], float | None]):
        self._kernel, self._shortcut = kernel, shortcut
        # Code for a strided, read-only vector serves every other.
        types = (type_of(np.broadcast_to(0.0, 2)),)
        self._promotion: Promotion[Callable[[Floats], float]] = promotion_of(kernel, types)
        self.run: Callable[[Floats], float] = self._in_either_tier

    def _in_either_tier(self, numbers: Floats) -> float:
        if compiled := self._promotion.due():
            self.run = compiled
            on_change.append(lambda: setattr(self, "run", self._in_either_tier))
            return compiled(numbers)
        began, values = perf_counter(), numbers.tolist()
        answer = self._shortcut(values)
        if answer is None:
            answer = self._kernel(values)
        self._promotion.charge(perf_counter() - began)
        return answer

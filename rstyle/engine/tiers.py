"""When to stop interpreting a kernel and compile it.

Compiling costs a second or two, and loading from the cache a few milliseconds once numba is
imported. So a kernel is interpreted until the time spent on it, or about to be, repays that cost.
The choice never changes a result. RSTYLE_TIER=interpreted or RSTYLE_TIER=compiled overrides it.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from rstyle.engine.fallback import Part, attempt
from rstyle.values.coerce import as_choice

Code = TypeVar("Code")

SECONDS_TO_COMPILE = 0.25
SECONDS_TO_IMPORT = 0.3  # by all kernels together, as one import of numba serves them all
SECONDS_TO_LOAD = 0.002
TIERS = ("auto", "interpreted", "compiled")

_tier = as_choice(os.environ.get("RSTYLE_TIER") or "auto", "RSTYLE_TIER", TIERS)
on_change: list[Callable[[], None]] = []
"""Called, and then forgotten, when a tier is forced: each undoes a shortcut to compiled code."""


class Promotion(Generic[Code]):
    """The account of one piece of code's interpreted time, and its compiled form once that is due.

    `build(cached_only, *example)` makes the compiled form, or gives None if it may not compile and has to.
    The example is a call's arguments, for code whose types depend on them.
    """

    _spent_by_all = 0.0

    def __init__(self, build: Callable[..., Code | None], part: Part = "kernels") -> None:
        self._part = part
        self._spent = 0.0
        self._build = build
        self._code: Code | None = None
        self._cache_tried = False

    def charge(self, seconds: float) -> None:
        self._spent += seconds
        Promotion._spent_by_all += seconds

    def due(self, expected: float = 0.0, example: tuple[Any, ...] = ()) -> Code | None:
        """The compiled form, if it is worth having for work that takes `expected` seconds interpreted."""
        if _tier == "interpreted":
            return None
        if self._code is None:
            seconds = self._spent + expected
            if seconds >= SECONDS_TO_COMPILE or _tier == "compiled":
                return self.get(cached_only=False, example=example)
            if (
                seconds >= SECONDS_TO_LOAD
                and not self._cache_tried
                and ("numba" in sys.modules or Promotion._spent_by_all >= SECONDS_TO_IMPORT)
            ):
                self._cache_tried = True
                return self.get(cached_only=True, example=example)
        return self._code

    def get(self, cached_only: bool, example: tuple[Any, ...] = ()) -> Code | None:
        """The compiled form, due or not, unless the compiler cannot be used."""
        if self._code is None:
            self._code = attempt(self._part, lambda: self._build(cached_only, *example))
        return self._code


@contextlib.contextmanager
def forced(tier: str) -> Iterator[None]:
    """Run everything in one tier, "interpreted" or "compiled". For tests and benchmarks."""
    before = _tier
    _switch(as_choice(tier, "tier", TIERS))
    try:
        yield
    finally:
        _switch(before)


def _switch(tier: str) -> None:
    global _tier
    _tier = tier
    while on_change:
        on_change.pop()()

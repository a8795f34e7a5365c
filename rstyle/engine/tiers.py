"""When to stop interpreting a kernel and use its machine code.

Loading it from the cache takes about a millisecond, and is done once interpreting has taken as long.
Compiling it takes a second or two, so another process does that while the interpreter goes on. We wait
only if the call in hand would take longer still, or if earlier runs kept ending before the code was ready.
The choice never changes a result. RSTYLE_TIER=interpreted or RSTYLE_TIER=compiled overrides it.
"""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from rstyle.engine.fallback import Part, attempt
from rstyle.engine.threads import COMPILER_LOCK
from rstyle.values.coerce import as_choice

if TYPE_CHECKING:
    from rstyle.engine.compiler.jobs import Job

Compiled = TypeVar("Compiled")

# How much interpreting, done or about to be, justifies each step.
SECONDS_TO_IMPORT = 0.015  # by all kernels together, as one import of llvmlite serves them all
SECONDS_TO_LOAD = 0.001
SECONDS_TO_ASK = 0.02  # another process to compile
SECONDS_TO_COMPILE = 1.5  # and wait for it
PATIENCE = 3  # or this many times as much, for work that can change tier half way
RUNS_TO_COME = 6  # a script that was run again is taken to be run this often, and so to repay a wait sooner
TIERS = ("auto", "interpreted", "compiled")

_tier = as_choice(os.environ.get("RSTYLE_TIER") or "auto", "RSTYLE_TIER", TIERS)
on_change: list[Callable[[], None]] = []
"""Called, and then forgotten, when a tier is forced: each undoes a shortcut to compiled code."""


class Promotion(Generic[Compiled]):
    """The account of one piece of code's interpreted time, and its compiled form once that is due.

    `plan()` lists the jobs that it needs, and `finish` makes the compiled form from their machine code.
    Code that is slow to compile has `seconds_to_ask`, so that quicker jobs do not queue behind it, and
    `before_waiting`, which can tell the user why the program pauses.
    """

    _spent_by_all = 0.0

    def __init__(
        self,
        plan: Callable[[], Sequence["Job"]],
        finish: Callable[..., Compiled] = lambda code: code,
        part: Part = "kernels",
        seconds_to_compile: float = SECONDS_TO_COMPILE,
        seconds_to_ask: float = 0.0,
        before_waiting: Callable[[], None] = lambda: None,
    ) -> None:
        self._before_waiting = before_waiting
        self._plan, self._finish, self._part = plan, finish, part
        self._seconds_to_compile, self._seconds_to_ask = seconds_to_compile, seconds_to_ask
        self._spent = self._spent_at_last_look = self._noted = 0.0
        self._jobs: Sequence[Job] = ()
        self._compiled: Compiled | None = None

    def charge(self, seconds: float) -> None:
        self._spent += seconds
        Promotion._spent_by_all += seconds

    def due(self, expected: float = 0.0, can_switch: bool = False) -> Compiled | None:
        """The compiled form, if it is worth having for work that takes `expected` seconds interpreted.

        Work that `can_switch` asks again as it goes, so it gains little by waiting.
        """
        if _tier != "auto":
            return self.get() if _tier == "compiled" else None
        if (
            self._compiled is None
            and self._spent - self._spent_at_last_look + expected >= SECONDS_TO_LOAD
            and Promotion._spent_by_all + expected >= SECONDS_TO_IMPORT
        ):
            self._look(expected, PATIENCE if can_switch else 1)
        return self._compiled

    def get(self) -> Compiled | None:
        """The compiled form, due or not, unless the compiler cannot be used."""
        if self._compiled is None:
            self._look(float("inf"))
        return self._compiled

    def _look(self, expected: float, patience: int = 1) -> None:
        self._spent_at_last_look = self._spent
        Promotion._spent_by_all += SECONDS_TO_IMPORT  # which is now paid
        with COMPILER_LOCK:
            if self._compiled is None and os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0"):
                self._compiled = attempt(self._part, lambda: self._obtain(expected, patience))

    def _obtain(self, expected: float, patience: int) -> Compiled | None:
        self._jobs = self._jobs or self._plan()
        missing = [job for job in self._jobs if not job.load()]
        if missing:
            if not self._should_wait(missing, expected, patience):
                return None
            self._before_waiting()
        return self._finish(*(job.load_or_compile() for job in self._jobs))

    def _should_wait(self, missing: Sequence["Job"], expected: float, patience: int) -> bool:
        """Whether to compile here and now. If not, and the work is long enough, another process is asked."""
        seconds = self._spent + expected
        if seconds < SECONDS_TO_ASK:
            return False
        lost = max(job.seconds_lost for job in missing)
        if expected / patience + RUNS_TO_COME * lost >= self._seconds_to_compile:
            return True
        from rstyle.engine.compiler.background import has_in_hand

        if seconds - self._noted >= SECONDS_TO_ASK:  # as it goes, since a worker has no chance at exit
            for job in missing:
                job.note_loss(seconds - self._noted)
            self._noted = seconds
        if seconds < self._seconds_to_ask:
            return False
        return not all(map(has_in_hand, missing)) and seconds >= self._seconds_to_compile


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

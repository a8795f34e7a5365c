"""When to hand a loop's turns to the machine: once they have taken long enough, and while that pays.

RSTYLE_AUTOJIT=off in the environment leaves every loop to Python, and `always` hands over all that can be.
"""

import itertools
import math
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FunctionType
from typing import Any

from rstyle.engine import handover
from rstyle.values.coerce import as_choice
from rstyle.values.generics import USERS_METHODS
from rstyle.values.vector import Vector

mode = as_choice(os.environ.get("RSTYLE_AUTOJIT") or "auto", "RSTYLE_AUTOJIT", ("auto", "off", "always"))

# In seconds of interpreted work:
WORTH_A_PROGRAM = 0.03
WORTH_A_RUN = 2e-4
BETWEEN_LOOKS = 1e-3
ALLOWANCE = 0.03  # what a loop may lose on the machine before it is left to Python for good
RUN_PER_LOOK = 30  # Python is timed again as kernels load, once the machine has run this many looks' worth
_ENDLESS = range(2**62)
_MOST_TURNS = 1 << 20
_MOST_PROGRAMS = 20  # for one loop, whose functions may be redefined

clock = time.perf_counter if sys.platform == "win32" else time.thread_time  # which is coarse on Windows


class Site:
    """The account of one loop, or of one function that is called for each of many items."""

    def __init__(self, code: object, call: Any = None) -> None:
        self._code, self._call = code, call  # holding the code keeps its `id` from being used again
        self.seconds_per_turn = math.inf
        """Interpreted. It is 0 for a loop that is left to Python."""
        self.spent = self._charged = self._gained = self._since_look = 0.0
        self._looks = self._programs = 0
        self.unsettled = 0
        """Single turns that the machine has taken for a solver, and `gain` has yet to count."""
        self.seconds_per_answer = 0.0
        """What such a turn costs."""
        self.loads = 0
        """How often a solver has asked for the machine."""
        self._stride = 1
        self.runner: Any = None

    def parts(
        self, items: Any, root: Any, extras: Sequence[Any] = (), results: Any = None, seeds: Any = None
    ) -> Iterator[Any]:
        """The runs of items that Python must take. The machine takes the rest, and adds to `results`."""
        start, count = 0, 1
        while start < len(items):
            ahead = 0.0 if items is _ENDLESS else (len(items) - start) * self.seconds_per_turn
            if self.is_due(ahead) and (ready := self.ready(root)):
                (runner, places), part, began = ready, items[start : start + self._stride], clock()
                expected = len(part) * self.seconds_per_turn
                deadline = math.inf if mode == "always" else began + 2 * expected + ALLOWANCE
                own = None if seeds is None else seeds[start:]
                outcome = runner.run(places, part, extras, lambda: clock() > deadline, own)  # noqa: B023
                may_go_on = self._settle(outcome.done, clock() - began)
                if outcome.is_over:
                    return
                start, count = start + outcome.done, 1 if outcome.done < len(part) else count
                if outcome.results:
                    results += outcome.results
                if start == len(items) or (may_go_on and outcome.done == len(part)):
                    continue
            if not self.seconds_per_turn:
                yield items[start:]
                return
            part, began = items[start : start + count], clock()
            yield part
            seconds, start = clock() - began + 1e-9, start + count
            self.note(len(part), seconds)
            count = max(1, min(4 * count, int(BETWEEN_LOOKS * len(part) / seconds)))

    def note(self, turns: int, seconds: float) -> None:
        """Account for interpreted turns."""
        self.spent, self._looks, self._since_look = self.spent + seconds, self._looks + 1, 0.0
        # A sudden rise is most likely an import, or the loading of a kernel, which happens once.
        self.seconds_per_turn = min(seconds / turns, 2 * self.seconds_per_turn)

    def is_due(self, ahead: float) -> bool:
        if not self.seconds_per_turn or USERS_METHODS:  # a user's method could stand behind any call
            return False
        return mode == "always" or (self._looks > 1 and self.spent + ahead > WORTH_A_PROGRAM)

    def ready(self, root: Any) -> Any:
        """The program's runner and variables, if there is a program and it is ready to run."""
        from rstyle.jit.auto.program import Unsupported
        from rstyle.jit.auto.runner import Runner
        from rstyle.jit.auto.statements import Call, assemble

        while not (runner := self.runner) or (places := runner.program.outside.places(root)) is None:
            self._programs += 1
            try:
                if self._programs > _MOST_PROGRAMS:
                    raise Unsupported
                self.runner = Runner(assemble(root, self._call and Call(*self._call)))
            except (Unsupported, RecursionError):
                self.seconds_per_turn = 0.0
                return None
            self._stride = int(min(max(1, 10 * ALLOWANCE / (self.seconds_per_turn or 1)), _MOST_TURNS))
        spent, self._charged = self.spent - self._charged, self.spent
        # A forecast from the first turns is too rough to wait on, so any compiling is done elsewhere.
        ahead = math.inf if mode == "always" else WORTH_A_PROGRAM
        return (runner, places) if runner.is_ready(spent, ahead) else None

    def _settle(self, done: int, seconds: float) -> bool:
        """Account for a run, and say whether the next may follow with no look at Python's speed."""
        if done == self._stride:
            self._stride = min(8 * done, _MOST_TURNS)
        self.gain(done * self.seconds_per_turn - seconds)
        self._since_look += seconds
        return mode == "always" or self._since_look < RUN_PER_LOOK * max(BETWEEN_LOOKS, self.seconds_per_turn)

    def gain(self, seconds: float) -> None:
        if mode != "always":
            seconds += self.unsettled * (self.seconds_per_turn - self.seconds_per_answer)
            self.unsettled = 0
            self._gained = min(self._gained + seconds, ALLOWANCE)
            if self._gained < -ALLOWANCE:
                self.seconds_per_turn = 0.0


_sites: dict[object, Site] = {}


def turns(handle: FunctionType, items: Any = _ENDLESS) -> Iterable[Any]:
    """What a translation's loop runs over; see `loops.py`."""
    site = _sites.get(id(handle.__code__)) or _sites.setdefault(id(handle.__code__), Site(handle.__code__))
    if items is _ENDLESS:
        if not site.seconds_per_turn:
            return _ENDLESS  # type: ignore[no-any-return]
        parts = itertools.chain.from_iterable(site.parts(_ENDLESS, handle))
        return itertools.chain(range(int(WORTH_A_RUN / site.seconds_per_turn) * (mode != "always")), parts)
    is_sequence = type(items) in (range, list) or (type(items) is Vector and not items._attributes)
    if not is_sequence or not is_worth_a_run(site, items):
        return items  # type: ignore[no-any-return]
    return itertools.chain.from_iterable(site.parts(items, handle))


def is_worth_a_run(site: Site, items: Sequence[Any]) -> bool:
    try:
        return len(items) * site.seconds_per_turn > (0.0 if mode == "always" else WORTH_A_RUN)
    except OverflowError:
        return False


def site_of(function: FunctionType, *call: Any) -> Site:
    """The account of a function that is called in one way; see `statements.Call`."""
    key = id(function.__code__), call
    return _sites.get(key) or _sites.setdefault(key, Site(function.__code__, call))


def quickened(
    interpret: Callable[[Any], list[Any]], function: Any, width: int, args: Sequence[Any], kwargs: Any
) -> Callable[[Any], list[Any]]:
    """`interpret`, which calls the function for each of some items, with the machine's help.

    An item supplies `width` arguments, in a tuple if they are several.
    """
    if mode == "off" or type(function) is not FunctionType:
        return interpret
    site = site_of(function, width, len(args), tuple(kwargs))

    def run(items: Any) -> list[Any]:
        if not is_worth_a_run(site, items):
            return interpret(items)
        results: list[Any] = []
        for part in site.parts(items, function, (*args, *kwargs.values()), results):
            results += interpret(part)
        return results

    return run


handover.calls = quickened

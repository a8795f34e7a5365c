"""The function that a solver is given, on the machine, if it neither draws nor assigns outer variables.

The variables that it reads are loaded once for the solver's whole search, and again after Python has
evaluated any of a solver's functions, since that may have changed them.
"""

import functools
import math
import threading
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

import numpy as np

from rstyle.engine import handover
from rstyle.jit.auto import codes, hot

_MOST_UNTIMED = 16
_MOST_TIMED = 64
_SECONDS_PER_STEP = 7e-7  # what an interpreted solver spends between two values, for each parameter
_LONGEST_SEARCH = 0.25  # in seconds of interpreted work, since a compiled search does not hear Ctrl-C
_MOST_PARAMETERS = 50  # with more, the solver's own algebra could take too long
_SLOW = 1e-4  # beside a function that takes so long, the solver costs nothing
_SECONDS_UNTIL_TIMED = 2e-5  # a guess at the time for one value, of a function that is tried again
_LOADS_BEFORE_A_RETRY = 1024
_LOADS_PER_TIMING = 31  # the clock costs too much to read every time

_lock = threading.Lock()
_loaded: list[object] = [None]  # the search whose variables the machine has


@functools.cache
def _searches() -> Any:
    from rstyle.jit.auto import searches

    return searches


@functools.cache
def _seconds_to_time() -> float:
    """What the clock adds to a timing, which can be more than a simple function takes."""
    return min(-hot.clock() + hot.clock() for _ in range(5))


class _Interpreted(handover.Objective):
    def evaluate(self, x: Any) -> Any:
        try:
            return self.interpret(x)
        finally:
            _loaded[0] = None


class _Search(_Interpreted):
    """One solver's calls of one function."""

    _runner: Any = None
    _untimed = 0
    _is_timed = False
    _step = 0.0  # the solver's own seconds for each value, if they too could be saved

    def __init__(self, interpret: Callable[[Any], Any], function: Any, site: hot.Site, extras: Sequence[Any]):
        self.interpret, self._function, self._site, self._extras = interpret, function, site, extras

    def evaluate(self, x: Any) -> Any:
        if (_loaded[0] is self or not self._untimed) and _lock.acquire(False):
            try:
                if _loaded[0] is self or self._load():
                    runner, site = self._runner, self._site
                    # One turn stands for many, unless it is an integral's scan of very many points.
                    began = site.unsettled == 1 and np.size(x) <= _MOST_TIMED and hot.clock()
                    runner.program.point.write(x)
                    if (reason := runner.start_one()) == codes.AT_LIMIT or self._finishes(reason):
                        answer = runner.program.results.read()
                        if began and reason == codes.AT_LIMIT:
                            site.seconds_per_answer += (hot.clock() - began - site.seconds_per_answer) / 8
                        site.unsettled += 1
                        return answer
            finally:
                _lock.release()
        return self._in_python(x)

    def search(self, kernel: Callable[..., Any], goal: handover.Goal, arguments: tuple[Any, ...]) -> Any:
        if not _lock.acquire(False):
            return None
        try:
            run = self._prepare(kernel, goal, arguments)
            return run and self._answer(run)
        finally:
            _lock.release()

    def repeated(
        self, kernel: Callable[..., Any], goal: handover.Goal, arguments: tuple[Any, ...]
    ) -> Callable[[], Any]:
        run: Any = None
        prepared_for = None

        def search() -> Any:
            nonlocal run, prepared_for
            if not _lock.acquire(False):
                return None
            try:
                if _loaded[0] is not self or self._runner is not prepared_for or not run:
                    run, prepared_for = self._prepare(kernel, goal, arguments), self._runner
                return run and self._answer(run)
            finally:
                _lock.release()

        return search

    def _prepare(self, kernel: Callable[..., Any], goal: handover.Goal, arguments: tuple[Any, ...]) -> Any:
        """What runs the search, with the program loaded, or None if the interpreter is to do it."""
        size, site, is_forced = len(goal.scales), self._site, hot.mode == "always"
        self._step = _SECONDS_PER_STEP * size
        if size > _MOST_PARAMETERS or not (_loaded[0] is self or (not self._untimed and self._load())):
            return None
        per_turn = self._step + (0.0 if is_forced else max(site.seconds_per_turn - _seconds_to_time(), 0.0))
        if per_turn > _SLOW:
            return None
        search, most_turns = _searches().search_of(kernel), int(_LONGEST_SEARCH / per_turn)
        run = search.prepare(self._runner, goal, arguments, most_turns, math.inf if is_forced else 0.0)
        if not run:
            search.promotion.charge(goal.usual_turns * per_turn)
            site.gain(hot.ALLOWANCE)  # so that the machine is not given up before the search is compiled
        return run

    def _answer(self, run: Callable[[], tuple[Any, int]]) -> Any:
        began = self._is_timed and hot.clock()
        answer, turns = run()
        if began:
            saved = turns * (self._step + self._site.seconds_per_turn - _seconds_to_time())
            self._note_gain(saved - (hot.clock() - began))
        return answer if turns else None

    def _note_gain(self, seconds: float) -> None:
        """One timing stands for many, but one pause, as for garbage, must not make us give the machine up."""
        self._site.gain(max(_LOADS_PER_TIMING * seconds, -hot.ALLOWANCE / 4))

    def _in_python(self, x: Any) -> Any:
        if self._untimed:
            self._untimed -= 1
            return super().evaluate(x)
        began = hot.clock()
        answer = super().evaluate(x)
        self._untimed = 0 if hot.mode == "always" else _MOST_UNTIMED
        self._site.note(1 + self._untimed, (1 + self._untimed) * (hot.clock() - began + 1e-9))
        self._site.spent += (1 + self._untimed) * self._step
        return answer

    def _load(self) -> bool:
        site = self._site
        site.loads += 1
        # Python gets quicker as its kernels are compiled, so now and then it is timed again.
        if (site.loads % 128 < 3 and hot.mode != "always") or not site.is_due(0.0):
            return False
        runner, self._is_timed = site.runner, site.loads % _LOADS_PER_TIMING == 0
        began = self._is_timed and hot.clock()
        places = runner.program.outside.places(self._function) if runner and runner.is_linked else None
        if places is None:
            if not (ready := site.ready(self._function)):
                return False
            (runner, places), began = ready, False  # making a program is not part of a usual load
            if runner.program.draws or runner.program.assigned:
                site.seconds_per_turn = 0.0
                return False
        runner.load(places, self._extras)
        self._runner, _loaded[0] = runner, self
        if began:
            self._note_gain(began - hot.clock())
        return True

    def _finishes(self, reason: int) -> bool:
        began = hot.clock()
        is_answered = self._runner.finish_one(reason)
        self._site.gain(began - hot.clock())
        return bool(is_answered and self._site.seconds_per_turn)


def _has_another_chance(site: hot.Site) -> bool:
    """Whether a function that proved slower on the machine is tried again; the gaps between tries double.

    It may have been slow only for the values that it held then, as `x**n` is while `n` is 0 or 1.
    """
    site.loads += 1
    runner, is_due = site.runner, site.loads >= _LOADS_BEFORE_A_RETRY and site.loads.bit_count() == 1
    if not (is_due and runner) or runner.program.draws or runner.program.assigned:
        return False
    site.seconds_per_turn, site.unsettled = _SECONDS_UNTIL_TIMED, 0
    site.gain(2 * hot.ALLOWANCE)
    return bool(site.seconds_per_turn)


def quickened(interpret: Callable[[Any], Any], function: Any, args: Sequence[Any], kwargs: Any) -> Any:
    """`interpret`, which calls the function with a point and the other arguments, with the machine's help."""
    if hot.mode == "off":
        return interpret
    if type(function) is FunctionType:
        site = hot.site_of(function, 0, len(args), tuple(kwargs), True)
        if site.seconds_per_turn or _has_another_chance(site):
            return _Search(interpret, function, site, (*args, *kwargs.values())).evaluate
    return _Interpreted(interpret).evaluate


handover.objective = quickened

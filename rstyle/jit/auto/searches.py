"""A solver's whole search in compiled code, which calls the machine for each value.

`handover.Objective.search` says what a search looks like. Each is compiled once, for all functions, since it
reaches the machine and the program by their addresses. If the machine needs Python, the search is
*abandoned*, and the interpreter does it again. Raising an exception would import numba, so instead every
value from then on is the lowest finite number, on which a minimiser soon stops.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from rstyle.engine.compiler.jobs import Job
from rstyle.engine.compiler.memory import call_address, floats_at, words_at
from rstyle.engine.handover import Goal
from rstyle.engine.kernel import kernel
from rstyle.engine.routine import type_of
from rstyle.engine.scalar import inf
from rstyle.engine.tiers import Promotion
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DATA, DONE, KIND, ROOM, ROWS, SIZE
from rstyle.jit.auto.runner import Runner
from rstyle.values.conditions import recycling_refused

Link: TypeAlias = tuple[tuple[int, int, int, int, int], int, int, float, bool]
"""`Runner.addresses`, the kind of a point, the most values to ask for, and two fields of the `Goal`."""
Run: TypeAlias = Callable[[], tuple[Any, int]]
"""Gives a search's answer and how many values it asked for. That is 0 if it was abandoned."""

_NOT_NUMBERS = codes.OPAQUE | codes.TEXT | codes.NOTHING | codes.EVERYTHING
_ABANDONED = 1 << 62  # in place of the count of turns
_LOWEST = -sys.float_info.max


@kernel
def _value(problem: tuple[Link, Any], x: Any) -> float:
    (addresses, kind, most_turns, divisor, may_be_infinite), scales = problem
    machine, state_address, first_step, point_address, result_address = addresses
    state, point, result = words_at(state_address), words_at(point_address), words_at(result_address)
    if state[DONE] < most_turns and len(x) <= point[ROOM]:
        point[KIND], point[SIZE], point[ROWS] = kind, len(x), len(x)
        for i in range(len(x)):
            floats_at(point[DATA])[i] = x[i] * scales[i]
        state[codes.AT] = first_step
        if call_address(machine, (state_address,)) == codes.AT_LIMIT:
            number: float = floats_at(result[DATA])[0]
            is_usable = abs(number) < inf or (may_be_infinite and number == number)
            if is_usable and result[SIZE] == 1 and not result[KIND] & _NOT_NUMBERS:
                return number / divisor
    state[DONE] = _ABANDONED
    return _LOWEST


search: Any = None  # each job has its own


def _template(link: Link, setting: bool, scales: Any, arguments: tuple[Any, ...]) -> tuple[Any, int]:
    state = words_at(link[0][1])
    state[codes.SETTING], state[DONE] = setting, 0
    answer = search(_value, (link, scales), None, *arguments)
    return answer, 0 if state[DONE] == _ABANDONED else state[DONE]


class Search:
    """One algorithm's compiled form. It is always given the same types of arguments."""

    def __init__(self, algorithm: Callable[..., Any]) -> None:
        self._algorithm = algorithm
        self._operands: tuple[Any, ...] = ()
        self.promotion: Promotion[Any] = Promotion(
            self._jobs, lambda code: code.as_builtin(code.constants), part="hot loops"
        )

    def _jobs(self) -> list[Job]:
        return [Job(_template, tuple(map(type_of, self._operands)), search=self._algorithm)]

    def prepare(
        self, runner: Runner, goal: Goal, arguments: tuple[Any, ...], most_turns: int, ahead: float
    ) -> Run | None:
        """What runs the search on a loaded program, once the code is ready."""
        point = runner.program.point
        point.write(goal.example)
        link = runner.addresses, point.words[KIND], most_turns, goal.divisor, goal.may_be_infinite
        self._operands = link, recycling_refused.get(), np.array(goal.scales), arguments
        compiled = self.promotion.due(ahead)
        return functools.partial(compiled, *self._operands) if compiled else None


search_of = functools.cache(Search)

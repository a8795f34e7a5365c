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
def _has_room(link: Link, size: int) -> bool:
    """Whether the search may go on, with a point of this size. Its elements are then to be written."""
    (_, state_address, _, point_address, _), kind, most_turns, _, _ = link
    point = words_at(point_address)
    if words_at(state_address)[DONE] >= most_turns or size > point[ROOM]:
        return False
    point[KIND], point[SIZE], point[ROWS] = kind, size, size
    return True


@kernel
def _gives(link: Link, size: int) -> bool:
    """Run the machine, and say whether the result is so many numbers."""
    machine, state_address, first_step, _, result_address = link[0]
    words_at(state_address)[codes.AT], result = first_step, words_at(result_address)
    has_ended = call_address(machine, (state_address,)) == codes.AT_LIMIT
    return bool(has_ended and result[SIZE] == size and not result[KIND] & _NOT_NUMBERS)


@kernel
def _value(problem: tuple[Link, Any], x: Any) -> float:
    link, scales = problem
    (_, state_address, _, point_address, result_address), _, _, divisor, may_be_infinite = link
    if _has_room(link, len(x)):
        for i in range(len(x)):
            floats_at(words_at(point_address)[DATA])[i] = x[i] * scales[i]
        if _gives(link, 1):
            number: float = floats_at(words_at(result_address)[DATA])[0]
            if abs(number) < inf or (may_be_infinite and number == number):
                return number / divisor
    words_at(state_address)[DONE] = _ABANDONED
    return _LOWEST


@kernel
def _values(problem: tuple[Link, Any], samples: Any, start: int, end: int) -> bool:
    """What stands for `_value` when the goal is `Sampling`."""
    link = problem[0]
    _, state_address, _, point_address, result_address = link[0]
    if _has_room(link, end - start):
        for i in range(end - start):
            floats_at(words_at(point_address)[DATA])[i] = samples[0, start + i]
        if _gives(link, end - start) and not words_at(result_address)[KIND] & codes.MATRIX:
            for i in range(end - start):
                samples[1, start + i] = floats_at(words_at(result_address)[DATA])[i]
            return True
    words_at(state_address)[DONE] = _ABANDONED
    return False


search: Any = None  # each job has its own


def _template(link: Link, setting: bool, scales: Any, arguments: tuple[Any, ...]) -> tuple[Any, int]:
    state = words_at(link[0][1])
    state[codes.SETTING], state[DONE] = setting, 0
    answer = search(_value, (link, scales), None, *arguments)
    return answer, 0 if state[DONE] == _ABANDONED else state[DONE]


class Search:
    """One algorithm's compiled form. It is always given the same types of arguments."""

    def __init__(self, algorithm: Callable[..., Any], is_sampling: bool) -> None:
        self._algorithm, self._is_sampling = algorithm, is_sampling
        self._operands: tuple[Any, ...] = ()
        self._goal: Goal | None = None
        self.promotion: Promotion[Any] = Promotion(
            self._jobs, lambda code: code.as_builtin(code.constants), part="hot loops"
        )

    def _jobs(self) -> list[Job]:
        types = tuple(map(type_of, self._operands))
        return [
            Job(_template, types, search=self._algorithm, _value=_values if self._is_sampling else _value)
        ]

    def prepare(
        self, runner: Runner, goal: Goal, arguments: tuple[Any, ...], most_turns: int, ahead: float
    ) -> Run | None:
        """What runs the search on a loaded program, once the code is ready."""
        if goal is not self._goal:  # an integral's is always the same
            runner.program.point.write(goal.example)
            self._goal, self._kind, self._scales = (
                goal,
                runner.program.point.words[KIND],
                np.array(goal.scales),
            )
        link = runner.addresses, self._kind, most_turns, goal.divisor, goal.may_be_infinite
        setting = self._is_sampling or recycling_refused.get()  # `data - x` must not pass for x's values
        self._operands = link, setting, self._scales, arguments
        compiled = self.promotion.due(ahead)
        return functools.partial(compiled, *self._operands) if compiled else None


search_of = functools.cache(Search)

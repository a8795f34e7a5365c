"""What formulas and samplers share: a scalar kernel, its parameters, and the way to its compiled loop."""

import functools
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from rstyle.engine import tiers
from rstyle.engine.kernel import kernel
from rstyle.values.coerce import Floats, Integers
from rstyle.values.scalars import REAL_TYPES

if TYPE_CHECKING:
    from rstyle.engine.compiler.jobs import Job
    from rstyle.engine.compiler.loader import Code

Kernel: TypeAlias = Callable[..., Any]
Loop: TypeAlias = Callable[..., int]

NUMBER_TYPES = REAL_TYPES | {bool}
SHORT = 1024
"""The most elements that a compiled call handles with no Python in between."""
PROBE = 32
"""How many elements are interpreted to learn how long the rest would take."""
LONGEST_STRETCH = 1 << 14
"""The most elements that are interpreted before looking again for compiled code."""
NO_LIMIT = 2**62
"""Beyond any position in a stream, and the largest count that is given as an integer."""
MEMO_SLOTS = 1 << 14
"""How many answers a long call remembers, where the same whole numbers come again and again."""

# What a loop reports.
MADE_NAN = 1
CAUTION = 2


@kernel
def always_valid(*parameters: float) -> bool:
    return True


@kernel
def unchanged(*parameters: float) -> tuple[float, ...]:
    return parameters


def plain_numbers(values: Sequence[Any]) -> list[float] | None:
    """The values as floats if each is an ordinary number, which is the commonest call."""
    numbers = []
    for value in values:
        if type(value) not in NUMBER_TYPES or (type(value) is int and abs(value) > NO_LIMIT):
            return None
        numbers.append(float(value))
    return numbers


def parameter_names(function: Kernel) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


class Vectorised:
    """A kernel applied element by element. `run` is what public functions call.

    `run` starts as Python. Once short calls have taken long enough, it is replaced by a compiled
    function that reads the arguments itself, and hands back to `general` whatever it cannot take.
    """

    def __init__(self, kernel: Kernel, valid: Kernel | None, prepare: Kernel | None) -> None:
        self.kernel = kernel
        self.valid = valid or always_valid
        self.prepare = prepare or unchanged
        self.run: Callable[..., Any] = self._run_and_count
        self._loop: tiers.Promotion[Code] = tiers.Promotion(lambda: [self._loop_job])
        self._entry = tiers.Promotion(
            lambda: [self._loop_job, self._entry_job()], self._make_entry, "short calls"
        )

    def general(self, *arguments: Any) -> Any:
        """The call, for any arguments."""
        raise NotImplementedError

    def loop_address(self) -> int:
        """Where the compiled loop is, for a user's compiled code to call."""
        loop: Any = self._loop.get()
        return int(loop.address)

    @functools.cached_property
    def _loop_job(self) -> "Job":
        raise NotImplementedError

    def _entry_job(self) -> "Job":
        raise NotImplementedError

    def _make_entry(self, loop: "Code", entry: "Code") -> Callable[..., Any]:
        raise NotImplementedError

    def _run_and_count(self, *arguments: Any) -> Any:
        began = perf_counter()
        result = self.general(*arguments)
        if result.size <= SHORT:
            self._entry.charge(perf_counter() - began)
            if entry := self._entry.due():
                self.run = entry
                tiers.on_change.append(functools.partial(setattr, self, "run", self._run_and_count))
        return result

    def _interpret_until_due(self, interpret: Callable[[int, int], None], size: int) -> tuple[int, Any]:
        """Interpret elements until compiling is due. Gives how many are done, and the loop for the rest."""
        done, expected = 0, 0.0
        while done < size:
            if loop := self._loop.due(expected, can_switch=True):
                return done, loop
            stop = min(size, done + LONGEST_STRETCH, done * 8 or (PROBE if size > PROBE else 1))
            began = perf_counter()
            interpret(done, stop)
            seconds = perf_counter() - began
            self._loop.charge(seconds)
            # The first elements may have paid for an import, so they only foretell a long call.
            expected = seconds / (stop - done) * (size - stop) if done or size > SHORT else 0.0
            done = stop
        return done, None


def address(array: Floats | Integers) -> int:
    return int(array.__array_interface__["data"][0])


class Columns:
    """Operands as a compiled loop reads them: for each, an address and a step of 0 or 1."""

    def __init__(self, operands: Sequence[Floats], size: int) -> None:
        self._arrays = [a if a.size == 1 or a.size >= size else np.resize(a, size) for a in operands]
        self._table = np.array([(address(a), a.size > 1) for a in self._arrays], dtype=np.int64)
        self.address = address(self._table)


def rows(operands: Sequence[Floats], start: int, stop: int) -> list[tuple[float, ...]]:
    """The recycled operands of elements `start` to `stop`, as the interpreter reads them."""
    positions = np.arange(start, stop)
    return list(zip(*(operand[positions % operand.size].tolist() for operand in operands), strict=True))

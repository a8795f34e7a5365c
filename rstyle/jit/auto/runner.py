"""Running a program on the machine, so that Python cannot tell.

The machine works on copies of the variables. If a turn meets anything that only Python can do, such as
printing, a warning or an error, the random stream is put back, and the turns before it are taken again.
"""

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.compiler.jobs import Job
from rstyle.engine.tiers import Promotion
from rstyle.engine.vectorised import Vectorised, address
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import KIND, ROWS, SIZE, STOPPED
from rstyle.jit.auto.kinds import OBJECT, kind_of, made_scalars
from rstyle.jit.auto.outside import UNSET, Place
from rstyle.jit.auto.program import Step
from rstyle.jit.auto.statements import Assembly
from rstyle.jit.machine import core
from rstyle.rng.state import borrowed_stream
from rstyle.values.categorical import Factor
from rstyle.values.conditions import GUARDS
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

_PLAIN_OBJECTS = {str, int, np.int64, complex, slice, Vector, Factor, RList, DataFrame}
"""What a call may be given. Other objects may have methods with effects."""
_MANY_OBJECTS = 10_000
_LABELLED = codes.ROW_NAMES | codes.COLUMN_NAMES
_APPENDED = 4  # the variant of an assignment that has lengthened its vector
_KEEP_LABELS = {
    *range(codes.SUM), codes.FORMULA, codes.MATMUL, codes.CUMSUM, codes.DIFFERENCES, codes.GET, codes.SET,
    codes.COPY, codes.TRANSPOSE, codes.REVERSE, codes.CHOOSE,
}  # fmt: skip
"""The operations whose case settles the result's labels."""


MACHINE: Promotion[Any] = Promotion(lambda: [Job(core.run, 1)], part="hot loops", seconds_to_compile=10)


class _Warned(BaseException):
    """Stands in for R's handlers, so that a warning ends the turn before anyone hears it."""

    @classmethod
    def muffles(cls, message: str) -> bool:
        raise cls


class Outcome(NamedTuple):
    done: int
    """How many turns were taken."""
    is_over: bool = False
    """Whether the loop came to its end."""
    results: Sequence[Any] = ()


@functools.cache
def _inner_loop(ufunc: np.ufunc) -> tuple[int, int]:
    """The function that NumPy calls for doubles, and its data, from the C API's `PyUFuncObject`."""
    start, word = id(ufunc) + object.__basicsize__, ctypes.sizeof(ctypes.c_void_p)
    counts = (ctypes.c_int * 3).from_address(start)[:], ctypes.c_int.from_address(start + 16 + 2 * word).value
    if counts != ([ufunc.nin, ufunc.nout, ufunc.nargs], ufunc.ntypes):
        return 0, 0
    position = ufunc.types.index("d" * ufunc.nin + "->d")
    tables = (ctypes.c_size_t * 2).from_address(start + 16)
    function, data = (
        table and ctypes.c_size_t.from_address(table + position * word).value for table in tables
    )
    return function, data


class Runner:
    def __init__(self, program: Assembly) -> None:
        self.program = program
        self._steps = {step.address: step for step in program.steps}
        self._unlinked = [step for step in program.steps if step.loop]
        self._state = np.zeros(codes.STATE_WORDS, np.int64)
        self._work = np.empty(codes.WORK_SIZE)
        self._machine: Any = None

    def is_ready(self, spent: float, ahead: float) -> bool:
        """Whether all the compiled code is at hand, given the interpreter's seconds: new, and to come."""
        if self._unlinked or not self._machine:
            MACHINE.charge(spent)
            self._machine = MACHINE.due(ahead)
            self._unlinked = [step for step in self._unlinked if not self._link(step, spent, ahead)]
        return bool(self._machine) and not self._unlinked

    @staticmethod
    def _link(step: Step, spent: float, ahead: float) -> bool:
        if not isinstance(step.loop, Vectorised):
            step.words[codes.LOOP], step.words[codes.LOOP_DATA] = _inner_loop(step.loop)
            return True
        step.loop._loop.charge(spent)
        if loop := step.loop._loop.due(ahead):
            step.words[codes.LOOP] = loop.address
        return bool(loop)

    def run(
        self, places: list[Place], items: Any, extras: Sequence[Any], is_late: Callable[[], bool]
    ) -> Outcome:
        """Take a turn for each item, as far as can be. Nothing is kept if Python's help comes to be late."""
        settings = {error: "ignore" if way == "ignore" else "raise" for error, way in np.geterr().items()}
        with borrowed_stream() as stream, np.errstate(**settings):  # type: ignore[arg-type]
            before, guards, limit = stream.copy(), GUARDS.set((_Warned,)), len(items)
            self._state[[codes.STREAM, codes.WORK]] = address(stream), address(self._work)
            try:
                while limit := self._load(places, items[:limit], extras):
                    ending = self._follow(limit, is_late)
                    limit = int(self._state[codes.DONE])
                    if ending in (codes.AT_LIMIT, codes.BROKE_OUT):
                        return Outcome(limit, ending == codes.BROKE_OUT, self._store(places))
                    stream[:] = before
                    limit, is_late = limit * (not is_late()), bool
            except BaseException:  # Ctrl-C leaves all as it was
                stream[:] = before
                raise
            finally:
                GUARDS.reset(guards)
                self.program.memory.objects.clear()
                for register in self.program.registers:
                    register.release()
        return Outcome(0)

    def _load(self, places: list[Place], items: Any, extras: Sequence[Any]) -> int:
        """Fill the registers, and give how many of the items the machine can take."""
        program = self.program
        if not (count := self._load_items(items)):
            return 0
        for register in program.registers[1:]:
            register.words[KIND] = codes.UNBOUND
        program.results.words[SIZE] = 0
        program.memory.objects.clear()
        for register, value in [*program.constants, *zip(program.extras, extras, strict=True)]:
            register.write(value)
        for number, register in program.shared.items():
            if (value := places[number].get()) is not UNSET:
                register.write(value)
        return count

    def _load_items(self, items: Any) -> int:
        if not len(items) or not self.program.reads_items:
            return len(items)
        kind, count = kind_of(items[0]), len(items)
        if type(items) is range:
            numbers = np.arange(count) * float(items.step) + items.start
            count *= kind_of(items[-1]) == kind
        else:
            items = list(items)
            if kind & codes.COUNTED or not kind & codes.SCALAR or len(set(map(type, items))) > 1:
                alike = (kind_of(item) == kind and np.size(item) == np.size(items[0]) for item in items)
                count = next((position for position, is_alike in enumerate(alike) if not is_alike), count)
            if kind & (codes.OPAQUE | codes.MATRIX | codes.NOTHING | codes.EVERYTHING) or not np.size(
                items[0]
            ):
                return 0
            numbers = np.array(items[:count], float).ravel()
        register = self.program.items
        register.replace_buffer(numbers)
        register.words[KIND], register.words[ROWS] = kind, np.size(items[0])
        return count

    def _store(self, places: list[Place]) -> list[Any]:
        """Set the variables that were assigned, and give the turns' results."""
        program = self.program
        for number in program.assigned.values():
            if program.shared[number].words[KIND] != codes.UNBOUND:
                places[number].set(program.shared[number].read())
        records, results, start = program.results.numbers(), [], 0
        if records.size and int(records[0]) & codes.SCALAR and (records[::4] == records[0]).all():
            return made_scalars(int(records[0]), records[3::4])
        while start < records.size:
            kind, size, rows = map(int, records[start : start + 3].tolist())
            start += 3 + size
            results.append(program.results.decode(kind, records[start - size : start], rows))
        return results

    def _follow(self, limit: int, is_late: Callable[[], bool]) -> int:
        state, run = self._state.data, functools.partial(self._machine.ctypes, address(self._state))
        state[codes.AT], state[codes.DONE], state[codes.LIMIT] = self.program.steps[0].address, 0, limit
        objects, helped = self.program.memory.objects, 0
        while (reason := run()) not in (codes.AT_LIMIT, codes.BROKE_OUT, STOPPED):
            step = self._steps[state[codes.AT]]
            if reason == codes.NEEDS_ROOM:
                step.out.grow()
            elif reason != codes.RESTING:
                try:
                    self._teach(step) if reason == codes.UNTAUGHT else step.out.write(self._call(step))
                except (Exception, _Warned):
                    return STOPPED
                state[codes.AT], helped = step.words[codes.FOLLOWING], helped + 1
                if not helped % 256:
                    if is_late() or len(objects) > 10 * _MANY_OBJECTS:
                        return STOPPED
                    if len(objects) > _MANY_OBJECTS:  # which are let go between runs
                        state[codes.LIMIT] = state[codes.DONE] + 1
        return int(reason)

    @staticmethod
    def _call(step: Step, longest: float = codes.LONGEST) -> Any:
        """What the real function gives."""
        values = []
        for register in step.meaning.arguments:
            kind = register.words[KIND]
            if kind == codes.UNBOUND or register.words[SIZE] > longest:
                raise ValueError
            values.append(value := register.read())
            if kind == OBJECT and (type(value) not in _PLAIN_OBJECTS or register is step.out):
                raise TypeError
        return step.meaning.call(values)

    def _teach(self, step: Step) -> None:
        """The machine has made elements in a new case. If they are right, tell it their kind."""
        case, details = self._state[[codes.CASE, codes.DETAILS]].tolist()
        out, traits = step.out, details >> 4
        numbers, rows = out.numbers().copy(), out.words[ROWS]
        if step.code == codes.SET and details >> 12 == _APPENDED:
            out.words[SIZE] -= 1
        is_random = step.code in (codes.DRAW, codes.SAMPLE)
        with borrowed_stream() as stream, np.errstate(invalid="ignore" if step.code == codes.SET else None):
            before = stream.copy() if is_random else stream
            out.write(self._call(step, np.inf))
            stream[:] = before
        kind = out.words[KIND]
        if kind & codes.COUNTED:
            numbers += 0.0  # integers have no -0
        is_sure = kind != OBJECT and not (kind & codes.COUNTED and traits & codes.PAST_EXACT)
        is_sure = (
            is_sure
            and out.words[SIZE] == numbers.size
            and (out.words[ROWS] == rows or not kind & codes.MATRIX)
        )
        if is_random:  # Python has drawn the next ones, only to show their kind
            if not is_sure:
                raise ValueError
            out.numbers()[:] = numbers
        elif not is_sure or numbers.tobytes() != out.numbers().tobytes():
            step.distrusted.add(case)
        if case not in step.distrusted and (not kind & _LABELLED or _settles_labels(step)):
            step.teach(case, kind)


def _settles_labels(step: Step) -> bool:
    if step.code != codes.COMBINE:
        return step.code in _KEEP_LABELS
    kinds = [operand.words[KIND] for operand in step.operands]
    return all(
        kind & (codes.SCALAR | codes.ROW_NAMES | codes.SINGLE) and not kind & codes.MATRIX for kind in kinds
    )

"""Running a program on the machine, so that Python cannot tell.

The machine works on copies of the variables. If a turn meets anything that only Python can do, such as
printing, a warning or an error, the random stream is put back, and the turns before it are taken again.
"""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.tiers import Promotion
from rstyle.engine.vectorised import Vectorised, address
from rstyle.iteration.progress import is_watched
from rstyle.jit.auto import codes, labels, meanings
from rstyle.jit.auto.codes import KIND, ROWS, SIZE, STOPPED
from rstyle.jit.auto.kinds import LABEL_TABLE, OBJECT, elements_of, is_told_by_look, kind_of, look_of
from rstyle.jit.auto.outside import UNSET, Place
from rstyle.jit.auto.program import Register, Step
from rstyle.jit.auto.statements import Assembly
from rstyle.jit.machine import core
from rstyle.language.subscripts import r_copy
from rstyle.matrices.linear_algebra import lapack
from rstyle.rng.state import borrowed_stream, continue_from
from rstyle.rng.stream import BLOCK, LECUYER
from rstyle.values.categorical import Factor
from rstyle.values.conditions import GUARDS, recycling_refused
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.scalars import Whole
from rstyle.values.vector import Vector

_PLAIN_OBJECTS = {str, int, np.int64, complex, slice, Vector, Factor, RList, DataFrame}
"""What a call may be given. Other objects may have methods with effects."""
_MANY_OBJECTS = 10_000
_NEEDS_LABELS = -4  # an ending, beside those in `codes.py`
_EXACT_TURNS = (0, 2, sys.maxsize)
"""How many of a run's last turns must keep all labels. Each is tried when the one before has failed.

Two will do for a variable that is assigned at every turn, even if the last turn only leaves the loop.
"""


def _explain_wait() -> None:
    if is_watched():
        print("rstyle: compiling for quicker loops; this is done once, in about 20 s", file=sys.stderr)


def _machine_jobs() -> Any:
    from rstyle.engine.compiler.jobs import Job  # which needs llvmlite, and that may be missing

    return [Job(core.run, 1)]


MACHINE: Promotion[Any] = Promotion(
    _machine_jobs,
    part="hot loops",
    seconds_to_compile=10,
    seconds_to_ask=12,
    before_waiting=_explain_wait,
)


class _Warned(BaseException):
    """Stands in for R's handlers, so that a warning ends the turn before anyone hears it."""

    @classmethod
    def muffles(cls, message: str) -> bool:
        raise cls


@contextlib.contextmanager
def _watched() -> Iterator[None]:
    """Within this, whatever would warn raises."""
    settings: Any = {error: "ignore" if way == "ignore" else "raise" for error, way in np.geterr().items()}
    guards = GUARDS.set((_Warned,))
    try:
        with np.errstate(**settings):
            yield
    finally:
        GUARDS.reset(guards)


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
        self._state[[codes.WORK, codes.LABELS]] = address(self._work), address(LABEL_TABLE)
        self._words, self._first = self._state.data, program.steps[0].address
        self._go: Any = None
        self.is_linked = False
        """Whether all the compiled code is at hand."""
        self.addresses = 0, 0, 0, 0, 0
        """Of the machine, its state, the first instruction, and the registers of the point and the result."""
        fixed = {register for register, value in program.constants if kind_of(value) & codes.SCALAR}
        for register, value in program.constants:
            register.write(value)
        self._changeable = [
            (register, value) for register, value in program.constants if register not in fixed
        ]
        self._variables = [register for register in program.registers if register not in fixed]
        self._to_clear = [register.words for register in self._variables if register not in program.items]
        self._own_objects: dict[Register, object] = {}
        self._exact_turns, self._has_taught_to_forget = _EXACT_TURNS[0], False
        self._loaded = 0  # how many of the objects were there before the run

    def is_ready(self, spent: float, ahead: float) -> bool:
        """Whether all the compiled code is at hand, given the interpreter's seconds: new, and to come."""
        if not self.is_linked:
            MACHINE.charge(spent)
            if machine := MACHINE.due(ahead):
                self._go = functools.partial(machine.ctypes, address(self._state))
                ends = self.program.point.address, self.program.results.address
                self.addresses = machine.address, address(self._state), self._first, *ends
                # Only now, so that the compiler first sees to the kernels that help the interpreter.
                self._unlinked = [step for step in self._unlinked if not self._link(step, spent, ahead)]
                self.is_linked = not self._unlinked
        return self.is_linked

    @staticmethod
    def _link(step: Step, spent: float, ahead: float) -> bool:
        if isinstance(step.loop, tuple):
            from rstyle.engine.compiler.loader import open_capsule

            routines = (open_capsule(getattr(lapack(), name)._cpointer, None) for name in step.loop)
            step.words[codes.LOOP], step.words[codes.LOOP_DATA] = routines
            return True
        if not isinstance(step.loop, Vectorised):
            step.words[codes.LOOP], step.words[codes.LOOP_DATA] = _inner_loop(step.loop)
            return True
        step.loop._loop.charge(spent)
        if loop := step.loop._loop.due(ahead):
            step.words[codes.LOOP] = loop.address
        return bool(loop)

    def run(
        self, places: list[Place], items: Any, extras: Sequence[Any], is_late: Callable[[], bool], seeds: Any
    ) -> Outcome:
        """Take a turn for each item, as far as can be. Nothing is kept if Python's help comes to be late.

        `seeds` are None, or rows that start each turn's stream, as `codes.py` describes.
        """
        with borrowed_stream() as stream, _watched():
            if seeds is not None:
                stream[LECUYER] = 1
                continue_from(seeds[0, : codes.DRAWN], BLOCK)
                self._state[codes.SEEDS] = address(seeds)
            before, limit = stream.copy(), len(items)
            self._state[codes.STREAM] = address(stream)
            try:
                while limit := self._load_items(items[:limit]):
                    self.load(places, extras)
                    ending = self._follow(self._start(limit), is_late)
                    done, is_over = int(self._state[codes.DONE]), ending == codes.BROKE_OUT
                    if ending == STOPPED:
                        limit, is_late = done * (not is_late()), bool
                    elif ending == _NEEDS_LABELS:
                        self._exact_turns = _EXACT_TURNS[-1]
                    elif not self._has_forgotten():
                        return Outcome(done, is_over, self._store(places))
                    else:
                        # A loop that ended early missed its exact turns, so the same number is tried again.
                        if not self._exact_turns or limit == done + is_over:
                            self._exact_turns = _EXACT_TURNS[_EXACT_TURNS.index(self._exact_turns) + 1]
                        limit = done + is_over
                    stream[:] = before
            except BaseException:  # Ctrl-C leaves all as it was
                stream[:] = before
                raise
            finally:
                self._state[codes.SEEDS] = 0
                self.program.memory.objects.clear()
                self._own_objects.clear()
                for register in self._variables:
                    register.release()
        return Outcome(0)

    def _has_forgotten(self) -> bool:
        """Whether labels are missing from anything that would be stored."""
        program = self.program
        stored = [program.results, *(program.shared[number] for number in program.assigned.values())]
        return any(register.words[KIND] & codes.FORGOTTEN for register in stored)

    def start_one(self, forgets: bool = False) -> int:
        """Begin the first turn of a loaded program, and say why the machine has paused or ended."""
        self._words[codes.SETTING] = recycling_refused.get() | codes.FORGETS * forgets
        self._words[codes.AT], self._words[codes.DONE] = self._first, 0
        return self._go()  # type: ignore[no-any-return]

    def finish_one(self, reason: int) -> bool:
        """Help a program that draws nothing to the end of that turn, and say whether it got there."""
        with _watched():
            return (
                self._follow(reason, bool) == codes.AT_LIMIT
                and len(self.program.memory.objects) < _MANY_OBJECTS
            )

    def _start(self, limit: int) -> int:
        self._words[codes.LIMIT], self._words[codes.EXACT_FROM] = limit, limit - self._exact_turns
        return self.start_one(forgets=limit > self._exact_turns)

    def _load_items(self, items: Any) -> int:
        """Gives how many of the items the machine can take."""
        count, registers = len(items), self.program.items
        for position, register in enumerate(registers if count else ()):
            column = items if len(registers) == 1 else [row[position] for row in items]
            count = min(count, _lay_out(register, column))
        return count

    def load(self, places: list[Place], extras: Sequence[Any]) -> None:
        """Fill the registers for a new run."""
        program = self.program
        for words in self._to_clear:
            words[KIND] = codes.UNBOUND
        program.memory.objects.clear()
        self._own_objects.clear()
        self._words[codes.LIMIT] = 1
        for register, value in [*self._changeable, *zip(program.extras, extras)]:  # noqa: B905 (which is slow)
            register.write(value)
        for number, register in program.shared.items():
            if (value := places[number].get()) is not UNSET:
                register.write(value)
        for number, definition, register in program.definitions:
            register.write(places[number].holds(definition))
        self._loaded = len(program.memory.objects)

    def _store(self, places: list[Place]) -> list[Any]:
        """Set the variables that were assigned, and give the turns' results."""
        program, objects = self.program, self.program.memory.objects
        # One answer of Python's may have served many turns, where each would have made its own.
        reused = set(map(id, objects)) - set(map(id, [*objects[: self._loaded], *self._own_objects.values()]))

        def unshared(value: Any) -> Any:
            return r_copy(value) if id(value) in reused else value

        for number in program.assigned.values():
            if program.shared[number].words[KIND] != codes.UNBOUND:
                places[number].set(unshared(program.shared[number].read()))
        results = [] if program.results.words[KIND] == codes.UNBOUND else program.results.read()
        return list(map(unshared, results)) if reused else results

    def _follow(self, reason: int, is_late: Callable[[], bool]) -> int:
        """Help the machine, which has paused for a reason, until it comes to an end."""
        state, objects, helped = self._words, self.program.memory.objects, 0
        while reason not in (codes.AT_LIMIT, codes.BROKE_OUT, STOPPED):
            step = self._steps[state[codes.AT]]
            if reason == codes.NEEDS_ROOM:
                step.out.grow()
            elif reason != codes.RESTING:
                try:
                    self._help(step, reason)
                except labels.LabelsNeeded:
                    return _NEEDS_LABELS
                except (Exception, _Warned):
                    return STOPPED
                state[codes.AT], helped = step.words[codes.FOLLOWING], helped + 1
                if not helped % 256:
                    if is_late() or len(objects) > 10 * _MANY_OBJECTS:
                        return STOPPED
                    if len(objects) > _MANY_OBJECTS:  # which are let go between runs
                        state[codes.LIMIT] = state[codes.DONE] + 1
            reason = self._go()
        return reason

    def _help(self, step: Step, reason: int) -> None:
        """Do an operation that the machine has declined, or teach it the result's kind."""
        lacks_labels = self._has_taught_to_forget and labels.takes_forgotten(step)
        try:
            if not (is_confirmed := reason == codes.UNTAUGHT):
                step.out.write(self._call(step))
            else:
                is_confirmed = self._teach(step)
        except (Exception, _Warned):
            if lacks_labels:  # with the real labels, it might have worked
                raise labels.LabelsNeeded from None
            raise
        if lacks_labels:
            labels.check_call(step, is_confirmed)

    def _call(self, step: Step, longest: float = codes.LONGEST) -> Any:
        """What the real function gives."""
        values = []
        for register in step.meaning.arguments:
            kind = register.words[KIND]
            if kind == codes.UNBOUND or register.words[SIZE] > longest:
                raise ValueError
            values.append(value := register.read())
            if (
                kind == OBJECT
                and type(value) not in _PLAIN_OBJECTS
                and step.meaning.function is not meanings.unpacked
            ):
                raise TypeError
        if step.meaning.arguments[:1] != [step.out]:
            return step.meaning.call(values)
        # An assignment. The turn may yet be undone, so it must not change an object that Python has.
        if step.out.words[KIND] == OBJECT and values[0] is not self._own_objects.get(step.out):
            values[0] = r_copy(values[0])
        self._own_objects[step.out] = changed = step.meaning.call(values)
        return changed

    def _teach(self, step: Step) -> bool:
        """The machine has made elements in a new case. If they are right, tell it their kind and say so."""
        case, details = self._state[[codes.CASE, codes.DETAILS]].tolist()
        out, traits = step.out, details >> 4
        numbers, rows = out.numbers().copy(), out.words[ROWS]
        if step.code == codes.SET and details >> 12 == codes.APPENDED:
            out.words[SIZE] -= 1
        is_random = step.code in (codes.DRAW, codes.SAMPLE)
        with borrowed_stream() as stream, np.errstate(invalid="ignore" if step.code == codes.SET else None):
            before = stream.copy() if is_random else stream
            out.write(value := self._call(step, np.inf))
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
        if axes := labels.unsettled_axes(step, details >> 12, kind):
            may_forget = self._words[codes.SETTING] & codes.FORGETS and not step.is_steady
            kind = labels.forgetful_kind(value, axes) if may_forget else OBJECT
            self._has_taught_to_forget |= kind != OBJECT
        if is_random:  # Python has drawn the next ones, only to show their kind
            # NA has kinds of its own, and the storage of very large numbers depends on their size.
            is_typical = not (np.isnan(out.numbers()).any() or traits & codes.PAST_EXACT)
            if not (is_sure and is_typical) or kind == OBJECT:
                raise ValueError
            out.words[KIND], out.numbers()[:] = kind, numbers
        elif not is_sure or numbers.tobytes() != out.numbers().tobytes():
            step.distrusted.add(case)
        if case not in step.distrusted and kind != OBJECT:
            step.teach(case, kind)
        return case not in step.distrusted


def _lay_out(register: Register, items: Any) -> int:
    """Lay the items one after another, as far as they are alike, and say how many those are."""
    kind, count = kind_of(items[0]), len(items)
    if kind & (codes.OPAQUE | codes.MATRIX | codes.NOTHING | codes.EVERYTHING):
        return 0
    if not (size := np.size(items[0])):
        return 0
    if type(items) is range:
        if kind_of(items[-1] - items[0]) != kind or kind_of(items[-1]) != kind:  # too large to be exact
            return 0
        numbers = np.arange(count) * float(items.step if count > 1 else 0) + items.start
    else:
        items = list(items)
        if type(items[0]) not in (float, np.float64, Whole) or len(set(map(type, items))) > 1:
            look = look_of(items[0]) if is_told_by_look(items[0], kind) else None
            alike = (look_of(x) == look or (kind_of(x) == kind and np.size(x) == size) for x in items)
            count = next((position for position, is_alike in enumerate(alike) if not is_alike), count)
        parts = [elements_of(item, kind)[0] for item in items[:count]] if kind & codes.TEXT else items[:count]
        numbers = np.array(parts, float).ravel()
    register.replace_buffer(numbers)
    register.words[KIND], register.words[ROWS] = kind, size
    return count

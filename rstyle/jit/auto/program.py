"""Registers and instructions, as Python sees them. `codes.py` has their layout."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.vectorised import address
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DATA, KIND, ROOM, ROWS, SIZE
from rstyle.jit.auto.kinds import (
    OBJECT,
    OF_SCALARS,
    elements_of,
    is_told_by_look,
    kind_of,
    look_of,
    made,
    made_scalars,
)
from rstyle.language.subscripts import r_copy
from rstyle.values.coerce import Floats
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

_MOST_STEPS = 3000
_LEAST_ROOM = 4
_MOST_HOPS = 4  # jumps may go round in a circle
_DOUBLE = OF_SCALARS[np.float64]


class Unsupported(Exception):
    """The code has no instructions."""


class Memory:
    """What a program's registers point to. Registers may swap buffers, so those are found by address."""

    def __init__(self) -> None:
        self.buffers: dict[int, Floats] = {}
        self.objects: list[object] = []


class Register:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._last_look: object = None
        self._last = 0, 0, 0  # the kind, size and rows that go with that look
        array = np.zeros(codes.REGISTER_WORDS, np.int64)
        self.words, self.address = array.data, address(array)
        self.words[KIND] = codes.UNBOUND
        self.replace_buffer(np.zeros(_LEAST_ROOM))

    def replace_buffer(self, buffer: Floats) -> None:
        self._memory.buffers.pop(self.words[DATA], None)
        self.words[DATA], self.words[ROOM] = address(buffer), buffer.size
        self._memory.buffers[self.words[DATA]] = buffer

    def grow(self) -> None:
        """Make the room that the machine has asked for."""
        buffer, kept = np.empty(max(self.words[codes.WANTED], 2 * self.words[ROOM])), self.numbers()
        buffer[: kept.size] = kept
        self.replace_buffer(buffer)

    def release(self) -> None:
        """Let go of the value, and of its memory if that is much."""
        self.words[KIND], self.words[SIZE] = codes.UNBOUND, 0
        if self.words[ROOM] > codes.LONGEST:
            self.replace_buffer(np.zeros(_LEAST_ROOM))

    def numbers(self) -> Floats:
        return self._memory.buffers[self.words[DATA]][: self.words[SIZE]]

    def read(self) -> Any:
        kind = self.words[KIND]
        if kind == _DOUBLE:
            return self._memory.buffers[self.words[DATA]][0]
        return self._decode(kind, self.numbers(), self.words[ROWS])

    def _decode(self, kind: int, numbers: Floats, rows: int) -> Any:
        if kind & codes.LISTED:
            return RList(self._results(numbers, copies_objects=True))
        if kind & codes.TURNS:
            return self._results(numbers)
        return self._memory.objects[int(numbers[0])] if kind == OBJECT else made(kind, numbers, rows)

    def _results(self, records: Floats, copies_objects: bool = False) -> list[Any]:
        """One answer of Python's may have served many turns, so a list's items need `copies_objects`."""
        results, start = [], 0
        kind, size, rows = map(int, records[:3].tolist())
        if (
            not kind & (codes.FOREIGN | codes.TURNS)
            and not records.size % (3 + size)
            and ((table := records.reshape(-1, 3 + size))[:, :3] == records[:3]).all()
        ):  # they are all alike, as is usual
            if kind & codes.SCALAR:
                return made_scalars(kind, table[:, 3])
            return [made(kind, numbers, rows) for numbers in table[:, 3:]]
        while start < records.size:
            kind, size, rows = map(int, records[start : start + 3].tolist())
            start += 3 + size
            result = self._decode(kind, records[start - size : start], rows)
            results.append(r_copy(result) if copies_objects and kind == OBJECT else result)
        return results

    def write(self, value: Any) -> None:
        words, memory = self.words, self._memory
        look = look_of(value)
        if look == self._last_look and words[ROOM] >= self._last[1]:  # as the values of one call mostly are
            words[KIND], size, words[ROWS] = self._last
            words[SIZE] = size
            memory.buffers[words[DATA]][slice(size) if type(value) is Vector else 0] = value
            return
        words[KIND] = kind = kind_of(value)
        if kind == OBJECT:
            memory.objects.append(value)
        numbers, words[ROWS] = ([len(memory.objects) - 1], 1) if kind == OBJECT else elements_of(value, kind)
        words[SIZE] = size = len(numbers)
        if size > words[ROOM]:
            self.replace_buffer(np.empty(size))
        memory.buffers[words[DATA]][:size] = numbers
        if is_told_by_look(value, kind):
            self._last_look, self._last = look, (kind, size, words[ROWS])


class Meaning(NamedTuple):
    """The call that an instruction stands for. The last arguments go with the keywords."""

    function: Callable[..., Any]
    arguments: Sequence[Register]
    keywords: Sequence[str] = ()

    def call(self, values: Sequence[Any]) -> Any:
        if not self.keywords:
            return self.function(*values)
        positional = len(values) - len(self.keywords)
        return self.function(
            *values[:positional], **dict(zip(self.keywords, values[positional:], strict=True))
        )


class Label:
    position = 0


class Step:
    """One instruction. `loop` is the formula, sampler or NumPy function whose compiled loop it calls."""

    def __init__(self, code: int, out: Register, operands: Sequence[Register], option: int) -> None:
        padded = [*operands, *list(operands[:1]) * codes.LEAST_OPERANDS, *[out] * codes.LEAST_OPERANDS]
        array = np.zeros(codes.OPERANDS + len(padded), np.int64)
        array[codes.OPERANDS :] = [register.address for register in padded]
        self.words, self.address = array.data, address(array)
        self.words[codes.CODE], self.words[codes.OPTION] = code, option
        self.words[codes.OUT], self.words[codes.COUNT] = out.address, len(operands)
        self.code, self.out, self.operands = code, out, operands
        self.meaning: Any = None
        self.target: Label | None = None
        self.loop: Any = None
        self.lessons = 0
        self.is_steady = False
        """Whether it is done only once in a run."""
        self.distrusted: set[int] = set()

    def teach(self, case: int, kind: int) -> None:
        slot = codes.LESSONS + 2 * (self.lessons % codes.MOST_LESSONS)
        self.words[slot], self.words[slot + 1] = case, kind
        self.lessons += 1


class Program:
    def __init__(self) -> None:
        self.memory = Memory()
        self.steps: list[Step] = []
        self.registers: list[Register] = []
        self.constants: list[tuple[Register, object]] = []
        self.results = self.register()

    def register(self) -> Register:
        self.registers.append(Register(self.memory))
        return self.registers[-1]

    def add(self, code: int, out: Register | None = None, *operands: Register, option: int = 0) -> Step:
        if len(self.steps) > _MOST_STEPS:
            raise Unsupported
        self.steps.append(Step(code, out or self.results, operands, option))
        return self.steps[-1]

    def jump(self, code: int, target: Label, *operands: Register) -> None:
        self.add(code, None, *operands).target = target

    def place(self, label: Label) -> None:
        label.position = len(self.steps)

    def link(self) -> None:
        """Point each instruction at the next, and the last at the first."""
        for step, following in zip(self.steps, [*self.steps[1:], self.steps[0]], strict=True):
            step.words[codes.FOLLOWING] = self._past_jumps(following).address
            if step.target:
                step.words[codes.TARGET] = self._past_jumps(self.steps[step.target.position]).address

    def _past_jumps(self, step: Step) -> Step:
        for _ in range(_MOST_HOPS):
            if step.code == codes.JUMP and step.target:
                step = self.steps[step.target.position]
        return step

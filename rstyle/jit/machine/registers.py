"""Reading and sizing registers. A register or an instruction is a pointer to its words."""

from typing import Any, TypeAlias

from rstyle.engine.compiler.memory import array_at, floats_at, words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, floor
from rstyle.jit.auto.codes import (
    COUNT,
    DATA,
    DECLINED,
    FLAG_BITS,
    FRACTION,
    INFINITE,
    KIND,
    LONGEST,
    MATRIX,
    MINUS_ZERO,
    NAN,
    NEEDS_ROOM,
    NOT_0_OR_1,
    OPERANDS,
    PAST_1E5,
    PAST_EXACT,
    PAST_INT32,
    ROOM,
    ROW_NAMES,
    ROWS,
    SIZE,
    WANTED,
)

Words: TypeAlias = Any
MIXER = 0x2545F4914F6CDD1D


@inline_kernel
def operand(step: Words, position: int) -> Words:
    return words_at(step[OPERANDS + position])


@inline_kernel
def elements(register: Words) -> Any:
    return floats_at(register[DATA])


@kernel
def as_array(register: Words) -> Any:
    return array_at(register[DATA], register[SIZE])


@inline_kernel
def resize(out: Words, size: int, rows: int) -> int:
    """Give the result its shape and 0, or else the reason why not."""
    if size > LONGEST:
        return DECLINED
    if size > out[ROOM]:
        out[WANTED] = size
        return NEEDS_ROOM
    out[SIZE], out[ROWS] = size, rows
    return 0


@inline_kernel
def put(out: Words, number: float) -> int:
    """Make the result one number, for which there is always room."""
    out[SIZE] = out[ROWS] = 1
    elements(out)[0] = number
    return 0


@kernel
def recycle(target: Any, count: int, source: Any, size: int) -> None:
    if size == 1:
        number = source[0]
        for i in range(count):
            target[i] = number
        return
    for start in range(0, count, max(size, 1)):
        for i in range(min(size, count - start)):
            target[start + i] = source[i]


@inline_kernel
def is_whole(number: float) -> bool:
    return floor(number) == number and abs(number) < 2.0**52


@inline_kernel
def count_in(register: Words) -> int:
    """The register's one element, if that is a count, and otherwise -1."""
    number = elements(register)[0]
    return int(number) if register[SIZE] == 1 and number >= 0.0 and is_whole(number) else -1


@kernel
def resize_as_widest(out: Words, step: Words, count: int) -> int:
    """Shape the result as the first `count` operands, if each is recycled whole and without ambiguity."""
    size, rows = 0, -1
    for position in range(count):
        size = max(size, operand(step, position)[SIZE])
    for position in range(count):
        x = operand(step, position)
        if x[KIND] & MATRIX:
            if x[SIZE] != size or (rows >= 0 and x[ROWS] != rows):
                return DECLINED
            rows = x[ROWS]
        elif x[SIZE] not in (1, size) and (not x[SIZE] or size % x[SIZE] or x[KIND] & ROW_NAMES):
            return DECLINED
    return resize(out, size, size if rows < 0 else rows) if size else DECLINED


@inline_kernel
def total_size(step: Words) -> int:
    size = 0
    for position in range(step[COUNT]):
        size += operand(step, position)[SIZE]
    return size


@inline_kernel
def traits_of_number(x: float) -> int:
    size = abs(x)
    if floor(x) != x:
        return NAN if x != x else FRACTION
    return (
        MINUS_ZERO * ((x == 0.0) & (copysign(1.0, x) < 0.0))
        | NOT_0_OR_1 * ((x != 0.0) & (x != 1.0))
        | PAST_1E5 * (size >= 1e5)
        | PAST_INT32 * (size >= 2.0**31)
        | PAST_EXACT * (size >= 2.0**53)
        | INFINITE * (size > 1.7e308)
    )


@kernel
def traits_of(register: Words) -> int:
    """What the elements are like. Among fractions, only NaN still counts."""
    x, traits = elements(register), 0
    if register[SIZE] and traits_of_number(x[0]) == FRACTION:
        for i in range(register[SIZE]):
            traits |= NAN * (x[i] != x[i])
        return traits | FRACTION
    for i in range(register[SIZE]):
        traits |= traits_of_number(x[i])
    return traits & (FRACTION | NAN) if traits & FRACTION else traits


@kernel
def place_of_label(x: Words, axis: int, extent: int, code: float, table: int) -> int:
    """Where a string is among the labels of an axis, or -1."""
    labels = words_at(table)[2 * (x[KIND] >> FLAG_BITS) + axis]
    for position in range(extent if labels else 0):
        if floats_at(labels)[position] == code:
            return position
    return -1


@inline_kernel
def mixed(summary: int, word: int) -> int:
    """A hash of one more word, for a variant that must tell apart more than it could list."""
    product = (summary + word + 1) * MIXER
    return ((product ^ product >> 32) * MIXER >> 14) & (1 << 50) - 1


@kernel
def fingerprint(register: Words) -> int:
    """A variant for a result whose labels are made from these elements."""
    summary = 0
    for i in range(register[SIZE]):
        summary = mixed(summary, words_at(register[DATA])[i])
    return summary

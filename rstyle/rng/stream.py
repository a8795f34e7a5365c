"""R's stream of uniforms, made a block at a time.

A stream is an array of integers: a few settings, the generator's state, and the current block.
Mersenne-Twister is from Matsumoto and Nishimura (1998), and MRG32k3a from L'Ecuyer (1999).
"""

from typing import Any, TypeAlias

from rstyle.engine.kernel import inline_kernel, kernel

Stream: TypeAlias = Any
"""Indexed like a list of integers: a memoryview in the interpreter, a pointer or array compiled."""

BLOCK = 624

# Where things are in a stream.
NEXT = 0  # position in the block of the next uniform; adding whole blocks to it skips them
BEFORE = 1  # how many uniforms came before this block
LECUYER = 2  # 1 for MRG32k3a, 0 for Mersenne-Twister
ROUNDING = 3  # 1 for sample_kind="Rounding", 0 for "Rejection"
STATE = 8
OUTPUT = STATE + BLOCK
LENGTH = OUTPUT + BLOCK

MODULUS_1 = 4294967087
MODULUS_2 = 4294944443
_SMALLEST = 0.5 / (2**32 - 1)  # stands in for a word of 0, so that no uniform is 0
_TWISTER_SCALE = 1.0 / 2**32
_LECUYER_SCALE = 1.0 / (MODULUS_1 + 1)


@inline_kernel
def uniform(stream: Stream) -> float:
    """The next uniform, strictly between 0 and 1."""
    if stream[NEXT] >= BLOCK:
        refill(stream)
    position = stream[NEXT]
    stream[NEXT] = position + 1
    value: float = stream[OUTPUT + position] * (_LECUYER_SCALE if stream[LECUYER] else _TWISTER_SCALE)
    return value if value > _SMALLEST else _SMALLEST


@inline_kernel
def consumed(stream: Stream) -> int:
    """How many uniforms the stream has given."""
    count: int = stream[BEFORE] + stream[NEXT]
    return count


@kernel
def refill(stream: Stream) -> None:
    """Move on to the block that holds the next uniform."""
    if stream[LECUYER]:
        _combine_recursions(stream)
        return
    skipped = stream[NEXT] // BLOCK * BLOCK
    for _ in range(0, skipped, BLOCK):
        _twist(stream)
    for i in range(BLOCK):
        word = stream[STATE + i]
        word ^= word >> 11
        word ^= (word << 7) & 0x9D2C5680
        word ^= (word << 15) & 0xEFC60000
        stream[OUTPUT + i] = word ^ (word >> 18)
    stream[NEXT] -= skipped  # last, so that Ctrl-C cannot leave the old block to be used again
    stream[BEFORE] += skipped


@inline_kernel
def _twisted(word: int, following: int, distant: int) -> int:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return distant ^ (joined >> 1) ^ (-(joined & 1) & 0x9908B0DF)


@kernel
def _twist(stream: Stream) -> None:
    # Split where the distant word wraps round, so that each loop vectorises.
    for i in range(STATE, STATE + 227):
        stream[i] = _twisted(stream[i], stream[i + 1], stream[i + 397])
    for i in range(STATE + 227, OUTPUT - 1):
        stream[i] = _twisted(stream[i], stream[i + 1], stream[i - 227])
    stream[OUTPUT - 1] = _twisted(stream[OUTPUT - 1], stream[STATE], stream[STATE + 396])


@kernel
def _combine_recursions(stream: Stream) -> None:
    """One step of MRG32k3a, whose output is put at the very end of the block."""
    x0, x1, x2 = stream[STATE], stream[STATE + 1], stream[STATE + 2]
    y0, y1, y2 = stream[STATE + 3], stream[STATE + 4], stream[STATE + 5]
    x = (1403580 * x1 - 810728 * x0) % MODULUS_1
    y = (527612 * y2 - 1370589 * y0) % MODULUS_2
    stream[STATE], stream[STATE + 1], stream[STATE + 2] = x1, x2, x
    stream[STATE + 3], stream[STATE + 4], stream[STATE + 5] = y1, y2, y
    stream[LENGTH - 1] = x - y if x > y else x - y + MODULUS_1
    stream[NEXT] = BLOCK - 1
    stream[BEFORE] += 1

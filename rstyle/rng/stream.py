"""R's stream of uniforms, made a block at a time.

A stream is an array of integers: a few settings, the generator's state, and the current block.
Mersenne-Twister is from Matsumoto and Nishimura (1998), and MRG32k3a from L'Ecuyer (1999).
"""

from collections.abc import Callable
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

# MRG32k3a combines two recursions, x and y. Its seed is at STATE, and stays there. After that come the terms
# of each: the three before the current block, and one for each of the block's LEAP uniforms.
LEAP = 65  # one of the few lengths whose weights are so small that `_leap` cannot overflow
_LEAPING = 64  # terms that leap, in whole vectors; the rest follow by single steps
_XS = STATE + 8
_YS = _XS + 2 * _LEAPING

_WORD = 0xFFFFFFFF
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


@inline_kernel
def _next_x(x0: int, x1: int, x2: int) -> int:
    return _reduced(1403580 * x1 - 810728 * x0, MODULUS_1)


@inline_kernel
def _next_y(y0: int, y1: int, y2: int) -> int:
    return _reduced(527612 * y2 - 1370589 * y0, MODULUS_2)


@inline_kernel
def _reduced(number: int, modulus: int) -> int:
    """`number % modulus` in steps that vectorise, for a modulus just below 2^32."""
    excess = 2**32 - modulus
    number = (number >> 32) * excess + (number & _WORD) + (modulus << 14)  # which is now positive
    number = (number >> 32) * excess + (number & _WORD)
    return number - modulus if number >= modulus else number


def _leap_weights(step: Callable[[int, int, int], int], modulus: int) -> tuple[int, ...]:
    """The multiples of three terms in a row that add up to the term `LEAP` after the first."""
    sequences = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    for terms in sequences:
        for _ in range(LEAP):
            terms.append(step(*terms[-3:]))
    return tuple((terms[LEAP] + modulus // 2) % modulus - modulus // 2 for terms in sequences)


_X_WEIGHTS, _Y_WEIGHTS = _leap_weights(_next_x, MODULUS_1), _leap_weights(_next_y, MODULUS_2)


@inline_kernel
def _leap(stream: Stream, first: int, weights: tuple[int, ...], modulus: int) -> None:
    """Move terms on by `LEAP` steps. None waits for another, so the loop vectorises."""
    a, b, c = weights
    for i in range(first, first + _LEAPING):
        total = a * (stream[i] & _WORD) + b * (stream[i + 1] & _WORD) + c * (stream[i + 2] & _WORD)
        stream[i] = _reduced(total, modulus)  # the masks only tell the compiler that the terms are short


@kernel
def _combine_recursions(stream: Stream) -> None:
    """The next `LEAP` steps of MRG32k3a, whose outputs are put at the end of the block."""
    if consumed(stream):
        _leap(stream, _XS, _X_WEIGHTS, MODULUS_1)
        _leap(stream, _YS, _Y_WEIGHTS, MODULUS_2)
        known = _LEAPING
    else:
        for i in range(3):
            stream[_XS + i], stream[_YS + i] = stream[STATE + i], stream[STATE + 3 + i]
        known = 3
    for i in range(known - 3, LEAP):
        x, y = _XS + i, _YS + i
        stream[x + 3] = _next_x(stream[x], stream[x + 1], stream[x + 2])
        stream[y + 3] = _next_y(stream[y], stream[y + 1], stream[y + 2])
    for i in range(LEAP):
        difference = stream[_XS + 3 + i] - stream[_YS + 3 + i]
        stream[LENGTH - LEAP + i] = difference if difference > 0 else difference + MODULUS_1
    stream[NEXT], stream[BEFORE] = BLOCK - LEAP, stream[BEFORE] + LEAP


def saved_form(stream: Stream) -> tuple[int, list[int]]:
    """The position and the words from which the generator would go on, as R keeps them."""
    if not stream[LECUYER]:
        return stream[NEXT], list(stream[STATE:OUTPUT])
    if not consumed(stream):
        return BLOCK, list(stream[STATE : STATE + 6])
    used = stream[NEXT] - (BLOCK - LEAP)
    return BLOCK, [stream[terms + used + i] for terms in (_XS, _YS) for i in range(3)]

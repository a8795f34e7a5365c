"""Streams of random numbers for the parts of a job.

L'Ecuyer, Simard, Chen and Kelton (2002) cut MRG32k3a's period into streams 2^127 steps apart, and those into
substreams 2^76 apart. Each half of the state moves by a 3 x 3 matrix, so a jump is a power of that matrix.
"""

import functools
import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rstyle.rng import workers
from rstyle.rng.seed import RNGkind, get_rng_state, set_rng_state, set_seed
from rstyle.rng.state import STREAM, borrowed_stream, start_from_bytes
from rstyle.rng.stream import (
    BEFORE,
    BLOCK,
    LECUYER,
    MODULUS_1,
    MODULUS_2,
    NEXT,
    ROUNDING,
    STATE,
    consumed,
    saved_form,
)
from rstyle.values.coerce import Integers, Numbers
from rstyle.values.traits import pure
from rstyle.values.vector import Vector

Seed = tuple[int, ...]
"""The six words of MRG32k3a's state."""
Start = Seed | bytes | Integers
"""Where draws begin: at a seed, at the hash of a key, or where a copy of the whole stream was left."""

TO_NEXT_STREAM, TO_NEXT_SUBSTREAM = 2**127, 2**76
_STEP_1 = np.array([[0, 1, 0], [0, 0, 1], [-810728, 1403580, 0]], object)
_STEP_2 = np.array([[0, 1, 0], [0, 0, 1], [-1370589, 0, 527612]], object)
_stream = STREAM.data


@functools.cache
def _doubled(times: int) -> tuple[Any, Any]:
    """The two matrices for 2^times steps."""
    if not times:
        return _STEP_1, _STEP_2
    first, second = _doubled(times - 1)
    return first @ first % MODULUS_1, second @ second % MODULUS_2


def jumped(seed: Seed, steps: int) -> Seed:
    x, y = np.array(seed, object).reshape(2, 3)
    for bit in range(steps.bit_length()):
        if steps >> bit & 1:
            first, second = _doubled(bit)
            x, y = first @ x % MODULUS_1, second @ y % MODULUS_2
    return (*x, *y)


def streams_from(seed: Seed, count: int) -> Integers:
    """A row for the seed, and one for each stream after it. Each jump doubles the rows."""
    seeds, times = np.array(seed, np.uint64).reshape(1, 2, 1, 3), 127
    moduli = np.array([MODULUS_1, MODULUS_2], np.uint64).reshape(2, 1, 1)
    while len(seeds) < count:
        terms = np.array(_doubled(times), np.uint64) * seeds[: count - len(seeds)] % moduli
        seeds, times = np.concatenate([seeds, terms.sum(-1)[:, :, None] % moduli]), times + 1
    return seeds.reshape(count, 6).astype(np.int64)


def begin(start: Start, kinds: tuple[int, int]) -> None:
    """Draw from here on. `kinds` are LECUYER and ROUNDING, but a seed is always L'Ecuyer's."""
    s = _stream
    s[LECUYER], s[ROUNDING] = kinds
    if isinstance(start, tuple):
        s[STATE], s[STATE + 1], s[STATE + 2], s[STATE + 3], s[STATE + 4], s[STATE + 5] = start
        s[LECUYER], s[NEXT], s[BEFORE] = 1, BLOCK, -BLOCK
    elif isinstance(start, bytes):
        start_from_bytes(hashlib.shake_256(start).digest)
    else:
        STREAM[:] = start


def current_kinds() -> tuple[int, int]:
    return _stream[LECUYER], _stream[ROUNDING]


def current_seed() -> Seed:
    return tuple(saved_form(_stream)[1])


@dataclass
class Ledger:
    """What has been handed out since the last `set_seed`, so that no two jobs share draws.

    R starts the streams of a job at fixed jumps from the caller's. If the caller has moved on less than the
    last job's parts drew, the next job would draw their numbers again, and so gets other streams.
    """

    seeding: int
    spent: dict[str, float] = field(default_factory=dict)
    """For "streams" and "substreams": the count of the caller's uniforms up to which they have been used."""
    state: bytes = b""
    repeats: int = 0

    def is_free(self, family: str) -> bool:
        return consumed(_stream) >= self.spent.get(family, 0)

    def new_key(self) -> bytes:
        """A key that the caller's state decides, but that differs each time. Nothing is drawn for it."""
        state = np.asarray(get_rng_state(), "<f8").tobytes()
        self.state, self.repeats = state, self.repeats + 1 if state == self.state else 0
        return hashlib.sha256(b"%d %b" % (self.repeats, state)).digest()


_ledger = Ledger(-1)


def ledger() -> Ledger:
    global _ledger
    if _ledger.seeding != workers.seedings:
        _ledger = Ledger(workers.seedings)
    return _ledger


@contextmanager
def stream_set_aside() -> Iterator[None]:
    """Whatever the block draws or seeds, the caller's stream is afterwards as it was."""
    global _ledger
    with borrowed_stream() as stream:
        before, kept = stream.copy(), ledger()
    # Jumps from the stream of one part of a job land on those of its other parts.
    _ledger = Ledger(workers.seedings, {"streams": math.inf, "substreams": math.inf})
    try:
        yield
    finally:
        with borrowed_stream() as stream:
            stream[:], _ledger, kept.seeding = before, kept, workers.seedings


def seed_from(source: Any) -> Seed:
    """The seed that a number or a key gives; or for None, that which a change of generator would give."""
    with stream_set_aside():
        if source is None:
            RNGkind("L'Ecuyer-CMRG")
        elif isinstance(source, bytes):
            begin(source, (1, 0))
        else:
            set_seed(source, "L'Ecuyer-CMRG")
        return current_seed()


def as_seed(state: Numbers, name: str) -> Seed:
    problem = f"'{name}' must be the seven integers of get_rng_state(), under RNGkind(\"L'Ecuyer-CMRG\")"
    if np.size(state) != 7:
        raise ValueError(problem)
    with stream_set_aside():
        try:
            set_rng_state(state)
        except ValueError:
            raise ValueError(problem) from None
        return current_seed()


def _moved(state: Any, steps: int) -> Vector:
    words = jumped(as_seed(state, "seed"), steps)
    return Vector(np.array([int(state[0]), *words]).astype(np.int32))


@pure
def nextRNGStream(seed: Numbers) -> Vector:
    """The state of "L'Ecuyer-CMRG" that is 2^127 draws after this one, for `set_rng_state`.

    >>> set_seed(1, "L'Ecuyer-CMRG")
    >>> set_rng_state(nextRNGStream(get_rng_state()))
    >>> print_(runif(1))
    [1] 0.3136978
    """
    return _moved(seed, TO_NEXT_STREAM)


@pure
def nextRNGSubStream(seed: Numbers) -> Vector:
    """The state of "L'Ecuyer-CMRG" that is 2^76 draws after this one.

    >>> set_seed(1, "L'Ecuyer-CMRG")
    >>> set_rng_state(nextRNGSubStream(get_rng_state()))
    >>> print_(runif(1))
    [1] 0.9158314
    """
    return _moved(seed, TO_NEXT_SUBSTREAM)

"""The one stream that all draws come from: seeding it, and lending it to one thread at a time."""

import contextlib
import os
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.rng.stream import BEFORE, BLOCK, LECUYER, LENGTH, MODULUS_2, NEXT, STATE, refill
from rstyle.values.coerce import Integers

STREAM: Integers = np.zeros(LENGTH, dtype=np.int64)
BUSY: Integers = np.zeros(1, dtype=np.int64)
"""Not zero while a draw has to go through `borrowed_stream`. Compiled short calls otherwise skip that."""

_lock = threading.RLock()
_busy = BUSY.data
_set_aside: tuple[Integers, Callable[[], bool]] | None = None  # see `restore_when`


class borrowed_stream:
    """`with borrowed_stream() as stream:` keeps other threads from drawing meanwhile."""

    def __enter__(self) -> Integers:
        global _set_aside
        try:
            _lock.acquire()
            self._was_busy, _busy[0] = _busy[0], 1
            if _set_aside and _set_aside[1]():
                STREAM[:], _set_aside, self._was_busy = _set_aside[0], None, 0
        except KeyboardInterrupt:  # Python looks for Ctrl-C just as `acquire` returns
            with contextlib.suppress(RuntimeError):  # it was still waiting
                _lock.release()
            raise
        return STREAM

    def __exit__(self, *_: object) -> None:
        _busy[0] = 1 if _set_aside else self._was_busy
        _lock.release()


def one_at_a_time(draw: Callable[..., Any]) -> Callable[..., Any]:
    """A compiled short call that takes the lock, for a Python with no GIL to keep its threads apart."""

    def locked(*arguments: Any) -> Any:
        with _lock:
            return draw(*arguments)

    return locked


def restore_when(is_time: Callable[[], bool]) -> None:
    """Put the borrowed stream back as it is now, at its first use after `is_time()` has become true."""
    global _set_aside
    _set_aside = _set_aside or (STREAM.copy(), is_time)


def free_after_fork() -> None:
    """Free the stream in a child process, which lacks any thread that was drawing.

    The fork cannot wait for that thread, which may need a lock that the fork has already taken.
    """
    global _lock, _set_aside
    _lock, _busy[0], _set_aside = threading.RLock(), 0, None


def _word_count() -> int:
    """How many 32-bit words the current generator's state has."""
    return 6 if STREAM[LECUYER] else BLOCK


def _word_bound() -> int:
    return MODULUS_2 if STREAM[LECUYER] else 2**32


def start_from(seed: int | None) -> None:
    """Fill the state from a 32-bit seed as R does, or from the operating system's entropy."""
    if seed is None:
        start_from_bytes(os.urandom)
        return
    # A congruential generator, warmed up for 50 steps; the Twister's position takes one more.
    count, bound = _word_count(), _word_bound()
    words: list[int] = []
    for _ in range(50 if STREAM[LECUYER] else 51):
        seed = (69069 * seed + 1) % 2**32
    while len(words) < count:
        seed = (69069 * seed + 1) % 2**32
        if seed < bound:
            words.append(seed)
    continue_from(np.array(words), BLOCK)


def start_from_bytes(random_bytes: Callable[[int], bytes]) -> None:
    """Fill the state from a function that gives as many bytes as it is asked for."""
    words = np.frombuffer(random_bytes(4 * _word_count()), "<u4")
    continue_from(words.astype(np.int64) % _word_bound(), BLOCK)


def continue_from(words: Integers, position: int) -> None:
    """Take over a state of the current kind of generator."""
    STREAM[STATE : STATE + words.size] = words
    STREAM[NEXT], STREAM[BEFORE] = position, -position
    if position < BLOCK:
        refill(STREAM.data)


start_from(None)

"""The one stream that all draws come from: seeding it, and lending it to one thread at a time."""

import contextlib
import os
import threading

import numpy as np

from rstyle.rng.stream import BEFORE, BLOCK, LECUYER, LENGTH, MODULUS_2, NEXT, STATE, refill
from rstyle.values.coerce import Integers

STREAM: Integers = np.zeros(LENGTH, dtype=np.int64)
BUSY: Integers = np.zeros(1, dtype=np.int64)
"""Not zero while the stream is lent. Compiled short calls read this, and take no lock."""

_lock = threading.RLock()
_busy = BUSY.data
_seed_was_chosen = False


class borrowed_stream:
    """`with borrowed_stream() as stream:` keeps other threads from drawing meanwhile."""

    def __enter__(self) -> Integers:
        try:
            _lock.acquire()
            self._was_busy, _busy[0] = _busy[0], 1
        except KeyboardInterrupt:  # Python looks for Ctrl-C just as `acquire` returns
            with contextlib.suppress(RuntimeError):  # it was still waiting
                _lock.release()
            raise
        return STREAM

    def __exit__(self, *_: object) -> None:
        _busy[0] = self._was_busy
        _lock.release()


def start_from(seed: int | None) -> None:
    """Fill the state from a 32-bit seed as R does, or from the operating system's entropy."""
    global _seed_was_chosen
    _seed_was_chosen = seed is not None
    count, bound = (6, MODULUS_2) if STREAM[LECUYER] else (BLOCK, 2**32)
    if seed is None:
        STREAM[STATE : STATE + count] = (
            np.frombuffer(os.urandom(4 * count), np.uint32).astype(np.int64) % bound
        )
    else:
        # A congruential generator, warmed up for 50 steps; the Twister's position takes one more.
        words: list[int] = []
        for _ in range(50 if STREAM[LECUYER] else 51):
            seed = (69069 * seed + 1) % 2**32
        while len(words) < count:
            seed = (69069 * seed + 1) % 2**32
            if seed < bound:
                words.append(seed)
        STREAM[STATE : STATE + count] = words
    STREAM[NEXT], STREAM[BEFORE] = BLOCK, -BLOCK


def continue_from(words: Integers, position: int) -> None:
    """Take over a saved state of the current kind of generator."""
    global _seed_was_chosen
    _seed_was_chosen = True
    STREAM[STATE : STATE + words.size] = words
    STREAM[NEXT], STREAM[BEFORE] = position, 0
    if position < BLOCK:
        refill(STREAM.data)


def _after_fork_in_child() -> None:
    """Free the stream, as a thread that was drawing is not in the child.

    The fork cannot wait for that thread, which may need a lock that the fork has already taken.
    """
    global _lock
    _lock, _busy[0] = threading.RLock(), 0
    if not _seed_was_chosen:  # or every worker of a pool would simulate the same numbers
        start_from(None)


start_from(None)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork_in_child)

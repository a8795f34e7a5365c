"""Equally likely positions, with and without replacement, for both of R's sample kinds.

Positions count from 0. The functions that return an array allocate it, so they run as a `Routine` or
under `@jit`, where an error can be raised too.
"""

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import ceil, floor, log2
from rstyle.rng.stream import ROUNDING, Stream, uniform
from rstyle.values.coerce import Integers

LARGEST_POPULATION = 4.5e15
_LARGEST_INTEGER = 2**31 - 1


@inline_kernel
def index_mask(n: int) -> int:
    """The bits that a position below n needs."""
    return (1 << int(ceil(log2(float(n))))) - 1


@inline_kernel
def shrunk_mask(mask: int, n: int) -> int:
    """`index_mask(n)`, from that of n + 1."""
    return mask >> 1 if n - 1 <= mask >> 1 else mask


@inline_kernel
def _candidate(stream: Stream, n: int, mask: int) -> int:
    """A position, to be rejected unless it is below n. "Rejection" takes 16 bits from each uniform."""
    u = uniform(stream)
    if stream[ROUNDING]:
        if n > _LARGEST_INTEGER:
            u = (floor(2.0**25 * u) + uniform(stream)) / 2.0**25
        return int(n * u)
    bits, wanted = int(65536.0 * u), mask
    while wanted >= 0xFFFF:
        bits = bits << 16 | int(65536.0 * uniform(stream))
        wanted >>= 16
    return bits & mask


@inline_kernel
def uniform_index(stream: Stream, n: int, mask: int) -> int:
    """One position below n >= 1, where `mask` is `index_mask(n)`."""
    while True:
        position = _candidate(stream, n, mask)
        if position < n:
            return position


@kernel
def uniform_positions(stream: Stream, n: int, size: int, replace: bool, by_retrying: bool) -> Integers:
    """`size` positions below n. `by_retrying` is R's `useHash`."""
    if size > n and not replace:
        raise ValueError("'size' is larger than the population, so sampling needs replace=True")
    if size and not n:
        raise ValueError("'size' must be 0 when the population is empty")
    out = np.empty(size, np.int64)
    if size == 0:
        return out
    # Draw first and look up later: there is then no branch on a rejection, and no wait for memory.
    shrinks = not (replace or by_retrying)
    done, left, mask = 0, n, index_mask(n)
    while done < size:
        out[done] = position = _candidate(stream, left, mask)
        done += position < left
        if shrinks:
            left = n - done
            mask = shrunk_mask(mask, left)
    if replace or size == 1:
        return out
    if by_retrying or size < n // 32 or n > _LARGEST_INTEGER:
        _make_distinct_sparsely(stream, out, n, by_retrying)
        return out
    # Fisher and Yates's shuffle: the last item in the pool takes the place of the chosen one.
    pool = np.empty(n, np.int32)
    for i in range(n):
        pool[i] = i
    for i in range(size):
        position = out[i]
        out[i] = pool[position]
        pool[position] = pool[n - 1 - i]
    return out


@inline_kernel
def prefers_retrying(n: int, size: int) -> bool:
    """Whether R draws without replacement by trying again after a repeat."""
    return n > 10**7 and 2 * size <= n


@inline_kernel
def _slot(keys: Integers, key: int) -> int:
    """Where the key is, or else belongs, in a hash table whose free slots hold -1."""
    slot = key % len(keys)
    while keys[slot] != key and keys[slot] >= 0:
        slot = slot + 1 if slot + 1 < len(keys) else 0
    return slot


@kernel
def _make_distinct_sparsely(stream: Stream, out: Integers, n: int, by_retrying: bool) -> None:
    """Turn draws into a sample without replacement, in memory that does not grow with n."""
    size = len(out)
    keys = np.empty(3 * size + 1, np.int64)
    for slot in range(len(keys)):
        keys[slot] = -1
    if by_retrying:
        done = seen = 0
        mask = index_mask(n)
        while done < size:
            position = out[seen] if seen < size else uniform_index(stream, n, mask)
            seen += 1
            slot = _slot(keys, position)
            if keys[slot] < 0:
                keys[slot] = out[done] = position
                done += 1
        return
    moved = np.empty(len(keys), np.int64)  # the shuffle's pool, where it differs from 0, 1, 2, ...
    for i in range(size):
        position, last = out[i], n - 1 - i
        slot, last_slot = _slot(keys, position), _slot(keys, last)
        if keys[slot] >= 0:
            out[i] = moved[slot]
        moved[slot] = moved[last_slot] if keys[last_slot] >= 0 else last
        keys[slot] = position

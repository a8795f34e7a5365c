"""Positions drawn with unequal weights, by the method that R uses in each case.

Positions count from 0. These kernels allocate and raise, so they run as a `Routine` or under `@jit`.
"""

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import inf
from rstyle.rng.samplers.index import index_mask, uniform_index
from rstyle.rng.stream import ROUNDING, Stream, uniform
from rstyle.values.coerce import Floats, Integers

_MOST_FOR_INVERSION = 200  # reasonably probable positions


@kernel
def chances_from(weights: Floats, needed: int) -> Floats:
    """The weights, scaled to sum to 1. At least `needed` of them must be positive."""
    total, positive = 0.0, 0
    for weight in weights:
        if not 0.0 <= weight < inf:
            raise ValueError("'prob' must hold finite numbers that are not negative")
        total += float(weight)
        positive += weight > 0.0
    if positive < needed:
        raise ValueError("'prob' has too few positive probabilities")
    if total == inf:
        raise ValueError("'prob' must have a finite sum")
    chances = np.empty(len(weights))
    for i in range(len(weights)):
        chances[i] = weights[i] / total
    return chances


@kernel
def weighted_positions(stream: Stream, weights: Floats, size: int, replace: bool) -> Integers:
    """`size` positions among the weights."""
    n = len(weights)
    if size > n and not replace:
        raise ValueError("'size' is larger than the population, so sampling needs replace=True")
    chances = chances_from(weights, 1 if replace else max(size, 1))
    out = np.empty(size, np.int64)
    probable = 0
    for chance in chances:
        probable += n * chance > 0.1
    if replace and probable > _MOST_FOR_INVERSION:
        _by_aliases(stream, chances, out)
    elif replace:
        _by_inversion(stream, chances, _sort_descending(chances), out)
    else:
        _one_after_another(stream, chances, _sort_descending(chances), out)
    return out


@kernel
def _sort_descending(chances: Floats) -> Integers:
    """Sort in place, and give the former positions. R's order among ties is heapsort's (Williams 1964)."""
    n = len(chances)
    order = np.empty(n, np.int64)
    for i in range(n):
        order[i] = i
    for top in range(n // 2 - 1, -1, -1):
        _sift(chances, order, top, n, chances[top], order[top])
    for end in range(n - 1, 0, -1):
        chance, position = chances[end], order[end]
        chances[end], order[end] = chances[0], order[0]
        _sift(chances, order, 0, end, chance, position)
    return order


@inline_kernel
def _sift(chances: Floats, order: Integers, hole: int, end: int, chance: float, position: int) -> None:
    """Put an item in the heap, at or below the hole."""
    child = 2 * hole + 1
    while child < end:
        child += chances[child] > chances[min(child + 1, end - 1)]
        if chance <= chances[child]:
            break
        chances[hole], order[hole] = chances[child], order[child]
        hole, child = child, 2 * child + 1
    chances[hole], order[hole] = chance, position


@kernel
def _by_inversion(stream: Stream, chances: Floats, order: Integers, out: Integers) -> None:
    """Search the running totals, from where a guide table says to start (Chen and Asau 1974)."""
    last = 0
    while last + 1 < len(chances) and chances[last + 1] > 0.0:
        last += 1
        chances[last] += chances[last - 1]
    chances[last] = 1.0
    cells = min(len(out), 2048)
    guide, i = np.empty(cells, np.int64), 0
    for cell in range(cells):
        while chances[i] * cells < cell:
            i += 1
        guide[cell] = i
    for draw in range(len(out)):
        u = uniform(stream)
        i = guide[int(u * cells)]
        while u > chances[i]:
            i += 1
        out[draw] = order[i]


@kernel
def _by_aliases(stream: Stream, chances: Floats, out: Integers) -> None:
    """Walker's alias method, set up in one pass as in Ripley (1987)."""
    n = len(chances)
    # The queue holds the positions short of a full cell from its front, and the donors from its back.
    queue, alias = np.empty(n, np.int64), np.empty(n, np.int64)
    short, donor = 0, n
    for i in range(n):
        chances[i] *= n
        alias[i] = i
        if chances[i] < 1.0:
            queue[short] = i
            short += 1
        else:
            donor -= 1
            queue[donor] = i
    turn = 0
    while turn < donor < n:
        taker, giver = queue[turn], queue[donor]
        alias[taker] = giver
        chances[giver] += chances[taker] - 1.0
        donor += chances[giver] < 1.0
        turn += 1
    mask = index_mask(n)
    for draw in range(len(out)):
        if stream[ROUNDING]:
            u = uniform(stream) * n
            cell = int(u)
            stays = u < chances[cell] + cell
        else:
            cell = uniform_index(stream, n, mask)
            stays = uniform(stream) < chances[cell]
        other = alias[cell]
        out[draw] = cell if stays else other


@kernel
def _one_after_another(stream: Stream, chances: Floats, order: Integers, out: Integers) -> None:
    """Invert the chances that remain. A tree of partial sums makes each draw take log n steps, not n."""
    leaves = index_mask(len(chances)) + 1
    sums = np.empty(2 * leaves)
    for i in range(leaves):
        sums[leaves + i] = chances[i] if i < len(chances) else 0.0
    for node in range(leaves - 1, 0, -1):
        sums[node] = sums[2 * node] + sums[2 * node + 1]
    remaining = 1.0  # kept by subtraction, as R keeps it, which tells once only tiny chances are left
    for draw in range(len(out)):
        target, node = remaining * uniform(stream), 1
        while node < leaves:
            left = sums[2 * node]
            goes_right = ((target > left) | (left == 0.0)) & (sums[2 * node + 1] > 0.0)
            target -= left * goes_right
            node = 2 * node + goes_right
        out[draw] = order[node - leaves]
        remaining -= sums[node]
        sums[node] = 0.0
        while node > 1:
            node >>= 1
            sums[node] = sums[2 * node] + sums[2 * node + 1]

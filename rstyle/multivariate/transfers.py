"""The kernels of k-means. Points `x` and `centres` are flat, row by row, with `p` numbers to a row."""

from math import inf
from typing import Any

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import divide

CONVERGED, EMPTY, UNFINISHED, CYCLING = 0, 1, 2, 4  # R's `ifault`


@inline_kernel
def _squared(x: Any, i: int, centres: Any, j: int, p: int) -> float:
    total = 0.0
    for column in range(p):
        gap = x[i * p + column] - centres[j * p + column]
        total += gap * gap
    return total


@inline_kernel
def _nearest(x: Any, i: int, centres: Any, k: int, p: int) -> tuple[int, int]:
    """The nearest centre, and the next nearest."""
    first, second, least, next_least = 0, 0, inf, inf
    for j in range(k):
        distance = _squared(x, i, centres, j, p)
        if distance < least:
            first, second, least, next_least = j, first, distance, least
        elif distance < next_least:
            second, next_least = j, distance
    return first, second


@kernel
def _recentre(x: Any, p: int, centres: Any, cluster: Any, sizes: Any) -> None:
    for j in range(len(sizes)):
        sizes[j] = 0.0
    for at in range(len(centres)):
        centres[at] = 0.0
    for i in range(len(cluster)):
        sizes[cluster[i]] += 1.0
        for column in range(p):
            centres[cluster[i] * p + column] += x[i * p + column]
    for at in range(len(centres)):
        centres[at] = divide(centres[at], sizes[at // p])


@kernel
def _lloyd(x: Any, p: int, centres: Any, cluster: Any, sizes: Any, most: int) -> tuple[int, int]:
    """Move every point to its nearest centre, and then the centres to the means (Lloyd 1982)."""
    for iteration in range(1, most + 1):
        moved = iteration == 1
        for i in range(len(cluster)):
            nearest = _nearest(x, i, centres, len(sizes), p)[0]
            moved = moved or nearest != cluster[i]
            cluster[i] = nearest
        if not moved:
            return iteration, CONVERGED
        _recentre(x, p, centres, cluster, sizes)
    return most + 1, UNFINISHED


@kernel
def _macqueen(x: Any, p: int, centres: Any, cluster: Any, sizes: Any, most: int) -> tuple[int, int]:
    """The centres follow each point that moves (MacQueen 1967)."""
    _lloyd(x, p, centres, cluster, sizes, 1)
    for iteration in range(1, most + 1):
        moved = False
        for i in range(len(cluster)):
            old, new = cluster[i], _nearest(x, i, centres, len(sizes), p)[0]
            if new != old:
                moved, cluster[i] = True, new
                sizes[old] -= 1.0
                sizes[new] += 1.0
                for column in range(p):
                    value, leaving, joining = x[i * p + column], old * p + column, new * p + column
                    centres[leaving] += divide(centres[leaving] - value, sizes[old])
                    centres[joining] += divide(value - centres[joining], sizes[new])
        if not moved:
            return iteration, CONVERGED
    return most + 1, UNFINISHED


@inline_kernel
def _transfer(x: Any, i: int, p: int, centres: Any, sizes: Any, old: int, new: int) -> None:
    for column in range(p):
        value, leaving, joining = x[i * p + column], old * p + column, new * p + column
        centres[leaving] = (centres[leaving] * sizes[old] - value) / (sizes[old] - 1.0)
        centres[joining] = (centres[joining] * sizes[new] + value) / (sizes[new] + 1.0)
    sizes[old] -= 1.0
    sizes[new] += 1.0


@inline_kernel
def _joining(size: float) -> float:
    """A cluster's sum of squares grows by this times the squared distance of a point that joins it."""
    return size / (size + 1.0)


@kernel
def _hartigan_wong(
    x: Any, p: int, centres: Any, cluster: Any, sizes: Any, most: int,
    second: Any, saving: Any, changed: Any, live: Any,
) -> tuple[int, int]:  # fmt: skip
    """Move a point whenever that lowers the sum of squares (Hartigan and Wong 1979).

    Each iteration offers every point to all the clusters, and then to its `second` best alone until none
    moves. `saving` is what taking a point out of its cluster would save. To spare work, `changed` has the
    step at which each cluster last changed, and `live` the step until which it is worth another look.
    """
    n, k, settled = len(cluster), len(sizes), 0
    for i in range(n):
        cluster[i], second[i] = _nearest(x, i, centres, k, p)
    _recentre(x, p, centres, cluster, sizes)
    for j in range(k):
        if sizes[j] == 0:
            return 0, EMPTY
        changed[j], live[j] = -1, n + 1

    for iteration in range(1, most + 1):
        for i in range(n):
            old, step = cluster[i], i + 1
            settled += 1
            if sizes[old] > 1:
                if changed[old] != 0:
                    saving[i] = _squared(x, i, centres, old, p) * (sizes[old] / (sizes[old] - 1.0))
                new = second[i]
                cost = _squared(x, i, centres, new, p) * _joining(sizes[new])
                for j in range(k):
                    if (step < live[old] or step < live[j]) and j != old and j != second[i]:
                        distance, factor = _squared(x, i, centres, j, p), _joining(sizes[j])
                        if distance < cost / factor:
                            new, cost = j, distance * factor
                second[i] = new
                if cost < saving[i]:
                    _transfer(x, i, p, centres, sizes, old, new)
                    cluster[i], second[i], settled = new, old, 0
                    live[old] = live[new] = n + step
                    changed[old] = changed[new] = step
            if settled == n:
                return iteration, CONVERGED
        for j in range(k):
            live[j] -= n

        step, quiet, i = 0, 0, 0
        while quiet < n:
            step, quiet, old, new = step + 1, quiet + 1, cluster[i], second[i]
            if step >= 50 * n:
                return iteration, CYCLING
            if sizes[old] > 1:
                if step <= changed[old]:
                    saving[i] = _squared(x, i, centres, old, p) * (sizes[old] / (sizes[old] - 1.0))
                is_stale = step < changed[old] or step < changed[new]
                if is_stale and _squared(x, i, centres, new, p) < saving[i] / _joining(sizes[new]):
                    _transfer(x, i, p, centres, sizes, old, new)
                    cluster[i], second[i], settled, quiet = new, old, 0, 0
                    live[old] = live[new] = n + 1
                    changed[old] = changed[new] = step + n
            i = i + 1 if i + 1 < n else 0
        if k == 2:
            return iteration, CONVERGED
        for j in range(k):
            changed[j] = 0
    return most + 1, UNFINISHED


@kernel
def _summarise(x: Any, p: int, centres: Any, cluster: Any, sizes: Any, within: Any, afresh: bool) -> None:
    """Add up each cluster's squares, if `afresh` about centres without the rounding of the transfers."""
    if afresh:
        _recentre(x, p, centres, cluster, sizes)
    for i in range(len(cluster)):
        for column in range(p):
            gap = x[i * p + column] - centres[cluster[i] * p + column]
            within[cluster[i]] += gap * gap


HARTIGAN_WONG, LLOYD, MACQUEEN = Routine(_hartigan_wong), Routine(_lloyd), Routine(_macqueen)
SUMMARISE = Routine(_summarise)

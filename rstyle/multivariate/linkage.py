"""Agglomerative clustering with a list of nearest neighbours (Murtagh 1985).

SciPy's `linkage` joins tied pairs in another order than R, and so can give another tree.
"""

from math import inf
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.values.coerce import Floats, Integers

METHODS = ("ward.D", "single", "complete", "average", "mcquitty", "median", "centroid", "ward.D2")
_SINGLE, _COMPLETE, _AVERAGE, _MCQUITTY, _MEDIAN, _CENTROID = range(1, 7)


@inline_kernel
def _updated(method: int, to_a: float, to_b: float, apart: float, a: float, b: float, other: float) -> float:
    """Lance and Williams' (1967) distance from a cluster to the union of two. The last three are sizes."""
    if method == _SINGLE:
        return min(to_a, to_b)
    if method == _COMPLETE:
        return max(to_a, to_b)
    if method == _AVERAGE:
        return (a * to_a + b * to_b) / (a + b)
    if method == _MCQUITTY:
        return (to_a + to_b) / 2
    if method == _MEDIAN:
        return (to_a + to_b - apart / 2) / 2
    if method == _CENTROID:
        return (a * to_a + b * to_b - a * b * apart / (a + b)) / (a + b)
    return ((a + other) * to_a + (b + other) * to_b - other * apart) / (a + b + other)


@inline_kernel
def _row(i: int, n: int) -> int:
    """Add j to this for the place of the distance between i and a later j."""
    return i * (2 * n - i - 3) // 2 - 1


@kernel
def _find_neighbour(d: Any, alive: Any, place: int, count: int, neighbour: Any, gap: Any) -> None:
    """Note the nearest of the later clusters to the one at this place in `alive`."""
    i = alive[place]
    row, least, nearest = _row(i, len(alive)), inf, alive[count - 1]
    for later in range(place + 1, count):
        if d[row + alive[later]] < least:
            nearest = alive[later]
            least = d[row + nearest]
    neighbour[i], gap[i] = nearest, least


@kernel
def _join_all(
    method: int, d: Any, sizes: Any, alive: Any, neighbour: Any, gap: Any, pairs: Any, heights: Any
) -> None:
    """A cluster goes by its first object. `alive` starts with those that are left, in order."""
    n = len(alive)
    for place in range(n):
        _find_neighbour(d, alive, place, n, neighbour, gap)
    for step in range(n - 1):
        count, a = n - step - 1, alive[0]
        for place in range(count):
            if gap[alive[place]] < gap[a]:
                a = alive[place]
        b, apart = neighbour[a], gap[a]
        pairs[2 * step], pairs[2 * step + 1], heights[step] = a, b, apart
        for place in range(count):
            if alive[place] >= b:
                alive[place] = alive[place + 1]
        for place in range(count):
            k = alive[place]
            if k != a:
                to_a = _row(k, n) + a if k < a else _row(a, n) + k
                to_b = _row(k, n) + b if k < b else _row(b, n) + k
                d[to_a] = _updated(method, d[to_a], d[to_b], apart, sizes[a], sizes[b], sizes[k])
                if k < a and d[to_a] < gap[k]:
                    neighbour[k], gap[k] = a, d[to_a]
        sizes[a] += sizes[b]
        for place in range(count):
            k = alive[place]
            if k == a or neighbour[k] == a or neighbour[k] == b:
                _find_neighbour(d, alive, place, count, neighbour, gap)


_JOIN_ALL = Routine(_join_all)


def agglomerate(distances: Floats, sizes: Floats, method: str) -> tuple[Integers, Floats]:
    """The first objects of the two clusters that are joined at each step, and the heights of the joins."""
    n, squared = len(sizes), method == "ward.D2"
    pairs, heights = np.empty(2 * (n - 1), np.int64), np.empty(n - 1)
    work = distances**2 if squared else distances.copy()
    lists = np.arange(n, dtype=np.int64), np.empty(n, np.int64), np.empty(n)
    _JOIN_ALL.run(6 * n * n, METHODS.index(method), work, sizes.copy(), *lists, pairs, heights)
    return pairs.reshape(-1, 2), np.sqrt(heights) if squared else heights

"""Order statistics, without sorting or copying a long vector.

As in Floyd and Rivest (1975), a sorted subsample gives a narrow bracket around each rank. One pass counts
what lies below each bracket and keeps what lies within it, and only that is sorted.
"""

import math
from typing import Any

import numpy as np

from rstyle.summaries.samples import map_pieces
from rstyle.values.coerce import Floats, Integers

SORT_UP_TO = 1 << 17
MOST_BRACKETS = 8
STANDARD_ERRORS = 4.5
_GOLDEN = (math.sqrt(5) - 1) / 2


def order_statistics(values: Floats, ranks: Integers) -> Floats:
    """The values at these 0-based positions of the sorted vector, which must hold no NaN."""
    if values.size > SORT_UP_TO and (found := _select(values, ranks)) is not None:
        return found
    return np.sort(values)[ranks]


def _brackets(values: Floats, ranks: Integers) -> list[list[float]]:
    """Disjoint ranges that almost surely hold the ranks."""
    size = int(values.size ** (2 / 3))
    # Multiples of the golden ratio spread evenly, and fall in step with no cycle in the data.
    picks = (np.arange(size) * _GOLDEN % 1 * values.size).astype(np.intp)
    subsample = np.concatenate([[-np.inf], np.sort(values[picks]), [np.inf]])
    centres = np.unique(ranks * size // values.size) + 1
    margins = (STANDARD_ERRORS * np.sqrt(centres * (1 - centres / size)) + 10).astype(np.intp)
    lows, highs = subsample.take([centres - margins, centres + margins], mode="clip").tolist()
    brackets: list[list[float]] = []
    for low, high in zip(lows, highs, strict=True):
        if brackets and low <= brackets[-1][1]:
            brackets[-1][1] = max(high, brackets[-1][1])
        else:
            brackets.append([low, high])
    return brackets


def _select(values: Floats, ranks: Integers) -> Floats | None:
    """The order statistics, or None if a full sort is quicker or a bracket missed its rank."""
    brackets = _brackets(values, ranks)
    if len(brackets) > MOST_BRACKETS:
        return None

    def sift(piece: Floats) -> tuple[list[Any], list[Floats]]:
        counts, kept = [], []
        for low, high in brackets:
            below, within = piece < low, piece <= high
            counts.append((np.count_nonzero(below), np.count_nonzero(within)))
            kept.append(piece[:0] if low == high else piece.compress(within ^ below))
        return counts, kept

    counts, kept = zip(*map_pieces(sift, values), strict=True)
    found, covered = np.empty(ranks.shape), 0
    for (low, high), (start, stop), parts in zip(
        brackets, np.sum(counts, 0), zip(*kept, strict=True), strict=True
    ):
        here = (start <= ranks) & (ranks < stop)
        candidates = np.concatenate(parts)
        candidates.sort()
        found[here] = low if low == high else candidates[ranks[here] - start]
        covered += int(here.sum())
    return found if covered == ranks.size else None

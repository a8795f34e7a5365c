"""The passes of a mean and a variance over one piece of a sample.

A full piece is added up in lanes, side by side. That fixes the order of the additions, so that NumPy and a
compiled loop agree to the bit, and still lets the processor do several at once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine.coerce import Floats
from rstyle.engine.kernel import kernel
from rstyle.engine.twin import Twin
from rstyle.summaries.samples import PIECE

LANES = 1024


def _split(piece: Floats, add: Callable[[Floats], Any]) -> tuple[Any, Any]:
    """The exact sum of leading parts, and that of the small remainders (Rump, Ogita and Oishi 2008).

    Adding and then subtracting a large number rounds each value to a grid on which sums are exact.
    """
    work = np.abs(piece)  # reused, as a second array this long would cost more than the arithmetic
    large = np.maximum.reduce(work) * (4 * piece.size)
    np.add(piece, large, out=work)
    work -= large
    leading = add(work)
    return leading, add(np.subtract(piece, work, out=work))


def _squares(piece: Floats, centre: float) -> Floats:
    distances = piece - centre
    distances *= distances
    return distances


def _by_lane(terms: Floats) -> Floats:
    return np.add.reduce(terms.reshape(-1, LANES))  # type: ignore[no-any-return]


@kernel
def _split_by_lane(piece: Floats) -> tuple[Floats, Floats]:
    leading, rest = np.empty(LANES), np.empty(LANES)
    leading[:] = 0.0
    for start in range(0, len(piece), LANES):
        row = piece[start : start + LANES]
        for lane in range(LANES):
            leading[lane] = max(leading[lane], abs(row[lane]))
    large = 0.0
    for lane in range(LANES):
        large = max(large, leading[lane])
    large *= 4 * len(piece)
    leading[:] = rest[:] = 0.0
    for start in range(0, len(piece), LANES):
        row = piece[start : start + LANES]
        for lane in range(LANES):
            rounded = (row[lane] + large) - large
            leading[lane] += rounded
            rest[lane] += row[lane] - rounded
    return leading, rest


@kernel
def _squares_by_lane(piece: Floats, centre: float) -> Floats:
    sums = np.empty(LANES)
    sums[:] = 0.0
    for start in range(0, len(piece), LANES):
        row = piece[start : start + LANES]
        for lane in range(LANES):
            sums[lane] += (row[lane] - centre) * (row[lane] - centre)
    return sums


_full_split = Twin(_split_by_lane, lambda piece: _split(piece, _by_lane))
_full_squares = Twin(_squares_by_lane, lambda piece, centre: _by_lane(_squares(piece, centre)))


def split_sum(piece: Floats) -> tuple[float, float]:
    """The sum, as an exact leading part and a small remainder."""
    if piece.size == PIECE:
        leading, rest = map(np.add.reduce, _full_split.run(np.ascontiguousarray(piece)))
    else:
        leading, rest = _split(piece, np.add.reduce)
    return float(leading), float(rest)


def squares_sum(piece: Floats, centre: float) -> float:
    """The sum of the squared distances from the centre."""
    if piece.size == PIECE:
        return float(np.add.reduce(_full_squares.run(np.ascontiguousarray(piece), centre)))
    return float(np.add.reduce(_squares(piece, centre)))

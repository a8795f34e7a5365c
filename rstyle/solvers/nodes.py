"""Where QUADPACK samples an integrand: Kronrod's nodes, and its map of an infinite range."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import inf
from rstyle.values.coerce import Floats


def _mirrored(*nodes: float) -> Floats:
    return np.array([*(-node for node in nodes), 0.0, *reversed(nodes)])


KRONROD_21 = _mirrored(
    0.995657163025808080735527280689003,
    0.973906528517171720077964012084452,
    0.930157491355708226001207180059508,
    0.865063366688984510732096688423493,
    0.780817726586416897063717578345042,
    0.679409568299024406234327365114874,
    0.562757134668604683339000099272694,
    0.433395394129247190799265943165784,
    0.294392862701460198131126603103866,
    0.148874338981631210884826001129720,
)
KRONROD_15 = _mirrored(
    0.991455371120812639206854697526329,
    0.949107912342758524526189684047851,
    0.864864423359769072789712788640926,
    0.741531185599394439863864773280788,
    0.586087235467691130294144838258730,
    0.405845151377397166906606412076961,
    0.207784955007898467600689403773245,
)


@kernel
def place(t: Any, lower: float, upper: float) -> Any:
    """The point of a range at `t`; QUADPACK maps an infinite range on to (0, 1]."""
    if lower > -inf:
        return t if upper < inf else lower + (1 - t) / t
    return upper - (1 - t) / t if upper < inf else (1 - t) / t


@kernel
def lay_nodes(nodes: Any, start: float, end: float, lower: float, upper: float, points: Any, at: int) -> None:
    """Put a panel's points in the array, from position `at`."""
    for i in range(len(nodes)):
        points[at + i] = place(nodes[i] * (0.5 * (end - start)) + 0.5 * (start + end), lower, upper)


@kernel
def mirror(points: Any, start: int, end: int, lower: float, upper: float) -> int:
    """On the whole line, follow these points with their negatives. Gives how many were added."""
    if lower > -inf or upper < inf:
        return 0
    for i in range(start, end):
        points[i + end - start] = -points[i]
    return end - start

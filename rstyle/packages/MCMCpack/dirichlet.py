"""The Dirichlet distribution: the shares that independent gammas have of their sum."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.exp import rexp
from rstyle.distributions.gamma import rgamma
from rstyle.packages.covariances import ROUNDING
from rstyle.values.coerce import Floats, Numbers, as_count, as_numbers
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector


def _is_valid(shapes: list[float]) -> bool:
    return 0 < sum(shapes) < math.inf and min(shapes) >= 0


def _as_shapes(alpha: object, count: int) -> Floats:
    """One row of shapes for all of so many points, or a row for each."""
    shapes = as_numbers(alpha, "alpha")
    if shapes.ndim != 2 or shapes.shape[1] == 1:
        shapes = shapes.ravel("F")[None]
    if not shapes.size or not all(map(_is_valid, shapes.tolist())):
        raise ValueError("'alpha' must be finite numbers, none negative and not all zero")
    if len(shapes) not in (1, count):
        raise ValueError(f"'alpha' must be a vector, or a matrix with {count} rows")
    return shapes


@traits("values")
def ddirichlet(x: Numbers, alpha: Numbers) -> Any:
    """The Dirichlet density at a point, or at each row of a matrix. It is 0 unless the shares add up to 1.

    >>> print_(ddirichlet(c(0.2, 0.8), c(1, 2)))
    [1] 1.6
    """
    points = as_numbers(x, "x")
    rows = np.atleast_2d(points)
    shapes = _as_shapes(alpha, len(rows))
    if rows.shape[1:] != shapes.shape[1:]:
        raise ValueError(f"a point of 'x' must have {shapes.shape[1]} elements, like 'alpha'")
    if not shapes.all():
        raise ValueError("'alpha' must be positive")
    with np.errstate(all="ignore"):
        constants = [math.lgamma(sum(row)) - sum(map(math.lgamma, row)) for row in shapes.tolist()]
        logs = constants + np.where(shapes == 1, 0, (shapes - 1) * np.log(rows)).sum(1)
        totals = rows.sum(1)
        values = np.where((rows < 0).any(1) | (np.abs(totals - 1) > ROUNDING), 0, np.exp(logs + 0 * totals))
    return new_vector(values) if points.ndim == 2 else values[0]


def _tiny_gammas(shapes: Floats) -> Floats:
    """Rows in proportion to gammas that were all too small for a double.

    Below a tiny bound, a gamma's logarithm falls short of the bound's by an exponential of rate `shape`.
    """
    with np.errstate(all="ignore"):
        logs = -np.asarray(rexp(shapes.size)).reshape(shapes.shape) / shapes
    return np.exp(logs - logs.max(1, keepdims=True))  # type: ignore[no-any-return]


@traits("matrix", effects=True)
def rdirichlet(n: float, alpha: Numbers) -> Vector:
    """`n` Dirichlet draws, one to a row, the same as R's after `set_seed`. `alpha` may have a row for each.

    >>> set_seed(1)
    >>> rdirichlet(1, c(1, 2))
               [,1]      [,2]
    [1,] 0.04163865 0.9583613
    """
    count = as_count(n, "n")
    shapes = _as_shapes(alpha, count)
    gammas = np.asarray(rgamma(count * shapes.shape[1], shapes.ravel())).reshape(count, shapes.shape[1])
    if count == 1 and (total := sum(gammas.tolist()[0])):  # a sampler's step, which NumPy's sums would slow
        return new_vector(gammas / total)
    totals = np.einsum("ij->i", gammas)
    if not totals.all():
        gammas[totals == 0] = _tiny_gammas(np.broadcast_to(shapes, gammas.shape)[totals == 0])
        totals = gammas.sum(1)
    gammas /= totals[:, None]
    return new_vector(gammas)

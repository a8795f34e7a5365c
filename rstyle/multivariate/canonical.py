"""Canonical correlations (Björck and Golub 1973)."""

from typing import Any

import numpy as np

from rstyle.matrices.linear_algebra import labelled
from rstyle.multivariate.covariances import is_flag, per_column
from rstyle.multivariate.observations import as_observations
from rstyle.values.coerce import Floats
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.vectors import unname


def _decomposed(data: Any, center: Any, name: str) -> tuple[Floats, Floats, Vector]:
    """Q and R of the centred columns, and their centre."""
    values, _, columns = as_observations(data, name)
    centre = (
        values.mean(0) * center if is_flag(center) else per_column(center, f"{name}center", values.shape[1])
    )
    q, r = np.linalg.qr(gaps := values - centre)
    if len(r) < r.shape[1] or (abs(r.diagonal()) <= 1e-7 * np.linalg.norm(gaps, axis=0)).any():
        raise ValueError(f"a column of '{name}' is constant, or depends on the others")
    return q, r, Vector(centre, columns)


@traits("list")
def cancor(x: Any, y: Any, xcenter: Any = True, ycenter: Any = True) -> RList:
    """The combinations of the columns of `x` and of `y` that correlate most, and those correlations.

    >>> print_(cancor(c(1, 2, 3), c(2, 4, 9)).cor)
    [1] 0.9707253
    """
    (x_q, x_r, x_centre), (y_q, y_r, y_centre) = _decomposed(x, xcenter, "x"), _decomposed(y, ycenter, "y")
    if len(x_q) != len(y_q):
        raise ValueError(f"'x' has {len(x_q)} rows, and 'y' has {len(y_q)}")
    left, correlations, right = np.linalg.svd(x_q.T @ y_q)
    x_weights = labelled(np.linalg.solve(x_r, left), x_centre.names, None)
    y_weights = labelled(np.linalg.solve(y_r, right.T), y_centre.names, None)
    parts = [correlations, x_weights, y_weights]
    parts += [
        unname(centre) if is_flag(given) and not given else centre
        for centre, given in ((x_centre, xcenter), (y_centre, ycenter))
    ]
    return RList(parts, ["cor", "xcoef", "ycoef", "xcenter", "ycenter"])

"""`kappa`: by how much solving with a matrix can magnify errors."""

import math
from typing import Any

import numpy as np

from rstyle.matrices.linear_algebra import as_columns, lapack
from rstyle.matrices.qr_functions import qr, qr_R
from rstyle.values.coerce import Floats, as_flag
from rstyle.values.generics import inherits
from rstyle.values.traits import pure


def _estimate(triangle: Floats) -> Any:
    """The condition number in the 1-norm, from below (Cline, Moler, Stewart and Wilkinson 1979).

    It solves R'z = e, where each element of e is 1 or -1, whichever makes z grow more; and then Ry = z.
    """
    z, sign = np.zeros(len(triangle)), 1.0
    for at, row in enumerate(triangle):
        sign = math.copysign(1, -z[at]) if z[at] else sign
        excesses, later = np.array([sign, -sign]) - z[at], slice(at + 1, None)
        outcomes = z[later] + np.outer(excesses / row[at], row[later])
        best = (abs(excesses) + abs(outcomes).sum(1)).argmax()
        z[at], z[later] = excesses[best] / row[at], outcomes[best]
    return abs(triangle).sum(0).max() * abs(lapack().dtrtrs(triangle, z)[0]).sum() / abs(z).sum()


@pure
def kappa(z: Any, exact: bool = False) -> Any:
    """The condition number of a matrix, a QR decomposition or a linear fit: an estimate, unless `exact`.

    The exact one is the largest singular value over the smallest that is not zero.

    >>> print_(kappa(diag(c(1, 8)), exact=True))
    [1] 8
    """
    z = z["qr"] if inherits(z, "lm") else z
    matrix = as_columns(qr_R(z) if inherits(z, "qr") else z, "z")
    if not matrix.size or not np.isfinite(matrix).all():
        raise ValueError("'z' must not be empty, nor hold infinite or missing values")
    if as_flag(exact, "exact"):
        values = np.linalg.svd(matrix, compute_uv=False)
        return values[0] / values[values > 0].min(initial=np.inf) if values[0] else np.float64(np.inf)
    if not inherits(z, "qr"):
        matrix = np.asarray(qr_R(qr(matrix.T if len(matrix) < matrix.shape[1] else matrix)))
    return _estimate(matrix[:, : len(matrix)]) if matrix.diagonal().all() else np.float64(np.inf)

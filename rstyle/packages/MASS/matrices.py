"""The generalised inverse."""

import numpy as np

from rstyle.values.coerce import Numbers, as_number, as_numbers
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits("matrix")
def ginv(X: Numbers, tol: float = 2.0**-26) -> Vector:
    """The Moore-Penrose inverse. Singular values below `tol` times the largest count as zero.

    >>> ginv(matrix(1, 2, 2))
         [,1] [,2]
    [1,] 0.25 0.25
    [2,] 0.25 0.25
    """
    values = as_numbers(X, "X")
    if values.ndim > 2 or not values.size or not np.isfinite(values).all():
        raise ValueError("'X' must be a matrix of finite numbers")
    left, sizes, right = np.linalg.svd(values if values.ndim == 2 else values.reshape(-1, 1), False)
    kept = sizes > max(as_number(tol, "tol") * sizes[0], 0)
    return Vector(right[kept].T @ ((1 / sizes[kept, None]) * left.T[kept]))

"""Multivariate normal and t draws."""

import math

import numpy as np

from rstyle.distributions.chisq import rchisq
from rstyle.packages.covariances import (
    ROUNDING,
    as_centre,
    as_square,
    check_symmetric,
    remembered,
    standard_normals,
)
from rstyle.packages.mvtnorm.densities import as_freedom
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_ROWS_AT_A_TIME = 4096  # so many stay in the cache, and a narrow product wakes no threads


@remembered
def _root(matrix: Floats, name: str, method: str, checks_symmetry: bool) -> tuple[Floats, bool]:
    """A matrix R with R'R the given one, and whether that was possible."""
    if checks_symmetry:
        check_symmetric(matrix, name)
    values, vectors = np.linalg.eigh(matrix)
    is_valid = bool(values[0] >= -ROUNDING * abs(values[-1]))
    if method != "chol":  # the one symmetric root, so the vectors' signs do not matter
        sizes = np.abs(values) if method == "svd" else np.maximum(values, 0)
        return (vectors * np.sqrt(sizes)) @ vectors.T, is_valid
    from scipy.linalg import lapack

    factor, pivots, rank, _ = lapack.dpstrf(matrix)
    factor[rank:] = 0  # what is left there of a singular matrix is no part of its root
    return np.triu(factor)[:, np.argsort(pivots)], is_valid


@traits("array", effects=True)
def rmvnorm(
    n: float,
    mean: Numbers | None = None,
    sigma: Numbers | None = None,
    method: str = "eigen",
    *,
    checkSymmetry: bool = True,
) -> Vector:
    """`n` multivariate normal draws, one to a row. `method` factors `sigma`: "eigen", "svd" or "chol".

    >>> set_seed(1)
    >>> rmvnorm(1, c(0, 5), matrix(c(2, 0.6, 0.6, 1), 2))
             [,1]     [,2]
    [1,] -0.82476 5.018212
    """
    if mean is None and sigma is None:
        raise ValueError("give 'mean' or 'sigma', or both")
    matrix = np.eye(as_vector(mean, "mean").size) if sigma is None else as_square(sigma, "sigma")
    centre = 0 if mean is None else as_centre(mean, "mean", len(matrix))
    method = as_choice(method, "method", ("eigen", "svd", "chol"))
    root, is_valid = _root(matrix, "sigma", method, as_flag(checkSymmetry, "checkSymmetry"))
    if not is_valid:
        warn("sigma is numerically not positive semidefinite")
    rows = standard_normals(as_count(n, "n"), len(root))
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        block = rows[start : start + _ROWS_AT_A_TIME]
        np.add(block @ root, centre, out=block)
    return Vector(rows, dimnames=(None, names)) if (names := names_of(mean)) else new_vector(rows)


@traits("array", effects=True)
def rmvt(
    n: float,
    sigma: Numbers = ((1, 0), (0, 1)),
    df: float = 1,
    delta: Numbers | None = None,
    type: str = "shifted",
    *,
    method: str = "eigen",
    checkSymmetry: bool = True,
) -> Vector:
    """`n` multivariate t draws with scale matrix `sigma`, one to a row.

    `delta` is added at the end, or for the `type` "Kshirsagar" to the normal draw before that is scaled.

    >>> set_seed(1)
    >>> rmvt(1, df=5)
               [,1]      [,2]
    [1,] -0.9940899 0.2914149
    """
    freedom, matrix = as_freedom(df), as_square(sigma, "sigma")
    is_shifted = as_choice(type, "type", ("shifted", "Kshirsagar")) == "shifted" and freedom < math.inf
    shift = as_centre(delta, "delta", len(matrix)) if is_shifted and delta is not None else 0
    draws = rmvnorm(n, None if is_shifted else delta, matrix, method, checkSymmetry=checkSymmetry)
    if freedom < math.inf:
        rows = np.asarray(draws)
        with np.errstate(all="ignore"):
            rows /= np.sqrt(np.asarray(rchisq(len(rows), freedom)).reshape(-1, 1) / freedom)
        rows += shift
    return draws

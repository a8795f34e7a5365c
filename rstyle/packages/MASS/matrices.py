"""Multivariate normal draws, and the generalised inverse."""

import numpy as np

from rstyle.packages.covariances import ROUNDING, as_centre, as_square, remembered, standard_normals
from rstyle.values.attributes import attributes_of, names_of
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_number, as_numbers
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector


@remembered
def _principal_axes(matrix: Floats, name: str, tol: float) -> Floats:
    """The eigenvectors, largest first, each as long as the standard deviation along it."""
    from scipy.linalg import lapack

    # The draws depend on the vectors' signs, and only this routine chooses them as R's does.
    work, whole_work, _ = lapack.dsyevr_lwork(len(matrix), lower=1)
    values, vectors, *_, failed = lapack.dsyevr(matrix, lower=1, lwork=int(work), liwork=whole_work)
    if failed or not values[0] >= -tol * abs(values[-1]):
        raise ValueError(f"'{name}' is not positive definite")
    return (vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1].copy()  # type: ignore[no-any-return]


def _standardised(draws: Floats) -> Floats:
    """Rows that are centred, uncorrelated and of variance 1, exactly."""
    if draws.shape[1] <= len(draws):
        raise ValueError("with 'empirical', 'n' must be more than the number of variables")
    centred = (draws - draws.mean(1, keepdims=True)).T
    rotated = centred @ np.linalg.svd(centred, full_matrices=False).Vh.T
    return (rotated / rotated.std(0, ddof=1)).T  # type: ignore[no-any-return]


@traits("values", effects=True)
def mvrnorm(
    n: float = 1,
    mu: Numbers | None = None,
    Sigma: Numbers | None = None,
    tol: float = 1e-6,
    empirical: bool = False,
) -> Vector:
    """`n` multivariate normal draws, one to a row, or a vector for a single draw.

    `Sigma` may be singular, and its eigenvalues below zero by `tol` times the largest. With `empirical`, the
    sample has exactly this mean and covariance.

    >>> set_seed(1)
    >>> mvrnorm(1, c(0, 5), matrix(c(2, 0.6, 0.6, 1), 2))
    [1] 0.9228594 5.2602948
    """
    count, axes = as_count(n, "n"), _principal_axes(as_square(Sigma, "Sigma"), "Sigma", as_number(tol, "tol"))
    centre, draws = as_centre(mu, "mu", len(axes)), standard_normals(len(axes), count)
    rows = (axes @ (_standardised(draws) if as_flag(empirical, "empirical") else draws)).T
    rows += centre
    names = names_of(mu) or attributes_of(Sigma).get("dimnames", [None])[0]
    if count == 1:
        return Vector(rows[0], names) if names else new_vector(rows[0])
    return Vector(rows, dimnames=(None, names)) if names else new_vector(rows)


@traits("matrix")
def ginv(X: Numbers, tol: float = ROUNDING) -> Vector:
    """The Moore-Penrose inverse. Singular values below `tol` times the largest count as zero.

    >>> ginv(matrix(1, 2, 2))
         [,1] [,2]
    [1,] 0.25 0.25
    [2,] 0.25 0.25
    """
    values = as_numbers(X, "X")
    if values.ndim > 2 or not values.size or not np.isfinite(values).all():
        raise ValueError("'X' must be a matrix of finite numbers")
    matrix = values if values.ndim == 2 else values.reshape(-1, 1)
    return Vector(np.linalg.pinv(matrix, max(as_number(tol, "tol"), 0)))

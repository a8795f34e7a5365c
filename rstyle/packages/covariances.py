"""Covariance matrices as the multivariate distributions take them: checked, and factored."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from rstyle.distributions.norm import rnorm
from rstyle.values.coerce import Floats, as_count, as_numbers

Factored = TypeVar("Factored")
ROUNDING = 2.0**-26
"""The relative difference up to which two numbers count as equal: half of a double's digits."""
_LARGEST_REMEMBERED = 100


def as_square(value: object, name: str) -> Floats:
    """The value as a square matrix. A single number is one too."""
    matrix = as_numbers(value, name)
    if matrix.size == 1:
        return matrix.reshape(1, 1)
    if matrix.ndim != 2 or not 0 < len(matrix) == matrix.shape[1]:
        raise ValueError(f"'{name}' must be a square matrix")
    return matrix


def as_centre(value: object, name: str, size: int) -> Floats:
    """The mean of a distribution in so many dimensions."""
    centre = as_numbers(value, name).ravel("F")
    if centre.size != size:
        raise ValueError(f"'{name}' has {centre.size} elements, but the matrix has {size} rows")
    return centre


def check_symmetric(matrix: Floats, name: str) -> None:
    if np.abs(matrix - matrix.T).max() > ROUNDING * np.abs(matrix).max():
        raise ValueError(f"'{name}' must be a symmetric matrix")


def remembered(factorise: Callable[..., Factored]) -> Callable[..., Factored]:
    """Check and factor a small matrix only once, since a sampler passes the same one at every step.

    The function takes the matrix, its argument's name and any options. Never write to what it returns.
    """

    def checked(matrix: Floats, name: str, *options: Any) -> Factored:
        if not np.isfinite(matrix).all():
            raise ValueError(f"'{name}' has missing or infinite values")
        return factorise(matrix, name, *options)

    @functools.lru_cache(maxsize=16)
    def of_bytes(cells: bytes, size: int, *rest: Any) -> Factored:
        return checked(np.frombuffer(cells).reshape(size, size), *rest)

    def recalled(matrix: Floats, *rest: Any) -> Factored:
        if len(matrix) > _LARGEST_REMEMBERED:
            return checked(matrix, *rest)
        return of_bytes(matrix.tobytes(), len(matrix), *rest)

    return recalled


def lower_root(matrix: Floats) -> Floats | None:
    """Cholesky's L with L L' the matrix, if that is positive definite. The upper triangle is read."""
    try:
        return np.linalg.cholesky(matrix.T)  # type: ignore[return-value]
    except np.linalg.LinAlgError:
        return None


def standard_normals(rows: int, columns: int) -> Floats:
    """The next draws, row by row."""
    return np.asarray(rnorm(as_count(rows * columns, "the number of values"))).reshape(rows, columns)

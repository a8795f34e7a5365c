"""The multivariate normal and t densities."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.gamma_functions import lbeta
from rstyle.packages.covariances import as_centre, as_square, check_symmetric, lower_root, remembered
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_flag, as_number, as_numbers
from rstyle.values.frame import DataFrame
from rstyle.values.quiet import quietly
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_LOG_TWO_PI = math.log(2 * math.pi)


@remembered
def _whitening(matrix: Floats, name: str, checks_symmetry: bool) -> tuple[Floats, float] | None:
    """The matrix that makes rows with this covariance uncorrelated, and the logarithm of its determinant."""
    if checks_symmetry:
        check_symmetric(matrix, name)
    if (root := lower_root(matrix)) is None:
        return None
    return np.linalg.inv(root).T, -float(np.log(root.diagonal()).sum())  # type: ignore[return-value]


def _log_densities(rows: Floats, centre: Any, whitening: tuple[Floats, float] | None, df: float) -> Any:
    """Of the t, which is the normal for infinite `df`."""
    gaps, p = rows if centre is None else rows - centre, rows.shape[-1]
    if whitening is None:  # as in R, a singular matrix puts all the mass at the centre
        return np.where(np.isnan(gaps).any(-1), np.nan, np.where(gaps.any(-1), -np.inf, np.inf))
    scores = gaps @ whitening[0]
    squares = np.vecdot(scores, scores)
    if math.isnan(squares if rows.ndim == 1 else squares.sum()):  # infinity times zero, or a missing value
        squares = np.where(np.isnan(squares) & ~np.isnan(gaps).any(-1), np.inf, squares)
    if df == math.inf:
        return whitening[1] - 0.5 * p * _LOG_TWO_PI - 0.5 * squares
    gamma_ratio = math.lgamma(p / 2) - lbeta(df / 2, p / 2)  # exact even where two lgammas would cancel
    constant = gamma_ratio + whitening[1] - p / 2 * math.log(math.pi * df)
    return constant - (df + p) / 2 * np.log1p(squares / df)


def _density(x: Any, centre: Any, centre_name: str, sigma: Any, df: float, log: bool, checks: bool) -> Any:
    rows = as_numbers(x, "x")
    if not 1 <= (rows := rows if rows.ndim else rows.reshape(1)).ndim <= 2:
        raise ValueError("'x' must be a point, or a matrix with one in each row")
    matrix = np.eye(rows.shape[-1]) if sigma is None else as_square(sigma, "sigma")
    if len(matrix) != rows.shape[-1]:
        raise ValueError(f"a point of 'x' has {rows.shape[-1]} elements, but 'sigma' has {len(matrix)} rows")
    centre = None if centre is None else as_centre(centre, centre_name, len(matrix))
    whitening = _whitening(matrix, "sigma", as_flag(checks, "checkSymmetry"))
    logs = quietly(_log_densities, rows, centre, whitening, df)
    values = logs if as_flag(log, "log") else quietly(np.exp, logs)
    if rows.ndim == 1:
        return np.float64(values)
    names = x._rows.texts() if isinstance(x, DataFrame) else attributes_of(x).get("dimnames", [None])[0]
    return Vector(values, names) if names else new_vector(values)


def as_freedom(df: object) -> float:
    """The degrees of freedom of a t. For mvtnorm, 0 is another way to say infinite."""
    if not (number := as_number(df, "df")) >= 0:
        raise ValueError(f"'df' must not be negative or missing, but is {number:g}")
    return number or math.inf


@traits("values")
def dmvnorm(
    x: Numbers,
    mean: Numbers | None = None,
    sigma: Numbers | None = None,
    log: bool = False,
    checkSymmetry: bool = True,
) -> Any:
    """The multivariate normal density at a point, or at each row of a matrix. By default it is standard.

    >>> print_(dmvnorm(c(1, 4), c(0, 5), matrix(c(2, 0.6, 0.6, 1), 2), log=True))
    [1] -3.365713
    """
    return _density(x, mean, "mean", sigma, math.inf, log, checkSymmetry)


@traits("values", choices={"type": ("shifted",)})
def dmvt(
    x: Numbers,
    delta: Numbers | None = None,
    sigma: Numbers | None = None,
    df: float = 1,
    log: bool = True,
    type: str = "shifted",
    checkSymmetry: bool = True,
) -> Any:
    """The multivariate t density with mode `delta` and scale matrix `sigma`. By default, its logarithm.

    >>> print_(dmvt(c(1, 2)))
    [1] -4.525516
    """
    as_choice(type, "type", ["shifted"])
    return _density(x, delta, "delta", sigma, as_freedom(df), log, checkSymmetry)

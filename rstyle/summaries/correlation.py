"""Variances, covariances and correlations, of vectors or of the columns of matrices."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.summaries.cross_products import MOST_PRODUCTS, extended_covariances, products_in
from rstyle.summaries.moments import SHORT, average, sum_of_squares, variance
from rstyle.summaries.samples import PIECE, as_sample
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_count, as_flag, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.vectors.labels import colnames
from rstyle.vectors.ordering import rank

USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")
METHODS = ("pearson", "kendall", "spearman")
_FEW_PAIRS = 1000  # up to this length, comparing every pair costs less than loading SciPy's sort


def _concordance(x: Floats, y: Floats) -> float:
    """The sum of sign(x[i] - x[j]) * sign(y[i] - y[j]) over all i and j, for ranks."""
    if x.size <= _FEW_PAIRS:
        return float(np.vdot(np.sign(x[:, None] - x), np.sign(y[:, None] - y)))
    from scipy.stats import kendalltau

    untied_x, untied_y = (x.size**2 - np.sum(np.unique_counts(v).counts ** 2.0) for v in (x, y))
    return (
        float(np.rint(kendalltau(x, y).statistic * math.sqrt(untied_x * untied_y)))
        if untied_x and untied_y
        else 0.0
    )


def _centred(column: Floats) -> tuple[Floats, int]:
    """The distances from the mean in units of 2^exponent, in which no product overflows or vanishes."""
    exponent = math.frexp(np.maximum.reduce(np.abs(column)))[1]
    scaled = np.ldexp(column, -exponent)
    scaled -= average(scaled)
    return scaled, exponent


def _measures(x: Floats, y: Floats, method: str, normalise: bool) -> tuple[Floats, bool]:
    """The measure for each row of x with each row of y, and whether a row with no spread made it NA."""
    n, same = x.shape[1], y is x
    if n < 2:
        return np.full((len(x), len(y)), NA), False
    rows = x if same else np.concatenate([x, y])
    left, right = slice(len(x)), slice(len(rows) - len(y), None)
    absent = np.isnan(rows).any(1)
    if method != "pearson":
        rows = np.array([rank(row) for row in rows], float).reshape(rows.shape)
    if method == "kendall":
        result = np.array([[_concordance(a, b) for b in rows[right]] for a in rows[left]]).reshape(
            len(x), len(y)
        )
        squares = np.array([_concordance(row, row) for row in rows])
    elif same and len(x) > 1 and products_in(x) <= MOST_PRODUCTS:
        exponents = np.frexp(np.abs(rows).max(1))[1]
        scaled = np.ldexp(rows, -exponents[:, None])
        result = extended_covariances(scaled, np.array([average(row) for row in scaled]))
        squares = result.diagonal().copy()
        if normalise:
            result, squares = result / np.outer(np.sqrt(squares), np.sqrt(squares)), np.sign(squares)
        else:
            result = np.ldexp(result, exponents[:, None] + exponents)
    else:
        centred, exponents = np.empty(rows.shape), np.empty(len(rows), np.int64)
        for i, row in enumerate(rows):
            centred[i], exponents[i] = _centred(row)
        result, squares = centred[left] @ centred[right].T, np.einsum("ij,ij->i", centred, centred)
        if not normalise:
            result = np.ldexp(result / (n - 1), exponents[left, None] + exponents[right])
    unknown, constant = absent[left, None] | absent[right], np.zeros(result.shape, bool)
    if normalise:
        result = np.clip(result / np.sqrt(squares[left, None] * squares[right]), -1, 1)
        constant = (squares[left, None] == 0) | (squares[right] == 0)
    result[unknown | constant] = NA
    if normalise and same:
        np.fill_diagonal(result, 1)
        np.fill_diagonal(constant, False)
    return result, bool(constant.any())


def _pairwise(x: Floats, y: Floats, method: str, normalise: bool) -> tuple[Floats, bool]:
    """As `_measures`, with each pair of rows taken where both are known."""
    result, constant = np.empty((len(x), len(y))), False
    for i, j in itertools.product(range(len(x)), range(len(y))):
        known = ~(np.isnan(x[i]) | np.isnan(y[j]))
        result[i : i + 1, j : j + 1], flat = _measures(
            x[i, known][None], y[j, known][None], method, normalise
        )
        constant |= flat
    return result, constant


def _plain_pearson(x: Floats, y: Floats, normalise: bool) -> float | None:
    """The answer for two vectors, or None if their values call for more care."""
    x_mean, y_mean = average(x), average(y)
    x_squares, y_squares = sum_of_squares(x, x_mean), sum_of_squares(y, y_mean)
    if not (1e-140 < x_squares < 1e140 and 1e-140 < y_squares < 1e140):
        return None
    if x.size <= SHORT:
        products = math.fsum(
            [(a - x_mean) * (b - y_mean) for a, b in zip(x.tolist(), y.tolist(), strict=True)]
        )
    else:
        products = math.fsum(
            map_chunks(lambda i, j: ((x[i:j] - x_mean) * (y[i:j] - y_mean)).sum(), x.size, PIECE)
        )
    return (
        max(-1.0, min(products / math.sqrt(x_squares * y_squares), 1.0))
        if normalise
        else products / (x.size - 1)
    )


def _variables(array: Floats) -> Floats:
    """One row for each column of a matrix; anything else is one variable."""
    return array.T if array.ndim == 2 else array.ravel(order="F")[None]


def _associate(x: Numbers, y: Numbers | None, use: str, method: str, normalise: bool) -> Any:
    use, method = as_choice(use, "use", USES), as_choice(method, "method", METHODS)
    x_array = as_numbers(x, "x")
    y_array = x_array if y is None else as_numbers(y, "y")
    is_spearmans_rho = method == "spearman" and normalise
    if (method == "pearson" or is_spearmans_rho) and x_array.shape == y_array.shape == (x_array.size,):
        pair = x_array, y_array
        if is_spearmans_rho:
            pair = np.asarray(rank(x_array, "keep")), np.asarray(rank(y_array, "keep"))
        if (quick := _plain_pearson(*pair, normalise)) is not None:
            return np.float64(quick)
    left = _variables(x_array)
    right = left if y is None else _variables(y_array)
    if left.shape[1] != right.shape[1]:
        raise ValueError(
            f"'x' and 'y' have incompatible dimensions: {left.shape[1]} and {right.shape[1]} cases"
        )
    as_count(len(left) * len(right), "ncol(x) * ncol(y)")
    if not left.size and use not in ("everything", "na.or.complete"):
        raise ValueError("'x' is empty")
    if use == "pairwise.complete.obs" and method != "pearson" and not normalise:
        raise ValueError("'use' can be \"pairwise.complete.obs\" only for Pearson's covariance")
    if use in ("all.obs", "complete.obs", "na.or.complete"):
        complete = ~(np.isnan(left).any(0) | np.isnan(right).any(0))
        if use == "all.obs" and not complete.all():
            raise ValueError("'x' or 'y' has missing observations")
        if use == "complete.obs" and not complete.any():
            raise ValueError("'x' and 'y' have no complete element pairs")
        left = left[:, complete]
        right = left if y is None else right[:, complete]
    measures = _pairwise if use == "pairwise.complete.obs" else _measures
    result, constant = quietly(measures, left, right, method, normalise)
    if constant:
        warn("the standard deviation is zero")
    if x_array.ndim != 2 and y_array.ndim != 2:
        return result[0, 0]
    sides = (x, x_array), (x if y is None else y, y_array)
    return with_dimnames(result, [colnames(v) if a.ndim == 2 else None for v, a in sides])


@traits("spread")
def var(x: Numbers, y: Numbers | None = None, na_rm: bool = False, use: str | None = None) -> Any:
    """The variance, with denominator n - 1; or as `cov`, given `y` or a matrix.

    >>> print_(var(c(4, 3, 76, 8)))
    [1] 1264.917
    """
    if y is None and use is None and (values := as_numbers(x, "x")).ndim != 2:
        return np.float64(variance(as_sample(values, na_rm)))
    return _associate(
        x, y, use or ("na.or.complete" if as_flag(na_rm, "na_rm") else "everything"), "pearson", False
    )


def _need_two(x: Numbers, y: Numbers | None) -> None:
    if y is None and np.ndim(x) != 2:
        raise ValueError("supply both 'x' and 'y', or a matrix as 'x'")


@traits("spread", first="y")
def cov(x: Numbers, y: Numbers | None = None, use: str = "everything", method: str = "pearson") -> Any:
    """The covariance of two vectors, or of each column of x with each column of y (by default, of x).

    `use` and `method` are as for `cor`.

    >>> print_(cov(c(1, 2, 3), c(2, 4, 9)))
    [1] 3.5
    """
    _need_two(x, y)
    return _associate(x, y, use, method, False)


@traits("spread", first="y")
def cor(x: Numbers, y: Numbers | None = None, use: str = "everything", method: str = "pearson") -> Any:
    """The correlation of two vectors, or of each column of x with each column of y (by default, of x).

    `method` is "pearson", "kendall" (tau-b) or "spearman". By `use`, a missing value gives NA ("everything")
    or an error ("all.obs"), or drops its row ("complete.obs", "na.or.complete"), or drops it only for the
    pairs of columns that it is in ("pairwise.complete.obs").

    >>> print_(cor(c(1, 2, 3), c(2, 4, 9)))
    [1] 0.9707253
    """
    _need_two(x, y)
    return _associate(x, y, use, method, True)


@traits("matrix")
def cov2cor(V: Numbers) -> Any:
    """The correlation matrix of a covariance matrix.

    >>> print_(cov2cor(matrix(c(4, 3, 3, 9), 2)))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    matrix = as_numbers(V, "V")
    if matrix.ndim != 2 or len(matrix) != matrix.shape[1]:
        raise ValueError("'V' is not a square numeric matrix")
    with np.errstate(all="ignore"):
        scales = np.sqrt(1 / matrix.diagonal())
        result = scales[:, None] * matrix * scales
    if not np.isfinite(scales).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    np.fill_diagonal(result, 1)
    return like(result, V)

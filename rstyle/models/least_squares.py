"""Least squares by Householder's QR decomposition, on plain arrays.

Only the triangle R is kept. It is found for blocks of rows that fit the cache, and then for their triangles
(Demmel and others 2012). With an intercept the other columns are centred first, which keeps the digits that
a column such as 1947, 1948, 1949 would lose.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from rstyle.matrices.householder import without_dependent
from rstyle.matrices.linear_algebra import lapack
from rstyle.special.extended import two_product, two_sum
from rstyle.values.coerce import NA, Floats

TOLERANCE = 1e-7
_BLOCK_CELLS, _LAPACK_ROOM = 8000, 64
_COLLINEAR = 100
"""The inflation of a coefficient's variance, by the other columns, beyond which the solution is refined."""
_MOST_REFINED_CELLS, _MOST_REFINEMENTS = 1_000_000, 3


class Solution(NamedTuple):
    """A least-squares fit. With several responses, the last three have a column for each."""

    kept: list[int]
    """The columns that do not depend on those before them."""
    triangle: Floats
    """R for those columns, weighted, up to the signs of its rows."""
    inverse: Floats
    effects: Floats
    """The response along each new direction. Its square is the sum of squares that the column adds."""
    coefficients: Floats
    """With NA for the columns that are not kept."""
    fitted: Floats

    @property
    def unscaled_covariance(self) -> Floats:
        return self.inverse @ self.inverse.T


@functools.cache
def _upper(rows: int, columns: int) -> Floats:
    return np.triu(np.ones((rows, columns)))


def _reduced(block: Floats) -> Floats:
    """R for a matrix, which is overwritten if it is stored by columns."""
    width = block.shape[1]
    top = lapack().dgeqrf(block, _LAPACK_ROOM * width, overwrite_a=True)[0][:width]
    return np.triu(top) if width > 100 else top * _upper(*top.shape)  # type: ignore[no-any-return]


def _triangle(x: Floats, y: Floats, roots: Floats | None, centres: Floats) -> Floats:
    """R for the columns of x and y together, less their `centres` and times the `roots` of the weights."""
    rows, triangles = max(_BLOCK_CELLS // centres.size, 8 * centres.size), []
    for start in range(0, len(x), rows):
        part = slice(start, start + rows)
        columns = np.concatenate([x[part].T, y[part].T])
        columns -= centres[:, None]
        if roots is not None:
            columns *= roots[part]
        triangles.append(_reduced(columns.T))
    return triangles[0] if len(triangles) == 1 else _reduced(np.concatenate(triangles))


def solve_least_squares(
    x: Floats,
    y: Floats,
    weights: Floats | None = None,
    has_intercept: bool = False,
    tol: float = TOLERANCE,
    refines: bool = True,
) -> Solution:
    """The coefficients that bring `x @ b` closest to y. With `has_intercept`, x's first column is all ones.

    A column is dropped if those before it explain all but the fraction `tol` of its length.
    """
    count, responses = x.shape[1], y.reshape(len(y), -1)
    roots = None if weights is None else np.sqrt(weights)
    centres = np.zeros(count + responses.shape[1])
    if has_intercept:
        # Any point amid the data will do. One of its own rows keeps whole numbers whole.
        row = len(x) // 2 if weights is None else weights.argmax()
        centres[1:count], centres[count:] = x[row, 1:], responses[row]
    with np.errstate(all="ignore"):
        centred = _triangle(x, responses, roots, centres)
        if not math.isfinite(centred.sum()):
            raise ValueError(f"NA/NaN/Inf in {'x' if np.isfinite(y).all() else 'y'!r}")
    whole = centred.copy()  # only the intercept's row of R differs without the centring
    whole[0] += centred[0, 0] * centres
    whole, kept = without_dependent(whole, count, tol)
    rank = len(kept)
    triangle, effects = whole[:rank, :rank], whole[:rank, rank:]
    estimates, inverse = effects, triangle
    if rank:
        estimates, inverse = lapack().dtrtrs(triangle, effects)[0], lapack().dtrtri(triangle)[0]
    used = x if rank == count else x[:, kept]
    if y.ndim == 1:
        effects, estimates = effects[:, 0], estimates[:, 0]
        if refines and x.size <= _MOST_REFINED_CELLS and _is_collinear(triangle, inverse, has_intercept):
            for _ in range(_MOST_REFINEMENTS):
                before, estimates = estimates, _refined(used, y, weights, inverse, estimates)
                if (abs(estimates - before) <= 1e-10 * abs(before)).all():
                    break
    coefficients = estimates
    if rank < count:
        coefficients = np.full((count, *y.shape[1:]), NA)
        coefficients[kept] = estimates
    return Solution(kept, triangle, inverse, effects, coefficients, used @ estimates)


def _is_collinear(triangle: Floats, inverse: Floats, has_intercept: bool) -> bool:
    inner = slice(int(has_intercept), None)
    with np.errstate(all="ignore"):
        inflations = np.square(triangle[inner, inner]).sum(0) * np.square(inverse[inner, inner]).sum(1)
    return bool(_COLLINEAR < inflations.max(initial=0) < np.inf)


def _refined(x: Floats, y: Floats, weights: Floats | None, inverse: Floats, estimates: Floats) -> Floats:
    """One step of iterative refinement (Björck 1967), with the residuals in twice the precision."""
    products, lost = two_product(x, -estimates)  # type: ignore[arg-type]
    high, low = y, np.sum(lost, axis=1)
    for column in np.transpose(products):
        high, error = two_sum(high, column)  # type: ignore[arg-type, assignment]
        low += error
    if weights is not None:
        high, error = two_product(high, weights)  # type: ignore[arg-type, assignment]
        low = low * weights + error
    products, lost = two_product(x.T, high)  # type: ignore[arg-type]
    gradient = _exact_row_sums(np.asarray(products)) + np.sum(lost, axis=1) + x.T @ low
    return estimates + inverse @ (inverse.T @ gradient)  # type: ignore[no-any-return]


def _exact_row_sums(terms: Floats) -> Floats:
    """Sums that survive cancellation: the terms' leading bits add up exactly (Rump, Ogita and Oishi 2008)."""
    large = np.ldexp(4.0, np.frexp(np.abs(terms).sum(axis=1, keepdims=True))[1])
    leading = (large + terms) - large
    return leading.sum(axis=1) + (terms - leading).sum(axis=1)  # type: ignore[no-any-return]

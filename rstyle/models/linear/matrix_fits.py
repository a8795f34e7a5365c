"""Least squares on a model matrix that the caller has made."""

from typing import Any

import numpy as np

from rstyle.models.design import Design
from rstyle.models.fits import Decomposition, Effects, new_list, with_rows
from rstyle.models.least_squares import TOLERANCE, solve_least_squares
from rstyle.models.tables import labelled_matrix
from rstyle.values.attributes import attributes_of, dimnames_of, names_of
from rstyle.values.coerce import Floats, Numbers, as_number, as_numbers, as_vector
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector


def _fit(x: Any, y: Any, weights: Floats | None, offset: Any, tol: float) -> RList:
    matrix, observed = as_numbers(x, "x").copy("F"), np.atleast_1d(as_numbers(y, "y")).copy()
    if matrix.ndim != 2 or not len(matrix):
        raise ValueError("'x' must be a matrix with some rows")
    shift = np.zeros(len(matrix)) if offset is None else as_vector(offset, "offset")
    if observed.ndim > 2 or {len(observed), shift.size, len(shift if weights is None else weights)} != {
        len(matrix)
    }:
        raise ValueError(
            f"incompatible dimensions: 'x' has {len(matrix)} rows, and so must the other arguments"
        )
    rows, responses = dimnames_of(y) if observed.ndim == 2 else (names_of(y), None)
    observed = observed.ravel() if observed.size == len(observed) else observed
    names = dimnames_of(x)[1] or [f"x{at + 1}" for at in range(matrix.shape[1])]
    response, has_ones = (observed.T - shift).T, bool(names) and bool((matrix[:, 0] == 1).all())
    solution = solve_least_squares(matrix, response, weights, has_ones, tol := as_number(tol, "tol"))
    design, rank = Design(matrix, names, [], {}, {}, {}), len(solution.kept)
    decomposition = Decomposition(design, solution, weights, RowNames(len(matrix)), tol)

    def by_row(numbers: Floats) -> Any:
        return (
            with_rows(numbers, rows or []) if numbers.ndim == 1 else labelled_matrix(numbers, rows, responses)
        )

    fields = {
        "coefficients": with_rows(solution.coefficients, names, responses),
        "residuals": by_row(response - solution.fitted),
        "effects": Effects(decomposition, response),
        "weights": None if weights is None else new_vector(weights),
        "rank": np.int64(rank),
        "fitted.values": by_row((solution.fitted.T + shift).T),
        "assign": attributes_of(x).get("assign"),
        "qr": decomposition,
        "df.residual": np.int64((len(matrix) if weights is None else np.count_nonzero(weights)) - rank),
    }
    return new_list(fields)


@pure
def lm_fit(x: Numbers, y: Numbers, offset: Numbers | None = None, *, tol: float = TOLERANCE) -> RList:
    """The numbers of `lm` as a plain list, from the model matrix `x`, which needs its own column of ones.

    >>> lm_fit(cbind(1, c(0, 1, 2)), c(1, 3, 8)).coefficients
     x1  x2
    0.5 3.5
    """
    return _fit(x, y, None, offset, tol)


@pure
def lm_wfit(
    x: Numbers, y: Numbers, w: Numbers, offset: Numbers | None = None, *, tol: float = TOLERANCE
) -> RList:
    """As `lm_fit`, with the weights `w`.

    >>> lm_wfit(cbind(c(1, 1)), c(1, 6), c(4, 1)).coefficients
    x1
     2
    """
    if not ((weights := as_vector(w, "w").copy()) >= 0).all():
        raise ValueError("missing or negative weights not allowed")
    return _fit(x, y, weights, offset, tol)

"""Where the greatest element of each row is."""

from typing import Any

import numpy as np

from rstyle.distributions.unif import runif
from rstyle.values.atoms import as_array
from rstyle.values.coerce import NA, Floats, Integers, as_choice, as_numbers
from rstyle.values.quiet import quietly
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

TIE = 1e-5
"""Elements this close, as a part of the largest finite size in their row, are drawn among."""


def _drawn_maxima(rows: Floats) -> Integers:
    """Going along a row, the k-th of equals takes the lead with chance 1/k: reservoir sampling."""
    margin = TIE * np.where(np.isfinite(rows), np.abs(rows), 0).max(1)
    best, equals = rows[:, 0], np.ones(len(rows))
    ranks = np.ones(rows.shape)  # each element's k, or 0 if it is behind
    for at, column in enumerate(rows.T[1:], 1):
        is_ahead, is_near = column > best + margin, column >= best - margin
        best, equals = np.where(is_ahead, column, best), np.where(is_ahead, 1, equals + is_near)
        ranks[:, at] = equals * is_near
    leads, ties = ranks == 1, ranks > 1
    if ties.any():
        leads[ties] = np.asarray(runif(int(ties.sum()))) * ranks[ties] < 1
    return np.asarray(rows.shape[1] - 1 - leads[:, ::-1].argmax(1))


@traits("vector", of="integer", effects=True)
def max_col(m: Any, ties_method: str = "random") -> Vector:
    """The column, counted from 1, of each row's greatest element, or NA if the row has one.

    Of equal elements it is the "first", the "last", or a "random" one.

    >>> print_(max_col(rbind(c(1, 5, 2), c(9, 3, 9)), "first"))
    [1] 2 1
    """
    method = as_choice(ties_method, "ties_method", ("random", "first", "last"))
    numbers = as_numbers(as_array(m, "m"), "m")
    numbers = numbers[:, None] if numbers.ndim == 1 else numbers
    if numbers.ndim != 2 or not numbers.shape[1]:
        raise ValueError("'m' must be a matrix with at least one column")
    is_whole = ~np.isnan(numbers).any(1)
    rows, columns = numbers[is_whole], np.full(len(numbers), NA, float)
    if method == "last":
        columns[is_whole] = rows.shape[1] - rows[:, ::-1].argmax(1)
    else:
        columns[is_whole] = 1 + (rows.argmax(1) if method == "first" else quietly(_drawn_maxima, rows))
    return new_vector(columns, "integer")

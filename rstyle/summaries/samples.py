"""Samples as flat arrays, and passes over them in pieces that fit the processor's cache."""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.values.coerce import FLOAT, Array, Floats, as_flag, as_vector
from rstyle.values.quiet import quietly
from rstyle.values.vector import Vector

Answer = TypeVar("Answer")

PIECE = 1 << 16


def map_pieces(work: Callable[[Array], Answer], values: Array, piece: int = PIECE) -> list[Answer]:
    """`work` on each piece of the values, on all threads and without NumPy's warnings."""
    if values.size <= piece:
        return [quietly(work, values)]
    return map_chunks(lambda start, stop: quietly(work, values[start:stop]), values.size, piece)


def has_missing(values: Floats) -> bool:
    """Whether any value is NA or NaN."""
    if values.size <= PIECE:
        return bool(np.count_nonzero(np.isnan(values)))
    return any(map(math.isnan, map_pieces(np.maximum.reduce, values, 4 * PIECE)))


def as_sample(x: object, na_rm: object = False, name: str = "x") -> Floats:
    """The numbers as a flat array, without the missing ones if `na_rm`. Never write to it."""
    values = np.asarray(x) if type(x) is Vector and x.ndim == 1 and x.dtype is FLOAT else as_vector(x, name)
    if na_rm is not False and as_flag(na_rm, "na_rm") and has_missing(values):
        return values[~np.isnan(values)]
    return values


def complete_sample(x: object, na_rm: object = False, name: str = "x") -> Floats:
    """As `as_sample`, for a function that cannot go on with missing values."""
    values = as_sample(x, na_rm, name)
    if not na_rm and has_missing(values):
        raise ValueError(f"'{name}' contains missing values")
    return values


def extremes(values: Array) -> tuple[float, float]:
    """The least and the greatest value: NaN if any is missing, and (inf, -inf) if there are none."""
    if not values.size:
        return math.inf, -math.inf
    ends = map_pieces(lambda piece: (piece.min(), piece.max()), values, 2 * PIECE)
    low, high = ends[0] if len(ends) == 1 else (np.min(ends), np.max(ends))
    return float(low), float(high)


def finite_part(values: Floats) -> tuple[Floats, float, float]:
    """The finite values, with the least and the greatest of them."""
    low, high = extremes(values)
    if math.isfinite(low) and math.isfinite(high):
        return values, low, high
    finite = values[np.isfinite(values)]
    return finite, *extremes(finite)

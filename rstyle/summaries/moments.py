"""Means and sums of squares."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.maths.complex_numbers import Im, Re, complex_
from rstyle.maths.totals import LONGEST_MEAN, SHRINK, beyond_range, short_mean, split_sum, total
from rstyle.special.extended import two_product
from rstyle.summaries.samples import as_sample, has_missing, map_pieces
from rstyle.values.atoms import method_for
from rstyle.values.coerce import NA, Floats, Numbers, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.quiet import quietly
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

SHORT = 128  # up to this length, Python's lists are quicker than NumPy's calls


def average(values: Floats) -> float:
    """The double nearest to the mean of a flat array."""
    n = values.size
    if not n:
        return math.nan
    parts = values.tolist() if n <= SHORT else list(itertools.chain(*map_pieces(split_sum, values)))
    try:
        rough = math.fsum(parts) / n
        parts.extend(two_product(-rough, n))
        refined = rough + math.fsum(parts) / n
    except (OverflowError, ValueError):
        return beyond_range(average, values)
    return refined if refined - refined == 0 else beyond_range(average, values)


def sum_of_squares(values: Floats, centre: float) -> float:
    """The sum of the squared distances from the centre."""

    def add_up(piece: Floats) -> float:
        distances = piece - centre
        distances *= distances
        return float(np.add.reduce(distances))

    try:
        if values.size <= SHORT:
            return math.fsum([(value - centre) * (value - centre) for value in values.tolist()])
        return math.fsum(map_pieces(add_up, values))
    except OverflowError:
        return math.inf


def variance(values: Floats) -> float:
    """The variance of a flat array, with denominator n - 1."""
    if values.size < 2:
        return NA
    centre = average(values)
    if not math.isfinite(centre):
        return NA if has_missing(values) else math.nan
    squares = sum_of_squares(values, centre)
    if squares == math.inf:  # the variance itself may still be in range
        return (
            sum_of_squares(quietly(np.multiply, values, SHRINK), centre * SHRINK)
            / (values.size - 1)
            / SHRINK**2
        )
    return squares / (values.size - 1)


def _mean(values: Floats) -> np.float64:
    return np.float64(short_mean(values) if values.size <= LONGEST_MEAN else average(values))


@traits("number")
def mean(x: Any, trim: float = 0, na_rm: bool = False) -> np.float64:
    """The arithmetic mean, after dropping the fraction `trim` of the values from each end.

    >>> print_(mean(c(1, 2, 3, 4, 100)))
    [1] 22
    >>> print_(mean(c(1, 2, 3, 4, 100), trim=0.2))
    [1] 3
    """
    if (type(x) is not Vector or x._attributes) and (own := method_for("mean", x)):
        return own(x, trim, na_rm)  # type: ignore[no-any-return]
    if type(trim) is int and not trim:
        if type(x) is Vector and x.dtype.kind == "c":
            return complex_(real=mean(Re(x), 0, na_rm), imaginary=mean(Im(x), 0, na_rm))  # type: ignore[no-any-return]
        if type(x) in (Vector, np.ndarray) and x.dtype.kind == "b" and x.size:
            return np.float64(np.count_nonzero(np.asarray(x)) / x.size)
        if type(x) in (Vector, np.ndarray) and x.dtype.kind == "i" and x.size:  # their sums are exact anyway
            if x.size <= SHORT:
                return np.float64(sum(x.ravel().tolist()) / x.size)
            sums = map_pieces(lambda piece: np.add.reduce(piece, dtype=float), x.ravel(order="K"))
            return np.float64(math.fsum(sums) / x.size)
        return _mean(as_sample(x, na_rm))
    values, fraction = as_sample(x, na_rm), as_number(trim, "trim")
    if fraction != fraction:
        raise ValueError("'trim' must be a number, not NA")
    if fraction > 0 and values.size:
        if has_missing(values):
            return np.float64(NA)
        dropped = min(int(values.size * min(fraction, 0.5)), (values.size - 1) // 2)
        values = np.sort(values)[dropped : values.size - dropped]
    return _mean(values)


@traits("number")
def sd(x: Numbers, na_rm: bool = False) -> np.float64:
    """The standard deviation, with denominator n - 1.

    >>> print_(sd(c(1, 7, 5, 8)))
    [1] 3.095696
    """
    if type(x) is DataFrame:
        _refuse_frame()
    return np.float64(math.sqrt(variance(as_sample(x, na_rm))))


@traits("number")
def weighted_mean(x: Numbers, w: Numbers | None = None, *, na_rm: bool = False) -> np.float64:
    """The mean with weights `w`. A value of weight zero is left out, even if it is NA.

    >>> print_(weighted_mean(c(1, 2, 3), c(5, 5, 10)))
    [1] 2.25
    """
    if w is None:
        return mean(x, na_rm=na_rm)
    values, weights = as_vector(x, "x"), as_vector(w, "w")
    if values.size != weights.size:
        raise ValueError(f"'x' and 'w' must have the same length, not {values.size} and {weights.size}")
    kept = (weights != 0) & ~np.isnan(values) if as_flag(na_rm, "na_rm") else weights != 0
    values, weights = values[kept], weights[kept]
    return quietly(np.divide, total(quietly(np.multiply, values, weights)), total(weights))  # type: ignore[no-any-return]


@method("mean", "data.frame")
def _no_mean(*_: Any) -> np.float64:
    warn("argument is not numeric or logical: returning NA; for each column's mean, use colMeans()")
    return np.float64(NA)


@method("median", "data.frame")
def _refuse_frame(*_: Any) -> None:
    """To pool the columns is hardly ever what was meant."""
    raise TypeError("'x' must be numbers, not a data frame: pick a column, or use sapply()")

"""Sums and means of rows and columns, `sweep`, `scale` and `outer`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.maths.totals import totals
from rstyle.matrices.shapes import axes_of, filled
from rstyle.values.arithmetic import ARITHMETIC
from rstyle.values.atoms import as_array
from rstyle.values.attributes import dimlabels_of, dimnames_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_count, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import operate
from rstyle.values.operators import as_function
from rstyle.values.quiet import quietly
from rstyle.values.recycle import labelled_like, like
from rstyle.values.shaping import roomy, shaped, with_dimnames, with_names
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.conversion import as_matrix
from rstyle.vectors.sequences import rep


def _margin(x: Any, na_rm: Any, dims: Any, of_rows: bool, average: bool) -> Any:
    value, split = as_array(x), as_count(dims, "dims")
    if value.dtype.kind == "c":
        numbers = np.where(np.isnan(value), complex(NA, NA), value)
        parts = (like(part, value) for part in (numbers.real, numbers.imag))
        real, imaginary = (_margin(part, na_rm, dims, of_rows, average) for part in parts)
        return real + 1j * imaginary
    if value.ndim < 2:
        raise ValueError("'x' must be a matrix or an array")
    if not 1 <= split < value.ndim:
        raise ValueError(f"'dims' must be between 1 and {value.ndim - 1}")
    flattened = math.prod(value.shape[:split]), math.prod(value.shape[split:])
    numbers, axis = as_numbers(value, "x").reshape(flattened, order="F"), int(of_rows)
    counts: Any = numbers.shape[axis]
    if as_flag(na_rm, "na_rm"):
        known = ~np.isnan(numbers)
        numbers, counts = np.where(known, numbers, 0.0), known.sum(axis)
    kept = slice(split) if of_rows else slice(split, None)
    result = totals(numbers, axis, counts if average else None).reshape(value.shape[kept], order="F")
    if not value._attributes:
        return new_vector(result)
    titles = (given := dimlabels_of(value)) and given[kept]
    return with_dimnames(result, dimnames_of(value)[kept], titles if result.ndim > 1 else None)


@traits("vector", unless="dims")
def rowSums(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """The sum of each row. An array's first `dims` dimensions count as rows.

    >>> print_(rowSums(matrix(seq(1, 4), 2)))
    [1] 4 6
    """
    return _margin(x, na_rm, dims, of_rows=True, average=False)


@traits("vector", unless="dims")
def colSums(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """The sum of each column. An array's first `dims` dimensions count as rows.

    >>> print_(colSums(matrix(seq(1, 4), 2)))
    [1] 3 7
    """
    return _margin(x, na_rm, dims, of_rows=False, average=False)


@traits("vector", unless="dims")
def rowMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """The mean of each row. An array's first `dims` dimensions count as rows.

    >>> print_(rowMeans(matrix(seq(1, 4), 2)))
    [1] 2 3
    """
    return _margin(x, na_rm, dims, of_rows=True, average=True)


@traits("vector", unless="dims")
def colMeans(x: Any, na_rm: bool = False, dims: int = 1) -> Any:
    """The mean of each column. An array's first `dims` dimensions count as rows.

    >>> print_(colMeans(matrix(seq(1, 4), 2)))
    [1] 1.5 3.5
    """
    return _margin(x, na_rm, dims, of_rows=False, average=True)


@traits("tabulated", of="same", data="x STATS", calls={"FUN": "part part"})
def sweep(
    x: Any, MARGIN: Any, STATS: Any, FUN: Any = "-", check_margin: bool = True, *args: Any, **kwargs: Any
) -> Any:
    """Combine each row (`MARGIN` 1) or column (2) with its own statistic, by default by subtracting it.

    Arithmetic on a data frame gives a data frame.

    >>> print_(sweep(matrix(seq(1, 4), 2), 2, c(1, 3)))
         [,1] [,2]
    [1,]    0    0
    [2,]    1    1
    """
    value, statistics = as_array(x), as_array(STATS, "STATS")
    axes = axes_of(value, MARGIN, "MARGIN")
    extents = tuple(value.shape[axis] for axis in axes)
    if as_flag(check_margin, "check_margin") and statistics.size and math.prod(extents) % statistics.size:
        warn("STATS does not recycle exactly across MARGIN")
    axes += [axis for axis in range(value.ndim) if axis not in axes]
    spread = filled(statistics, tuple(value.shape[axis] for axis in axes)).transpose(np.argsort(axes))
    return as_function(FUN)(x if isinstance(x, DataFrame) else value, spread, *args, **kwargs)


@traits("matrix")
def scale(x: Any, center: Any = True, scale: Any = True) -> Vector:
    """Centre each column on its mean and divide it by its standard deviation, or by the numbers given.

    The result's `center` and `scale` are the numbers that were used.

    >>> print_(c(scale(c(1, 2, 6))))
    [1] -0.7559289 -0.3779645  1.1338934
    """
    value = as_matrix(x)
    numbers, columns = as_numbers(value, "x"), dimnames_of(value)[1]
    centres = _per_column(center, "center", lambda: colMeans(numbers, na_rm=True), numbers, columns)
    if centres is not None:
        numbers = quietly(np.subtract, numbers, np.asarray(centres))
    spreads = _per_column(scale, "scale", lambda: quietly(_root_mean_squares, numbers), numbers, columns)
    if spreads is not None:
        numbers = quietly(np.divide, numbers, np.asarray(spreads))
    return set_attributes(labelled_like(numbers, value), {"scaled:center": centres, "scaled:scale": spreads})


def _root_mean_squares(numbers: Floats) -> Any:
    return np.sqrt(
        np.asarray(colSums(numbers**2, na_rm=True)) / np.maximum((~np.isnan(numbers)).sum(0) - 1, 1)
    )


def _per_column(given: Any, name: str, default: Callable[[], Any], numbers: Floats, columns: Any) -> Any:
    if isinstance(given, bool | np.bool_):
        return with_names(default(), columns) if given else None
    values = as_vector(given, name)
    if values.size != numbers.shape[1]:
        raise ValueError(f"'{name}' must have one number for each of the {numbers.shape[1]} columns")
    return like(values.copy(), given)


@traits("tabulated", data="X Y", calls={"FUN": "part part"})
def outer(X: Any, Y: Any, FUN: Any = "*", *args: Any, **kwargs: Any) -> Any:
    """`FUN` of every pair, with `X` down the rows and `Y` along the columns. It is called once, on vectors.

    >>> print_(outer(c(1, 2), c(10, 20), lambda x, y: x + y))
         [,1] [,2]
    [1,]   11   21
    [2,]   12   22
    """
    left, right = roomy(as_array(X, "X")), roomy(as_array(Y, "Y"))
    count = as_count(left.size * right.size, "length(X) * length(Y)")
    if isinstance(FUN, str) and FUN in ARITHMETIC and not (args or kwargs):  # a row and a column broadcast
        values = operate(FUN, shaped(left, (1, left.size)), shaped(right, (right.size, 1))).T
        values = (
            new_vector(np.asarray(values)) if FUN == "*" else values
        )  # R's is a matrix product, of doubles
    else:
        pairs = rep(shaped(left, (-1,)), right.size), rep(shaped(right, (-1,)), each=left.size)
        values = as_array(as_function(FUN)(*pairs, *args, **kwargs), "FUN's result")
    if values.size != count:
        raise ValueError(f"'FUN' gave {values.size} values for {count} pairs: wrap it in Vectorize")
    above, beside = dimlabels_of(left), dimlabels_of(right)
    headings = (above or beside) and (above or [""] * left.ndim) + (beside or [""] * right.ndim)
    result = shaped(values, left.shape + right.shape)
    return with_dimnames(result, dimnames_of(left) + dimnames_of(right), headings)

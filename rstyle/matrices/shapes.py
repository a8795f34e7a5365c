"""Making and rearranging matrices and arrays, which fill column by column."""

import math
from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_cells, as_value, copy_of, join, mode_of, take
from rstyle.values.attributes import dimlabels_of, dimnames_of, names_of, other_attributes, set_attributes
from rstyle.values.coerce import Array, as_count, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.recycle import like
from rstyle.values.scalars import NA
from rstyle.values.shaping import flat, gaps, logical_from, repeated, roomy, shaped, with_dimnames, with_names
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector, type_claimed
from rstyle.vectors.conversion import as_matrix
from rstyle.vectors.labels import extents, labelled


def filled(data: Array, shape: tuple[int, ...], order: Any = "F") -> Vector:
    """A new array of that shape, with the data recycled to fill it."""
    count = math.prod(shape)
    items = shaped(data, (-1,))
    items = items if items.size else gaps(1, items)
    elements = repeated(np.asarray(items), count)
    return new_vector(elements.reshape(shape, order="C" if items.size == 1 else order), items._type)


@traits("matrix", of="pooled", length="nrow ncol")
def matrix(
    data: Any = NA, nrow: Any = None, ncol: Any = None, byrow: bool = False, dimnames: Any = None
) -> Any:
    """A matrix filled with recycled `data`, column by column unless `byrow`.

    >>> print_(matrix(seq(1, 6), nrow=2))
         [,1] [,2] [,3]
    [1,]    1    3    5
    [2,]    2    4    6
    """
    if data is None:
        raise TypeError("'data' must be a vector, not None")
    items = roomy(as_cells(data, "data"))
    rows = None if nrow is None else as_count(nrow, "nrow")
    columns = (
        as_count(ncol, "ncol") if ncol is not None else 1 if rows is None else _to_hold(items.size, rows)
    )
    rows = _to_hold(items.size, columns) if rows is None else rows
    cells = as_count(rows * columns, "nrow * ncol")
    if items.size > 1 and (not cells or cells % items.size):
        warn(f"data length {items.size} does not fit a {rows} x {columns} matrix")
    result = filled(items, (rows, columns), "C" if as_flag(byrow, "byrow") else "F")
    return result if dimnames is None else labelled(result, dimnames)


def _to_hold(count: int, extent: int) -> int:
    if count and not extent:
        raise ValueError("'nrow' or 'ncol' is 0, but 'data' is not empty")
    return -(-count // max(extent, 1))


@traits("array", of="pooled")
def array(data: Any = NA, dim: Any = None, dimnames: Any = None) -> Any:
    """An array with the extents `dim`, filled with recycled `data`, the first index moving fastest.

    >>> print_(array(seq(1, 8), c(2, 2, 2))[1, 0, 1])
    [1] 6
    """
    items = roomy(as_cells(data, "data"))
    result = filled(items, (items.size,) if dim is None else extents(dim))
    return result if dimnames is None else labelled(result, dimnames)


@traits("matrix", of="same")
def t(x: Any) -> Any:
    """The transpose. A vector becomes a single row.

    >>> print_(t(c(1, 2)))
         [,1] [,2]
    [1,]    1    2
    """
    value = as_cells(x)
    if value.ndim > 2:
        raise ValueError(f"'x' has {value.ndim} dimensions: use aperm")
    if value.ndim == 2:
        return value.T.copy("K")
    titles = (given := dimlabels_of(value)) and ["", *given]
    row = with_dimnames(shaped(value.copy(), (1, -1)), [None, names_of(value)], titles)
    return set_attributes(row, other_attributes(value))


def axes_of(value: Array, margins: Any, name: str) -> list[int]:
    """The 0-based axes for dimensions counted from 1, left out by negative numbers, or given by name."""
    given = as_array(margins, name)
    if mode_of(given) == "character":
        titles = dimlabels_of(value) or []
        if not set(given.tolist()) <= set(titles):
            raise ValueError(f"'{name}' must be among the names of the dimensions, {titles}")
        axes = [titles.index(title) for title in given.tolist()]
    else:
        numbers = np.trunc(as_vector(given, name)).tolist()
        if numbers and all(-value.ndim <= number < 0 for number in numbers):
            numbers = [number for number in range(1, value.ndim + 1) if -number not in numbers]
        axes = [int(number) - 1 if 1 <= number <= value.ndim else -1 for number in numbers]
    if not axes or -1 in axes or len(set(axes)) < len(axes):
        raise ValueError(f"'{name}' must pick distinct dimensions from 1 to {value.ndim}")
    return axes


@traits("array", of="same")
def aperm(a: Any, perm: Any = None) -> Any:
    """Permute an array's dimensions, counted from 1. By default they are reversed.

    >>> print_(dim(aperm(array(0, c(2, 3, 4)), c(2, 1, 3))))
    [1] 3 2 4
    """
    value = as_array(a, "a")
    axes = list(range(value.ndim))[::-1] if perm is None else axes_of(value, perm, "perm")
    if len(axes) != value.ndim:
        raise ValueError(f"'perm' must have length {value.ndim}")
    return value.transpose(axes).copy("K")


@traits("values", of="same", data="x")
def drop(x: Any) -> Any:
    """Remove the dimensions of extent one. A single unnamed number becomes a scalar.

    >>> print_(drop(t(c(1, 2))))
    [1] 1 2
    """
    value = as_value(x)
    if not isinstance(value, np.ndarray) or value.ndim == 1:
        return copy_of(x)
    if value.size > 1 or not value.size:
        return value[tuple(0 if extent == 1 else slice(None) for extent in value.shape)].copy()
    labels = [names for names in dimnames_of(value) if names]
    return with_names(shaped(value.copy(), (1,)), labels[0]) if len(labels) == 1 else flat(value)[0]


def _indices(x: Any) -> Array:
    value = as_array(x) if isinstance(as_value(x), DataFrame) else as_value(x)
    if not isinstance(value, np.ndarray) or value.ndim != 2:
        raise ValueError("'x' must be a matrix or a data frame")
    return np.indices(value.shape) + 1


@traits("matrix", of="integer", like="x", complete=True)
def row(x: Any) -> Any:
    """Each cell's row number, from 1.

    >>> print_(c(row(diag(2))))
    [1] 1 2 1 2
    """
    return new_vector(_indices(x)[0])


@traits("matrix", of="integer", like="x", complete=True)
def col(x: Any) -> Any:
    """Each cell's column number, from 1.

    >>> print_(c(col(diag(2))))
    [1] 1 1 2 2
    """
    return new_vector(_indices(x)[1])


@traits("matrix", of="logical", like="x", complete=True)
def upper_tri(x: Any, diag: bool = False) -> Any:
    """Which cells are above the diagonal, or with `diag` on it too.

    >>> print_(c(upper_tri(diag(2))))
    [1] FALSE FALSE  TRUE FALSE
    """
    return ~lower_tri(x, not as_flag(diag, "diag"))


@traits("matrix", of="logical", like="x", complete=True)
def lower_tri(x: Any, diag: bool = False) -> Any:
    """Which cells are below the diagonal, or with `diag` on it too.

    >>> print_(c(lower_tri(diag(2))))
    [1] FALSE  TRUE FALSE FALSE
    """
    rows, columns = as_matrix(x).shape
    return new_vector(np.tri(rows, columns, 0 if as_flag(diag, "diag") else -1, bool))


@traits("diagonal", of="pooled")
def diag(x: Any = None, nrow: Any = None, ncol: Any = None, names: bool = True) -> Any:
    """A matrix's diagonal, the identity matrix of size `x`, or the matrix with the vector `x` as diagonal.

    >>> print_(diag(c(2, 3)))
         [,1] [,2]
    [1,]    2    0
    [2,]    0    3
    """
    value, names = as_array(1.0 if x is None else x), as_flag(names, "names")
    if value.ndim > 1:
        if value.ndim > 2 or nrow is not None or ncol is not None:
            raise ValueError("'x' must be a vector, or a matrix with neither 'nrow' nor 'ncol'")
        size = min(value.shape)
        left, top = (labels and labels[:size] for labels in dimnames_of(value))
        diagonal = take(value, np.arange(0, size * (len(value) + 1), len(value) + 1))
        return with_names(diagonal, left if names and left == top else None)
    if value.size == 1 and nrow is None and ncol is None:
        value, nrow = Vector(1.0), as_count(value, "x")
    rows = value.size if nrow is None else as_count(nrow, "nrow")
    columns = rows if ncol is None else as_count(ncol, "ncol")
    as_count(rows * columns, "nrow * ncol")
    if not value.size and rows and columns:
        raise ValueError("'x' must not be empty")
    result = np.zeros((rows, columns), complex if mode_of(value) == "complex" else float)
    np.fill_diagonal(result, value if mode_of(value) == "complex" else as_numbers(value, "x"))
    if mode_of(value) == "logical":
        return logical_from(result != 0, np.isnan(result))
    return new_vector(result, "integer" if type_claimed(value) == "integer" else None)


@traits("array", of="same", data="x value")
def set_diag(x: Any, value: Any) -> Any:
    """R's `diag(x) <- value`, on a copy.

    >>> print_(c(set_diag(matrix(1, 2, 2), 0)))
    [1] 0 1 1 0
    """
    old, new = as_array(x), as_array(value, "value")
    if old.ndim != 2 or new.size not in (1, min(old.shape)):
        raise ValueError("'x' must be a matrix, and 'value' one element or one for each on the diagonal")
    positions = np.arange(old.size)
    positions[np.arange(min(old.shape)) * (len(old) + 1)] = old.size + np.arange(new.size)
    return like(shaped(take(roomy(join([old, new])), positions), old.shape), old)

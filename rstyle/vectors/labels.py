"""Reading and setting names and dimensions. Each `set` function returns a copy."""

import copy
import math
from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_cells, as_value, elements, is_scalar, strings_of
from rstyle.values.attributes import (
    Names,
    dimlabels_of,
    dimnames_of,
    name_list,
    names_of,
    other_attributes,
    set_attributes,
)
from rstyle.values.coerce import as_count, as_flag, as_vector
from rstyle.values.environment import Environment
from rstyle.values.frame import DataFrame
from rstyle.values.generics import find_method, is_table_of_cells
from rstyle.values.quoted import parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA_integer_
from rstyle.values.shaping import shaped, strings_from, with_dimnames, with_names
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.sequences import length


def label_strings(labels: Names) -> Any:
    """Labels as a character vector, or None if there are none."""
    return None if labels is None else strings_from([None if text == "<NA>" else text for text in labels])


@pure
def names(x: Any) -> Any:
    """The names of a vector or list, or None.

    >>> print_(names(c(a=1, b=2)))
    [1] "a" "b"
    """
    if isinstance(x, Environment):
        return label_strings(x._names(hidden=True))
    return label_strings(names_of(as_value(parts_of(x))))


@traits("relabelled", of="same", first="nm")
def setNames(object: Any = None, nm: Any = None) -> Any:
    """R's `names(object) <- nm`, on a copy. With no object, the names themselves are named.

    >>> setNames(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    value = copy.copy(as_value(nm if object is None else object))
    if isinstance(value, np.ndarray) and value.ndim > 1:
        raise ValueError("'object' is a matrix: use set_rownames, set_colnames or set_dimnames")
    titles = None if nm is None else strings_of(nm)
    titles = titles and titles + [None] * (len(value) - len(titles))
    if isinstance(value, DataFrame):
        return set_attributes(value, {"names": name_list(titles, len(value)) or [""] * len(value)})
    return set_attributes(
        with_names(value, titles), other_attributes(value) | {"dimlabels": dimlabels_of(value)}
    )


@traits("relabelled", of="same")
def unname(obj: Any) -> Any:
    """A copy without names or dimnames.

    >>> print_(unname(c(a=1, b=2)))
    [1] 1 2
    """
    if obj is None or is_scalar(obj):
        return obj
    if isinstance(value := as_value(obj), DataFrame):
        return setNames(value, None)
    value = copy.copy(value)
    bare = shaped(value, value.shape) if isinstance(value, Vector) else with_names(value, None)
    return (
        bare
        if is_table_of_cells(value) and value.ndim == 1
        else set_attributes(bare, other_attributes(value))
    )


def _shape(x: Any) -> tuple[int, ...]:
    """R's dimensions, of which a vector has none."""
    value = x if isinstance(x, np.ndarray) else as_value(x)
    if isinstance(value, DataFrame):
        return value._rows.count, len(value)
    return (
        value.shape if isinstance(value, np.ndarray) and (value.ndim > 1 or is_table_of_cells(value)) else ()
    )


@pure
def dim(x: Any) -> Any:
    """The extents of a matrix, array or table, or None for a vector.

    >>> print_(dim(matrix(0, 2, 3)))
    [1] 2 3
    """
    return Vector(shape) if (shape := _shape(x)) else None


def extents(dim: Any) -> tuple[int, ...]:
    """An argument `dim` as a shape."""
    shape = tuple(as_count(extent, "dim") for extent in as_vector(dim, "dim"))
    if not shape:
        raise ValueError("'dim' cannot be empty")
    as_count(math.prod(shape), "dim")
    return shape


def _one_axis(given: dict[str, Any]) -> str:
    return (
        "arrays of one dimension are not supported; use as.vector()"
        if isinstance(given.get("value"), int | float)
        else ""
    )


@traits("values", of="same", refused=_one_axis)
def set_dim(x: Any, value: Any) -> Any:
    """R's `dim(x) <- value`, on a copy.

    >>> print_(nrow(set_dim(seq(1, 6), c(2, 3))))
    [1] 2
    """
    array = as_cells(x)
    shape = (array.size,) if value is None else extents(value)
    if math.prod(shape) != array.size:
        raise ValueError(f"'value' makes {math.prod(shape)} cells, but 'x' has {array.size} elements")
    return shaped(array.copy(), shape)


@traits("number", of="count", measures="rows")
def nrow(x: Any) -> Any:
    """The number of rows, or None for a vector.

    >>> nrow(matrix(0, 2, 3))
    2
    """
    return shape[0] if (shape := _shape(x)) else None


@traits("number", of="count", measures="columns")
def ncol(x: Any) -> Any:
    """The number of columns, or None for a vector.

    >>> ncol(matrix(0, 2, 3))
    3
    """
    return (*shape, NA_integer_)[1] if (shape := _shape(x)) else None


@traits("number", of="count", measures="rows", complete=True)
def NROW(x: Any) -> int:
    """The number of rows, with a vector taken as one column.

    >>> NROW(c(5, 6, 7))
    3
    """
    return (*_shape(x), len(as_value(x)))[0]


@traits("number", of="count", measures="columns", complete=True)
def NCOL(x: Any) -> int:
    """The number of columns, with a vector taken as one column.

    >>> NCOL(c(5, 6, 7))
    1
    """
    return 0 if x is None else (*_shape(x), 1, 1)[1]


def _axis_names(x: Any) -> tuple[Names, ...]:
    if isinstance(value := as_value(x), DataFrame):
        return value._rows.texts(), value._names
    return dimnames_of(value) if _shape(x) else ()


@pure
def dimnames(x: Any) -> RList | None:
    """A list of the names along each dimension, or None.

    >>> print_(dimnames(cbind(a=1, b=2))[1])
    [1] "a" "b"
    """
    labels = _axis_names(x)
    return RList(map(label_strings, labels), dimlabels_of(x)) if any(labels) else None


def labelled(array: Any, dimnames: Any) -> Any:
    """The array under an argument `dimnames`: a list, whose own names head the dimensions."""
    axes = RList(dimnames) if isinstance(dimnames, list | tuple) else as_value(dimnames, "dimnames")
    if dimnames is not None and (not isinstance(axes, RList) or len(axes) > array.ndim):
        raise ValueError(f"'dimnames' must be a list of {array.ndim} vectors, any of which may be None")
    absent = array.ndim - len(axes)
    labels = [*(None if axis is None else strings_of(axis) for axis in axes), *[None] * absent]
    titles = (given := names_of(axes)) and given + [""] * absent
    return set_attributes(with_dimnames(array, labels, titles), other_attributes(array))


@traits("relabelled", of="same")
def set_dimnames(x: Any, value: Any) -> Any:
    """R's `dimnames(x) <- value`, on a copy.

    >>> set_dimnames(diag(2), [c("a", "b"), c("x", "y")])
      x y
    a 1 0
    b 0 1
    """
    if isinstance(frame := as_value(x), DataFrame):
        if len(value) != 2:
            raise ValueError("'value' must be a list of the row names and the column names")
        return set_colnames(set_rownames(frame, value[0]), value[1])
    return labelled(as_array(x).copy(), value)


@pure
def rownames(x: Any) -> Any:
    """The names of the rows, or None.

    >>> print_(rownames(rbind(a=1, b=2)))
    [1] "a" "b"
    """
    return label_strings((*_axis_names(x), None)[0])


@pure
def colnames(x: Any) -> Any:
    """The names of the columns, or None.

    >>> print_(colnames(cbind(a=1, b=2)))
    [1] "a" "b"
    """
    return names(x) if isinstance(x, DataFrame) else label_strings((*_axis_names(x), None, None)[1])


def _set_axis_names(x: Any, axis: int, value: Any) -> Any:
    if isinstance(frame := as_value(x), DataFrame):
        return setNames(frame, value) if axis else find_method("row.names<-", frame)(frame, value)
    labels = list(_axis_names(x))
    if len(labels) <= axis:
        raise ValueError(f"'x' has no {('rows', 'columns')[axis]} to name")
    labels[axis] = value
    return set_dimnames(x, RList(labels, dimlabels_of(x)))


@traits("relabelled", of="same")
def set_rownames(x: Any, value: Any) -> Any:
    """R's `rownames(x) <- value`, on a copy.

    >>> set_rownames(diag(2), c("a", "b"))
      [,1] [,2]
    a    1    0
    b    0    1
    """
    return _set_axis_names(x, 0, value)


@traits("relabelled", of="same")
def set_colnames(x: Any, value: Any) -> Any:
    """R's `colnames(x) <- value`, on a copy.

    >>> set_colnames(diag(2), c("a", "b"))
         a b
    [1,] 1 0
    [2,] 0 1
    """
    return _set_axis_names(x, 1, value)


@pure
def lengths(x: Any, use_names: bool = True) -> Vector:
    """The length of each element of a list.

    >>> lengths(strsplit(c("a b c", "d"), " "))
    [1] 3 1
    """
    value = x if isinstance(x, list | tuple) else as_value(x)
    counts = np.array([length(item) for item in elements(value)], np.int64)
    return Vector(counts, names_of(value) if as_flag(use_names, "use_names") else None)

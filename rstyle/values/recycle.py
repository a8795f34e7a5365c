"""R's recycling of vectors, joined with NumPy's broadcasting of arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.values.attributes import labels_of
from rstyle.values.coerce import FLOAT, Array
from rstyle.values.frame import DataFrame, labelled_as_frame, refilled
from rstyle.values.vector import Vector, new_vector


def align(arrays: Sequence[Array]) -> tuple[tuple[int, ...], list[Array]]:
    """The result's shape, and flat arrays that fill it column by column when each is recycled.

    Vectors recycle, down the columns if they meet a matrix. Matrices and arrays broadcast, and so
    does a vector that meets a single column, which makes a grid.
    """
    sizes = [array.size for array in arrays]
    grids = [array for array in arrays if array.ndim > 1]
    if not grids:
        length = max(sizes) if all(sizes) else 0
        flat = [np.ascontiguousarray(array) for array in arrays]
        return (length,) if any(array.ndim for array in arrays) else (), flat
    if not all(sizes):
        return next((grid.shape for grid in grids if not grid.size), (0,)), [a.ravel() for a in arrays]
    shape = np.broadcast_shapes(*(grid.shape for grid in grids))
    if shape[-1:] == (1,) and any(array.ndim == 1 and array.size not in (1, shape[0]) for array in arrays):
        grids = [array for array in arrays if array.ndim]
        shape = np.broadcast_shapes(*(grid.shape for grid in grids))
    spread = [np.broadcast_to(a, shape) if any(a is grid for grid in grids) else a for a in arrays]
    if max(sizes) > np.prod(shape):
        shape = (max(sizes),)
    return shape, [array.ravel(order="F") for array in spread]


def recycle(*arrays: Array) -> list[Array]:
    """The arrays, all with the shape that `align` gives them. Never write to the results."""
    shape, flat = align(arrays)
    size = int(np.prod(shape))
    return [
        np.broadcast_to(array.reshape(()), shape)
        if array.size == 1
        else (array if array.size == size else np.resize(array, size)).reshape(shape, order="F")
        for array in flat
    ]


def like(result: Any, *arguments: Any) -> Any:
    """The result as a Vector, with the attributes of the first argument that has some and has its shape."""
    if not isinstance(result, np.ndarray) or not result.ndim:
        return result
    vector = new_vector(result) if type(result) is np.ndarray and result.dtype is FLOAT else Vector(result)
    for argument in arguments:
        if type(argument) is Vector and argument._attributes and argument.shape == vector.shape:
            vector._attributes = argument._attributes
            break
        if isinstance(argument, DataFrame) and vector.shape == (argument._rows.count, len(argument)):
            return labelled_as_frame(vector, argument, argument._names[:])
    return vector


def framed(result: Any, x: Any) -> Any:
    """As `like`, for the functions that give a data frame when they are given one."""
    if not isinstance(x, DataFrame) or np.shape(result) != (x._rows.count, len(x)):
        return like(result, x)
    cells = Vector(result)
    return refilled(x, [new_vector(column.copy(), cells._type) for column in np.asarray(cells).T])


def labelled_like(result: Array, source: Any) -> Vector:
    """The result, which has a cell for each of the source's elements, under the source's labels."""
    return new_vector(np.asarray(vector := Vector(result)), vector._type, labels_of(source))

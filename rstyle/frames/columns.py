"""What is done to one column of a data frame, whatever its kind."""

from typing import Any

import numpy as np

from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimlabels_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.shaping import roomy, shaped
from rstyle.values.storage import PYTHON_INT
from rstyle.values.vector import Vector, new_vector

_get = np.ndarray.__getitem__


def height(column: Any) -> int:
    """The number of rows that a column fills."""
    return len(column)


def rows_of(column: Any, positions: Array, gaps: bool = False) -> Any:
    """A new column, of the rows at these positions. If there are `gaps`, -1 stands for a missing row."""
    if type(column) is Vector and not column._attributes:
        if gaps:
            return _with_gaps(column, positions)
        part = _get(column, positions)
        if column._type:
            part._type = column._type
        return part
    if type(column) is Factor and "names" not in column._attributes:
        return column.recoded((np.append(column.codes, -1) if gaps else column.codes)[positions])
    return column[np.where(positions < 0, NA, positions) if gaps else positions]


def _with_gaps(column: Vector, positions: Array) -> Vector:
    array = np.asarray(column)
    filler = np.full((1, *array.shape[1:]), None if column._type == "list" else NA)
    type = column._type or {"b": "logical", "i": "integer"}.get(array.dtype.kind)
    return new_vector(np.concatenate([array, filler])[positions], type)


def own_column(value: Any) -> Any:
    """A copy of the value as a frame holds it: without names, and with Python's integers as doubles."""
    if type(value) is Vector and not value._attributes and not value._type:
        return np.ndarray.copy(value)
    column = as_value(value)
    if isinstance(column, RList):
        return column.__copy__()
    if isinstance(column, Vector):
        if column.ndim == 1 and (inherits(column, "table") or dimlabels_of(column)):
            column = shaped(column, column.shape)
        if column._type == PYTHON_INT:
            column = roomy(column)
    return set_attributes(column.copy(), {"names": None}) if names_of(column) else column.copy()


def recycled(column: Any, count: int) -> Any:
    """The column repeated to fill that many rows."""
    length = height(column)
    if length == count:
        return column
    return rows_of(column, np.zeros(count, np.intp) if length == 1 else np.arange(count) % length)


def blank(column: Any, count: int) -> Any:
    """That many missing rows, of the column's kind."""
    return rows_of(rows_of(column, np.arange(0)), np.full(count, -1), gaps=True)

"""What is done to one column of a data frame, whatever its kind."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.engine.threads import map_threaded
from rstyle.matrices.binding import bind
from rstyle.values.atoms import as_array, as_value, elements, join, mode_of, type_of
from rstyle.values.attributes import classed, dimlabels_of, names_of, other_attributes, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA
from rstyle.values.conditions import warn
from rstyle.values.frame import copied
from rstyle.values.generics import classes_of, inherits, own_method
from rstyle.values.rlist import RList
from rstyle.values.scalars import DOUBLE_TYPES
from rstyle.values.shaping import roomy, shaped
from rstyle.values.storage import PYTHON_INT
from rstyle.values.vector import Vector, new_vector, type_claimed
from rstyle.vectors.factors import factor
from rstyle.vectors.sets import unique

_get, _take = np.ndarray.__getitem__, np.ndarray.take
LONG = 1 << 16
"""From this many rows on, the columns are shared out among threads."""


def each_column(work: Callable[[Any], Any], columns: Sequence[Any], count: int) -> list[Any]:
    """The new columns, of `count` rows, that `work` makes. No method of a class runs in a thread."""
    if count >= LONG and all(type(x) is Factor or (type(x) is Vector and not x._attributes) for x in columns):
        return map_threaded(work, columns)
    return list(map(work, columns))


def exported_type(column: Any) -> str:
    """The type in which a column leaves rstyle. Long integers, as in pandas' keys, keep all their digits."""
    is_exact = isinstance(column, Vector) and column.dtype.kind == "i" and type_claimed(column) == "integer"
    return "integer" if is_exact else type_of(column)


def rows_of(column: Any, positions: Any, gaps: bool = False) -> Any:
    """A new column, of the rows at these positions. If there are `gaps`, -1 stands for a missing row."""
    if type(column) is Vector and not column._attributes:
        column = _with_more(column, 1) if gaps else column
        part: Any = _get(column, positions) if type(positions) is slice else _take(column, positions, 0)
        if column._type:
            part._type = column._type
        return part
    if type(column) is Factor and "names" not in column._attributes:
        return column.recoded((np.append(column.codes, -1) if gaps else column.codes)[positions])
    return column[np.where(positions < 0, NA, positions) if gaps else positions]


def _with_more(column: Vector, extra: int) -> Vector:
    array = np.asarray(column)
    filler = np.empty((extra, *array.shape[1:]), object if array.dtype.hasobject else float)
    filler.fill(None if column._type == "list" else NA)
    type = column._type or {"b": "logical", "i": "integer"}.get(array.dtype.kind)
    return new_vector(np.concatenate([array, filler]), type)


def padded(column: Any, count: int) -> Any:
    """The column, filled up with NA to that many rows."""
    if type(column) is Vector and not column._attributes:
        return _with_more(column, count - len(column))
    positions = np.arange(count)
    positions[len(column) :] = -1
    return rows_of(column, positions, gaps=True)


def own_column(value: Any) -> Any:
    """A copy of the value as a frame holds it: without names, and with Python's integers as doubles."""
    if type(value) is Vector and not value._attributes and value._type not in (PYTHON_INT, "list"):
        return copied(value)
    if type(value) in DOUBLE_TYPES:
        return new_vector(np.array([value], np.float64))
    if type(value) is str:
        return new_vector(np.array([value], object), "character")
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
    length = len(column)
    if length == count:
        return column
    return rows_of(column, np.zeros(count, np.intp) if length == 1 else np.arange(count) % length)


def blank(column: Any, count: int) -> Any:
    """That many missing rows, of the column's kind."""
    return padded(rows_of(column, np.arange(0)), count)


def stacked(parts: Sequence[Any], model: Any = None) -> Any:
    """A new column of the parts end to end. It is of the kind of the `model`, or else of the first part."""
    model = parts[0] if model is None else model
    if type(model) is Vector and not model._attributes:
        note, storage = model._type, model.dtype
        if all(
            type(x) is Vector and x.dtype is storage and x._type == note and not x._attributes for x in parts
        ):
            return new_vector(np.concatenate(list(map(np.asarray, parts))), note)
    if isinstance(model, Factor):
        return _stacked_factors(parts, model)
    if any(isinstance(part, RList) for part in parts):
        return classed(RList(item for part in parts for item in elements(part)), *classes_of(model))
    if model.ndim > 1:
        return bind(parts, [""] * len(parts), by_row=True)
    if own := own_method("c", model):
        return own(model[:0], *parts, use_names=False)
    arrays = [as_array(part) for part in parts]
    if before_text := next((at for at, array in enumerate(arrays) if array.dtype.hasobject), 0):
        # R widens as it goes: TRUE, 1, "a" gives "1" first.
        arrays[:before_text] = [join(arrays[:before_text])]
    joined = join(arrays)
    return set_attributes(roomy(joined) if joined._type == PYTHON_INT else joined, other_attributes(model))


def _stacked_factors(parts: Sequence[Any], model: Factor) -> Factor:
    """Other factors and strings add their levels. Any other value must be one already."""
    if all(type(part) is Factor and part.levels == model.levels for part in parts):
        return model.recoded(np.concatenate([part.codes for part in parts]))
    levels = {level: code for code, level in enumerate(model.levels)}
    codes = []
    for part in parts:
        own = part if isinstance(part, Factor) else factor(part, None if len(part) == 1 else unique(part))
        for level in own.levels if mode_of(part) in ("factor", "character") else []:
            levels.setdefault(level, len(levels))
        if not levels.keys() >= set(own.levels):
            warn("invalid factor level, NA generated")
        codes.append(np.array([*(levels.get(level, -1) for level in own.levels), -1])[own.codes])
    ordered = all(part.ordered for part in (model, *parts) if isinstance(part, Factor))
    return Factor(np.concatenate(codes), levels, ordered)

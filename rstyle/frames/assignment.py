"""Assigning to the columns and cells of a data frame, in place. A column changes its type to fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.columns import blank, own_column, padded, recycled, rows_of
from rstyle.frames.subscripts import column_positions, is_everything, row_positions, rows_and_columns
from rstyle.language.assignment import r_assign
from rstyle.values.atoms import as_array, as_value, is_opaque, is_scalar, mode_of, strings_of
from rstyle.values.attributes import set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import FLOAT, Array
from rstyle.values.frame import DataFrame
from rstyle.values.generics import classes_of, method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.scalars import DOUBLE_TYPES, NA
from rstyle.values.shaping import flat
from rstyle.values.subscripts import is_matrix_mask
from rstyle.values.vector import Vector

Target = int | str
"""The position of a column, or the name of a new one."""


def _misfit(supplied: int, needed: int, what: str = "row") -> ValueError:
    return ValueError(f"replacement has {supplied} {what}{'s' * (supplied != 1)}, data has {needed}")


def _fitted(column: Any, count: int) -> Any:
    if (length := len(column)) != count and (not length or length > count or count % length):
        raise _misfit(length, count)
    return column if length == count else recycled(column, count)


def store(frame: DataFrame, target: Target, column: Any) -> None:
    """Put in a ready column, which no other value holds."""
    if isinstance(target, str):
        frame._values.append(column)
        frame._names.append(target)
    else:
        frame._values[target] = column


def set_column(frame: DataFrame, target: Target, value: Any) -> None:
    """Replace or add a whole column. None removes it."""
    if value is None:
        if not isinstance(target, str):
            del frame[target]
    elif isinstance(target, str) or frame._values[target] is not value:
        if type(value) is not Vector and is_opaque(value):
            raise TypeError(f"a {type(value).__name__} cannot be a column of a data frame")
        column = own_column(value)
        if isinstance(column, DataFrame):
            if len(column) != 1:
                raise ValueError(f"one column cannot hold a data frame of {len(column)}: use cbind()")
            column = column[0]
        store(frame, target, _fitted(column, frame._rows.count))


def _shares(value: Any, rows: int, columns: int) -> list[Any]:
    """What each column gets of the value: an element of a list, or the next stretch of a vector."""
    new = as_value(value, "value")
    if isinstance(new, RList):
        if not 0 < len(new) <= columns:
            raise _misfit(len(new), columns, "column")
        return [new[at % len(new)] for at in range(columns)]
    new = as_array(new) if isinstance(new, Factor) and columns > 1 else flat(new)
    if len(new) == 1 or columns == 1 or not rows:
        return [new] * columns
    if len(new) != rows * columns and (
        not len(new) or len(new) > rows * columns or rows * columns % len(new)
    ):
        raise _misfit(len(new), rows * columns, "item")
    return [rows_of(new, np.arange(at * rows, (at + 1) * rows) % max(len(new), 1)) for at in range(columns)]


def set_columns(frame: DataFrame, targets: Sequence[Target], value: Any) -> None:
    """Replace or add several whole columns. None removes them."""
    count = frame._rows.count
    shares = (
        [None] * len(targets) if value is None else _shares(value, count, len(targets)) if targets else []
    )
    columns = [None if share is None else _fitted(own_column(share), count) for share in shares]
    for target, column in zip(targets, columns, strict=True):
        if column is not None:
            store(frame, target, column)
    gone = {at for at, column in zip(targets, columns, strict=True) if column is None and isinstance(at, int)}
    for position in sorted(gone, reverse=True):
        del frame[position]


def put_number(frame: DataFrame, rows: Any, target: Target, value: Any) -> bool:
    """The commonest assignment, of one double into a bare column of them. Whether it was that."""
    if type(value) not in DOUBLE_TYPES or type(target) is not int:
        return False
    column = frame._values[target]
    if type(column) is not Vector or column.dtype is not FLOAT or column._attributes or column._type:
        return False
    np.asarray(column)[rows] = value
    return True


def _put_row(frame: DataFrame, row: int, targets: Sequence[Target], cells: RList) -> bool:
    """Assign a list of scalars to one row of existing columns. Whether it was that."""
    columns = [frame._values[target] if isinstance(target, int) else None for target in targets]
    if not all(map(is_scalar, cells)) or not all(
        type(x) is Factor or (type(x) is Vector and x.ndim == 1 and not x._attributes) for x in columns
    ):
        return False
    for target, column, cell in zip(targets, columns, cells, strict=True):
        if type(column) is Factor and type(cell) is str and cell in column.levels:
            column.codes[row] = column.levels.index(cell)
        else:
            store(frame, target, r_assign(column, row + 1, value=cell))
    return True


def _try_on_copy(frame: DataFrame, rows: Array, target: Target, share: Any) -> None:
    """A column with a class, such as dates, may refuse a value. It must do so before any other is changed."""
    if isinstance(target, int) and type(column := frame._values[target]) is Vector and classes_of(column):
        r_assign(rows_of(column, rows), np.arange(len(share)) + 1, value=share)


def set_cells(frame: DataFrame, rows: Array, targets: Sequence[Target], value: Any) -> None:
    """Assign to the rows at these positions, in some columns. New columns are NA elsewhere."""
    if value is None:
        raise ValueError("None is R's NULL, and cannot be put in a cell: write NA")
    if len(targets) == 1 and put_number(frame, rows, targets[0], value):
        return
    if not len(rows):  # only new columns are made
        targets = [target for target in targets if isinstance(target, str)]
    is_row = len(rows) == 1 and type(value) is RList and len(value) == len(targets)
    if is_row and _put_row(frame, int(rows[0]), targets, value):
        return
    shares = [as_value(share) for share in _shares(value, len(rows), len(targets))] if targets else []
    for share in shares if len(rows) else []:
        if not len(share) or len(share) > len(rows) or len(rows) % len(share):
            raise _misfit(len(share), len(rows))
    for target, share in zip(targets[1:], shares[1:], strict=True) if len(rows) else []:
        _try_on_copy(frame, rows, target, share)
    subscript = int(rows[0]) + 1 if len(rows) == 1 else rows + 1
    for target, share in zip(targets, shares, strict=True):
        column = blank(own_column(share), frame._rows.count) if isinstance(target, str) else frame[target]
        across = (...,) if isinstance(column, Vector) and column.ndim > 1 else ()
        is_single = type(share) is Vector and share.shape == (1,) and not share._attributes
        store(frame, target, r_assign(column, subscript, *across, value=share[0] if is_single else share))


def set_masked(frame: DataFrame, mask: Vector, value: Any) -> None:
    """Assign to the cells where a logical matrix is true, column by column."""
    if mask.shape != (frame._rows.count, len(frame)):
        raise IndexError(f"a logical matrix of shape {mask.shape} does not fit this data frame")
    chosen, new = np.asarray(mask) == 1, flat(as_value(value, "value"))
    if len(new) != 1 and len(new) != chosen.sum():
        raise _misfit(len(new), int(chosen.sum()), "item")
    used, changes = 0, []
    for position in range(len(frame)):
        if len(rows := np.flatnonzero(chosen[:, position])):
            changes.append((rows, position, new if len(new) == 1 else new[used : used + len(rows)]))
            _try_on_copy(frame, *changes[-1])
        used += len(rows)
    for rows, position, share in changes:
        set_cells(frame, rows, [position], share)


def add_rows(frame: DataFrame, count: int, names: Sequence[str] | None = None) -> None:
    """Lengthen the frame to that many rows, with NA."""
    rows = frame._rows
    frame._values[:] = [padded(column, count) for column in frame._values]
    if names is not None:
        rows = RowNames.of([*rows.texts(), *names], may_repeat=True)
    elif rows.automatic or not rows.count:
        rows = RowNames(count)
    else:
        rows = RowNames(count, np.append(rows.labels, np.arange(rows.count, count) + 1), may_repeat=True)
    set_attributes(frame, {"row.names": rows})


def _target(frame: DataFrame, name: str) -> Target:
    return name if (position := frame._find(name)) is None else position


@method("[<-", "data.frame")
def _assign(frame: DataFrame, key: Any, value: Any) -> None:
    if type(key) is str:
        return set_column(frame, _target(frame, key), value)
    if is_matrix_mask(key):
        return set_masked(frame, key, value)
    rows, columns = rows_and_columns(key)
    targets: Sequence[Target]
    if type(columns) is str:
        targets = [target := _target(frame, columns)]
        if type(rows) is int and put_number(frame, rows, target, value):
            return None
    elif is_everything(columns):
        targets = range(len(frame))
    elif type(columns) not in (int, slice) and mode_of(as_value(columns)) == "character":
        targets = [_target(frame, str(name)) for name in strings_of(columns)]
    else:
        targets = column_positions(frame, columns)
    if (
        isinstance(value, list | tuple)
        and len(targets) > 1
        and (is_scalar(rows) or not all(map(is_scalar, value)))
    ):
        value = RList(NA if item is None else item for item in value)  # an item for each column
    if is_everything(rows):
        return (
            set_column(frame, targets[0], value) if is_scalar(columns) else set_columns(frame, targets, value)
        )
    try:
        positions, gaps = row_positions(frame, rows)
    except (IndexError, KeyError) as error:
        error.add_note("A data frame does not gain rows in place. Write d = rbind(d, row).")
        raise
    if gaps:
        raise IndexError("NAs are not allowed in the rows of an assignment to a data frame: use which()")
    return set_cells(frame, positions, targets, value)

"""Picking rows and columns of a data frame by hand, from 0."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.columns import LONG, each_column, rows_of
from rstyle.values.atoms import as_array, is_scalar
from rstyle.values.coerce import BOOL, Array
from rstyle.values.frame import DataFrame, copied, new_frame
from rstyle.values.generics import method, own_method
from rstyle.values.row_names import RowNames, distinct_names
from rstyle.values.subscripts import axis_key, is_matrix_mask
from rstyle.values.vector import Vector

_ONLY_TEXT = frozenset({str})


def take_rows(
    frame: DataFrame,
    positions: Array,
    columns: Sequence[int] | None = None,
    gaps: bool = False,
    may_repeat: bool = True,
) -> DataFrame:
    """A new frame of the rows at these positions. If there are `gaps`, -1 stands for a row of NA."""
    if gaps:
        texts = np.append(frame._rows.labels.astype(object), "NA")[positions]
        rows = RowNames(len(positions), texts, may_repeat=True)
    else:
        rows = frame._rows.at(positions, may_repeat)
    values, names = frame._values, frame._names
    if columns is not None:
        values, names = [values[at] for at in columns], _picked_names(names, columns)
    if rows.count < LONG:  # which spares short frames a call for each column
        part = alike(frame, [rows_of(column, positions, gaps) for column in values], names, rows)
    else:
        part = alike(
            frame, each_column(lambda x: rows_of(x, positions, gaps), values, rows.count), names, rows
        )
    has_more = len(frame._attributes) > 3  # than names, row names and class: an anova table's heading, say
    if has_more and columns is None:
        part._attributes = {**frame._attributes, **part._attributes}
    if has_more and (follow := own_method("rows taken", frame)):
        follow(frame, part, positions)
    return part


def take_columns(frame: DataFrame, columns: Sequence[int]) -> DataFrame:
    """A new frame of copies of the columns at these positions."""
    copies = each_column(copied, [frame._values[at] for at in columns], frame._rows.count)
    return alike(frame, copies, _picked_names(frame._names, columns))


def _picked_names(names: list[str], columns: Sequence[int]) -> list[str]:
    from_list = [names[at] for at in columns]
    return from_list if len(set(from_list)) == len(from_list) else distinct_names(from_list)


def alike(
    frame: DataFrame, columns: list[Any], names: Sequence[str], rows: RowNames | None = None
) -> DataFrame:
    """As `new_frame`, with the class of `frame`, and its row names unless others are given."""
    result = new_frame(columns, names, frame._rows if rows is None else rows)
    result._attributes["class"] = frame._attributes["class"]  # type: ignore[index]
    return result


def _positions(key: Any, extent: int, what: str) -> tuple[Array, bool]:
    """A result of `axis_key` as positions from 0, with -1 for NA, and whether there is such a one."""
    if type(key) is slice:
        return np.arange(*key.indices(extent)), False
    picked = np.array([key]) if type(key) is int else key.ravel()
    if picked.dtype is BOOL:
        if picked.size != extent:
            raise IndexError(f"a logical subscript of length {picked.size} does not fit {extent} {what}s")
        return picked.nonzero()[0], False
    if picked.dtype.kind == "f":
        known = picked == picked
        positions = np.full(picked.size, -1)
        positions[known] = _positions(picked[known].astype(np.intp), extent, what)[0]
        return positions, True
    picked = picked.astype(np.int64, copy=False)
    if picked.size and np.maximum.reduce(picked.view(np.uint64)) >= extent:  # too large, or negative
        for stray in picked[(picked < -extent) | (picked >= extent)][:1]:
            raise IndexError(f"{what} {stray} is out of range for {extent} {what}s, counted from 0")
        picked = picked % extent
    return picked, False


def row_positions(frame: DataFrame, key: Any) -> tuple[Array, bool]:
    """The rows that a subscript picks, with -1 for NA, and whether there is such a one."""
    rows = frame._rows
    if (
        type(key) is Vector
        and key.ndim == 1
        and (key.dtype.kind == "i" or (key.dtype is BOOL and key.size == rows.count))
    ):
        return _positions(np.asarray(key), rows.count, "row")
    is_text = type(key) not in (int, slice) and as_array(key, "subscript").dtype.hasobject
    return _positions(axis_key(key, rows.count, rows.texts() if is_text else None), rows.count, "row")


def column_positions(frame: DataFrame, key: Any) -> list[int]:
    """The columns that a subscript picks."""
    count = len(frame._values)
    if type(key) is list and _ONLY_TEXT.issuperset(map(type, key)):
        return list(map(frame._position, key))
    if type(key) is slice:
        return list(range(count)[axis_key(key, count, None)])
    try:
        positions, gaps = _positions(axis_key(key, count, frame._names), count, "column")
    except IndexError as error:
        error.add_note("One subscript picks columns. For rows, write d[rows, :].")
        raise
    if gaps:
        raise IndexError("undefined columns selected: the subscript holds NA")
    return positions.tolist()  # type: ignore[no-any-return]


def is_everything(key: Any) -> bool:
    return key is ... or (type(key) is slice and key.start is key.stop is key.step is None)


def rows_and_columns(key: Any) -> tuple[Any, Any]:
    if type(key) is not tuple:
        return ..., key
    if len(key) != 2:
        raise IndexError(f"a data frame takes one or two subscripts, not {len(key)}")
    return key


@method("[", "data.frame")
def _part(frame: DataFrame, key: Any) -> Any:
    """A single name or number for the columns gives a vector, and anything else a frame."""
    if type(key) is list:
        return take_columns(frame, column_positions(frame, key))
    if is_matrix_mask(key):
        return as_array(frame)[key]
    rows, columns = rows_and_columns(key)
    if is_everything(columns):
        picked = None
    elif type(columns) is str:
        return _cells(frame, frame[columns], rows)
    else:
        picked = column_positions(frame, columns)
        if is_scalar(columns):
            return _cells(frame, frame[picked[0]], rows)
    if is_everything(rows):
        return frame.__copy__() if picked is None else take_columns(frame, picked)
    positions, gaps = row_positions(frame, rows)
    return take_rows(frame, positions, picked, gaps)


@method("split", "data.frame")
def take_groups(frame: DataFrame, groups: Sequence[Array]) -> list[DataFrame]:
    """A frame for each group of rows. They are separate stretches of one copy, which is quicker to get."""
    if not groups:
        return []
    whole = take_rows(frame, np.concatenate(groups), may_repeat=False)
    labels, edges = whole._rows.labels, [0, *itertools.accumulate(map(len, groups))]
    return [
        alike(
            frame,
            [rows_of(column, span) for column in whole._values],
            frame._names,
            RowNames(span.stop - span.start, labels[span]),
        )
        for span in map(slice, edges, edges[1:])
    ]


def _cells(frame: DataFrame, column: Any, rows: Any) -> Any:
    if type(rows) is int:
        return column[rows]
    if is_everything(rows):
        return column
    positions, gaps = row_positions(frame, rows)
    return column[int(positions[0])] if is_scalar(rows) and not gaps else rows_of(column, positions, gaps)

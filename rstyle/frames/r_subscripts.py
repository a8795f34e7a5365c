"""R's own subscripts on a data frame, from 1, which `r_index`, `r_assign` and their kin pass on to here."""

from typing import Any

import numpy as np

from rstyle.frames.assignment import (
    Target,
    add_rows,
    put_number,
    set_cells,
    set_column,
    set_columns,
    set_masked,
)
from rstyle.frames.columns import rows_of
from rstyle.frames.subscripts import take_columns, take_rows
from rstyle.language.assignment import r_assign_element
from rstyle.language.subscripts import UNKNOWN, positions, r_element, r_index
from rstyle.values.atoms import as_value, frame_cells, mode_of, strings_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import BOOL, Array
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import flat, scalar_if
from rstyle.values.vector import Vector


def _is_text(subscript: Any) -> bool:
    return type(subscript) is str or (subscript is not ... and mode_of(as_value(subscript)) == "character")


def _rows(frame: DataFrame, subscript: Any) -> tuple[Array, bool]:
    """The positions of the rows, and whether any is NA or past the end."""
    count = frame._rows.count
    if type(subscript) in REAL_TYPES and 1 <= subscript <= count:
        return np.array([int(subscript) - 1]), False
    if type(subscript) is Vector and subscript.ndim == 1 and subscript.size:
        plain = np.asarray(subscript)
        if plain.dtype is BOOL and len(plain) == count:
            return plain.nonzero()[0], False
        if (
            mode_of(subscript) == "numeric"
            and np.minimum.reduce(plain) >= 1
            and np.maximum.reduce(plain) <= count
        ):
            return plain.astype(np.intp, copy=False) - 1, False
    picked = positions(subscript, count, frame._rows.texts() if _is_text(subscript) else None)
    return picked, bool(((picked == UNKNOWN) | (picked >= count)).any())


def _abbreviated(frame: DataFrame, picked: Array, subscript: Any) -> Array:
    """R also finds a row by the start of its name, if no other starts so."""
    names = frame._rows.texts()
    for at, text in enumerate(strings_of(subscript)):
        if picked[at] >= len(names) and text:
            found = [row for row, name in enumerate(names) if name.startswith(text)]
            picked[at] = found[0] if len(found) == 1 else UNKNOWN
    return picked


def _columns(frame: DataFrame, subscript: Any) -> list[int]:
    """The positions of the columns. Those of new ones are past the end."""
    if type(subscript) is str and (position := frame._exact(subscript)) is not None:
        return [position]
    if type(subscript) in REAL_TYPES and 1 <= subscript <= len(frame):
        return [int(subscript) - 1]
    return positions(subscript, len(frame), frame._names).tolist()  # type: ignore[no-any-return]


def _known_columns(frame: DataFrame, subscript: Any) -> list[int]:
    picked = _columns(frame, subscript)
    if picked and (min(picked) < 0 or max(picked) >= len(frame)):
        raise IndexError(f"undefined columns selected: the names are {frame._names[:20]}")
    return picked


def _is_matrix(subscript: Any) -> bool:
    return isinstance(subscript, np.ndarray) and subscript.ndim == 2


def _refuse_more(subscripts: tuple[Any, ...]) -> None:
    if len(subscripts) > 2:
        raise IndexError(f"a data frame takes one or two subscripts, not {len(subscripts)}")


@method("r_index", "data.frame")
def _index(frame: DataFrame, subscripts: tuple[Any, ...], drop: Any) -> Any:
    _refuse_more(subscripts)
    if len(subscripts) == 1:
        if _is_matrix(subscripts[0]):
            return r_index(frame_cells(frame), subscripts[0])
        return take_columns(frame, _known_columns(frame, subscripts[0]))
    down, across = subscripts
    columns = list(range(len(frame))) if across is ... else _known_columns(frame, across)
    is_column = len(columns) == 1 and (drop is None or drop)
    if down is ...:
        if is_column:
            return scalar_if(True, frame[columns[0]].__copy__())
        part = take_columns(frame, columns)
    else:
        if is_column and type(down) in REAL_TYPES and 1 <= down <= frame._rows.count:
            column = frame[columns[0]]
            if type(column) is Vector and column.ndim == 1 and not column._attributes:
                return column[int(down) - 1]
        rows, gaps = _rows(frame, down)
        if gaps:
            rows = _abbreviated(frame, rows, down) if _is_text(down) else rows
            rows = np.where(rows < frame._rows.count, rows, UNKNOWN)
        if is_column:
            return scalar_if(True, rows_of(frame[columns[0]], rows, gaps))
        part = take_rows(frame, rows, None if across is ... else columns, gaps)
    if drop and part._rows.count == 1:
        return RList([scalar_if(True, column) for column in part], part._names)
    return part


@method("r_element", "data.frame")
def _element(frame: DataFrame, down: Any, across: Any) -> Any:
    rows, gaps = _rows(frame, down)
    if gaps or len(rows) != 1:
        raise IndexError("subscript out of bounds")
    return r_element(r_element(frame, across), int(rows[0]) + 1)


def _targets(frame: DataFrame, subscript: Any) -> list[Target]:
    picked, width = _columns(frame, subscript), len(frame)
    if picked and min(picked) < 0:
        raise IndexError("missing values are not allowed in subscripted assignments of data frames")
    if len(set(picked)) < len(picked):
        raise IndexError("duplicate subscripts for columns")
    if not picked or max(picked) < width:
        return list(picked)
    if max(picked) >= width + len({at for at in picked if at >= width}):
        raise IndexError("new columns would leave holes after existing columns")
    names = strings_of(subscript) if _is_text(subscript) else [f"V{at + 1}" for at in picked]
    return [at if at < width else str(name) for at, name in zip(picked, names, strict=True)]


@method("r_assign", "data.frame")
def _assign(frame: DataFrame, subscripts: tuple[Any, ...], value: Any) -> DataFrame:
    _refuse_more(subscripts)
    if len(subscripts) == 1 and _is_matrix(subscripts[0]):
        _assign_by_matrix(frame, as_value(subscripts[0]), value)
        return frame
    down: Any
    down, across = subscripts if len(subscripts) == 2 else (..., *(subscripts or [...]))
    targets = _targets(frame, across)
    is_cell = type(down) in REAL_TYPES and 1 <= down <= frame._rows.count and len(targets) == 1
    if is_cell and put_number(frame, int(down) - 1, targets[0], value):
        return frame
    if isinstance(value, RList) and not _is_text(across) and (names := names_of(value)):
        targets = [t if isinstance(t, int) else names[at % len(names)] or t for at, t in enumerate(targets)]
    if down is ...:
        set_columns(frame, targets, value)
        return frame
    rows, gaps = _rows(frame, down)
    if gaps and (rows == UNKNOWN).any():
        raise IndexError("missing values are not allowed in subscripted assignments of data frames")
    if gaps and mode_of(as_value(down)) == "logical":
        raise IndexError("non-existent rows are not allowed in a logical subscript")
    if gaps and targets:
        count = frame._rows.count
        new = [str(text) for text, at in zip(strings_of(down), rows, strict=False) if at >= count]
        add_rows(frame, int(rows.max()) + 1, list(dict.fromkeys(new)) if _is_text(down) else None)
    set_cells(frame, rows, targets, value)
    return frame


def _assign_by_matrix(frame: DataFrame, matrix: Vector, value: Any) -> None:
    if mode_of(matrix) == "logical":
        return set_masked(frame, matrix, value)
    new, places = flat(as_value(value, "value")), np.asarray(matrix, np.intp) - 1
    if places.shape[1] != 2 or (places < 0).any() or (places >= (frame._rows.count, len(frame))).any():
        raise IndexError("a matrix of subscripts must hold the row and the column of each cell")
    for column in np.unique(places[:, 1]).tolist():
        (picked,) = (places[:, 1] == column).nonzero()
        set_cells(frame, places[picked, 0], [column], rows_of(new, picked % len(new)))
    return None


@method("r_assign_element", "data.frame")
def _assign_element(frame: DataFrame, subscripts: tuple[Any, ...], value: Any) -> DataFrame:
    _refuse_more(subscripts)
    if type(name := subscripts[-1]) is str:
        targets: list[Target] = [name if (position := frame._exact(name)) is None else position]
    elif len(targets := _targets(frame, name)) != 1:
        raise IndexError(f"[[ must select one column, not {len(targets)}")
    if len(subscripts) == 2:
        rows, gaps = _rows(frame, subscripts[0])
        if gaps or not isinstance(column := r_element(frame, name), RList):
            return _assign(frame, subscripts, value)
        value = r_assign_element(column, rows + 1, value=value)
    set_column(frame, targets[0], value)
    return frame

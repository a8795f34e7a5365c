"""Making data frames, from vectors, lists, matrices, tables and other libraries' frames."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.columns import each_column, own_column, recycled
from rstyle.frames.names import as_row_names, column_names
from rstyle.matrices.binding import spellings
from rstyle.printing.argument_text import argument_text
from rstyle.strings.quoting import make_names
from rstyle.values.atoms import as_array, as_value, is_opaque, is_scalar, mode_of
from rstyle.values.attributes import Names, dimlabels_of, dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import find_method, inherits, own_method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames, distinct_names
from rstyle.values.scalars import NA, REAL_TYPES
from rstyle.values.shaping import shaped, strings_from, with_dimnames
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import factor

_SCALARS = REAL_TYPES | {str}


@traits("frame", unless="row_names", labels="variables", shows={"...": ""})
def data_frame(
    *values: Any,
    row_names: Any = ...,
    check_rows: bool = False,
    check_names: bool = True,
    fix_empty_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Any,
) -> DataFrame:
    """A data frame, with a column for each vector, named by its keyword or its variable.

    A list, matrix or frame gives several columns, and short ones are recycled. `row_names` are the names
    themselves, or the name or number (from 1) of the column that holds them, or None for 1, 2, 3.

    >>> data_frame(dose=c(0.5, 1), site="north")
      dose  site
    1  0.5 north
    2  1.0 north
    """
    texts = spellings("data_frame", values, named, 2 * as_flag(fix_empty_names, "fix_empty_names"))
    frame = side_by_side(
        [*values, *named.values()],
        [""] * len(values) + list(map(str, named)),
        texts,
        as_flag(stringsAsFactors, "stringsAsFactors"),
        as_flag(check_rows, "check_rows"),
    )
    checks = as_flag(check_names, "check_names") and (fix_empty_names or all(frame._names))
    return labelled(frame, checks, row_names)


def labelled(frame: DataFrame, check_names: bool, row_names: Any) -> DataFrame:
    """A frame that the caller owns, with valid column names and with row names, if those are asked for."""
    if check_names:
        frame._names[:] = column_names(frame._names)
    return frame if row_names is ... else _with_row_names(frame, row_names)


def side_by_side(
    parts: Sequence[Any],
    tags: Sequence[str],
    texts: Sequence[str] = (),
    factors: bool = False,
    check_rows: bool = False,
) -> DataFrame:
    """A frame of copies of the parts. A vector without a tag is named by its text in the call."""
    columns: list[Any] = []
    names: list[str] = []
    labels: list[RowNames] = []
    heights = set()
    for position, (part, tag) in enumerate(zip(parts, tags, strict=True)):
        is_bare = (
            (part.ndim == 1 and not part._attributes) if type(part) is Vector else type(part) in _SCALARS
        )
        if is_bare and tag and not factors:
            columns.append(own_column(part))
            names.append(tag)
            heights.add(len(columns[-1]))
        elif part is not None:
            own, own_names, rows = _pieces(part, factors)
            columns += own
            names += _part_names(own_names, len(own), tag, texts[position] if position < len(texts) else "")
            heights.add(rows.count)
            labels += [] if rows.automatic else [rows]
    count = max(heights, default=0)
    if len(heights) > 1:
        if any(not each or count % each for each in heights):
            raise ValueError(
                f"arguments imply differing numbers of rows: {', '.join(map(str, sorted(heights)))}"
            )
        columns = [recycled(column, count) for column in columns]
    labels = [rows for rows in labels if rows.count == count]
    if check_rows and any(rows.texts() != labels[0].texts() for rows in labels[1:]):
        raise ValueError("mismatch of row names in the arguments")
    return new_frame(columns, names, labels[0] if labels else RowNames(count))


def _part_names(own: Names, count: int, tag: str, text: str) -> list[str]:
    if count == 1:
        return own if own and own[0] else [tag or text]
    numbered = [name or f"V{at}" for at, name in enumerate(own, 1)] if own else map(str, range(1, count + 1))
    return [f"{tag}.{name}" if tag else name for name in numbered]


def _is_records(x: Any) -> bool:
    """Whether the value is a Python list with a dict for each row."""
    return isinstance(x, list | tuple) and bool(x) and all(isinstance(row, dict) for row in x)


def _pieces(part: Any, factors: bool) -> tuple[list[Any], Names, RowNames]:
    """New columns for one argument, their own names if they have any, and its row names."""
    if is_opaque(part):
        raise TypeError(f"a {type(part).__name__} cannot be a column of a data frame")
    value = as_data_frame(part, stringsAsFactors=factors) if _is_records(part) else as_value(part)
    if isinstance(value, DataFrame):
        return each_column(own_column, value._values, value._rows.count), value._names, value._rows
    if inherits(value, "AsIs"):
        return [own_column(value)], None, RowNames(len(value))
    if inherits(value, "table") or own_method("as.data.frame", value):
        return _pieces(as_data_frame(value), factors)
    if isinstance(value, RList):
        tags = names_of(value) or [""] * len(value)
        inner = side_by_side(list(value), tags, [f"V{at + 1}" for at in range(len(value))], factors)
        return inner._values, inner._names, inner._rows
    if value.ndim > 1:
        return _matrix_pieces(value, factors)
    labels = names_of(value)
    is_named = labels and any(labels) and len(set(labels)) == len(labels)
    column = own_column(value)
    column = factor(column) if factors and mode_of(column) == "character" else column
    return [column], None, RowNames.of(labels) if is_named else RowNames(len(value))


def _matrix_pieces(matrix: Vector, factors: bool) -> tuple[list[Any], Names, RowNames]:
    labels, names, *further = dimnames_of(matrix)
    if further and any([names, *further]):
        axes = zip([names, *further], matrix.shape[1:], strict=True)
        levels = [own or list(map(str, range(1, extent + 1))) for own, extent in axes]
        names = [".".join(cell[::-1]) for cell in itertools.product(*levels[::-1])]
    cells = np.asarray(matrix).reshape((len(matrix), math.prod(matrix.shape[1:])), order="F")
    columns = [own_column(new_vector(column, matrix._type)) for column in cells.T]
    if factors and mode_of(matrix) == "character":
        columns = list(map(factor, columns))
    if labels and len(set(labels)) < len(labels):
        labels = make_names(strings_from(labels), unique=True).tolist()
    return columns, names, RowNames.of(labels) if labels else RowNames(len(matrix))


def _with_row_names(frame: DataFrame, row_names: Any) -> DataFrame:
    count = frame._rows.count if frame._values or row_names is None else len(as_value(row_names))
    if is_scalar(row_names) and (count != 1 or row_names in frame._names or not isinstance(row_names, str)):
        key = row_names if isinstance(row_names, str) else int(row_names) - 1
        if key not in (frame._names if isinstance(key, str) else range(len(frame))):
            raise ValueError(f"'row_names' should specify one of the columns, not {row_names!r}")
        row_names = frame[key]
        del frame[key]
    return new_frame(frame._values, frame._names, as_row_names(row_names, count))


@traits(shows={"x": ""})
def as_data_frame(
    x: Any,
    row_names: Any = None,
    optional: bool = False,
    *,
    responseName: str = "Freq",
    stringsAsFactors: bool | None = None,
    col_names: Any = None,
    check_names: bool | None = None,
) -> DataFrame:
    """A vector, list, dict, matrix, or frame of pandas or polars, as a data frame.

    A table gives a row for each cell, with its count under `responseName`, and a Python list of dicts a
    row for each dict. `col_names` and `check_names` are for a list, whose names `optional` leaves alone.

    >>> as_data_frame(table(coin=c("H", "T", "H")))
      coin Freq
    1    H    2
    2    T    1
    """
    if x is None:
        return new_frame([], [])
    value = as_value(x)
    factors = stringsAsFactors is not None and as_flag(stringsAsFactors, "stringsAsFactors")
    if isinstance(value, DataFrame):
        frame = new_frame(
            each_column(own_column, value._values, value._rows.count), value._names, value._rows
        )
    elif _is_records(x):
        rows_given = [RList((NA if cell is None else cell for cell in row.values()), list(row)) for row in x]
        frame = find_method("rbind", new_frame([], []))(rows_given, {"stringsAsFactors": factors})
    elif own := own_method("as.data.frame", value):
        frame = own(value)
    elif inherits(value, "table"):
        frame = _table_rows(value, responseName, factors or stringsAsFactors is None)
    else:
        columns, names, rows = _pieces(value if col_names is None else RList(value, col_names), factors)
        if isinstance(value, RList):
            names = (
                column_names(names or []) if (not optional if check_names is None else check_names) else names
            )
        elif value.ndim == 1:
            names = [str(argument_text("as_data_frame", 0, "x"))]
        else:
            names = [name or f"V{at}" for at, name in enumerate(names or [""] * len(columns), 1)]
        frame = new_frame(columns, names or [], rows)
    if row_names is None:
        return frame
    return new_frame(frame._values, frame._names, as_row_names(row_names, frame._rows.count))


@pure
def as_data_frame_matrix(x: Any) -> DataFrame:
    """A two-way table as a data frame of the same rows and columns, as if it were a plain matrix.

    >>> as_data_frame_matrix(table(c("a", "b"), c("u", "v")))
      u v
    a 1 0
    b 0 1
    """
    cells = as_array(x)
    return as_data_frame(with_dimnames(cells, dimnames_of(cells)))


def grid_positions(extents: Sequence[int]) -> list[Any]:
    """For each axis, its position in every combination of them all, with the first varying fastest."""
    positions = []
    for axis, extent in enumerate(extents):
        grid = np.empty((math.prod(extents[axis + 1 :]), extent, math.prod(extents[:axis])), np.intp)
        grid[:] = np.arange(extent)[:, None]
        positions.append(grid.ravel())
    return positions


def _table_rows(table: Vector, response: str, factors: bool) -> DataFrame:
    columns: list[Any] = []
    for labels, extent, codes in zip(
        dimnames_of(table), table.shape, grid_positions(table.shape), strict=True
    ):
        labels = labels or distinct_names((chr(ord("A") + at % 26) for at in range(extent)), "")
        levels = {level: code for code, level in enumerate(dict.fromkeys(x for x in labels if x != "<NA>"))}
        column = Factor(np.array([levels.get(label, -1) for label in labels], np.int64)[codes], levels)
        columns.append(column if factors else strings_from([*levels, None])[column.codes])
    names = [title or f"Var{at}" for at, title in enumerate(dimlabels_of(table) or [""] * table.ndim, 1)]
    return new_frame([*columns, shaped(table, (-1,)).copy()], [*column_names(names), response])


def as_frame(x: Any) -> DataFrame:
    """An argument that should be a data frame, as one. It may be the caller's: never write to it."""
    return x if isinstance(x, DataFrame) else as_data_frame(x)


@predicate
def is_data_frame(x: Any) -> bool:
    """Whether the value is a data frame: rstyle's, pandas' or polars'.

    >>> is_data_frame(data_frame(x=1))
    True
    """
    return isinstance(x, DataFrame) or is_foreign_frame(x)

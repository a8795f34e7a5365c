"""A data frame as text, on the console and in a notebook."""

from typing import Any

import numpy as np

from rstyle.frames.subscripts import take_rows
from rstyle.language.outline import Outline, attribute_lines, parts
from rstyle.printing.cells import kind_of, plain_cells
from rstyle.printing.layouts import console_text, default_text
from rstyle.printing.words import words_of
from rstyle.strings.formatting import format_
from rstyle.values.atoms import as_array, as_value, mode_of, spread_columns
from rstyle.values.attributes import classed
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Array
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import classes_of, inherits, method, own_method
from rstyle.values.rlist import RList
from rstyle.values.settings import setting, temporarily
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.vector import new_vector

_NOTEBOOK_ROWS, _NOTEBOOK_COLUMNS = 60, 50
_NO_MATHS = {ord(mark): f"<span>{mark}</span>" for mark in "$\\"}
"""Unless these stand apart, a notebook sets the text between them as mathematics."""


def _column_texts(column: Any, digits: int | None) -> Array:
    """A column's cells in their common format. Only a missing string stays NA."""
    if own_method("format", column):
        return np.asarray(as_array(format_(column, digits=digits)))
    if isinstance(column, RList):
        texts = words_of(format_(RList(column), digits=digits))
        cut = inherits(column, "AsIs")
        return np.array([text[:8] + "...." if cut and len(text) > 12 else text for text in texts], object)
    if isinstance(column, Factor) or kind_of(column) == "character":
        return np.asarray(column)
    return np.array(plain_cells(kind_of(column), np.asarray(column), digits), object)


def _cell_texts(frame: DataFrame, digits: int | None) -> tuple[Array, list[str]]:
    """The matrix of all the cells' texts, and its column names."""
    formatted = [
        column if isinstance(column, RList | Factor) or column.ndim == 1 else _matrix_texts(column, digits)
        for column in frame._values
    ]
    columns, names = spread_columns(formatted, frame._names)
    return np.column_stack([_column_texts(column, digits) for column in columns]), names


def _matrix_texts(matrix: Any, digits: int | None) -> Any:
    return format_(matrix, digits=digits, na_encode=False, justify="none")


@method("print", "data.frame")
def _frame_text(
    frame: DataFrame, digits: int | None = None, row_names: Any = True, right: bool = True, **options: Any
) -> str:
    count = frame._rows.count
    if not frame._values:
        return f"data frame with 0 columns and {count} row{'s' * (count != 1)}"
    if not count:
        return default_text(strings_from(frame._names), quote=False) + "\n<0 rows> (or 0-length row.names)"
    shown = min(count, setting("max_print") // len(frame))
    part = take_rows(frame, np.arange(shown), may_repeat=False) if shown < count else frame
    texts, names = _cell_texts(part, digits)
    if isinstance(row_names, bool | np.bool_):
        labels = part._rows.texts() if row_names else [""] * shown
    else:
        labels = words_of(row_names)[:shown]
    matrix = with_dimnames(new_vector(texts, "character"), [labels, names])
    with temporarily(max_print=max(texts.size, 1)):
        text = default_text(matrix, **{"quote": False, "right": right} | options)
    if shown < count:
        text += f"""\n [ reached 'max' / getOption("max.print") -- omitted {count - shown} rows ]"""
    return text


@method("format", "data.frame")
def _formatted(frame: DataFrame, **keywords: Any) -> DataFrame:
    def texts(column: Any) -> Any:
        own: dict[str, Any] = {} if own_method("format", column) else {"justify": "none"}
        formatted = as_value(format_(column, **own | keywords))
        return formatted if mode_of(column) == "character" else classed(formatted, "AsIs")

    return new_frame(list(map(texts, frame._values)), frame._names, frame._rows)


@method("str", "data.frame")
def _outline(frame: DataFrame, outline: Outline) -> list[str]:
    others = [f"\u2018{name}\u2019" for name in classes_of(frame) if name != "data.frame"]
    width = len(frame)
    heading = f"Classes {', '.join(others)} and " if others else ""
    heading += (
        f"'data.frame':\t{frame._rows.count} obs. of  {width} variable{'s' * (width != 1)}{':' * (width > 0)}"
    )
    inner = outline if outline.level else outline._replace(give_length=False)
    return [heading, *parts(frame, inner), *attribute_lines(frame, outline, "names", "class", "row.names")]


def _ends(count: int, room: int) -> Array:
    """All the positions if there is room, and otherwise the first and the last ones."""
    return np.arange(count) if count <= room else np.r_[: room // 2, count - room // 2 : count]


@method("html", "data.frame")
def _notebook_table(frame: DataFrame) -> str:
    from html import escape

    count, width = frame._rows.count, len(frame)
    if not count or not width or own_method("print", frame) is not _frame_text:
        return f"<pre>{escape(console_text(frame))}</pre>"
    part = take_rows(
        frame, _ends(count, _NOTEBOOK_ROWS), _ends(width, _NOTEBOOK_COLUMNS).tolist(), False, False
    )
    texts, names = _cell_texts(part, None)
    grid = [["", *names]] + [
        [label, *row] for label, row in zip(part._rows.texts(), texts.tolist(), strict=True)
    ]
    if count > _NOTEBOOK_ROWS:
        grid.insert(1 + _NOTEBOOK_ROWS // 2, ["⋮"] * len(grid[0]))
    if width > _NOTEBOOK_COLUMNS:
        for row in grid:
            row.insert(1 + _NOTEBOOK_COLUMNS // 2, "⋯")

    def line(row: list[Any], tag: str) -> str:
        label, *cells = (escape(text if text == text else "<NA>").translate(_NO_MATHS) for text in row)
        return f"<tr><th>{label}</th>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>\n"

    body = "".join(line(row, "td") for row in grid[1:])
    return (
        f'<table class="dataframe">\n<caption>A data frame: {count:,} &times; {width:,}</caption>\n'
        f"<thead>\n{line(grid[0], 'th')}</thead>\n<tbody>\n{body}</tbody>\n</table>"
    )

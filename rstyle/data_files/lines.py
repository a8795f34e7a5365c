"""A data frame as the lines of a file."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.decimals import decimal_texts
from rstyle.data_files.spreadsheets import guarded
from rstyle.frames.columns import exported_type
from rstyle.frames.construction import as_data_frame, data_frame
from rstyle.printing.words import as_string, words_of
from rstyle.strings.marks import as_decimal_mark
from rstyle.values.atoms import as_array, as_value, missing, mode_of, spread_columns, strings_of
from rstyle.values.coerce import as_choice, as_flag, as_vector
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits, own_method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from
from rstyle.values.vector import Vector, new_vector

_ROWS_AT_A_TIME = 10_000


class Spelling(NamedTuple):
    sep: str
    eol: str
    na: str
    dec: str
    inner_quote: str
    guards: bool

    @classmethod
    def checked(cls, sep: Any, eol: Any, na: Any, dec: Any, qmethod: Any, guards: Any) -> "Spelling":
        inner = '""' if as_choice(qmethod, "qmethod", ["escape", "double"]) == "double" else '\\"'
        marks = as_string(sep, "sep"), as_string(eol, "eol"), as_string(na, "na")
        return cls(*marks, as_decimal_mark(dec), inner, as_flag(guards, "guard_formulas"))

    def texts(self, texts: Sequence[str], quoted: bool) -> Sequence[str]:
        texts = guarded(texts) if self.guards else texts
        if quoted and '"' in "".join(texts):
            texts = [text.replace('"', self.inner_quote) for text in texts]
        return [f'"{text}"' for text in texts] if quoted else texts


def _blocks(column: Any, kind: str, quoted: bool, spelling: Spelling, size: int) -> Iterator[list[str]]:
    """The column's texts, some rows at a time. Its table has `size` cells."""
    values, absent = column.codes if kind == "factor" else np.asarray(column), missing(column)
    levels = [*spelling.texts(column.levels, quoted), ""] if kind == "factor" else []
    for start in range(0, len(values), _ROWS_AT_A_TIME):
        part = values[start : start + _ROWS_AT_A_TIME]
        if len(gaps := absent[start : start + _ROWS_AT_A_TIME].nonzero()[0]):
            part = part.copy()
            part[gaps] = "" if kind == "character" else -1
        if kind == "factor":
            cells = list(map(levels.__getitem__, part.tolist()))
        elif kind == "character":
            cells = list(spelling.texts(part.tolist(), quoted))
        elif kind == "logical":
            cells = ["TRUE" if flag else "FALSE" for flag in part.tolist()]
        elif kind == "integer":
            cells = list(map(str, part.astype(np.int64).tolist()))
        else:
            cells = decimal_texts(np.asarray(part, float), size) if kind == "double" else words_of(part)
            cells = cells if spelling.dec == "." else [cell.replace(".", spelling.dec) for cell in cells]
        for at in gaps.tolist():
            cells[at] = spelling.na
        yield cells


def _as_frame(x: Any) -> DataFrame:
    if isinstance(x, DataFrame):
        return x
    value = as_value(x)
    if isinstance(value, RList) or is_foreign_frame(x):
        return as_data_frame(x)
    if value.ndim != 2:
        return as_data_frame(value) if inherits(value, "table") else data_frame(x=value)
    frame = as_data_frame(Vector(value, None, value.dimnames))
    if value.dimnames[0]:  # a matrix's may be repeated
        return new_frame(frame._values, frame._names, RowNames.of(value.dimnames[0]))
    return frame


def _labels(given: Any, own: Any, argument: str) -> list[str] | None:
    if type(given) is bool or mode_of(as_value(given, argument)) == "logical":
        return own if as_flag(given, argument) else None
    if len(labels := words_of(given)) != len(own):
        raise ValueError(f"'{argument}' must be True, False or {len(own)} names, not {len(labels)}")
    return labels


def table_lines(x: Any, quote: Any, row_names: Any, col_names: Any, spelling: Spelling) -> Iterator[str]:
    """The header, and then the rows in blocks."""
    frame = _as_frame(x)
    columns, names = spread_columns(frame._values, frame._names)
    columns = [
        as_array(x, name) if isinstance(x, RList) else x for x, name in zip(columns, names, strict=True)
    ]
    kinds = list(map(exported_type, columns))
    if type(quote) is bool or mode_of(as_value(quote, "quote")) == "logical":
        quotes = as_flag(quote, "quote")
        quoted = [quotes and kind in ("character", "factor") for kind in kinds]
    elif set(chosen := as_vector(quote, "quote").tolist()) <= set(range(1, len(columns) + 1)):
        quotes, quoted = True, [at + 1 in chosen for at in range(len(columns))]
    else:
        raise ValueError(f"'quote' must be True, False or numbers of columns, from 1 to {len(columns)}")
    for at, column in enumerate(columns):
        if own_method("strings", column):
            columns[at], kinds[at] = strings_from(strings_of(column)), "character"
    labels = None if row_names is False else _labels(row_names, frame._rows.texts(), "row_names")
    if labels is not None:
        columns.insert(0, new_vector(np.array(labels, object), "character"))
        kinds, quoted = ["character", *kinds], [quotes, *quoted]
    if isinstance(col_names, float) and col_names != col_names:
        if labels is None:
            raise ValueError("col_names=NA makes no sense with row_names=False")
        names, col_names = ["", *names], True
    if (header := _labels(col_names, names, "col_names")) is not None:
        yield spelling.sep.join(spelling.texts(header, quotes)) + spelling.eol
    size = frame._rows.count * len(columns)
    parts = [_blocks(*each, spelling, size) for each in zip(columns, kinds, quoted, strict=True)]
    for block in zip(*parts, strict=True):
        yield spelling.eol.join(map(spelling.sep.join, zip(*block, strict=True))) + spelling.eol

"""A data frame as the lines of a file."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.decimals import decimal_texts
from rstyle.data_files.spreadsheets import guarded
from rstyle.frames.construction import as_data_frame, data_frame
from rstyle.printing.words import as_string, words_of
from rstyle.values.atoms import as_array, as_value, missing, mode_of, spread_columns, strings_of, type_of
from rstyle.values.categorical import Factor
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
        if len(dec := as_string(dec, "dec")) != 1:
            raise ValueError("'dec' must be one character")
        inner = '""' if as_choice(qmethod, "qmethod", ["escape", "double"]) == "double" else '\\"'
        marks = as_string(sep, "sep"), as_string(eol, "eol"), as_string(na, "na")
        return cls(*marks, dec, inner, as_flag(guards, "guard_formulas"))

    def texts(self, texts: Sequence[str], quoted: bool) -> Sequence[str]:
        texts = guarded(texts) if self.guards else texts
        if quoted and '"' in "".join(texts):
            texts = [text.replace('"', self.inner_quote) for text in texts]
        return [f'"{text}"' for text in texts] if quoted else texts


def _cells(column: Any, quoted: bool, spelling: Spelling, size: int) -> Sequence[str]:
    """The texts for a stretch of a column, in a table of `size` cells."""
    kind, gaps = type_of(column), missing(column)
    if isinstance(column, Factor):
        cells = np.array([*spelling.texts(column.levels, quoted), ""], object)[column.codes].tolist()
    elif kind == "character":
        cells = list(spelling.texts(np.where(gaps, "", np.asarray(column)).tolist(), quoted))
    elif kind == "logical":
        cells = np.array(["FALSE", "TRUE"], object)[(np.asarray(column) == 1).view(np.uint8)].tolist()
    elif kind == "integer":
        cells = list(map(str, np.where(gaps, 0, np.asarray(column)).astype(np.int64).tolist()))
    else:
        cells = decimal_texts(np.asarray(column, float), size) if kind == "double" else words_of(column)
        cells = cells if spelling.dec == "." else [cell.replace(".", spelling.dec) for cell in cells]
    for at in gaps.nonzero()[0].tolist():
        cells[at] = spelling.na
    return cells  # type: ignore[no-any-return]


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
    if mode_of(as_value(given, argument)) == "logical":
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
    if mode_of(as_value(quote, "quote")) == "logical":
        quotes = as_flag(quote, "quote")
        quoted = [quotes and type_of(column) in ("character", "factor") for column in columns]
    elif set(chosen := as_vector(quote, "quote").tolist()) <= set(range(1, len(columns) + 1)):
        quotes, quoted = True, [at + 1 in chosen for at in range(len(columns))]
    else:
        raise ValueError(f"'quote' must be True, False or numbers of columns, from 1 to {len(columns)}")
    columns = [strings_from(strings_of(each)) if own_method("strings", each) else each for each in columns]
    labels = None if row_names is False else _labels(row_names, frame._rows.texts(), "row_names")
    if labels is not None:
        columns, quoted = [new_vector(np.array(labels, object), "character"), *columns], [quotes, *quoted]
    if isinstance(col_names, float) and col_names != col_names:
        if labels is None:
            raise ValueError("col_names=NA makes no sense with row_names=False")
        names, col_names = ["", *names], True
    if (header := _labels(col_names, names, "col_names")) is not None:
        yield spelling.sep.join(spelling.texts(header, quotes)) + spelling.eol
    size = frame._rows.count * len(columns)
    for start in range(0, frame._rows.count if columns else 0, _ROWS_AT_A_TIME):
        block = [
            _cells(column[start : start + _ROWS_AT_A_TIME], is_quoted, spelling, size)
            for column, is_quoted in zip(columns, quoted, strict=True)
        ]
        yield spelling.eol.join(map(spelling.sep.join, zip(*block, strict=True))) + spelling.eol

"""`rbind` and `cbind` of data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.columns import own_column, recycled, stacked
from rstyle.frames.construction import as_data_frame, labelled, side_by_side
from rstyle.frames.names import column_names
from rstyle.frames.subscripts import alike
from rstyle.matrices.binding import spellings
from rstyle.printing.words import code_of
from rstyle.values.atoms import as_value, is_scalar
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import method
from rstyle.values.keywords import ColumnLabel
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.scalars import NA
from rstyle.values.traits import traits


@method("cbind", "data.frame")
def _bind_columns(values: Sequence[Any], keywords: dict[str, Any], function: str = "cbind") -> DataFrame:
    named, options = _options(keywords, stringsAsFactors=False, row_names=..., check_names=False)
    tags, texts = [""] * len(values) + list(map(str, named)), spellings(function, values, named, 2)
    factors = as_flag(options.pop("stringsAsFactors"), "stringsAsFactors")
    frame = side_by_side([*values, *named.values()], tags, texts, factors)
    return labelled(frame, as_flag(options["check_names"], "check_names"), options["row_names"])


def _options(keywords: dict[str, Any], **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords that name data, and the options that the others set, in R's spelling or Python's."""
    named = {}
    for keyword, value in keywords.items():
        if (spelled := str(keyword).replace(".", "_")) in options and type(keyword) is not ColumnLabel:
            options[spelled] = value
        else:
            named[keyword] = value
    return named, options


@method("rbind", "data.frame")
def _bind_rows(values: Sequence[Any], keywords: dict[str, Any]) -> DataFrame:
    """Columns are matched by name. A list or a vector is one more row."""
    named, options = _options(keywords, make_row_names=True, stringsAsFactors=False)
    given = [x if type(x) is DataFrame else _as_part(x) for x in (*values, *named.values())]
    parts = [
        pair for pair in zip(given, [""] * len(values) + list(map(str, named)), strict=True) if len(pair[0])
    ]
    frames = [part for part, _ in parts if isinstance(part, DataFrame)]
    parts = [(part, tag) for part, tag in parts if not isinstance(part, DataFrame) or part._rows.count]
    if not parts:
        return frames[0].__copy__() if frames else new_frame([], [])
    first = next((part for part, _ in parts if isinstance(part, DataFrame)), None)
    is_unnamed = first is None and not names_of(parts[0][0])
    if first is None:  # as in R, a frame without rows does not even give its names
        first = _first_frame(parts[0][0], as_flag(options["stringsAsFactors"], "stringsAsFactors"))
    blocks = [_matched(part, first) for part, _ in parts]
    columns = [
        stacked(column, model) for column, model in zip(zip(*blocks, strict=True), first._values, strict=True)
    ]
    rows = RowNames(len(columns[0]))
    if as_flag(options["make_row_names"], "make_row_names"):
        rows = _joined_names(parts, [len(block[0]) for block in blocks])
    names = column_names(list(map(code_of, columns))) if is_unnamed else first._names  # such as X1 and X.a.
    return alike(first, columns, names, rows)


def _as_part(x: Any) -> Any:
    if isinstance(x, list | tuple) and all(item is None or is_scalar(item) for item in x):
        return RList(NA if item is None else item for item in x)  # a row, whose cells keep their own types
    value = as_value(x)
    return as_data_frame(value) if isinstance(value, np.ndarray) and value.ndim == 2 else value


def _first_frame(part: Any, factors: bool) -> DataFrame:
    cells = list(part) if isinstance(part, RList) else [part[at : at + 1] for at in range(len(part))]
    return side_by_side(cells, names_of(part) or [""] * len(cells), factors=factors)


def _matched(part: Any, first: DataFrame) -> list[Any]:
    """The part's columns, in the order of the first frame's."""
    names, width = first._names, len(first)
    if not isinstance(part, RList):
        if len(part) > width or width % len(part):
            warn(f"number of columns of result, {width}, is not a multiple of vector length {len(part)}")
        return [own_column(part[at % len(part) : at % len(part) + 1]) for at in range(width)]
    columns, own = part._values, names_of(part)
    if len(columns) != width:
        raise ValueError(f"numbers of columns of arguments do not match: {width} and {len(columns)}")
    if not isinstance(part, DataFrame):
        columns = list(map(own_column, columns))
        if len(lengths := set(map(len, columns))) > 1:
            raise ValueError("the elements of a list that gives rows must be equally long")
        columns = [recycled(column, max(lengths)) for column in columns]
    if own == names or not own or not any(own):
        return columns
    if sorted(own) != sorted(names):
        raise ValueError(f"names do not match previous names: {', '.join(sorted({*own} ^ {*names}))}")
    places: dict[str, list[Any]] = {}
    for name, column in zip(own, columns, strict=True):
        places.setdefault(name, []).append(column)
    return [places[name].pop(0) for name in names]


def _joined_names(parts: Sequence[tuple[Any, str]], counts: Sequence[int]) -> RowNames:
    """Rows numbered 1, 2, 3 go on being numbered, until a part brings names of its own."""
    labels, total = [], 0
    for (part, tag), count in zip(parts, counts, strict=True):
        rows = part._rows if isinstance(part, DataFrame) else RowNames(count)
        if tag:
            labels.append(
                np.array([f"{tag}.{text}" for text in rows.texts()] if count > 1 else [tag], object)
            )
        elif not isinstance(part, RList) and (labels or total):
            labels += [np.array([total + 1])] if labels else []
        elif labels or not rows.counts_up:
            labels.append(rows.labels)
        total += count
    if not labels:
        return RowNames(total)
    numbered = np.arange(1, total - sum(map(len, labels)) + 1)
    return RowNames(total, np.concatenate([numbered, *labels]), may_repeat=True, sep="")


@traits(labels="keywords")
def rbind_data_frame(*values: Any, **named: Any) -> DataFrame:
    """`rbind` that gives a data frame even if no argument is one.

    >>> rbind_data_frame(list_(n=1, s="a"), list_(n=2, s="b"))
      n s
    1 1 a
    2 2 b
    """
    return _bind_rows(values, named)


@traits(labels="keywords", shows={"...": ""})
def cbind_data_frame(*values: Any, **named: Any) -> DataFrame:
    """`cbind` that gives a data frame even if no argument is one.

    >>> cbind_data_frame(n=c(1, 2), s="a")
      n s
    1 1 a
    2 2 a
    """
    return _bind_columns(values, named, "cbind_data_frame")

"""R's print-out of any value."""

import itertools
import re
from numbers import Number
from typing import Any

import numpy as np

from rstyle.base.text.cells import Style, atoms, label_texts, plain_cells, text_width
from rstyle.base.text.grids import Lines, array_lines, matrix_lines, omission, shown_count, vector_lines
from rstyle.base.text.settings import setting, temporarily
from rstyle.engine.coerce import as_count, as_flag
from rstyle.engine.recycle import Array

_SYNTACTIC_NAME = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")
_RESERVED = {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}
_RESERVED |= {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA"}


def _is(value: object, class_name: str) -> bool:
    return any(base.__name__ == class_name for base in type(value).__mro__)


def print_(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    print_gap: int | None = None,
    right: bool = False,
    max: int | None = None,
    width: int | None = None,
    zero_print: str | None = None,
    max_levels: int | None = None,
) -> None:
    """Print a value as R's console does.

    Strings are quoted unless they are in a table or a factor. `zero_print` is for tables, and
    `max_levels` for factors. A Python `int` is R's integer, so 100000 prints in full and 1e5 as 1e+05.

    >>> print_([0.04405941, 0.5027745])
    [1] 0.04405941 0.50277450
    >>> print_(1234.5678, digits=6)
    [1] 1234.57
    """
    if _has_own_print_out(x):
        with temporarily(digits=digits, width=width, max_print=max):
            print(x)
    else:
        print(console_text(x, digits, quote, na_print, print_gap, right, max, width, zero_print, max_levels))


def _has_own_print_out(value: object) -> bool:
    """Whether the value is a result, such as a test, whose class overrides the usual print-out."""
    owner = next(base for base in type(value).__mro__ if "__str__" in vars(base))
    usual = ("Named", "Table", "Factor", "RList", "Logical")
    return owner.__module__.startswith("rstyle.") and owner.__name__ not in usual


def console_text(
    value: object,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    print_gap: int | None = None,
    right: bool = False,
    max: int | None = None,
    width: int | None = None,
    zero_print: str | None = None,
    max_levels: int | None = None,
) -> str:
    """What `print_` prints, without the last line break."""
    style = Style(
        digits=setting("digits", digits),
        width=setting("width", width),
        limit=setting("max_print", max),
        quote=not (_is(value, "Table") or _is(value, "Factor")) if quote is None else as_flag(quote, "quote"),
        right=as_flag(right, "right"),
        gap=1 if print_gap is None else as_count(print_gap, "print_gap"),
        na_print=na_print,
    )
    if _is(value, "Table"):
        return "\n".join(_table_lines(value, style, zero_print))
    if _is(value, "Factor"):
        return "\n".join(_factor_lines(value, style, max_levels))
    return "\n".join(_lines(value, style, ""))


def _lines(value: Any, style: Style, prefix: str) -> Lines:
    if value is None:
        yield "NULL"
    elif _is(value, "Table"):
        yield from _table_lines(value, style._replace(quote=False), None)
    elif _is(value, "Factor"):
        yield from _factor_lines(value, style._replace(quote=False), None)
    elif _is(value, "RList"):
        yield from _list_lines([value[i] for i in range(len(value))], value.names, style, prefix)
    elif isinstance(value, dict):
        yield from _list_lines(list(value.values()), list(value), style, prefix)
    elif isinstance(value, Number | str | list | tuple | range) or hasattr(value, "__array__"):
        kind, array = atoms(value)
        if kind == "list" and array.ndim < 2:
            yield from _list_lines(list(array.flat), getattr(value, "names", None), style, prefix)
        else:
            yield from _atomic_lines(kind, array, value, style)
    else:
        yield str(value)


def _atomic_lines(kind: str, array: Array, labelled: object, style: Style) -> Lines:
    dimnames = getattr(labelled, "dimnames", None) or (None,) * array.ndim
    titles = getattr(labelled, "dimlabels", None)
    if array.ndim > 1:
        yield from (matrix_lines if array.ndim == 2 else array_lines)(kind, array, dimnames, titles, style)
        return
    names = getattr(labelled, "names", None)
    if titles and names is not None and array.size:
        yield titles[0]
    yield from vector_lines(kind, array.ravel(), names, style)


def _table_lines(table: Any, style: Style, zero_print: str | None) -> Lines:
    """Unlike a matrix, a table has one format for all its columns, and leaves NA blank."""
    kind, array = atoms(table)
    if not array.size:
        yield f"< table of extent {' x '.join(map(str, array.shape))} >"
        return
    if kind != "character":
        texts = np.array(plain_cells(kind, array.ravel(), style.digits), dtype=object).reshape(array.shape)
        texts[array != array] = style.na_print or ""
        if zero_print is not None:
            texts[array == 0] = zero_print
        array, style = texts, style._replace(right=style.right or kind != "logical")
    yield from _atomic_lines("character", array, table, style)


def _factor_lines(factor: Any, style: Style, max_levels: int | None) -> Lines:
    if len(factor.codes):
        values = np.array([*factor.levels, None], dtype=object)[factor.codes]
        yield from vector_lines("character", values, getattr(factor, "names", None), style)
    else:
        yield "ordered()" if factor.ordered else "factor()"
    if max_levels == 0:
        return
    levels, separator = label_texts(factor.levels), " < " if factor.ordered else " "
    if max_levels is None:
        ends = itertools.accumulate(text_width(level + separator) for level in levels)
        max_levels = max(sum(end <= style.width - 15 for end in ends), 1)
    if len(levels) <= max_levels:
        yield "Levels: " + separator.join(levels)
    else:
        shown = [*levels[: max_levels - 1], "...", levels[-1]] if max_levels > 1 else [levels[0], "..."]
        yield f"{len(levels)} Levels: " + separator.join(shown)


def _list_lines(items: list[Any], names: Any, style: Style, prefix: str) -> Lines:
    if not items:
        yield "list()" if names is None else "named list()"
    count = shown_count(len(items), style)
    for position, item in enumerate(items[:count]):
        name = "" if names is None else str(names[position])
        plain = _SYNTACTIC_NAME.fullmatch(name) and name not in _RESERVED
        tag = prefix + (f"[[{position + 1}]]" if not name else f"${name}" if plain else f"$`{name}`")
        yield tag
        if _has_own_print_out(item):
            with temporarily(digits=style.digits, width=style.width):
                text = str(item)
            yield text
        else:
            yield from _lines(item, style, tag)
        yield ""
    yield from omission(entry=len(items) - count)

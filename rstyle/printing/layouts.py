"""R's print-out of any value."""

import copy
import itertools
import re
from numbers import Number
from typing import Any

import numpy as np

from rstyle.printing.argument_text import ArgumentText
from rstyle.printing.cells import Style, cells, escaped, kind_of, plain_cells, text_width
from rstyle.printing.encodings import write_out
from rstyle.printing.grids import Lines, array_lines, matrix_lines, omission, shown_count, vector_lines
from rstyle.values.atoms import as_array, as_value, dimnames_of, flat, is_opaque
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag
from rstyle.values.generics import method
from rstyle.values.named import Cells, Named, Table
from rstyle.values.recycle import Array
from rstyle.values.rlist import RList
from rstyle.values.settings import field_size, setting, temporarily

_DATA = (Number, str, list, tuple, range, dict, RList)
_SYNTACTIC_NAME = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")
_RESERVED = {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}
_RESERVED |= {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA"}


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
    if _has_own_print_out(x) and not (quote and isinstance(x, Unquoted)):
        text = _own_print_out(x, digits, width, max)
    else:
        text = console_text(x, digits, quote, na_print, print_gap, right, max, width, zero_print, max_levels)
    write_out(f"{text}\n")


def _has_own_print_out(value: object) -> bool:
    """Whether the value is a result, such as a test, whose class overrides the usual print-out."""
    usual = Named.__str__, RList.__str__
    return hasattr(type(value), "print_out") or (
        isinstance(value, Named | RList) and type(value).__str__ not in usual
    )


def _own_print_out(value: Any, digits: int | None, width: int | None, limit: int | None) -> str:
    """A class defines `print_out(digits)` if `digits` means something other to it than the option does."""
    if hasattr(type(value), "print_out"):
        with temporarily(width=width, max_print=limit):
            return str(value.print_out(digits))
    with temporarily(digits=digits, width=width, max_print=limit):
        return str(value)


@method("print")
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
        quote=not isinstance(value, Table | Factor) if quote is None else as_flag(quote, "quote"),
        right=as_flag(right, "right"),
        gap=1 if print_gap is None else field_size(print_gap, "print_gap"),
        na_print=na_print,
    )
    if isinstance(value, Table):
        return "\n".join(_table_lines(value, style, zero_print))
    if isinstance(value, Factor):
        return "\n".join(_factor_lines(value, style, max_levels))
    return "\n".join(_lines(value, style, ""))


def _lines(value: Any, style: Style, prefix: str) -> Lines:
    if isinstance(value, ArgumentText):
        value = str(value)
    if not isinstance(value, _DATA) and not hasattr(value, "__array__"):
        yield "NULL" if value is None else str(value)
        return
    if isinstance(value, Cells) and value.ndim > 1:
        briefs = np.array([_brief(item, style) for item in value.ravel()]).reshape(value.shape)
        yield from _atomic_lines("character", briefs, value, style._replace(quote=False))
        return
    value = as_value(value)
    if isinstance(value, Table):
        yield from _table_lines(value, style._replace(quote=False), None)
    elif isinstance(value, Factor):
        yield from _factor_lines(value, style._replace(quote=False), None)
    elif isinstance(value, RList):
        yield from _list_lines(list(value), value.names, style, prefix)
    else:
        yield from _atomic_lines(kind_of(value), np.asarray(value), value, style)


def _brief(item: object, style: Style) -> str:
    """A cell of a matrix of lists: a single value as it is, and anything else by its type and length."""
    if item is None or is_opaque(item):
        return "NULL" if item is None else "?"
    value = as_value(item)
    if isinstance(value, RList | Factor | Cells) or value.size != 1:
        return f"{kind_of(value)},{len(flat(value))}"
    if kind_of(value) == "character" and value.item() is not None:
        return f'"{value.item()}"' if style.quote else str(value.item())
    return cells(kind_of(value), np.asarray(value).ravel(), style)[0]


def _atomic_lines(kind: str, array: Array, labelled: Array, style: Style) -> Lines:
    dimnames = dimnames_of(labelled)
    titles = getattr(labelled, "dimlabels", None)
    if array.ndim > 1:
        yield from (matrix_lines if array.ndim == 2 else array_lines)(kind, array, dimnames, titles, style)
        return
    names = dimnames[0]
    if titles and names is not None and array.size:
        yield titles[0]
    yield from vector_lines(kind, array, names, style)


def _table_lines(table: Table, style: Style, zero_print: str | None) -> Lines:
    """Unlike a matrix, a table has one format for all its columns, and leaves NA blank."""
    kind, array = kind_of(table), np.asarray(table)
    if not array.size:
        yield f"< table of extent {' x '.join(map(str, array.shape))} >"
        return
    if kind == "character":
        style = style._replace(na_print=style.na_print or "")
    else:
        texts = np.array(plain_cells(kind, array.ravel(), style.digits), dtype=object).reshape(array.shape)
        texts[array != array] = style.na_print or ""
        if zero_print is not None:
            texts[array == 0] = zero_print
        array, style = texts, style._replace(right=style.right or kind != "logical")
    yield from _atomic_lines("character", array, table, style)


def _factor_lines(factor: Factor, style: Style, max_levels: int | None) -> Lines:
    if len(factor.codes):
        values = np.array([*factor.levels, None], dtype=object)[factor.codes]
        yield from vector_lines("character", values, factor.names, style)
    else:
        yield "ordered()" if factor.ordered else "factor()"
    if max_levels == 0:
        return
    levels = [escaped(level, style.quote) for level in factor.levels]
    separator = " < " if factor.ordered else " "
    if max_levels is None:
        ends = itertools.accumulate(text_width(level + separator) for level in levels)
        max_levels = max(sum(end <= style.width - 15 for end in ends), 1)
    if len(levels) <= max_levels:
        yield "Levels: " + separator.join(levels)
    else:
        shown = [*levels[: max_levels - 1], "...", levels[-1]] if max_levels > 1 else [levels[0], "..."]
        yield f"{len(levels)} Levels: " + separator.join(shown)


def _list_lines(items: list[Any], names: list[str] | None, style: Style, prefix: str) -> Lines:
    if not items:
        yield "list()" if names is None else "named list()"
    count = shown_count(len(items), style)
    for position, item in enumerate(items[:count]):
        name = "" if names is None else str(names[position])
        plain = _SYNTACTIC_NAME.fullmatch(name) and name not in _RESERVED
        tag = prefix + (f"[[{position + 1}]]" if not name else f"${name}" if plain else f"$`{name}`")
        yield tag
        if _has_own_print_out(item):
            digits = None if style.digits == setting("digits") else style.digits
            yield _own_print_out(item, digits, style.width, style.limit)
        else:
            yield from _lines(item, style, tag)
        yield ""
    yield from omission(entry=len(items) - count)


class Unquoted(Named):
    """Strings that print without quotes."""

    right = False

    def _derive(self, values: Any, dimnames: Any, dimlabels: Any) -> Any:
        result = super()._derive(values, dimnames, dimlabels)
        return noquote(result, self.right) if kind_of(result) == "character" else result

    def __str__(self) -> str:
        return console_text(self, quote=False, right=self.right)


def noquote(obj: object, right: bool = False) -> Any:
    """The strings, marked to print without quotes; right-aligned if `right`.

    >>> noquote(c("heads", "tails"))
    [1] heads tails
    """
    array = as_array(obj, "obj")
    if kind_of(array) != "character":
        return copy.copy(obj)
    result = Unquoted(array.copy(), dimnames=dimnames_of(array), dimlabels=getattr(array, "dimlabels", None))
    result.right = as_flag(right, "right")
    return result

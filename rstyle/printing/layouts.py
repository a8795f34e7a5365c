"""R's print-out of any value."""

import copy
from numbers import Number
from typing import Any

import numpy as np

from rstyle.printing.cells import Style, cells, escaped, fitting, kind_of, plain_cells
from rstyle.printing.encodings import write_out
from rstyle.printing.grids import Lines, array_lines, matrix_lines, omission, shown_count, vector_lines
from rstyle.printing.names import is_syntactic
from rstyle.values.atoms import as_array, as_value, is_opaque, missing
from rstyle.values.attributes import (
    attributes_of,
    dimlabels_of,
    dimnames_of,
    names_of,
    other_attributes,
    set_attributes,
)
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Array, as_flag
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.generics import find_method, method, own_method
from rstyle.values.rlist import RList
from rstyle.values.scalars import LazyText
from rstyle.values.settings import field_size, setting, temporarily
from rstyle.values.shaping import flat
from rstyle.values.traits import procedure, pure
from rstyle.values.vector import Vector

_DATA = (Number, str, list, tuple, range, dict, RList)


@procedure
def print_(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    print_gap: int | None = None,
    right: bool | None = None,
    max: int | None = None,
    width: int | None = None,
    zero_print: str | None = None,
    max_levels: int | None = None,
    row_names: Any = None,
    signif_stars: bool | None = None,
    diag: bool | None = None,
    upper: bool | None = None,
    cutoff: float | None = None,
) -> None:
    """Print a value as R's console does.

    Strings are quoted unless they are in a table or a factor. `zero_print` is for tables, `max_levels` for
    factors, `row_names` for data frames and `signif_stars` for models. A Python `int` is R's integer, so
    100000 prints in full and 1e5 as 1e+05. `diag` and `upper` are for distances, and `cutoff` for loadings.

    >>> print_([0.04405941, 0.5027745])
    [1] 0.04405941 0.50277450
    >>> print_(1234.5678, digits=6)
    [1] 1234.57
    """
    options: dict[str, Any] = {
        "quote": quote,
        "na_print": na_print,
        "print_gap": print_gap,
        "right": right,
        "signif_stars": signif_stars,
    }
    options |= {"zero_print": zero_print, "max_levels": max_levels, "row_names": row_names}
    options |= {"diag": diag, "upper": upper, "cutoff": cutoff}
    with temporarily(width=width, max_print=max):
        text = console_text(
            x, digits, **{name: value for name, value in options.items() if value is not None}
        )
    write_out(f"{text}\n")


def console_text(x: object, digits: int | None = None, **options: Any) -> str:
    """What `print_` prints, without the last line break. A "print" method takes the same arguments."""
    x = as_value(x) if is_foreign_frame(x) else x
    return str(find_method("print", x)(x, digits, **options))


def _style(
    digits: int | None,
    quote: bool = True,
    na_print: str | None = None,
    print_gap: int = 1,
    right: bool = False,
    **_: Any,
) -> Style:
    return Style(
        digits=setting("digits", digits),
        width=setting("width"),
        limit=setting("max_print"),
        quote=as_flag(quote, "quote"),
        right=as_flag(right, "right"),
        gap=field_size(print_gap, "print_gap"),
        na_print=na_print,
    )


@method("print")
def default_text(x: object, digits: int | None = None, **options: Any) -> str:
    """The elements, and then any attributes other than their labels."""
    return "\n".join(_lines(x, _style(digits, **options), ""))


def _lines(value: Any, style: Style, prefix: str) -> Lines:
    if isinstance(value, LazyText):
        value = str(value)
    if not isinstance(value, _DATA) and not hasattr(value, "__array__"):
        yield "NULL" if value is None else str(value)
        return
    value = as_value(value)
    if isinstance(value, Factor):  # from a column of pandas, or a factor's element
        yield from _factor_lines(value, style._replace(quote=False), None)
        return
    if isinstance(value, RList):
        yield from _list_lines(list(value), names_of(value), style, prefix)
    elif kind_of(value) == "list":
        briefs = np.array([_brief(item, style) for item in value.ravel()]).reshape(value.shape)
        yield from _atomic_lines("character", briefs, value, style._replace(quote=False))
    else:
        yield from _atomic_lines(kind_of(value), np.asarray(value), value, style)
    for name, attribute in other_attributes(value).items():
        yield (tag := f'{prefix}attr(,"{name}")').removeprefix(prefix)
        yield from _element_lines(attribute, style, tag)


def _element_lines(item: Any, style: Style, prefix: str) -> Lines:
    item = as_value(item) if is_foreign_frame(item) else item
    if own := own_method("print", item):
        yield own(item, None if style.digits == setting("digits") else style.digits)
    else:
        yield from _lines(item, style, prefix)


def _brief(item: object, style: Style) -> str:
    """A cell of a matrix of lists: a single value as it is, and anything else by its type and length."""
    if item is None or is_opaque(item):
        return "NULL" if item is None else "?"
    value = as_value(item)
    if kind_of(value) in ("list", "factor") or value.size != 1:
        return f"{kind_of(value)},{len(flat(value))}"
    if kind_of(value) == "character" and not missing(value).any():
        return f'"{value.item()}"' if style.quote else str(value.item())
    return cells(kind_of(value), np.asarray(value).ravel(), style)[0]


def _atomic_lines(kind: str, array: Array, labelled: Array, style: Style) -> Lines:
    dimnames = dimnames_of(labelled)
    titles = dimlabels_of(labelled)
    if array.ndim > 1:
        yield from (matrix_lines if array.ndim == 2 else array_lines)(kind, array, dimnames, titles, style)
        return
    names = dimnames[0]
    if titles and names is not None and array.size:
        yield titles[0]
    yield from vector_lines(kind, array, names, style)


@method("print", "table")
def _table_text(
    table: Vector,
    digits: int | None = None,
    quote: bool = False,
    zero_print: str | None = None,
    **options: Any,
) -> str:
    """Unlike a matrix, a table has one format for all its columns, and leaves NA blank."""
    kind, array, style = kind_of(table), np.asarray(table), _style(digits, quote, **options)
    if not array.size:
        return f"< table of extent {' x '.join(map(str, array.shape))} >"
    if kind == "character":
        style = style._replace(na_print=style.na_print or "")
    else:
        texts = np.array(plain_cells(kind, array.ravel(), style.digits), dtype=object).reshape(array.shape)
        texts[array != array] = style.na_print or ""
        if zero_print is not None:
            texts[array == 0] = zero_print
        array, style = texts, style._replace(right=style.right or kind != "logical")
    return "\n".join(_atomic_lines("character", array, table, style))


@method("print", "factor")
def _factor_text(
    factor: Factor,
    digits: int | None = None,
    quote: bool = False,
    max_levels: int | None = None,
    **options: Any,
) -> str:
    return "\n".join(_factor_lines(factor, _style(digits, quote, **options), max_levels))


def _factor_lines(factor: Factor, style: Style, max_levels: int | None) -> Lines:
    if len(factor.codes):
        yield from vector_lines("character", np.asarray(factor), factor.names, style)
    else:
        yield "ordered()" if factor.ordered else "factor()"
    for name, attribute in other_attributes(factor).items():
        if name not in ("levels", "class"):
            yield (tag := f'attr(,"{name}")')
            yield from _element_lines(attribute, style._replace(quote=True), tag)
    if max_levels == 0:
        return
    levels = [escaped(level, style.quote) for level in factor.levels]
    separator = " < " if factor.ordered else " "
    if max_levels is None:
        max_levels = max(fitting(levels, style.width - 15, len(separator)), 1)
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
        plain = is_syntactic(name)
        tag = prefix + (f"[[{position + 1}]]" if not name else f"${name}" if plain else f"$`{name}`")
        yield tag
        yield from _element_lines(item, style, tag)
        yield ""
    yield from omission(entry=len(items) - count)


@method("print", "noquote")
def _unquoted_text(x: Vector, digits: int | None = None, **options: Any) -> str:
    bare = set_attributes(x.copy(), {"class": None, "right": None})
    return default_text(bare, digits, **{"quote": False, "right": "right" in attributes_of(x)} | options)


@pure
def noquote(obj: object, right: bool = False) -> Any:
    """The strings, marked to print without quotes; right-aligned if `right`.

    >>> noquote(c("heads", "tails"))
    [1] heads tails
    """
    array = as_array(obj, "obj")
    if kind_of(array) != "character":
        return copy.copy(obj)
    return set_attributes(array.copy(), {"class": ("noquote",), "right": as_flag(right, "right") or None})

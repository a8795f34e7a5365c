"""Values as strings in a common format."""

import inspect
import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.maths.rounding import round as round_
from rstyle.printing.cells import escaped, kind_of, pad, plain_cells, text_width, widest
from rstyle.printing.words import texts_of, words_of
from rstyle.strings.marks import WIDTH_RULES, Marks
from rstyle.strings.pieces import shaped_like
from rstyle.values.atoms import as_array, as_value, is_opaque
from rstyle.values.coerce import Numbers, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import inherits, own_method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.number_text import format_number, format_numbers
from rstyle.values.settings import field_size, setting
from rstyle.values.shaping import flat, strings_from
from rstyle.values.traits import traits
from rstyle.vectors.combine import unlist

_ALWAYS_FIXED, _ALWAYS_SCIENTIFIC = 400, -100


def _penalty(scientific: object) -> int | None:
    if isinstance(scientific, bool | np.bool_):
        return _ALWAYS_SCIENTIFIC if scientific else _ALWAYS_FIXED
    penalty = math.nan if scientific is None else as_number(scientific, "scientific")
    return int(penalty) if math.isfinite(penalty) else None


def _justified(texts: Sequence[str | None], width: int, justify: str) -> list[str | None]:
    """The strings padded alike. What counts is their width when printed, with escapes."""
    if justify == "none":
        return list(texts)
    width = max(width, widest([escaped(text) for text in texts if text]))
    return [
        None if text is None else pad(text, width + text_width(text) - text_width(escaped(text)), justify)
        for text in texts
    ]


@traits("values", of="character")
def format_(
    x: object,
    trim: bool | None = None,
    digits: int | None = None,
    nsmall: int = 0,
    justify: str | None = None,
    width: int | None = None,
    na_encode: bool = True,
    scientific: bool | int | None = None,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str = ".",
    zero_print: str | None = None,
    drop0trailing: bool = False,
    **more: Any,
) -> Any:
    """The elements as strings of one width, unless `trim`, in the shape and with the names of x.

    Numbers share the fewest decimals that give each of them `digits` significant digits, and at least
    `nsmall`. `scientific` is True, False or a penalty on that notation. Strings are justified to the
    "left" (the default), "right", "centre" or "none". Each element of a list becomes one string.

    Dates and times take a `format` such as "%d/%m/%Y", which may come second; times also `tz` and `usetz`.

    >>> print_(format_(c(1, 10, 100.5)))
    [1] "  1.0" " 10.0" "100.5"
    >>> format_(1234567, big_mark=",")
    '1,234,567'
    """
    if x is None:
        return "NULL"
    if is_opaque(x) or inherits(x, "expression"):
        return str(x)
    marks = Marks(big_mark, big_interval, small_mark, small_interval, decimal_mark, zero_print, drop0trailing)
    value, least = as_value(x), 0 if width is None else field_size(width, "width")
    if own := own_method("format", value):
        given: Any = trim, digits, nsmall, justify, width, na_encode, scientific, *marks[:-2]
        pairs = zip(_DEFAULTS.items(), given, strict=True)  # a method gets the keywords that were changed
        return own(
            value, **{name: new for (name, usual), new in pairs if not np.array_equal(new, usual)}, **more
        )
    for keyword in more:
        raise unknown_keyword("format_", keyword, _DEFAULTS)
    if kind_of(value) == "list":
        shared = trim is None or trim, digits, nsmall, justify or "left", width, na_encode, scientific
        texts = [", ".join(words_of(format_(unlist(item), *shared, *marks[:-2]))) for item in flat(value)]
        return shaped_like(flat(value), texts)
    justify = as_choice(justify or "left", "justify", ("left", "right", "centre", "none"))
    value = as_array(value)
    kind = kind_of(value)
    if kind == "character":
        strings = words_of(value) if as_flag(na_encode, "na_encode") else texts_of(value)
        return shaped_like(x, _justified(strings, least, justify))
    if (decimals := as_count(nsmall, "nsmall")) > 20:
        raise ValueError(f"'nsmall' must be at most 20, not {decimals}")
    if kind == "integer" and type(x) is int and (decimals or scientific is not None):
        kind = "numeric"  # a literal such as 5, which R reads as a double
    texts = plain_cells(kind, np.asarray(flat(value)), digits, decimals, _penalty(scientific))
    trim = trim is not None and as_flag(trim, "trim")
    texts = [(text.lstrip() if trim else text).rjust(least) for text in texts]
    return shaped_like(x, marks.apply(texts, "individual" if trim else "common"))


_DEFAULTS = {
    name: each.default
    for name, each in inspect.signature(format_).parameters.items()
    if each.default is not each.empty
}


@traits("widest", of="character", like="x")
def prettyNum(
    x: object,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str = ".",
    *,
    preserve_width: str = "common",
    zero_print: str | None = None,
    replace_zero: bool = False,
    drop0trailing: bool = False,
    digits: int | None = None,
    nsmall: int = 0,
    scientific: bool | int | None = None,
) -> Any:
    """Each number formatted on its own, or each string as it is, with marks among its digits.

    Strings that grow are padded to a "common" width, or by `preserve_width` not at all ("none").

    >>> prettyNum(1234567, big_mark=",")
    '1,234,567'
    """
    value, rule = as_array(x), as_choice(preserve_width, "preserve_width", WIDTH_RULES)
    if kind_of(value) == "character":
        texts = words_of(value)
    else:
        elements, rule = flat(value), "none"
        texts = [
            format_(elements[i : i + 1], digits=digits, nsmall=nsmall, scientific=scientific).item()
            for i in range(value.size)
        ]
    marks = Marks(
        big_mark,
        big_interval,
        small_mark,
        small_interval,
        decimal_mark,
        zero_print,
        drop0trailing,
        replace_zero,
        input_mark=decimal_mark if decimal_mark and kind_of(value) == "character" else ".",
    )
    return shaped_like(x, marks.apply(texts, rule))


@traits("values", of="character")
def format_pval(
    pv: Numbers,
    digits: int | None = None,
    eps: float = sys.float_info.epsilon,
    na_form: str = "NA",
    nsmall: int = 0,
    scientific: bool | int | None = None,
) -> Any:
    """P-values as strings, with those below `eps` shown as less than it.

    `digits` defaults to two fewer than the option.

    >>> print_(format_pval(c(0.1, 1e-27)))
    [1] "0.1"    "<2e-16"
    """
    values, eps = as_vector(pv, "pv"), as_number(eps, "eps")
    digits = max(setting("digits") - 2, 1) if digits is None else setting("digits", digits)
    texts = np.full(values.size, na_form, object)
    shown, fixed = values >= eps, values >= (1e-4 if digits > 1 else 1e-3)
    for group in shown & fixed, shown & ~fixed:
        texts[group] = format_numbers(values[group], digits, as_count(nsmall, "nsmall"), _penalty(scientific))
    # The bound has fewer digits, and fewer still if it would be wider than its neighbours.
    digits, room = max(digits - 2, 1), widest(texts[shown].tolist())
    if room and digits + 6 > room:
        digits = max(room - 7, 1)
    texts[values < eps] = ("<" if digits == 1 and room <= 6 else "< ") + format_number(eps, digits)
    return shaped_like(pv, texts.tolist()) if np.ndim(pv) == 0 else strings_from(texts.tolist())


@traits("widest", of="number", like="x")
def zapsmall(x: Numbers, digits: float | None = None, *, min_d: float = 0) -> Any:
    """x rounded so that its largest element has `digits` digits, which turns rounding noise into 0.

    At least `min_d` decimals are kept.

    >>> print_(zapsmall(c(1, sin(pi))))
    [1] 1 0
    """
    digits = setting("digits") if digits is None else as_number(digits, "digits")
    sizes = np.abs(np.ravel(x) if np.iscomplexobj(x) else as_vector(x, "x"))
    largest = sizes[~np.isnan(sizes)].max(initial=0)
    return round_(x, max(as_number(min_d, "min_d"), digits - math.log10(largest)) if largest else digits)

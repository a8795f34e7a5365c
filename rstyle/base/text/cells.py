"""The elements of any vector as text, and the columns that text takes on a terminal."""

import unicodedata
from collections.abc import Sequence
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.text.numbers import choose_layout, format_numbers, is_na
from rstyle.engine.coerce import LONGEST_VECTOR, as_numbers
from rstyle.engine.recycle import Array

_ESCAPES = {
    "\\": "\\\\",
    "\n": "\\n",
    "\t": "\\t",
    "\r": "\\r",
    "\a": "\\a",
    "\b": "\\b",
    "\f": "\\f",
    "\v": "\\v",
}


class Style(NamedTuple):
    """The arguments of `print_` that shape a print-out."""

    digits: int
    width: int
    limit: int
    quote: bool = True
    right: bool = False
    gap: int = 1
    na_print: str | None = None


def text_width(text: str) -> int:
    """The columns that the text takes: two for a Japanese character, none for a combining mark."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def widest(texts: Sequence[str]) -> int:
    """The columns that the widest text takes."""
    return max(map(text_width, texts), default=0)


def pad(text: str, width: int, justify: str = "right") -> str:
    """The text with spaces added to fill the width."""
    spare = width - text_width(text)
    before = {"right": spare, "centre": spare // 2, "left": 0}[justify]
    return " " * before + text + " " * (spare - before)


def escaped(text: str, quote: bool = False) -> str:
    """The text as R shows it, with backslashes for what cannot be seen."""
    if "\\" in text or not text.isprintable():
        text = "".join(map(_visible, text))
    return '"' + text.replace('"', '\\"') + '"' if quote else text


def _visible(character: str) -> str:
    if character in _ESCAPES or unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp"):
        return _ESCAPES.get(character, character)
    return f"\\{ord(character):03o}" if character.isascii() else f"\\u{ord(character):04x}"


def label_texts(labels: Sequence[Any]) -> list[str]:
    """Names as they are printed."""
    return ["<NA>" if label is None else escaped(str(label)) for label in labels]


def atoms(value: object) -> tuple[str, Array]:
    """R's name for the type of the elements, and the elements as a plain array.

    The type is "list" when they are not all single numbers or all strings.
    """
    if isinstance(value, np.ma.MaskedArray):
        value = as_numbers(value, "x")
    try:
        array = np.asarray(value)
    except ValueError:  # rows of unequal length
        return "list", np.fromiter(value, dtype=object)  # type: ignore[call-overload]
    code = array.dtype.kind
    if code == "b" or type(value).__name__ == "Logical":
        return "logical", array
    if code in "iu":  # R would hold larger whole numbers as doubles
        fits = not array.size or -LONGEST_VECTOR <= array.min() <= array.max() <= LONGEST_VECTOR
        return "integer" if fits else "numeric", array
    if code != "O":
        return {"f": "numeric", "c": "complex"}.get(code, "character"), array
    present = [item for item in array.flat if item is not None]
    if all(isinstance(item, str) for item in present):
        return "character", array
    if all(isinstance(item, Number | np.bool_) for item in present):
        logical = all(isinstance(item, bool | np.bool_) for item in present)
        return "logical" if logical else "numeric", as_numbers(array, "x")
    return "list", array


def plain_cells(
    kind: str, flat: Array, digits: int | None, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """Numbers or logical values in their common format, padded to one width."""
    if kind == "numeric":
        return format_numbers(flat, digits, nsmall, scipen)
    if kind == "complex":
        texts = _complex_texts(flat, digits, nsmall, scipen)
    elif kind == "logical":
        texts = ["NA" if x != x else "TRUE" if x else "FALSE" for x in flat.tolist()]
    else:
        texts = [str(x) for x in flat.tolist()]
    width = widest(texts)
    return [text.rjust(width) for text in texts]


def _complex_texts(flat: Array, digits: int | None, nsmall: int, scipen: int | None) -> list[str]:
    present = [z for z in flat.tolist() if not is_na(z.real)]
    real = choose_layout([z.real for z in present], digits, nsmall, scipen)
    imaginary = choose_layout([abs(z.imag) for z in present], digits, nsmall, scipen)
    return [
        "NA"
        if is_na(z.real)
        else f"{real.text(z.real)}{'-' if z.imag < 0 else '+'}{imaginary.text(abs(z.imag)):>{imaginary.width}}i"
        for z in flat.tolist()
    ]


def cells(kind: str, flat: Array, style: Style) -> list[str]:
    """The elements as `print_` shows them."""
    if kind == "character":
        missing = ("NA" if style.quote else "<NA>") if style.na_print is None else style.na_print
        return [missing if item is None else escaped(str(item), style.quote) for item in flat.tolist()]
    if kind == "list":
        return [_brief(item, style) for item in flat]
    texts = plain_cells(kind, flat, style.digits)
    if style.na_print is None:
        return texts
    return [style.na_print if text.strip() == "NA" else text.strip() for text in texts]


def _brief(item: object, style: Style) -> str:
    """An element of a matrix of lists."""
    if item is None or callable(item):
        return "NULL" if item is None else "?"
    kind, array = atoms(item)
    return (
        cells(kind, array.ravel(), style)[0] if array.size == 1 and kind != "list" else f"{kind},{array.size}"
    )

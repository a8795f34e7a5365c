"""The elements of any vector as text, and the columns that text takes on a terminal."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.values.atoms import type_of
from rstyle.values.coerce import Array
from rstyle.values.number_text import choose_layout, format_numbers, is_na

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


def fitting(texts: Iterable[str], room: int, gap: int = 0) -> int:
    """How many of the texts, or of one text's characters, fit in the room, each with a gap after it."""
    return sum(end <= room for end in itertools.accumulate(text_width(text) + gap for text in texts))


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


def label_texts(labels: Sequence[str]) -> list[str]:
    """Names as they are printed."""
    return [escaped(label) for label in labels]


def kind_of(value: Any) -> str:
    """R's class for the elements of a result of `as_value`."""
    return type_of(value).replace("double", "numeric")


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
        texts = ["NA" if x != x else str(int(x)) for x in flat.tolist()]
    width = widest(texts)
    return [text.rjust(width) for text in texts]


def _complex_texts(flat: Array, digits: int | None, nsmall: int, scipen: int | None) -> list[str]:
    present = [z for z in flat.tolist() if not is_na(z.real)]
    real = choose_layout([z.real for z in present], digits, nsmall, scipen)
    imaginary = choose_layout([abs(z.imag) for z in present], digits, nsmall, scipen)

    def text(z: complex) -> str:
        size = imaginary.text(abs(z.imag)).rjust(imaginary.width)
        return "NA" if is_na(z.real) else f"{real.text(z.real)}{'-' if z.imag < 0 else '+'}{size}i"

    return list(map(text, flat.tolist()))


def cells(kind: str, flat: Array, style: Style, count: int | None = None) -> list[str]:
    """The first `count` elements as `print_` shows them. Numbers take the format that suits them all."""
    hidden, flat = flat[len(flat) if count is None else count :], flat[:count]
    if kind == "character":
        missing = ("NA" if style.quote else "<NA>") if style.na_print is None else style.na_print
        return [missing if item != item else escaped(str(item), style.quote) for item in flat.tolist()]
    if kind == "numeric" and hidden.size:
        layout = choose_layout(np.append(flat, hidden).astype(float).tolist(), style.digits)
        texts = [layout.text(float(x)).rjust(layout.width) for x in flat.tolist()]
    else:
        texts = plain_cells(kind, flat, style.digits)
    if style.na_print is None:
        return texts
    return [style.na_print if text.strip() == "NA" else text.strip() for text in texts]

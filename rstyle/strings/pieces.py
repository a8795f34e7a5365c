"""Joining, measuring and cutting strings."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from rstyle.printing.cells import fitting, kind_of, text_width
from rstyle.printing.words import as_string, texts_of, words_of
from rstyle.strings.patterns import PATIENCE, compiled, explaining_delay
from rstyle.values.atoms import as_array, as_value, is_scalar
from rstyle.values.coerce import NA, Numbers, as_choice, as_count, as_flag, as_vector
from rstyle.values.frame import DataFrame
from rstyle.values.recycle import labelled_like
from rstyle.values.shaping import shaped, strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector


def recycled(*columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Rows from columns of unequal length, as many as the longest has; none if any column is empty."""
    rows = zip(*map(itertools.cycle, columns), strict=False)
    return itertools.islice(rows, max(map(len, columns), default=0))


def shaped_like(x: object, results: Any) -> Any:
    """One result for each element of x, in its shape and under its labels. A scalar gives a scalar."""
    array = strings_from(results) if isinstance(results, list) else results
    if is_scalar(x):
        return array[0]
    value = as_value(x)
    if isinstance(value, DataFrame) and len(array) != len(value):  # there is a result for each cell
        value = as_array(value)
    return labelled_like(shaped(array, value.shape) if isinstance(value, Vector) else array, value)


def strings_only(x: object, name: str) -> list[str | None]:
    """The elements of an argument in which R takes nothing but strings, with None for NA."""
    if (kind := kind_of(as_value(x, name))) != "character":
        raise TypeError(f"'{name}' must hold strings, and is {kind}: use as_character")
    return texts_of(x)


def integers_from(numbers: Sequence[int | None]) -> Vector:
    """An integer vector, from numbers of which None is NA."""
    if None in numbers:
        return new_vector(np.array([NA if number is None else number for number in numbers]), "integer")
    return new_vector(np.array(numbers, np.int64))


@traits("values", of="character")
def paste(*values: Any, sep: str = " ", collapse: str | None = None, recycle0: bool = False) -> Any:
    """Join vectors element by element, and then, with `collapse`, into one string.

    Numbers get 15 significant digits. An empty vector counts as "", or with `recycle0` empties the result.

    >>> paste("n =", 10, 1/3)
    'n = 10 0.333333333333333'
    >>> print_(paste(c("a", "b"), c(1, 2), sep="-"))
    [1] "a-1" "b-2"
    """
    columns = [words_of(value) for value in values]
    if any(columns) and not as_flag(recycle0, "recycle0"):
        columns = [column or [""] for column in columns]
    joined = list(map(as_string(sep, "sep").join, recycled(*columns)))
    if collapse is not None:
        return as_string(collapse, "collapse").join(joined)
    return joined[0] if len(joined) == 1 else strings_from(joined)


@traits("values", of="character")
def paste0(*values: Any, collapse: str | None = None, recycle0: bool = False) -> Any:
    """`paste` with nothing between the parts.

    >>> paste0("x", c(1, 2.5), collapse="+")
    'x1+x2.5'
    """
    return paste(*values, sep="", collapse=collapse, recycle0=recycle0)


@traits("values", of="character")
def toString(x: object, width: int | None = None, collapse: str = ", ") -> str:
    """The elements in one string, cut short if that is wider than `width`.

    >>> toString(c(1, 2, 3))
    '1, 2, 3'
    """
    text: str = paste(x, collapse=collapse)
    room = 0 if width is None else as_count(width, "width")
    if not room or text_width(text) <= room:
        return text
    return text[: fitting(text, max(room, 6) - 4)] + "...."


_MEASURES: dict[str, Callable[[str], int]] = {
    "bytes": lambda text: len(text.encode()),
    "chars": len,
    "width": text_width,
}


@traits("widest", of="integer", like="x")
def nchar(x: object, type: str = "chars", *, keepNA: bool | None = None) -> Any:
    """The length of each string in "chars", in "bytes" of UTF-8, or as the "width" that it takes.

    NA gives NA if `keepNA`, and otherwise 2. By default it is kept except for the width.

    >>> print_(nchar(c("coin", "ベイズ")))
    [1] 4 3
    """
    type = as_choice(type, "type", list(_MEASURES))
    keep = type != "width" if keepNA is None or keepNA != keepNA else as_flag(keepNA, "keepNA")
    sizes = [(None if keep else 2) if text is None else _MEASURES[type](text) for text in texts_of(x)]
    return shaped_like(x, integers_from(sizes))


def _upper(text: str) -> str:
    """R changes each character into one: "ß" stays, where Python writes "SS"."""
    if len(changed := text.upper()) == len(text):
        return changed
    return "".join(next(new for new in (old.upper(), old.title(), old) if len(new) == 1) for old in text)


def _lower(text: str) -> str:
    """R changes each character on its own, so no sigma becomes a final one."""
    return text.lower() if text.isascii() else "".join(old.lower()[0] for old in text)


def _each(change: Callable[[str], str], x: object) -> Any:
    return shaped_like(x, [text and change(text) for text in texts_of(x)])


@traits("widest", of="character")
def toupper(x: object) -> Any:
    """The strings in upper case.

    >>> toupper("beta")
    'BETA'
    """
    return _each(_upper, x)


@traits("widest", of="character")
def tolower(x: object) -> Any:
    """The strings in lower case.

    >>> tolower("Beta")
    'beta'
    """
    return _each(_lower, x)


@traits("widest", of="character", like="x")
def trimws(x: object, which: str = "both", whitespace: str = "[ \t\r\n]") -> Any:
    """The strings without white space at the "left", the "right" or "both" ends.

    `whitespace` is Perl's pattern for one such character.

    >>> trimws("  0.5 ")
    '0.5'
    """
    which = as_choice(which, "which", ["both", "left", "right"])
    if whitespace == "[ \t\r\n]":
        strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}[which]
        return _each(lambda text: strip(text, whitespace[1:-1]), x)
    left, right = f"^(?:{whitespace})+", f"(?:{whitespace})+$"
    engine = compiled({"both": f"{left}|{right}", "left": left, "right": right}[which], "perl")
    with explaining_delay():
        return _each(lambda text: engine.sub("", text, timeout=PATIENCE), x)


def _pieces(texts: list[str | None], **ends: Numbers) -> list[str | None]:
    """Each text from its first to its last position, counted from 1."""
    bounds = [as_vector(end, name).clip(0, 2**62).tolist() for name, end in ends.items()]
    if texts and not all(bounds):
        raise ValueError(f"{' and '.join(map(repr, ends))} must not be empty")
    return [
        None if text is None or first != first or last != last else text[max(int(first) - 1, 0) : int(last)]
        for text, first, last in recycled(texts, *bounds)
    ]


@traits("widest", of="character", like="x")
def substr(x: object, start: Numbers, stop: Numbers) -> Any:
    """The characters of each string from `start` to `stop`, which count from 1 and are included.

    >>> substr("posterior", 1, 4)
    'post'
    """
    texts = texts_of(x)
    return shaped_like(x, _pieces(texts, start=start, stop=stop)[: len(texts)])


@traits("values", of="character")
def substring(text: object, first: Numbers, last: Numbers | None = None) -> Any:
    """As `substr`, but the strings are recycled too, and run to their ends by default.

    >>> print_(substring("HTT", c(1, 2, 3), c(1, 2, 3)))
    [1] "H" "T" "T"
    """
    texts = texts_of(text)
    pieces = _pieces(texts, first=first, last=np.inf if last is None else last)
    return shaped_like(text, pieces) if len(pieces) == len(texts) else strings_from(pieces)

"""Writing plain text to the console or a file."""

import itertools
import os
from collections.abc import Iterator
from typing import Any, TextIO

import numpy as np

from rstyle.printing.cells import kind_of, plain_cells, text_width
from rstyle.printing.encodings import write_out
from rstyle.printing.words import as_string, words_of
from rstyle.values.atoms import as_value, factor_numbers
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.number_text import format_number
from rstyle.values.quoted import Symbol
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.shaping import flat
from rstyle.values.traits import procedure

Destination = str | os.PathLike[str] | TextIO | None


def _write(text: str, destination: Destination, append: bool = False) -> None:
    if not destination:
        write_out(text)
    elif isinstance(destination, str | os.PathLike):
        with open(os.path.expanduser(destination), "a" if append else "w", encoding="utf-8") as file:
            file.write(text)
    else:
        destination.write(text)


def _items(x: Any) -> list[str]:
    """The elements as `cat` shows them: each number on its own, to the usual digits."""
    if type(x) in (str, float, np.float64):
        return [x if isinstance(x, str) else format_number(x)]
    if isinstance(x, Symbol):
        return [x.name]
    value = factor_numbers(flat(as_value(x)))
    if isinstance(value, RList):
        if any(isinstance(part, RList) or part.size != 1 for part in map(as_value, value)):
            raise TypeError("cat() takes vectors, and lists of single values; use print_ for anything else")
        return [_items(item)[0] for item in value]
    kind, array = kind_of(value), np.asarray(value)
    if kind == "complex":
        return [plain_cells(kind, number, None)[0] for number in array.reshape(-1, 1)]
    return [format_number(number) for number in array.tolist()] if kind == "numeric" else words_of(value)


def _separated(values: tuple[Any, ...], separators: list[str]) -> Iterator[tuple[str, str]]:
    """Each item with the separator before it. An empty vector has a separator too, but NULL has none."""
    count = 0
    for position, value in enumerate(values):
        items = _items(value)
        for index, item in enumerate(items or [""] * (value is not None)):
            yield separators[max(count - 1, 0) % len(separators)] if position or index else "", item
            count += bool(items)


def _filled(pairs: Iterator[tuple[str, str]], width: int, labels: list[str], gap: int) -> Iterator[str]:
    """The items in lines of at most the width, each of which starts with the next label."""
    starts = itertools.cycle([f"{label} " for label in labels] or [""])
    line, empty = next(starts), True
    for separator, item in pairs:
        line += separator
        if not empty and text_width(line + item) + gap > width:
            yield line
            line = next(starts)
        line, empty = line + item, False
    yield line


@procedure
def cat(
    *values: Any,
    file: Destination = "",
    sep: Any = " ",
    fill: bool | int = False,
    labels: Any = None,
    append: bool = False,
) -> None:
    r"""Write the elements with `sep` between them, and no quotes or line break.

    `fill=True`, or a width, breaks the text into lines, each headed by one of the `labels`.
    `file` is a path or an open file, and `append` adds to what the path holds.

    >>> cat("mean:", 2/3, "\n")
    mean: 0.6666667
    """
    if not isinstance(sep, str) and (kind_of(as_value(sep)) != "character" or not len(sep)):
        raise TypeError(f"'sep' must be one or more strings, not {sep!r}")
    separators = words_of(sep)
    pairs = _separated(values, separators)
    if isinstance(fill, bool | np.bool_):
        fill = setting("width") if fill else 0
    if width := as_count(fill, "fill"):
        text = "\n".join(_filled(pairs, width, words_of(labels), text_width(separators[0])))
    else:
        text = "".join(separator + item for separator, item in pairs)
    ending = "\n" if width or any("\n" in separator for separator in separators) else ""
    _write(text + ending, file, as_flag(append, "append"))


@procedure
def writeLines(text: object, con: Destination = None, sep: str = "\n") -> None:
    """Write each string on a line of its own: to the console, or to `con`, a path or an open file.

    >>> writeLines(c("prior", "posterior"))
    prior
    posterior
    """
    if kind_of(as_value(text, "text")) != "character":
        raise TypeError("'text' must hold strings; use format_ or paste on numbers")
    ending = as_string(sep, "sep")
    _write("".join(line + ending for line in words_of(text)), con)


@procedure
def write(
    x: Any, file: Destination = "data", ncolumns: int | None = None, append: bool = False, sep: str = " "
) -> None:
    """Write the elements to a file, or with "" to the console: five numbers or one string to a line.

    >>> write(seq(1, 5), "", 3)
    1 2 3
    4 5
    """
    usual = 1 if kind_of(as_value(x)) == "character" else 5
    if not (width := as_count(usual if ncolumns is None else ncolumns, "ncolumns")):
        raise ValueError("'ncolumns' must be at least 1")
    items, sep = _items(x), as_string(sep, "sep")
    lines = [sep.join(items[at : at + width]) for at in range(0, len(items), width)]
    _write("\n".join(lines) + "\n", file, as_flag(append, "append"))

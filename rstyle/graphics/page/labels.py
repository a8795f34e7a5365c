"""What labels say: plain text, which is drawn as typed, or maths from `expression`."""

import functools
import re
from typing import Any

import numpy as np

from rstyle.graphics.marks.fonts import drawable
from rstyle.graphics.plotmath.layout import plotmath
from rstyle.printing.argument_text import ArgumentText
from rstyle.values.atoms import strings_of
from rstyle.values.attributes import attributes_of
from rstyle.values.categorical import Factor
from rstyle.values.generics import inherits
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.quoted import MATHS_MARK, Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector


class Expression(str):
    """A label in matplotlib's mathtext."""

    __slots__ = ()

    def mathtext(self) -> str:
        source = self.removeprefix(MATHS_MARK)
        is_bare = source and not re.search(r"(?<!\\)\$", source)
        return rf"$\mathregular{{{source}}}$" if is_bare else source


@functools.lru_cache(256)
def _checked(source: str) -> Expression:
    """Mathtext as a label. A mistake in it is reported now, and not when the page is drawn."""
    from matplotlib.mathtext import MathTextParser

    label = Expression(MATHS_MARK + source.removeprefix(MATHS_MARK))
    try:
        for line in label.mathtext().split("\n"):
            MathTextParser("path").parse(re.sub(r"[^\0-\x7f]", "(", line))  # whatever the font
    except RecursionError:
        raise ValueError("the label is nested too deeply to be drawn") from None
    return label


def _maths(code: Any) -> Expression:
    """Quoted code, or the mathtext that `expression` was given, as a label."""
    if isinstance(code, str) and code.startswith(MATHS_MARK):
        return _checked(code)
    return _checked(attributes_of(code).get("mathtext") or plotmath(code))


def as_labels(value: Any) -> list[str | None]:
    """Each element as text, or None where it is NA."""
    if isinstance(value, str):
        return [_label(value)]
    if isinstance(value, ArgumentText):
        return [str(value)]
    if isinstance(value, Factor):
        return [value.levels[code] if code >= 0 else None for code in value.codes]
    if isinstance(value, Symbol | Call):
        return [_maths(value)]
    if inherits(value, "expression"):
        return [_maths(code) for code in value]
    if isinstance(value, list | tuple | RList):
        return [label for item in value for label in as_labels(item)]
    return [_label(item) for item in (strings_of(value) if type(value) is Vector else np.ravel(value, "F"))]


def _label(item: Any) -> str | None:
    if isinstance(item, str):
        return _maths(item) if item.startswith(MATHS_MARK) else drawable(item)
    if item is None or type(item).__name__ == "NAType" or item != item:
        return None
    if isinstance(item, bool | np.bool_):
        return str(item).upper()
    return as_text(item) if isinstance(item, float | np.floating) else str(item)


def number_labels(values: Any) -> list[str]:
    """Numbers in their common format."""
    return [text.strip() for text in format_numbers(values, 7)]


def as_title(value: Any, name: str) -> str:
    """A title, whose elements go on separate lines."""
    if callable(value):
        raise TypeError(f"'{name}' must be text, not a function")
    lines = [line for line in as_labels(value) if line is not None]
    return (
        lines[0]
        if len(lines) == 1 or any(isinstance(line, Expression) for line in lines)
        else "\n".join(lines)
    )

"""What labels say: plain text, which is drawn as typed, or maths from `expression`."""

from typing import Any

import numpy as np

from rstyle.graphics.page.plotmath import mathtext
from rstyle.printing.argument_text import ArgumentText
from rstyle.values.atoms import strings_of
from rstyle.values.attributes import attributes_of
from rstyle.values.categorical import Factor
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.quoted import MATHS_MARK, Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector


class Expression(str):
    """A label in matplotlib's mathtext."""

    __slots__ = ()

    def mathtext(self) -> str:
        source = self.removeprefix(MATHS_MARK)
        return source if "$" in source or not source else rf"$\mathregular{{{source}}}$"


def _maths(code: Any) -> Expression:
    """Quoted code, or the mathtext that `expression` was given, as a label."""
    from matplotlib.mathtext import MathTextParser

    source = code if isinstance(code, str) else attributes_of(code).get("mathtext")
    label = Expression(source or MATHS_MARK + mathtext(code))
    for line in label.mathtext().splitlines():  # to report a mistake now, and not when the page is drawn
        MathTextParser("path").parse(line.encode("ascii", "replace").decode())  # whatever the font
    return label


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
    if isinstance(value, list | tuple | RList):
        return [label for item in value for label in as_labels(item)]
    return [_label(item) for item in (strings_of(value) if type(value) is Vector else np.ravel(value, "F"))]


def _label(item: Any) -> str | None:
    if isinstance(item, str):
        return _maths(item) if item.startswith(MATHS_MARK) else str(item)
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

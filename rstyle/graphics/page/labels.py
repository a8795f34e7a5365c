"""What labels say: plain text, which is drawn as typed, or maths from `expression`."""

from typing import Any

import numpy as np

from rstyle.printing.argument_text import ArgumentText
from rstyle.values.atoms import strings_of
from rstyle.values.categorical import Factor
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

MATHS_MARK = "\N{FUNCTION APPLICATION}"
"""An invisible first character, by which maths is still known after `c` or `rep` has put it in an array."""


class Expression(str):
    """A label in matplotlib's mathtext."""

    __slots__ = ()

    def mathtext(self) -> str:
        source = self.removeprefix(MATHS_MARK)
        return source if "$" in source or not source else rf"$\mathregular{{{source}}}$"


@traits(labels="keywords")
def expression(*labels: Any) -> Any:
    r"""Mark labels as maths, written in matplotlib's mathtext. Several give a list of labels.

    Without a `$`, the whole label is maths, set upright as in R. With `$...$`, only those parts are.

    >>> curve(lambda x: x**2, xlab=expression(r"\theta"), ylab=expression(r"square, $\theta^2$")).y[-1]
    np.float64(1.0)
    """
    marked = [MATHS_MARK + (label or "").removeprefix(MATHS_MARK) for label in as_labels(labels)]
    from matplotlib.mathtext import MathTextParser

    for label in marked:  # so that a mistake is reported here, and not when the page is drawn
        for line in Expression(label).mathtext().splitlines():
            MathTextParser("path").parse(line.encode("ascii", "replace").decode())  # whatever the font
    return marked[0] if len(marked) == 1 else marked


def as_labels(value: Any) -> list[str | None]:
    """Each element as text, or None where it is NA."""
    if isinstance(value, str):
        return [_label(value)]
    if isinstance(value, ArgumentText):
        return [str(value)]
    if isinstance(value, Factor):
        return [value.levels[code] if code >= 0 else None for code in value.codes]
    if isinstance(value, list | tuple):
        return [label for item in value for label in as_labels(item)]
    return [_label(item) for item in (strings_of(value) if type(value) is Vector else np.ravel(value, "F"))]


def _label(item: Any) -> str | None:
    if isinstance(item, str):
        return Expression(item) if item.startswith(MATHS_MARK) else str(item)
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

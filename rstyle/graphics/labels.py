"""What labels say: plain text, which is drawn as typed, or maths from `expression`."""

from typing import Any

import numpy as np

from rstyle.base.argument_text import ArgumentText
from rstyle.base.text.numbers import as_text
from rstyle.base.values import Factor


class Expression(str):
    """A label in matplotlib's mathtext."""

    __slots__ = ()

    def mathtext(self) -> str:
        return str(self) if "$" in self or not self else rf"$\mathregular{{{self}}}$"


def expression(*labels: Any) -> Any:
    r"""Mark labels as maths, written in matplotlib's mathtext. Several give a list of labels.

    Without a `$`, the whole label is maths, set upright as in R. With `$...$`, only those parts are.

    >>> curve(lambda x: x**2, xlab=expression(r"\theta"), ylab=expression(r"square, $\theta^2$")).y[-1]
    np.float64(1.0)
    """
    marked = [Expression(label or "") for given in labels for label in as_labels(given)]
    return marked[0] if len(marked) == 1 else marked


def as_labels(value: Any) -> list[str | None]:
    """Each element as text, or None where it is NA."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, ArgumentText):
        return [str(value)]
    if isinstance(value, Factor):
        return [value.levels[code] if code >= 0 else None for code in value.codes]
    if isinstance(value, list | tuple):
        return [label for item in value for label in as_labels(item)]
    return [_label(item) for item in np.asarray(value).ravel("F")]


def _label(item: Any) -> str | None:
    if isinstance(item, Expression):
        return item
    if item is None or type(item).__name__ == "NAType" or item != item:
        return None
    if isinstance(item, bool | np.bool_):
        return str(item).upper()
    return as_text(item) if isinstance(item, float | np.floating) else str(item)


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

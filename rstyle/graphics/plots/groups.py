"""Samples that are drawn side by side, at places along one axis."""

from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.page.coordinates import as_positions, column_names
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import finish_plot
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Floats, Numbers, as_finite, as_numbers
from rstyle.values.rlist import RList


def _samples(x: Any) -> tuple[list[Floats], list[str] | None]:
    if isinstance(x, list | tuple) and any(np.ndim(item) for item in x[:1]):
        return [as_positions(item, "x") for item in x], None
    if isinstance(value := as_value(x), RList):
        return [as_positions(item, "x") for item in value], names_of(value)
    if np.ndim(value) == 2:
        return list(as_numbers(value, "x").T), column_names(value)
    return [as_positions(value, "x")], None


def as_groups(x: Any) -> tuple[list[Floats], list[str] | None]:
    """The samples in a list, dict, data frame or matrix, and their names. A vector is one sample."""
    samples, names = _samples(x)
    if not samples:
        raise ValueError("'x' holds no samples")
    return samples, names


def group_places(at: Numbers | None, count: int) -> Floats:
    return np.arange(1.0, count + 1) if at is None else np.atleast_1d(as_finite(at, "at", count))


def name_groups(given: Any, own: list[str] | None, count: int, argument: str) -> list[Any]:
    names = own or as_labels(np.arange(1, count + 1)) if given is None else as_labels(given)
    if len(names) != count:
        raise ValueError(f"'{argument}' has {len(names)} names for {count} groups")
    return list(names)


def finish_groups(
    panel: Panel, style: Style, along: int, at: Floats, names: list[Any] | None, values: Any = None
) -> None:
    """Finish a plot whose groups lie along one axis, and whose values lie along the other."""
    finish_plot(panel, style, sides=(2 - along,), shown=(values, values))
    if names and style["axes"]:
        draw_axis(panel, 1 + along, style.for_frame(), AxisOptions(at, names))

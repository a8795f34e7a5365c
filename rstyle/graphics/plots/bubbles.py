"""`symbols`: circles, squares or rectangles whose sizes show further variables."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.shapes import polygon
from rstyle.graphics.page.coordinates import xy_coords, xy_labels
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.keywords import mark_keywords
from rstyle.graphics.page.panel import X, Y
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import Floats, Numbers, as_finite, as_flag, as_numbers
from rstyle.values.traits import traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TURN = np.linspace(0, 2 * np.pi, 100, endpoint=False)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])
_SQUARE = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])


def _with_room(values: Floats) -> Any:
    low, high = finite_range(values)
    return low - (high - low) / 10, high + (high - low) / 10


@traits("nothing", effects=True, graphical=True, shows={"x": "xlab ylab", "y": "ylab"})
@undone_on_error
def symbols(
    x: Any,
    y: Numbers | None = None,
    circles: Numbers | None = None,
    squares: Numbers | None = None,
    rectangles: Numbers | None = None,
    *,
    inches: bool | float = True,
    add: bool = False,
    fg: Any = None,
    bg: Any = None,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """At each point, draw a shape outlined in `fg` and filled with `bg`.

    `circles` are radii, `squares` are sides, and `rectangles` is a matrix of widths and heights. The largest
    is drawn so many `inches` long. With `inches=False` they are in the units of x, but heights in those of y.

    >>> symbols(c(1, 2), c(3, 5), circles=c(1, 2), inches=0.3, bg="gray")
    """
    across, up = xy_coords(x, y)
    if len(given := [each for each in (circles, squares, rectangles) if each is not None]) != 1:
        raise ValueError("give exactly one of 'circles', 'squares' and 'rectangles'")
    sizes = as_numbers(given[0], "sizes")
    if sizes.size != across.size * (1 if rectangles is None else 2) or (sizes < 0).any():
        raise ValueError("each point needs one size, or for a rectangle two, and none may be negative")
    style, inches = Style(symbols, pars, ax=ax), as_finite(inches, "inches", least=0)
    if is_added := as_flag(add, "add"):
        panel = current_panel(style)
    else:
        titles = xy_labels(x, y, argument_text("symbols", 0, "x"), argument_text("symbols", 1, "y"))
        style = style.or_else(xlab=titles[0], ylab=titles[1])
        panel = start_plot(style, _with_room(across), _with_room(up))

    sizes, outline = np.resize(sizes.T, (2, across.size)), _SQUARE if circles is None else _CIRCLE
    units = (X, X) if rectangles is None else (X, Y)
    corners = []
    for axis, centres in (X, across), (Y, up):
        # The shapes are laid out in points, of which an inch has 72, so that a circle is round.
        per_unit = panel.length(units[axis]) / abs(np.diff(panel.usr(units[axis])))
        lengths = sizes[axis] * (72 * inches / (finite_range(sizes)[1] or 1) if inches else per_unit)
        places = panel.to_points(centres, axis)[:, None] + np.outer(lengths, [*outline[axis], np.nan])
        corners.append(panel.from_points(places.ravel(), axis))
    polygon(corners[0], corners[1], border=fg, ax=panel.ax, **mark_keywords(pars) | {"col": bg})
    if not is_added:
        finish_plot(panel, style)

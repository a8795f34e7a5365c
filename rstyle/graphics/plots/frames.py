"""What high-level functions share: starting a plot, and giving it axes, a box and titles."""

from typing import TYPE_CHECKING, Any

from rstyle.graphics.annotate.axes import direction, draw_axis, draw_box
from rstyle.graphics.annotate.date_axes import options_for
from rstyle.graphics.annotate.titles import draw_titles
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.coordinates import showable
from rstyle.graphics.page.current_plot import current_panel, new_panel, set_window, window_range
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.maths.pretty import finite_range
from rstyle.values.coerce import NA, Floats, Numbers
from rstyle.values.traits import plots, procedure

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def require_own_page(style: Style, function: str) -> None:
    if "ax" in style:
        raise TypeError(f"{function}() fills a page of its own, so it takes no 'ax'")


def start_plot(style: Style, x_range: Any, y_range: Any) -> Panel:
    """Start a plot that shows these ranges, unless the style has `xlim` or `ylim`."""
    window = window_range(style, X, x_range), window_range(style, Y, y_range)
    panel = new_panel(style)
    set_window(panel, *window, style)
    if "panel_first" in style:
        style["panel_first"]()
    return panel


def finish_plot(
    panel: Panel,
    style: Style,
    sides: tuple[int, ...] = (1, 2),
    framed: bool = True,
    shown: tuple[Any, Any] = (None, None),
) -> None:
    """Add the box, the axes on these sides and the titles, as far as the style asks for them.

    Where the x or the y that is `shown` holds dates, its axis is marked with dates.
    """
    if "panel_last" in style:
        style["panel_last"]()
    style = style.for_frame()
    if style["frame_plot"] if "frame_plot" in style else framed and style["axes"]:
        draw_box(panel, style)
    for side in sides if style["axes"] else ():
        gap = style["xgap_axis" if side % 2 else "ygap_axis"]
        draw_axis(panel, side, style, options_for(panel, side, shown[direction(side)], gap))
    if style["ann"]:
        draw_titles(panel, style)


def scatter_plot(x: Floats, y: Floats, style: Style, shown: tuple[Any, Any] = (None, None)) -> Panel:
    """A whole plot of points, in the style's type."""
    x, y = showable(x, y, style["log"])
    panel = start_plot(style, finite_range(x), finite_range(y))
    draw_xy(panel, x, y, style["type"] or "p", style)
    finish_plot(panel, style, shown=shown)
    return panel


@procedure
def plot_new(*, ax: "Axes | None" = None) -> None:
    """Start an empty plot, with coordinates from 0 to 1.

    >>> plot_new(); print_(par("usr"))
    [1] -0.04  1.04 -0.04  1.04
    """
    start_plot(Style(plot_new, {}, ax=ax), (0, 1), (0, 1))


@plots
def plot_window(
    xlim: Numbers, ylim: Numbers, log: str = "", asp: float = NA, *, ax: "Axes | None" = None, **pars: Any
) -> None:
    """Give the current plot new coordinates. What it already shows stays where it is.

    >>> plot_new(); plot_window(c(0, 10), c(0, 1), xaxs="i"); print_(par("usr"))
    [1]  0.00 10.00 -0.04  1.04
    """
    style = Style(plot_window, pars, xlim=xlim, ylim=ylim, log=log, asp=asp, ax=ax)
    set_window(current_panel(style), window_range(style, X), window_range(style, Y), style)

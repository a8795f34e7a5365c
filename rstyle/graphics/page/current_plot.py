"""Starting a plot on the current device, and finding the plot to add to."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.page.device import Device
from rstyle.graphics.page.endings import finish_at_end
from rstyle.graphics.page.figures import is_managed, make_current
from rstyle.graphics.page.foreign import OWN_AXES, Notebook, foreign_states, newer_axes
from rstyle.graphics.page.hosts import in_marimo, show_when_marimo_closes, shows_inline
from rstyle.graphics.page.open_devices import active_device, current_device
from rstyle.graphics.page.panel import Panel, X, Y, strip
from rstyle.graphics.page.regions import Geometry, Regions
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.ticks import Pair, padded, with_aspect

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LARGEST_LIMIT = 1e307  # beyond this, the width of the padded range could overflow


def set_window(panel: Panel, x: Pair, y: Pair, style: Style) -> None:
    """Set the coordinates that show these ranges, which `window_range` has checked."""
    log = style["log"]
    if 0 < style["asp"] < np.inf and not log:
        x, y = with_aspect(x, y, style["asp"], panel.length(X), panel.length(Y))
    panel.x_is_padded = style["xaxs"] == "r"
    panel.set_usr(padded(*x, style["xaxs"], "x" in log), padded(*y, style["yaxs"], "y" in log), log)
    panel.intervals = tuple(style["lab"][:2])


def window_range(style: Style, axis: int, default: Any = None) -> Pair:
    """The range that an axis must show, as logarithms on a log axis: `xlim` or `ylim`, or the default."""
    name = "xy"[axis] + "lim"
    ends = np.array(style.get(name, default), dtype=float)
    if not np.isfinite(ends).all():
        raise ValueError(f"need finite '{name}' values, but there is no finite {name[0]} value to plot")
    if name[0] in style["log"]:
        if (ends <= 0).any():
            raise ValueError(f"'{name}' must be positive on a logarithmic axis")
        ends = np.log10(ends)
    if np.abs(ends).max() > LARGEST_LIMIT:
        raise ValueError(f"'{name}' must lie within ±{LARGEST_LIMIT:g}")
    return float(ends[0]), float(ends[1])


def new_panel(style: Style) -> Panel:
    """Start a plot: on the user's Axes, in the page's next figure, or on a new page."""
    device = current_device()
    if "ax" in style:
        strip(style["ax"])
        device.panel, device.foreign = Panel(style["ax"]), foreign_states()
        return device.panel

    geometry, overlay = device.geometry, device.settings["new"]
    previous = geometry.number
    starts_page = not device.has_page() or (not overlay and previous >= geometry.layout.count)
    if not overlay:
        geometry.number = 1 if starts_page else previous + 1
    regions = device.regions(starts_page)
    if regions.plot.size.min() <= 0:
        geometry.number = previous
        raise ValueError("figure margins too large: make 'mar' or the layout smaller, or the device larger")
    if starts_page:
        _ask(device)
        device.new_page()
    device.settings["new"] = False
    _draw_on_page(device)
    assert device.figure
    ax = _add_axes(device.figure, geometry, regions)
    strip(ax)
    OWN_AXES.add(ax)
    device.panel, device.foreign = Panel(ax, regions), foreign_states()
    return device.panel


def _draw_on_page(device: Device) -> None:
    device.page_changed()
    finish_at_end()


def _add_axes(figure: "Figure", geometry: Geometry, regions: Regions) -> "Axes":
    """Axes over the plot region. They know their cells of the layout, which `plt.tight_layout` needs."""
    left, right, bottom, top = regions.plot.fractions_of(regions.page)
    rectangle = left, bottom, right - left, top - bottom
    ax = figure.add_axes(rectangle)
    if geometry.figure is None:
        layout = geometry.layout
        grid = figure.add_gridspec(
            *layout.cells.shape, width_ratios=layout.widths, height_ratios=layout.heights
        )
        ax.set_subplotspec(grid[layout.span(geometry.number)])
        ax.set_position(rectangle)
        ax.set_in_layout(True)
        if layout.cells.size == 1:  # so that `plt.subplots_adjust` and `plt.colorbar` start from R's margins
            figure.subplotpars.update(left, bottom, right, top)
    return ax


def _ask(device: Device) -> None:
    if (
        device.settings["ask"]
        and device.name == "screen"
        and device.has_page()
        and hasattr(sys, "ps1")
        and sys.stdin.isatty()
    ):
        input("Hit <Return> to see next plot: ")


def _can_show_again(panel: Panel) -> bool:
    return panel.figure is Notebook.last_shown and shows_inline()


def existing_panel() -> Panel | None:
    """The plot that the user last saw, whoever drew it, unless its figure has been closed or cleared."""
    device = active_device()
    panel = device.panel if device else None
    ax = newer_axes(device.foreign if device else {}, panel.base if panel else None)
    if ax and not (panel and ax is panel.base):
        if ax.name != "rectilinear":  # polar and 3D plots have no x and y of R's kind
            return None
        panel = Panel(ax)
    if not panel or panel.base not in panel.figure.axes:
        return None
    if panel.borrowed:
        is_gone = not is_managed(panel.figure) and (panel.was_managed or ax) and not _can_show_again(panel)
        return None if is_gone else panel
    return panel if device and device.has_page() else None


def current_panel(style: Style, drawing: bool = True) -> Panel:
    """The plot to add to, or with `drawing=False` only to measure."""
    panel = existing_panel()
    if "ax" in style and not (panel and style["ax"] in (panel.ax, panel.base)):
        return Panel(style["ax"])
    if panel is None:
        raise ValueError(
            "there is no plot to add to: call plot(), hist() or another high-level function first"
        )
    if drawing and not panel.borrowed:
        _draw_on_page(current_device())
    elif drawing and _can_show_again(panel) and not is_managed(panel.figure):
        make_current(panel.figure)
    elif drawing and in_marimo():
        show_when_marimo_closes(panel.figure)
    return panel

"""Starting a plot on the current device, and finding the plot to add to."""

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.page.device import Device
from rstyle.graphics.page.figures import is_managed
from rstyle.graphics.page.open_devices import active_device, current_device, finish_at_exit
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
        device.panel = Panel(style["ax"])
        return device.panel

    geometry, overlay = device.geometry, device.settings["new"]
    previous = geometry.number
    starts_page = not device.has_page() or (not overlay and previous >= geometry.layout.count)
    if not overlay:
        geometry.number = 1 if starts_page else previous + 1
    regions = device.regions()
    if regions.plot.size.min() <= 0:
        geometry.number = previous
        raise ValueError("figure margins too large: make 'mar' or the layout smaller, or the device larger")
    if starts_page:
        _ask(device)
        device.new_page()
        finish_at_exit()
    device.settings["new"] = False
    device.page_changed()
    assert device.figure
    ax = _add_axes(device.figure, geometry, regions)
    strip(ax)
    device.panel = Panel(ax, regions)
    return device.panel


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


def existing_panel() -> Panel | None:
    """The current plot, unless there is none or its figure has been closed or cleared."""
    device = active_device()
    panel = device and device.panel
    if not device or not panel or panel.base not in panel.figure.axes:
        return None
    if panel.borrowed:
        return panel if is_managed(panel.figure) or not panel.was_managed else None
    return panel if device.has_page() else None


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
        current_device().page_changed()
    return panel

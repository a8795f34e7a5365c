"""A plot's coordinate system, held by a matplotlib Axes."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.engine.coerce import Floats
from rstyle.engine.conditions import warn
from rstyle.graphics.device import Device, active_device, current_device, is_managed
from rstyle.graphics.regions import Geometry, Regions
from rstyle.graphics.style import Style
from rstyle.graphics.ticks import Pair, TickPlan, padded, tick_plan, with_aspect

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import BboxBase, Transform

X, Y = 0, 1
LARGEST_LIMIT = 1e307  # beyond this, the width of the padded range could overflow


class Panel:
    """One plot. Its limits are read from the Axes, so a user's edits to them count."""

    def __init__(self, ax: "Axes", regions: Regions | None = None) -> None:
        self.ax = self.base = ax
        self.regions = regions
        self.figure: Any = ax.figure.figure
        self.was_managed = is_managed(self.figure)
        self.intervals = (5.0, 5.0)
        self.plans: dict[int, TickPlan] = {}
        self.x_is_padded = False
        self.zorder = 2 if ax.lines else 1  # over the user's lines, and otherwise under all that they add

    @property
    def borrowed(self) -> bool:
        """Whether the Axes are the user's own."""
        return self.regions is None

    @property
    def coordinates(self) -> "Transform":
        return self.ax.transData

    @property
    def fractions(self) -> "Transform":
        """Coordinates that run from 0 to 1 each way."""
        return self.ax.transAxes

    def is_log(self, axis: int) -> bool:
        return (self.ax.get_yscale() if axis else self.ax.get_xscale()) == "log"

    def limits(self, axis: int) -> Pair:
        start, end = self.ax.get_ylim() if axis else self.ax.get_xlim()
        return float(start), float(end)

    def usr(self, axis: int) -> Pair:
        start, end = self.scaled(np.array(self.limits(axis)), axis)
        return float(start), float(end)

    def plan(self, axis: int) -> TickPlan:
        return self.plans.get(axis) or tick_plan(self.usr(axis), self.is_log(axis), self.intervals[axis])

    def shown(self, values: Any, axis: int) -> Floats:
        """The values, with NaN for those that the axis cannot show."""
        return np.where(np.isfinite(values) & (values > 0 if self.is_log(axis) else True), values, np.nan)

    def scaled(self, values: Any, axis: int) -> Any:
        return np.log10(self.shown(values, axis)) if self.is_log(axis) else values

    def unscaled(self, values: Any, axis: int) -> Any:
        with np.errstate(over="ignore"):
            return np.power(10.0, values) if self.is_log(axis) else values

    def length(self, axis: int) -> float:
        """The width or height of the plot, in points."""
        return float(self.base.bbox.size[axis] * 72 / self.figure.dpi)

    def to_points(self, values: Any, axis: int) -> Any:
        """From the user's coordinates to points from the plot's lower left corner."""
        start, end = self.usr(axis)
        return (self.scaled(values, axis) - start) / (end - start) * self.length(axis)

    def from_points(self, points: Any, axis: int) -> Any:
        start, end = self.usr(axis)
        return self.unscaled(start + points / self.length(axis) * (end - start), axis)

    def shifted(self, transform: "Transform", right: float, up: float) -> "Transform":
        """The transform, followed by a shift in points."""
        from matplotlib.transforms import ScaledTranslation

        return transform + ScaledTranslation(right / 72, up / 72, self.figure.dpi_scale_trans)

    def box_of(self, name: str) -> "BboxBase":
        """The "plot", "figure", "inner" or "page" region, in display coordinates."""
        from matplotlib.transforms import Bbox, TransformedBbox

        if name == "plot":
            return self.base.bbox
        if self.regions is None:
            return self.figure.bbox  # type: ignore[no-any-return]
        region, whole, transform = getattr(self.regions, name), self.regions.page, self.figure.transFigure
        if name == "figure" and region != whole:  # it goes with the plot, if a user moves that
            whole, transform = self.regions.plot, self.base.transAxes
        left, right, bottom, top = region.fractions_of(whole)
        return TransformedBbox(Bbox.from_extents(left, bottom, right, top), transform)

    def attach(self, artist: "Artist") -> None:
        self.ax.add_artist(artist)

    def add(self, artist: "Artist", clipping: str) -> None:
        """Draw over what is there, leaving the limits alone."""
        artist.set_zorder(self.zorder)
        self.attach(artist)
        artist.set_clip_on(True)
        artist.set_clip_box(self.box_of(clipping))

    @contextlib.contextmanager
    def limits_held(self) -> Iterator[None]:
        """Keep matplotlib's own drawing methods from moving the limits."""
        x, y = self.limits(X), self.limits(Y)
        yield
        self.ax.set(xlim=x, ylim=y)

    def set_usr(self, x: Pair, y: Pair, log: str) -> None:
        """Change the coordinates. What has been drawn stays where it is, as in R."""
        ax = self.ax
        drawn = ax.has_data() or ax.texts or ax.get_legend() or len(ax.get_xticks()) or len(ax.get_yticks())
        if drawn and not self.borrowed:
            ax = self.ax = self.base.inset_axes((0, 0, 1, 1))
            strip(ax)
        if "x" in log or self.is_log(X):
            ax.set_xscale("log" if "x" in log else "linear")
        if "y" in log or self.is_log(Y):
            ax.set_yscale("log" if "y" in log else "linear")
        _remove_ticks(ax)
        ax.set_xlim(*self.unscaled(np.array(x), X))
        ax.set_ylim(*self.unscaled(np.array(y), Y))
        self.plans = {}

    def set_window(self, x: Pair, y: Pair, style: Style) -> None:
        """Set the coordinates that show these ranges, which `window_range` has checked."""
        log = style["log"]
        if 0 < style["asp"] < np.inf and not log:
            x, y = with_aspect(x, y, style["asp"], self.length(X), self.length(Y))
        self.x_is_padded = style["xaxs"] == "r"
        self.set_usr(padded(*x, style["xaxs"], "x" in log), padded(*y, style["yaxs"], "y" in log), log)
        self.intervals = tuple(style["lab"][:2])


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


def _remove_ticks(ax: "Axes") -> None:
    from matplotlib.ticker import NullFormatter, NullLocator

    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(NullLocator())
        axis.set_major_formatter(NullFormatter())
        axis.set_minor_locator(NullLocator())


def strip(ax: "Axes") -> None:
    """Take off the frame and ticks: in R they are drawn separately."""
    _remove_ticks(ax)
    ax.spines[:].set_visible(False)
    ax.set_facecolor("none")
    ax.grid(False)
    ax.set_axisbelow(False)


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


def dropping_nonpositive(values: Floats, name: str, log: bool) -> Floats:
    """The values, with NaN and a warning for those that a log axis cannot show."""
    count = np.count_nonzero(values <= 0) if log else 0
    if not count:
        return values
    warn(f"{count} {name} value{'s' if count > 1 else ''} <= 0 omitted from logarithmic plot")
    return np.where(values > 0, values, np.nan)

"""A plot's coordinate system, held by a matplotlib Axes."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.page.figures import is_managed
from rstyle.graphics.page.regions import Regions
from rstyle.graphics.page.ticks import Pair, TickPlan, tick_plan
from rstyle.values.coerce import Floats
from rstyle.values.conditions import warn

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.transforms import BboxBase, Transform

X, Y = 0, 1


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


def dropping_nonpositive(values: Floats, name: str, log: bool) -> Floats:
    """The values, with NaN and a warning for those that a log axis cannot show."""
    count = np.count_nonzero(values <= 0) if log else 0
    if not count:
        return values
    warn(f"{count} {name} value{'s' if count > 1 else ''} <= 0 omitted from logarithmic plot")
    return np.where(values > 0, values, np.nan)

"""Axes with their ticks and labels, and the box around a plot."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.color.names import as_colors
from rstyle.graphics.marks.lettering import Pen, Placement, margin_offset, reads_along
from rstyle.graphics.marks.strokes import dashes, draw_line
from rstyle.graphics.marks.symbols import POINTS_PER_LWD
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.labels import as_labels, number_labels
from rstyle.graphics.page.open_devices import current_device, setting
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.parameters import PARAMETERS, one_of
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.ticks import tick_positions
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag, as_number, as_vector
from rstyle.values.recycle import like
from rstyle.values.traits import plots, traits
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDES = {1: "bottom", 2: "left", 3: "top", 4: "right"}
BOX_SIDES = {"o": "1234", "l": "12", "7": "34", "c": "123", "[": "123", "]": "134", "u": "124", "n": ""}
TIGHT = {"mgp": (3, 0.4, 0), "tcl": -0.25}
"""Defaults on a user's own Axes, which have less room around them than R's margins give."""

as_side = one_of(*SIDES)


def direction(side: int) -> int:
    """X for the sides below and above, Y for left and right."""
    return (side + 1) % 2


@dataclass
class AxisOptions:
    """`axis`'s arguments other than the graphical parameters."""

    at: Floats | None = None
    labels: list[str | None] | bool = True
    tick: bool = True
    line: float = NA
    pos: float = NA
    outer: bool = False
    lwd_ticks: float = NA
    col_ticks: Floats | None = None
    hadj: float = NA
    padj: Any = NA
    gap: float = NA


def default_ticks(panel: Panel, side: int, style: Style) -> Floats:
    along = direction(side)
    name = "xy"[along] + "axp"
    plan = tuple(style[name]) if name in style else panel.plan(along)
    return tick_positions(plan, panel.usr(along), panel.is_log(along), panel.intervals[along])


def _displacement(panel: Panel, side: int, options: AxisOptions, style: Style) -> float:
    """How far outside the plot's edge the axis lies, in points."""
    across = 1 - direction(side)
    if math.isfinite(options.pos):
        from_start = float(panel.to_points(options.pos, across))
        return -from_start if side <= 2 else from_start - panel.length(across)
    distance = current_device().line * (options.line if math.isfinite(options.line) else style["mgp"][2])
    if options.outer:
        edges = [panel.box_of(name).get_points()[int(side > 2), across] for name in ("inner", "plot")]
        distance += abs(edges[0] - edges[1]) * 72 / panel.figure.dpi
    return float(distance)


def _tick_length(panel: Panel, side: int, style: Style) -> float:
    """In points; negative for ticks that point outwards."""
    fraction = style["tck"] if "tck" in style or "tcl" not in style else NA
    if math.isnan(fraction) and not math.isnan(style["tcl"]):
        return float(style["tcl"] * current_device().line)
    fraction = -0.01 if math.isnan(fraction) else fraction
    lengths = panel.length(1 - direction(side)), panel.length(direction(side))
    return float(fraction * (lengths[0] if abs(fraction) >= 0.5 else min(lengths)))


def _style_spine(spine: Any, style: Style) -> None:
    pattern, lwd = style["lty"][0], style["lwd"][0]
    spine.set(visible=True, edgecolor=tuple(style["col"][0]), linewidth=lwd * POINTS_PER_LWD)
    spine.set(linestyle=dashes(pattern, lwd, style), capstyle="round" if pattern else "projecting")


def _host(panel: Panel, side: int, displacement: float, restyled: bool) -> Any:
    """The Axes that will carry an axis: the plot's own if it can, and otherwise a secondary one.

    An Axes has one set of ticks each way, and each edge of its frame has one look and place.
    """
    from matplotlib.ticker import NullLocator

    ax, name = panel.ax, SIDES[side]
    taken = not isinstance((ax.xaxis if side % 2 else ax.yaxis).get_major_locator(), NullLocator)
    if not (taken or displacement or (restyled and ax.spines[name].get_visible())):
        return ax
    host = (ax.secondary_xaxis if side % 2 else ax.secondary_yaxis)(name)  # type: ignore[arg-type]
    host.set_facecolor("none")
    host.spines[name].set_visible(False)
    host.spines[name].set_position(("outward", displacement))
    host.minorticks_off()
    return host


def _set_tick_marks(ruler: Any, side: int, length: float, style: Style, options: AxisOptions) -> None:
    """Show marks on this side alone, and keep the labels at R's distance from the axis line."""
    name, opposite = SIDES[side], SIDES[(side + 1) % 4 + 1]
    width = style["lwd"][0] if math.isnan(options.lwd_ticks) else max(options.lwd_ticks, 0)
    _, label_line, axis_line = style["mgp"]
    moved = math.isfinite(options.line) or math.isfinite(options.pos)
    distance, *_ = margin_offset(side, label_line if moved else label_line - axis_line, style["las"])
    ruler.set_tick_params(
        **{name: options.tick and width > 0, f"label{name}": options.labels is not False},
        **{opposite: False, f"label{opposite}": False},
        direction="in" if length > 0 else "out",
        length=abs(length),
        width=width * POINTS_PER_LWD,
        color=tuple((style["col"] if options.col_ticks is None else options.col_ticks)[0]),
        pad=distance + min(length, 0),
    )


def _align_labels(
    panel: Panel, ruler: Any, side: int, labels: list[str], style: Style, options: AxisOptions
) -> None:
    _, angle, across, up = margin_offset(side, 0, style["las"])
    across = options.hadj if math.isfinite(options.hadj) else across
    ticks, pen = ruler.get_major_ticks(len(labels)), Pen.of(style, "axis")
    for tick, label, padj in zip(ticks, labels, np.resize(options.padj, len(labels)), strict=True):
        text = tick.label1 if side <= 2 else tick.label2
        place = Placement(0, 0, text.get_transform(), (0, 0), across, up if math.isnan(padj) else padj, angle)
        text.set_transform(place.prepare(panel, text, label, pen))


def _tightened(style: Style) -> Style:
    unchanged = [name for name in TIGHT if np.array_equal(setting(name), PARAMETERS[name].default)]
    return style.or_else(**{name: TIGHT[name] for name in unchanged})


def draw_axis(panel: Panel, side: int, style: Style, options: AxisOptions | None = None) -> Floats:
    """Draw an axis with matplotlib's own ticks, and give their positions."""
    from matplotlib.ticker import FixedLocator

    from rstyle.graphics.annotate.rulers import PrettyLocator, TickLabels

    options, along = options or AxisOptions(), direction(side)
    letter = "xy"[along]
    at = default_ticks(panel, side, style) if options.at is None else options.at
    finite = at[np.isfinite(at)]
    if style[f"{letter}axt"] == "n" or finite.size == 0:
        return np.sort(at)
    shown = np.flatnonzero(np.abs(panel.to_points(at, along) / panel.length(along) - 0.5) <= 0.5 + 1e-9)
    texts = number_labels(at) if isinstance(options.labels, bool) else options.labels
    labels = [texts[index] or "" for index in shown]

    style = style.using(font_axis=style["font"]) if "font" in style else style
    restyled = any(name in style for name in ("col", "lty", "lwd"))
    style = (_tightened(style) if panel.borrowed else style).or_else(lty=1, lwd=1).in_foreground()
    has_lines = options.tick and style["lty"][0] != "0"
    options = replace(options, tick=has_lines, padj=np.resize(options.padj, at.size)[shown])
    host = _host(panel, side, _displacement(panel, side, options, style), restyled and has_lines)
    ruler, spine = host.xaxis if side % 2 else host.yaxis, host.spines[SIDES[side]]

    # An axis that ends at its outer ticks keeps them. One that is part of a box follows a zoom.
    chosen = options.at is not None or f"{letter}axp" in style or along in panel.plans
    follows_zoom = spine.get_visible() and not chosen
    if has_lines and style["lwd"][0] > 0 and not spine.get_visible():
        _style_spine(spine, style)
        low, high = sorted(panel.limits(along))
        spine.set_bounds(*np.clip([finite.min(), finite.max()], low, high))

    parallel = reads_along(side, style["las"])
    gap = options.gap if math.isfinite(options.gap) else 1 if parallel else 0.25
    locator = PrettyLocator(panel.intervals[along]) if follows_zoom else FixedLocator(at[shown].tolist())
    ruler.set_major_locator(locator)
    ruler.set_major_formatter(
        TickLabels(Pen.of(style, "axis"), parallel, gap, None if follows_zoom else labels)
    )
    _set_tick_marks(ruler, side, _tick_length(panel, side, style), style, options)
    _align_labels(panel, ruler, side, labels, style, options)
    return np.sort(at)


def _as_tick_labels(labels: Any) -> list[str | None] | bool:
    if isinstance(labels, bool | np.bool_):
        return bool(labels)
    return labels is None or as_labels(labels) or True


@traits(effects=True, visible=False, graphical=True)
def axis(
    side: int,
    at: Numbers | None = None,
    labels: Any = True,
    tick: bool = True,
    line: float = NA,
    pos: float = NA,
    outer: bool = False,
    font: int | None = None,
    lty: Any = None,
    lwd: float | None = None,
    lwd_ticks: float | None = None,
    col: Any = None,
    col_ticks: Any = None,
    hadj: float = NA,
    padj: Numbers = NA,
    gap_axis: float = NA,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Add an axis below (side 1), left (2), above (3) or right (4), and give its ticks invisibly.

    `at` places the ticks and `labels` names them. `line` moves the axis into the margin, and `pos`
    to a coordinate. Labels that would overlap are left out, as in R.

    >>> plot(seq(1, 9), xaxt="n"); print_(axis(1, at=c(1, 5, 9), labels=c("low", "mid", "high")))
    [1] 1 5 9
    """
    width = None if lwd is None else np.maximum(as_vector(lwd, "lwd"), 0)
    style = Style(axis, pars, lty=lty, lwd=width, col=col, font=None if font != font else font, ax=ax)
    options = AxisOptions(
        None if at is None else as_vector(at, "at"),
        _as_tick_labels(labels),
        as_flag(tick, "tick"),
        as_number(line, "line"),
        as_number(pos, "pos"),
        as_flag(outer, "outer"),
        NA if lwd_ticks is None else as_number(lwd_ticks, "lwd_ticks"),
        None if col_ticks is None else as_colors(col_ticks, "col_ticks"),
        as_number(hadj, "hadj"),
        as_vector(padj, "padj"),
        as_number(gap_axis, "gap_axis"),
    )
    if isinstance(options.labels, list):
        if options.at is None:
            raise ValueError("'labels' is supplied and not 'at'")
        if options.at.size != len(options.labels):
            raise ValueError(f"'at' and 'labels' lengths differ: {options.at.size} and {len(options.labels)}")
    return invisible(like(draw_axis(current_panel(style), as_side(side, "side"), style, options)))


def draw_box(panel: Panel, style: Style) -> None:
    """Frame the plot with matplotlib's spines."""
    style = style.or_else(lty=1).using(col=style["col" if "col" in style or "fg" not in style else "fg"])
    for side in map(int, BOX_SIDES[style["bty"].lower()]) if style["lty"][0] != "0" else ():
        spine = panel.ax.spines[SIDES[side]]
        look = tuple(style["col"][0]), style["lwd"][0] * POINTS_PER_LWD, ""
        if spine.get_visible() and look != (spine.get_edgecolor(), spine.get_linewidth(), style["lty"][0]):
            edge = [int(side > 2)] * 2  # a line of its own, over an axis that looks different
            ends = ([0, 1], edge) if side % 2 else (edge, [0, 1])
            draw_line(panel, *ends, style.but(xpd=NA), panel.base.transAxes)
            continue
        _style_spine(spine, style)
        if spine.get_bounds():
            spine.set_bounds(*panel.limits(direction(side)))


@plots
def box(which: str = "plot", lty: Any = "solid", *, ax: "Axes | None" = None, **pars: Any) -> None:
    """Draw a box around the "plot", its "figure", the "inner" part of the page or the "outer" edge.

    >>> plot(seq(1, 9), axes=False); box(bty="l")
    """
    style = Style(box, pars, lty=lty, ax=ax)
    region = as_choice(which, "which", ("plot", "figure", "inner", "outer"))
    panel = current_panel(style)
    if region == "plot":
        draw_box(panel, style)
        return
    from matplotlib.transforms import BboxTransformTo

    corners = BboxTransformTo(panel.box_of("page" if region == "outer" else region))
    draw_line(panel, [0, 1, 1, 0, 0], [0, 0, 1, 1, 0], style.but(xpd=NA), corners)

"""Axes with their ticks and labels, and the box around a plot."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.values import invisible
from rstyle.engine.coerce import NA, Floats, Numbers, as_choice, as_flag, as_number, as_vector
from rstyle.graphics.color_models import as_colors
from rstyle.graphics.device import current_device, setting
from rstyle.graphics.labels import as_labels, number_labels
from rstyle.graphics.lettering import Pen, Placement, margin_offset, reads_along
from rstyle.graphics.panel import Panel, current_panel
from rstyle.graphics.parameters import PARAMETERS, as_finite, as_size, one_of
from rstyle.graphics.strokes import dashes, draw_line
from rstyle.graphics.style import Style
from rstyle.graphics.symbols import POINTS_PER_LWD
from rstyle.graphics.ticks import tick_plan, tick_positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDES = {1: "bottom", 2: "left", 3: "top", 4: "right"}
BOX_SIDES = {"o": (1, 2, 3, 4), "l": (1, 2), "7": (3, 4), "c": (1, 2, 3), "[": (1, 2, 3), "]": (1, 3, 4), "u": (1, 2, 4), "n": ()}  # fmt: skip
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
    spine.set(visible=True, edgecolor=tuple(style["col"][0]), linewidth=style["lwd"][0] * POINTS_PER_LWD)
    spine.set(linestyle=dashes(style["lty"][0], style), capstyle="round" if style["lty"][0] else "projecting")


def draw_axis(panel: Panel, side: int, style: Style, options: AxisOptions | None = None) -> Floats:
    """Draw an axis with matplotlib's own ticks, and give their positions."""
    from matplotlib.ticker import FixedLocator, NullLocator

    from rstyle.graphics.rulers import PrettyLocator, TickLabels

    options, along, name = options or AxisOptions(), direction(side), SIDES[side]
    letter = "xy"[along]
    at = default_ticks(panel, side, style) if options.at is None else options.at
    order = np.argsort(at, kind="stable")[: np.count_nonzero(~np.isnan(at))]
    order = order[np.isfinite(at[order])]
    at = at[order]
    if style[f"{letter}axt"] == "n" or at.size == 0:
        return at
    has_text = not isinstance(options.labels, bool)
    labels = (
        number_labels(at) if isinstance(options.labels, bool) else [options.labels[i] or "" for i in order]
    )
    places = panel.to_points(at, along) / panel.length(along)
    inside = np.flatnonzero(np.abs(places - 0.5) <= 0.5 + 1e-9)
    labels, padj = [labels[i] for i in inside], np.resize(options.padj, order.max() + 1)[order][inside]

    if panel.borrowed:
        style = style.or_else(
            **{
                key: value
                for key, value in TIGHT.items()
                if np.array_equal(setting(key), PARAMETERS[key].default)
            }
        )
    restyled = any(key in style for key in ("col", "lty", "lwd"))
    style = style.or_else(lty=1, lwd=1).in_foreground()
    has_lines = options.tick and style["lty"][0] != "0"
    displacement = _displacement(panel, side, options, style)

    # The Axes has one set of ticks each way, and each edge of its frame has one look and place.
    host: Any = panel.ax
    taken = not isinstance(getattr(host, f"{letter}axis").get_major_locator(), NullLocator)
    if taken or displacement or (restyled and has_lines and host.spines[name].get_visible()):
        host = getattr(host, f"secondary_{letter}axis")(name)
        host.set_facecolor("none")
        host.spines[name].set_visible(False)
        host.spines[name].set_position(("outward", displacement))
    ruler, spine = getattr(host, f"{letter}axis"), host.spines[name]
    is_plain = options.at is None and f"{letter}axp" not in style and along not in panel.plans
    follows_zoom = is_plain and spine.get_visible() and options.labels is True
    if has_lines and style["lwd"][0] > 0 and not spine.get_visible():
        _style_spine(spine, style)
        spine.set_bounds(*np.clip(at[[0, -1]], *sorted(panel.limits(along))))

    length = _tick_length(panel, side, style)
    width = style["lwd"][0] if math.isnan(options.lwd_ticks) else options.lwd_ticks
    moved = math.isfinite(options.line) or math.isfinite(options.pos)
    distance, angle, across, up = margin_offset(
        side, style["mgp"][1] - (0 if moved else style["mgp"][2]), style["las"]
    )
    opposite = SIDES[(side + 1) % 4 + 1]
    ruler.set_tick_params(which="both", **{opposite: False, f"label{opposite}": False})
    ruler.set_tick_params(
        **{name: has_lines and width > 0, f"label{name}": options.labels is not False},
        direction="in" if length > 0 else "out",
        length=abs(length),
        width=max(width, 0) * POINTS_PER_LWD,
        color=tuple((style["col"] if options.col_ticks is None else options.col_ticks)[0]),
        pad=distance + min(length, 0),
    )
    pen, parallel = Pen.of(style, "axis"), reads_along(side, style["las"])
    gap = options.gap if math.isfinite(options.gap) else 1 if parallel else 0.25
    ruler.set_major_locator(
        PrettyLocator(panel.intervals[along]) if follows_zoom else FixedLocator(at[inside].tolist())
    )
    ruler.set_major_formatter(TickLabels(pen, parallel, gap, labels if has_text or not is_plain else None))
    ruler.set_minor_locator(NullLocator())

    texts = [tick.label1 if side <= 2 else tick.label2 for tick in ruler.get_major_ticks(at.size)]
    template = Placement(
        0, 0, host.transData, (0, 0), options.hadj if math.isfinite(options.hadj) else across, up, angle
    )
    for index, text in enumerate(texts):
        label, lift = (
            (labels[index], padj[index])
            if index < len(labels) and not follows_zoom
            else ("0", padj[:1].sum())
        )
        place = replace(template, transform=text.get_transform(), up=lift if math.isfinite(lift) else up)
        text.set_transform(place.prepare(panel, text, label, pen))
    return at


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
    style = Style(axis, pars, lty=lty, lwd=width, col=col, ax=ax).but(
        font_axis=None if font != font else font
    )
    options = AxisOptions(
        None if at is None else as_vector(at, "at"),
        True
        if labels is None
        else bool(labels)
        if isinstance(labels, bool | np.bool_)
        else as_labels(labels) or True,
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
    return invisible(draw_axis(current_panel(style), as_side(side, "side"), style, options))


def axTicks(
    side: int,
    axp: Numbers | None = None,
    usr: Numbers | None = None,
    log: bool | None = None,
    nintLog: float | None = None,
) -> Floats:
    """The ticks that `axis(side)` would draw. `axp`, `usr` and `log` stand in for the plot's own.

    >>> plot(c(1, 1000), log="y"); print_(axTicks(2))
    [1]    1    5   10   50  100  500 1000
    """
    from rstyle.graphics.settings import queried

    along = direction(as_side(side, "side"))
    letter = "xy"[along]
    is_log = queried(f"{letter}log") if log is None else as_flag(log, "log")
    plan = queried(f"{letter}axp") if axp is None else as_finite(axp, "axp", 3)
    limits = (
        (0, 1) if not is_log else queried("usr")[2 * along :][:2] if usr is None else as_finite(usr, "usr", 2)
    )
    intervals = setting("lab")[along] if nintLog is None else as_number(nintLog, "nintLog")
    return tick_positions(tuple(plan), (limits[0], limits[1]), is_log, max(1, intervals))


def axisTicks(usr: Numbers, log: bool, axp: Numbers | None = None, nint: int = 5) -> Floats:
    """R's ticks between the limits `usr`, which on a log axis are base-10 logarithms. No plot is needed.

    >>> print_(axisTicks(c(0, 2), log=True))
    [1]   1   2   5  10  20  50 100
    """
    start, end = as_finite(usr, "usr", 2)
    is_log, intervals = as_flag(log, "log"), as_size(nint, "nint")
    if is_log and max(abs(start), abs(end)) > 308.3:
        raise ValueError("'usr' must hold logarithms between -308 and 308")
    plan = tick_plan((start, end), is_log, intervals) if axp is None else tuple(as_finite(axp, "axp", 3))
    return tick_positions(plan, (start, end), is_log, intervals)


def draw_box(panel: Panel, style: Style) -> None:
    """Frame the plot with matplotlib's spines."""
    style = style.or_else(lty=1).using(col=style["col" if "col" in style or "fg" not in style else "fg"])
    for side in BOX_SIDES[style["bty"].lower()] if style["lty"][0] != "0" else ():
        spine = panel.ax.spines[SIDES[side]]
        look = tuple(style["col"][0]), style["lwd"][0] * POINTS_PER_LWD, ""
        if spine.get_visible() and look != (spine.get_edgecolor(), spine.get_linewidth(), style["lty"][0]):
            edge = [int(side > 2)] * 2  # a line of its own, over an axis that looks different
            ends = ([0, 1], edge) if side % 2 else (edge, [0, 1])
            draw_line(panel, *ends, style.but(xpd=NA), panel.base.transAxes)
            continue
        _style_spine(spine, style)
        if spine.get_bounds():  # type: ignore[no-untyped-call]
            spine.set_bounds(*panel.limits(direction(side)))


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

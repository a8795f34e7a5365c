"""Lines, segments and the types of plot that are made of them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.marks.lettering import text_size
from rstyle.graphics.marks.symbols import POINTS_PER_LWD, draw_symbols
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.open_devices import current_device
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.values.coerce import Floats

if TYPE_CHECKING:
    from matplotlib.transforms import Transform

LONGEST_LINE = 20_000
"""A line through more points is drawn in pieces: a long tangled one overflows matplotlib's renderer."""

MOST_SNAPPED = 512
"""matplotlib does not move the ends of more segments than this to the nearest pixel."""


def cap_style(style: Style) -> Any:
    return "projecting" if style["lend"] == "square" else style["lend"]


def join_style(style: Style) -> Any:
    return "miter" if style["ljoin"] == "mitre" else style["ljoin"]


def dashes(pattern: str, lwd: float, style: Style) -> Any:
    """matplotlib's form of a line type, in widths of the line.

    In a PDF file, R takes off what the caps add to each dash. Elsewhere, no dash is shorter than for lwd 1.
    """
    if pattern in ("", "0"):
        return "solid"
    is_pdf = current_device().name == "pdf"
    cap, scale = int(is_pdf and style["lend"] != "butt"), 1 / lwd if 0 < lwd < 1 and not is_pdf else 1
    lengths = [int(digit, 16) + (cap if place % 2 else -cap) for place, digit in enumerate(pattern)]
    return 0, tuple(scale * max(length, 0.1) for length in lengths)


def stroke_options(style: Style, count: int, colors: Floats | None = None) -> dict[str, Any]:
    """The keywords of a matplotlib collection that outline `count` things, recycling the parameters."""
    colors, lwd, lty = style["col"] if colors is None else colors, style["lwd"], style["lty"]
    index = np.arange(count if len(colors) * len(lwd) * len(lty) > 1 else 1)
    lwd, lty, colors = lwd[index % len(lwd)], lty[index % len(lty)], colors[index % len(colors)]
    hidden = (lty == "0") | (lwd == 0)
    return {
        "edgecolors": colors * ~hidden[:, None],
        "linewidths": np.where(hidden, 1, lwd) * POINTS_PER_LWD,
        "linestyles": [dashes(pattern, width, style) for pattern, width in zip(lty, lwd, strict=True)],
        "capstyle": cap_style(style),
        "joinstyle": join_style(style),
    }


def draw_line(
    panel: Panel, x: Any, y: Any, style: Style, transform: "Transform | None" = None, **artist: Any
) -> None:
    """Join the points, with a break at each one that is missing. Further keywords go to matplotlib."""
    from matplotlib.lines import Line2D

    pattern, lwd = style["lty"][0], style["lwd"][0]
    if pattern == "0" or lwd == 0 or len(x) == 0:
        return
    if transform is None:
        x, y = panel.shown(x, X), panel.shown(y, Y)
    cap, join = cap_style(style), join_style(style)
    look = {"linewidth": lwd * POINTS_PER_LWD, "linestyle": dashes(pattern, lwd, style)}
    look |= {"color": tuple(style["col"][0]), **artist}
    look |= {"solid_capstyle": cap, "dash_capstyle": cap, "solid_joinstyle": join, "dash_joinstyle": join}
    for start in range(0, max(1, len(x) - 1), LONGEST_LINE):
        piece = slice(start, start + LONGEST_LINE + 1)
        line = Line2D(x[piece], y[piece], marker="none", transform=transform or panel.coordinates, **look)
        panel.add(line, style["xpd"])


def draw_paths(
    panel: Panel, x: Any, y: Any, style: Style, transform: "Transform | None" = None, **artist: Any
) -> None:
    """Draw a line through each row of x and y. `col`, `lty` and `lwd` are recycled over the rows."""
    from matplotlib.collections import LineCollection

    if len(x) == 0:
        return
    if all(len(style[name]) == 1 for name in ("col", "lty", "lwd")) and style["col"][0, 3] == 1:
        x, y = (np.column_stack([each, np.full(len(x), np.nan)]).ravel()[:-1] for each in (x, y))
        draw_line(panel, x, y, style, transform, **artist)
        return
    if transform is None:
        x, y = panel.shown(x, X), panel.shown(y, Y)
    lines = LineCollection(np.stack([x, y], axis=-1), **stroke_options(style, len(x)), **artist)  # type: ignore[arg-type]
    lines.set_transform(transform or panel.coordinates)
    panel.add(lines, style["xpd"])


def _draw_dots(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """Draw the segments whose ends may fall on one pixel: matplotlib leaves those out, and R shows a dot."""
    pixels = panel.coordinates.transform(np.column_stack([x.ravel(), y.ravel()]))
    with np.errstate(all="ignore"):  # an end may be infinitely far away
        lengths = np.hypot(*(pixels[1::2] - pixels[::2]).T) * 72 / panel.figure.dpi
    if (short := np.flatnonzero(lengths < (1 if len(x) <= MOST_SNAPPED else 1e-6))).size:
        middles = in_points(panel, x[short], y[short]).mean(axis=1, keepdims=True) + np.array([-0.01, 0.01])
        x, y = panel.from_points(middles.real, X), panel.from_points(middles.imag, Y)
        draw_paths(panel, x, y, style.for_item(short), snap=False)


def draw_segments(
    panel: Panel, x0: Any, y0: Any, x1: Any, y1: Any, style: Style, transform: "Transform | None" = None
) -> None:
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    x, y = np.column_stack([x0, x1]), np.column_stack([y0, y1])
    draw_paths(panel, x, y, style, transform)
    if transform is None and style["lend"] == "round":
        _draw_dots(panel, x, y, style)


def draw_arrow_heads(panel: Panel, tails: Any, tips: Any, length: float, angle: float, style: Style) -> None:
    """Draw two barbs at each tip, `length` points long. Tails and tips are complex, in points."""
    backwards, turn = np.exp(1j * np.angle(tails - tips)), np.exp(1j * np.radians(angle))
    barbs = tips[:, None] + length * np.outer(backwards, [turn, 0, turn.conjugate()])
    draw_paths(panel, panel.from_points(barbs.real, X), panel.from_points(barbs.imag, Y), style)


def in_points(panel: Panel, x: Any, y: Any) -> Any:
    """The positions on the page as complex numbers, in points."""
    return panel.to_points(panel.shown(x, X), X) + 1j * panel.to_points(panel.shown(y, Y), Y)


def _draw_links(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """Join the points by segments that stop short of them."""
    points = in_points(panel, x, y)
    gap = LINE_SPACING * text_size() / 2
    steps = np.diff(points)
    long = np.abs(steps) > 2 * gap
    inset = gap * steps[long] / np.abs(steps[long])
    ends = np.column_stack([points[:-1][long] + inset, points[1:][long] - inset])
    draw_paths(panel, panel.from_points(ends.real, X), panel.from_points(ends.imag, Y), style.for_item(0))


def draw_xy(panel: Panel, x: Floats, y: Floats, kind: str, style: Style) -> None:
    """Draw the points in one of `plot`'s types."""
    if kind in "lo":
        draw_line(panel, x, y, style)
    elif kind in "bc":
        _draw_links(panel, x, y, style)
    elif kind in "sS":
        missing = np.isnan(panel.shown(x, X) + panel.shown(y, Y))
        across, up = (np.repeat(np.where(missing, np.nan, values), 2) for values in (x, y))
        draw_line(panel, *((across[1:], up[:-1]) if kind == "s" else (across[:-1], up[1:])), style)
    elif kind == "h":
        floor = min(panel.limits(Y)) if panel.is_log(Y) else 0
        draw_segments(panel, x, floor, x, y, style.for_item(0).using(col=style["col"]))
    if kind in "pbo":
        draw_symbols(panel, x, y, style)

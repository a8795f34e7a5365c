"""Legends, laid out in units of a character as R's are."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.values import RList, invisible
from rstyle.engine.coerce import NA, Floats, Numbers, as_choice, as_count, as_flag, as_vector
from rstyle.graphics.coordinates import xy_coords
from rstyle.graphics.device import LINE_SPACING, current_device, setting
from rstyle.graphics.fills import Fill
from rstyle.graphics.labels import as_labels, as_title
from rstyle.graphics.lettering import Pen
from rstyle.graphics.panel import Panel, X, Y, current_panel
from rstyle.graphics.parameters import as_finite, one_of
from rstyle.graphics.strokes import draw_segments
from rstyle.graphics.style import Style
from rstyle.graphics.symbols import draw_symbols
from rstyle.graphics.titles import draw_text, is_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLACES = {
    "bottomright": (1, 0), "bottom": (0.5, 0), "bottomleft": (0, 0), "left": (0, 0.5), "topleft": (0, 1),
    "top": (0.5, 1), "topright": (1, 1), "right": (1, 0.5), "center": (0.5, 0.5),
}  # fmt: skip
SWATCH_WIDTH, SWATCH_HEIGHT = 0.8, 0.5  # in characters
MERGED_SHIFT = -0.7


def _box(panel: Panel, x: Any, y: Any, size: Floats, just: Floats, inset: Numbers) -> tuple[Floats, Floats]:
    """The legend's lower left corner and its size, in points."""
    plot = np.array([panel.length(X), panel.length(Y)])
    if isinstance(x, str):
        place = np.array(PLACES[as_choice(x, "x", list(PLACES))])
        margin = as_finite(np.resize(as_vector(inset, "inset"), 2), "inset", 2)
        return place * (plot - size) + (1 - 2 * place) * margin * plot, size
    across, up = xy_coords(x, y)
    corners = np.column_stack([panel.to_points(across, X), panel.to_points(up, Y)])
    if len(corners) not in (1, 2) or not np.isfinite(corners).all():
        raise ValueError("'x' and 'y' must give one finite point, or two opposite corners")
    if len(corners) == 2:
        return corners.min(axis=0), np.ptp(corners, axis=0)
    return corners[0] - just * size, size


def _column_widths(panel: Panel, widths: Floats, column: Any, text_width: Numbers | None) -> Floats:
    """The room for the text of each column, in points."""
    columns = column.max() + 1
    if text_width is None:
        return np.full(columns, widths.max())
    given = np.resize(as_vector(text_width, "text_width"), columns)
    if (given < 0).any():
        raise ValueError("'text_width' must not be negative")
    needed = [widths[column == each].max() for each in range(columns)]
    return np.where(np.isnan(given), needed, given * panel.length(X) / abs(np.diff(panel.usr(X))))


def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = None,
    border: Any = "black",
    lty: Any = None,
    lwd: Numbers | None = None,
    pch: Any = None,
    angle: Numbers = 45,
    density: Numbers | None = None,
    bty: str = "o",
    bg: Any = None,
    box_lwd: float | None = None,
    box_lty: Any = None,
    box_col: Any = None,
    pt_bg: Any = NA,
    cex: Numbers = 1,
    pt_cex: Numbers | None = None,
    pt_lwd: Numbers | None = None,
    xjust: float = 0,
    yjust: float = 1,
    x_intersp: float = 1,
    y_intersp: Numbers = 1,
    adj: Numbers = (0, 0.5),
    text_width: Numbers | None = None,
    text_col: Any = None,
    text_font: Numbers | None = None,
    merge: bool | None = None,
    *,
    plot: bool = True,
    ncol: int = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Numbers = 0,
    xpd: Any = None,
    title_col: Any = None,
    title_adj: float = 0.5,
    title_cex: float | None = None,
    title_font: int | None = None,
    seg_len: float = 2,
    ax: "Axes | None" = None,
) -> Any:
    """Add a legend at a point, or at a place such as "topright". Gives its `rect` and `text` positions.

    Each entry of `legend` gets a box if `fill` or `density` is given, a line if `lty` or `lwd` is,
    and a symbol if `pch` is. These, and `col`, are recycled over the entries.

    >>> _ = curve(dnorm, -3, 3); _ = legend("topright", legend=c("prior", "posterior"), lty=c(2, 1))
    """
    if legend is None and y is not None and (isinstance(x, str) or is_text(y)):
        y, legend = None, y
    labels = [] if legend is None else ["NA" if label is None else label for label in as_labels(legend)]
    if not labels:
        raise ValueError("'legend' must hold at least one label")
    if isinstance(pch, str) and len(pch) > 1:
        pch = list(pch)
    base = Style(_legend, {}, xpd=xpd, ax=ax)
    words = base.but(cex=cex, col=text_col, font=text_font, adj=[*as_vector(adj, "adj"), 0.5][:2], srt=0)
    heading = words.for_item(0).but(cex=title_cex, col=title_col, font=title_font, adj=(title_adj, 0))
    strokes = base.but(col=col, lty=1 if lty is None else lty, lwd=lwd)
    symbols = base.but(col=col, pch=pch, bg=pt_bg, cex=cex, lwd=lwd).but(cex=pt_cex, lwd=pt_lwd)
    symbols = symbols.using(lwd=np.where(symbols["lwd"] > 0, symbols["lwd"], setting("lwd")))
    swatches = None if fill is None and density is None else Fill(fill, border, density, angle)
    frame = Fill(setting("bg") if bg is None else bg, box_col, None, 0)
    has_lines = lwd is not None or (lty is not None and (strokes["lty"] != "0").any())
    merged = has_lines and pch is not None if merge is None else as_flag(merge, "merge") and has_lines
    has_frame = one_of("o", "n")(bty, "bty") == "o"
    panel = current_panel(base, drawing=as_flag(plot, "plot"))

    count = len(labels)
    rows = 1 if as_flag(horiz, "horiz") else math.ceil(count / max(1, as_count(ncol, "ncol")))
    column, row = np.divmod(np.arange(count), rows)
    pens = [Pen.of(words.for_item(index)) for index in range(count)]
    scale = current_device().pointsize * setting("cex")
    char, line = 0.9 * scale * words["cex"][0], LINE_SPACING * scale * words["cex"][0]
    gap, stroke = char * as_finite(x_intersp, "x_intersp"), char * as_finite(seg_len, "seg_len") * has_lines
    swatch, shift = char * SWATCH_WIDTH * bool(swatches), char * MERGED_SHIFT * merged
    widths = np.array([pen.extent(label)[0] for pen, label in zip(pens, labels, strict=True)])
    widths = _column_widths(panel, widths, column, text_width) + char + swatch + stroke + shift + gap
    tallest = max(line, *(pen.height(label) for pen, label in zip(pens, labels, strict=True)))
    steps = tallest * np.resize(as_vector(y_intersp, "y_intersp"), rows)
    width, above = widths.sum() + char / 2, 0.0
    if title is not None:
        title = as_title(title, "title")
        above = max(LINE_SPACING * scale * heading["cex"][0], Pen.of(heading).height(title))
        above *= steps[0] / tallest
        width = max(width, Pen.of(heading).extent(title)[0] + char / 2)
    centring = (width - widths.sum() - char / 2) / 2
    just = as_finite([xjust, yjust], "c(xjust, yjust)", 2)
    (left, bottom), (width, height) = _box(
        panel, x, y, np.array([width, above + steps.sum() + line]), just, inset
    )

    def across(points: Any) -> Any:
        return panel.from_points(left + points, X)

    def down(points: Any) -> Any:
        return panel.from_points(bottom + height - points, Y)

    start = centring + char + (np.cumsum(widths) - widths)[column]
    level = above + line / 2 + (np.cumsum(steps) - steps / 2)[row]
    stroke_start, stroke_end = start + swatch + shift, start + swatch + shift + stroke
    if plot:
        if has_frame:
            edges = base.but(lty=box_lty, lwd=box_lwd)
            frame.draw_rectangles(panel, across(0), down(height), across(width), down(0), edges)
        if swatches:
            half = line * SWATCH_HEIGHT / 2
            swatches.draw_rectangles(
                panel, across(start), down(level + half), across(start + swatch), down(level - half), base
            )
        if has_lines:
            draw_segments(panel, across(stroke_start), down(level), across(stroke_end), down(level), strokes)
        if pch is not None:
            draw_symbols(panel, across(stroke_end - stroke / 2 * merged), down(level), symbols)
        if title is not None:
            draw_text(panel, across(width * title_adj), down((line + above) / 2), [title], heading)
        draw_text(panel, across(stroke_end + gap), down(level), labels, words)

    (x0, x1), (y0, y1) = (
        panel.scaled(across(np.array([0, width])), X),
        panel.scaled(down(np.array([0, height])), Y),
    )
    box = RList([x1 - x0, y0 - y1, x0, y0], ["w", "h", "left", "top"])
    places = RList([panel.scaled(across(stroke_end + gap), X), panel.scaled(down(level), Y)], ["x", "y"])
    return invisible(RList([box, places], ["rect", "text"]))


_legend = legend  # inside the function, its name is that of an argument

"""Legends, laid out in units of a character as R's are."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.legend_panel import LegendPanel
from rstyle.graphics.annotate.titles import draw_text
from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.marks.lettering import Pen, Placement
from rstyle.graphics.marks.strokes import draw_segments, stroke_options
from rstyle.graphics.marks.symbols import draw_symbols
from rstyle.graphics.page.coordinates import is_text, xy_coords
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.labels import as_labels, as_title
from rstyle.graphics.page.open_devices import current_device, setting
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.parameters import one_of
from rstyle.graphics.page.style import Style
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_count, as_finite, as_flag, as_vector
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLACES = {
    "topleft": (0, 1, "upper left"), "top": (0.5, 1, "upper center"), "topright": (1, 1, "upper right"),
    "left": (0, 0.5, "center left"), "center": (0.5, 0.5, "center"), "right": (1, 0.5, "center right"),
    "bottomleft": (0, 0, "lower left"), "bottom": (0.5, 0, "lower center"),
    "bottomright": (1, 0, "lower right"),
}  # fmt: skip
SWATCH_WIDTH, SWATCH_HEIGHT = 0.8, 0.5  # in characters
MERGED_SHIFT = -0.7  # in characters: how far a line with a symbol on it is moved


def _place(
    panel: Panel, x: Any, y: Any, size: Floats, just: Floats, inset: Numbers
) -> tuple[Floats, Floats, dict[str, Any]]:
    """The legend's lower left corner and its size, in points, and matplotlib's keywords for that place."""
    if isinstance(x, str):
        plot, name = np.array([panel.length(X), panel.length(Y)]), as_choice(x, "x", list(PLACES))
        *fractions, loc = PLACES[name]
        place, margin = np.array(fractions), as_finite(np.resize(as_vector(inset, "inset"), 2), "inset", 2)
        anchor = place + (1 - 2 * place) * margin
        within = (*anchor - place, 1, 1) if margin.any() else None
        return anchor * plot - place * size, size, {"loc": loc, "bbox_to_anchor": within}
    across, up = xy_coords(x, y)
    corners = np.column_stack([panel.to_points(across, X), panel.to_points(up, Y)])
    if len(corners) not in (1, 2) or not np.isfinite(corners).all():
        raise ValueError("'x' and 'y' must give one finite point, or two opposite corners")
    corner, size = (
        (corners.min(axis=0), np.ptp(corners, axis=0))
        if len(corners) == 2
        else (corners[0] - just * size, size)
    )
    transform = panel.shifted(panel.coordinates, *corner - corners[0])
    return (
        corner,
        size,
        {"loc": "lower left", "bbox_to_anchor": (across[0], up[0]), "bbox_transform": transform},
    )


def _draw_frame(key: LegendPanel, style: Style) -> None:
    look = stroke_options(style, 1)
    key.legend.get_frame().set(
        facecolor=style["bg"][0],
        edgecolor=look["edgecolors"][0],
        linewidth=look["linewidths"][0],
        linestyle=look["linestyles"][0],
        joinstyle=look["joinstyle"],
    )


def _draw_title(key: LegendPanel, x: float, y: float, title: str, style: Style) -> None:
    key.legend.set_title(title)
    text, place = key.legend.get_title(), Placement(x, y, key.coordinates, across=style["adj"][0])
    text.set(position=(x, y), transform=place.prepare(key, text, title, Pen.of(style)))
    key.add(text, style["xpd"])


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


@traits(effects=True, visible=False)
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
    words = base.but(cex=cex, adj=[*as_vector(adj, "adj"), 0.5][:2], srt=0)
    words = words.for_part("text_", col=text_col, font=text_font)
    heading = words.for_item(0).for_part(
        "title_", cex=title_cex, col=title_col, font=title_font, adj=title_adj
    )
    strokes = base.but(col=col, lty=1 if lty is None else lty, lwd=lwd)
    symbols = base.but(col=col, pch=pch, cex=cex, lwd=lwd).for_part("pt_", bg=pt_bg, cex=pt_cex, lwd=pt_lwd)
    symbols = symbols.using(lwd=np.where(symbols["lwd"] > 0, symbols["lwd"], setting("lwd")))
    swatches = None if fill is None and density is None else Fill(fill, border, density, angle, name="fill")
    frame = base.but(bg=setting("bg") if bg is None else bg)
    frame = frame.for_part("box_", col=box_col, lty=box_lty, lwd=box_lwd).in_foreground()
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
    size = np.array([width, above + steps.sum() + line])
    (left, bottom), size, placement = _place(panel, x, y, size, just, inset)
    width, height = size

    start = centring + char + (np.cumsum(widths) - widths)[column]
    level = height - above - line / 2 - (np.cumsum(steps) - steps / 2)[row]
    stroke_start, stroke_end = start + swatch + shift, start + swatch + shift + stroke
    if plot:
        key = LegendPanel(panel, size, base["xpd"], frameon=has_frame, **placement)
        _draw_frame(key, frame)
        if swatches:
            half = line * SWATCH_HEIGHT / 2
            swatches.draw_rectangles(key, start, level - half, start + swatch, level + half, base)
        if has_lines:
            draw_segments(key, stroke_start, level, stroke_end, level, strokes)
        if pch is not None:
            draw_symbols(key, stroke_end - stroke / 2 * merged, level, symbols)
        if title is not None:
            _draw_title(key, width * title_adj, height - (line + above) / 2, title, heading)
        draw_text(key, stroke_end + gap, level, labels, words)

    def in_usr(points: Any, axis: int) -> Any:
        return panel.scaled(panel.from_points(points, axis), axis)

    (x0, x1), (y0, y1) = in_usr(left + np.array([0, width]), X), in_usr(bottom + np.array([0, height]), Y)
    box = RList([x1 - x0, y1 - y0, x0, y1], ["w", "h", "left", "top"])
    places = RList([in_usr(left + stroke_end + gap, X), in_usr(bottom + level, Y)], ["x", "y"])
    return invisible(RList([box, places], ["rect", "text"]))


_legend = legend  # inside the function, its name is that of an argument

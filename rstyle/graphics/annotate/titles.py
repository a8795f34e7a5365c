"""Text on a plot and in its margins."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import as_side, direction
from rstyle.graphics.marks.lettering import Pen, Placement, in_margin, reads_along, write
from rstyle.graphics.page.coordinates import is_text, log_axes, showable, xy_coords
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.open_devices import current_device, setting
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.values.attributes import names_of
from rstyle.values.coerce import NA, Numbers, as_choice, as_flag, as_number, as_vector
from rstyle.values.quoted import is_code
from rstyle.values.rlist import RList
from rstyle.values.traits import plots, traits
from rstyle.values.vector import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TITLE_ROLES = {"main": "main", "sub": "sub", "xlab": "lab", "ylab": "lab"}


def _unit_square(panel: Panel, outer: bool) -> Any:
    """The transform from 0-1 coordinates over the plot, or over all figures of the page."""
    from matplotlib.transforms import BboxTransformTo

    return BboxTransformTo(panel.box_of("inner")) if outer else panel.base.transAxes


def _margin_clipping(style: Style, outer: bool) -> str:
    return "page" if outer or style["xpd"] == "page" else "figure"


def _title_place(panel: Panel, name: str, style: Style, line: float, outer: bool) -> Placement:
    square, along = _unit_square(panel, outer), float(style["adj"][0])
    if name != "main":
        line = line if math.isfinite(line) else style["mgp"][0] + (name == "sub")
        return replace(in_margin(square, 2 if name == "ylab" else 1, along, line, 0), across=along)
    device = current_device()
    if math.isfinite(line):
        return Placement(along, 1, square, (0, line * device.line), along)
    if outer:
        regions = device.regions()
        margin = regions.page.top - regions.inner.top
    else:
        margin = device.geometry.margin_inches(device.line / 72)[2]
    return Placement(along, 1, square, (0, margin * 72 / 2), along, 0.5)


def draw_titles(panel: Panel, style: Style, line: float = NA, outer: bool = False) -> None:
    """Draw those of main, sub, xlab and ylab that the style has, as the Axes' own where these are free."""
    ax, clipping = panel.base, _margin_clipping(style, outer)
    slots = {"main": ax.title, "xlab": ax.xaxis.label, "ylab": ax.yaxis.label}
    for name, role in TITLE_ROLES.items():
        if not (label := style[name]):
            continue
        pen, slot = Pen.of(style, role), None if outer else slots.get(name)
        place = _title_place(panel, name, style, line, outer)
        if slot and panel.borrowed and math.isnan(line):  # matplotlib knows best where there is room
            pen.dress(slot, label)
            continue
        if slot is None or slot.get_text():
            write(panel, label, place, pen, clipping)
            continue
        if name == "main":
            ax.set_title("", loc="center", y=1)
            slot.set(transform=place.prepare(panel, slot, label, pen), x=place.x)
        else:
            ruler = ax.xaxis if name == "xlab" else ax.yaxis
            ruler.set_label_coords(place.x, place.y, place.prepare(panel, slot, label, pen))
        slot.set(clip_box=panel.box_of(clipping), clip_on=True)


@plots
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: float = NA,
    outer: bool = False,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add titles to the plot, on margin line `line` if given, or with `outer` to the whole page.

    A title may be a list of its text and its own `cex`, `col` and `font`.

    >>> plot(seq(1, 9), ann=False); title("Nine points", xlab="position", col_main="blue")
    """
    style = Style(title, pars, ax=ax)
    distance, is_outer = as_number(line, "line"), as_flag(outer, "outer")
    panel = current_panel(style)
    for name, label in {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}.items():
        look = {}
        if isinstance(label, RList) and not is_code(label):
            fields = dict(zip(names_of(label) or [""] * len(label), label, strict=True))
            look = {f"{key}_{TITLE_ROLES[name]}": fields.pop(key, None) for key in ("cex", "col", "font")}
            label = list(fields.values())
        draw_titles(panel, style.but(**look, **{name: label}), distance, is_outer)


def draw_text(
    panel: Panel, x: Any, y: Any, labels: Any, style: Style, pos: Any = NA, offset: float = 0.5
) -> None:
    """Write labels at points. All are recycled, as are the style's `cex`, `col` and `font`."""
    x, y, pos = panel.shown(np.ravel(x), X), panel.shown(np.ravel(y), Y), np.ravel(pos)
    across, up = np.append(style["adj"], [NA, NA])[:2]
    gap = offset * LINE_SPACING * current_device().pointsize * setting("cex")
    by_position = {
        1: ((0, -gap), 0.5, 5 / 6),
        2: ((-gap, 0), 1, 1 / 3),
        3: ((0, gap), 0.5, 0),
        4: ((gap, 0), 0, 1 / 3),
    }
    for index in range(max(x.size, len(labels)) if x.size else 0):
        alignment = by_position.get(
            pos[index % pos.size], ((0, 0), 0.5 if math.isnan(across) else across, up)
        )
        place = Placement(x[index % x.size], y[index % y.size], panel.coordinates, *alignment, style["srt"])
        write(panel, labels[index % len(labels)], place, Pen.of(style.for_item(index)), style["xpd"])


@plots
def text(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Numbers | None = None,
    pos: Numbers | None = None,
    offset: float = 0.5,
    *,
    cex: Numbers | None = 1,
    col: Any = None,
    font: Numbers | None = None,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Write labels at points of the plot: by default their numbers, centred.

    `pos` puts a label below (1), left of (2), above (3) or right of (4) its point, `offset` lines
    away. Otherwise `adj` is the point of the label, from (0, 0) to (1, 1), that goes there.

    >>> plot(c(1, 2)); text(c(1, 2), c(1, 2), c("costs $1", "costs $2"), pos=c(4, 2))
    """
    style = Style(text, pars, adj=adj, cex=cex, col=col, font=font, ax=ax)
    if labels is None and y is not None and is_text(y):
        y, labels = None, y
    across, up = xy_coords(x, y, recycle=True)
    words = as_labels(np.arange(1, across.size + 1) if labels is None else labels)
    if across.size and not words:
        raise ValueError("'labels' is empty")
    sides = as_vector(NA if pos is None else pos, "pos")
    if pos is not None and not (sides.size and np.isin(sides, (1, 2, 3, 4)).all()):
        raise ValueError("'pos' must hold 1, 2, 3 or 4")
    panel = current_panel(style)
    draw_text(panel, *showable(across, up, log_axes(panel)), words, style, sides, as_number(offset, "offset"))


def _unless_na(value: Any) -> Any:
    return None if isinstance(value, float) and math.isnan(value) else value


@plots
def mtext(
    text: Any,
    side: Numbers = 3,
    line: Numbers = 0,
    outer: bool = False,
    at: Numbers = NA,
    adj: Numbers = NA,
    padj: Numbers = NA,
    cex: Numbers = NA,
    col: Any = NA,
    font: Numbers = NA,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Write in a margin of the plot, or with `outer` of the page. All arguments are recycled.

    `line` counts outwards from 0, and `at` is a coordinate along the side. As in R, `cex` is not
    multiplied by `par("cex")`.

    >>> plot(seq(1, 9)); mtext("in the right margin", side=4, line=0.5)
    """
    from matplotlib.transforms import blended_transform_factory

    style = Style(mtext, pars, cex=_unless_na(cex), col=_unless_na(col), font=_unless_na(font), ax=ax)
    given = {"side": side, "line": line, "outer": outer, "at": at, "adj": adj, "padj": padj}
    vectors: list[Any] = [as_labels(text), *(as_vector(value, name) for name, value in given.items())]
    for name, vector in zip(["text", *given], vectors, strict=True):
        if len(vector) == 0:
            raise ValueError(f"'{name}' is empty")
    panel = current_panel(style)
    for index in range(max(len(vector) for vector in [*vectors, style["cex"], style["col"], style["font"]])):
        label, edge, distance, is_outer, where, across, up = (
            vector[index % len(vector)] for vector in vectors
        )
        edge, las = as_side(edge, "side"), style["las"]
        transform = _unit_square(panel, bool(is_outer))
        if math.isnan(where):
            where = across if math.isfinite(across) and reads_along(edge, las) else 0.5
        elif not is_outer:
            parts = (panel.coordinates, transform) if edge % 2 else (transform, panel.coordinates)
            transform, where = blended_transform_factory(*parts), float(panel.shown(where, direction(edge)))
        place = in_margin(transform, edge, where, distance, las)
        place = replace(
            place,
            across=across if math.isfinite(across) else place.across,
            up=up if math.isfinite(up) else place.up,
        )
        pen = Pen.of(style.for_item(index))
        write(
            panel,
            label,
            place,
            replace(pen, size=pen.size / setting("cex")),
            _margin_clipping(style, is_outer),
        )


def draw_page_title(label: Any, line: float, style: Style) -> None:
    """Write a main title over all the page's figures."""
    look = {"cex": style["cex_main"], "font": style["font_main"], "col": style.color_codes("col_main")}
    mtext(label, 3, line, outer=True, at=0.5, **look)


def _measure(axis: int, labels: Any, units: str, style: Style) -> Any:
    pen = Pen.of(style)
    points = np.array([0.0 if label is None else pen.measure(label)[axis] for label in as_labels(labels)])
    units = as_choice(units, "units", ("user", "figure", "inches"))
    if units == "user":
        panel = current_panel(style, drawing=False)
        sizes = points * np.diff(panel.usr(axis)) / panel.length(axis)
    else:
        sizes = points / 72 / (current_device().regions().figure.size[axis] if units == "figure" else 1)
    return sizes[0] if sizes.size == 1 else Vector(sizes)


@traits(graphical=True, effects=True)
def strwidth(
    s: Any, units: str = "user", cex: float | None = None, font: int | None = None, **pars: Any
) -> Any:
    """The width of each label, in "user" coordinates, in "inches" or as a part of the "figure".

    >>> print_(strwidth("mmm", "inches") > strwidth("iii", "inches"))
    [1] TRUE
    """
    return _measure(X, s, units, Style(strwidth, pars, cex=cex, font=font))


@traits(graphical=True, effects=True)
def strheight(
    s: Any, units: str = "user", cex: float | None = None, font: int | None = None, **pars: Any
) -> Any:
    """The height of each label, in the units of `strwidth`.

    >>> print_(strheight("M", "inches"))
    [1] 0.1196667
    """
    return _measure(Y, s, units, Style(strheight, pars, cex=cex, font=font))

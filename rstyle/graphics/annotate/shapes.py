"""Shapes that are added to a plot: straight lines, segments, arrows, polygons, rectangles, grids and rugs."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import as_side, direction
from rstyle.graphics.arguments import recycled
from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.marks.strokes import draw_arrow_heads, draw_line, draw_segments, in_points
from rstyle.graphics.page.coordinates import as_positions, has_fields, log_axes, showable, xy_coords
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.parameters import one_of
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.ticks import MOST_INTERVALS, tick_positions
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Floats, Numbers, as_count, as_finite, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import plots, traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _reach(panel: Panel, axis: int, style: Style) -> Floats:
    """The ends of the region that may be drawn in, as fractions of the plot."""
    ends: Floats = panel.base.transAxes.inverted().transform(panel.box_of(style["xpd"]).get_points())[:, axis]
    return ends


def draw_rules(panel: Panel, axis: int, positions: Any, style: Style, ends: Any = None) -> None:
    """Draw lines across the plot at positions on an axis, between `ends` that are fractions of the plot."""
    start, end = _reach(panel, 1 - axis, style) if ends is None else ends
    at = panel.shown(np.ravel(positions), axis)
    if axis == X:
        draw_segments(panel, at, start, at, end, style, panel.ax.get_xaxis_transform())
    else:
        draw_segments(panel, start, at, end, at, style, panel.ax.get_yaxis_transform())


def draw_sloped_line(
    panel: Panel, intercept: float, slope: float, style: Style, untransformed: bool = False
) -> None:
    curved = untransformed and bool(log_axes(panel))
    start, end = _reach(panel, X, style) * panel.length(X)
    x = panel.from_points(np.linspace(start, end, 201 if curved else 2), X)
    y = intercept + slope * x if curved else panel.unscaled(intercept + slope * panel.scaled(x, X), Y)
    draw_line(panel, x, y, style)


def _line_of(coefficients: Any) -> Any:
    """A fit's intercept and slope. A lone coefficient is the slope, unless it is named as the intercept."""
    numbers = as_vector(coefficients, "reg")
    if numbers.size > 2:
        warn(f"only using the first two of {numbers.size} regression coefficients")
    if numbers.size == 1:
        return [numbers[0], 0] if names_of(coefficients) == ["(Intercept)"] else [0, numbers[0]]
    return numbers[:2]


@plots
def abline(
    a: Any = None,
    b: float | None = None,
    h: Numbers | None = None,
    v: Numbers | None = None,
    reg: Any = None,
    coef: Numbers | None = None,
    untf: bool = False,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add the line y = a + b x, horizontal lines at `h` and vertical lines at `v`.

    `a` alone or `coef` may hold both coefficients, and `reg` is a fit with a field `coefficients`.
    On log axes the line is straight on the page, unless `untf` asks for the original coordinates.

    >>> plot(seq(1, 9)); abline(0, 1); abline(h=c(3, 6), lty=2, col="gray")
    """
    style = Style(abline, pars, ax=ax)
    if reg is not None or has_fields(a, "coefficients"):
        fit = a if reg is None else reg
        if not has_fields(fit, "coefficients"):
            raise TypeError("'reg' must be a list with a field 'coefficients'")
        coef = _line_of(fit["coefficients"])
    elif coef is None and a is not None:
        coef = a if b is None else [as_number(a, "a"), as_number(b, "b")]
    if coef is None and b is not None:
        raise ValueError("'b' needs 'a'")
    coefficients = None if coef is None else as_finite(coef, "c(a, b)", 2)
    panel, drawn = current_panel(style), 0
    across, up = showable(as_positions(v, "v"), as_positions(h, "h"), log_axes(panel))
    if coefficients is not None:
        draw_sloped_line(panel, coefficients[0], coefficients[1], style, as_flag(untf, "untf"))
        drawn = 1
    for axis, positions in (Y, up), (X, across):
        onward = {name: np.roll(style[name], -drawn, axis=0) for name in ("col", "lty", "lwd")}
        draw_rules(panel, axis, positions, style.using(**onward))
        drawn += positions.size


def _ends(x0: Any, y0: Any, x1: Any, y1: Any) -> list[Floats]:
    if x1 is None and y1 is None:
        raise ValueError("one of 'x1' and 'y1' must be given")
    return _corners(x0=x0, y0=y0, x1=x0 if x1 is None else x1, y1=y0 if y1 is None else y1)


def _corners(**given: Any) -> list[Floats]:
    vectors = [as_positions(value, name) for name, value in given.items()]
    if len({vector.size == 0 for vector in vectors}) > 1:
        raise ValueError(f"some of {', '.join(map(repr, given))} are empty, and some are not")
    return recycled(*vectors)


def _showable_ends(panel: Panel, x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> tuple[Any, Any, Any, Any]:
    (x0, x1), (y0, y1) = showable(np.array([x0, x1]), np.array([y0, y1]), log_axes(panel))
    return x0, y0, x1, y1


@plots
def segments(
    x0: Numbers,
    y0: Numbers,
    x1: Numbers | None = None,
    y1: Numbers | None = None,
    col: Any = None,
    lty: Any = None,
    lwd: Numbers | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add segments from (x0, y0) to (x1, y1). `x1` defaults to `x0` and `y1` to `y0`; all are recycled.

    >>> plot(seq(1, 3)); segments(seq(1, 3), 1, y1=seq(1, 3), col=seq(2, 4))
    """
    style = Style(segments, pars, col=col, lty=lty, lwd=lwd, ax=ax).in_foreground()
    x0, y0, x1, y1 = _ends(x0, y0, x1, y1)
    panel = current_panel(style)
    draw_segments(panel, *_showable_ends(panel, x0, y0, x1, y1), style)


@plots
def arrows(
    x0: Numbers,
    y0: Numbers,
    x1: Numbers | None = None,
    y1: Numbers | None = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    col: Any = None,
    lty: Any = None,
    lwd: Numbers | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add arrows whose barbs are `length` inches long.

    `code` puts heads at the start (1), the end (2) or both (3).

    >>> plot(seq(1, 3)); arrows(2, 1.5, 2, 2.5, length=0.1, angle=90, code=3)  # an error bar
    """
    style = Style(arrows, pars, col=col, lty=lty, lwd=lwd, ax=ax).in_foreground()
    x0, y0, x1, y1 = _ends(x0, y0, x1, y1)
    barb, spread = (
        72 * as_finite(np.ravel(length)[:1], "length", least=0),
        as_finite(np.ravel(angle)[:1], "angle"),
    )
    heads = one_of(0, 1, 2, 3)(np.ravel(code)[:1], "code")
    panel = current_panel(style)
    x0, y0, x1, y1 = _showable_ends(panel, x0, y0, x1, y1)
    draw_segments(panel, x0, y0, x1, y1, style)
    starts, ends = in_points(panel, x0, y0), in_points(panel, x1, y1)
    if barb and heads and (short := np.abs(ends - starts) < 0.072).any():
        warn("zero-length arrow is of indeterminate angle and so skipped")
        ends[short] = np.nan
    for bit, tails, tips in (1, ends, starts), (2, starts, ends):
        if barb and heads & bit:
            draw_arrow_heads(panel, tails, tips, barb, spread, style)


@traits("nothing", effects=True, graphical=True, first="y")
def polygon(
    x: Any,
    y: Numbers | None = None,
    density: Numbers | None = None,
    angle: Numbers = 45,
    border: Any = None,
    col: Any = None,
    lty: Any = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add polygons, separated by NA: filled with `col`, or shaded with `density` lines per inch.

    >>> _ = curve(dnorm, -3, 3); x = seq(1, 3, 0.1); polygon(c(1, x, 3), c(0, dnorm(x), 0), col="gray")
    """
    style, fill = Style(polygon, pars, lty=lty, ax=ax), Fill(col, border, density, angle)
    across, up = xy_coords(x, y)
    panel = current_panel(style)
    across, up = showable(across, up, log_axes(panel))
    corners = np.column_stack([panel.shown(across, X), panel.shown(up, Y)])
    pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    shapes = [piece[~np.isnan(piece).any(axis=1)] for piece in pieces]
    fill.draw(panel, [shape for shape in shapes if len(shape) > 1], style)


@plots
def rect(
    xleft: Numbers,
    ybottom: Numbers,
    xright: Numbers,
    ytop: Numbers,
    density: Numbers | None = None,
    angle: Numbers = 45,
    col: Any = None,
    border: Any = None,
    lty: Any = None,
    lwd: Numbers | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add rectangles: filled with `col`, or shaded with `density` lines per inch. All are recycled.

    >>> plot(seq(1, 9)); rect(2, 2, 5, 5, density=10, col="red")
    """
    style, fill = Style(rect, pars, lty=lty, lwd=lwd, ax=ax), Fill(col, border, density, angle)
    left, bottom, right, top = _corners(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    panel = current_panel(style)
    fill.draw_rectangles(panel, *_showable_ends(panel, left, bottom, right, top), style)


_AS_NX: Any = object()


@traits(effects=True, visible=False)
def grid(
    nx: float | None = None,
    ny: float | None = _AS_NX,
    col: Any = "lightgray",
    lty: Any = "dotted",
    lwd: float | None = None,
    equilogs: bool = True,
    nintLog: float | None = None,
    *,
    ax: "Axes | None" = None,
) -> Any:
    """Add a grid of nx by ny cells. None puts the lines at the ticks, and NA draws none that way.

    On a log axis, `equilogs` keeps the lines to powers of ten. Gives `atx` and `aty`, invisibly.

    >>> plot(seq(1, 9)); print_(grid(None, NA).atx)
    [1] 2 4 6 8
    """
    style = Style(grid, {}, col=col, lty=lty, lwd=lwd, ax=ax)
    panel, lines = current_panel(style), []
    for axis, name, cells in (X, "nx", nx), (Y, "ny", nx if ny is _AS_NX else ny):
        at = None
        if cells is None:
            start, end, code = panel.plan(axis)
            code = 1 if panel.is_log(axis) and code > 0 and as_flag(equilogs, "equilogs") else code
            intervals = panel.intervals[axis] if nintLog is None else max(1, as_number(nintLog, "nintLog"))
            at = tick_positions((start, end, code), panel.usr(axis), panel.is_log(axis), intervals)
        elif as_number(cells, name) >= 1:
            if as_count(cells, name) > MOST_INTERVALS:
                raise ValueError(f"'{name}' must be at most {MOST_INTERVALS:,}")
            at = panel.unscaled(np.linspace(*panel.usr(axis), as_count(cells, name) + 1)[1:-1], axis)
        draw_rules(panel, axis, [] if at is None else at, style)
        lines.append(at)
    return invisible(RList(lines, ["atx", "aty"]))


@traits(effects=True, visible=False, graphical=True)
def rug(
    x: Numbers,
    ticksize: float = 0.03,
    side: int = 1,
    lwd: float = 0.5,
    col: Any = None,
    quiet: bool = False,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Mark each value with a small tick inside an edge of the plot. Gives the sorted values, invisibly.

    >>> x = c(1, 2, 2.5, 7); plot(density(x)); _ = rug(x)
    """
    style = Style(rug, pars, lwd=lwd, col=col, ax=ax).in_foreground().for_item(0)
    values, edge, size = as_vector(x, "x"), as_side(side, "side"), as_finite(ticksize, "ticksize")
    values, along = np.sort(values[np.isfinite(values)]), direction(edge)
    panel = current_panel(style)
    low, high = sorted(panel.limits(along))
    inside = values[(values >= low) & (values <= high)]
    if inside.size < values.size and not as_flag(quiet, "quiet"):
        warn("some values will be clipped")
    if abs(size) < 0.5:
        size *= min(panel.length(X), panel.length(Y)) / panel.length(1 - along)
    draw_rules(panel, along, inside, style.but(xpd=True), (0, size) if edge <= 2 else (1, 1 - size))
    return invisible(Vector(values))

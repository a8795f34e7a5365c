"""Heights on a grid, as contour lines or as coloured cells."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.contour_labels import label_contours
from rstyle.graphics.color.hcl_palettes import hcl_colors
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.color.palettes import steps
from rstyle.graphics.marks.strokes import stroke_options
from rstyle.graphics.page.coordinates import has_fields
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range, pretty
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import Floats, Numbers, as_choice, as_finite, as_flag, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.traits import plots, traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_VECTOR_CELLS = 40_000
"""A larger image goes into a PDF or SVG file as a bitmap."""


def as_grid(x: Any, y: Any, z: Any, edges_allowed: bool = False) -> tuple[Floats, Floats, Floats]:
    """The grid, and z[i, j] at (x[i], y[j]). `x` may be the matrix, or a list of all three."""
    if isinstance(x, RList | Mapping):
        x, y, z = (
            x[name] if has_fields(x, name) else given for name, given in (("x", None), ("y", y), ("z", z))
        )
    elif z is None:
        x, z = None, x
    heights = None if z is None else as_numbers(z, "z")
    if heights is None or heights.ndim != 2 or min(heights.shape) < 2 - edges_allowed:
        raise ValueError(
            "'z' must be a matrix" + ("" if edges_allowed else " of at least two rows and columns")
        )
    lines = []
    for name, given, count, unit in ("x", x, heights.shape[0], "rows"), ("y", y, heights.shape[1], "columns"):
        values = steps(0, 1, count) if given is None else as_vector(given, name)
        if values.size not in (count, count + edges_allowed):
            raise ValueError(f"'{name}' has {values.size} values, but 'z' has {count} {unit}")
        if not np.isfinite(values).all() or (np.diff(values) <= 0).any():
            raise ValueError(f"'{name}' must be finite and increasing")
        lines.append(values)
    return lines[0], lines[1], heights


def height_range(z: Floats, zlim: Numbers | None) -> Any:
    return as_finite(finite_range(z) if zlim is None else zlim, "zlim", 2)


@plots
@undone_on_error
def contour(
    x: Any = None,
    y: Numbers | None = None,
    z: Numbers | None = None,
    nlevels: int = 10,
    levels: Numbers | None = None,
    labels: Any = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    zlim: Numbers | None = None,
    labcex: float = 0.6,
    drawlabels: bool = True,
    method: str = "flattest",
    *,
    axes: bool = True,
    frame_plot: bool | None = None,
    col: Any = None,
    lty: Any = None,
    lwd: Numbers | None = None,
    add: bool = False,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw labelled contour lines of the matrix z, whose element [i, j] is the height at (x[i], y[j]).

    The `levels` default to `pretty(zlim, nlevels)`. `col`, `lty` and `lwd` are recycled over them.

    >>> x = seq(-2, 2, 0.1); contour(x, x, outer(x, x, lambda u, v: exp(-(u**2) - v**2)))
    """
    style = Style(
        contour,
        pars,
        xlim=xlim,
        ylim=ylim,
        axes=axes,
        frame_plot=frame_plot,
        col=col,
        lty=lty,
        lwd=lwd,
        ax=ax,
    )
    style, method = (
        style.in_foreground().but(cex=labcex),
        as_choice(method, "method", ("simple", "edge", "flattest")),
    )
    across, up, heights = as_grid(x, y, z)
    low, high = finite_range(heights)
    values = (
        pretty((low, high) if zlim is None else height_range(heights, zlim), nlevels)
        if levels is None
        else as_vector(levels, "levels")
    )
    if not np.isfinite(values).all():
        raise ValueError("'levels' must be finite")
    names = (
        [as_text(level) for level in values]
        if labels is None
        else [label or "" for label in as_labels(labels) or [""]]
    )

    adding = as_flag(add, "add")
    panel = current_panel(style) if adding else start_plot(style, across[[0, -1]], up[[0, -1]])
    if low >= high:
        warn("all z values are equal" if low == high else "all z values are NA")
    elif values.size:
        values, order = np.unique(values, return_index=True)
        style = style.for_item(order)
        look = stroke_options(style, order.size)
        with panel.limits_held():
            lines = panel.ax.contour(
                across,
                up,
                np.ma.masked_invalid(heights.T),
                values,
                colors=look.pop("edgecolors"),
                linestyles="solid",
            )
        lines.set(**look, zorder=panel.zorder, clip_box=panel.box_of(style["xpd"]))
        if as_flag(drawlabels, "drawlabels"):
            label_contours(panel, lines, [names[i % len(names)] for i in order], method, style)
    if not adding:
        finish_plot(panel, style)


def _cell_edges(values: Floats, count: int) -> Any:
    """The edges of `count` cells, given those edges or the cells' middles."""
    if values.size > count:
        return values
    if count == 1:
        return values + np.array([-1, 1]) * (0.4 * abs(values[0]) or 1)
    half = np.diff(values) / 2
    return np.concatenate([values[:1] - half[0], values[:-1] + half, values[-1:] + half[-1]])


def _color_numbers(
    z: Floats, count: int, zlim: Numbers | None, breaks: Numbers | None, oldstyle: bool
) -> Any:
    """Which of `count` colours each cell gets, masked where it gets none."""
    if breaks is not None:
        edges = np.sort(as_vector(breaks, "breaks"))
        if edges.size != count + 1:
            raise ValueError("'breaks' must have one more element than 'col'")
        numbers = np.where(z == edges[0], 0, np.searchsorted(edges, z) - 1)
    else:
        low, high = height_range(z, zlim)
        if low > high:
            raise ValueError("'zlim' must be increasing")
        if low == high:
            low, high = low + np.array([-1, 1]) * (0.4 * abs(low) or 1)
        fraction = (z - low) / (high - low)
        numbers = np.floor((count - 1) * fraction + 0.5 if oldstyle else (count - 1e-5) * fraction + 1e-7)
    return np.ma.masked_where(~((numbers >= 0) & (numbers < count)), np.nan_to_num(numbers).clip(0, count))


@traits("nothing", effects=True, graphical=True, shows={"x": "xlab", "y": "ylab"})
@undone_on_error
def image(
    x: Any = None,
    y: Numbers | None = None,
    z: Numbers | None = None,
    zlim: Numbers | None = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    col: Any = None,
    add: bool = False,
    xaxs: str = "i",
    yaxs: str = "i",
    xlab: Any = None,
    ylab: Any = None,
    breaks: Numbers | None = None,
    oldstyle: bool = False,
    useRaster: bool | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Colour a cell for each element of z. `x` and `y` are the cells' middles, or their edges.

    The colours `col` divide `zlim` equally, or lie between `breaks`. Cells outside stay empty.

    >>> x = seq(1, 9); image(x, x, outer(x, x), col=heat_colors(12))
    """
    from matplotlib.colors import ListedColormap

    style = Style(image, pars, xlim=xlim, ylim=ylim, xaxs=xaxs, yaxs=yaxs, xlab=xlab, ylab=ylab, ax=ax)
    if z is not None and x is not None and y is not None:
        style = style.or_else(xlab=argument_text("image", 0, "x"), ylab=argument_text("image", 1, "y"))
    across, up, heights = as_grid(x, y, z, edges_allowed=True)
    across, up = _cell_edges(across, heights.shape[0]), _cell_edges(up, heights.shape[1])
    colors = as_colors(hcl_colors(12, "YlOrRd", rev=True) if col is None else col, "col")
    numbers = _color_numbers(heights, len(colors), zlim, breaks, as_flag(oldstyle, "oldstyle"))

    adding = as_flag(add, "add")
    panel = current_panel(style) if adding else start_plot(style, across[[0, -1]], up[[0, -1]])
    with panel.limits_held():
        cells = panel.ax.pcolormesh(
            across,
            up,
            numbers.T,
            shading="flat",
            cmap=ListedColormap(colors),
            vmin=-0.5,
            vmax=len(colors) - 0.5,
        )
    as_bitmap = heights.size > MOST_VECTOR_CELLS if useRaster is None else as_flag(useRaster, "useRaster")
    cells.set(zorder=panel.zorder, rasterized=as_bitmap, clip_box=panel.box_of(style["xpd"]))
    if not adding:
        finish_plot(panel, style)

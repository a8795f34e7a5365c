"""Heights on a grid as coloured bands, with a key."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis, box
from rstyle.graphics.annotate.shapes import rect
from rstyle.graphics.annotate.titles import draw_titles
from rstyle.graphics.color.hcl_palettes import hcl_colors
from rstyle.graphics.color.models import hex_codes
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.settings import layout, par, restoring
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import require_own_page, start_plot
from rstyle.graphics.plots.grids import as_grid, height_range
from rstyle.maths.pretty import pretty
from rstyle.values.coerce import Numbers, as_flag, as_vector
from rstyle.values.traits import traits

Drawing = Callable[[], Any] | None


@traits(
    "nothing",
    effects=True,
    graphical=True,
    calls={"color_palette": "number"},
    lazy=dict.fromkeys(("plot_title", "plot_axes", "key_title", "key_axes"), ""),
)
@undone_on_error
def filled_contour(
    x: Any = None,
    y: Numbers | None = None,
    z: Numbers | None = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    zlim: Numbers | None = None,
    levels: Numbers | None = None,
    nlevels: int = 20,
    color_palette: Callable[[int], Any] | None = None,
    col: Any = None,
    plot_title: Drawing = None,
    plot_axes: Drawing = None,
    key_title: Drawing = None,
    key_axes: Drawing = None,
    key_border: Any = None,
    asp: float | None = None,
    xaxs: str = "i",
    yaxs: str = "i",
    las: int = 1,
    axes: bool = True,
    frame_plot: bool | None = None,
    **pars: Any,
) -> None:
    """Fill a page with the bands between the contour lines of z, and a key to their colours.

    `plot_title`, `plot_axes`, `key_title` and `key_axes` are functions that draw those parts. To add to the
    plot, draw in `plot_axes`.

    >>> x = seq(-2, 2, 0.1); filled_contour(x, x, outer(x, x), plot_axes=lambda: (axis(1), points(0, 0)))
    """
    style = Style(filled_contour, pars, xlim=xlim, ylim=ylim, asp=asp, xaxs=xaxs, yaxs=yaxs)
    require_own_page(style, "filled_contour")
    across, up, heights = as_grid(x, y, z)
    cuts = as_vector(pretty(height_range(heights, zlim), nlevels) if levels is None else levels, "levels")
    if cuts.size < 2 or not np.isfinite(cuts).all() or (np.diff(cuts) <= 0).any():
        raise ValueError("'levels' must be two or more increasing numbers; is 'z' constant?")
    if col is None:
        col = color_palette(cuts.size - 1) if color_palette else hcl_colors(cuts.size - 1, "YlOrRd", rev=True)
    colors, axes = np.resize(as_colors(col, "col"), (cuts.size - 1, 4)), as_flag(axes, "axes")

    bottom, left, top, _ = par("mar")
    with restoring("mar", "las", "mfrow"):
        key_width = (3 + left) * par("csi")
        layout([[2, 1]], widths=[max(par("din")[0] - key_width, 0.1), key_width])
        par(las=las, mar=(bottom, 1, top, left))
        start_plot(Style(filled_contour, {}, xaxs="i", yaxs="i"), (0, 1), cuts[[0, -1]])
        rect(0, cuts[:-1], 1, cuts[1:], col=hex_codes(*colors.T), border=key_border)
        _draw_axes(key_axes, [4] * axes)
        box()
        if key_title:
            key_title()

        par(mar=(bottom, left, top, 1))
        panel = start_plot(style, across[[0, -1]], up[[0, -1]])
        with panel.limits_held():
            bands = panel.ax.contourf(across, up, np.ma.masked_invalid(heights.T), cuts, colors=colors)
        bands.set(zorder=panel.zorder, clip_box=panel.box_of(style["xpd"]))
        _draw_axes(plot_axes, [1, 2] * axes)
        if axes if frame_plot is None else as_flag(frame_plot, "frame_plot"):
            box()
        if plot_title:
            plot_title()
        else:
            draw_titles(panel, style.for_frame())


def _draw_axes(own: Drawing, sides: list[int]) -> None:
    if own:
        own()
    for side in () if own else sides:
        axis(side)

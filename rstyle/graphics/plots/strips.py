"""Strip charts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.distributions.unif import runif
from rstyle.graphics.marks.lettering import text_size
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.panel import X, Y, dropping_nonpositive
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import start_plot
from rstyle.graphics.plots.groups import as_groups, finish_groups, group_places, name_groups
from rstyle.maths.pretty import finite_range
from rstyle.values.coerce import Floats, Numbers, as_choice, as_finite, as_flag
from rstyle.values.traits import plots

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _stack_heights(values: Floats) -> tuple[Floats, Floats]:
    """The values in order, and how many equal ones come before each."""
    ordered = np.sort(values[~np.isnan(values)])
    return ordered, np.arange(float(ordered.size)) - ordered.searchsorted(ordered)


@plots
@undone_on_error
def stripchart(
    x: Any,
    method: str = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    group_names: Any = None,
    add: bool = False,
    at: Numbers | None = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    ylab: Any = None,
    xlab: Any = None,
    dlab: Any = "",
    glab: Any = "",
    log: str = "",
    pch: Any = 0,
    col: Any = None,
    cex: Numbers | None = None,
    axes: bool = True,
    frame_plot: bool | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw each sample's values along a line. Equal ones "overplot", or "jitter" at random, or "stack".

    `x` is a vector or a list of them. `dlab` and `glab` title the axes of the data and of the groups.

    `x` may also be a formula such as "y ~ group".

    >>> stripchart(list_(a=c(1, 2, 2, 3), b=c(2, 4)), method="stack", pch=19)
    """
    style = Style(
        stripchart, pars, xlim=xlim, ylim=ylim, xlab=xlab, ylab=ylab, log=log, pch=pch, col=col, cex=cex
    )
    style = style.but(axes=axes, frame_plot=frame_plot, ax=ax).in_foreground()
    method, along = (
        as_choice(method, "method", ("overplot", "jitter", "stack")),
        X if as_flag(vertical, "vertical") else Y,
    )
    groups, own_names = as_groups(x.ravel("F") if isinstance(x, np.ndarray) else x)
    count, spread = len(groups), as_finite(jitter, "jitter", least=0)
    places, names = group_places(at, count), name_groups(group_names, own_names, count, "group_names")
    groups = [dropping_nonpositive(group, "yx"[along], "yx"[along] in style["log"]) for group in groups]

    if adding := as_flag(add, "add"):
        panel = current_panel(style)
    else:
        room = {
            "overplot": (0, 0),
            "jitter": np.array([-1, 1]) * spread * (5 if count == 1 else 2),
            "stack": (-1, 1) if count == 1 else (0, 0.5),
        }
        ranges = [np.add((1, count), room[method]), finite_range(np.concatenate(groups))]
        style = style.or_else(**{"xy"[along] + "lab": glab, "yx"[along] + "lab": dlab})
        panel = start_plot(style, *ranges[:: -1 if along else 1])
    for index, (values, place) in enumerate(zip(groups, places, strict=True)):
        look, positions = style.for_item(index), np.full(values.size, place)
        if method == "jitter":
            positions = np.atleast_1d(runif(values.size, place - spread, place + spread))
        elif method == "stack":
            values, heights = _stack_heights(values)
            step = (
                as_finite(offset, "offset") * look["cex"][0] * text_size() * (LINE_SPACING if along else 0.9)
            )
            positions = panel.from_points(panel.to_points(place, along) + heights * step, along)
        across, up = (values, positions) if along else (positions, values)
        draw_xy(panel, across, up, style["type"] or "p", look)
    if not adding:
        finish_groups(panel, style, along, places, names if count > 1 else None)

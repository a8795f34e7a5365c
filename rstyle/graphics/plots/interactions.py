"""Interaction plots of two factors."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.annotate.legends import legend as draw_legend
from rstyle.graphics.annotate.titles import text
from rstyle.graphics.arguments import recycled_at
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.iteration.apply_family import tapply
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.moments import mean
from rstyle.values.coerce import Numbers, as_choice, as_flag, as_numbers
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.vectors.factors import as_factor

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SYMBOLS = tuple("1234567890abcdefghijklmnopqrstuvwxyz")


@traits(
    "nothing",
    effects=True,
    graphical=True,
    calls={"fun": "anything"},
    shows={"x_factor": "xlab", "trace_factor": "trace.label", "response": "ylab", "fun": "ylab"},
)
@undone_on_error
def interaction_plot(
    x_factor: Any,
    trace_factor: Any,
    response: Numbers,
    fun: Callable[..., Any] = mean,
    type: str = "l",
    legend: bool = True,
    trace_label: Any = None,
    fixed: bool = False,
    xlab: Any = None,
    ylab: Any = None,
    ylim: Numbers | None = None,
    lty: Any = None,
    col: Any = 1,
    pch: Any = _SYMBOLS,
    xpd: bool | None = None,
    leg_bg: Any = None,
    leg_bty: str = "n",
    xtick: bool = False,
    xaxt: str | None = None,
    axes: bool = True,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw `fun` of the response at each level of `x_factor`, with a line for each level of `trace_factor`.

    The legend lists the lines as they end, from the top, or if `fixed` in the order of their levels.

    >>> interaction_plot(c(1, 2, 1, 2), c("a", "a", "b", "b"), c(3, 5, 4, 9))
    """
    across, traces = as_factor(x_factor), as_factor(trace_factor)
    cells = as_numbers(tapply(response, RList([across, traces]), fun), "fun")
    type, count = as_choice(type, "type", ("l", "p", "b", "o", "c")), len(traces.levels)
    looks = {"lty": np.arange(count, 0, -1) if lty is None else lty, "col": col, "pch": pch}
    summary = "mean" if fun is mean else argument_text("interaction_plot", 3, "fun")
    style = Style(
        interaction_plot, pars | looks, xlab=xlab, ylab=ylab, ylim=ylim, xaxt=xaxt, axes=axes, ax=ax
    ).or_else(
        xlab=argument_text("interaction_plot", 0, "x_factor"),
        ylab=f"{summary} of  {argument_text('interaction_plot', 2, 'response')}",
    )
    at = np.arange(1.0, len(cells) + 1)
    with contextlib.suppress(ValueError):  # ordered levels that are numbers stand at those numbers
        at = np.array(across.levels, float) if across.ordered else at
    (left, right), (low, high) = finite_range(at), style.get("ylim", finite_range(cells))
    spread, has_legend = right - left, as_flag(legend, "legend")
    room = 0.2 + 0.02 * max(map(len, traces.levels)) if has_legend else 0.2 / at.size
    panel = start_plot(style, (left - 0.2 / at.size * spread, right + room * spread), (low, high))
    for trace in range(count):
        draw_xy(panel, at, cells[:, trace], type, style.for_item(trace))
    finish_plot(panel, style, sides=(2,))
    if style["axes"]:
        draw_axis(
            panel, 1, style.for_frame(), AxisOptions(at, as_labels(across.levels), as_flag(xtick, "xtick"))
        )
    if has_legend:
        order = np.arange(count) if as_flag(fixed, "fixed") else np.argsort(-cells[-1], kind="stable")
        heading = (
            f"  {argument_text('interaction_plot', 1, 'trace_factor')}"
            if trace_label is None
            else trace_label
        )
        shown = ["col", *["lty"] * (type != "p"), *["pch"] * (type in "pbo")]
        keys = {name: recycled_at(looks[name], order) for name in shown}
        place: dict[str, Any] = {"xpd": True if xpd is None else xpd, "ax": panel.ax}
        text(right + 0.05 * spread, high - 0.05 * (high - low), heading, adj=(0, 0.5), **place)
        names = [traces.levels[trace] for trace in order]
        draw_legend(
            right + 0.05 * spread, high - 0.1 * (high - low), names, bty=leg_bty, bg=leg_bg, **keys, **place
        )

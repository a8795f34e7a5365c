"""The response at each level of each factor of an experiment."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.frames.construction import is_data_frame
from rstyle.frames.model_frames import build_model
from rstyle.graphics.annotate.shapes import segments
from rstyle.graphics.annotate.titles import mtext, text
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.iteration.apply_family import tapply
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.moments import mean
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_number, as_vector
from rstyle.values.traits import traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@traits(
    "nothing", effects=True, graphical=True, calls={"fun": "anything"}, shows={"y": "ylab", "fun": "ylab"}
)
@undone_on_error
def plot_design(
    x: Any,
    y: Any = None,
    fun: Callable[..., Any] = mean,
    data: Any = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Mark `fun` of the response at the levels of each factor, and draw a line at `fun` of it all.

    `x` is a formula, or a data frame of factors. Then the response is `y`, or else its one numeric column.

    >>> plot_design("y ~ g", data=data_frame(g=gl(2, 2), y=c(3, 5, 4, 9)))
    """
    frame = as_value(x) if is_data_frame(x) else build_model(x, data).frame
    columns = dict(zip(frame._names, frame, strict=True))
    factors = {name: column for name, column in columns.items() if mode_of(column) == "factor"}
    others = [name for name, column in columns.items() if mode_of(column) == "numeric"]
    if not factors or (y is None and len(others) != 1):
        raise ValueError("plot_design() needs one numeric response, and factors to explain it")
    name, y = (others[0], columns[others[0]]) if y is None else (argument_text("plot_design", 1, "y"), y)
    tables = [tapply(y, factor, fun) for factor in factors.values()]
    heights, overall = [as_vector(table, "fun") for table in tables], as_number(fun(y), "fun")
    summary = "mean" if fun is mean else argument_text("plot_design", 2, "fun")
    style = Style(plot_design, pars, ax=ax).or_else(xlab="Factors", ylab=f"{summary} of {name}")
    panel = start_plot(style, (0, len(factors) + 1), finite_range(np.concatenate([[overall], *heights])))
    pen: dict[str, Any] = {name: style[name] for name in ("col", "lty", "lwd") if name in style} | {
        "ax": panel.ax
    }
    segments(0.5, overall, len(factors) + 0.5, overall, **pen)
    for at, (table, levels) in enumerate(zip(tables, heights, strict=True), 1):
        segments(at, np.nanmin(levels), at, np.nanmax(levels), **pen)
        segments(at - 0.05, levels, at + 0.05, levels, **pen)
        text(np.full(levels.size, at - 0.1), levels, dimnames_of(table)[0], adj=1, ax=panel.ax)
    mtext(list(factors), 1, at=np.arange(1, len(factors) + 1), cex=par("cex"), ax=panel.ax)
    finish_plot(panel, style, sides=(2,))

"""How `plot`, `lines` and `points` draw values other than coordinates."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.annotate.shapes import draw_rules
from rstyle.graphics.marks.strokes import draw_segments, draw_xy
from rstyle.graphics.marks.symbols import draw_symbols
from rstyle.graphics.page.coordinates import showable
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import X, Y
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.curves import graph
from rstyle.graphics.plots.frames import finish_plot, scatter_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.summaries.ecdf import Ecdf
from rstyle.summaries.steps import Steps
from rstyle.values.coerce import Floats, as_flag, as_vector
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

MOST_STEP_POINTS = 1000


def plot_function(
    x: Callable[..., Any], style: Style, from_: Any = None, to: Any = None, n: int = 101, add: bool = False
) -> Any:
    if "xlim" not in style:  # unlike `curve`, also when adding
        from_, to = 0 if from_ is None else from_, 1 if to is None else to
    return graph(x, from_, to, n, add, style)


@method("plot", "density")
def plot_density(x: RList, style: Style, zero_line: bool = True) -> None:
    style = style.or_else(type="l", xlab=f"N = {x.n}   Bandwidth = {x.bw:.4g}", ylab="Density")
    panel = scatter_plot(
        x.x, x.y, style if "main" in style else style.but(main=str(x.call).replace(".default(", "(", 1))
    )
    if as_flag(zero_line, "zero_line"):
        draw_rules(panel, Y, 0, style.for_guides().but(col="gray", lwd=0.25))


@method("plot", "stepfun")
@method("lines", "stepfun")
def plot_steps(
    x: Ecdf | Steps,
    style: Style,
    verticals: bool | None = None,
    do_points: bool | None = None,
    col_01line: Any = "gray70",
    col_points: Any = None,
    cex_points: float | None = None,
    col_hor: Any = None,
    col_vert: Any = None,
    add: bool = False,
) -> None:
    knots, is_ecdf = x.knots, isinstance(x, Ecdf)
    levels, heights = np.append(0, x.heights) if isinstance(x, Ecdf) else x.levels, np.asarray(x(knots))
    if adding := as_flag(add, "add"):
        panel = current_panel(style)
    else:
        finite = knots[np.isfinite(knots)]
        low, high = finite_range(finite)
        margin = (
            max(0.08 * (high - low), float(np.median(np.diff(finite)))) if finite.size > 1 else abs(low) / 16
        )
        style = style.or_else(main=x.call, xlab="x", ylab="Fn(x)" if is_ecdf else "f(x)")
        panel = start_plot(style, (low - margin, high + margin), finite_range(levels))
    left, right = sorted(panel.limits(X))
    edges = np.concatenate([[left], knots, [right]]).clip(left, right)
    shown = edges[:-1] < edges[1:]
    draw_segments(
        panel, edges[:-1][shown], levels[shown], edges[1:][shown], levels[shown], style.but(col=col_hor)
    )
    if not is_ecdf if verticals is None else as_flag(verticals, "verticals"):
        draw_segments(panel, knots, levels[:-1], knots, levels[1:], style.but(col=col_vert))
    if knots.size < MOST_STEP_POINTS if do_points is None else as_flag(do_points, "do_points"):
        draw_symbols(
            panel,
            knots,
            heights,
            style.or_else(pch=19 if is_ecdf else 1).but(col=col_points, cex=cex_points).without("lwd"),
        )
    if is_ecdf:
        draw_rules(panel, Y, [0, 1], style.for_guides().but(col=col_01line, lty=2))
    if not adding:
        finish_plot(panel, style)


def table_points(x: Vector) -> tuple[Floats, Floats, bool]:
    """Where a table's categories go, their counts, and whether the categories are numbers."""
    if x.ndim != 1 or x.size == 0:
        raise ValueError(
            "only a table with one dimension and some counts can be drawn as spikes; try barplot()"
        )
    counts = as_vector(x, "x")
    try:
        return np.array(x.names or ["no number"], dtype=float), counts, True
    except ValueError:
        return np.arange(1.0, x.size + 1), counts, False


@method("plot", "table")
def plot_table(x: Vector, style: Style) -> None:
    at, counts, numeric = table_points(x)
    style = style.or_else(type="h", lwd=2, xlab=x.dimlabels, frame_plot=numeric)
    at, counts = showable(at, counts, style["log"])
    low, high = finite_range(counts)
    panel = start_plot(style, finite_range(at), (low if "y" in style["log"] else 0, high))
    draw_xy(panel, at, counts, style["type"], style)
    finish_plot(panel, style, sides=(2,))
    if style["axes"]:
        draw_axis(panel, 1, style.for_frame(), AxisOptions(at, as_labels(x.names) if x.names else True))

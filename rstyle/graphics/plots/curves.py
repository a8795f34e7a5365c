"""Graphs of functions."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.coordinates import log_axes, showable
from rstyle.graphics.page.current_plot import current_panel, existing_panel
from rstyle.graphics.page.panel import Panel, X
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.maths.pretty import evenly_spaced
from rstyle.printing.argument_text import ArgumentText, argument_text
from rstyle.values.coerce import Numbers, as_count, as_finite, as_flag, as_vector
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _data_range(panel: Panel) -> Any:
    """The x range that the plot was made for, before it was padded."""
    start, end = panel.usr(X)
    padding = (end - start) / 27 if panel.x_is_padded else 0
    return panel.unscaled(np.array([start + padding, end - padding]), X)


def graph(function: Callable[..., Any], from_: Any, to: Any, n: Any, add: Any, style: Style) -> Any:
    """Evaluate the function on a grid, and draw it as a new plot or on the current one."""
    adding = existing_panel() is not None if add != add else as_flag(add, "add")
    panel = current_panel(style) if adding else None
    ends = style["xlim"] if "xlim" in style else _data_range(panel) if panel else (0, 1)
    start = ends[0] if from_ is None else as_finite(from_, "from_")
    end = ends[1] if to is None else as_finite(to, "to")
    count = as_count(n, "n")
    if count < 1:
        raise ValueError("'n' must be at least 1")
    if "x" in (log_axes(panel) if panel and "log" not in style else style["log"]):
        if min(start, end) <= 0:
            raise ValueError("'from_' and 'to' must be positive with log='x'")
        x = np.exp(evenly_spaced(np.log(start), np.log(end), count - 1))
    else:
        x = evenly_spaced(start, end, count - 1)
    with np.errstate(all="ignore"):  # a pole gives Inf silently, as in R
        y = as_vector(function(Vector(x.copy())), "the function's value")
    if y.size != count:
        raise ValueError(f"the function gave {y.size} values for {count} points; wrap it in Vectorize()")
    if panel:
        draw_xy(panel, *showable(x, y, log_axes(panel)), style["type"] or "l", style)
    else:
        scatter_plot(x, y, style.or_else(type="l"))
    return invisible(RList([x, y], ["x", "y"]))


def _formula(function: Callable[..., Any], text: ArgumentText, xname: str) -> str:
    """A lambda's body, or a call of the function by its name."""
    node = text.node()
    if isinstance(node, ast.Lambda):
        return str(text)
    name = getattr(function, "__name__", "") if node is None else str(text)
    return f"{name}({xname})" if name and name != "<lambda>" else str(text)


@traits(
    "list",
    effects=True,
    visible=False,
    graphical=True,
    calls={"expr": "vector"},
    lazy={"expr": "x"},
    shows={"expr": "ylab"},
)
@undone_on_error
def curve(
    expr: Callable[..., Any],
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: Any = False,
    type: str = "l",
    xname: str = "x",
    xlab: Any = None,
    ylab: Any = None,
    log: str | None = None,
    xlim: Numbers | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Draw a vectorised function at n points from `from_` to `to`, and give their `x` and `y` invisibly.

    The range defaults to `xlim`, then to that of the plot being added to, then to 0 and 1.
    `add=NA` adds if there is a plot.

    >>> print_(curve(lambda x: x**2 * (1 - x), 0, 1, n=3).y)
    [1] 0.000 0.125 0.000
    """
    if not callable(expr):
        raise TypeError("'expr' must be a function, such as `lambda x: x**2`")
    style = Style(curve, pars, type=type, xlab=xlab, ylab=ylab, log=log, xlim=xlim, ax=ax).or_else(xlab=xname)
    if ylab is None and add is not True:
        style = style.but(ylab=_formula(expr, argument_text("curve", 0, "expr"), xname))
    return graph(expr, from_, to, n, add, style)

"""`lines` and `points`, which choose how to add to a plot by the kind of value."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.coordinates import log_axes, showable, xy_coords
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.keywords import passes_on, split_keywords
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.histograms import plot_histogram
from rstyle.graphics.plots.methods import plot_steps, table_points
from rstyle.values.coerce import Numbers
from rstyle.values.generics import inherits, own_method
from rstyle.values.traits import plots

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _add(
    function: Callable[..., Any], x: Any, y: Any, type: str | None, default_type: str, pars: dict[str, Any]
) -> None:
    if y is None and (method := own_method("lines", x)):
        options, pars = split_keywords(method, pars)
        method(x, Style(function, pars), **options | {"add": True})
        return
    style = Style(function, pars, type=type)
    if y is None and inherits(x, "table"):
        x, y, _ = table_points(x)
        style = style.or_else(type="h", lwd=2)
    across, up = xy_coords(x, y)
    panel = current_panel(style)
    draw_xy(panel, *showable(across, up, log_axes(panel)), style["type"] or default_type, style)


@plots
def lines(
    x: Any, y: Numbers | None = None, type: str | None = None, *, ax: "Axes | None" = None, **pars: Any
) -> None:
    """Add a line through points, given as to `plot`, or add a density, table, histogram or ecdf.

    NA breaks the line. The limits of the plot do not move.

    >>> set_seed(1); x = rnorm(100); _ = hist(x, freq=False); lines(density(x), col="red", lwd=2)
    """
    _add(lines, x, y, type, "l", pars | {"ax": ax})


@plots
def points(
    x: Any, y: Numbers | None = None, type: str | None = None, *, ax: "Axes | None" = None, **pars: Any
) -> None:
    """Add points, given as to `plot`. `pch`, `col`, `bg`, `cex` and `lwd` are recycled over them.

    >>> plot(seq(1, 9), type="n"); points(seq(1, 9), pch=seq(1, 9), col=seq(1, 9))
    """
    _add(points, x, y, type, "p", pars | {"ax": ax})


passes_on("lines", plot_histogram, plot_steps)

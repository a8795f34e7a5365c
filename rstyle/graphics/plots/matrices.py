"""The columns of a matrix, together in one plot."""

import string
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.coordinates import as_columns, log_axes, showable
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.parameters import as_plot_type, items
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import NA, Numbers, as_flag
from rstyle.values.traits import plots, traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMN_SYMBOLS = "1234567890" + string.ascii_letters


def _draw_columns(x: Any, y: Any, type: Any, pch: Any, add: bool, style: Style, lend: Any = None) -> None:
    if x is None and y is None:
        raise ValueError("at least one of 'x' and 'y' must be given")
    up = as_columns(x, "x") if y is None else as_columns(y, "y")
    across = as_columns(np.arange(1, len(up) + 1) if x is None or y is None else x, "x")
    if len(across) != len(up):
        raise ValueError(f"'x' and 'y' must have the same number of rows, not {len(across)} and {len(up)}")
    counts = across.shape[1], up.shape[1]
    if min(counts) > 1 and counts[0] != counts[1]:
        raise ValueError("'x' and 'y' must have one column, or the same number of columns")
    kinds = [as_plot_type(kind, "type") for kind in (type if isinstance(type, str) else items(type))]
    if not kinds:
        raise ValueError("'type' is empty")
    pch = COLUMN_SYMBOLS if pch is None else pch
    style = style.but(pch=list(pch) if isinstance(pch, str) else pch)

    styles = [style.but(lend=end) for end in items(lend) or [None]]

    panel = current_panel(style) if add else None
    across, up = showable(across, up, log_axes(panel) if panel else style["log"])
    panel = panel or start_plot(style, finite_range(across), finite_range(up))
    for column in range(max(counts)):
        kind, look = kinds[column % len(kinds)], styles[column % len(styles)].for_item(column)
        draw_xy(panel, across[:, column % counts[0]], up[:, column % counts[1]], kind, look)
    if not add:
        finish_plot(panel, style, shown=(None, x) if y is None else (x, y))


@traits("nothing", effects=True, graphical=True, shows={"x": "xlab ylab", "y": "ylab"})
@undone_on_error
def matplot(
    x: Any = None,
    y: Any = None,
    type: Any = "p",
    lty: Any = range(1, 6),
    lwd: Numbers = 1,
    lend: Any = None,
    pch: Any = None,
    col: Any = range(1, 7),
    cex: Numbers | None = None,
    bg: Any = NA,
    xlab: Any = None,
    ylab: Any = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    log: str = "",
    *,
    add: bool = False,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Plot the columns of y against those of x, or against their row numbers.

    `type`, `lty`, `lwd`, `lend`, `pch`, `col`, `cex` and `bg` are recycled over the columns.

    >>> x = seq(0, 1, 0.05); matplot(x, cbind(x, x**2, x**3), type="l")
    """
    style = Style(matplot, pars, lty=lty, lwd=lwd, col=col, cex=cex, bg=bg, ax=ax)
    style = style.but(xlab=xlab, ylab=ylab, xlim=xlim, ylim=ylim, log=log)
    x_text, y_text = argument_text("matplot", 0, "x"), argument_text("matplot", 1, "y")
    style = style.or_else(
        xlab=None if x is None or y is None else x_text, ylab=x_text if y is None else y_text
    )
    _draw_columns(x, y, type, pch, as_flag(add, "add"), style, lend)


@plots
def matlines(
    x: Any = None,
    y: Any = None,
    type: Any = "l",
    lty: Any = range(1, 6),
    lwd: Numbers = 1,
    pch: Any = None,
    col: Any = range(1, 7),
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add a line for each column, as `matplot` would draw it.

    >>> x = seq(0, 1, 0.05); plot(x, x); matlines(x, cbind(x**2, x**3))
    """
    _draw_columns(x, y, type, pch, True, Style(matlines, pars, lty=lty, lwd=lwd, col=col, ax=ax))


@plots
def matpoints(
    x: Any = None,
    y: Any = None,
    type: Any = "p",
    lty: Any = range(1, 6),
    lwd: Numbers = 1,
    pch: Any = None,
    col: Any = range(1, 7),
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add points for each column, as `matplot` would draw them.

    >>> x = seq(0, 1, 0.05); plot(x, x); matpoints(x, cbind(x**2, x**3))
    """
    _draw_columns(x, y, type, pch, True, Style(matpoints, pars, lty=lty, lwd=lwd, col=col, ax=ax))

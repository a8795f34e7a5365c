"""Plots of the columns of a matrix: together in one plot, or each against each."""

import string
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.argument_text import argument_text
from rstyle.base.pretty import finite_range
from rstyle.engine.coerce import NA, Floats, Numbers, as_flag, as_numbers, as_vector
from rstyle.graphics.axes import draw_axis, draw_box
from rstyle.graphics.coordinates import column_names, log_axes, showable
from rstyle.graphics.frames import finish_plot, start_plot
from rstyle.graphics.labels import as_labels
from rstyle.graphics.lettering import Pen, Placement, write
from rstyle.graphics.panel import X, current_panel, dropping_nonpositive
from rstyle.graphics.parameters import FRAME_ARGUMENTS, as_finite, as_plot_type, items
from rstyle.graphics.plots import points
from rstyle.graphics.settings import par
from rstyle.graphics.strokes import draw_xy
from rstyle.graphics.style import Style
from rstyle.graphics.titles import mtext

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMN_SYMBOLS = "1234567890" + string.ascii_letters


def _as_columns(value: Any, name: str) -> Floats:
    numbers = as_numbers(value, name)
    if numbers.ndim > 2 or numbers.size == 0:
        raise ValueError(f"'{name}' must be a vector or a matrix, and not empty")
    return numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)


def _draw_columns(x: Any, y: Any, type: Any, pch: Any, add: bool, style: Style) -> None:
    if x is None and y is None:
        raise ValueError("at least one of 'x' and 'y' must be given")
    up = _as_columns(x, "x") if y is None else _as_columns(y, "y")
    across = _as_columns(np.arange(1, len(up) + 1) if x is None or y is None else x, "x")
    if len(across) != len(up):
        raise ValueError(f"'x' and 'y' must have the same number of rows, not {len(across)} and {len(up)}")
    counts = across.shape[1], up.shape[1]
    if min(counts) > 1 and counts[0] != counts[1]:
        raise ValueError("'x' and 'y' must have one column, or the same number of columns")
    kinds = [as_plot_type(kind, "type") for kind in (type if isinstance(type, str) else items(type))]
    pch = COLUMN_SYMBOLS if pch is None else pch
    style = style.but(pch=list(pch) if isinstance(pch, str) else pch)

    panel = current_panel(style) if add else None
    across, up = showable(across, up, log_axes(panel) if panel else style["log"])
    panel = panel or start_plot(style, finite_range(across), finite_range(up))
    for column in range(max(counts)):
        kind = kinds[column % len(kinds)]
        draw_xy(panel, across[:, column % counts[0]], up[:, column % counts[1]], kind, style.for_item(column))
    if not add:
        finish_plot(panel, style)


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

    `type`, `lty`, `lwd`, `pch`, `col`, `cex` and `bg` are recycled over the columns.

    >>> x = seq(0, 1, 0.05); matplot(x, cbind(x, x**2, x**3), type="l")
    """
    style = Style(matplot, pars, lty=lty, lwd=lwd, lend=lend, col=col, cex=cex, bg=bg, ax=ax)
    style = style.but(xlab=xlab, ylab=ylab, xlim=xlim, ylim=ylim, log=log)
    x_text, y_text = argument_text("matplot", 0, "x"), argument_text("matplot", 1, "y")
    style = style.or_else(
        xlab=None if x is None or y is None else x_text, ylab=x_text if y is None else y_text
    )
    _draw_columns(x, y, type, pch, as_flag(add, "add"), style)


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


def _chosen_columns(value: Numbers | None, name: str, count: int) -> list[int]:
    numbers = np.arange(1, count + 1) if value is None else as_vector(value, name)
    if numbers.size == 0 or not np.isin(numbers, np.arange(1, count + 1)).all():
        raise ValueError(f"'{name}' must hold column numbers from 1 to {count}")
    return [int(number) - 1 for number in numbers]


_AS_PANEL: Any = object()


def pairs(
    x: Any,
    labels: Any = None,
    panel: Callable[..., Any] = points,
    *,
    horInd: Numbers | None = None,
    verInd: Numbers | None = None,
    lower_panel: Callable[..., Any] | None = _AS_PANEL,
    upper_panel: Callable[..., Any] | None = _AS_PANEL,
    diag_panel: Callable[..., Any] | None = None,
    text_panel: Callable[..., Any] | None = _AS_PANEL,
    label_pos: float | None = None,
    line_main: float = 3,
    cex_labels: float | None = None,
    font_labels: int = 1,
    row1attop: bool = True,
    gap: float = 1,
    log: str = "",
    **pars: Any,
) -> None:
    """Fill a page with a scatter plot of each column against each other.

    `panel(x, y, **pars)` draws each one. `lower_panel` and `upper_panel` replace it on their side of
    the diagonal, where None leaves that side empty, and `diag_panel(x, **pars)` draws on the diagonal.

    >>> set_seed(1); pairs(matrix(rnorm(60), 20), labels=c("a", "b", "c"), col="blue")
    """
    style = Style(pairs, pars, log=log)
    if "ax" in style:
        raise TypeError("pairs() fills a page of its own, so it takes no 'ax'")
    columns = _as_columns(x, "x").T
    count = len(columns)
    if count < 2:
        raise ValueError("'x' must have at least two columns")
    names = (
        column_names(x) or [f"var {number + 1}" for number in range(count)]
        if labels is None
        else as_labels(labels)
    )
    if len(names) < count:
        raise ValueError(f"'labels' has {len(names)} labels for {count} columns")
    down, across = _chosen_columns(horInd, "horInd", count), _chosen_columns(verInd, "verInd", count)
    from_top = as_flag(row1attop, "row1attop")
    down = down if from_top else down[::-1]
    ranges = [finite_range(dropping_nonpositive(column, "x", bool(log))) for column in columns]
    marks = {name: value for name, value in pars.items() if name not in FRAME_ARGUMENTS}
    frame, height = (
        style.for_frame(),
        0.5 + (diag_panel is not None) / 3 if label_pos is None else as_finite(label_pos, "label_pos"),
    )

    old = par("mfrow", "cex", "mex", "mar", "oma")
    par(
        mfrow=(len(down), len(across)),
        mar=np.full(4, as_finite(gap, "gap", least=0) / 2),
        oma=(4, 4, 6 if "main" in style else 4, 4),
    )
    try:
        for row, i in enumerate(down):
            for column, j in enumerate(across):
                plot = start_plot(style, ranges[j], ranges[i])
                drawer = diag_panel if i == j else lower_panel if i > j else upper_panel
                if drawer is None and i != j:
                    continue
                draw_box(plot, frame)
                # Axes alternate around the edge, so that neighbours' labels do not meet.
                edges = {1: row == len(down) - 1 and j % 2 != from_top, 2: column == 0 and i % 2 == from_top}
                edges |= {
                    3: row == 0 and j % 2 == from_top,
                    4: column == len(across) - 1 and i % 2 != from_top,
                }
                for side in [side for side, has_axis in edges.items() if has_axis]:
                    draw_axis(plot, side, frame)
                if drawer is not None:
                    data = [columns[j]] if i == j else [columns[j], columns[i]]
                    (panel if drawer is _AS_PANEL else drawer)(*(each.copy() for each in data), **marks)
                if i == j and text_panel is not None:
                    lettering = frame.but(font=font_labels)
                    widest = max(Pen.of(lettering).extent(name or "")[0] for name in names)
                    size = cex_labels or float(np.clip(0.9 * plot.length(X) / max(widest, 1), 0.8, 2))
                    if text_panel is _AS_PANEL:
                        write(
                            plot,
                            names[i],
                            Placement(0.5, height, plot.base.transAxes, up=NA),
                            Pen.of(lettering.but(cex=size)),
                            "plot",
                        )
                    else:
                        plot.set_usr((0, 1), (0, 1), "")
                        text_panel(0.5, height, names[i], size, font_labels)
        if "main" in style:
            mtext(
                style["main"],
                3,
                line_main,
                True,
                0.5,
                cex=style["cex_main"],
                font=style["font_main"],
                col=pars.get("col_main", NA),
            )
    finally:
        par(old)

"""Plots of time series."""

from typing import Any

import numpy as np

from rstyle.graphics.annotate.titles import draw_page_title, mtext
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.coordinates import showable
from rstyle.graphics.page.keywords import as_keywords
from rstyle.graphics.page.settings import temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.matrices.binding import bind
from rstyle.printing.argument_text import argument_text
from rstyle.series.methods import aligned
from rstyle.series.times import as_ts, timed, times_of, timing
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import NA, as_choice, as_count, as_numbers
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.traits import plots
from rstyle.values.vector import Vector

_MOST_PANELS = 10


def _in_one_plot(x: Vector, style: Style) -> None:
    times, columns = times_of(x), as_numbers(x, "x").reshape(len(x), -1).T
    curves = [showable(times, column, style["log"]) for column in columns]
    panel = start_plot(style, *(finite_range(np.concatenate(part)) for part in zip(*curves, strict=True)))
    for at, (across, up) in enumerate(curves):
        draw_xy(panel, across, up, style["type"], style.for_item(at) if len(curves) > 1 else style)
    finish_plot(panel, style)


def _in_panels(x: Vector, style: Style, across: int) -> None:
    """A plot for each column, down the page, sharing the axis of time."""
    count, times = x.shape[1], times_of(x)
    down, names = -(-count // across), dimnames_of(x)[1] or [f"Series {at + 1}" for at in range(count)]
    bare = style.without("main", "xlab", "ylab", "sub").but(xlab="", ylab="")
    # The page is filled row by row, and the series go column by column.
    order = np.arange(down * across).reshape(across, down).T.ravel().tolist()
    with temporary_layout(down, across, mar=(0, 5.1, 0, 2.1), oma=(6, 0, 5, 0)):
        for at in order:
            if at >= count:
                start_plot(bare, (0, 1), (0, 1))
                continue
            shown = showable(times, as_numbers(x, "x")[:, at], style["log"])
            panel = start_plot(bare, *map(finite_range, shown))
            draw_xy(panel, *shown, style["type"], bare)
            is_lowest = at % down == down - 1 or at == count - 1
            finish_plot(panel, bare, (1, 2) if is_lowest else (2,))
            if style["ann"]:
                mtext(names[at], 2, 3)
                if is_lowest:
                    mtext(style["xlab"], 1, 3, xpd=NA)
        if style["ann"]:
            draw_page_title(style.get("main", style["ylab"]), 2, style)


@method("plot", "ts")
def plot_series(x: Vector, style: Style, plot_type: str = "multiple", nc: int | None = None) -> None:
    style = style.or_else(type="l", xlab="Time")
    count = x.shape[1] if x.ndim == 2 else 1
    if as_choice(plot_type, "plot_type", ["multiple", "single"]) == "single" or count == 1:
        return _in_one_plot(x, style)
    if count > _MOST_PANELS or "ax" in style:
        raise ValueError(f'more than {_MOST_PANELS} series, or several in one "ax", need plot_type="single"')
    _in_panels(x, style, 1 + (count > 4) if nc is None else max(as_count(nc, "nc"), 1))


@method("plot", "decomposed.ts")
def _plot_parts(x: RList, style: Style) -> None:
    parts = bind(
        [x.x, x.trend, x.seasonal, x.random], ["observed", "trend", "seasonal", "random"], by_row=False
    )
    plot_series(timed(parts, *timing(x.x)[::2]), style.or_else(main=f"Decomposition of {x.type} time series"))


@plots
@undone_on_error
def plot_ts(x: Any, *, plot_type: str = "multiple", nc: int | None = None, **pars: Any) -> None:
    """Plot any vector or matrix as `plot` does a time series: a panel for each column, in `nc` columns.

    >>> plot_ts(c(5, 7, 6)); print_(axTicks(1))
    [1] 1.0 1.5 2.0 2.5 3.0
    """
    plot_series(as_ts(x), Style(plot_ts, pars).or_else(ylab=argument_text("plot_ts", 0, "x")), plot_type, nc)


@plots
@undone_on_error
def ts_plot(*series: Any, gpars: Any = None, **pars: Any) -> None:
    """Several time series in one plot. Graphical parameters are keywords, or the list `gpars`.

    >>> ts_plot(ts(c(5, 7, 6)), ts(c(4, 5), 3), lty=c(1, 2)); print_(range_(axTicks(1)))
    [1] 1 4
    """
    if not series:
        raise TypeError("ts_plot() needs a series")
    parts, first, per_unit = aligned(list(map(as_ts, series)), union=True)
    together = timed(bind(parts, [""] * len(parts), by_row=False), first, per_unit)
    title = argument_text("ts_plot", 0, "x") if together.shape[1] == 1 else ""
    plot_series(together, Style(ts_plot, as_keywords(gpars) | pars).or_else(ylab=title), "single")

"""Histograms. Their numbers come from `summaries.histogram`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, default_ticks, draw_axis
from rstyle.graphics.annotate.titles import draw_text
from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import Y
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.histogram import histogram
from rstyle.values.coerce import Numbers, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.results import Histogram
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@method("plot", "histogram")
@method("lines", "histogram")
def plot_histogram(
    x: RList,
    style: Style,
    freq: bool | None = None,
    density: Numbers | None = None,
    angle: Numbers = 45,
    border: Any = None,
    labels: Any = False,
    add: bool = False,
) -> None:
    counting = x.equidist if freq is None else as_flag(freq, "freq")
    if counting and not x.equidist:
        warn("the AREAS in the plot are wrong -- rather use 'freq=False'")
    breaks, heights = as_vector(x.breaks, "breaks"), as_vector(x.counts if counting else x.density, "counts")
    fill = Fill(style.or_else(col="lightgray").color_codes("col"), border, density, angle)

    if adding := as_flag(add, "add"):
        panel = current_panel(style)
    else:
        style = style.or_else(xlab=x.xname, ylab="Frequency" if counting else "Density")
        style = style if "main" in style else style.but(main=f"Histogram of {x.xname}")
        low, high = finite_range(heights[heights > 0] if "y" in style["log"] else np.append(heights, 0))
        panel = start_plot(style, breaks[[0, -1]], (low / 2, high))
    # As in R, `lwd` goes to the axes and not to the bars.
    floor = -np.inf if panel.is_log(Y) else 0
    fill.draw_rectangles(panel, breaks[:-1], floor, breaks[1:], heights, style.without("lwd"))
    if labels is not False:
        texts = as_labels(np.round(heights, 3) if labels is True else labels)
        draw_text(panel, x.mids, heights, texts, style.for_frame().without("font").but(adj=(0.5, -0.5)))
    if not adding:
        finish_plot(panel, style, sides=(), framed=False)
        if style["axes"]:
            style, ticks = style.without("col", "lty"), default_ticks(panel, 2, style)
            whole = ticks[ticks == ticks.round()]
            draw_axis(panel, 1, style)
            draw_axis(panel, 2, style, AxisOptions(whole if counting and whole.size < ticks.size else None))


@traits(
    "list",
    effects=True,
    visible="not plot",
    graphical=True,
    fields={"breaks": "vector", "counts density mids": "vector"},
    shows={"x": "main xlab"},
)
@undone_on_error
def hist(
    x: Numbers,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    fuzz: float = 1e-7,
    density: Numbers | None = None,
    angle: Numbers = 45,
    col: Any = "lightgray",
    border: Any = None,
    main: Any = ...,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    xlab: Any = ...,
    ylab: Any = ...,
    axes: bool = True,
    plot: bool = True,
    labels: Any = False,
    nclass: int | None = None,
    warn_unused: bool = True,
    panel_first: Callable[[], Any] | None = None,
    *,
    prob: bool | None = None,
    add: bool = False,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Histogram:
    """Draw a histogram, and give its `breaks`, `counts`, `density` and `mids` (invisibly if it is drawn).

    `breaks` is a vector, a suggested number of classes, "Sturges", "Scott", "FD", or a function of x.
    Classes are closed on the right unless `right=False`. The heights are counts, or with `freq=False`
    (or `prob=True`, or unequal classes) densities. `main=None` draws no title.

    >>> print_(hist(c(1, 2, 2, 3, 3, 3), breaks=seq(0, 3)).counts)
    [1] 1 2 3
    """
    titles = {"main": main, "xlab": xlab, "ylab": ylab}
    style = Style(hist, pars, xlim=xlim, ylim=ylim, axes=axes, panel_first=panel_first, ax=ax)
    style = style.but(
        **{name: "" if text is None else text for name, text in titles.items() if text is not ...}
    )
    for name, wanted in ("probability", probability), ("prob", prob):
        if wanted is not None:
            if freq is not None and as_flag(freq, "freq") == as_flag(wanted, name):
                raise ValueError(f"'{name}' means `not freq`, but they disagree")
            freq = not as_flag(wanted, name)
    if nclass is not None:
        if isinstance(breaks, str) and breaks == "Sturges":
            breaks = nclass
        else:
            warn("'nclass' not used when 'breaks' is specified")

    result = histogram(x, breaks, right, include_lowest, fuzz, argument_text("hist", 0, "x"))
    if as_flag(plot, "plot"):
        plot_histogram(
            result, style.but(col=np.nan if col is None else col), freq, density, angle, border, labels, add
        )
        return cast(Histogram, invisible(result))
    given = {
        "freq": freq,
        "density": density,
        "border": border,
        "col": None if isinstance(col, str) and col == "lightgray" else col,
    }
    unused = [name for name, value in given.items() if value is not None] + [
        name for name in style.given if name != "axes"
    ]
    if unused and as_flag(warn_unused, "warn_unused"):
        warn(f"with plot=False, these arguments are not used: {', '.join(unused)}")
    return cast(Histogram, result)

"""`plot`, which chooses how to draw by the kind of value."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.frames.construction import is_data_frame
from rstyle.graphics.arguments import as_factor_if_categorical
from rstyle.graphics.page.coordinates import xy_coords, xy_labels
from rstyle.graphics.page.keywords import passes_on, split_keywords
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.bars import barplot
from rstyle.graphics.plots.boxes import boxplot
from rstyle.graphics.plots.components import has_components, screeplot
from rstyle.graphics.plots.correlograms import plot_acf
from rstyle.graphics.plots.dendrograms import plot_dendrogram, plot_tree
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.graphics.plots.histograms import plot_histogram
from rstyle.graphics.plots.methods import plot_density, plot_function, plot_steps, plot_table
from rstyle.graphics.plots.mosaics import mosaicplot
from rstyle.graphics.plots.pair_plots import pairs
from rstyle.graphics.plots.profiles import plot_profile
from rstyle.graphics.plots.residuals import plot_fit
from rstyle.graphics.plots.series import plot_series
from rstyle.graphics.plots.spines import spineplot
from rstyle.graphics.plots.strips import stripchart
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.ecdf import ecdf
from rstyle.values.atoms import as_value
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Numbers, as_flag
from rstyle.values.generics import inherits, own_method
from rstyle.values.traits import plots, traits
from rstyle.values.vector import Vector
from rstyle.vectors.factors import as_factor, factor
from rstyle.vectors.predicates import is_character

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _plot_factor(x: Factor, y: Any, pars: dict[str, Any]) -> Any:
    """Bars of a factor's counts, or at each of its levels a box of y, or the shares of a factor y."""
    if y is None:
        return barplot(Vector(np.bincount(x.codes[x.codes >= 0], minlength=len(x.levels)), x.levels), **pars)
    if isinstance(y := as_factor_if_categorical(y), Factor):
        titled: dict[str, Any] = {"xlab": "x", "ylab": "y"} | pars
        return spineplot(x, y, **titled)
    _, values = xy_coords(x, y)
    groups = [values[x.codes == code] for code in range(len(x.levels))]
    defaults: dict[str, Any] = {"names": x.levels, "xlab": "x", "ylab": "y"}
    return boxplot(groups, **defaults | pars)


@traits(
    effects=True,
    visible=False,
    graphical=True,
    lazy={"panel_first": "", "panel_last": ""},
    shows={"x": "xlab ylab", "y": "ylab"},
)
@undone_on_error
def plot(
    x: Any,
    y: Any = None,
    type: Any = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    log: str | None = None,
    lim2: bool = False,
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    ann: bool | None = None,
    axes: bool | None = None,
    frame_plot: bool | None = None,
    panel_first: Callable[[], Any] | None = None,
    panel_last: Callable[[], Any] | None = None,
    asp: float | None = None,
    xgap_axis: float | None = None,
    ygap_axis: float | None = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Start a plot of points, or of a function, density, histogram, table, ecdf, acf, factor or fit.

    The points are `x` and `y`; or from `x` alone its fields x and y, its first two columns, or its
    values by position. `type` is "p" (points), "l" (lines), "b" (both), "c" (the lines of "b"), "o"
    (both, overlaid), "h" (spikes), "s" or "S" (steps) or "n" (nothing). With `lim2`, only points that
    are finite both ways set the limits. `plot(f, from_, to)` draws a function.

    `x` may also be a formula such as "y ~ x".

    >>> plot(seq(1, 10), seq(1, 10) ** 2, type="b", pch=19, col="blue"); print_(axTicks(2))
    [1]   0  20  40  60  80 100
    """
    named = dict(type=type, xlim=xlim, ylim=ylim, log=log, asp=asp, axes=axes, ann=ann, ax=ax)  # noqa: C408
    named.update(main=main, sub=sub, xlab=xlab, ylab=ylab, xgap_axis=xgap_axis, ygap_axis=ygap_axis)
    named.update(frame_plot=frame_plot, panel_first=panel_first, panel_last=panel_last)
    pars |= {name: value for name, value in named.items() if value is not None}
    x_text, y_text = argument_text("plot", 0, "x"), argument_text("plot", 1, "y")

    if y is not None and inherits(x, "lm"):
        y, pars = None, {"which": y} | pars
    if y is None and is_data_frame(x):
        if len(frame := as_value(x)) > 2:
            return pairs(frame, **pars)
        if len(frame) == 2:
            pars = dict(zip(("xlab", "ylab"), frame._names, strict=True)) | pars
            x, y = (factor(column) if is_character(column) else column for column in frame)
        elif isinstance(frame[0], Factor) or is_character(frame[0]):
            x = as_factor(frame[0])
        else:
            return stripchart(frame[0], **pars)
    if isinstance(x := as_factor_if_categorical(x), Factor):
        return _plot_factor(x, y, pars)
    if y is None and inherits(x, "table") and x.ndim > 1:
        titled: dict[str, Any] = {"main": x_text} | pars
        return mosaicplot(x, **titled)
    if y is None and has_components(x):
        return screeplot(x, main=pars.pop("main", x_text), **pars)
    method = own_method("plot", x) if y is None else None
    defaults: dict[str, Any] = {"ylab": x_text} if method in (plot_table, plot_series) else {}
    if method is None and callable(x):
        method, defaults = plot_function, {"xlab": "x", "ylab": x_text}
        pars |= {} if y is None else {"from_": y}
        pars |= {} if isinstance(type, str | None) else {"to": pars.pop("type")}
    if method:
        options, pars = split_keywords(method, pars)
        return method(x, Style(plot, pars).or_else(**defaults), **options)

    style = Style(plot, pars)
    across, up = xy_coords(x, y)
    if as_flag(lim2, "lim2"):
        across, up = np.where(np.isfinite(across) & np.isfinite(up), [across, up], NA)
    x_title, y_title = xy_labels(x, y, x_text, y_text)
    scatter_plot(across, up, style.or_else(xlab=x_title, ylab=y_title), (None, x) if y is None else (x, y))
    return None


@plots
def plot_ecdf(x: Any, **pars: Any) -> None:
    """Plot the empirical distribution function of a sample, as `plot(ecdf(x))` does.

    >>> plot_ecdf(c(1, 2, 2, 5), verticals=True)
    """
    steps = x if inherits(x, "ecdf") else ecdf(x)
    options, pars = split_keywords(plot_steps, pars)
    plot_steps(steps, Style(plot_ecdf, pars), **options)


passes_on("plot_ecdf", plot_steps)
passes_on(
    "plot",
    plot_function,
    plot_histogram,
    plot_density,
    plot_steps,
    plot_acf,
    plot_series,
    plot_table,
    plot_tree,
    plot_dendrogram,
    plot_fit,
    plot_profile,
    keywords=("npcs", "color", "shade", "sort", "off", "dir", "breaks", "ylevels"),
)

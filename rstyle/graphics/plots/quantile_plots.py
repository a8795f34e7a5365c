"""Quantile-quantile plots."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.graphics.annotate.shapes import abline
from rstyle.graphics.color.palettes import steps
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.quantiles import ppoints, quantile
from rstyle.values.coerce import Floats, Numbers, as_finite, as_flag, as_vector
from rstyle.values.rlist import RList
from rstyle.values.traits import plots, traits
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _sorted_sample(value: Numbers, name: str) -> Floats:
    values = as_vector(value, name)
    values = np.sort(values[~np.isnan(values)])
    if values.size == 0:
        raise ValueError(f"'{name}' is empty or has only NAs")
    return values


@traits("list", effects=True, visible=False, graphical=True, fields={"x y": "vector"})
@undone_on_error
def qqnorm(
    y: Numbers,
    ylim: Numbers | None = None,
    main: Any = "Normal Q-Q Plot",
    xlab: Any = "Theoretical Quantiles",
    ylab: Any = "Sample Quantiles",
    plot_it: bool = True,
    datax: bool = False,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Plot a sample against the normal quantiles, or with `datax` the other way. Gives `x` and `y` invisibly.

    >>> print_(qqnorm(c(5, 1, 3)).x)
    [1]  0.8694238 -0.8694238  0.0000000
    """
    style, swapped = Style(qqnorm, pars, main=main, ax=ax), as_flag(datax, "datax")
    sample, count = as_vector(y, "y").copy(), _sorted_sample(y, "y").size
    normal = sample.copy()
    normal[np.argsort(sample, kind="stable")[:count]] = qnorm(ppoints(count))
    across, up = (sample, normal) if swapped else (normal, sample)
    if as_flag(plot_it, "plot_it"):
        scatter_plot(
            across,
            up,
            style.but(xlab=ylab, ylab=xlab, xlim=ylim)
            if swapped
            else style.but(xlab=xlab, ylab=ylab, ylim=ylim),
        )
    return invisible(RList([across, up], ["x", "y"]))


@plots
def qqline(
    y: Numbers,
    datax: bool = False,
    distribution: Callable[..., Any] = qnorm,
    probs: Numbers = (0.25, 0.75),
    qtype: int = 7,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Add the line through two quantiles of a sample and of a distribution, by default the quartiles.

    >>> set_seed(1); y = rnorm(30); _ = qqnorm(y); qqline(y, col="red")
    """
    Style(qqline, pars)  # so that a wrong keyword is reported under this function's name
    levels = as_finite(probs, "probs", 2)
    observed = as_vector(quantile(_sorted_sample(y, "y"), levels, type=qtype), "y")
    expected = as_finite(distribution(levels), "distribution(probs)", 2)
    (x0, x1), (y0, y1) = (observed, expected) if as_flag(datax, "datax") else (expected, observed)
    if x0 == x1:
        raise ValueError("the two quantiles on the x axis are equal, so no line goes through them")
    slope = (y1 - y0) / (x1 - x0)
    abline(y0 - slope * x0, slope, ax=ax, **pars)


@traits(
    "list",
    effects=True,
    visible=False,
    graphical=True,
    fields={"x y": "vector"},
    shows={"x": "xlab", "y": "ylab"},
)
@undone_on_error
def qqplot(
    x: Numbers,
    y: Numbers,
    plot_it: bool = True,
    xlab: Any = None,
    ylab: Any = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Plot the quantiles of two samples against each other. Gives `x` and `y` invisibly.

    >>> print_(qqplot(c(3, 1, 2), seq(10, 50, 10)).y)
    [1] 10 30 50
    """
    style = Style(qqplot, pars, xlab=xlab, ylab=ylab, ax=ax)
    samples = _sorted_sample(x, "x"), _sorted_sample(y, "y")
    count = min(sample.size for sample in samples)
    across, up = (
        np.interp(steps(1, each.size, count), np.arange(1, each.size + 1), each) for each in samples
    )
    if as_flag(plot_it, "plot_it"):
        scatter_plot(
            across,
            up,
            style.or_else(xlab=argument_text("qqplot", 0, "x"), ylab=argument_text("qqplot", 1, "y")),
        )
    return invisible(RList([across, up], ["x", "y"]))

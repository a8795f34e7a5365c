"""Autocorrelations, drawn by lag. Their numbers come from `summaries.autocorrelation`."""

import math
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.graphics.annotate.shapes import draw_rules
from rstyle.graphics.annotate.titles import draw_titles
from rstyle.graphics.marks.strokes import draw_paths
from rstyle.graphics.page.keywords import passes_on, split_keywords
from rstyle.graphics.page.panel import Y
from rstyle.graphics.page.settings import temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.summaries.autocorrelation import autocorrelation, cross_correlation
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

NARROW_MARGINS = {"mar": (3, 2, 2, 0.8), "oma": (1, 1.2, 1, 1), "mgp": (1.5, 0.6, 0)}
AXIS_TITLES = {"correlation": "ACF", "covariance": "ACF (cov)", "partial": "Partial ACF"}


def _band(x: RList, values: Floats, ci: float, moving_average: bool) -> Any:
    """Half the width of the interval in which a correlation of zero would be estimated."""
    if x.type == "covariance" or not 0 < ci < 1:
        return None
    half = qnorm((1 + ci) / 2) / math.sqrt(x.n_used)
    return half * np.sqrt(np.cumsum([1, *(2 * values[1:] ** 2)])) if moving_average else half


def _title(x: RList, i: int, j: int) -> Any:
    if x.snames is None:
        return f"Series  {x.series}"
    if x.acf.shape[1] == 1:
        return x.snames
    return x.snames[i] if i == j else f"{x.snames[i]} & {x.snames[j]}"


def _draw_correlogram(
    lags: Floats, values: Floats, band: Any, title_line: float, ci_col: Any, style: Style
) -> None:
    panel = scatter_plot(lags, values, style.without("main"))
    draw_titles(panel, style.without("xlab", "ylab", "sub"), NA if panel.borrowed else title_line)
    draw_rules(panel, Y, 0, style.for_guides())
    dashed = style.for_guides().but(col=ci_col, lty=2)
    if np.ndim(band):
        draw_paths(panel, np.tile(lags[1:], (2, 1)), np.outer([-1, 1], band[:-1]), dashed)
    elif band is not None:
        draw_rules(panel, Y, [-band, band], dashed)


@method("plot", "acf")
def plot_acf(x: RList, style: Style, ci: float = 0.95, ci_col: Any = "blue", ci_type: str = "white") -> None:
    level, count = as_number(ci, "ci"), x.acf.shape[1]
    moving_average = as_choice(ci_type, "ci_type", ("white", "ma")) == "ma" and x.lag[0, 0, 0] == 0
    bands = {
        (i, j): _band(x, x.acf[:, i, j], level, moving_average and i == j)
        for i, j in np.ndindex(count, count)
    }
    reach = [np.outer([-1, 1], band).ravel() for band in bands.values() if band is not None]
    low, high = finite_range(np.concatenate([x.acf.ravel(), *reach]))
    style = style.or_else(type="h", xlab="Lag", ylim=(low, high) if low <= high else None)
    crowded = count > 2
    with temporary_layout(count, count, **NARROW_MARGINS if crowded else {}) if count > 1 else nullcontext():
        for (i, j), band in bands.items():
            titled = style.or_else(main=_title(x, i, j), ylab="" if j else AXIS_TITLES[x.type])
            _draw_correlogram(x.lag[:, i, j], x.acf[:, i, j], band, 1 if crowded else 2, ci_col, titled)


def _shown(function: Callable[..., Any], result: RList, plot: bool, pars: dict[str, Any]) -> Any:
    options, rest = split_keywords(plot_acf, pars)
    style = Style(function, rest)
    if not as_flag(plot, "plot"):
        return result
    plot_acf(result, style, **options)
    return invisible(result)


@traits(effects=True, visible="not plot", graphical=True, shows={"x": ""})
@undone_on_error
def acf(
    x: Numbers,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    *,
    demean: bool = True,
    **pars: Any,
) -> Any:
    """Draw the "correlation", "covariance" or "partial" correlation of a series with itself, by lag.

    Gives `acf` and `lag`, invisibly if it draws. The dashed band covers a share `ci` of the estimates
    for white noise, or with `ci_type="ma"` for a moving average; `ci_col` is its colour.

    >>> print_(acf(c(1, 2, 3, 4), lag_max=2).acf[:, 0, 0])
    [1]  1.00  0.25 -0.30
    """
    return _shown(acf, autocorrelation(x, lag_max, type, demean, argument_text("acf", 0, "x")), plot, pars)


@traits(effects=True, visible="not plot", graphical=True, shows={"x": ""})
@undone_on_error
def pacf(x: Numbers, lag_max: int | None = None, plot: bool = True, **pars: Any) -> Any:
    """Draw the partial autocorrelations of a series, as `acf` does.

    >>> print_(pacf(c(1, 2, 3, 4), lag_max=1).acf[:, 0, 0])
    [1] 0.25
    """
    return _shown(
        pacf, autocorrelation(x, lag_max, "partial", True, argument_text("pacf", 0, "x")), plot, pars
    )


@traits(effects=True, visible="not plot", graphical=True, shows={"x": "", "y": ""})
@undone_on_error
def ccf(
    x: Numbers,
    y: Numbers,
    lag_max: int | None = None,
    type: str = "correlation",
    plot: bool = True,
    **pars: Any,
) -> Any:
    """Draw the correlation of x at time t + k with y at time t, for each lag k, as `acf` does.

    >>> print_(ccf(c(1, 2, 3, 4), c(1, 2, 3, 4), lag_max=1).acf[:, 0, 0])
    [1] 0.25 1.00 0.25
    """
    names = f"{argument_text('ccf', 0, 'x')} & {argument_text('ccf', 1, 'y')}"
    return _shown(ccf, cross_correlation(x, y, lag_max, type, names), plot, pars)


for _name in "acf", "pacf", "ccf":
    passes_on(_name, plot_acf)

"""Pictures of chains: traces, densities, autocorrelations and shrink factors."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.legends import legend
from rstyle.graphics.annotate.shapes import draw_rules
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.current_plot import current_panel
from rstyle.graphics.page.keywords import passes_on
from rstyle.graphics.page.panel import Panel, Y
from rstyle.graphics.page.settings import restoring, temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, scatter_plot, start_plot
from rstyle.graphics.plots.histograms import plot_histogram
from rstyle.graphics.plots.methods import plot_density
from rstyle.maths.pretty import finite_range, pretty
from rstyle.packages.coda.chains import Chains, chains_of
from rstyle.packages.coda.convergence import compared_draws, shrink_factors
from rstyle.summaries.autocorrelation import autocorrelation
from rstyle.summaries.bandwidths import bw_nrd
from rstyle.summaries.density import density
from rstyle.summaries.histogram import histogram, nclass_Sturges
from rstyle.values.coerce import Floats, as_count, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.traits import plots, traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

Rule = Callable[[Any], Any]
_SHORTEST_COMPARED = 50


@contextmanager
def _pages(variables: int, is_paired: bool, auto_layout: bool, ask: bool | None) -> Iterator[None]:
    """Lay out a figure, or a pair side by side, for each variable. Many take several pages."""
    is_crowded = variables > 6 and not 10 <= variables <= 12
    if is_paired:
        grid = variables if variables <= 4 else 4 if is_crowded else 3, 2
    else:
        grid = (3, 3) if is_crowded else (math.ceil(min(variables, 6) / 2), min(variables, 2))
    with (
        restoring(ask=ask),
        temporary_layout(*grid) if as_flag(auto_layout, "auto_layout") else nullcontext(),
    ):
        yield


def _draw_lines(x: Floats, series: list[Floats], style: Style) -> Panel:
    """One plot, with a colour and a line type for each series."""
    style = style.or_else(type="l", col=range(1, 7), lty=range(1, 6))
    panel = start_plot(style, finite_range(x), finite_range(np.concatenate(series)))
    for position, y in enumerate(series):
        draw_xy(panel, x, y, style["type"], style.for_item(position))
    finish_plot(panel, style)
    return panel


def _draw_trace(chains: Chains, j: int, name: str | None, smooth: bool, style: Style) -> None:
    style = style.or_else(xlab="Iterations", ylab="", main=name and f"Trace of {name}", col=range(1, 7))
    series = [each[:, j] for each in chains.draws]
    panel = _draw_lines(chains.iterations, series, style)
    for position, y in enumerate(series if as_flag(smooth, "smooth") else []):
        from rstyle.models.smoothing.lowess import lowess

        trend = lowess(chains.iterations, y)
        draw_xy(panel, np.asarray(trend.x), np.asarray(trend.y), "l", style.but(lty=1).for_item(position))


def _draw_bars(values: Floats, right: bool, style: Style) -> None:
    """Each bar ends at the largest value in it, or without `right` begins at the smallest."""
    distinct, classes = np.unique(values), nclass_Sturges(values)
    low, high = distinct[[0, -1]]
    inner = distinct if distinct.size <= classes else np.asarray(pretty(values, classes))
    if right:
        breaks = [low - 1, *inner[(low <= inner) & (inner < high)], high]
    else:
        breaks = [low, *inner[(low < inner) & (inner <= high)], high + 1]
    bars = histogram(values, breaks if low < high else "Sturges", right)
    plot_histogram(bars, style.without("type").or_else(xlab="").but(xaxt="n"), freq=False)
    axis(1, bars.breaks)


def _bounded_density(values: Floats, bandwidth: float) -> Any:
    """Draws that crowd against 0, or against 0 and 1, are taken to end there, and are reflected."""
    copies, top = [values], math.inf
    if not 0 <= values.min() < 2 * bandwidth:
        return density(values, bandwidth)
    copies.append(-values)
    if 0 <= 1 - values.max() < 2 * bandwidth:
        copies, top = [*copies, 2 - values], 1
    estimate = density(np.concatenate(copies), bandwidth)
    inside = (estimate.x >= 0) & (estimate.x <= top)
    estimate.x, estimate.y = estimate.x[inside], len(copies) * estimate.y[inside]
    return estimate


def _draw_density(
    chains: Chains, j: int, name: str | None, style: Style, bwf: Rule | None, marks: bool, right: bool
) -> None:
    values = np.concatenate([each[:, j] for each in chains.draws])
    if not (values := values[np.isfinite(values)]).size:
        raise ValueError(f"{chains.labels[j]!r} has no finite values")
    bandwidth = bwf(Vector(values)) if bwf else bw_nrd(values) if values.size > 1 else 0
    style = style.or_else(main=f"Density of {name}" if name else "", ylab="")
    if not (bandwidth := as_number(bandwidth, "the result of bwf")) or (values == np.floor(values)).all():
        return _draw_bars(values, as_flag(right, "right"), style)
    estimate = _bounded_density(values, bandwidth)
    estimate.n = chains.length
    plot_density(estimate, style)
    if as_flag(marks, "show_obs"):
        heights = np.full(chains.length, np.max(estimate.y) / 100)
        draw_xy(current_panel(style), chains.draws[0][:, j], heights, "h", style.for_guides())


@plots
@undone_on_error
def traceplot(
    x: Any,
    smooth: bool = False,
    col: Any = range(1, 7),
    type: str = "l",
    xlab: Any = "Iterations",
    ylab: Any = "",
    **pars: Any,
) -> None:
    """Draw each variable against the iterations, with a line for each chain, and if `smooth` its trend.

    >>> traceplot(mcmc(c(1, 4, 2, 3, 2), start=11)); print_(axTicks(1))
    [1] 11 12 13 14 15
    """
    chains, style = chains_of(x), Style(traceplot, pars, col=col, type=type, xlab=xlab, ylab=ylab)
    for j, name in enumerate(chains.labels):
        _draw_trace(chains, j, name if chains.names else None, smooth, style)


@traits("nothing", effects=True, graphical=True, calls={"bwf": "anything"})
@undone_on_error
def densplot(
    x: Any,
    show_obs: bool = True,
    bwf: Rule | None = None,
    ylim: Any = None,
    xlab: Any = None,
    ylab: Any = "",
    type: str = "l",
    main: Any = None,
    right: bool = True,
    **pars: Any,
) -> None:
    """Draw each variable's density over all chains, or a histogram if it takes whole numbers.

    `bwf` is a function from the draws to the bandwidth, and `show_obs` marks the first chain's draws. With
    `right`, a bar includes its right end.

    >>> densplot(mcmc(qnorm(ppoints(100)))); print_(axTicks(1))
    [1] -4 -2  0  2  4
    """
    chains, style = chains_of(x), Style(densplot, pars, ylim=ylim, xlab=xlab, ylab=ylab, type=type, main=main)
    for j, name in enumerate(chains.labels):
        _draw_density(chains, j, name if chains.names else None, style, bwf, show_obs, right)


@method("plot", "mcmc", "mcmc.list")
def _plot_chains(
    x: Any,
    style: Style,
    trace: bool = True,
    density: bool = True,
    smooth: bool | None = None,
    bwf: Rule | None = None,
    auto_layout: bool = True,
    ask: bool | None = None,
) -> None:
    chains, trace, density = chains_of(x), as_flag(trace, "trace"), as_flag(density, "density")
    with _pages(len(chains.labels), trace and density, auto_layout, ask):
        for j, name in enumerate(chains.labels):
            if trace:
                _draw_trace(chains, j, name, isinstance(x, RList) if smooth is None else smooth, style)
            if density:
                _draw_density(chains, j, name, style, bwf, marks=True, right=True)


passes_on("plot", _plot_chains)


@plots
@undone_on_error
def autocorr_plot(
    x: Any, lag_max: int | None = None, auto_layout: bool = True, ask: bool | None = None, **pars: Any
) -> None:
    """Draw the autocorrelations of each variable in each chain, in a layout of its own if `auto_layout`.

    >>> autocorr_plot(mcmc(c(1, 4, 2, 3, 2))); print_(axTicks(1))
    [1] 0 1 2 3 4
    """
    chains, style = chains_of(x), Style(autocorr_plot, pars)
    style = style.or_else(type="h", xlab="Lag", ylab="Autocorrelation", ylim=(-1, 1))
    last = 10 * math.log10(max(chains.length / len(chains.labels), 1)) if lag_max is None else lag_max
    with _pages(len(chains.labels), False, auto_layout, ask):
        for draws in chains.draws:
            for j, name in enumerate(chains.names or [None] * draws.shape[1]):
                values = np.ravel(autocorrelation(draws[:, j], as_count(last, "lag_max")).acf)
                scatter_plot(
                    chains.iterations[: values.size] - chains.start, values, style.or_else(main=name)
                )


@traits(effects=True, visible=False, graphical=True)
@undone_on_error
def gelman_plot(
    x: Any,
    bin_width: int = 10,
    max_bins: int = 50,
    confidence: float = 0.95,
    transform: bool = False,
    autoburnin: bool = True,
    auto_layout: bool = True,
    ask: bool | None = None,
    **pars: Any,
) -> Any:
    """Draw the factor of `gelman_diag`, and its upper limit, for ever longer beginnings of the chains.

    Gives them invisibly as `shrink`, with the iteration `last_iter` at which each ends. As in coda,
    `max_bins` alone sets their number, and `bin_width` changes nothing.

    >>> set_seed(1)
    >>> print_(gelman_plot(mcmc_list(mcmc(rnorm(100)), mcmc(rnorm(100))), max_bins=2).last_iter)
    [1]  51  76 100
    """
    chains, style = chains_of(x), Style(gelman_plot, pars)
    spare = chains.length - _SHORTEST_COMPARED
    if (bins := min(spare // chains.thin, as_count(max_bins, "max_bins"))) < 1:
        raise ValueError(f"the chains must have more than {_SHORTEST_COMPARED} draws")
    first = chains.start + _SHORTEST_COMPARED * chains.thin
    ends = np.append(first + spare // bins * chains.thin * np.arange(bins), chains.end)
    shrink = np.array(
        [shrink_factors(compared_draws(chains, at, transform, autoburnin), confidence) for at in ends]
    )
    kinds = ["median", f"{as_text(50 * (confidence + 1))}%"]
    style = style.or_else(xlab="last iteration in chain", ylab="shrink factor")
    looks = {"col": pars.get("col", (1, 2)), "lty": pars.get("lty", (1, 2))}
    with _pages(len(chains.labels), False, auto_layout, ask):
        for j, name in enumerate(chains.names or [None] * shrink.shape[1]):
            panel = _draw_lines(ends, list(shrink[:, j].T), style.or_else(main=name))
            draw_rules(panel, Y, 1, style.for_guides())
            legend(ends[-1], max(1, finite_range(shrink[:, j].ravel())[1]), kinds, bty="n", xjust=1, **looks)
    table = Vector(shrink, dimnames=(list(map(as_text, ends)), chains.names, kinds))
    return invisible(RList([table, ends], ["shrink", "last.iter"]))

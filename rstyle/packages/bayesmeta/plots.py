"""Pictures of a Bayesian meta-analysis: the estimates, the joint posterior and its two margins."""

from typing import Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.graphics.annotate.axes import axis, box
from rstyle.graphics.annotate.legends import legend
from rstyle.graphics.annotate.shapes import abline, polygon, rect, segments
from rstyle.graphics.annotate.tick_queries import axisTicks
from rstyle.graphics.annotate.titles import mtext, strwidth, text
from rstyle.graphics.annotate.titles import title as draw_title
from rstyle.graphics.color.models import gray
from rstyle.graphics.page.keywords import passes_on
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import plot_new, plot_window
from rstyle.graphics.plots.generic import plot
from rstyle.graphics.plots.grids import contour, image
from rstyle.graphics.plots.overlays import lines, points
from rstyle.language.expressions import parse
from rstyle.maths.reductions import range_
from rstyle.packages.bayesmeta.fit import posterior_of
from rstyle.packages.bayesmeta.margins import Margin
from rstyle.packages.bayesmeta.model import Model
from rstyle.packages.metafor.forest_parts import diamond, side_margins
from rstyle.values.coerce import Floats, as_count, as_flag, as_vector
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA
from rstyle.values.traits import procedure

_LEVELS = (0.5, 0.9, 0.95, 0.99)
_QUOTED = [1, 4, 5]
"""The rows of a summary that hold the median and its interval."""


def _intervals(fit: RList) -> tuple[Floats, Floats, Floats]:
    """Rows of a centre and two ends: as the studies quote them, shrunk, and for tau, mu and a new study."""
    quoted = np.asarray(fit.y)[:, None] + np.outer(fit.sigma, [0, -1, 1]) * qnorm(0.975)
    return quoted, np.asarray(fit.theta)[2:][_QUOTED].T, np.asarray(fit.summary)[_QUOTED].T


def _draw_intervals(intervals: Floats, rows: Any, **pars: Any) -> None:
    segments(intervals[:, 1], rows, intervals[:, 2], rows, col=pars.get("col", "black"))
    points(intervals[:, 0], rows, **pars)


def _estimates_page(fit: RList, titles: dict[str, Any]) -> None:
    quoted, _, (_, mu, new) = _intervals(fit)
    rows, labels = np.arange(len(quoted), 0, -1), [*posterior_of(fit).labels, "mean", "prediction"]
    width = max(strwidth(labels, "inches")) / par("csi")
    with side_margins(left=min(width + 1.5, 14)):
        plot(range_(quoted, new), [-2, len(rows) + 0.5], type="n", yaxt="n", ylab="", **titles)
        axis(2, at=[*rows, -0.5, -1.5], labels=labels, las=1, tick=False, gap_axis=-1)
        abline(v=mu[0], h=0.25, lty="dotted", col="grey50")
        _draw_intervals(quoted, rows, pch=15)
        diamond(mu, -0.5, 0.3, col="grey30")
        rect(new[1], -1.6, new[2], -1.4, col="grey70")


def _joint_page(model: Model, taulim: Floats, mulim: Floats, titles: dict[str, Any]) -> None:
    tau, mu = np.linspace(taulim[0], taulim[1], 101), np.linspace(mulim[0], mulim[1], 101)
    density = model.joint_density(tau, mu[:, None]).T
    image(tau, mu, density, col=gray(np.linspace(1, 0.4, 64)), **titles)
    heights = [model.contour_height(level) for level in _LEVELS]
    labels = [f"{level:.0%}" for level in _LEVELS]
    contour(tau, mu, density, levels=heights, labels=labels, col="red", add=True)
    mean, variance, _ = model.given(tau)
    for z, lty in (0, "solid"), (-1.96, "dashed"), (1.96, "dashed"):
        lines(tau, mean + z * np.sqrt(variance), col="blue", lty=lty)
    points(*model.modes()[0], pch=3, col="red")
    box()


def _margin_page(margin: Margin, quoted: Floats, limits: Floats, titles: dict[str, Any]) -> None:
    x, inside = np.linspace(limits[0], limits[1], 301), np.linspace(quoted[1], quoted[2], 301)
    density = margin.density(x)
    plot(x, density, type="n", ylim=[0, density[np.isfinite(density)].max()], **titles)
    for part, col in (x, "grey90"), (inside, "grey70"):
        polygon([part[0], *part, part[-1]], [0, *margin.density(part), 0], col=col, border=NA)
    segments(quoted[0], 0, quoted[0], margin.density(quoted[:1]))
    lines(x, density)


def _limits(given: Any, name: str, default: list[float]) -> Floats:
    limits = as_vector(default if given is None else given, name)
    if len(limits) != 2 or not -np.inf < limits[0] < limits[1] < np.inf:
        raise ValueError(f"'{name}' must be two finite numbers, the smaller first")
    return limits


@method("plot", "bayesmeta")
def plot_bayesmeta(
    fit: RList, style: Style, which: Any = (1, 2, 3, 4), taulim: Any = None, mulim: Any = None
) -> None:
    model, (tau, mu, _) = posterior_of(fit).model, _intervals(fit)[2]
    if not set(pages := as_vector(which, "which").tolist()) <= {1, 2, 3, 4}:
        raise ValueError("'which' must hold page numbers from 1 to 4")
    if others := set(style.given) - {"main", "xlab", "ylab"}:
        raise TypeError(f"plot() of a bayesmeta fit does not take {min(others)!r}")
    taulim = _limits(taulim, "taulim", [0, 1.2 * tau[2]])
    mulim = _limits(mulim, "mulim", [mu[1] - (mu[2] - mu[1]) / 4, mu[2] + (mu[2] - mu[1]) / 4])
    effect, spread = parse(text='"effect " * mu'), parse(text='"heterogeneity " * tau')

    def titles(**labels: Any) -> dict[str, Any]:
        return {name: style.get(name, label) for name, label in {"main": "", **labels}.items()}

    for page in pages:
        if page == 1:
            _estimates_page(fit, titles(xlab="effect"))
        elif page == 2:
            _joint_page(model, taulim, mulim, titles(xlab=spread, ylab=effect))
        elif page == 3:
            _margin_page(model.mu, mu, mulim, titles(xlab=effect, ylab="marginal posterior density"))
        else:
            _margin_page(model.tau, tau, taulim, titles(xlab=spread, ylab="marginal posterior density"))


passes_on("plot", plot_bayesmeta)


@procedure
def forestplot(
    x: RList,
    *,
    exponentiate: bool = False,
    prediction: bool = True,
    shrinkage: bool = True,
    heterogeneity: bool = True,
    digits: int = 2,
    xlab: Any = "",
    title: Any = "",
) -> None:
    """A table of the studies beside their quoted and shrunken intervals, the mean and a new study's effect.

    `exponentiate` shows logarithms, such as log odds ratios, as ratios.

    >>> forestplot(bayesmeta(c(11, 13, 16), c(1, 1, 2), tau_prior="Jeffreys"))
    """
    labels, (quoted, shrunk, (tau, mu, new)) = posterior_of(x).labels, _intervals(x)
    prediction, shrinkage = as_flag(prediction, "prediction"), as_flag(shrinkage, "shrinkage")
    number = f"{{:.{as_count(digits, 'digits')}f}}".format
    table = np.vstack([quoted, mu, new][: 2 + prediction])
    shown = np.exp(table) if as_flag(exponentiate, "exponentiate") else table
    columns = [
        ["study", *labels, "mean", "prediction"][: len(table) + 1],
        ["estimate", *map(number, shown[:, 0])],
        ["95% CI", *(f"[{number(low)}, {number(high)}]" for _, low, high in shown)],
    ]
    rows = len(labels) + 1.0 - np.arange(len(table) + 1)
    fonts = [2, *[1] * len(labels), 2, 2][: len(rows)]
    with side_margins(left=1, right=1):
        plot_new()
        width, height = par("pin")
        widths = np.array([max(strwidth(column, "inches", font=2)) + 0.2 for column in columns])
        cex = min(1, 0.6 * width / widths.sum(), height / (len(rows) + 2) / par("csi"))
        edges, (low, high) = (
            cex * widths.cumsum() / width,
            (min(table.min(), shrunk.min()), max(table.max(), shrunk.max())),
        )
        span = (high - low) / (0.98 - edges[-1])
        left, bottom = low - edges[-1] * span, rows[-1] - 0.7
        plot_window([left, left + span], [bottom, rows[0] + 0.5], xaxs="i", yaxs="i")
        for column, edge, side in zip(columns, [0, *edges[1:] - 0.02], (0, 1, 1), strict=True):
            text(np.full(len(rows), left + edge * span), rows, column, adj=[side, 0.5], font=fonts, cex=cex)
        abline(h=[0.5, len(labels) + 0.5])
        if low < 0 < high:
            segments(0, bottom, 0, len(labels) + 0.5, col="grey")
        studies = rows[1 : len(labels) + 1]
        _draw_intervals(quoted, studies + 0.15 * shrinkage, pch=15, cex=cex)
        if shrinkage:
            _draw_intervals(shrunk, studies - 0.15, pch=18, col="grey50", cex=cex)
            key = ["quoted estimate", "shrinkage estimate"]
            looks: dict[str, Any] = {"pch": [15, 18], "col": ["black", "grey50"], "cex": 0.7 * cex}
            legend(left + span, len(labels) + 0.5, key, xjust=1, yjust=0, bty="n", xpd=True, **looks)
        diamond(mu, 0, 0.25, col="black")
        if prediction:
            rect(new[1], -1.1, new[2], -0.9, col="grey50")
        ticks = np.asarray(
            axisTicks(np.array([low, high]) / (np.log(10) if exponentiate else 1), exponentiate)
        )
        axis(1, at=np.log(ticks) if exponentiate else ticks, labels=[f"{t:g}" for t in ticks], cex_axis=cex)
        mtext(xlab, 1, 2.5, at=(low + high) / 2, cex=cex)
        draw_title(main=title)
        if as_flag(heterogeneity, "heterogeneity"):
            note = "Heterogeneity (tau): {} [{}, {}]".format(*map(number, tau))
            mtext(note, 1, 1, adj=0, cex=0.8 * cex)

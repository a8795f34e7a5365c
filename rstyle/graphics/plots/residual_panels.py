"""The six pictures of a fit. Each draws itself, and gives its caption."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.legends import legend
from rstyle.graphics.annotate.shapes import draw_rules, draw_sloped_line
from rstyle.graphics.annotate.titles import draw_text, mtext, strheight, strwidth
from rstyle.graphics.marks.strokes import draw_xy
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import finish_plot, plot_new, start_plot
from rstyle.language.conditions import message
from rstyle.language.reading import read
from rstyle.maths.pretty import finite_range, pretty
from rstyle.summaries.quantiles import ppoints
from rstyle.values.coerce import Floats
from rstyle.values.conditions import warn
from rstyle.values.number_text import format_number
from rstyle.values.vector import new_vector

if TYPE_CHECKING:
    from rstyle.models.influence.deletion import Deletions

_QUARTILES = np.array([0.25, 0.75])


class Look(NamedTuple):
    """What the caller asked for."""

    style: Style
    panel: Callable[..., Any] | None
    smoothing_passes: int | None
    """Those that discount outliers. None is for no smooth."""
    has_qqline: bool
    label_count: int
    labels: Any
    label_style: Style
    label_sides: Floats
    cook_levels: Floats
    cook_col: Any
    cook_lty: Any


class Pictures:
    def __init__(self, rows: "Deletions", look: Look) -> None:
        from rstyle.models.fits import numbers_of, rows_of

        self.rows, self.look, self.plain = rows, look, look.style.for_guides()
        self.dotted = self.plain.but(col="gray", lty=3)
        self.fitted = numbers_of(rows.fit, "linear.predictors" if rows.is_glm else "fitted.values")[rows.used]
        self.raw = (
            rows.residuals_of("pearson") if rows.is_glm else numbers_of(rows.fit, "residuals")[rows.used]
        )
        self.fitted_title = "Predicted values" if rows.is_glm else "Fitted values"
        self.scaled_title = "Std. Pearson resid." if rows.is_glm else "Standardized residuals"
        self._names = rows_of(rows.fit)
        self._places = np.arange(self._names.count)[rows.used]
        self._given = None if look.labels is None else as_labels(look.labels)
        if self._given is not None and len(self._given) < self._names.count:
            raise ValueError(f"'labels_id' must have a label for each of the fit's {self._names.count} rows")

    def draw(self, number: int) -> Any:
        pictures = (
            self._residuals,
            self._quantiles,
            self._spread,
            self._distances,
            self._leverages,
            self._both,
        )
        return pictures[number - 1]()

    @cached_property
    def scaled(self) -> Floats:
        if (forced := np.flatnonzero(self.rows.hat == 1) + 1).size:
            warn(f"not plotting observations with leverage one:\n  {', '.join(map(str, forced[:50]))}")
        scaled = self.rows.standardised(self.rows.residuals_of("pearson"), self.rows.scale)
        if not np.isfinite(scaled).any():
            raise ValueError(
                "the fit passes through every point, so it has no standardized residuals to plot"
            )
        return scaled

    @cached_property
    def distances(self) -> Floats:
        return self.rows.cooks_distances()

    def _start(self, x_range: Any, y_range: Any, xlab: Any, ylab: Any, sides: Any = (1, 2)) -> Panel:
        style = self.look.style.or_else(xlab=xlab, ylab=ylab)
        panel = start_plot(style, x_range, y_range)
        finish_plot(panel, style, sides)
        return panel

    def _with_room(self, y: Floats) -> tuple[float, float]:
        """The range, widened for the labels."""
        low, high = finite_range(y)
        room = 0.08 * (high - low) * bool(self.look.label_count)
        return low - room, high + room

    def _scatter(self, panel: Panel, x: Floats, y: Floats) -> None:
        from rstyle.models.smoothing.lowess import lowess_curve

        if self.look.panel:
            self.look.panel(new_vector(x.copy()), new_vector(y.copy()))
            return
        draw_xy(panel, x, y, "p", self.look.style)
        if (passes := self.look.smoothing_passes) is not None:
            usable = np.isfinite(x) & np.isfinite(y)
            curve = lowess_curve(x[usable], y[usable], iterations=passes)
            draw_xy(panel, *curve, "l", self.look.style.but(col=2))

    def _label(
        self, panel: Panel, x: Floats, y: Floats, sizes: Floats, side: Any = None, sinks: bool = False
    ) -> None:
        """Name the points of the largest sizes. With `sinks`, labels below zero stand a little lower."""
        chosen = np.argsort(-sizes, kind="stable")[: self.look.label_count]
        chosen = chosen[~np.isnan(sizes[chosen])]
        places, x, y = self._places[chosen], x[chosen], y[chosen]
        texts = (
            self._names.at(places, False).texts()
            if self._given is None
            else [self._given[at] for at in places]
        )
        if side is None:
            side = self.look.label_sides[(x > np.mean(panel.limits(X))).astype(int)]
        y = y - (y < 0) * (strheight(" ") / 3 if sinks else 0)
        draw_text(panel, x, y, as_labels(texts), self.look.label_style, side, 0.25)

    def _residuals(self) -> str:
        title = "Pearson Residuals" if self.rows.is_glm else "Residuals"
        panel = self._start(finite_range(self.fitted), self._with_room(self.raw), self.fitted_title, title)
        self._scatter(panel, self.fitted, self.raw)
        self._label(panel, self.fitted, self.raw, abs(self.raw), sinks=True)
        draw_rules(panel, Y, 0, self.dotted)
        return "Residuals vs Fitted"

    def _quantiles(self) -> str:
        """For a `glm`, the sizes of the deviance residuals against a normal's."""
        rows, y, title = self.rows, self.scaled, self.scaled_title
        if rows.is_glm:
            y, title = (
                abs(rows.standardised(rows.residuals_of("deviance"), rows.scale)),
                read("abs(`Std. Deviance resid.`)"),
            )
        order = np.argsort(y, kind="stable")[: np.count_nonzero(~np.isnan(y))]
        levels = np.concatenate([_QUARTILES, np.ravel(ppoints(order.size))])
        expected, x = np.asarray(qnorm((levels + 1) / 2 if rows.is_glm else levels)), np.full_like(y, np.nan)
        x[order], (low, high) = expected[2:], finite_range(y)
        limits = (0 if rows.is_glm else low), high + 0.075 * (high - (0 if rows.is_glm else low))
        panel = self._start(finite_range(x), limits, "Theoretical Quantiles", title)
        draw_xy(panel, x, y, "p", self.look.style)
        if self.look.has_qqline:
            first, third = np.quantile(y[order], _QUARTILES)
            slope = (third - first) / (expected[1] - expected[0])
            draw_sloped_line(panel, first - slope * expected[0], slope, self.dotted.but(col="gray50"))
        self._label(panel, x, y, abs(y))
        return "Q-Q Residuals"

    def _spread(self) -> str:
        y, title = np.sqrt(abs(self.scaled)), read(f"sqrt(abs(`{self.scaled_title}`))")
        panel = self._start(finite_range(self.fitted), (0, finite_range(y)[1]), self.fitted_title, title)
        self._scatter(panel, self.fitted, y)
        self._label(panel, self.fitted, y, y)
        return "Scale-Location"

    def _distances(self) -> str:
        x, y = np.arange(1.0, self.distances.size + 1), self.distances
        top = finite_range(y)[1] * (1.075 if self.look.label_count else 1)
        panel = self._start((1, x.size), (0, top), "Obs. number", "Cook's distance")
        draw_xy(panel, x, y, "h", self.look.style)
        self._label(panel, x, y, y, side=3)
        return "Cook's distance"

    def _leverages(self) -> str | None:
        hat, y = self.rows.hat, self.scaled
        if np.ptp(hat) <= 1e-10 * hat.mean():
            return self._by_levels()
        x = np.where(hat < 1, hat, np.nan)
        panel = self._start((0, finite_range(x)[1]), self._with_room(y), "Leverage", self.scaled_title)
        if self.look.panel:
            self._scatter(panel, x, y)
        else:
            draw_xy(panel, x, y, "p", self.look.style)
        for direction in X, Y:
            draw_rules(panel, direction, 0, self.dotted)
        if self.look.cook_levels.size:
            self._contours(panel, min(hat.min(), hat.max() / 100) or hat.max() / 100)
        self._label(panel, x, y, self.distances, sinks=True)
        return "Residuals vs Leverage"

    def _contours(self, panel: Panel, start: float) -> None:
        """The curves of equal Cook's distance."""
        levels, col, lty = self.look.cook_levels, self.look.cook_col, self.look.cook_lty
        x = np.linspace(start, min(panel.limits(X)[1], 0.99), 101)
        heights = np.sqrt(np.outer(levels, self.rows.rank * (1 - x) / x))
        for y in (*heights, *-heights):
            draw_xy(panel, x, y, "l", self.plain.but(col=col, lty=lty))
        legend(
            "bottomleft",
            legend="Cook's distance",
            lty=lty,
            col=col,
            text_col=col,
            bty="n",
            x_intersp=1 / 4,
            y_intersp=1 / 8,
        )
        ends, texts = np.append(-heights[:, -1], heights[:, -1]), [*map(format_number, levels)] * 2
        size = self.look.label_style["cex"][0]
        axis(4, ends, texts, mgp=(0.25, 0.25, 0), las=2, tck=0, cex_axis=size, col_axis=col)

    def _by_levels(self) -> str | None:
        """Where all leverages are equal, the cells of the factors take their place."""
        from rstyle.models.design import as_categories

        frame = self.rows.fit["model"]
        names = self.rows.decomposition.design.codings
        factors = {name: found for name in names if (found := as_categories(frame[name])) is not None}
        if not factors:
            message(
                f"hat values (leverages) are all = {format_number(self.rows.hat.mean())}\n"
                " and there are no factor predictors; no plot no. 5"
            )
            plot_new()
            return None
        x, cells, y = np.zeros(self.scaled.size), 1, self.scaled
        for categories in factors.values():
            x, cells = (
                x * len(categories.levels) + categories.codes[self.rows.used],
                cells * len(categories.levels),
            )
        name, first = next(iter(factors.items()))
        edges = np.linspace(0, cells, len(first.levels) + 1) - 0.5
        panel = self._start(
            edges[[0, -1]], self._with_room(y), "Factor Level Combinations", self.scaled_title, [2]
        )
        axis(1, (edges[1:] + edges[:-1]) / 2, first.levels)
        mtext(f"{name} :", 1, 0.25, adj=-0.05)
        draw_rules(panel, X, edges, self.plain.but(col="gray", lty="F4"))
        self._scatter(panel, x, y)
        draw_rules(panel, Y, 0, self.dotted)
        self._label(panel, x, y, self.distances, sinks=True)
        return "Constant Leverage:\n Residuals vs Factor Levels"

    def _both(self) -> Any:
        """Cook's distance against h / (1 - h), where each size of scaled residual is a line."""
        hat, y = self.rows.hat, self.distances
        x, sizes = hat / self.rows.slack, np.asarray(pretty(finite_range(abs(self.scaled)), 5))
        limits = (0, finite_range(x)[1]), (0, 1.025 * finite_range(y)[1])
        panel = self._start(*limits, read('"Leverage  " * h[ii]'), "Cook's distance", [2])
        self._scatter(panel, x, y)
        ticks = np.asarray(pretty(finite_range(hat)))
        ticks = ticks[ticks < 1]
        axis(1, ticks / (1 - ticks), [*map(format_number, ticks)])
        right, top, height = panel.limits(X)[1], panel.limits(Y)[1], strheight(" ")
        dashed, outside = self.plain.but(lty=2), self.plain.but(xpd=True)
        for size in sizes:
            slope, label = size**2 / self.rows.rank, as_labels(format_number(size))
            if slope * right < top:
                draw_sloped_line(panel, 0, slope, dashed)
                draw_text(panel, right + strwidth(" ") / 3, slope * right, label, outside.but(adj=0))
            else:
                end = top - 1.5 * height
                draw_xy(panel, np.array([0, end / slope]), np.array([0, end]), "l", dashed)
                draw_text(panel, end / slope, end + 0.7 * height, label, outside)
        self._label(panel, x, y, y)
        return read('"Cook\'s dist vs Leverage* " * h[ii] / (1 - h[ii])')

"""Plots of what `profile` gives. A straight line, or a V, means that the normal approximation is good."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.t import qt
from rstyle.graphics.annotate.shapes import abline
from rstyle.graphics.marks.strokes import draw_line
from rstyle.graphics.page.settings import temporary_layout
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import finish_plot, scatter_plot, start_plot
from rstyle.graphics.plots.overlays import lines, points
from rstyle.language.expressions import quote
from rstyle.maths.pretty import finite_range
from rstyle.values.coerce import Floats, Numbers, as_flag, as_vector
from rstyle.values.generics import method
from rstyle.values.rlist import RList


def _curves(x: RList) -> Iterator[tuple[str, float, Floats, Floats]]:
    """Each parameter's name and estimate, and a smooth curve of its values and their statistic."""
    from rstyle.models.smoothing.splines import spline

    for name, trace in zip(x.names or [], x, strict=True):
        roots, values = np.asarray(trace[0]), np.asarray(trace["par.vals"][:, name])
        curve = spline(values, roots, 101)
        yield name, values[abs(roots).argmin()], np.asarray(curve.x), np.asarray(curve.y)


@method("plot", "profile.glm")
def _plot_signed(x: RList, style: Style) -> None:
    side = math.ceil(len(x) ** 0.5)
    with temporary_layout(side, side):
        for name, estimate, values, roots in _curves(x):
            scatter_plot(values, roots, style.or_else(type="l", xlab=name, ylab="tau"))
            points(estimate, 0, pch=3)


@method("plot", "profile.nls")
def plot_profile(
    x: RList, style: Style, conf: Numbers = (0.99, 0.95, 0.9, 0.8, 0.5), absVal: bool = True
) -> None:
    """Dashed lines show the interval at each level in `conf`."""
    from rstyle.models.generics import df_residual

    if not ((levels := as_vector(conf, "conf")).size and ((levels > 0) & (levels < 1)).all()):
        raise ValueError("'conf' must hold levels between 0 and 1")
    heights = np.asarray(qt((1 + levels) / 2, df_residual(x._attributes["original.fit"])))
    folded: Any = np.abs if as_flag(absVal, "absVal") else np.positive
    for name, estimate, values, roots in _curves(x):
        own = style.or_else(xlab=name, ylab=quote("abs(tau)" if absVal else "tau"))
        panel = start_plot(
            own, finite_range(values), finite_range(folded([-heights.max(), 0, heights.max()]))
        )
        at = values.searchsorted(estimate)
        across, up = np.insert(values, at, estimate), folded(np.insert(roots, at, 0))
        draw_line(panel, across, up, style.or_else(col=4))
        abline(v=estimate, col=3, lty=2)
        for height in heights:
            ends = np.interp([-height, height], roots, values, np.nan, np.nan)
            if absVal:
                lines(ends.repeat(2), [0, height, height, 0], col=6, lty=2)
            else:
                lines(ends, [-height, height], type="h", col=6, lty=2)
        finish_plot(panel, own)

"""Funnel plots: the estimates against their standard errors, in the region where most should fall."""

import math
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis, box
from rstyle.graphics.annotate.shapes import abline, polygon, rect, segments
from rstyle.graphics.annotate.tick_queries import axTicks
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.generic import plot
from rstyle.graphics.plots.overlays import lines, points
from rstyle.maths.reductions import range_
from rstyle.packages.metafor.answers import studies_of
from rstyle.packages.metafor.arguments import as_level, measure_of, transformed, variances_from
from rstyle.packages.metafor.fit import critical_value
from rstyle.packages.metafor.forest_parts import measure_names, tick_labels
from rstyle.packages.metafor.heterogeneity import Weighted
from rstyle.values.coerce import as_count, as_number, as_vector
from rstyle.values.generics import inherits
from rstyle.values.scalars import NA
from rstyle.values.traits import procedure
from rstyle.vectors.sequences import rep_len


@procedure
@undone_on_error
def funnel(
    x: Any,
    vi: Any = None,
    sei: Any = None,
    *,
    xlim: Any = None,
    ylim: Any = None,
    xlab: Any = None,
    ylab: Any = "Standard Error",
    steps: int = 5,
    at: Any = None,
    atransf: Any = None,
    level: Any = None,
    back: Any = "gray80",
    shade: Any = "white",
    hlines: Any = "white",
    refline: float | None = None,
    pch: Any = 19,
    col: Any = "black",
    main: Any = None,
) -> None:
    """Draw a fit's estimates, or its residuals if it has moderators; or estimates with their variances.

    Several values of `level`, each with its `shade`, give a contour-enhanced plot.

    >>> funnel(rma(c(11, 13, 16), sei=c(1, 1, 2)))
    """
    centre, fit = 0.0, x if inherits(x, "rma") else None
    if fit is None:
        y = as_vector(x, "x")
        v = variances_from(vi, sei, len(y))
    elif vi is not None or sei is not None:
        raise TypeError("a fit has its own variances: give the other arguments of funnel by name")
    elif fit["int.only"]:
        x, centre, (y, v, _) = fit.yi, float(fit.beta[0, 0]), studies_of(fit)
    else:
        weighted = Weighted(studies_of(fit), fit.tau2)
        y, v = weighted.residuals, (1 - weighted.leverages).clip(0) / weighted.w
        xlab = "Residual Value" if xlab is None else xlab
    if np.isnan(y + v).all():
        raise ValueError("there are no complete studies to draw")
    centre = centre if refline is None else as_number(refline, "refline")
    level = (95 if fit is None else 1 - fit.level) if level is None else level
    reaches = sorted(critical_value(as_level(each), math.nan) for each in as_vector(level, "level"))
    ylim = np.sort(as_vector([0, math.sqrt(np.nanmax(v))] if ylim is None else ylim, "ylim"))
    if xlim is None:
        low, high = range_(y, centre + reaches[-1] * ylim[-1] * np.array([-1, 1]), na_rm=True)
        xlim = [low - (high - low) / 10, high + (high - low) / 10] if at is None else range_(at)
    xlab = measure_names(measure_of(x), None, atransf)[0] if xlab is None else xlab
    plot(xlim, ylim[::-1], ylim=ylim[::-1], type="n", axes=False, xlab=xlab, ylab=ylab, main=main)
    left, right, bottom, top = par("usr")
    rect(left, bottom, right, top, col=back, border=NA)
    ticks = np.linspace(ylim[0], ylim[1], as_count(steps, "steps"))
    abline(h=ticks, col=hlines)
    for reach, colour in reversed(list(zip(reaches, rep_len(shade, len(reaches)), strict=True))):
        corners = centre + reach * bottom * np.array([-1, 0, 1]), [bottom, 0, bottom]
        polygon(*corners, col=colour, border=NA)
        lines(*corners, lty="dotted")
    segments(centre, 0, centre, bottom, lty="dotted")
    points(y, np.sqrt(v), pch=pch, col=col)
    box(bty="l")
    at = as_vector(axTicks(1) if at is None else at, "at")
    axis(1, at=at, labels=tick_labels(transformed(atransf, at), 2 if atransf else 12))
    axis(2, at=ticks, labels=tick_labels(ticks, max(3, 1 - math.floor(math.log10(ylim[1] or 1)))))

"""Scatter plots with a smooth curve through them."""

from typing import Any

import numpy as np

from rstyle.graphics.page.coordinates import xy_coords, xy_labels
from rstyle.graphics.page.keywords import as_keywords
from rstyle.graphics.plots.generic import plot
from rstyle.graphics.plots.overlays import lines, points
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import Numbers
from rstyle.values.traits import plots, traits


@traits("nothing", effects=True, graphical=True, shows={"x": "xlab ylab", "y": "ylab"})
def scatter_smooth(
    x: Any,
    y: Numbers | None = None,
    span: float = 2 / 3,
    degree: int = 1,
    family: str = "symmetric",
    xlab: Any = None,
    ylab: Any = None,
    ylim: Numbers | None = None,
    evaluation: int = 50,
    *,
    lpars: Any = None,
    **pars: Any,
) -> None:
    """Plot points with the curve of `loess_smooth`. `lpars` is a list or dict of the line's parameters.

    >>> scatter_smooth(seq(1, 20), sin(seq(1, 20) / 4), lpars={"col": "red"})
    """
    from rstyle.models.smoothing.loess import loess_smooth  # other plots need not wait for the models

    across, up = xy_coords(x, y)
    texts = xy_labels(x, y, argument_text("scatter_smooth", 0, "x"), argument_text("scatter_smooth", 1, "y"))
    curve = loess_smooth(across, up, span, degree, family, evaluation)
    xlab, ylab = (
        str(text) if given is None else given for given, text in zip((xlab, ylab), texts, strict=True)
    )
    plot(
        across,
        up,
        xlab=xlab,
        ylab=ylab,
        ylim=finite_range(np.append(up, curve.y)) if ylim is None else ylim,
        **pars,
    )
    lines(curve, **as_keywords(lpars))


@plots
def panel_smooth(
    x: Numbers,
    y: Numbers,
    col: Any = None,
    bg: Any = None,
    pch: Any = None,
    cex: Any = 1,
    col_smooth: Any = 2,
    span: float = 2 / 3,
    iter: int = 3,
    **pars: Any,
) -> None:
    """Add points and their `lowess` curve, which `pars` are for. It is meant as the `panel` of `pairs`.

    >>> pairs(data_frame(a=seq(1, 9), b=sqrt(seq(1, 9))), panel=panel_smooth)
    """
    from rstyle.models.smoothing.lowess import lowess

    across, up = xy_coords(x, y)
    points(across, up, col=col, bg=bg, pch=pch, cex=cex)
    if (usable := np.isfinite(across) & np.isfinite(up)).any():
        lines(lowess(across[usable], up[usable], span, iter), col=col_smooth, **pars)

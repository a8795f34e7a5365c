"""The likelihood of each power of a linear model's response (Box and Cox 1964)."""

from typing import Any

import numpy as np

from rstyle.distributions.chisq import qchisq
from rstyle.graphics.annotate.shapes import abline, segments
from rstyle.graphics.annotate.titles import strheight, text
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.generic import plot
from rstyle.language.reading import read
from rstyle.models.fits import decomposition_of, held, numbers_in, numbers_of
from rstyle.models.least_squares import solve_least_squares
from rstyle.models.linear.fit import lm, one_response
from rstyle.models.smoothing.splines import spline
from rstyle.models.updating import refitted
from rstyle.values.coerce import Floats, Numbers, as_flag, as_vector
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

_POINTS = 100
_OF_FIT = ("data", "subset", "weights")
_CELLS_AT_A_TIME = 1 << 20


def _log_likelihoods(fit: RList, powers: Floats) -> Floats:
    """Up to a constant. Over its geometric mean, the response needs no Jacobian."""
    design, weights, y = decomposition_of(fit).design, numbers_of(fit, "weights"), numbers_in(fit.model, 0)
    if held(fit, "offset") is not None:
        raise ValueError("boxcox() takes no offset, which would be on the scale of one power only")
    weights = np.ones_like(y) if weights is None else weights
    x, y, weights = (each[weights > 0] for each in (design.matrix, y, weights))
    if y.min() <= 0:
        raise ValueError("response variable must be positive")
    logs, squares = np.log(y)[:, None] - np.log(y).mean(), []
    for some in np.array_split(powers, min(1 + powers.size * y.size // _CELLS_AT_A_TIME, powers.size)):
        z = np.where(some == 0, logs, np.expm1(some * logs) / np.where(some == 0, 1, some))
        squares.append(
            weights @ np.square(z - solve_least_squares(x, z, weights, design.has_intercept).fitted)
        )
    return -y.size / 2 * np.log(np.concatenate(squares))  # type: ignore[no-any-return]


def _draw(x: Floats, y: Floats, xlab: Any, ylab: Any) -> None:
    """The curve, with lines at its peak and where it crosses the level of the 95% interval."""
    peak, level = y.argmax(), y.max() - qchisq(0.95, 1) / 2
    plot(x, y, type="l", xlab=xlab, ylab=ylab, ylim=(min(y.min(), level), y.max()))
    abline(h=level, lty=3)
    text(x[0] + 0.05 * (x[-1] - x[0]), level + 0.8 * strheight("9"), "95%", xpd=True)
    bottom, at = par("usr")[2], np.flatnonzero(np.diff(y > level))
    crossings = x[at] + (level - y[at]) * (x[at + 1] - x[at]) / (y[at + 1] - y[at])
    if crossings.size:
        segments(crossings, bottom, crossings, level, lty=3)
    if 0 < peak < x.size - 1:
        segments(x[peak], bottom, x[peak], y[peak], lty=3)


@traits(effects=True, visible="not plot", in_data="subset weights")
@undone_on_error
def boxcox(
    object: Any,
    lambda_: Numbers | None = None,
    plotit: bool = True,
    interp: bool | None = None,
    *,
    xlab: Any = None,
    ylab: Any = "log-Likelihood",
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
) -> RList:
    """Plot the log-likelihood `y` of each power `x` of the response, for a fit by `lm` or a formula.

    The powers are `lambda_`, by default from -2 to 2. With `interp`, as by default in a plot, a spline
    carries the curve to 100 points.

    >>> from rstyle.datasets import cars
    >>> curve = boxcox("dist ~ speed", data=cars, plotit=False)
    >>> print_(curve.x[which_max(curve.y)])
    [1] 0.4
    """
    if not isinstance(object, RList):
        object = lm(object, data, subset, weights)
    elif not inherits(object, "lm") or inherits(object, "glm"):
        raise TypeError("boxcox() needs a formula, or a fit by lm() or aov()")
    elif given := {
        name: x for name, x in zip(_OF_FIT, (data, subset, weights), strict=True) if x is not None
    }:
        object = refitted(object, None, {}, given)
    x = -2 + 0.1 * np.arange(41) if lambda_ is None else as_vector(lambda_, "lambda_").copy()
    if not x.size or not np.isfinite(x).all():
        raise ValueError("'lambda_' must be finite numbers; give a formula's data as data=")
    y, plotit = _log_likelihoods(one_response(object, "boxcox"), x), as_flag(plotit, "plotit")
    if plotit and x.size < _POINTS if interp is None else as_flag(interp, "interp"):
        x, y = map(np.asarray, spline(x, y, n=_POINTS))
    curve = RList([x, y], ["x", "y"])
    if not plotit:
        return curve
    _draw(x, y, read("lambda") if xlab is None else xlab, ylab)
    return invisible(curve)  # type: ignore[no-any-return]

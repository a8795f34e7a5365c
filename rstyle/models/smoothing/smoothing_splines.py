"""Cubic smoothing splines, with the penalty chosen by cross-validation (Green and Silverman 1994)."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.models.calls import WrittenCall, call_lines
from rstyle.models.settings import settings_from
from rstyle.models.smoothing.b_splines import PenalisedSpline, Smooth, spline_values
from rstyle.models.smoothing.points import points_of, require_finite
from rstyle.solvers.optimize import brent_minimum, end_points, positive_tolerance
from rstyle.summaries.quantiles import IQR
from rstyle.values.attributes import classed
from rstyle.values.coerce import (
    NA,
    Floats,
    Integers,
    Numbers,
    as_choice,
    as_count,
    as_flag,
    as_number,
    as_vector,
)
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

_SEARCH = {"low": -1.5, "high": 1.5, "tol": 1e-4, "eps": 2e-8}
_KNOT_COUNTS = {50: 50, 200: 100, 800: 140, 3200: 200}
"""The knots for so many distinct x. In between, their logarithm is interpolated."""


class _Pooled(NamedTuple):
    """The distinct x in order, each with the mean of its y and the sum of its weights."""

    x: Floats
    y: Floats
    weights: Floats
    groups: Integers
    """Which of them each observation went into."""


def _pool(x: Floats, y: Floats, weights: Floats, tol: float) -> _Pooled:
    bins, groups = np.unique(np.rint((x - x.mean()) / tol), return_inverse=True)
    firsts = np.full(bins.size, x.size)
    np.minimum.at(firsts, groups, np.arange(x.size))
    totals: Any = np.bincount(groups, weights)
    return _Pooled(x[firsts], np.bincount(groups, weights * y) / np.where(totals, totals, 1), totals, groups)


def _scaled_weights(w: Numbers | None, count: int) -> Floats:
    """The weights, scaled so that the positive ones average 1."""
    if w is None:
        return np.ones(count)
    if (weights := as_vector(w, "w")).size != count:
        raise ValueError(f"lengths of 'x' and 'w' must match, but are {count} and {weights.size}")
    require_finite(w=weights)
    if (weights < 0).any() or not weights.any():
        raise ValueError("all weights should be non-negative, and some positive")
    return weights * np.count_nonzero(weights) / float(weights.sum())


def default_knot_count(n: int) -> int:
    if n >= 3200:
        return int(200 + (n - 3200) ** 0.2)
    if n < 50:
        return n
    return int(2 ** float(np.interp(n, list(_KNOT_COUNTS), [math.log2(k) for k in _KNOT_COUNTS.values()])))


def _knots(x: Floats, all_knots: bool, nknots: Any) -> Floats:
    if all_knots and nknots is not None:
        warn("'all.knots' is TRUE; 'nknots' specification is disregarded")
    if not all_knots:
        rule = default_knot_count if nknots is None else nknots
        if not 2 <= (count := as_count(rule(x.size) if callable(rule) else rule, "nknots")) <= x.size:
            raise ValueError(f"'nknots' must be from 2 to the number of unique 'x' values, {x.size}")
        x = x[np.append(1 + np.arange(count - 1) * ((x.size - 1) / (count - 1)), x.size).astype(int) - 1]
    return np.concatenate([np.zeros(3), x, np.ones(3)])


def _search(
    at: Callable[[float], Smooth | None], score: Callable[[Smooth], float], control: Any
) -> tuple[float, Smooth | None, int]:
    """The best `spar`, a fit, and how many were tried. As in R the fit is the last, a hair from the best."""
    given = settings_from(control, "control_spar", _SEARCH)
    last, count = None, 0

    def objective(spar: float) -> float:
        nonlocal last, count
        fit, count = at(spar), count + 1
        last = fit or last
        return value if fit and math.isfinite(value := score(fit)) else 1e100

    low, high = end_points(None, given["low"], given["high"])
    tolerances = positive_tolerance(given["tol"]), positive_tolerance(given["eps"])
    return brent_minimum(objective, low, high, *tolerances), last, count


@traits(shows=dict.fromkeys(("x", "y", "w", "df", "spar", "lambda_", "control_spar", "tol"), ""))
def smooth_spline(
    x: Any,
    y: Numbers | None = None,
    w: Numbers | None = None,
    df: float | None = None,
    spar: float | None = None,
    lambda_: float | None = None,
    cv: Any = None,
    all_knots: bool | None = None,
    nknots: Any = None,
    *,
    df_offset: float | None = None,
    penalty: float | None = None,
    control_spar: Any = None,
    tol: float | None = None,
) -> RList:
    """The cubic spline that trades closeness to the points, with weights `w`, against curvature.

    Set the trade by the degrees of freedom `df`, by `spar` (about 0 to 1) or by `lambda_`. Otherwise it is
    chosen by generalised cross-validation, or with `cv=True` by leaving each point out. The result is for
    `lines`, `predict(fit, x, deriv=0)`, `fitted` and `residuals`.

    >>> fit = smooth_spline(seq(1, 8), c(1, 3, 2, 5, 7, 6, 9, 8), df=3)
    >>> print_(predict(fit, c(2.5, 10)).y, digits=3)
    [1]  2.85 10.20
    """
    call = WrittenCall(
        "smooth_spline", x=x, y=y, w=w, df=df, spar=spar, lambda_=lambda_, cv=cv, all_knots=all_knots,
        nknots=nknots, df_offset=df_offset, penalty=penalty, control_spar=control_spar, tol=tol,
    )  # fmt: skip
    across, up = (values.copy() for values in points_of(x, y))
    require_finite(x=across, y=up)
    weights, count = _scaled_weights(w, across.size), across.size
    tol = (1e-6 * float(IQR(across)) if count else 1) if tol is None else as_number(tol, "tol")
    if not 0 < tol < math.inf:
        raise ValueError("'tol' must be strictly positive and finite; by default it is 1e-6 * IQR(x)")
    if count < 4 or (distinct := (pooled := _pool(across, up, weights, tol)).x.size) < 4:
        raise ValueError("need at least four unique 'x' values")
    if spar is not None and lambda_ is not None:
        raise ValueError("must not specify both 'spar' and 'lambda'")
    is_scored = cv is None or not math.isnan(as_number(cv, "cv"))
    leaves_out = is_scored and as_flag(cv or False, "cv")
    if not is_scored and spar is None and lambda_ is None:
        raise ValueError("'cv' must not be NA unless 'spar' or 'lambda' is given")
    if leaves_out and distinct < count:
        warn("cross-validation with non-unique 'x' values seems doubtful")
    if df is not None and not 1 < (df := as_number(df, "df")) <= distinct:
        warn(f"not using invalid df; must have 1 < df <= n := #{{unique x}} = {distinct}")
        df = None
    offset = as_number(df_offset or 0, "df_offset")
    charge = 1 if penalty is None else as_number(penalty, "penalty")

    low, extent, groups = pooled.x[0], pooled.x[-1] - pooled.x[0], pooled.groups
    scaled = (pooled.x - low) / extent
    knots = _knots(scaled, as_flag(all_knots or False, "all_knots"), nknots)
    equations = PenalisedSpline(knots, scaled, pooled.y, pooled.weights)
    total, within = weights.sum(), weights @ (up - pooled.y[groups]) ** 2

    def at(spar: float) -> Smooth | None:
        return equations.solve(float(equations.ratio * np.power(16.0, 6 * spar - 2)))

    def misfit(fit: Smooth, inflation: Any = 1) -> Any:
        return pooled.weights @ ((pooled.y - fit.fitted) / inflation) ** 2

    def generalised(fit: Smooth, size: float) -> Any:
        return (within + misfit(fit)) / total / (1 - (offset + charge * fit.leverages.sum()) / size) ** 2

    def score(fit: Smooth) -> Any:
        if df is not None:
            return 3 + (fit.leverages.sum() - df) ** 2
        return misfit(fit, 1 - fit.leverages) / distinct if leaves_out else generalised(fit, total)

    with np.errstate(all="ignore"):
        if lambda_ is not None:
            spar, fit, tries = NA, equations.solve(as_number(lambda_, "lambda_")), 0
        elif spar is not None:
            spar, fit, tries = as_number(spar, "spar"), at(as_number(spar, "spar")), 0
        else:
            spar, fit, tries = _search(at, score, control_spar)
        if fit is None or not fit.lambda_ >= 0:
            raise ValueError(
                "the smoothing parameter is too small or too large for the equations to be solved"
            )
        if leaves_out:
            shares = weights / np.where(pooled.weights, pooled.weights, 1)[groups]
            reported = (
                weights @ ((up - fit.fitted[groups]) / (1 - fit.leverages[groups] * shares)) ** 2 / total
            )
        else:
            reported = generalised(fit, count)
        scores = {"cv.crit": reported, "pen.crit": misfit(fit), "crit": score(fit), "df": fit.leverages.sum()}
    if not is_scored:
        scores |= dict.fromkeys(("cv.crit", "df"), np.float64(NA))
    criterion = 3 if df is not None else is_scored + leaves_out  # R's codes: 1 for GCV, and 2 for CV
    report = np.array([criterion, not tries, tries, 0, NA])
    spline = [knots, np.int64(equations.size), low, extent, fit.coefficients]
    fields: dict[str, Any] = {
        "x": pooled.x,
        "y": fit.fitted,
        "w": pooled.weights,
        "yin": pooled.y,
        "tol": np.float64(tol),
        "data": RList([across, up, np.float64(1) if w is None else weights], ["x", "y", "w"]),
        "no.weights": w is None,
        "n": np.int64(count),
        "lev": fit.leverages,
        "cv": leaves_out if is_scored else cv,
        **scores,
        "spar": np.float64(spar),
        "ratio": np.float64(equations.ratio),
        "lambda": np.float64(fit.lambda_),
        "iparms": new_vector(report, "integer", {"names": ["icrit", "ispar", "iter", "", "errorI"]}),
        "auxM": None,
        "fit": classed(RList(spline, ["knot", "nk", "min", "range", "coef"]), "smooth.spline.fit"),
        "call": call,
    }
    return classed(RList(fields.values(), list(fields)), "smooth.spline")


@method("print", "smooth.spline")
def _text(fit: RList, digits: int | None = None) -> str:
    def shown(field: str) -> str:
        return format_number(fit[field], digits)

    tries = "" if fit.iparms["ispar"] else f" ({fit.iparms['iter']:.0f} iterations)"
    lines = [
        call_lines(fit.call).lstrip(),
        f"\nSmoothing Parameter  spar= {shown('spar')}  lambda= {shown('lambda')}{tries}",
        f"Equivalent Degrees of Freedom (Df): {shown('df')}",
        f"Penalized Criterion ({'' if fit.no_weights else 'weighted '}RSS): {shown('pen.crit')}",
    ]
    if not math.isnan(fit.cv):
        lines.append(f"{'PRESS(l.o.o. CV)' if fit.cv else 'GCV'}: {shown('cv.crit')}")
    return "\n".join(lines)


@method("predict", "smooth.spline")
def _predict(fit: RList, x: Numbers | None = None, deriv: int = 0) -> RList:
    """Beyond the data, the curve goes on as a straight line."""
    if (order := as_count(deriv, "deriv")) > 3:
        raise ValueError("'deriv' must be between 0 and 3")
    points, spline = as_vector(fit.x if x is None else x, "x").copy(), fit.fit
    knots, coefficients = np.asarray(spline.knot), np.asarray(spline.coef)
    scaled = (points - spline.min) / spline.range
    nearest = scaled.clip(0, 1)
    values, is_beyond = spline_values(knots, coefficients, nearest, order), abs(scaled - nearest) > 0
    if order > 1:
        values[is_beyond] = 0
    elif order == 0 and is_beyond.any():
        values[is_beyond] += (scaled - nearest)[is_beyond] * spline_values(
            knots, coefficients, nearest[is_beyond], 1
        )
    return RList([points, values / spline.range**order], ["x", "y"])


@method("fitted", "smooth.spline")
def _fitted(fit: RList) -> Any:
    return _predict(fit, fit.data.x).y


@method("residuals", "smooth.spline")
def _residuals(fit: RList, type: str = "working") -> Any:
    type = as_choice(type, "type", ("working", "response", "deviance", "pearson", "partial"))
    misses = fit.data.y - _fitted(fit)
    return misses * fit.data.w**0.5 if type in ("deviance", "pearson") else misses

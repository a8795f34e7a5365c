"""Confidence intervals from the profile t statistic (Bates and Watts 1988, chapter 6)."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.t import qt
from rstyle.language.conditions import message
from rstyle.models.intervals import chosen, profile_list
from rstyle.models.nonlinear.fit import Solution
from rstyle.models.nonlinear.iteration import FitError, LeastSquares, Point, gauss_newton, within_bounds
from rstyle.models.nonlinear.methods import residual_df, residual_variance, solution_of, unscaled_covariance
from rstyle.models.smoothing.splines import spline
from rstyle.models.tables import labelled_matrix, named
from rstyle.summaries.interpolation import approx
from rstyle.values.coerce import NA, Floats, as_fraction
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector

MOST_STEPS = 100


def _best_with_one_fixed(m: Solution, theta: Floats, fixed: int) -> Point:
    whole, is_free = m.problem, np.arange(theta.size) != fixed

    def completed(others: Floats) -> Floats:
        full = theta.copy()
        full[is_free] = others
        return full

    if theta.size == 1:
        return whole.at(theta)
    exact = whole.gradient
    gradient = exact and (lambda others: exact(completed(others))[:, is_free])
    problem = LeastSquares(lambda others: whole.curve(completed(others)), whole.y, whole.roots, gradient)
    if m.bounds is None:
        point = gauss_newton(problem, theta[is_free], m.control._replace(warnOnly=False)).point
    else:
        point = within_bounds(problem, theta.clip(*m.bounds)[is_free], m.control, m.bounds[:, is_free]).point
    return point._replace(theta=completed(point.theta))


def _side(m: Solution, at: int, error: float, variance: float, cutoff: float) -> Iterator[Floats]:
    """The signed t and all the parameters, as one goes the way of `error` in about five steps."""
    before, size_before, theta = m.point.theta, 0.0, m.point.theta.copy()
    theta[at] += cutoff / 5 * error
    for _ in range(MOST_STEPS):
        is_allowed = m.bounds is None or m.bounds[0, at] <= theta[at] <= m.bounds[1, at]
        if not is_allowed or not abs((theta[at] - m.point.theta[at]) / error) <= 10 * cutoff:
            return
        try:
            point = _best_with_one_fixed(m, theta, at)
        except FitError:  # the profile ends where the curve can no longer be fitted
            return
        size = math.sqrt(max(point.deviance - m.point.deviance, 0) / variance)
        if not size - size_before >= 0.1:  # it has levelled off, so there is no limit on this side
            return
        yield np.append(math.copysign(size, error), point.theta)
        if size > cutoff:
            return
        theta = point.theta + (point.theta - before) * cutoff / 5 / (size - size_before)
        before, size_before = point.theta, size


def _traces(fit: RList, which: Any, alpha: float) -> dict[int, Floats]:
    """For the position of each parameter in `which`, the rows from `_side`, in order."""
    m, variance = solution_of(fit), residual_variance(fit)
    if not variance > 0:
        raise ValueError("a fit with no residual variation has no profile, and no confidence intervals")
    errors = np.sqrt(unscaled_covariance(fit).diagonal() * variance)
    cutoff = qt(1 - alpha / 2, residual_df(fit))
    traces = {}
    for at in chosen(m.names, which):
        with np.errstate(all="ignore"):
            below, above = (list(_side(m, at, sign * errors[at], variance, cutoff)) for sign in (-1, 1))
        traces[at] = np.array([*below[::-1], np.append(0, m.point.theta), *above])
    return traces


@method("profile", "nls")
def _profile(fit: RList, which: Any = None, alphamax: float = 0.01) -> RList:
    names, traces = solution_of(fit).names, _traces(fit, which, as_fraction(alphamax, "alphamax"))
    return profile_list(fit, {names[at]: rows for at, rows in traces.items()}, names, "tau")


@method("confint", "nls")
def _limits(fit: RList, parm: Any = None, level: float = 0.95) -> Vector:
    names, level = solution_of(fit).names, as_fraction(level, "level")
    tails = np.array([1 - level, 1 + level]) / 2
    message("Waiting for profiling to be done...")
    traces = _traces(fit, parm, (1 - level) / 4)
    limits = np.full((len(traces), 2), NA)
    for row, (at, trace) in enumerate(traces.items()):
        if len(trace) > 1:
            curve = spline(trace[:, at + 1], trace[:, 0])
            limits[row] = approx(curve.y, curve.x, qt(tails, residual_df(fit))).y
    labels = [f"{format_number(round(100 * tail, 1))}%" for tail in tails.tolist()]
    if len(traces) == 1:
        return named(limits[0], labels)
    return labelled_matrix(limits, [names[at] for at in traces], labels)

"""Confidence intervals from the profile t statistic (Bates and Watts 1988, chapter 6)."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.t import qt
from rstyle.language.conditions import message
from rstyle.models.intervals import as_level, chosen
from rstyle.models.nonlinear.fit import Solution
from rstyle.models.nonlinear.iteration import FitError, LeastSquares, Point, gauss_newton, within_bounds
from rstyle.models.nonlinear.methods import residual_df, residual_variance, solution_of, unscaled_covariance
from rstyle.models.smoothing.splines import spline
from rstyle.models.tables import labelled_matrix, named
from rstyle.summaries.interpolation import approx
from rstyle.values.coerce import NA, Floats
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


def _side(
    m: Solution, at: int, error: float, variance: float, cutoff: float
) -> Iterator[tuple[float, float]]:
    """Values of one parameter, with their signed t. They go the way of `error`, about five to the cutoff."""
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
        yield point.theta[at], math.copysign(size, error)
        if size > cutoff:
            return
        theta = point.theta + (point.theta - before) * cutoff / 5 / (size - size_before)
        before, size_before = point.theta, size


@method("confint", "nls")
def _limits(fit: RList, parm: Any = None, level: float = 0.95) -> Vector:
    m, level, df, variance = solution_of(fit), as_level(level), residual_df(fit), residual_variance(fit)
    positions, tails = chosen(m.names, parm), np.array([1 - level, 1 + level]) / 2
    if not variance > 0:
        raise ValueError("a fit with no residual variation has no confidence intervals")
    message("Waiting for profiling to be done...")
    errors, cutoff = np.sqrt(unscaled_covariance(fit).diagonal() * variance), qt(1 - (1 - level) / 8, df)
    limits = np.full((len(positions), 2), NA)
    for row, at in enumerate(positions):
        with np.errstate(all="ignore"):
            sides = [each for sign in (-1, 1) for each in _side(m, at, sign * errors[at], variance, cutoff)]
        if sides:
            curve = spline(*np.transpose([(m.point.theta[at], 0), *sides]))
            limits[row] = approx(curve.y, curve.x, qt(tails, df)).y
    labels = [f"{format_number(round(100 * tail, 1))}%" for tail in tails.tolist()]
    if len(positions) == 1:
        return named(limits[0], labels)
    return labelled_matrix(limits, [m.names[at] for at in positions], labels)

"""Gauss-Newton steps with halving, tested by the relative offset (Bates and Watts 1988, chapter 2)."""

import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.printing.encodings import write_out
from rstyle.values.coerce import Floats
from rstyle.values.conditions import warn
from rstyle.values.number_text import format_number

FORWARD_STEP, CENTRAL_STEP = sys.float_info.epsilon ** (1 / 2), sys.float_info.epsilon ** (1 / 3)
RANK_TOLERANCE = 1e-7
Function = Callable[[Floats], Any]


class FitError(ValueError):
    """The iteration cannot go on."""


class Control(NamedTuple):
    maxiter: int = 50
    tol: float = 1e-5
    minFactor: float = 1 / 1024
    printEval: bool = False
    warnOnly: bool = False
    scaleOffset: float = 0.0
    nDcentral: bool = False


class Point(NamedTuple):
    """Parameters, and how they fit. The residuals are times the roots of the weights."""

    theta: Floats
    values: Floats
    residuals: Floats
    deviance: float
    linear: Any = ()


class Outcome(NamedTuple):
    point: Point
    iterations: int
    offset: float
    code: int = 0
    message: str = "converged"


def finite(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise FitError("Missing value or an infinity produced when evaluating the model")
    return values


def triangle(columns: Floats, leading: int) -> Floats | None:
    """The R of a QR decomposition, or None if the `leading` columns depend on one another."""
    r: Any = np.linalg.qr(columns, mode="r")
    sizes = np.hypot.reduce(r[:, :leading])
    return r if len(r) >= leading and (abs(r.diagonal()[:leading]) > RANK_TOLERANCE * sizes).all() else None


class LeastSquares:
    """A curve, as a function of its parameters, and the responses that it should come near."""

    def __init__(
        self, curve: Function, y: Floats, roots: Floats | None = None, gradient: Function | None = None
    ) -> None:
        self.curve, self.y, self.roots, self.gradient = curve, y, roots, gradient

    def weighted(self, rows: Floats) -> Floats:
        return rows if self.roots is None else (rows.T * self.roots).T

    def at(self, theta: Floats) -> Point:
        residuals = self.weighted(self.y - (values := self.curve(theta)))
        if not math.isfinite(deviance := float(residuals @ residuals)):
            finite(values)
        return Point(theta, values, residuals, deviance)

    def slopes(self, point: Point, is_central: bool) -> Floats:
        """The curve's weighted derivatives, with a last axis for the parameters."""
        if self.gradient:
            return self.weighted(finite(self.gradient(point.theta)))
        slopes = np.empty((*point.values.shape, point.theta.size), order="F")
        for at, value in enumerate(point.theta.tolist()):
            step = (abs(value) or 1) * (CENTRAL_STEP if is_central else FORWARD_STEP)
            moved = point.theta.copy()
            moved[at] = value + step
            above, below = self.curve(moved), point.values
            if is_central:
                moved = point.theta.copy()
                moved[at] = value - step
                below = self.curve(moved)
            slopes[..., at] = (above - below) / (step * (1 + is_central))
        return self.weighted(finite(slopes))

    def step(self, point: Point, control: Control) -> tuple[Floats, float] | None:
        """The increment, and the relative offset: how much of the residuals it would remove, to the rest."""
        return self._step(self.slopes(point, control.nDcentral), point, control)

    def _step(self, slopes: Floats, point: Point, control: Control) -> tuple[Floats, float] | None:
        count = point.theta.size
        if (r := triangle(np.vstack([slopes.T, point.residuals]).T, count)) is None:
            return None
        removed, rest = r[:count, count], r[count:, count]
        floor = (self.y.size - count) * control.scaleOffset**2
        offset = np.sqrt(removed @ removed / (rest @ rest + floor))
        return np.asarray(np.linalg.solve(r[:count, :count], removed), float), float(offset)


class PartlyLinear(LeastSquares):
    """The curve gives columns, whose multipliers are solved for at each point (Golub and Pereyra 1973)."""

    def at(self, theta: Floats) -> Point:
        values = finite(self.curve(theta))
        columns, y, count = self.weighted(values), self.weighted(self.y), values.shape[1]
        if (r := triangle(np.column_stack([columns, y]), count)) is None:
            raise FitError("singular matrix of linear terms")
        linear = np.linalg.solve(r[:count, :count], r[:count, count])
        residuals = y - columns @ linear
        return Point(theta, values, residuals, float(residuals @ residuals), linear)

    def step(self, point: Point, control: Control) -> tuple[Floats, float] | None:
        slopes, (q, r) = self.slopes(point, control.nDcentral), np.linalg.qr(self.weighted(point.values))
        direct = point.linear @ slopes
        direct -= q @ (q.T @ direct)
        by_multipliers = q @ np.linalg.solve(r.T, np.tensordot(point.residuals, slopes, 1))
        return self._step(direct + by_multipliers, point, control)


def _trace(point: Point, offset: float) -> None:
    values = " ".join(format_number(value) for value in [*point.theta.tolist(), *map(float, point.linear)])
    write_out(f"{point.deviance:<#11.7g} ({offset:.2e}): par = ({values})\n")


def gauss_newton(problem: LeastSquares, start: Floats, control: Control, trace: bool = False) -> Outcome:
    point, factor, offset = problem.at(start), 1.0, math.inf

    def stopped(iterations: int, code: int, message: str) -> Outcome:
        if not control.warnOnly:
            raise FitError(message)
        warn(message)
        return Outcome(point, iterations, offset, code, message)

    for iteration in range(control.maxiter):
        if (step := problem.step(point, control)) is None:
            if not iteration:
                raise FitError("singular gradient matrix at initial parameter estimates")
            return stopped(iteration, 1, "singular gradient")
        increment, offset = step
        if trace:
            _trace(point, offset)
        if offset <= control.tol:
            return Outcome(point, iteration, offset)
        while factor >= control.minFactor:
            if (trial := problem.at(point.theta + factor * increment)).deviance <= point.deviance:
                point, factor = trial, min(2 * factor, 1)
                break
            factor /= 2
        else:
            return stopped(
                iteration, 2, f"step factor {factor:g} reduced below 'minFactor' of {control.minFactor:g}"
            )
    return stopped(control.maxiter, 3, f"number of iterations exceeded maximum of {control.maxiter}")


def within_bounds(problem: LeastSquares, start: Floats, control: Control, bounds: Floats) -> Outcome:
    """The least squares between two rows of bounds, by SciPy's trust regions."""
    from scipy.optimize import least_squares

    if not ((bounds[0] <= start) & (start <= bounds[1])).all():
        raise FitError("Convergence failure: initial par violates constraints")
    if problem.step(problem.at(start), control) is None:
        raise FitError("singular gradient matrix at initial parameter estimates")

    def misses(theta: Floats) -> Floats:
        return problem.weighted(problem.curve(theta) - problem.y)

    def slopes(theta: Floats) -> Floats:
        return problem.slopes(problem.at(theta), control.nDcentral)

    found = least_squares(
        misses,
        start,
        slopes,
        (bounds[0], bounds[1]),
        x_scale="jac",
        ftol=1e-14,
        xtol=1e-12,
        gtol=None,
        max_nfev=10 * control.maxiter,
    )
    point = problem.at(np.select([found.active_mask < 0, found.active_mask > 0], list(bounds), found.x))
    if found.status > 0:
        return Outcome(point, found.njev or 0, math.nan, 0, "relative convergence (4)")
    message = "function evaluation limit reached without convergence (9)"
    if not control.warnOnly:
        raise FitError(f"Convergence failure: {message}")
    warn(f"Convergence failure: {message}")
    return Outcome(point, found.njev or 0, math.nan, 9, message)

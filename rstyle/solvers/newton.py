"""`nlm`'s finite differences, quadratic model and line search (Dennis and Schnabel 1983, appendix A)."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import math
from collections.abc import Callable
from operator import add
from typing import TypeAlias

import numpy as np

from rstyle.engine.scalar import divide, sqrt
from rstyle.solvers.objective import EPSILON, LARGEST, ROOT_EPSILON, Point, moved
from rstyle.solvers.secant import FACTORED_VECTORS, PLAN_BY_FACTOR

Objective: TypeAlias = Callable[[Point], float]
Step: TypeAlias = tuple[Point, float, bool]
"""The new point, its value, and whether the step was as long as is allowed."""


def forward_gradient(f: Objective, x: Point, value: float, sizes: Point, noise: float) -> Point:
    gradient, relative_step = [], math.sqrt(noise)
    for i, a in enumerate(x):
        step = relative_step * (a if a > sizes[i] else -a if -a > sizes[i] else sizes[i])
        x[i] = a + step
        gradient.append((f(x) - value) / step)
        x[i] = a
    return gradient


def central_gradient(f: Objective, x: Point, sizes: Point, noise: float) -> Point:
    steps = [noise ** (1 / 3) * max(abs(a), size) for a, size in zip(x, sizes)]
    return [(f(moved(x, i, x[i] + h)) - f(moved(x, i, x[i] - h))) / (2 * h) for i, h in enumerate(steps)]


def forward_hessian(f: Objective, x: Point, value: float, sizes: Point, digits: int) -> list[Point]:
    steps = [(a + max(a, size) * 10 ** (-digits / 3)) - a for a, size in zip(x, sizes)]
    ahead = [moved(x, i, x[i] + step) for i, step in enumerate(steps)]
    values = [f(point) for point in ahead]
    hessian = [[0.0] * len(x) for _ in x]
    for i, point in enumerate(ahead):
        for j in range(i, len(x)):
            corner = f(moved(point, j, x[j] + (2 if i == j else 1) * steps[j]))
            change = (value - values[i]) + (corner - values[j])
            hessian[i][j] = hessian[j][i] = divide(change, steps[i] * steps[j])
    return hessian


class Model:
    """The quadratic model of the objective, and the step that it proposes."""

    def __init__(self, sizes: Point, noise: float, stepmax: float) -> None:
        n = self.n = len(sizes)
        self.sizes, self.stepmax = sizes, stepmax
        self.numbers = np.zeros((FACTORED_VECTORS + n) * n + 2)
        self.numbers[3 * n : 4 * n], self.numbers[-2:] = sizes, (noise, stepmax)
        self.position, self.direction = self.numbers[: 2 * n], self.numbers[2 * n : 3 * n]
        self.factor = self.numbers[FACTORED_VECTORS * n : -2]
        self.factor[:: n + 1] = [1 / size for size in sizes]

    def move_to(self, x: Point, gradient: Point, steps_taken: int = 0) -> None:
        """Centre the model on a point. It learns from the step there, unless `steps_taken` is 0."""
        self.position[:] = x + gradient
        self.steepness, self.last_size, self.next_size, self.slope, self.length = PLAN_BY_FACTOR.run(
            6 * self.n * self.n, self.numbers, self.n, steps_taken
        )

    def adopt(self, hessian: list[Point]) -> None:
        """Take the user's Hessian, shifted along its diagonal until it is safely positive definite."""
        scaled = np.array(hessian) * np.outer(self.sizes, self.sizes)
        lowest, highest = np.linalg.eigvalsh(scaled)[[0, -1]]
        margin = ROOT_EPSILON * (max(highest, -lowest) or 1.0)
        if lowest < EPSILON * highest or highest <= 0:
            scaled += (margin - 2 * min(lowest, 0.0)) * np.eye(self.n)
        self.factor[:] = (np.linalg.cholesky(scaled, upper=True) / self.sizes).ravel()

    def line_search(self, f: Objective, x: Point, value: float, steptol: float) -> Step | None:
        """Backtrack along the step, by a quadratic and then by cubics, until `f` falls enough (A6.3.1)."""
        if not 0 < self.length < math.inf:
            return None
        direction, slope = self.direction.tolist(), self.slope
        fraction, earlier = 1.0, None
        trial = [*map(add, x, direction)]
        while True:
            f_trial = f(trial)
            if f_trial <= value + slope * 1e-4 * fraction:
                return trial, f_trial, fraction == 1 and self.length > 0.99 * self.stepmax
            if fraction * self.next_size <= steptol:
                return None
            if f_trial == LARGEST:
                guess, earlier = 0.0, None
            else:
                guess, earlier = _interpolate(fraction, f_trial, earlier, value, slope), (fraction, f_trial)
            fraction = guess if guess >= fraction * 0.1 else fraction * 0.1
            trial = [a + fraction * b for a, b in zip(x, direction)]


def _interpolate(
    t: float, f_t: float, earlier: tuple[float, float] | None, f_0: float, slope: float
) -> float:
    """Where the polynomial through the trials so far is least."""
    if earlier is None:  # R fits this as if the step were whole, even after a retreat from a non-finite value
        return divide(-t * slope, ((f_t - f_0) - slope) * 2)
    s, f_s = earlier
    excess_t, excess_s, apart = f_t - f_0 - t * slope, f_s - f_0 - s * slope, divide(1.0, t - s)
    cubic = 3 * apart * (divide(excess_t, t * t) - divide(excess_s, s * s))
    quadratic = apart * (divide(excess_s * t, s * s) - divide(excess_t * s, t * t))
    discriminant = quadratic * quadratic - cubic * slope
    root = sqrt(discriminant) * (1 if (discriminant > quadratic * quadratic) != (cubic < 0) else -1)
    return min(divide(root - quadratic, cubic), 0.5 * t)

"""The parts of a quasi-Newton step (Dennis and Schnabel 1983, appendix A).

The model Hessian is kept as its upper triangular Cholesky factor R, a list of rows: H = R'R.
"""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import math
from collections.abc import Callable
from operator import sub, truediv
from typing import TypeAlias

import numpy as np

from rstyle.solvers.objective import EPSILON, LARGEST, Point, dot, moved

Objective: TypeAlias = Callable[[Point], float]
Factor: TypeAlias = list[Point]


Step: TypeAlias = tuple[Point, float, bool]
"""The new point, its value, and whether the step was as long as is allowed."""


def forward_gradient(f: Objective, x: Point, value: float, sizes: Point, noise: float) -> Point:
    gradient, relative_step = [], math.sqrt(noise)
    for i, a in enumerate(x):
        step = relative_step * max(abs(a), sizes[i])
        gradient.append((f(moved(x, i, a + step)) - value) / step)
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
            hessian[i][j] = hessian[j][i] = np.divide(change, steps[i] * steps[j])
    return hessian


def newton_direction(factor: Factor, gradient: Point) -> Point:
    """The solution p of R'R p = -gradient."""
    p: Point = []
    for i, slope in enumerate(gradient):
        known = 0.0
        for k in range(i):
            known += factor[k][i] * p[k]
        p.append((-slope - known) / factor[i][i])
    for i in range(len(p) - 1, -1, -1):
        p[i] /= factor[i][i]
        for k in range(i):
            p[k] -= factor[k][i] * p[i]
    return p


def relative_size(step: Point, x: Point, sizes: Point) -> float:
    """The largest change that the step makes in a parameter, relative to the parameter's size."""
    largest = 0.0
    for i, move in enumerate(step):
        change = abs(move) / max(abs(x[i]), sizes[i])
        if not change <= largest:
            largest = change
    return largest


def line_search(
    f: Objective,
    x: Point,
    value: float,
    gradient: Point,
    p: Point,
    sizes: Point,
    stepmax: float,
    steptol: float,
) -> Step | None:
    """Backtrack along `p`, by a quadratic and then by cubics, until `f` has fallen enough (A6.3.1)."""
    scaled = [*map(truediv, p, sizes)]
    length = math.sqrt(dot(scaled, scaled))
    if length > stepmax:
        p = [a * (stepmax / length) for a in p]
    slope = dot(gradient, p)
    if not 0 < length < math.inf:
        return None
    fraction, earlier = 1.0, None
    while True:
        trial = [a + fraction * b for a, b in zip(x, p)]
        f_trial = f(trial)
        if f_trial <= value + slope * 1e-4 * fraction:
            return trial, f_trial, fraction == 1 and length > 0.99 * stepmax
        if fraction * relative_size(p, x, sizes) <= steptol:
            return None
        if f_trial == LARGEST:
            fraction, earlier = fraction * 0.1, None
            continue
        guess = _interpolate(np.float64(fraction), f_trial, earlier, value, slope)
        earlier = fraction, f_trial
        fraction = guess if guess >= fraction * 0.1 else fraction * 0.1


def _interpolate(
    t: np.float64, f_t: float, earlier: tuple[float, float] | None, f_0: float, slope: float
) -> float:
    """Where the polynomial through the trials so far is least. NumPy's numbers may divide by zero."""
    if earlier is None:  # R fits this as if the step were whole, even after a retreat from a non-finite value
        return float(-t * slope / (((f_t - f_0) - slope) * 2))
    s, f_s = earlier
    excess_t, excess_s, apart = f_t - f_0 - t * slope, f_s - f_0 - s * slope, 1 / (t - s)
    cubic = 3 * apart * (excess_t / (t * t) - np.divide(excess_s, s * s))
    quadratic = apart * (np.divide(excess_s * t, s * s) - excess_t * s / (t * t))
    discriminant = quadratic * quadratic - cubic * slope
    root = np.sqrt(discriminant) * (1 if (discriminant > quadratic * quadratic) != (cubic < 0) else -1)
    return float(min((root - quadratic) / cubic, 0.5 * t))


def secant_update(factor: Factor, step: Point, old: Point, new: Point, noise: float, rescale: bool) -> None:
    """Apply the BFGS update for a step and the gradients at its ends (A9.4.2), if they show curvature.

    The first update is preceded by a rescaling (Shanno and Phua 1978).
    """
    change = [*map(sub, new, old)]
    curvature = dot(step, change)
    if not curvature > math.sqrt(EPSILON) * math.hypot(*step) * math.hypot(*change):
        return
    image = [dot(row, step) for row in factor]
    modelled = dot(image, image)
    if not 0 < modelled < math.inf:
        return
    ratio = math.sqrt(curvature / modelled)
    if rescale:
        image = [ratio * a for a in image]
        factor[:] = [[ratio * a for a in row] for row in factor]
        ratio = 1.0
    surprise, above_noise = [], False
    for i, column in enumerate(zip(*factor)):
        predicted = dot(column, image)
        above_noise = above_noise or abs(change[i] - predicted) >= noise * max(abs(old[i]), abs(new[i]))
        surprise.append(change[i] - ratio * predicted)
    if above_noise:
        _add_rank_one(factor, [a * (ratio / curvature) for a in image], surprise)


def _add_rank_one(factor: Factor, u: Point, v: Point) -> None:
    """Replace R by the triangular factor of R + uv', using plane rotations (A3.4.1)."""
    last = len(u) - 1
    while last and not u[last]:
        last -= 1
    for i in range(last - 1, -1, -1):
        u[i] = _rotate(factor, i, u[i], -u[i + 1])
    for j, b in enumerate(v):
        factor[0][j] += u[0] * b
    for i in range(last):
        _rotate(factor, i, factor[i][i], -factor[i + 1][i])
        factor[i + 1][i] = 0.0


def _rotate(factor: Factor, i: int, a: float, b: float) -> float:
    """Turn rows i and i + 1 by the angle of (a, b), and return the length of (a, b)."""
    if length := math.hypot(a, b):
        cosine, sine, upper, lower = a / length, b / length, factor[i], factor[i + 1]
        for j in range(i, len(upper)):
            upper[j], lower[j] = cosine * upper[j] - sine * lower[j], sine * upper[j] + cosine * lower[j]
    return length


def positive_factor(hessian: list[Point], sizes: Point) -> Factor:
    """The factor of the Hessian, shifted along its diagonal until it is safely positive definite."""
    scaled = np.array(hessian) * np.outer(sizes, sizes)
    lowest, *_, highest = np.linalg.eigvalsh(scaled).repeat(2)
    margin = math.sqrt(EPSILON) * (max(highest, -lowest) or 1.0)
    if lowest < EPSILON * highest or highest <= 0:
        scaled += (margin - 2 * min(lowest, 0.0)) * np.eye(len(sizes))
    return (np.linalg.cholesky(scaled, upper=True) / sizes).tolist()  # type: ignore[no-any-return]

"""The parts of a quasi-Newton step (Dennis and Schnabel 1983, appendix A).

The model Hessian is kept as its upper triangular Cholesky factor R, a list of rows: H = R'R.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from rstyle.solvers.objective import EPSILON, LARGEST, Point, dot, moved

Objective: TypeAlias = Callable[[Point], float]
Factor: TypeAlias = list[Point]


class Step(NamedTuple):
    point: Point
    value: float
    longest: bool
    """Whether the step was as long as is allowed."""


def forward_gradient(f: Objective, x: Point, value: float, sizes: Point, noise: float) -> Point:
    steps = [math.sqrt(noise) * max(abs(a), size) for a, size in zip(x, sizes, strict=True)]
    return [(f(moved(x, i, x[i] + step)) - value) / step for i, step in enumerate(steps)]


def central_gradient(f: Objective, x: Point, sizes: Point, noise: float) -> Point:
    steps = [noise ** (1 / 3) * max(abs(a), size) for a, size in zip(x, sizes, strict=True)]
    return [(f(moved(x, i, x[i] + h)) - f(moved(x, i, x[i] - h))) / (2 * h) for i, h in enumerate(steps)]


def forward_hessian(f: Objective, x: Point, value: float, sizes: Point, digits: int) -> list[Point]:
    steps = [(a + max(a, size) * 10 ** (-digits / 3)) - a for a, size in zip(x, sizes, strict=True)]
    ahead = [moved(x, i, x[i] + step) for i, step in enumerate(steps)]
    values = [f(point) for point in ahead]
    hessian = [[0.0] * len(x) for _ in x]
    for i, point in enumerate(ahead):
        for j in range(i, len(x)):
            corner = f(moved(point, j, x[j] + (2 if i == j else 1) * steps[j]))
            change = (value - values[i]) + (corner - values[j])
            hessian[i][j] = hessian[j][i] = change / (steps[i] * steps[j])
    return hessian


def newton_direction(factor: Factor, gradient: Point) -> Point:
    """The solution p of R'R p = -gradient."""
    p = [-slope for slope in gradient]
    for i, row in enumerate(factor):
        p[i] = (p[i] - dot([above[i] for above in factor[:i]], p)) / row[i]
    for i in reversed(range(len(p))):
        p[i] /= factor[i][i]
        for k in range(i):
            p[k] -= factor[k][i] * p[i]
    return p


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
    scaled = [a / size for a, size in zip(p, sizes, strict=True)]
    length = math.sqrt(dot(scaled, scaled))
    if length > stepmax:
        p = [a * (stepmax / length) for a in p]
    slope = dot(gradient, p)
    reach = max([abs(a) / max(abs(b), size) for a, b, size in zip(p, x, sizes, strict=True)])
    if not 0 < reach < math.inf:
        return None
    fraction, earlier = 1.0, None
    while True:
        trial = [a + fraction * b for a, b in zip(x, p, strict=True)]
        f_trial = f(trial)
        if f_trial <= value + slope * 1e-4 * fraction:
            return Step(trial, f_trial, fraction == 1 and length > 0.99 * stepmax)
        if fraction <= steptol / reach:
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
    if earlier is None:
        return float(-t * slope / (((f_t - f_0) / t - slope) * 2))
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
    change = [b - a for a, b in zip(old, new, strict=True)]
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
    predicted = [dot(column, image) for column in zip(*factor, strict=True)]
    gradients = zip(change, predicted, old, new, strict=True)
    if any(abs(y - w) >= noise * max(abs(a), abs(b)) for y, w, a, b in gradients):
        surprise = [y - ratio * w for y, w in zip(change, predicted, strict=True)]
        _add_rank_one(factor, [a * (ratio / curvature) for a in image], surprise)


def _add_rank_one(factor: Factor, u: Point, v: Point) -> None:
    """Replace R by the triangular factor of R + uv', using plane rotations (A3.4.1)."""
    last = max((i for i, a in enumerate(u) if a), default=0)
    for i in reversed(range(last)):
        _rotate(factor, i, u[i], -u[i + 1])
        u[i] = math.hypot(u[i], u[i + 1])
    factor[0] = [a + u[0] * b for a, b in zip(factor[0], v, strict=True)]
    for i in range(last):
        _rotate(factor, i, factor[i][i], -factor[i + 1][i])
        factor[i + 1][i] = 0.0


def _rotate(factor: Factor, i: int, a: float, b: float) -> None:
    if length := math.hypot(a, b):
        cosine, sine = a / length, b / length
        pairs = list(zip(factor[i], factor[i + 1], strict=True))
        factor[i] = [cosine * y - sine * z for y, z in pairs]
        factor[i + 1] = [sine * y + cosine * z for y, z in pairs]


def positive_factor(hessian: list[Point], sizes: Point) -> Factor:
    """The factor of the Hessian, shifted along its diagonal until it is safely positive definite."""
    scaled = np.array(hessian) * np.outer(sizes, sizes)
    lowest, *_, highest = np.linalg.eigvalsh(scaled).repeat(2)
    margin = math.sqrt(EPSILON) * (max(highest, -lowest) or 1.0)
    if lowest < EPSILON * highest or highest <= 0:
        scaled += (margin - 2 * min(lowest, 0.0)) * np.eye(len(sizes))
    return (np.linalg.cholesky(scaled, upper=True) / sizes).tolist()  # type: ignore[no-any-return]

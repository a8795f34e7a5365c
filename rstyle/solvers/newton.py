"""`nlm`'s iteration, differences, quadratic model and line search (Dennis and Schnabel 1983, appendix A).

In the kernels, `value(problem, x)` is the objective. `python` is `nlm`'s own search, which has the user's
derivatives and prints the trace, or None in compiled code.
"""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, inf, power, sqrt
from rstyle.solvers.objective import EPSILON, LARGEST, ROOT_EPSILON, Function, Point, moved
from rstyle.solvers.secant import FACTORED_VECTORS, PLAN_BY_FACTOR, plan_by_factor

FLAT, SETTLED, STUCK, OUT_OF_ITERATIONS, UNBOUNDED = 1, 2, 3, 4, 5

Objective: TypeAlias = Callable[[Point], float]
Plan: TypeAlias = tuple[float, float, float, float, float]
"""What `plan_by_factor` gives, in this order."""
STEEPNESS, LAST_SIZE, NEXT_SIZE, SLOPE, LENGTH = range(5)


class Rules(NamedTuple):
    fscale: float
    gradtol: float
    stepmax: float
    steptol: float
    iterlim: float
    noise: float
    """The relative error of a value."""


@inline_kernel
def iterate(
    value: Function, problem: Any, python: Any, vectors: list[Point], model: Any, rules: Rules
) -> tuple[int, float, int]:
    """Improve a point until there is a reason to stop. Gives that, the value and the count of iterations.

    The vectors are the point, its gradient, the parameters' typical sizes, and two to work in.
    """
    x, gradient, sizes, direction, trial = vectors[0], vectors[1], vectors[2], vectors[3], vectors[4]
    if python is not None and python.analytic_order:
        f_x = python.first_value
    else:
        f_x = value(problem, x)
        forward_gradient(value, problem, x, f_x, sizes, rules.noise, gradient)
    plan = _move_model(python, model, x, gradient, direction, 0)
    if _is_flat(plan, f_x, rules):
        return FLAT, f_x, 0
    if python is not None and python.trace:
        python.report(0, f_x, [0.0] * len(x))
    iterations, longest_steps, is_central = 1, 0, False
    while True:
        if python is not None and python.analytic_order > 1:
            model.adopt(python.analytic_hessian())
            plan = model.move_to(x, gradient, direction, 0)
        fraction, f_x = _line_search(value, problem, x, f_x, direction, plan, rules.steptol, trial)
        is_stuck = fraction < 0
        if not is_stuck:
            for i, a in enumerate(trial):
                x[i], trial[i] = a, a - x[i]  # which leaves the step, for the trace
            longest_steps = longest_steps + 1 if fraction == 1 and plan[LENGTH] > 0.99 * rules.stepmax else 0
        elif is_central or (python is not None and python.analytic_order):
            return STUCK, f_x, iterations
        is_central = is_central or is_stuck  # as forward differences have become too coarse

        if python is not None and python.analytic_order:
            gradient[:] = python.analytic_gradient(x)
        elif is_central:
            _central_gradient(value, problem, x, sizes, rules.noise, gradient)
        else:
            forward_gradient(value, problem, x, f_x, sizes, rules.noise, gradient)
        plan = _move_model(python, model, x, gradient, direction, 0 if is_stuck else iterations)
        if is_stuck:
            continue

        if _is_flat(plan, f_x, rules):
            return FLAT, f_x, iterations
        if plan[LAST_SIZE] <= rules.steptol:
            return SETTLED, f_x, iterations
        if iterations >= rules.iterlim:
            return OUT_OF_ITERATIONS, f_x, iterations
        if longest_steps == 5:
            return UNBOUNDED, f_x, iterations
        if python is not None and python.trace == 2:
            python.report(iterations, f_x, trial)
        iterations += 1


@inline_kernel
def _is_flat(plan: Plan, f_x: float, rules: Rules) -> bool:
    """Whether a relative change in any parameter makes next to no relative change in the value."""
    return plan[STEEPNESS] / max(abs(f_x), rules.fscale) <= rules.gradtol


@inline_kernel
def _move_model(
    python: Any, model: Any, x: Point, gradient: Point, direction: Point, steps_taken: int
) -> Any:
    """`Model.move_to`. Compiled code has only the model's numbers."""
    if python is not None:
        return model.move_to(x, gradient, direction, steps_taken)
    n = len(x)
    for i in range(n):
        model[i], model[n + i] = x[i], gradient[i]
    plan = plan_by_factor(model, n, steps_taken)
    for i in range(n):
        direction[i] = model[2 * n + i]
    return plan


@inline_kernel
def forward_gradient(
    value: Function, problem: Any, x: Point, f_x: float, sizes: Point, noise: float, gradient: Point
) -> None:
    relative_step = sqrt(noise)
    for i, a in enumerate(x):
        step = relative_step * (a if a > sizes[i] else -a if -a > sizes[i] else sizes[i])
        x[i] = a + step
        gradient[i] = (value(problem, x) - f_x) / step
        x[i] = a


@inline_kernel
def _central_gradient(
    value: Function, problem: Any, x: Point, sizes: Point, noise: float, gradient: Point
) -> None:
    for i, a in enumerate(x):
        step = power(noise, 1 / 3) * max(abs(a), sizes[i])
        x[i] = a + step
        above = value(problem, x)
        x[i] = a - step
        gradient[i] = (above - value(problem, x)) / (2 * step)
        x[i] = a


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
        self.sizes = sizes
        self.numbers = np.zeros((FACTORED_VECTORS + n) * n + 2)
        self.numbers[3 * n : 4 * n], self.numbers[-2:] = sizes, (noise, stepmax)
        self.position, self.direction = self.numbers[: 2 * n], self.numbers[2 * n : 3 * n]
        self.factor = self.numbers[FACTORED_VECTORS * n : -2]
        self.factor[:: n + 1] = [1 / size for size in sizes]

    def move_to(self, x: Point, gradient: Point, direction: Point, steps_taken: int) -> Any:
        """Centre the model on a point, and plan the next step. It learns from the last, if `steps_taken`."""
        self.position[:] = x + gradient
        plan = PLAN_BY_FACTOR.run(6 * self.n * self.n, self.numbers, self.n, steps_taken)
        direction[:] = self.direction.tolist()
        return plan

    def adopt(self, hessian: list[Point]) -> None:
        """Take the user's Hessian, shifted along its diagonal until it is safely positive definite."""
        scaled = np.array(hessian) * np.outer(self.sizes, self.sizes)
        lowest, highest = np.linalg.eigvalsh(scaled)[[0, -1]]
        margin = ROOT_EPSILON * (max(highest, -lowest) or 1.0)
        if lowest < EPSILON * highest or highest <= 0:
            scaled += (margin - 2 * min(lowest, 0.0)) * np.eye(self.n)
        self.factor[:] = (np.linalg.cholesky(scaled, upper=True) / self.sizes).ravel()


@inline_kernel
def _line_search(
    value: Function,
    problem: Any,
    x: Point,
    f_x: float,
    direction: Point,
    plan: Plan,
    steptol: float,
    trial: Point,
) -> tuple[float, float]:
    """Backtrack along the step, by a quadratic and then by cubics, until the value falls enough (A6.3.1).

    Gives the fraction of the step that leads to `trial`, and the value there, or else -1 and `f_x`.
    """
    slope, fraction, earlier = plan[SLOPE], 1.0, (-1.0, 0.0)
    while 0 < plan[LENGTH] < inf:
        for i, step in enumerate(direction):
            trial[i] = x[i] + fraction * step
        f_trial = value(problem, trial)
        if f_trial <= f_x + slope * 1e-4 * fraction:
            return fraction, f_trial
        if fraction * plan[NEXT_SIZE] <= steptol:
            break
        if f_trial == LARGEST:
            guess, earlier = 0.0, (-1.0, 0.0)
        else:
            guess, earlier = _interpolate(fraction, f_trial, earlier, f_x, slope), (fraction, f_trial)
        fraction = guess if guess >= fraction * 0.1 else fraction * 0.1
    return -1.0, f_x


@kernel
def _interpolate(t: float, f_t: float, earlier: tuple[float, float], f_0: float, slope: float) -> float:
    """Where the polynomial through the trials so far is least. A negative `earlier` place stands for none."""
    s, f_s = earlier
    if s < 0:  # R fits this as if the step were whole, even after a retreat from a non-finite value
        return divide(-t * slope, ((f_t - f_0) - slope) * 2)
    excess_t, excess_s, apart = f_t - f_0 - t * slope, f_s - f_0 - s * slope, divide(1.0, t - s)
    cubic = 3 * apart * (divide(excess_t, t * t) - divide(excess_s, s * s))
    quadratic = apart * (divide(excess_s * t, s * s) - divide(excess_t * s, t * t))
    discriminant = quadratic * quadratic - cubic * slope
    root = sqrt(discriminant) * (1 if (discriminant > quadratic * quadratic) != (cubic < 0) else -1)
    least = divide(root - quadratic, cubic)
    return 0.5 * t if least > 0.5 * t else least

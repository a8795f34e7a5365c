"""`optim`'s gradient methods: BFGS and conjugate gradients (Nash 1990, algorithms 21, 22)."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import math
from operator import sub
from typing import Any, TypeAlias

import numpy as np

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import inf
from rstyle.solvers.objective import Function, Point, dot
from rstyle.solvers.problem import Outcome, Problem, find_differences
from rstyle.solvers.secant import INVERSE_VECTORS, PLAN_BY_INVERSE, plan_by_inverse

Line: TypeAlias = tuple[Point, float, Point, float, Point]
"""A point, its value, a direction, the slope that way, and where to put the new point."""

CONJUGATE_UPDATES = {1: "Fletcher Reeves", 2: "Polak Ribiere", 3: "Beale Sorenson"}


@inline_kernel
def _backtrack(
    value: Function, problem: Any, on_rejection: Function | None, line: Line, length: float, latest: float
) -> tuple[float, float, int]:
    """Find an acceptable point along a line.

    Gives the step's length, which is 0 if it has shrunk to nothing, the latest value, and how many were new.
    """
    x, f_x, direction, slope, trial = line
    evaluations = 0
    while True:
        moves = False
        for i, step in enumerate(direction):
            trial[i] = x[i] + length * step
            moves = moves or 10 + trial[i] != 10 + x[i]  # by enough to show beside an ordinary number
        if length == 0 or not moves:
            return 0.0, latest, evaluations
        latest, evaluations = value(problem, trial), evaluations + 1
        if -inf < latest <= f_x + slope * length * 1e-4:
            return length, latest, evaluations
        length *= 0.2
        if on_rejection is not None:
            on_rejection()


def bfgs(problem: Problem) -> Outcome:
    control, size, first = problem.control, len(problem.start), problem.first_value()
    if control.trace:
        print(f"initial  value {first:f} ")
    points, model = [problem.start.copy(), problem.start.copy()], np.zeros((INVERSE_VECTORS + size) * size)
    settings = first, (control.reltol, control.abstol, float(control.maxit))

    def report(iterations: int, value: float) -> None:
        if iterations % control.REPORT == 0:
            print(f"iter{iterations:4d} value {value:f}")

    def find_gradient(_value: Function, _problem: Problem, x: Point, *_: Any) -> int:
        model[:size] = problem.gradient(x)
        return 0

    def plan(_model: Any, size: int, length: float) -> Any:
        return PLAN_BY_INVERSE.run(4 * size * size, model, size, length)

    found: Any = None
    if not problem.gr:
        arrays = np.array(points), np.zeros(model.size), np.array(problem.steps)
        found = problem.compiled_search(_bfgs_by_differences, *arrays, *settings)
    if found and found[2]:
        points = arrays[0].tolist()
    else:
        hooks = report if control.trace else None, find_gradient, plan
        found = _bfgs(Problem.value, problem, *hooks, points, model.data, problem.steps, *settings)
    best, lowest, evaluations, iterations = found
    problem.report_end(lowest, iterations, iterations < control.maxit)
    return Outcome(points[best], lowest, evaluations, iterations, int(iterations >= control.maxit))


@inline_kernel
def _bfgs_by_differences(value: Function, problem: Any, report: None, *arguments: Any) -> Any:
    return _bfgs(value, problem, report, find_differences, plan_by_inverse, *arguments)


@inline_kernel
def _bfgs(
    value: Function,
    problem: Any,
    report: Function | None,
    find_gradient: Function,
    plan: Function,
    points: list[Point],
    model: Any,
    steps: Point,
    lowest: float,
    limits: tuple[float, float, float],
) -> tuple[int, float, int, int]:
    """Which of the two points is best, its value, and the counts of values and gradients.

    The counts are 0 if a gradient is not finite.
    """
    (reltol, abstol, maxit), size = limits, len(steps)
    gradient, direction = model[:size], model[size : 2 * size]
    if find_gradient(value, problem, points[0], steps, None, gradient):
        return 0, lowest, 0, 0
    best, latest, length = 0, lowest, 0.0
    evaluations = iterations = restarted_at = 1
    while True:
        if report is not None:
            report(iterations, latest)
        slope, restarted = plan(model, size, length)
        if restarted:
            restarted_at = iterations
        length = 0.0
        if slope < 0:
            line = points[best], lowest, direction, slope, points[1 - best]
            length, latest, count = _backtrack(value, problem, None, line, 1.0, latest)
            best, evaluations = 1 - best, evaluations + count
            if not (latest > abstol and abs(latest - lowest) > reltol * (abs(lowest) + reltol)):
                lowest, length = latest, 0.0
        if length != 0:
            if find_gradient(value, problem, points[best], steps, None, gradient):
                return 0, lowest, 0, 0
            lowest, iterations = latest, iterations + 1
            if iterations - restarted_at > 2 * size:
                length = 0.0
        elif restarted:
            break
        if iterations >= maxit:
            break
    return best, lowest, evaluations, iterations


def conjugate_gradients(problem: Problem) -> Outcome:
    control, size = problem.control, len(problem.start)
    if control.type not in CONJUGATE_UPDATES:
        raise ValueError("'type' in 'control' must be 1, 2 or 3")
    tolerance = control.reltol * size * math.sqrt(control.reltol)
    say = print if control.trace else lambda *_, **__: None
    say(f"  Conjugate gradients function minimizer\nMethod: {CONJUGATE_UPDATES[control.type]}")
    say(f"tolerance used in gradient test={tolerance:g}")
    on_rejection = (lambda: print(end="*")) if control.trace else None
    x = base = problem.start
    lowest = latest = problem.first_value()
    evaluations, gradients = 1, 0
    while True:
        direction, earlier, length, stalled = [0.0] * size, [0.0] * size, 1.0, False
        for cycle in range(1, size + 1):  # noqa: B007
            say(f"{gradients} {evaluations} {lowest:f}\nparameters {_columns(x)}")
            gradients += 1
            if gradients > control.maxit:
                return Outcome(base, lowest, evaluations, gradients, 1)
            base, gradient = x, problem.gradient(x)
            change = [*map(sub, gradient, earlier)]
            numerator = dot(gradient, gradient if control.type == 1 else change)
            denominator = dot(direction, change) if control.type == 3 else dot(earlier, earlier)
            earlier = gradient
            if stalled := not numerator > tolerance:
                break
            weight = numerator / denominator if denominator > 0 else 1.0
            direction = [a * weight - b for a, b in zip(direction, gradient)]
            slope = dot(direction, gradient)
            x = base.copy()
            line = base, lowest, direction, slope, x
            length, latest, count = _backtrack(Problem.value, problem, on_rejection, line, length, latest)
            evaluations += count
            if stalled := not length:
                break
            lowest = latest
            if slope < 0:  # R also tries half of the accepted step
                half = slope * length * length / (2 * (slope * length) or -math.inf)
                trial = [a + half * b for a, b in zip(base, direction)]
                latest, evaluations = problem.value(trial), evaluations + 1
                say(" i< " if latest < lowest else " i> ", end="")
                if latest < lowest:
                    x, lowest = trial, latest
            length = min(1.7 * length, 1.0)
        if not size or (cycle == 1 and (stalled or lowest <= control.abstol)):
            break
    say(f"Exiting from conjugate gradients minimizer\n    {evaluations} function evaluations used")
    say(f"    {gradients} gradient evaluations used")
    return Outcome(base, lowest, evaluations, gradients)


def _columns(point: Point) -> str:
    cells = [f"{a:10.5f} " for a in point]
    return "\n".join("".join(cells[i : i + 7]) for i in range(0, len(cells), 7))

"""The Nelder-Mead simplex search (Nash 1990, algorithm 19)."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel
from rstyle.solvers.objective import Function, Point, moved
from rstyle.solvers.problem import Outcome, Problem, comparable

DEGENERATE = 10
ACTIONS = "BUILD", "REFLECTION", "EXTENSION", "LO-REDUCTION", "HI-REDUCTION", "SHRINK"
BUILD, REFLECTION, EXTENSION, LO_REDUCTION, HI_REDUCTION, SHRINK = range(6)


def nelder_mead(problem: Problem) -> Outcome:
    control, size = problem.control, len(problem.start)
    if control.trace:
        print("  Nelder-Mead direct search function minimizer")
    values = [problem.first_value()] * (size + 1)
    tolerance = control.reltol * (abs(values[0]) + control.reltol)
    step = 0.1 * max(map(abs, problem.start), default=0.0) or 0.1
    if control.trace:
        print(f"function value for initial parameters = {values[0]:f}")
        print(f"  Scaled convergence tolerance is {tolerance:g}\nStepsize computed as {step:f}")
    vertices = [
        problem.start.copy(),
        *(moved(problem.start, i, a + step) for i, a in enumerate(problem.start)),
    ]
    factors, limits = (
        (control.alpha, control.beta, control.gamma),
        (tolerance, control.abstol, float(control.maxit)),
    )
    settings = 10 * size * step, factors, limits
    arrays = np.array(vertices), np.array(values), np.zeros((3, size))
    if found := problem.compiled_search(_search, *arrays, *settings):
        vertices, values = arrays[0].tolist(), arrays[1].tolist()
    else:
        spare, report = [[0.0] * size for _ in range(3)], _report if control.trace else None
        found = _search(Problem.value, problem, report, vertices, values, spare, *settings)
    low, evaluations, is_degenerate = found
    if control.trace:
        if is_degenerate:
            print("Polytope size measure not decreased in shrink")
        print(f"Exiting from Nelder Mead minimizer\n    {evaluations} function evaluations used")
    convergence = 1 if evaluations > control.maxit else DEGENERATE * is_degenerate
    return Outcome(vertices[low], values[low], evaluations, convergence=convergence)


def _report(action: int, evaluations: int, most: float, least: float) -> None:
    print(f"{ACTIONS[action]:<16}{evaluations:4d} {most:f} {least:f}")


@inline_kernel
def _search(
    value: Function,
    problem: Any,
    report: Function | None,
    vertices: list[Point],
    values: list[float],
    spare: list[Point],
    extent: float,
    factors: tuple[float, float, float],
    limits: tuple[float, float, float],
) -> tuple[int, int, bool]:
    """Gives the lowest vertex, the count of evaluations, and whether the simplex ceased to shrink."""
    (alpha, beta, gamma), (tolerance, abstol, maxit) = factors, limits
    centroid, reflection, trial = spare[0], spare[1], spare[2]
    evaluations, low, action = 1, 0, BUILD
    while True:
        if action in (BUILD, SHRINK):
            for i in range(len(values)):
                if i != low:
                    values[i] = comparable(value(problem, vertices[i]))
                    evaluations += 1
        high = low  # a tie, at either end, goes to the vertex that was lowest before
        least = most = values[low]
        for i, height in enumerate(values):
            if height < least:
                low, least = i, height
            elif height > most:
                high, most = i, height
        if most <= least + tolerance or least <= abstol:
            return low, evaluations, False
        if report is not None:
            report(action, evaluations, most, least)

        worst = vertices[high]
        _find_centroid(centroid, vertices, worst)
        _mix(reflection, 1 + alpha, centroid, -alpha, worst)
        f_reflection = comparable(value(problem, reflection))
        if f_reflection < least:
            _mix(worst, gamma, reflection, 1 - gamma, centroid)
            values[high], action = comparable(value(problem, worst)), EXTENSION
            if not values[high] < f_reflection:
                values[high], action = f_reflection, REFLECTION
                _copy(worst, reflection)
        else:
            action = HI_REDUCTION
            if f_reflection < most:
                values[high], action = f_reflection, LO_REDUCTION
                _copy(worst, reflection)
            _mix(trial, 1 - beta, worst, beta, centroid)
            f_contraction = comparable(value(problem, trial))
            if f_contraction < values[high]:
                values[high] = f_contraction
                _copy(worst, trial)
            elif f_reflection >= most:
                action = SHRINK
        evaluations += 2

        if action == SHRINK:
            _copy(trial, vertices[low])
            earlier_extent, extent = extent, _shrink(vertices, trial, beta)
            if not extent < earlier_extent:
                return low, evaluations, True
        if evaluations > maxit:
            return low, evaluations, False


@inline_kernel
def _copy(out: Point, x: Point) -> None:
    for i, a in enumerate(x):
        out[i] = a


@inline_kernel
def _mix(out: Point, a: float, x: Point, b: float, y: Point) -> None:
    for i, q in enumerate(y):
        out[i] = a * x[i] + b * q


@inline_kernel
def _find_centroid(out: Point, vertices: list[Point], without: Point) -> None:
    for i, left_out in enumerate(without):
        total = -left_out
        for vertex in vertices:
            total += vertex[i]
        out[i] = total / len(out)


@inline_kernel
def _shrink(vertices: list[Point], best: Point, factor: float) -> float:
    """Draw the simplex in towards a point, and return its new extent."""
    extent = 0.0
    for vertex in vertices:
        for i, b in enumerate(best):
            vertex[i] = factor * (vertex[i] - b) + b
            extent += abs(vertex[i] - b)
    return extent

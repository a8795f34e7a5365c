"""The Nelder-Mead simplex search (Nash 1990, algorithm 19)."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

from rstyle.solvers.objective import Point, moved
from rstyle.solvers.problem import Outcome, Problem

DEGENERATE = 10


def nelder_mead(problem: Problem) -> Outcome:
    control, f = problem.control, problem.comparable_value
    if control.trace:
        print("  Nelder-Mead direct search function minimizer")
    values = [problem.first_value()]
    tolerance = control.reltol * (abs(values[0]) + control.reltol)
    step = 0.1 * max(map(abs, problem.start), default=0.0) or 0.1
    if control.trace:
        print(f"function value for initial parameters = {values[0]:f}")
        print(f"  Scaled convergence tolerance is {tolerance:g}\nStepsize computed as {step:f}")
    size = len(problem.start)
    vertices = [problem.start] + [moved(problem.start, i, a + step) for i, a in enumerate(problem.start)]
    values += map(f, vertices[1:])
    evaluations, low, convergence = size + 1, 0, 0
    extent, action = 10 * size * step, "BUILD"

    while True:
        least, most = min(values), max(values)
        # A tie, at either end, goes to the vertex that was lowest before.
        high = low if values[low] == most else values.index(most)
        low = low if values[low] == least else values.index(least)
        if most <= least + tolerance or least <= control.abstol:
            break
        if control.trace:
            print(f"{action:<16}{evaluations:4d} {most:f} {least:f}")

        centroid = _centroid(vertices, high)
        reflection = _mix(1 + control.alpha, centroid, -control.alpha, vertices[high])
        f_reflection = f(reflection)
        if f_reflection < least:
            extension = _mix(control.gamma, reflection, 1 - control.gamma, centroid)
            f_extension = f(extension)
            if f_extension < f_reflection:
                vertices[high], values[high], action = extension, f_extension, "EXTENSION"
            else:
                vertices[high], values[high], action = reflection, f_reflection, "REFLECTION"
        else:
            action = "HI-REDUCTION"
            if f_reflection < most:
                vertices[high], values[high], action = reflection, f_reflection, "LO-REDUCTION"
            contraction = _mix(1 - control.beta, vertices[high], control.beta, centroid)
            f_contraction = f(contraction)
            if f_contraction < values[high]:
                vertices[high], values[high] = contraction, f_contraction
            elif f_reflection >= most:
                action = "SHRINK"
        evaluations += 2

        if action == "SHRINK":
            earlier_extent, extent = extent, _shrink(vertices, low, control.beta)
            if not extent < earlier_extent:
                if control.trace:
                    print("Polytope size measure not decreased in shrink")
                convergence = DEGENERATE
                break
        if evaluations > control.maxit:
            break
        if action == "SHRINK":
            values = [least if i == low else f(vertex) for i, vertex in enumerate(vertices)]
            evaluations += size

    if control.trace:
        print(f"Exiting from Nelder Mead minimizer\n    {evaluations} function evaluations used")
    convergence = 1 if evaluations > control.maxit else convergence
    return Outcome(vertices[low], values[low], evaluations, convergence=convergence)


def _mix(a: float, x: Point, b: float, y: Point) -> Point:
    mixture = x.copy()
    for i, q in enumerate(y):  # quicker than a comprehension over a zip
        mixture[i] = a * x[i] + b * q
    return mixture


def _centroid(vertices: list[Point], without: int) -> Point:
    centroid, size = [], len(vertices) - 1
    for i, left_out in enumerate(vertices[without]):
        total = -left_out
        for vertex in vertices:
            total += vertex[i]
        centroid.append(total / size)
    return centroid


def _shrink(vertices: list[Point], low: int, factor: float) -> float:
    """Draw the simplex in towards its lowest vertex, and return its new extent."""
    best, extent = vertices[low], 0.0
    for i, vertex in enumerate(vertices):
        vertices[i] = [factor * (a - b) + b for a, b in zip(vertex, best)]
        for a, b in zip(vertices[i], best):
            extent += abs(a - b)
    return extent

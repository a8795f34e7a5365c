"""`optim`'s gradient methods: BFGS and conjugate gradients (Nash 1990, algorithms 21, 22), and L-BFGS-B."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import math
from operator import sub
from typing import Any

import numpy as np

from rstyle.solvers.objective import EPSILON, Point, dot
from rstyle.solvers.problem import Outcome, Problem
from rstyle.solvers.secant import INVERSE_VECTORS, PLAN_BY_INVERSE
from rstyle.values.coerce import Floats

CONJUGATE_UPDATES = {1: "Fletcher Reeves", 2: "Polak Ribiere", 3: "Beale Sorenson"}


class _Backtracking:
    """The search for an acceptable point along a direction. It counts the evaluations."""

    def __init__(self, problem: Problem, rejection_mark: str = "") -> None:
        self.problem, self.rejection_mark = problem, rejection_mark
        self.evaluations = 1
        self.value = problem.first_value()

    def search(
        self, x: Point, f_x: float, direction: Point, slope: float, length: float
    ) -> tuple[Point, float]:
        """The point and the step length, which is 0 if the step has shrunk to nothing."""
        while True:
            trial, moves = x.copy(), False
            for i, step in enumerate(direction):
                trial[i] += length * step
                moves = moves or 10 + trial[i] != 10 + x[i]  # by enough to show beside an ordinary number
            if not (length and moves):
                return trial, 0.0
            self.evaluate(trial)
            if -math.inf < self.value <= f_x + slope * length * 1e-4:
                return trial, length
            length *= 0.2
            if self.rejection_mark:
                print(end=self.rejection_mark)

    def evaluate(self, point: Point) -> None:
        self.value = self.problem.value(point)
        self.evaluations += 1


def bfgs(problem: Problem) -> Outcome:
    control, x, size = problem.control, problem.start, len(problem.start)
    line = _Backtracking(problem)
    lowest = line.value
    if control.trace:
        print(f"initial  value {lowest:f} ")
    model = np.zeros((INVERSE_VECTORS + size) * size)
    gradient, direction = model[:size], model[size : 2 * size]
    gradient[:] = problem.gradient(x)
    iterations, length = 1, 0.0
    while True:
        if control.trace and iterations % control.REPORT == 0:
            print(f"iter{iterations:4d} value {line.value:f}")
        slope, restarted = PLAN_BY_INVERSE.run(4 * size * size, model, size, length)
        if restarted:
            restarted_at = iterations
        length = 0.0
        if slope < 0:
            x, length = line.search(x, lowest, direction.tolist(), slope, 1.0)
            gain = abs(line.value - lowest)
            if not (line.value > control.abstol and gain > control.reltol * (abs(lowest) + control.reltol)):
                lowest, length = line.value, 0.0
        if length:
            lowest, gradient[:] = line.value, problem.gradient(x)
            iterations += 1
            if iterations - restarted_at > 2 * size:
                length = 0.0
        elif restarted:
            break
        if iterations >= control.maxit:
            break
    problem.report_end(lowest, iterations, iterations < control.maxit)
    return Outcome(x, lowest, line.evaluations, iterations, int(iterations >= control.maxit))


def conjugate_gradients(problem: Problem) -> Outcome:
    control, size = problem.control, len(problem.start)
    if control.type not in CONJUGATE_UPDATES:
        raise ValueError("'type' in 'control' must be 1, 2 or 3")
    tolerance = control.reltol * size * math.sqrt(control.reltol)
    say = print if control.trace else lambda *_, **__: None
    say(f"  Conjugate gradients function minimizer\nMethod: {CONJUGATE_UPDATES[control.type]}")
    say(f"tolerance used in gradient test={tolerance:g}")
    line = _Backtracking(problem, "*" if control.trace else "")
    x = base = problem.start
    lowest, gradients = line.value, 0
    while True:
        direction, earlier, length, stalled = [0.0] * size, [0.0] * size, 1.0, False
        for cycle in range(1, size + 1):  # noqa: B007
            say(f"{gradients} {line.evaluations} {lowest:f}\nparameters {_columns(x)}")
            gradients += 1
            if gradients > control.maxit:
                return Outcome(base, lowest, line.evaluations, gradients, 1)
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
            x, length = line.search(base, lowest, direction, slope, length)
            if stalled := not length:
                break
            lowest = line.value
            if slope < 0:  # R also tries half of the accepted step
                half = slope * length * length / (2 * (slope * length) or -math.inf)
                trial = [a + half * b for a, b in zip(base, direction)]
                line.evaluate(trial)
                say(" i< " if line.value < lowest else " i> ", end="")
                if line.value < lowest:
                    x, lowest = trial, line.value
            length = min(1.7 * length, 1.0)
        if not size or (cycle == 1 and (stalled or lowest <= control.abstol)):
            break
    say(f"Exiting from conjugate gradients minimizer\n    {line.evaluations} function evaluations used")
    say(f"    {gradients} gradient evaluations used")
    return Outcome(base, lowest, line.evaluations, gradients)


def _columns(point: Point) -> str:
    cells = [f"{a:10.5f} " for a in point]
    return "\n".join("".join(cells[i : i + 7]) for i in range(0, len(cells), 7))


def limited_memory_bfgs(problem: Problem) -> Outcome:
    """L-BFGS-B (Byrd, Lu, Nocedal and Zhu 1995) through SciPy, with R's settings and differences."""
    from scipy.optimize import minimize

    control, iterations = problem.control, 0
    bounds = list(zip(problem.lower, problem.upper))
    if any(lower > upper for lower, upper in bounds):
        raise ValueError("no feasible solution: 'lower' exceeds 'upper'")
    if all(lower == upper for lower, upper in bounds):
        return Outcome(problem.lower, problem.value(problem.lower), 1, 0, 0, "NOTHING TO DO")

    def finite_value(x: Floats) -> float:
        value = problem.value(x.tolist())
        if not math.isfinite(value):
            raise ValueError("L-BFGS-B needs finite values of 'fn'")
        return value

    def report(intermediate_result: Any) -> None:
        nonlocal iterations
        iterations += 1
        if iterations % control.REPORT == 0:
            print(f"iter {iterations:4d} value {intermediate_result.fun:f}")

    options: Any = {
        "maxcor": control.lmm,
        "ftol": control.factr * EPSILON,
        "gtol": control.pgtol,
        "maxiter": control.maxit + 1,
        "maxfun": math.inf,
    }
    found = minimize(
        finite_value,
        np.array(problem.start),
        method="L-BFGS-B",
        jac=lambda x: np.array(problem.gradient(x.tolist())),
        bounds=bounds if problem.bounded else None,
        options=options,
        callback=report if control.trace else None,
    )
    if found.status:
        code, message = (1, "NEW_X") if found.status == 1 else (52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH")
    elif "GRADIENT" in found.message:
        code, message = 0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
    else:
        code, message = 0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
    point = found.x.tolist()
    value = problem.value(point) if code == 52 else found.fun  # SciPy leaves the failed trial's value
    problem.report_end(value, found.nit, not code)
    return Outcome(point, value, found.nfev, found.nfev, code, message)

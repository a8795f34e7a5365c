"""L-BFGS-B (Byrd, Lu, Nocedal and Zhu 1995) through SciPy, with R's settings and differences.

`scipy.optimize.minimize` spends several times as long around the method as in it, and is slow to import.
So its compiled routine is driven from here. If that private routine moves or changes, `minimize` serves.
"""

import ctypes
import functools
import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rstyle.loading import scipy_extension
from rstyle.solvers.control import Control
from rstyle.solvers.objective import EPSILON, Point
from rstyle.solvers.problem import Outcome, Problem
from rstyle.values.coerce import Floats

Report: TypeAlias = Callable[[float], None] | None

NEW_POINT, EVALUATE, CONVERGED = 1, 3, 4  # what the routine tells or asks for
SMALL_GRADIENT = 401  # its reason for converging
KINDS_OF_BOUND = {(False, False): 0, (True, False): 1, (True, True): 2, (False, True): 3}
MOST_LINE_STEPS = 20

FLAT = 0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
SETTLED = 0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
OUT_OF_ITERATIONS = 1, "NEW_X"
STUCK = 52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"


class _Surface(NamedTuple):
    x: Floats
    slopes: Floats
    evaluate: Callable[[], float]
    """Gives the value at `x`, and fills in the slopes there."""
    bounds: list[tuple[float, float]]


class _Found(NamedTuple):
    point: Point
    value: float
    evaluations: int
    iterations: int
    ending: tuple[int, str]


def limited_memory_bfgs(problem: Problem) -> Outcome:
    control, iterations = problem.control, itertools.count(1)
    bounds = list(zip(problem.lower, problem.upper, strict=True))
    if any(lower > upper for lower, upper in bounds):
        raise ValueError("no feasible solution: 'lower' exceeds 'upper'")
    if all(lower == upper for lower, upper in bounds):
        return Outcome(problem.lower, problem.value(problem.lower), 1, 0, 0, "NOTHING TO DO")
    x, slopes = np.array(problem.start).clip(problem.lower, problem.upper), np.zeros(len(bounds))
    compiled = problem.compiled_differences(x, slopes)

    def evaluate() -> float:
        value = compiled()
        if value is None or not math.isfinite(value):
            value = problem.value(x.tolist())
            if not math.isfinite(value):
                raise ValueError("L-BFGS-B needs finite values of 'fn'")
            slopes[:] = problem.gradient(x.tolist())
        return value

    def report(value: float) -> None:
        if (iteration := next(iterations)) % control.REPORT == 0:
            print(f"iter {iteration:4d} value {value:f}")

    search = _directly if _routine_works() else _by_minimize
    found = search(_Surface(x, slopes, evaluate, bounds), control, report if control.trace else None)
    # After a failure, SciPy leaves the value of the last trial.
    value = problem.value(found.point) if found.ending == STUCK else found.value
    problem.report_end(value, found.iterations, found.ending in (FLAT, SETTLED))
    return Outcome(found.point, value, found.evaluations, found.evaluations, *found.ending)


def _directly(surface: _Surface, control: Control, report: Report) -> _Found:
    routine = scipy_extension("optimize", "_lbfgsb").setulb
    x, slopes, evaluate, bounds = surface
    size, memory, gradient = x.size, control.lmm, np.zeros(x.size)
    lower, upper = np.array(bounds).T.copy()
    # The integers have twice the room they need, so that `_routine_works` is safe if they have become wider.
    kinds, task, places, flags, counts, line_task = (
        np.zeros(2 * length, np.int32) for length in (size, 2, 3 * size, 4, 44, 2)
    )
    kinds[:size] = [KINDS_OF_BOUND[low > -math.inf, high < math.inf] for low, high in bounds]
    work, numbers = np.zeros((2 * memory + 5) * size + (11 * memory + 8) * memory), np.zeros(29)
    factr, pgtol, asked = control.factr, control.pgtol, task.data
    value, evaluated, evaluations, iterations = 0.0, None, 0, 0
    limit_threads, restore_threads = _thread_switches()
    try:
        limit_threads()
        while True:
            routine(
                memory, x, lower, upper, kinds, value, gradient, factr, pgtol, work, places, task, flags,
                counts, numbers, MOST_LINE_STEPS, line_task,
            )  # fmt: skip
            if asked[0] == EVALUATE:
                if (point := x.tolist()) != evaluated:
                    restore_threads()  # for the user's function
                    value, evaluated, evaluations = evaluate(), point, evaluations + 1
                    limit_threads()
                gradient[:] = slopes  # a copy, since the routine may write to it
            elif asked[0] == NEW_POINT:
                iterations += 1
                if report:
                    report(value)
                if iterations > control.maxit:
                    return _Found(x.tolist(), value, evaluations, iterations, OUT_OF_ITERATIONS)
            else:
                ending = STUCK if asked[0] != CONVERGED else FLAT if asked[1] == SMALL_GRADIENT else SETTLED
                return _Found(x.tolist(), value, evaluations, iterations, ending)
    finally:
        restore_threads()


@functools.cache
def _routine_works() -> bool:
    """Whether the routine, called as above, finds the lowest corner of a tilted square."""
    x = np.zeros(2)
    plane = _Surface(x, np.array([1.0, -1.0]), lambda: x[0] - x[1], [(-1.0, 1.0)] * 2)
    try:
        found = _directly(plane, Control(maxit=9, REPORT=1), None)
    except (AttributeError, TypeError, ValueError):
        return False
    return found.point == [-1, 1] and found.ending == FLAT


@functools.cache
def _openblas() -> Any:
    """SciPy's OpenBLAS, as reached through the routine's own library, or None if SciPy uses another BLAS."""
    try:
        library = ctypes.PyDLL(scipy_extension("optimize", "_lbfgsb").__file__)
    except (AttributeError, OSError):
        return None
    return library if hasattr(library, "scipy_openblas_set_num_threads") else None


def _thread_switches() -> tuple[Callable[[], object], Callable[[], object]]:
    """What limits OpenBLAS to one thread, and what gives it back the threads that it has now.

    It shares even the routine's 5 x 5 systems among its threads. On a busy computer, waiting for them makes
    the search over ten times as slow.
    """
    library = _openblas()
    # One thread may be the limit of a search in another Python thread, which must not be made to last.
    if not library or (threads := library.scipy_openblas_get_num_threads()) == 1:
        return lambda: None, lambda: None
    set_threads = library.scipy_openblas_set_num_threads
    return functools.partial(set_threads, 1), functools.partial(set_threads, threads)


def _by_minimize(surface: _Surface, control: Control, report: Report) -> _Found:
    from scipy.optimize import minimize

    def value_and_slopes(x: Floats) -> tuple[float, Floats]:
        surface.x[:] = x
        return surface.evaluate(), surface.slopes.copy()

    def on_step(intermediate_result: Any) -> None:  # SciPy goes by this parameter's name
        if report:
            report(intermediate_result.fun)

    options: Any = {
        "maxcor": control.lmm,
        "ftol": control.factr * EPSILON,
        "gtol": control.pgtol,
        "maxiter": control.maxit + 1,
        "maxfun": math.inf,
        "maxls": MOST_LINE_STEPS,
    }
    found = minimize(
        value_and_slopes,
        surface.x.copy(),
        method="L-BFGS-B",
        jac=True,
        bounds=surface.bounds,
        options=options,
        callback=on_step,
    )
    ending = (FLAT if "GRADIENT" in found.message else SETTLED, OUT_OF_ITERATIONS, STUCK)[found.status]
    return _Found(found.x.tolist(), found.fun, found.nfev, found.nit, ending)

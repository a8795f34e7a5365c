"""General-purpose optimisation."""

import math
from typing import Any, cast

import numpy as np

from rstyle.solvers.annealing import anneal
from rstyle.solvers.control import Settings, read_control
from rstyle.solvers.descent import bfgs, conjugate_gradients
from rstyle.solvers.limited_memory import limited_memory_bfgs
from rstyle.solvers.objective import Function, Point, bind, moved, one_number
from rstyle.solvers.optimize import optimize
from rstyle.solvers.problem import Outcome, Problem
from rstyle.solvers.simplex import nelder_mead
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.recycle import like
from rstyle.values.results import Optimum
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector


@traits(
    "list",
    calls={"fn": "point", "gr": "point"},
    fields={"value": "number", "par": "point", "convergence": "count"},
)
def optim(
    par: Numbers,
    fn: Function,
    gr: Function | None = None,
    *args: Any,
    method: str = "Nelder-Mead",
    lower: Numbers = -math.inf,
    upper: Numbers = math.inf,
    control: Settings = None,
    hessian: bool = False,
    **kwargs: Any,
) -> Optimum:
    """Minimise `fn`, a function of a vector, from the starting point `par`.

    `method` is "Nelder-Mead", "BFGS", "CG", "L-BFGS-B" (with bounds), "SANN" or "Brent" (one
    parameter, between bounds). `gr` gives the gradient, or for "SANN" the next candidate; further
    arguments go to both functions. `control` is a dict or `list_` of R's settings, such as `maxit`,
    `reltol`, `parscale`, or `fnscale=-1` to maximise. The result has `par`, `value`, `counts`,
    `convergence` (0 for success, 1 at the iteration limit), `message`, and `hessian` if asked for.

    >>> banana = lambda x: 100*(x[1] - x[0]**2)**2 + (1 - x[0])**2
    >>> print_(optim(c(-1.2, 1), banana).par)
    [1] 1.000260 1.000506
    """
    method, hessian = as_choice(method, "method", tuple(METHODS)), as_flag(hessian, "hessian")
    lowest, highest = _bounds(lower, "lower"), _bounds(upper, "upper")
    bounded = max(lowest) > -math.inf or min(highest) < math.inf
    if bounded and method not in ("L-BFGS-B", "Brent"):
        warn("bounds can only be used with method L-BFGS-B (or Brent)")
        method = "L-BFGS-B"
    settings = read_control(control, method)
    gr = None if gr is None else bind(optim, gr, args, kwargs, "gr")
    problem = Problem(par, bind(optim, fn, args, kwargs, "fn"), gr, settings)
    size = len(problem.start)
    if size == 1 and method == "Nelder-Mead" and settings.warn_1d_NelderMead:
        warn('one-dimensional optimization by Nelder-Mead is unreliable:\nuse "Brent" or optimize() directly')
    if bounded:
        problem.bounded = True
        problem.lower, problem.upper = (problem.scaled((ends * size)[:size]) for ends in (lowest, highest))

    with np.errstate(all="ignore"):
        if settings.maxit == 0 and method not in ("L-BFGS-B", "Brent"):
            outcome = Outcome(problem.start, problem.first_value(), 0, 0 if method in ("BFGS", "CG") else NA)
        else:
            outcome = METHODS[method](problem)
        counts = np.array([outcome.evaluations, outcome.gradients])
        fields = {
            "par": _shaped_like(par, problem.vector(outcome.point)),
            "value": np.float64(outcome.value * settings.fnscale),
            "counts": new_vector(counts, None, {"names": ["function", "gradient"]}),
            "convergence": outcome.convergence,
            "message": outcome.message,
        }
        if hessian:
            problem.bounded = False
            fields["hessian"] = _hessian(problem, outcome.point)
    return cast(Optimum, RList(fields.values(), list(fields)))


@traits("matrix", calls={"fn": "point", "gr": "point"})
def optimHess(
    par: Numbers,
    fn: Function,
    gr: Function | None = None,
    *args: Any,
    control: Settings = None,
    **kwargs: Any,
) -> Floats:
    """The Hessian of `fn` at `par`, by differences of the gradient, as `optim(hessian=True)` gives it.

    >>> optimHess(c(1, 2), lambda x: x[0]**2 + 3*x[0]*x[1]).round(6).tolist()[0]
    [2.0, 3.0]
    """
    gr = None if gr is None else bind(optimHess, gr, args, kwargs, "gr")
    problem = Problem(par, bind(optimHess, fn, args, kwargs, "fn"), gr, read_control(control, "BFGS"))
    with np.errstate(all="ignore"):
        return _hessian(problem, problem.start)


def _shaped_like(par: Numbers, numbers: Floats) -> Any:
    return like(numbers.reshape(np.shape(par), order="F"), par) if np.ndim(par) > 1 else numbers


def _bounds(value: Numbers, name: str) -> Point:
    bounds: Point = [value] if type(value) is float else as_vector(value, name).tolist()
    if not bounds or any(map(math.isnan, bounds)):
        raise ValueError(f"'{name}' must hold one or more numbers, and no NA")
    return bounds


def _brent(problem: Problem) -> Outcome:
    if len(problem.start) != 1 or not math.isfinite(problem.upper[0] - problem.lower[0]):
        raise ValueError("method 'Brent' needs a single parameter, and finite 'lower' and 'upper'")
    ends = np.multiply(problem.lower + problem.upper, problem.scales)
    found = optimize(
        lambda x: one_number(problem.fn(Vector(x)), "fn") / problem.fnscale,
        lower=ends[0],
        upper=ends[1],
        tol=problem.control.reltol,
    )
    return Outcome(problem.scaled([found.minimum]), found.objective, NA)


def _hessian(problem: Problem, point: Point) -> Floats:
    rows = np.empty((len(point), len(point)))
    for i, step in enumerate(problem.scaled(problem.steps)):
        above = point[i] + step
        change = np.subtract(
            problem.gradient(moved(point, i, above)), problem.gradient(moved(point, i, above - 2 * step))
        )
        rows[i] = problem.fnscale * change / (2 * step * problem.scales[i] * np.array(problem.scales))
    hessian = 0.5 * (rows + rows.T)
    return Vector(hessian, dimnames=(problem.names, problem.names))


METHODS = {
    "Nelder-Mead": nelder_mead,
    "BFGS": bfgs,
    "CG": conjugate_gradients,
    "L-BFGS-B": limited_memory_bfgs,
    "SANN": anneal,
    "Brent": _brent,
}

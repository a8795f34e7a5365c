"""Non-linear minimisation by a quasi-Newton method with a line search (Dennis and Schnabel 1983)."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import math
from math import isfinite
from typing import Any, cast

import numpy as np
from numpy import array

from rstyle.engine import handover
from rstyle.printing.layouts import console_text
from rstyle.solvers import newton
from rstyle.solvers.newton import FLAT, OUT_OF_ITERATIONS, SETTLED, STUCK, UNBOUNDED, Rules
from rstyle.solvers.objective import (
    EPSILON,
    Function,
    Point,
    bind,
    derivatives,
    dot,
    finite_number,
    moved,
    per_parameter,
)
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Numbers, as_count, as_flag, as_number, as_vector
from rstyle.values.results import NewtonMinimum
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

VERDICTS = {
    FLAT: "Relative gradient close to zero.\nCurrent iterate is probably solution.",
    SETTLED: "Successive iterates within tolerance.\nCurrent iterate is probably solution.",
    STUCK: "Last global step failed to locate a point lower than x.\n"
    "Either x is an approximate local minimum of the function,\n"
    "the function is too non-linear for this algorithm,\nor steptol is too large.",
    OUT_OF_ITERATIONS: "Iteration limit exceeded.  Algorithm failed.",
    UNBOUNDED: "Maximum step size exceeded 5 consecutive times.\nEither the function is unbounded below,\n"
    "becomes asymptotic to a finite value\nfrom above in some direction,\nor stepmx is too small.",
}


@traits("list", data="p", calls={"f": "point"}, fields={"minimum": "number", "estimate gradient": "point"})
def nlm(
    f: Function,
    p: Numbers,
    *args: Any,
    hessian: bool = False,
    typsize: Numbers | None = None,
    fscale: float = 1,
    print_level: int = 0,
    ndigit: int = 12,
    gradtol: float = 1e-6,
    stepmax: float | None = None,
    steptol: float = 1e-6,
    iterlim: int = 100,
    check_analyticals: bool = True,
    **kwargs: Any,
) -> NewtonMinimum:
    """Minimise `f`, a function of a vector, from the starting point `p`. Further arguments go to `f`.

    `f` may attach derivatives as attributes, as in R, or return `(value, gradient)` or
    `(value, gradient, hessian)`. The result has `minimum`, `estimate`, `gradient`, `hessian` (if
    asked for), `iterations` and `code`: 1 or 2 for a probable solution, 3 if no lower point was
    found, 4 at the iteration limit, and 5 if `f` seems unbounded below.

    >>> fit = nlm(lambda x, a: sum((x - a)**2), c(10, 10), a=c(3, 5))
    >>> print_(fit.estimate, digits=5)
    [1] 3 5
    """
    start: Point = as_vector(p, "p").tolist()
    if not start or not all(map(isfinite, start)):
        raise ValueError("'p' must hold one or more finite starting values")
    sizes = (
        [1.0] * len(start) if typsize is None else [*map(abs, per_parameter(typsize, "typsize", len(start)))]
    )
    if stepmax is None or as_number(stepmax, "stepmax") == 0:
        scaled = [a / size for a, size in zip(start, sizes)]
        stepmax = max(1000 * math.sqrt(dot(scaled, scaled)), 1000)
    if print_level not in (0, 1, 2):
        raise ValueError("'print_level' must be 0, 1 or 2")
    ndigit, iterlim = as_count(ndigit, "ndigit"), as_count(iterlim, "iterlim")
    if not ndigit or not iterlim:
        raise ValueError(f"'{'iterlim' if ndigit else 'ndigit'}' must be positive")
    hessian, check_analyticals = as_flag(hessian, "hessian"), as_flag(check_analyticals, "check_analyticals")
    rules = Rules(
        fscale=_non_negative(abs(as_number(fscale, "fscale")) or 1.0, "fscale"),
        gradtol=_non_negative(gradtol, "gradtol"),
        stepmax=_non_negative(stepmax, "stepmax"),
        steptol=_non_negative(steptol, "steptol"),
        iterlim=float(iterlim),
        noise=max(10.0**-ndigit, EPSILON),
    )
    with np.errstate(all="ignore"):
        search = _Search(bind(nlm, f, args, kwargs), start, sizes, rules, print_level)
        if check_analyticals:
            search.check_derivatives()
        code, minimum, iterations = search.run()
        if print_level:
            search.report(iterations, minimum, step=None)
            print(VERDICTS[code], end="\n\n")
        fields = {
            "minimum": np.float64(minimum),
            "estimate": array(search.x).view(Vector),
            "gradient": array(search.gradient).view(Vector),
        }
        if hessian:
            fields["hessian"] = array(newton.forward_hessian(search.f, search.x, minimum, sizes, ndigit))
    return cast(NewtonMinimum, RList([*fields.values(), code, iterations], [*fields, "code", "iterations"]))


def _with_derivatives(value: Any) -> tuple[Any, ...]:
    attached = attributes_of(value)
    return value, *(attached[name] for name in ("gradient", "hessian") if name in attached)


def _non_negative(value: float, name: str) -> float:
    value = as_number(value, name)
    if not value >= 0:
        raise ValueError(f"'{name}' must not be negative or NA")
    return value


class _Search:
    """The user's function with its derivatives, and the current iterate."""

    def __init__(self, function: Function, start: Point, sizes: Point, rules: Rules, trace: int) -> None:
        self.function, self.sizes, self.rules, self.trace = function, sizes, rules, trace
        first = function(array(start).view(Vector))
        if "gradient" in attributes_of(first):
            self.function, first = lambda x: _with_derivatives(function(x)), _with_derivatives(first)
        self.analytic_order = len(first) - 1 if isinstance(first, tuple) else 0
        self.x, self.gradient = start, [0.0] * len(start)
        if self.analytic_order:
            self.first_value, self.gradient = self.f(start), self.analytic_gradient(start)

    def f(self, x: Point) -> float:
        result = self.function(array(x).view(Vector))
        if isinstance(result, float) and isfinite(result):
            return float(result)
        return finite_number(result[0] if self.analytic_order else result)

    def analytic_gradient(self, x: Point) -> Point:
        return derivatives(self.function(array(x).view(Vector))[1], "gradient", len(x))

    def analytic_hessian(self) -> list[Point]:
        size = len(self.x)
        flat = derivatives(self.function(array(self.x).view(Vector))[2], "hessian", size * size)
        if not all(map(isfinite, flat)):
            raise ValueError("the 'hessian' that 'f' returned is not finite")
        return [flat[i : i + size] for i in range(0, len(flat), size)]

    def check_derivatives(self) -> None:
        """Compare the user's derivatives with finite differences, at the starting point."""
        if not self.analytic_order:
            return
        tolerance = max(0.1, math.sqrt(self.rules.noise))
        spans, gradient = np.maximum(np.abs(self.x), self.sizes), np.abs(self.gradient)
        numeric, noise = self.x.copy(), self.rules.noise
        newton.forward_gradient(_Search.f, self, self.x, self.first_value, self.sizes, noise, numeric)
        typical = max(abs(self.first_value), self.rules.fscale) / spans
        if (abs(np.subtract(self.gradient, numeric)) > tolerance * np.maximum(gradient, typical)).any():
            raise ValueError("probable coding error in the analytic gradient of 'f'")
        if self.analytic_order > 1:
            steps = math.sqrt(self.rules.noise) * spans
            nearby = [self.analytic_gradient(moved(self.x, i, self.x[i] + h)) for i, h in enumerate(steps)]
            errors = abs(np.subtract(nearby, self.gradient) / steps[:, None] - self.analytic_hessian())
            if (errors > tolerance * np.maximum(gradient, np.maximum(gradient, 1) / spans)).any():
                raise ValueError("probable coding error in the analytic Hessian of 'f'")

    def run(self) -> Any:
        """What `newton.iterate` gives, compiled if that can be. The iterate is then the last."""
        x, sizes, rules = self.x, self.sizes, self.rules
        noise = rules.noise if self.analytic_order else math.sqrt(rules.noise)
        model = newton.Model(sizes, noise, rules.stepmax)
        vectors = [x, self.gradient, sizes, x.copy(), x.copy()]
        if not (self.analytic_order or self.trace):
            goal, rows = handover.Goal(array(x).view(Vector), [1.0] * len(x)), array(vectors)
            arguments = rows, model.numbers.copy(), rules
            if found := handover.owner_of(self.function).search(newton.iterate, goal, arguments):
                self.x, self.gradient = rows[:2].tolist()
                return found
        return newton.iterate(_Search.f, self, self, vectors, model, rules)

    def report(self, iterations: int, value: float, step: Point | None) -> None:
        print(f"iteration = {iterations}")
        shown = {
            "Step:": step,
            "Parameter:": self.x,
            "Function Value": value,
            "Gradient:": self.gradient,
        }
        for title, numbers in shown.items():
            if numbers is not None:
                print(title, console_text(numbers), sep="\n")
        print()

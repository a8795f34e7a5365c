"""What `optim`'s methods share: the scaled objective and the outcome."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine import handover
from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import inf, nan
from rstyle.solvers.control import Control
from rstyle.solvers.objective import (
    Function,
    Point,
    derivatives,
    one_number,
    per_parameter,
    vector_maker,
)
from rstyle.values.attributes import names_of
from rstyle.values.coerce import NA, Floats, Numbers, as_vector

UNCOMPUTABLE = 1e35  # what the methods that only compare values take a non-finite one to be


@inline_kernel
def comparable(value: float) -> float:
    return value if -inf < value < inf else UNCOMPUTABLE


@inline_kernel
def find_differences(
    value: Function, problem: Any, x: Point, steps: Point, bounds: tuple[Point, Point] | None, slopes: Point
) -> int:
    """Fill in the slopes. Gives 0, or else which parameter, counting from 1, has no finite slope."""
    for i, step in enumerate(steps):
        centre = x[i]
        above, below, width = centre + step, centre - step, 2 * step
        if bounds is not None and (above > bounds[1][i] or below < bounds[0][i]):
            above, below = min(above, bounds[1][i]), max(below, bounds[0][i])
            width = (above - below) or inf
        x[i] = above
        rise = value(problem, x)
        x[i] = below
        slopes[i] = (rise - value(problem, x)) / width
        x[i] = centre
        if not -inf < slopes[i] < inf:
            return i + 1
    return 0


@inline_kernel
def _value_and_differences(
    value: Function, problem: Any, _: None, x: Point, steps: Point, bounds: tuple[Point, Point], slopes: Point
) -> float:
    """The value, or NaN if a slope is not finite."""
    number: float = value(problem, x)
    return nan if find_differences(value, problem, x, steps, bounds, slopes) else number


class Outcome(NamedTuple):
    point: Point
    value: float
    evaluations: float
    gradients: float = NA
    convergence: int = 0
    message: str | None = None


class Problem:
    """The objective as the methods see it: `fn(par) / fnscale`, as a function of `par / parscale`."""

    def __init__(self, par: Numbers, fn: Function, gr: Function | None, control: Control) -> None:
        self.fn, self.gr, self.control, self.fnscale = fn, gr, control, control.fnscale
        self.names = names_of(par)
        self.make_vector = vector_maker(self.names)
        self.start: Point = as_vector(par, "par").tolist()
        if not all(map(math.isfinite, self.start)):
            raise ValueError("'par' must hold finite starting values")
        size = len(self.start)
        self.steps = [1e-3] * size if control.ndeps is None else per_parameter(control.ndeps, "ndeps", size)
        self.lower, self.upper = [-math.inf] * size, [math.inf] * size
        self.bounded = False
        self.scales = [1.0] * size
        self.vector = self.make_vector
        if control.parscale is not None:
            self.scales = per_parameter(control.parscale, "parscale", size)
            self.start = self.scaled(self.start)
            self.vector = lambda point: self.make_vector(np.multiply(point, self.scales).tolist())

    def scaled(self, par: Point) -> Point:
        return [a / scale for a, scale in zip(par, self.scales, strict=True)]

    def value(self, point: Point) -> float:
        result = self.fn(self.vector(point))
        return (float(result) if isinstance(result, float) else one_number(result, "fn")) / self.fnscale

    def first_value(self) -> float:
        value = self.value(self.start)
        if not math.isfinite(value):
            raise ValueError(f"'fn' cannot be evaluated at the initial parameters: it gives {value}")
        return value

    def gradient(self, point: Point) -> Point:
        """The user's gradient, or else central differences that stay within the bounds."""
        if self.gr:
            slopes = derivatives(self.gr(self.vector(point)), "gr", len(point))
            return [slope * scale / self.fnscale for slope, scale in zip(slopes, self.scales, strict=True)]
        slopes, bounds = point.copy(), (self.lower, self.upper) if self.bounded else None
        if failed := find_differences(Problem.value, self, point.copy(), self.steps, bounds, slopes):
            raise ValueError(f"non-finite finite-difference value of 'fn' for parameter {failed}")
        return slopes

    def compiled_search(self, kernel: Function, *arguments: Any) -> Any:
        """The kernel's answer if it can be had with no help from Python, and otherwise None."""
        if self.control.trace or not self.start:
            return None
        return handover.owner_of(self.fn).search(kernel, self._goal(100), arguments)

    def compiled_differences(self, x: Floats, slopes: Floats) -> Callable[[], float | None]:
        """What gives the value at `x` and fills in the slopes, or gives None or NaN if it needs Python."""
        if self.gr:
            return lambda: None
        steps, lower, upper = np.array([self.steps, self.lower, self.upper])
        goal, arguments = self._goal(1 + 2 * x.size), (x, steps, (lower, upper), slopes)
        return handover.owner_of(self.fn).repeated(_value_and_differences, goal, arguments)

    def _goal(self, usual_turns: int) -> handover.Goal:
        return handover.Goal(self.make_vector(self.start), self.scales, self.fnscale, True, usual_turns)

    def report_end(self, value: float, iterations: int, converged: bool) -> None:
        if self.control.trace:
            print(f"final  value {value:f} ")
            print("converged" if converged else f"stopped after {iterations} iterations")

"""What `optim`'s methods share: the scaled objective and the outcome."""

import math
from typing import NamedTuple

import numpy as np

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
from rstyle.values.coerce import NA, Numbers, as_vector

UNCOMPUTABLE = 1e35  # what the methods that only compare values take a non-finite one to be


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

    def comparable_value(self, point: Point) -> float:
        value = self.value(point)
        return value if math.isfinite(value) else UNCOMPUTABLE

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
        slopes, value, nearby = [], self.value, point.copy()
        for i, step in enumerate(self.steps):
            above, below, width = point[i] + step, point[i] - step, 2 * step
            if self.bounded and (above > self.upper[i] or below < self.lower[i]):
                above, below = min(above, self.upper[i]), max(below, self.lower[i])
                width = (above - below) or math.inf
            nearby[i] = above
            rise = value(nearby)
            nearby[i] = below
            slopes.append((rise - value(nearby)) / width)
            nearby[i] = point[i]
            if not math.isfinite(slopes[-1]):
                raise ValueError(f"non-finite finite-difference value of 'fn' for parameter {i + 1}")
        return slopes

    def report_end(self, value: float, iterations: int, converged: bool) -> None:
        if self.control.trace:
            print(f"final  value {value:f} ")
            print("converged" if converged else f"stopped after {iterations} iterations")

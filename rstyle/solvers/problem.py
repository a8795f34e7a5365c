"""What `optim`'s methods share: the control settings, the scaled objective and the outcome."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rstyle.base.values import RList
from rstyle.engine.coerce import NA, Numbers, as_count, as_number, as_vector
from rstyle.engine.conditions import warn
from rstyle.solvers.objective import (
    EPSILON,
    Function,
    Point,
    derivatives,
    moved,
    one_number,
    per_parameter,
    vector_maker,
)

Settings: TypeAlias = Mapping[str, Any] | RList | None

UNCOMPUTABLE = 1e35  # what the methods that only compare values take a non-finite one to be


class Control(NamedTuple):
    """R's `control` list, with its defaults. `maxit` and `REPORT` depend on the method."""

    maxit: int
    REPORT: int
    trace: int = 0
    fnscale: float = 1.0
    parscale: Numbers | None = None
    ndeps: Numbers | None = None
    abstol: float = -math.inf
    reltol: float = math.sqrt(EPSILON)
    alpha: float = 1.0
    beta: float = 0.5
    gamma: float = 2.0
    warn_1d_NelderMead: int = 1
    type: int = 1
    lmm: int = 5
    factr: float = 1e7
    pgtol: float = 0.0
    temp: float = 10.0
    tmax: int = 10


def read_control(settings: Settings, method: str) -> Control:
    values: dict[str, Any] = {
        "maxit": {"Nelder-Mead": 500, "SANN": 10_000}.get(method, 100),
        "REPORT": 100 if method == "SANN" else 10,
    }
    if isinstance(settings, RList):
        settings = dict(zip(settings.names or [""] * len(settings), settings, strict=True))
    if not isinstance(settings, Mapping | None):
        raise TypeError("'control' must be a dict or a list_(), such as list_(fnscale=-1)")
    unknown = []
    for spelling, value in (settings or {}).items():
        name = spelling.replace(".", "_")
        if name not in Control._fields:
            unknown.append(spelling)
        else:
            convert = {int: as_count, float: as_number}.get(Control.__annotations__[name], as_vector)
            values[name] = convert(value, name)
    if unknown:
        warn(f"unknown names in control: {', '.join(unknown)}")
    if method == "L-BFGS-B" and values.keys() & {"reltol", "abstol"}:
        warn("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
    for name in ("fnscale", "REPORT", "lmm", "tmax"):
        if not 0 < abs(values.get(name, 1)) < math.inf:
            raise ValueError(f"'{name}' in 'control' must be finite and not zero")
    return Control(**values)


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
        self.names = getattr(par, "names", None)
        self.make_vector = vector_maker(self.names)
        self.start: Point = as_vector(par, "par").tolist()
        if not all(map(math.isfinite, self.start)):
            raise ValueError("'par' must hold finite starting values")
        size = len(self.start)
        self.steps = [1e-3] * size if control.ndeps is None else per_parameter(control.ndeps, "ndeps", size)
        self.lower, self.upper = [-math.inf] * size, [math.inf] * size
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
        slopes, value = [], self.value
        for i, step in enumerate(self.steps):
            above, below, width = point[i] + step, point[i] - step, 2 * step
            if above > self.upper[i] or below < self.lower[i]:
                above, below = min(above, self.upper[i]), max(below, self.lower[i])
                width = (above - below) or math.inf
            slopes.append((value(moved(point, i, above)) - value(moved(point, i, below))) / width)
            if not math.isfinite(slopes[-1]):
                raise ValueError(f"non-finite finite-difference value of 'fn' for parameter {i + 1}")
        return slopes

    def report_end(self, value: float, iterations: int, converged: bool) -> None:
        if self.control.trace:
            print(f"final  value {value:f} ")
            print("converged" if converged else f"stopped after {iterations} iterations")

"""QUADPACK's adaptive rules (Piessens et al. 1983) through SciPy, fed by vector calls of the integrand."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.solvers.objective import Function, one_number
from rstyle.values.coerce import Floats, as_vector


def _mirrored(*nodes: float) -> Floats:
    return np.array([*(-node for node in nodes), 0.0, *reversed(nodes)])


KRONROD_21 = _mirrored(
    0.995657163025808080735527280689003,
    0.973906528517171720077964012084452,
    0.930157491355708226001207180059508,
    0.865063366688984510732096688423493,
    0.780817726586416897063717578345042,
    0.679409568299024406234327365114874,
    0.562757134668604683339000099272694,
    0.433395394129247190799265943165784,
    0.294392862701460198131126603103866,
    0.148874338981631210884826001129720,
)
KRONROD_15 = _mirrored(
    0.991455371120812639206854697526329,
    0.949107912342758524526189684047851,
    0.864864423359769072789712788640926,
    0.741531185599394439863864773280788,
    0.586087235467691130294144838258730,
    0.405845151377397166906606412076961,
    0.207784955007898467600689403773245,
)

WIDE = 100.0  # a longer range can hide a peak of ordinary width between its nodes

EXHAUSTED = "maximum number of subdivisions reached"
DIVERGENT = "the integral is probably divergent"
# R's message, by the words that set SciPy's apart.
FAILURES = {
    "maximum number of subdivisions": EXHAUSTED,
    "occurrence of roundoff": "roundoff error was detected",
    "Extremely bad": "extremely bad integrand behaviour",
    "does not converge": "roundoff error is detected in the extrapolation table",
    "probably divergent": DIVERGENT,
}
# How `math.exp(x)`, `if x > 0`, `data - x` and an inner `integrate(f, 0, x)` complain of a vector.
WANTS_A_SCALAR = re.compile("array|broadcast|single number")


class Estimate(NamedTuple):
    value: float
    error: float
    subdivisions: int
    message: str


class Integrand:
    """The user's function on a vector of points. One that takes only scalars is called point by point."""

    def __init__(self, f: Function) -> None:
        self.f = f
        self.takes_vectors = True

    def __call__(self, points: Floats) -> Floats:
        if self.takes_vectors:
            try:
                result = self.f(points)
            except (TypeError, ValueError) as error:
                if not WANTS_A_SCALAR.search(str(error)):
                    raise
            else:
                values = as_vector(result, "f(x)")
                if values.size == points.size:
                    return values
            self.takes_vectors = False
        return np.array([one_number(self.f(point), "f") for point in points])


class Samples(dict[float, float]):
    """The integrand's values by point, filled a whole rule at a time.

    SciPy asks for one point at a time, and a dictionary answers without running any Python. The
    first point that it asks of a panel is the centre, which tells which panel it has just halved:
    the nodes of both halves are then evaluated in one call.
    """

    def __init__(self, integrand: Callable[[Floats], Floats], lower: float, upper: float) -> None:
        self.integrand, self.lower, self.upper = integrand, lower, upper
        self.finite = lower > -math.inf and upper < math.inf
        self.wide = upper - lower > WIDE
        self.whole_line = lower == -math.inf and upper == math.inf
        self.nodes = KRONROD_21 if self.finite else KRONROD_15
        self.halvings: dict[float, tuple[float, float]] = {}
        self.cliffs: list[tuple[float, float]] = []
        """Where a panel was halved on a peak that a half cannot see: the height and the gap."""

    def integrate(self, subdivisions: int, rel_tol: float, abs_tol: float) -> Estimate:
        from scipy.integrate import quad

        self.sample(self.panel(self.lower, self.upper) if self.finite else self.panel(0.0, 1.0))
        value, error, details, *failure = quad(
            self.__getitem__, self.lower, self.upper, (), 1, abs_tol, rel_tol, subdivisions
        )
        message = next(FAILURES[words] for words in FAILURES if words in failure[0]) if failure else "OK"
        return Estimate(value, error, details["last"], message)

    def __missing__(self, point: float) -> float:
        if point in self.halvings:
            start, end = self.halvings.pop(point)
            middle = 0.5 * (start + end)
            points, values = self.sample(np.concatenate((self.panel(start, middle), self.panel(middle, end))))
            centre, size = self.place(middle), len(self.nodes)
            height = abs(self.get(centre, 0.0))
            if height > 100 * abs(values[size - 1]) or height > 100 * abs(values[size]):
                self.cliffs.append((height, abs(points[size] - centre)))
        if point not in self:  # SciPy rounded a node differently
            self.store(np.array([point]))
        return self[point]

    def place(self, t: float) -> float:
        """The point of the range at `t`; QUADPACK maps an infinite range on to (0, 1]."""
        if self.finite:
            return t
        distance = (1 - t) / t
        if self.whole_line:
            return distance
        return self.lower + distance if self.upper == math.inf else self.upper - distance

    def panel(self, start: float, end: float) -> Floats:
        centre = 0.5 * (start + end)
        self.halvings[self.place(0.5 * (start + centre))] = start, end
        return self.nodes * (0.5 * (end - start)) + centre

    def sample(self, nodes: Floats) -> tuple[list[float], list[float]]:
        points: Floats = self.place(nodes)  # type: ignore[arg-type, assignment]
        return self.store(np.concatenate((points, -points)) if self.whole_line else points)

    def store(self, at: Floats) -> tuple[list[float], list[float]]:
        points, values = at.tolist(), self.integrand(at).tolist()
        if not math.isfinite(sum(values)):
            for point, value in zip(points, values, strict=True):
                if not math.isfinite(value):
                    raise ValueError(f"non-finite function value: 'f' gives {value} at {point:g}")
        self.update(zip(points, values))  # noqa: B905
        return points, values

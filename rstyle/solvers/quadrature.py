"""QUADPACK's adaptive rules (Piessens et al. 1983) through SciPy, fed by vector calls of the integrand.

A rule samples a stretch of the range, its panel, at fixed nodes. The panel with the largest error is
halved until the errors are small enough.
"""

import functools
import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rstyle.loading import scipy_extension
from rstyle.solvers.nodes import KRONROD_15, KRONROD_21, place
from rstyle.solvers.objective import DEFAULT_TOLERANCE, Function, one_number
from rstyle.values.coerce import FLOAT, Floats, as_vector
from rstyle.values.conditions import muted, recycling_refused
from rstyle.values.vector import Vector

WIDE = 100.0  # a longer range can hide a peak of ordinary width between its nodes
CLOSEST = 1e-9  # how near a limit we look; nearer, many a formula is mere rounding error

UNRESOLVED = "extremely bad integrand behaviour"
EXHAUSTED = "maximum number of subdivisions reached"
DIVERGENT = "the integral is probably divergent"
# R's message, by the words that set SciPy's apart, in the order of QUADPACK's codes.
FAILURES = {
    "maximum number of subdivisions": EXHAUSTED,
    "occurrence of roundoff": "roundoff error was detected",
    "Extremely bad": UNRESOLVED,
    "does not converge": "roundoff error is detected in the extrapolation table",
    "probably divergent": DIVERGENT,
}
_MESSAGES = "OK", *FAILURES.values()
# How `math.exp(x)`, `if x > 0`, `data - x` and an inner `integrate(f, 0, x)` complain of a vector.
WANTS_A_SCALAR = re.compile("array|broadcast|single number|one value|length 1|assigned to")


class Estimate(NamedTuple):
    value: float
    error: float
    subdivisions: int
    message: str


class Tolerance(NamedTuple):
    """The accuracy that the caller asked for."""

    relative: float
    absolute: float

    @property
    def is_tight(self) -> bool:
        return bool(self.relative < DEFAULT_TOLERANCE)

    def at(self, value: float) -> float:
        return max(self.absolute, self.relative * abs(value))

    def allowance(self, value: float, share: float) -> float:
        """How wrong a value may be: by this share of it, and by no more than a tight tolerance."""
        allowed = share * abs(value)
        return min(allowed, self.at(value)) if self.is_tight else allowed


class _Layout(NamedTuple):
    """Where one call samples the integrand. Most integrals halve the same few panels, so these are cached."""

    array: Floats
    points: list[float]
    halvings: dict[float, tuple[float, float]]
    """Each panel's edges, by the first point that SciPy will ask for if it halves that panel."""


@functools.lru_cache(maxsize=256)
def _nodes(finite: bool, *edges: float) -> Floats:
    rule = KRONROD_21 if finite else KRONROD_15
    return np.concatenate(
        [rule * (0.5 * (end - start)) + 0.5 * (start + end) for start, end in pairwise(edges)]
    )


def _left_centre(start: float, end: float) -> float:
    return 0.5 * (start + 0.5 * (start + end))


@functools.lru_cache(maxsize=256)
def _layout(lower: float, upper: float, *edges: float) -> _Layout:
    """The rule's nodes in each panel between the edges."""
    at = place(_nodes(lower > -math.inf and upper < math.inf, *edges), lower, upper)
    if lower == -math.inf and upper == math.inf:
        at = np.concatenate((at, -at))
    halvings = {place(_left_centre(*panel), lower, upper): panel for panel in pairwise(edges)}
    return _Layout(at, at.tolist(), halvings)


@functools.lru_cache(maxsize=64)
def _inside_limits(lower: float, upper: float) -> tuple[float, ...]:
    """A point just inside each limit, if there is room for them."""
    centre, reach = 0.5 * (lower + upper), (1 - 2 * CLOSEST) * (0.5 * (upper - lower))
    return (centre - reach, centre + reach) if lower < centre - reach and centre + reach < upper else ()


class NonFinite(ValueError):
    """The integrand is infinite or NaN where its value is needed."""

    @classmethod
    def at(cls, point: float, value: float) -> "NonFinite":
        return cls(
            f"non-finite function value: 'f' gives {value} at {point:g}. If a factor overflows there, "
            "work on the log scale: write exp(k * log(x) - b * x) for x**k * exp(-b * x)"
        )


class Integrand:
    """A function of a plain vector of points."""

    is_nested = False
    """Whether its integral is taken within another integrand."""
    holds_integrals = False
    """Whether it has been seen to take integrals itself, which makes each of its values costly."""
    is_glanced_at = False
    """Whether its values serve only to check an estimate. The integrals within it then go unchecked."""

    def __init__(self, f: Function) -> None:
        self.f = f

    def __call__(self, points: Floats) -> Floats:
        values: Floats = self.f(points)
        return values

    def explore(self, points: Floats, halvings: int = 6) -> Floats:
        """The values at points that R would not try, where `f` need not work: it gives NaN, and no warning.

        A vector on which `f` raises is halved a few times, to save the part on which it works.
        """
        mute = muted.set(True)
        try:
            return self(points.copy())
        except Exception:
            if not halvings or points.size == 1:
                return np.full(points.size, math.nan)
            return np.concatenate([self.explore(half, halvings - 1) for half in np.array_split(points, 2)])
        finally:
            muted.reset(mute)

    def where_defined(self, points: Floats) -> Floats:
        """As `explore`, with 0 at a pole, or for the Inf * 0 that many a formula gives far out."""
        values = self.explore(points)
        return np.where(np.isfinite(values), values, 0.0)


class UsersIntegrand(Integrand):
    """The user's function on a Vector of points. One that takes only scalars is called point by point."""

    takes_vectors = True

    def __call__(self, points: Floats) -> Floats:
        if self.takes_vectors:
            refusal = recycling_refused.set(True)
            try:
                result = self.f(points.view(Vector))
            except (TypeError, ValueError) as error:
                if not WANTS_A_SCALAR.search(str(error)):
                    raise
            else:
                is_plain = type(result) is Vector and result.dtype is FLOAT and result.ndim == 1
                values = np.asarray(result) if is_plain else as_vector(result, "f(x)")
                if values.size == points.size:
                    return values
            finally:
                recycling_refused.reset(refusal)
            self.takes_vectors = False
        return np.array([one_number(self.f(point), "f") for point in points])


def _quadpack(f: Function, lower: float, upper: float, *settings: Any) -> tuple[float, float, Any, str]:
    """What `scipy.integrate.quad` does with these arguments, if possible without the wait for its import."""
    if not (routines := scipy_extension("integrate", "_quadpack")):
        from scipy.integrate import quad

        value, error, details, *failure = quad(f, lower, upper, *settings)
        code = next(n for n, words in enumerate(FAILURES, 1) if words in failure[0]) if failure else 0
    elif lower > -math.inf and upper < math.inf:
        value, error, details, code = routines._qagse(f, lower, upper, *settings)
    else:
        limit, direction = (lower, 1) if lower > -math.inf else (upper, -1) if upper < math.inf else (0, 2)
        value, error, details, code = routines._qagie(f, limit, direction, *settings)
    return value, error, details, _MESSAGES[code]


class _Feeder(dict[float, float]):
    """The integrand's values by point, filled a whole rule at a time.

    SciPy asks for one point at a time, and a dictionary answers without running any Python. The
    first point that it asks of a panel is the centre, which tells which panel it has just halved:
    the nodes of both halves are then evaluated in one call.
    """

    def __init__(self, integrand: Integrand, lower: float, upper: float) -> None:
        self.integrand, self.lower, self.upper = integrand, lower, upper
        self.halvings: dict[float, tuple[float, float]] = {}
        self.points: list[Floats] = []
        self.heights: list[Floats] = []
        self.at_cuts: list[float] = []

    def start(self, edges: tuple[float, float], extras: tuple[float, ...]) -> list[float]:
        """Evaluate the first rule. The extra points go in the same call, and their values are given."""
        layout = _layout(self.lower, self.upper, *edges)
        if extras:
            try:
                values = self.integrand(np.concatenate((layout.array, extras)))
            except Exception:  # if the rule's own points are the cause, it is raised again without these
                pass
            else:
                self.keep(layout, values[: layout.array.size])
                return values[layout.array.size :].tolist()  # type: ignore[no-any-return]
        self.keep(layout, self.integrand(layout.array.copy()))
        return []

    def __missing__(self, point: float) -> float:
        if point in self.halvings:
            start, end = self.halvings.pop(point)
            layout = _layout(self.lower, self.upper, start, middle := 0.5 * (start + end), end)
            self.keep(layout, self.integrand(layout.array.copy()))
            cut = place(middle, self.lower, self.upper)
            self.at_cuts.append(self.get(cut, 0.0))
            if self.lower == -math.inf and self.upper == math.inf:
                self.at_cuts.append(self.get(-cut, 0.0))
        if point not in self:  # SciPy rounded a node differently
            self._enter([point], self.integrand(np.array([point])).tolist())
        return self[point]

    def keep(self, layout: _Layout, values: Floats) -> None:
        self._enter(layout.points, values.tolist())
        self.halvings.update(layout.halvings)
        self.points.append(layout.array)
        self.heights.append(values.copy())  # the function may use its array again

    def _enter(self, points: list[float], values: list[float]) -> None:
        if not math.isfinite(sum(values)):
            for point, value in zip(points, values, strict=True):
                if not math.isfinite(value):
                    raise NonFinite.at(point, value)
        self.update(zip(points, values))  # noqa: B905


class Samples:
    """An integrand over a range, and what the last quadrature saw of it."""

    points: Floats = np.zeros(0)
    """In the order of sampling: the first rule, and then the two rules of each halving. On the whole line,
    each such batch is followed by its negatives."""
    values: Floats = np.zeros(0)
    at_cuts: Floats
    """The value at each point where a panel was halved, and on the whole line also at its negative."""
    at_limits: Sequence[float] = ()
    """The values just inside the two limits, if they were taken."""
    _details: Any
    _feeder: _Feeder | None = None

    def __init__(self, integrand: Integrand, lower: float, upper: float) -> None:
        self.integrand, self.lower, self.upper = integrand, lower, upper
        self.finite = lower > -math.inf and upper < math.inf
        self.wide = upper - lower > WIDE
        self.whole_line = lower == -math.inf and upper == math.inf
        self.rule = KRONROD_21 if self.finite else KRONROD_15

    def integrate(
        self, subdivisions: int, rel_tol: float, abs_tol: float, with_limits: bool = False
    ) -> Estimate:
        """QUADPACK's answer. `with_limits` adds a point just inside each limit to the first call."""
        if (feeder := self._feeder) is None:  # asked again, it evaluates only the panels that are new
            feeder = self._feeder = _Feeder(self.integrand, self.lower, self.upper)
            edges = (self.lower, self.upper) if self.finite else (0.0, 1.0)
            extras = _inside_limits(self.lower, self.upper) if with_limits else ()
            self.at_limits = feeder.start(edges, extras)
        try:
            value, error, details, message = _quadpack(
                feeder.__getitem__, self.lower, self.upper, (), 1, abs_tol, rel_tol, subdivisions
            )
        finally:
            self.points, self.values = np.concatenate(feeder.points), np.concatenate(feeder.heights)
        self.at_cuts, self._details = np.array(feeder.at_cuts), details
        return Estimate(value, error, details["last"], message)

    def last_panels(self) -> tuple[Floats, Floats, Floats]:
        """The starts, ends and error estimates of the stretches into which QUADPACK has cut the range."""
        details, count = self._details, self._details["last"]
        return details["alist"][:count], details["blist"][:count], details["elist"][:count]

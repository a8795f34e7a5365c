"""QUADPACK's adaptive rules (Piessens et al. 1983) through SciPy, fed by vector calls of the integrand.

A rule samples a stretch of the range, its panel, at fixed nodes. The panel with the largest error is
halved until the errors are small enough.
"""

import functools
import math
import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rstyle.loading import scipy_extension
from rstyle.solvers.objective import DEFAULT_TOLERANCE, Function, one_number
from rstyle.values.coerce import FLOAT, Floats, as_vector
from rstyle.values.conditions import muted, recycling_refused
from rstyle.values.vector import Vector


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
CLOSEST = 1e-9  # how near a limit we look; nearer, many a formula is mere rounding error
_RULE_AND_LIMITS = np.append(KRONROD_21, [2 * CLOSEST - 1, 1 - 2 * CLOSEST])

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
        return min(allowed, self.at(value)) if self.relative < DEFAULT_TOLERANCE else allowed


class Panels(NamedTuple):
    """The stretches into which QUADPACK has cut the range, with its error estimate for each."""

    starts: Floats
    ends: Floats
    errors: Floats


class _Layout(NamedTuple):
    """Where one call samples the integrand. Most integrals halve the same few panels, so these are cached."""

    array: Floats
    points: list[float]
    halvings: dict[float, tuple[float, float]]
    """Each panel's edges, by the first point that SciPy will ask for if it halves that panel."""


def place(t: Any, lower: float, upper: float) -> Any:
    """The point of a range at `t`; QUADPACK maps an infinite range on to (0, 1]."""
    if lower > -math.inf:
        return t if upper < math.inf else lower + (1 - t) / t
    return upper - (1 - t) / t if upper < math.inf else (1 - t) / t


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
def _layout_with_limits(lower: float, upper: float) -> _Layout | None:
    """The first rule, and two more points in the array, just inside the limits, if there is room for them."""
    at = _RULE_AND_LIMITS * (0.5 * (upper - lower)) + 0.5 * (lower + upper)
    *points, first, last = at.tolist()
    has_room = lower < first and last < upper
    return _Layout(at, points, {_left_centre(lower, upper): (lower, upper)}) if has_room else None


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


class Samples(dict[float, float]):
    """The integrand's values by point, filled a whole rule at a time.

    SciPy asks for one point at a time, and a dictionary answers without running any Python. The
    first point that it asks of a panel is the centre, which tells which panel it has just halved:
    the nodes of both halves are then evaluated in one call.
    """

    def __init__(self, integrand: Integrand, lower: float, upper: float) -> None:
        self.integrand, self.lower, self.upper = integrand, lower, upper
        self.finite = lower > -math.inf and upper < math.inf
        self.wide = upper - lower > WIDE
        self.whole_line = lower == -math.inf and upper == math.inf
        self.halvings: dict[float, tuple[float, float]] = {}
        self.cliffs: list[float] = []
        """The area that may be lost wherever a panel was halved on a peak that one half cannot see."""
        self.at_limits: list[float] = []
        """The values just inside the two limits, if `start_with_limits` took them."""

    def start_with_limits(self) -> None:
        """Evaluate the first rule and, in the same call, a point just inside each limit."""
        if layout := _layout_with_limits(self.lower, self.upper):
            try:
                values = self.integrand(layout.array.copy()).tolist()
            except Exception:  # if the rule's own points are the cause, it is raised again without the two
                return
            self.at_limits = values[-2:]
            self.keep(layout.points, values[:-2])
            self.halvings.update(layout.halvings)

    def integrate(self, subdivisions: int, rel_tol: float, abs_tol: float) -> Estimate:
        """QUADPACK's answer. Asked again, it evaluates only the panels that are new."""
        if not self:
            self.sample(*((self.lower, self.upper) if self.finite else (0.0, 1.0)))
        value, error, self._details, message = _quadpack(
            self.__getitem__, self.lower, self.upper, (), 1, abs_tol, rel_tol, subdivisions
        )
        return Estimate(value, error, self._details["last"], message)

    def last_panels(self) -> Panels:
        details = self._details
        count = details["last"]
        return Panels(details["alist"][:count], details["blist"][:count], details["elist"][:count])

    def __missing__(self, point: float) -> float:
        if point in self.halvings:
            start, end = self.halvings.pop(point)
            middle = 0.5 * (start + end)
            points, values = self.sample(start, middle, end)
            centre, size = place(middle, self.lower, self.upper), 21 if self.finite else 15
            for side in range(size, len(points), 2 * size):  # the whole line has a negative side too
                height = abs(self.get(centre, 0.0))
                if height > 100 * abs(values[side - 1]) or height > 100 * abs(values[side]):
                    self.cliffs.append(height * abs(points[side] - centre))
                centre = -centre
        if point not in self:  # SciPy rounded a node differently
            self.keep([point], self.integrand(np.array([point])).tolist())
        return self[point]

    def sample(self, *edges: float) -> tuple[list[float], list[float]]:
        """Evaluate the rule on the panels between the edges, in one call."""
        array, points, halvings = _layout(self.lower, self.upper, *edges)
        self.halvings.update(halvings)
        self.keep(points, values := self.integrand(array.copy()).tolist())
        return points, values

    def keep(self, points: list[float], values: list[float]) -> None:
        if not math.isfinite(sum(values)):
            for point, value in zip(points, values, strict=True):
                if not math.isfinite(value):
                    raise NonFinite.at(point, value)
        self.update(zip(points, values))  # noqa: B905

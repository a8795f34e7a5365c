"""A second look at an integral whose quadrature may have stepped over a peak.

The range is scanned on a grid that is as fine near 1e6 as near 1, relatively speaking. Each peak
that shows is located, and the range is cut at distances from it that grow geometrically, so that
every piece is smooth on its own scale.
"""

import functools
import itertools
import math
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rstyle.solvers.blind_spots import ROUND_NUMBERS
from rstyle.solvers.hints import likely_places
from rstyle.solvers.jumps import halve_until_smooth, mend_jumps
from rstyle.solvers.quadrature import (
    DIVERGENT,
    EXHAUSTED,
    UNRESOLVED,
    WIDE,
    Estimate,
    Integrand,
    NonFinite,
    Samples,
    Tolerance,
)
from rstyle.values.coerce import Floats

MOST_PEAKS = 20
PIECE_TOLERANCE = 1e-9
_QUICK_ROUNDS = 6
_FOURFOLD = 4.0 ** np.arange(1, 60)


class _Plan(NamedTuple):
    """How to take an integral in pieces. Heights and areas are in `unit`s, lest they underflow."""

    cuts: list[float]
    unit: float
    area: float
    """A rough one, from the scan."""
    stretch: float
    """The length of the part of the range that holds it."""
    beyond: float
    """The most area that the scan allows in the infinite pieces."""


def second_look(samples: Samples, first: Estimate, tolerance: Tolerance) -> Estimate:
    """The integral with its peaks resolved, or the first estimate if that was good enough."""
    points, values = _scan(samples)
    if not values.any() or not (heights := _heights(values)).any():
        return first
    second, size = _in_pieces(samples, points, values, tolerance)
    if first.message != "OK":
        return second if second.message == "OK" and second.error <= tolerance.at(second.value) else first
    if second.message == "OK":
        difference = abs(second.value - first.value)
        # Areas that cancel excuse only a difference near the first estimate's own error, or near rounding.
        size = max(abs(second.value), min(size, 1000 * first.error + 1e-4 * size))
        if difference <= max(tolerance.allowance(size, 0.01) + second.error, 3 * second.error):
            return first
        _refuse_overflow(points, values, heights)
        return second
    # The pieces failed. Say so if the scan alone shows more area than a vague first estimate admits.
    vague = first.error >= abs(first.value) / 100 and heights.max() > sys.float_info.min  # or it is rounding
    refuted = (
        not _changes_sign(values)
        and vague
        and _least_area(points, heights) > 2 * (abs(first.value) + first.error)
    )
    return second if refuted else first


def short_of_overflow(samples: Samples, tolerance: Tolerance) -> Estimate | None:
    """The integral of a function that dies away before it overflows on its way to an infinite limit.

    Far out, `x**100 * exp(-x)` is Inf * 0. A function that is non-finite anywhere else gives None.
    """
    points, values = _scan(samples)
    heights, finite = _heights(values), np.flatnonzero(np.isfinite(values))
    if not heights.any() or finite[-1] - finite[0] >= finite.size:
        return None
    reach = np.abs(points - points[heights.argmax()])
    for limit, last, end in ((samples.lower, finite[:2], 0), (samples.upper, finite[-2:], points.size - 1)):
        died = math.isinf(limit) and (heights * reach)[last].max() < 1e-3 * _least_area(points, heights)
        if end not in last and not died:
            return None
    found, _ = _in_pieces(samples, points, values, tolerance)
    return found if found.message == "OK" and finite.size < points.size else None


def _heights(values: Floats) -> Floats:
    return np.where(np.isfinite(values), np.abs(values), 0.0)


def _changes_sign(values: Floats) -> bool:
    return bool((values < 0).any() and (values > 0).any())


def _least_area(points: Floats, heights: Floats) -> float:
    return float(np.minimum(heights[1:], heights[:-1]) @ np.diff(points))


def _in_pieces(
    samples: Samples, points: Floats, values: Floats, tolerance: Tolerance
) -> tuple[Estimate, float]:
    """The sum of the pieces, and the size to judge it by: its own, unless areas of both signs cancel."""
    plan = _plan(samples, points, _heights(values))
    # Near underflow, floats have few digits.
    rel_tol = max(min(tolerance.relative, PIECE_TOLERANCE), 100 * math.ulp(0.0) / plan.unit)
    if not _changes_sign(values) and (found := _all_at_once(samples, plan, rel_tol)):
        return found, abs(found.value)
    pieces = _one_by_one(samples, plan, rel_tol, tolerance.is_tight)
    value, error = sum(piece.value for piece in pieces), sum(piece.error for piece in pieces)
    size = max(abs(value), sum(abs(piece.value) for piece in pieces) / 100)
    diverges = any(piece.message == DIVERGENT and abs(piece.value) > 1e-6 * size for piece in pieces)
    message = DIVERGENT if diverges else "OK" if error < size / 200 else UNRESOLVED
    return Estimate(value, error, sum(piece.subdivisions for piece in pieces), message), size


def _scan(samples: Samples) -> tuple[Floats, Floats]:
    """Points in order and the values there, from the first grid on which the integrand is not all 0."""
    for points in _grids(samples):
        values = samples.integrand.explore(points)
        if values.any() and values[np.isfinite(values)].any():
            break
    return points, values


def _refuse_overflow(points: Floats, values: Floats, heights: Floats) -> None:
    """Raise if the integrand is infinite over a stretch beside its highest point: the area is not known."""
    top = int(heights.argmax())
    for beside in (slice(max(top - 2, 0), top), slice(top + 1, top + 3)):
        if np.isinf(values[beside]).sum() == 2:
            raise NonFinite.at(points[beside][0], values[beside][0])


def _plan(samples: Samples, points: Floats, heights: Floats) -> _Plan:
    """Where to cut the range: around each peak, and where the integrand has died away."""
    defined, lower, upper = samples.integrand.where_defined, samples.lower, samples.upper
    peaks = [locate(defined, points, top) for top in _summits(heights)]
    unit = max(height for _, _, height in peaks)
    areas = np.maximum(heights[1:], heights[:-1]) / unit * np.diff(points)
    area = _least_area(points, heights / unit)
    area = max(area, *(height / unit * width for _, width, height in peaks))

    occupied = np.flatnonzero(areas >= 1e-12 * min(area, areas.max()))
    start, end = points[occupied[0]], points[occupied[-1] + 1]
    cuts = {lower, start, min(max(0.0, start), end), end, upper}  # many a density begins at 0
    for centre, width, _ in peaks:
        distances = width * _FOURFOLD
        around = np.concatenate([centre - distances, centre + distances])
        cuts.update(around[(start < around) & (around < end)].tolist())
    for limit in (lower, upper):  # floats are coarse beside 1, and extrapolation to a pole there needs room
        room = min(1e-7 * min(abs(limit), 1.0), 1e-3 * (upper - lower))
        cuts = {cut for cut in cuts if not 0 < abs(cut - limit) < room}
    tails = (lower, areas[: occupied[0]]), (upper, areas[occupied[-1] + 1 :])
    beyond = sum(tail.sum() if tail.size else math.inf for limit, tail in tails if math.isinf(limit))
    return _Plan(sorted(cuts), unit, area, end - start, beyond)


def _all_at_once(samples: Samples, plan: _Plan, rel_tol: float) -> Estimate | None:
    """The sum, in a few calls, if the pieces are smooth and the infinite ones are all but empty."""
    cuts, allowed = np.array([cut for cut in plan.cuts if math.isfinite(cut)]), rel_tol * plan.area
    if not plan.beyond < allowed / 10 or cuts.size < 2:
        return None
    defined, unit = samples.integrand.explore, plan.unit
    scaled = Samples(Integrand(lambda x: defined(x) / unit), cuts.item(0), cuts.item(-1))
    value, error, halvings = halve_until_smooth(scaled, cuts[:-1], cuts[1:], allowed, _QUICK_ROUNDS)
    is_settled = error <= allowed and abs(value) > plan.area / 100
    return Estimate(value * unit, error * unit, len(plan.cuts) - 1 + halvings, "OK") if is_settled else None


def _one_by_one(samples: Samples, plan: _Plan, rel_tol: float, is_tight: bool) -> list[Estimate]:
    """The integrals between the cuts, as far as the first that is hopeless."""
    defined, (cuts, unit, area, stretch, _) = samples.integrand.where_defined, plan

    def piece(left: float, right: float) -> Estimate:
        # An infinite piece is measured in units of the occupied stretch, where its own area lies.
        scale = 1.0 if right - left < math.inf else stretch
        scaled = Integrand(lambda u: defined(scale * u) / unit * scale)
        part = Samples(scaled, float(left / scale), float(right / scale))
        found = part.integrate(100, rel_tol, max(rel_tol, 1e-15) * area / 100)
        if is_tight:
            found = mend_jumps(part, found, rel_tol * area)
        return found._replace(value=found.value * unit, error=found.error * unit)

    pieces = []
    for left, right in itertools.pairwise(cuts):
        pieces.append(piece(left, right))
        if pieces[-1].message == EXHAUSTED and pieces[-1].error > area * unit / 100:
            return [*pieces, Estimate(0.0, math.inf, 0, EXHAUSTED)]
    return pieces


def _grids(samples: Samples) -> Iterator[Floats]:
    """Ever finer scans. All hold the round numbers, where people put their peaks."""
    lower, upper, integrand = samples.lower, samples.upper, samples.integrand
    seen = [samples.points, likely_places(integrand.f)]
    # A double integral multiplies the cost of a scan. If the quadrature has met the peak, few points will do.
    if (integrand.is_nested or integrand.holds_integrals) and samples.values.any():
        yield _merged([_sparse(lower, upper, 18), *seen], lower, upper)
    if integrand.is_nested:  # it is truly 0 at many of the outer one's points, so this is its last scan
        # A bell shows for 38 deviations each way, so steps of 6.6% meet one of 1/1,000 of its distance.
        yield _merged([_sparse(lower, upper, 36), *seen], lower, upper)
        return
    mantissas = np.arange(10, 100, 1 if upper - lower > WIDE else 10)
    coarse = np.outer(10.0 ** np.arange(-10, 14), mantissas).ravel()
    near_limits = lower + coarse[::3], upper - coarse[::3]
    yield _merged(
        [-coarse[::-1], np.zeros(1), coarse, *near_limits, _even(lower, upper, 501), *seen], lower, upper
    )
    rounded = np.outer(10.0 ** np.arange(-4, 9), np.arange(100, 1000)).ravel()
    steady = np.geomspace(0.1, 1e7, 16_000)
    close = np.geomspace(1e-300, 1e-10, 600)
    fine = -rounded[::-1], rounded, -steady[::-1], steady, _even(lower, upper, 10_001)
    yield _merged([*fine, lower + close, upper - close, samples.points], lower, upper)


@functools.lru_cache(maxsize=16)
def _sparse(lower: float, upper: float, per_decade: int) -> Floats:
    steps, limits = _geometric(per_decade), (lower + _geometric(12), upper - _geometric(12)[::-1])
    return _merged(
        [-steps[::-1], steps, ROUND_NUMBERS, *limits, _even(lower, upper, 14 * per_decade)], lower, upper
    )


@functools.cache
def _geometric(per_decade: int) -> Floats:
    return np.geomspace(1e-10, 1e15, 25 * per_decade + 1)


def _even(lower: float, upper: float, count: int) -> Floats:
    return np.linspace(lower, upper, count) if upper - lower < math.inf else np.zeros(1)


def _merged(parts: list[Floats], lower: float, upper: float) -> Floats:
    """The distinct points that lie within the limits, in order."""
    points = np.concatenate([[lower], *parts])
    points.sort(kind="stable")  # which merges sorted runs
    points = points[points.searchsorted(lower, "right") - 1 : points.searchsorted(upper)]
    inside = points[1:]
    return inside[inside - points[:-1] > 1e-14 * abs(inside)]  # type: ignore[no-any-return]


def _summits(heights: Floats) -> list[int]:
    """The positions of the highest local maxima that a real dip, and not mere rounding, sets apart."""
    padded = np.concatenate([[0.0], heights, [0.0]])
    tops = np.flatnonzero((heights > padded[:-2]) & (heights >= padded[2:]))
    dips = np.minimum.reduceat(heights, tops)[:-1] < 0.99 * np.minimum(heights[tops[:-1]], heights[tops[1:]])
    summits = [int(ridge[heights[ridge].argmax()]) for ridge in np.split(tops, np.flatnonzero(dips) + 1)]
    return sorted(summits, key=heights.item, reverse=True)[:MOST_PEAKS]


def locate(integrand: Callable[[Floats], Floats], points: Floats, top: int) -> tuple[float, float, float]:
    """The centre, width and height of the peak that lies between the neighbours of `points[top]`."""
    for _ in range(15):
        before, after = max(top - 1, 0), min(top + 1, points.size - 1)
        points = np.union1d(np.linspace(points[before], points[after], 32), points[top])
        heights = np.abs(integrand(points))
        top = int(heights.argmax())
        core = points[heights >= heights[top] / 2]
        if core.size > 3:
            break
    return points[top], core[-1] - core[0], heights[top]

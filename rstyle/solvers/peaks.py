"""A second look at an integral whose quadrature may have stepped over a peak.

The range is scanned on a grid that is as fine near 1e6 as near 1, relatively speaking. Each peak
that shows is located, and the range is cut at distances from it that grow geometrically, so that
every piece is smooth on its own scale.
"""

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np

from rstyle.solvers.hints import likely_places
from rstyle.solvers.jumps import mend_jumps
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


def second_look(samples: Samples, first: Estimate, tolerance: Tolerance, nested: bool) -> Estimate:
    """The integral with its peaks resolved, or the first estimate if that was good enough.

    A `nested` integral is spared the fine scan: it is truly 0 at many of the outer one's points.
    """
    points, values = _scan(samples, fine=not nested)
    heights = _heights(values)
    if not heights.any():
        return first
    second, size = _in_pieces(samples, points, heights, tolerance)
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
    one_sign = not ((values < 0).any() and (values > 0).any())
    vague = first.error >= abs(first.value) / 100
    refuted = one_sign and vague and _least_area(points, heights) > 2 * (abs(first.value) + first.error)
    return second if refuted else first


def short_of_overflow(samples: Samples, tolerance: Tolerance, nested: bool) -> Estimate | None:
    """The integral of a function that dies away before it overflows on its way to an infinite limit.

    Far out, `x**100 * exp(-x)` is Inf * 0. A function that is non-finite anywhere else gives None.
    """
    points, values = _scan(samples, fine=not nested)
    heights, finite = _heights(values), np.flatnonzero(np.isfinite(values))
    if not heights.any() or finite[-1] - finite[0] >= finite.size:
        return None
    reach = np.abs(points - points[heights.argmax()])
    for limit, last, end in ((samples.lower, finite[:2], 0), (samples.upper, finite[-2:], points.size - 1)):
        died = math.isinf(limit) and (heights * reach)[last].max() < 1e-3 * _least_area(points, heights)
        if end not in last and not died:
            return None
    found, _ = _in_pieces(samples, points, heights, tolerance)
    return found if found.message == "OK" and finite.size < points.size else None


def _heights(values: Floats) -> Floats:
    return np.where(np.isfinite(values), np.abs(values), 0.0)


def _least_area(points: Floats, heights: Floats) -> float:
    return float(np.minimum(heights[1:], heights[:-1]) @ np.diff(points))


def _in_pieces(
    samples: Samples, points: Floats, heights: Floats, tolerance: Tolerance
) -> tuple[Estimate, float]:
    """The sum of the pieces, and the size to judge it by: its own, unless areas of both signs cancel."""
    pieces = _pieces(samples, points, heights, tolerance)
    value, error = sum(piece.value for piece in pieces), sum(piece.error for piece in pieces)
    size = max(abs(value), sum(abs(piece.value) for piece in pieces) / 100)
    diverges = any(piece.message == DIVERGENT and abs(piece.value) > 1e-6 * size for piece in pieces)
    message = DIVERGENT if diverges else "OK" if error < size / 200 else UNRESOLVED
    return Estimate(value, error, sum(piece.subdivisions for piece in pieces), message), size


def _scan(samples: Samples, fine: bool) -> tuple[Floats, Floats]:
    """Points in order and the values there, from the first grid on which the integrand is not all 0."""
    lower, upper = samples.lower, samples.upper
    for grid in _grids(samples, fine):
        points = np.sort(np.concatenate([*grid, list(samples)]), kind="stable")  # which merges sorted runs
        points = points[(lower < points) & (points < upper)]
        points = points[np.diff(points, prepend=lower) > 1e-14 * abs(points)]
        values = samples.integrand.explore(points)
        if values[np.isfinite(values)].any():
            break
    return points, values


def _refuse_overflow(points: Floats, values: Floats, heights: Floats) -> None:
    """Raise if the integrand is infinite over a stretch beside its highest point: the area is not known."""
    top = int(heights.argmax())
    for beside in (slice(max(top - 2, 0), top), slice(top + 1, top + 3)):
        if np.isinf(values[beside]).sum() == 2:
            raise NonFinite.at(points[beside][0], values[beside][0])


def _pieces(samples: Samples, points: Floats, heights: Floats, tolerance: Tolerance) -> list[Estimate]:
    """The integrals between cuts around each peak, as far as the first that is hopeless."""
    defined, lower, upper = samples.integrand.where_defined, samples.lower, samples.upper
    peaks = [locate(defined, points, top) for top in _summits(heights)]
    unit = max(height for _, _, height in peaks)  # of height, so that no area underflows
    areas = np.maximum(heights[1:], heights[:-1]) / unit * np.diff(points)
    area = _least_area(points, heights / unit)
    area = max(area, *(height / unit * width for _, width, height in peaks))

    occupied = np.flatnonzero(areas >= 1e-12 * min(area, areas.max()))
    start, end = points[occupied[0]], points[occupied[-1] + 1]
    cuts = {lower, start, min(max(0.0, start), end), end, upper}  # many a density begins at 0
    for centre, width, _ in peaks:
        distances = width * 4.0 ** np.arange(1, 60)
        cuts.update(cut for cut in (*(centre - distances), *(centre + distances)) if start < cut < end)
    for limit in (lower, upper):  # floats are coarse beside 1, and extrapolation to a pole there needs room
        room = min(1e-7 * min(abs(limit), 1.0), 1e-3 * (upper - lower))
        cuts = {cut for cut in cuts if not 0 < abs(cut - limit) < room}
    rel_tol = min(tolerance.relative, PIECE_TOLERANCE)

    def piece(left: float, right: float) -> Estimate:
        # An infinite piece is measured in units of the occupied stretch, where its own area lies.
        scale = 1.0 if right - left < math.inf else end - start
        scaled = Integrand(lambda u: defined(scale * u) / unit * scale)
        part = Samples(scaled, float(left / scale), float(right / scale))
        found = part.integrate(100, rel_tol, max(rel_tol, 1e-15) * area / 100)
        if tolerance.is_tight:
            found = mend_jumps(part, found, rel_tol * area)
        return found._replace(value=found.value * unit, error=found.error * unit)

    pieces = []
    for left, right in itertools.pairwise(sorted(cuts)):
        pieces.append(piece(left, right))
        if pieces[-1].message == EXHAUSTED and pieces[-1].error > area * unit / 100:
            return [*pieces, Estimate(0.0, math.inf, 0, EXHAUSTED)]
    return pieces


def _grids(samples: Samples, fine: bool) -> Iterator[list[Floats]]:
    """A coarse scan, then perhaps a fine one. Both hold the round numbers, where people put their peaks."""
    lower, upper = samples.lower, samples.upper

    def even(count: int) -> Floats:
        return np.linspace(lower, upper, count) if upper - lower < math.inf else np.zeros(1)

    mantissas = np.arange(10, 100, 1 if upper - lower > WIDE else 10)
    coarse = np.outer(10.0 ** np.arange(-10, 14), mantissas).ravel()
    hints = likely_places(samples.integrand.f)
    yield [-coarse[::-1], np.zeros(1), coarse, lower + coarse[::3], upper - coarse[::3], even(501), hints]
    if fine:
        rounded = np.outer(10.0 ** np.arange(-4, 9), np.arange(100, 1000)).ravel()
        steady = np.geomspace(0.1, 1e7, 16_000)
        close = np.geomspace(1e-300, 1e-10, 600)
        yield [-rounded[::-1], rounded, -steady[::-1], steady, even(10_001), lower + close, upper - close]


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

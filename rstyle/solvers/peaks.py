"""A second look at an integral whose quadrature may have stepped over a peak.

The range is scanned on a grid that is as fine near 1e6 as near 1, relatively speaking. Each peak
that shows is located, and the range is cut at distances from it that grow geometrically, so that
every piece is smooth on its own scale.
"""

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np

from rstyle.solvers.quadrature import DIVERGENT, EXHAUSTED, WIDE, Estimate, Samples
from rstyle.values.coerce import Floats
from rstyle.values.conditions import muted

MOST_PEAKS = 20
PIECE_TOLERANCE = 1e-9
SMALLEST_MASS = 1e-300


def second_look(
    samples: Samples, first: Estimate, rel_tol: float, tolerance: float, nested: bool
) -> Estimate:
    """The integral with its peaks resolved, or the first estimate if that was good enough.

    A `nested` integral is spared the fine scan: it is truly 0 at many of the outer one's points.
    """
    mute = muted.set(True)
    try:
        pieces = _pieces(samples, min(rel_tol, PIECE_TOLERANCE), tolerance, nested)
    except Exception:  # R never goes to the scan's points, so the function need not work there
        return first
    finally:
        muted.reset(mute)
    value, error = sum(piece.value for piece in pieces), sum(piece.error for piece in pieces)
    allowed = max(rel_tol, 1e-6) if first.message == "OK" else rel_tol
    diverges = any(piece.message == DIVERGENT and abs(piece.value) > tolerance / 100 for piece in pieces)
    settled = error <= max(tolerance, allowed * abs(value)) and not diverges
    agrees = first.message == "OK" and abs(value - first.value) <= max(tolerance, first.error) + error
    # The absolute tolerance lets anything pass for a tiny integral, such as an unnormalised likelihood's.
    overlooked = samples.wide and abs(value - first.value) > abs(value) / 10 > 10 * error
    if (agrees and not overlooked) or not pieces or not settled:
        return first
    return Estimate(value, error, sum(piece.subdivisions for piece in pieces), "OK")


def _pieces(samples: Samples, rel_tol: float, tolerance: float, nested: bool) -> list[Estimate]:
    def defined(points: Floats) -> Floats:
        values = samples.integrand(points.copy())
        return np.where(np.isfinite(values), values, 0.0)  # a pole, or Inf * 0 far out

    lower, upper = samples.lower, samples.upper
    for grid in _grids(lower, upper, fine=not nested):
        points = np.sort(np.concatenate([*grid, list(samples)]), kind="stable")  # which merges sorted runs
        distinct = np.diff(points, prepend=lower) > 1e-14 * abs(points)
        points = points[(lower < points) & (points < upper) & distinct]
        heights = np.abs(defined(points))
        if heights.any():
            break
    else:
        return []
    peaks = [_locate(defined, points, top) for top in _summits(heights)]
    masses = np.maximum(heights[1:], heights[:-1]) * np.diff(points)
    mass = masses.sum() + sum(width * height for _, width, height in peaks)
    if mass < (SMALLEST_MASS if samples.wide else tolerance / 100):
        return []

    occupied = np.flatnonzero(masses >= 1e-12 * masses.max())
    start, end = points[occupied[0]], points[occupied[-1] + 1]
    cuts = {lower, start, min(max(0.0, start), end), end, upper}  # many a density begins at 0
    for centre, width, _ in peaks:
        distances = width * 4.0 ** np.arange(1, 60)
        cuts.update(cut for cut in (*(centre - distances), *(centre + distances)) if start < cut < end)

    def piece(left: float, right: float) -> Estimate:
        # An infinite piece is measured in units of the occupied stretch, where its own mass lies.
        scale = 1.0 if right - left < math.inf else end - start
        scaled = Samples(lambda u: scale * defined(scale * u), float(left / scale), float(right / scale))
        return scaled.integrate(100, rel_tol, PIECE_TOLERANCE * min(tolerance, mass))

    pieces = []
    for left, right in itertools.pairwise(sorted(cuts)):
        pieces.append(piece(left, right))
        if pieces[-1].message == EXHAUSTED and pieces[-1].error > max(tolerance, abs(pieces[-1].value) / 100):
            return []  # no sum with this in it will settle
    return pieces


def _grids(lower: float, upper: float, fine: bool) -> Iterator[list[Floats]]:
    """A coarse scan, then perhaps a fine one. Both hold the round numbers, where people put their peaks."""

    def even(count: int) -> Floats:
        return np.linspace(lower, upper, count) if upper - lower < math.inf else np.zeros(1)

    mantissas = np.arange(10, 100, 1 if upper - lower > WIDE else 10)
    coarse = np.outer(10.0 ** np.arange(-10, 14), mantissas).ravel()
    yield [-coarse[::-1], np.zeros(1), coarse, lower + coarse[::3], upper - coarse[::3], even(501)]
    if fine:
        rounded = np.outer(10.0 ** np.arange(-4, 9), np.arange(100, 1000)).ravel()
        steady = np.geomspace(0.1, 1e7, 16_000)
        yield [-rounded[::-1], rounded, -steady[::-1], steady, even(10_001)]


def _summits(heights: Floats) -> list[int]:
    """The positions of the highest local maxima that a real dip, and not mere rounding, sets apart."""
    padded = np.concatenate([[0.0], heights, [0.0]])
    tops = np.flatnonzero((heights > padded[:-2]) & (heights >= padded[2:]))
    dips = np.minimum.reduceat(heights, tops)[:-1] < 0.99 * np.minimum(heights[tops[:-1]], heights[tops[1:]])
    summits = [int(ridge[heights[ridge].argmax()]) for ridge in np.split(tops, np.flatnonzero(dips) + 1)]
    return sorted(summits, key=heights.item, reverse=True)[:MOST_PEAKS]


def _locate(integrand: Callable[[Floats], Floats], points: Floats, top: int) -> tuple[float, float, float]:
    """The centre, width and height of the peak that lies between the neighbours of `points[top]`."""
    for _ in range(10):
        before, after = max(top - 1, 0), min(top + 1, points.size - 1)
        points = np.union1d(np.linspace(points[before], points[after], 32), points[top])
        heights = np.abs(integrand(points))
        top = int(heights.argmax())
        core = points[heights >= heights[top] / 2]
        if core.size > 3:
            break
    return points[top], core[-1] - core[0], heights[top]

"""A second look at an integral whose quadrature may have stepped over a peak.

The range is scanned on a grid that is as fine near 1e6 as near 1, relatively speaking. Each peak
that shows is located, and the range is cut at distances from it that grow geometrically, so that
every piece is smooth on its own scale.
"""

import itertools
import math
import warnings
from collections.abc import Callable, Iterator

import numpy as np

from rstyle.engine.coerce import Floats
from rstyle.solvers.quadrature import DIVERGENT, EXHAUSTED, Estimate, Integrand, Samples

WIDE = 100.0
MOST_PEAKS = 20
PIECE_TOLERANCE = 1e-9


def may_hide_a_peak(samples: Samples, first: Estimate, abs_tol: float) -> bool:
    """Whether the first estimate rests on samples that saw next to nothing of the integrand."""
    if first.message not in ("OK", EXHAUSTED) and samples.upper - samples.lower > WIDE:
        return True
    if first.message != "OK" and abs(first.value) > abs_tol:
        return False
    if any(height * gap > abs_tol for _, height, gap in samples.cliffs):
        return True
    if first.error < 1e-3 * abs(first.value) and (first.subdivisions == 1 or abs(first.value) > abs_tol):
        return False
    points = sorted(samples)
    heights = [abs(samples[point]) for point in points]
    top = heights.index(max(heights))
    around = [samples.lower, *points, samples.upper][top : top + 3]
    ceiling = _log_ceiling(around, [math.nan, *heights, math.nan][top : top + 3])
    span = around[2] - around[0]
    if 0 < span < 10 and abs_tol > 0 and ceiling + math.log(span) < math.log(abs_tol):
        return False  # small throughout, like a likelihood or a tail area
    seen = np.minimum(heights[1:], heights[:-1]) @ np.diff(points)
    return not (seen > abs_tol and first.error < 1e-3 * seen)  # else large parts have cancelled


def _log_ceiling(points: list[float], heights: list[float]) -> float:
    """The log of the most that a log-concave function can reach around the highest of three samples."""
    if 0 in heights or not points[0] < points[1] < points[2]:
        return math.inf
    left, top, right = map(math.log, heights)
    stretch = (points[2] - points[1]) / (points[1] - points[0])
    rises = [(top - left) * stretch, (top - right) / stretch if stretch else math.inf]
    return top + max((rise for rise in rises if not math.isnan(rise)), default=math.inf)


def second_look(
    integrand: Integrand, samples: Samples, first: Estimate, rel_tol: float, tolerance: float
) -> Estimate:
    """The integral with its peaks resolved, or the first estimate if that was within the tolerance."""
    try:
        with warnings.catch_warnings(action="ignore"):
            pieces = _pieces(integrand, samples, min(rel_tol, PIECE_TOLERANCE), tolerance)
    except Exception:  # R never goes to the scan's points, so the function need not work there
        return first
    value, error = sum(piece.value for piece in pieces), sum(piece.error for piece in pieces)
    allowed = max(rel_tol, 1e-6) if first.message == "OK" else rel_tol
    diverges = any(piece.message == DIVERGENT and abs(piece.value) > tolerance / 100 for piece in pieces)
    settled = error <= max(tolerance, allowed * abs(value)) and not diverges
    agrees = first.message == "OK" and abs(value - first.value) <= max(tolerance, first.error) + error
    if agrees or not pieces or not settled:
        return first
    return Estimate(value, error, sum(piece.subdivisions for piece in pieces), "OK")


def _pieces(integrand: Integrand, samples: Samples, rel_tol: float, tolerance: float) -> list[Estimate]:
    def defined(points: Floats) -> Floats:
        values = integrand(points.copy())
        return np.where(np.isfinite(values), values, 0.0)  # a pole, or Inf * 0 far out

    lower, upper = samples.lower, samples.upper
    for grid in _grids(lower, upper):
        points = np.unique(np.concatenate([*grid, list(samples)]))
        points = points[(lower < points) & (points < upper)]
        heights = np.abs(defined(points))
        if heights.any():
            break
    else:
        return []
    peaks = [_locate(defined, points, top) for top in _summits(heights)]
    masses = np.maximum(heights[1:], heights[:-1]) * np.diff(points)
    if masses.sum() + sum(width * height for _, width, height in peaks) < tolerance / 100:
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
        return scaled.integrate(100, rel_tol, PIECE_TOLERANCE * tolerance)

    return [piece(left, right) for left, right in itertools.pairwise(sorted(cuts))]


def _grids(lower: float, upper: float) -> Iterator[list[Floats]]:
    """A coarse scan, then a fine one. Both hold the round numbers, where people put their peaks."""
    finite = upper - lower < math.inf
    coarse = np.outer(
        10.0 ** np.arange(-10, 14), np.arange(10, 100, 1 if upper - lower > WIDE else 10)
    ).ravel()
    even = np.linspace(lower, upper, 501) if finite else np.zeros(1)
    yield [coarse, -coarse, lower + coarse[::3], upper - coarse[::3], even, np.zeros(1)]
    fine = np.outer(10.0 ** np.arange(-1, 9), np.arange(100, 1000)).ravel()
    fine = np.concatenate([fine, np.geomspace(10, 1e7, 12_000)])
    yield [fine, -fine, np.linspace(lower, upper, 10_001) if finite else even]


def _summits(heights: Floats) -> list[int]:
    """The positions of the highest local maxima."""
    padded = np.concatenate([[0.0], heights, [0.0]])
    summits = np.flatnonzero((heights > padded[:-2]) & (heights >= padded[2:]))
    return summits[np.argsort(-heights[summits])[:MOST_PEAKS]].tolist()  # type: ignore[no-any-return]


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

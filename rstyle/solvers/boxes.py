"""Changes of variable for integrals over boxes, and the search for a peak to centre one on."""

from collections.abc import Callable

import numpy as np

from rstyle.solvers.peaks import locate
from rstyle.values.coerce import Floats

SCAN_POINTS = 8000
MOST_SWEEPS = 40
_DISTANCES = 10.0 ** np.arange(-12, 12.1, 0.5)


class Substitution:
    """x = centre + width t / (1 - |t|) on each axis of a box, or x = t where the width is infinite.

    It makes an infinite axis finite, and gives a peak of that centre and width half of the axis.
    """

    def __init__(self, lower: Floats, upper: Floats, centre: Floats, width: Floats) -> None:
        self.axes = np.flatnonzero(np.isfinite(width))
        self.centre, self.width = centre[self.axes], width[self.axes]
        self.lower, self.upper = self._to_t(lower), self._to_t(upper)
        kinked = np.isfinite(width) & (self.lower < 0) & (self.upper > 0)
        self.corners = [np.where(kinked, 0.0, (self.lower + self.upper) / 2)] if kinked.any() else []
        """Where to cut the box at the start, since |t| has a kink at 0."""

    def _to_t(self, x: Floats) -> Floats:
        t, z = x.copy(), (x[self.axes] - self.centre) / self.width
        t[self.axes] = np.where(np.isinf(z), np.sign(z), z / (1 + np.abs(z)))
        return t

    def points(self, t: Floats) -> tuple[Floats, Floats]:
        """The point x for each row of t, and the factor by which volume grows there."""
        if not self.axes.size:
            return t.copy(), np.ones(len(t))
        x, bent = t.copy(), t[:, self.axes]
        room = np.maximum(1 - np.abs(bent), 1e-16)
        x[:, self.axes] = self.centre + self.width * bent / room
        return x, (self.width / room**2).prod(1)


def scan(height: Callable[[Floats], Floats], lower: Floats, upper: Floats, hints: Floats) -> Floats | None:
    """The highest of many scattered points, or None if the function is 0 at them all."""
    random = np.random.default_rng(0)  # the same points every time, and not from R's stream
    shape = SCAN_POINTS, lower.size
    far = 10 ** random.uniform(-4, 6, shape) * random.choice([-1, 1], shape)
    even = np.where(np.isfinite(upper - lower), lower + (upper - lower) * random.random(shape), far)
    hinted = random.choice(np.append(hints, 0.0), shape)
    points = even
    for others, chance in ((far, 0.2), (lower + abs(far), 0.2), (upper - abs(far), 0.2), (hinted, 0.6)):
        taken = (lower < others) & (others < upper) & (random.random(shape) < chance)
        points = np.where(taken, others, points)
    points = points[((lower < points) & (points < upper)).all(1)]
    heights = height(points) if len(points) else points
    return points[heights.argmax()] if heights.any() else None


def climb(
    height: Callable[[Floats], Floats], start: Floats, lower: Floats, upper: Floats
) -> tuple[Floats, Floats]:
    """The centre and widths of the peak above `start`, found along one axis at a time."""
    centre, width, best = start.copy(), np.ones(start.size), 0.0
    for _ in range(MOST_SWEEPS):
        for axis in range(start.size):

            def along(places: Floats, axis: int = axis) -> Floats:
                points = np.tile(centre, (places.size, 1))
                points[:, axis] = places
                return height(points)

            low, high, here = lower[axis], upper[axis], centre[axis]
            places = np.unique([here - _DISTANCES, here + _DISTANCES, low + _DISTANCES, high - _DISTANCES])
            places = np.union1d(places[(low < places) & (places < high)], here)
            heights = along(places)
            centre[axis], _, top = locate(along, places, int(heights.argmax()))
            lower_half = np.abs(places - centre[axis])[heights < top / 2]
            width[axis] = 2 * lower_half.min() if lower_half.size else min(high - low, 1e12)
        if top < 1.05 * best:
            break
        best = top
    return centre, width

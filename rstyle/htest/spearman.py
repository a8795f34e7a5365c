"""The null distribution of Spearman's S, the sum of squared differences between two rankings.

S is even, and symmetric about (n³ - n) / 6. The functions here work with S / 2, called the distance.
"""

import functools
import math

import numpy as np

from rstyle.distributions.norm import pnorm
from rstyle.htest.saddle_point import saddle_point_at_most
from rstyle.values.coerce import Floats

MOST_COUNTED = 16
_BASE = 13  # more pairs than `MOST_COUNTED` are reached from the counts for this many, and for one fewer


def edgeworth_at_most(distance: int, n: int) -> float:
    """R's approximation, the series of Best and Roberts (1975). Far out it is wrong, or even 0."""
    if distance >= (n**3 - n) // 6:
        return 1.0
    x = (1 - 6 * (2 * distance + 1) / (n**3 - n)) * math.sqrt(n - 1)
    b, y = 1 / n, x * x
    series = (
        (0.2274 + 0.2531 * b + 0.1745 * b * b)
        + y * (-0.0758 + 0.1033 * b + 0.3932 * b * b)
        - y**2 * b * (0.0879 + 0.0151 * b)
        + y**3 * b * (0.0072 - 0.0831 * b)
        + y**4 * b * b * (0.0131 - 0.00046 * y)
    )
    return min(max(x * b * series * math.exp(-y / 2) + float(pnorm(-x)), 0.0), 1.0)


def at_most(distance: int, n: int) -> float:
    """The true lower tail. Past `MOST_COUNTED` pairs it serves tails below 0.1, and is good to 0.4%."""
    if n <= MOST_COUNTED:
        return float(_counts(n)[: distance + 1].sum()) / math.factorial(n)
    gap = 6 * (2 * distance + 1) / (n**3 - n)  # 1 - rho
    unexplained = gap * (2 - gap)  # 1 - rho²
    if n * math.log(unexplained) < -2400:  # the tail is far below the smallest float
        return 0.0
    if distance < _BASE - 1:
        return math.exp(math.log(_first_counts(n)[: distance + 1].sum()) - math.lgamma(n + 1))
    guess = math.log1p(12 / n**2 * (1 - gap) / unexplained)
    return saddle_point_at_most(distance, functools.partial(_log_transform, n), guess)


@functools.cache
def _counts(n: int) -> Floats:
    """How many rankings lie at each distance, by pairing the orders of the first and last places.

    With places and ranks counted from 0, the distance is Σ place² less Σ place · rank.
    """
    sets = np.arange(2**n)  # of ranks, a bit for each
    members = sets[:, None] >> np.arange(n) & 1
    sizes, totals, half = members.sum(axis=1), members @ np.arange(n), n // 2
    row = np.zeros(2**n, int)  # of each set, among those of its size
    # ways[k][row of a set, v] is how many orders of those k ranks have Σ place · rank = v.
    ways = [np.ones((1, 1), np.uint16)]
    for place in range(n - half):
        shorter, longer, width = sets[sizes == place], sets[sizes == place + 1], ways[-1].shape[1]
        row[longer] = np.arange(longer.size)
        grown = np.zeros((longer.size, width + place * (n - 1)), np.uint16)
        for rank in range(n):
            free = members[shorter, rank] == 0
            grown[row[shorter[free] | 1 << rank], place * rank : place * rank + width] += ways[-1][free]
        ways.append(grown)

    counts, squares = np.zeros((n**3 - n) // 6 + 1), sum(place**2 for place in range(n))
    for total in np.unique(totals[sizes == n - half]):
        last = sets[(sizes == n - half) & (totals == total)]
        heads, tails = ways[half][row[sets[-1] - last]], ways[-1][row[last]]
        i, j = heads.any(axis=0).nonzero()[0], tails.any(axis=0).nonzero()[0]
        pairs = heads[:, i].T.astype(float) @ tails[:, j].astype(float)
        distances = squares - half * total - np.add.outer(i, j)  # the last places start at `half`, not 0
        counts += np.bincount(distances[pairs > 0], pairs[pairs > 0], counts.size)
    return counts


def _first_counts(n: int) -> Floats:
    """The counts at the least distances, whose generating function gains the same factor with each pair."""
    before, counts = (_counts(m)[: _BASE - 1] for m in (_BASE - 1, _BASE))
    factor = np.polydiv(np.pad(counts, (0, _BASE - 2)), before)[0]
    for _ in range(n - _BASE):
        counts = np.convolve(counts, factor)[: _BASE - 1]
    return counts


def _log_transform(n: int, tilts: Floats) -> Floats:
    """log E exp(-tilt · distance), from a series.

    The series errs where a large tilt keeps each rank near its place. There every pair adds the same
    error, which is known from counting.
    """
    before, last = (_by_counting(m, tilts) - _by_series(m, tilts) for m in (_BASE - 1, _BASE))
    return _by_series(n, tilts) + last + (n - _BASE) * (last - before)


def _by_counting(n: int, tilts: Floats) -> Floats:
    chances = _counts(n) / math.factorial(n)
    logs: Floats = np.log(np.exp(-np.outer(tilts, np.arange(chances.size))) @ chances)
    return logs


def _by_series(n: int, tilts: Floats) -> Floats:
    """The sum of exp(-tilt · distance) over the rankings is the permanent of exp(-tilt (i - j)² / 2).

    Scaled so that its rows and columns sum to 1, and less 1/n, let that matrix be E. The permanent is then
    about n!/nⁿ det(I - E²)^(-1/2) (McCullagh 2014). `correction` is the next term of Laplace's expansion.
    """
    places, weights = _quadrature(n, min(n, 8 + int(2 * n * math.sqrt(tilts.max()))))
    matrix = np.exp(-tilts[:, None, None] / 2 * np.subtract.outer(places, places) ** 2)
    scale = (matrix @ weights)[:, :, None] ** -0.5
    for _ in range(40):  # Sinkhorn's iteration, which at least halves the error each time
        scale = np.sqrt(scale / (matrix @ (weights[:, None] * scale)))
    roots = np.sqrt(np.outer(weights, weights))
    values, vectors = np.linalg.eigh((scale * matrix * scale.mT - 1 / n) * roots)
    squares = values**2
    gains = squares / (1 - squares)
    # Sums over the paths from i to j with an even, and an odd, number of steps by -E.
    even, odd = (vectors * f[:, None] @ vectors.mT / roots for f in (-gains, values / (1 - squares)))
    loops = even.diagonal(axis1=1, axis2=2)
    links = 2 / 3 * (even**3 + odd**3) + loops[:, :, None] * (even + odd) * loops[:, None]
    correction = links @ weights @ weights - 1.5 * loops**2 @ weights
    correction += (gains.sum(axis=1) ** 2 + (gains * (1 + 2 * gains)).sum(axis=1)) / (2 * n)
    leading = -2 * np.log(scale[:, :, 0] * math.sqrt(n)) @ weights - np.log1p(-squares).sum(axis=1) / 2
    return leading + correction  # type: ignore[no-any-return]


@functools.lru_cache(64)
def _quadrature(n: int, size: int) -> tuple[Floats, Floats]:
    """Gauss's nodes and weights for a sum over n places, so that the cost does not grow with n."""
    k = np.arange(1.0, size)
    places, vectors = np.linalg.eigh(np.diag(k / 2 * np.sqrt((n * n - k * k) / (4 * k * k - 1)), -1))
    return places, n * vectors[0] ** 2

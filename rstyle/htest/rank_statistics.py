"""Wilcoxon's two statistics, at any shift of the data, with their null distributions."""

import abc
import math
from collections.abc import Callable

import numpy as np

from rstyle.distributions.norm import dnorm, pnorm
from rstyle.distributions.signrank import psignrank
from rstyle.distributions.wilcox import pwilcox
from rstyle.htest.arguments import ranks_and_ties, tie_correction
from rstyle.maths.rounding import signif
from rstyle.values.coerce import Floats

MOST_EXACT_STEPS = 5e9

Distribution = Callable[[float], tuple[float, float]]
"""Gives the probabilities of at most, and of at least, a value."""


class RankStatistic(abc.ABC):
    """A statistic that falls as the shift grows, by one at each of the `pivots`."""

    symbol: str
    maximum: float
    span: tuple[float, float]
    """The first and last pivots."""

    def __init__(self, digits: float) -> None:
        self.digits = digits

    def rounded(self, values: Floats) -> Floats:
        return np.atleast_1d(signif(values, self.digits)) if self.digits < math.inf else values

    @abc.abstractmethod
    def pivots(self) -> Floats: ...

    @abc.abstractmethod
    def pivot_near(self, shift: float) -> float: ...

    @abc.abstractmethod
    def moments(self, shift: float) -> tuple[float, float, float, bool]:
        """The statistic, its null mean and standard deviation, and whether there are ties."""

    @abc.abstractmethod
    def exact(self, shift: float, sign_zeros: bool = False) -> tuple[float, Distribution, bool]:
        """The statistic, its null distribution given the ranks, and whether there are ties."""

    @abc.abstractmethod
    def untied_at_most(self, value: float) -> float: ...

    @abc.abstractmethod
    def cumulant(self, order: int) -> float:
        """The fourth or sixth null cumulant, with no ties."""

    def untied(self, value: float) -> tuple[float, float]:
        return self.untied_at_most(value), self.untied_at_most(self.maximum - value)

    def edgeworth(self, z: float, sd: float, terms: int) -> float:
        """The lower tail, to so many terms (Fix and Hodges 1955; Fellingham and Stoker 1964)."""
        if not terms:
            return float(pnorm(z))
        fourth, sixth, y = self.cumulant(4) / sd**4 / 24, self.cumulant(6) / sd**6 / 720, z * z
        series = [
            fourth * (y - 3),
            sixth * ((y - 10) * y + 15),
            fourth**2 / 2 * (((y - 21) * y + 105) * y - 105),
        ]
        return min(max(float(pnorm(z) - dnorm(z) * z * sum(series[:terms])), 0.0), 1.0)


class SignedRank(RankStatistic):
    symbol = "V"

    def __init__(self, x: Floats, digits: float) -> None:
        super().__init__(digits)
        self.x, self.maximum = x, x.size * (x.size + 1) / 2
        self.span = float(x.min()), float(x.max())

    def pivots(self) -> Floats:
        return ((self.x[:, None] + self.x) / 2)[np.tri(self.x.size, dtype=bool)]  # type: ignore[no-any-return]

    def pivot_near(self, shift: float) -> float:
        return _nearest_difference(self.x / 2, -self.x / 2, shift)

    def moments(self, shift: float) -> tuple[float, float, float, bool]:
        centred = (self.x - shift)[self.x != shift]
        ranks, ties = ranks_and_ties(self.rounded(abs(centred)))
        n = centred.size
        sd = math.sqrt(n * (n + 1) * (2 * n + 1) / 24 - tie_correction(ties) / 48)
        return float(ranks @ (centred > 0)), n * (n + 1) / 4, sd, ties.size < self.x.size

    def exact(self, shift: float, sign_zeros: bool = False) -> tuple[float, Distribution, bool]:
        """Zeros are ranked, but add to neither sum (Pratt 1959), unless they too get a random sign."""
        centred = self.x - shift
        ranks, ties = ranks_and_ties(self.rounded(abs(centred)))
        value = float(ranks @ (centred > 0))
        if ties.size == ranks.size and centred.all():
            return value, self.untied, False
        scores = np.sort(2 * (ranks if sign_zeros else ranks[centred != 0])).astype(int).tolist()
        _require_feasible(len(scores) * sum(scores))
        density, top = np.zeros(sum(scores) + 1), 1
        density[0] = 1
        for score in scores:  # the shift algorithm (Streitberg and Röhmel 1986)
            density[:top] /= 2
            density[score : top + score] += density[:top]
            top += score
        return value, _tails_of(density, 0), True

    def untied_at_most(self, value: float) -> float:
        return float(psignrank(value, self.x.size))

    def cumulant(self, order: int) -> float:
        return (-1 / 8 if order == 4 else 1 / 4) * _power_sum(0, self.x.size, order)


class RankSum(RankStatistic):
    symbol = "W"

    def __init__(self, x: Floats, y: Floats, digits: float) -> None:
        super().__init__(digits)
        self.x, self.y, self.maximum = x, y, x.size * y.size
        self.span = float(x.min()) - float(y.max()), float(x.max()) - float(y.min())

    def pivots(self) -> Floats:
        return np.subtract.outer(self.x, self.y).ravel()

    def pivot_near(self, shift: float) -> float:
        return _nearest_difference(self.x, self.y, shift)

    def _ranked(self, shift: float) -> tuple[float, Floats, float]:
        ranks, ties = ranks_and_ties(self.rounded(np.concatenate([self.x - shift, self.y])))
        m = self.x.size
        return float(ranks[:m].sum()) - m * (m + 1) / 2, ranks, tie_correction(ties)

    def moments(self, shift: float) -> tuple[float, float, float, bool]:
        value, ranks, ties = self._ranked(shift)
        total = ranks.size
        variance = self.maximum / 12 * (total + 1 - ties / (total * (total - 1)))
        return value, self.maximum / 2, math.sqrt(max(variance, 0.0)), ties > 0

    def exact(self, shift: float, sign_zeros: bool = False) -> tuple[float, Distribution, bool]:
        value, ranks, ties = self._ranked(shift)
        if not ties:
            return value, self.untied, False
        m, n = self.x.size, self.y.size
        # Follow the smaller sample: the sums of the two determine each other.
        density = _subset_sums(np.sort(2 * ranks).astype(int).tolist(), min(m, n))
        if m <= n:
            return value, _tails_of(density, -m * (m + 1)), True
        return value, _tails_of(density[::-1], 2 * m * n + n * (n + 1) + 1 - density.size), True

    def untied_at_most(self, value: float) -> float:
        return float(pwilcox(value, self.x.size, self.y.size))

    def cumulant(self, order: int) -> float:
        m, n = self.x.size, self.y.size
        return (-1 / 120 if order == 4 else 1 / 252) * (_power_sum(n, m + n, order) - _power_sum(0, m, order))


def _nearest_difference(x: Floats, y: Floats, target: float) -> float:
    y = np.sort(y)
    after = y.searchsorted(x - target)
    differences = (x - y.take([after - 1, after], mode="clip")).ravel()
    return float(differences[abs(differences - target).argmin()])


def _power_sum(after: int, last: int, power: int) -> float:
    return float((np.arange(after + 1.0, last + 1) ** power).sum())


def _require_feasible(steps: float) -> None:
    if steps > MOST_EXACT_STEPS:
        raise ValueError("the samples are too large for 'exact' inference with ties: use exact=False")


def _subset_sums(scores: list[int], size: int) -> Floats:
    """The distribution of the sum of `size` of the ascending scores, taken at random."""
    _require_feasible(len(scores) * size * sum(scores[-size:]))
    ways = np.zeros((size + 1, sum(scores[-size:]) + 1))
    ways[0, 0] = 1
    for i, score in enumerate(scores):
        # Only subsets that can still reach the size matter, and only the sums that they can have.
        few, many = max(size - len(scores) + i, 0), min(i + 1, size)
        low, high = sum(scores[:few]), sum(scores[i + 1 - many : i]) + 1
        ways[few + 1 : many + 1, low + score : high + score] += ways[few:many, low:high]
    return ways[size] / float(ways[size].sum())  # type: ignore[no-any-return]


def _tails_of(density: Floats, first: int) -> Distribution:
    """The tails of a statistic, from the density of twice the statistic, which starts at `first`."""

    def tails(value: float) -> tuple[float, float]:
        position = round(2 * value) - first
        return min(float(density[: position + 1].sum()), 1.0), min(float(density[position:].sum()), 1.0)

    return tails

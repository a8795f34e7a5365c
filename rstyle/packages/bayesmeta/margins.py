"""Posteriors of one parameter: of tau by quadrature, and of the effects as mixtures of normals over tau."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from rstyle.values.coerce import Floats

_NODES, _TOLERANCE, _MOST_PANELS = 8, 1e-11, 5000
_FAR = 1e-12
"""A tail probability that stands for the end of a distribution."""


def root(f: Callable[[float], float], low: float, high: float, scale: float) -> float:
    from scipy.optimize import brentq

    return float(brentq(f, low, high, xtol=1e-12 * scale, maxiter=500))


def peak(f: Callable[[Floats], Floats], grid: Floats) -> float:
    """Where f is highest: the best point of a rising grid, refined between its neighbours."""
    from scipy.optimize import minimize_scalar

    heights = f(grid)
    if math.isclose(heights[0], heights.max(), rel_tol=1e-13, abs_tol=1e-13):  # level, but for rounding
        return float(grid[0])
    best = int(heights.argmax())
    low, high = grid[best - 1], grid[min(best + 1, len(grid) - 1)]

    def depth(share: float) -> float:
        return -max(float(f(np.array([low + share * (high - low)]))[0]), -1e100)

    found = minimize_scalar(depth, bounds=(0, 1), method="bounded", options={"xatol": 1e-9})
    return float(low + found.x * (high - low))


class Margin(ABC):
    mean: float
    sd: float

    @abstractmethod
    def density(self, x: Floats) -> Floats: ...

    @abstractmethod
    def cdf(self, x: float) -> float: ...

    @abstractmethod
    def quantile(self, p: float) -> float: ...

    @abstractmethod
    def mode(self) -> float: ...

    def interval(self, level: float, kind: str) -> tuple[float, float]:
        """The central interval, or the shortest, whose ends are equally dense unless one is at an edge."""

        def ends(below: float) -> tuple[float, float]:
            return self.quantile(below), self.quantile(below + level)

        def imbalance(below: float) -> float:
            return -float(np.diff(self.density(np.array(ends(below))))[0])

        outside = 1 - level
        if kind == "central":
            return ends(outside / 2)
        if imbalance(_FAR) >= 0:
            return ends(0)
        if imbalance(outside - _FAR) <= 0:
            return ends(outside - _FAR)
        return ends(root(imbalance, _FAR, outside - _FAR, 100))

    def summary(self, kind: str) -> list[float]:
        return [self.mode(), self.quantile(0.5), self.mean, self.sd, *self.interval(0.95, kind)]


class Heterogeneity(Margin):
    """A density on tau >= 0, known up to a factor, by Gauss-Legendre panels that are halved until they agree.

    The panels double in width over 27 orders of magnitude around `scale`, which suits tails that are powers.
    """

    def __init__(self, log_kernel: Callable[[Floats], Floats], scale: float) -> None:
        self.log_kernel, self.rule = log_kernel, np.polynomial.legendre.leggauss(_NODES)
        self.grid = np.append(0, scale * 2.0 ** np.arange(-30, 61))
        self.log_total = 0.0
        first, second = log_kernel(scale * 2.0 ** np.array([-200, -199]))
        if first > second + 0.99 * math.log(2):
            raise ValueError("the posterior of tau is improper: 'tau_prior' rises like 1 / tau towards 0")
        low, high = self._panels()
        nodes, weights = self._nodes(low, high)
        weights *= self.density(nodes.ravel()).reshape(nodes.shape)
        self.log_total += math.log(weights.sum())
        weights /= weights.sum()
        self.low, self.high, self.below = low, high, np.append(0, weights.sum(1).cumsum())

        before, last = log_kernel(self.grid[-2:])
        decay = (before - last) / math.log(2) if last > -np.inf else np.inf  # of a tail like tau^-decay
        if decay < 1.01:
            raise ValueError("the posterior of tau is improper: give more estimates, or a proper 'tau_prior'")
        self.has_variance = bool(decay > 3.01)
        self.mean = float((weights * nodes).sum()) if decay > 2.01 else math.nan
        self.sd = math.sqrt((weights * (nodes - self.mean) ** 2).sum()) if self.has_variance else math.nan
        matters = weights * (1 + self.has_variance * (nodes / scale) ** 2) > 1e-17
        self.nodes, self.weights = nodes[matters], weights[matters]

    def _nodes(self, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        half = (high - low)[:, None] / 2
        return low[:, None] + half * (1 + self.rule[0]), half * self.rule[1]

    def _masses(self, low: Floats, high: Floats) -> Floats:
        nodes, weights = self._nodes(low, high)
        masses: Floats = (weights * self.density(nodes.ravel()).reshape(nodes.shape)).sum(1)
        return masses

    def _panels(self) -> tuple[Floats, Floats]:
        low, high = self.grid[:-1], self.grid[1:]
        self.log_total = float(self.log_kernel(self._nodes(low, high)[0].ravel()).max())
        if not math.isfinite(self.log_total):
            raise ValueError("'tau_prior' must be finite, and positive over some range of tau")
        masses, finished, total = self._masses(low, high), [self.grid], 0.0
        while len(low):
            if sum(map(len, finished)) > _MOST_PANELS:
                raise ValueError("'tau_prior' is too rough to integrate")
            middle = (low + high) / 2
            left, right = self._masses(low, middle), self._masses(middle, high)
            is_rough = abs(left + right - masses) > _TOLERANCE * (total + masses.sum())
            total += masses[~is_rough].sum()
            finished.append(middle[is_rough])
            low, high = np.append(low[is_rough], finished[-1]), np.append(finished[-1], high[is_rough])
            masses = np.append(left[is_rough], right[is_rough])
        edges = np.unique(np.concatenate(finished))
        return edges[:-1], edges[1:]

    def density(self, x: Floats) -> Floats:
        values, is_inside = np.where(np.isnan(x), np.nan, 0.0), (x >= 0) & (x < np.inf)
        values[is_inside] = np.exp(self.log_kernel(x[is_inside]) - self.log_total)
        return values

    def cdf(self, x: float) -> float:
        if not 0 < x < self.high[-1]:
            return float(x > 0)
        at = int(self.high.searchsorted(x))
        return min(1.0, float(self.below[at] + self._masses(self.low[at : at + 1], np.array([x]))[0]))

    def quantile(self, p: float) -> float:
        if p >= min(1, self.below[-1]):
            return math.inf
        at = int(self.below.searchsorted(p, "right")) - 1
        low, high = float(self.low[at]), float(self.high[at])
        if self.cdf(low) >= p or self.cdf(high) <= p:  # an edge, to within rounding
            return low if self.cdf(low) >= p else high
        return root(lambda x: self.cdf(x) - p, low, high, high)

    def mode(self) -> float:
        return peak(self.log_kernel, np.append(0, self.nodes))


class Mixture(Margin):
    """Normal distributions, one for each node of tau's posterior."""

    def __init__(self, weights: Floats, means: Floats, variances: Floats, has_variance: bool) -> None:
        self.weights, self.means, self.sds = weights, means, np.sqrt(variances)
        self.mean = float(weights @ means)
        self.sd = math.sqrt(weights @ (variances + (means - self.mean) ** 2)) if has_variance else math.inf

    def density(self, x: Floats) -> Floats:
        heights = self.weights / self.sds / math.sqrt(2 * math.pi)
        blocks = np.array_split(x, 1 + len(x) // 1000)
        return np.concatenate(
            [np.exp(-(((block[:, None] - self.means) / self.sds) ** 2) / 2) @ heights for block in blocks]
        )

    def cdf(self, x: float) -> float:
        from scipy.special import ndtr

        return min(1.0, float(self.weights @ ndtr((x - self.means) / self.sds)))

    def quantile(self, p: float) -> float:
        from scipy.special import ndtr, ndtri

        if p in (0, 1):
            return math.inf if p else -math.inf
        side, tail = (1, p) if p < 0.5 else (-1, 1 - p)
        unit = float(self.sds[self.weights.argmax()])

        def excess(u: float) -> float:  # on scales that make it nearly straight, however heavy the tails
            z = side * (self.mean + unit * math.sinh(u) - self.means) / self.sds
            return float(ndtri(min(max(float(self.weights @ ndtr(z)), 5e-324), 0.99)) - ndtri(tail))

        return self.mean + unit * math.sinh(root(excess, -100, 100, 1))

    def mode(self) -> float:
        grid = np.linspace(self.quantile(0.01), self.quantile(0.99), 201)
        return peak(lambda x: self.density(x) * np.ptp(grid), grid)

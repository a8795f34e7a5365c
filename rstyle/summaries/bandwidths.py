"""Rules for the bandwidth of a Gaussian kernel.

The cross-validation rules (Scott and Terrell 1987) and Sheather and Jones' (1991) are sums over all pairs
of values, which are binned first, as in Venables and Ripley (2002).
"""

import math
from collections.abc import Callable

import numpy as np

from rstyle.summaries.moments import variance
from rstyle.summaries.quantiles import quantiles_of
from rstyle.summaries.samples import as_sample, extremes, map_pieces
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_number
from rstyle.values.conditions import warn
from rstyle.values.traits import traits

MOST_BINS = 100_000
_ROOT_PI = math.sqrt(math.pi)


def _deviation(x: Numbers) -> tuple[Floats, float]:
    """The sample and its standard deviation."""
    values = as_sample(x)
    if values.size < 2:
        raise ValueError("'x' needs at least 2 points to select a bandwidth")
    deviation = math.sqrt(variance(values))
    if deviation != deviation:
        raise ValueError("'x' must hold only finite values to select a bandwidth")
    return values, deviation


def _scale(values: Floats, deviation: float, normal_iqr: float = 1.34) -> float:
    """The smaller of two estimates of the standard deviation."""
    lower, upper = quantiles_of(values, np.array([0.25, 0.75])).tolist()
    return min(deviation, float(upper - lower) / normal_iqr)


@traits("number")
def bw_nrd0(x: Numbers) -> np.float64:
    """Silverman's rule of thumb, the default of `density`. It is positive even for constant data.

    >>> print_(bw_nrd0(c(1, 2, 4, 8, 16)))
    [1] 2.920754
    """
    values, deviation = _deviation(x)
    scale = _scale(values, deviation) or deviation or abs(values[0]) or 1
    return np.float64(0.9 * scale * values.size**-0.2)


@traits("number")
def bw_nrd(x: Numbers) -> np.float64:
    """Scott's rule of thumb.

    >>> print_(bw_nrd(c(1, 2, 4, 8, 16)))
    [1] 3.439999
    """
    values, deviation = _deviation(x)
    return np.float64(1.06 * _scale(values, deviation) * values.size**-0.2)


class _Pairs:
    """How many pairs of values lie each whole number of bins apart."""

    def __init__(self, values: Floats, nb: object) -> None:
        bins = as_count(nb, "nb")
        if not 1 <= bins <= MOST_BINS:
            raise ValueError(f"'nb' must be between 1 and {MOST_BINS:,}, not {bins}")
        low, high = extremes(values)
        step = (high - low) * 1.01 / bins
        if not 0 < step < math.inf:
            raise ValueError("'x' must not be constant, nor span more than the largest number")
        first = math.trunc(low / step)

        def count(piece: Floats) -> Floats:
            return np.bincount((np.trunc(piece / step) - first).astype(np.intp), minlength=bins + 2).astype(
                float
            )

        occupancy = np.sum(map_pieces(count, values), axis=0)
        pairs = np.correlate(occupancy, occupancy, "full")[occupancy.size - 1 :]
        pairs[0] = (pairs[0] - values.size) / 2
        self.n, self.counts, self.distances = values.size, pairs[pairs > 0], np.flatnonzero(pairs) * step

    def total(self, term: Callable[[Floats], Floats], h: float) -> float:
        """The sum over the pairs of a function of their squared distance in bandwidths."""
        squares = (self.distances / h) ** 2
        near = squares < 1000
        return float(np.sum(term(squares[near]) * self.counts[near]))

    def functional(self, hermite: tuple[int, ...], h: float) -> float:
        """The estimate of the mean of f's 4th or 6th derivative, given that order's Hermite polynomial."""
        total = 2 * self.total(lambda d: np.exp(-d / 2) * np.polyval(hermite, d), h) + self.n * hermite[-1]
        order = 2 * (len(hermite) - 1)
        return float(total / (self.n * (self.n - 1) * np.float64(h) ** (order + 1) * math.sqrt(2 * math.pi)))


_FOURTH, _SIXTH = (1, -6, 3), (1, -15, 45, -15)


def _search_range(scale: float, n: int, lower: float | None, upper: float | None) -> tuple[float, float]:
    """By default, up to Terrell's oversmoothed bandwidth, from a tenth of it."""
    largest = 1.144 * scale * n**-0.2
    low = 0.1 * largest if lower is None else as_number(lower, "lower")
    high = largest if upper is None else as_number(upper, "upper")
    if not 0 < low < high < math.inf:
        raise ValueError(f"'lower' and 'upper' must be positive and in order, not {low:g} and {high:g}")
    return low, high


def _cross_validate(
    risk: Callable[[_Pairs, float], float],
    x: Numbers,
    nb: int,
    lower: float | None,
    upper: float | None,
    tol: float | None,
) -> np.float64:
    from rstyle.solvers.optimize import optimize

    values, deviation = _deviation(x)
    pairs = _Pairs(values, nb)
    lower, upper = _search_range(deviation, values.size, lower, upper)
    tol = 0.1 * lower if tol is None else tol
    best = np.float64(optimize(lambda h: risk(pairs, h), (lower, upper), tol=tol).minimum)
    if not lower + tol <= best <= upper - tol:
        warn("minimum occurred at one end of the range")
    return best


def _unbiased_risk(pairs: _Pairs, h: float) -> float:
    total = pairs.total(lambda d: np.exp(-d / 4) - math.sqrt(8) * np.exp(-d / 2), h)
    return (0.5 + total / pairs.n) / (pairs.n * h * _ROOT_PI)


def _biased_risk(pairs: _Pairs, h: float) -> float:
    total = pairs.total(lambda d: np.exp(-d / 4) * (d * d - 12 * d + 12), h)
    return (1 + total / (32 * pairs.n)) / (2 * pairs.n * h * _ROOT_PI)


@traits("number")
def bw_ucv(
    x: Numbers,
    nb: int = 1000,
    lower: float | None = None,
    upper: float | None = None,
    tol: float | None = None,
) -> np.float64:
    """The bandwidth by unbiased cross-validation on `nb` bins, sought from `lower` to `upper`.

    >>> print_(bw_ucv(qexp(ppoints(100))), digits=2)
    [1] 0.19
    """
    return _cross_validate(_unbiased_risk, x, nb, lower, upper, tol)


@traits("number")
def bw_bcv(
    x: Numbers,
    nb: int = 1000,
    lower: float | None = None,
    upper: float | None = None,
    tol: float | None = None,
) -> np.float64:
    """The bandwidth by biased cross-validation on `nb` bins, sought from `lower` to `upper`.

    >>> print_(bw_bcv(qexp(ppoints(500))), digits=2)
    [1] 0.12
    """
    return _cross_validate(_biased_risk, x, nb, lower, upper, tol)


@traits("number")
def bw_SJ(
    x: Numbers,
    nb: int = 1000,
    lower: float | None = None,
    upper: float | None = None,
    method: str = "ste",
    tol: float | None = None,
) -> np.float64:
    """Sheather and Jones' bandwidth: by solving their equation ("ste"), or by direct plug-in ("dpi").

    >>> print_(bw_SJ(c(1, 2, 4, 8, 16)), digits=3)
    [1] 2.36
    """
    from rstyle.solvers.uniroot import uniroot

    method = as_choice(method, "method", ("ste", "dpi"))
    values, deviation = _deviation(x)
    n, pairs, scale = values.size, _Pairs(values, nb), _scale(values, deviation, 1.349)

    def optimal(pilot: float) -> np.float64:
        return (1 / np.float64(2 * _ROOT_PI * n * pairs.functional(_FOURTH, pilot))) ** 0.2

    with np.errstate(all="ignore"):
        third_roughness = -pairs.functional(_SIXTH, 1.23 * scale * n ** (-1 / 9))
        if not 0 < third_roughness < math.inf:
            raise ValueError("'x' is too sparse for Sheather and Jones' rule")
        if method == "dpi":
            return optimal((2.394 / (n * third_roughness)) ** (1 / 7))
        second_roughness = pairs.functional(_FOURTH, 1.24 * scale * n ** (-1 / 7))
        factor = 1.357 * np.float64(second_roughness / third_roughness) ** (1 / 7)

        def excess(h: float) -> np.float64:
            return optimal(factor * h ** (5 / 7)) - h

        low, high = _search_range(scale, n, lower, upper)
        for attempt in range(100 if lower is None or upper is None else 1):
            if excess(low) * excess(high) <= 0:
                return np.float64(uniroot(excess, (low, high), tol=0.1 * low if tol is None else tol).root)
            low, high = (low / 1.2, high) if attempt % 2 else (low, high * 1.2)
    raise ValueError("there is no bandwidth between 'lower' and 'upper'")


RULES: dict[str, Callable[[Floats], np.float64]] = {
    "nrd0": bw_nrd0,
    "nrd": bw_nrd,
    "ucv": bw_ucv,
    "bcv": bw_bcv,
    "sj": bw_SJ,
    "sj-ste": bw_SJ,
    "sj-dpi": lambda x: bw_SJ(x, method="dpi"),
}


def bandwidth(bw: object, values: Floats) -> float:
    """A bandwidth given as a number or as the name of a rule."""
    width = (
        RULES[as_choice(bw.lower(), "bw", list(RULES))](values)
        if isinstance(bw, str)
        else as_number(bw, "bw")
    )
    if not 0 < width < math.inf:
        raise ValueError(f"'bw' must be positive and finite, not {width:g}")
    return float(width)

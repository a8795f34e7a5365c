"""Kolmogorov-Smirnov tests."""

import inspect
import math
from typing import Any

import numpy as np

import rstyle.distributions
from rstyle.distributions.binom import dbinom
from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.htest.arguments import as_alternative, observed
from rstyle.htest.result import DataName, outcome
from rstyle.htest.tables import as_replicates, random_tables
from rstyle.solvers.objective import Function, bind
from rstyle.values.coerce import Floats, Numbers, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.results import KolmogorovTest
from rstyle.values.traits import traits

MOST_FOR_EXACT = 100_000
MOST_LATTICE_POINTS = 2e9


@traits("list", fields={"statistic p.value": "number"}, effects="simulate_p_value", shows={"x": "", "y": ""})
def ks_test(
    x: Numbers,
    y: Any,
    *args: Any,
    alternative: str = "two.sided",
    exact: bool | None = None,
    simulate_p_value: bool = False,
    B: int = 2000,
    **kwargs: Any,
) -> KolmogorovTest:
    """Test that `x` comes from the distribution of the sample `y`, or from the distribution function `y`.

    That is a function, or the name of one such as "pnorm"; further arguments go to it. Small samples
    get an exact p-value by default.

    `x` may also be a formula such as "y ~ group".

    >>> print_(ks_test(c(1, 2, 2, 3, 3), c(1, 2, 3, 3, 4, 5, 6)).p_value)
    [1] 0.2424242
    """
    one_sample = callable(y) or isinstance(y, str)
    data_name = DataName("ks_test", "{x}" if one_sample else "{x} and {y}", x=x, y=y)
    alternative, exact = as_alternative(alternative), None if exact is None else as_flag(exact, "exact")
    if one_sample:
        y = _distribution_function(y)
        cdf = bind(ks_test, y, args, kwargs)
        survival = None
        if inspect.unwrap(y) in vars(rstyle.distributions).values():
            survival = bind(ks_test, y, args, kwargs | {"lower_tail": False})
        distance, p_value, manner = _one_sample(_sorted(x, "x"), cdf, survival, alternative, exact)
    else:
        if args or kwargs:
            warn(f"Parameter(s) {', '.join(kwargs)} ignored")
        replicates = as_replicates(B) if as_flag(simulate_p_value, "simulate_p_value") else 0
        distance, p_value, manner = _two_samples(
            _sorted(x, "x"), _sorted(y, "y"), alternative, exact, replicates
        )
    symbol, side = {"two.sided": ("D", ""), "less": ("D^-", "below"), "greater": ("D^+", "above")}[
        alternative
    ]
    other = "the null hypothesis" if one_sample else "that of y"
    return outcome(
        statistic={symbol: distance},
        p_value=min(max(p_value, 0.0), 1.0),
        alternative=f"the CDF of x lies {side} {other}" if side else "two-sided",
        method=f"{manner} {'one' if one_sample else 'two'}-sample Kolmogorov-Smirnov test",
        data_name=data_name,
        exact=manner == "Exact",
    )


def _sorted(sample: Numbers, name: str) -> Floats:
    values = np.sort(observed(sample, name))
    if not values.size:
        raise ValueError(f"not enough '{name}' data")
    return values


def _distribution_function(y: Function | str) -> Function:
    if callable(y):
        return y
    if not (y.startswith("p") and callable(function := getattr(rstyle.distributions, y, None))):
        raise ValueError(f"'y' must be numeric, a function, or the name of one such as 'pnorm', not {y!r}")
    return function  # type: ignore[no-any-return]


def _one_sample(
    x: Floats, cdf: Function, survival: Function | None, alternative: str, exact: bool | None
) -> tuple[float, float, str]:
    n, tied = x.size, bool((x[1:] == x[:-1]).any())
    if tied:
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")
    probabilities = as_vector(cdf(x), "y(x)")
    if probabilities.size != n or not 0 <= probabilities.min() <= probabilities.max() <= 1:
        raise ValueError("'y' must give a probability for each value of 'x'")
    lag = probabilities - np.arange(n) / n
    below, above = float(lag.max()), 1 / n - float(lag.min())
    distance = {"less": below, "greater": above}.get(alternative, max(below, above))
    if not (n < 100 and not tied if exact is None else exact):
        return distance, _limiting_tail(math.sqrt(n) * distance, alternative), "Asymptotic"
    if n > MOST_FOR_EXACT:
        raise ValueError(f"'exact' is offered for at most {MOST_FOR_EXACT:,} values")

    if distance > 1 - 1e-10:  # every value is far out in one tail, whose digits the distance has lost
        tail = probabilities if probabilities[0] < 0.5 else survival(x) if survival else 1 - probabilities
        one_sided = float(np.max(tail)) ** n
    else:
        one_sided = _one_sided_tail(n, distance)
    if alternative != "two.sided":
        return distance, one_sided, "Exact"
    # Far out, a sample all but never strays on both sides, and 1 - P would lose the digits.
    return distance, 2 * one_sided if one_sided < 1e-4 else 1 - _stays_within(distance, n), "Exact"


def _one_sided_tail(n: int, distance: float) -> float:
    """P(D⁺ ≥ distance), by Birnbaum and Tingey's (1951) sum, whose terms are all positive."""
    if distance <= 0:
        return 1.0
    counts = np.arange(math.ceil(n * (1 - distance)))
    chances = np.minimum(distance + counts / n, 1)
    return min(1.0, float(np.sum(np.asarray(dbinom(counts, n, chances)) * (distance / chances))))


def _stays_within(distance: float, n: int) -> float:
    """P(D < distance), by the power of Durbin's matrix (Marsaglia, Tsang and Wang 2003)."""
    k = int(n * distance) + 1
    size, h = 2 * k - 1, k - n * distance
    jumps = np.arange(size)
    weights = np.cumprod(1 / np.maximum(np.arange(size + 1.0), 1))  # 1 / j!
    lags = jumps[:, None] - jumps + 1
    matrix = weights[lags] * (lags >= 0)
    overshoot = h ** (jumps + 1.0) * weights[1:]
    matrix[:, 0] -= overshoot
    matrix[-1] -= overshoot[::-1]
    matrix[-1, 0] += max(2 * h - 1, 0) ** size * weights[size]
    # With the factor 1/e these are Poisson probabilities, so that no power overflows.
    paths = np.linalg.matrix_power(matrix / math.e, n)[k - 1, k - 1]
    return float(paths) * math.exp(math.lgamma(n + 1) + n - n * math.log(n))


def _limiting_tail(z: float, alternative: str) -> float:
    """The large-sample p-value, with Kolmogorov's two series cut off where R cuts them."""
    if alternative != "two.sided":
        return math.exp(-2 * z * z)
    if z < 1:
        return 1 - math.sqrt(2 * math.pi) / z * math.exp(-((math.pi / z) ** 2) / 8) if z else 1.0
    k, term, total = 0, 1.0, 0.0
    while abs(term) > 1e-6:
        k += 1
        term = 2 * (-1) ** (k - 1) * math.exp(-2 * (k * z) ** 2)
        total += term
    return total


def _two_samples(
    x: Floats, y: Floats, alternative: str, exact: bool | None, replicates: int
) -> tuple[float, float, str]:
    """Distances are counted in units of 1 / (m n), in which they are whole."""
    if alternative == "less":
        return _two_samples(y, x, "greater", exact, replicates)
    m, n = x.size, y.size
    pooled = np.sort(np.concatenate([x, y]), kind="stable")
    ends_run = np.append(pooled[1:] != pooled[:-1], True)
    seen = ends_run.nonzero()[0] + 1

    def distances(from_x: Any) -> Any:
        leads = from_x * (m + n) - seen * m
        return (abs(leads) if alternative == "two.sided" else leads).max(-1)

    units = int(distances(x.searchsorted(pooled[ends_run], "right")))
    distance = units / (m * n)
    if not replicates and (m * n < 10_000 if exact is None else exact):
        if m * n > MOST_LATTICE_POINTS:
            raise ValueError("the samples are too large for an 'exact' p-value")
        bottom = -m * n - 1 if alternative == "greater" else -units
        return distance, _ESCAPES.run(m * n, m, n, bottom, units, ends_run, np.zeros(n + 1)), "Exact"
    if replicates:
        batches = random_tables(np.diff(seen, prepend=0).astype(float), np.array([m, n], float), replicates)
        farther = sum(int((distances(batch[:, :, 0].cumsum(axis=1)) >= units).sum()) for batch in batches)
        return distance, (1 + farther) / (replicates + 1), "Monte-Carlo"
    if seen.size < m + n:
        warn("p-value will be approximate in the presence of ties")
    return distance, _limiting_tail(math.sqrt(m * n / (m + n)) * distance, alternative), "Asymptotic"


@kernel
def _escapes(m: int, n: int, bottom: int, top: int, ends_run: Any, row: Any) -> float:
    """The share of the orderings whose lead reaches a bound at the end of a run of ties (Viehmann 2021)."""
    for i in range(m + 1):
        share = 0.0
        for j in range(1 if i == 0 else 0, n + 1):
            if bottom < i * n - j * m < top or not ends_run[i + j - 1]:
                share = (i * row[j] + j * share) / (i + j)
            else:
                share = 1.0
            row[j] = share
    return share


_ESCAPES = Routine(_escapes)

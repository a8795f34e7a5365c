"""Tests of association between paired samples."""

import functools
import math
from typing import Any

import numpy as np

from rstyle.distributions.norm import pnorm, qnorm
from rstyle.htest.arguments import (
    as_alternative,
    as_level,
    complete_pairs,
    p_value_for,
    ranks_and_ties,
    tail_areas,
)
from rstyle.htest.normal import t_p_value
from rstyle.htest.result import DataName, HypothesisTest, interval, outcome
from rstyle.summaries.correlation import cor
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag
from rstyle.values.conditions import warn

METHODS = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
MOST_FOR_EXACT_KENDALL = 500


def cor_test(
    x: Numbers,
    y: Numbers,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
) -> HypothesisTest:
    """Test that Pearson's, Kendall's or Spearman's correlation is 0. Incomplete pairs are left out.

    The rank tests are exact, by default, for small samples with no ties. Otherwise `continuity`
    asks for a continuity correction.

    >>> print_(cor_test(c(1, 2, 3, 4, 5), c(1, 3, 2, 5, 4), method="kendall").p_value)
    [1] 0.2333333
    """
    data_name = DataName("cor_test", "{x} and {y}", x=x, y=y)
    alternative, conf_level = as_alternative(alternative), as_level(conf_level)
    method, continuity = as_choice(method, "method", tuple(METHODS)), as_flag(continuity, "continuity")
    exact = None if exact is None else as_flag(exact, "exact")
    x, y = complete_pairs(x, y)
    n = x.size
    if n < (3 if method == "pearson" else 2):
        raise ValueError("not enough complete observations in 'x' and 'y'")
    r = float(cor(x, y, method=method))

    parameter, extra = None, {}
    if method == "pearson":
        t = _t_statistic(r, n)
        statistic, parameter, p_value = {"t": t}, {"df": n - 2}, t_p_value(t, n - 2.0, alternative)
        if n > 3:
            extra["conf_int"] = _fisher_interval(r, n, alternative, conf_level)
    elif math.isnan(r):
        statistic, p_value = {"T" if method == "kendall" else "S": NA}, NA
    else:
        ties = [ranks_and_ties(values)[1].astype(float) for values in (x, y)]
        if exact is None:
            exact = method == "spearman" or n < 50
        exact = exact and (method == "kendall" or n <= 1290)
        if exact and min(sizes.size for sizes in ties) < n:
            warn("cannot compute exact p-value with ties")
            exact = False
        if method == "kendall":
            statistic, below, above = (
                _exact_kendall(r, n) if exact else _normal_kendall(r, n, ties, continuity)
            )
        else:
            statistic, below, above = _spearman(r, n, exact, continuity)
        p_value = p_value_for(alternative, below, above)

    title, symbol, subject = METHODS[method]
    return outcome(
        statistic=statistic,
        parameter=parameter,
        p_value=p_value,
        estimate={symbol: r},
        null_value={subject: 0},
        alternative=alternative,
        method=title,
        data_name=data_name,
        **extra,
    )


Tails = tuple[dict[str, float], float, float]
"""The statistic, and the probabilities of at most, and at least, so much positive association."""


def _t_statistic(r: float, n: int) -> float:
    return r * math.inf if abs(r) >= 1 else math.sqrt(n - 2) * r / math.sqrt(1 - r * r)


def _fisher_interval(r: float, n: int, alternative: str, level: float) -> Any:
    below, above = tail_areas(alternative, level)
    z = r * math.inf if abs(r) >= 1 else math.atanh(r)
    reach = -float(qnorm(below or above)) / math.sqrt(n - 3)
    return interval(math.tanh(z - reach) if below else -1, math.tanh(z + reach) if above else 1, level)


def _exact_kendall(tau: float, n: int) -> Tails:
    if n > MOST_FOR_EXACT_KENDALL:
        raise ValueError(f"'exact' is offered for at most {MOST_FOR_EXACT_KENDALL} pairs")
    concordant, at_most = round((tau + 1) * n * (n - 1) / 4), _concordance_distribution(n)
    return {"T": concordant}, at_most[concordant], at_most[-1 - concordant]


@functools.lru_cache(16)
def _concordance_distribution(n: int) -> Floats:
    """The distribution function of the number of concordant pairs, a sum of discrete uniforms."""
    density = np.ones(1)
    for size in range(2, n + 1):
        density = np.convolve(density, np.full(size, 1 / size))
    return density.cumsum().clip(0, 1)


def _normal_kendall(tau: float, n: int, ties: list[Floats], continuity: bool) -> Tails:
    pairs = n * (n - 1.0)
    doubles = [float(t @ (t - 1)) for t in ties]
    triples = [float(t @ ((t - 1) * (t - 2))) for t in ties]
    variance = (pairs * (2 * n + 5) - 2 * sum(triples) - 9 * sum(doubles)) / 18
    variance += math.prod(doubles) / (2 * pairs) + math.prod(triples) / (9 * pairs * max(n - 2, 1))
    score = round(tau * math.sqrt((pairs - doubles[0]) * (pairs - doubles[1])) / 2)
    z = (score - continuity * np.sign(score)) / math.sqrt(variance)
    return {"z": z}, pnorm(z), pnorm(-z)


def _spearman(rho: float, n: int, exact: bool, continuity: bool) -> Tails:
    """The statistic S is the sum of squared differences of ranks, which is small when rho is large."""
    mean = (n**3 - n) / 6
    s = mean * (1 - rho)
    if exact:
        return {"S": round(s)}, _spearman_at_least(round(s), n), _spearman_at_least(round(2 * mean - s), n)
    t = _t_statistic(1 - s / (mean + continuity), n)
    df = float(n - 2) or NA
    return {"S": s}, t_p_value(t, df, "less"), t_p_value(t, df, "greater")


def _spearman_at_least(s: int, n: int) -> float:
    """By counting for n < 10, and beyond that by the Edgeworth series of Best and Roberts (1975)."""
    if s <= 0:
        return 1.0
    if n < 10:
        return float(_squared_rank_differences(n)[s:].sum()) / math.factorial(n)
    if s > (n**3 - n) / 3:
        return 0.0
    x = (6 * (s - 1) / (n**3 - n) - 1) * math.sqrt(n - 1)
    b, y = 1 / n, x * x
    series = (
        (0.2274 + 0.2531 * b + 0.1745 * b * b)
        + y * (-0.0758 + 0.1033 * b + 0.3932 * b * b)
        - y**2 * b * (0.0879 + 0.0151 * b)
        + y**3 * b * (0.0072 - 0.0831 * b)
        + y**4 * b * b * (0.0131 - 0.00046 * y)
    )
    return min(max(x * b * series * math.exp(-y / 2) + float(pnorm(-x)), 0.0), 1.0)


@functools.cache
def _squared_rank_differences(n: int) -> Floats:
    """How many permutations give each S, built up over the sets of ranks that the first places use."""
    size = (n**3 - n) // 3 + 1
    counts = np.zeros((2**n, size))
    counts[0, 0] = 1
    for used in range(2**n - 1):
        for rank in range(n):
            if not used >> rank & 1:
                cost = (rank - used.bit_count()) ** 2
                counts[used | 1 << rank, cost:] += counts[used, : size - cost]
    return counts[-1].copy()  # type: ignore[no-any-return]

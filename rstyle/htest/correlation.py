"""Tests of association between paired samples."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.gamma_functions import lfactorial
from rstyle.distributions.norm import pnorm, qnorm
from rstyle.htest import kendall, spearman
from rstyle.htest.arguments import (
    as_alternative,
    as_level,
    complete_pairs,
    p_value_for,
    ranks_and_ties,
    rs_unless_wrong,
    tail_areas,
)
from rstyle.htest.normal import t_p_value
from rstyle.htest.result import DataName, integers, interval, outcome
from rstyle.summaries.correlation import cor
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag
from rstyle.values.conditions import warn
from rstyle.values.results import ParameterTest
from rstyle.values.traits import traits

METHODS = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
SMALLEST = math.ulp(0.0)  # a rank test's p-value is at least this, since what was observed can happen


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "y": ""})
def cor_test(
    x: Numbers,
    y: Numbers,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
) -> ParameterTest:
    """Test that Pearson's, Kendall's or Spearman's correlation is 0. Incomplete pairs are left out.

    With no ties, a rank test's p-value is within 1% of the exact one, unless `exact` is false.
    `continuity` asks for a continuity correction where R approximates.

    `x` may also be a formula such as "~ x + y".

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
        t = _t_statistic(r, n) if abs(r) < 1 - 1e-13 else _t_from_residuals(x, y)
        statistic, parameter, p_value = {"t": t}, integers({"df": n - 2}), t_p_value(t, n - 2.0, alternative)
        if n > 3:
            extra["conf_int"] = _fisher_interval(r, n, alternative, conf_level)
    elif math.isnan(r):
        statistic, p_value = {"T" if method == "kendall" else "S": NA}, NA
    else:
        ties = [ranks_and_ties(values)[1].astype(float) for values in (x, y)]
        test = _kendall if method == "kendall" else _spearman
        statistic, near, far = test(r, n, ties, exact, continuity)
        p_value = p_value_for(alternative, *((far, near) if r > 0 else (near, far)))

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
"""The statistic, the tail on the side of the correlation's sign, and the other tail."""


def _t_statistic(r: float, n: int) -> float:
    return r * math.inf if abs(r) >= 1 else math.sqrt(n - 2) * r / math.sqrt(1 - r * r)


def _t_from_residuals(x: Floats, y: Floats) -> float:
    """For points so near a line that 1 - r² is mostly rounding error."""
    x, y = ((values - values.mean()) / np.ptp(values) for values in (x, y))
    x, slope = x - x.mean(), float(x @ y / (x @ x))
    residuals = y - slope * x
    noise = float(residuals.std()) / float(x.std())
    return slope * math.sqrt(x.size - 2) / noise if noise > 1e-15 else slope * math.inf


def _fisher_interval(r: float, n: int, alternative: str, level: float) -> Any:
    below, above = tail_areas(alternative, level)
    z = r * math.inf if abs(r) >= 1 else math.atanh(r)
    reach = -float(qnorm(below or above)) / math.sqrt(n - 3)
    return interval(math.tanh(z - reach) if below else -1, math.tanh(z + reach) if above else 1, level)


def _are_untied(n: int, ties: list[Floats], wants_exact: bool) -> bool:
    untied = all(sizes.size == n for sizes in ties)
    if wants_exact and not untied:
        warn("cannot compute exact p-value with ties")
    return untied


def _kendall(tau: float, n: int, ties: list[Floats], exact: bool | None, continuity: bool) -> Tails:
    counted = n < 50 if exact is None else exact
    untied, pairs = _are_untied(n, ties, counted), n * (n - 1) // 2
    fewer = round((1 - abs(tau)) * pairs / 2)  # of the concordant pairs and the discordant ones
    if counted and untied:
        tails = kendall.distribution(n)
        return {"T": pairs - fewer if tau > 0 else fewer}, tails[fewer], tails[pairs - fewer]
    z = kendall.z_score(tau, n, ties, continuity)
    near, far = float(pnorm(-abs(z))), float(pnorm(abs(z)))
    # The normal tail errs by half a step of the statistic, and by its kurtosis.
    error = (abs(z) + 0.8) * (3 / n**1.5 + 0.09 * abs(z**3 - 3 * z) / n)
    if untied and exact is None and error > 0.009:
        near = rs_unless_wrong(near, max(kendall.at_most(fewer, n), SMALLEST))
    return {"z": z}, near, far


def _spearman(rho: float, n: int, ties: list[Floats], exact: bool | None, continuity: bool) -> Tails:
    """The statistic S is the sum of squared differences of ranks, which is small when rho is large."""
    by_ranks = exact is not False and n <= 1290
    untied, mean = _are_untied(n, ties, by_ranks), (n**3 - n) / 6
    s, distance = mean * (1 - rho), round(mean * (1 - abs(rho)) / 2)
    if by_ranks and untied:
        at_most = spearman.at_most if n < 10 else spearman.edgeworth_at_most
        s, near, far = round(s), at_most(distance, n), at_most(round(mean) - distance, n)
    else:
        t, df = _t_statistic(1 - s / (mean + continuity), n), float(n - 2) or NA
        near, far = (t_p_value(t if rho > 0 else -t, df, side) for side in ("greater", "less"))
    # Nearer the centre than this, R's approximations are good to 1%.
    if exact is not False and near < (0.025 if n < 20 else 0.001):
        if not untied:
            if abs(rho) > 1 - 1e-14:  # the ranks agree but for the order within ties
                near = math.exp(lfactorial(ties[0]).sum() - lfactorial(n))
        elif n <= 1290 or n * rho**4 > 0.08:  # the t tail errs by about 0.06 n rho⁴
            near = rs_unless_wrong(near, spearman.at_most(distance, n))
        near = max(near, SMALLEST)
    return {"S": s}, near, far

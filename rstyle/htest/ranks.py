"""Rank tests of location."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.htest.arguments import (
    as_alternative,
    as_level,
    complete_pairs,
    observed,
    p_value_for,
    ranks_and_ties,
    tie_correction,
)
from rstyle.htest.rank_intervals import exact_interval, normal_interval, standardised
from rstyle.htest.rank_statistics import RankStatistic, RankSum, SignedRank
from rstyle.htest.result import DataName, integers, outcome
from rstyle.values.coerce import Floats, Integers, Numbers, as_finite, as_flag, as_number, as_vector
from rstyle.values.results import ParameterTest, WithParameter
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.vectors.factors import factor


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "y": ""})
def wilcox_test(
    x: Numbers,
    y: Numbers | None = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool | int = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    tol_root: float = 1e-4,
    digits_rank: float = math.inf,
) -> ParameterTest:
    """Wilcoxon's signed rank test for one sample or for pairs; the rank sum (Mann-Whitney) test for two.

    Samples of under 50 values get an exact test by default, with or without ties, as in R 4.6.
    Otherwise `correct` asks for the continuity correction, and an `int` from 0 to 3 adds that many
    Edgeworth terms to it. `digits_rank` rounds the values before ranking them.

    `x` may also be a formula such as "y ~ group".

    >>> print_(wilcox_test(c(1, 2, 3, 5), c(4, 6, 7, 8)).p_value)
    [1] 0.05714286
    """
    data_name = DataName("wilcox_test", "{x}" if y is None else "{x} and {y}", x=x, y=y)
    alternative, conf_level, mu = as_alternative(alternative), as_level(conf_level), as_finite(mu, "mu")
    paired, digits = as_flag(paired, "paired"), as_number(digits_rank, "digits_rank")
    if correct not in (0, 1, 2, 3):
        raise ValueError("'correct' must be True, False or an integer between 0 and 3")
    terms, correct = (0, bool(correct)) if isinstance(correct, bool | np.bool_) else (int(correct), True)
    if not as_finite(tol_root, "tol_root") > 0:
        raise ValueError("'tol_root' must be positive")

    with np.errstate(all="ignore"):
        samples = {"x": observed(np.subtract(*complete_pairs(x, y)) if paired else x, "x")}
        if y is not None and not paired:
            samples["y"] = observed(y, "y")
        for name, values in samples.items():
            if not values.size:
                raise ValueError(f"not enough (non-missing) '{name}' observations")
        statistic: RankStatistic = (
            RankSum(samples["x"], samples["y"], digits)
            if "y" in samples
            else SignedRank(samples["x"], digits)
        )
        exact = (
            all(values.size < 50 for values in samples.values()) if exact is None else as_flag(exact, "exact")
        )
        if exact:
            value, tails, tied = statistic.exact(mu)
            below, above = tails(value)
        else:
            value, mean, sd, tied = statistic.moments(mu)
            z = standardised(value, mean, sd, alternative, correct)
            below, above = (statistic.edgeworth(side, sd, 0 if tied else terms) for side in (z, -z))

        extra: dict[str, Any] = {}
        if as_flag(conf_int, "conf_int"):
            limits, estimate = (
                exact_interval(statistic, tied, alternative, conf_level)
                if exact
                else normal_interval(statistic, alternative, conf_level, correct, tol_root)
            )
            name = "difference in location" if "y" in samples else "(pseudo)median"
            centre = {"midrange": sum(statistic.span) / 2} if estimate is None else {name: estimate}
            extra = {"conf_int": limits, "estimate": centre}

    manner = "exact test" if exact else "test with continuity correction" if correct else "test"
    return outcome(
        statistic={statistic.symbol: value},
        parameter=None,
        p_value=p_value_for(alternative, below, above),
        null_value={"location" if y is None else "location shift": mu},
        alternative=alternative,
        method=f"Wilcoxon {'rank sum' if 'y' in samples else 'signed rank'} {manner}",
        data_name=data_name,
        **extra,
    )


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "g": ""})
def kruskal_test(x: Any, g: Any = None) -> WithParameter:
    """The Kruskal-Wallis test that groups share a location.

    `x` is a list of samples, or one vector whose groups are `g`.

    `x` may also be a formula such as "y ~ group".

    >>> print_(kruskal_test(list_(c(1, 2, 3), c(4, 5, 7), c(6, 8, 9))).p_value)
    [1] 0.03899022
    """
    data_name = DataName("kruskal_test", "{x}" if g is None else "{x} and {g}", x=x, g=g)
    values, groups = grouped(x, g)
    sizes, n = np.bincount(groups), values.size
    present = sizes > 0
    df = int(present.sum()) - 1
    if df < 1:
        raise ValueError("all observations in 'x' are in the same group")
    ranks, ties = ranks_and_ties(values)
    between = float((np.bincount(groups, ranks - (n + 1) / 2)[present] ** 2 / sizes[present]).sum())
    statistic = 12 * (n - 1) * between / (n**3 - n - tie_correction(ties)) if ties.size > 1 else math.nan
    return outcome(
        statistic={"Kruskal-Wallis chi-squared": statistic},
        parameter=integers({"df": df}),
        p_value=pchisq(statistic, df, lower_tail=False),
        method="Kruskal-Wallis rank sum test",
        data_name=data_name,
    )


def grouped(x: Any, g: Any) -> tuple[Floats, Integers]:
    """The values that are not missing, and the number of each one's group."""
    if g is not None:
        values, groups = as_vector(x, "x"), factor(g).codes
        if values.size != groups.size:
            raise ValueError("'x' and 'g' must have the same length")
        complete = ~np.isnan(values) & (groups >= 0)
        return values[complete], groups[complete]
    if not isinstance(x, RList | Mapping | list | tuple):
        raise TypeError("give 'x' as a list of samples, or give the groups 'g'")
    samples = [observed(sample, "x") for sample in (x.values() if isinstance(x, Mapping) else x)]
    sizes = [sample.size for sample in samples]
    if not sizes or not all(sizes):
        raise ValueError("all groups in 'x' must contain data")
    return np.concatenate(samples), np.arange(len(samples)).repeat(sizes)

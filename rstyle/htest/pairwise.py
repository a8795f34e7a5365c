"""Comparisons among groups: of every pair, with adjusted p-values, and for a trend."""

from typing import Any, cast

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.t import pt
from rstyle.htest.adjust import METHODS, p_adjust
from rstyle.htest.arguments import as_alternative
from rstyle.htest.normal import t_test
from rstyle.htest.proportions import prop_test
from rstyle.htest.ranks import wilcox_test
from rstyle.htest.result import DataName, outcome
from rstyle.htest.several_groups import means_and_squares
from rstyle.printing.layouts import default_text
from rstyle.strings.formatting import format_pval
from rstyle.values.atoms import as_array
from rstyle.values.attributes import classed, dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Floats, Numbers, as_choice, as_flag, as_numbers, as_vector
from rstyle.values.generics import method
from rstyle.values.number_text import as_text
from rstyle.values.results import PairwiseTests, WithParameter
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector
from rstyle.vectors.factors import factor

MOST_GROUPS = 2000


def _pairs(count: int) -> Any:
    """The later group of each pair, and the earlier."""
    if not 2 <= count <= MOST_GROUPS:
        raise ValueError(f"there must be from 2 to {MOST_GROUPS:,} groups, not {count:,}")
    return np.tri(count, k=-1, dtype=bool).nonzero()


def _table(
    name: str, data_name: DataName, p_values: Any, levels: list[str], adjustment: str
) -> PairwiseTests:
    adjustment = as_choice(adjustment, "p_adjust_method", METHODS)
    cells = np.full((len(levels) - 1,) * 2, NA)
    cells[np.tri(len(cells), dtype=bool)] = np.asarray(p_adjust(p_values, adjustment))
    parts = [name, data_name, with_dimnames(cells, [levels[1:], levels[:-1]]), adjustment]
    table = RList(parts, ["method", "data.name", "p.value", "p.adjust.method"])
    return cast(PairwiseTests, classed(table, "pairwise.htest"))


@method("print", "pairwise.htest")
def _table_text(x: RList, digits: int | None = None, **options: Any) -> str:
    digits = max(1, setting("digits") - 5) if digits is None else digits
    p_values = np.asarray(x["p.value"])
    texts = np.array(format_pval(p_values.ravel(), digits, na_form="-"), object).reshape(p_values.shape)
    cells = with_dimnames(new_vector(texts, "character"), dimnames_of(x["p.value"]))
    return (
        f"\n\tPairwise comparisons using {x['method']} \n\ndata:  {x['data.name']} \n\n"
        f"{default_text(cells, **{'quote': False} | options)}\n\n"
        f"P value adjustment method: {x['p.adjust.method']} "
    )


def _classified(x: Numbers, g: Any) -> tuple[Floats, Factor]:
    values, groups = as_vector(x, "x"), factor(g)
    if values.size != groups.codes.size:
        raise ValueError(f"'x' and 'g' must have the same length, not {values.size} and {groups.codes.size}")
    return values, groups


def _test_each_pair(test: Any, values: Floats, groups: Factor, **options: Any) -> list[RList]:
    later, earlier = _pairs(len(groups.levels))
    samples = [values[groups.codes == code] for code in range(len(groups.levels))]
    return [test(samples[i], samples[j], **options) for i, j in zip(later, earlier, strict=True)]


def _pooled_p_values(values: Floats, groups: Factor, alternative: str) -> Any:
    later, earlier = _pairs(len(groups.levels))
    known = ~np.isnan(values) & (groups.codes >= 0)
    sizes = np.bincount(groups.codes[known], minlength=len(groups.levels))
    with np.errstate(all="ignore"):
        means, squares = means_and_squares(values[known], groups.codes[known], sizes)
        df = (sizes - 1)[sizes > 0].sum()
        variance = squares[sizes > 0].sum() / df
        t = (means[later] - means[earlier]) / np.sqrt(variance * (1 / sizes[later] + 1 / sizes[earlier]))
    return 2 * pt(-abs(t), df) if alternative == "two.sided" else pt(t, df, lower_tail=alternative == "less")


@traits("list", shows={"x": "", "g": ""})
def pairwise_t_test(
    x: Numbers,
    g: Any,
    p_adjust_method: str = "holm",
    pool_sd: bool | None = None,
    paired: bool = False,
    alternative: str = "two.sided",
    **options: Any,
) -> PairwiseTests:
    """A t test for each pair of the groups `g`. Unless `paired`, all groups share one standard deviation.

    With `pool_sd=False`, further keywords go to `t_test`.

    >>> print_(pairwise_t_test(c(1, 3, 5, 7, 8, 12), c(1, 1, 2, 2, 3, 3), "none").p_value)
               1        2
    2 0.13932597       NA
    3 0.02800846 0.139326
    """
    data_name = DataName("pairwise_t_test", "{x} and {g}", x=x, g=g)
    (values, groups), alternative = _classified(x, g), as_alternative(alternative)
    paired = as_flag(paired, "paired")
    if not paired if pool_sd is None else as_flag(pool_sd, "pool_sd"):
        if paired:
            raise ValueError("pooling of SD is incompatible with paired tests")
        if options:
            raise TypeError(f"{next(iter(options))!r} has no use unless pool_sd=False")
        name, p_values = "t tests with pooled SD", _pooled_p_values(values, groups, alternative)
    else:
        name = "paired t tests" if paired else "t tests with non-pooled SD"
        tests = _test_each_pair(t_test, values, groups, paired=paired, alternative=alternative, **options)
        p_values = [test["p.value"] for test in tests]
    return _table(name, data_name, p_values, groups.levels, p_adjust_method)


@traits("list", shows={"x": "", "g": ""})
def pairwise_wilcox_test(
    x: Numbers, g: Any, p_adjust_method: str = "holm", paired: bool = False, **options: Any
) -> PairwiseTests:
    """Wilcoxon's test for each pair of the groups `g`. Further keywords go to `wilcox_test`.

    >>> print_(pairwise_wilcox_test(seq(1, 6), c(1, 1, 1, 2, 2, 2)).p_value)
        1
    2 0.1
    """
    data_name = DataName("pairwise_wilcox_test", "{x} and {g}", x=x, g=g)
    values, groups = _classified(x, g)
    tests = _test_each_pair(wilcox_test, values, groups, paired=paired, **options)
    p_values = [test["p.value"] for test in tests]
    return _table(tests[0]["method"], data_name, p_values, groups.levels, p_adjust_method)


def _successes(x: Numbers, n: Numbers | None) -> tuple[Floats, Floats]:
    counts = as_numbers(x, "x")
    if n is None:
        if counts.shape[1:] != (2,):
            raise ValueError("without 'n', 'x' must have 2 columns: successes and failures")
        return counts[:, 0], counts.sum(axis=1)
    if counts.ndim > 1 or counts.size != (trials := as_vector(n, "n")).size:
        raise ValueError("'x' and 'n' must be vectors of the same length")
    return counts.ravel(), trials


@traits("list", shows={"x": "", "n": ""})
def pairwise_prop_test(
    x: Numbers, n: Numbers | None = None, p_adjust_method: str = "holm", **options: Any
) -> PairwiseTests:
    """`prop_test` for each pair of groups, with `x` successes in `n` trials. Further keywords go to it.

    >>> print_(pairwise_prop_test(c(a=10, b=10), c(20, 20)).p_value)
      a
    b 1
    """
    data_name = DataName("pairwise_prop_test", "{x}" if n is None else "{x} out of {n}", x=x, n=n)
    successes, trials = _successes(x, n)
    known = np.flatnonzero(~np.isnan(successes + trials))
    pairs = known[np.transpose(_pairs(known.size))]
    p_values = [prop_test(successes[pair], trials[pair], **options)["p.value"] for pair in pairs]
    names = dimnames_of(as_array(x))[0]
    levels = [names[at] if names else str(number) for number, at in enumerate(known, 1)]
    return _table("Pairwise comparison of proportions", data_name, p_values, levels, p_adjust_method)


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "n": ""})
def prop_trend_test(x: Numbers, n: Numbers, score: Numbers | None = None) -> WithParameter:
    """The Cochran-Armitage test that the proportions `x / n` rise or fall with `score`, by default 1, 2, ...

    >>> print_(prop_trend_test(c(15, 10, 5), c(30, 30, 30)).statistic)
    X-squared
          7.5
    """
    successes, trials = _successes(x, n)
    scores = np.arange(1.0, trials.size + 1) if score is None else as_vector(score, "score")
    if scores.size != trials.size or scores.size < 2:
        raise ValueError("'x', 'n' and 'score' must have the same length, of at least 2")
    if not ((successes >= 0) & (successes <= trials)).all():
        raise ValueError("'x' must be between 0 and 'n', and neither may be missing")
    template = "{x} out of {n} ,\n using scores: " + " ".join(map(as_text, scores.tolist()))
    with np.errstate(all="ignore"):
        share, gaps = successes.sum() / trials.sum(), scores - trials @ scores / trials.sum()
        statistic = ((successes - share * trials) @ gaps) ** 2 / (share * (1 - share) * (trials @ gaps**2))
    return outcome(
        statistic={"X-squared": statistic},
        parameter={"df": 1},
        p_value=pchisq(statistic, 1, lower_tail=False),
        method="Chi-squared Test for Trend in Proportions",
        data_name=DataName("prop_trend_test", template, x=x, n=n),
    )

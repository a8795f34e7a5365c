"""Where R is over 1% wrong, or gives up, the tests give the truth. It is found here by other means."""

import collections
import itertools
import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from rstyle import *
from rstyle.htest import spearman


def close(expected, rel=0.01):
    return pytest.approx(expected, rel=rel, abs=0)


def corner_weights(table, odds):
    """The probability of each change in the first cell, as an exact fraction."""
    (a, b), (c, d) = table
    weights = {
        k: math.comb(a + b, a + k) * math.comb(c + d, c - k) * Fraction(odds) ** k
        for k in range(-min(a, d), min(b, c) + 1)
    }
    total = sum(weights.values())
    return {k: float(weight / total) for k, weight in weights.items()}


@pytest.mark.parametrize(
    "table", [[[30, 1], [1, 30]], [[75, 1], [285, 1140]], [[1, 40], [50, 2]], [[3, 1], [2, 2 * 10**9]]]
)
@pytest.mark.parametrize("level", [0.95, 1 - 1e-9])
def test_fishers_estimate_and_limits_under_strong_association(table, level):
    test, risk = fisher_test(table, conf_level=level), (1 - level) / 2
    for odds, score, target in [
        (test.estimate[0], lambda k: k, 0),
        (test.conf_int[0], lambda k: k >= 0, risk),
        (test.conf_int[1], lambda k: -(k <= 0), -risk),
    ]:
        low, high = (
            math.fsum(score(k) * p for k, p in corner_weights(table, odds / factor).items())
            for factor in (1.01, 0.99)
        )
        assert low < target < high


def test_an_odds_ratio_beyond_rs_search():
    """The two small cells are equal, with chances in proportion to (a d / odds)^k / k!²."""
    odds = fisher_test([[2e9, 1], [1, 2e9]]).estimate[0]
    weights = np.array([(4e18 / odds) ** k / math.factorial(k) ** 2 for k in range(20)])
    assert weights @ np.arange(20) / weights.sum() == close(1, 1e-6)


def test_fishers_test_of_a_huge_table():
    table = np.array([[3e7 + 1e4, 3e7], [3e7, 3e7]])
    test, log_odds, se = fisher_test(table), math.log1p(1 / 3e3), math.sqrt((1 / table).sum())
    assert test.p_value == close(2 * pnorm(-log_odds / se), 1e-3)
    assert test.conf_int == close(np.exp(log_odds + qnorm([0.025, 0.975]) * se), 2e-4)


def rankings_within(n, most):
    """How many rankings have each S up to `most`, counted place by place."""
    ways = {(frozenset(range(n)), 0): 1}
    for place in range(n):
        before, ways = ways, collections.Counter()
        for (left, s), count in before.items():
            for rank in left:
                if (total := s + (rank - place) ** 2) <= most:
                    rest = left - {rank}
                    if total + sum((r - i) ** 2 for i, r in enumerate(sorted(rest), place + 1)) <= most:
                        ways[rest, total] += count
    return {s: count for (_, s), count in ways.items()}


def shuffled(n, swaps):
    """A ranking after so many random swaps of neighbours."""
    y = np.arange(n)
    for i in np.random.default_rng(swaps).integers(n - 1, size=swaps):
        y[[i, i + 1]] = y[[i + 1, i]]
    return y


@pytest.mark.parametrize(("n", "most"), [(10, 330), (11, 120), (16, 50), (17, 50), (25, 30), (60, 16)])
def test_spearmans_p_value_counts_the_rankings(n, most):
    counts, x = rankings_within(n, most), np.arange(n)
    for y in (shuffled(n, swaps) for swaps in [*range(20), *range(20, 300, 15)]):
        if (s := ((x - y) ** 2).sum()) <= most:
            truth = sum(count for each, count in counts.items() if each <= s) / math.factorial(n)
            assert cor_test(x, y, "greater", "spearman").p_value == close(truth)
            assert cor_test(x, -y, "less", "spearman").p_value == close(truth)
            assert n > 16 or spearman.at_most(s // 2, n) == close(truth, 1e-14)


@pytest.mark.parametrize("n", [17, 40, 200, 5000])
def test_spearmans_distribution_has_its_known_variance_and_kurtosis(n):
    """Through the generating function, log E exp(-tX) = -t mean + t² variance / 2 + t⁴ cumulant / 24 ..."""
    mean = (n**3 - n) / 12
    variance = mean**2 / (n - 1)
    kurtosis = 3 * (25 * n**3 - 38 * n**2 - 35 * n + 72) / (25 * n * (n + 1) * (n - 1)) - 3
    t = 0.3 / math.sqrt(variance)
    rest = spearman._log_transform(n, np.array([t]))[0] + t * mean - 0.3**2 / 2
    assert rest == close(0.3**4 * kurtosis / 24, 0.03)


@pytest.mark.parametrize("n", [20, 170, 400, 2000])
@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_a_rank_correlations_p_value_is_never_zero(n, method):
    x = np.arange(n)
    p_values = [cor_test(x, shuffled(n, swaps), method=method).p_value for swaps in (0, 1, 9, 400, 40_000)]
    assert p_values[0] > 0 and p_values == sorted(p_values)
    assert n > 170 or p_values[0] == close(2 / math.factorial(n), 1e-9)


@pytest.mark.parametrize("x", [[1, 1, 2, 3, 3, 3], [1, 1, 2, 3, 4], [1, 2, 2, 3, 3, 4, 4]])
def test_perfect_agreement_with_ties(x):
    with pytest.warns(RWarning, match="ties"):
        p_value = cor_test(x, x, "greater", "spearman").p_value
    assert p_value == close(np.mean([list(y) == x for y in itertools.permutations(x)]), 1e-12)


@pytest.mark.parametrize("n", [50, 120])
def test_kendalls_p_value_is_near_the_exact_one_in_large_samples(n):
    x, noise = np.arange(n), np.random.default_rng(1).normal(size=n)
    for y in (x + spread * noise for spread in np.geomspace(0.5, 1000, 40)):
        assert cor_test(x, y, method="kendall").p_value == close(cor_test(x, y, "t", "kendall", True).p_value)


def test_pearsons_test_of_points_almost_on_a_line():
    x, bend = np.arange(5.0), np.array([2, -1, -2, -1, 2]) * 2.0**-30
    assert cor_test(x, x + bend).statistic[0] == close(2**30 * math.sqrt(3 * 10 / 14), 1e-6)
    assert cor_test(x, 1 - 0.1 * x).statistic[0] == -Inf


@pytest.mark.parametrize("unit", [1e-3, 1e-9])
@pytest.mark.parametrize("samples", [1, 2])
def test_wilcoxons_interval_does_not_depend_on_the_unit(unit, samples):
    data = np.random.default_rng(1).normal([[1], [0]], size=(2, 60))[:samples]
    usual, small = (wilcox_test(*data * each, conf_int=True) for each in (1, unit))
    assert [*small.conf_int, *small.estimate] == close(unit * np.array([*usual.conf_int, *usual.estimate]))


def test_a_shift_of_zero_is_not_rounding_noise():
    x, y = np.arange(60) % 5, np.arange(70) % 6
    test = wilcox_test(x, y, conf_int=True)
    assert (test.estimate[0], test.conf_int[1]) == (np.median(np.subtract.outer(x, y)), 0) == (0, 0)


@pytest.mark.parametrize("x", [[13, 7, 0, 5, 3, 2], [-2, 8, 5, 8, 1, -6, 2, 0, 8], [2, 2, 5, -2, 0, 4, -2]])
def test_the_exact_interval_with_ties_holds_the_shifts_not_rejected(x):
    lower, upper = wilcox_test(x, conf_int=True).conf_int
    for shift in np.arange(-8.25, 15, 0.5):
        assert (lower < shift < upper) == (wilcox_test(x, mu=shift).p_value > 0.05)


def test_the_level_achieved_with_ties_counts_both_risks():
    interval = wilcox_test([1, 1, 2, 3, 3, 5], conf_int=True).conf_int
    assert (*interval, interval.conf_level) == (1, 5, 1 - 2 / 2**6)


def test_a_kolmogorov_distance_that_rounds_to_one():
    for x in ([-10, -11, -12], [10, 11, 12]):
        assert ks_test(x, "pnorm").p_value == close(2 * pnorm(-10) ** 3, 1e-12)
    assert ks_test([25, 27], pnorm, 5, sd=2, alternative="less").p_value == close(pnorm(-10) ** 2, 1e-12)
    assert ks_test([9], lambda x: pexp(x, 3)).p_value == close(2 * math.exp(-27), 1e-3)


def test_shapiros_test_of_three_values_with_two_almost_equal():
    with mpmath.workdps(80):
        gap = mpmath.mpf(1e-20)
        w = 0.5 / (1 + gap**2 - (1 + gap) ** 2 / 3)
        truth = 6 / mpmath.pi * (mpmath.asin(mpmath.sqrt(w)) - mpmath.pi / 3)
    assert shapiro_test([0, 1e-20, 1]).p_value == close(float(truth), 1e-12)


@pytest.mark.parametrize("n", [1e16, 1e19, 1e100, 1e305])
@pytest.mark.parametrize("side", ["two.sided", "less", "greater"])
def test_a_huge_number_of_trials_gives_the_poisson_test(n, side):
    test, limit = binom_test(3, n, 10.5 / n, side), poisson_test(3, n, 10.5 / n, side)
    assert test.p_value == close(limit.p_value, 1e-9)
    assert test.conf_int == close(np.minimum(limit.conf_int, 1), 1e-9)
    assert poisson_test([3, n], [10.5, n], 1, side).p_value == close(limit.p_value, 1e-9)


def test_a_huge_count_does_not_swamp_a_small_one():
    rare = poisson_test(2, r=2.0**57 * 2.0**-53)
    assert binom_test([2.0**57, 2], p=1 - 2.0**-53).p_value == close(rare.p_value, 1e-9)
    test = poisson_test([1e17, 2], [1e17, 16])
    assert test.p_value == close(rare.p_value, 1e-9)
    assert test.conf_int == close(16 / rare.conf_int[::-1], 1e-9)
    assert prop_test([4e15 - 9, 4e15 - 20], [4e15, 4e15]).statistic[0] == close(10**2 / 29, 1e-9)


def test_huge_counts_give_the_normal_limit():
    assert binom_test(5e19 + 1e10, 1e20).p_value == close(2 * pnorm(-2), 1e-5)
    assert poisson_test(1e20 - 2e10, 1e20).p_value == close(2 * pnorm(-2), 1e-5)
    assert prop_test(5e19 + 1e10, 1e20).p_value == close(2 * pnorm(-2), 1e-5)
    set_seed(1)
    assert chisq_test([5e8 + 1e4, 5e8 - 1e4], simulate_p_value=True).p_value == close(0.527, 0.08)


@pytest.mark.parametrize("unit", [1e-300, 1e-200, 1e-160, 1e200, 1e300])
def test_t_and_f_tests_do_not_depend_on_the_unit(unit):
    x, y = c(1, 2, 3, 4, 7), c(3, 5, 7, 9, 200)
    for test in [
        lambda x, y: t_test(x),
        lambda x, y: t_test(x, 0 * y),
        lambda x, y: t_test(x, y, paired=True),
        lambda x, y: t_test(x, y, var_equal=True),
        t_test,
        var_test,
    ]:
        assert test(x * unit, y * unit).p_value == close(test(x, y).p_value, 1e-12)
    assert t_test(x * unit, y * unit).conf_int / unit == close(t_test(x, y).conf_int, 1e-12)

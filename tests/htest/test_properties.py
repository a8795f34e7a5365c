"""What must hold of the tests whatever R says, and their answers to bad input."""

import itertools
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from tests.twins import assert_same_fields

counts = st.integers(1, 300).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))
samples = st.lists(st.integers(-6, 6), min_size=3, max_size=6)


@given(counts, st.floats(0.01, 0.99), st.floats(0.5, 0.999), st.sampled_from(["less", "greater"]))
def test_the_binomial_interval_holds_just_the_probabilities_that_are_not_rejected(data, p, level, side):
    test = binom_test(*data, p, side, level)
    if test.p_value != pytest.approx(1 - level):
        assert (test.conf_int[0] <= p <= test.conf_int[1]) == (test.p_value > 1 - level)


@given(counts, st.floats(0.5, 0.999))
def test_each_binomial_limit_has_half_the_risk(data, level):
    x, n = data
    lower, upper = binom_test(x, n, conf_level=level).conf_int
    assert binom_test(x, n, lower, "greater").p_value == pytest.approx((1 - level) / 2 if x else 1)
    assert binom_test(x, n, upper, "less").p_value == pytest.approx((1 - level) / 2 if x < n else 1)


@given(counts, st.floats(0, 1))
def test_the_two_sided_p_value_sums_the_outcomes_that_are_no_likelier(data, p):
    x, n = data
    density = dbinom(range(n + 1), n, p)
    expected = 1 if x == n * p else density[density <= density[x] * (1 + 1e-7)].sum()
    assert binom_test(x, n, p).p_value == pytest.approx(expected, rel=1e-9, abs=1e-300)


def test_two_poisson_counts_are_binomial_given_their_total():
    test = poisson_test(c(11, 23), c(800, 3200), r=2)
    assert test.p_value == pytest.approx(binom_test(11, 34, 1 / 3).p_value)
    assert test.parameter == pytest.approx(34 / 3)  # R applies `r` to the wrong time base here


def test_huge_counts_take_no_longer_than_small_ones():
    assert binom_test(5e11 + 1e6, 1e12).p_value == pytest.approx(2 * pnorm(-2), 1e-5)
    assert poisson_test(1e12 - 2e6, 1e12).p_value == pytest.approx(2 * pnorm(-2), 1e-5)


@given(samples, samples)
def test_exact_p_values_with_ties_count_the_permutations(x, y):
    pooled, m = np.array(x + y), len(x)
    splits = [(pooled[[*at]], np.delete(pooled, at)) for at in itertools.combinations(range(len(pooled)), m)]
    wins = [np.sign(np.subtract.outer(a, b)).sum() for a, b in splits]
    leads = [
        ((a[:, None] <= pooled).sum(0) * len(b) - (b[:, None] <= pooled).sum(0) * m).max() for a, b in splits
    ]
    assert wilcox_test(x, y, "less").p_value == pytest.approx(np.mean(np.array(wins) <= wins[0]))
    assert ks_test(x, y, alternative="greater").p_value == pytest.approx(np.mean(np.array(leads) >= leads[0]))


@given(st.lists(st.integers(0, 4), min_size=10, max_size=10))
def test_fishers_p_value_sums_the_tables_that_are_no_likelier(cells):
    top, columns = cells[:5], np.add(cells[:5], cells[5:]).tolist()
    ways = lambda row: math.prod(map(math.comb, columns, row))
    rows = itertools.product(*(range(total + 1) for total in columns))
    all_ways = np.array([ways(row) for row in rows if sum(row) == sum(top)])
    expected = all_ways[all_ways <= ways(top)].sum() / all_ways.sum()
    assert fisher_test(np.reshape(cells, (2, 5))).p_value == pytest.approx(expected)


def test_far_tails_keep_their_digits():
    x = np.arange(30.0)
    assert cor_test(x, x, "greater", "kendall").p_value == pytest.approx(
        1 / math.factorial(30), rel=1e-9, abs=0
    )
    assert ks_test(x / 290, "punif").p_value == pytest.approx(
        ks_test(x / 290, "punif", alternative="g").p_value * 2, abs=0
    )
    assert ks_test(x, x + 100).p_value == pytest.approx(2 / math.comb(60, 30), rel=1e-9, abs=0)


def test_a_result_names_its_data_and_survives_pickling():
    heights = [1, 2, 4]
    test = t_test(heights)
    assert test.data_name == test["data.name"] == list(test)[-1] == "heights"
    assert str(pickle.loads(pickle.dumps(test))) == str(test)
    assert test.conf_int.copy().conf_level == 0.95
    assert eval("binom_test(2, 10)").data_name == "2 and 10"


@given(st.data())
def test_generated_samples_get_rs_numbers(live_r, data):
    values = st.integers(-30, 30).map(lambda k: k / 4)
    x, y = (data.draw(st.lists(values, min_size=8, max_size=8, unique=name == "x")) for name in "xy")
    call = data.draw(st.sampled_from(["t_test", "wilcox_test", "ks_test"]))
    side = data.draw(st.sampled_from(["two.sided", "less", "greater"]))
    assert_same_fields(live_r, f"{call}(c{tuple(x)}, c{tuple(y)}, alternative='{side}')", atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: chisq_test([1, 2]), "approximation may be incorrect"),
        (lambda: prop_test(1, 4), "approximation may be incorrect"),
        (lambda: cor_test([1, 1, 2], [1, 2, 3], method="kendall"), "with ties"),
        (lambda: ks_test([1, 1, 2], "pnorm"), "ties should not be present"),
        (lambda: ks_test([1, 2], [3, 4], sd=2), "sd ignored"),
    ],
)
def test_rs_warnings_are_given(call, message):
    with pytest.warns(RWarning, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: binom_test(11, 10), "'n' must be a positive integer >= 'x'"),
        (lambda: binom_test(2.5, 10), "'x'"),
        (lambda: binom_test([1, 2, 3]), "'x'"),
        (lambda: binom_test(2), "'n'"),
        (lambda: binom_test(2, 10, 1.5), "'p'"),
        (lambda: binom_test(2, 10, NA), "'p'"),
        (lambda: binom_test(2, 10, conf_level=95), "'conf_level'"),
        (lambda: binom_test(2, 10, alternative="both"), "'alternative'"),
        (lambda: poisson_test([1, 2, 3]), "'x'"),
        (lambda: poisson_test([0, 0]), "'x'"),
        (lambda: poisson_test(1, -1), "'T'"),
        (lambda: poisson_test(1, r=-1), "'r'"),
        (lambda: t_test([1, 1, 1]), "essentially constant"),
        (lambda: t_test(1), "not enough 'x'"),
        (lambda: t_test([1, Inf]), "'x' must be finite"),
        (lambda: t_test([1, 2], paired=True), "'y' is missing"),
        (lambda: t_test([1, 2], [1, 2, 3], paired=True), "same length"),
        (lambda: t_test(["a", "b"]), "'x' must be numeric"),
        (lambda: var_test([1, 2], [1, 3], ratio=0), "'ratio'"),
        (lambda: shapiro_test([1, 2]), "between 3 and 5000"),
        (lambda: shapiro_test([1, 1, 1]), "identical"),
        (lambda: prop_test(5, 4), "'n'"),
        (lambda: prop_test(5), "'n'"),
        (lambda: prop_test([1, 2], 4), "same length"),
        (lambda: prop_test([1, NA], [4, 4]), "not enough data"),
        (lambda: prop_test(1, 4, 0), "'p'"),
        (lambda: chisq_test([1, -2]), "non-negative"),
        (lambda: chisq_test([0, 0]), "positive"),
        (lambda: chisq_test(3), "at least 2"),
        (lambda: chisq_test([1, 2], p=[1, 2]), "sum to 1"),
        (lambda: chisq_test([1, 2], p=1), "'p'"),
        (lambda: chisq_test([1, 2], [1, 1]), "2 levels"),
        (lambda: chisq_test([1, 2], [1, 2, 3]), "same length"),
        (lambda: chisq_test([1, 2], simulate_p_value=True, B=0), "'B'"),
        (lambda: mcnemar_test(np.ones((2, 3))), "square"),
        (lambda: fisher_test([1, 2]), "'y' must be given"),
        (lambda: fisher_test([[1, 2]]), "2 rows"),
        (lambda: fisher_test(np.eye(2), or_=-1), "'or_'"),
        (lambda: fisher_test(np.full((2, 2), 1e10)), "too large"),
        (lambda: chisq_test(np.full((2, 2), 1e15), simulate_p_value=True), "'simulate_p_value'"),
        (lambda: fisher_test(np.full((6, 6), 500)), "'workspace'"),
        (lambda: fisher_test([[1, 2, 3], [0, 0, 0]], simulate_p_value=True), "marginals"),
        (lambda: cor_test([1, 2], [1, 2]), "not enough"),
        (lambda: cor_test(range(600), range(600), method="kendall", exact=True), "'exact'"),
        (lambda: wilcox_test([NA]), "not enough"),
        (lambda: wilcox_test([1, 2], correct=4), "'correct'"),
        (lambda: wilcox_test([1, 2], tol_root=0), "'tol_root'"),
        (lambda: wilcox_test([1, 2] * 500, [1, 3] * 500, exact=True), "'exact'"),
        (lambda: kruskal_test([1, 2], [1, 1]), "same group"),
        (lambda: kruskal_test([1, 2], [1]), "same length"),
        (lambda: kruskal_test(c(1, 2)), "'g'"),
        (lambda: kruskal_test([[1], []]), "contain data"),
        (lambda: ks_test([], [1]), "not enough 'x'"),
        (lambda: ks_test([1, 2], "norm"), "'y'"),
        (lambda: ks_test([1, 2], exp), "probability"),
        (lambda: ks_test(range(10**5), range(10**5), exact=True), "'exact'"),
        (lambda: p_adjust([0.1, 0.2], n=1), "'n'"),
        (lambda: p_adjust([0.1, 0.2], "hommel", 1e6), "at most"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

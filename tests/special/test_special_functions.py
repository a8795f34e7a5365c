"""The special functions against mpmath, in every regime and on both sides of each change of method."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.special import logs, normal, tails, terms
from rstyle.special.incomplete_beta import beta_ratio, beta_shapes
from rstyle.special.incomplete_gamma import gamma_ratio, gamma_shape
from rstyle.special.inversion import invert
from rstyle.special.log_gamma import log_beta, log_gamma, log_gamma_1p, stirling_error
from tests.accuracy.cases import in_mode
from tests.accuracy.reference import beta_law, gamma_law, mp

MODES = [(True, False), (False, False), (True, True), (False, True)]


def close(expected, rel=1e-14):
    return pytest.approx(float(expected), rel=rel, abs=1e-305)


def decades(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


@given(decades(-20, 2.5))
def test_logarithms_keep_their_digits(x):
    exact = mp.mpf(x)
    assert logs.one_minus_exp(-x) == close(-mp.expm1(-exact), rel=6e-16)
    assert logs.log_one_plus(x) == close(mp.log1p(exact), rel=6e-16)
    assert logs.log1mexp(-x) == close(mp.log1p(-mp.exp(-exact)))
    assert logs.log1pexp(-x) == close(mp.log1p(mp.exp(-exact)))
    assert logs.log1pmx(x) == close(mp.log1p(exact) - exact)
    assert logs.log_add(x, 2.0) == close(mp.log(mp.exp(exact) + mp.exp(2)))


def test_logarithms_at_their_ends():
    assert [logs.log_one_plus(x) for x in (-1.0, 0.0, math.inf)] == [-math.inf, 0, math.inf]
    assert [logs.one_minus_exp(x) for x in (-math.inf, 0.0)] == [1, 0]
    assert logs.log_add(-math.inf, -math.inf) == logs.log1pmx(math.inf) == -math.inf
    assert logs.log_quotient(1e-300, 1e300) == close(-600 * mp.log(10))


@pytest.mark.parametrize(("lower_tail", "log_p"), MODES)
@pytest.mark.parametrize("lower", [1e-30, 0.2, 0.7])
def test_a_tail_converts_to_any_mode(lower, lower_tail, log_p):
    expected = close(in_mode(mp.mpf(lower), 1 - mp.mpf(lower), lower_tail, log_p))
    assert tails.from_tail(lower, True, lower_tail, log_p) == expected
    assert tails.from_log_tail(math.log(lower), True, lower_tail, log_p) == expected
    assert tails.from_scaled_tail(math.log(lower / 3), 3.0, True, lower_tail, log_p) == expected


@given(decades(-12, 6) | st.floats(0.5, 14), decades(-12, 9))
def test_log_gamma_and_its_kin(x, y):
    exact = mp.mpf(x)
    assert log_gamma(x) == close(mp.loggamma(exact), rel=1e-15)
    assert log_gamma_1p(x) == close(mp.loggamma(exact + 1), rel=1e-15)
    stirling = (exact + 0.5) * mp.log(exact) - exact + mp.log(2 * mp.pi) / 2
    assert stirling_error(x) == close(mp.loggamma(exact + 1) - stirling)
    assert log_beta(x, y) == pytest.approx(float(mp.log(mp.beta(x, y))), rel=1e-14, abs=2e-15)


@given(decades(-3, 15), decades(-2, 2) | st.floats(0.999, 1.001))
def test_deviance_does_not_cancel(x, ratio):
    mean = x * ratio
    assert terms.deviance(x, mean) == close(x * mp.log(mp.mpf(x) / mean) + mean - x, rel=2e-15)


@given(*[st.floats(0, 60, allow_subnormal=False)] * 2, st.floats(0.01, 0.99))
def test_terms_take_real_counts(k, rest, p):
    k_, rest_, p_ = map(mp.mpf, (k, rest, p))
    binomial = mp.binomial(k_ + rest_, k_) * p_**k_ * (1 - p_) ** rest_
    poisson = p_**k_ * mp.exp(-p_) / mp.factorial(k_)
    assert terms.binomial_term(k, rest, p, 1 - p, False) == close(binomial, rel=2e-13)
    assert math.exp(terms.binomial_term(k, rest, p, 1 - p, True)) == close(binomial, rel=2e-13)
    assert terms.poisson_term(k, p, False) == close(poisson, rel=2e-13)
    assert math.exp(terms.poisson_term(k, p, True)) == close(poisson, rel=2e-13)


@given(st.floats(-37, 37))
def test_the_normal_tail_is_good_to_a_few_units_in_the_last_place(z):
    assert normal.normal_probability(z, True, False) == close(mp.ncdf(z), rel=2e-15)


@pytest.mark.parametrize("log_tail", [-1e-200, -0.05, -1.0, -3.0, -30.0, -728.0, -730.0, -1e5, -1e18, -1e307])
def test_the_normal_quantile_inverts_far_beyond_wichuras_range(log_tail):
    z = normal.normal_quantile(log_tail, True, True)
    assert normal.normal_probability(z, True, True) == close(log_tail, rel=5e-13 if z > 5 else 1e-14)


def around(mean, sd):
    """Points from the centre to the far tails, which cross every change of method."""
    points = [mean + z * sd for z in (-30, -6, -2.8, -2.7, -1, 0, 0.4, 2.7, 2.8, 6, 30)]
    return [x for x in [*points, mean / 1e5, mean / 2, mean * 20] if x > 0]


@pytest.mark.parametrize("a", [1e-12, 0.019, 0.021, 0.3, 0.5, 1.0, 7.5, 29.9, 30.0, 100.0, 1e4])
def test_incomplete_gamma(a):
    for x in [*around(a, math.sqrt(a)), 0.6, a + 1.99, a + 2.01]:
        _, lower, upper = gamma_law(mp.mpf(x), mp.mpf(a))
        for mode in MODES:
            assert gamma_ratio(x, gamma_shape(a), *mode) == close(in_mode(lower, upper, *mode), rel=5e-13)


@pytest.mark.parametrize("a", [1e-12, 0.03, 0.5, 4.0, 29.0, 30.0, 2000.0])
@pytest.mark.parametrize("b", [1e-8, 0.4, 3.0, 30.0, 1e3, 1e15])
def test_incomplete_beta(a, b):
    mean = a / (a + b)
    for x in [x for x in [*around(mean, math.sqrt(mean * b) / (a + b + 1)), 0.45, 0.99] if x < 1]:
        _, lower, upper = beta_law(mp.mpf(x), 1 - mp.mpf(x), mp.mpf(a), mp.mpf(b))
        for lower_tail, log_p in MODES:
            expected = close(in_mode(lower, upper, lower_tail, log_p), rel=1e-12)
            assert beta_ratio(x, 1 - x, beta_shapes(a, b), lower_tail, log_p) == expected
            assert beta_ratio(1 - x, x, beta_shapes(b, a), not lower_tail, log_p) == expected


@pytest.mark.parametrize("a", [1e12, 1e20, 1e300])
def test_huge_shapes_tend_to_the_normal_law(a):
    assert gamma_ratio(a, gamma_shape(a), True, False) == close(0.5 + 1 / (3 * mp.sqrt(2 * mp.pi * a)))
    assert beta_ratio(0.5, 0.5, beta_shapes(a, a), True, False) == 0.5
    log_tail = gamma_ratio(0.99 * a, gamma_shape(a), True, True)
    assert log_tail == close(a * (mp.log(0.99) + 0.01), rel=1e-6)


def exponential_tail(x, knows_bend, is_lower):
    return logs.log1mexp(-x) if is_lower else -x, math.log(x) - x, 1 - x if knows_bend else math.nan


@pytest.mark.parametrize("knows_bend", [True, False])
@pytest.mark.parametrize("start", [math.nan, 0.0, 1e-200, 1.0, 1e200, math.inf])
def test_the_inverter_converges_from_any_start(start, knows_bend):
    for log_tail in (-0.7, -20.0, -1e6, -1e200):
        assert invert(exponential_tail, knows_bend, log_tail, False, start) == close(-log_tail)
    assert invert(exponential_tail, knows_bend, -100.0, True, start) == close(mp.exp(-100), rel=1e-13)
    assert invert(exponential_tail, knows_bend, -800.0, True, start) == 0


def test_the_inverter_passes_on_a_failed_tail():
    assert math.isnan(invert(lambda *_: (math.nan,) * 3, (), -1.0, True, 1.0))


def test_a_subnormal_count_beside_a_whole_one():
    assert terms.binomial_term(5e-324, 2.0, 0.5, 0.5, False) == close(0.25, rel=2e-13)

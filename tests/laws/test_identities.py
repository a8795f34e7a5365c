"""The identities that a course teaches, one theorem to a test."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rstyle import *
from tests.laws import families
from tests.laws.families import between, positive, spread_over, whole
from tests.laws.strategies import modes, share_of_examples

chances = spread_over(families.chance)
counts = spread_over(whole(0, 1000))
shapes = spread_over(positive(0.05, 1000))
sizes = spread_over(positive(0.01, 1000))
reals = spread_over(between(-30, 30))
tosses = st.lists(st.integers(0, 1), min_size=1, max_size=30)


def same(value, digits=11):
    """Equal to so many digits, however small. Rounding the arguments of one side can cost the twelfth."""
    return pytest.approx(value, rel=10**-digits, abs=1e-300)


def other_tail(mode):
    return mode | {"lower_tail": not mode["lower_tail"]}


# One family in terms of another


@given(counts, counts, chances, modes)
def test_binomial_beta(k, failures, p, mode):
    """At most k of n uniforms are below p when the (k + 1)th smallest is above it."""
    n = k + failures + 1
    assert pbinom(k, n, p, **mode) == same(pbeta(p, k + 1, n - k, **other_tail(mode)))


@given(counts, sizes, modes)
def test_poisson_gamma(k, time, mode):
    """At most k events have come by a time when the (k + 1)th comes after it."""
    assert ppois(k, time, **mode) == same(pgamma(time, k + 1, **other_tail(mode)))


@given(counts, shapes, chances, modes)
def test_negative_binomial_beta(k, size, p, mode):
    assert pnbinom(k, size, p, **mode) == same(pbeta(p, size, k + 1, **mode))


@given(sizes, shapes, modes)
def test_chi_squared_is_a_gamma(x, nu, mode):
    assert pchisq(x, nu, **mode) == same(pgamma(x, shape=nu / 2, scale=2, **mode))


@given(reals)
def test_a_normal_squared_is_chi_squared(z):
    assert pchisq(z**2, 1, lower_tail=False) == same(2 * pnorm(-abs(z)))


@given(reals, shapes)
def test_t_squared_is_f(t, nu):
    assert pf(t**2, 1, nu, lower_tail=False) == same(2 * pt(-abs(t), nu))


@given(chances, shapes, shapes, modes)
def test_the_odds_of_a_beta_are_f(x, a, b, mode):
    assert pbeta(x, a, b, **mode) == same(pf(x / (1 - x) * b / a, 2 * a, 2 * b, **mode))


@given(reals, sizes, modes)
def test_the_log_of_a_lognormal_is_normal(y, sigma, mode):
    x = math.exp(y)
    assert plnorm(x, 0, sigma, **mode) == same(pnorm(math.log(x), 0, sigma, **mode))


@share_of_examples(0.5)
@given(sizes, spread_over(positive(2, 1000)))
def test_the_studentized_range_of_two_means_is_root_two_times_t(q, nu):
    assert ptukey(q, 2, nu, lower_tail=False) == same(2 * pt(-q / math.sqrt(2), nu))


# Special cases


@given(counts, chances, modes)
def test_the_geometric_is_a_negative_binomial(k, p, mode):
    assert dgeom(k, p) == same(dnbinom(k, 1, p))
    assert pgeom(k, p, **mode) == same(pnbinom(k, 1, p, **mode))


@given(sizes, sizes, modes)
def test_the_exponential_is_a_gamma_and_a_weibull(x, rate, mode):
    assert pexp(x, rate, **mode) == same(pgamma(x, 1, rate, **mode))
    assert pexp(x, rate, **mode) == same(pweibull(x, 1, 1 / rate, **mode))


@given(reals, modes)
def test_t_runs_from_cauchy_to_normal(x, mode):
    assert pt(x, 1, **mode) == same(pcauchy(x, **mode))
    assert pt(x, Inf, **mode) == same(pnorm(x, **mode))


@given(chances, modes)
def test_the_flat_beta_is_uniform(x, mode):
    assert pbeta(x, 1, 1, **mode) == same(punif(x, **mode))


@given(chances)
def test_the_arcsine_law(x):
    assert pbeta(x, 0.5, 0.5) == same(2 / pi * math.asin(math.sqrt(x)))
    assert qbeta(x, 0.5, 0.5) == same(math.sin(pi * x / 2) ** 2)


# Noncentrality


@given(sizes, chances, reals, shapes, shapes, modes)
def test_with_ncp_zero_a_family_is_central(x, u, t, m, n, mode):
    for d, p, arguments in [
        (dchisq, pchisq, (x, m)),
        (dbeta, pbeta, (u, m, n)),
        (df, pf, (x, m, n)),
        (dt, pt, (t, n)),
    ]:
        assert d(*arguments, ncp=0) == same(d(*arguments))
        assert p(*arguments, ncp=0, **mode) == same(p(*arguments, **mode))


@given(sizes, shapes, spread_over(positive(0.01, 30)))
def test_a_noncentral_chi_squared_is_a_poisson_mixture(x, nu, ncp):
    j = np.arange(400)
    assert dchisq(x, nu, ncp) == same(sum(dpois(j, ncp / 2) * dchisq(x, nu + 2 * j)))


@given(sizes, reals)
def test_a_shifted_normal_squared_is_noncentral_chi_squared(z, mu):
    assert pchisq(z**2, 1, ncp=mu**2, lower_tail=False) == same(
        pnorm(-z, mu) + pnorm(z, mu, lower_tail=False)
    )


@given(sizes, shapes, reals)
def test_a_noncentral_t_squared_is_noncentral_f(t, nu, delta):
    outside = pt(-t, nu, delta) + pt(t, nu, delta, lower_tail=False)
    assert pf(t**2, 1, nu, ncp=delta**2, lower_tail=False) == same(outside, digits=10)


# Symmetry


@given(reals, shapes, modes)
def test_symmetry_about_zero(x, nu, mode):
    for p in (pnorm, pcauchy, plogis, lambda x, **mode: pt(x, nu, **mode)):
        assert p(-x, **mode) == p(x, **other_tail(mode))


@given(reals, shapes, reals, modes)
def test_reflecting_a_noncentral_t_reflects_its_ncp(x, nu, delta, mode):
    assert pt(-x, nu, -delta, **mode) == pt(x, nu, delta, **other_tail(mode))


@given(chances, shapes, shapes, modes)
def test_reflecting_a_beta_swaps_its_shapes(x, a, b, mode):
    y = 1 - x
    assert pbeta(1 - y, a, b, **mode) == same(pbeta(y, b, a, **other_tail(mode)))


@given(sizes, shapes, shapes, modes)
def test_inverting_an_f_swaps_its_degrees_of_freedom(x, m, n, mode):
    assert pf(x, m, n, **mode) == same(pf(1 / x, n, m, **other_tail(mode)))


@given(counts, counts, counts, counts)
def test_a_two_by_two_table_is_as_likely_as_its_transpose(a, b, c, d):
    assert dhyper(a, a + b, c + d, a + c) == same(dhyper(a, a + c, b + d, a + b))


@given(st.integers(0, 100), st.integers(1, 12), st.integers(1, 12))
def test_rank_statistics_are_symmetric(k, m, n):
    assert dwilcox(k, m, n) == same(dwilcox(m * n - k, n, m))
    assert dsignrank(k, n) == same(dsignrank(n * (n + 1) / 2 - k, n))


# Memorylessness


@given(sizes, sizes, sizes)
def test_the_exponential_has_no_memory(s, t, rate):
    log_survival = lambda time: pexp(time, rate, lower_tail=False, log_p=True)
    assert log_survival(s + t) == same(log_survival(s) + log_survival(t))


@given(counts, counts, chances)
def test_the_geometric_has_no_memory(j, k, p):
    log_at_least = lambda failures: pgeom(failures - 1, p, lower_tail=False, log_p=True)
    assert log_at_least(j + k) == same(log_at_least(j) + log_at_least(k))


# Inference


@given(chances, shapes, shapes, tosses.flatmap(st.permutations))
def test_a_beta_prior_updated_toss_by_toss_in_any_order_is_a_beta(theta, a, b, tosses):
    log_posterior, heads, tails = dbeta(theta, a, b, log=True), 0, 0
    for toss in tosses:
        predicted = (a + heads if toss else b + tails) / (a + b + heads + tails)
        log_posterior += dbinom(toss, 1, theta, log=True) - math.log(predicted)  # Bayes's theorem
        heads, tails = heads + toss, tails + 1 - toss
    assert log_posterior == pytest.approx(dbeta(theta, a + heads, b + tails, log=True), rel=1e-11, abs=1e-11)


@given(sizes, shapes, sizes, st.lists(counts, min_size=1, max_size=10))
def test_a_gamma_prior_updated_count_by_count_in_any_order_is_a_gamma(mean, shape, rate, counts):
    log_posterior = dgamma(mean, shape, rate, log=True)
    for k in counts:
        log_posterior += dpois(k, mean, log=True) - dnbinom(k, shape, mu=shape / rate, log=True)
        shape, rate = shape + k, rate + 1
    assert log_posterior == pytest.approx(dgamma(mean, shape, rate, log=True), rel=1e-10, abs=1e-10)


@given(counts, counts, chances, spread_over(between(0.5, 0.999)), st.sampled_from(["less", "greater"]))
def test_a_one_sided_binomial_interval_holds_the_chances_not_rejected(x, failures, p, level, alternative):
    test = binom_test(x, x + failures + 1, p, alternative, conf_level=level)
    assume(test.p_value != same(1 - level))
    assert (test.conf_int[0] < p < test.conf_int[1]) == (test.p_value > 1 - level)


@given(counts, counts, spread_over(between(0.5, 0.999)))
def test_each_end_of_the_two_sided_interval_is_rejected_at_half_the_level(successes, failures, level):
    x, n = successes + 1, successes + failures + 2
    low, high = binom_test(x, n, conf_level=level).conf_int
    assert binom_test(x, n, low, "greater").p_value == same((1 - level) / 2, digits=9)
    assert binom_test(x, n, high, "less").p_value == same((1 - level) / 2, digits=9)


@given(sizes)
def test_the_lognormal_density_is_the_normal_one_of_the_logarithm(x):
    assert dlnorm(x) == same(dnorm(log(x)) / x)
    assert dlnorm(1) == dnorm(0)

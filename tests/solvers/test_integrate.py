import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from tests.solvers.marginals import FAMILIES, gamma_poisson, marginal, normal
from tests.twins import assert_same_fields, assert_same_print_out


@pytest.mark.parametrize(
    "code",
    [
        "integrate(dnorm, -Inf, Inf)",
        "integrate(dnorm, -1.96, 1.96)",
        "integrate(dnorm, 5, Inf)",
        "integrate(dnorm, 0, 2000)",
        "integrate(dnorm, -Inf, 1, mean=2, sd=7)",
        "integrate(dnorm, -1, 1, 2, 7)",
        "integrate(dbinom, 0, 1, x=3, size=10)",
        "integrate(dgamma, 0, Inf, shape=2.5, rel_tol=1e-7)",
        "integrate(lambda x: x**2 * (1-x)**8, 0.5, 1)",
        "integrate(lambda x: x**470 * (1-x)**530, 0, 1)",
        "integrate(lambda x: 1/sqrt(x*(1-x)), 0, 1)",
        "integrate(lambda x: x * dnorm(x), -Inf, Inf)",
        "integrate(lambda x: x**3, 2, 1)",
        "integrate(lambda x: 0*x, 0, 1)",
        "integrate(lambda x: rep(2, length(x)), 0, 1)",
        "integrate(lambda x: 1/((x+1)*sqrt(x)), 0, 1e5)",
        "integrate(lambda x: 1/x, 0, 1, stop_on_error=False)",
        "integrate(lambda x: 1/x**2, 0, 1, stop_on_error=False)",
        "integrate(lambda x: x, 0, Inf, stop_on_error=False)",
        "integrate(dnorm, 0, 1, subdivisions=1, stop_on_error=False)",
        "integrate(dnorm, 0, 1, rel_tol=1e-20, stop_on_error=False)",
        "integrate(dnorm, 1, 1)",
        "integrate(lambda p: p**30 * (1-p)**70, 0, 1)",
        "integrate(lambda p: dbinom(300, 1000, p), 0, 1)",
        "integrate(lambda x: ifelse(x < 1, exp(x), exp(2*x)), 0.998, 2)",  # 0.04% wrong
        "integrate(lambda x: log(x) * exp(-x), 0, Inf, rel_tol=1e-8)",
    ],
)
def test_value_error_and_message_are_rs(r, code):
    assert_same_print_out(r, code)
    assert_same_fields(r, code, rtol=1e-5)


@pytest.mark.parametrize(
    ("f", "lower", "upper", "area"),
    [
        (dnorm, 0, 20000, 0.5),
        (dnorm, -20000, 20000, 1),
        (dnorm, -Inf, 500, 1),
        (dcauchy, -1e9, 1e10, 1),
        (lambda x: dnorm(x, 500, 50), 0, Inf, 1),
        (lambda x: dnorm(x, -123456, 3), -Inf, Inf, 1),
        (lambda x: dnorm(x, 0, 1e-5), -Inf, Inf, 1),
        (lambda x: dnorm(x, 0, 1e6), 0, Inf, 0.5),
        (lambda x: dnorm(x, 1.5), -2000, 2000, 1),
        (lambda x: dnorm(x, 20730, 66.54), -70050, 70050, 1),  # the first error estimate cancels to 0
        (lambda x: dnorm(x, -300) + 2 * dnorm(x, 900), -Inf, Inf, 3),
        (lambda x: -x * dnorm(x, 800, 5), 0, Inf, -800),
        (lambda x: dbeta(x, 3e5, 7e5), 0, 1, 1),
        (lambda x: dunif(x, 100, 110), 0, Inf, 1),
        (lambda x: 1 / x**2, 1, 1e9, 1),
        (lambda x: 1 / ((x + 1) * sqrt(x)), 0, 1e6, 2 * math.atan(1000)),  # R: "probably divergent"
        (lambda x: dlnorm(x, -4.71, 0.6262), -2.37, 229.8, 1),
        (lambda x: dgamma(x, 0.534, 17.88), -2244000, 215200, 1),
        (lambda x: dgamma(x, 1180, 81), 0, Inf, 1),  # an early panel sees the peak, and its halves lose it
        (lambda x: dbeta(x, 46, 60640), 0, 1, 1),
        (lambda x: dlnorm(x, -5.833, 0.012), 0, Inf, 1),  # the peak lies just past the first node
        (lambda x: dnorm(x, 7.43, 0.00074), -Inf, Inf, 1),
        (lambda x: dnorm(x) + dnorm(x, 350, 10.5), -Inf, Inf, 2),
        (lambda x: dnorm(x) + dnorm(x, 40.3, 1.33), -Inf, Inf, 2),
        (lambda x: dexp(x) + dnorm(x, 1000), 0, Inf, 2),
        (lambda x: 1e-40 * dnorm(x, 8370, 251), -Inf, Inf, 1e-40),
        (lambda x: 1e-72 * dnorm(x, 14.045, 2.1), 0, Inf, 1e-72),
        (lambda x: exp(300 * log(x) - 3000 * x + 900), 0, Inf, exp(lgamma(301) - 301 * log(3000) + 900)),
        (lambda x: math.exp(-((x - 700) ** 2)), 0, Inf, math.sqrt(math.pi)),
    ],
)
def test_a_peak_is_not_missed(f, lower, upper, area):
    assert integrate(f, lower, upper).value == pytest.approx(area, rel=1e-6, abs=0)


@given(st.floats(-1e4, 1e4), st.floats(0.5, 100), st.sampled_from([Inf, 1e5, 1e7]))
def test_a_normal_density_anywhere_has_area_one(mean, sd, reach):
    assert integrate(dnorm, -reach, reach, mean, sd).value == pytest.approx(1, abs=2e-4)


@pytest.mark.parametrize(
    ("family", "seed"),
    [(normal, seed) for seed in (11245, 308945, 327455, 339401, 351924)]
    + [(gamma_poisson, seed) for seed in (16639, 75474, 114562, 163195, 182801, 191966)],
)
def test_an_error_estimate_that_is_small_by_chance_is_not_trusted(family, seed):
    f, lower, upper, log_area, description = marginal(family, seed)
    assert integrate(f, lower, upper).value == pytest.approx(exp(log_area), rel=0.01, abs=0), description


@pytest.mark.parametrize("family", FAMILIES)
@given(seed=st.integers(0, 2**32))
def test_marginal_likelihoods_have_their_closed_forms(family, seed):
    f, lower, upper, log_area, description = marginal(family, seed)
    assert integrate(f, lower, upper).value == pytest.approx(exp(log_area), rel=0.01, abs=0), description


@pytest.mark.parametrize(
    ("f", "lower", "upper", "area"),
    [
        (lambda p: dbinom(3000, 10000, p), 0, 1, 1 / 10001),
        (lambda p: dbinom(3, 10000, p), 0, 1, 1 / 10001),
        (lambda p: dbinom(5e5, 1e6, p), 0, 1, 1 / 1000001),
        (lambda p: p**300 * (1 - p) ** 700, 0, 1, beta(301, 701)),
        (lambda x: dnorm(x, 0, 0.0005), 0.002, 1, pnorm(-4)),
        (lambda p: p**39190 * (1 - p) ** -0.9, 0, 1, beta(39191, 0.1)),
        (lambda rate: rate**120 * exp(-3 * rate), 0, Inf, gamma(121) / 3.0**121),  # Inf * 0 far out
        (lambda x: np.exp(x) * dnorm(x), -Inf, Inf, exp(0.5)),
        (lambda x: 1e-20 * (x > 0.47), 0, 1, 0.53e-20),
        (lambda x: 1e-9 * (1 - x) ** -0.9, 0, 1, 1e-8),
        (lambda x: dnorm(x, 51234.5678, 1e-4), -Inf, Inf, 1),
        (
            lambda x: math.exp(-1e4 * (x - 703.3) ** 2) * math.exp(x / 1e3),
            0,
            Inf,
            sqrt(pi) / 100 * exp(0.7033),
        ),
    ],
)
def test_a_small_or_narrow_integral_is_right(f, lower, upper, area):
    assert integrate(f, lower, upper).value == pytest.approx(area, rel=0.01, abs=0)


@pytest.mark.parametrize(("centre", "spread"), [(10, 1e6), (1000, 1e6), (-1.7e6, 1.5e7)])
def test_the_mean_of_a_broad_density_is_not_taken_for_cancellation(centre, spread):
    assert integrate(lambda x: x * dnorm(x, centre, spread), -Inf, Inf).value == pytest.approx(centre)


def test_a_likelihood_is_looked_for_on_the_log_scale():
    found = integrate(lambda log_rate: dpois(9508281, exp(log_rate) * 1.113e-4), -Inf, Inf)
    assert found.value == pytest.approx(1 / 9508281, rel=0.01)


def test_a_tail_is_found_however_close_it_lies_to_a_limit():
    for limits in [(1.00001e-6, Inf), (-Inf, 0.99999e-6)]:
        assert integrate(dnorm, *limits, 1e-6, 1e-12).value == pytest.approx(pnorm(-10), rel=0.01, abs=0)


def test_the_advice_for_a_factor_that_overflows_works():
    with pytest.raises(ValueError, match="work on the log scale"):
        integrate(lambda x: x**352 * exp(-38 * x), 0, Inf)
    found = integrate(lambda x: exp(352 * log(x) - 38 * x), 0, Inf)
    assert found.value == pytest.approx(math.factorial(352) / 38**353, rel=0.01)


def test_a_likelihood_is_looked_for_at_the_mean_of_its_data():
    y = 8123.456 + np.linspace(-1e-3, 1e-3, 41)
    likelihood = Vectorize(lambda mu: exp(-1e6 * ((y - mu) ** 2).sum() / 2))
    area = likelihood(y.mean()) * sqrt(2 * pi / 41e6)
    assert integrate(likelihood, -Inf, Inf).value == pytest.approx(area, rel=0.01, abs=0)


@given(st.floats(2, 8), st.floats(0.05, 10), st.sampled_from([1, 1e-30]))
def test_a_peak_at_a_limit_counts_beside_a_broad_tail(digits, weight, unit):
    rate = 10**digits
    for broad, peak, lower, upper in [
        (lambda x: 2 / x**2, lambda x: dexp(x - 2, rate), 2, Inf),
        (lambda x: 2 * dnorm(x), lambda x: 2 * dnorm(x, 0, 1 / rate), -Inf, 0),
        (dexp, lambda x: dgamma(x, 3, 3 * rate), 0, Inf),
        (dunif, lambda x: dexp(1 - x, rate), 0, 1),
        (lambda x: 0.5 / sqrt(x), lambda x: dexp(x, rate), 0, 1),
    ]:
        found = integrate(lambda x, f, g: unit * (f(x) + weight * g(x)), lower, upper, broad, peak)
        assert found.value / unit == pytest.approx(1 + weight, rel=0.01)


@pytest.mark.parametrize("rel_tol", [1e-7, 1e-12])
@pytest.mark.parametrize("at", [2e-6, 0.002, 0.3334, 0.5003, 0.999])
def test_a_tight_tolerance_holds_across_a_jump_or_kink(at, rel_tol):
    for f, lower, upper, area in [
        (lambda x: ifelse(x < at, exp(x), 2 * exp(x)), 0, 1, 2 * exp(1) - 1 - exp(at)),
        (lambda x: abs(x - at), 0, 1, (at**2 + (1 - at) ** 2) / 2),
        (lambda x: dexp(x) * (x > 3 * at), 0, Inf, exp(-3 * at)),
        (lambda x: exp(-abs(x + 3 * at)), -Inf, Inf, 2),
        (lambda x: 0.5 / sqrt(x) + (x > at), 0, 1, 2 - at),
    ]:
        assert integrate(f, lower, upper, rel_tol=rel_tol).value == pytest.approx(area, rel_tol, rel_tol)


@pytest.mark.parametrize("rel_tol", [1e-3, 1e-10])
def test_rounding_error_near_a_limit_is_not_taken_for_a_peak(rel_tol):
    area = math.fsum(1 / (math.factorial(n) * (n - 2)) for n in range(3, 20))
    found = integrate(lambda x: (exp(x) - 1 - x - x * x / 2) / x**3, 0, 1, rel_tol=rel_tol)
    assert found.value == pytest.approx(area, rel=1e-8)


def test_a_function_may_fail_nearer_to_a_limit_than_r_goes():
    def fussy(x):
        if x.min() < 1e-3:
            raise ArithmeticError
        return x

    assert integrate(fussy, 0, 1).value == pytest.approx(0.5)


def test_the_search_for_peaks_does_not_expose_what_r_never_evaluates():
    def undefined_far_out(x):
        if x.max() > 1e6:
            raise OverflowError
        return 0 * x

    assert integrate(undefined_far_out, 0, Inf).value == 0


def test_the_search_for_peaks_does_not_warn():
    invalid_far_out = lambda x, mean: dnorm(x, mean, np.where(x < 5000, 1, -1))
    assert integrate(invalid_far_out, 0, Inf, 0).value == pytest.approx(0.5)
    assert integrate(invalid_far_out, 0, Inf, 700).value == pytest.approx(1)


@pytest.mark.parametrize("reach", [Inf, 1000])
@pytest.mark.parametrize("sd", [0.1, 1, 70])
def test_an_odd_integrand_has_area_zero(sd, reach):
    assert integrate(lambda x: x**3 * dnorm(x, 0, sd), -reach, reach).value == pytest.approx(0, abs=1e-8)


def test_rounding_on_a_flat_top_is_not_taken_for_many_peaks():
    assert integrate(lambda x: dnorm(x) + dnorm(x, 350, 10), -Inf, Inf).subdivisions < 100


def test_nested_integrals_find_their_peaks():
    inner = lambda x: integrate(lambda y: dnorm(y, 500, 20) * dnorm(x), 0, Inf).value
    assert integrate(Vectorize(inner), 0, Inf).value == pytest.approx(0.5, 1e-4)


@given(*[st.floats(-5, 5)] * 5)
def test_integrals_are_linear_and_additive(a, b, left, middle, right):
    area = lambda f, lower=left, upper=right: integrate(f, lower, upper, rel_tol=1e-10).value
    assert area(lambda x: a * dnorm(x) + b * cos(x)) == pytest.approx(
        a * area(dnorm) + b * area(cos), abs=1e-8
    )
    assert area(dnorm, left, middle) + area(dnorm, middle, right) == pytest.approx(area(dnorm), abs=1e-9)


def test_swapping_infinite_limits_changes_the_sign():
    assert integrate(dnorm, Inf, 0).value == pytest.approx(-0.5)
    assert integrate(dnorm, Inf, Inf).value == 0


@pytest.mark.parametrize(
    ("f", "area"),
    [
        (math.exp, math.e - 1),
        (lambda x: 2, 2),
        (lambda x: x if x > 0.5 else 0, 0.375),
        (lambda p: np.prod(dbinom([1, 2], 2, p)), 0.1),
        (lambda x: integrate(lambda y: x * y, 0, x).value, 1 / 8),
    ],
)
def test_a_function_of_scalars_will_do(f, area):
    assert integrate(f, 0, 1).value == pytest.approx(area)


@pytest.mark.parametrize(
    ("lower", "upper", "rule"), [(0, 30, 21), (0, Inf, 15), (-Inf, 1, 15), (-Inf, Inf, 15)]
)
def test_whole_rules_are_evaluated_at_once(lower, upper, rule):
    sizes = []
    result = integrate(lambda x: sizes.append(x.size) or dnorm(x), lower, upper)
    assert (
        len(sizes) - (upper - lower > 100) == result.subdivisions > 1
    )  # a wide range has its spot checks too
    sizes[0] -= 2 * (upper - lower <= 100)  # a point just inside each limit
    assert all(size % rule == 0 for size in sizes[: result.subdivisions])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: integrate(lambda x: 1 / x, -1, 1), "non-finite function value"),
        (lambda: integrate(lambda x: 1 / x, 0, 1), "maximum number of subdivisions"),
        (lambda: integrate(lambda x: 1 / x, 1, Inf), "'f'"),
        (lambda: integrate(lambda x: np.exp(720 - (x - 500.3) ** 2), 0, Inf), "non-finite function value"),
        (lambda: integrate(lambda x: x**150 * exp(-1.5 * x), 0, Inf), "non-finite function value"),
        (lambda: integrate(lambda x: np.sqrt(1 - x * x), -Inf, Inf), "non-finite function value"),
        (lambda: integrate(lambda x: np.exp(x) * dcauchy(x), 0, Inf), "non-finite function value"),
        (lambda: integrate(lambda p: p**1e5 / (1 - p) ** 1.5, 0, 1), "cannot integrate"),
        (lambda: integrate(dnorm, NaN, 1), "'lower'"),
        (lambda: integrate(dnorm, [0, 1], 2), "'lower'"),
        (lambda: integrate(dnorm, 0, 1, subdivisions=0), "'subdivisions'"),
        (lambda: integrate(dnorm, 0, 1, rel_tol=1e-20, abs_tol=0), "'abs_tol'"),
        (lambda: integrate(lambda x: [1, 2], 0, 1), "single number"),
        (lambda: integrate("dnorm", 0, 1), "needs a function"),
        (lambda: integrate(dnorm, 0, 1, reltol=1e-8), "Did you mean 'rel_tol'"),
        (lambda: integrate(lambda x, rate: x, 0, 1, rat=2), "Did you mean 'rate'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("limits", [(0, 3), (0, 500), (1, Inf), (-Inf, Inf)])
def test_an_integrand_that_writes_to_its_points_spoils_no_later_integral(limits):
    def overwriting(x):
        heights = dnorm(x, 1, 0.2)
        x *= 0
        return heights

    values = [integrate(f, *limits).value for f in (lambda x: dnorm(x, 1, 0.2), overwriting, overwriting)]
    assert values == [values[0]] * 3


def test_an_integral_that_all_but_underflows_is_no_failure():
    x, r = -38.54883980138545, 0.2
    density = lambda y: exp(-(x**2 - 2 * r * x * y + y**2) / (2 * (1 - r * r))) / (2 * pi * sqrt(1 - r * r))
    assert 0 <= integrate(density, -Inf, -0.25).value < 1e-320

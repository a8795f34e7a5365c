import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from tests.solvers.twins import assert_same_numbers, assert_same_print_out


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
    ],
)
def test_value_error_and_message_are_rs(r, code):
    assert_same_print_out(r, code)
    assert_same_numbers(r, code, rtol=1e-5)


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
    assert len(sizes) - (upper - lower > 100) == result.subdivisions > 1  # a wide range has its landmarks too
    assert all(size % rule == 0 for size in sizes[: result.subdivisions])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: integrate(lambda x: 1 / x, -1, 1), "non-finite function value"),
        (lambda: integrate(lambda x: 1 / x, 0, 1), "maximum number of subdivisions"),
        (lambda: integrate(lambda x: 1 / x, 1, Inf), "'f'"),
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


def test_cubature_finds_known_integrals():
    assert adaptIntegrate(lambda x: dnorm(x).prod(), c(-Inf, 0), c(Inf, Inf)).integral == pytest.approx(
        0.5, 1e-5
    )
    assert adaptIntegrate(lambda x, a: exp(a * x.sum()), [0] * 3, [1] * 3, a=1).integral == pytest.approx(
        (math.e - 1) ** 3, 1e-5
    )
    for vectorised in (False, True):
        both = adaptIntegrate(lambda x: x * x, c(0, 0), c(1, 2), fDim=2, vectorInterface=vectorised)
        assert both.integral == pytest.approx([2 / 3, 8 / 3])
        assert both.returnCode == 0


def test_cubature_says_when_it_ran_out_of_evaluations():
    disc = adaptIntegrate(lambda x: x @ x < 1, c(0, 0), c(1, 1), maxEval=5000)
    assert (disc.integral, disc.returnCode) == (pytest.approx(pi / 4, 0.01), 1)
    assert disc.functionEvaluations < 10_000


@pytest.mark.parametrize(
    ("f", "upper", "options", "message"),
    [
        (sum, [1], {}, "'upperLimit'"),
        (sum, [1, 1], {"tol": 0}, "'tol'"),
        (lambda x: x, [1, 1], {}, "'fDim'"),
        (lambda x: NaN, [1, 1], {}, "non-finite"),
    ],
)
def test_bad_cubature_is_named(f, upper, options, message):
    with pytest.raises(ValueError, match=message):
        adaptIntegrate(f, [0, 0], upper, **options)


def test_the_hypergeometric_function_recycles_and_has_its_closed_form():
    x = c(-3, -0.5, 0.2, 0.9)
    assert hyperg_2F1(1, c(1, 1), 2, x) == pytest.approx(-log(1 - x) / x)
    assert np.isnan(hyperg_2F1(1, 1, 2, 3))

"""gamma, beta, choose and their kin."""

import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import *
from tests.accuracy.reference import mp


def log_abs_gamma(x):
    return mp.re(mp.loggamma(x))


OF_ONE = {
    gamma: mp.gamma,
    lgamma: log_abs_gamma,
    factorial: mp.factorial,
    lfactorial: lambda x: log_abs_gamma(x + 1),
    digamma: mp.digamma,
    trigamma: lambda x: mp.psi(1, x),
}


@pytest.mark.parametrize("function", OF_ONE, ids=lambda function: function.__name__)
@pytest.mark.parametrize(
    "x", [-170.25, -20.3, -0.5, -1e-5, -1e-25, 1e-25, 0.3, 1.001, 2.5, 7.1, 33.3, 170.25]
)
def test_functions_of_one_number(function, x):
    assert function(x) == pytest.approx(float(OF_ONE[function](mp.mpf(x))), rel=2e-13, abs=0)


@given(st.floats(-6, 6), st.floats(-6, 6))
def test_beta(log_a, log_b):
    a, b = 10**log_a, 10**log_b
    assert beta(a, b) == pytest.approx(float(mp.beta(a, b)), rel=1e-12, abs=1e-305)
    assert lbeta(a, b) == pytest.approx(float(mp.log(mp.beta(a, b))), rel=1e-14, abs=2e-15)


def test_factorials_are_the_nearest_floats():
    assert list(factorial(range(171))) == [float(math.factorial(n)) for n in range(171)]
    assert factorial(171) == gamma(171.7) == gamma(1e300) == Inf


def test_choose_is_exact_where_a_float_can_be():
    for n in [*range(70), 200, 1000, 300_000, 2**27]:
        ks = [k for k in range(min(n, 70) + 1) if math.comb(n, k) <= 2**53]
        assert list(choose(n, ks)) == [math.comb(n, k) for k in ks]
    assert choose(0.1 * 30, 2) == 3


@pytest.mark.parametrize("n", [-50.5, -7, -1, -1e-20, 1e-20, 0.5, 20.25, 33.5, 100, 1000, 1e6 + 0.5])
@pytest.mark.parametrize("k", [1, 2, 7, 40, 41])
def test_choose_takes_any_real_n(n, k):
    exact = mp.fprod((mp.mpf(n) - i) / (i + 1) for i in range(k))
    assert choose(n, k) == pytest.approx(float(exact), rel=2e-13, abs=0)
    assert lchoose(n, k) == pytest.approx(float(mp.log(abs(exact))), rel=1e-13, abs=1e-15)


@pytest.mark.parametrize("function", [choose, lchoose])
def test_a_fractional_k_is_rounded_with_a_warning(function):
    with pytest.warns(RWarning, match=r"'k' \(2.40\) must be integer, rounded to 2"):
        assert function(5, 2.4) == function(5, 2)


@pytest.mark.parametrize(
    "call",
    [
        *(f"{function.__name__}(c(-Inf, -2, -1, 0, 1, Inf, NaN))" for function in OF_ONE),
        *(f"{name}(c(0, 0, Inf, 2, -1, NaN), c(0, Inf, Inf, Inf, 2, 1))" for name in ("beta", "lbeta")),
        *(f"{name}(c(4, 4, 4, 0, -3, Inf, 3), c(-1, 0, 6, 0, 0, 1, NaN))" for name in ("choose", "lchoose")),
    ],
)
def test_poles_and_limits_are_rs(r, call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        values = eval(call, vars(rstyle).copy())
    expected = r.value(f"c({call}, tryCatch({{{call}; 0}}, warning = \\(w) 1))")
    np.testing.assert_allclose([*values, len(caught)], expected, rtol=1e-14)

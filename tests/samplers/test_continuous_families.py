"""Every sampler draws R's numbers, and leaves the stream where R leaves it."""

import numpy as np
import pytest

import rstyle
from rstyle import *

# Each call is the same text in R and in Python. Vector parameters walk through the regimes.
CALLS = [
    "rnorm(8, c(1, Inf, -3), c(2, 0, 1, 1))",
    "rlnorm(6, c(1, -Inf), c(0.5, 0, 2))",
    "runif(6, c(-2, 3), c(3, 3, 8))",
    "rexp(6, c(1, 0.3, Inf))",
    "rcauchy(6, c(1, Inf, 0), c(2, 0))",
    "rlogis(8, c(1, Inf, 0), c(2, 0, -1, 1))",
    "rweibull(6, c(0.5, 4, 1), c(2, 0))",
    "rgamma(14, c(0, 0.05, 0.7, 2.5, 9, 500, Inf), c(2, 0.3))",
    "rgamma(9, c(0.4, 3, 20), scale=c(2, 0, Inf, 1))",
    "rgamma(2, 2.5)",
    "rchisq(8, c(0, 0.8, 3, 50))",
    "rchisq(9, c(0, 0.8, 3), c(0, 2.5, 40, 1))",
    "rbeta(12, c(0.4, 2.5, 0, Inf), c(0.6, 8.5, 0))",
    "rbeta(6, c(0.4, 2.5), 3, c(0, 4, 30))",
    "rt(8, c(0.5, 3, 40, Inf))",
    "rt(6, c(1.5, 20), c(-1, 0, 3))",
    "rf(9, c(0.7, 5, Inf), c(3, Inf, 20, 1))",
    "rf(6, c(0.7, 5), 8, c(0, 2, 30))",
    "rt(1, 5, 2)",
    "rt(4, c(1e300, 1e-300))",
    "rf(4, c(1e300, 3), c(4, 1e300))",
    "rbeta(c(7, 7, 7), 2, 3, 1)",
]
INVALID_CALLS = [
    "rnorm(4, 0, c(1, -1, Inf))",
    "rlnorm(3, c(0, NaN))",
    "runif(4, 0, c(1, -1, Inf))",
    "rexp(4, c(1, 0, -1))",
    "rcauchy(4, 0, c(1, -1, Inf))",
    "rlogis(3, 0, c(1, Inf))",
    "rweibull(4, c(1, 0, Inf))",
    "rgamma(3, c(1, -1))",
    "rchisq(4, c(1, -1, Inf))",
    "rchisq(4, 2, c(1, -1, Inf))",
    "rbeta(3, c(1, -1), 2)",
    "rt(4, c(1, 0, -1))",
    "rf(4, c(1, 0, -1), 2)",
]


def assert_same_stream(r, call):
    set_seed(2718)
    draws = c(eval(call, vars(rstyle).copy()), runif(1))
    np.testing.assert_allclose(draws, r.value(f"set.seed(2718); c({call}, runif(1))"), rtol=1e-13)


@pytest.mark.parametrize("call", CALLS)
def test_draws_are_rs(r, call):
    assert_same_stream(r, call)


@pytest.mark.parametrize("call", INVALID_CALLS)
def test_an_invalid_parameter_warns_and_consumes_nothing(r, call):
    with pytest.warns(RWarning, match="NAs produced"):
        assert_same_stream(r, call)


def test_inversion_normals_have_rs_very_bits(r):
    set_seed(1)
    assert list(rnorm(40)) == list(r.value("set.seed(1); rnorm(40)"))

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rstyle import *


def test_the_hypergeometric_function_recycles_and_has_its_closed_form():
    x = c(-3, -0.5, 0.2, 0.9)
    assert hyperg_2F1(1, c(1, 1), 2, x) == pytest.approx(-log(1 - x) / x)
    assert np.isnan(hyperg_2F1(1, 1, 2, 3))


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        ((50, 50, 100, 0.91), 6.055444016000013e18),
        ((30, 30, 60, 0.91), 198662567204.16367),
        ((25, 80.5, 110, 0.97), 1.4148091913067454e17),
        ((1, 1, 2, 1 - 2**-40), 40 * log(2) / (1 - 2**-40)),
        ((1, 1, 2, -1e9), log1p(1e9) / 1e9),
        ((1, 1, 5000, 1), 4999 / 4998),
        ((1, 1, 2, 1), Inf),
        ((-2, 1, 3, 5), 11 / 6),
        ((-1, 2, 1, 0.5), 0),
    ],
)
def test_known_values(arguments, value):
    assert hyperg_2F1(*arguments) == pytest.approx(value, rel=1e-11)


@pytest.mark.parametrize(("a", "b", "x"), [(25, 82, -372), (12, 205, -2)])
def test_whole_parameters_that_make_a_polynomial_times_a_power(a, b, x):
    polynomial = sum(math.comb(a - 1, n) * math.comb(b - 1, n) * x**n for n in range(a))
    assert hyperg_2F1(a, b, 1, x) == pytest.approx(polynomial / (1 - x) ** (a + b - 1), rel=1e-11, abs=0)


parameters = st.integers(-600, 1200).map(lambda eighths: eighths / 8)


@given(parameters, parameters, parameters, st.floats(-0.9, 0.9))
def test_it_is_the_sum_of_its_series(a, b, c, x):
    assume(c > 0 or c % 1)
    with mp.workdps(600):
        term = total = mp.mpf(1)
        n = 0
        while n < 300 or mp.fabs(term) > mp.fabs(total) * 1e-20:
            term = term * (a + n) * (b + n) * x / (c + n) / (n + 1)
            total, n = total + term, n + 1
    assert hyperg_2F1(a, b, c, x) == pytest.approx(float(total), rel=1e-11, abs=1e-300)


def test_huge_parameters_are_refused_only_where_the_series_fails():
    assert hyperg_2F1(1, 1e6, 1e6, 0.5) == pytest.approx(2)
    with pytest.raises(ValueError, match="at most 2,000"):
        hyperg_2F1(1e6, -1e6, 3, 0.5)

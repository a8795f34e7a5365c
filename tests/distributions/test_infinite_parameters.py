"""An infinite parameter gives the limiting distribution, and not that of the largest float."""

import sys

import numpy as np
import pytest

from rstyle import *

LARGEST = sys.float_info.max
COUNTS = [0, 3, 1e20, 1e295, 1e305, LARGEST]


def test_no_count_of_failures_comes_before_endless_successes():
    assert (dnbinom(COUNTS, Inf, 0.5) == 0).all()
    assert (dnbinom(COUNTS, Inf, 0.9, log=True) == -Inf).all()
    assert list(dnbinom([0, 1], Inf, 1)) == [1, 0]


@pytest.mark.parametrize("mu", [0, 1e-300, 2.5, 1e20, 1e305, LARGEST])
def test_the_negative_binomial_of_infinite_size_is_poisson(mu):
    same = np.testing.assert_array_equal
    same(dnbinom(COUNTS, Inf, mu=mu, log=True), dpois(COUNTS, mu, log=True))
    for mode in ({}, {"lower_tail": False, "log_p": True}):
        same(pnbinom(COUNTS, Inf, mu=mu, **mode), ppois(COUNTS, mu, **mode))
        p = [-0.1, -1e300] if mode else [0, 0.3, 1]
        same(qnbinom(p, Inf, mu=mu, **mode), qpois(p, mu, **mode))


def test_a_binomial_size_near_the_largest_float_is_not_cut():
    assert dbinom([0, 2], 1.7e308, 1e-307) == pytest.approx(dpois([0, 2], 17), rel=1e-12)

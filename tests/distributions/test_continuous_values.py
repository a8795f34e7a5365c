"""True values where a formula's parts overflow, underflow or cancel. R is wrong at some of them."""

import math

import pytest

import rstyle
from rstyle import *
from tests.accuracy import reference
from tests.accuracy.cases import in_mode
from tests.accuracy.reference import mp

POINTS = [
    ("norm", -38.5e-200, 0, 1e-200),
    ("lnorm", 1e-250, 0, 14),
    ("exp", 1e-250, 1e-150),
    ("exp", 8e-198, 1e200),
    ("cauchy", -1e250, 0, 1e-150),
    ("logis", -8e-198, 0, 1e-200),
    ("logis", 0.01, 0, 1),
    ("weibull", 1e-200, 3, 1),
    ("weibull", 12.79115257, 80.878094, 11.849577),
    ("weibull", 1e-250, 0.01, 1e150),
    ("weibull", 1e250, 0.001, 1e-150),
    ("gamma", 1e-250, 0.01, 1e-150),
    ("gamma", 1e-250, 7, 1e-150),
    ("gamma", 1e-70, 5, 1),
    ("gamma", 0.9901, 1e-15, 1),
    ("gamma", 1e15, 3, 1),
    ("chisq", 1e5, 1e4),
    ("beta", 1e-70, 5, 6),
    ("beta", 0.4128, 3.3e8 + 0.1, 4.7e8),
    ("beta", 0.97982, 198241, 35.5558),
    ("beta", 3e-200, 2.5, 1e200),
    ("beta", 0.2, 0.05, 0.08),
    ("beta", 0.9, 0.5, 0.6),
    ("beta", 0.3, 0.7, 3),
    ("t", -1e250, 5),
    ("t", 1e200, 0.01),
    ("t", -3, 1e15),
    ("t", -40, 1e5),
    ("t", -1e5, 2),
    ("t", -1e200, 1),
    ("f", 1.65e-20, 1, 10),
    ("f", 5e21, 0.1, 0.2),
    ("f", 1e-295, 1, 1e12),
    ("f", 1e295, 1e12, 1),
    ("f", 1.005, 5e5, 5e5),
]


@pytest.mark.parametrize("point", POINTS, ids=str)
def test_true_values(point):
    family, x, *parameters = point
    d, p, q = (getattr(rstyle, letter + family) for letter in "dpq")
    with mp.workdps(260):
        density, lower, upper = getattr(reference, family)(*map(mp.mpf, point[1:]))
    assert d(x, *parameters) == pytest.approx(float(density), rel=1e-12, abs=1e-305)
    assert d(x, *parameters, log=True) == pytest.approx(float(mp.log(density)), rel=1e-12)
    for lower_tail in (True, False):
        for log_p in (False, True):
            mode = {"lower_tail": lower_tail, "log_p": log_p}
            expected = float(in_mode(lower, upper, **mode))
            assert p(x, *parameters, **mode) == pytest.approx(expected, rel=1e-12, abs=1e-305)
            if abs(expected) > 1e-300 and expected < 0.9:
                assert q(expected, *parameters, **mode) == pytest.approx(x, rel=1e-11, abs=0)


def test_the_uniforms_small_tails_keep_their_digits():
    assert punif(1e-20, lower_tail=False, log_p=True) == -1e-20
    assert qunif(1e-20, -1, 0, lower_tail=False) == qunif(-1e-20, -1, 0, log_p=True) == -1e-20
    assert qunif(-50, log_p=True) == math.exp(-50)


def test_infinite_degrees_of_freedom_are_the_limit():
    for function, first in [(df, 1.3), (pf, 1.3), (qf, 0.2)]:
        assert function(first, 4, Inf) == pytest.approx(function(first, 4, 1e200), rel=1e-13)
        assert function(first, Inf, 4) == pytest.approx(function(first, 1e200, 4), rel=1e-13)


def test_quantiles_beyond_the_floats_are_zero_or_infinite():
    assert qgamma(0.5, 1e-5) == qbeta(0.5, 1e-5, 2) == qf(-1e5, 2, 3, log_p=True) == 0
    assert qt(0.9, 1e-5) == qf(0.9, 2, 1e-5) == Inf


@pytest.mark.parametrize("shape", [5e-324, 1e-323, 3e-323])
def test_a_subnormal_shape_gives_a_probability(shape):
    x = seq(0.05, 0.95, by=0.05)
    assert all(pbeta(x, shape, 1, lower_tail=False) >= 0)
    assert all(pgamma(2 * x, shape, lower_tail=False) >= 0)

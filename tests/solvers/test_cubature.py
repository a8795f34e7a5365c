import math

import pytest

from rstyle import *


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


SIDES = [(-Inf, 0), (0, Inf), (-Inf, Inf), (-1, 2), (0.5, -Inf), (Inf, 0.5), (2, -1), (Inf, Inf)]


@pytest.mark.parametrize("first", SIDES)
@pytest.mark.parametrize("second", [None, (-Inf, 0), (Inf, -1)])
def test_limits_may_be_infinite_or_reversed(first, second):
    lower, upper = zip(*filter(None, [first, second]), strict=True)
    found = adaptIntegrate(lambda x: dnorm(x, 1).prod(axis=0), lower, upper, vectorInterface=True)
    assert found.integral == pytest.approx(prod(pnorm(upper, 1) - pnorm(lower, 1)), rel=1e-5)


@pytest.mark.parametrize(
    ("f", "lower", "upper", "volume"),
    [
        (lambda p: p**300 * (1 - p) ** 700, 0, 1, beta(301, 701)),
        (dnorm, 0, 20000, 0.5),
        (lambda x: 1 + dexp(x, 1e5), 0, 1, 2),
        (lambda p: dbinom(3e5, 1e6, p[0]) * dbinom(3, 1e4, p[1]), c(0, 0), c(1, 1), 1 / 1000001 / 10001),
        (lambda x: dnorm(x[0], 0.5001, 1e-4) * dnorm(x[1], 0.5, 1e-4), c(0, 0), c(1, 1), 1),
        (lambda x: dnorm(x[0], 500) * dnorm(x[1], -37.2, 0.01), c(0, -Inf), c(Inf, Inf), 1),
        (lambda x: dnorm(x[0], 100) * dnorm(x[1], x[0], 0.3), c(-Inf, -Inf), c(Inf, Inf), 1),
        (lambda x: 1e-30 * dnorm(x, 20).prod(axis=0), [-Inf] * 3, [Inf] * 3, 1e-30),
        (lambda x: 0 * x[0], c(0, 0), c(1, Inf), 0),
    ],
)
def test_a_small_or_peaked_integral_is_right(f, lower, upper, volume):
    found = adaptIntegrate(f, lower, upper, vectorInterface=True)
    assert found.integral == pytest.approx(volume, rel=0.01, abs=0)


def test_each_value_may_have_its_own_peak():
    assert adaptIntegrate(lambda x: dnorm(x, c(0, 800)), -Inf, Inf, fDim=2).integral == pytest.approx([1, 1])

"""Draws have the true distribution at extreme parameters, where some of R's do not."""

import numpy as np
import pytest

from rstyle import Inf, RWarning, rbinom, rmultinom, rnbinom, set_seed
from rstyle.rng.samplers.binomial import binomial_setup
from rstyle.rng.samplers.hypergeometric import hypergeometric_setup
from tests.laws.families import FAMILIES, Law
from tests.laws.test_draws import assert_draws_fit


@pytest.mark.parametrize(
    ("stem", "parameters"),
    [
        ("binom", (2e9, 0.5)),
        ("binom", (2e9, 0.9)),
        ("beta", (1e17, 2e17)),
        ("beta", (2, 1e17)),
        ("beta", (0.5, 1e17)),
        ("gamma", (1e20, 1)),
        ("pois", (1e15,)),
        ("hyper", (2e9, 2e9, 1e9)),
        ("nbinom", (1e15, 0.5)),
        ("geom", (1e-13,)),
        ("t", (0.005,)),
        ("f", (0.01, 0.01)),
    ],
)
def test_draws_fit_p_at_extreme_parameters(stem, parameters):
    family = next(each for each in FAMILIES if each.stem == stem)
    set_seed(1)
    assert_draws_fit(Law(family, dict(zip(family.ranges, parameters, strict=True))))


@pytest.mark.parametrize(
    ("stem", "parameters"), [("t", (0.003, 1)), ("f", (0.002, 0.003, 0.5)), ("beta", (0.001, 0.002, 0.5))]
)
def test_noncentral_draws_fit_p_where_a_chi_squared_underflows(stem, parameters):
    family = next(each for each in FAMILIES if each.stem == stem and "ncp" in each.ranges)
    set_seed(1)
    assert_draws_fit(Law(family, dict(zip(family.ranges, parameters, strict=True))))


def test_a_huge_binomial_variance_is_true():
    set_seed(1)
    assert rbinom(40_000, 2e9, 0.5).var() == pytest.approx(5e8, rel=0.03)
    assert np.var(rmultinom(40_000, 2e9, [1, 1])[0]) == pytest.approx(5e8, rel=0.03)


def test_a_rare_count_keeps_its_chance():
    """These are too rare to show in a sample, so the chance that inversion starts from is read."""
    assert 1 - binomial_setup(2e9, 1e-17).mass_at_zero == pytest.approx(2e-8, rel=0.01)
    assert 1 - hypergeometric_setup(1.0, 1.9e9, 2e4).mass_at_zero == pytest.approx(2e4 / 1.9e9, rel=0.01)


def test_endless_failures_cannot_be_counted():
    with pytest.warns(RWarning, match="NAs produced"):
        assert np.isnan(rnbinom(1, Inf, 0.5))
    assert rnbinom(1, Inf, 1) == 0

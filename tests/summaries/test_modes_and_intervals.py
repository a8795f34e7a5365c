"""Modes and highest-density intervals. The literal answers are from modeest and coda under R 4.5."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *

X = [1, 2, 2.2, 2.3, 5, 9, 9.5, 3.1, 2.9, 4.4]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"method": "hsm"}, 2.25),
        ({"method": "venter"}, 2.55),
        ({"method": "shorth"}, 2.5),
        ({"method": "shorth", "k": 2}, 2.166667),
        ({"method": "grenander", "bw": 0.4, "p": 2}, 2.615903),
        ({"method": "meanshift"}, 2.497692),
        ({"method": "meanshift", "bw": 0.3}, 2.194788),
        # modeest's own "parzen" stops on a grid point, 2.494; its "meanshift" reaches the same peak exactly.
        ({"method": "parzen"}, 2.497692),
        ({"method": "parzen", "bw": 0.3}, 2.194788),
    ],
)
def test_modes_are_modeest_s(settings, expected):
    mode = mlv(X, **settings)
    assert mode == mode.M == pytest.approx(expected, rel=3e-7)
    assert repr(mode) == repr(np.float64(mode))


def test_tied_halves_warn():
    with pytest.warns(RWarning, match="multimodal"):
        assert mlv(seq(1, 20), method="hsm") == 10


def test_the_method_by_default():
    with pytest.warns(RWarning, match="shorth"):
        assert mlv(X) == 2.5
    assert mlv([1, 2, 2]).M == 2
    assert mlv(["b", "a", "b", None], na_rm=True).tolist() == ["b"]
    assert list(mlv(factor(["u", "v", "v"]))) == ["v"]


@given(st.lists(st.integers(-50, 50), min_size=1, max_size=30), st.floats(0.05, 1))
def test_the_half_sample_mode_lies_within_the_data(x, bw):
    assert min(x) <= mlv(x, bw, "hsm", tie_limit=1) <= max(x)


def test_hpd_intervals_are_coda_s():
    assert (
        str(HPDinterval(as_mcmc(X), 0.75))
        == '     lower upper\nvar1     2   9.5\nattr(,"Probability")\n[1] 0.8'
    )
    both = HPDinterval(cbind(a=X, b=np.square(X)))
    assert (both.tolist(), both.dimnames[0], both.Probability) == ([[1, 9.5], [1, 90.25]], ["a", "b"], 0.9)


@given(st.lists(st.integers(0, 1000), min_size=2, max_size=30, unique=True), st.floats(0.1, 0.99))
def test_no_shorter_interval_holds_as_many_draws(x, mass):
    lower, upper = hdi([*x, NA], mass)
    held = lambda a, b: sum(a <= value <= b for value in x)
    assert held(lower, upper) > mass * len(x)
    assert all(held(a, a + upper - lower - 1) <= mass * len(x) for a in x)


def test_the_hdi_of_a_distribution_has_its_mass_and_level_ends():
    ends = hdi(qbeta, 0.9, shape1=3, shape2=9)
    assert np.diff(pbeta(ends, 3, 9)) == pytest.approx(0.9)
    assert dbeta(ends["lower"], 3, 9) == pytest.approx(dbeta(ends["upper"], 3, 9), rel=1e-5)


def test_draws_and_their_density_give_the_distribution_s_hdi():
    draws, truth = qnorm(ppoints(2000)), [-1.96, 1.96]
    assert hdi(density(draws, bw=0.05)).tolist() == pytest.approx(truth, abs=0.03)
    assert hdi(cbind(a=draws, b=draws + 1))[:, "a"].tolist() == pytest.approx(truth, abs=0.01)
    with pytest.warns(RWarning, match="not one interval"):
        hdi(density(c(draws, draws + 20), bw=0.5))


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: mlv([1, NA], method="hsm"), "missing"),
        (lambda: mfv([1, NA]), "missing"),
        (lambda: mlv(X, 0.5, "mfv"), "'bw'"),
        (lambda: mlv([], method="hsm"), "'x'"),
        (lambda: mlv(X, 2, "hsm"), "'bw'"),
        (lambda: mlv(X, method="venter", k=10), "'k'"),
        (lambda: mlv(X, method="grenander"), "'p'"),
        (lambda: mlv(X, method="hsm", tie_act="min"), "'tie_action'"),
        (lambda: mlv(X, method="lientz"), "'method'"),
        (lambda: HPDinterval(1), "'obj'"),
        (lambda: HPDinterval(X, 95), "'prob'"),
        (lambda: hdi(X, credmass=0.5), "'credMass'"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises((ValueError, TypeError), match=named):
        call()

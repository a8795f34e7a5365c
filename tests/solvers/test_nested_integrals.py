"""Integrals within integrals: they keep every promise, at a bounded cost."""

import functools

import numpy as np
import pytest

from rstyle import *
from rstyle.engine.tiers import forced
from rstyle.jit.auto import hot, objectives


def within_another(f, *limits, **settings):
    """The result of an integral that an outer integrand takes."""
    found = []
    integrate(lambda x: (found or found.append(integrate(f, *limits, **settings)), x)[1], 0, 1)
    return found[0]


def counted(f, sizes):
    return lambda x: sizes.append(x.size) or f(x)


def test_the_range_of_a_normal_sample_takes_few_values():
    sizes = []

    def density(w, n=5):
        f = lambda x: dnorm(x) * dnorm(x + w) * (pnorm(x + w) - pnorm(x)) ** (n - 2)
        return n * (n - 1) * integrate(counted(f, sizes), -Inf, Inf, rel_tol=1e-8).value

    mean_range = integrate(lambda w: w * sapply(w, density), 0, Inf, rel_tol=1e-6).value
    assert mean_range == pytest.approx(2.325928947281, rel=1e-6)
    assert len(sizes) < 2500
    assert sum(sizes) < 250_000


def test_ragged_inner_tails_do_not_set_off_an_outer_scan():
    def entropy(z):
        inner = lambda at: integrate(lambda x: dgamma(x, 2, 2) * dnorm(at - x), 0, Inf, rel_tol=1e-9).value
        density = sapply(z, inner)
        return ifelse(density > 0, -density * log(density), 0)

    sizes = []
    assert integrate(counted(entropy, sizes), -Inf, Inf).value == pytest.approx(1.615604, rel=1e-5)
    assert sum(sizes) < 500


@pytest.mark.parametrize("centre", np.geomspace(1.7e-6, 3.1e9, 40) * np.resize([1, -1], 40))
def test_an_inner_peak_of_a_thousandth_of_its_distance_is_found(centre):
    hidden = str(centre)  # so that it is none of the function's numbers
    found = within_another(lambda x: dnorm(x, float(hidden), abs(float(hidden)) / 1000), -Inf, Inf)
    assert found.value == pytest.approx(1, rel=0.01)


def test_an_inner_scan_looks_at_the_functions_numbers():
    found = within_another(lambda x: dnorm(x, 0.3, 1e-3) + dnorm(x, 700, 30), -Inf, Inf)
    assert found.value == pytest.approx(2, rel=0.01)


def test_a_smooth_peak_is_integrated_in_a_few_calls():
    sizes = []
    found = within_another(counted(lambda x: dnorm(x, 500, 5), sizes), -Inf, Inf, rel_tol=1e-10)
    assert found.value == pytest.approx(1, rel=1e-10)
    assert len(sizes) < 10


@pytest.mark.parametrize("centre", [0, 300])  # R misses the second
def test_a_tight_tolerance_holds_across_a_jump_in_the_outer_integrand(centre):
    inner = lambda x: integrate(lambda y: dnorm(y, centre + x), -Inf, Inf, rel_tol=1e-10).value
    found = integrate(lambda x: sapply(x, inner) * (1 + (x > 0.5003)), 0, 1, rel_tol=1e-8)
    assert found.value == pytest.approx(2 - 0.5003, rel=1e-8)


def test_unchecked_inner_integrals_that_are_remembered_overrule_nothing():
    inner = functools.cache(lambda x: integrate(lambda y: dnorm(y, 300 + x), -Inf, Inf).value)
    found = integrate(lambda x: sapply(x, lambda at: inner(float(at))), 0, 1, rel_tol=1e-8)
    assert found.value == pytest.approx(1)


def moment(power):
    return lambda x: abs(x + 1e-3) ** power * dnorm(x, 1, 2)


@pytest.mark.parametrize("limits", [(-1, 3), (0, 2000), (0, Inf), (-Inf, 1), (-Inf, Inf)])
def test_compiled_checks_give_the_interpreters_result(monkeypatch, limits):
    results = lambda: [list(integrate(moment(k), *limits, rel_tol=1e-7)) for k in (3.0, 4.0)]
    monkeypatch.setattr(hot, "mode", "off")
    expected = results()
    monkeypatch.setattr(hot, "mode", "always")
    with forced("compiled"):
        results()  # in which the machine learns its types
        assert results() == expected


def test_a_function_that_proved_slow_on_the_machine_is_tried_again(monkeypatch):
    monkeypatch.setattr(hot, "mode", "auto")
    f = lambda x: x + 1
    site = hot.site_of(f, 0, 0, (), True)
    site.note(1, 1e-5)
    site.ready(f)
    site.gain(-1.5 * hot.ALLOWANCE)
    assert not site.seconds_per_turn
    for _ in range(1024):
        objectives.quickened(f, f, (), {})
    assert site.seconds_per_turn

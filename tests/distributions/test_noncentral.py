"""The noncentral families and the studentized range, at their edges and far outside the usual ranges."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import *
from tests.accuracy.cases import cases_at
from tests.accuracy.libraries import rstyle_scalars
from tests.laws.families import FAMILIES, Law


def close(value, rel=1e-10):
    return pytest.approx(value, rel=rel, abs=0)


def call_both(r, name, *arguments):
    texts = [f"c({', '.join(map(str, np.ravel(each)))})".replace("inf", "Inf") for each in arguments]
    return getattr(rstyle, name)(*arguments), r.value(f"{name}({', '.join(texts)})")


@pytest.mark.parametrize(
    "call",
    [
        ("dchisq", [-1, 0, 1, Inf], 0, 2),
        ("dchisq", [-1, 0, 1, Inf], 0, 0),
        ("dchisq", 0, [1, 2, 3], 2),
        ("pchisq", [-1, 0, 1, 30, Inf], 0, 2),
        ("pchisq", [-1, 0, 1, Inf], 0, 0),
        ("qchisq", [0, 0.5, 1], 0, 2),
        ("dbeta", [-1, 0, 0.5, 1, 2], 1, 1, 2),
        ("dbeta", [0, 1], [0.5, 0.5, 2, 2], [0.5, 0.5, 2, 2], 2),
        ("df", [-1, 0, 0, 0, 1], [2, 1, 2, 3, 2], 3, 2),
        ("df", [0.1, 1, 5], [Inf, 3, Inf], [3, Inf, 8], 2),
        ("pf", [0, 1, 5, Inf], 3, Inf, 2),
        ("qf", [0, 0.5, 0.99, 1], 3, Inf, 2),
        ("dt", [-Inf, -1, 0, 1, Inf], 3, 2),
        ("dt", [-1, 0, 1], Inf, 2),
        ("dt", [1, Inf], 3, Inf),
        ("pt", [-Inf, -1, 0, 1, Inf], 3, Inf),
        ("pt", [-Inf, -1, 0, 1, Inf], 3, -Inf),
        ("pt", [-1, 0, 1], Inf, 2),
        ("qt", [0, 0.01, 0.5, 1], Inf, 2),
        ("qt", [0, 0.5, 1], 3, -Inf),
        ("ptukey", [-1, 0, 1, 3, 5, Inf], 3, 12),
        ("ptukey", 3, [2, 2.5, 3], [Inf, 20, 20], [1, 1, 2]),
        ("qtukey", [0, 0.9, 1], 5, 30),
    ],
    ids=str,
)
def test_the_edges_agree_with_r(r, call):
    ours, theirs = call_both(r, *call)
    assert np.ravel(ours) == close(theirs, rel=1e-7)  # R's own values are good to about eight digits


@pytest.mark.parametrize(
    "call",
    [
        ("dchisq", 1, [Inf, 2, 2, -1], [2, Inf, -1, 2]),
        ("pbeta", 0.5, [0, 1, Inf, 1, 1], [1, 0, 1, Inf, 1], [2, 2, 2, 2, Inf]),
        ("pf", 1, [Inf, 0, 3, 3], [Inf, 3, 3, 3], [2, 2, Inf, -1]),
        ("pt", 1, [0, -1], 2),
        ("ptukey", 3, [1, 2, 3, Inf], [5, 1.9, 5, 5], [1, 1, 0.5, 1]),
    ],
    ids=str,
)
def test_invalid_parameters_give_nan_and_a_warning_as_in_r(r, call):
    with pytest.warns(RWarning, match="NaNs produced"):
        ours, theirs = call_both(r, *call)
    assert np.isnan(ours).all() and np.isnan(theirs).all()


@pytest.mark.parametrize(
    ("name", "x", "parameters"),
    [
        ("t(ncp)", 40, (5, 37.7)),  # R gives 0.5094 for 0.4879
        ("t(ncp)", -1, (8, 8.27)),
        ("t(ncp)", 2, (36950, 38.56)),
        ("t(ncp)", 1e200, (1, 3)),  # t^2 overflows
        ("t(ncp)", -1e200, (0.7, 5)),
        ("t(ncp)", 1e-200, (4, 3)),
        ("t(ncp)", 0.02, (0.05, 2)),
        ("t(ncp)", 4, (0.01, 3)),  # the median is far beyond ncp
        ("t(ncp)", -3, (1e12, 4)),
        ("t(ncp)", 310, (50, 300)),
        ("chisq(ncp)", 1500, (2, 1000)),
        ("chisq(ncp)", 0.001, (0.001, 0.01)),
        ("chisq(ncp)", 40, (1e-20, 3)),
        ("chisq(ncp)", 1e-250, (3, 1e3)),
        ("chisq(ncp)", 22000, (3, 21000)),
        ("beta(ncp)", 0.6, (1e-20, 1e-25, 120)),  # the term J = 0 is a second peak
        ("beta(ncp)", 0.9999, (3, 2, 21000)),
        ("f(ncp)", 1e305, (50, 0.01, 3)),  # the odds overflow
        ("f(ncp)", 1e-299, (0.1, 1e12, 3)),
        ("tukey", 20, (2, 34, 1)),
        ("tukey", 1e-12, (3, 5, 1)),
        ("tukey", 0.01, (2.5, 1e6, 1.5)),
        ("tukey", 1e30, (4, 2, 3)),
        ("tukey", 7, (1000, 3, 1)),
        ("tukey", 9, (10, 50, 1e6)),
    ],
    ids=str,
)
def test_hard_places_match_mpmath(name, x, parameters):
    family = next(family for family in FAMILIES if family.name == name)
    cases = list(cases_at(Law(family, dict(zip(family.ranges, parameters, strict=True))), x))
    for case, got in zip(cases, rstyle_scalars(cases), strict=True):
        assert case.error(got) < 1e-10, f"{case} is {got!r}, not {case.expected!r}"


@given(st.integers(5, 14), st.integers(-30, 30))
def test_a_huge_ncp_keeps_its_digits(power, score):
    """With one degree of freedom, the square root of the variable is all but normal."""
    mu = 2.0**power + 30  # so that the squares are exact
    z = mu + score
    assert pchisq(z * z, 1, mu * mu, log_p=True) == close(pnorm(score, log_p=True))
    assert dchisq(z * z, 1, mu * mu) == close(dnorm(score) / (2 * z))


@pytest.mark.parametrize("ncp", [1e14, 1e25, 1e40, 1e150, 1e300])
def test_an_absurd_ncp_gives_the_limit(ncp):
    root = math.sqrt(ncp)
    assert pchisq(ncp, 1, ncp) == close(0.5, rel=1e-7)  # the next float after ncp changes it by more
    assert dchisq(ncp, 1, ncp) == close(dnorm(0) / (2 * root), rel=1e-7)
    assert pchisq(4 * ncp, 1, ncp, lower_tail=False, log_p=True) == close(pnorm(-root, log_p=True))
    assert pf(ncp / 2, 3, 5, ncp) == close(pchisq(10 / 3, 5, lower_tail=False))
    assert df(ncp / 2, 3, 5, ncp) == close(dchisq(10 / 3, 5) * 20 / 3 / ncp)
    assert pt(2 * ncp, 5, ncp) == close(pchisq(5 / 4, 5, lower_tail=False))
    assert qt(0.3, 5, -ncp) == close(-ncp / math.sqrt(qchisq(0.3, 5) / 5))


def test_an_infinite_df1_swamps_ncp():
    assert pf([0.1, 1, 30], Inf, 3, ncp=2) == close(pf([0.1, 1, 30], Inf, 3))


def test_with_no_degrees_of_freedom_the_quantile_is_zero_up_to_the_mass_there():
    assert list(qchisq([0.1, 0.36], 0, ncp=2)) == [0, 0]
    assert qchisq(0.64, 0, ncp=2, lower_tail=False) == 0
    assert pchisq(qchisq(0.37, 0, ncp=2), 0, ncp=2) == close(0.37)


@pytest.mark.parametrize("nu", [1e6, 1e18, 1e60, 1e300, Inf])
@pytest.mark.parametrize("q", [1e-100, 0.5, 3, 40, 1e8, 1e40])
def test_the_range_of_two_means_is_t_for_any_df(q, nu):
    mode = {"lower_tail": False, "log_p": True}
    assert ptukey(q, 2, nu, **mode) == close(pf(q * q / 2, 1, nu, **mode))


def test_the_median_of_t_with_no_shift_is_exactly_zero():
    assert qt(0.5, 3, ncp=0) == 0

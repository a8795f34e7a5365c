"""R's conventions at the edges: limits, degenerate and invalid parameters, and warnings."""

import itertools
import warnings

import numpy as np
import pytest

import rstyle
from rstyle import *

LOCATION_SCALE = [(0.7, 2), (0, 0), (Inf, 1), (-Inf, 2)]
PARAMETERS = {
    "norm": [*LOCATION_SCALE, (0, Inf)],
    "lnorm": [(0.7, 2), (0, 0), (Inf, 1)],
    "cauchy": [*LOCATION_SCALE, (0, Inf)],
    "logis": [*LOCATION_SCALE, (0, Inf)],
    "unif": [(0, 2), (1, 1), (2, 1), (0, Inf)],
    "exp": [(2,), (Inf,)],
    "weibull": [(0.6, 2), (1, 2), (3, 2), (1, Inf)],
    "gamma": [(0, 2), (0.6, 2), (1, 2), (6, 2), (2, 0)],
    "chisq": [(0,), (1,), (2,), (9,)],
    "beta": [(0.6, 1), (1, 3), (3, 0.5), (5, 6), (2, 0), (Inf, 2), (Inf, Inf)],
    "t": [(1.5,), (1,), (2,), (9,), (Inf,)],
    "f": [(2, 5), (3, 4), (3, Inf), (Inf, 5), (Inf, Inf)],
}
POINTS = [-Inf, -1, 0, 0.25, 0.5, 1, 2, Inf]
CALLS = [
    ("d", POINTS, {}),
    ("d", POINTS, {"log": True}),
    ("p", POINTS, {}),
    ("p", POINTS, {"lower_tail": False, "log_p": True}),
    ("q", [-1, 0, 0.25, 0.5, 0.8, 1], {}),
    ("q", [-Inf, -1, -0.1, 0, 1], {"lower_tail": False, "log_p": True}),
]


def in_r(values):
    return f"c({', '.join(str(value).replace('inf', 'Inf') for value in values)})"


def with_warning_flag(function, *arguments, **keywords):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return [*function(*arguments, **keywords), len(caught)]


@pytest.mark.parametrize(("family", "call"), list(itertools.product(PARAMETERS, CALLS)))
def test_edges_are_rs(r, family, call):
    letter, points, mode = call
    flags = "".join(f", {name.replace('_', '.')} = {str(value).upper()}" for name, value in mode.items())
    for parameters in PARAMETERS[family]:
        code = f"{letter}{family}({in_r(points)}, {in_r(parameters)[2:-1]}{flags})"
        expected = r.value(f"v <- {code}; c(signif(v, 13), tryCatch({{{code}; 0}}, warning = \\(w) 1))")
        got = with_warning_flag(getattr(rstyle, letter + family), points, *parameters, **mode)
        np.testing.assert_allclose(got, expected, rtol=2e-12, atol=1e-16, err_msg=code)


@pytest.mark.parametrize("family", PARAMETERS)
def test_an_invalid_parameter_gives_nan_even_at_the_ends(family):
    parameters = (*PARAMETERS[family][0][:-1], -1)
    for letter in "dpq":
        with pytest.warns(RWarning, match="NaNs produced"):
            assert np.isnan(getattr(rstyle, letter + family)([0, 0.5, 1], *parameters)).all()


def test_a_zero_shape_puts_the_betas_mass_at_an_end():
    assert list(pbeta([-1, 0, 0.5], 0, 3)) == [0, 1, 1]
    assert list(pbeta([-1, 0, 0.5, 1], 0, 0)) == [0, 0.5, 0.5, 1]
    assert list(dbeta([0, 0.5, 1], 0, 0)) == [Inf, 0, Inf]
    assert list(qbeta([0.3, 0.5, 0.8], 0, 0)) == [0, 0.5, 1]
    assert list(qbeta([0.3, 0.8], 0, 0, lower_tail=False)) == [1, 0]


def test_limits_where_r_gives_nan():
    assert df(Inf, 1, 3) == dexp(Inf, 0) == pgamma(0.5, Inf) == pchisq(1, Inf) == 0
    assert qgamma(0.5, Inf) == Inf


def test_gamma_takes_a_rate_or_a_scale():
    for function, first in [(dgamma, 1.5), (pgamma, 1.5), (qgamma, 0.3)]:
        assert function(first, 3, 4) == function(first, 3, scale=0.25) != function(first, 3)
        with pytest.warns(RWarning, match="'rate' or 'scale'"):
            assert function(first, 3, rate=4, scale=0.25) == function(first, 3, 4)
    for function in (dgamma, pgamma, qgamma, rgamma):
        with pytest.raises(ValueError, match="'rate' or 'scale'"):
            function(1, 3, rate=4, scale=2)
    with pytest.raises(TypeError, match="'rate'"):
        dgamma(1, 2, "3")


def test_familiar_values_are_exact():
    assert pnorm(0) == pt(0, 3) == pcauchy(0) == plogis(0) == qbeta(0.5, 5, 5) == 0.5
    assert qnorm(0.5) == qt(0.5, 3) == qcauchy(0.5) == qlogis(0.5) == 0
    assert qcauchy(0.75) == qt(0.75, 1) == dbeta(0.3, 1, 1) == 1


def test_ncp_selects_the_noncentral_law(r):
    for family, parameters in [("beta", "2, 3"), ("chisq", "4"), ("f", "3, 8"), ("t", "5")]:
        for letter in "dpq":
            call = f"{letter}{family}(0.4, {parameters}, 1.5)"
            assert eval(call, vars(rstyle).copy()) == pytest.approx(r.value(call)[0], rel=1e-7)

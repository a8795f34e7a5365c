import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.engine.tiers import forced
from tests.twins import assert_same_fields, assert_same_print_out, evaluate, in_r, numbers_in

BANANA = "f = lambda x: 100*(x[1] - x[0]*x[0])**2 + (1 - x[0])**2; "
SLOPE = "g = lambda x: c(-400*x[0]*(x[1] - x[0]*x[0]) - 2*(1 - x[0]), 200*(x[1] - x[0]*x[0])); "
RIPPLES = "f = lambda x: exp(x[0]) + exp(-x[0]*1.132) + cos(x[1]*3) + x[1]*x[1]/9; "
BOWL = "f = lambda x: (x[0] - 1)**4 + (x[1] - 2)**2 + x[2]*x[2] + x[0]*x[2]; "


@pytest.mark.parametrize(
    "code",
    [
        BANANA + "nlm(f, c(-1.2, 1), hessian=True)",
        BANANA + "nlm(f, c(-1.2, 1), typsize=c(2, 0.1), fscale=7, ndigit=9, stepmax=3, iterlim=8)",
        BANANA + "nlm(f, c(-1.2, 1), gradtol=0, steptol=0.01)",
        BOWL + "nlm(f, c(10, -3, 4))",
        "nlm(lambda x: abs(x[0] - 1) + 9.1*abs(x[1] + x[0]), c(-0.61, 2.37), iterlim=3)",
        "nlm(lambda x: 100*x - log(x), 1)",
        "nlm(lambda x: 11*x[0] - 5*log(x[0]) + x[1]**4 + x[1], c(2.69, 2.55), iterlim=3)",
        "nlm(lambda x: -x, 1)",
        "nlm(abs, 1)",
        BOWL + "nlm(f, c(3, 3, 3), stepmax=0)",
        "nlm(lambda x: x*x, 0)",
        BANANA + "optim(c(-1.2, 1), f, hessian=True)",
        BANANA + "optim(c(-1.2, 1), f, control=list_(maxit=24))",
        BANANA + "optim(c(0, 0), f, control=list_(alpha=1.2, beta=0.4, gamma=2.5, abstol=0.01))",
        BANANA
        + "optim(c(-1.2, 1), f, method='BFGS', hessian=True, control=list_(parscale=c(2, 0.3), fnscale=3))",
        BANANA + "optim(c(-1.2, 1), f, method='BFGS', control=list_(ndeps=c(1e-5, 1e-4), reltol=1e-4))",
        BANANA + "optim(c(-1.2, 1), f, method='BFGS', control=list_(maxit=0))",
        BANANA + SLOPE + "optim(c(-1.2, 1), f, g, method='BFGS')",
        BANANA + SLOPE + "optim(c(-1.2, 1), f, g, method='CG')",
        BANANA + SLOPE + "optim(c(-1.2, 1), f, g, method='CG', control=list_(type=2))",
        BANANA + SLOPE + "optim(c(-1.2, 1), f, g, method='L-BFGS-B', control=list_(maxit=3))",
        BANANA + "optim(c(0, 0), f, method='L-BFGS-B', lower=-1, upper=c(2, 0.5))",
        BANANA + "optim(c(0, 0), f, lower=c(2, 20), upper=c(3, 30))",
        BANANA + "set_seed(1); optim(c(-1.2, 1), f, method='SANN', control=list_(maxit=300, temp=5, tmax=7))",
        BANANA + "set_seed(1); optim(c(0, 0), f, lambda x: x + 0.1, method='SANN', control=list_(maxit=30))",
        BOWL + "optim(c(3, 3, 3), f, method='CG', control=list_(type=3))",
        RIPPLES + "optim(c(1.25, 1.82), f)",
        RIPPLES + "optim(c(1.25, 1.82), f, control=list_(maxit=17))",
        "optim(c(1, 1), lambda x: log(x[0]) + log(x[1]) - 30*x[0] - x[1], control=list_(fnscale=-1))",
        "optim(1, lambda x: (x - pi)**2)",
        "optim(c(1, 1), lambda x: (x[0] - 3)**2 + (x[1] - 3)**2)",  # vertices tie
        "optim(1, lambda x: x - log(3*x), method='Brent', lower=0, upper=5, hessian=True)",
        "set_seed(1); optim(c(1, 1), lambda x: runif(1), control=list_(beta=1))",
    ],
)
def test_the_path_ends_where_rs_does(r, code):
    assert_same_fields(r, code, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("start", ["c(-1.2, 1)", "c(2.3, -0.7)", "c(0.1, 3)", "c(-3, -4)", "c(5, 5)"])
@pytest.mark.parametrize("call", ["nlm(f, {})", "optim({}, f, method='BFGS')"])
def test_the_same_values_lead_to_rs_very_bits(r, call, start):
    code = "sq = lambda a: a*a; f = lambda x: 100*sq(x[1] - sq(x[0])) + sq(1 - x[0]); " + call.format(start)
    assert_same_fields(r, code, rtol=0)


@pytest.mark.compiles
@given(st.lists(st.floats(-3, 3), min_size=1, max_size=5))
def test_both_tiers_take_the_same_path(start):
    f = lambda x: (exp(x).cumsum() - 3 * x).sum() + abs(x[0] - 0.3)
    paths = []
    for tier in ("interpreted", "compiled"):
        with forced(tier), warnings.catch_warnings(action="ignore", category=RWarning):
            paths.append([numbers_in(nlm(f, start)), numbers_in(optim(start, f, method="BFGS"))])
    np.testing.assert_equal(*paths)


def test_the_earthquake_intervals_take_rs_24_iterations():
    y = c(107, 102, 147)
    log_density = lambda t, m, a2: (np.log(m / (a2 * t**3)) - (t - m) ** 2 / (a2 * m * t)) / 2
    fit = nlm(lambda v: -(lambda a, b, c: a + b + c)(*log_density(y, *v)), c(120, 0.02))
    assert (fit.code, fit.iterations) == (2, 24)
    assert fit.estimate == pytest.approx([118.6665039, 0.02656268])


def test_names_reach_the_function_and_the_print_out(r):
    assert_same_print_out(
        r, "optim(c(a=1, b=2), lambda x: cosh(x['a'] - 3) + x['b']**2 + x['a']*x['b']/9, hessian=True)"
    )


@pytest.mark.parametrize(
    "code",
    [
        BOWL + "nlm(f, c(2, 1, 1), print_level=2, iterlim=3)",
        "nlm(lambda x: -x, 1, print_level=1)",
        RIPPLES + "optim(c(1.25, 1.82), f, control=list_(trace=1, maxit=22))",
        BANANA + "optim(c(-1.2, 1), f, method='BFGS', control=list_(trace=1))",
        BANANA + "optim(c(-1.2, 1), f, method='CG', control=list_(trace=1, maxit=5))",
        BANANA + SLOPE + "optim(c(-1.2, 1), f, g, method='L-BFGS-B', control=list_(trace=1))",
        BANANA + "set_seed(1); optim(c(0, 0), f, method='SANN', control=list_(trace=1, maxit=25, REPORT=1))",
    ],
)
def test_the_trace_is_rs(r, capsys, code):
    evaluate(code)
    assert capsys.readouterr().out == r.text(f"invisible({{{in_r(code)}}})")


def test_a_matrix_of_parameters_keeps_its_shape():
    target = matrix(seq(1, 6), 2)
    assert optim(0 * target, lambda x: sum((x - c(target)) ** 2), method="BFGS").par == pytest.approx(target)


def test_optimhess_is_rs(r):
    code = BANANA + "optimHess(c(1, 2), f, control=list_(parscale=c(2, 10)))"
    assert evaluate(code).ravel() == pytest.approx(r.value(in_r(code)), rel=1e-9)


@pytest.mark.parametrize("order", [1, 2])
def test_nlm_uses_the_derivatives_that_it_is_given(r, order):
    f = lambda x: (exp(x).sum() - x @ c(3, 5), exp(x) - c(3, 5), np.diag(exp(x)))[: order + 1]
    attributes = ["gradient = exp(x) - c(3, 5)", "hessian = diag(exp(x))"][:order]
    code = f"nlm(function(x) structure(sum(exp(x) - x*c(3, 5)), {', '.join(attributes)}), c(2, 0))"
    assert numbers_in(nlm(f, c(2, 0))) == pytest.approx(r.value(code), abs=1e-9)


def test_nlm_descends_where_the_hessian_is_indefinite():
    f = lambda x: (x**4 - x**2, 4 * x**3 - 2 * x, 12 * x**2 - 2)
    assert nlm(f, 0.1).estimate == pytest.approx(sqrt(0.5), 1e-5)


@given(st.lists(st.floats(-9, 9), min_size=2, max_size=4), st.sampled_from(["nlm", "BFGS", "CG", "L-BFGS-B"]))
def test_a_known_optimum_is_found(centre, method):
    bowl = lambda x: ((x - centre) ** 2).cumsum().sum() + (x - centre).sum() ** 2
    start = np.ones(len(centre))
    found = nlm(bowl, start).estimate if method == "nlm" else optim(start, bowl, method=method).par
    assert found == pytest.approx(centre, abs=1e-3)


@given(st.floats(-9, 9), st.floats(-9, 9))
def test_the_simplex_finds_a_known_optimum(a, b):
    assert optim(c(1, 1), lambda x: (x[0] - a) ** 2 + 3 * (x[1] - b) ** 2).par == pytest.approx(
        [a, b], abs=0.01
    )


@pytest.mark.parametrize("method", ["Nelder-Mead", "BFGS", "CG", "L-BFGS-B"])
def test_the_function_may_overwrite_its_argument(method):
    def spoiling(x):
        x -= 3
        return x @ x

    start = c(1, 1)
    assert optim(start, spoiling, method=method).par == pytest.approx([3, 3], abs=1e-3)
    assert list(start) == [1, 1]


def test_limited_memory_bfgs_reports_a_failed_line_search_and_fixed_parameters():
    failed = optim(c(1, 2), lambda x: x @ x, lambda x: -x, method="L-BFGS-B")
    assert (failed.convergence, failed.value) == (52, 5)
    assert optim(c(1, 2), lambda x: x @ x, method="L-BFGS-B", lower=3, upper=3).value == 18


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"control": {"maxiter": 3}}, "unknown names in control: maxiter"),
        ({"method": "L-BFGS-B", "control": {"reltol": 1e-3}}, "uses 'factr'"),
        ({"lower": 0}, "bounds can only be used"),
    ],
)
def test_optim_warns_as_r_does(options, message):
    with pytest.warns(RWarning, match=message):
        optim(c(1, 1), lambda x: x @ x, **options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nlm(sum, c(1, NA)), "'p'"),
        (lambda: nlm(sum, 1, typsize=c(1, 1)), "'typsize'"),
        (lambda: nlm(sum, 1, print_level=3), "'print_level'"),
        (lambda: nlm(sum, 1, iterlim=0), "'iterlim'"),
        (lambda: nlm(sum, 1, steptol=-1), "'steptol'"),
        (lambda: nlm(lambda x: (x * x, -x), 1), "analytic gradient"),
        (lambda: nlm(lambda x: (x * x, 2 * x, 9), 1), "analytic Hessian"),
        (lambda: nlm(lambda x: (x * x, 2 * x, NaN), 1, check_analyticals=False), "not finite"),
        (lambda: optim(c(1, NA), sum), "'par'"),
        (lambda: optim(c(1, 1), sum, "BFGS"), "function for 'gr'"),
        (lambda: optim(c(1, 1), lambda x: NaN), "initial parameters"),
        (lambda: optim(c(1, 1), lambda x: NaN, method="L-BFGS-B"), "finite values"),
        (lambda: optim(c(1, 0), lambda x: np.sqrt(x).sum(), method="BFGS"), "parameter 2"),
        (lambda: optim(c(1, 1), sum, lambda x: 1, method="BFGS"), "'gr'"),
        (lambda: optim(c(1, 1), sum, method="L-BFGS-B", lower=2, upper=1), "feasible"),
        (lambda: optim(c(1, 1), sum, method="L-BFGS-B", lower=NA), "'lower'"),
        (lambda: optim(1, sum, method="Brent"), "finite 'lower' and 'upper'"),
        (lambda: optim(c(1, 1), sum, method="Newton"), "'method'"),
        (lambda: optim(c(1, 1), sum, control=3), "'control'"),
        (lambda: optim(c(1, 1), sum, control={"fnscale": 0}), "'fnscale'"),
        (lambda: optim(c(1, 1), sum, method="CG", control={"type": 4}), "'type'"),
        (lambda: optim(c(1, 1), sum, method="SANN", control={"temp": 0}), "'temp'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

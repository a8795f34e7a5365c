import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from tests.twins import assert_same_fields, assert_same_print_out, evaluate, in_r


@pytest.mark.parametrize(
    "code",
    [
        "optimize(lambda x: exp(x) - 3*x, c(0, 5))",
        "optimize(lambda x: abs(x - 2.2), c(10, 0), tol=1e-8)",
        "optimise(lambda x: cos(3*x), c(0, 20), upper=9)",
        "optimize(lambda x: x, lower=1, upper=2)",
        "optimize(dbinom, c(0, 1), x=3, size=10, maximum=True)",
        "optimize(lambda x: x - log(x), c(-1, 4))",
        "optimize(lambda x: x - log(x - 1), c(-1, 4))",
        "uniroot(lambda x: x*x*x - 7, c(0, 5))",
        "uniroot(lambda x: cos(x) - x, lower=-pi, upper=pi, tol=1e-6)",
        "uniroot(log, c(0, 3))",
        "uniroot(lambda x: x, c(0, 1))",
        "uniroot(lambda x: x*x*x - 0.2, c(0, 1), maxiter=2)",
        "uniroot(lambda x: x*x*x - 0.2, c(0, 1), f_lower=-1, f_upper=1)",
        "uniroot(lambda x: x - 1, c(0, 4), extendInt='upX')",
        "uniroot(lambda x: log(x) + 2, c(1, 3), extendInt='yes')",
        "uniroot(lambda x: log(x) + 4, c(1, 3), extendInt='yes')",
        "uniroot(sin, c(3, 4), extendInt='up')",
        "uniroot(lambda x: 7 - exp(x), c(3, 4), extendInt='downX')",
    ],
)
def test_the_result_is_rs(r, code):
    assert_same_fields(r, code, rtol=1e-8, atol=1e-13)


def test_the_print_out_is_rs(r):
    assert_same_print_out(r, "optimize(lambda x: exp(x) - 3*x, c(0, 5))")
    assert_same_print_out(r, "uniroot(lambda x: x*x*x - 0.2, c(0, 1))")


@pytest.mark.parametrize("options", ["'yes', trace=1", "'yes', trace=2", "'upX', trace=2"])
def test_the_trace_is_rs(r, capsys, options):
    code = f"uniroot(lambda x: exp(x) - 7, c(1, 1.5), extendInt={options})"
    evaluate(code)
    assert capsys.readouterr().out == r.text(f"invisible({in_r(code)})")


@given(st.floats(-50, 50), st.floats(0.01, 100))
def test_a_known_optimum_and_a_known_root_are_found(centre, scale):
    bowl = lambda x, centre: scale * np.cosh((x - centre) / 10)
    assert optimize(bowl, c(-60, 70), centre).minimum == pytest.approx(centre, abs=2e-4)
    assert uniroot(lambda x: scale * atan(x - centre), c(-60, 70)).root == pytest.approx(centre, abs=2e-4)


@pytest.mark.parametrize(
    ("value", "message"), [(NaN, "NA/NaN replaced"), (Inf, "^Inf replaced"), (-Inf, "maximally negative")]
)
def test_a_non_finite_value_is_replaced_with_a_warning(value, message):
    with pytest.warns(RWarning, match=message):
        optimize(lambda x: value if x > 0.5 else x, c(0, 1))


def test_the_function_receives_numpys_scalars():
    kinds = set()
    optimize(lambda x: kinds.add(type(x)) or x, c(0, 1))
    uniroot(lambda x: kinds.add(type(x)) or x, c(-1, 2))
    assert kinds == {np.float64}


@pytest.mark.parametrize(
    "solve",
    [
        lambda f: integrate(f, 0, 1, a=1),
        lambda f: optimize(f, c(0, 1), a=1),
        lambda f: uniroot(f, c(0, 1), a=1),
        lambda f: nlm(f, 1, a=1),
        lambda f: optim(c(1, 1), f, a=1),
        lambda f: optim(c(1, 1), f, method="L-BFGS-B", a=1),
        lambda f: adaptIntegrate(f, 0, 1, a=1),
    ],
)
def test_the_users_exception_arrives_unchanged(solve):
    error = TypeError("mine")

    def fail(x, a):
        raise error

    with pytest.raises(TypeError) as caught:
        solve(fail)
    assert caught.value is error


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: optimize(sin), "'interval'"),
        (lambda: optimize(sin, c(0, Inf)), "finite"),
        (lambda: optimize(sin, c(0, 1), tol=0), "'tol'"),
        (lambda: optimize(lambda x: [x, x], c(0, 1)), "single number"),
        (lambda: uniroot(exp, c(0, 1)), "not of opposite sign"),
        (lambda: uniroot(lambda x: NaN, c(0, 1)), "'f_lower'"),
        (lambda: uniroot(sin, c(1, 4), maxiter=0), "'maxiter'"),
        (lambda: uniroot(sin, c(1, 4), maxiter=1, check_conv=True), "_NOT_ converged"),
        (lambda: uniroot(lambda x: 1, c(0, 1), extendInt="yes"), "no sign change"),
        (lambda: uniroot(lambda x: np.log(x) + 2, c(1, 3), extendInt="upX"), "did not succeed"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()

"""A solver's whole search in compiled code does what the interpreter does."""

from unittest import mock

import pytest

from rstyle.jit.auto import objectives
from rstyle.translate import translate
from tests.engine.processes import output, start
from tests.jit.comparing import check

SETTING = """
    banana <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
    y <- c(1.2, -0.3, 2, 0.4); fit <- function(p, y) sum(dnorm(y, p["m"], exp(p["s"]), log = TRUE))
    fenced <- function(p) if (p[1] < 0) Inf else sum((p + 0.01)^2)
"""
FINISHED = [
    "optim(c(-1.2, 1), banana)",
    "optim(c(-1.2, 1), banana, control = list(maxit = 30, alpha = 1.2, beta = 0.4, gamma = 1.8))",
    "optim(c(m = 0, s = 0.5), fit, y = y, control = list(fnscale = -2, parscale = c(3, 0.7)))",
    "optim(c(1, 2, 3), function(p) max(abs(p - 0.3)), control = list(reltol = 0, maxit = 5000))",
    "optim(c(1, 2), function(p) { p[1] <- p[1] - 3; sum(p^2) + 0.5 }, control = list(abstol = 0.6))",
    "optim(c(1, 2), fenced)",
    "optim(c(-1.2, 1), banana, method = 'BFGS', hessian = TRUE)",
    "optim(c(-1.2, 1), banana, method = 'BFGS', control = list(maxit = 4, ndeps = c(1e-4, 1e-2)))",
    "optim(c(m = 0, s = 0.5), fit, y = y, method = 'BFGS', control = list(fnscale = -1, parscale = 2:3))",
    "nlm(banana, c(-1.2, 1), hessian = TRUE)",
    "nlm(banana, c(-1.2, 1), gradtol = 0, steptol = 1e-12, ndigit = 8, typsize = c(2, 0.5))",
    "nlm(banana, 2:3, iterlim = 3, fscale = 2L, stepmax = 9L)",
    "optim(2:3, banana, control = list(alpha = 1L, abstol = 0L))",
    "nlm(function(p) sum(p), c(1, 2), stepmax = 0.5)",
    "optimize(function(x) (x - 0.3)^2 + exp(x), c(-2, 1), tol = 1e-9)",
    "optimize(function(m, y) sum(dnorm(y, m, log = TRUE)), c(-5L, 5L), y = y, maximum = TRUE)",
    "optimize(function(x) c(a = 2) * abs(x), c(-1, 3))",
    "optimize(function(x) sum(y > x), c(-1, 3))",
    "optim(c(-1.2, 1), banana, method = 'L-BFGS-B', hessian = TRUE)",
    "optim(c(0, 0), banana, method = 'L-BFGS-B', lower = c(-1, 0.2), upper = c(0.5, 0.2))",
    "optim(c(0, 3), banana, method = 'L-BFGS-B', upper = 0.5, control = list(trace = 1, REPORT = 2))",
    "optim(c(m = 0, s = 1), fit, y = y, method = 'L-BFGS-B', control = list(fnscale = -2, parscale = 2:3))",
]
ABANDONED = [
    "nlm(fenced, c(1, 2))",
    "optim(c(0, 0.01), function(p) -sum(dnorm(c(0, 0.001), p[1], p[2], TRUE)))",
    "optim(c(1, 2), function(p) { if (p[1] < 0.5) print(p); sum(p^2) })",
    "optim(c(1, 2), function(p) if (p[1] < 0.5) stop('too low') else sum(p^2))",
    "optim(c(1, 2), function(p) if (p[1] < 0.5) p else sum(p^2))",
    "optim(c(1, 2), function(p) if (p[1] < 0.5) 'low' else sum(p^2))",
    "optim(c(1, 2), function(p) if (p[1] < 0.5) NA else sum(p^2))",
    "optim(c(1, 2), function(p) sum(sqrt(p)), method = 'BFGS')",
    "optim(c(1, 2), function(p) if (p[1] < 0.5) stop('too low') else sum(p^2), method = 'L-BFGS-B')",
    "nlm(function(p) if (p[1] > 1) NaN else sum(p^2), c(1, 2))",
    "nlm(function(p) Inf * p[1], c(1, 2))",
    "optimize(function(x) if (x < 0) Inf else x, c(-2, 1))",
    "optimize(function(x) log(x), c(-1, 1), maximum = TRUE, tol = 1e-300)",
    "optimize(function(x) { if (x < 0.1) print(x); x^2 }, c(-1, 2))",
]


def answers(call, turns=4):
    """What the compiled searches gave. The call is repeated, as the machine learns from the first ones."""
    given, answer = [], objectives._Search._answer

    def noted(*arguments):
        given.append(answer(*arguments))
        return given[-1]

    guarded = f"r <- tryCatch({call}, error = function(e) conditionMessage(e))"
    with mock.patch.object(objectives._Search, "_answer", noted):
        assert not check(translate(f"{SETTING}\nfor (turn in 1:{turns}) {guarded}"))[0]["error"]
    return given


@pytest.mark.parametrize("call", FINISHED)
def test_compiled_code_does_the_whole_search(call):
    assert answers(call)[-1] is not None


@pytest.mark.parametrize("call", ABANDONED)
def test_python_does_again_a_search_that_needs_it(call):
    assert answers(call)[-1] is None


@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B"])
def test_a_gradient_that_is_not_finite_is_still_named(method):
    assert answers(f"optim(c(0.0001, 2), fenced, method = '{method}')")


def test_compiled_differences_resume_after_python_has_taken_some():
    noisy = "function(p) { if (p[1] < -1.1) print(p); banana(p) }"
    given = answers(f"optim(c(-1.2, 1), {noisy}, method = 'L-BFGS-B')", turns=1)
    assert given[0] is None
    assert given[-1] is not None


def test_a_long_search_is_left_to_python_which_hears_ctrl_c():
    with mock.patch.object(objectives, "_LONGEST_SEARCH", 100 * objectives._SECONDS_PER_STEP):
        assert answers(FINISHED[0])[-1] is None


def test_a_traced_search_stays_in_python():
    assert not answers("optim(c(-1.2, 1), banana, control = list(trace = 1))")


def test_a_hot_function_needs_no_compiler(tmp_path):
    script = tmp_path / "script.py"  # since a function is only hot if its source can be read
    script.write_text(
        "from rstyle import *\nprint(optim(c(1, 2), lambda p: sum((p - 3)**2)).par.round(2)[0])"
    )
    code = f"""
import runpy, sys, warnings
sys.modules["numba"] = sys.modules["llvmlite"] = None
with warnings.catch_warnings(record=True, action="always") as caught:
    runpy.run_path({str(script)!r})
print(len(caught))
"""
    assert output(start(code, RSTYLE_AUTOJIT="always", RSTYLE_TIER="auto")) == ["3.0", "1"]

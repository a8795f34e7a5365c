"""Smoothers and nonlinear fits: R's print-outs, the theory, and bad input."""

import pickle
import re
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest

from rstyle import *
from rstyle.datasets import BOD, Puromycin, cars, mtcars
from rstyle.models.generics import ask
from rstyle.translate import translate
from tests.graphics.gallery import run

SCRIPTS = Path(__file__).with_name("curves.R").read_text("utf-8").splitlines()
TOLERANCE = re.compile(r"(?<=Achieved convergence tolerance: )\S+")
RATE, START = "rate ~ V * conc / (K + conc)", {"V": 200, "K": 0.1}


@pytest.mark.parametrize("code", SCRIPTS)
def test_prints_what_r_prints(code, r, capsys):
    """The last offset of `nls` is a few times 1e-6, and differences put rounding errors of 1e-8 in it."""
    script = f"pdf(NULL); {code}; invisible(dev.off())"
    with warnings.catch_warnings(action="ignore"):
        run(translate(script))
    texts = capsys.readouterr().out, r.text(script)
    assert TOLERANCE.sub("", texts[0]) == TOLERANCE.sub("", texts[1])
    if "SS" not in code:  # a self-starting fit begins where "plinear" stopped, by a test that is not R's
        np.testing.assert_allclose(*(np.array(TOLERANCE.findall(text), float) for text in texts), atol=2e-7)


def test_a_trace_shows_rs_iterations(r, capsys):
    nls(RATE, Puromycin, START, trace=True)
    theirs = r.text(f"f <- nls({RATE}, Puromycin, list(V = 200, K = 0.1), trace = TRUE)").splitlines()
    ours = capsys.readouterr().out.splitlines()
    assert ours[:3] == theirs[:3] and len(ours) == len(theirs)


def test_the_limits_of_a_linear_model_are_students():
    line = nls("dist ~ a + b * speed", cars, {"a": 0, "b": 1})
    np.testing.assert_allclose(confint(line), confint(lm("dist ~ speed", cars)), rtol=1e-6)


def test_the_leverages_add_up_to_the_number_of_parameters():
    assert sum(ask("hatvalues", nls(RATE, Puromycin, START))) == pytest.approx(2)


def test_the_three_algorithms_agree():
    fits = [nls(RATE, Puromycin, START, algorithm=name) for name in ("default", "port")]
    partly = nls("rate ~ conc / (K + conc)", Puromycin, {"K": 0.1}, algorithm="plinear")
    for limits in confint(fits[1]), confint(partly)[::-1]:
        np.testing.assert_allclose(limits, confint(fits[0]), rtol=1e-4)


def test_a_python_function_can_be_the_curve():
    def rise(t, top, rate):
        return top * (1 - exp(-rate * t))

    fit = nls("demand ~ rise(Time, a, exp(b))", BOD, {"a": 20, "b": -1})
    np.testing.assert_allclose(coef(fit), coef(nls("demand ~ SSasympOrig(Time, a, b)", BOD)), rtol=1e-4)


def test_a_fit_that_fails_says_what_to_try():
    with pytest.raises(ValueError, match="exceeded maximum of 2") as caught:
        nls(RATE, Puromycin, START, {"maxiter": 2})
    assert "starting values" in caught.value.__notes__[0]


@pytest.mark.parametrize("method", ["fmm", "natural", "periodic", "monoH.FC", "hyman"])
def test_each_derivative_of_a_spline_is_the_slope_of_the_last(method):
    curve = splinefun([1, 2, 4, 7, 9], [1, 2, 6, 7, 1 if method == "periodic" else 8], method)
    at = c(0.5, 1.3, 3, 6.2, 11)
    for order in range(3):
        slopes = (curve(at + 1e-5, order) - curve(at - 1e-5, order)) / 2e-5
        np.testing.assert_allclose(curve(at, order + 1), slopes, atol=1e-7)


def test_running_medians_can_pass_over_gaps():
    smooth = runmed([1, 5, NA, 2, 8, 3], 3, "keep", na_action="na.omit")
    np.testing.assert_array_equal(np.asarray(smooth), [1, 2, np.nan, 5, 3, 3])


def test_a_smoother_survives_pickling():
    for fit in smooth_spline(cars), loess("dist ~ speed", cars):
        assert str(predict(pickle.loads(pickle.dumps(fit)), 12.5)) == str(predict(fit, 12.5))


def test_a_nonlinear_fit_survives_pickling():
    partly = nls("rate ~ conc / (K + conc)", Puromycin, {"K": 0.1}, algorithm="plinear")
    for fit in nls(RATE, Puromycin, START, weights="conc", subset="rate > 60"), partly:
        assert str(summary(pickle.loads(pickle.dumps(fit)))) == str(summary(fit))


def test_loess_names_the_library_that_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "skmisc.loess", None)
    with pytest.raises(ImportError, match="pip install scikit-misc"):
        loess("dist ~ speed", cars)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: lowess([1, 2, 3], [1, NA, 2]), "missing or infinite values in 'y'"),
        (lambda: lowess(cars, f=0), "'f' must be positive"),
        (lambda: spline([1, 2, 3], [1, 3, 2], method="hyman"), "increasing or decreasing"),
        (lambda: spline([1, 1, 2], [1, 3, 2], ties="ordered"), "strictly increasing"),
        (lambda: smooth_spline([1, 2, 3], [1, 3, 2]), "four unique"),
        (lambda: smooth_spline(cars, w=[1, 2]), "lengths of 'x' and 'w'"),
        (lambda: smooth_spline(cars, spar=1, lambda_=1), "both"),
        (lambda: loess("dist ~ speed", cars, span=0.01), "span is too small"),
        (lambda: loess("dist ~ speed", cars, span=0.1), "make span bigger"),
        (lambda: loess("mpg ~ wt + hp + disp", mtcars[:8, :], span=1), "8 observations for 10 terms"),
        (lambda: loess("dist ~ speed", cars, degree=3), "0, 1 or 2"),
        (lambda: loess("rate ~ state", Puromycin), "'state' must be numeric"),
        (lambda: nls(RATE, Puromycin, {"V": 200}), "'K' is neither a variable"),
        (lambda: nls(RATE, Puromycin, START | {"z": 1}), r"\['z'\] in 'start'"),
        (lambda: nls(RATE, Puromycin, c(200, 0.1)), "must have a name"),
        (lambda: nls(RATE, Puromycin, START, {"maxit": 5}), "maxiter"),
        (lambda: nls(RATE, Puromycin, START, algorithm="port", lower=1), "violates constraints"),
        (lambda: nls("rate ~ log(V) * conc", Puromycin, {"V": -1}), "Missing value or an infinity"),
        (lambda: nls("rate ~ V * c(1, 2)", Puromycin, {"V": 1}), "2 values for 23"),
        (lambda: nls("demand ~ SSlogis(Time, a, b, d)", BOD[:3, :]), "too few distinct"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises((ValueError, TypeError), match=message):
        mistake()

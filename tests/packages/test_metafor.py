"""metafor's numbers and print-outs, and the true values where its tolerances are too coarse."""

from pathlib import Path

import numpy as np
import pytest

from rstyle import coef, confint, par, plot, predict, text
from rstyle.packages.metafor import dat_bcg, escalc, forest, rma
from tests.translate.running import printed

SCENE, *LINES = Path(__file__).with_name("metafor.R").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", range(len(LINES)))
def test_prints_as_in_r(line, packages_r):
    code = f"{SCENE}\n{LINES[line]}"
    assert printed(code) == packages_r.text(code)


@pytest.mark.parametrize("seed", range(20))
def test_generated_meta_analyses(seed, packages_r):
    code = f"""suppressMessages(library(metafor)); set.seed({seed})
    k <- sample(4:30, 1); x <- runif(k); n <- sample(8:200, k); spread <- {seed % 4 * 0.3:.1f}
    a <- rbinom(k, n, plogis(rnorm(k, x - 1.5, spread))); b <- rbinom(k, n, 0.2)
    e <- escalc("{["OR", "RR", "AS"][seed % 3]}", ai = a, n1i = n, ci = b, n2i = n)
    for (how in c("EE", "DL", "ML", "REML")) {{
      fit <- rma(yi, vi, data = e, method = how,
                 test = "{"knha" if seed % 5 == 0 else "z"}"{", mods = ~x" * (seed % 2)})
      print(summary(fit)); print(predict(fit))
    }}
    confint(fit)"""
    assert printed(code) == packages_r.text(code)


@pytest.mark.parametrize("method", ["DL", "ML", "REML"])
@pytest.mark.parametrize("unit", [1e-4, 1e4])
def test_the_unit_of_the_effects_does_not_matter(method, unit):
    d = escalc("RR", "tpos", "tneg", "cpos", "cneg", data=dat_bcg)
    plain, scaled = (rma(d.yi * each, d.vi * each**2, method=method) for each in (1, unit))
    assert scaled.tau2 / unit**2 == pytest.approx(plain.tau2, rel=5e-3)
    assert np.asarray(confint(scaled).random)[2] == pytest.approx(
        np.asarray(confint(plain).random)[2], rel=5e-3
    )


def test_python_subsets_count_from_zero():
    assert coef(rma([1, 2, 4], 1, subset=[0, 2], method="EE"))[0] == pytest.approx(2.5)


def test_headings_can_be_added_to_a_forest():
    forest([1, 2, 3], [1, 1, 2], xlim=(-9, 9), ilab=[4, 5, 6], ilab_xpos=-5)
    text(-5, 5, "Events")
    assert list(par("usr")) == [-9, 9, 0, 6]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: escalc("ZCOR", 1, 2, 3, 4), "'ZCOR'"),
        (lambda: escalc("OR", 1, 2, 3), "needs di"),
        (lambda: escalc("OR", ai=5, n1i=2, ci=3, n2i=4), "larger than its group"),
        (lambda: rma([1, 2], [1, 1], method="SJ"), "'SJ'"),
        (lambda: rma([1, 2, 3], [1, 1]), "'vi' has 2 values"),
        (lambda: rma([1, 2], [1, 0]), "positive"),
        (lambda: rma([1, 2], [1, 1], mods=[1, 2]), "more parameters"),
        (lambda: predict(rma([1, 2], [1, 1]), newmods=1), "without moderators"),
        (lambda: plot(rma([1, 2], [1, 1])), "use forest"),
        (lambda: printed("predict(metafor::rma(1:2, 1:2))$cr.lb"), "no field 'cr.lb'"),
        (lambda: forest([1, 2], [1, 1], slab=["a", "b", "c"]), "'slab' has 3"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()

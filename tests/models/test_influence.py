"""The influence measures, against refitting without the row."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.datasets import cars, npk
from tests.models.test_laws import assert_close, samples

FORMULAS = st.sampled_from(["y ~ x", "y ~ x + g", "y ~ 0 + x + h", "y ~ x + I(2 * x) + h"])


@given(samples(), FORMULAS, st.integers(0, 29))
def test_the_measures_are_what_refitting_without_the_row_gives(d, formula, row):
    fit, others = (lm(formula, rows, weights="n") for rows in (d, d[np.arange(nrow(d)) != row, :]))
    shifts = (fitted(fit) - predict(others, d)) * sqrt(d.n)
    change, ratio = coef(fit, complete=False) - coef(others, complete=False), sigma(fit) / sigma(others)
    assert_close(cooks_distance(fit)[row], sum(shifts**2) / (fit.rank * sigma(fit) ** 2))
    assert_close(dffits(fit)[row], shifts[row] / (sigma(others) * sqrt(hatvalues(fit)[row])))
    assert_close(dfbeta(fit)[row, :], change)
    assert_close(dfbetas(fit)[row, :], change * ratio / sqrt(diag(vcov(fit, complete=False))))
    assert_close(lm_influence(fit).sigma[row], sigma(others))
    assert_close(covratio(fit)[row], det(vcov(others, complete=False)) / det(vcov(fit, complete=False)))


@given(samples(), FORMULAS, st.integers(0, 29))
def test_rstudent_is_the_t_value_of_the_rows_own_column(d, formula, row):
    d["own"] = 1.0 * (np.arange(nrow(d)) == row)
    assert_close(rstudent(lm(formula, d))[row], coef(summary(lm(f"{formula} + own", d)))["own", "t value"])


@given(samples(), FORMULAS)
def test_leverages_add_up_to_the_rank(d, formula):
    for fit in lm(formula, d, weights="w"), glm(formula.replace("y", "n"), poisson, d):
        assert_close(sum(hatvalues(fit)), fit.rank)


def test_a_gross_outlier_leaves_the_spread_of_the_others():
    x, y = c(1, 2, 3, 4, 5, 6), c(1.1, 1.9, 3.2, 1e9, 4.8, 6.1)
    expected = sigma(lm("y ~ x", data_frame(x=x, y=y), subset="-4"))
    assert lm_influence(lm("y ~ x")).sigma[3] == pytest.approx(expected, rel=1e-5)


def test_an_excluded_row_keeps_its_place_after_a_weightless_one():
    d = data_frame(y=c(1, 5, 2, NA, 4, 9), w=c(1, 0, 1, 1, 1, 1))
    found = rstandard(lm("y ~ 1", d, weights="w", na_action=na_exclude))
    assert found.names == ["1", "3", "4", "5", "6"]
    assert is_na(found).tolist() == [False, False, True, False, False]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hatvalues(cars), "needs a fit by lm"),
        (lambda: rstudent(aov("yield ~ N + Error(block)", npk)), "without Error"),
        (lambda: dfbeta(lm("cbind(dist, speed) ~ 1", cars)), "one response"),
        (lambda: influence_measures(lm("dist ~ speed", cars[1:3, :])), "too few cases"),
        (lambda: plot(lm("dist ~ speed", cars), which=7), "'which'"),
        (lambda: plot(lm("dist ~ speed", cars), labels_id=["a"]), "'labels_id'"),
        (lambda: termplot(lm("dist ~ 1", cars)), "no main effects"),
    ],
)
def test_errors_name_their_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()

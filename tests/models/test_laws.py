"""What the theory of linear models promises, on generated data."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.datasets import longley

FORMULAS = st.sampled_from(
    ["y ~ x", "y ~ x + g", "y ~ x * g", "y ~ g / x", "y ~ g * h + poly(x, 2)", "y ~ 0 + g:h + x"]
)


@st.composite
def samples(draw):
    """Unbalanced, with weights of which some are zero."""
    rng, n = np.random.default_rng(draw(st.integers(0, 2**32))), draw(st.integers(30, 60))
    x = rng.normal(draw(st.sampled_from([0, 1000])), 1, n)
    g, h = (
        rng.permutation(np.append(2 * levels, rng.choice(levels, n - 2 * len(levels))))
        for levels in (["a", "b", "c"], ["u", "v"])
    )
    return data_frame(
        y=x + rng.normal(size=n), x=x, g=g, h=h, w=rng.permutation(np.arange(n) % 9), n=rng.poisson(4, n) + 1
    )


def assert_close(found, expected):
    np.testing.assert_allclose(np.asarray(found), np.asarray(expected), rtol=1e-7, atol=1e-7)


@given(samples(), FORMULAS)
def test_residuals_are_orthogonal_to_the_columns(d, formula):
    fit = lm(formula, d, weights="w")
    columns = np.asarray(model_matrix(fit))
    assert_close((d.w * residuals(fit)) @ columns / np.abs(columns).sum(0).clip(1), 0)


@given(samples(), FORMULAS, st.sampled_from(["contr.sum", "contr.helmert", "contr.poly", "contr.SAS"]))
def test_fits_do_not_depend_on_the_contrasts(d, formula, coding):
    usual = lm(formula, d)
    former = options(contrasts=[coding, coding])
    other = lm(formula, d)
    options(former)
    assert_close(fitted(other), fitted(usual))
    assert_close(anova(other)["Sum Sq"], anova(usual)["Sum Sq"])


@given(samples(), FORMULAS)
def test_sums_of_squares_add_up(d, formula):
    table, has_intercept = anova(lm(formula, d)), terms(formula).intercept
    assert_close(sum(table["Sum Sq"]), sum((d.y - has_intercept * mean(d.y)) ** 2))
    assert sum(table.Df) == nrow(d) - has_intercept


@given(samples())
def test_two_groups_give_the_t_test(d):
    fit, test = lm("y ~ h", d), t_test("y ~ h", d, var_equal=True)
    assert_close(coef(summary(fit))["hv", 2:], [-test.statistic[0], test.p_value])
    assert_close(confint(fit)["hv", :], -test.conf_int[::-1])


@given(samples(), FORMULAS)
def test_a_gaussian_glm_is_lm(d, formula):
    linear, generalised = lm(formula, d, weights="w"), glm(formula, gaussian, d, weights="w")
    assert_close(coef(summary(generalised)), coef(summary(linear)))
    assert_close(AIC(generalised), AIC(linear))


@given(samples(), FORMULAS)
def test_a_weight_counts_as_so_many_rows(d, formula):
    repeated = d[np.repeat(np.arange(nrow(d)), d.n), :]
    assert_close(predict(lm(formula, d, weights="n"), d), predict(lm(formula, repeated), d))


@given(samples())
def test_a_poisson_fit_keeps_each_groups_total(d):
    assert_close(tapply(fitted(glm("n ~ g + x", poisson, d, epsilon=1e-12)), d.g, sum), tapply(d.n, d.g, sum))


@pytest.mark.parametrize("size", [999, 20_000, 70_001])
def test_blocks_of_rows_give_the_same_fit(size):
    rng = np.random.default_rng(size)
    x, w = rng.normal(size=(size, 9)), rng.random(size)
    y, design = x.sum(1) + rng.normal(size=size), np.column_stack([np.ones(size), x])
    expected = np.linalg.lstsq(design * w[:, None] ** 0.5, y * w**0.5)[0]
    np.testing.assert_allclose(
        coef(lm("y ~ x + I(2 * x[, 1])", weights=w), complete=False), expected, rtol=1e-10
    )


def exact_coefficients(x, y):
    """The normal equations, solved in rational arithmetic."""
    x, y = (np.vectorize(Fraction, otypes=[object])(np.asarray(each, float)) for each in (x, y))
    system = np.column_stack([x.T @ x, x.T @ y])
    for at in range(len(system)):
        pivot = system[at] / system[at, at]
        system -= np.outer(system[:, at], pivot)
        system[at] = pivot
    return system[:, -1].astype(float)


def correct_digits(found, exact):
    return -np.log10(np.abs(np.asarray(found) / exact - 1).max().clip(1e-16))


def test_longley_has_more_digits_than_in_r(r):
    fit = lm("Employed ~ .", longley)
    exact = exact_coefficients(model_matrix(fit), longley.Employed)
    assert correct_digits(coef(fit), exact) >= max(
        15, correct_digits(r.value("coef(lm(Employed ~ ., longley))"), exact)
    )


@pytest.mark.parametrize(
    ("ratio", "degree", "noise"), [(1, 5, 0), (0.1, 5, 0), (1, 5, 1e3), (1, 5, 1e7), (2, 8, 0), (1, 3, 1)]
)
def test_polynomials_have_more_digits_than_in_r(ratio, degree, noise):
    """After Wampler (1970). R keeps from 5 to 13 digits of these."""
    x = np.arange(21.0)
    y = np.polyval(ratio ** np.arange(degree, -1.0, -1), x) + noise * np.cos(7 * x).round(2)
    fit = lm(f"y ~ poly(x, {degree}, raw = TRUE)")
    assert correct_digits(coef(fit), exact_coefficients(model_matrix(fit), y)) >= 14


@given(samples())
def test_strata_divide_the_sum_of_squares(d):
    fits = aov("y ~ x + h + Error(g)", d)
    assert_close(sum([sum(table[0]["Sum Sq"]) for table in summary(fits)]), sum((d.y - mean(d.y)) ** 2))


@given(samples())
def test_tukeys_interval_for_two_groups_is_students(d):
    assert_close(TukeyHSD(aov("y ~ h", d)).h[0, 1:3], confint(lm("y ~ h", d))["hv", :])


@given(samples(), st.sampled_from(["y ~ x + g", "y ~ x - 1", "y ~ g * h"]))
def test_dropping_a_term_is_fitting_without_it(d, formula):
    fit = lm(formula, d, offset="n")
    table = drop1(fit)
    for term, squares in zip(table.row_names[1:], table.RSS[1:], strict=True):
        assert_close(squares, deviance(update(fit, f". ~ . - {term}")))

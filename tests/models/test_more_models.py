"""Simulation, splines, powers, counts and several responses: their theory, and their errors."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle import RWarning
from rstyle.datasets import cars, mtcars
from rstyle.packages.MASS import boxcox, glm_nb, quine, stepAIC
from rstyle.packages.splines import bs, ns
from tests.models.test_laws import assert_close, samples


@given(samples(), st.integers(1, 4), st.integers(0, 5))
def test_b_splines_add_up_to_one(d, degree, knots):
    assert_close(rowSums(bs(d.x, degree + 1 + knots, degree=degree, intercept=True)), 1)


@given(samples(), st.sampled_from(["bs(x, 5)", "ns(x, 4)", "ns(df = 2, x = x)", "bs(x, degree = 1, df = 3)"]))
def test_a_spline_predicts_a_few_rows_as_it_fitted_them(d, term):
    fit = lm(f"y ~ {term} + h", d)
    assert_close(predict(fit, d[:2, :]), fitted(fit)[:2])


@given(samples())
def test_a_natural_spline_is_straight_beyond_the_data(d):
    basis = ns(d.x, 4)
    for end, step in (min(d.x), -1), (max(d.x), 1):
        assert_close(np.diff(np.asarray(predict(basis, end + step * np.arange(4))), 2, axis=0), 0)


@given(samples(), st.sampled_from([-1, 0.5, 2]))
def test_boxcox_differs_between_powers_as_the_likelihood_does(d, power):
    def likelihood(response, slopes):
        return logLik(lm(f"{response} ~ x + h", d, weights="w"))[0] + sum(log(slopes[d.w > 0]))

    found = boxcox(lm("n ~ x + h", d, weights="w"), [0, power], plotit=False).y
    expected = likelihood(f"I(n^{power})", abs(power) * d.n ** (power - 1.0)) - likelihood("log(n)", 1 / d.n)
    assert_close(diff(found), expected)


@given(samples(), st.sampled_from(["Pillai", "Wilks", "Hotelling-Lawley", "Roy"]))
def test_two_groups_give_the_f_of_regressing_the_group_on_the_responses(d, test):
    found = summary(manova("cbind(y, x, n) ~ h", d), test=test).stats[0, 2:5]
    assert_close(found, summary(lm("(h == 'u') + 0 ~ y + x + n", d)).fstatistic)


def test_glm_nb_is_at_the_peak_of_the_likelihood():
    fit = pickle.loads(pickle.dumps(glm_nb("Days ~ Eth + Age", quine)))

    def likelihood(p):
        return sum(dnbinom(quine.Days, p[0], mu=exp(model_matrix(fit) @ p[1:]), log=True))

    best = np.append(fit.theta, coef(fit))
    assert_close(logLik(fit), likelihood(best))
    assert all(likelihood(best + step) < likelihood(best) for step in [*np.eye(6) / 1e4, *np.eye(6) / -1e4])


def test_poisson_counts_get_a_warning_and_the_poisson_fit():
    with pytest.warns(RWarning, match="may be Poisson"):
        fit = glm_nb("carb ~ wt", mtcars)
    np.testing.assert_allclose(coef(fit), coef(glm("carb ~ wt", poisson, mtcars)), rtol=1e-4)


def test_drop1_keeps_theta_after_a_search_that_failed():
    fit = glm_nb("Days ~ Eth", quine)
    with pytest.raises(ValueError, match="direction"):
        stepAIC(fit, direction="up")
    assert "Deviance" in names(drop1(fit))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(cars), "no method"),
        (lambda: simulate(lm("dist ~ speed", cars), 0), "'nsim'"),
        (lambda: simulate(glm("carb ~ wt", quasipoisson, mtcars)), "quasipoisson"),
        (lambda: bs([1, 1, 1]), "two distinct values"),
        (lambda: bs([1, 2, Inf]), "infinite"),
        (lambda: bs(cars.speed, df=1e6), "at most 10,000"),
        (lambda: ns(factor(cars.speed), 3), "factor"),
        (lambda: ns([1] * 8 + [4], 3), "left boundary"),
        (lambda: boxcox(lm("am ~ wt", mtcars)), "must be positive"),
        (lambda: boxcox(glm("carb ~ wt", poisson, mtcars)), "lm"),
        (lambda: boxcox("mpg ~ wt + offset(hp)", data=mtcars), "offset"),
        (lambda: glm_nb("I(0 * am) ~ wt", mtcars), "all zero"),
        (lambda: glm_nb("I(-carb) ~ wt", mtcars), "negative"),
        (lambda: glm_nb("carb ~ wt", mtcars, link="logit"), "'link'"),
        (lambda: manova("mpg ~ wt", mtcars), "multiple responses"),
        (lambda: manova("cbind(mpg, hp) ~ wt + Error(cyl)", mtcars), "takes no Error"),
        (lambda: summary(manova("cbind(mpg, 2 * mpg) ~ wt", mtcars)), "rank 1 < 2"),
        (lambda: aov("cbind(mpg, hp) ~ wt + Error(cyl)", mtcars), "one response"),
        (lambda: TukeyHSD(aov("cbind(mpg, hp) ~ factor(cyl)", mtcars)), "one response"),
        (lambda: model_tables(manova("cbind(mpg, hp) ~ factor(cyl)", mtcars)), "one response"),
        (lambda: summary(aov("cbind(mpg, hp) ~ wt", mtcars), intercept=True), "one response"),
        (lambda: glm("g ~ x", binomial, data_frame(g=c("no", "yes"), x=c(1, 2))), r"write factor\(g\)"),
        (lambda: lm_fit(cars.speed, cars.dist), "matrix"),
        (lambda: lm_wfit(cbind(cars.speed), cars.dist, [1, 2]), "incompatible"),
        (lambda: C(cars.speed), "factor"),
    ],
)
def test_errors_name_their_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()

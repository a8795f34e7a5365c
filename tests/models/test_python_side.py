"""Models called by hand, and their messages."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import *
from rstyle.datasets import cars, iris, mtcars


def test_the_call_is_shown_as_r_would(r):
    fit = glm("carb ~ wt", poisson("sqrt"), mtcars, weights="cyl/2", subset="hp > 100", maxit=40)
    assert f"{fit}\n" == r.text(
        'glm(carb ~ wt, poisson("sqrt"), mtcars, weights = cyl/2, subset = hp > 100, maxit = 40)'
    )


def test_variables_are_found_where_the_call_stands():
    def slope(speed):
        return coef(lm("dist ~ speed", {"dist": cars.dist}))["speed"]

    assert slope(2 * cars.speed) == pytest.approx(slope(cars.speed) / 2)


def test_pandas_frames_go_in():
    table = pd.DataFrame({"y": [1.0, 3, 2, 7], "g": pd.Categorical(["lo", "hi", "lo", "hi"], ["lo", "hi"])})
    fit = lm("y ~ g", table)
    assert (coef(fit).names, coef(fit).tolist()) == (["(Intercept)", "ghi"], pytest.approx([1.5, 3.5]))
    assert predict(fit, pd.DataFrame({"g": ["hi"]}))[0] == pytest.approx(5)


def test_a_fit_keeps_its_own_data():
    d = cars.copy()
    fit = glm("dist ~ speed", poisson, d, weights=d.speed)
    before = str(summary(fit)), str(anova(fit)), str(model_frame(fit))
    d.dist[0] = d.speed[1] = 999
    coef(fit)[0] = residuals(fit, "working")[0] = fitted(fit)[0] = model_matrix(fit)[0, 1] = 0
    assert (str(summary(fit)), str(anova(fit)), str(model_frame(fit))) == before


@pytest.mark.parametrize(
    "fitting",
    [lambda: lm("mpg ~ poly(wt, 2) * factor(am)", mtcars), lambda: glm("am ~ wt", binomial, mtcars)],
)
def test_a_stored_fit_still_answers(fitting):
    fit = fitting()
    twin = pickle.loads(pickle.dumps(fit))
    for question in (summary, anova, drop1, lambda fit: predict(fit, mtcars[:2, :], se_fit=True)):
        assert str(question(twin)) == str(question(fit))


SPECIES = "Sepal.Length ~ Species"
MANY = " + ".join(f"x{number}" for number in range(40))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: lm("dist = speed", cars), "a formula is needed"),
        (lambda: lm("dist ~ speed +", cars), "line 1|1:"),
        (lambda: lm("~ speed", cars), "needs a response"),
        (lambda: lm("dist ~ speed * 2", cars), "put arithmetic in I"),
        (lambda: lm("dist ~ sped", cars), "'sped' not found; the columns of 'data' are .*speed"),
        (lambda: lm("dist ~ speed", cars, weights="-speed"), "negative weights"),
        (lambda: lm("dist ~ speed", cars, subset="speed > 99"), "no row is complete and in the subset"),
        (lambda: lm("dist ~ log(speed - 4)", cars), "NA/NaN/Inf in 'x', in its column 'log"),
        (lambda: glm("dist ~ log(speed - 4)", poisson, cars), "in its column 'log"),
        (lambda: lm("dist ~ (1 | speed)", cars), "is a random effect"),
        (lambda: confint(lm("dist ~ speed", cars), 0.9), "write level="),
        (lambda: predict(lm("dist ~ speed", cars), [10, 20]), "'newdata' must be a data frame"),
        (lambda: coplot("dist ~ speed", cars), "must have the form 'y ~ x"),
        (lambda: lm("Species ~ Sepal.Length", iris), "'Species' must be numeric"),
        (lambda: lm(SPECIES, iris[:50, :]), "2 or more levels, unlike 'Species'"),
        (lambda: lm("dist ~ speed + I(2 * speed)", cars, singular_ok=False), r"I\(2 \* speed\)"),
        (lambda: lm("dist ~ speed", cars, weight=1), "Did you mean 'weights'"),
        (lambda: predict(lm(SPECIES, iris), data_frame(Species="rosa")), "Species has new level rosa"),
        (lambda: predict(lm(SPECIES, iris), data_frame(Species=1)), "fitted as a factor"),
        (lambda: predict(lm("dist ~ speed", cars), data_frame(speed="4")), 'fitted with type "numeric"'),
        (lambda: predict(lm("dist ~ speed", cars), intervals="confidence"), "Did you mean 'interval'"),
        (lambda: predict(cars), "no method for the class 'data.frame'"),
        (lambda: anova(lm("dist ~ 1", cars), lm("dist ~ speed", cars[1:, :])), "same size of dataset"),
        (lambda: confint(lm("dist ~ speed", cars), level=95), "between 0 and 1"),
        (lambda: glm("dist ~ speed", cars), "name the data as data="),
        (lambda: glm("dist ~ speed", binomial, cars), "y values must be 0 <= y <= 1"),
        (lambda: glm("am ~ wt", binomial("logistic"), mtcars), "the links are logit, probit"),
        (lambda: glm("am ~ wt", gaussian("log"), mtcars), "cannot find valid starting values"),
        (lambda: terms(f"y ~ ({MANY})^40"), "at most 10,000 terms"),
        (lambda: lm("y ~ g * h", {"y": range(400), "g": gl(400, 1), "h": gl(400, 1)}), "10,000 columns"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises((ValueError, TypeError), match=words):
        mistake()


@pytest.mark.parametrize(
    ("doubtful", "words"),
    [
        (lambda: glm("am ~ wt", binomial, mtcars, maxit=2), "did not converge"),
        (lambda: glm("I(wt > 3) ~ wt", binomial, mtcars, maxit=99), "numerically 0 or 1"),
        (lambda: glm("I(am / 3) ~ wt", binomial, mtcars), "non-integer #successes"),
        (lambda: summary(lm("I(2 * speed) ~ speed", cars)), "essentially perfect fit"),
        (lambda: predict(lm("cars$dist ~ cars$speed"), data_frame(speed=1)), "'newdata' had 1 row"),
        (lambda: predict(lm("mpg ~ wt + hp", mtcars[:2, :]), mtcars), "rank-deficient"),
    ],
)
def test_a_doubtful_result_has_a_warning(doubtful, words):
    with pytest.warns(RWarning, match=words):
        doubtful()


def test_profile_limits_are_where_the_deviance_has_risen_enough():
    d = data_frame(x=c(1, 2, 3, 4, 5, 6, 7, 8), y=c(0, 0, 0, 1, 0, 1, 1, 1))
    fit = glm("y ~ x", binomial, d)
    for limit in confint(fit, "x"):
        rise = deviance(glm("y ~ 1", binomial, d, offset=limit * d.x)) - deviance(fit)
        assert np.sqrt(rise) == pytest.approx(qnorm(0.975), rel=0.01)


@pytest.mark.parametrize(
    "term",
    [
        "base::scale(speed)",
        "scale(speed)[, 1]",
        "I(scale(speed)^2)",
        "I((speed - mean(speed)) / sd(speed))",
        "poly(speed / max(speed), 2)",
        "I(2 * poly(speed, 2))",
        "I(speed > median(speed))",
        "cut(speed, quantile(speed), include.lowest = TRUE)",
        "sapply(speed, function(speed) max(speed, 10))",
        "speed + offset(speed / sum(speed))",
    ],
)
def test_a_prediction_does_not_depend_on_the_other_new_rows(term):
    fit, rows = lm(f"dist ~ {term}", cars), [2, 20, 24]
    np.testing.assert_allclose(predict(fit, cars[rows, :]), fitted(fit)[rows])


def test_curves_and_components_keep_their_means_too():
    curve = nls("dist ~ a + b * (speed - mean(speed))", cars, start={"a": 1, "b": 1})
    np.testing.assert_allclose(predict(curve, cars[:3, :]), fitted(curve)[:3])
    components = prcomp("~ I(speed / sd(speed)) + dist", cars)
    np.testing.assert_allclose(predict(components, cars[:3, :]), components.x[:3, :])


def test_a_refit_learns_from_its_own_data():
    fit, half = lm("dist ~ I(speed - mean(speed))", cars), cars[:25, :]
    for refit in update(fit, data=half), lm(formula(fit), half):
        assert coef(refit)[0] == pytest.approx(mean(half.dist))


def test_a_summary_in_a_formula_is_evaluated_once():
    set_seed(1)
    drawn = model_frame("~ I(speed + mean(runif(2)))", cars)[0][0], runif(1)
    set_seed(1)
    assert drawn == (4 + mean(runif(2)), runif(1))


def test_polynomials_in_two_variables_predict_as_their_powers_do():
    new = data_frame(wt=c(2, 3), hp=c(100, 150))
    orthogonal = predict(lm("mpg ~ polym(wt, hp, degree = 2)", mtcars), new)
    np.testing.assert_allclose(orthogonal, predict(lm("mpg ~ wt * hp + I(wt^2) + I(hp^2)", mtcars), new))

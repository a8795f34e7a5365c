"""Formulas, translated and by hand."""

import warnings
from pathlib import Path

import pandas as pd
import pytest

import rstyle
from rstyle import NA, aggregate, as_formula, c, data_frame, mean, model_frame, na_fail, split, t_test
from rstyle.translate import TranslationError, translate
from tests.graphics.gallery import run
from tests.translate.running import body

SCRIPTS = Path(__file__).with_name("formulas.R").read_text("utf-8").splitlines()
D = data_frame(y=c(1, 2, 4, 8, NA), g=c("a", "a", "b", "b", "b"), k=c(1, 2, 3, 1, 2))


@pytest.mark.parametrize("code", SCRIPTS)
def test_prints_what_r_prints(code, r, capsys):
    script = f"pdf(NULL); {code}; invisible(dev.off())"
    with warnings.catch_warnings(action="ignore"):
        run(translate(script))
    assert capsys.readouterr().out == r.text(script)


def test_a_translation_reads_as_it_would_by_hand():
    python = body("t.test(len ~ supp, data = ToothGrowth, subset = dose > 1, var.equal = TRUE)")
    assert 't_test("len ~ supp", data=ToothGrowth, subset="dose > 1", var_equal=True)' in python


def test_data_that_is_drawn_at_random_is_not_drawn_twice():
    with pytest.raises(TranslationError, match="assign it to a variable first"):
        body("plot(dist ~ speed, cars[sample(50, 9), ], col = speed)")


def test_a_column_comes_before_a_variable_of_the_caller():
    y, scale = 0, 10  # noqa: F841
    assert model_frame("I(y * scale) ~ 1", D)[0].tolist() == [10, 20, 40, 80]


def test_a_formula_keeps_the_variables_of_the_place_where_it_was_made():
    def made(shift):
        return as_formula("I(y + shift) ~ g")

    assert aggregate(made(1), D, mean)[1].tolist() == [2.5, 7]


@pytest.mark.parametrize("subset", ["k < 3", "c(1, 2, 4)", "-3", [0, 1, 3], D.k < 3])
def test_a_subset_counts_from_1_only_in_r_syntax(subset):
    assert model_frame("y ~ g", D, subset).y.tolist() == [1, 2, 8]


@pytest.mark.parametrize("convert", [pd.DataFrame, dict])
def test_takes_other_kinds_of_data(convert):
    data = convert({"y": [1, 2, 4, 8], "g": list("aabb")})
    assert t_test("y ~ g", data).estimate.tolist() == [1.5, 6]


def test_the_data_is_not_shared():
    model_frame("k ~ g", D).k[0] = 99
    assert D.k[0] == 1


def test_data_can_still_be_an_argument_of_the_summary():
    assert aggregate(D[["k"]], [D.g], lambda k, data: data, data=7).k.tolist() == [7, 7]


def test_a_string_with_a_tilde_can_still_be_data():
    assert list(split("a~b", "x~y").names) == ["x~y"]


@pytest.mark.parametrize(
    ("name", "formula", "options", "message"),
    [
        ("t_test", "y", {}, "a formula is needed"),
        ("t_test", "y ~", {}, "y ~"),
        ("t_test", "y ~ g ~ k", {}, "one '~'"),
        ("t_test", "y ~ grp", {}, r"'grp' not found; the columns of 'data' are \['y', 'g', 'k'\]"),
        ("t_test", "length ~ g", {}, "'length' not found"),
        ("t_test", "y ~ g", {"subset": "z > 1"}, "'z' not found"),
        ("t_test", "y ~ k", {}, "'k' must have exactly 2 levels, not 3"),
        ("t_test", "g ~ y", {}, "'g' in the formula must be one vector of numbers"),
        ("t_test", "y ~ g + k", {}, "response ~ group"),
        ("t_test", "y ~ g", {"paired": True}, "Pair"),
        ("t_test", "y ~ g", {"var_eq": True}, "Did you mean 'var_equal'"),
        ("t_test", "y ~ g", {"na_action": na_fail}, "missing values"),
        ("cor_test", "y ~ k", {}, r"~ x \+ y"),
        ("model_frame", "y ~ c(1, 2)", {}, "lengths differ"),
        ("model_frame", "y ~ 2 * k", {}, r"I\(\)"),
        ("xtabs", "g ~ k", {}, "must be numbers"),
        ("aggregate", "~ g", {"FUN": mean}, "both sides"),
        ("boxplot", "g ~ y", {}, "numbers"),
    ],
)
def test_a_wrong_formula_is_explained(name, formula, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(rstyle, name)(formula, data=D, **options)

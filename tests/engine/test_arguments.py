"""Coercion, recycling, warnings and keywords: the rules that every function shares."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.values.coerce import as_choice
from rstyle.values.recycle import recycle


@pytest.mark.parametrize(
    "x",
    [
        [0, 1, 2], (0, 1, 2), range(3), np.arange(3), np.arange(3, dtype=">f8"), [False, True, 2],
        np.arange(3, dtype=np.float32), np.array([0.0, 9, 1, 9, 2])[::2], [Fraction(0), Decimal(1), 2],
        pd.Series([0, 1, 2], index=[7, 8, 9]),
    ],
)  # fmt: skip
def test_any_sequence_of_numbers_goes_in(x):
    assert list(dnorm(x)) == [dnorm(0), dnorm(1), dnorm(2)]


@pytest.mark.parametrize(
    "x",
    [[0, None], [0, NA], np.ma.array([0, 1], mask=[0, 1]), pd.Series([0, None], dtype="Int64"), [0, pd.NA]],
)
def test_every_kind_of_missing_value_passes_through_silently(x):
    assert list(is_na(pnorm(x))) == [False, True]


def test_na_and_nan_stay_apart(capsys):
    print_(c(pnorm(c(NA, NaN)), pnorm(0, c(NA, NaN))))
    assert capsys.readouterr().out.split() == ["[1]", "NA", "NaN", "NA", "NaN"]


def test_integers_beyond_a_double_are_infinite():
    assert list(pnorm([10**400, -(10**400)])) == [1, 0]
    assert pnorm(10**400) == 1


def test_scalars_give_numpy_scalars():
    assert type(dnorm(0)) is type(dnorm(np.float32(0))) is type(rnorm(1)) is np.float64
    assert type(rbinom(1, 5, 0.5)) is np.int64
    assert dnorm([0]).shape == (1,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dnorm("1"), "'x' must be numeric"),
        (lambda: dnorm(0, sd=None), "'sd' must be numeric"),
        (lambda: dnorm([1, None, "a"]), "'x' must be numeric, but holds 'a'"),
        (lambda: dnorm([[1], [1, 2]]), "'x' must be numeric, with rows of equal length"),
        (lambda: pnorm(0, lower_tail="no"), "'lower_tail' must be True or False"),
        (lambda: pnorm(0, lower_tail=NA), "'lower_tail' must be True or False"),
        (lambda: pnorm(0, log_p=[True, False]), "'log_p' must be a single"),
        (lambda: rnorm(-1), "'n' must be a non-negative"),
        (lambda: rnorm(NA), "'n' must be a non-negative"),
        (lambda: pnorm(0, lower=False), "'lower'. Did you mean 'lower_tail'"),
        (lambda: rbinom(1, 5, probability=0.5), "Did you mean 'prob'"),
        (lambda: pnorm(0, q=1), "multiple values"),
        (lambda: set_threads(0), "'n' must be from 1"),
    ],
)
def test_errors_name_the_argument(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_choice_may_be_abbreviated():
    choices = ("two.sided", "less", "greater")
    assert [as_choice(word, "side", choices) for word in ("two_sided", "g")] == ["two.sided", "greater"]
    with pytest.raises(ValueError, match="'side' should be one of"):
        as_choice("", "side", choices)


def test_an_invalid_parameter_warns_once_at_the_callers_line():
    with pytest.warns(RWarning, match="NaNs produced") as caught:
        values = dnorm(c(1, 2, 3), sd=c(-1, 1, -1))
    assert list(is_na(values)) == [True, False, True]
    assert [warning.filename for warning in caught] == [__file__]


@given(st.lists(st.integers(0, 7), min_size=3, max_size=3))
def test_vectors_recycle_to_the_longest(lengths):
    x, centre, spread = (np.arange(n) + 1.0 for n in lengths)
    size = max(lengths) if all(lengths) else 0
    one_by_one = [pnorm(x[i % len(x)], centre[i % len(centre)], spread[i % len(spread)]) for i in range(size)]
    assert list(pnorm(x, centre, spread)) == one_by_one


def test_a_vector_runs_down_the_columns_of_a_matrix(r):
    values = pnorm(matrix(seq(1, 6), 2), c(1, 2, 3))
    assert values.shape == (2, 3)
    np.testing.assert_allclose(values.ravel("F"), r.value("pnorm(matrix(1:6, 2), 1:3)"), rtol=1e-14)


def test_arrays_broadcast():
    column, row = np.arange(3.0)[:, None], np.arange(4.0)
    assert np.array_equal(pnorm(column, row), pnorm(column - row))
    assert np.array_equal(pnorm(column, row[None, :]), pnorm(column - row))
    assert pnorm(np.ones((0, 3)), 1).shape == (0, 3)
    assert pnorm(np.ones((2, 2)), np.arange(5.0)).shape == (5,)
    assert [a.tolist() for a in recycle(np.arange(3), np.arange(2), np.array(5))] == [
        [0, 1, 2],
        [0, 1, 0],
        [5] * 3,
    ]


def test_names_are_kept():
    assert qnorm(c(low=0.1, high=0.9))["high"] == qnorm(0.9)


def test_public_functions_pickle():
    assert pickle.loads(pickle.dumps(dnorm)) is dnorm

"""What Python users bring: their builtins' habits, narrow integers, pandas, and sizes past all reason."""

import builtins
import pickle
from datetime import timedelta
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rstyle as R


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sum", ([[1], [2]], [])),
        ("sum", ([], [])),
        ("sum", ([1, 2], 10)),
        ("sum", ([10**30, 1], 10)),
        ("sum", ([2**62, 2**62], 0)),
        ("sum", ([1, 2], Fraction(1, 3))),
        ("sum", (range(5),)),
        ("max", (range(5),)),
        ("min", ("ab",)),
        ("any", (range(10**12),)),
        ("abs", (timedelta(-1),)),
        ("round", (Fraction(7, 2),)),
    ],
)
def test_builtins_keep_their_answers_and_types(name, arguments):
    assert repr(getattr(R, name)(*arguments)) == repr(getattr(builtins, name)(*arguments))


def test_a_range_is_a_vector_beside_other_numbers():
    assert R.max(range(3), 7.5) == 7.5
    assert R.sum(range(3), R.c(1, 2)) == 6


def test_integers_do_not_wrap_round():
    narrow = np.array([-128, 5, 0], np.int8)
    assert R.abs(narrow).tolist() == [128, 5, 0]
    assert R.order(narrow, decreasing=True).tolist() == [1, 2, 0]
    assert R.sum(np.array([2**62, 2**62])) == 2.0**63


@pytest.mark.parametrize(
    "function", [R.unlist, R.drop, R.noquote, R.as_factor, R.as_vector, R.c, R.rev, R.sort]
)
def test_writing_to_a_result_leaves_the_input_alone(function):
    for x in R.c("a", "b"), R.factor(["a", "b"]):
        function(x)[:] = "b"
        assert list(x) == ["a", "b"]


def test_marks_must_be_strings():
    with pytest.raises(TypeError, match="'big_mark'"):
        R.format_(1000, big_mark=1)


def test_a_row_of_list_cells_is_a_list_that_also_computes():
    cells = R.sapply([1, 4], lambda x: R.list_(root=R.sqrt(x), word="a"))
    assert R.is_list(cells["root", :])
    assert R.mean(cells["root", :]) == 1.5
    assert (cells["root", :] > 1).tolist() == [False, True]
    assert R.identical(pickle.loads(pickle.dumps(cells)), cells)


def test_objects_without_elements_are_shown_as_python_shows_them():
    assert R.paste(len) == R.format_(len) == str(len)
    assert list(R.unlist(R.list_(len, R.list_(1)))) == [len, 1]


def test_a_data_frame_is_a_matrix_with_column_names_or_a_list_of_columns():
    frame = pytest.importorskip("pandas").DataFrame({"a": [1, 2, 6], "b": [2.0, 1, 9]}, index=[5, 3, 9])
    for means in R.colMeans(frame), R.sapply(frame, R.mean):
        assert (means.names, means.tolist()) == (["a", "b"], [3, 4])
    assert R.cor(frame).dimnames == R.crossprod(frame).dimnames == (["a", "b"], ["a", "b"])
    assert (R.length(frame), R.nrow(frame), R.names(frame).tolist()) == (2, 3, ["a", "b"])
    assert R.table(frame).dimlabels == ["a", "b"]


def test_summary_of_a_data_frame(r):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"a": [1, 2, None], "g": pd.Categorical(["x", "y", "x"])})
    expected = r.text("summary(data.frame(a=c(1, 2, NA), g=factor(c('x', 'y', 'x'))))")
    assert f"{R.summary(frame)}\n" == expected


def test_categories_and_missing_values_of_pandas():
    pd = pytest.importorskip("pandas")
    assert R.table(pd.Categorical(["b"], ["z", "b"])).tolist() == [0, 1]
    assert R.table(pd.cut(pd.Series([1, 3]), [0, 2, 4])).names == ["(0, 2]", "(2, 4]"]
    assert_array_equal(R.tabulate(pd.Series(list("bab"), dtype="category")), [1, 2])
    assert R.paste(pd.Series([1, None], dtype="Int64")).tolist() == ["1", "NA"]
    assert R.all(pd.Series([True, None, False], dtype="boolean")) is False


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: R.c(range(10**12)), "at most"),
        (lambda: R.sapply(range(10**12), R.sqrt), "at most"),
        (lambda: R.tcrossprod(R.seq(1, 1e5)), "at most"),
        (lambda: R.cor(R.matrix(1, 2, 1e5)), "at most"),
        (lambda: R.format_(1, width=1e9), "'width' must be at most"),
        (lambda: R.print_(1, print_gap=1e9), "'print_gap' must be at most"),
        (lambda: R.tcrossprod(R.matrix(1, 2, 3), R.c(1, 2, 3)), "do not conform"),
        (lambda: R.apply(R.diag(2), -3, R.sum), "'MARGIN'"),
        (lambda: R.apply(R.diag(2), R.c(1, -2), R.sum), "'MARGIN'"),
    ],
)
def test_refusals(call, complaint):
    with pytest.raises(ValueError, match=complaint):
        call()

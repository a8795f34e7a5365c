"""What R cannot referee: the value types, the shadowed builtins, errors, warnings and the progress bar."""

import copy
import io
import pickle
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from rstyle import *
from rstyle.iteration import progress
from tests import twins
from tests.base.variables import VARIABLES


def evaluate(code):
    return twins.evaluate(twins.with_variables(VARIABLES, code))


def test_labels_follow_their_elements():
    v, p = evaluate("v"), evaluate("p")
    assert v[::-1].names == ["c", "b", "a"] and v[v > 3].names == ["b", "c"] and v[["c"]] == 4
    assert p[..., "z"].names == ["r", "s"] and p.T.dimnames == (["y", "z"], ["r", "s"]) and p["s", "y"] == 1
    for twin in (pickle.loads(pickle.dumps(v)), copy.deepcopy(v), v.round(), v.astype(int)):
        assert twin.names == v.names
    assert {type(x) for x in (np.sort(v), np.roll(v, 1), p.ravel(), np.exp(v), v.argsort())} == {np.ndarray}
    assert type(v.sum()) is type(v.mean()) is np.float64
    v["a"] = 20
    v += 1
    assert v["a"] == 21
    v.sort()
    assert v.names is None
    with pytest.raises(KeyError, match="nowhere"):
        p["nowhere"]


def test_one_named_number_serves_as_a_number():
    x = c(a=2.25)
    assert (float(x), int(x), f"{x:.1f}", x.__round__()) == (2.25, 2, "2.2", 2)
    assert ["p", "q"][which_max(c(a=1, b=5))] == "q"


def test_lists_and_factors_can_be_changed():
    fit = list_(p_value=1)
    twin = copy.copy(fit)
    fit.extra = 2
    fit["p.value"] = 3
    assert list(fit) == [3, 2] and list(twin) == [1] and "extra" in dir(fit)
    del fit["extra"]
    assert not hasattr(fit, "extra") and pickle.loads(pickle.dumps(fit)).names == ["p_value"]
    f = factor(c("a", "b"))
    f[0] = "b"
    assert list(f) == ["b", "b"] and f[0] == "b"
    with pytest.raises(ValueError, match="levels"):
        f[0] = "z"


def test_builtins_are_still_pythons():
    assert sum([[1], [2]], []) == [1, 2]  # noqa: RUF017
    assert sum([10**30, 1]) == 10**30 + 1 and sum([1], start=2) == 3
    assert sum([Fraction(1, 3)] * 3) == 1 and max("abc") == "c" and min((1, 5), (2, 0)) == (1, 5)
    assert max([], default=7) == 7 and max({1: 0, 2: 0}) == 2 and any([None, 0]) is False and all(iter([]))
    assert round(Decimal("1.25"), 1) == Decimal("1.2") and round(1.26, ndigits=1) == 1.3
    assert {type(n) for n in (min(1, 2), max(1, 2, 3), abs(-1), round(2.5), round(25, -1), sum(1, 2))} == {
        int
    }
    assert {type(x) for x in (min(1, 2.0), abs(-1.0), sqrt(4), sum(c(1, 2)))} == {np.float64}


def test_positions_count_from_zero():
    assert which(c(False, NA, True)).tolist() == [2] and order(c(2, 2, 1), c(5, 4, 9)).tolist() == [2, 1, 0]
    assert which(matrix(c(0, 0, 1, 0), 2) > 0, arr_ind=True).tolist() == [[0, 1]]


def test_python_containers_go_in():
    assert c([[1, 2], [3, 4]], range(2)).tolist() == [1, 3, 2, 4, 0, 1]
    assert sum(pd.Series([1, None], dtype="Int64"), na_rm=True) == 1 and unlist({"a": 1}).names == ["a"]
    assert levels(pd.Series(["b", "a"], dtype="category")).tolist() == ["a", "b"]
    assert sapply([[1, 2], [3]], sum).tolist() == [3, 3]


def test_variables_name_their_columns():
    height = c(1, 2)
    # The calls stand outside the asserts, whose source pytest rewrites.
    by_name = cbind(height, NA, height * 2)
    by_expression = rbind(height + 1, deparse_level=2)
    bare = cbind(height, deparse_level=0)
    assert colnames(by_name).tolist() == ["height", "", ""]
    assert rownames(by_expression).tolist() == ["height + 1"]
    assert colnames(bare) is None


@pytest.mark.parametrize(
    "code", ["t(m)", "rev(m)", "head(m)", "matrix(m, 2)", "as_vector(m)", "pmin(m)", "cbind(m)"]
)
def test_results_share_no_memory_with_input(code):
    assert not evaluate(f"import numpy; numpy.shares_memory(m, {code})")


REFUSALS = {
    "seq(1, 5, -1)": "wrong sign", "seq(0, 1, 1e-12)": "too small", "seq(1, Inf)": "'to'",
    "seq(1, 2, 0)": "'by'", "seq(1, 2, 1, 2)": "too many", "rep(x, c(1, 2))": "'times'",
    "rep(x, 1e9)": "at most", "sqrt('a')": "'x'", "sum(s)": "numbers", "sum(f)": "factor",
    "sum(x, na_r=True)": "na_rm", "matrix(0, 1e5, 1e5)": "at most", "solve(matrix(1, 2, 2))": "singular",
    "solve(diag(c(1, 1e-20)))": "computationally", "solve(m)": "square", "chol(-p)": "positive definite",
    "eigen(p * NA)": "missing", "cbind(m, t(m))": "rows", "t(a)": "aperm", "apply(m, 3, sum)": "MARGIN",
    "apply(x, 1, sum)": "sapply", "sapply(x, 'sum')": "'FUN'", "which(v)": "logical",
    "replicate(2, 5)": "lambda", "outer(v, v, max)": "Vectorize", "vapply(l, rev, 0)": "length 1",
    "vapply(v, str, 0)": "must be double", "combn(1000, 500)": "at most", "combn(2, 3)": "'m'",
    "order(x, v)": "lengths", "tapply(x, f, sum)": "INDEX", "factor(x, c(1, 1))": "duplicates",
    "setNames(1, v)": "length", "f < 'u'": "ordered", "stopifnot(True, b)": "are not all TRUE",
    "bool(all(c(True, NA)))": "missing value", "diff(x, 0)": "lag", "rowSums(v)": "matrix",
    "set_dim(m, 5)": "cells", "scale(m, 1)": "center", "crossprod(m, t(m))": "conform",
}  # fmt: skip


@pytest.mark.parametrize("code", REFUSALS)
def test_bad_input_is_explained(code):
    with pytest.raises((ValueError, TypeError), match=REFUSALS[code]):
        evaluate(code)


@pytest.mark.parametrize(
    "code", ["sqrt(-1)", "log(-v, 3)", "max(e)", "matrix(x, 2)", "as_numeric('z')", "pmin(x, v)"]
)
def test_warns_once_where_r_does(code):
    with pytest.warns(RWarning) as caught:
        evaluate(code)
    assert len(caught) == 1


def test_a_users_exception_arrives_unchanged():
    with pytest.raises(StopIteration):
        sapply(c(1, 2), lambda _: next(iter([])))


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_in_a_terminal(terminal, monkeypatch):
    screen = type("Screen", (io.StringIO,), {"isatty": lambda _: terminal})()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", -1)
    assert sapply(range(50), lambda i: i).tolist() == list(range(50))
    assert ("/50" in screen.getvalue()) == terminal


def test_invisible_results_are_not_echoed(capsys, monkeypatch):
    monkeypatch.setattr(sys, "displayhook", sys.__displayhook__)
    names = {"invisible": invisible, "quiet": lambda: invisible(2)}
    for line in ["invisible(1)", "quiet()", "y = invisible(3)", "y", "invisible(3) + 1"]:
        exec(compile(line, "<prompt>", "single"), names)
    assert capsys.readouterr().out.split() == ["3", "4"]


def test_stopping_warning_and_timing():
    with pytest.raises(ValueError, match="n is 2"):
        stop("n is ", 2)
    with pytest.raises(ValueError, match="positive"):
        stopifnot(positive=False)
    with pytest.warns(RWarning, match="only 3"):
        warning("only ", 3)
    calls = []
    assert system_time(lambda: calls.append(1))["elapsed"] >= 0 and calls == [1]

"""Print-outs, character for character against R's."""

import threading

import numpy as np
import pandas as pd
import pytest

from rstyle import *
from rstyle.printing.layouts import console_text
from rstyle.values.settings import temporarily
from tests.twins import assert_same_text

VECTORS = r"""
c(1.5, NA, NaN, Inf, -Inf)
c(NA, NaN, -Inf)
c(-0.0, 0)
c(1e5, 123456)
1e5
0.0001
0.0001234
c(1e-99, 1)
c(1e-100, 1e5)
c(1e308, 5e-324)
c(1e15, 1e15 + 2)
print_(9996, digits=3)
print_(99999.7, digits=5)
print_(c(0.15, 2.5, 0.25), digits=1)
print_(0.1, digits=22)
print_(1, digits=0)
seq(1, 100) / 7
print_(seq(1, 30), width=20, print_gap=3)
print_(c(1, NA, NaN), na_print="-")
c(TRUE, NA, FALSE)
c(TRUE, FALSE)
numeric(0)
character(0)
logical(0)
which(c(FALSE))
print_(None)
c("a", NA, "b\"c\\d\n\t\001")
print_(c("a", NA, "long"), quote=FALSE, right=TRUE)
rep(c("ベイズ統計", "a", "é"), 5)
c(3, a=1, bb=22.5)
c(a="x", b=NA)
c(表=0.5, 裏=0.25)
setNames(seq(1, 30) * 1000.5, paste0("n", seq(1, 30)))
noquote(c(a="x", b=NA))
noquote(c(1, 2))
print_(noquote("a"), quote=TRUE)
rev(noquote(c("a", "b")))
print_(seq(1, 20), max=5)
print_(seq(1, 6), max=5)
print_(c(a=1, b=2, c=3, d=4), max=2)
options(digits=3); pi * 100
options(scipen=10); c(1e-10, 1e5)
options(scipen=-5); 1.5
options(width=30); seq(1, 50)
options("digits")
"""

GRIDS = r"""
matrix(c(1.5, 2, 1e-10, 4, NA, 1000), 2)
matrix(seq(1, 18), 9)
matrix(seq(1, 60) * 100.5, 2)
matrix(c("a", "ベイズ", NA, "ccc"), 2)
print_(matrix(c("a", "bb", NA, "ccccc"), 2), quote=FALSE)
noquote(matrix(c("a", "bb"), 2), right=TRUE)
matrix(c(TRUE, NA, FALSE, TRUE), 2)
rbind(first=c(x=1, y=2.5), 二=c(3, 4))
cbind(a=c("x", "y"), long=c("1", "2"))
matrix(seq(1, 4), 2, dimnames=list_(r=None, columns=c("a", "b")))
matrix(seq(1, 4), 2, dimnames=list_(alongtitle=c("u", "v"), c=None))
print_(matrix(seq(1, 4), 2), print_gap=4)
matrix(0, 0, 3)
matrix(0, 2, 0)
matrix(0, 0, 0)
print_(matrix(seq(1, 20), 5), max=9)
print_(matrix(c(1, 2, 3.5, 4, 5, 1000), 3), max=2)
print_(matrix(seq(1, 20), 2), max=7)
array(c(1.5, 2, 3, 4, 5, 6, 7, 1e5), c(2, 2, 2))
array(seq(1, 8), c(1, 2, 2, 2))
array(seq(1, 4), c(1, 2, 2), list_(None, c("a", "b"), c("u", "v")))
array(0, c(0, 2, 2))
array(0, c(2, 2, 0))
print_(array(seq(1, 24), c(2, 3, 4)), max=9)
table(a=c(1, 1, 2), b=c("u", "v", "v"), c=c(TRUE, TRUE, FALSE))
as_table(matrix(c(1.5, 200, NA, 0), 2))
print_(as_table(c(a=1.5, b=NA, c=0)), zero_print=".")
print_(table(c(1, 1, 2), c(1, 2, 2)), zero_print=".")
table(numeric(0), numeric(0))
factor(c(1, NA, 30))
factor(character(0))
factor(seq(1, 50))
factor(seq(1, 40), ordered=TRUE)
print_(factor(c("a", "b", "c")), max_levels=1)
print_(factor(c("a", "b", "c")), max_levels=0)
print_(factor(c("a", "b")), quote=TRUE)
factor(c(u="a", v="b"))
list_()
list_(1, a=None, b=list_(), c=list_(2, x=list_("y")), d=factor("f"), e=table(c(1, 1)))
setNames(list_(1, 2, 3), c("a b", "if", "2x"))
print_(list_(pi, summary(c(1, pi))), digits=3)
print_(list_(1, 2, 3, 4, 5), max=2)
"""


@pytest.mark.parametrize("snippet", (VECTORS + GRIDS).replace("\n\n", "\n").strip().splitlines())
def test_prints_as_r_does(r, snippet):
    assert_same_text(r, snippet)


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (100000, "100000L"),
        (2**40, "2^40"),
        (10**30, "1e30"),
        (range(3), "0:2"),
        ([1, None], "c(1, NA)"),
        ([[1, 2], [3, 4]], "rbind(1:2, 3:4)"),
        ([[1, 2], [3]], "list(1:2, 3)"),
        ({"a": 1}, "list(a = 1)"),
        (pd.Series([1.5, 2]), "c(1.5, 2)"),
        (np.float32(0.5), "0.5"),
        (np.array([1 + 2j, 1.5 - 0.001j, NA]), "c(1+2i, 1.5-0.001i, NA)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_python_values(r, value, code):
    assert console_text(value) + "\n" == r.text(code)


def test_a_matrix_of_lists(r):
    cells = sapply(c(1, 2), lambda i: list_(a=i / 3, b="x", c=c(1, 2.5), d=None, e=list_(1)))
    code = 'sapply(c(1, 2), function(i) list(a = i / 3, b = "x", c = c(1, 2.5), d = NULL, e = list(1)))'
    assert console_text(cells) + "\n" == r.text(code)


def test_other_objects_print_as_python_shows_them():
    assert console_text(len) == str(len)


def test_only_what_is_shown_of_a_vector_decides_its_format(capsys):
    print_([1, 2, 0.5, 1e-9], max=2)
    assert capsys.readouterr().out.startswith("[1] 1 2\n")


def test_options_are_restored_and_a_bad_one_changes_none():
    former = options(digits=3, width=40)
    with pytest.raises(ValueError, match="'width'"):
        options(digits=5, width=1)
    assert getOption("digits") == 3
    options(former)
    options({"max.print": getOption("max.print")})
    assert (getOption("digits"), getOption("width"), getOption("colour", "none")) == (7, 80, "none")


@pytest.mark.parametrize("call", [lambda: options("digit"), lambda: options(3), lambda: getOption(3)])
def test_bad_options(call):
    with pytest.raises(TypeError):
        call()


def test_warnings_can_be_silenced_or_made_errors():
    former = options(warn=-1)
    assert np.isnan(sqrt(-1))
    options(warn=2)
    with pytest.raises(RWarning):
        sqrt(-1)
    options(former)


def test_digits_for_one_print_out_reach_no_other_thread():
    seen = []
    with temporarily(digits=3):
        thread = threading.Thread(target=lambda: seen.append(getOption("digits")))
        thread.start()
        thread.join()
        seen.append(getOption("digits"))
    assert seen == [7, 3]

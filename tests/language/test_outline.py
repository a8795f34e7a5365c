"""`str_` prints what R's `str` does."""

import pytest

from rstyle import *

CASES = {
    "letters": lambda: letters,
    "list(letters, NULL, list(), k = NA)": lambda: list_(letters, None, list_(), k=NA),
    "c(1.5, 2:11)": lambda: c(1.5, seq(2, 11)),
    "c(1:5, pi, 1:4)": lambda: c(seq(1, 5), pi, seq(1, 4)),
    "c(123456, 0.00001234, 1e-20)": lambda: c(123456, 0.00001234, 1e-20),
    "c(1000.5, 1234.567, 99999.9, NA, NaN, Inf)": lambda: c(1000.5, 1234.567, 99999.9, NA, NaN, Inf),
    "c(1.5, 100.25, 10, 100)": lambda: c(1.5, 100.25, 10, 100),
    "c(0.001, 10.5, 1e5)": lambda: c(0.001, 10.5, 1e5),
    "rep(TRUE, 7)": lambda: rep(True, 7),
    "character()": lambda: character(0),
    "c(a = 1, b = 2)": lambda: c(a=1, b=2),
    "setNames(letters, letters)": lambda: setNames(letters, letters),
    "matrix(letters, 2)": lambda: matrix(letters, 2),
    "matrix(0, 0, 3)": lambda: matrix(0, 0, 3),
    "rbind(a = 1:2, b = 3:4)": lambda: rbind(a=seq(1, 2), b=seq(3, 4)),
    "array(0, c(1, 2, 2))": lambda: array(0, c(1, 2, 2)),
    "factor(c('a', NA, 'b'))": lambda: factor(c("a", NA, "b")),
    "factor(letters)": lambda: factor(letters),
    "factor(c('setosa', 'versicolor', 'virginica'))": lambda: factor(c("setosa", "versicolor", "virginica")),
    "factor(1:30, ordered = TRUE)": lambda: factor(seq(1, 30), ordered=True),
    "table(c(1, 1, 2))": lambda: table(c(1, 1, 2)),
    "table(a = c(1, 1, 2), b = c(1, 2, 2))": lambda: table(a=c(1, 1, 2), b=c(1, 2, 2)),
    "function(x, y = 2, ...) 1": lambda: lambda x, y=2, *args, **kwargs: 1,
    "structure(1:3, class = 'length', unit = 'cm')": lambda: structure(seq(1, 3), class_="length", unit="cm"),
    "structure(list(a = c(x = 1), bb = list(1)), class = c('p', 'q'))": lambda: structure(
        list_(a=c(x=1), bb=list_(1.0)), class_=c("p", "q")
    ),
    "t.test(c(1, 4, 9))": lambda: t_test(c(1, 4, 9)),
    "summary(c(1, 2, 4))": lambda: summary(c(1, 2, 4)),
    "strrep('ab', 100)": lambda: "ab" * 100,
}
NESTED = "list(a = 1:20, b = list(c = pi, d = list(e = c(x = 'y'))), f = factor(1:9))"
OPTIONS = [
    {"max_level": 1},
    {"vec_len": 2},
    {"digits_d": 5},
    {"give_attr": 0},
    {"give_length": 0},
    {"list_len": 2},
    {"no_list": 1},
]


@pytest.mark.parametrize("code", CASES)
def test_value(code, r, capsys):
    str_(CASES[code]())
    assert capsys.readouterr().out == r.text(f"str({code})")


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_option(options, r, capsys):
    str_(list_(a=seq(1, 20), b=list_(c=pi, d=list_(e=c(x="y"))), f=factor(seq(1, 9))), **options)
    [(name, value)] = options.items()
    assert capsys.readouterr().out == r.text(f"str({NESTED}, {name.replace('_', '.')} = {value})")

"""Code as a value: by hand, through the translator, and against R."""

import contextlib
import io
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rstyle import (
    D,
    all_vars,
    bquote,
    c,
    call,
    deparse,
    deparse1,
    eval_,
    expression,
    identical,
    list_,
    parse,
    quote,
    substitute,
)
from rstyle.graphics.page.labels import as_labels
from rstyle.translate import TranslationError
from rstyle.translate.pipeline import translated
from rstyle.translate.running import execute
from rstyle.values.quoted import MATHS_MARK
from tests.language.generated import any_code, formula
from tests.oracle import RError
from tests.translate.running import body

_, *PIECES = re.split(r"^# (.*)\n", Path(__file__).with_name("expressions.R").read_text("utf-8"), flags=re.M)
SCRIPTS = dict(zip(PIECES[::2], PIECES[1::2], strict=True))


def printed(code):
    """What the R code prints when its translation is run with its source known, as a file's is."""
    translation = translated(code, "test.R")
    assert not translation.refusals
    with contextlib.redirect_stdout(io.StringIO()) as output:
        execute(translation, "test.R", {})
    return output.getvalue()


@pytest.mark.parametrize("subject", SCRIPTS)
def test_a_script_prints_rs_text(r, subject):
    assert printed(SCRIPTS[subject]) == r.text(SCRIPTS[subject])


def assert_deparsed_as_in_r(r, generate, ours, theirs, count):
    source = random.Random(count)
    for _ in range(count):
        text = generate(source, source.randint(1, 5))
        try:
            expected = r.text(f"writeLines(deparse({theirs % deparse1(text)}))")
        except RError:
            with pytest.raises(ValueError, match=r"<text>:1:\d+: "):
                ours(text)
        else:
            assert deparse1(ours(text), "\n", 60) + "\n" == expected, text


@pytest.mark.parametrize("oracle, count", [("r", 60), ("live_r", 3000)])
def test_generated_code_is_deparsed_as_in_r(request, oracle, count):
    assert_deparsed_as_in_r(request.getfixturevalue(oracle), any_code, quote, "str2lang(%s)", count)


@pytest.mark.parametrize("oracle, count", [("r", 60), ("live_r", 3000)])
def test_derivatives_are_worded_as_in_r(request, oracle, count):
    r = request.getfixturevalue(oracle)
    assert_deparsed_as_in_r(r, formula, lambda text: D(text, "x"), "D(str2lang(%s), 'x')", count)


@pytest.mark.parametrize("text", ["x^x / log1p(x)", "sqrt(1 - x^2) * atan(x)", "lgamma(x) - dnorm(2 * x)"])
def test_a_derivative_is_the_slope(text):
    below, above = eval_(quote(text), {"x": c(0.4 - 1e-6, 0.4 + 1e-6)})
    assert eval_(D(text, "x"), {"x": 0.4}) == pytest.approx((above - below) / 2e-6, rel=1e-7)


def test_brackets_keep_the_meaning_of_code_that_is_put_together():
    inner = quote("function(x) x"), quote("a + b"), quote("if (a) b"), -2.0
    texts = [deparse(call("^", each, 2)) for each in inner]
    assert texts == ["(function(x) x)^2", "(a + b)^2", "(if (a) b)^2", "(-2)^2"]


def test_names_are_found_in_the_list_then_the_frames_then_rstyle():
    n_obs, lambda_, x = 2, 3, 100  # noqa: F841
    assert [eval_(quote("n.obs * lambda + x + i"), list_(x=10)) for i in (0, 1)] == [16, 17]
    assert eval_(quote("cos(pi)")) == -1
    assert str(bquote("mu == .(n.obs + 0.5)")) == "mu == 2.5"


def test_a_data_frame_gives_its_columns():
    pandas = pytest.importorskip("pandas")
    assert list(eval_(quote("a / sum(a)"), pandas.DataFrame({"a": [1.0, 3.0]}))) == [0.25, 0.75]


def test_substitute_by_hand():
    def texts(first, second=2):
        return deparse(substitute("first")), deparse(substitute("second"))

    x = c(1, 2)
    # The calls stand outside the assert, whose source pytest rewrites.
    by_position, by_keyword = texts(x**2), texts(second=x[1:], first=np.sum(x))
    assert (by_position, by_keyword) == (("x^2", "2"), ("np.sum(x)", "x[1:]"))


@pytest.mark.parametrize(
    "text", [r"\theta^2", r"mean $\mu$", "H_0", "P(A|B)", "n=5", "p < 0.050", "1.50", ""]
)
def test_mathtext_is_drawn_as_it_is_written(text):
    assert as_labels(expression(text)) == [MATHS_MARK + text]


def test_code_that_would_be_drawn_as_mathtext_is_still_evaluated():
    assert eval_(expression("n_obs + 0.50"), {"n_obs": 1}) == eval_(expression("1.50")) == 1.5


def test_a_formula_is_code():
    model = quote("log(y)~a*b+I(x^2)-1")
    assert deparse(model) == "log(y) ~ a * b + I(x^2) - 1"
    assert identical(eval_(model), model)
    assert list(all_vars(model)) == ["y", "a", "b", "x"]


@pytest.mark.parametrize(
    "text, message",
    [
        ("open('file')", "could not find function 'open'"),
        ("`__name__`", "not found"),
        ("x <- 1", "cannot assign to the caller's variables"),
        ("while (TRUE) 1", "'while' cannot be evaluated"),
        ("(function(f) f(f))(function(f) f(f))", "nested more than 200"),
        ("a +", "1:4: syntax error"),
        ("(" * 200 + "1" + ")" * 200, "nested more than 100"),
        ("1" + "+1" * 2000, "more than 1000 operations"),
        ("1;" * 600_000, "at most 1,000,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_evaluated(text, message):
    with pytest.raises(ValueError, match=message):
        eval_(parse(text=text))


def test_the_longest_chain_works():
    text = "x" + " + x" * 900
    assert eval_(quote(text), {"x": 1}) == eval_(D(text, "x")) == 901
    assert deparse1(quote(text)).count("x") == 901


def test_code_cannot_grow_without_bound():
    code = quote("x")
    with pytest.raises(ValueError, match="at most 100,000 parts"):
        for _ in range(50):
            code = call("*", code, code)


def test_other_errors():
    with pytest.raises(ValueError, match="syntax error"):
        eval_(expression("x +"))
    with pytest.raises(ValueError, match="'abs' is not in the derivatives table"):
        D("abs(x)", "x")
    with pytest.raises(ValueError, match="with one argument"):  # R ignores the others
        D("dnorm(x, 1, 2)", "x")


@pytest.mark.parametrize(
    "code, message",
    [
        ("f <- function(x) { x <- x + 1; substitute(x) }", "loses its text"),
        ("f <- function(x, y = substitute(x)) { x <- x + 1; y }", "loses its text"),
        ("parse('file.R')", "parse"),
        ("lapply(1:2, quote)", "own name"),
        ("x |> f(_)", "stands once in a pipe"),
        ("x |> f(a = _, b = _)", "stands once in a pipe"),
        ("x |> -y", "must be a call"),
        (r'"\xe9"', "no character in UTF-8"),
        (r'"\ud83d"', "no character in UTF-8"),
    ],
)
def test_refusals(code, message):
    with pytest.raises(TranslationError, match=message):
        body(code)


@pytest.mark.parametrize(
    "code, python",
    [
        ("hist(log(x) / 2)", "hist(log(x) / 2)"),
        ("lambda <- x; hist(lambda)", "hist(lambda_)"),
        ("hist(x[-1])", 'hist(r_label(x[1:], "x[-1]"))'),
        ('hist(x[-1], main = "", xlab = "")', 'hist(x[1:], main="", xlab="")'),
        ("f <- function(v) deparse(substitute(v)); n <- 2", 'return deparse(substitute("v"))\nn = 2'),
        ("n <- 2; title(bquote(.(n)))", 'n = 2; title(bquote(".(n)"))'),
        ("e <- quote(x^2)", 'e = quote("x^2")'),
        ("plot(x, main = expression(theta[1]))", 'plot(x, main=expression("theta[1]"))'),
    ],
)
def test_translations_say_no_more_than_they_must(code, python):
    assert body(f"x <- c(1, 5, 2)\n{code}").endswith(python)


def test_labels_are_rs_when_python_runs_the_translation(tmp_path):
    code = "x <- c(1, 5, 2); f <- function(v) cat(deparse(substitute(v)), v); f(x[-1]); t.test(x[1:3])"
    (tmp_path / "script.py").write_text(translated(code, "script.R").python)
    output = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True).stdout
    assert "x[-1] 5 2" in output and "data:  x[1:3]" in output


def test_labels_in_a_notebook():
    cells = [
        "from rstyle import *\n%load_ext rstyle\nodds = c(1, 5, 2)",
        "a = 1; print(hist(odds + 1, plot=False).xname)",
        "a = 1; h = hist(odds + 2, plot=False); h.xname",
        "%%time\nh = hist(odds + 3, plot=False)\nprint(t_test(odds + 4).data_name)",
        "h.xname",
        "%time print(t_test(odds + 5).data_name)",
        "%%rstyle\nf <- function(v) cat(deparse(substitute(v)), sum(v))",
        "%%rstyle\nf(odds[-1]); cat(t.test(odds[1:2])$data.name)",
    ]
    program = (
        f"import IPython\nfor cell in {cells!r}: IPython.InteractiveShell.instance().run_cell(cell, True)"
    )
    pytest.importorskip("IPython")
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert re.findall(r"odds \+ (\d)", output) == ["1", "2", "4", "3", "5"]
    assert "odds[-1] 7odds[1:2]" in output

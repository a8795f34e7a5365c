"""How the Python reads."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.translate import TranslationError, translate
from tests.translate.running import body, printed
from tests.translate.strategies import programs


@pytest.mark.parametrize(
    ("r_code", "python"),
    [
        ("pbeta(0.5, 3, 9, lower.tail=FALSE)", "print_(pbeta(0.5, 3, 9, lower_tail=False))"),
        ("x <- seq(0, 1, len = 5)", "x = seq(0, 1, length_out=5)"),
        ("x <- rnorm(m = 2, 1e3)", "x = rnorm(1e3, mean=2)"),
        ("x <- rnorm(1, , 2)", "x = rnorm(1, sd=2)"),
        ("a = numeric(9)\nfor (i in 1:9) a[i] = i", "a = numeric(9)\nfor i in range(1, 10): a[i - 1] = i"),
        ("a = b = 0", "a = b = 0"),
        ("a = numeric(2); b = a; a[1] = 1", "a = numeric(2); b = a.copy(); a[0] = 1"),
        ("x = 1:9; y = x[which.max(x)]", "x = seq(1, 9); y = x[which_max(x)]"),
        ("x = 1:9; y = x[-1] - x[-length(x)]", "x = seq(1, 9); y = x[1:] - x[:-1]"),
        ("m = diag(2); v = m %*% (1:2) / rowSums(m)", "m = diag(2); v = m @ seq(1, 2) / rowSums(m)"),
        ("x = rnorm(9); y = x[x > 0 & !is.na(x)]", "x = rnorm(9); y = x[(x > 0) & ~is_na(x)]"),
        ("n = 100000; k = 5L; x = numeric(5L)", "n = 1e5; k = as_integer(5); x = numeric(5)"),
        ("f = function(p) p / (1 - p)", "def f(p): p = r_operands(p); return p / (1 - p)"),
        ("y = sapply(1:3, function(k) 1 / k)", "y = sapply(seq(1, 3), lambda k: 1 / k)"),
        ("c = 5; x = c(c, 1); t = 2", "c_ = 5; x = c(c_, 1); t = 2"),
        ("x = 1:2; names(x) = c('a', 'b')", 'x = seq(1, 2); x = setNames(x, c("a", "b"))'),
        ("curve(x^2, 0, 1, col = 'red', lw = 2)", 'curve(lambda x: x**2, 0, 1, col="red", lwd=2)'),
        ("plot(1, panel.first = grid())", "plot(1, panel_first=lambda: grid())"),
        ("h = hist(1:9); hist(1:9, plot = F)", "h = hist(seq(1, 9)); print_(hist(seq(1, 9), plot=False))"),
        ("par(mar = 1:4); par('usr')", 'par(mar=seq(1, 4)); print_(par("usr"))'),
        ("library(modeest)\nx = 1", "# library(modeest) is not needed\nx = 1"),
        ("# one\n\n\nx = 1 # two\n# three", "# one\n\nx = 1  # two\n# three"),
        ("x = c(1, # first\n  2)", "x = c(1,  # first\n    2)"),
        (
            "x = 1\nif (x > 1) {\n  x = 2\n} else if (x > 0) {\n  # nothing\n} else x = 3",
            "x = 1\nif x > 1:\n    x = 2\nelif x > 0: pass\n# nothing\nelse: x = 3",
        ),
        (
            "n = 0\nf = function() {\n  n <<- n + 1\n}",
            "n = 0\ndef f():\n    global n\n    n = n + 1.0; return n",
        ),
    ],
)
def test_reads_as_a_teacher_would_write_it(r_code, python):
    assert body(r_code) == python


def test_lengths_are_followed_by_name():
    code = "for (n in c(5, 9)) { x <- numeric(n); for (i in 2:n) x[i] <- x[i - 1] + 1; y <- x + rnorm(n) }"
    assert "r_" not in body(code)


def quoted(text, quote):
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote).replace("\r", "\\r") + quote


TEXTS = st.text(
    st.characters(codec="utf-8", exclude_characters="\0") | st.sampled_from("\"'`\\\n#){"), min_size=1
)


@given(TEXTS)
def test_strings_stay_strings(text):
    assert printed(f"cat({quoted(text, chr(34))})", filename="a.R") == text


@given(TEXTS)
def test_names_and_comments_never_become_code(text):
    name, comment = quoted("v" + text, "`"), text.replace("\n", " ").replace("\r", " ")
    python = translate(f"# coding: utf-7 {comment}\n{name} <- c({name} = 1) # {comment}", "a.R")
    _, assignment = ast.parse(python.encode()).body
    assert isinstance(assignment.targets[0], ast.Name)
    assert eval(ast.unparse(assignment.value), {"c": dict}) == {"v" + text: 1}


PIECES = "x f c sum 1 'a' NA ( ) ( ) { } [ ] [[ ]] , ; <- <<- = + - : ! && $ |> ... if else \n"
PIECES += " for in while function return switch break missing sapply replicate curve"
PIECES += " expression names ifelse print `[<-` `(` T"


@given(st.text() | st.lists(st.sampled_from(PIECES.split(" "))).map(" ".join) | programs())
def test_any_text_gives_python_or_a_refusal(text):
    try:
        ast.parse(translate(text))
    except TranslationError as error:
        assert all(refusal.place >= (1, 1) for refusal in error.refusals)

"""What cannot be translated is reported, with its place and its cause."""

import pytest

from rstyle.translate import TranslationError, translate
from tests.translate.running import printed


def refusals(code):
    with pytest.raises(TranslationError) as caught:
        translate(code, "a.R")
    return str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("code", "place", "words"),
    [
        ("x <- 1\nwithRestarts(x)", "2:1", "use tryCatch"),
        ("sys.call(1)", "1:1", "frames of other calls"),
        ("qgamm(0.5, 2)", "1:1", "did you mean qgamma()"),
        ("sapply(1, 'nowhere')", "1:11", "nowhere() is not in rstyle"),
        ("mean(geyser)", "1:6", "'geyser' not found"),
        ("library(ggplot2)", "1:1", "'ggplot2'"),
        ("dplyr::n()", "1:1", "'dplyr'"),
        ("pnorm(1, lower.tale = F)", "1:10", "did you mean 'lower.tail'"),
        ("plot(1, colour = 2)", "1:9", "no argument 'colour'"),
        ("pnorm(1, l = F)", "1:1", "could be any of"),
        ("pnorm(q = 1, q = 2)", "1:1", "twice"),
        ("pnorm()", "1:1", "needs its argument 'q'"),
        ("sqrt(1, 2)", "1:9", "fewer arguments"),
        ("c(1, )", "1:6", "empty argument"),
        ("sapply(1, function(a) a, b = 1)", "1:26", "neither sapply() nor its function"),
        ("f <- function(a) a; f(b = 1)", "1:23", "no parameter"),
        ("f <- function(...) ..1", "1:20", "list(...)"),
        ("f <- function(...) c(...); f(a = 1, 2)", "1:28", "unnamed arguments first"),
        ("sum(...)", "1:5", "outside a function"),
        ("f <- function(...) sd(...); f(1, trim = 0)", "1:34", "sd() has no argument 'trim'"),
        ("RNGkind('Wich')", "1:9", "Mersenne-Twister"),
        ("options()", "1:1", "getOption"),
        ("sort(1, method = 'quick', index.return = TRUE)", "1:1", "use order()"),
        ("`$<-`(1)", "1:1", "as an assignment"),
        ("f <- function(...) 1; f(a = 1, a = 2)", "1:23", "twice"),
        ("x <- 1:2; dim(x) <- length(x)", "1:11", "one dimension"),
        ("n <- 0; g <- function() n <<- 1; f <- function(a) { if (a) n <- 2; n }", "1:1", "rename one"),
        ("x <- 1; (x > 0 || NA) && (x <- 2)", "1:26", "may or may not happen"),
        ("f <- function() missing(z)", "1:17", "own parameters"),
        ("f <- function(...) c(a = 1, ...)", "1:20", "put them after"),
        ("switch('a', 1, b = 2)", "1:1", "unnamed one last"),
        ("sapply(1, replicate)", "1:11", "its own name"),
        ("c(1)[1] <- 2", "1:1", "only a variable"),
        ("a <- 1; k <- function() { if (a) a <- 5; function() a <<- 2 }", "1:1", "rename one"),
        ("1 + {2; 3}", "1:5", "statements within an expression"),
        ("return(1)", "1:1", "outside any function"),
        ("for (i in 1:2) sapply(1, function(x) break)", "1:38", "outside any loop"),
        ("`+` <- function(a, b) 0", "1:1", "cannot be redefined"),
        ("1 <- 2", "1:1", "cannot be assigned to"),
        ("pi <- 3; rm(pi)", "1:10", "uncover"),
        ('options("OutDec")', "1:1", "only the options"),
        ("deparse(mean)", "1:1", "cannot show the source"),
        ("head(ftable(1:2, 1:2))", "1:1", "of an ftable"),
        ("duplicated(diag(2), MARGIN = -1)", "1:1", "one dimension"),
        ("get('{')", "1:1", "is syntax"),
        ("pdf(paper = 'a4')", "1:13", "'special'"),
        ("identical(sin, function(x) x)", "1:1", "cannot be compared"),
        ("l <- list(function(x) runif(1) - x); l[[1]](rnorm(1))", "1:45", "later, or never"),
        ("l <- list(function(a, b) b - a); l[[1]](rnorm(1), runif(1))", "1:34", "is unsure"),
        ("x <- 1; x[[1, exact = F]]", "1:15", "'exact'"),
        ("mean", "1:1", "source cannot be printed"),
        ("curve(2)", "1:7", "expression in x"),
        ("1 |> 2", "1:6", "must be a call"),
        ("system.time(1)", "1:1", "timings"),
        ("f <- function(...) c(runif(1), ...); f(runif(1))", "1:40", "later, or never"),
        ("sapply(1:2, function(i, z) runif(1) - z, z = rnorm(1))", "1:42", "later, or never"),
        ("f <- function(x, use) if (use) x; f(stop('no'), FALSE)", "1:37", "later, or never"),
        ("f <- function(x) function() x; g <- f(runif(1))", "1:39", "later, or never"),
        (
            "n <- 1; f <- function(x) { n <<- 2; x[2] <- 0 }; f(n)",
            "1:52",
            "after the function has changed it",
        ),
        ("make <- function(k) function() k; for (i in 1:2) f <- make(i)", "1:60", "force()"),
        ("f <- function(x, n = x) { for (i in 1:2) { x <- 0; print(n) } }", "1:22", "this default"),
        ("l <- list(1:2); l[[sample(1)]][1] <- 0", "1:17", "evaluated twice"),
        ("x <- (1 +\n2", "1:6", "this ( is never closed"),
        ("x <- 1 2", "1:8", "unexpected '2'"),
        ("1 < 2 < 3", "1:7", "unexpected '<'"),
        ("if (TRUE) 1\nelse 2", "2:1", "must be on the line"),
        ("function(a, a) 1", "1:13", "parameter"),
        ("x <- 'open\n", "1:6", "never closed"),
        ("x <- r'(open", "1:6", "never closed"),
        ("'C:\\data'", "1:1", "backslash"),
        ("mean(x）", "1:7", "FULLWIDTH RIGHT PARENTHESIS); type ')'"),
        ("x <- “a", "1:6", "LEFT DOUBLE QUOTATION MARK"),
        ("rnorm(1, sigma = 2)", "1:10", "use one of n, mean, sd"),
        ("knitr::opts_chunk$set(eval = FALSE)", "1:1", "'opts_chunk'"),
        ("x\0", "1:2", "utf-16"),
        pytest.param("(" * 101 + "1" + ")" * 101, "1:102", "nested more than 100", id="brackets"),
        pytest.param("1" + "+1" * 1000, "1:4", "chained", id="chain"),
        pytest.param(" " * 5_000_001, "1:1", "over 5 MB", id="size"),
    ],
)
def test_refusal(code, place, words):
    [line] = refusals(code)
    assert line.startswith(f"a.R:{place}: ")
    assert words in line


def test_every_place_is_reported():
    found = refusals("fit <- gam(y ~ x, data = d)\nmean(1)\nf <- function() body(deriv(z))")
    assert [line.split(": ")[0] for line in found] == ["a.R:1:8", "a.R:3:17", "a.R:3:22"]


def test_keep_going_raises_only_at_the_refused_place():
    assert printed("f <- function() deriv(1)\n1 + 1", keep_going=True) == "[1] 2\n"
    with pytest.raises(Exception, match=r"not translated: deriv\(\)"):
        printed("f <- function() deriv(1)\nf()", keep_going=True)


def test_what_is_just_within_the_limits_is_translated():
    assert printed("c(" * 100 + "1" + ")" * 100 + "\n1" + "+1" * 900) == "[1] 1\n[1] 901\n"


def test_the_source_must_be_text():
    with pytest.raises(TypeError, match="'source'"):
        translate(b"1")


def test_every_stray_character_is_reported():
    places = [line.split(": ")[0] for line in refusals("x <- （1）  # （fine）\ny <- '“fine”'; z <- “a”")]
    assert places == ["a.R:1:6", "a.R:1:8", "a.R:2:21", "a.R:2:23"]


def test_more_nested_loops_than_python_takes():
    [line] = refusals("for (i in 1:2)\n" * 25 + "1")
    with pytest.raises(SyntaxError) as too_deep:  # the limit differs among Python's versions
        compile("".join(" " * k + "for i in x:\n" for k in range(25)) + " " * 25 + "1", "a.py", "exec")
    assert line.startswith(f"a.R:{too_deep.value.lineno}:1: Python cannot take this")


def test_advice_is_only_for_what_is_missing():
    from rstyle.translate.advice import _ADVICE
    from rstyle.translate.library import signature

    assert [name for name in _ADVICE if signature(name)] == []

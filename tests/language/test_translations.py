"""What classes and conditions look like in a translation, and what is refused."""

import pytest

from rstyle.translate import TranslationError, translate
from tests.translate.running import body


@pytest.mark.parametrize(
    ("code", "python"),
    [
        ('area <- function(x, ...) UseMethod("area")', 'area = UseMethod("area")'),
        ('"+.cm" <- function(a, b) 1', '@S3method("+", "cm")\ndef plus_cm(a, b=...): return 1'),
        ("sum.sq <- function(x) 1", "def sum_sq(x): return 1"),
        ("y <- tryCatch(log(2), error = function(e) NA)", "try: y = log(2)\nexcept Exception: y = NA"),
        ("y <- suppressWarnings(log(2))", "with suppressWarnings(): y = log(2)"),
        ("y <- c(try(log(2)))", "y = c(try_(lambda: log(2)))"),
        ('f <- function() { on.exit(cat("a")); 1 }', 'def f():\n    try: return 1\n    finally: cat("a")'),
    ],
)
def test_output(code, python):
    assert body(code) == python


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("f <- function() parent.frame()", "frames of other calls"),
        ("f <- function() sys.call()", "frames of other calls"),
        ('setRefClass("a")', "S4 and reference classes"),
        ('cbind.k <- function(...) 1; x <- structure(1, class = "k")', "takes no methods"),
        ('f <- function() { print.k <- function(x) 1; structure(1, class = "k") }', "at the top level"),
        ('f <- function(x, n = 1) { cat(n); UseMethod("f") }', "cannot have defaults"),
        ("c(1, try(x <- 2)); x", "assigns or jumps"),
        ("on.exit(1)", "outside any function"),
        ("f <- function(k) match.arg(k)", "needs its choices"),
        ("f <- function(name) assign(name, 1)", "needs an environment"),
        ("f <- function(a) ls()", "cannot list"),
        ("f <- function() 1; environment(f)$a <- 1", "only to read"),
        ("f <- function() 1; ls(environment(f))", "only to read"),
        ("safely <- function(code) try(code); safely(y <- log(2))", "conditions are caught"),
    ],
)
def test_refusal(code, message):
    with pytest.raises(TranslationError, match=message):
        translate(code)

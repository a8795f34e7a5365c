"""Whole scripts print what R prints."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given

from rstyle.translate import TranslationError, pipeline, translate
from rstyle.translate.analysis.plan import Plan
from tests.oracle import RError
from tests.translate.running import numbers, printed
from tests.translate.strategies import programs

HERE = Path(__file__).parent
TRAPS = dict(
    part.split("\n", 1) for part in ("\n" + (HERE / "traps.R").read_text("utf-8")).split("\n## ")[1:]
)
TEXTBOOK = {path.stem: path.read_text("utf-8") for path in sorted(HERE.glob("textbook/*.R"))}


@pytest.mark.parametrize("name", [*TRAPS, *TEXTBOOK])
def test_prints_what_r_prints(name, r):
    code = (TRAPS | TEXTBOOK)[name]
    assert printed(code) == r.text(code)


@pytest.mark.parametrize(
    "name",
    sorted(
        TRAPS.keys()
        - {
            "what is printed",
            "Vectorize evaluates the arguments first",
            "functions that print on some paths only",
            "superassignment",
            "the order of random draws",
        }
    ),
)
def test_helpers_alone_print_the_same(name, r, monkeypatch):
    """This is the translation of a script that is too intricate to analyse."""
    monkeypatch.setattr(pipeline, "analyse", lambda *args, **options: Plan())
    np.testing.assert_array_equal(numbers(printed(TRAPS[name])), numbers(r.text(TRAPS[name])))


def test_a_script_past_the_budget_of_the_analysis_is_still_right():
    loops = "".join(f"for (i{k} in 1) {{ x{k} <- 0; while (x{k} < 1) {{ x{k} <- x{k} + 1; " for k in range(9))
    code = f"n <- 0; {loops} n <- n + 1 {'}}' * 9}; n"
    assert printed(code) == "[1] 1\n"


def test_textbook_code_needs_few_helpers():
    lines = [line for code in TEXTBOOK.values() for line in translate(code).splitlines()[1:] if line.strip()]
    assert sum(bool(re.search(r"\br_\w+\(", line)) for line in lines) <= len(lines) / 10


@pytest.mark.parametrize(
    "code",
    [
        "if (NA) 1",
        "f <- function(a, b) a + b; f(1)",
        "if (0 / 0 > 1) 1",
        "x <- c(1, NA); while (x[2] > 0) break",
        "if (1:2 > 0) 1",
        "if (NULL) 1",
        "if ('maybe') 1",
        "1:2 && TRUE",
        "'a' * 2",
        "matrix(1:4, 2) + matrix(1:2, 1)",
        "matrix(1:4, 2) + 1:8",
        "1:2 %*% diag(3)",
        "matrix(1:4, 2)[3, 1]",
        "matrix(1:4, 2)[cbind(-1, 1)]",
        "(1:3)[c(-1, 1)]",
        "(1:3)[[4]]",
        "(1:3)[[1:2]]",
        "(1:3)[1, 1]",
        "(1:3)[list(1)]",
        "(1:3)$a",
        "sum[1]",
        "x <- 1:3; x[1] <- NULL",
        "x <- 1:3; x[[1]] <- 1:2",
        "x <- 1:3; x[c(1, NA)] <- 1:2",
        "m <- diag(3); m[1, ] <- 1:2",
        "switch(1:2, 1, 2)",
        "f <- function(x) stop('no ', x, call. = FALSE); f(1)",
    ],
)
def test_stops_where_r_stops(code, r):
    with pytest.raises(RError):
        r.text(code)
    python = translate(code)
    with pytest.raises((ValueError, TypeError, IndexError, RuntimeError)):
        exec(python, {})


@given(programs())
def test_generated_programs_print_what_r_prints(live_r, code):
    try:
        expected, found = live_r.text(code), printed(code)
    except (RError, TranslationError):
        assume(False)
    np.testing.assert_allclose(numbers(found), numbers(expected), rtol=2e-6)


@given(programs())
def test_plain_forms_agree_with_the_helpers(code):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "analyse", lambda *args, **options: Plan())
        try:
            expected = printed(code)
        except (ValueError, TypeError, IndexError):
            assume(False)
    try:
        found = printed(code)
    except TranslationError:  # only the analysis can see that an NA's type matters
        assume(False)
    np.testing.assert_allclose(numbers(found), numbers(expected), rtol=2e-6)

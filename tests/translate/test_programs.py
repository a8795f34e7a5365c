"""Whole scripts print what R prints."""

import math
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given

from rstyle import NA, c, matrix, min, print_
from rstyle.translate import TranslationError, pipeline, translate
from rstyle.translate.analysis.plan import Plan
from tests.oracle import RError
from tests.translate.help_pages import HELPER, difference, lines_of, run
from tests.translate.running import numbers, printed
from tests.translate.strategies import programs

HERE = Path(__file__).parent
TRAPS = dict(
    part.split("\n", 1) for part in ("\n" + (HERE / "traps.R").read_text("utf-8")).split("\n## ")[1:]
)
TEXTBOOK = {path.stem: path.read_text("utf-8") for path in sorted(HERE.glob("textbook/*.R"))}
RELEASED_TRAPS = [
    "assignment copies",
    "logicals count",
    "vector subscripts",
    "lists",
    "recycling and matrices",
]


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
    monkeypatch.setattr(pipeline, "analyse", lambda *args, **options: Plan(asks_types=True))
    np.testing.assert_array_equal(numbers(printed(TRAPS[name])), numbers(r.text(TRAPS[name])))


def test_a_script_past_the_budget_of_the_analysis_is_still_right():
    loops = "".join(f"for (i{k} in 1) {{ x{k} <- 0; while (x{k} < 1) {{ x{k} <- x{k} + 1; " for k in range(9))
    code = f"n <- 0; {loops} n <- n + 1 {'}}' * 9}; n"
    assert printed(code) == "[1] 1\n"


def test_textbook_code_needs_few_helpers_outside_its_functions():
    lines = [
        line for code in TEXTBOOK.values() for line, is_inside in lines_of(translate(code)) if not is_inside
    ]
    assert sum(bool(HELPER.search(line)) for line in lines) <= len(lines) / 8


def test_matrix_code_needs_no_helper():
    code = """
    draw <- function(mu, S) c(mu + t(chol(S)) %*% rnorm(length(mu)))
    Y <- cbind(rnorm(9), rnorm(9)); S <- cov(Y); kept <- NULL
    for (s in 1:9) {
      theta <- draw(solve(S) %*% colMeans(Y), S / nrow(Y))
      S <- solve(rWishart(1, 9, solve((t(Y) - theta) %*% t(t(Y) - theta)))[, , 1])
      kept <- rbind(kept, theta)
    }
    mean(kept[, 2] - kept[, 1])
    """
    assert not HELPER.search(translate(code))


@pytest.mark.parametrize(
    "code",
    [
        'x <- c("ab", "b"); x[grepl("a", x)]; gsub("a", "", x) == "b"; strsplit(x, "")[[1]]',
        'as.Date("2020-03-01") - 1',
        'mtcars$mpg[mtcars$am == 0]; iris$Species == "setosa"',
        "d <- data.frame(x = 1:3, y = rnorm(3)); d$x[d$y > 0]",
        "x <- 1:3; stopifnot(is.numeric(x), all.equal(x, x))",
    ],
)
def test_text_dates_columns_and_checks_need_no_helper(code):
    assert not HELPER.search(translate(code))


def test_a_failed_check_quotes_its_condition_without_helpers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, failure = run(translate("f <- function(x) stopifnot(x$a[2] > x[[1]][1]); f(list(a = 2:1))"))
    assert failure.endswith("x$a[2] > x[[1]][1] is not TRUE")


def test_a_derived_part_of_a_date_time_cannot_be_assigned():
    with pytest.raises(ValueError, match="can be assigned, not 'wday'"):
        printed('p <- as.POSIXlt("2020-01-02", tz = "UTC"); p$wday <- 5')


def test_the_least_of_strings_and_numbers_is_a_string():
    assert min("a", c(2)) == min("a", 2) == "2"


ARGUMENTS = {
    "0": 0, "-8": -8, "1e200": 1e200, "100000": 100000.0, "TRUE": np.True_, "0L": np.int64(0), "NA": NA,
    "NaN": math.nan, "-Inf": -math.inf, "NULL": None, "c(a = 2, b = NA)": c(a=2, b=NA),
    "c(3, 0, 1)": [3, 0, 1], "matrix(c(1, 2, 0, 4), 2)": matrix(c(1, 2, 0, 4), 2),
}  # fmt: skip


@pytest.mark.parametrize(
    "body",
    [
        "1 / x", "x^2 + x^-1", "x^0.5", "x + x", "1 / -x", "5 %% x", "x %/% 2", "x > 1 | x == 0", "!x",
        "x[2]", "x[-1] * 2", "x / c(2, 4)", "{ x[2] <- 0.5; x }", "c(x, 1 / x)",
        "if (x < 0 || x > 1) 0 else x", "{ p <- 1; for (i in 1:30) p <- p * x; p }", "sum(x) / length(x)",
        "ifelse(x > 0, log(x), 0)",
    ],
)  # fmt: skip
def test_a_function_is_right_for_arguments_that_its_script_never_passes(body, r, capsys):
    definition, namespace = f"f <- function(x) {body}", {}
    exec(translate(f"{definition}; y <- f(2)"), namespace)
    calls = "; ".join(
        f'tryCatch(print(f({x})), error = function(e) cat("stops")); cat("<>")' for x in ARGUMENTS
    )
    for (text, value), expected in zip(
        ARGUMENTS.items(), r.text(f"{definition}; {calls}").split("<>"), strict=False
    ):
        if expected != "stops":
            with warnings.catch_warnings(action="ignore"):
                print_(namespace["f"](value))
            assert not difference(expected, capsys.readouterr().out), text


@pytest.mark.parametrize("name", ["traps", "samplers"])
def test_what_the_first_release_translated_still_runs(name, r, capsys):
    with warnings.catch_warnings(action="ignore"):
        exec((HERE / "released" / f"{name}.txt").read_text("utf-8"), {})
    code = TEXTBOOK.get(name) or "\n".join(TRAPS[each] for each in RELEASED_TRAPS)
    assert capsys.readouterr().out == r.text(code)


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
        "matrix(1:4, 2) + matrix(1:3, 1)",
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


STOP_WHERE_NA_MEETS_NAN = """
for (name in c("+", "-", "*", "/", "^", "%%", "%/%", "sum", "mean", "cumsum", "diff")) local({
  own <- get(name)
  assign(name, envir = parent.env(environment()), function(...) {
    if (any(is.nan(c(...))) && any(is.na(c(...)) & !is.nan(c(...)))) stop()
    own(...)
  })
})
"""


@given(programs())
def test_generated_programs_print_what_r_prints(live_r, code):
    """We differ on purpose where R warns that an integer overflows, or that `:` takes a first element.

    Where NA meets NaN in arithmetic, R's answer depends on the processor.
    """
    watch = 'function(w) if (grepl("overflow|only the first", conditionMessage(w))) stop()'
    try:
        live_r.text(f"withCallingHandlers(local({{{STOP_WHERE_NA_MEETS_NAN}{code}}}), warning = {watch})")
        expected, found = live_r.text(code), printed(code)
    except (RError, TranslationError):
        assume(False)
    assert not difference(expected, found)


@given(programs())
def test_plain_forms_agree_with_the_helpers(code):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "analyse", lambda *args, **options: Plan(asks_types=True))
        try:
            expected = printed(code)
        except (ValueError, TypeError, IndexError):
            assume(False)
    np.testing.assert_allclose(numbers(printed(code)), numbers(expected), rtol=2e-6)

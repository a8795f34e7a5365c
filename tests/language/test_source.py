"""`source`, in a script and by hand."""

import pytest

import rstyle
from rstyle.translate import TranslationError, translate
from tests.translate.running import printed

TOOLS = """
n.obs <- 4; df <- c(1, 2); twin <- df
"not shown"
cat("loaded\\n")
scaled <- function(x, na.rm = FALSE) x * rate / n.obs
count <- function() calls <<- calls + 1
describe <- function(x) UseMethod("describe")
print.coin <- function(x, ...) cat("a coin\\n")
"""
SCRIPT = """
n.obs <- 1; calls <- 0
source("tools.R")
rate <- 10; n.obs; scaled(2, na.rm = TRUE)
count(); count(); calls
df[1] <- 9; df; twin
describe.coin <- function(x) "round"
coin <- structure(list(), class = "coin"); coin; describe(coin)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tools.R").write_text(TOOLS)
    return tmp_path


def test_a_script_shares_its_variables_with_the_file(r):
    assert printed(SCRIPT) == r.text(f'writeLines(r"({TOOLS})", "tools.R")\n{SCRIPT}')


def test_a_file_may_run_another(folder):
    (folder / "outer.R").write_text('source("tools.R"); half <- function() n.obs / 2')
    assert printed('rate <- calls <- 1; source("outer.R"); half(); df') == "loaded\n[1] 2\n[1] 1 2\n"


def test_by_hand_it_defines_python_variables(capsys):
    variables = {"rstyle": rstyle, "rate": 10, "calls": 0}
    exec("rstyle.source('tools.R', print_eval=True)", variables)
    assert capsys.readouterr().out == '[1] "not shown"\nloaded\n'
    assert (variables["n_obs"], variables["scaled"](2)) == (4, 5)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('source("absent.R")', "cannot read"),
        ('source(paste0("tools", ".R"))', "written out"),
        ('source("again.R")', "runs itself"),
        ('source("s4.R")', r"s4.R:1:1: setClass\(\)"),
        ('rate <- calls <- 1; source("tools.R", local = TRUE)', "no argument 'local'"),
    ],
)
def test_refusals(code, message, folder):
    (folder / "again.R").write_text('source("again.R")')
    (folder / "s4.R").write_text('setClass("a")')
    with pytest.raises(TranslationError, match=message):
        translate(code)

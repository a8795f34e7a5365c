"""The command line and the cell magic, on code as people have it."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rstyle.__main__ import main
from tests.graphics.programs import environment

CODE = "# 表が出る回数\n回数 <- c(2,\n  3)\nsum(回数)\n"
TRANSCRIPT = "> # 表が出る回数\n> 回数 <- c(2,\n+   3)\n> sum(回数)\n[1] 5\n+ is no prompt here\n"
MARKDOWN = (
    f"# Title\n\n```{{r setup}}\n{CODE}```\n\n```python\nx = 1\n```\n\n```{{r, eval=FALSE}}\nstop()\n```\n"
)


@pytest.fixture
def rstyle(tmp_path, monkeypatch, capsys):
    """Runs the command on a file with the given content, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(command, content, *options, name="a.R"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main([command, name, *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.R", CODE, []),
        ("a.R", CODE.replace("\n", "\r\n").encode("utf-8-sig"), []),
        ("a.R", CODE.replace("\n", "\r").replace(" ", "\u3000"), []),
        ("a.R", CODE.encode("cp932"), ["--encoding", "shift_jis"]),
        ("a.R", TRANSCRIPT, []),
        ("a.Rmd", MARKDOWN, []),
        ("a.txt", f"Try it:\n```r\n{TRANSCRIPT}```", []),
    ],
)
def test_forms_of_source(rstyle, name, content, options):
    assert rstyle("run", content, *options, name=name) == (0, "[1] 5\n", "")


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.R", CODE.encode("cp932"), [], "a.R:1:3: the file is not in utf-8"),
        ("a.R", CODE, ["--encoding", "klingon"], "unknown encoding"),
        ("a.R", CODE, ["-o", "a.R"], "overwrite"),
        ("a.R", CODE, ["-o", "nowhere/a.py"], "there is no folder"),
        ("a.R", CODE, ["-o", "nowhere/a.py"], "nowhere"),
        ("a.md", CODE, [], "no R chunk"),
        ("a.Rmd", "text\n```{r}\n1", [], "a.Rmd:2:1: this chunk is never closed"),
        ("a.Rmd", "text\n```{r}\n> x <- lm()\n```", [], "a.Rmd:3:8: lm()"),
        pytest.param("a.R", "#" * 5_000_001, [], "over 5 MB", id="size"),
    ],
)
def test_bad_input(rstyle, name, content, options, message):
    status, output, errors = rstyle("translate", content, *options, name=name)
    assert (status, output) == (2, "")
    assert message in errors


def test_a_refusal_leaves_the_output_file_and_runs_nothing(rstyle, tmp_path):
    assert rstyle("translate", "x <- 1", "-o", "a.py") == (0, "", "")
    assert rstyle("translate", "x <- lm()", "-o", "a.py")[0] == 2
    assert (tmp_path / "a.py").read_text() == "from rstyle import *\n\nx = 1\n"
    assert rstyle("run", "print(1)\nlm()")[:2] == (2, "")
    assert rstyle("translate", "x <- lm()", "-o", "a.py", "--keep-going")[0] == 2
    assert 'x = stop("not translated: lm()' in (tmp_path / "a.py").read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"a.R", "a.py"}


@pytest.mark.parametrize("name", ["b.R", "b.r", "b.Rmd", "b.qmd", "b.md", "b.Rnw", "typed.txt", ".Rprofile"])
def test_only_python_is_overwritten(rstyle, name):
    Path(name).write_text("y <- 2")
    status, _, errors = rstyle("translate", "x <- 1", "-o", name)
    assert status == 2 and f"would overwrite {name}" in errors
    assert Path(name).read_text() == "y <- 2"


@pytest.mark.parametrize("options", [[], ["--side-by-side"]])
def test_an_earlier_translation_is_replaced_whatever_its_name(rstyle, options):
    for code in "x <- 1", "x <- 2":
        assert rstyle("translate", code, "-o", "out.txt", *options)[0] == 0
    assert "x = 2" in Path("out.txt").read_text()


@pytest.mark.parametrize(
    ("code", "obstacle"),
    [("plot(1)", "Rplots.pdf"), ("png('a%d.png'); plot(1); plot(2)", "a2.png"), ("png('no/a.png')", "other")],
)
def test_a_plot_that_cannot_be_written_fails_the_run(rstyle, code, obstacle):
    os.mkdir(obstacle)
    status, _, errors = rstyle("run", code)
    assert status == 1 and "cannot write" in errors


@pytest.mark.parametrize(
    "locale", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
def test_redirected_output_is_utf8_in_any_locale(locale):
    code = 'cat("μ\\n"); print("σ"); message("α"); warning("β"); stop("γ")'
    command = [sys.executable, "-m", "rstyle", "run", "-"]
    done = subprocess.run(command, input=code.encode(), capture_output=True, env=environment(**locale))
    assert done.stdout.decode().splitlines() == ["μ", '[1] "σ"']
    assert done.stderr.decode().splitlines()[:3] == ["α", "<stdin>:1: Warning: β", "<stdin>:1: Error: γ"]


def test_a_translation_run_by_python_spells_out_what_its_output_cannot_take(rstyle, monkeypatch):
    python = rstyle("translate", 'cat("é μ 😀\\n"); print("σ")')[1]
    monkeypatch.setattr(
        sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="", write_through=True)
    )
    exec(python, {})
    assert sys.stdout.buffer.getvalue().decode("cp1252") == 'é <U+03BC> <U+0001F600>\n[1] "<U+03C3>"\n'


def test_side_by_side(rstyle):
    assert rstyle("translate", "for (i in 1:2) {\n  i\n  print(i)\n}\n", "--side-by-side")[
        1
    ].splitlines() == [
        "                 | from rstyle import *",
        "                 |",
        "for (i in 1:2) { | for i in range(1, 3):",
        "  i              |",
        "  print(i)       |     print_(i)",
        "}                |",
    ]


@pytest.mark.filterwarnings("default")
def test_errors_and_warnings_name_the_r_line(rstyle):
    status, output, errors = rstyle(
        "run", "f <- function(x) {\n\n  stop('bad ', x)\n}\nsqrt(-1); c(1) / 0\nf(2)"
    )
    assert (status, output) == (1, "[1] NaN\n[1] Inf\n")
    assert errors.splitlines() == [
        "a.R:5: Warning: NaNs produced",
        "a.R:3: Error: bad 2",
        "    stop('bad ', x)",
        "  called from line 6: f(2)",
    ]


def test_run_has_labels_and_deep_recursion(rstyle):
    code = "f <- function(n) if (n == 0) 0 else 1 + f(n - 1)\nf(1500)\nheights <- 1:5\nt.test(heights)"
    output = rstyle("run", code)[1]
    assert output.startswith("[1] 1500\n")
    assert "data:  heights" in output


def test_standard_input():
    command = [sys.executable, "-m", "rstyle", "translate", "-"]
    done = subprocess.run(command, input="α <- 1".encode(), capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[-1] == "α = 1"


@pytest.fixture
def shell():
    yield pytest.importorskip("IPython").InteractiveShell()
    del sys.ps1  # by which later tests would seem to run at a prompt


def test_cells_share_their_variables(capsys, shell):
    shell.run_line_magic("load_ext", "rstyle")
    shell.user_ns.update(k=-1, t="mine")
    cells = [
        "c <- 1:3; my.x <- c; pick <- function(i) my.x[i]; pick(1); bump <- function() my.x[3] <<- 0",
        "my.x[2] <- 9; c(c, pick(k)); before <- my.x; invisible(bump()); t(before - my.x)[1, ]",
    ]
    for cell in cells:
        shell.run_cell_magic("rstyle", "", cell)
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("[1]")]
    assert lines == ["[1] 1", "[1] 1 2 3 9 3", "[1] 0 0 3"]
    assert shell.user_ns["my_x"].tolist() == [1, 9, 0]
    assert shell.user_ns["t"] == "mine"
    with pytest.raises(Exception, match="no_such_function"):
        shell.run_cell_magic("rstyle", "", "no_such_function()")


def test_cells_remember_which_functions_print(capsys, shell):
    shell.run_line_magic("load_ext", "rstyle")
    shell.user_ns.update(df=3, note=lambda: None)
    shell.run_cell_magic("rstyle", "", "n <- 0; bump <- function() n <<- n + 1; say <- function() cat('')")
    shell.run_cell_magic("rstyle", "", "bump(); say(); note(); df(0, df, df); n; keep <- function() n <<- 0")
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith(("[1]", "NULL"))]
    assert lines == ["[1] 0", "[1] 1"]


def test_prompts_are_no_part_of_a_string(rstyle):
    assert rstyle("run", "> s <- 'a\n+ b'\n> s\n") == (0, '[1] "a\\nb"\n', "")


def test_chunk_options_are_left_out(rstyle):
    text = "```{r setup}\nknitr::opts_chunk$set(echo = TRUE)\n5\n```\n"
    assert rstyle("run", text, name="a.Rmd") == (0, "[1] 5\n", "")


def test_a_connection_that_is_left_open_keeps_its_text(tmp_path):
    code = 'con <- file("log.txt", "w"); say <- function(x) writeLines(x, con); say("kept")'
    command = [sys.executable, "-m", "rstyle", "run", "-"]
    subprocess.run(command, input=code.encode(), cwd=tmp_path, env=environment(), check=True)
    assert (tmp_path / "log.txt").read_text() == "kept\n"

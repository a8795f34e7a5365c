"""Documents against knitr. To record or check its answers, name an Rscript with it in PACKAGES_RSCRIPT."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.__main__ import main
from rstyle.translate import TranslationError, translate
from tests.oracle import PACKAGES_RSCRIPT, Oracle, RecordedR, RError
from tests.translate.running import body, printed

FOLDER = Path(__file__).parent / "documents"
KNIT = r"""
marked <- function(lines) paste0("\n@@ ", lines, "\n", collapse = "")
knitr::render_markdown()
knitr::opts_chunk$set(error = FALSE, comment = "@@")  # R Markdown and Quarto stop at an error
knitr::knit_hooks$set(
  inline = function(x) if (length(x)) marked(capture.output(x)) else "",
  error = function(x, options) ""
)
failure <- try(knitr::knit(commandArgs(TRUE), "out.md", quiet = TRUE, envir = new.env()), silent = TRUE)
if (inherits(failure, "try-error")) cat("\n<error>", conditionMessage(attr(failure, "condition"))) else
  writeLines(sub("^[ \t>]*@@ ", "", grep("^[ \t>]*@@ ", readLines("out.md"), value = TRUE)))
"""


class Knitr(Oracle):
    """What a document's chunks print, and its inline values as the console would print them."""

    def answer(self, mode, name):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "knit.R").write_text(KNIT)
            command = [PACKAGES_RSCRIPT, "--vanilla", "knit.R", FOLDER / name]
            environment = {**os.environ, "LC_ALL": "C.UTF-8"}
            return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


@pytest.fixture(scope="module")
def knitr(request):
    recording = request.config.getoption("--record")
    is_live = recording or (request.config.getoption("--live-r") and PACKAGES_RSCRIPT)
    recorded = RecordedR("translate.test_documents", Knitr() if is_live else None, recording)
    yield recorded
    if recording:
        recorded.save()


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*md")))
def test_a_document_prints_what_knitr_shows(name, knitr, capsys):
    status, (output, errors) = main(["run", str(FOLDER / name)]), capsys.readouterr()
    try:
        expected = knitr.text(name)
    except RError as error:
        assert status == 1 and str(error) in errors
    else:
        assert expected and (status, re.sub(" +\n", "\n", output)) == (0, re.sub(" +\n", "\n", expected)), (
            errors
        )


def chunk(options="", code="1"):
    return f"```{{r {options}}}\n{code}\n```\n"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("execute:\n  eval: false", "[1] 2\n"),
        ("execute:\n  output: false", ""),
        ("format:\n  html:\n    eval: false", "[1] 2\n"),
        ("knitr:\n  opts_chunk:\n    eval: false", "[1] 2\n"),
        ("title: 'eval: false'\ndate: \"`r format(Sys.time(), '%d %B')`\"", "[1] 1\n[1] 2\n"),
    ],
)
def test_a_quarto_header_sets_defaults(header, expected):
    text = f"---\n{header}\n---\n{chunk()}{chunk('eval=TRUE', '2')}"
    assert printed(text, filename="a.qmd") == expected
    assert printed(text, filename="a.Rmd") == "[1] 1\n[1] 2\n"


def test_quartos_own_inline_code_and_includes(tmp_path):
    (tmp_path / "_part.qmd").write_text(chunk("", "x <- 2"))
    text = "{{< include _part.qmd >}}\n\nIt is `{r} x + 1`.\n"
    assert printed(text, filename=str(tmp_path / "a.qmd")) == "[1] 3\n"


def test_parameters():
    header = "params:\n  n: 100000\n  run: no\n  p:\n    value: 0.5\n  who: [a, b]\n  k: !r 1 + 1"
    text = (
        f"---\n{header}\n---\n{chunk('eval=params$run')}`r params$p * params$k` `r params$who` `r params$n`"
    )
    assert printed(text, filename="a.Rmd") == '[1] 1\n[1] "a" "b"\n[1] 100000\n'


def test_in_markdown_plain_blocks_are_the_code():
    text = "`r 0`\n```r\n1\n```\n~~~ {.R}\n2\n~~~\n```r eval=FALSE\n3\n```\n````\n```r\n4\n```\n````\n"
    assert printed(text + chunk("", "5"), filename="a.md") == "[1] 1\n[1] 2\n[1] 5\n"


def test_the_translation_has_only_the_code():
    setup = chunk("include=FALSE", "knitr::opts_chunk$set(echo = TRUE)")
    text = f"# Title\n{setup}{chunk('', 'x <- 1 # one')}`r x`"
    assert body(text, filename="a.Rmd") == "x = 1  # one\n\nprint_(x)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```r\n1\n```", "a.Rmd:1:1: no R chunk.*name the file .md"),
        ("```{r}\n1\n" + chunk(), "a.Rmd:1:1: this chunk is never closed"),
        (chunk("", "f <- function() {") + chunk("", "}"), "a.Rmd:2:17: syntax error"),
        ("\n```{python}\nr.x = 1\n```", "a.Rmd:2:1: a python chunk cannot be run"),
        (chunk("engine='bash'"), "a bash chunk"),
        (chunk("a eval=FALSE"), "a.Rmd:1:1: the chunk's options cannot be read"),
        (chunk("", "#| eval: [\n1"), "a.Rmd:2:1: the YAML"),
        (chunk("", "#| eval: F\n1"), 'a.Rmd:2:1: eval must be .*, not "F"'),
        (chunk("eval=c(1, -2)"), "numbers of one sign"),
        (chunk("eval=false"), "a.Rmd:1:.*'false' not found"),
        (chunk("error=careful"), "error must be TRUE or FALSE"),
        (chunk("a") + chunk("a", "2"), "a.Rmd:4:1: two chunks have the label 'a'"),
        (chunk("a", "<<b>>"), "a.Rmd:2:1: no chunk has the label 'b'"),
        (chunk("a", "<<a>>"), "refers to itself"),
        (chunk("ref.label=knitr::all_labels()", ""), "ref.label must be written out"),
        (chunk("child='none.Rmd'", ""), "none.Rmd must be a file"),
        (chunk("child='a.Rmd'", ""), "a child of itself"),
        (chunk("child='a.Rmd', eval=x", ""), "needs eval=TRUE or eval=FALSE"),
        ("\n" + chunk("child='b.Rmd'", ""), r"a.Rmd:2:1: in b.Rmd:3:6: no_such\(\)"),
        (chunk("", "if (TRUE) knitr::opts_chunk$set(eval = FALSE)"), "a.Rmd:2:1: .* always runs"),
        (chunk("", "x <- FALSE\nknitr::opts_chunk$set(eval = x)"), "a.Rmd:3:1: .* written out"),
        ("text\nso `r 1 + no_such()`", r"a.Rmd:2:11: no_such\(\)"),
        pytest.param(
            "".join(chunk(f"c{i}", f"<<c{i + 1}>>\n" * 9) for i in range(20)) + chunk("c20", "#" * 9999),
            "over 5 MB",
            id="references that multiply",
        ),
    ],
)
def test_refusals_name_the_line(text, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.Rmd").write_text(text)
    Path("b.Rmd").write_text("\n" + chunk("", "x <- no_such()"))
    with pytest.raises(TranslationError, match=message):
        translate(text, "a.Rmd")


def test_a_document_runs_in_its_folder_and_errors_name_the_childs_line(tmp_path, capsys):
    (tmp_path / "a.Rmd").write_text(chunk("child='b.Rmd'", "") + chunk("results='hide'", "f()"))
    (tmp_path / "b.Rmd").write_text(chunk("", "sink('log.txt'); 1; sink()\nf <- function() stop('no')"))
    assert main(["run", str(tmp_path / "a.Rmd")]) == 1
    print("the output is no longer hidden")
    output, errors = capsys.readouterr()
    assert output and (tmp_path / "log.txt").read_text() == "[1] 1\n"
    assert errors.splitlines()[::2] == [f"{tmp_path / 'b.Rmd'}:3: Error: no", "  called from line 5: f()"]


PARTS = [
    "```{r",
    "```",
    "}",
    "\n",
    "\n",
    " a",
    ", eval=",
    "1",
    "-",
    "x",
    "#| ",
    "eval: ",
    "`r ",
    "`",
    "> ",
    "<<a>>",
]
PARTS += [
    "---",
    "params:",
    "'",
    ", ref.label=",
    "'a'",
    "(",
    ")",
    "knitr::opts_chunk$set(",
    "```{r}\n",
    "\n```\n",
]


@given(
    st.lists(st.sampled_from(PARTS), max_size=30).map("".join), st.sampled_from(["a.Rmd", "a.qmd", "a.md"])
)
def test_any_document_is_translated_or_refused_at_one_of_its_lines(text, name):
    try:
        compile(translate(text, name), name, "exec")
    except TranslationError as error:
        assert all(1 <= refusal.place.line <= text.count("\n") + 1 for refusal in error.refusals)

"""What the scripts that draw a book's figures need: devices, fonts, sizes of text and their own name."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from numpy.testing import assert_allclose

from rstyle import *
from rstyle.__main__ import main
from tests.graphics.programs import environment
from tests.translate.running import printed

TEXTS = (
    """c("Mean", "AVATAR, To Wave.", "-1.5e-3", "it's `x` \\"y\\"", "two\\nlong lines", "é±µ $_{}", "", NA)"""
)


@pytest.mark.parametrize(
    "family", ["", "serif", "mono", "Palatino", "Bookman", "NewCenturySchoolbook", "AvantGarde"]
)
def test_text_has_rs_sizes(r, family):
    code = f"""s <- {TEXTS}; par(family = "{family}"); plot(1:9)
    for (font in 1:4) cat(strwidth(s, "inches", font = font), strheight(s, "inches", font = font), "")
    par(mfrow = c(2, 2), lheight = 1.5); plot(1:9)
    cat(strwidth(s, cex = 1.3), strheight(s, cex = 0.7), strwidth(s, "figure"))"""
    assert_allclose(*(np.array(text.split(), float) for text in (printed(code), r.text(code))), rtol=1e-6)


def test_a_bitmap_measures_the_text_that_it_draws():
    png("a.png")
    plot_new()
    text(0.5, 0.5, "Some words")
    assert strwidth("Some words", "inches") * 72 == pytest.approx(
        pyplot.gca().texts[0].get_window_extent().width, abs=2
    )


@pytest.mark.parametrize(
    ("family", "like"),
    [
        ("Times", "serif"),
        ("URWPalladio", "serif"),
        ("Japan1Ryumin", "serif"),
        ("NimbusMon", "mono"),
        ("Japan1", ""),
    ],
)
def test_a_family_falls_back_to_its_kind(family, like):
    plot(1, main="a", family=family)
    text(1, 1, "a", family=like)
    assert pyplot.gca().title.get_fontfamily() == pyplot.gca().texts[0].get_fontfamily()


@pytest.mark.parametrize("device", [windows, x11, X11, quartz])
def test_screen_devices(device, monkeypatch):
    titles = []  # matplotlib 3.9 keeps no title where there is no window
    monkeypatch.setattr(FigureManagerBase, "set_window_title", lambda _, title: titles.append(title))
    device(width=5, height=3, pointsize=9, bg="gold", family="serif", title="Mine")
    plot(1)
    assert (*par("din"), par("ps"), par("bg"), par("family")) == (5, 3, 9, "gold", "serif")
    assert titles[-1] == "Mine"


def test_file_devices():
    quartz(type="png", file="a.png", width=3, height=4, dpi=50), plot(1), dev_off()
    assert pyplot.imread("a.png").shape[:2] == (200, 150)
    quartz(type="pdf", file="a.pdf", width=3, height=4), plot(1), dev_off()
    cairo_pdf("b%d.pdf", 3, 4, onefile=False), plot(1), plot(2)
    assert names(dev_cur()).tolist() == ["cairo_pdf"]
    dev_off()
    assert all(b"/MediaBox [ 0 0 216 288 ]" in Path(name).read_bytes() for name in ("a.pdf", "b2.pdf"))


def test_a_vector_of_one_string_is_a_name():
    png(c("a.png"), family=c("serif")), plot(1), dev_off()
    quartz(type="pdf", file=c("a.pdf")), plot(1), dev_off(), embedFonts(c("a.pdf"), outfile=c("b.pdf"))
    sink(c("a.txt")), sink()
    assert {path.name for path in Path().iterdir()} == {"a.png", "a.pdf", "b.pdf", "a.txt"}


def test_embed_fonts():
    pdf("a.pdf"), plot(1), plot(2)
    with pytest.raises(ValueError, match="dev_off"):
        embedFonts("a.pdf")
    dev_off(), embedFonts("a.pdf"), embedFonts("a.pdf", outfile="b.pdf", options="-dPDFSETTINGS=/prepress")
    assert b"/CharProcs" in Path("b.pdf").read_bytes() == Path("a.pdf").read_bytes()
    with pytest.raises(ValueError, match="cannot copy"):
        embedFonts("a.pdf", outfile="no/b.pdf")


@pytest.mark.parametrize("empty", ["lower", "upper"])
@pytest.mark.parametrize("from_top", ["TRUE", "FALSE"])
def test_half_a_page_of_pairs_has_rs_axes(r, empty, from_top, monkeypatch):
    code = f"pairs(matrix(1:12, 3), {empty}.panel = NULL, row1attop = {from_top})"
    drawn = []
    note = lambda plot, side, style: drawn.append((*par("mfg")[:2], side))
    monkeypatch.setattr("rstyle.graphics.plots.pair_plots.draw_axis", note)
    printed(code)
    spy = 'trace("Axis", quote(seen <<- c(seen, par("mfg")[1:2], side)), print = FALSE, where = pairs)'
    in_r = r.value(f'seen <- NULL; suppressMessages({{{spy}; {code}; untrace("Axis", where = pairs)}}); seen')
    assert sorted(drawn) == sorted(map(tuple, in_r.reshape(-1, 3)))


SCRIPT = """given <- commandArgs()
cat(given[-1], "|", commandArgs(trailingOnly = TRUE), "\\n")
for (name in c("stats", "absent")) if (!require(name, character.only = TRUE, quietly = TRUE)) {
  install.packages(name)
} else library(name, character.only = TRUE)
if (!require(MASS)) install.packages("MASS")
invisible(lapply(c("MASS", "coda"), library, character.only = TRUE))
nchar(readline("Go on? ")); interactive()
"""


def test_a_script_knows_its_name_also_when_python_runs_its_translation():
    Path("figure.R").write_text(SCRIPT)
    assert main(["translate", "figure.R", "-o", "other.py"]) == 0
    for command in ["-m", "rstyle", "run", "figure.R"], ["other.py"]:
        done = subprocess.run(
            [sys.executable, *command, "5", "x"],
            capture_output=True,
            text=True,
            env=environment(),
            check=True,
        )
        assert done.stdout.splitlines() == [
            "--no-echo --no-restore --file=figure.R --args 5 x | 5 x ",
            "Go on? ",
            "[1] 0",
            "[1] FALSE",
        ]
        assert done.stderr.startswith("nothing to install: rstyle has nothing from the package 'absent'")


def test_packages_by_hand():
    assert require("stats") and not requireNamespace("absent", quietly=True)
    with pytest.warns(RWarning, match="'absent'"):
        assert not require("absent")
    with pytest.raises(ValueError, match="'absent'"):
        library("absent")


def test_at_a_prompt_readline_asks(monkeypatch):
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    monkeypatch.setattr("builtins.input", lambda prompt: f" {prompt}yes\t")
    assert readline("Go on? ") == "Go on? yes"
    assert len(commandArgs()) == 1


def test_sinks_nest(capsys):
    sink("a.txt"), print_(1), sink("b.txt", split=True), print_(2), sink(), sink()
    sink("b.txt", append=True), print_(3), sink(), print_(4)
    assert Path("a.txt").read_text() == "[1] 1\n[1] 2\n"
    assert Path("b.txt").read_text() == "[1] 2\n[1] 3\n"
    assert capsys.readouterr().out == "[1] 4\n"
    with pytest.warns(RWarning, match="no sink"):
        sink()

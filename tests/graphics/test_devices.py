"""Where plots go: files, and the pages of a script."""

import gc
import os
import re
import sys
import weakref
from pathlib import Path

import pytest
from matplotlib import pyplot

from rstyle import *
from rstyle.graphics.page import endings, unseen
from tests.graphics.programs import pdf_pages, run_python


def test_each_page_is_a_file_of_the_size_asked_for():
    with pyplot.rc_context({"savefig.bbox": "tight", "savefig.dpi": 10}):
        png("100%% 図%02d.png", 333, 250, res=35, bg="red")
        plot_new()
        plot_new()
        dev_off()
    assert sorted(os.listdir()) == ["100% 図01.png", "100% 図02.png"]
    pixels = pyplot.imread("100% 図02.png")
    assert pixels.shape[:2] == (250, 333) and tuple(pixels[0, 0]) == (1, 0, 0, 1)


def test_formats():
    for start in svg, jpeg, pdf, lambda: pdf(onefile=False):
        start()
        plot_new()
        dev_off()
    assert sorted(os.listdir()) == ["Rplot001.jpeg", "Rplot001.pdf", "Rplot001.svg", "Rplots.pdf"]


def test_panels_share_a_page_and_closing_figures_loses_nothing():
    pdf("pages.pdf")
    par(mfrow=c(1, 2))
    for _ in range(5):
        plot_new()
        pyplot.close("all")
    dev_off()
    assert pdf_pages("pages.pdf") == 3


def test_each_device_has_its_own_parameters_and_plot():
    plot(c(1, 2))
    pdf(None)
    par(las=2)
    png()
    assert dev_off(3).names == ["png"] and par("las") == 0
    assert dev_off().names == ["pdf"]
    lines(c(1, 2))
    assert len(pyplot.gca().lines) == 2


def test_after_closing_a_figure_the_next_plot_starts_a_page():
    par(mfrow=c(1, 2))
    plot_new()
    pyplot.close("all")
    with pytest.raises(ValueError, match="no plot"):
        lines(c(1, 2))
    plot_new()
    assert par("mfg")[1] == 1


def test_a_loop_keeps_few_pages_and_loses_none(monkeypatch, capsys):
    monkeypatch.setattr(unseen, "PAGES_KEPT_OPEN", 2)
    unseen.UNSEEN.finish()
    plot_new()
    first = weakref.ref(pyplot.gcf())
    for _ in range(4):
        plot_new()
    pyplot.savefig("last.svg")
    assert len(pyplot.get_fignums()) == 2
    unseen.UNSEEN.finish()
    gc.collect()
    assert first() is None and pdf_pages("Rplots.pdf") == 4
    assert "saved 4 pages of plots" in capsys.readouterr().err


def test_a_script_loses_no_plot_and_imports_matplotlib_only_to_draw():
    script = """
import sys
from rstyle import *
hist(c(1, 2), plot=False); rainbow(3); par(las=1)
assert "matplotlib" not in sys.modules
import matplotlib.pyplot as plt
plot(1); plt.savefig("saved.svg")
plot(2); plt.close()
plot(3); plt.savefig("saved.svg"); abline(h=3)
plot(4, ax=plt.subplots()[1])
png("open.png"); plot(5)
"""
    done = run_python(script)
    assert done.stderr == f"rstyle: saved 1 page of plots in {Path.cwd() / 'Rplots.pdf'}\n"
    assert sorted(os.listdir()) == ["Rplots.pdf", "open.png", "saved.svg"] and pdf_pages("Rplots.pdf") == 1


def test_unseen_pages_replace_an_old_file_but_not_one_of_this_run():
    unseen.UNSEEN.finish()
    Path("Rplots1.pdf").touch()
    os.utime("Rplots1.pdf", (0, 0))
    pdf()
    plot_new()
    plot_new()
    dev_off()
    plot_new()
    unseen.UNSEEN.finish()
    assert (pdf_pages("Rplots.pdf"), pdf_pages("Rplots1.pdf")) == (2, 1)


def test_a_file_that_cannot_be_written_is_reported_and_the_page_is_kept(monkeypatch, capsys):
    monkeypatch.setattr(unseen, "PAGES_KEPT_OPEN", 1)
    unseen.UNSEEN.finish()
    os.mkdir("Rplots.pdf")
    plot(c(1, 2), main="first")
    with pytest.raises(OSError, match="Rplots"):
        plot_new()
    assert len(pyplot.get_fignums()) == 1 and pyplot.gca().get_title() == "first"
    assert not endings.finish_plots()
    assert "rstyle: cannot write the plot to" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("start", [png, jpeg, svg, pdf])
def test_a_full_disk_is_named_and_the_device_closes(start):
    start("/dev/full")
    plot_new()
    with pytest.raises(OSError, match="cannot write the plot to /dev/full: No space"):
        dev_off()
    assert dev_cur().names == ["null device"]


def test_a_pdf_written_page_by_page_has_true_offsets():
    pdf("pages.pdf")
    for _ in range(3):
        plot_new()
    dev_off()
    content = Path("pages.pdf").read_bytes()
    offsets = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n", content)]
    assert len(offsets) > 10
    assert all(content.startswith(b"%d 0 obj" % number, offset) for number, offset in enumerate(offsets, 1))


def test_plots_lost_at_exit_fail_the_script_and_cost_it_nothing_else():
    script = """
import atexit, os
from rstyle import *
atexit.register(print, "the last hook")
notes = open("notes.txt", "w"); notes.write("never closed")
os.mkdir("Rplots.pdf"); plot_new()
os.mkdir("gone"); png("gone/a.png"); plot_new(); os.rmdir("gone")
png("kept.png"); plot_new()
"""
    done = run_python(script, "-W", "ignore::ResourceWarning")
    assert done.returncode == 120 and done.stdout == "the last hook\n"
    assert [line.rpartition(": ")[0] for line in done.stderr.splitlines()] == [
        f"rstyle: cannot write the plot to {Path.cwd() / name}" for name in ("gone/a.png", "Rplots.pdf")
    ]
    assert Path("notes.txt").read_text() == "never closed" and Path("kept.png").stat().st_size


def test_a_folder_without_permission_is_refused_before_any_drawing(monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(ValueError, match="permission denied"):
        png()


FAILING_MIDWAY = [
    lambda: barplot(1, legend_text="a", args_legend={"x": "nowhere"}),
    lambda: boxplot(1, boxfill="no colour"),
    lambda: plot(ecdf(1), col_01line="no colour"),
    lambda: hist(1, panel_first=lambda: lines("text")),
    lambda: pairs(diag(2), panel=lambda x, y: lines("text")),
]


@pytest.mark.parametrize("columns", [1, 2])
def test_a_failed_call_leaves_the_earlier_plot_current(columns):
    par(mfrow=c(1, columns))
    plot_new()
    first = pyplot.gca()
    for call in FAILING_MIDWAY:
        with pytest.raises((ValueError, TypeError)):
            call()
        assert len(pyplot.get_fignums()) == 1 and pyplot.gcf().axes == [first]
    lines(c(0, 1), c(0, 1))
    assert len(first.lines) == 1 and par("mfg")[1] == 1


def test_a_failed_call_adds_no_page_to_a_file():
    pdf("pages.pdf")
    plot_new()
    for call in FAILING_MIDWAY:
        with pytest.raises((ValueError, TypeError)):
            call()
    plot_new()
    dev_off()
    assert pdf_pages("pages.pdf") == 2

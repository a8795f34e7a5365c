"""Where plots go: files, scripts, windows and notebooks."""

import gc
import os
import re
import subprocess
import sys
import weakref
from pathlib import Path

import nbformat
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from nbclient import NotebookClient

import rstyle
from rstyle import *
from rstyle.graphics.page import screen


def pdf_pages(file):
    return len(re.findall(rb"/Type /Page\b", Path(file).read_bytes()))


@pytest.fixture
def child_environment(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(rstyle.__file__).parents[1]), prepend=os.pathsep)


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
    monkeypatch.setattr(screen, "PAGES_KEPT_OPEN", 2)
    screen.UNSEEN.finish()
    plot_new()
    first = weakref.ref(pyplot.gcf())
    for _ in range(4):
        plot_new()
    pyplot.savefig("last.svg")
    assert len(pyplot.get_fignums()) == 2
    screen.UNSEEN.finish()
    gc.collect()
    assert first() is None and pdf_pages("Rplots.pdf") == 4
    assert "saved 4 pages of plots" in capsys.readouterr().err


def test_a_script_loses_no_plot_and_imports_matplotlib_only_to_draw(child_environment):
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
    done = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True)
    assert done.stderr == f"rstyle: saved 1 page of plots in {Path.cwd() / 'Rplots.pdf'}\n"
    assert sorted(os.listdir()) == ["Rplots.pdf", "open.png", "saved.svg"] and pdf_pages("Rplots.pdf") == 1


def test_at_a_prompt_one_window_is_reused_and_redrawn(monkeypatch):
    events = []
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    monkeypatch.setattr(FigureCanvasAgg, "required_interactive_framework", "headless")
    monkeypatch.setattr(FigureCanvasAgg, "draw_idle", lambda canvas: events.append("redraw"))
    monkeypatch.setattr(pyplot.Figure, "show", lambda figure: events.append("open"))
    plot(c(1, 2))
    lines(c(1, 2))
    plot(c(3, 4))
    assert events == ["open", "redraw", "redraw", "redraw"]
    assert len(pyplot.get_fignums()) == 1 and len(pyplot.gca().lines) == 1
    dev_off()
    assert not os.listdir()


def test_a_notebook_shows_each_page_once_with_no_stray_text(child_environment, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    pictures = {
        "from rstyle import *\nimport matplotlib.pyplot as plt\nx = c(1, 2, 4)": 0,
        "hist(x)": 1,
        "curve(sqrt, add=True)": 1,
        "old = par(mfrow=c(1, 2)); usr = par('usr')": 0,
        "plot(x); barplot(x); boxplot(x)": 2,
        "par(old)": 0,
        "legend('top', legend='a')": 1,
        "plot(x); plt.show()": 1,
        "png('file.png'); plot(x)": 0,
        "lines(x); _ = dev_off()": 0,
        "plot(x, ax=plt.subplots()[1]); axis(3)": 1,
    }
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in pictures])
    NotebookClient(notebook, timeout=120).execute()
    for cell, count in zip(notebook.cells, pictures.values(), strict=True):
        assert ["image/png" in output.get("data", {}) for output in cell.outputs] == [True] * count, cell
    assert os.listdir() == ["file.png"]


def test_unseen_pages_replace_an_old_file_but_not_one_of_this_run():
    screen.UNSEEN.finish()
    Path("Rplots1.pdf").touch()
    os.utime("Rplots1.pdf", (0, 0))
    pdf()
    plot_new()
    plot_new()
    dev_off()
    plot_new()
    screen.UNSEEN.finish()
    assert (pdf_pages("Rplots.pdf"), pdf_pages("Rplots1.pdf")) == (2, 1)


def test_a_file_that_cannot_be_written_is_reported_and_the_page_is_kept(monkeypatch, capsys):
    monkeypatch.setattr(screen, "PAGES_KEPT_OPEN", 1)
    screen.UNSEEN.finish()
    os.mkdir("Rplots.pdf")
    plot(c(1, 2), main="first")
    with pytest.raises(OSError, match="Rplots"):
        plot_new()
    assert len(pyplot.get_fignums()) == 1 and pyplot.gca().get_title() == "first"
    screen.UNSEEN.finish()
    assert "are lost" in capsys.readouterr().err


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

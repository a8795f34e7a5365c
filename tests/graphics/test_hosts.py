"""Plots at a prompt, in IDLE, in Jupyter and in marimo."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import matplotlib
import nbformat
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from nbclient import NotebookClient

from rstyle import *
from rstyle.graphics.page import hosts
from rstyle.graphics.page.screen import Screen
from tests.graphics.programs import environment, pdf_pages, run_python


@pytest.mark.parametrize("host", ["prompt", "IDLE"])
def test_one_window_is_reused_and_redrawn(monkeypatch, host):
    events = []
    if host == "IDLE":
        monkeypatch.setitem(sys.modules, "idlelib.run", ModuleType("run"))
    else:
        monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    monkeypatch.setattr(Screen, "uses_windows", False)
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


def test_idle_gets_tk_unless_the_user_has_chosen(monkeypatch):
    chosen = []
    monkeypatch.setitem(sys.modules, "idlelib.run", ModuleType("run"))
    monkeypatch.setattr(matplotlib, "use", chosen.append)
    for backend in "agg", matplotlib.rcsetup._auto_backend_sentinel:
        monkeypatch.setattr(matplotlib.rcParams, "_get", lambda _, backend=backend: backend)
        hosts.settle_backend()
    assert chosen == ["TkAgg"]


def check_pictures(pictures, monkeypatch):
    """Run the cells in Jupyter. Each must give its number of pictures, and nothing else."""
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in pictures])
    NotebookClient(notebook, timeout=120).execute()
    for cell, count in zip(notebook.cells, pictures.values(), strict=True):
        assert ["image/png" in output.get("data", {}) for output in cell.outputs] == [True] * count, cell
    return [output.data["text/plain"] for cell in notebook.cells for output in cell.outputs]


def test_jupyter_shows_each_page_once_with_no_stray_text(monkeypatch):
    pictures = {
        "from rstyle import *\nimport matplotlib.pyplot as plt\nx = c(1, 2, 4)": 0,
        "hist(x)": 1,
        "curve(sqrt, add=True)": 1,
        "old = par(mfrow=c(1, 2)); usr = par('usr')": 0,
        "plot(x); barplot(x); boxplot(x)": 2,
        "par(old)": 0,
        "legend('top', legend='a')": 1,
        "plot(x); plt.show()": 1,
        "plt.hist(x); ax = plt.gca(); curve(sqrt, add=True)": 1,
        "abline(h=1)": 1,
        "assert len(ax.lines) + len(ax.collections) == 2": 0,
        "png('file.png'); plot(x)": 0,
        "lines(x); _ = dev_off()": 0,
        "plot(x, ax=plt.subplots()[1]); axis(3)": 1,
        "par(mfrow=c(4, 1)); plot(x)": 1,
        "plt.rcParams['figure.figsize'] = 9, 3; dev_new(); plot(x)": 1,
    }
    captions = check_pictures(pictures, monkeypatch)
    assert os.listdir() == ["file.png"]
    pixels = [captions[at].split()[2] for at in (0, -2, -1)]
    assert pixels == ["614.4x460.8", "672x672", "864x288"]


def test_the_default_device_has_rs_size_until_the_user_sets_one():
    def drawn_size():
        plot(c(1, 2))
        return tuple(par("din"))

    assert drawn_size() == (7, 7)
    with matplotlib.rc_context({"figure.figsize": (6, 4)}):
        assert tuple(par("din")) == (7, 7)  # the page that is open
        assert drawn_size() == (6, 4)
        dev_new(width=5)
        assert drawn_size() == (5, 7)
        pdf("file.pdf")
        assert drawn_size() == (7, 7)


@pytest.mark.skipif(not find_spec("ipympl"), reason="needs ipympl")
def test_a_widget_shows_once_and_is_added_to_in_place(monkeypatch):
    pictures = {
        "%matplotlib widget\nfrom rstyle import *": 0,
        "plot(1); abline(h=1)": 1,
        "points(1)": 0,
        "plot(1); plot(2)": 2,
    }
    check_pictures(pictures, monkeypatch)


def test_a_program_started_from_jupyter_writes_its_plots():
    script = "from rstyle import *\nplot_new(); plot_new()"
    done = run_python(script, MPLBACKEND="module://matplotlib_inline.backend_inline")
    assert "saved 2 pages" in done.stderr and pdf_pages("Rplots.pdf") == 2


MARIMO_CELLS = {
    "from rstyle import plot, lines, png, dev_off; import matplotlib.pyplot as plt": 0,
    "plot(1); lines([1, 2])": 1,
    "plot(1); plot(2); plt.savefig('saved.svg')": 2,
    "plot(1); plt.show()": 1,
    "plot(1); plt.gca()": 1,
    "plot(1); plt.close()": 0,
    "plt.hist([1, 2]); lines([1, 2]); lines([2, 1])": 1,
    "png('file.png'); plot(1); _ = dev_off()": 0,
}


@pytest.mark.skipif(not find_spec("marimo"), reason="needs marimo")
def test_marimo_shows_each_page_once():
    cells = "".join(f"@app.cell\ndef _():\n    {code}\n    return\n\n" for code in MARIMO_CELLS)
    Path("notebook.py").write_text(f"import marimo\n\napp = marimo.App()\n\n{cells}")
    command = [sys.executable, "-m", "marimo", "export", "ipynb", "--include-outputs", "notebook.py"]
    done = subprocess.run(command, capture_output=True, check=True, env=environment(), timeout=120)
    shown = [
        sum("image/png" in output.get("data", {}) for output in cell.outputs)
        for cell in nbformat.reads(done.stdout.decode(), 4).cells
    ]
    assert shown == list(MARIMO_CELLS.values())
    assert not list(Path().glob("Rplots*"))

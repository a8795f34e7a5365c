"""Worker processes lose no plot, and overwrite nobody's."""

import multiprocessing
import os
from pathlib import Path

import pytest

from tests.graphics.programs import pdf_pages, run_python

METHODS = multiprocessing.get_all_start_methods()
needs_fork = pytest.mark.skipif("fork" not in METHODS, reason="needs fork")

PRELUDE = """
import multiprocessing, os, warnings
from concurrent.futures import ProcessPoolExecutor
from rstyle import *
warnings.filterwarnings("ignore", ".*fork")
"""


def files(pattern):
    return sorted(path.name for path in Path().glob(pattern) if path.stat().st_size)


@pytest.mark.parametrize("method", METHODS)
def test_every_kind_of_worker_writes_every_kind_of_plot(method):
    done = run_python(f"""{PRELUDE}
def draw(name):
    graphics_off()
    plot_new()
    png(); plot_new()
    png(name + ".png"); plot_new()
    pdf(name + ".pdf"); plot_new(); plot_new()

if __name__ == "__main__":
    context = multiprocessing.get_context("{method}")
    plot_new(); plot_new()
    with context.Pool(2) as pool:  # which kills its workers
        pool.map(draw, "ab", chunksize=1)
    with ProcessPoolExecutor(1, context) as pool:
        pool.submit(draw, "c").result()
        assert os.path.exists("c.png")
    process = context.Process(target=draw, args="d")
    process.start(); process.join()
    png(); plot_new()
""")
    assert done.returncode == 0 and done.stderr.count("rstyle: saved") == len(done.stderr.splitlines()) == 5
    defaults = [f"Rplot001-{number}.png" for number in range(1, 5)]
    assert files("*.png") == [*defaults, "Rplot001.png", "a.png", "b.png", "c.png", "d.png"]
    assert {name: pdf_pages(name) for name in files("*.pdf")} == {
        "Rplots.pdf": 2,
        **{f"Rplots-{number}.pdf": 1 for number in range(1, 5)},
        **{f"{name}.pdf": 2 for name in "abcd"},
    }


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(METHODS)))
def test_a_device_that_workers_share_with_their_parent_gives_each_task_a_file(method):
    done = run_python(f"""{PRELUDE}
pdf("all.pdf")

def draw(_):
    plot_new()

if __name__ == "__main__":
    plot_new(); plot_new()
    with multiprocessing.get_context("{method}").Pool(1) as pool:
        pool.map(draw, range(2), chunksize=1)
    plot_new()
""")
    assert (done.returncode, done.stderr) == (0, "")
    assert {name: pdf_pages(name) for name in os.listdir()} == {"all.pdf": 3, "all-1.pdf": 1, "all-2.pdf": 1}


@needs_fork
def test_a_task_may_send_messages_as_it_draws_and_its_failure_reaches_the_parent():
    done = run_python(f"""{PRELUDE}
def draw(name):
    png(name); plot_new()
    progress.put("half way")
    abline(h=0.5)

def lose(name):
    png(name); plot_new(); os.mkdir(name)

context = multiprocessing.get_context("fork")
progress = context.SimpleQueue()
with context.Pool(1) as pool, ProcessPoolExecutor(1, context) as executor:
    pool.apply(draw, ["whole.png"])
    for result in pool.apply_async(lose, ["a"]).get, executor.submit(lose, "b").result:
        try:
            result()
        except Exception as error:
            print("cannot write the plot" in str(error))
process = context.Process(target=lose, args="c")
process.start(); process.join()
print(process.exitcode)
""")
    assert done.stdout.split() == ["True", "True", "1"] and "cannot write the plot" in done.stderr
    assert files("*.png") == ["whole.png"]

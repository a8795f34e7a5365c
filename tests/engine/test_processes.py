"""What only a new process shows: imports, the cache, forks and Ctrl-C."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import rstyle

PACKAGE = Path(rstyle.__file__).parent
DRAW = "from rstyle import *; set_seed(1); print(runif(2e6)[-1])"
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def start(code, **settings):
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE.parent), "RSTYLE_TIER": "auto", **settings}
    command = [sys.executable, "-P", "-c", textwrap.dedent(code)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    printed = process.communicate(timeout=120)[0]
    assert process.returncode == 0
    return printed.split()


def test_small_work_imports_nothing_heavy():
    code = """
        import sys
        from rstyle import *
        pbeta(0.5, 3, 9), qgamma(c(0.025, 0.975), 5.5), rbinom(50, 10, 0.5), quantile(rnorm(1000))
        print(*{"numba", "matplotlib", "scipy", "pandas"} & set(sys.modules))
    """
    assert output(start(code)) == []


@pytest.mark.compiles
def test_two_processes_may_start_cold_together(r, tmp_path):
    expected = r.value("set.seed(1); runif(2e6)[2e6]")[0]
    together = [start(DRAW, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2)]
    assert [float(*output(process)) for process in together] == [expected] * 2
    written = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")}
    assert float(*output(start(DRAW, NUMBA_CACHE_DIR=str(tmp_path)))) == expected
    assert written == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")} != {}


@pytest.mark.compiles
def test_no_folder_need_be_writable(r, tmp_path):
    # A file where each cache folder would go stops even root.
    shutil.copytree(PACKAGE, tmp_path / "rstyle", ignore=shutil.ignore_patterns("__pycache__"))
    for package in list(tmp_path.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    blocked = str(tmp_path / "rstyle" / "__pycache__")
    process = start(DRAW, PYTHONPATH=str(tmp_path), HOME=blocked, XDG_CACHE_HOME=blocked, NUMBA_CACHE_DIR="")
    assert float(*output(process)) == r.value("set.seed(1); runif(2e6)[2e6]")[0]
    assert not list(tmp_path.rglob("*.nbc"))


@posix
@pytest.mark.compiles
def test_forked_workers_repeat_a_chosen_seed_and_no_other():
    code = """
        import multiprocessing
        from rstyle import *

        def last_draws():
            with multiprocessing.get_context("fork").Pool(1) as pool:
                return pool.apply(runif, (2e6,))[-1] == runif(2e6)[-1]

        runif(2e6)  # starts the threads
        print(last_draws())
        set_seed(1)
        print(last_draws())
    """
    assert output(start(code, PYTHONWARNINGS="ignore")) == ["False", "True"]


@posix
@pytest.mark.compiles
def test_a_signal_stops_long_work():
    code = """
        import signal
        from rstyle import *

        @jit
        def spin(turns):
            while turns != 0:
                turns -= 1

        signal.signal(signal.SIGALRM, signal.default_int_handler)
        spin(1), rnorm(1e6)
        for work in (lambda: spin(-1), lambda: rnorm(2e8)):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                work()
            except KeyboardInterrupt:
                print("stopped")
        set_seed(1)
        print(round(runif(1), 4))
    """
    assert output(start(code)) == ["stopped", "stopped", "0.2655"]


@pytest.mark.compiles
def test_a_damaged_cache_is_replaced(tmp_path):
    code = "from rstyle import *; set_seed(1); print(runif(2e6)[-1], sample(1e6)[-1])"
    expected = output(start(code, NUMBA_CACHE_DIR=str(tmp_path)))
    files = [*tmp_path.rglob("*.nbc")]
    assert len(files) > 1
    for file in files:
        file.write_bytes(file.read_bytes()[:100])
    assert output(start(code, NUMBA_CACHE_DIR=str(tmp_path))) == expected
    assert not any(file.exists() for file in files)


def test_everything_runs_with_numba_disabled():
    code = "from rstyle import *; set_seed(1); print(round(jit(lambda: runif(1))(), 4), len(sample(9)))"
    assert output(start(code, NUMBA_DISABLE_JIT="1", RSTYLE_TIER="compiled")) == ["0.2655", "9"]


@posix
@pytest.mark.compiles
def test_a_fork_during_another_threads_draw_blocks_neither():
    code = """
        import faulthandler, os, threading, time
        from rstyle import *
        from rstyle.rng.state import borrowed_stream

        def draw():
            with borrowed_stream():
                drawing.set()
                time.sleep(0.2)
                runif(2e6)

        faulthandler.dump_traceback_later(60, exit=True)
        dunif(numeric(2e6))  # loads the compiler
        drawing = threading.Event()
        threading.Thread(target=draw).start()
        drawing.wait()
        if not os.fork():
            print(len(runif(3)), flush=True)
            os._exit(0)
        os.wait()
    """
    assert output(start(code, PYTHONWARNINGS="ignore")) == ["3"]

"""What only a new process shows: imports, the cache, forks and Ctrl-C."""

import shutil

import pytest

from tests.engine.processes import PACKAGE, output, posix, start

DRAW = "from rstyle import *; set_seed(1); print(runif(2e6)[-1])"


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
def test_a_forked_worker_starts_threads_of_its_own():
    code = """
        import multiprocessing
        from rstyle import *

        def last_draw():
            set_seed(1)
            return runif(2e6)[-1]

        expected = last_draw()  # starts the threads
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(last_draw) == expected)
    """
    assert output(start(code, PYTHONWARNINGS="ignore")) == ["True"]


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


@posix
@pytest.mark.compiles
def test_a_signal_stops_jit_code_whose_every_turn_is_long():
    code = """
        import signal, time
        from rstyle import *

        def fibonacci(n):
            return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

        @jit
        def work(kind, n, x):
            total = 0.0
            for _ in range(n):
                if kind == 0:
                    total += sum(rgamma(1e6, 2))
                elif kind == 1:
                    total += sum(x)
                elif kind == 2:
                    total += rgamma(2e8, 2)[0]
                else:
                    total += fibonacci(45)
            return total

        signal.signal(signal.SIGALRM, signal.default_int_handler)
        x = numeric(3e7)
        work(0, 0, x)
        for kind in range(4):
            began = time.process_time()
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                work(kind, 200, x)
            except KeyboardInterrupt:
                print(time.process_time() - began < 1)
    """
    assert output(start(code)) == ["True"] * 4


def zero_a_block(content):
    middle = len(content) // 8  # which is in the machine code, so the file still unpickles
    return content[:middle] + bytes(512) + content[middle + 512 :]


@pytest.mark.compiles
def test_a_damaged_cache_is_rebuilt(tmp_path):
    def run():
        code = "from rstyle import *; set_seed(1); print(runif(2e6)[-1], sample(1e6)[-1])"
        printed = output(start(code, NUMBA_CACHE_DIR=str(tmp_path)))
        return printed, {file: file.read_bytes() for file in sorted(tmp_path.rglob("*.nbc"))}

    expected, sound = run()
    (first, one), (second, other) = sound.items()
    damaged = {first: zero_a_block(one), second: other[:100]}
    for file, content in damaged.items():
        file.write_bytes(content)
    printed, rebuilt = run()
    assert printed == expected
    assert rebuilt.keys() == sound.keys()
    assert not rebuilt.items() & damaged.items()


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

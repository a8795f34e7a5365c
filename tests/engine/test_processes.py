"""What only a new process shows: imports, forks and Ctrl-C."""

import pytest

from tests.engine.processes import output, posix, start


def test_small_work_imports_nothing_heavy():
    code = """
        import sys
        from rstyle import *
        pbeta(0.5, 3, 9), qgamma(c(0.025, 0.975), 5.5), rbinom(50, 10, 0.5), quantile(rnorm(1000))
        print(*{"numba", "matplotlib", "scipy", "pandas"} & set(sys.modules))
    """
    assert output(start(code)) == []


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

"""Forks of the caller as workers. Each case has a process of its own, since pytest's may have threads."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has clones")

START = """
import os, sys, threading, time
from rstyle import *
from rstyle.parallel import *
from rstyle.parallel import clones, jobs

set_threads(2)
jobs.while_quick = lambda steps, count: []  # as if every trial proved long

def has_children():
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
"""


def command(code):
    return [sys.executable, "-W", "error", "-c", START + textwrap.dedent(code)]


def printed(code):
    ended = subprocess.run(command(code), capture_output=True, text=True, timeout=300)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.splitlines()


def test_clones_give_the_callers_bits_and_output_and_leave_nothing_behind():
    code = """
        def draw(i):
            print(i, end=" ")
            return rnorm(1) + rgamma(1, 2)

        def studies():
            set_seed(1, "L'Ecuyer-CMRG")
            cl = makeCluster(3)
            results = [future_sapply(range(70), draw, future_seed=True), future_sapply(range(9), draw)]
            results += [unlist(mclapply(range(7), draw, mc_cores=3)), parSapply(cl, range(7), draw), runif(2)]
            print([list(result) for result in results])

        rnorm(1e6)  # which may leave idle threads
        studies()
        print("joblib" in sys.modules)
        set_threads(1)
        studies()
    """
    cloned, used_joblib, alone = printed(code)
    assert cloned == alone and used_joblib == "False"


def test_an_error_or_a_death_ends_all_the_clones():
    code = """
        def fragile(i):
            while i:
                pass
            return 1 / i

        for job in (
            lambda: future_lapply(range(4), fragile),
            lambda: list(clones.on_clones([lambda: time.sleep(600), lambda: os._exit(1)], 2, 1)),
        ):
            try:
                job()
            except Exception as error:
                print(str(error)[:13], has_children())
    """
    assert printed(code) == ["division by z False", "a worker died False"]


def test_an_error_ends_a_job_whose_other_clones_are_sending_long_answers():
    code = """
        for _ in range(clones.MOST_JOBS):
            try:
                future_lapply(range(40), lambda i: numeric(1e6) + 1 / (i - 3))
            except ZeroDivisionError:
                print(has_children())
    """
    assert set(printed(code)) == {"False"}


def test_a_job_runs_within_a_pools_worker():
    code = """
        import multiprocessing, warnings

        warnings.simplefilter("ignore")  # of forks, and from joblib, which works alone there

        def job(count):
            return list(future_sapply(range(count), abs)) == list(range(count))

        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply(job, [3]))
    """
    assert printed(code) == ["True"]


def test_a_dropped_trial_leaves_no_mark_on_the_clones_variables():
    code = """
        jobs.while_quick = lambda steps, count: [next(steps)[1]()][:0]
        seen = []
        print(future_sapply(range(2), lambda i: seen.append(i) or len(seen))[0])
    """
    assert printed(code) == ["1"]


def test_clones_share_out_the_threads_and_the_caller_keeps_its_own():
    code = """
        from threadpoolctl import threadpool_info
        from rstyle.engine.threads import thread_count

        counts = lambda: bytes([thread_count(), *(pool["num_threads"] for pool in threadpool_info())])
        before = counts()
        print(set(b"".join(clones.on_clones([counts] * 2, 2, 1))), counts() == before)
    """
    assert printed(code) == ["{1} True"]


def test_another_thread_rules_clones_out():
    code = """
        print(clones.may_clone())
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        print(clones.may_clone())
    """
    assert printed(code) == ["True", "False"]


def test_a_long_series_of_jobs_goes_to_workers_that_stay():
    code = """
        for _ in range(clones.MOST_JOBS + 1):
            future_lapply(range(2), abs)
            print(has_children())
    """
    *first, last = printed(code)
    assert set(first) == {"False"} and last == "True"


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_clones_end_with_the_caller(ending):
    code = """
        import signal

        def step():
            os.write(1, b"working\\n")
            time.sleep(0.1)
            return b""

        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            list(clones.on_clones([step] * 1000, 2, 1))
        except KeyboardInterrupt:
            print("stopped", has_children())
    """
    with subprocess.Popen(command(code), stdout=subprocess.PIPE, text=True, start_new_session=True) as caller:
        assert caller.stdout.readline() == "working\n"
        if ending == "SIGINT":
            os.killpg(caller.pid, signal.SIGINT)  # as a terminal does
        else:
            caller.kill()
        rest = caller.communicate(timeout=60)[0]  # which waits for every holder of the pipe
    assert rest.replace("working\n", "") == ("stopped False\n" if ending == "SIGINT" else "")

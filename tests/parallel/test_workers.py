"""What travels to workers and back, and that no result depends on where it is worked out."""

import contextlib
import os
import sys
import threading
import time
import traceback
import warnings

import joblib
import numpy as np
import pytest

from rstyle import *
from rstyle.datasets import cars
from rstyle.engine.threads import thread_count
from rstyle.parallel import *
from rstyle.parallel import jobs
from tests.jit.comparing import exactly


@pytest.fixture
def workers():
    with joblib.parallel_config(n_jobs=2):
        yield


@pytest.fixture(params=["here", "workers"])
def anywhere(request):
    if request.param == "here":
        plan(sequential)
    else:
        request.getfixturevalue("workers")


@contextlib.contextmanager
def dask_cluster():
    """One process with two threads, which must take turns at the one stream."""
    import distributed

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with (
        warnings.catch_warnings(action="ignore"),
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        yield


def studies():
    """The bytes of every kind of job."""
    draw = lambda _: rnorm(1) + rgamma(1, 2)
    results = []
    for kind in "Mersenne-Twister", "L'Ecuyer-CMRG":
        set_seed(1, kind)
        cl = makeCluster(3)
        results += [future_replicate(9, lambda: draw(0)), future_sapply(range(9), draw)]
        results += [unlist(mclapply(range(7), draw, mc_cores=3)), parSapply(cl, range(7), draw), runif(2)]
    return [np.asarray(result).tobytes() for result in results]


def pids():
    return set(future_sapply(range(4), lambda _: os.getpid()))


def test_the_same_bits_on_one_worker_and_on_two():
    with joblib.parallel_config(n_jobs=1):
        alone = studies()
    assert studies() == alone
    with joblib.parallel_config(backend="threading", n_jobs=2):
        assert studies() == alone
    with joblib.parallel_config(n_jobs=2):
        assert studies() == alone and os.getpid() not in pids()


@pytest.mark.skipif(sys.platform == "win32", reason="Dask's clock never settles under Wine")
def test_the_same_bits_on_dask_and_an_error_if_its_worker_dies():
    with joblib.parallel_config(n_jobs=1):
        alone = studies()
    with dask_cluster():
        with pytest.raises(ZeroDivisionError, match="in element 2"):
            future_lapply(range(40), lambda i: 1 / (i - 1))
        assert studies() == alone and os.getpid() not in pids()
        with pytest.raises(RuntimeError, match="a worker died"):
            future_lapply(range(2), lambda _: os._exit(1))


@pytest.mark.parametrize("kind", ["Mersenne-Twister", "L'Ecuyer-CMRG"])
@pytest.mark.parametrize(
    "job",
    [
        lambda draw: future_lapply(range(3), draw, future_seed=True),
        lambda draw: future_lapply(range(3), draw),
        lambda draw: mclapply(range(3), draw),
        lambda draw: mclapply(range(3), draw, mc_set_seed=False),
        lambda draw: parLapply(makeCluster(2), range(3), draw),
        lambda draw: future_replicate(3, lambda: future_replicate(3, lambda: draw(0))),
        lambda draw: mclapply(range(2), lambda _: mclapply(range(2), draw)),
    ],
)
def test_no_draw_is_repeated_and_the_seed_decides_them_all(job, kind):
    def three_jobs():
        set_seed(1, kind)
        draw = lambda _: runif(5)
        return unlist(list_(job(draw), job(draw), runif(1), job(draw)))

    draws = three_jobs()
    assert len(set(draws)) == len(draws) > 45
    assert identical(draws, three_jobs())


def test_output_and_warnings_come_back_in_order(workers, capsys):
    def noisy(i):
        print(i, end=" ")
        message(i)
        warning("w", i)
        warnings.warn(f"p{i}", FutureWarning, stacklevel=1)

    for apply_ in future_lapply, mclapply:
        with pytest.warns() as seen:
            apply_(range(5), noisy)
        assert capsys.readouterr() == ("0 1 2 3 4 ", "0\n1\n2\n3\n4\n")
        assert [str(each.message) for each in seen] == [f"{kind}{i}" for i in range(5) for kind in "wp"]
        assert [each.category for each in seen[:2]] == [RWarning, FutureWarning]
        assert (seen[0].filename, seen[0].lineno) == (__file__, noisy.__code__.co_firstlineno + 3)
    mclapply(range(2), print, mc_silent=True)
    assert capsys.readouterr().out == ""


def test_an_error_names_its_element_and_shows_the_line(capsys):
    def fragile(i):
        print(i, end=" ")
        return 1 / (i - 2)

    with pytest.raises(ZeroDivisionError, match=r"\(in element 3\)") as caught:
        future_lapply(range(9), fragile)
    assert traceback.extract_tb(caught.tb)[-1].line == "return 1 / (i - 2)"
    assert capsys.readouterr().out == "0 1 2 "
    with pytest.raises(KeyError, match="in element 2"):
        parLapply(makeCluster(2), ["a", "b"], lambda key: {"a": 1}[key])
    with pytest.warns(RWarning, match=r"2 of the 4 values.*element 3: division by zero\n *return 1 / "):
        mclapply(range(4), fragile)


def test_settings_methods_and_fits_travel(anywhere, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    S3method("print", "coin")(lambda x: cat("a coin worth", x.value, "\n"))
    former = options(digits=3)
    try:
        future_lapply([pi], lambda x: (print_(structure(list_(value=x), class_="coin")), options(digits=9)))
        assert (capsys.readouterr().out, getOption("digits")) == ("a coin worth 3.14 \n", 3)
    finally:
        options(former)
    weight, lock = cars.speed**2, threading.Lock()  # noqa: F841, as the formula names one and not the other
    fits = future_lapply(["dist ~ weight", "dist ~ speed"], lambda f: lm(f, data=cars))
    assert identical(coef(fits[0]), coef(lm("dist ~ weight", data=cars)))
    assert str(future_lapply(fits, summary)[1]) == str(summary(fits[1]))
    assert future_lapply([0], lambda _: os.getcwd())[0] == os.getcwd()
    assert future_lapply([ecdf(c(1, 2))], lambda steps: Vectorize(steps)(1.5))[0] == 0.5


@pytest.mark.parametrize(
    "function",
    [
        np.float64,
        np.int64,
        np.bool_,
        lambda i: c(a=i / 2, b=NA),
        lambda i: c(i > 1, NA),
        lambda i: as_integer(c(i, NA)),
        lambda i: c(i, 1) if i % 2 else c(i / 3, 1),
        lambda i: setNames(c(1.5), f"n{i}"),
        lambda i: structure(c(1.5, 2), note=c(i, 1)),
        lambda i: numeric(i % 2),
        lambda i: numeric(0),
    ],
)
def test_results_come_back_as_they_were(function):
    plan(sequential)
    found, expected = (each(range(100), function) for each in (future_lapply, lapply))
    assert exactly(found) == exactly(expected)


def test_a_task_changes_nothing_of_the_callers(anywhere):
    seen, x = [], c(1, 2)
    future_lapply([x], lambda own: (seen.append(1), own.fill(0), set_seed(5, "L'Ecuyer-CMRG")))
    assert (seen, list(x), RNGkind()[0]) == ([], [1, 2], "Mersenne-Twister")


def test_a_workers_plots_are_written_and_its_threads_shared_out(workers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    threads = future_lapply([1], lambda x: (png("own.png"), plot(x), thread_count())[-1])[0]
    assert (tmp_path / "own.png").read_bytes().startswith(b"\x89PNG")
    assert threads == max(thread_count() // 2, 1)


@pytest.mark.compiles
def test_jit_functions_travel(anywhere):
    def walk():
        position = 0.0
        for _ in range(50):
            position += runif(1)
        return position

    assert identical(*(future_replicate(3, each, future_seed=1) for each in (jit(walk), walk)))


@pytest.mark.compiles
def test_a_process_compiles_a_jit_function_once_for_all_its_jobs(monkeypatch):
    from rstyle.jit import running

    compiled, obtain = [], running.loaded_or_compiled
    monkeypatch.setattr(running, "loaded_or_compiled", lambda *given: compiled.append(1) or obtain(*given))
    plan(sequential)
    for factor in 2, 3:
        times = jit(lambda x: x * factor)  # noqa: B023
        assert list(future_sapply([1, 2], times)) == [factor, 2 * factor]
    assert compiled == [1]


def test_only_a_job_that_is_short_and_leaves_no_trace_stays_here(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "_on_workers", lambda orders, _: sent.append(len(orders)) or iter([]))
    monkeypatch.setattr("rstyle.parallel.jobs.thread_count", lambda: 2)
    monkeypatch.setattr("rstyle.parallel.clones.may_clone", lambda: False)

    def forever(_):
        while True:
            pass

    assert list(future_sapply(range(3), lambda i: i * 2)) == [0, 2, 4] and not sent
    acting = plot, lambda _: cat(1, file="x"), lambda _: os.getpid(), lambda _: np.random.seed(1)
    for task in forever, jit(lambda i: i), *acting:
        with pytest.raises(ValueError, match="zip"):  # these stand-ins for workers give nothing
            future_lapply(range(3), task)
    assert sent == [3] * 6


def test_a_long_job_shows_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(jobs, "is_watched", lambda: True)
    monkeypatch.setattr(jobs, "PATIENCE", 0.01)
    plan(sequential)
    future_lapply(range(3), lambda _: time.sleep(0.15))
    assert "/3 [" in capsys.readouterr().err


def stopped():
    stopCluster(cl := makeCluster(1))
    return cl


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda: future_replicate(2, 5), "must be a function"),
        (lambda: future_lapply([1], sqrt, future_seed=c(1, 2)), "'future_seed' must be the seven"),
        (lambda: future_lapply([1], sqrt, future_seed=[c(1, 2)] * 2), "has 2 states"),
        (lambda: future_lapply([1], sqrt, future_globals=False), "'future_globals' is not supported"),
        (lambda: future_lapply([threading.Lock()], id), "cannot go to a worker"),
        (lambda: future_lapply([1], lambda i: (k for k in [i])), r"cannot be sent back.*element 1"),
        (lambda: future_vapply([1], lambda i: "a", numeric(1)), "must be double"),
        (lambda: mclapply([1], sqrt, mc_cores=0), "'mc_cores' must be at least 1"),
        (lambda: nextRNGStream(get_rng_state()), "L'Ecuyer"),
        (lambda: plan("batchtools"), "strategy"),
        (lambda: plan(sequential, workers=2), "no 'workers'"),
        (lambda: makeCluster(1e9), "at most"),
        (lambda: makeCluster(c("a", "b")), "Dask"),
        (lambda: parLapply(2, [1], sqrt), "makeCluster"),
        (lambda: parLapply(stopped(), [1], sqrt), "stopped"),
        (lambda: clusterExport(makeCluster(1), "absent"), "'absent' not found"),
    ],
)
def test_bad_input(call, problem):
    with pytest.raises((TypeError, ValueError), match=problem):
        call()


def test_a_worker_that_dies_gives_an_error(workers):
    with pytest.raises(RuntimeError, match="a worker died"):
        future_lapply(range(4), lambda i: os._exit(1) if i == 2 else i)
    plan(sequential)
    with pytest.raises(RuntimeError, match="SystemExit"):
        future_lapply([3], sys.exit)

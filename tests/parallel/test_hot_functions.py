"""A job's hot function is compiled as `sapply`'s is, and nothing shows it but the time."""

import joblib
import pytest

from rstyle.parallel import future_lapply
from tests.jit.comparing import LIBRARY, check, compiled

pytestmark = pytest.mark.compiles

START = """
__name__ = "__main__"  # or pickle searches every module for the functions, and some then warn
from rstyle.parallel import future_replicate, future_sapply, mclapply
set_seed(1, "L'Ecuyer-CMRG")
def study(i, n=3):
    x = rnorm(n)
    if x[0] > 1.5:
        warning("far at ", i)
    return mean(x) + i
"""


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """So that jobs run in this process, where the machine's turns are counted."""
    monkeypatch.setattr("rstyle.parallel.jobs.thread_count", lambda: 1)


@pytest.mark.parametrize(
    "job",
    [
        "future_sapply(range(2000), study, n=4)",
        "future_sapply(range(2000), study, future_seed=True)",
        "future_replicate(2000, lambda: study(1))",
        "unlist(mclapply(range(2000), study, 4, mc_cores=3))",
    ],
)
def test_the_same_with_the_machine_as_without(job):
    # The second job's streams depend on how much the first drew.
    seen, turns = check(f"{START}first, between, second = {job}, runif(3), {job}")
    assert turns > 2000 and len(seen["warnings"]) > 100


@pytest.mark.parametrize("between", [0, 50])
def test_the_machine_counts_what_each_stream_has_drawn(between):
    job = "future_replicate(999, lambda: sum(runif(40 if runif(1) < 0.002 else 1)))"
    assert check(f"{START}first, between, second = {job}, runif({between}), {job}")[1] > 1800


def test_an_error_among_compiled_elements_names_its_own():
    seen, turns = check(f"{START}mclapply(range(300), lambda i: stop('no') if i == 250 else i + 1)")
    assert turns > 200 and "element 251: no" in seen["warnings"][0][0]


def test_a_worker_knows_a_translation_and_so_may_compile_its_loops():
    names = dict(LIBRARY)
    exec(compiled("def total(n):\n    for i in range(n): n += i\n    return n"), names)

    def has_source(function):
        from rstyle.jit.auto.sources import definition_of

        return definition_of(function.__code__).name, function(4)

    with joblib.parallel_config(n_jobs=2):
        assert future_lapply([names["total"]], has_source)[0] == ("total", 10)

"""The compiled tier gives the interpreter's bits, on any number of threads."""

import functools
import inspect
import sys
import sysconfig
import time
import warnings
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import *
from rstyle import distributions
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.threads import map_chunks
from rstyle.engine.tiers import forced
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import uniform

pytestmark = pytest.mark.compiles


@kernel
def elementary(x, y):
    return (
        scalar.atan(x), scalar.cbrt(x), scalar.ceil(x), scalar.cos(x), scalar.erfc(x), scalar.exp(x),
        scalar.expm1(x), scalar.floor(x), scalar.log(x), scalar.log1p(x), scalar.log2(x), scalar.rint(x),
        scalar.sin(x), scalar.sqrt(x), scalar.tan(x), scalar.divide(x, y), scalar.fmod(x, y),
        scalar.hypot(x, y), scalar.power(x, y), scalar.power(2.0, y), scalar.power(x, 2.0),
    )  # fmt: skip


ELEMENTARY = Routine(elementary)
edges = st.sampled_from([0.0, -0.0, 1.0, -1.0, -3.0, 0.5, 1e308, -1e308, 5e-324, np.inf, -np.inf, np.nan])


@settings(max_examples=500)
@given(edges | st.floats(), edges | st.floats())
def test_elementary_functions_agree(x, y):
    with forced("compiled"):
        assert repr(ELEMENTARY.run(1, x, y)) == repr(elementary(x, y))


def outcome(tier, call):
    """All that a caller can see of two calls, the second of which takes any shortcut."""
    with forced(tier), warnings.catch_warnings(record=True, action="always") as caught:
        set_seed(1)
        values = [call(), call(), runif(1)]
    return [(type(v), v.dtype, v.shape, v.tobytes()) for v in values], [str(w.message) for w in caught]


x = np.linspace(-3, 3, 21)
CALLS = [
    "dnorm(0.3)", "dnorm(1, np.int64(2), np.float64(3), True)", "dnorm(10**30)", "dnorm(True)",
    "dnorm(0, log=1)", "dnorm(x)", "dnorm(x[::-2])", "dnorm(x[:1])", "dnorm(x[:0])", "dnorm(x, x[:5])",
    "dnorm(1, x, x)", "dnorm(x.astype('>f8'))", "dnorm(x.reshape(3, 7))", "dnorm(np.array(1.0))",
    "dnorm(list(x))", "dnorm(NA, NaN)", "dnorm(c(1, NaN), NA)", "dnorm(NA, 0, -1)", "dnorm(Inf, Inf)",
    "dnorm(np.resize(x, 3000), x)", "dpois(2.5, 1)",
    "dpois(np.resize(c(0, 16384, 3, -1, 2.5, NA), 20000), 4)", "rnorm(1)", "rnorm(2.5)", "rnorm(0)",
    "rnorm(x)", "rnorm(1, x)", "rnorm(5, x)", "rnorm(30, x)", "rnorm(21, 0, x)", "rnorm(1, NA)",
    "rpois(1, 3)", "rpois(9, 30)", "rpois(1, -1)", "rpois(21, x)", "rpois(3, 1e30)", "rpois(3000, x)",
]  # fmt: skip


@pytest.mark.parametrize("code", CALLS)
def test_every_form_of_call_agrees(code):
    assert outcome("compiled", lambda: eval(code)) == outcome("interpreted", lambda: eval(code))


def test_short_compiled_calls_leak_nothing():
    with forced("compiled"), warnings.catch_warnings(action="ignore"):
        for rounds in (100, 2000):
            before = sys.getallocatedblocks(), sys.getrefcount(x)
            for _ in range(rounds):
                dnorm(x), dnorm(1.5), dnorm(0, 0, -1), rpois(3, 2), rpois(1, -1), rnorm(300)
        assert sys.getallocatedblocks() - before[0] < 500
        assert sys.getrefcount(x) == before[1]


@pytest.mark.parametrize(
    "code",
    ["runif(2e6)", "rnorm(5e5)", "rbeta(3e5, 2.5, 8.5)", "rpois(3e5, 40)", "dnorm(np.resize(x, 10**6))"],
)
def test_the_thread_count_changes_nothing(code):
    outcomes = []
    for threads in (1, 2, 5):
        set_threads(threads)
        outcomes.append(outcome("compiled", lambda: eval(code)))
    assert outcomes[0] == outcomes[1] == outcomes[2]


@pytest.mark.parametrize("name", [name for name in distributions.__all__ if name[0] == "r"])
def test_every_sampler_draws_the_same_on_any_number_of_threads(request, name):
    if not request.config.getoption("--every-kernel"):
        pytest.skip("needs --every-kernel")
    if name in ("rmultinom", "rWishart"):
        pytest.skip("draws on one thread")
    function = getattr(distributions, name)
    parameters = list(inspect.signature(function).parameters.values())[1:]
    needed = [p.name for p in parameters if p.default is p.empty or p.name == "prob"]
    for value in (3.0, 70.0, np.resize([2.0, 70.0, 0.0], 10**5)):
        arguments = {keyword: 0.4 if keyword == "prob" else value for keyword in needed}
        outcomes = []
        for threads in (1, 2, 3, 8):
            set_threads(threads)
            draws = outcome("compiled", functools.partial(function, 10**5, **arguments))
            outcomes.append((draws, get_rng_state().tobytes()))
        assert outcomes[1:] == outcomes[:1] * 3


def test_threads_that_draw_together_share_one_stream():
    lengths = [1, 200_000, 3, 1, 50_000, 21] * 4
    with forced("compiled"), ThreadPoolExecutor(4) as pool:
        set_seed(1)
        pieces = list(pool.map(runif, lengths))
        set_seed(1)
        assert np.array_equal(np.sort(np.hstack(pieces)), np.sort(runif(sum(lengths))))


def test_threads_that_draw_one_at_a_time_lose_and_repeat_nothing():
    """This can fail only where threads truly run together, as on free-threaded Python."""
    with forced("compiled"), ThreadPoolExecutor(4) as pool:
        runif(1)
        set_seed(1)
        pieces = list(pool.map(lambda n: [runif(1) for _ in range(n)], [50_000] * 4))
        set_seed(1)
        assert np.array_equal(np.sort(np.hstack(pieces)), np.sort(runif(200_000)))


def test_without_a_gil_a_short_draw_waits_for_the_lock(monkeypatch):
    from rstyle.rng import state

    sampler = Sampler(scaled_uniform)
    with forced("compiled"), ThreadPoolExecutor(1) as pool:
        sampler.loop_address()
        monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", 1)
        sampler.run(1, 2.0)
        with state._lock:  # as another thread's short draw holds it
            draw = pool.submit(sampler.run, 1, 2.0)
            assert not wait([draw], timeout=0.2).done
        assert 0 < draw.result() < 2


@kernel
def scaled_uniform(stream, scale):
    return scale * uniform(stream)


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        map_chunks(lambda start, stop: 1 // (start - 50), 100, 10)


OFFSET = 1.0


@kernel
def callee(value):
    return value + OFFSET


@kernel
def caller(value: float):
    return callee(value)


def test_the_cache_notices_a_changed_callee(monkeypatch):
    from rstyle.engine.compiler.jobs import Job

    before = Job(caller, (float,)).name
    assert Job(caller, (float,)).name == before != Job(caller, (int,)).name
    monkeypatch.setitem(globals(), "OFFSET", 2.0)
    assert Job(caller, (float,)).name != before


def test_repeated_short_calls_end_up_compiled():
    formula = Formula(caller)
    interpreted, deadline = formula.run, time.monotonic() + 100
    with forced("auto"):
        assert formula.run(1.0) == 2
        assert formula.run == interpreted
        while formula.run == interpreted and time.monotonic() < deadline:
            assert formula.run(1.0) == 2
        assert formula.run != interpreted
        assert formula.run(1.0) == 2

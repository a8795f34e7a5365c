"""Sums, means and products have the bits of R on x86-64 Linux, in both tiers and on every platform."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import rstyle as R
from rstyle.engine.tiers import forced
from rstyle.maths.totals import LONGEST_MEAN, LONGEST_SERIES, LONGEST_SUM
from tests.base.test_awkward_data import r_vector

TIERS = ["interpreted", pytest.param("compiled", marks=pytest.mark.compiles)]
# Each reads the same in R and in Python, and calls no function of the C library.
SAMPLES = [
    "runif(n) / 3", "(runif(n) - 0.5) / 3", "1 / (runif(n) - 0.5)", "rep(runif(1) / 10, n)",
    "(runif(n) - 0.5) * 1e308 * 3.3", "runif(n) / 3e290",
]  # fmt: skip
CALLS = [
    "sum(x)", "mean(x)", "cumsum(x)[n - 1]", "sum(cumsum(x / 4096))", "sum(x / 4, 0.1, x / 7)",
    "sum(t(matrix(x, 2)))", "rowSums(matrix(x, 2))", "colSums(matrix(x, n / 2))", "rowMeans(matrix(x, 2))",
    "colMeans(matrix(x, n / 2))", "prod(1 + 1 / (2 + abs(x)))", "prod(0.1, 1 + 1 / (2 + abs(x)), 0.3)",
    "sum(cumprod(1 - 1 / (9 + abs(x))))", "marginSums(x)", "marginSums(array(x, c(1, n / 2, 2)), 3)",
]  # fmt: skip


def in_python(code, **names):
    return eval(code, vars(R) | names)


@pytest.fixture(params=TIERS)
def tier(request):
    with forced(request.param):
        yield


@pytest.mark.parametrize("n", [4, 10, 50, LONGEST_MEAN])
@pytest.mark.parametrize("sample", SAMPLES)
def test_bits_are_rs(r, tier, sample, n):
    R.set_seed(n)
    x = in_python(sample, n=n)
    answers = np.hstack([in_python(call, x=x, n=n) for call in CALLS])
    calls = ", ".join(CALLS).replace("[n - 1]", "[n]")
    assert_array_equal(answers, r.value(f"set.seed({n}); n <- {n}; x <- {sample}; c({calls})"))


@pytest.mark.parametrize(
    "code",
    [
        "sum(rep(0.1, 100))", f"sum(rep(0.1, {LONGEST_SUM}))", f"max(cumsum(rep(0.1, {LONGEST_SERIES})))",
        f"rowSums(matrix(0.1, 2, {LONGEST_SERIES // 2}))", "sum(0.1, 0.2, 0.3)", "sum(c(0.1, 0.2, 0.3))",
        "sum(c(1, 1e-20, -1))", "mean(c(-1000, 1001, 0) / 1)", "sum(c(1e308, 1e308, -1e308))",
        "cumsum(c(1e-300, 1e308, 1e308, -1e308, -Inf, 1, Inf))", "prod(c(1e300, 1e300, 1e-300))",
        "cumprod(c(-1e-200, 1e-200, 1e300, 1e300, 1e300, Inf, -2, 0))", "cumprod(c(1e-306, rep(0.3, 35)))",
        "prod(numeric(0))", "mean(numeric(0))", "rowMeans(rbind(c(NA, NA), c(1, NA), c(Inf, 1)), TRUE)",
    ],
)  # fmt: skip
def test_edges(r, tier, code):
    assert_array_equal(np.ravel(in_python(code, TRUE=True)), r.value(code))


def test_the_mean_of_integers_is_rounded_once(r):
    assert R.mean(np.array([-1000, 1001, 0])) == r.value("mean(c(-1000L, 1001L, 0L))") == 1 / 3


def test_a_product_does_not_overflow_on_its_way(tier):
    assert R.prod(np.repeat([2.0**1000, 2.0**-1000], 20)) == 1  # R gives Inf
    assert R.prod(np.arange(2000.0)[::-1]) == 0  # R gives NaN
    assert R.prod(2.0**1000, 2.0**1000, 2.0**-1000) == 2.0**1000


@pytest.mark.parametrize("x", [[1, R.NaN, R.NA], [1, R.NA, R.NaN], [R.Inf, -R.Inf, R.NA]])
def test_na_prevails_over_nan(tier, x):
    x = np.array(x)
    for answer in R.sum(x), R.mean(x), R.prod(x), R.cumsum(x)[-1], R.cumprod(x)[-1], R.rowSums(x[None])[0]:
        assert R.is_na(answer) and not R.is_nan(answer)


def test_any_layout_of_a_vector_gives_the_same(tier):
    x = np.random.default_rng(1).normal(size=60)[::-2]
    frozen, unaligned = np.frombuffer(x.tobytes()), np.frombuffer(b"\0" + x.tobytes(), offset=1)
    for function in R.sum, R.mean:
        assert function(x) == function(x.copy()) == function(frozen) == function(unaligned)


@pytest.mark.parametrize("n", [LONGEST_SERIES + 1, 10**5])
def test_long_vectors_are_added_accurately(n):
    x, exact = np.full(n, 0.1), float(n * Fraction(0.1))
    assert R.sum(x) == pytest.approx(exact, rel=3e-16, abs=0)
    assert R.cumsum(x)[-1] == exact
    assert R.mean(x) == 0.1


@pytest.mark.compiles
def test_jit_gives_the_same_bits():
    def summaries(x):
        return R.sum(x), R.mean(x)

    compiled, generator = R.jit(summaries), np.random.default_rng(1)
    for _ in range(200):
        x = generator.normal(size=(10, 10))
        assert compiled(x) == summaries(x)


@pytest.mark.parametrize("prob", ["rep(0.1, 10)", "c(1, 1, 1)", "rep(1, 7)", "c(0.3, 0, 0.35, 0.35, 0)"])
def test_rmultinom_keeps_to_rs_stream_at_shares_of_a_half(r, prob):
    R.set_seed(1)
    code = f"rmultinom(3, 100, {prob})"
    assert_array_equal(in_python(code).ravel("F"), r.value(f"set.seed(1); {code}"))


def test_nothing_uses_the_platforms_long_double():
    for file in Path(R.__file__).parent.rglob("*.py"):
        assert "longdouble" not in file.read_text("utf-8"), file


# Numbers with few bits set, far apart, make ties at the 53rd and 64th bits.
sparse = st.builds(
    math.ldexp, st.integers(-3, 3), st.sampled_from([0, -1, -52, -53, -54, -63, -64, -65, -120])
)
ordinary = st.builds(lambda n, by: n / by, st.integers(-(10**9), 10**9), st.sampled_from([1, 3, 100, 10**9]))


@pytest.mark.parametrize("tier", TIERS)
@settings(max_examples=300)
@given(st.lists(sparse | ordinary, min_size=1, max_size=40))
def test_generated_vectors(live_r, tier, values):
    calls = (
        "sum(x), mean(x), prod(x), cumsum(x), cumprod(x), rowMeans(t(x)), rmultinom(1, 99, abs(x) + 1e-40)"
    )
    R.set_seed(1)
    with forced(tier):
        answers = np.hstack([np.ravel(answer) for answer in in_python(calls, x=np.array(values))])
    assert_array_equal(answers, live_r.value(f"x <- {r_vector(values)}; set.seed(1); c({calls})"))

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import RWarning, c, factor, jitter, runif, sample, sample_int, set_seed
from rstyle.engine.tiers import forced

CALLS = [
    "sample(1)",
    "sample(70)",
    "sample(2.9, 20, TRUE)",
    "sample(3000, 90)",
    "sample(32770, 5)",
    "sample(32768, 20, TRUE)",
    "sample(1e7, 20)",
    "sample(2e7, 20)",
    "sample(2**31, 20)",
    "sample(4e15, 20, TRUE)",
    "sample_int(40, 20, useHash=TRUE)",
    "sample_int(2e7, 20, useHash=FALSE)",
    "sample_int(0)",
    "sample(0.5, 2, TRUE)",
    "sample(c(7), 3)",
    "sample(c(-1, 1), 20, TRUE)",
    "sample(matrix(seq(1, 6), 2))",
    "sample(9, 30, TRUE, c(1, 2, 2, 0, 1, 2, 1, 1, 0))",
    "sample(9, 7, prob=c(1, 2, 2, 0, 1, 2, 1, 1, 0))",
    "sample(60, prob=2**-seq(1, 60))",
    "sample(200, 20, TRUE, rep(1, 200))",
    "sample(201, 20, TRUE, rep(1, 201))",
    "sample(600, 40, TRUE, floor(9 * runif(600)))",
    "sample(600, 1, FALSE, floor(9 * runif(600)))",
    "jitter(c(1, 1, 2, 5, NA, Inf))",
    "jitter(c(1, 1.0001, 5), 2)",
    "jitter(c(1, 1.0035, 1.0095, 5))",
    "jitter(c(-3, -3))",
    "jitter(0)",
    "jitter(c(1, 5), c(1, 2), 0)",
    "jitter(matrix(seq(1, 4), 2), amount=3)",
]


@pytest.fixture(params=["Rejection", "Rounding"])
def sample_kind(request):
    if request.param == "Rounding":
        with pytest.warns(RWarning, match="non-uniform"):
            set_seed(1, sample_kind="Rounding")
    yield request.param
    set_seed(1, sample_kind="default")


def run(call):
    set_seed(5)
    return np.append(np.ravel(eval(call, vars(rstyle).copy()), order="F"), runif(1))


@pytest.mark.parametrize("call", CALLS)
def test_samples_are_rs(r, sample_kind, call):
    code = f"set.seed(5, sample.kind='{sample_kind}'); c({call.replace('_', '.')}, runif(1))"
    np.testing.assert_allclose(run(call), r.value(code), rtol=1e-14 if "jitter" in call else 0)


@pytest.mark.parametrize(
    "call",
    [
        "sample(3e5)",
        "sample(1e7, 2e5)",
        "sample(2e7, 2e5)",
        "sample(65537, 3e5, TRUE)",
        "sample(150, 3e5, TRUE, floor(9 * runif(150)))",
        "sample(1e4, 3e5, TRUE, floor(9 * runif(1e4)))",
        "sample(1e4, 8000, FALSE, floor(9 * runif(1e4)))",
    ],
)
def test_long_samples_are_rs(live_r, sample_kind, call):
    expected = live_r.value(f"set.seed(5, sample.kind='{sample_kind}'); c({call}, runif(1))")
    np.testing.assert_array_equal(run(call), expected)


def test_both_tiers_give_the_same_samples():
    answers = []
    for tier in ("interpreted", "compiled"):
        with forced(tier):
            answers.append(np.concatenate([run(call) for call in CALLS if call.startswith("sample")]))
    np.testing.assert_array_equal(*answers)


@given(st.lists(st.just(0.0) | st.floats(1e-300, 1e300), min_size=1).filter(any), st.integers(0, 999))
def test_a_weight_of_zero_is_never_chosen(weights, seed):
    set_seed(seed)
    likely = np.flatnonzero(np.divide(weights, sum(weights))) + 1
    assert sorted(np.ravel(sample(len(weights), likely.size, prob=weights))) == list(likely)
    assert set(sample(len(weights), 20, True, weights)) <= set(likely)


def test_one_element_is_a_scalar():
    assert type(sample(10, 1)) is type(sample(10, 1, prob=range(10))) is np.int64
    assert type(sample(c(-1, 1), 1)) is type(sample([0.5, 1.5], 1)) is np.float64
    assert isinstance(sample(["a", "b"], 1), str)


def test_names_and_levels_are_kept():
    shuffled = sample(c(a=1, b=2, c=3))
    assert [shuffled[name] for name in "abc"] == [1, 2, 3]
    assert list(sample(factor(c("x", "y", "z")), 1).levels) == ["x", "y", "z"]
    assert jitter(c(a=1, b=2)).names == ["a", "b"]


def test_a_range_is_not_expanded():
    set_seed(1)
    positions = sample(10**12, 3)
    set_seed(1)
    np.testing.assert_array_equal(sample(range(10, 10 + 2 * 10**12, 2), 3), 8 + 2 * positions)


def test_nothing_is_sampled_from_nothing():
    assert sample([]).size == jitter([]).size == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample(3, 4), "larger than the population"),
        (lambda: sample(3, 4, prob=[1, 1, 1]), "larger than the population"),
        (lambda: sample([], 1, True), "population is empty"),
        (lambda: sample(3, -1), "'size'"),
        (lambda: sample(1e12), "'size'"),
        (lambda: sample(5e15, 1), "'x'"),
        (lambda: sample(3, 2, prob=[1, 1]), "3 probabilities"),
        (lambda: sample(3, 2, prob=[1, -1, 1]), "not negative"),
        (lambda: sample(3, 2, prob=[1, 0, 0]), "too few positive"),
        (lambda: sample(2, 1, prob=[1e308, 1e308]), "finite sum"),
        (lambda: sample_int(10, 6, useHash=True), "useHash"),
        (lambda: jitter([np.nan]), "finite number"),
        (lambda: jitter([-1e308, 1e308]), "finite range"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_long_shuffle_runs_aside_and_gives_the_same(monkeypatch):
    set_seed(1)
    expected = list(sample(50)), runif(1)
    monkeypatch.setitem(sample.__wrapped__.__globals__, "_LONG", 0)
    set_seed(1)
    assert (list(sample(50)), runif(1)) == expected

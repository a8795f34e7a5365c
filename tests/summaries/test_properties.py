"""What must hold of summaries whatever the data, and on long vectors, which take paths of their own."""

import pickle
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle
from rstyle import *
from rstyle.summaries import selection
from rstyle.summaries.histogram import histogram

data = st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 3)), min_size=2, max_size=40).map(np.array)
types = st.integers(1, 9)
PROBS = np.linspace(0, 1, 21)


@given(data, types)
def test_quantiles_rise_from_the_minimum_to_the_maximum(x, type):
    q = quantile(x, PROBS, names=False, type=type)
    assert (q[0], q[-1]) == (x.min(), x.max())
    assert (np.diff(q) >= -1e-15 * np.abs(x).max()).all()


@given(data, types, st.floats(0.01, 100), st.floats(-100, 100))
def test_quantiles_follow_a_change_of_scale_and_origin(x, type, scale, shift):
    moved = quantile(scale * x + shift, PROBS, type=type)
    np.testing.assert_allclose(moved, scale * quantile(x, PROBS, type=type) + shift, atol=1e-6)


@given(data, st.sampled_from(["Sturges", "Scott", 3, 40]), st.booleans())
def test_a_histogram_counts_everything_and_has_area_one(x, breaks, right):
    h = histogram(x, breaks, right)
    assert h.counts.sum() == x.size
    assert np.sum(h.density * np.diff(h.breaks)) == pytest.approx(1)


@given(data)
def test_cut_and_table_agree_with_the_histogram(x):
    breaks = [-1e6, -1, 0, 10, 1e6]
    assert table(cut(x, breaks, include_lowest=True)).tolist() == histogram(x, breaks, fuzz=0).counts.tolist()


@given(data, st.sampled_from(["gaussian", "epanechnikov", "biweight"]))
def test_a_density_has_area_one_and_the_sample_s_mean(x, kernel):
    spread = np.ptp(x) + 1
    d = density(x, bw=spread / 5, kernel=kernel, cut=6)
    assert np.trapezoid(d.y, d.x) == pytest.approx(1, abs=2e-3)
    assert np.trapezoid(d.y * (d.x - x.mean()), d.x) == pytest.approx(0, abs=1e-4 * spread)


@given(data)
def test_the_ecdf_inverts_quantiles_of_type_one(x):
    assert (ecdf(x)(quantile(x, PROBS, type=1)) >= PROBS - 1e-15).all()


@given(data, st.sampled_from([1, 9, 4000]))
def test_the_mean_is_the_nearest_double_to_the_truth(x, copies):
    truth = sum(map(Fraction, x.tolist())) / x.size
    error = abs(Fraction(mean(np.tile(x, copies))) - truth)
    assert error <= np.spacing(abs(float(truth))) * 0.5001 + 1e-22 * np.abs(x).max()


@pytest.mark.parametrize("n", [3, 1000, 200_000])
def test_constant_data_have_their_value_as_mean_and_no_variance(n):
    assert (mean(np.full(n, 0.1)), var(np.full(n, 0.1))) == (0.1, 0)


def test_the_mean_of_counts_does_not_overflow():
    assert mean(np.full(1000, 2**62)) == 2**62


def test_variance_survives_a_large_offset():
    assert var(np.tile([1e9 + 1, 1e9 + 3], 100_000)) == pytest.approx(200_000 / 199_999, rel=1e-15)


N = 300_000
SHAPES = {
    "normal": lambda rng: rng.normal(size=N),
    "sorted": lambda rng: np.arange(N) / 7,
    "periodic": lambda rng: np.arange(N) % 67 * 1.0,
    "ties": lambda rng: rng.poisson(0.7, N) * 1.0,
    "constant": lambda rng: np.ones(N),
    "strided": lambda rng: rng.normal(size=2 * N)[::2],
    "infinite": lambda rng: np.where(rng.random(N) < 0.3, np.inf, rng.normal(size=N)),
}


@pytest.fixture(params=SHAPES)
def long(request):
    values = SHAPES[request.param](np.random.default_rng(1))
    values.flags.writeable = False
    return values


@pytest.mark.parametrize("ranks", [[0, N - 1], [N // 2, N // 2 + 1, 7, N // 4], range(0, N, N // 11)])
def test_selection_finds_what_sorting_finds(long, ranks):
    ranks = np.array(ranks)
    assert selection.order_statistics(long, ranks).tolist() == np.sort(long)[ranks].tolist()


def test_selection_recovers_when_a_bracket_misses(monkeypatch):
    monkeypatch.setattr(selection, "_brackets", lambda values, ranks: [[0.0, 5.0]])
    assert median(np.arange(N + 1.0)) == N / 2


def test_long_histograms_and_tables_count_as_numpy_does(long):
    h = histogram(long, right=False, fuzz=0)
    assert h.counts.tolist() == np.histogram(long[np.isfinite(long)], h.breaks)[0].tolist()
    classes = np.floor(np.tanh(long) * 5) + 0
    assert table(classes).tolist() == np.unique(classes, return_counts=True)[1].tolist()


def test_a_missing_value_anywhere_in_a_long_vector_is_seen():
    x = np.arange(N * 1.0)
    x[-1] = NA
    assert [paste(f(x)) for f in (mean, median, sd)] == ["NA"] * 3
    assert mean(x, na_rm=True) == median(x, na_rm=True) == (N - 2) / 2
    assert table(x % 2, useNA="ifany").tolist() == [N // 2, N // 2 - 1, 1]


def test_no_result_depends_on_the_thread_count():
    x, answers = np.random.default_rng(2).gamma(2, size=N), []
    for threads in 1, 3:
        set_threads(threads)
        answers.append(c(mean(x), sd(x), quantile(x), density(x).y, histogram(x).counts).tobytes())
    set_threads(None)
    assert answers[0] == answers[1]


@pytest.mark.parametrize("summarise", [mean, sd, median, quantile, density, histogram, table])
def test_a_long_vector_is_not_copied(summarise):
    x = np.random.default_rng(3).normal(size=2_000_000)
    x = x.round() if summarise is table else x
    set_threads(2)
    tracemalloc.start()
    summarise(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    set_threads(None)
    assert peak < x.nbytes / 2


@pytest.mark.parametrize(
    "name", ["mean", "var", "sd", "median", "quantile", "mad", "IQR", "fivenum", "summary", "bw_nrd0", "hdi"]
)
def test_any_container_of_numbers_will_do_and_strings_will_not(name):
    function, expected = getattr(rstyle, name), getattr(rstyle, name)(c(1, 2, 3, 4))
    for x in [1, 2, 3, 4], range(1, 5), pd.Series([1, 2, 3, 4]), np.arange(1, 5, dtype=np.uint8):
        assert np.array_equal(function(x), expected)
    if name != "summary":
        with pytest.raises(TypeError, match="must be numeric"):
            function(["1", "2"])


@pytest.mark.parametrize("make", [density, ecdf, summary, histogram, table, HPDinterval])
def test_results_survive_pickling(make):
    result = make([1.0, 2.0, 4.0])
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: mean(1, trim=NA), "'trim'"),
        (lambda: quantile(1, fuzz=-1), "'fuzz'"),
        (lambda: histogram(1, fuzz=-1), "'fuzz'"),
        (lambda: histogram(1, [1, 1]), "'breaks'"),
        (lambda: histogram(1, "Rice"), "'breaks'"),
        (lambda: nclass_scott([1, NA]), "'x'"),
        (lambda: density([1, 2], n=1e9), "'n'"),
        (lambda: density([1, 2], from_=9, to=0), "'from_'"),
        (lambda: bw_ucv([1, 1]), "'x'"),
        (lambda: bw_ucv([1, 2], nb=1e9), "'nb'"),
        (lambda: bw_bcv([1, 2], lower=-1), "'lower'"),
        (lambda: table([1, 2], useNa="always"), "'useNA'"),
        (lambda: table(*[range(300)] * 4), "cells"),
        (lambda: table([1], [2], dnn="a"), "'dnn'"),
        (lambda: tabulate(1e12), "'nbins'"),
        (lambda: cut([1, 2], 1e12), "'breaks'"),
        (lambda: marginSums([[1, 2]], [1, 1]), "'margin'"),
        (lambda: addmargins([1, 2], FUN="sum"), "'FUN'"),
        (lambda: approx([1, 2], rule=3), "'rule'"),
        (lambda: acf([], plot=False), "'x'"),
        (lambda: acf([1, NA], plot=False), "'x'"),
        (lambda: acf([1, 2], 0, "partial", plot=False), "'lag_max'"),
        (lambda: knots([1, 2]), "'Fn'"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises((ValueError, TypeError), match=named):
        call()

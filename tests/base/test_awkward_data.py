"""Generated awkward input against live R, and properties that need no R."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import rstyle as R

decimals = st.builds(lambda n, k: (10 * n + 5) / 10**k, st.integers(-(10**6), 10**6), st.integers(1, 9))
special = st.sampled_from([0.0, 1.0, 2.0, math.inf, -math.inf, math.nan])
# R reads subnormal numbers in hexadecimal as 0, so they cannot be sent to it.
awkward = st.lists(decimals | special | st.floats(-1e308, 1e308, allow_subnormal=False), max_size=12)


def r_vector(numbers):
    texts = [x.hex() if math.isfinite(x) else {"nan": "NA"}.get(str(x), str(x).title()) for x in numbers]
    return f"as.numeric(c({', '.join(texts)}))"


@given(awkward, st.integers(-20, 25) | st.integers(-310, 330))
def test_round(live_r, x, digits):
    expected = live_r.value(f"round({r_vector(x)}, {digits})")
    assert_array_equal(R.round(x, digits), expected)
    assert_array_equal([R.round(number, digits) for number in x], expected)


@given(awkward, st.integers(-1, 25))
def test_signif(live_r, x, digits):
    expected = live_r.value(f"signif({r_vector(x)}, {digits})")
    assert_array_equal(R.signif(x, digits), expected)
    assert_array_equal([R.signif(number, digits) for number in x], expected)


@given(awkward, awkward)
def test_parallel_extremes(live_r, x, y):
    x, y = R.c(1, x)[: len(y) + 1], R.c(2, y)[: len(x) + 1]
    for name in "pmin", "pmax":
        assert_array_equal(getattr(R, name)(x, y), live_r.value(f"{name}({r_vector(x)}, {r_vector(y)})"))


@pytest.mark.parametrize("digits", [1, 4, 9, 15, 21])
def test_signif_near_overflow_and_underflow(r, digits):
    x = [2.7182818284590e-308, -3.1415926535897e-307, 1.41421356e-306, 5.77215664e306, -1.6180339887e307]
    assert_array_equal(R.signif(x, digits), r.value(f"signif({r_vector(x)}, {digits})"))


def test_far_digits_round_as_in_r(r):
    assert R.round(1.4865e-74, 81) == r.value(f"round({(1.4865e-74).hex()}, 81)")
    x = [4.490604565946432e-301, 1.2345678e-120, 9.87654321e200]
    assert_array_equal(R.signif(x, 15), r.value(f"signif({r_vector(x)}, 15)"))


@given(decimals, decimals, st.integers(0, 40))
def test_seq(live_r, start, end, count):
    ends = f"{start.hex()}, {end.hex()}"
    assert_array_equal(R.seq(start, end, length=count), live_r.value(f"seq({ends}, length.out={count})"))
    step = float(R.signif((end - start) / (count + 1), 2))
    assert_array_equal(R.seq(start, end, step), live_r.value(f"seq({ends}, {step.hex()})"))


@given(awkward, st.integers(0, 3), st.integers(0, 3))
def test_rep(live_r, x, times, each):
    assert_array_equal(R.rep(x, times, each=each), live_r.value(f"rep({r_vector(x)}, {times}, each={each})"))


@given(
    awkward,
    st.booleans(),
    st.sampled_from(["TRUE", "FALSE", "NA"]),
    st.sampled_from(["av", "f", "l", "max", "min"]),
)
def test_orders(live_r, x, decreasing, last, ties):
    vector, options = r_vector(x), {"decreasing": decreasing, "na_last": getattr(R, last)}
    arguments = f"{vector}, decreasing={str(decreasing).upper()}, na.last={last}"
    assert_array_equal(R.sort(x, **options), live_r.value(f"sort({arguments})"))
    assert_array_equal(R.order(x, **options) + 1, live_r.value(f"order({arguments})"))
    assert_array_equal(R.rank(x, options["na_last"], ties), live_r.value(f"rank({vector}, {last}, '{ties}')"))


@given(awkward)
def test_running(live_r, x):
    for name in ["cumsum", "cumprod", "cummax", "cummin", "diff", "unique", "prod"]:
        assert_array_equal(getattr(R, name)(x), live_r.value(f"{name}({r_vector(x)})"), err_msg=name)


@pytest.mark.parametrize("digits", [-2, 1, 2, 3, 14, 16])
def test_round_at_decimal_halves(r, digits):
    x = [0.15, 0.285, 2.675, -1.005, 5.015, 1250.0, 0.1 + 0.2, 1e15 + 0.5, 5e-324]
    assert_array_equal(R.round(x, digits), r.value(f"round({r_vector(x)}, {digits})"))


@pytest.mark.parametrize("size", [30, 1000, 20000])
def test_every_size_of_input(size):
    x = np.random.default_rng(1).random(size).round(2) + 0.1
    assert R.sum(x) == pytest.approx(math.fsum(x), rel=3e-16)
    assert R.cumsum(x)[-1] == pytest.approx(math.fsum(x), rel=3e-16)
    assert R.max(x) == x.max()
    for key in (x, (100 * x).astype(int)):
        assert_array_equal(R.order(key), key.argsort(kind="stable"))
    assert R.unique(x).tolist() == list(dict.fromkeys(x.tolist()))


@given(st.lists(st.floats(0.001, 700), min_size=1, max_size=30))
def test_short_vectors_get_the_c_librarys_bits(x):
    for name in ["exp", "log", "sqrt"]:
        expected = list(map(getattr(math, name), x))
        assert getattr(R, name)(x).tolist() == list(map(getattr(R, name), x)) == expected

"""Long samples take paths of their own, which must give the answers of the plain ones."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rstyle as R

SIZE = 140_000
_normal = np.random.default_rng(1).normal(size=SIZE)
SAMPLES = {
    "normal": _normal,
    "ties": _normal.round(1),
    "strided": np.repeat(1e9 + _normal, 2)[::2],
    "wide": _normal * 10.0 ** (40 * _normal[::-1] / 4),
    "nearly equal": np.append(1 + _normal * 1e-14, [-1e100, 1e100]),
}
every_sample = pytest.mark.parametrize("x", SAMPLES.values(), ids=SAMPLES)


def test_long_tables():
    whole = np.abs(_normal * 3).astype(int)
    for x in whole, whole > 2, whole * 1.0, whole / 2, whole - 1, np.append(5000, whole):
        counts = R.table(x)
        distinct, expected = np.unique(x, return_counts=True)
        assert (counts.names, counts.tolist()) == (R.as_character(distinct).tolist(), expected.tolist())


@pytest.mark.parametrize("right", [True, False])
def test_values_on_the_breaks(right):
    x, breaks = np.arange(SIZE) % 5, range(5)
    expected = [2, 1, 1, 1] if right else [1, 1, 1, 2]
    assert_array_equal(R.hist(x, breaks, right=right, fuzz=0, plot=False).counts / (SIZE / 5), expected)


def test_mean_and_variance_are_the_true_ones():
    x = np.tile([0.1, 0.2, 0.4, 0.7], SIZE // 4)
    exact = list(map(Fraction, x[:4]))
    centre = sum(exact) / 4
    assert R.mean(x) == float(centre)
    variance = sum((value - centre) ** 2 for value in exact) / 4 * SIZE / (SIZE - 1)
    assert R.var(x) == pytest.approx(float(variance), rel=2e-15, abs=0)


@every_sample
def test_order_is_stable(x):
    for key in x, -x, (x.clip(-9, 9) * 1e18).astype(np.int64), (x.clip(-9, 9) * 1e5).astype(np.int64):
        assert_array_equal(R.order(key), key.argsort(kind="stable"))


@pytest.mark.parametrize("digits", [-1, 0, 2, 9, 14])
def test_one_digits_rounds_as_a_vector_of_them_does(digits):
    x = np.concatenate([sample[:8000] for sample in SAMPLES.values()] + [np.arange(-999, 999) / 200])
    for function in R.round, R.signif:
        assert function(x, digits).tobytes() == function(x, np.full(x.size, digits)).tobytes()

"""Places where a library's own answer would not do."""

import math
import platform

import mpmath as mp
import numpy as np
import pytest

from rstyle import digamma, eigen
from rstyle.engine.scalar import hypot


@pytest.mark.parametrize("pole", [0, -1, -7, -40])
@pytest.mark.parametrize("offset", [1e-13, -1e-13, 1e-7, -1e-7, 0.25, -0.5])
def test_digamma_keeps_its_digits_beside_a_pole(pole, offset):
    with mp.workdps(50):
        assert digamma(pole + offset) == pytest.approx(float(mp.digamma(pole + offset)), rel=1e-13)


@pytest.mark.parametrize("scale", [1.0, 2.0**-1070, 2.0**-500, 2.0**1000])
def test_hypot_neither_overflows_nor_underflows(scale):
    assert hypot(3 * scale, -4 * scale) == 5 * scale


@pytest.mark.parametrize("scale", [1e-150, 1e-15, 1e150])
def test_a_tiny_matrix_is_not_taken_to_be_symmetric(scale):
    assert eigen(scale * np.array([[1, 9], [2, 4]])).values / scale == pytest.approx([7, -2])


def test_hypot_at_the_edges():
    assert hypot(0.0, -0.0) == 0
    assert hypot(math.nan, -math.inf) == hypot(1.5e308, 1.5e308) == math.inf
    assert math.isnan(hypot(math.nan, 1.0))


@pytest.mark.skipif(
    platform.machine() != "x86_64" or platform.libc_ver() < ("glibc", "2.35") or platform.system() != "Linux",
    reason="needs the C library that R's answers were recorded with",
)
def test_hypot_has_glibcs_bits():
    random = np.random.default_rng(1)
    x, y = random.normal(size=(2, 20_000)) * 10 ** random.uniform(-300, 300, 20_000)
    assert list(map(hypot, x.tolist(), y.tolist())) == np.hypot(x, y).tolist()

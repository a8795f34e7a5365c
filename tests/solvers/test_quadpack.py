"""The kernels of `quadpack.py` against SciPy's QUADPACK, which is R's."""

import math

import numpy as np
import pytest

from rstyle.solvers import quadpack
from rstyle.solvers.quadrature import Integrand, Samples

SHAPES = [
    lambda x, a: np.exp(-a * (x - a) ** 2),
    lambda x, a: 1 / (1 + a * x * x),
    lambda x, a: np.abs(x + 1e-300) ** (-a / 4) * np.exp(-np.abs(x)),
    lambda x, a: np.log(np.abs(x - a / 7) + 1e-300) / (1 + x * x),
    lambda x, a: np.sin(9 * a * x) / (1 + np.abs(x)),
    lambda x, a: (x > a / 5) / (1 + x**4),
    lambda x, a: (np.abs(x - a / 9) + 1e-30) ** -0.9,
    lambda x, a: (1 + 1e-9 * np.sin(1e9 * a * x)) / (1 + x * x),
    lambda x, a: x * np.exp(-a * x * x),
    lambda x, a: 0 * x + (a > 2),
]


class Uncompiled(Integrand):
    """Runs the kernels in the interpreter."""

    def search(self, arguments):
        def evaluate(f, samples, start, end):
            samples[1, start:end] = f(samples[0, start:end])
            return True

        return quadpack.adapt(evaluate, self.f, None, *arguments)


@pytest.mark.parametrize(
    "limits", [(0.0, 1.0), (-2.5, 40.0), (0.0, math.inf), (-math.inf, 1.0), (-math.inf, math.inf)]
)
@pytest.mark.parametrize("shape", range(len(SHAPES)))
def test_the_kernels_take_scipys_path(shape, limits):
    rng = np.random.default_rng(shape)
    for subdivisions, tolerance in [
        (1, 1e-4),
        (7, 1e-4),
        (100, 1e-4),
        (40, 1e-8),
        (100, 1e-12),
        (100, 1e-17),
    ]:
        f = lambda x, a=rng.uniform(0.1, 4): SHAPES[shape](x, a)  # noqa: B008
        ours, scipys = Samples(Uncompiled(f), *limits), Samples(Integrand(f), *limits)
        with np.errstate(all="ignore"):
            found, expected = (
                s.integrate(subdivisions, tolerance, tolerance, s.finite) for s in (ours, scipys)
            )
        assert found == expected
        np.testing.assert_array_equal(ours.last_panels(), scipys.last_panels())
        for part in "points", "values", "at_cuts", "at_limits":
            np.testing.assert_array_equal(getattr(ours, part), getattr(scipys, part), part)


def test_an_integral_with_very_many_panels_is_left_to_scipy():
    found = Samples(Uncompiled(lambda x: np.cos(3000 * x)), 0.0, 1.0).integrate(1000, 1e-10, 1e-10)
    assert found.subdivisions > quadpack.MOST_PANELS
    assert found.value == pytest.approx(math.sin(3000) / 3000)

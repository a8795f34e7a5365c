"""Long calls of `pnorm` and `qnorm` take a way of their own, and must give the bits of short ones."""

import numpy as np
import pytest

from rstyle import NA, Inf, RWarning, pnorm, qnorm
from rstyle.engine.tiers import forced

QUANTILES = [*np.linspace(-90, 90, 301), -Inf, Inf, 1e10, -1e200, 1e308, 0.0, 5e-324]
PROBABILITIES = [*np.linspace(0.001, 0.999, 301), 0.075, 0.925, 0.5, 1e-20, 5e-324, 1 - 1e-16]


def assert_long_is_short(function, x, *rest, tier="interpreted"):
    with forced("interpreted"):
        short = function(x, *rest)
    with forced(tier):
        assert function(np.resize(x, 1100), *rest).tobytes() == np.resize(short, 1100).tobytes()


@pytest.mark.parametrize("tier", ["interpreted", pytest.param("compiled", marks=pytest.mark.compiles)])
@pytest.mark.parametrize("lower_tail", [True, False])
@pytest.mark.parametrize(("mean", "sd"), [(0, 1), (-3.3, 2.1), (-1e308, 1e308)])
def test_ordinary_calls(tier, mean, sd, lower_tail):
    assert_long_is_short(pnorm, QUANTILES, mean, sd, lower_tail, tier=tier)
    assert_long_is_short(qnorm, PROBABILITIES, mean, sd, lower_tail, tier=tier)


@pytest.mark.parametrize("function", [pnorm, qnorm])
@pytest.mark.parametrize("last_sd", [3, 0])
def test_each_element_has_its_own_law(function, last_sd):
    laws = [[0.01, 0.4, 0.99], [-1, 0, 2], [0.5, 1, last_sd]]
    long = function(*(np.resize(column, 1100) for column in laws))
    np.testing.assert_array_equal(long, np.resize(function(*laws), 1100))


@pytest.mark.parametrize("function", [pnorm, qnorm])
def test_calls_that_need_the_general_rules(function):
    assert_long_is_short(function, [0.3, NA, 0, 1])
    for parameters in [(Inf, 1), (0, 0), (0, Inf), (NA, 1), (0, [1, 2])]:
        assert_long_is_short(function, [0.3, 0.99], *parameters)
    assert_long_is_short(function, [-0.3, -9], 0, 1, True, True)
    with pytest.warns(RWarning, match="NaNs produced"):
        assert np.isnan(function(np.full(1100, 0.3), 0, -1)).all()

"""R's conventions for special arguments and parameters, and the places where we leave them."""

import itertools
import warnings

import numpy as np
import pytest

import rstyle
from rstyle import (
    RWarning,
    dbinom,
    dhyper,
    dnbinom,
    dpois,
    pbinom,
    qbinom,
    qhyper,
    qnbinom,
    qsignrank,
    qwilcox,
)

inf, nan = np.inf, np.nan
PARAMETERS = [
    ("binom", {"size": [-1, 0, 2.5, 3, inf], "prob": [0, 0.3, 1, 1.1]}),
    ("pois", {"lambda_": [-1, 0, 2.5, inf, nan]}),
    ("geom", {"prob": [0, 0.3, 1, 1.1]}),
    ("nbinom", {"size": [-1, 0, 2.5], "prob": [0, 0.3, 1]}),
    ("nbinom", {"size": [2.5, inf], "mu": [-1, 0, 2]}),
    ("hyper", {"m": [-1, 0, 2.5, 4], "n": [0, 3], "k": [0, 4]}),
    ("wilcox", {"m": [0.3, 2.5, nan], "n": [-1, 3]}),
    ("signrank", {"n": [0.3, 1, 2.5, nan]}),
]
X = [-inf, -0.5, -1e-8, 0, 0.5, 1 + 1e-10, 2 - 1e-8, 3, inf, nan]
CALLS = [
    ("d", X, {"log": True}),
    ("p", X, {"lower_tail": False}),
    ("q", [0, 0.3, 1, nan], {"lower_tail": True}),
    ("q", [-1.2, 0], {"lower_tail": False, "log_p": True}),
]


def r_vector(values):
    return f"c({', '.join(map(str, values))})".replace("inf", "Inf").replace("nan", "NaN")


@pytest.mark.parametrize(("family", "parameters"), PARAMETERS)
@pytest.mark.parametrize(("prefix", "first", "flags"), CALLS)
def test_values_and_warnings_are_rs(r, family, parameters, prefix, first, flags):
    grid = {{"d": "x", "p": "q", "q": "p"}[prefix]: first, **parameters}
    grid |= {flag: [int(value)] for flag, value in flags.items()}
    ours = []
    for values in itertools.product(*grid.values()):
        with warnings.catch_warnings(record=True, action="always") as caught:
            ours += [getattr(rstyle, prefix + family)(**dict(zip(grid, values, strict=True))), bool(caught)]
    columns = ", ".join(
        f"{name.strip('_').replace('_', '.')} = {r_vector(v)}" for name, v in reversed(grid.items())
    )
    expected = r.value(
        f"apply(expand.grid({columns}), 1, function(row) {{ warned <- FALSE;"
        f"value <- withCallingHandlers(do.call({prefix}{family}, as.list(row)),"
        "warning = function(w) warned <<- TRUE); c(value, warned) })"
    )
    np.testing.assert_allclose(ours, expected, rtol=1e-13)


def test_a_fraction_is_named_in_the_warning():
    with pytest.warns(RWarning, match="non-integer x = 2.500000"):
        assert dpois([1, 2.5], 3)[1] == 0


def test_a_probability_that_is_off_by_rounding_still_finds_its_count():
    counts = np.arange(11)
    np.testing.assert_array_equal(qbinom(np.cumsum(dbinom(counts[:-1], 10, 0.3)), 10, 0.3), counts[:-1])
    assert qbinom(np.nextafter(0.25, 1), 2, 0.5) == 0
    assert qbinom(0.25 + 1e-13, 2, 0.5) == 1
    assert pbinom(0.1 * 3 * 10 - 1e-12, 10, 0.3) == pbinom(3, 10, 0.3)


def test_a_log_probability_of_minus_infinity_is_an_end_of_the_support():
    """R gives NaN for these three families."""
    assert qhyper(-inf, 5, 3, 4, log_p=True) == 1
    assert qwilcox(-inf, 3, 4, lower_tail=False, log_p=True) == 12
    assert qsignrank(-inf, 4, log_p=True) == 0


def test_limits_of_the_negative_binomial():
    assert dnbinom(3, 2, mu=inf) == 0
    assert dnbinom(0, 0, mu=5) == 1
    assert qnbinom(0.5, 2, mu=inf) == inf
    assert qnbinom(0.5, 0, 0) == qnbinom(0.5, inf, 1) == 0


@pytest.mark.parametrize("call", [lambda: qnbinom(-0.1, 3, 1), lambda: dhyper(1, inf, 3, 2)])
def test_an_invalid_argument_is_never_overlooked(call):
    with pytest.warns(RWarning, match="NaNs produced"):
        assert np.isnan(call())


@pytest.mark.parametrize("prefix", "dpqr")
@pytest.mark.parametrize("given", [{}, {"prob": 0.5, "mu": 2}])
def test_the_negative_binomial_takes_prob_or_mu(prefix, given):
    with pytest.raises(ValueError, match="either 'prob' or 'mu'"):
        getattr(rstyle, prefix + "nbinom")(1, 2, **given)

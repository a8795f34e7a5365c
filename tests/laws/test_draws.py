"""Draws follow the distribution function, and are independent."""

import numpy as np
from scipy.stats import binom

from rstyle import set_seed
from tests.laws.strategies import for_each_family

DRAWS = 20_000
LEVELS = [1e-4, 0.001, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999]


def assert_likely(counts, trials, chances, law):
    """Each count is binomial, and would be so far out less than once in 1e7 times."""
    tails = np.minimum(binom.cdf(counts, trials, chances), binom.sf(counts - 1, trials, chances))
    assert tails.min() > 5e-8, law


def assert_draws_fit(law, count=DRAWS):
    """Count the draws between every two quantiles: a wrong scale shows best in the middle 70% or 90%."""
    draws, (low, high) = law.r(count), law.support
    assert low <= draws.min() and draws.max() <= high
    cuts = law.q(LEVELS)
    if law.family.discrete:
        assert (draws % 1 == 0).all()
        cuts = np.append(cuts, cuts - 1)
    else:  # closer to an end than this, draws are rounded onto it
        cuts = cuts[(cuts > low + 1e-300) & (cuts < high - 1e-14) & (abs(cuts) < 1e300)]
    cuts = np.unique([-np.inf, *cuts, np.inf])
    counts, chances = np.sort(draws).searchsorted(cuts, "right"), law.p(cuts)
    counts[0] = 0  # a draw that overflows to -Inf still lies above it
    first, last = np.triu_indices(cuts.size, 1)
    assert_likely(counts[last] - counts[first], count, chances[last] - chances[first], law)

    middle = abs(chances - 0.5).argmin()
    is_low = draws <= cuts[middle]
    assert_likely((is_low[::2] & is_low[1::2]).sum(), count // 2, chances[middle] ** 2, law)


@for_each_family(lambda family: "r" in family.letters)
def test_draws_fit_p(family):
    set_seed(1)
    for law in family.members(4):
        assert_draws_fit(law)

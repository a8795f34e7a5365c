"""The laws can fail: each of these faults, planted in a function's answers, is caught."""

import numpy as np
import pytest

import rstyle
from tests.laws import test_draws, test_tails
from tests.laws.families import FAMILIES


def stretched(factor):
    """About the median, so that only the spread is wrong."""
    return lambda x, **_: np.median(x) + factor * (x - np.median(x))


def zero_below(least):
    return lambda value, log=False, log_p=False, **_: value if log or log_p else value * (value > least)


def one_less_the_other_tail(p, lower_tail=True, log_p=False, **_):
    return p if lower_tail or log_p else 1 - (1 - p)


FAULTS = [
    *((f"r{stem}", stretched(1.1)) for stem in ["logis", "cauchy", "t"]),
    ("rnorm", stretched(1.05)),
    *((f"r{stem}", lambda x, **_: 1.08 * x) for stem in ["exp", "gamma", "weibull", "lnorm"]),
    ("rpois", lambda x, **_: np.round(stretched(1.08)(x)).clip(0).astype(int)),
    ("rnorm", lambda x, **_: x.clip(*np.quantile(x, [0.002, 0.998]))),
    ("rbeta", lambda x, **_: x[::2].repeat(2)),
    *((name, zero_below(np.exp(-700))) for name in ["plogis", "pnorm", "pgamma", "pt", "dweibull", "dnorm"]),
    ("ppois", zero_below(1e-308)),
    ("pexp", one_less_the_other_tail),
    ("qcauchy", lambda x, **_: np.clip(x, -1e290, 1e290)),
]


@pytest.mark.parametrize(("name", "spoil"), FAULTS, ids=[name for name, _ in FAULTS])
def test_a_planted_fault_is_caught(monkeypatch, name, spoil):
    true, family = getattr(rstyle, name), next(each for each in FAMILIES if each.stem == name[1:])
    monkeypatch.setattr(rstyle, name, lambda x, **arguments: spoil(true(x, **arguments), **arguments))
    with pytest.raises(AssertionError):
        if name.startswith("r"):
            test_draws.test_draws_fit_p(family)
        else:
            test_tails.test_the_laws_hold_at_every_depth(family, lower_tail=False)

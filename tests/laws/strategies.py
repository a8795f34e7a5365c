"""What the laws are quantified over."""

import math

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st

from tests.laws.families import FAMILIES, positive, spread_over

MODES = [
    {"lower_tail": lower_tail, "log_p": log_p} for lower_tail in (True, False) for log_p in (False, True)
]
ABSURD = [0.0, 5e-324, 1e-300, 1e-17, 0.5, 1.0, 2.0, 1e6, 1e15, 2.0**53, 1e100, 1e300, 1.7e308, math.inf]

modes = st.sampled_from(MODES)
any_float = st.sampled_from(ABSURD) | st.floats(min_value=0) | st.floats()


def for_each_family(where=lambda family: True):
    return pytest.mark.parametrize("family", [pytest.param(f, id=f.name) for f in FAMILIES if where(f)])


def share_of_examples(share):
    """Settings for a costly law, which still follow the profile."""
    return settings(max_examples=max(round(share * settings().max_examples), 2))


@st.composite
def probabilities(draw, log_p):
    """From the centre far into either tail: to 1e-300, and on the log scale to exp(-5000)."""
    log_tail = -draw(spread_over(positive(0.7, 5000 if log_p else 690)))
    if draw(st.booleans()):
        return log_tail if log_p else math.exp(log_tail)
    return math.log1p(-math.exp(max(log_tail, -690))) if log_p else -math.expm1(max(log_tail, -36))


@st.composite
def points(draw, law):
    """A point of the law's support, from its centre far into either tail."""
    x = float(law.q(-draw(spread_over(positive(0.7, 5000))), lower_tail=draw(st.booleans()), log_p=True))
    low, high = law.support
    if law.family.discrete:
        return min(x, 1e15)
    x = min(max(x, low + 1e-300, -1e300), high * (1 - 1e-15), 1e300)
    assume(low < x < high)
    return x

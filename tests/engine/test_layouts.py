"""Compiled loops read raw memory, so every way to lay an array out must give the same answers."""

import numpy as np
import pytest

from rstyle import *
from rstyle.engine.tiers import forced

pytestmark = pytest.mark.compiles


def unaligned(x):
    return np.frombuffer(b"\0" + x.tobytes(), offset=1)


def field(x):
    records = np.zeros(x.size, "f8,i4")
    records["f0"] = x
    return records["f0"]


LAYOUTS = {
    "strided": lambda x: x[::2],
    "reversed": lambda x: x[::-1],
    "read-only": lambda x: np.frombuffer(x.tobytes()),
    "broadcast": lambda x: np.broadcast_to(x[0], x.size),
    "unaligned": unaligned,
    "field": field,
    "big-endian": lambda x: x.astype(">f8"),
    "subclass": lambda x: x.view(np.recarray)[::-3],
    "0-d": lambda x: np.array(x[0]),
    "transposed": lambda x: x.reshape(2, -1).T,
}


@pytest.mark.parametrize("tier", ["interpreted", "compiled"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [6, 3000])
def test_the_layout_changes_nothing(tier, layout, size):
    given = LAYOUTS[layout](np.linspace(0.1, 2, size))
    outcomes = []
    with forced(tier):
        for x in (np.array(given, float, order="C"), given, given):  # a first call switches to the short path
            set_seed(1)
            outcomes.append((dnorm(x, 1, x), dnorm(1, x), rnorm(x.size, x), sample(x.size, 1, prob=x)))
    np.testing.assert_equal(outcomes[1:], outcomes[:1] * 2)


@pytest.mark.parametrize("threads", [2, 3, 8])
def test_the_state_is_saved_after_a_thread_that_drew_nothing(threads):
    outcomes = []
    for count in (1, threads):
        set_threads(count)
        for last in (2048 + 100_000 * (threads - 1), 150_000):
            set_seed(1)
            with forced("compiled"):
                draws = rnorm(2048 + 100_000 * threads, sd=np.arange(2048 + 100_000 * threads) < last)
            outcomes.append((draws, get_rng_state()))
    np.testing.assert_equal(outcomes[:2], outcomes[2:])

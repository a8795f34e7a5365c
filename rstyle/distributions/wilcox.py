"""The distribution of the Wilcoxon rank sum statistic, in Mann and Whitney's form."""

import math

import numpy as np

from rstyle.distributions.ranks import DENSITY, LARGEST_SAMPLE_DRAWN, PROBABILITY, QUANTILE, RankLaw
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import rint
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.index import uniform_positions
from rstyle.rng.stream import Stream
from rstyle.values.coerce import Floats, Integers, Numbers, Result
from rstyle.values.traits import draws_counts, elementwise

_MOST_PAIRS = 10**6
_MOST_WORK = 300**3
_PLACE_BITS = 42  # which leaves room in 64 bits for a sum of `_MOST_PAIRS` digits


def _top(m: int, n: int) -> int:
    if m * n > _MOST_PAIRS or m * n * min(m, n) > _MOST_WORK:
        raise ValueError(
            "'m' and 'n' are too large for the exact distribution: m·n may be at most 1e6,"
            " and m·n·min(m, n) at most 300³. Use the normal approximation"
        )
    return m * n


def _counts(m: int, n: int) -> Floats:
    """The first half of the coefficients of the product of (1 - q^(n + i)) / (1 - q^i) over i up to m.

    This is Harding's (1984) method. Its subtractions are unstable in floating point, so it uses long
    integers, with an array for each place. A step is linear, so it can take one place at a time.
    """
    m, n = sorted((m, n))
    length = m * n // 2 + 1
    places = np.zeros((_places_for(m, n), length + m), np.int64)
    places[0, 0] = 1
    for i in range(1, m + 1):
        carry: Integers | int = 0
        for place in places[: _places_for(i, n)]:
            digits = _take_factor(place, i, n)
            digits += carry
            carry = digits >> _PLACE_BITS
            digits &= (1 << _PLACE_BITS) - 1
    counts = np.zeros(length)
    for place in places[::-1]:
        counts = counts * 2.0**_PLACE_BITS + place[:length]
    return counts


def _places_for(m: int, n: int) -> int:
    return math.comb(m + n, m).bit_length() // _PLACE_BITS + 1


def _take_factor(counts: Integers, i: int, n: int) -> Integers:
    """Multiply by (1 - q^(n + i)) / (1 - q^i) in place, and give the product's first half."""
    known, needed = (i - 1) * n // 2 + 1, i * n // 2 + 1
    mirrored = counts[: (i - 1) * n + 1 - known][::-1][: needed - known]
    counts[known : needed + i] = 0
    counts[known : known + mirrored.size] = mirrored
    counts[n + i : needed] -= counts[: max(needed - n - i, 0)]
    rows = counts[: -(-needed // i) * i].reshape(-1, i)
    rows.cumsum(axis=0, out=rows)
    return counts[:needed]


@inline_kernel
def _can_draw(m: float, n: float) -> bool:
    return 0.0 <= rint(m) <= LARGEST_SAMPLE_DRAWN and 0.0 <= rint(n) <= LARGEST_SAMPLE_DRAWN


@kernel
def _draw(stream: Stream, m: float, n: float) -> float:
    """Choose the ranks of the second sample."""
    first, second = int(rint(m)), int(rint(n))
    if first == 0:
        return 0.0
    total = 0
    for rank in uniform_positions(stream, first + second, second, False, False):
        total += rank
    return float(total - second * (second - 1) // 2)


_law = RankLaw(("m", "n"), _top, _counts)
_rwilcox = Sampler(_draw, valid=_can_draw, counts=True)


@elementwise
def dwilcox(x: Numbers, m: Numbers, n: Numbers, log: bool = False) -> Result:
    """The probability that, in `x` of the m·n pairs from two like samples, the first sample's is larger.

    The distribution is exact. It is refused if m·n is above 1e6 or m·n·min(m, n) is above 300³.

    >>> print_(dwilcox(c(0, 1, 2), 2, 3))
    [1] 0.1 0.1 0.2
    """
    return _law.run(DENSITY, x, (m, n), True, log)


@elementwise
def pwilcox(q: Numbers, m: Numbers, n: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The distribution function of the rank sum statistic: P(W <= q), or P(W > q) if not `lower_tail`.

    >>> print_(pwilcox(2, 2, 3))
    [1] 0.4
    """
    return _law.run(PROBABILITY, q, (m, n), lower_tail, log_p)


@elementwise
def qwilcox(p: Numbers, m: Numbers, n: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The quantile function of the rank sum statistic: the least value at which `pwilcox` reaches `p`.

    >>> print_(qwilcox(0.025, 10, 10))
    [1] 24
    """
    return _law.run(QUANTILE, p, (m, n), lower_tail, log_p)


@draws_counts
def rwilcox(nn: Numbers, m: Numbers, n: Numbers) -> Result:
    """`nn` random rank sum statistics, the same as R's after `set_seed`, for sizes up to 100,000.

    >>> set_seed(1)
    >>> print_(rwilcox(5, 4, 6))
    [1]  7  5 12 17 10
    """
    return _rwilcox.run(nn, m, n)

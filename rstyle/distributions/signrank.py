"""The distribution of the Wilcoxon signed rank statistic."""

import numpy as np

from rstyle.distributions.ranks import DENSITY, LARGEST_SAMPLE_DRAWN, PROBABILITY, QUANTILE, RankLaw
from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import rint
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream, uniform
from rstyle.values.coerce import Floats, Numbers, Result
from rstyle.values.traits import draws_counts, elementwise

_LARGEST_SAMPLE = 2000


def _top(n: int) -> int:
    if n > _LARGEST_SAMPLE:
        raise ValueError(
            f"'n' may be at most {_LARGEST_SAMPLE} for the exact distribution. Use the normal approximation"
        )
    return n * (n + 1) // 2


def _counts(n: int) -> Floats:
    """The first half of the coefficients of (1 + q)(1 + q²)...(1 + qⁿ), scaled so that none overflows."""
    length = _top(n) // 2 + 1
    counts, spare = np.zeros((2, length))
    counts[0] = 2.0 ** -(n // 2)
    for rank in range(1, min(n + 1, length)):
        end = min(_top(rank) + 1, length)
        spare[:rank] = counts[:rank]
        np.add(counts[rank:end], counts[: end - rank], out=spare[rank:end])
        counts, spare = spare, counts
    return counts


@inline_kernel
def _can_draw(n: float) -> bool:
    return 0.0 <= rint(n) <= LARGEST_SAMPLE_DRAWN


@inline_kernel
def _draw(stream: Stream, n: float) -> float:
    total = 0
    for rank in range(1, int(rint(n)) + 1):
        total += rank * (uniform(stream) >= 0.5)
    return float(total)


_law = RankLaw(("n",), _top, _counts)
_rsignrank = Sampler(_draw, valid=_can_draw, counts=True)


@elementwise
def dsignrank(x: Numbers, n: Numbers, log: bool = False) -> Result:
    """The probability that the ranks 1, ..., n, each kept with chance ½, add up to `x`.

    The distribution is exact, and is refused for `n` above 2000.

    >>> print_(dsignrank(c(0, 3), 3))
    [1] 0.125 0.250
    """
    return _law.run(DENSITY, x, (n,), True, log)


@elementwise
def psignrank(q: Numbers, n: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The distribution function of the signed rank statistic: P(V <= q), or P(V > q) if not `lower_tail`.

    >>> print_(psignrank(8, 10))
    [1] 0.02441406
    """
    return _law.run(PROBABILITY, q, (n,), lower_tail, log_p)


@elementwise
def qsignrank(p: Numbers, n: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The quantile function of the signed rank statistic: the least value at which `psignrank` reaches `p`.

    >>> print_(qsignrank(0.025, 10))
    [1] 9
    """
    return _law.run(QUANTILE, p, (n,), lower_tail, log_p)


@draws_counts
def rsignrank(nn: Numbers, n: Numbers) -> Result:
    """`nn` random signed rank statistics, the same as R's after `set_seed`, for `n` up to 100,000.

    >>> set_seed(1)
    >>> print_(rsignrank(5, 10))
    [1] 37 33 13 29 40
    """
    return _rsignrank.run(nn, n)

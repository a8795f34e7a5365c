"""Exponential draws: algorithm SA of Ahrens and Dieter (1972), Communications of the ACM 15."""

import math
from itertools import accumulate

from rstyle.engine.kernel import inline_kernel
from rstyle.rng.stream import Stream, uniform

_LOG_2 = math.log(2.0)
# The distribution function of a Poisson count with mean log 2, given that it is not zero.
_COUNT_LIMITS = (*accumulate(_LOG_2**k / math.factorial(k) for k in range(1, 16)), 1.0)
_HALVINGS = tuple(2.0**-k for k in range(7))


@inline_kernel
def standard_exponential(stream: Stream) -> float:
    """A draw with mean 1: a geometric multiple of log 2, plus a remainder."""
    u = 2.0 * uniform(stream)
    whole = 0.0
    while u <= 2.0**-7:
        u += u
        whole += _LOG_2
    # The last doublings, with no branch for the processor to guess wrong.
    scale = 1.0
    for limit in _HALVINGS:
        whole += _LOG_2 if u <= limit else 0.0
        scale = 2.0 / limit if u <= limit else scale
    u = u * scale - 1.0
    if u <= _LOG_2:
        return whole + u
    least = uniform(stream)
    count = 0
    while u > _COUNT_LIMITS[count]:
        least = min(least, uniform(stream))
        count += 1
    return whole + least * _LOG_2

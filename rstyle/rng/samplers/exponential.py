"""Exponential draws: algorithm SA of Ahrens and Dieter (1972), Communications of the ACM 15."""

import math
from itertools import accumulate

from rstyle.engine.kernel import inline_kernel
from rstyle.rng.stream import Stream, uniform

_LOG_2 = math.log(2.0)
# The distribution function of a Poisson count with mean log 2, given that it is not zero.
_COUNT_LIMITS = (*accumulate(_LOG_2**k / math.factorial(k) for k in range(1, 16)), 1.0)
_MULTIPLES = (0.0, *accumulate([_LOG_2] * 33))  # added up, for R's rounding; no uniform is below 2^-33
_HALVINGS = tuple(2.0**-k for k in range(7))


@inline_kernel
def standard_exponential(stream: Stream) -> float:
    """A draw with mean 1: a geometric multiple of log 2, plus a remainder."""
    u = 2.0 * uniform(stream)
    doublings = 0
    while u <= 2.0**-7:
        u += u
        doublings += 1
    last = 0  # the last doublings are counted, with no branch for the processor to guess wrong
    for limit in _HALVINGS:
        last += u <= limit
    whole, u = _MULTIPLES[doublings + last], u * (1 << last) - 1.0
    if u <= _LOG_2:
        return whole + u
    least = uniform(stream)
    count = 0
    while u > _COUNT_LIMITS[count]:
        least = min(least, uniform(stream))
        count += 1
    return whole + least * _LOG_2

"""Beta draws: algorithms BB and BC of Cheng (1978), Communications of the ACM 21.

Both reject from a log-logistic hat on the odds x / (1 - x), using two uniforms an attempt.
"""

import sys
from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, log, sqrt
from rstyle.rng.samplers.gamma import gamma_setup, standard_gamma
from rstyle.rng.stream import Stream, uniform

_LARGEST = sys.float_info.max
_LARGEST_SHAPE = 1e13  # past it, rounding in the test of a candidate would bend the distribution
_LOG_4 = 1.3862944  # rounded as in the paper, since it decides which candidates pass


class BetaSetup(NamedTuple):
    small: float
    large: float
    first_is_small: bool
    spread: float  # of the logistic candidate
    slope: float  # BB: of the log acceptance ratio in the candidate
    left_limit: float  # BC: the two bounds past which a pair of uniforms fails at once
    right_limit: float


@inline_kernel
def beta_setup(shape1: float, shape2: float) -> BetaSetup:
    small, large = min(shape1, shape2), max(shape1, shape2)
    if small > 1.0:
        total = small + large
        spread = sqrt(divide(total - 2.0, 2.0 * small * large - total))
        return BetaSetup(small, large, shape1 == small, spread, small + divide(1.0, spread), 0.0, 0.0)
    spread = divide(1.0, small)
    gap = 1.0 + large - small
    left_limit = gap * (0.0138889 + 0.0416667 * small) / (large * spread - 0.777778)
    right_limit = 0.25 + (0.5 + 0.25 / gap) * small
    return BetaSetup(small, large, shape1 == small, spread, 0.0, left_limit, right_limit)


@inline_kernel
def beta_draw(stream: Stream, setup: BetaSetup) -> float:
    """One draw. Shapes of 0 and infinity give the limiting distributions."""
    small, large = setup.small, setup.large
    if small == inf:
        return 0.5
    if large == 0.0:
        return 0.0 if uniform(stream) < 0.5 else 1.0
    if small == 0.0 or large == inf:
        return 0.0 if setup.first_is_small else 1.0
    if large > _LARGEST_SHAPE:
        return _from_gammas(stream, setup)
    if small > 1.0:
        w = _both_above_one(stream, setup)
        return (w if setup.first_is_small else large) / (large + w)
    w = _one_at_most_one(stream, setup)
    return (small if setup.first_is_small else w) / (small + w)


@kernel
def _from_gammas(stream: Stream, setup: BetaSetup) -> float:
    small = 0.5 * standard_gamma(stream, gamma_setup(setup.small))  # halved, so that the sum is finite
    large = 0.5 * standard_gamma(stream, gamma_setup(setup.large))
    return (small if setup.first_is_small else large) / (small + large)


@inline_kernel
def _both_above_one(stream: Stream, setup: BetaSetup) -> float:
    """Algorithm BB: the odds, times the larger shape."""
    small, large = setup.small, setup.large
    total = small + large
    while True:
        u = uniform(stream)
        z = u * u * uniform(stream)
        v = setup.spread * log(u / (1.0 - u))
        w = min(small * exp(v), _LARGEST)
        r = setup.slope * v - _LOG_4
        squeeze = small + r - w
        log_z = log(z)
        # All three tests at once: a branch guessed wrong costs more than the logarithms that it saves.
        passes_squeeze = (squeeze + 2.609438 >= 5.0 * z) | (squeeze > log_z)
        if passes_squeeze | (not r + total * log(total / (large + w)) < log_z):
            return w


@inline_kernel
def _one_at_most_one(stream: Stream, setup: BetaSetup) -> float:
    """Algorithm BC: the odds, times the smaller shape."""
    small, large = setup.small, setup.large
    total = small + large
    while True:
        u = uniform(stream)
        second = uniform(stream)
        product = u * second
        z = u * product if u < 0.5 else u * u * second
        fails_left = (u < 0.5) & (0.25 * second + z - product >= setup.left_limit)
        if fails_left | ((u >= 0.5) & (z >= setup.right_limit) & (z > 0.25)):
            continue
        v = setup.spread * log(u / (1.0 - u))
        w = min(large * exp(v), _LARGEST)
        if ((u >= 0.5) & (z <= 0.25)) | (total * (log(total / (small + w)) + v) - _LOG_4 >= log(z)):
            return w

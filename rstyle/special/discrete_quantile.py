"""Quantiles of counts: the least k at which a distribution function reaches p.

The answer is settled by the family's own distribution function, in the mode of p, so that q(p(k)) is k.
`probability(k, law, lower_tail, log_p)` and `ratio(k, law)`, the mass at k + 1 over that at k, are
kernels, and `law` holds their parameters.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import ceil, floor, inf, log
from rstyle.special.logs import EPSILON, LARGEST
from rstyle.special.normal import rough_deviate
from rstyle.special.tails import lower_probability, smaller_tail

SHORT_WALK = 150.0
"""Up to this mean, adding masses is quicker than calling a distribution function."""

_WALK_ERROR = 1e-11  # far more than the error of a sum of masses
_SECANT_STEPS = 6


class Outline(NamedTuple):
    """What the search knows of a distribution before it starts."""

    least: float
    greatest: float
    first_mass: float  # at the least count; or 0, to say that the walk from there is long
    mean: float
    sd: float
    skewness: float


@inline_kernel
def discrete_quantile(
    probability: Callable[..., float],
    ratio: Callable[..., float],
    law: Any,
    outline: Outline,
    p: float,
    lower_tail: bool,
    log_p: bool,
) -> float:
    """The quantile of an interior p."""
    least, greatest, mass, mean, sd, skewness = outline
    if mass > 1e-280:
        target = lower_probability(p, lower_tail, log_p)
        k, total, stop = least, mass, min(least + 4.0 * SHORT_WALK, greatest)
        while total < target - _WALK_ERROR and k < stop:
            mass *= ratio(k, law)
            total += mass
            k += 1.0
        if total > target + _WALK_ERROR:
            return k
    # Wilson and Hilferty's cube root for a gamma law with the same three moments, multiplied out.
    log_tail, is_lower = smaller_tail(p, lower_tail, log_p)
    z = rough_deviate(log_tail) * (-1.0 if is_lower else 1.0) - skewness / 6.0
    bend = z * skewness / 6.0
    guess = ceil(mean + sd * z * (1.0 + bend + bend * bend / 3.0) - 0.5)
    return search_quantile(probability, law, least, greatest, guess, p, lower_tail, log_p)


@inline_kernel
def search_quantile(
    probability: Callable[..., float],
    law: Any,
    least: float,
    greatest: float,
    guess: float,
    p: float,
    lower_tail: bool,
    log_p: bool,
) -> float:
    """The quantile of an interior p, by a few secant steps, then doubling strides, then bisection."""
    direction = 1.0 if lower_tail else -1.0
    below, above = least - 1.0, greatest  # the answer is in (below, above]
    shortfall = surplus = inf
    k = min(guess, greatest - 1.0, LARGEST) if guess > least else least
    last_k, last_excess, stride, steps = k, 0.0, 1.0, 0
    while below < k < above or not steps:
        excess = direction * (probability(k, law, lower_tail, log_p) - p)
        if excess >= 0.0:
            above, surplus = k, excess
        else:
            below, shortfall = k, -excess
        if 0 < steps < _SECANT_STEPS and 0.0 < (excess - last_excess) * (k - last_k) < inf:
            distance = floor(abs(excess / (excess - last_excess) * (k - last_k)))
            stride = min(distance + 1.0, 1000.0 * stride + 0.01 * k)
        elif steps:
            stride *= 2.0
        stride = max(floor(stride), ceil(k * EPSILON))
        last_k, last_excess = k, excess
        k = min(k - stride if excess >= 0.0 else k + stride, LARGEST)
        steps += 1
        if steps <= _SECANT_STEPS and above < 1e15:
            k = min(max(k, below + 1.0), above - 1.0)
        elif not below < k < above:
            k = floor(0.5 * below + 0.5 * above)
    return below if is_within_rounding(shortfall, surplus, p) else above


@inline_kernel
def is_within_rounding(shortfall: float, surplus: float, p: float) -> bool:
    """Whether p misses one value of a distribution function only by rounding, and is far from the next.

    This makes the binomial quantile of 0.25 for two fair coins 0, however the last bit of 0.25 came out.
    """
    if not shortfall < 1e-3 * surplus:
        return False
    tail = min(abs(p), 1.0 - p)
    depth = max(-log(tail), 0.0)  # a far tail is an exponential, which magnifies the error of its exponent
    return shortfall <= EPSILON * (4.0 * abs(p) + (60.0 + 4.0 * depth) * tail)

"""The quantile of a continuous law on (0, ∞), from its tails and density."""

from collections.abc import Callable
from typing import TypeVar

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import divide, exp, inf, sqrt
from rstyle.special.logs import EPSILON, LARGEST, SMALLEST_NORMAL

Parameters = TypeVar("Parameters")

_SMALLEST = 5e-324
_TRUSTED_STEPS = 8  # after these, every other step bisects
_MOST_STEPS = 150  # enough to bisect down to neighbouring floats


@kernel
def invert(
    tail_at: Callable[[float, Parameters, bool], tuple[float, float, float]],
    parameters: Parameters,
    log_target: float,
    is_lower: bool,
    start: float,
) -> float:
    """The x at which the lower (or upper) tail has the logarithm `log_target`.

    `tail_at(x, parameters, is_lower)` gives the tail's logarithm, log(x · density), and the
    derivative of the latter in log x, or NaN if that is not known. The steps are Halley's, or
    else Newton's, on log tail against log x, which is a straight line in a power-law tail. A bracket
    guards them, so any start will do.
    """
    low, high = 0.0, inf
    x = min(max(start, _SMALLEST), LARGEST) if start >= 0.0 else 1.0
    for count in range(_MOST_STEPS):
        log_tail, log_front, bend = tail_at(x, parameters, is_lower)
        miss = log_target - log_tail
        if miss != miss:
            return miss
        if abs(miss) <= -0.5 * EPSILON * log_target:
            return x
        if (miss > 0.0) == is_lower:
            low = x
        else:
            high = x
        slope = exp(log_front - log_tail) if is_lower else -exp(log_front - log_tail)
        if log_tail < -1e10:  # that difference has lost its digits, but here the tail follows the density
            slope = bend
        step = divide(miss, slope)
        curving = 0.5 * step * (bend - slope)
        is_halley = abs(curving) < 0.5 and log_tail >= -1e10
        if is_halley:
            step /= 1.0 + curving
        guess = x * exp(step)
        # The error that is left goes as the cube, or the square, of the step on the law's own scale.
        if is_halley:
            if abs(step) * (1.0 + abs(bend - slope)) < 1e-5:
                return guess
        elif abs(step) < 1e-13 and abs(miss) < -1e-9 * log_target:
            return guess
        if guess == guess:
            guess = min(max(guess, _SMALLEST), LARGEST)
        if low == LARGEST or high == _SMALLEST:
            return inf if low == LARGEST else 0.0
        if guess == x and x < SMALLEST_NORMAL:  # floats are sparse here, and this is the nearest
            return x
        if not low < guess < high or (count >= _TRUSTED_STEPS and count % 2 == 0):
            guess = LARGEST if high == inf else _SMALLEST if low == 0.0 else sqrt(low) * sqrt(high)
            if not low < guess < high:
                return x
        x = guess
    return x

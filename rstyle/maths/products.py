"""Products of plain float64 vectors, with the bits that R gives on x86-64 Linux.

The exponent is kept apart, so no product overflows or underflows on the way to its result.
"""

import math

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import copysign, inf
from rstyle.maths.totals import keeping_na
from rstyle.special.extended import multiply, two_sum
from rstyle.values.coerce import Floats
from rstyle.values.quiet import quietly

_STEP = 2.0**256  # a product is held as an extended number, times a whole power of this
_LEAST_NORMAL = 2.0**-1022  # doubles below it have fewer than 53 bits


@inline_kernel
def _near_one(high: float, low: float, steps: int) -> tuple[float, float, int]:
    while abs(high) > _STEP:
        high, low, steps = high / _STEP, low / _STEP, steps + 1
    while abs(high) < 1 / _STEP:
        high, low, steps = high * _STEP, low * _STEP, steps - 1
    return high, low, steps


@inline_kernel
def _as_double(high: float, low: float, steps: int) -> float:
    if abs(steps) > 5:
        return high * (inf if steps > 0 else 0.0)
    if steps < -2:
        least = _LEAST_NORMAL
        for _ in range(-steps):
            least *= _STEP
        if abs(high) < least:  # round once, to the bits that the result has room for
            bias = copysign(least, high)
            biased, lost = two_sum(bias, high)
            high = copysign(biased + (lost + low) - bias, high)
    for _ in range(abs(steps)):
        high *= _STEP if steps > 0 else 1 / _STEP
    return high


@kernel
def multiply_in_order(numbers: Floats, products: Floats) -> int:
    """Fill in the products up to the first number that is 0 or not finite, and give their count."""
    high, low, steps = 1.0, 0.0, 0
    for i in range(len(numbers)):
        if not 0.0 < abs(numbers[i]) < inf:
            return i
        factor, _, steps = _near_one(numbers[i], 0.0, steps)
        high, low = multiply(high, low, factor)
        high, low, steps = _near_one(high, low, steps)
        products[i] = _as_double(high, low, steps) if steps else high
    return len(numbers)


_running = Routine(multiply_in_order)


def running_products(numbers: Floats) -> Floats:
    """The cumulative products of a vector."""
    products = np.empty(numbers.size)
    end = _running.run(8 * numbers.size, np.ascontiguousarray(numbers), products)
    if end < numbers.size:  # from here on, only the sign of the product so far matters
        rest = np.append(math.copysign(1.0, products[end - 1]) if end else 1.0, numbers[end:])
        products[end:] = keeping_na(quietly(np.multiply.accumulate, rest), rest)[1:]
    return products


def product(numbers: Floats) -> float:
    """The product of a vector's elements."""
    return running_products(numbers)[-1] if numbers.size else np.float64(1.0)

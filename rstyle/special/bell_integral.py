"""The integral over the whole line of a smooth function with one peak, on the log scale.

The trapezoid rule converges geometrically on such a function (Trefethen and Weideman 2014). The
integrands here fall fast on the right and may fall slowly on the left, where the nodes spread out
exponentially, as in the rules of Takahasi and Mori (1974).
"""

from collections.abc import Callable
from typing import TypeVar

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, log, nan

Parameters = TypeVar("Parameters")

NEGLIGIBLE = 1e-15
ROUNDED_LOG = 1e13  # logarithms this large are too coarse to tell neighbouring nodes apart
SPREAD = 0.25  # the rate at which the gaps grow on the left
MOST_NODES = 3000  # on each side; the gaps overflow before this


@kernel
def bell_integral(
    integrand: Callable[[float, Parameters], tuple[float, float]],
    parameters: Parameters,
    width: float,
    step: float,
) -> tuple[float, float]:
    """The logarithm of the integral, and the mean under the integrand of a companion function.

    `integrand(v, parameters)` gives the logarithm of the integrand and the companion's value. The peak
    is near v = 0, with a standard deviation near `width`; `step` must resolve its finest feature.
    """
    even_nodes = 8.0 + 2.0 * width / step
    top, total, moment = 0.0, 0.0, 0.0
    for direction in (1.0, -1.0):
        for count in range(0 if direction > 0.0 else 1, MOST_NODES):
            node = direction * count
            stretch = exp(-SPREAD * (node + even_nodes))
            log_value, companion = integrand(step * (node - stretch), parameters)
            if count == 0:
                top = log_value
                if not top > -ROUNDED_LOG:
                    return top + log(2.5 * width), companion  # Laplace's method
            term = exp(log_value - top) * (1.0 + SPREAD * stretch)
            total += term
            moment += term * companion
            if not term > NEGLIGIBLE * total:
                break
        else:
            return nan, nan
    return top + log(step * total), moment / total

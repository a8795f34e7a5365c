"""The lower tail of a count, from its generating function (Lugannani and Rice 1980; Daniels 1987)."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.special.normal import INVERSE_SQRT_2PI, scaled_normal_tail
from rstyle.values.coerce import Floats

_STENCIL = np.linspace(-0.16, 0.16, 9)  # relative changes of the tilt
_TO_DERIVATIVES = np.linalg.inv([[x**k / math.factorial(k) for k in range(9)] for x in _STENCIL])


def saddle_point_at_most(count: int, log_transform: Callable[[Floats], Floats], tilt: float) -> float:
    """P(X <= count), for a count below the mean. It keeps its relative accuracy however small it is.

    `log_transform` gives log E exp(-tX) for an array of t. `tilt` is a guess at the saddle point: the t
    for which weights of exp(-tX) move the mean to the count.
    """
    for _ in range(50):
        t = tilt * (1 + _STENCIL)
        # The last term turns the sum over counts into an integral from minus infinity to `count`.
        exponents = log_transform(t) + t * count - np.log(-np.expm1(-t) / t)
        derivatives = (_TO_DERIVATIVES @ exponents).tolist()
        step = -derivatives[1] / derivatives[2]
        if abs(step) < 0.08:
            break
        tilt *= math.exp(min(max(step, -0.5), 0.5))
    for _ in range(3):  # Newton's last steps need only the Taylor series
        step -= _taylor(derivatives[1:], step) / _taylor(derivatives[2:], step)
    exponent, _, second, third, fourth = (_taylor(derivatives[k:], step) for k in range(5))
    skewness, kurtosis = third / second**1.5, fourth / second**2
    w, u = math.sqrt(-2 * exponent), (1 + step) * math.sqrt(second)
    first_order = 1 / u - 1 / w
    second_order = (kurtosis / 8 - 5 * skewness**2 / 24) / u - skewness / (2 * u * u) - 1 / u**3 + 1 / w**3
    return math.exp(exponent) * float(scaled_normal_tail(w) + INVERSE_SQRT_2PI * (first_order + second_order))


def _taylor(derivatives: list[float], step: float) -> float:
    return sum(value * step**k / math.factorial(k) for k, value in enumerate(derivatives))

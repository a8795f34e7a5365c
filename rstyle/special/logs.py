"""Logarithms that keep their digits near a cancellation, and the polynomials behind approximations."""

import sys

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, exp, inf, log

EPSILON = sys.float_info.epsilon
LARGEST = sys.float_info.max
SMALLEST_NORMAL = sys.float_info.min
LOG_2 = 0.6931471805599453

# (atanh(v) - v) / v³ for |v| <= 0.8, as a function of 0.64 - v² so that no coefficient is negative
_ATANH = (
    (0.0007389457110365148, 0.36960007778153936),
    (0.3028510168596877, 5.600183952072734),
    (3.4183512070842674, 26.429279642079877),
    (11.996776128907802, 55.274169675830834),
    (18.1483716184862, 58.558009160104966),
    (13.169276238811332, 32.64152342059302),
    (4.5073281110427335, 9.105420826873969),
    (0.5832271263049017, 1.0),
)


@inline_kernel
def polynomial(x: float, coefficients: tuple[float, ...]) -> float:
    """Horner's rule, with the highest power first."""
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


@inline_kernel
def rational(factor: float, x: float, coefficients: tuple[tuple[float, float], ...]) -> float:
    """factor · P(x) / Q(x), from pairs of P's and Q's coefficients with the highest power first."""
    top = bottom = 0.0
    for above, below in coefficients:
        top = top * x + above
        bottom = bottom * x + below
    return factor * top / bottom


@inline_kernel
def product_error(x: float, y: float) -> float:
    """What rounding takes from x · y, exactly, for factors well inside the range of floats (Dekker 1971)."""
    x_spread, y_spread = x * 134217729.0, y * 134217729.0
    x_high, y_high = x_spread - (x_spread - x), y_spread - (y_spread - y)
    x_low, y_low = x - x_high, y - y_high
    return (x_high * y_high - x * y) + x_high * y_low + x_low * y_high + x_low * y_low


@inline_kernel
def atanh_excess(v: float) -> float:
    """atanh(v) - v, for |v| <= 0.8."""
    return rational(v * v * v, 0.64 - v * v, _ATANH)


@inline_kernel
def log_one_plus(x: float) -> float:
    """log1p(x), as log(1 + x) with the sum's rounding put back: twice as quick, as it has no branches."""
    total = 1.0 + x
    return log(total) + (x - (total - 1.0)) / total if 0.0 < total < inf else log(total)


@inline_kernel
def one_minus_exp(x: float) -> float:
    """-expm1(x) for x <= 0, by a Padé approximant near zero. Both ways are taken: a branch costs more."""
    near = max(x, -0.5)
    square = near * near
    odd = near * (1.0 + square * (1.0 / 33.0 + square * (1.0 / 7920.0)))
    even = 1.0 + square * (5.0 / 44.0 + square * (1.0 / 792.0 + square * (1.0 / 665280.0)))
    weight = 0.5 + copysign(0.5, x + 0.5)
    return weight * (odd / (0.5 * odd - even)) + (1.0 - weight) * (1.0 - exp(x))


@kernel
def log1pmx(x: float) -> float:
    """log(1 + x) - x."""
    if -0.8 < x < 8.0:
        v = x / (2.0 + x)
        return 2.0 * atanh_excess(v) - x * v
    return log_one_plus(x) - x if x != inf else -inf


@kernel
def log1mexp(x: float) -> float:
    """log(1 - exp(x)) for x <= 0 (Mächler 2012)."""
    return log(one_minus_exp(x)) if x > -LOG_2 else log_one_plus(-exp(x))


@kernel
def log1pexp(x: float) -> float:
    """log(1 + exp(x))."""
    return max(x, 0.0) + log_one_plus(exp(-abs(x)))


@kernel
def log_add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))."""
    return max(a, b) + (log_one_plus(exp(-abs(a - b))) if a != b else LOG_2)


@kernel
def log_quotient(x: float, y: float) -> float:
    """log(x / y) for x >= 0 and y > 0, even where the quotient overflows or underflows."""
    quotient = x / y
    return log(quotient) if SMALLEST_NORMAL < quotient < inf else log(x) - log(y)

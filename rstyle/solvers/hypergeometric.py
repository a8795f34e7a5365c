"""Gauss's hypergeometric function, as in R's gsl package.

Its series is summed where that is quick and loses no digits. Elsewhere every formula in double precision
cancels badly for some parameters, so mpmath takes over with as many digits as are needed.
"""

import numpy as np

from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, floor, inf, isfinite, log1p
from rstyle.values.coerce import Numbers, Result, as_numbers
from rstyle.values.recycle import like, recycle
from rstyle.values.traits import elementwise

MOST_TERMS = 20_000
MOST_CANCELLATION = 1000.0
LARGEST_HARD_PARAMETER = 2000.0
_UNSETTLED = inf


@kernel
def _series(a: float, b: float, c: float, x: float) -> float:
    """The sum of (a)ₙ (b)ₙ / (c)ₙ xⁿ / n!, if it converges soon and its terms do not cancel."""
    term = total = gross = 1.0
    for i in range(MOST_TERMS):
        n = float(i)
        if a + n == 0.0 or b + n == 0.0:  # a polynomial
            break
        if c + n == 0.0 or gross == inf or i == MOST_TERMS - 1:
            return _UNSETTLED
        term *= (a + n) / (c + n) * (b + n) / (n + 1.0) * x
        total += term
        gross += abs(term)
        if abs(term) < 1e-17 * gross:
            if c + n > 0.0:  # no later term is more than `ratio` times the one before it
                ratio = abs(x) * max(abs(a + n) / (c + n), 1.0) * max(abs(b + n) / (n + 1.0), 1.0)
                if ratio < 1.0 and abs(term) <= 1e-16 * gross * (1.0 - ratio):
                    break
            elif abs(term) < 1e-290:  # it would underflow, and yet the terms grow again where n passes -c
                return _UNSETTLED
    return total if gross <= MOST_CANCELLATION * abs(total) else _UNSETTLED


@kernel
def _times_power(value: float, x: float, exponent: float) -> float:
    """value (1 - x)^exponent, unless the power is out of range."""
    log_power = exponent * log1p(-x)
    return value * exp(log_power) if abs(log_power) < 700.0 else _UNSETTLED


@kernel
def _in_doubles(x: float, a: float, b: float, c: float) -> float:
    """The series, or else its form after Pfaff's or Euler's transformation (DLMF 15.8.1)."""
    if not (isfinite(a + b + x) and x < 1.0):
        return _UNSETTLED
    a, b = min(a, b), max(a, b)
    value = _series(a, b, c, x) if x > -0.5 else _UNSETTLED
    if value != _UNSETTLED or (c <= 0.0 and c == floor(c)):
        return value
    if x > 0.0:
        value = _times_power(_series(c - b, c - a, c, x), x, c - a - b)
    else:
        value = _times_power(_series(a, c - b, c, x / (x - 1.0)), x, -a)
    return value if isfinite(value) else _UNSETTLED


_quick = Formula(_in_doubles)


def _in_many_digits(a: float, b: float, c: float, x: float) -> float:
    import mpmath

    if not isfinite(a + b + c + x):
        return np.nan
    if x != 1 and max(abs(a), abs(b), abs(c)) > LARGEST_HARD_PARAMETER:
        raise ValueError(
            f"cannot compute hyperg_2F1({a:g}, {b:g}, {c:g}, {x:g}): at this 'x', 'a', 'b' and 'c' must be "
            f"at most {LARGEST_HARD_PARAMETER:,.0f} in size"
        )
    # mpmath stops at a term that is small for its precision, and a negative c makes later ones grow again.
    with mpmath.workprec(80 + int(4 * -c if c < 0 and x != 1 else 0)):
        first, second, factor = mpmath.mpf(a), mpmath.mpf(b), 1
        if c > 0 and x < 1 and (mpmath.mp.isnpint(c - first) or mpmath.mp.isnpint(c - second)):
            # Euler's transformation gives a polynomial, which mpmath would take seconds to find.
            first, second, factor = c - first, c - second, (1 - mpmath.mpf(x)) ** (c - first - second)
        value = factor * mpmath.hyp2f1(first, second, c, x, zeroprec=5000, maxprec=50_000, maxterms=10**6)
    return np.nan if value.imag or (x > 1 and mpmath.isinf(value)) else float(value.real)


@elementwise
def hyperg_2F1(a: Numbers, b: Numbers, c: Numbers, x: Numbers) -> Result:
    """The hypergeometric function 2F1(a, b; c; x).

    R's is defined for |x| < 1. This one goes on to every x <= 1, and is NaN where the value is complex.

    >>> print_(hyperg_2F1(1, 1, 2, 0.5))  # -log(1 - x) / x
    [1] 1.386294
    """
    operands = recycle(as_numbers(a, "a"), as_numbers(b, "b"), as_numbers(c, "c"), as_numbers(x, "x"))
    values = np.array(_quick.run(operands[3], *operands[:3]))
    if (hard := values == _UNSETTLED).any():
        columns = [np.broadcast_to(operand, values.shape)[hard].tolist() for operand in operands]
        values[hard] = list(map(_in_many_digits, *columns))
    return like(values[()], a, b, c, x)

"""The elementary functions. A scalar gets the C library's very bits, as in R."""

import math
from typing import Any

import numpy as np

from rstyle.maths.complex_numbers import as_complex, as_complexes, is_complex
from rstyle.values.atoms import as_value, is_scalar, method_for
from rstyle.values.coerce import ONE, Numbers, Result, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.quiet import quietly, strictly
from rstyle.values.recycle import framed, like, recycle
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import ANY, FINITE, NOT_NEGATIVE, elementwise, traits
from rstyle.values.vector import Vector

SHORT = 1000
_REAL_ONLY = (np.floor, np.ceil, np.trunc, np.sign, np.log1p, np.expm1)


def _apply(scalar: Any, ufunc: Any, x: Any) -> Result:
    """A function of one argument: `scalar` for a number in its domain, and otherwise `ufunc`."""
    if type(x) in REAL_TYPES:
        try:
            return ONE * scalar(x)
        except (ValueError, OverflowError):
            pass
    return _each(ufunc, x)


def _each(ufunc: Any, x: Any) -> Result:
    try:
        numbers = as_numbers(x, "x")
    except TypeError:
        if not is_complex(x) or ufunc in _REAL_ONLY:
            raise
        return _of_complex(ufunc, x)
    try:
        if numbers.ndim and numbers.size == 1:  # as below, but one element has no direction
            result = strictly(ufunc, numbers.repeat(2)[::-1])[:1].reshape(numbers.shape)
        elif numbers.ndim == 1 and numbers.size <= SHORT:
            # NumPy's SIMD loops round differently now and then, enough to turn an optimiser off R's path.
            # It leaves an array that runs backwards in memory to the C library.
            result = strictly(ufunc, numbers[::-1].copy()[::-1])
        else:
            result = strictly(ufunc, numbers)
    except FloatingPointError:
        result = _checked(quietly(ufunc, numbers), numbers)
    return result.view(Vector) if type(x) is Vector and not x._attributes else framed(result, x)


def _of_complex(ufunc: Any, z: Any) -> Result:
    numbers = as_complexes(z)
    if ufunc in (np.arcsin, np.arccos, np.arctanh):  # on a branch cut, R's are continuous counter-clockwise
        numbers = np.where(
            (numbers.imag == 0) & (numbers.real > 1), numbers.real.astype(complex).conj(), numbers
        )
    return scalar_if(is_scalar(z), like(quietly(ufunc, numbers), z))


def _checked(result: Any, *operands: Any) -> Any:
    """The result, with R's warning if it has a NaN where no operand does."""
    if (np.isnan(result) & ~np.isnan(operands).any(axis=0)).any():
        warn("NaNs produced")
    return result


@traits("widest", domain=NOT_NEGATIVE, within=NOT_NEGATIVE)
def sqrt(x: Numbers) -> Result:
    """The square root. That of a negative number is NaN, with a warning.

    >>> print_(sqrt(c(4, 2)))
    [1] 2.000000 1.414214
    """
    if isinstance(x, float) and x >= 0.0:
        return ONE * math.sqrt(x)
    return _apply(math.sqrt, np.sqrt, x)


@traits("widest", domain=ANY, within=NOT_NEGATIVE)
def exp(x: Numbers) -> Result:
    """The exponential function.

    >>> print_(exp(c(1, 710)))
    [1] 2.718282      Inf
    """
    if isinstance(x, float) and x < 709.0:
        return ONE * math.exp(x)
    return _apply(math.exp, np.exp, x)


@traits("widest", domain=NOT_NEGATIVE)
def log(x: Numbers, base: Numbers | None = None) -> Result:
    """The logarithm, natural unless `base` is given.

    >>> print_(log(c(0, 8), base=2))
    [1] -Inf    3
    """
    if base is None:
        if isinstance(x, float) and x > 0.0:
            return ONE * math.log(x)
        return _apply(math.log, np.log, x)
    if isinstance(base, int | float) and base in (2, 10):
        return log2(x) if base == 2 else log10(x)
    if is_complex(x) or is_complex(base):
        return log(as_complex(x) if is_scalar(x) else as_value(x) + 0j) / log(as_complex(base))
    numbers, bases = recycle(as_numbers(x, "x"), as_numbers(base, "base"))
    result = _checked(quietly(_log_to_base, numbers, bases), numbers, bases)
    return framed(result, x) if isinstance(x, DataFrame) else like(result, x, base)


def _log_to_base(x: Any, base: Any) -> Any:
    if x.ndim == 0 and x > 0 and base > 0:
        return ONE * math.log(x) / math.log(base)
    return np.select([base == 2, base == 10], [np.log2(x), np.log10(x)], np.log(x) / np.log(base))[()]


@traits("widest", domain=NOT_NEGATIVE)
def log2(x: Numbers) -> Result:
    """The logarithm to base 2.

    >>> print_(log2(8))
    [1] 3
    """
    return _apply(math.log2, np.log2, x)


@traits("widest", domain=NOT_NEGATIVE)
def log10(x: Numbers) -> Result:
    """The logarithm to base 10.

    >>> print_(log10(1000))
    [1] 3
    """
    return _apply(math.log10, np.log10, x)


@elementwise
def log1p(x: Numbers) -> Result:
    """`log(1 + x)`, accurate for small `x`.

    >>> print_(log1p(1e-20))
    [1] 1e-20
    """
    return _apply(math.log1p, np.log1p, x)


@traits("widest", domain=ANY)
def expm1(x: Numbers) -> Result:
    """`exp(x) - 1`, accurate for small `x`.

    >>> print_(expm1(1e-20))
    [1] 1e-20
    """
    return _apply(math.expm1, np.expm1, x)


@traits("widest", domain=FINITE, within=(-1, 1))
def sin(x: Numbers) -> Result:
    """The sine of an angle in radians.

    >>> print_(sin(pi / 6))
    [1] 0.5
    """
    return _apply(math.sin, np.sin, x)


@traits("widest", domain=FINITE, within=(-1, 1))
def cos(x: Numbers) -> Result:
    """The cosine of an angle in radians.

    >>> print_(cos(pi))
    [1] -1
    """
    return _apply(math.cos, np.cos, x)


@traits("widest", domain=FINITE)
def tan(x: Numbers) -> Result:
    """The tangent of an angle in radians.

    >>> print_(tan(pi / 4))
    [1] 1
    """
    return _apply(math.tan, np.tan, x)


@elementwise
def asin(x: Numbers) -> Result:
    """The inverse sine, in radians.

    >>> print_(asin(1))
    [1] 1.570796
    """
    return _apply(math.asin, np.arcsin, x)


@elementwise
def acos(x: Numbers) -> Result:
    """The inverse cosine, in radians.

    >>> print_(acos(-1))
    [1] 3.141593
    """
    return _apply(math.acos, np.arccos, x)


@traits("widest", domain=ANY)
def atan(x: Numbers) -> Result:
    """The inverse tangent, in radians.

    >>> print_(atan(1))
    [1] 0.7853982
    """
    return _apply(math.atan, np.arctan, x)


@traits("widest", domain=ANY)
def sinh(x: Numbers) -> Result:
    """The hyperbolic sine.

    >>> print_(sinh(1))
    [1] 1.175201
    """
    return _apply(math.sinh, np.sinh, x)


@traits("widest", domain=ANY)
def cosh(x: Numbers) -> Result:
    """The hyperbolic cosine.

    >>> print_(cosh(1))
    [1] 1.543081
    """
    return _apply(math.cosh, np.cosh, x)


@traits("widest", domain=ANY)
def tanh(x: Numbers) -> Result:
    """The hyperbolic tangent.

    >>> print_(tanh(1))
    [1] 0.7615942
    """
    return _apply(math.tanh, np.tanh, x)


@traits("widest", domain=ANY)
def asinh(x: Numbers) -> Result:
    """The inverse hyperbolic sine.

    >>> print_(asinh(1))
    [1] 0.8813736
    """
    return _apply(math.asinh, np.arcsinh, x)


@elementwise
def acosh(x: Numbers) -> Result:
    """The inverse hyperbolic cosine.

    >>> print_(acosh(2))
    [1] 1.316958
    """
    return _apply(math.acosh, np.arccosh, x)


@elementwise
def atanh(x: Numbers) -> Result:
    """The inverse hyperbolic tangent, which is Fisher's z.

    >>> print_(atanh(0.5))
    [1] 0.5493061
    """
    return _apply(math.atanh, np.arctanh, x)


@traits("widest", domain=ANY, rounds=True)
def floor(x: Numbers) -> Result:
    """The largest whole number not above `x`.

    >>> print_(floor(c(-1.5, 1.5)))
    [1] -2  1
    """
    return _apply(lambda number: math.copysign(math.floor(number), number), np.floor, x)


@traits("widest", domain=ANY, rounds=True)
def ceiling(x: Numbers) -> Result:
    """The smallest whole number not below `x`.

    >>> print_(ceiling(c(-1.5, 1.5)))
    [1] -1  2
    """
    return _apply(lambda number: math.copysign(math.ceil(number), number), np.ceil, x)


@traits("widest", domain=ANY, rounds=True)
def trunc(x: Numbers, units: str | None = None) -> Result:
    """`x` without its fraction. Dates and times go back to the start of their `units`, such as "months".

    >>> print_(trunc(c(-1.5, 1.5)))
    [1] -1  1
    """
    if type(x) not in REAL_TYPES and (own := method_for("trunc", x)):
        return own(x, units)
    if units is not None:
        raise TypeError("'units' is only for dates and times")
    return _apply(lambda number: math.copysign(math.trunc(number), number), np.trunc, x)


@traits("widest", domain=ANY, within=(-1, 1))
def sign(x: Numbers) -> Result:
    """-1, 0 or 1, as `x` is negative, zero or positive.

    >>> print_(sign(c(-3, 0, 2)))
    [1] -1  0  1
    """
    return _each(np.sign, x)


@elementwise
def atan2(y: Numbers, x: Numbers) -> Result:
    """The angle from the x axis to the point (x, y), between -pi and pi.

    >>> print_(atan2(1, -1))
    [1] 2.356194
    """
    if isinstance(y, int | float) and isinstance(x, int | float):
        return ONE * math.atan2(y, x)
    return like(np.arctan2(*recycle(as_numbers(y, "y"), as_numbers(x, "x"))), y, x)

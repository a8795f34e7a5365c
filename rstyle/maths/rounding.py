"""`abs`, and rounding to decimal places or significant digits by R's rules."""

import builtins
import math
from typing import Any

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.maths.complex_numbers import from_parts
from rstyle.values.atoms import as_value, method_for
from rstyle.values.coerce import FLOAT, ONE, Floats, Numbers, Result, as_numbers
from rstyle.values.foreign import is_column, is_foreign_frame, with_float_columns
from rstyle.values.frame import DataFrame, with_columns
from rstyle.values.generics import operate
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like, recycle
from rstyle.values.scalars import Missing, Whole
from rstyle.values.storage import PYTHON_INT
from rstyle.values.traits import ANY, NOT_NEGATIVE, traits
from rstyle.values.vector import Vector, new_vector, type_claimed
from rstyle.vectors.predicates import is_numeric

_SURE_DIGITS = 15  # the decimal digits that a float64 always holds
_LARGEST_POWER = 308
_EXACT_POWER = 22  # the last power of ten that a float64 holds exactly
_PIECE = 1 << 15
_DIGITS_PER_BIT = math.log10(2)


def _powers_of_ten() -> Floats:
    """1e-308 to 1e308 by repeated squaring, which past 1e22 rounds as R's powers do."""
    powers, square = np.ones(1), 10.0
    while powers.size <= _LARGEST_POWER:
        powers = np.append(powers, powers[: _LARGEST_POWER + 1 - powers.size] * square)
        square *= square
    return np.append(1 / powers[:0:-1], powers)


_POWERS = _powers_of_ten()


def _is_array(x: Any) -> bool:
    return isinstance(x, (list, tuple, range, complex)) or hasattr(x, "__array__")


@traits("widest", of="number", domain=ANY, within=NOT_NEGATIVE)
def abs(x: Any, /) -> Any:
    """The absolute value of a number, or of each element. On anything else, Python's `abs`.

    >>> print_(abs([-1.5, 2]))
    [1] 1.5 2.0
    """
    if type(x) in (float, np.float64):
        return ONE * math.fabs(x)
    if isinstance(x, (list, tuple, range, Whole, Missing, np.bool_)) or type(x) is np.ndarray:
        return operate("abs", x)
    return builtins.abs(x)


@traits("widest", of="number", domain=ANY, rounds=True)
def round(x: Any, digits: Any = None, *, ndigits: Any = None, units: str | None = None) -> Any:
    """Round to `digits` decimal places (none by default). An exact half goes to the even digit.

    A scalar with no `digits` gives an `int`, which serves as an index, and a DataFrame stays one. On
    anything else that is not a number or an array, this is Python's `round`, whose `digits` is `ndigits`.
    Dates and times are rounded to `units`, such as "hours" or "months".

    >>> print_(round(c(0.15, 0.25, 0.35, 2.675), c(1, 1, 1, 2)))
    [1] 0.10 0.20 0.30 2.67
    >>> round(2.5)
    2
    """
    if ndigits is not None:
        if digits is not None:
            raise TypeError("give 'digits' or 'ndigits', not both")
        digits = ndigits
    if type(x) is Vector and x._attributes and (own := method_for("round", x)):
        return own(x, units or digits)
    if units is not None:
        raise TypeError("'units' is only for dates and times")
    if isinstance(x, float):
        if digits is None:
            return builtins.round(x) if math.isfinite(x) else ONE * x
        if type(digits) is int and 0 <= digits <= _SURE_DIGITS and 0 < math.fabs(x) < 1e14 / 10**digits:
            return ONE * math.copysign(_nearer(math.fabs(x), 10.0**digits, 1.0), x)
    elif isinstance(x, int):
        if digits is None or type(digits) is int:
            return builtins.round(x, builtins.max(digits or 0, -2 * _LARGEST_POWER))
    elif isinstance(x, np.generic) and digits is None:
        return round(x.item())
    elif is_foreign_frame(x):
        return with_float_columns(x, lambda column: round(column, digits))
    elif isinstance(x, DataFrame):  # where R stops at text, it is left as it is
        return with_columns(x, lambda part: round(part, digits) if is_numeric(part) else part.__copy__())
    elif not _is_array(x):
        if not hasattr(x, "__round__"):
            raise TypeError(f"'x' must be numeric, not {type(x).__name__}")
        return builtins.round(x, digits)
    return _to_digits(_round, x, 0 if digits is None else digits)


@traits("widest", of="number", domain=ANY)
def signif(x: Numbers, digits: Numbers = 6) -> Result:
    """Round to a number of significant digits.

    >>> print_(signif(c(123456, 0.0123456), 2))
    [1] 1.2e+05 1.2e-02
    """
    if isinstance(x, float) and 1e-290 < math.fabs(x) < 1e290 and type(digits) is int and 0 < digits < 16:
        places = digits - 1 - math.floor(math.log10(math.fabs(x)))
        scale = _POWERS[builtins.abs(places) + _LARGEST_POWER]
        return builtins.round(x * scale) / scale if places > 0 else builtins.round(x / scale) * scale
    return _to_digits(_signif, x, digits)


def _to_digits(method: Any, x: Any, digits: Any) -> Result:
    if type(x) is Vector and x.dtype is FLOAT and not x._type and type(digits) is int and -400 < digits < 400:
        return like(_in_pieces(method, np.asarray(x), digits), x)
    places = np.floor(as_numbers(digits, "digits") + 0.5)
    if np.iscomplexobj(x):
        if method is not _round:  # the larger part decides the decimal places of both
            larger = np.maximum(np.abs(np.real(x)), np.abs(np.imag(x)))
            digits = places - 1 - np.floor(np.log10(np.where(np.isfinite(larger) & (larger > 0), larger, 1)))
        return like(from_parts(round(np.real(x), digits), round(np.imag(x), digits))[()], x)
    x = as_value(x) if is_column(x) or is_foreign_frame(x) else x
    if isinstance(x, DataFrame):
        return with_columns(x, lambda column: _to_digits(method, column, digits))
    numbers = as_numbers(x, "x")
    if places.ndim:
        numbers, places = recycle(numbers, places)
    if places.ndim or np.isnan(places):
        result = quietly(method, numbers, np.where(np.isnan(places), 0, places).clip(-400, 400).astype(int))
        result = np.where(np.isnan(places), places, result)
    else:
        result = _in_pieces(method, numbers, int(max(-400.0, min(float(places), 400.0))))
    if getattr(x, "dtype", result.dtype).kind in "iub" and method is _round and (places >= 0).all():
        result = result.astype(np.int64)  # counts stay counts
    if isinstance(x, Vector):
        result = new_vector(result, "double" if type_claimed(x) in ("double", PYTHON_INT) else "integer")
    return like(result if result.ndim else result[()], x, digits)


def _in_pieces(method: Any, numbers: Floats, places: int) -> Floats:
    """The method's many passes, over pieces that stay in the processor's cache."""
    if numbers.size <= _PIECE:
        return quietly(method, numbers.ravel(), places).reshape(numbers.shape)  # type: ignore[no-any-return]
    source, result = numbers.ravel(), np.empty(numbers.size)

    def fill(start: int, stop: int) -> None:
        result[start:stop] = quietly(method, source[start:stop], places)

    map_chunks(fill, source.size, _PIECE)
    return result.reshape(numbers.shape)


def _power_of_ten(exponent: Any) -> Any:
    """10 ** exponent as two factors, the second being 1 unless the first alone would overflow."""
    first = np.minimum(np.maximum(exponent, -_LARGEST_POWER), _LARGEST_POWER)
    return _POWERS[first + _LARGEST_POWER], _POWERS[exponent - first + _LARGEST_POWER]


def _nearer(size: Any, scale: Any, rest: Any) -> Any:
    """The nearer of the two floats that stand for the neighbouring decimals, or the even one on a tie.

    This is the rule in Maechler's "Rounding to Decimal Digits in Binary".
    """
    scaled = size * scale * rest
    whole = scaled // 1 if type(scaled) is float else np.floor(scaled)
    below, above = whole / scale / rest, (whole + (scaled > whole)) / scale / rest
    down, up = size - below, above - size
    if type(scaled) is float:
        return below if down < up or (down == up and whole % 2 == 0) else above
    return np.where((down < up) | ((down == up) & (np.floor(whole / 2) == whole / 2)), below, above)


def _round(x: Floats, places: Any) -> Any:
    if type(places) is not int or not -_EXACT_POWER <= places <= _EXACT_POWER:
        return _round_with_care(x, places)
    if not places:
        return np.rint(x)
    scale = _POWERS[places + _LARGEST_POWER]
    scaled = x * scale
    result = np.rint(scaled)
    # Scaling can tip the balance only near a half, or where it leaves few bits for the fraction.
    doubtful = ((np.abs(scaled - result) > 0.499) | (np.abs(scaled) > 1e11)).nonzero()[0]
    result /= scale
    if doubtful.size:
        result[doubtful] = _round_with_care(x[doubtful], places)
    return result


def _round_with_care(x: Floats, places: Any) -> Any:
    size = np.abs(x)
    digits_before_point = (np.frexp(size)[1] - 0.5) * _DIGITS_PER_BIT
    rounded = np.where(places < -_LARGEST_POWER, 0.0, _nearer(size, *_power_of_ten(places)))
    exact = ~np.isfinite(x) | (places + digits_before_point > _SURE_DIGITS)
    return np.where(places == 0, np.rint(x), np.where(exact, x, np.copysign(rounded, x)))


def _signif(x: Floats, digits: Any) -> Any:
    exact = ~np.isfinite(x) | (x == 0) | (digits > _EXACT_POWER)
    digits, magnitude = np.maximum(digits, 1), np.log10(np.where(exact, 1, np.abs(x)))
    places = np.where(exact, 0, digits - 1 - np.floor(magnitude).astype(int))
    scale, rest = _power_of_ten(np.abs(places))
    rounded = np.where(places > 0, np.rint(x * scale * rest) / scale / rest, np.rint(x / scale) * scale)
    if (extreme := np.abs(magnitude) >= _LARGEST_POWER - 2).any():
        rounded = np.where(extreme, _signif_near_limits(x, digits, places), rounded)
    return np.where(exact, x, rounded)


def _signif_near_limits(x: Floats, digits: Any, places: Any) -> Any:
    """Near overflow and underflow, R's last bits are those of these two scalings, with halves going up."""
    inward = np.minimum(digits, _EXACT_POWER) + np.sign(places) * _EXACT_POWER
    first, second = _power_of_ten(inward)[0], _power_of_ten(places - inward)[0]
    scaled = np.abs(x) * first * second
    nearest, below = np.floor(scaled + 0.5) / first / second, np.floor(scaled) / first / second
    return np.copysign(np.where(np.isinf(nearest), below, nearest), x)

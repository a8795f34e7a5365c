"""From what users pass to what kernels take: numbers, counts, flags and choices."""

import math
import reprlib
import struct
import sys
from collections.abc import Sequence
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Numbers: TypeAlias = ArrayLike
"""A number, or a list, range, array or Series of numbers."""
Result: TypeAlias = Any
"""A NumPy scalar when every argument is a scalar, and an array otherwise."""

# R's NA is the NaN with payload 1954. Arithmetic carries the payload, so NA and NaN print apart.
NA: float = struct.unpack(">d", bytes.fromhex("7ff80000000007a2"))[0]

LONGEST_VECTOR = 2**31 - 1
_EXACT = 2**53
FLOAT, BOOL, INTEGER = np.dtype(np.float64), np.dtype(bool), np.dtype(np.int64)
ONE = np.float64(1)  # multiplying by it is the quickest way from a float to a NumPy scalar


def is_masked(value: object) -> TypeGuard["np.ma.MaskedArray[Any, Any]"]:
    """Whether it is a masked array. Asking `np.ma` would import it in every script."""
    return "numpy.ma" in sys.modules and isinstance(value, np.ma.MaskedArray)


def as_numbers(value: object, name: str) -> Floats:
    """The value as a plain float64 array of its own shape. It may be the caller's: never write to it."""
    if is_masked(value):
        return np.where(np.ma.getmaskarray(value), NA, as_numbers(value.data, name))
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"'{name}' must be numeric, with rows of equal length") from None
    if array.dtype is FLOAT and array.flags.aligned:
        return array
    if array.dtype.kind in "biuf" or array.size == 0:
        return array.astype(np.float64, copy=not array.flags.aligned)
    if array.dtype.kind == "O" and value is not None:
        return np.array([_element(item, name) for item in array.flat]).reshape(array.shape)
    raise TypeError(f"'{name}' must be numeric, not {reprlib.repr(value)}")


def _element(item: Any, name: str) -> float:
    if item is None or type(item).__name__ == "NAType":  # pandas' missing value
        return NA
    if not isinstance(item, Real | np.bool_) and type(item).__name__ != "Decimal":
        raise TypeError(f"'{name}' must be numeric, but holds {reprlib.repr(item)}")
    try:
        return float(item)
    except OverflowError:
        return np.inf if item > 0 else -np.inf


def as_vector(value: object, name: str) -> Floats:
    """The value as a flat float64 array, column by column."""
    return as_numbers(value, name).ravel(order="F")


def as_number(value: object, name: str) -> float:
    """The value as one number; a vector of length one will do."""
    if isinstance(value, float) or (type(value) is int and -_EXACT < value < _EXACT):
        return float(value)
    array = as_numbers(value, name)
    if array.size != 1:
        raise ValueError(f"'{name}' must be a single number, not {array.size} numbers")
    return float(array.item())


def as_finite(value: Any, name: str, count: int = 1, least: float = -math.inf) -> Any:
    """One finite number, or an array of `count` of them."""
    if count == 1 and math.isfinite(number := as_number(value, name)) and number >= least:
        return number
    numbers = as_vector(value, name)
    if numbers.size != count:
        raise ValueError(f"'{name}' must have length {count}, not {numbers.size}")
    if not np.isfinite(numbers).all():
        raise ValueError(f"'{name}' must be finite, not {', '.join(f'{number:g}' for number in numbers)}")
    if (numbers < least).any():
        raise ValueError(f"'{name}' must not be less than {least:g}")
    return numbers.copy()


def as_fraction(value: object, name: str) -> float:
    """A number strictly between 0 and 1, such as a confidence level."""
    if not 0 < (number := as_number(value, name)) < 1:
        raise ValueError(f"'{name}' must be between 0 and 1, not {number:g}")
    return number


def as_count(value: object, name: str) -> int:
    """The value as the length of a vector. `1e7` is valid, and a fraction is dropped, as in R."""
    if type(value) is int and 0 <= value <= LONGEST_VECTOR:
        return value
    number = as_number(value, name)
    if not number >= 0:
        raise ValueError(f"'{name}' must be a non-negative number, not {number:g}")
    if number > LONGEST_VECTOR:
        raise ValueError(f"'{name}' is {number:g}, but a vector holds at most {LONGEST_VECTOR:,} elements")
    return int(number)


def as_flag(value: object, name: str) -> bool:
    """The value as True or False; a number will do, as in R."""
    if value is True or value is False:
        return value
    number = as_number(value, name) if not isinstance(value, str | None) else NA
    if number != number:
        raise TypeError(f"'{name}' must be True or False, not {value!r}")
    return number != 0


def as_choice(value: object, name: str, choices: Sequence[str]) -> str:
    """The choice that the value spells or uniquely abbreviates, as with R's `match.arg`.

    Underscores may stand for dots, so "two_sided" is "two.sided".
    """
    if isinstance(value, str):
        if value in choices:
            return value
        matches = [choice for choice in choices if choice.startswith((value, value.replace("_", ".")))]
        if len(matches) == 1:
            return matches[0]
    raise ValueError(f"'{name}' should be one of {', '.join(map(repr, choices))}, not {value!r}")

"""What each of R's operators does to plain arrays of doubles, element by element."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np


def has_nan(array: Any) -> bool:
    """Whether a plain array holds NA or NaN. `argmax` stops at one, and is the quickest search there is."""
    if array.dtype.kind != "f" or not array.size:
        return False
    elements = array if array.ndim == 1 else array.ravel(order="K")
    return math.isnan(elements.item(elements.argmax()))


def _least(x: Any) -> float:
    if type(x) is not np.ndarray:
        return float(x)
    return float(x.item(x.argmin())) if x.size else math.inf


def power(x: Any, y: Any) -> Any:
    """C's `pow`, except that a negative base has only whole powers, and a zero has no sign."""
    if type(y) is not np.ndarray and y >= 0 and y % 1 == 0:
        return (x + 0.0 if y % 2 else x) ** y
    if _least(x) > 0:
        return x**y
    unreal = (x < 0) & (np.floor(y) - y != 0) & (y == y)
    powers = np.power(x + 0.0, y)
    return np.where(unreal, np.nan, np.where(np.isinf(x), powers + 0.0, powers))


def remainder(x: Any, y: Any) -> Any:
    """NumPy's, except that a zero does not take the divisor's sign."""
    left = np.mod(x, y) + 0.0
    return (
        left if type(y) is not np.ndarray and math.isfinite(y) else np.where(np.isinf(y) & (x == 0), x, left)
    )


def quotient(x: Any, y: Any) -> Any:
    return np.where(np.isinf(x), np.divide(x, y), np.floor_divide(x, y) + 0.0)


ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": power, "%%": remainder,
    "%/%": quotient,
}  # fmt: skip
RELATIONS = {
    "==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal, ">": np.greater,
    ">=": np.greater_equal,
}  # fmt: skip
CONNECTIVES = {"&": np.logical_and, "|": np.logical_or, "xor": np.logical_xor}

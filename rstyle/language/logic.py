"""R's comparisons and logic, in which NA is a third value."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, as_value, factor_numbers, mode_of
from rstyle.values.coerce import BOOL
from rstyle.values.operators import as_in_r
from rstyle.values.quoted import Call, Symbol
from rstyle.values.scalars import NA, REAL_TYPES
from rstyle.values.vector import Vector
from rstyle.vectors.conversion import TRUTHS

_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
    "!=": operator.ne,
}  # fmt: skip
_CODE = (Symbol, Call)
_BOOLEANS = (bool, np.bool_)
_NUMBERS = REAL_TYPES | {*_BOOLEANS}


def r_compare(x: Any, relation: str, y: Any) -> Any:
    """R's `<`, `<=`, `>`, `>=`, `==` or `!=`. NA and NaN give NA, which raises if it is used as a condition.

    >>> print_(r_compare(c(1, 5, NA), ">", 2))
    [1] FALSE  TRUE    NA
    """
    compare = _RELATIONS[relation]
    if type(x) in REAL_TYPES and type(y) in REAL_TYPES and x == x and y == y:
        return compare(x, y)
    if type(x) in _NUMBERS and type(y) in _NUMBERS and x == x and y == y:
        return compare(np.float64(x), y)
    if type(x) is Vector and (type(y) is Vector or type(y) in REAL_TYPES):
        return compare(x, y)
    if type(x) in _CODE or type(y) in _CODE:  # R compares code by its text
        x, y = (str(each) if type(each) in _CODE else each for each in (x, y))
    return as_in_r(relation, x, y)


def _connect(symbol: str, connective: Any, x: Any, y: Any) -> Any:
    if type(x) in _BOOLEANS and type(y) in _BOOLEANS:
        return connective(x, y)
    is_paired = type(x) is type(y) is Vector and x.shape == y.shape
    return connective(x, y) if is_paired else as_in_r(symbol, x, y)


def r_and(x: Any, y: Any) -> Any:
    """R's `x & y`.

    >>> print_(r_and(c(0, 2), NA))
    [1] FALSE    NA
    """
    return _connect("&", operator.and_, x, y)


def r_or(x: Any, y: Any) -> Any:
    """R's `x | y`.

    >>> print_(r_or(c(0, 2), NA))
    [1]   NA TRUE
    """
    return _connect("|", operator.or_, x, y)


def r_not(x: Any) -> Any:
    """R's `!x`.

    >>> print_(r_not(c(0, 2, NA)))
    [1]  TRUE FALSE    NA
    """
    return not x if type(x) in _BOOLEANS else ~x if type(x) is Vector else as_in_r("!", x)


def _truth(x: Any) -> Any:
    """One value as True, False or NA."""
    if type(x) in _BOOLEANS:
        return x
    if type(x) in REAL_TYPES and x == x:
        return x != 0
    if type(x) is Vector and x.dtype is BOOL and x.size == 1:
        return np.bool_(x.item())
    value = np.asarray(as_array(x)).ravel()
    if not value.size and x is not None:
        return NA
    if value.size != 1:
        raise ValueError(f"a condition must have length 1, not {value.size}")
    if value.dtype.hasobject:
        value = np.array([TRUTHS.get(value[0], np.nan)])
    return r_compare(value[0], "!=", 0)


def r_true(x: Any) -> bool:
    """Whether R's `if` takes the value as true. NA, and any length but one, raise ValueError.

    >>> r_true(c(0.5))
    True
    """
    if type(x) is Vector and not x.size:
        raise ValueError("a condition must have length 1, not 0")
    return bool(_truth(x))


def r_both(x: Any, y: Callable[[], Any]) -> Any:
    """R's `x && y`. `y` is called unless `x` is false.

    >>> print_(r_both(NA, lambda: False))
    [1] FALSE
    """
    first = _truth(x)
    return False if type(first) in _BOOLEANS and not first else r_and(first, _truth(y()))


def r_either(x: Any, y: Callable[[], Any]) -> Any:
    """R's `x || y`. `y` is called unless `x` is true.

    >>> print_(r_either(NA, lambda: True))
    [1] TRUE
    """
    first = _truth(x)
    return True if type(first) in _BOOLEANS and first else r_or(first, _truth(y()))


def r_case(x: Any, position: int, *labels: str) -> bool:
    """Whether R's `switch` picks an alternative: by one of its labels for a string, and else by position.

    >>> r_case("b", 1, "a", "b"), r_case(2, 1, "a", "b")
    (True, False)
    """
    if type(x) is str:
        return x in labels or "" in labels
    value = as_array(factor_numbers(as_value(x)))
    if value.size != 1:
        raise ValueError(f"switch() needs one string or number, not {value.size}")
    if mode_of(value) != "character":
        return bool(position <= value.item() < position + 1)
    return value.item() in labels or "" in labels

"""R's comparisons and logic, in which NA is a third value."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.language.arithmetic import doubles, finished, paired
from rstyle.values.atoms import REAL_TYPES, as_array, as_strings, missing, mode_of
from rstyle.values.categorical import Factor
from rstyle.values.collation import collation_ranks
from rstyle.values.named import logical_from

_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
    "!=": operator.ne,
}  # fmt: skip
_BOOLEANS = (bool, np.bool_)
_WORDS = dict.fromkeys(["TRUE", "true", "True", "T"], True) | dict.fromkeys(
    ["FALSE", "false", "False", "F"], False
)


def r_compare(x: Any, relation: str, y: Any) -> Any:
    """R's `<`, `<=`, `>`, `>=`, `==` or `!=`. NA and NaN give NA, which raises if it is used as a condition.

    >>> print_(r_compare(c(1, 5, NA), ">", 2))
    [1] FALSE  TRUE    NA
    """
    compare = _RELATIONS[relation]
    if type(x) in REAL_TYPES and type(y) in REAL_TYPES and x == x and y == y:
        return compare(x, y)
    if isinstance(x, Factor) or isinstance(y, Factor):
        return compare(x, y)
    left, right = as_array(x), as_array(y, "y")
    texts = "character" in (mode_of(left), mode_of(right))
    left, right = paired(as_strings(left), as_strings(right)) if texts else paired(left, right)
    unknown = missing(left) | missing(right)
    if texts:
        left, right = collation_ranks(np.array(np.broadcast_arrays(left, right)))
    truth = compare(left, right)
    return finished(logical_from(truth, unknown), x, y)


def _connect(connective: Any, x: Any, y: Any) -> Any:
    if type(x) in _BOOLEANS and type(y) in _BOOLEANS:
        return connective(x, y)
    left, right = paired(doubles(x), doubles(y))
    # The answer is known if it is the same whether every NA is true or every NA is false.
    hopeful, doubtful = connective(left != 0, right != 0), connective(abs(left) > 0, abs(right) > 0)
    return finished(logical_from(hopeful, hopeful != doubtful), x, y)


def r_and(x: Any, y: Any) -> Any:
    """R's `x & y`.

    >>> print_(r_and(c(0, 2), NA))
    [1] FALSE    NA
    """
    return _connect(operator.and_, x, y)


def r_or(x: Any, y: Any) -> Any:
    """R's `x | y`.

    >>> print_(r_or(c(0, 2), NA))
    [1]   NA TRUE
    """
    return _connect(operator.or_, x, y)


def r_not(x: Any) -> Any:
    """R's `!x`.

    >>> print_(r_not(c(0, 2, NA)))
    [1]  TRUE FALSE    NA
    """
    return r_compare(x, "==", 0)


def _truth(x: Any) -> Any:
    """One value as True, False or NA."""
    if type(x) in _BOOLEANS:
        return x
    value = np.asarray(as_array(x)).ravel()
    if value.size != 1:
        raise ValueError(f"a condition must have length 1, not {value.size}")
    if mode_of(value) == "character":
        value = np.array([_WORDS.get(value[0], np.nan)])
    return r_compare(value[0], "!=", 0)


def r_true(x: Any) -> bool:
    """Whether R's `if` takes the value as true. NA, and any length but one, raise ValueError.

    >>> r_true(c(0.5))
    True
    """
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
    value = as_array(x)
    if value.size != 1:
        raise ValueError(f"switch() needs one string or number, not {value.size}")
    if mode_of(value) != "character":
        return bool(position <= value.item() < position + 1)
    return value.item() in labels or "" in labels

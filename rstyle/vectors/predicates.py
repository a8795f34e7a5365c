"""Questions about a value and its elements: the `is_` functions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.atoms import (
    as_array,
    as_value,
    factor_numbers,
    is_scalar,
    missing,
    mode_of,
    spread_columns,
    type_of,
)
from rstyle.values.attributes import other_attributes
from rstyle.values.coerce import Array
from rstyle.values.frame import DataFrame, labelled_as_frame
from rstyle.values.generics import inherits
from rstyle.values.operators import as_in_r
from rstyle.values.quoted import Call, Symbol
from rstyle.values.recycle import labelled_like
from rstyle.values.storage import is_true_na
from rstyle.values.times import holds_times
from rstyle.values.traits import predicate, traits
from rstyle.values.vector import Vector


def _each(test: Callable[[Any], Array], x: Any) -> Any:
    value = as_value(x)
    result = test(value)
    if isinstance(value, DataFrame):
        return labelled_as_frame(result.view(Vector), value, spread_columns(value._values, value._names)[1])
    return bool(result[0]) if is_scalar(x) else labelled_like(result, value)


def _numbers_that(test: Callable[[Array], Array], x: Any) -> Any:
    def judge(value: Any) -> Array:
        array = np.asarray(as_array(factor_numbers(value)))
        return np.zeros(array.shape, bool) if array.dtype.hasobject else test(array)

    return _each(judge, x)


@traits("widest", of="logical", complete=True)
def is_na(x: Any) -> Any:
    """Which elements are NA or NaN.

    >>> print_(is_na(c(1, NA, NaN)))
    [1] FALSE  TRUE  TRUE
    """
    if type(x) is Vector and x.dtype.kind == "f" and not x._attributes:
        return np.isnan(np.asarray(x)).view(Vector)
    return math.isnan(x) if isinstance(x, float) else _each(missing, x)


@predicate
def anyNA(x: Any) -> bool:
    """Whether some element is NA or NaN.

    >>> anyNA(c(1, NA))
    True
    """
    return bool(missing(as_value(x)).any())


@traits("widest", of="logical", complete=True)
def is_nan(x: Any) -> Any:
    """Which elements are NaN but not NA.

    >>> print_(is_nan(c(1, NA, NaN)))
    [1] FALSE FALSE  TRUE
    """
    return _numbers_that(lambda array: np.isnan(array) & ~is_true_na(array.real.astype(np.float64)), x)


@traits("widest", of="logical", complete=True)
def is_finite(x: Any) -> Any:
    """Which elements are numbers other than NA, NaN and the infinities.

    >>> print_(is_finite(c(1, NA, Inf)))
    [1]  TRUE FALSE FALSE
    """
    return math.isfinite(x) if isinstance(x, float) else _numbers_that(np.isfinite, x)


@traits("widest", of="logical", complete=True)
def is_infinite(x: Any) -> Any:
    """Which elements are infinite.

    >>> print_(is_infinite(c(1, NA, -Inf)))
    [1] FALSE FALSE  TRUE
    """
    return _numbers_that(np.isinf, x)


def _is_single(x: Any, truth: bool) -> bool:
    value = as_value(x)
    return bool(mode_of(value) == "logical" and value.size == 1 and value.item() == truth)


@predicate
def isTRUE(x: Any) -> bool:
    """Whether the value is a single True, and not NA, a number or a message.

    >>> isTRUE(all_equal(1, 1.1))
    False
    """
    return _is_single(x, True)


@predicate
def isFALSE(x: Any) -> bool:
    """Whether the value is a single False.

    >>> isFALSE(NA)
    False
    """
    return _is_single(x, False)


@traits("widest", of="logical")
def xor(x: Any, y: Any) -> Any:
    """Exclusive or, element by element.

    >>> print_(xor(c(True, True, NA), c(True, False, True)))
    [1] FALSE  TRUE    NA
    """
    return as_in_r("xor", x, y)


@predicate
def is_null(x: Any) -> bool:
    """Whether the value is None, which stands for R's NULL.

    >>> is_null(names(c(1, 2)))
    True
    """
    return x is None


@predicate
def is_vector(x: Any) -> bool:
    """Whether the value is a vector or a list, and not a matrix, table, factor or function.

    >>> is_vector(c(a=1))
    True
    """
    value = as_value(x)
    if x is None or callable(x) or other_attributes(value):
        return False
    return not isinstance(value, np.ndarray) or value.ndim == 1


@predicate
def is_matrix(x: Any) -> bool:
    """Whether the value has rows and columns.

    >>> is_matrix(diag(2))
    True
    """
    return isinstance(value := as_value(x), np.ndarray) and value.ndim == 2


@predicate
def is_function(x: Any) -> bool:
    """Whether the value can be called.

    >>> is_function(sqrt)
    True
    """
    return callable(x)


def _has_mode(x: Any, mode: str) -> bool:
    return x is not None and not callable(x) and mode_of(as_value(x)) == mode


@predicate
def is_numeric(x: Any) -> bool:
    """Whether the value holds numbers.

    >>> is_numeric(c(1, 2))
    True
    """
    return _has_mode(x, "numeric") and not holds_times(as_value(x))


@traits("number", of="logical", complete=True, asks_type=True)
def is_integer(x: Any) -> bool:
    """Whether the value is of R's integer type, as `seq(1, 3)`, counts and Python's integers are.

    >>> is_integer(seq(1, 3)), is_integer(c(1, 2, 3))
    (True, False)
    """
    return _has_mode(x, "numeric") and type_of(as_value(x)) == "integer"


@traits("number", of="logical", complete=True, asks_type=True)
def is_double(x: Any) -> bool:
    """Whether the value holds numbers that are not of R's integer type.

    >>> is_double(seq(1, 3) / 1)
    True
    """
    return _has_mode(x, "numeric") and not is_integer(x)


@predicate
def is_logical(x: Any) -> bool:
    """Whether the value holds logicals.

    >>> is_logical(c(1, 2) > 1)
    True
    """
    return _has_mode(x, "logical")


@predicate
def is_character(x: Any) -> bool:
    """Whether the value holds strings.

    >>> is_character("a")
    True
    """
    return _has_mode(x, "character")


@predicate
def is_factor(x: Any) -> bool:
    """Whether the value is a factor.

    >>> is_factor(gl(2, 2))
    True
    """
    return _has_mode(x, "factor")


@predicate
def is_ordered(x: Any) -> bool:
    """Whether the value is an ordered factor.

    >>> is_ordered(gl(2, 2))
    False
    """
    return is_factor(x) and inherits(as_value(x), "ordered")


@predicate
def is_list(x: Any) -> bool:
    """Whether the value is a list in R's sense.

    >>> is_list(list_(1, "a"))
    True
    """
    return _has_mode(x, "list") and not isinstance(x, Symbol | Call)

"""Running totals and extremes, lagged differences, and element-wise extremes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.maths.products import running_products
from rstyle.maths.totals import running_totals
from rstyle.values.atoms import (
    REAL_TYPES,
    as_array,
    as_strings,
    as_value,
    dimnames_of,
    is_scalar,
    missing,
    mode_of,
    names_of,
    scalar_if,
    settle,
    with_dimnames,
    with_names,
)
from rstyle.values.coerce import Numbers, as_count, as_flag, as_numbers
from rstyle.values.collation import collation_ranks
from rstyle.values.conditions import warn
from rstyle.values.named import Array, Table
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like, recycle


def _arithmetic(value: Array) -> Array:
    """A plain array of float64, or of int64 if the value holds counts or logicals."""
    if value.dtype.kind in "bi":
        return np.asarray(value, np.int64)
    return np.asarray(value) if value.dtype.kind == "c" else as_numbers(value, "x")


def _running(accumulate: Callable[[Array], Array], x: Any) -> Any:
    value = as_array(x)
    result = accumulate(_arithmetic(value).ravel(order="F"))
    return scalar_if(is_scalar(x), with_names(result, names_of(value)))


def cumsum(x: Numbers) -> Any:
    """Running sums.

    >>> print_(cumsum(c(1, 2, NA, 4)))
    [1]  1  3 NA NA
    """
    return _running(lambda v: running_totals(v) if v.dtype.kind == "f" else np.add.accumulate(v), x)


def cumprod(x: Numbers) -> Any:
    """Running products.

    >>> print_(cumprod(c(1, 2, 3, 4)))
    [1]  1  2  6 24
    """
    return _running(lambda v: running_products(as_numbers(v, "x")), x)


def _running_extreme(ufunc: np.ufunc, numbers: Array) -> Array:
    result: Array = ufunc.accumulate(numbers)
    if result.size and result[-1] != result[-1]:
        unknown = np.isnan(result)  # addition carries NA as NA and NaN as NaN
        result[unknown] = quietly(np.add.accumulate, numbers[unknown])
    return result


def cummax(x: Numbers) -> Any:
    """The greatest element so far.

    >>> print_(cummax(c(1, 3, 2)))
    [1] 1 3 3
    """
    return _running(lambda numbers: _running_extreme(np.maximum, numbers), x)


def cummin(x: Numbers) -> Any:
    """The least element so far.

    >>> print_(cummin(c(2, 3, 1)))
    [1] 2 2 1
    """
    return _running(lambda numbers: _running_extreme(np.minimum, numbers), x)


def diff(x: Numbers, lag: int = 1, differences: int = 1) -> Any:
    """Differences between elements, or a matrix's rows, that are `lag` apart, taken `differences` times.

    >>> print_(diff(c(1, 4, 9, 16)))
    [1] 3 5 7
    """
    lag, differences = as_count(lag, "lag"), as_count(differences, "differences")
    if not lag or not differences:
        raise ValueError("'lag' and 'differences' must be at least 1")
    value = as_array(x)
    result = _arithmetic(value)
    if lag * differences >= len(result):
        return np.empty(0, result.dtype)
    for _ in range(differences):
        result = quietly(np.subtract, result[lag:], result[:-lag])
    if type(value) is np.ndarray:
        return result
    rows, *others = dimnames_of(value)
    labels = [rows and rows[lag * differences :], *others]
    if isinstance(value, Table):
        return Table(result, dimnames=labels, dimlabels=value.dimlabels)
    return with_dimnames(result, labels)


def _are_aligned_floats(a: Any, b: Any) -> bool:
    """Whether one is a plain float vector, and the other a number or such a vector of the same length."""
    vector, other = (a, b) if type(a) is np.ndarray else (b, a)
    if type(vector) is not np.ndarray or vector.dtype != np.float64 or vector.ndim != 1:
        return False
    if type(other) is np.ndarray:
        return bool(other.dtype == np.float64 and other.shape == vector.shape)
    return type(other) in REAL_TYPES


def _parallel(prefer: np.ufunc, values: Sequence[Any], na_rm: Any) -> Any:
    if not values:
        raise TypeError("at least one vector is needed")
    if len(values) == 2 and na_rm is False and _are_aligned_floats(*values):
        first, second = values
        return np.where(prefer(second, first) | (second != second), second, first)
    na_rm = as_flag(na_rm, "na_rm")
    arrays = [as_value(value) for value in values]
    modes = set(map(mode_of, arrays))
    if modes & {"factor", "list", "complex"}:
        raise TypeError("the arguments must be numbers, logicals or strings")
    arrays = [as_strings(array) if "character" in modes else _arithmetic(array) for array in arrays]
    best, *others = recycle(*arrays)
    if any(best.size % array.size for array in arrays if array.size):
        warn("an argument will be fractionally recycled")
    for other in others:
        best_gone, other_gone = missing(best), missing(other)
        if "character" in modes:
            better = prefer(*collation_ranks(np.stack([other, best])))
        else:
            better = prefer(other, best)
        replaced = best_gone | (better & ~other_gone) if na_rm else other_gone | (better & ~best_gone)
        best = np.where(replaced, other, best)
    result = like(settle(best if others else best.copy(), None), values[0])
    return scalar_if(all(map(is_scalar, values)), result)


def pmin(*values: Any, na_rm: bool = False) -> Any:
    """The least of the arguments at each position.

    >>> print_(pmin(c(1, 5, 3), 2))
    [1] 1 2 2
    """
    return _parallel(np.less, values, na_rm)


def pmax(*values: Any, na_rm: bool = False) -> Any:
    """The greatest of the arguments at each position.

    >>> print_(pmax(c(1, 5, NA), 2, na_rm=True))
    [1] 2 5 2
    """
    return _parallel(np.greater, values, na_rm)

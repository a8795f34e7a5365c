"""Running totals and extremes, lagged differences, and element-wise extremes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.maths.products import running_products
from rstyle.maths.totals import running_totals
from rstyle.values.atoms import as_array, as_strings, as_value, is_scalar, method_for, missing, mode_of
from rstyle.values.attributes import classed, dimlabels_of, dimnames_of, names_of
from rstyle.values.coerce import FLOAT, Array, Numbers, as_count, as_flag, as_numbers
from rstyle.values.collation import collation_ranks
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, with_columns
from rstyle.values.generics import classes_of
from rstyle.values.quiet import quietly
from rstyle.values.recycle import framed, recycle
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import scalar_if, with_dimnames, with_names
from rstyle.values.storage import PYTHON_INT, RANKS, fits_int64
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector, type_claimed


def _arithmetic(value: Vector) -> Array:
    """A plain array of doubles, or of complex numbers."""
    return np.asarray(value) if value.dtype.kind == "c" else as_numbers(value, "x")


def _typed(result: Array, *sources: Vector) -> Vector:
    """A result that is whole if its sources are: an integer as in R, and stored as one if they are."""
    if result.dtype is FLOAT and sources[0].dtype is FLOAT and not sources[0]._type:
        return new_vector(result)
    types = {"double" if source._type == PYTHON_INT else type_claimed(source) for source in sources}
    if "double" in types and result.dtype.kind == "f" and any(z.dtype.kind == "f" for z in sources):
        return new_vector(result)
    if all(source.dtype.kind in "bi" for source in sources) and fits_int64(result):
        result = result.astype(np.int64)
    return new_vector(result, max([*types, "integer"], key=RANKS.__getitem__))


def _running(accumulate: Callable[[Array], Array], x: Any, keeps_type: bool = True) -> Any:
    if isinstance(x, DataFrame):
        return with_columns(x, lambda column: _running(accumulate, column, keeps_type))
    value = as_array(x)
    result = accumulate(_arithmetic(value).ravel(order="F"))
    typed = _typed(result, value) if keeps_type else new_vector(result)
    return scalar_if(is_scalar(x), with_names(typed, names_of(value)))


@traits("elements", of="number", like="x")
def cumsum(x: Numbers) -> Any:
    """Running sums.

    >>> print_(cumsum(c(1, 2, NA, 4)))
    [1]  1  3 NA NA
    """
    return _running(lambda v: running_totals(v) if v.dtype.kind == "f" else np.add.accumulate(v), x)


@traits("elements", like="x")
def cumprod(x: Numbers) -> Any:
    """Running products.

    >>> print_(cumprod(c(1, 2, 3, 4)))
    [1]  1  2  6 24
    """
    if np.iscomplexobj(x):
        return _running(np.cumprod, x, keeps_type=False)
    return _running(lambda v: running_products(as_numbers(v, "x")), x, keeps_type=False)


def _running_extreme(ufunc: np.ufunc, numbers: Array) -> Array:
    result: Array = ufunc.accumulate(numbers)
    if result.size and result[-1] != result[-1]:
        unknown = np.isnan(result)  # addition carries NA as NA and NaN as NaN
        result[unknown] = quietly(np.add.accumulate, numbers[unknown])
    return result


@traits("elements", of="number", like="x")
def cummax(x: Numbers) -> Any:
    """The greatest element so far.

    >>> print_(cummax(c(1, 3, 2)))
    [1] 1 3 3
    """
    return _running(lambda numbers: _running_extreme(np.maximum, numbers), x)


@traits("elements", of="number", like="x")
def cummin(x: Numbers) -> Any:
    """The least element so far.

    >>> print_(cummin(c(2, 3, 1)))
    [1] 2 2 1
    """
    return _running(lambda numbers: _running_extreme(np.minimum, numbers), x)


@traits("elements", of="number")
def diff(x: Numbers, lag: int = 1, differences: int = 1) -> Any:
    """Differences between elements, or a matrix's rows, that are `lag` apart, taken `differences` times.

    >>> print_(diff(c(1, 4, 9, 16)))
    [1] 3 5 7
    """
    lag, differences = as_count(lag, "lag"), as_count(differences, "differences")
    if not lag or not differences:
        raise ValueError("'lag' and 'differences' must be at least 1")
    if own := method_for("diff", x):
        return own(x, lag, differences)
    value = as_array(x)
    result = _arithmetic(value)
    if lag * differences >= len(result):
        return _typed(np.empty(0, result.dtype), value)
    for _ in range(differences):
        result = quietly(np.subtract, result[lag:], result[:-lag])
    if not value._attributes:
        return _typed(result, value)
    rows, *others = dimnames_of(value)
    labelled = with_dimnames(
        _typed(result, value), [rows and rows[lag * differences :], *others], dimlabels_of(value)
    )
    return classed(labelled, *classes_of(value))


def _is_bare_double(x: Any) -> bool:
    return type(x) is Vector and x.dtype is FLOAT and not x._type and not x._attributes


def _are_aligned_doubles(a: Any, b: Any) -> bool:
    """Whether one is a bare vector of doubles, and the other a number or such a vector of the same shape."""
    vector, other = (a, b) if type(a) is Vector else (b, a)
    return _is_bare_double(vector) and (
        type(other) in REAL_TYPES or (_is_bare_double(other) and other.shape == vector.shape)
    )


def _parallel(prefer: np.ufunc, values: Sequence[Any], na_rm: Any) -> Any:
    if not values:
        raise TypeError("at least one vector is needed")
    if len(values) == 2 and na_rm is False and _are_aligned_doubles(*values):
        first, second = map(np.asarray, values)
        return new_vector(np.where(prefer(second, first) | (second != second), second, first))
    na_rm = as_flag(na_rm, "na_rm")
    given = [as_array(x) if isinstance(x, DataFrame) else x for x in map(as_value, values)]
    modes = set(map(mode_of, given))
    if modes & {"factor", "list", "complex"}:
        raise TypeError("the arguments must be numbers, logicals or strings")
    arrays = [np.asarray(as_strings(x)) if "character" in modes else _arithmetic(x) for x in given]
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
    best = best if others else best.copy()
    result = framed(
        new_vector(best, "character") if "character" in modes else _typed(best, *given), values[0]
    )
    return scalar_if(all(map(is_scalar, values)), result)


@traits("widest", of="number")
def pmin(*values: Any, na_rm: bool = False) -> Any:
    """The least of the arguments at each position.

    >>> print_(pmin(c(1, 5, 3), 2))
    [1] 1 2 2
    """
    return _parallel(np.less, values, na_rm)


@traits("widest", of="number")
def pmax(*values: Any, na_rm: bool = False) -> Any:
    """The greatest of the arguments at each position.

    >>> print_(pmax(c(1, 5, NA), 2, na_rm=True))
    [1] 2 5 2
    """
    return _parallel(np.greater, values, na_rm)

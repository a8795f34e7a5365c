"""Rows with missing values."""

import functools
import operator
from typing import Any

import numpy as np

from rstyle.frames.columns import each_column
from rstyle.frames.subscripts import take_rows
from rstyle.values.atoms import as_value, copy_of, missing
from rstyle.values.attributes import attributes_of, classed, dimnames_of, set_attributes
from rstyle.values.coerce import Array
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector


def _incomplete(values: Any) -> Array:
    """Which rows have an NA in any of the values, or in the columns of those that are frames or lists."""
    found = None
    for value in map(as_value, values):
        if isinstance(value, DataFrame):  # whose lists are columns like any other
            absent = _incomplete_rows(value)
        else:
            absent = _incomplete(value) if isinstance(value, RList) else _rows_with_na(value)
        if found is not None and len(found) != len(absent):
            raise ValueError(f"not all arguments have the same length: {len(found)} and {len(absent)}")
        found = absent if found is None else found | absent
    if found is None:
        raise ValueError("no input has determined the number of cases")
    return found


def _incomplete_rows(frame: DataFrame) -> Array:
    columns = [x for x in frame._values if type(x) is not Vector or x.dtype.kind not in "bi"]
    found = each_column(_rows_with_na, columns, frame._rows.count) or [np.zeros(frame._rows.count, bool)]
    return functools.reduce(operator.ior, found)  # type: ignore[no-any-return]


def _rows_with_na(value: Any) -> Array:
    absent = missing(value)
    return absent if absent.ndim == 1 else absent.any(tuple(range(1, absent.ndim)))  # type: ignore[return-value]


@traits("vector", of="logical", complete=True)
def complete_cases(*values: Any) -> Vector:
    """Which rows have no NA, in any of the vectors, matrices and data frames.

    >>> print_(complete_cases(data_frame(x=c(1, NA, 3), g=c("a", "b", NA))))
    [1]  TRUE FALSE FALSE
    """
    if len(values) == 1 and isinstance(values[0], DataFrame):
        return new_vector(~_incomplete_rows(values[0]))
    return new_vector(~_incomplete(value for value in values if value is not None))


@pure
def na_omit(object: Any) -> Any:
    """The rows or elements that have no NA. The numbers of the others, from 1, are its `na_action`.

    >>> na_omit(data_frame(x=c(1, NA, 3)))
      x
    1 1
    3 3
    """
    value = as_value(object, "object")
    if object is None or (isinstance(value, RList) and not isinstance(value, DataFrame)):
        return object
    absent = _incomplete([value])
    omitted, kept = absent.nonzero()[0], (~absent).nonzero()[0]
    if not omitted.size:
        return value.__copy__()
    if isinstance(value, DataFrame):
        result, names = take_rows(value, kept, may_repeat=False), value._rows.at(omitted, False).texts()
    else:
        result, own = value[kept], dimnames_of(value)[0]
        names = own and [own[at] for at in omitted.tolist()]  # type: ignore[assignment]
    record = new_vector(omitted + 1, None, {"names": names} if names else {})
    return set_attributes(result, {"na.action": classed(record, "omit")})


@pure
def na_exclude(object: Any) -> Any:
    """As `na_omit`, but a model then gives NA for the omitted rows in its residuals and predictions.

    >>> residuals(lm("y ~ 1", data_frame(y=c(1, NA, 3)), na_action=na_exclude))
     1  2  3
    -1 NA  1
    """
    result = na_omit(object)
    if (record := attributes_of(result).get("na.action")) is None:
        return result
    return set_attributes(result, {"na.action": classed(record.copy(), "exclude")})


@pure
def na_pass(object: Any) -> Any:
    """The value as it is: as the `na_action` of a formula, it keeps the incomplete rows.

    >>> print_(na_pass(c(1, NA)))
    [1]  1 NA
    """
    return copy_of(object)


@pure
def na_fail(object: Any) -> Any:
    """The value as it is, or an error if it has an NA.

    >>> print_(na_fail(c(1, 2)))
    [1] 1 2
    """
    if _incomplete([object]).any():
        raise ValueError("missing values in object")
    return copy_of(object)


@pure
def na_action(object: Any) -> Any:
    """The numbers, from 1, of the rows that a fit or `na_omit` left out; None if there were none.

    >>> print_(as_vector(na_action(na_omit(c(4, NA, 6)))))
    [1] 2
    """
    is_field = isinstance(object, RList) and "na.action" in (object.names or ())
    return copy_of(object["na.action"] if is_field else attributes_of(object).get("na.action"))

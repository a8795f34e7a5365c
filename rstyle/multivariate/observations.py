"""Data with a row for each observation and a column for each variable."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.matrices.linear_algebra import as_columns
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import Floats
from rstyle.values.frame import DataFrame
from rstyle.values.vector import Vector
from rstyle.vectors.conversion import as_matrix


class Observations(NamedTuple):
    values: Floats
    """They may be the caller's: never write to them."""
    rows: list[str] | None
    columns: list[str] | None


def as_observations(x: Any, name: str, finite: bool = True) -> Observations:
    """A matrix, a data frame of numbers, or a vector as one column."""
    data = x if type(x) is np.ndarray and x.ndim == 2 else as_value(x, name)
    if isinstance(data, DataFrame):
        for label, column in zip(data._names, data._values, strict=True):
            if mode_of(column) in ("character", "factor"):
                raise TypeError(f"'{name}' must be numeric, and its column {label!r} is not")
    if not (isinstance(data, Vector | np.ndarray) and data.ndim == 2):
        data = as_matrix(data)
    values = as_columns(data, name)
    if finite and not (values.size and np.isfinite(values).all()):
        raise ValueError(f"'{name}' must not be empty, or hold infinite or missing values")
    return Observations(values, *dimnames_of(data))


def unless_default(value: Any, default: Any) -> Any:
    """An argument for a result's `call`, which shows a default only if the caller wrote it."""
    return None if type(value) is type(default) and value == default else value

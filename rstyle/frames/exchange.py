"""Data frames for pandas and polars. Each library is imported only when it is asked for."""

from typing import Any

import numpy as np

from rstyle.frames.columns import exported_type
from rstyle.frames.construction import as_frame
from rstyle.values.atoms import missing, spread_columns
from rstyle.values.attributes import attributes_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Array
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.row_names import distinct_names
from rstyle.values.storage import is_true_na
from rstyle.values.times import DAY, SECONDS_IN


def _times(column: Any) -> Array | None:
    """Dates, times and durations in NumPy's types, and None for any other column."""
    if inherits(column, "difftime"):
        scale, kind = SECONDS_IN[attributes_of(column)["units"]], "timedelta64[us]"
    elif inherits(column, "Date") or inherits(column, "POSIXct"):
        scale, kind = DAY if inherits(column, "Date") else 1, "datetime64[us]"
    else:
        return None
    return np.asarray(np.round(np.asarray(column, float) * (scale * 1e6)).astype(kind))


def _zone(column: Any) -> str | None:
    return attributes_of(column).get("tzone") or "UTC" if inherits(column, "POSIXct") else None


def _for_pandas(column: Any, pandas: Any) -> Any:
    if isinstance(column, Factor):
        return pandas.Categorical.from_codes(column.codes.copy(), column.levels, column.ordered)
    if isinstance(column, RList):
        return np.fromiter(column, object)
    if (times := _times(column)) is not None:
        return pandas.array(times).tz_localize("UTC").tz_convert(zone) if (zone := _zone(column)) else times
    type, array, absent = exported_type(column), np.asarray(column), missing(column)
    if type == "character":
        return pandas.Series(np.where(absent, None, array), dtype="str" if absent.all() else None).array  # type: ignore[call-overload]
    if type not in ("integer", "logical"):
        return array.astype(float if type == "double" else array.dtype)
    known = np.where(absent, 0, array).astype(np.int64 if type == "integer" else bool)
    nullable = pandas.arrays.IntegerArray if type == "integer" else pandas.arrays.BooleanArray
    return nullable(known, absent) if absent.any() else known


@method("to_pandas", "data.frame")
def to_pandas(x: Any) -> Any:
    """A data frame as pandas' DataFrame, with its factors, NA and dates. Row names become the index.

    >>> to_pandas(data_frame(x=c(1.5, NA), row_names=c("a", "b")))
         x
    a  1.5
    b  NaN
    """
    import pandas

    frame = as_frame(x)
    columns, names = spread_columns(frame._values, frame._names)
    index = pandas.RangeIndex(frame._rows.count) if frame._rows.counts_up else frame._rows.texts()
    cells = {at: _for_pandas(column, pandas) for at, column in enumerate(columns)}
    return pandas.DataFrame(cells, index, copy=False).set_axis(names, axis=1)


def _for_polars(column: Any, polars: Any) -> Any:
    if isinstance(column, Factor):
        levels = polars.Series([*column.levels, None], dtype=polars.Enum(column.levels))
        return levels.gather(column.codes)
    if isinstance(column, RList):
        return polars.Series(list(column), dtype=polars.Object)
    if (times := _times(column)) is not None:
        series = polars.Series(times)
        if zone := _zone(column):
            return series.dt.replace_time_zone("UTC").dt.convert_time_zone(zone)
        return series.cast(polars.Date) if inherits(column, "Date") else series
    type, array = exported_type(column), np.asarray(column)
    if type == "character":
        return polars.Series(np.where(missing(column), None, array).tolist(), dtype=polars.String)  # type: ignore[call-overload]
    if type == "complex":
        raise TypeError("polars has no complex numbers")
    if type == "double":
        numbers = array.astype(float)
        return polars.Series(numbers).scatter(is_true_na(numbers).nonzero()[0], None)
    return polars.Series(array.copy(), nan_to_null=True).cast(
        polars.Int64 if type == "integer" else polars.Boolean
    )


@method("to_polars", "data.frame")
def to_polars(x: Any, row_names: str | None = "row_names") -> Any:
    """A data frame as polars' DataFrame, with its factors, NA and dates.

    Row names other than 1, 2, 3 become a first column of the name `row_names`, unless that is None.

    >>> to_polars(data_frame(x=c(1.5, NA), row_names=c("a", "b"))).rows()
    [('a', 1.5), ('b', None)]
    """
    import polars

    frame = as_frame(x)
    columns, names = spread_columns(frame._values, frame._names)
    series = [_for_polars(column, polars) for column in columns]
    if row_names is not None and not frame._rows.counts_up:
        series, names = [polars.Series(frame._rows.texts()), *series], [row_names, *names]
    return polars.DataFrame(dict(zip(distinct_names(names), series, strict=True)))

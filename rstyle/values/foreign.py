"""The columns of pandas and polars, known by their methods so that neither library is imported."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA
from rstyle.values.collation import collation_key
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.times import DAY, dates_from
from rstyle.values.vector import Vector, new_vector


def is_foreign_frame(x: Any) -> bool:
    """Whether the input is a DataFrame of pandas or polars."""
    return hasattr(type(x), "columns")


def is_column(x: Any) -> bool:
    """Whether the input is a Series, or one of pandas' indexes and arrays."""
    return hasattr(type(x), "isna") or hasattr(type(x), "null_count")


def columns_of(frame: Any) -> list[Any]:
    return frame.get_columns() if hasattr(frame, "get_columns") else [column for _, column in frame.items()]


def frame_from(x: Any, as_column: Callable[[Any], Any]) -> DataFrame:
    """A DataFrame of pandas or polars as a data frame, which may share its memory."""
    rows = RowNames(len(x))
    # Integers with a name are keys, as `groupby` leaves them. Without one they are only old positions.
    if hasattr(x, "iloc") and (x.index.dtype.kind not in "iu" or x.index.name is not None):
        rows = RowNames.of(list(map(_label, x.index.tolist())), may_repeat=True)
    columns = [_own_kind(as_column(column), column) for column in columns_of(x)]
    return new_frame(columns, list(map(_label, x.columns)), rows)


def _label(key: Any) -> str:
    """The levels of a MultiIndex are joined with dots, as R joins groups."""
    return ".".join(filter(None, map(as_text, key))) if type(key) is tuple else as_text(key)


def _own_kind(value: Any, column: Any) -> Any:
    """pandas has no type for dates, and holds them as midnights without a zone. Lists stay one to a row."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "M":
        days = np.asarray(value) / DAY
        return value if (np.floor(days) < days).any() else dates_from(days)
    return RList(column.to_list()) if isinstance(value, Vector) and value.ndim > 1 else value


def with_float_columns(frame: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of the DataFrame in which each column of floats is replaced by what `change` makes of it."""
    if hasattr(frame, "get_columns"):
        floats = [column for column in frame.get_columns() if column.dtype.is_float()]
        changed = [
            type(x)(x.name, np.asarray(change(x))).cast(x.dtype).set(x.is_null(), None) for x in floats
        ]
        return frame.with_columns(changed)
    frame = frame.copy()
    for position, column in enumerate(columns_of(frame)):
        if column.dtype.kind == "f":
            frame.isetitem(position, type(column)(np.asarray(change(column)), column.index, column.dtype))
    return frame


def from_column(x: Any) -> Vector | Factor | list[Any]:
    """A column without its index: a factor, a vector of numbers or logicals, or else its items."""
    return _from_pandas(x) if hasattr(type(x), "isna") else _from_polars(x)


def _from_pandas(x: Any) -> Vector | Factor | list[Any]:
    if x.dtype.name == "category":
        categories = getattr(x, "array", x)
        return Factor(categories.codes, map(as_text, categories.categories), categories.ordered)
    type = {"b": "logical", "i": "integer", "u": "integer", "f": "double"}.get(x.dtype.kind)
    if not type:
        return x.tolist() if x.dtype.kind in "OU" else Vector(x)
    absent = np.asarray(x.isna())  # to pandas, NaN means missing
    return _with_gaps(x.to_numpy(float, na_value=np.nan), absent, type) if absent.any() else Vector(x)


def _from_polars(x: Any) -> Vector | Factor | list[Any]:
    kind = x.dtype.base_type().__name__
    if kind in ("Enum", "Categorical"):
        texts = x.to_list()
        levels = (
            x.dtype.categories.to_list() if kind == "Enum" else sorted({*texts} - {None}, key=collation_key)
        )
        codes = {level: code for code, level in enumerate(levels)}
        return Factor([codes.get(text, -1) for text in texts], levels)
    if kind != "Boolean" and not x.dtype.is_numeric():
        return x.to_list()  # type: ignore[no-any-return]
    if not x.null_count() and kind != "Decimal":
        return Vector(x)
    type = "logical" if kind == "Boolean" else "integer" if x.dtype.is_integer() else "double"
    return _with_gaps(x.cast(float).to_numpy(), x.is_null().to_numpy(), type)


def _with_gaps(numbers: Any, absent: Any, type: str) -> Vector:
    return new_vector(np.where(absent, NA, numbers), type)


def refuse_other_labels(function: str, *values: Any) -> None:
    """pandas would read positions as labels, and pick other rows of a frame that was sorted or filtered."""
    for x in values:
        if (
            type(x) is not Vector
            and hasattr(type(x), "iloc")
            and x.index.dtype.kind in "iuf"
            and (x.index != np.arange(len(x))).any()
        ):
            raise ValueError(
                f"{function}() gives positions, but pandas would take them for this index's labels. "
                f"Write d.iloc[{function}(c(d.y))], or first d = d.reset_index(drop=True)"
            )

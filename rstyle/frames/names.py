"""Names for the columns and rows of data frames."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from rstyle.language.subscripts import positions
from rstyle.strings.quoting import make_names
from rstyle.values.atoms import as_value, missing, mode_of, strings_of, type_of
from rstyle.values.attributes import names_of, set_attributes
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from
from rstyle.values.traits import pure
from rstyle.vectors.labels import rownames, set_rownames


@lru_cache(256)
def _valid(names: tuple[str, ...]) -> list[str]:
    return make_names(strings_from(names), unique=True).tolist()  # type: ignore[no-any-return]


def column_names(names: Sequence[str]) -> list[str]:
    """The names made valid in R, and distinct."""
    return _valid(tuple(names))[:]


def as_row_names(value: Any, count: int) -> RowNames:
    """What a user gives as row names, checked. None stands for automatic ones."""
    if isinstance(value, RowNames) and value.count == count:
        return value
    if value is None:
        return RowNames(count)
    labels = as_value(value, "row_names")
    if labels.size != count:
        raise ValueError(f"{count} row names are needed, not {labels.size}")
    if missing(labels).any():
        raise ValueError("missing values in row names are not allowed")
    if type_of(labels) == "integer":
        rows = RowNames(count, np.array(labels, np.int64).ravel())
    else:
        rows = RowNames.of(strings_of(labels))
    if len(set(items := rows.labels.tolist())) < count:
        seen: set[Any] = set()
        repeated = next(item for item in items if item in seen or seen.add(item))  # type: ignore[func-returns-value]
        raise ValueError(f"duplicate row names are not allowed: {repeated!r}")
    return rows


@method("row.names<-", "data.frame")
def _renamed(frame: DataFrame, value: Any) -> DataFrame:
    return set_attributes(frame.__copy__(), {"row.names": as_row_names(value, frame._rows.count)})


@pure
def row_names(x: Any) -> Any:
    """The names of the rows, as `rownames` gives them.

    >>> print_(row_names(data_frame(x=c(5, 6))))
    [1] "1" "2"
    """
    return rownames(x)


@pure
def set_row_names(x: Any, value: Any) -> Any:
    """R's `row.names(x) <- value`, on a copy. None numbers a data frame's rows from 1.

    >>> set_row_names(data_frame(x=5), "first")
          x
    first 5
    """
    return set_rownames(x, value)


def numbered_columns(frame: RList, which: Any, argument: str) -> list[int]:
    """The positions of the columns that an argument gives as R does: by name, or by number from 1."""
    count = len(frame)
    value = None if isinstance(which, str) else as_value(which, argument)
    if value is None or mode_of(value) == "character":
        wanted = [which] if value is None else list(map(str, np.asarray(value).ravel("F").tolist()))
        found = [-1 if (at := frame._find(name)) is None else at for name in wanted]
    else:
        found = positions(which, count, None).tolist()
        wanted = [f"number {at + 1}" for at in found]
    for at, name in zip(found, wanted, strict=True):
        if not 0 <= at < count:
            raise ValueError(
                f"'{argument}' asks for the column {name}, which is not among {(names_of(frame) or [])[:20]}"
            )
    return found

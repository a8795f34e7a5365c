"""Names for the columns and rows of data frames."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, missing, strings_of, type_of
from rstyle.values.row_names import RowNames, distinct_names

_RESERVED = {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}
_RESERVED |= {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_"}


@lru_cache(1024)
def _syntactic(name: str) -> str:
    start = "" if re.match(r"[^\W\d_]|\.(?!\d)", name) else "X"
    return start + re.sub(r"[^\w.]", ".", name) + "." * (name in _RESERVED)


def column_names(names: Sequence[str]) -> list[str]:
    """R's `make.names(names, unique=TRUE)`. Of equal names, one that needed no change comes first."""
    valid = list(map(_syntactic, names))
    if len(set(valid)) == len(valid):
        return valid
    order = sorted(range(len(valid)), key=lambda at: valid[at] != names[at])
    for at, name in zip(order, distinct_names([valid[at] for at in order]), strict=True):
        valid[at] = name
    return valid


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

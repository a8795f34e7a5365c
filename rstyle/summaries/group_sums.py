"""`rowsum`: the totals of each column within groups of rows."""

import math
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, mode_of, type_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_flag, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import shaped, with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import factor
from rstyle.vectors.sets import unique


def _totals(column: Any, codes: Any, count: int, na_rm: bool) -> Vector:
    if mode_of(column) != "numeric":
        raise TypeError(f"'x' must be numeric, not of mode {mode_of(column)!r}")
    if len(column) != len(codes):
        raise ValueError(f"'group' must have one value for each of the {len(column)} rows, not {len(codes)}")
    numbers = as_numbers(column, "x")
    totals = np.zeros((count, *numbers.shape[1:]))
    np.add.at(totals, codes, np.where(np.isnan(numbers), 0, numbers) if na_rm else numbers)
    is_whole = type_of(column) == "integer" and not (abs(totals) >= 2**31).any()
    return new_vector(totals, "integer" if is_whole else None)


@traits(asks_type=True)
def rowsum(x: Any, group: Any, reorder: bool = True, na_rm: bool = False) -> Any:
    """A matrix or data frame with a row of totals for each group: sorted, or without `reorder` as they come.

    >>> rowsum(c(1, 2, 6), c("a", "b", "a"))
      [,1]
    a    7
    b    2
    """
    groups = factor(group, None if as_flag(reorder, "reorder") else unique(group), exclude=None)
    if "<NA>" in groups.levels:
        warn("missing values for 'group'")
    value, grouping = as_value(x), (groups.codes, len(groups.levels), as_flag(na_rm, "na_rm"))
    if isinstance(value, DataFrame):
        columns = [_totals(column, *grouping) for column in value]
        return new_frame(columns, value._names, RowNames.of(groups.levels))
    totals = shaped(_totals(value, *grouping), (len(groups.levels), math.prod(value.shape[1:])))
    return with_dimnames(totals, [groups.levels, dimnames_of(value)[1] if value.ndim == 2 else None])

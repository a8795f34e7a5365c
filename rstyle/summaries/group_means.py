"""`ave` and `reorder`, which put a summary of each group to use."""

from typing import Any

import numpy as np

from rstyle.frames.columns import own_column, rows_of, stacked
from rstyle.frames.factors import with_level_order
from rstyle.frames.grouping import cell_numbers, sorted_groups, stretches
from rstyle.iteration.apply_family import each, tapply
from rstyle.iteration.simplify import pooled
from rstyle.language.assignment import r_assign
from rstyle.summaries.moments import mean
from rstyle.values.atoms import as_array, as_value, join
from rstyle.values.attributes import set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag
from rstyle.values.generics import classes_of
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.shaping import flat, roomy
from rstyle.values.traits import traits
from rstyle.vectors import ordering
from rstyle.vectors.factors import as_factor, grouping_factors


@traits(calls={"FUN": "..."})
def ave(x: Any, *groups: Any, FUN: Any = mean) -> Any:
    """Each element replaced by `FUN` of its group. `FUN` gives one value, or one for each element.

    >>> print_(ave(c(1, 2, 6), c("a", "b", "a")))
    [1] 3.5 2.0 3.5
    """
    value = as_value(x)
    factors = [each for group in groups for each in grouping_factors(group)]
    if any(len(group) != value.size for group in factors):
        raise ValueError(f"each grouping must have one value for each of the {value.size} elements")
    cells = cell_numbers(factors) if factors else np.zeros(value.size, np.int64)
    rows, spans = sorted_groups(cells)
    results = each(stretches(flat(value), rows, spans), FUN, (), {})
    if not results:
        return value.copy()
    sizes = [span.stop - span.start for span in spans]
    if set(map(type, results)) <= REAL_TYPES:
        new = rows_of(pooled(results), np.arange(len(sizes)).repeat(sizes))
    else:
        parts = [flat(as_value(result)) for result in results]
        if not all(map(len, parts)):
            raise ValueError("'FUN' must give at least one value for each group")
        new = stacked(
            [rows_of(own_column(p), np.arange(n) % len(p)) for p, n in zip(parts, sizes, strict=True)]
        )
    if isinstance(value, Factor) or value.ndim > 1 or classes_of(value) or len(rows) < value.size:
        return r_assign(value.copy(), rows + 1, value=new)
    origins = np.empty_like(rows)
    origins[rows] = np.arange(len(rows))
    return set_attributes(
        roomy(rows_of(join([rows_of(value, slice(0)), as_array(new)]), origins)), value._attributes
    )


@traits(calls={"FUN": "..."})
def reorder(
    x: Any,
    X: Any,
    FUN: Any = mean,
    *args: Any,
    order: bool | None = None,
    decreasing: bool = False,
    **kwargs: Any,
) -> Factor:
    """The factor with its levels sorted by `FUN` of `X` in each. Those values are its `scores`.

    >>> print_(levels(reorder(c("a", "b", "a"), c(5, 1, 4))))
    [1] "b" "a"
    """
    value = as_factor(x)
    scores = tapply(X, value, FUN, *args, **kwargs)
    ranked = ordering.order(scores, decreasing=decreasing).tolist()
    result = with_level_order(value, ranked, value.ordered if order is None else as_flag(order, "order"))
    return set_attributes(result, {"scores": scores})

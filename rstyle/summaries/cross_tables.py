"""Contingency tables from a formula."""

import contextlib
import math
from typing import Any

import numpy as np

from rstyle.frames.grouping import cell_numbers
from rstyle.frames.model_frames import build_model, without_unused_levels
from rstyle.language.expressions import as_code
from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import texts_of
from rstyle.summaries.tables import classify, table
from rstyle.values.atoms import mode_of
from rstyle.values.attributes import classed, dimnames_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.classes import type_name
from rstyle.values.coerce import as_count, as_flag, as_numbers
from rstyle.values.quoted import Call
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_BY_ADD_NA: Any = "NA and NaN, unless addNA"


def _as_group(column: Any, excluded: set[str | None], add_na: bool) -> Factor:
    """A factor keeps all its levels, whatever is excluded."""
    excluded = set() if isinstance(column, Factor) else excluded
    return Factor(*classify(column, excluded, "ifany" if add_na else "no"))


def _sums(values: Any, cells: Any, size: int, na_rm: bool) -> Any:
    """The total in each cell."""
    kept = (cells >= 0) & ~(na_rm & np.isnan(values))
    return np.bincount(cells[kept], values[kept], size)


@traits(effects=True, in_data="subset", shows={"data": ""})
def xtabs(
    formula: Any = "~ .",
    data: Any = None,
    subset: Any = None,
    *,
    na_action: Any = None,
    na_rm: bool = False,
    addNA: bool = False,
    exclude: Any = _BY_ADD_NA,
    drop_unused_levels: bool = False,
) -> Vector:
    """A table of the variables on the right of a formula: of counts, or of the totals of its left side.

    With `addNA`, NA is a level. `exclude` lists other values to leave out, where a variable is not a factor.

    >>> xtabs("n ~ coin", data_frame(coin=c("H", "T", "H"), n=c(3, 5, 1)))
    coin
    H T
    4 5
    """
    model, add_na = build_model(formula, data, subset, na_action), as_flag(addNA, "addNA")
    has_left = model.formula.left is not None
    titles, columns = model.names[has_left:], model.columns[has_left:]
    if not columns or any(column.ndim > 1 for column in columns):
        raise ValueError("the right of the formula must name the vectors to tabulate, as in '~ a + b'")
    default: set[str | None] = set() if add_na else {None, "NaN"}
    excluded = default if exclude is _BY_ADD_NA else set(texts_of(exclude))
    if as_flag(drop_unused_levels, "drop_unused_levels"):
        columns = list(map(without_unused_levels, columns))
    groups = [_as_group(column, excluded, add_na) for column in columns]
    if has_left:
        result = _totals(model.columns[0], model.names[0], groups, titles, as_flag(na_rm, "na_rm"))
    else:
        result = table(*groups, dnn=titles)
    call = Call("xtabs", [model.formula], ["formula"])
    with contextlib.suppress(ValueError):  # Python's text for the data need not be R
        if data is not None:
            call = Call(
                "xtabs", [model.formula, as_code(str(argument_text("xtabs", 1, "data")))], ["formula", "data"]
            )
    return classed(set_attributes(result, {"call": call}), "xtabs", "table")


def _totals(left: Any, name: str, groups: list[Factor], titles: list[str], na_rm: bool) -> Vector:
    """The columns of a matrix on the left make one more dimension."""
    if mode_of(left) in ("character", "factor"):
        raise TypeError(
            f"{name!r} on the left of the formula must be numbers; to count it, put it on the right"
        )
    levels: list[Any] = [group.levels for group in groups]
    size, cells = as_count(math.prod(map(len, levels)), "the number of cells"), cell_numbers(groups)
    columns = np.atleast_2d(as_numbers(left, name).T)
    totals = np.concatenate([_sums(column, cells, size, na_rm) for column in columns])
    shape = [*map(len, levels), *left.shape[1:]]
    if left.ndim > 1:
        names = [own or f"V{at}" for at, own in enumerate(dimnames_of(left)[1] or [""] * len(columns), 1)]
        levels, titles = [*levels, names], [*titles, ""]
    is_whole = type_name(left) in ("integer", "logical")
    array = new_vector(totals.reshape(shape, order="F"), "integer" if is_whole else None)
    return Vector(array, dimnames=levels, dimlabels=titles)

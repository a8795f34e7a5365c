"""Frames of all combinations, of stacked vectors, and as matrices of numbers."""

import math
from typing import Any

import numpy as np

from rstyle.frames.columns import own_column, rows_of, stacked
from rstyle.frames.construction import as_frame, grid_positions
from rstyle.frames.names import numbered_columns
from rstyle.frames.scoping import subset
from rstyle.printing.words import words_of
from rstyle.strings.formatting import format_
from rstyle.values.atoms import as_value, factor_numbers, frame_cells, mode_of
from rstyle.values.attributes import dimnames_of, names_of, other_attributes, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Array, as_count, as_flag
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, roomy, shaped, with_dimnames
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.conversion import as_list, as_matrix
from rstyle.vectors.factors import factor, split
from rstyle.vectors.predicates import is_numeric
from rstyle.vectors.sets import unique


@traits(labels="keywords")
def expand_grid(
    *values: Any, KEEP_OUT_ATTRS: bool = True, stringsAsFactors: bool = True, **named: Any
) -> DataFrame:
    """A data frame with a row for each combination of the vectors, of which the first varies fastest.

    The vectors may come in one list or dict. The result's `out_attrs` has the grid's `dim` and `dimnames`.

    >>> expand_grid(n=c(10, 20), arm=c("drug", "placebo"))
       n     arm
    1 10    drug
    2 20    drug
    3 10 placebo
    4 20 placebo
    """
    parts, tags = (
        [flat(as_value(x)) for x in (*values, *named.values())],
        [""] * len(values) + list(map(str, named)),
    )
    if len(parts) == 1 and isinstance(parts[0], RList):
        parts, tags = [flat(as_value(x)) for x in parts[0]], names_of(parts[0]) or [""] * len(parts[0])
    if as_flag(stringsAsFactors, "stringsAsFactors"):
        parts = [factor(x, unique(x)) if mode_of(x) == "character" else x for x in parts]
    extents = list(map(len, parts))
    as_count(math.prod(extents), "the number of combinations")
    parts = list(map(own_column, parts))
    columns = list(map(rows_of, parts, grid_positions(extents)))
    frame = new_frame(columns, [tag or f"Var{at}" for at, tag in enumerate(tags, 1)])
    if not as_flag(KEEP_OUT_ATTRS, "KEEP_OUT_ATTRS") or not parts:
        return frame
    labels = list(map(_Labels, frame._names, parts))
    grid = [Vector(np.array(extents), tags if any(tags) else None), RList(labels, frame._names)]
    return set_attributes(frame, {"out.attrs": RList(grid, ["dim", "dimnames"])})


class _Labels:
    """Strings such as "n=10", which take longer to make than the grid, and so wait until they are read."""

    def __init__(self, name: str, values: Any) -> None:
        self.name, self.values = name, values

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        texts = words_of(format_(self.values) if is_numeric(self.values) else self.values)
        return np.array([f"{self.name}={text}" for text in texts], dtype or object)


@pure
def stack(x: Any, select: Any = ..., drop: bool = False) -> DataFrame:
    """The vectors of a named list or a frame end to end as `values`, beside a factor `ind` of their names.

    >>> stack(list_(a=c(1, 2), b=5))
      values ind
    1      1   a
    2      2   a
    3      5   b
    """
    given = as_list(x if select is ... else subset(x, select=select))
    if not (names := names_of(given)):
        raise ValueError("'x' must have names, to tell its vectors apart")
    vectors = [
        (name, value)
        for name, value in zip(names, map(as_value, given), strict=True)
        if isinstance(value, Vector) and value.ndim == 1 and not other_attributes(value)
    ]
    if not vectors:
        raise ValueError("at least one vector element is required")
    if len(vectors) < len(given):
        warn("non-vector elements will be ignored")
    shown = dict.fromkeys(name for name, value in vectors if value.size or not as_flag(drop, "drop"))
    levels = {name: code for code, name in enumerate(shown)}
    codes = np.concatenate([np.broadcast_to(levels.get(name, -1), value.size) for name, value in vectors])
    return new_frame([stacked([value for _, value in vectors]), Factor(codes, levels)], ["values", "ind"])


@pure
def unstack(x: Any, form: Any = None) -> Any:
    """Undo `stack`: a column for each group, or a list if their sizes differ. `form` is "values ~ groups".

    >>> unstack(data_frame(y=c(1, 2, 3, 4), g=c("a", "a", "b", "b")))
      a b
    1 1 3
    2 2 4
    """
    frame = as_frame(x)
    sides = frame._names if form is None else [side.strip(" `") for side in str(form).split("~")]
    if len(sides) != 2:
        raise ValueError("'form' must be a formula that names two columns, such as 'values ~ ind'")
    values, groups = (frame[at] for at in numbered_columns(frame, sides, "form"))
    parts = split(values, groups)
    return as_frame(parts) if len(set(map(len, parts))) == 1 and len(parts) > 1 else parts


@pure
def data_matrix(frame: Any, rownames_force: bool | None = None) -> Vector:
    """A data frame as a matrix of numbers. Factors and text become their levels' numbers, from 1.

    >>> data_matrix(data_frame(x=c(0.5, 2), g=c("b", "a")))
           x g
    [1,] 0.5 2
    [2,] 2.0 1
    """
    if not isinstance(value := as_value(frame, "frame"), DataFrame):
        return as_matrix(frame)  # type: ignore[no-any-return]
    columns = [factor_numbers(factor(x) if mode_of(x) == "character" else x) for x in value._values]
    columns = [shaped(+x if mode_of(x) == "logical" else x, x.shape) for x in columns]
    matrix = roomy(frame_cells(new_frame(columns, value._names, value._rows)))
    if rownames_force is None or rownames_force != rownames_force:
        return matrix  # type: ignore[no-any-return]
    rows = value._rows.texts() if as_flag(rownames_force, "rownames_force") else None
    return with_dimnames(matrix, [rows, dimnames_of(matrix)[1]])

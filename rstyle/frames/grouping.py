"""Working group by group: `aggregate`, `by` and `unsplit`."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.frames.columns import own_column, rows_of, stacked
from rstyle.frames.construction import as_frame, grid_positions
from rstyle.frames.subscripts import alike, take_groups, take_rows
from rstyle.iteration.apply_family import each
from rstyle.iteration.simplify import common_length, pooled
from rstyle.language.assignment import r_assign
from rstyle.language.subscripts import r_copy
from rstyle.maths.reductions import sum as sum_
from rstyle.printing.argument_text import argument_text
from rstyle.printing.layouts import console_text
from rstyle.values.atoms import as_value, is_scalar, mode_of
from rstyle.values.attributes import classed, dimlabels_of, dimnames_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Integers, as_count, as_flag
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import method, own_method
from rstyle.values.operators import as_function
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.settings import setting
from rstyle.values.shaping import cells_from, flat, shaped, with_dimnames
from rstyle.values.storage import PYTHON_INT
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.factors import as_factor, cell_members, crossed, grouping_factors
from rstyle.vectors.ordering import stable_order


def cell_numbers(factors: Sequence[Factor]) -> Integers:
    """For each row a number that rises with the last factor first, or -1 if a factor is NA."""
    cells, span = factors[-1].codes, len(factors[-1].levels)
    for group in factors[-2::-1]:
        if span * len(group.levels) >= 2**62:  # only the combinations that occur are numbered
            cells, span = np.where(cells < 0, -1, np.unique(cells, return_inverse=True)[1]), len(cells)
        cells, span = crossed(cells, group.codes, len(group.levels)), span * len(group.levels)
    return cells


def sorted_groups(cells: Integers) -> tuple[Integers, list[slice]]:
    """The rows that belong to a group, in order of their groups, and the stretch that each group fills."""
    rows = stable_order(cells)
    ranked = cells[rows]
    skipped = ranked.searchsorted(0)
    rows, ranked = rows[skipped:], ranked[skipped:]
    edges = [0, *((ranked[1:] != ranked[:-1]).nonzero()[0] + 1).tolist(), len(rows)] if len(rows) else []
    return rows, list(map(slice, edges[:-1], edges[1:]))


def stretches(column: Any, rows: Integers, spans: Sequence[slice]) -> list[Any]:
    """Each group's part of the column. They are views of one copy."""
    ranked = rows_of(column, rows)
    return [rows_of(ranked, span) for span in spans]


def _as_column(results: list[Any], simplify: bool) -> Any:
    """A vector if each result is one value, a matrix if they are equally long, and otherwise a list."""
    if simplify and set(map(type, results)) <= REAL_TYPES:
        column = pooled(results)
        # Python's integers here are counts, as from `length`, and so are R's integers.
        return Vector(np.asarray(column)) if column._type == PYTHON_INT else column
    size = common_length(results) if simplify else None
    if not size or any(isinstance(result, RList) for result in results):
        return RList(results)
    if size == 1:
        return stacked([own_column(flat(as_value(result))) for result in results])
    return with_dimnames(shaped(pooled(results), (size, len(results))).T.copy(), [None, names_of(results[0])])


def aggregate_columns(
    frame: DataFrame, by: RList, summarise: Callable[[Any], Any], simplify: bool = True, drop: bool = True
) -> DataFrame:
    """A row for each combination of the vectors in `by`, with a summary of each of the frame's columns."""
    count, keys = frame._rows.count, [flat(as_value(key, "by")) for key in by]
    if not count or not len(frame):
        raise ValueError("no rows to aggregate")
    if any(len(key) != count for key in keys):
        raise ValueError(f"each element of 'by' must have one value for each of the {count} rows")
    factors = [key if isinstance(key, Factor) else as_factor(key) for key in keys]
    cells = cell_numbers(factors) if factors else np.zeros(count, np.int64)
    rows, spans = sorted_groups(cells)
    leaders = rows[[span.start for span in spans]]
    results = (each(stretches(column, rows, spans), summarise, (), {}) for column in frame._values)
    columns = [_as_column(own, simplify and bool(spans)) for own in results]
    if drop or not factors:
        labels = [own_column(rows_of(key, leaders)) for key in keys]
    else:
        keys = [rows_of(key, leaders) for key in keys]  # the values in rows that are left out make no levels
        factors = list(map(as_factor, keys))
        extents = [len(group.levels) for group in factors]
        origins = np.full(as_count(math.prod(extents), "the number of groups"), -1)
        origins[cell_numbers(factors)] = np.arange(len(leaders))
        columns = [rows_of(column, origins, gaps=True) for column in columns]
        labels = list(map(_at_levels, keys, factors, grid_positions(extents)))
    names = [name or f"Group.{at}" for at, name in enumerate(names_of(by) or [""] * len(by), 1)]
    return new_frame(labels + columns, names + frame._names)


def _at_levels(key: Any, group: Factor, codes: Integers) -> Any:
    """The key's own values for these levels of its factor."""
    if isinstance(key, Factor):
        return key.recoded(codes)
    examples = np.zeros(len(group.levels) + 1, np.intp)
    examples[group.codes] = np.arange(len(key))
    return own_column(rows_of(key, examples[codes]))


@traits(calls={"FUN": "..."})
def aggregate(
    x: Any,
    by: Any = None,
    FUN: Any = None,
    *args: Any,
    simplify: bool = True,
    drop: bool = True,
    nfrequency: float | None = None,
    ndeltat: float | None = None,
    **kwargs: Any,
) -> Any:
    """`FUN` of each column of `x` within each group, as a data frame.

    `by` is a list, dict or frame of vectors that make the groups. Rows where one is NA are left out.
    `drop=False` also gives the combinations that do not occur.

    `x` may also be a formula such as "y ~ a + b". Or it is a time series, and the result is one with
    `nfrequency` values in a unit of time, or one for every `ndeltat` units. `FUN` is then `sum` unless given.

    >>> aggregate(data_frame(y=c(1, 2, 6)), list_(site=c("a", "b", "a")), mean)
      site   y
    1    a 3.5
    2    b 2.0
    """
    function, value = as_function(sum_ if FUN is None else FUN), as_value(x)
    summarise = (lambda part: function(part, *args, **kwargs)) if args or kwargs else function
    if own := own_method("aggregate", x):
        return own(x, by if nfrequency is None else nfrequency, ndeltat, summarise)
    if FUN is None or not (nfrequency is ndeltat is None):
        raise TypeError(
            "aggregate() needs the function 'FUN', and only a series takes 'nfrequency' or 'ndeltat'"
        )
    keys = RList(by) if isinstance(by, list | tuple) and not any(map(is_scalar, by)) else as_value(by, "by")
    if not isinstance(keys, RList):
        raise TypeError("'by' must be a list of vectors: write list_(group=...)")
    frame = new_frame([value], ["x"]) if not isinstance(value, RList) and value.ndim == 1 else as_frame(value)
    return aggregate_columns(frame, keys, summarise, as_flag(simplify, "simplify"), as_flag(drop, "drop"))


@traits(calls={"FUN": "..."}, shows={"INDICES": ""})
def by(data: Any, INDICES: Any, FUN: Any, *args: Any, simplify: bool = True, **kwargs: Any) -> Any:
    """`FUN` of the rows of a data frame, or the elements of a vector, in each level of one or more factors.

    >>> site = c("a", "a")
    >>> by(data_frame(y=c(1, 6)), site, lambda part: mean(part.y))
    site: a
    [1] 3.5
    """
    value, factors = as_value(data, "data"), grouping_factors(INDICES)
    value = as_frame(value) if isinstance(value, RList) or value.ndim > 1 else value
    count = value._rows.count if isinstance(value, DataFrame) else len(value)
    if not len(factors) or any(len(group) != count for group in factors):
        raise ValueError(f"'INDICES' must be a factor, or a list of them, of length {count}")
    members = cell_members(factors, count)
    used = np.array([rows.size > 0 for rows in members], bool)
    groups = [rows for rows in members if rows.size]
    parts = (
        take_groups(value, groups) if isinstance(value, DataFrame) else [rows_of(value, x) for x in groups]
    )
    results = each(parts, FUN, args, kwargs)
    origins, levels = np.where(used, used.cumsum() - 1, -1), [group.levels for group in factors]
    is_one = len(factors) == 1 and not isinstance(as_value(INDICES), RList)
    titles = [argument_text("by", 1, "INDICES")] if is_one else names_of(factors) or [""] * len(factors)
    is_simple = common_length(results) == 1 and not any(isinstance(result, RList) for result in results)
    if as_flag(simplify, "simplify") and is_simple:
        cells = rows_of(pooled(results), origins, gaps=not used.all())
    else:
        cells = cells_from(results[at] if at >= 0 else None for at in origins.tolist())
    if mode_of(cells) == "list" and len(factors) == 1:
        result: Any = RList(cells, levels[0])
    else:
        result = with_dimnames(shaped(cells, list(map(len, levels))), levels)
    return classed(set_attributes(result, {"dimlabels": list(map(str, titles))}), "by")


@method("print", "by")
def _groups_text(x: Any, digits: int | None = None, **options: Any) -> str:
    levels = [names_of(x)] if isinstance(x, RList) else dimnames_of(x)
    cells = x if isinstance(x, RList) else shaped(x, (-1,))
    places = grid_positions([len(names or []) for names in levels])
    blocks = [
        "".join(
            f"{title}: {(names or [])[codes[at]]}\n"
            for title, names, codes in zip(dimlabels_of(x) or [], levels, places, strict=False)
        )
        + console_text(cell, digits, **options)
        for at, cell in enumerate(cells)
    ]
    return f"\n{'-' * int(0.75 * setting('width'))} \n".join(blocks)


@pure
def unsplit(value: Any, f: Any, drop: bool = False) -> Any:
    """Undo `split`: put the vectors or data frames of a list back in the order of the factor `f`.

    >>> print_(unsplit(list_(c(1, 3), 2), c("a", "b", "a")))
    [1] 1 2 3
    """
    parts, factors = [as_value(part) for part in value], grouping_factors(f)
    count = len(factors[0])
    members = [rows for rows in cell_members(factors, count) if rows.size or not as_flag(drop, "drop")]
    sizes = [part._rows.count if isinstance(part, DataFrame) else len(part) for part in parts]
    if len(parts) != len(members) or any(
        n not in (1, len(rows)) for n, rows in zip(sizes, members, strict=True)
    ):
        raise ValueError("'value' must have a part for each group of 'f', as long as that group")
    origins, start = np.full(count, -1), 0
    for rows, size in zip(members, sizes, strict=True):
        origins[rows] = start + np.arange(size)
        start += size
    gaps = bool((origins < 0).any())
    if not isinstance(first := parts[0], DataFrame):
        return rows_of(stacked(list(map(own_column, parts))), origins, gaps)
    columns = [stacked(column) for column in zip(*(part._values for part in parts), strict=True)]
    labels = RowNames(start, np.concatenate([part._rows.labels for part in parts]), may_repeat=True)
    return take_rows(alike(first, columns, first._names, labels), origins, gaps=gaps)


@pure
def set_split(x: Any, f: Any, value: Any, drop: bool = False) -> Any:
    """R's `split(x, f) <- value`: a copy in which each group's elements or rows are those of `value`.

    >>> print_(set_split(c(1, 2, 3), c("a", "b", "a"), list_(0, 9)))
    [1] 0 9 0
    """
    result, parts = r_copy(as_value(x)), list(value)
    is_frame = isinstance(result, DataFrame)
    members = cell_members(grouping_factors(f), result._rows.count if is_frame else len(flat(result)))
    if not parts:
        raise ValueError("'value' must have a part for each group")
    for rows, part in zip(
        (x for x in members if x.size or not as_flag(drop, "drop")), itertools.cycle(parts)
    ):
        result = r_assign(result, rows + 1, *[...] * is_frame, value=part)
    return result

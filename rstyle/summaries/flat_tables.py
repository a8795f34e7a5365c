"""`ftable`: a table of several factors, laid out flat."""

import math
from typing import Any

import numpy as np

from rstyle.frames.construction import as_data_frame, grid_positions
from rstyle.frames.names import numbered_columns
from rstyle.language.code_parts import all_vars
from rstyle.language.formulas import as_formula
from rstyle.matrices.binding import spellings
from rstyle.printing.cells import kind_of, pad, plain_cells, widest
from rstyle.printing.words import words_of
from rstyle.summaries.tables import as_table, table
from rstyle.values.atoms import as_value
from rstyle.values.attributes import (
    attributes_of,
    classed,
    dimlabels_of,
    dimnames_of,
    names_of,
    set_attributes,
)
from rstyle.values.generics import inherits, method
from rstyle.values.keywords import formula_form
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA
from rstyle.values.shaping import shaped, strings_from, with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


@traits(labels="keywords", shows={"...": ""})
def ftable(
    *x: Any,
    exclude: Any = (NA, math.nan),
    row_vars: Any = None,
    col_vars: Any = None,
    dnn: Any = None,
    **named: Any,
) -> Vector:
    """A table, or the table of a frame or of vectors, as a matrix with several factors along each side.

    `row_vars` and `col_vars` are names, or numbers from 1. By default only the last factor is across.
    `exclude` and `dnn` are those of `table`.

    >>> ftable(arm=c("a", "a", "b"), sex=c("f", "m", "m"), cured=c(True, False, True))
            cured FALSE TRUE
    arm sex
    a   f             0    1
        m             1    0
    b   f             0    0
        m             0    1
    """
    only = as_value(x[0]) if len(x) == 1 and not named else None
    if inherits(only, "ftable"):
        counts = _unfolded(only)
    elif isinstance(only, Vector) and (only.ndim > 1 or inherits(only, "table")):
        counts = as_table(only)
        counts.dimlabels = counts.dimlabels if dnn is None else dnn
    else:
        titles: Any = {} if isinstance(only, RList) else {"dnn": spellings("ftable", x, named, 1)}
        titles = titles if dnn is None else {"dnn": dnn}
        counts = table(*x, exclude=exclude, **named, **titles)
    factors = RList(map(strings_from, dimnames_of(counts)), dimlabels_of(counts) or [""] * counts.ndim)  # type: ignore[arg-type]
    down = None if row_vars is None else numbered_columns(factors, row_vars, "row_vars")
    across = None if col_vars is None else numbered_columns(factors, col_vars, "col_vars")
    if across is None:
        across = [counts.ndim - 1] if down is None else [at for at in range(counts.ndim) if at not in down]
    down = [at for at in range(counts.ndim) if at not in across] if down is None else down
    if len({*down, *across}) < len(down + across):
        raise ValueError("a factor cannot be both in 'row_vars' and in 'col_vars', or twice in one")
    others = [at for at in range(counts.ndim) if at not in down + across]
    cells = np.asarray(counts).transpose(down + across + others).sum(tuple(range(-len(others), 0)))
    shape = [math.prod(counts.shape[at] for at in side) for side in (down, across)]
    sides = {"row.vars": factors[np.array(down, int)], "col.vars": factors[np.array(across, int)]}
    return set_attributes(classed(Vector(cells.reshape(shape)), "ftable"), sides)


def _sides(x: Any) -> tuple[RList, RList]:
    return attributes_of(x)["row.vars"], attributes_of(x)["col.vars"]


@formula_form(ftable, "x")
def _by_formula(formula: Any, data: Any) -> Vector:
    """The left side goes across, and the right side down. A dot stands for all the other factors."""
    sides = [words_of(all_vars(side)) for side in as_formula(formula).arguments]
    if len(sides) != 2 or sides == [["."], ["."]]:
        raise ValueError("the formula needs two sides, and a dot on one at most")
    across, down = (None if side == ["."] else side for side in sides)
    if isinstance(data := as_value(data, "data"), RList) and across and down:
        data = data[down + across]
    return ftable(data, row_vars=down, col_vars=across)


@method("as.table", "ftable")
def _unfolded(x: Any) -> Vector:
    down, across = _sides(x)
    levels, titles = [*down, *across], [*(names_of(down) or []), *(names_of(across) or [])]
    return classed(with_dimnames(shaped(x, list(map(len, levels)), "C").copy(), levels, titles), "table")


@method("as.data.frame", "ftable")
def _as_frame(x: Any) -> Any:
    return as_data_frame(_unfolded(x))


def _labels(factors: RList) -> list[list[str]]:
    """For each factor, its level beside each combination, or a blank where that goes on from before."""
    extents = list(map(len, factors))
    places = grid_positions(extents[::-1])[::-1]
    return [
        [
            levels[code] if at % math.prod(extents[axis + 1 :]) == 0 else ""
            for at, code in enumerate(codes.tolist())
        ]
        for axis, (levels, codes) in enumerate(zip(map(words_of, factors), places, strict=True))
    ]


@method("span", "ftable")
def _no_ends(x: Vector, spans: object) -> None:
    raise TypeError("head() and tail() of an ftable are not supported; use as.data.frame() first")


@method("print", "ftable")
def _flat_text(x: Vector, digits: int | None = None, zero_print: str | None = None, **_: Any) -> str:
    (down, across), (rows, width) = _sides(x), x.shape
    counts = np.asarray(x).ravel(order="F")
    texts = plain_cells(kind_of(x), counts, digits)
    if zero_print is not None:
        texts = [
            zero_print if count == 0 else text for count, text in zip(counts.tolist(), texts, strict=True)
        ]
    margin = [
        [""] * len(across) + [name, *labels]
        for name, labels in zip(names_of(down) or [], _labels(down), strict=True)
    ]
    margin.append([*(names_of(across) or []), *[""] * (rows + 1)])
    heads = _labels(across)
    body = [
        [*(labels[at] for labels in heads), "", *texts[at * rows : (at + 1) * rows]] for at in range(width)
    ]
    columns = [
        [pad(text, size, justify) for text in column]
        for side, justify in ((margin, "left"), (body, "right"))
        for column in side
        for size in [widest(column)]
    ]
    return "\n".join(map(" ".join, zip(*columns, strict=True)))

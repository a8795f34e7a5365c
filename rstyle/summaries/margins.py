"""The margins of tables and matrices, and proportions within them."""

import itertools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.maths.totals import total, totals
from rstyle.matrices.shapes import axes_of
from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import classed, dimlabels_of, dimnames_of, names_of
from rstyle.values.coerce import Array, Numbers, as_flag, as_number, as_numbers
from rstyle.values.frame import DataFrame
from rstyle.values.generics import classes_of
from rstyle.values.quiet import quietly
from rstyle.values.recycle import framed
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.vectors.sequences import length

Function = Callable[[Array], Any]


def _axes(array: Array, margin: Any) -> list[int]:
    return axes_of(array, margin, "margin") if length(margin) else []


def _numbers(array: Array, name: str) -> Array:
    return np.asarray(array) if array.dtype.kind == "i" else as_numbers(array, name)


def _totals(array: Array, axes: list[int]) -> Any:
    """The sums over all other axes, which stay with an extent of one."""
    numbers, others = _numbers(array, "x"), [axis for axis in range(array.ndim) if axis not in axes]
    if numbers.dtype.kind == "i" or not numbers.size:
        return numbers.sum(tuple(others), keepdims=True)
    shape = [1 if axis in others else extent for axis, extent in enumerate(array.shape)]
    if not axes:
        return np.full(shape, total(numbers))
    columns = numbers.transpose(*others, *sorted(axes)).reshape(-1, math.prod(shape), order="F")
    return totals(columns, 0).reshape(shape, order="F")


def _relabelled(source: Array, values: Array, dimnames: list[Any], titles: list[str] | None) -> Any:
    return classed(with_dimnames(values, dimnames, titles), *classes_of(source))


@traits("values", of="number")
def marginSums(x: Numbers, margin: Any = None) -> Any:
    """The totals for each level of the margins (1 for rows, 2 for columns, or names), or the grand total.

    >>> print_(marginSums(matrix(c(1, 2, 3, 4), 2), 1))
    [1] 4 6
    """
    array = as_array(x)
    axes = _axes(array, margin)
    sums = np.moveaxis(_totals(array, axes), axes, range(len(axes))).reshape([array.shape[a] for a in axes])
    if not axes:
        return sums[()]
    titles = dimlabels_of(array)
    return _relabelled(
        array, sums, [dimnames_of(array)[a] for a in axes], titles and [titles[a] for a in axes]
    )


@traits("array")
def proportions(x: Numbers, margin: Any = None) -> Any:
    """The entries as shares of the total, or of the total of their row (`margin=1`) or column (2).

    >>> proportions(table(coin=c("H", "T", "H", "H")))
    coin
       H    T
    0.75 0.25
    """
    array = as_array(x)
    shares = quietly(np.divide, _numbers(array, "x"), _totals(array, _axes(array, margin)))
    return framed(shares, x if isinstance(x, DataFrame) else array)


margin_table, prop_table = marginSums, proportions


def _named_functions(functions: Any) -> list[tuple[str, Any]]:
    """A function, or a list or dict of them, as pairs of a name and an entry."""
    if callable(functions):
        functions = [functions]
    if not isinstance(functions, Mapping | RList | list | tuple):
        raise TypeError(f"'FUN' must be a function or a list of functions, not {functions!r}")
    entries = as_value(functions) if isinstance(functions, Mapping | RList) else RList(functions)
    names = names_of(entries) or [""] * len(entries)
    return [(name or getattr(f, "__name__", ""), f) for name, f in zip(names, entries, strict=True)]


@traits("array", calls={"FUN": "..."})
def addmargins(A: Numbers, margin: Any = None, FUN: Any = None, quiet: bool = False) -> Any:
    """The table with a level of totals added to each of the margins, which by default are all of them.

    `FUN` replaces the sum: a function, or a list with a function or a list of functions for each margin.
    With several margins it prints the order in which they are computed, unless `quiet`.

    >>> addmargins(table(coin=c("H", "T", "H", "H")))
    coin
      H   T Sum
      3   1   4
    """
    array = as_array(A, "A")
    axes = list(range(array.ndim)) if margin is None else _axes(array, margin)
    plans = _named_functions({"Sum": np.sum} if FUN is None else FUN)
    if len(plans) not in (1, len(axes)):
        raise ValueError(f"'FUN' must have 1 or {len(axes)} elements, one for each margin, not {len(plans)}")
    values, titles = as_numbers(array, "A"), dimlabels_of(array)
    dimnames = list(dimnames_of(array))
    for axis, (name, plan) in zip(axes, itertools.cycle(plans)):
        functions = [(name, plan)] if callable(plan) else _named_functions(plan)
        added = [np.apply_along_axis(_one_number, axis, values, f) for _, f in functions]
        dimnames[axis] = (dimnames[axis] or [""] * values.shape[axis]) + [name for name, _ in functions]
        values = np.concatenate([values, np.stack(added, axis)], axis)
    if FUN is not None and len(axes) > 1 and not as_flag(quiet, "quiet"):
        print("Margins computed over dimensions\nin the following order:")
        for step, axis in enumerate(axes, start=1):
            print(f"{step}: {titles[axis] if titles else ''}")
    return _relabelled(array, values, dimnames, titles)


def _one_number(line: Array, function: Function) -> float:
    return as_number(function(Vector(line.copy())), "FUN")

"""Python's syntax as functions, which say what an instruction means. `catalogue.py` knows them by name."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from rstyle.iteration.apply_family import apply, items_of, mapply, sapply, tapply, vapply
from rstyle.iteration.functional import do_call
from rstyle.iteration.simplify import simplified
from rstyle.language.assignment import r_assign_field
from rstyle.language.logic import r_both, r_either
from rstyle.language.loops import r_each
from rstyle.language.subscripts import r_copy
from rstyle.matrices.binding import cbind, rbind
from rstyle.matrices.margins import outer, sweep
from rstyle.summaries.tables import table
from rstyle.values.atoms import as_array, as_value, take
from rstyle.values.attributes import dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, roomy, shaped, with_names
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.combine import c
from rstyle.vectors.factors import as_factor, split
from rstyle.vectors.sequences import rep


def _key(*subscripts: Any) -> Any:
    if np.bool_ in map(type, subscripts):  # NumPy before 2.3 warns of it, which only Python's turn may do
        raise TypeError
    return subscripts if len(subscripts) > 1 else subscripts[0]


def part(x: Any, *subscripts: Any) -> Any:
    return x[_key(*subscripts)]


def sliced(x: Any, start: Any, stop: Any) -> Any:
    return x[span(start, stop)]


def with_part(x: Any, value: Any, *subscripts: Any) -> Any:
    x[_key(*subscripts)] = value
    return x


def with_slice(x: Any, value: Any, start: Any, stop: Any) -> Any:
    x[span(start, stop)] = value
    return x


def span(start: Any, stop: Any) -> slice:
    return slice(*_key(start, stop))


def field(x: Any, name: str) -> Any:
    if name not in ("size", "ndim") and not hasattr(x, "_exact"):
        raise TypeError("only a list's fields are sure to be no views")
    return getattr(x, name)


def with_field(x: Any, name: str, value: Any) -> Any:
    return r_assign_field(r_copy(x), name, value)


def has_field(x: Any, name: str) -> bool:
    return RList._exact(x, name) is not None


def unpacked(arguments: Any, key: int | str) -> Any:
    """One of a function's `*args` or `**kwargs`."""
    return arguments[key]


def item(x: Any, turn: int) -> Any:
    """What `sapply` gives its function at a turn, counted from 1."""
    return items_of(x, False)[0][turn - 1]


def line(x: Any, row: Any, column: Any) -> Any:
    """What `apply` gives its function: a row or a column, as the other subscript is `...`."""
    numbers = np.asarray(x)[row - 1, :] if column is ... else np.asarray(x)[:, column - 1]
    names = dimnames_of(x)[column is ...]
    return with_names(new_vector(numbers.copy(), x._type), names)


def _next(remaining: Iterator[Any], *items: Any) -> Any:
    return next(remaining)


def gathered(results: Iterable[Any], by: str, *data: Any) -> Any:
    """What `sapply` or one of its kin makes of its function's results, given its other arguments."""
    if by == "replicate":
        return simplified(list(results), None, "array")
    # A `partial`, since a plain function could be handed to the machine, which may call it twice for an item.
    next_result = functools.partial(_next, iter(results))
    if by == "vapply":
        return vapply(data[1], next_result, data[0])
    if by == "mapply":
        return mapply(next_result, *data)
    function: Any = {"sapply": sapply, "apply": apply, "tapply": tapply}[by]
    return function(*data, next_result)


def joined(items: Any, by: str) -> Any:
    """`do_call` of `c`, `rbind` or `cbind`."""
    if type(items) is not RList or any(type(item) in (Symbol, Call) for item in items):
        raise TypeError("quoted code would be run")
    return do_call({"c": c, "rbind": rbind, "cbind": cbind}[by], items)


def crossed(X: Any, Y: Any, symbol: str) -> Any:
    """`outer` with an operator."""
    return outer(X, Y, symbol)


def swept(x: Any, margin: Any, stats: Any, symbol: str) -> Any:
    """`sweep` with an operator."""
    return sweep(x, margin, stats, symbol)


def first_of_pairs(X: Any, count: int) -> Any:
    """What `outer` gives its function."""
    return rep(shaped(roomy(as_array(X)), (-1,)), count)


def second_of_pairs(Y: Any, count: int) -> Any:
    return rep(shaped(roomy(as_array(Y)), (-1,)), each=count)


def tabulated(values: Any, rows: int, columns: int, X: Any, Y: Any) -> Any:
    """What `outer` makes of its function's result. Only the machine needs the extents."""
    return outer(X, Y, lambda *_: values)


def _check_vectors(*values: Any) -> None:
    if any(type(x) not in (Vector, Factor) or getattr(x, "_type", None) == "list" for x in values):
        raise TypeError("a list holds several factors, and a string may be a formula")


def grouping(index: Any) -> Any:
    """The one factor by which `tapply` or `split` groups."""
    _check_vectors(index)
    return as_factor(index)


def groups(x: Any, factor: Factor) -> Any:
    return split(x, factor)


def members(x: Any, factor: Factor, level: int) -> Any:
    """What `tapply` gives its function for a level, counted from 1."""
    positions = np.flatnonzero(factor.codes == level - 1)
    if len(value := flat(as_value(x))) != factor.size or not positions.size:
        raise ValueError("the function would not be called")
    return take(value, positions)


def counted(titles: str, *factors: Any) -> Any:
    """`table`, which takes its titles from the variables in its call. They come one to a line."""
    _check_vectors(*factors)
    return table(*factors, dnn=titles.split("\n"))


def copy(x: Any) -> Any:
    return x.copy()


def visited(x: Any, turn: int) -> Any:
    """What `for _ in r_each(x)` gives at a turn, counted from 1."""
    return list(r_each(x))[turn - 1]


def both(x: Any, y: Any) -> Any:
    return r_both(x, lambda: y)


def either(x: Any, y: Any) -> Any:
    return r_either(x, lambda: y)

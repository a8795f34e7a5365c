"""Python's syntax as functions, which say what an instruction means. `catalogue.py` knows them by name."""

import functools
from typing import Any

import numpy as np

from rstyle.iteration.apply_family import apply, items_of
from rstyle.iteration.simplify import simplified
from rstyle.language.assignment import r_assign_field
from rstyle.language.logic import r_both, r_either
from rstyle.language.loops import r_each
from rstyle.language.subscripts import r_copy
from rstyle.values.rlist import RList
from rstyle.values.vector import new_vector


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
    return new_vector(numbers.copy(), x._type)


def gathered(results: list[Any], by: str) -> Any:
    """What `sapply`, `replicate` or `apply` makes of its function's results."""
    if by == "apply":
        return apply(np.zeros((len(results), 1)), 1, functools.partial(next, iter(results)))
    return simplified(results, None, "array" if by == "replicate" else True)


def copy(x: Any) -> Any:
    return x.copy()


def visited(x: Any, turn: int) -> Any:
    """What `for _ in r_each(x)` gives at a turn, counted from 1."""
    return list(r_each(x))[turn - 1]


def both(x: Any, y: Any) -> Any:
    return r_both(x, lambda: y)


def either(x: Any, y: Any) -> Any:
    return r_either(x, lambda: y)

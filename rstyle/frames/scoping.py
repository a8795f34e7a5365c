"""Using a frame's columns as variables: `with_`, `within`, `transform` and `subset`.

Where R takes an expression, these take a function, each of whose parameters is given the column of its name.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.frames.assignment import set_column
from rstyle.frames.columns import each_column
from rstyle.frames.construction import as_frame
from rstyle.frames.names import column_names, numbered_columns
from rstyle.frames.subscripts import take_columns, take_rows
from rstyle.language.subscripts import r_copy, r_field, r_index
from rstyle.values.atoms import as_value, mode_of, take
from rstyle.values.attributes import dimnames_of, names_of, unknown_name
from rstyle.values.classes import type_name
from rstyle.values.coerce import BOOL, Array, as_flag
from rstyle.values.frame import DataFrame, copied, new_frame
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.vectors.labels import setNames


def as_columns(data: Any, argument: str) -> RList:
    if not isinstance(value := as_value(data, argument), RList):
        raise TypeError(f"'{argument}' must be a data frame or a list")
    return value


def _evaluated(expr: Any, data: RList) -> Any:
    """The function's result on the columns that it names. Anything but a function is its own result."""
    if not callable(expr):
        return expr
    given = {}
    for name, parameter in inspect.signature(expr).parameters.items():
        if (position := data._find(name)) is not None:
            given[name] = data[position]
        elif parameter.default is parameter.empty:
            raise ValueError(
                f"a parameter stands for the column of its name, and {unknown_name(name, names_of(data))}"
            )
    return expr(**given)


@traits(calls={"expr": "..."}, visible="as called")
def with_(data: Any, expr: Callable[..., Any]) -> Any:
    """Call a function on the columns, or the elements of a list, that its parameters name.

    >>> print_(with_(data_frame(mass=c(60, 80), height=c(1.5, 2)), lambda mass, height: mass / height**2))
    [1] 26.66667 20.00000
    """
    return _evaluated(expr, as_columns(data, "data"))


@traits(calls={"otherwise": ""})
def r_column(data: Any, name: str, otherwise: Callable[[], Any] | None = None) -> Any:
    """What a name means within R's `with`: the column, or if there is none, what `otherwise` gives.

    >>> print_(r_column(data_frame(x=1), "k", lambda: 5))
    [1] 5
    """
    if type_name(data) == "environment" and (found := r_field(data, name)) is not None:
        return found
    value = as_value(data)
    if isinstance(value, RList) and (position := value._exact(name)) is not None:
        return value[position]
    return fallback(name, otherwise)


def fallback(name: str, otherwise: Callable[[], Any] | None) -> Any:
    if otherwise is None:
        raise ValueError(f"object {name!r} not found")
    return otherwise()


@traits(calls={"otherwise": ""})
def r_column_number(data: Any, name: str, otherwise: Callable[[], Any] | None = None) -> Any:
    """What a name means in the `select` of R's `subset`: the column's number, from 1.

    >>> r_column_number(data_frame(x=1, y=2), "y")
    2
    """
    value = as_value(data)
    names = (names_of(value) if isinstance(value, RList) else dimnames_of(value)[-1]) or []
    return names.index(name) + 1 if name in names else fallback(name, otherwise)


def _change(data: RList, name: str, value: Any) -> None:
    position = data._find(name)
    if isinstance(data, DataFrame):
        set_column(data, name if position is None else position, value)
    elif value is not None:
        data[name] = r_copy(value)
    elif position is not None:
        del data[position]


@traits(calls={"expr": "..."})
def within(data: Any, expr: Callable[..., Any]) -> Any:
    """A copy with the columns that a function gives, in a dict or list. None removes one.

    The function's parameters name the columns that it needs. As in R, new columns come last first.

    >>> within(data_frame(g=c(500, 1500)), lambda g: {"kg": g / 1000, "g": None})
       kg
    1 0.5
    2 1.5
    """
    result = r_copy(as_columns(data, "data"))
    changes = as_columns(_evaluated(expr, result), "the result of expr")
    for name, value in reversed(list(zip(names_of(changes) or [], changes, strict=True))):
        _change(result, name, value)
    return result


@traits(labels="keywords")
def transform(_data: Any, /, **columns: Any) -> DataFrame:
    """A copy with columns added or replaced. Each is a vector, None, or a function of the columns it names.

    >>> transform(data_frame(g=c(500, 1500)), kg=lambda g: g / 1000)
         g  kg
    1  500 0.5
    2 1500 1.5
    """
    frame = as_frame(_data)
    result, shared = RList.__copy__(frame), set(map(id, frame._values))
    for name, expr in columns.items():
        _change(result, str(name), _evaluated(expr, frame))
    # Only now are the columns copied, so that none is copied just to be replaced.
    result._values[:] = each_column(
        lambda column: copied(column) if id(column) in shared else column, result._values, frame._rows.count
    )
    names = column_names(result._names) if len(result) > len(frame) else result._names
    result = new_frame(result._values, names, result._rows)  # as in R, any other class is dropped
    if isinstance(_data, Vector) and _data.ndim == 1 and len(frame) == 1:
        return setNames(result, ["_data", *result._names[1:]])  # type: ignore[no-any-return]
    return result


def _true_positions(condition: Any, count: int) -> Array:
    if type(condition) is Vector and condition.dtype is BOOL and condition.shape == (count,):
        return np.asarray(condition).nonzero()[0]
    if mode_of(flags := flat(as_value(condition, "subset"))) != "logical":
        raise TypeError(f"'subset' must be logical, such as `d.x > 0`, and not {mode_of(flags)}")
    if len(flags) > max(count, 1):
        raise ValueError(f"'subset' has {len(flags)} values, for {count} rows")
    truths = np.asarray(flags) == 1
    return (truths if len(truths) == count else np.resize(truths, count)).nonzero()[0]


def _selected(select: Any, columns: RList) -> list[int]:
    if callable(select):
        select = _evaluated(select, RList(range(1, len(columns) + 1), names_of(columns)))
    return numbered_columns(columns, select, "select")


@pure
def subset(x: Any, subset: Any = ..., select: Any = ..., drop: bool = False) -> Any:
    """The rows, or elements, where a condition is true and not NA, in the columns that `select` gives.

    `subset` may be a function of the columns that it names. `select` holds names, or numbers from 1 as in R,
    where negative ones leave out; a function is given the numbers of the columns that it names.

    >>> d = data_frame(id=c(1, 2, 3), dose=c(0.5, NA, 2))
    >>> subset(d, d.dose > 1, select="id")
      id
    3  3
    """
    value, drop = as_value(x), as_flag(drop, "drop")
    if isinstance(value, DataFrame):
        columns = None if select is ... else _selected(select, value)
        if subset is ...:
            part = value.__copy__() if columns is None else take_columns(value, columns)
        else:
            rows = _true_positions(_evaluated(subset, value), value._rows.count)
            part = take_rows(value, rows, columns, may_repeat=False)
        return r_index(part, ..., ..., drop=True) if drop else part
    rows = np.arange(len(value)) if subset is ... else _true_positions(subset, len(value))
    if isinstance(value, Vector) and value.ndim == 2:
        across = (
            ... if select is ... else np.array(_selected(select, RList(value.T, dimnames_of(value)[1]))) + 1
        )
        return r_index(value, rows + 1, across, drop=drop)
    if select is not ...:
        raise TypeError("'select' is for a data frame or a matrix")
    return take(value, rows)

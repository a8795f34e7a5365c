"""Using a frame's columns as variables: `with_`, `within`, `transform`, `subset` and `attach`.

Where R takes an expression, these take a function, each of whose parameters is given the column of its name.
"""

import builtins
import inspect
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.frames.assignment import set_column
from rstyle.frames.construction import as_frame
from rstyle.frames.names import column_names, numbered_columns
from rstyle.frames.subscripts import take_columns, take_rows
from rstyle.language.conditions import message
from rstyle.language.subscripts import r_copy, r_index
from rstyle.printing.argument_text import argument_text
from rstyle.values.atoms import as_value, mode_of, take
from rstyle.values.attributes import dimnames_of, names_of, unknown_name
from rstyle.values.coerce import BOOL, Array, as_flag
from rstyle.values.conditions import is_ours
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


def _as_list(data: Any, argument: str) -> RList:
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


@traits(effects=True, refused="a translation does not look among the columns; write d$x for x")
def with_(data: Any, expr: Callable[..., Any]) -> Any:
    """Call a function on the columns, or the elements of a list, that its parameters name.

    >>> print_(with_(data_frame(mass=c(60, 80), height=c(1.5, 2)), lambda mass, height: mass / height**2))
    [1] 26.66667 20.00000
    """
    return _evaluated(expr, _as_list(data, "data"))


def _change(data: RList, name: str, value: Any) -> None:
    position = data._find(name)
    if isinstance(data, DataFrame):
        set_column(data, name if position is None else position, value)
    elif value is not None:
        data[name] = r_copy(value)
    elif position is not None:
        del data[position]


@traits(effects=True, refused="a translation does not look among the columns; write d$x for x")
def within(data: Any, expr: Callable[..., Any]) -> Any:
    """A copy with the columns that a function gives, in a dict or list. None removes one.

    The function's parameters name the columns that it needs. As in R, new columns come last first.

    >>> within(data_frame(g=c(500, 1500)), lambda g: {"kg": g / 1000, "g": None})
       kg
    1 0.5
    2 1.5
    """
    result = r_copy(_as_list(data, "data"))
    changes = _as_list(_evaluated(expr, result), "the result of expr")
    for name, value in reversed(list(zip(names_of(changes) or [], changes, strict=True))):
        _change(result, name, value)
    return result


def transform(_data: Any, /, **columns: Any) -> DataFrame:
    """A copy with columns added or replaced. Each is a vector, None, or a function of the columns it names.

    >>> transform(data_frame(g=c(500, 1500)), kg=lambda g: g / 1000)
         g  kg
    1  500 0.5
    2 1500 1.5
    """
    frame = as_frame(_data)
    result = frame.__copy__()
    for name, expr in columns.items():
        _change(result, name, _evaluated(expr, frame))
    if len(result) > len(frame):
        result._names[:] = column_names(result._names)
    return result


def _true_positions(condition: Any, count: int) -> Array:
    if type(condition) is Vector and condition.dtype is BOOL and condition.shape == (count,):
        return np.asarray(condition).nonzero()[0]
    if mode_of(flags := flat(as_value(condition, "subset"))) != "logical":
        raise TypeError(f"'subset' must be logical, not {mode_of(flags)}")
    if len(flags) > max(count, 1):
        raise ValueError(f"'subset' has {len(flags)} values, for {count} rows")
    truths = np.asarray(flags) == 1
    return (truths if len(truths) == count else np.resize(truths, count)).nonzero()[0]  # type: ignore[no-any-return]


def _selected(select: Any, columns: RList) -> list[int]:
    if callable(select):
        select = _evaluated(select, RList(range(1, len(columns) + 1), names_of(columns)))
    return numbered_columns(columns, select, "select")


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


ATTACHED: list[tuple[str, object, RList, dict[str, Any]]] = []
"""For each `attach`, the latest first: its name, the value, a copy, and the variables that it joined."""


def _users_variables() -> dict[str, Any]:
    frame = sys._getframe()
    while frame.f_back and is_ours(frame):
        frame = frame.f_back
    return frame.f_globals


def _variables(data: RList) -> dict[str, Any]:
    return {
        name.replace(".", "_"): value for name, value in zip(names_of(data) or [], data, strict=True) if name
    }


def _withdraw() -> None:
    for _, _, copy, scope in ATTACHED:
        for name, value in _variables(copy).items():
            if name in scope and scope[name] is value:
                del scope[name]


def _offer() -> None:
    for _, _, copy, scope in ATTACHED:
        for name, value in _variables(copy).items():
            if name not in vars(builtins):
                scope.setdefault(name, value)


@traits(effects=True, visible=False)
def attach(what: Any, *, name: str | None = None, warn_conflicts: bool = True) -> None:
    """Make copies of the columns global variables, until `detach`. A name that is in use is left alone.

    >>> d = data_frame(dose=c(1, 2)); attach(d)
    >>> print_(mean(dose)); detach(d)
    [1] 1.5
    """
    copy, scope = r_copy(_as_list(what, "what")), _users_variables()
    _withdraw()
    masked = [variable for variable in _variables(copy) if variable in scope or variable in vars(builtins)]
    if masked and as_flag(warn_conflicts, "warn_conflicts"):
        message(f"These names are in use, and keep their meaning: {', '.join(masked)}")
    ATTACHED.insert(0, (name or str(argument_text("attach", 0, "what")), what, copy, scope))
    _offer()


@traits(effects=True, visible=False)
def detach(name: Any = None) -> None:
    """Undo the `attach` of a frame, given as itself or by its name, or else the latest.

    >>> d = data_frame(dose=c(1, 2)); attach(d); detach(d)
    >>> "dose" in globals()
    False
    """
    text = name if isinstance(name, str) else str(argument_text("detach", 0, "name"))
    found = [at for at, entry in enumerate(ATTACHED) if name is None or entry[0] == text or entry[1] is name]
    if not found:
        raise ValueError("nothing is attached" if name is None else f"{text} is not attached")
    _withdraw()
    del ATTACHED[found[0]]
    _offer()

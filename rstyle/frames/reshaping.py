"""`reshape`: between a row for each subject ("wide") and a row for each measurement ("long")."""

import re
from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.assignment import store
from rstyle.frames.columns import own_column, rows_of, stacked
from rstyle.frames.construction import as_frame
from rstyle.frames.names import as_row_names, numbered_columns
from rstyle.frames.subscripts import take_columns, take_rows
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, is_scalar, missing
from rstyle.values.attributes import attributes_of, names_of, set_attributes
from rstyle.values.coerce import Integers, as_choice
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import Vector
from rstyle.vectors.sets import first_positions, first_rows


class _Default(str):
    """It can be told from the same word given by the caller, which asks for a fresh reshape."""


_TIME, _ID = _Default("time"), _Default("id")
_RECORDS = {"long": "reshapeWide", "wide": "reshapeLong"}
"""For each direction, the attribute in which the opposite one left what is needed to undo it."""


class _Plan(NamedTuple):
    varying: list[list[str]] | None
    """For each measured variable, its column at each time."""
    v_names: list[str] | None
    timevar: str
    idvar: list[str]
    times: Any


@pure
def reshape(
    data: Any,
    varying: Any = None,
    v_names: Any = None,
    timevar: str = _TIME,
    idvar: Any = _ID,
    ids: Any = None,
    times: Any = None,
    drop: Any = None,
    direction: str | None = None,
    new_row_names: Any = None,
    sep: str = ".",
    split: Any = None,
) -> DataFrame:
    """Turn repeated measurements from columns into rows (`direction="long"`), or back ("wide").

    `varying` gives the wide columns, by name or number from 1: a list with a vector for each of `v_names`,
    or one vector of names such as "x.1", which are split at `sep`. With `data` alone, a reshape is undone.

    >>> reshape(data_frame(id=c(1, 2), x_1=c(5, 6), x_2=c(7, 8)), c("x_1", "x_2"), direction="long", sep="_")
        id time x
    1.1  1    1 5
    2.1  2    1 6
    1.2  1    2 7
    2.2  2    2 8
    """
    frame = as_frame(data)
    if direction is None:
        direction = next((way for way, name in _RECORDS.items() if name in attributes_of(frame)), None)
    direction = as_choice(direction, "direction", ["long", "wide"])
    record: Any = attributes_of(frame).get(_RECORDS[direction])
    is_undone = record is not None and varying is None and timevar is _TIME and idvar is _ID
    if is_undone and (v_names is None or words_of(v_names) == words_of(record.v_names)):
        varying, v_names, idvar, timevar = record.varying, record.v_names, record.idvar, str(record.timevar)
        times = record.times if direction == "long" else None
    variables = None if v_names is None else words_of(v_names)
    if varying is not None:
        varying = _wide_names(frame if direction == "long" else None, varying)
    if varying and isinstance(varying[0], str):
        if variables is None and direction == "long":
            varying, variables, guessed = _guess(varying, sep, split)
            times = guessed if times is None else times
        else:
            varying = [varying[at :: len(variables or [""])] for at in range(len(variables or [""]))]
    if varying and len(set(map(len, varying))) > 1:
        raise ValueError("'varying' arguments must be the same length")
    if drop is not None:
        gone = numbered_columns(frame, drop, "drop")
        frame = take_columns(frame, [at for at in range(len(frame)) if at not in gone])
    plan = _Plan(varying, variables, str(timevar), words_of(idvar), times)
    result = (
        _long(frame, plan, ids, new_row_names is None) if direction == "long" else _wide(frame, plan, sep)
    )
    if new_row_names is None:
        return result
    return set_attributes(result, {"row.names": as_row_names(new_row_names, result._rows.count)})


def _wide_names(frame: DataFrame | None, varying: Any) -> list[Any]:
    """One list of names, or one for each variable. If there is a frame, they must be among its columns."""

    def names(part: Any) -> list[str]:
        if frame is None:
            return words_of(part)
        return [frame._names[at] for at in numbered_columns(frame, part, "varying")]

    is_nested = isinstance(varying, list | tuple) and not any(map(is_scalar, varying))
    value = RList(varying) if is_nested else as_value(varying, "varying")
    return list(map(names, value)) if isinstance(value, RList) or value.ndim == 2 else names(value)


def _guess(names: list[str], sep: str, split: Any) -> tuple[list[list[str]], list[str], Any]:
    """The columns of each variable, the variables and the times, from names such as "x.1"."""
    rule = as_value(split or {"regexp": sep or "[A-Za-z][0-9]", "include": not sep, "fixed": bool(sep)})
    given = dict(zip(names_of(rule) or [], rule, strict=True))
    pattern = re.escape(str(given["regexp"])) if given.get("fixed") else str(given["regexp"])
    columns: dict[str, list[str]] = {}
    texts: dict[str, None] = {}
    for name in names:
        found = list(re.finditer(pattern, name))
        if not found or (len(found) > 1 and not given.get("include")):
            raise ValueError(f"failed to guess a variable and a time from {name!r}: give 'sep' or 'v_names'")
        end, start = (found[0].start() + 1,) * 2 if given.get("include") else found[0].span()
        columns.setdefault(name[:end], []).append(name)
        texts[name[start:]] = None
    try:
        times = Vector([float(text) for text in texts])
    except ValueError:
        times = strings_from(list(texts))
    return list(columns.values()), list(columns), times


def _set(frame: DataFrame, name: str, column: Any) -> None:
    store(frame, name if (position := frame._exact(name)) is None else position, column)


def _long(frame: DataFrame, plan: _Plan, ids: Any, names_rows: bool) -> DataFrame:
    if not plan.varying:
        raise ValueError("'varying' must give the columns that hold the repeated measurements")
    count, repeats = frame._rows.count, len(plan.varying[0])
    variables = plan.v_names or [columns[0] for columns in plan.varying]
    times = own_column(np.arange(1, repeats + 1) if plan.times is None else plan.times)
    if len(variables) != len(plan.varying) or len(times) != repeats:
        raise ValueError(
            f"'varying' has {len(plan.varying)} variables at {repeats} times: 'v_names' or 'times' differs"
        )
    is_new = ids is not None or any(name not in frame for name in plan.idvar)
    if is_new and len(plan.idvar) > 1:
        raise ValueError(f"'idvar' must name columns of the data, not {plan.idvar}")
    keys = (
        [own_column(np.arange(1, count + 1) if ids is None else ids)]
        if is_new
        else [frame[x] for x in plan.idvar]
    )
    if len(keys[0]) != count or (names_rows and (first_rows(keys) != np.arange(count)).any()):
        raise ValueError("'idvar' or 'ids' must identify each row of the wide data")
    rows, measured = (
        np.tile(np.arange(count), repeats),
        {name for columns in plan.varying for name in columns},
    )
    result = take_rows(frame, rows, [at for at, name in enumerate(frame._names) if name not in measured])
    _set(result, plan.timevar, rows_of(times, np.arange(repeats).repeat(count)))
    for variable, columns in zip(variables, plan.varying, strict=True):
        _set(result, variable, stacked([frame[name] for name in columns]))
    if is_new:
        _set(result, plan.idvar[0], rows_of(keys[0], rows))
    subjects = list(map(".".join, zip(*map(words_of, keys), strict=True))) if names_rows else []
    labels = RowNames.of([f"{subject}.{time}" for time in words_of(times) for subject in subjects], True)
    record = {
        "varying": RList(map(strings_from, plan.varying), variables),
        "v.names": strings_from(variables),
    }
    return set_attributes(
        result,
        {"row.names": labels, "reshapeLong": _record(record, plan)}
        if names_rows
        else {"reshapeLong": _record(record, plan)},
    )


def _record(entries: dict[str, Any], plan: _Plan) -> RList:
    entries |= {"idvar": strings_from(plan.idvar), "timevar": plan.timevar}
    return RList(entries.values(), list(entries))


def _numbered(firsts: Integers) -> tuple[Integers, Integers]:
    """The positions that are the first of their kind, and each element's place among them."""
    is_first = firsts == np.arange(len(firsts))
    return is_first.nonzero()[0], (is_first.cumsum() - 1)[firsts]


def _wide(frame: DataFrame, plan: _Plan, sep: str) -> DataFrame:
    (clock,), keys = (
        numbered_columns(frame, plan.timevar, "timevar"),
        numbered_columns(frame, plan.idvar, "idvar"),
    )
    measured = [at for at in range(len(frame)) if at != clock and at not in keys]
    measured = measured if plan.v_names is None else numbered_columns(frame, plan.v_names, "v_names")
    constant = [at for at in range(len(frame)) if at != clock and at not in measured]
    subjects, subject_of = _numbered(first_rows([frame[at] for at in keys]))
    moments, moment_of = _numbered(first_positions(frame[clock]))
    if missing(frame[clock]).any():
        warn("there are records with missing times, which will be dropped")
    firsts = {frame._names[at]: first_rows([frame[at]]) for at in constant if at not in keys}
    if changing := [name for name, own in firsts.items() if (own != own[subjects][subject_of]).any()]:
        warn(f"some constant variables ({','.join(changing)}) are really varying")
    sources = np.full((len(moments), len(subjects)), -1)
    sources[moment_of[::-1], subject_of[::-1]] = np.arange(frame._rows.count)[::-1]  # so that the first stays
    if np.count_nonzero(sources >= 0) < frame._rows.count:
        warn("multiple rows match for a subject and a time: first taken")
    times, variables = rows_of(frame[clock], moments), [frame._names[at] for at in measured]
    sources[missing(times)] = -1
    varying = plan.varying or [[f"{name}{sep}{time}" for time in words_of(times)] for name in variables]
    if len(varying) != len(variables) or any(len(names) != len(moments) for names in varying):
        raise ValueError(f"'varying' must name {len(variables)} variables at {len(moments)} times")
    result = take_rows(frame, subjects, constant, may_repeat=False)
    for moment, rows in enumerate(sources):
        for at, names in zip(measured, varying, strict=True):
            _set(result, names[moment], rows_of(frame[at], rows, gaps=bool((rows < 0).any())))
    matrix = with_dimnames(
        Vector(np.array(varying, object).reshape(len(variables), len(moments))), [variables, None]
    )
    record = {"v.names": plan.v_names and strings_from(variables), "times": times, "varying": matrix}
    return set_attributes(result, {"reshapeWide": _record(record, plan)})

"""Model frames: the variables of a formula, evaluated, as the columns of a data frame."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.columns import own_column
from rstyle.frames.construction import as_frame
from rstyle.frames.learning import learn
from rstyle.frames.missing import na_omit
from rstyle.frames.subscripts import take_rows
from rstyle.language.evaluator import evaluate
from rstyle.language.expressions import as_code
from rstyle.language.formulas import Formula, as_formula, read_formula
from rstyle.language.lookup import NotFound, Scope, as_table
from rstyle.language.subscripts import r_index
from rstyle.language.terms import Expansion, Terms, expand
from rstyle.values.atoms import as_value, missing, mode_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Integers
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.vector import Vector
from rstyle.vectors.factors import factor

_CODE = (str, Call, Symbol)


class Model(NamedTuple):
    """A model frame, with what went into it."""

    formula: Formula
    expansion: Expansion
    frame: DataFrame
    rows: Integers | None
    """The positions that `subset` chose, if it was given. -1 stands for NA."""
    total: int
    """How many rows there were before that."""
    for_new_data: list[Any]

    @property
    def terms(self) -> Terms:
        terms = Terms(self.formula, self.expansion)
        terms.for_new_data = self.for_new_data
        return terms

    @property
    def names(self) -> list[str]:
        return self.frame._names

    @property
    def columns(self) -> list[Any]:
        return self.frame._values

    def require(self, form: str, response: bool, variables: int | None = None) -> None:
        """Raise unless the formula has a left side or none, as asked, and so many variables on its right."""
        if (self.formula.left is not None) != response or variables not in (None, len(self.names) - response):
            raise ValueError(f"the formula must have the form {form}, and not {str(self.formula)[:60]!r}")


def as_data(data: Any, name: str = "data") -> RList | None:
    """`data` as a list or a data frame. A matrix or a table becomes a frame."""
    if data is None or isinstance(data, RList):
        return data
    if isinstance(value := as_value(data, name), RList):
        return value
    if np.ndim(value) < 2 and not inherits(value, "table"):
        raise TypeError(f"'{name}' must be a data frame, a list or a dict")
    return as_frame(value)


def _value(code: Any, scope: Scope, columns: list[str] | None) -> Any:
    if type(code) is Symbol and type(column := scope.tables[0].get(code.name)) in (Vector, Factor):
        return column
    try:
        value = scope.find(code.name) if isinstance(code, Symbol) else evaluate(code, scope)
        if callable(value) and isinstance(code, Symbol):  # `df` or `length`, which only a function has
            raise NotFound(f"object {code.name!r} not found")
    except NotFound as error:
        where = "; is 'data' missing?" if columns is None else f"; the columns of 'data' are {columns[:20]}"
        raise ValueError(f"{error}{where}") from None
    return value


def _column(value: Any, name: str) -> Any:
    if type(value) in (Vector, Factor):
        return value
    if value is None or not isinstance(column := as_value(value, name), Vector | Factor):
        raise TypeError(f"{name!r} in the formula must be a vector, a factor or a matrix")
    return column


def _row_names(data: RList | None, first: Any, count: int) -> RowNames:
    if isinstance(data, DataFrame) and (first is None or data._rows.count == count):
        return data._rows
    names = None if first is None else dimnames_of(first)[0]
    return RowNames.of(names, may_repeat=True) if names else RowNames(count)


def in_data(argument: Any, scope: Scope, columns: list[str] | None) -> Any:
    """The value of an argument that may be R code: a string, quoted code or a one-sided formula."""
    if isinstance(argument, Formula):
        argument, scope = argument.right, Scope((scope.tables[0], *argument.scope.tables))
    return _value(as_code(argument), scope, columns) if isinstance(argument, _CODE) else argument


def chosen_rows(subset: Any, frame: DataFrame, is_code: bool) -> Integers:
    """Code in R's syntax counts rows from 1, and a value from Python counts them from 0."""
    numbers = Vector(np.arange(frame._rows.count))
    if mode_of(as_value(subset, "subset")) == "character":
        numbers = Vector(np.asarray(numbers), frame._rows.texts())
    chosen = np.array(r_index(numbers, subset) if is_code else numbers[subset], float, ndmin=1)
    return np.array(np.nan_to_num(chosen, nan=-1), np.int64)


def _has_missing(column: Any) -> bool:
    if type(column) is Vector and column.dtype.kind == "f" and column.size:
        numbers = np.asarray(column)
        return math.isnan(numbers.item(numbers.argmax()))  # NaN counts as the largest
    return bool(np.count_nonzero(missing(column)))


def _complete(frame: DataFrame, na_action: Any, scope: Scope) -> DataFrame:
    action = scope.find(na_action, function=True) if isinstance(na_action, str) else na_action
    if action is None or not any(map(_has_missing, frame._values)):
        return frame
    if not callable(action) or not isinstance(result := action(frame), DataFrame):
        raise TypeError("'na_action' must be a function such as na_omit, na_pass or na_fail")
    return result


def build_model(
    formula: Any,
    data: Any,
    subset: Any = None,
    na_action: Any = na_omit,
    extras: Mapping[str, Any] | None = None,
    copies: bool = True,
) -> Model:
    """Evaluate a formula's variables. `extras`, such as weights, become further columns, named in brackets.

    Without `copies`, the columns may be the user's own, and must be neither changed nor kept.
    """
    if isinstance(formula, DataFrame):  # its first column against the others
        formula, data = as_formula(formula), formula if data is None else data
    formula = read_formula(formula)
    data = data if inherits(data, "environment") else as_data(data)
    scope = Scope((as_table(data, "data"), *formula.scope.tables))
    known = None if data is None else data_names(data)
    expansion = expand(formula, known)
    names, code = expansion.names[:], getattr(formula, "for_new_data", expansion.variables)
    lessons = [learn(each, lambda part: _value(part, scope, known)) for each in code]
    values = [_column(value, name) for name, (value, _) in zip(names, lessons, strict=True)]
    learnt = [for_new_data for _, for_new_data in lessons]
    for name, extra in (extras or {}).items():
        if extra is not None and (value := in_data(extra, scope, known)) is not None:
            names.append(f"({name})")
            values.append(_column(value, name))
    count = len(values[0]) if values else data._rows.count if isinstance(data, DataFrame) else 0
    for name, value in zip(names, values, strict=True):
        if len(value) != count:
            raise ValueError(
                f"variable lengths differ: {names[0]!r} has {count}, and {name!r} has {len(value)}"
            )
    row_names = _row_names(data, values[0] if values else None, count)
    frame: Any = new_frame(list(map(own_column, values)) if copies else values, names, row_names)
    rows = None
    if subset is not None and (chosen := in_data(subset, scope, known)) is not None:
        rows = chosen_rows(chosen, frame, isinstance(subset, _CODE))
        frame = take_rows(frame, rows, gaps=bool((rows < 0).any()))
    return Model(formula, expansion, _complete(frame, na_action, scope), rows, count, learnt)


def data_names(data: Any) -> list[str]:
    return [name for name in data._attributes.get("names") or [] if name]


def without_unused_levels(column: Any) -> Any:
    if (
        not isinstance(column, Factor)
        or np.bincount(column.codes + 1, minlength=len(column.levels) + 1)[1:].all()
    ):
        return column
    if "contrasts" in column._attributes:
        warn("contrasts dropped from a factor due to missing levels")
    return factor(column)

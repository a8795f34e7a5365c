"""Model frames: the variables of a formula, evaluated, as the columns of a data frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.columns import own_column
from rstyle.frames.construction import as_frame
from rstyle.frames.missing import na_omit
from rstyle.frames.subscripts import take_rows
from rstyle.language.evaluator import evaluate
from rstyle.language.expressions import as_code
from rstyle.language.formulas import Formula, read_formula
from rstyle.language.lookup import NotFound, Scope, as_table
from rstyle.language.subscripts import r_index
from rstyle.language.writing import source_text
from rstyle.values.atoms import as_value, missing, mode_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Integers, as_flag
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits
from rstyle.values.quoted import Call, Symbol, is_call_of, is_named, walk_code
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector
from rstyle.vectors.factors import factor

_JOINING = ("+", "-", "*", ":", "/", "%in%", "(")


class Model(NamedTuple):
    """A model frame, with what went into it."""

    formula: Formula
    frame: DataFrame
    rows: Integers | None
    """The positions that `subset` chose, if it was given. -1 stands for NA."""
    total: int
    """How many rows there were before that."""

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


def label_of(variable: Any) -> str:
    return variable.name if isinstance(variable, Symbol) else source_text(variable)


def variables_in(side: Any) -> Iterator[Any]:
    """The names and calls that one side joins with its operators: `a * log(b) - 1` has `a` and `log(b)`."""
    pending = [side]
    while pending:
        term = pending.pop()
        if is_call_of(term, *_JOINING):
            pending += reversed(term.arguments)
        elif is_call_of(term, "^"):
            if not isinstance(power := term.arguments[-1], float | np.integer) or not power >= 1:
                raise ValueError(f"invalid power in a formula; write I({source_text(term)}) for arithmetic")
            pending.append(term.arguments[0])
        elif isinstance(term, Symbol | Call):
            yield term
        elif isinstance(term, str) or term not in (0, 1, None):
            raise ValueError(
                f"{source_text(term)} is not a term; in a formula, put arithmetic in I() and names in ``"
            )


def _variables(formula: Formula, columns: list[str] | None) -> dict[str, Any]:
    """The response, then each variable on the right once. A dot is all the columns that the left lacks."""
    found = {} if formula.left is None else {label_of(formula.left): formula.left}
    for variable in variables_in(formula.right):
        if not is_named(variable, "."):
            found.setdefault(label_of(variable), variable)
            continue
        if columns is None:
            raise ValueError("a '.' in a formula stands for the columns of 'data', which is not given")
        used = {part.name for part in walk_code(formula.left) if isinstance(part, Symbol)}
        found |= {name: Symbol(name) for name in columns if name not in used}
    return found


def as_data(data: Any) -> RList | None:
    """`data` as a list or a data frame. A matrix or a table becomes a frame."""
    if data is None or isinstance(data, RList):
        return data
    if isinstance(value := as_value(data, "data"), RList):
        return value
    if np.ndim(value) < 2 and not inherits(value, "table"):
        raise TypeError("'data' must be a data frame, a list or a dict")
    return as_frame(value)


def _value(code: Any, scope: Scope, columns: list[str] | None) -> Any:
    try:
        value = evaluate(code, scope)
        if callable(value) and isinstance(code, Symbol):  # `df` or `length`, which only a function has
            raise NotFound(f"object {code.name!r} not found")
    except NotFound as error:
        where = "; is 'data' missing?" if columns is None else f"; the columns of 'data' are {columns[:20]}"
        raise ValueError(f"{error}{where}") from None
    return value


def _column(value: Any, name: str) -> Any:
    if value is None or not isinstance(column := as_value(value, name), Vector | Factor):
        raise TypeError(f"{name!r} in the formula must be a vector, a factor or a matrix")
    return column


def _row_names(data: RList | None, first: Any, count: int) -> RowNames:
    if isinstance(data, DataFrame) and (first is None or data._rows.count == count):
        return data._rows
    names = None if first is None else dimnames_of(first)[0]
    return RowNames.of(names, may_repeat=True) if names else RowNames(count)


def _chosen_rows(subset: Any, frame: DataFrame, scope: Scope, table: dict[str, Any]) -> Integers:
    """Code in R's syntax counts rows from 1, and a value from Python counts them from 0."""
    numbers = Vector(np.arange(frame._rows.count))
    if is_code := isinstance(subset, str | Call | Symbol):
        if isinstance(subset, Formula):
            subset, scope = subset.right, Scope((table, *subset.scope.tables))
        subset = _value(as_code(subset), scope, [*reversed(table)] or None)
    if subset is None:
        return np.asarray(numbers)
    if mode_of(as_value(subset, "subset")) == "character":
        numbers = Vector(np.asarray(numbers), frame._rows.texts())
    chosen = np.array(r_index(numbers, subset) if is_code else numbers[subset], float, ndmin=1)
    return np.array(np.nan_to_num(chosen, nan=-1), np.int64)


def build_model(formula: Any, data: Any, subset: Any = None, na_action: Any = na_omit) -> Model:
    formula = read_formula(formula)
    data = data if inherits(data, "environment") else as_data(data)
    table = as_table(data, "data")
    scope, known = Scope((table, *formula.scope.tables)), None if data is None else [*data_names(data)]
    variables = _variables(formula, known)
    values = [_column(_value(code, scope, known), name) for name, code in variables.items()]
    count = len(values[0]) if values else 0
    for name, value in zip(variables, values, strict=True):
        if len(value) != count:
            first = next(iter(variables))
            raise ValueError(f"variable lengths differ: {first!r} has {count}, and {name!r} has {len(value)}")
    names = _row_names(data, values[0] if values else None, count)
    frame: Any = new_frame(list(map(own_column, values)), list(variables), names)
    rows = None if subset is None else _chosen_rows(subset, frame, scope, table)
    if rows is not None:
        frame = take_rows(frame, rows, gaps=bool((rows < 0).any()))
    action = scope.find(na_action, function=True) if isinstance(na_action, str) else na_action
    if action is not None and any(missing(column).any() for column in frame._values):
        frame = action(frame) if callable(action) else None
        if not isinstance(frame, DataFrame):
            raise TypeError("'na_action' must be a function such as na_omit, na_pass or na_fail")
    return Model(formula, frame, rows, names.count)


def data_names(data: Any) -> list[str]:
    return [name for name in data._attributes.get("names") or [] if name]


def without_unused_levels(column: Any) -> Any:
    return factor(column) if isinstance(column, Factor) else column


@UNDECLARED
def model_frame(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = na_omit,
    drop_unused_levels: bool = False,
) -> DataFrame:
    """The formula's variables as a data frame. Names are looked up in `data`, then where the call stands.

    `subset` is a condition in R's syntax, or a subscript. `na_action` deals with incomplete rows.

    >>> model_frame("log2(y) ~ g", data_frame(y=c(2, NA, 8, 1), g=c("a", "b", "c", "d")), subset="y > 1")
      log2(y) g
    1       1 a
    3       3 c
    """
    frame = build_model(formula, data, subset, na_action).frame
    if as_flag(drop_unused_levels, "drop_unused_levels"):
        frame._values[:] = map(without_unused_levels, frame._values)
    return frame

"""What `lm` and `glm` share: the way from a formula to arrays, and back to named fields."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.columns import own_column
from rstyle.frames.model_frames import build_model, without_unused_levels
from rstyle.language.terms import Terms
from rstyle.matrices.qr_functions import qr, qr_qty
from rstyle.models.design import Design, build_design
from rstyle.models.least_squares import Solution
from rstyle.models.tables import labelled_matrix, named
from rstyle.values.atoms import mode_of
from rstyle.values.attributes import set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Floats, as_numbers
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.scalars import LazyField
from rstyle.values.settings import SETTINGS
from rstyle.values.shaping import strings_from
from rstyle.values.vector import Vector, new_vector


class Problem(NamedTuple):
    """A model that is ready to be fitted."""

    terms: Terms
    frame: DataFrame
    design: Design
    weights: Floats | None
    offset: Floats | None

    @property
    def response(self) -> Any:
        return self.frame._values[0]

    def fields(self) -> dict[str, Any]:
        """Those of a fit that say what was fitted."""
        codings, levels = self.design.codings, self.design.levels
        return {
            "na.action": self.frame._attributes.get("na.action"),
            "offset": None if self.offset is None else new_vector(self.offset),
            "contrasts": new_list(codings) if codings else None,
            "xlevels": new_list({name: strings_from(texts) for name, texts in levels.items()}),
        }


def numbers_in(frame: DataFrame, position: int) -> Floats:
    """A column as plain numbers. Never write to them."""
    column, name = frame._values[position], frame._names[position]
    if isinstance(column, Factor) or column.dtype.kind not in "bif":
        raise TypeError(
            f"{name.strip('()')!r} must be numeric in this model, but is of mode {mode_of(column)!r}"
        )
    numbers = as_numbers(column, name)
    return numbers.ravel() if numbers.size == len(numbers) else numbers


def weights_in(frame: DataFrame) -> Floats | None:
    if (position := frame._exact("(weights)")) is None:
        return None
    if (weights := numbers_in(frame, position)).ndim > 1 or not (weights >= 0).all():
        raise ValueError("missing or negative weights not allowed")
    return weights


def offset_in(terms: Terms, frame: DataFrame) -> Floats | None:
    """The sum of the formula's offsets and the argument's."""
    positions = [at for at in (*terms.expansion.offsets, frame._exact("(offset)")) if at is not None]
    return np.sum([numbers_in(frame, at) for at in positions], axis=0) if positions else None


def pose(
    formula: Any,
    data: Any,
    subset: Any,
    weights: Any,
    offset: Any,
    na_action: Any,
    contrasts: Any,
    **extras: Any,
) -> Problem:
    """Evaluate the formula in the data. Each of the `extras` becomes a column, as "(weights)" does."""
    action = SETTINGS["na_action"] if na_action is None else na_action
    model = build_model(
        formula, data, subset, action, {"weights": weights, "offset": offset, **extras}, copies=False
    )
    terms, frame, expansion = model.terms, model.frame, model.expansion
    if not expansion.response:
        raise ValueError(
            f"the formula needs a response on its left, as in 'y ~ x', unlike {str(terms.right)[:60]!r}"
        )
    if not frame._rows.count:
        raise ValueError(
            "0 (non-NA) cases: no row is complete" + ("" if subset is None else " and in the subset")
        )
    frame._values = [without_unused_levels(x) if type(x) is Factor else x for x in frame._values]
    design = build_design(expansion, frame, contrasts)
    # The fit keeps its own data. Where the matrix has a copy of a column already, that will do.
    frame._values = [
        new_vector(design.matrix[:, design.copies[at]]) if at in design.copies else own_column(column)
        for at, column in enumerate(frame._values)
    ]
    set_attributes(frame, {"terms": terms})
    return Problem(terms, frame, design, weights_in(frame), offset_in(terms, frame))


class ByRow(LazyField):
    """Numbers that get the names of the data's rows when they are read: a million names take a while."""

    __slots__ = ("_columns", "_value", "numbers", "rows")

    def __init__(self, numbers: Floats, rows: RowNames, columns: list[str] | None = None) -> None:
        self.numbers, self.rows, self._columns = numbers, rows, columns
        self._value: Vector | None = None

    def value(self) -> Vector:
        if self._value is None:
            self._value = with_rows(self.numbers, self.rows.texts(), self._columns)
        return self._value

    def __copy__(self) -> "ByRow":
        return ByRow(self.numbers.copy(), self.rows, self._columns)


def with_rows(numbers: Floats, rows: list[str], columns: list[str] | None = None) -> Vector:
    return named(numbers, rows) if numbers.ndim == 1 else labelled_matrix(numbers, rows, columns)


class Decomposition(LazyField):
    """A fit's field `qr`. Its methods need only the design and the triangle, so the rest waits to be read."""

    __slots__ = ("design", "rows", "solution", "tol", "weights")

    def __init__(
        self, design: Design, solution: Solution, weights: Floats | None, rows: RowNames, tol: float
    ) -> None:
        self.design, self.solution, self.weights, self.rows, self.tol = design, solution, weights, rows, tol

    def weighted(self, numbers: Floats, columns: list[str] | None = None) -> Vector:
        """The rows that have a weight, times its root."""
        if self.weights is None:
            return with_rows(numbers, self.rows.texts(), columns)
        used = np.flatnonzero(self.weights)
        return with_rows(
            (numbers.T * np.sqrt(self.weights)).T[used], self.rows.at(used, False).texts(), columns
        )

    def __reduce__(self) -> Any:
        return Decomposition, (self.design, self.solution, self.weights, self.rows, self.tol)

    def value(self) -> Any:
        decomposition = qr(self.weighted(self.design.matrix, self.design.names), self.tol)
        decomposition["tol"] = np.float64(self.tol)
        return decomposition


class Effects(LazyField):
    """A fit's field `effects`: the response in the coordinates of the decomposition."""

    __slots__ = ("_decomposition", "_response")

    def __init__(self, decomposition: Decomposition, response: Floats) -> None:
        self._decomposition, self._response = decomposition, response

    def value(self) -> Vector:
        source = self._decomposition
        numbers = np.asarray(qr_qty(source.value(), source.weighted(self._response)))
        names = [source.design.names[at] for at in source.solution.kept]
        return with_rows(numbers, names + [""] * (len(numbers) - len(names)))


def new_list(fields: Mapping[str, Any], *classes: str) -> RList:
    """A list of the fields that are not None."""
    fit = object.__new__(RList)
    names = [name for name, value in fields.items() if value is not None]
    vars(fit).update(
        _values=[fields[name] for name in names],
        _attributes={"names": names, "class": classes} if classes else {"names": names},
    )
    return fit


def held(fit: RList, name: str) -> Any:
    """A field as it is stored, so a `LazyField` is not worked out. None if it is absent."""
    names = fit._attributes["names"]
    return fit._values[names.index(name)] if name in names else None


def numbers_of(fit: RList, name: str) -> Any:
    """A field as a plain array, or None. Never write to it."""
    field = held(fit, name)
    return field.numbers if isinstance(field, ByRow) else None if field is None else as_numbers(field, name)


def terms_of(fit: RList) -> Terms:
    return held(fit, "terms")  # type: ignore[no-any-return]


def rows_of(fit: RList) -> RowNames:
    return held(fit, "model")._rows  # type: ignore[no-any-return]


def working_response(fit: RList) -> Any:
    """What the last least-squares step of the fit was fitted to."""
    fitted = numbers_of(
        fit, "linear.predictors" if held(fit, "linear.predictors") is not None else "fitted.values"
    )
    response, offset = fitted + numbers_of(fit, "residuals"), numbers_of(fit, "offset")
    return response if offset is None else (response.T - offset).T


def decomposition_of(fit: RList) -> Decomposition:
    """That which the fit holds, or a new one if the fit has been rebuilt from its fields' values."""
    if isinstance(field := held(fit, "qr"), Decomposition):
        return field
    design = build_design(terms_of(fit).expansion, held(fit, "model"), held(fit, "contrasts"))
    weights, tol = numbers_of(fit, "weights"), float(field.tol)
    solution = design.solve(working_response(fit), weights, tol)
    return Decomposition(design, solution, weights, rows_of(fit), tol)


def for_all_rows(fit: RList, numbers: Floats, columns: list[str] | None = None, filler: float = NA) -> Vector:
    """Numbers for the fit's rows, named. After `na_exclude`, the rows that were left out get the `filler`."""
    return with_excluded(numbers, rows_of(fit).texts(), columns, held(fit, "na.action"), filler)


def with_excluded(numbers: Floats, rows: Any, columns: Any, omitted: Any, filler: float = NA) -> Vector:
    """The same, given the rows' names and the record of those that were left out."""
    if not inherits(omitted, "exclude"):
        return with_rows(numbers, rows, columns)
    is_kept = np.ones(len(rows) + omitted.size, bool)
    is_kept[np.asarray(omitted) - 1] = False
    padded, names = np.full((is_kept.size, *numbers.shape[1:]), filler), np.empty(is_kept.size, object)
    padded[is_kept], names[is_kept], names[~is_kept] = numbers, rows, omitted.names
    return with_rows(padded, names.tolist(), columns)


def omission_note(fit: RList) -> Iterable[str]:
    """The line of a summary that counts the incomplete rows, if there were any."""
    if (omitted := held(fit, "na.action")) is not None:
        yield f"  ({omitted.size} observation{'s' * (omitted.size > 1)} deleted due to missingness)"

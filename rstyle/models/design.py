"""The model matrix: a column of numbers for each coefficient."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle.language.lookup import as_table
from rstyle.language.terms import Expansion
from rstyle.models.contrasts import MOST_COLUMNS, as_coding, coding_of, contrast_matrix
from rstyle.models.least_squares import TOLERANCE, Solution, solve_least_squares
from rstyle.models.tables import labelled_matrix
from rstyle.values.atoms import type_of
from rstyle.values.attributes import dimnames_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import FLOAT, NA, Array, Floats, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector
from rstyle.vectors.factors import factor

MOST_CELLS = 2**31


class Design(NamedTuple):
    """A model matrix, stored column by column."""

    matrix: Floats
    names: list[str]
    assign: list[int]
    """For each column, the number of its term, from 1. The intercept has 0."""
    codings: dict[str, Any]
    """For each factor, its matrix of contrasts or the name of their function."""
    levels: dict[str, list[str]]
    """For each factor, other than a logical variable."""
    copies: dict[int, int]
    """For each variable of the frame that stands unchanged in the matrix, its column there."""

    @property
    def has_intercept(self) -> bool:
        return self.assign[:1] == [0]

    def solve(
        self, y: Floats, weights: Floats | None, tol: float = TOLERANCE, refines: bool = True
    ) -> Solution:
        try:
            return solve_least_squares(self.matrix, y, weights, self.has_intercept, tol, refines)
        except ValueError as error:
            for at in np.flatnonzero(~np.isfinite(self.matrix).all(0)):
                raise ValueError(f"NA/NaN/Inf in 'x', in its column {self.names[at]!r}") from error
            raise

    def only(self, columns: list[int]) -> "Design":
        names, assign = [self.names[at] for at in columns], [self.assign[at] for at in columns]
        return Design(self.matrix[:, columns], names, assign, self.codings, self.levels, {})

    def labelled(self, rows: list[str]) -> Vector:
        """A copy, as `model_matrix` gives it."""
        codings = RList(self.codings.values(), list(self.codings)) if self.codings else None
        extras = {"assign": Vector(np.array(self.assign, np.int64)), "contrasts": codings}
        return set_attributes(labelled_matrix(self.matrix.copy("F"), rows, self.names), extras)


class _Part(NamedTuple):
    """The columns of one variable in one term: those of `table`, or for a factor its rows at `codes`."""

    names: list[str]
    table: Floats
    codes: Array | None = None

    def column(self, position: int) -> Floats:
        if self.codes is None:
            return self.table[:, position]
        return np.concatenate([self.table[:, position], [NA]]).take(self.codes)


def as_categories(column: Any) -> Factor | None:
    """The column as a factor, if a model takes it for one."""
    if isinstance(column, Factor):
        return column
    if column.dtype.kind == "f" and not column._type:
        return None
    if type_of(column) == "logical" and column.size == len(column):
        return Factor(np.nan_to_num(as_numbers(column, "x"), nan=-1), ["FALSE", "TRUE"])
    return factor(column) if type_of(column) == "character" else None


def _suffixes(matrix: Any) -> list[str]:
    return dimnames_of(matrix)[1] or [str(number + 1) for number in range(matrix.shape[1])]


def _numbers_part(label: str, column: Vector) -> _Part:
    table = as_numbers(column, label)
    if table.size == len(table):
        return _Part([label], table.reshape(-1, 1))
    if table.ndim > 2:
        raise TypeError(f"{label!r} in the formula must be a vector, a factor or a matrix")
    return _Part([label + suffix for suffix in _suffixes(column)], table)


def _factor_part(label: str, categories: Factor, coding: Any) -> _Part:
    """With no coding, each level has a column."""
    levels = categories.levels
    if coding is None:
        return _Part([label + level for level in levels], np.eye(len(levels)), categories.codes)
    table = contrast_matrix(coding, levels)
    if len(table) != len(levels):
        raise ValueError(
            f"the contrasts of {label!r} have {len(table)} rows, but it has {len(levels)} levels"
        )
    return _Part([label + suffix for suffix in _suffixes(table)], np.asarray(table), categories.codes)


def _codings(factors: Mapping[str, Factor], contrasts: Any) -> dict[str, Any]:
    given = as_table(contrasts, "contrasts")
    for name in given.keys() - factors.keys():
        warn(f"variable '{name}' is absent or is no factor, its contrast will be ignored")
    for name, categories in factors.items():
        if (count := len(categories.levels)) < 2:
            raise ValueError(
                f"contrasts can be applied only to factors with 2 or more levels, unlike {name!r}"
            )
        if count > MOST_COLUMNS:
            raise ValueError(
                f"{name!r} has {count:,} levels; a model may have at most {MOST_COLUMNS:,} columns"
            )
    return {
        name: as_coding(given[name], categories.levels) if name in given else coding_of(categories)
        for name, categories in factors.items()
    }


def _is_plain(column: Any) -> bool:
    return (
        type(column) is Vector
        and column.dtype is FLOAT
        and column.ndim == 1
        and not (column._type or column._attributes)
    )


def _check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise ValueError(
            f"the model needs at least {columns:,} columns of {rows:,} rows; the most are {MOST_COLUMNS:,} "
            f"columns and {MOST_CELLS:,} cells. Is a variable a factor by mistake?"
        )


def build_design(expansion: Expansion, frame: DataFrame, contrasts: Any = None) -> Design:
    """The matrix for a model frame, whose first columns are the expansion's variables."""
    columns, names, labels = frame._values, expansion.names, list(expansion.labels)
    factors = {
        names[at]: categories
        for at in sorted(set().union(*expansion.terms))
        if (categories := as_categories(columns[at])) is not None
    }
    codings = _codings(factors, contrasts) if factors or contrasts is not None else {}
    needs_level = not expansion.intercept  # then the first factor stands in for it, with all its levels
    terms: list[list[_Part] | int] = []  # a plain vector of doubles needs only its position
    width = int(expansion.intercept)
    for term, contrasted in zip(expansion.terms, expansion.contrasted, strict=True):
        if len(term) == 1 and _is_plain(columns[at := min(term)]) and at >= expansion.response:
            terms.append(at)
            width += 1
            continue
        parts = []
        for at in sorted(term):
            if names[at] in factors:
                coding = codings[names[at]] if at in contrasted and not needs_level else None
                parts.append(_factor_part(labels[at], factors[names[at]], coding))
                needs_level = False
            else:
                parts.append(_numbers_part(labels[at], columns[at]))
        if expansion.response and term == {0}:
            warn("the response appeared on the right-hand side and was dropped")
            parts = [_Part([], parts[0].table)]
        terms.append(parts)
        width += math.prod([len(part.names) for part in parts])
        _check_size(frame._rows.count, width)
    _check_size(frame._rows.count, width)
    levels = {
        name: x.levels for name, x in factors.items() if type_of(columns[names.index(name)]) != "logical"
    }
    design = Design(np.empty((frame._rows.count, width), order="F"), [], [], codings, levels, {})
    if expansion.intercept:
        _append(design, "(Intercept)", 0, 1.0)
    for number, made_of in enumerate(terms, 1):
        if isinstance(made_of, int):
            design.copies[made_of] = len(design.names)
            _append(design, labels[made_of], number, columns[made_of])
        else:
            _append_products(design, number, made_of)
    return design


def _append(design: Design, name: str, term: int, values: Any) -> None:
    design.matrix[:, len(design.names)] = values
    design.names.append(name)
    design.assign.append(term)


def _append_products(
    design: Design, term: int, parts: list[_Part], suffix: str = "", scale: Any = None
) -> None:
    """A column for each choice of one column from every part. The first part changes fastest."""
    *earlier, last = parts
    for position, name in enumerate(last.names):
        values = last.column(position) if scale is None else last.column(position) * scale
        if earlier:
            _append_products(design, term, earlier, f":{name}{suffix}", values)
        else:
            _append(design, name + suffix, term, values)

"""Contrasts: the columns that stand for a factor in a model."""

import copy
import functools
from typing import Any

import numpy as np

from rstyle.language.lookup import Scope
from rstyle.models.polynomials import orthogonal_columns
from rstyle.models.tables import labelled_matrix
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import attributes_of, dimnames_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.settings import SETTINGS
from rstyle.values.traits import UNDECLARED, pure
from rstyle.values.vector import Vector

MOST_COLUMNS = 10_000
_MOST_POLYNOMIAL_LEVELS = 95


def _levels(n: Any) -> list[str]:
    """The levels themselves, or as many numbers as a single one says."""
    is_count = np.size(n) == 1 and mode_of(as_value(n, "n")) == "numeric"
    if (count := as_count(n, "n") if is_count else np.size(n)) > MOST_COLUMNS:
        raise ValueError(f"a factor in a model may have at most {MOST_COLUMNS:,} levels, not {count:,}")
    if count < 2:
        raise ValueError(f"contrasts need at least 2 levels, not {count}")
    return [str(number + 1) for number in range(count)] if is_count else words_of(n)


def _indicators(levels: list[str]) -> Vector:
    return labelled_matrix(np.eye(len(levels)), levels, levels)


@pure
def contr_treatment(n: Any, base: int = 1, contrasts: bool = True) -> Vector:
    """Each level against the baseline, which is level number `base`. `n` is the levels, or their number.

    >>> contr_treatment(c("a", "b", "c"))
      b c
    a 0 0
    b 1 0
    c 0 1
    """
    levels = _levels(n)
    if not as_flag(contrasts, "contrasts"):
        return _indicators(levels)
    if not 1 <= as_number(base, "base") <= len(levels):
        raise ValueError(f"'base' must be a level's number, from 1 to {len(levels)}")
    kept = [at for at in range(len(levels)) if at != int(base) - 1]
    return labelled_matrix(np.eye(len(levels))[:, kept], levels, [levels[at] for at in kept])


@pure
def contr_SAS(n: Any, contrasts: bool = True) -> Vector:
    """Each level against the last.

    >>> contr_SAS(2)
      1
    1 1
    2 0
    """
    return contr_treatment(n, len(_levels(n)), contrasts)


@pure
def contr_sum(n: Any, contrasts: bool = True) -> Vector:
    """Each level against the mean of all, so that the effects add up to zero.

    >>> contr_sum(2)
      [,1]
    1    1
    2   -1
    """
    levels = _levels(n)
    if not as_flag(contrasts, "contrasts"):
        return _indicators(levels)
    columns = np.eye(len(levels), len(levels) - 1)
    columns[-1] = -1
    return labelled_matrix(columns, levels, None)


@pure
def contr_helmert(n: Any, contrasts: bool = True) -> Vector:
    """Each level against the mean of those before it.

    >>> contr_helmert(3)
      [,1] [,2]
    1   -1   -1
    2    1   -1
    3    0    2
    """
    levels = _levels(n)
    if not as_flag(contrasts, "contrasts"):
        return _indicators(levels)
    row, column = np.ogrid[: len(levels), 1 : len(levels)]
    return labelled_matrix((row == column) * column - (row < column) * 1.0, levels, None)


@pure
def contr_poly(n: Any, scores: Any = None, contrasts: bool = True) -> Vector:
    """Linear, quadratic and higher trends across the levels, which stand at `scores` or at equal steps.

    >>> contr_poly(3)
                 .L         .Q
    [1,] -0.7071068  0.4082483
    [2,]  0.0000000 -0.8164966
    [3,]  0.7071068  0.4082483
    """
    count = len(_levels(n))
    if count > _MOST_POLYNOMIAL_LEVELS:
        raise ValueError(f"polynomial contrasts take at most {_MOST_POLYNOMIAL_LEVELS} levels, not {count}")
    points = np.arange(1.0, count + 1) if scores is None else as_vector(scores, "scores")
    if not np.isfinite(points).all() or points.size != count or np.unique(points).size != count:
        raise ValueError(f"'scores' must be {count} different numbers")
    columns = orthogonal_columns(points, count - 1)[0]
    names = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))][: count - 1]
    if as_flag(contrasts, "contrasts"):
        return labelled_matrix(columns, None, names)
    return labelled_matrix(np.column_stack([np.ones(count), columns]), None, ["^0", *names])


_OWN = {
    function.__name__.replace("_", "."): function
    for function in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly)
}


@functools.lru_cache(maxsize=64)
def _remembered(name: str, levels: tuple[str, ...]) -> Vector:
    return _OWN[name](levels)


def coding_of(factor: Factor) -> Any:
    """The factor's own matrix of contrasts or the name of a function, and otherwise the option's name."""
    own = attributes_of(factor).get("contrasts")
    return SETTINGS["contrasts"][factor.ordered] if own is None else own


def contrast_matrix(coding: Any, levels: list[str]) -> Vector:
    """The matrix that a name or a matrix stands for. Never write to it."""
    if not isinstance(coding, str):
        return coding  # type: ignore[no-any-return]
    if (name := coding.replace("_", ".")) in _OWN:
        return _remembered(name, tuple(levels)) if len(levels) < 100 else _OWN[name](levels)
    return Vector(Scope.of_caller().find(coding, function=True)(Vector(levels)))


def as_coding(value: Any, levels: list[str], how_many: int | None = None) -> Any:
    """What a factor keeps for the contrasts that a user gives: a name, or a matrix with enough columns."""
    if value is None or (isinstance(value, str) and how_many is None):
        return value
    given = contrast_matrix(value, levels) if isinstance(value, str) else value
    given = as_value(given(len(levels)) if callable(given) else given, "contrasts")
    columns = as_numbers(given, "contrasts").reshape(len(given), -1)
    names = dimnames_of(given)[1] if given.ndim == 2 else None
    wanted = len(levels) - 1 if how_many is None else as_count(how_many, "how_many")
    if len(columns) != len(levels):
        raise ValueError(
            f"the contrasts must have a row for each of {len(levels)} levels, not {len(columns)}"
        )
    if (known := columns.shape[1]) < wanted:
        columns = np.column_stack([columns, _completion(columns)])
        names = names and names + [""] * (columns.shape[1] - known)
    return labelled_matrix(columns[:, :wanted].copy(), levels, names and names[:wanted])


def _completion(columns: Floats) -> Floats:
    """Contrasts that are orthogonal to these and to the mean."""
    known = np.column_stack([np.ones(len(columns)), columns])
    if np.linalg.matrix_rank(known) < known.shape[1]:
        raise ValueError("singular contrast matrix: a column is a combination of the others and a constant")
    return np.linalg.qr(known, "complete")[0][:, known.shape[1] :]


def _as_factor(x: Any) -> Factor:
    value = as_value(x)
    if mode_of(value) == "logical":
        return Factor(np.nan_to_num(as_vector(value, "x"), nan=-1), ["FALSE", "TRUE"])
    if not isinstance(value, Factor):
        raise TypeError("contrasts apply only to factors")
    return value


@UNDECLARED
def contrasts(x: Any, contrasts: bool = True) -> Vector:
    """The columns that stand for a factor's levels in a model.

    >>> contrasts(factor(c("no", "yes")))
        yes
    no    0
    yes   1
    """
    factor = _as_factor(x)
    if not as_flag(contrasts, "contrasts"):
        return _indicators(factor.levels)
    return copy.copy(contrast_matrix(coding_of(factor), factor.levels))


@UNDECLARED
def set_contrasts(x: Any, value: Any, how_many: int | None = None) -> Factor:
    """R's `contrasts(x) <- value`, as a new factor. Too few columns are filled up to `how_many`.

    >>> contrasts(set_contrasts(factor(c("no", "yes")), c(-1, 1)))
        [,1]
    no    -1
    yes    1
    """
    factor = _as_factor(x)
    return set_attributes(factor.copy(), {"contrasts": as_coding(value, _levels(factor.levels), how_many)})

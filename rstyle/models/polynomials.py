"""Orthogonal polynomials, by their three-term recurrence (Forsythe 1957)."""

import itertools
from typing import Any

import numpy as np

from rstyle.models.tables import labelled_matrix
from rstyle.values.attributes import attributes_of, set_attributes
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_numbers, as_vector
from rstyle.values.generics import method
from rstyle.values.quoted import Call, function_name
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector

HIGHEST_DEGREE = 100
_MOST_PRODUCTS = 10_000


def orthogonal_columns(x: Floats, degree: int) -> tuple[Floats, RList]:
    """Polynomials of degree 1 and up, orthonormal over x, and the recurrence's coefficients."""
    centre = x.mean()
    x, columns = x - centre, np.empty((x.size, degree + 1), order="F")
    columns[:, 0], shifts, squared_norms = x.size**-0.5, [], [1.0, float(x.size)]
    for done in range(1, degree + 1):
        column = x * columns[:, done - 1]
        shifts.append(centre + _exactly_if_symmetric(column * columns[:, done - 1]))
        column -= (shifts[-1] - centre) * columns[:, done - 1]
        if done > 1:
            column -= np.sqrt(squared_norms[-1] / squared_norms[-2]) * columns[:, done - 2]
        if done > 10:  # rounding wears the orthogonality away as the degree grows
            column -= columns[:, :done] @ (columns[:, :done].T @ column)
        squared_norms.append(squared_norms[-1] * (column @ column))
        columns[:, done] = column / np.sqrt(column @ column)
    return columns[:, 1:] + 0.0, RList([np.array(shifts), np.array(squared_norms)], ["alpha", "norm2"])


def _exactly_if_symmetric(terms: Floats) -> float:
    """The sum, added from both ends, so that equal steps give contrasts with exact zeros."""
    return float((terms + terms[::-1]).sum() / 2)


def _by_recurrence(x: Floats, degree: int, coefs: Any) -> Floats:
    shifts, squared_norms = as_vector(coefs["alpha"], "alpha"), as_vector(coefs["norm2"], "norm2")
    if shifts.size < degree or squared_norms.size < degree + 2:
        raise ValueError(f"'coefs' are not those of a polynomial of degree {degree}")
    columns = [np.zeros_like(x), np.ones_like(x)]
    for step in range(degree):
        ratio = squared_norms[step + 1] / squared_norms[step]
        columns.append((x - shifts[step]) * columns[-1] - ratio * columns[-2])
    return np.column_stack(columns[2:]) / np.sqrt(squared_norms[2 : degree + 2])


def _of_one(x: Floats, degree: int, coefs: Any, raw: bool) -> tuple[Floats, Any]:
    if raw:
        return np.column_stack([x**power for power in range(1, degree + 1)]), None
    if coefs is not None:
        return _by_recurrence(x, degree, coefs), coefs
    if not np.isfinite(x).all():
        raise ValueError("missing values are not allowed in 'poly'")
    if degree >= np.unique(x[:1000]).size and degree >= np.unique(x).size:
        raise ValueError("'degree' must be less than number of unique points")
    return orthogonal_columns(x, degree)


@pure
def poly(
    x: Numbers, *others: Numbers, degree: int = 1, coefs: Any = None, raw: bool = False, simple: bool = False
) -> Vector:
    """Columns for a polynomial, as in `poly(x, 2)`: orthogonal ones, or with `raw` the powers.

    Several vectors give their products too. `coefs` from an earlier result carry its polynomials to new
    points, and `simple` leaves the attributes out.

    >>> poly(c(1, 2, 3), 2, simple=True)
                  1          2
    [1,] -0.7071068  0.4082483
    [2,]  0.0000000 -0.8164966
    [3,]  0.7071068  0.4082483
    """
    if len(others) == 1 and np.size(others[0]) == 1 and not _is_for_several(coefs):
        degree, others = others[0], ()  # type: ignore[assignment]
    if not 1 <= (degree := as_count(degree, "degree")) <= HIGHEST_DEGREE:
        raise ValueError(f"'degree' must be from 1 to {HIGHEST_DEGREE}, not {degree}")
    first = as_numbers(x, "x")
    vectors = [*(first.T if first.ndim == 2 else [first.ravel()]), *(as_vector(y, "...") for y in others)]
    if len({vector.size for vector in vectors}) > 1:
        raise ValueError("the vectors in poly() must have the same length")
    if (degree + 1) ** len(vectors) > _MOST_PRODUCTS:
        raise ValueError(f"poly() of several vectors may have at most {_MOST_PRODUCTS:,} products")
    known = list(coefs) if _is_for_several(coefs) else [coefs] * len(vectors)
    bases, found = zip(
        *(_of_one(v, degree, own, as_flag(raw, "raw")) for v, own in zip(vectors, known, strict=True)),
        strict=True,
    )
    powers = [
        each[::-1]
        for each in itertools.product(range(degree + 1), repeat=len(bases))
        if 0 < sum(each) <= degree
    ]
    columns = bases[0] if len(bases) == 1 else np.column_stack([_product(bases, each) for each in powers])
    result = labelled_matrix(columns, None, [".".join(map(str, each)) for each in powers])
    if as_flag(simple, "simple"):
        return result
    kept = found[0] if len(found) == 1 or raw else RList(found)
    degrees = Vector(np.array([*map(sum, powers)], np.int64))
    return set_attributes(result, {"coefs": kept, "degree": degrees, "class": ("poly", "matrix")})


@pure
def polym(*vectors: Numbers, degree: int = 1, coefs: Any = None, raw: bool = False) -> Vector:
    """`poly` of several vectors, with their products up to a total `degree`.

    >>> print_(colnames(polym(c(1, 2, 4), c(1, 5, 2), degree=2)))
    [1] "1.0" "2.0" "0.1" "1.1" "0.2"
    """
    columns = [as_vector(vector, "...") for vector in vectors]
    if len({column.size for column in columns}) != 1:
        raise ValueError("polym() needs vectors, all of the same length")
    return poly(np.column_stack(columns), degree=degree, coefs=coefs, raw=raw)


def _is_for_several(coefs: Any) -> bool:
    return isinstance(coefs, RList) and coefs.names is None


def _product(bases: tuple[Floats, ...], powers: tuple[int, ...]) -> Any:
    return np.prod([basis[:, power - 1] for basis, power in zip(bases, powers, strict=True) if power], axis=0)


@method("predict", "poly")
def _at_new_points(basis: Vector, newdata: Any = None) -> Vector:
    coefs = attributes_of(basis).get("coefs")
    if newdata is None:
        return basis
    return poly(newdata, degree=basis.degree.max(), coefs=coefs, raw=coefs is None, simple=True)


@method("makepredictcall", "poly")
def _with_coefficients(basis: Vector, code: Any) -> Any:
    coefs = attributes_of(basis).get("coefs")
    if coefs is None or (name := function_name(code)) not in ("poly", "polym") or "coefs" in code.keywords:
        return code
    return Call(name, [*code.arguments, coefs], [*code.keywords, "coefs"])

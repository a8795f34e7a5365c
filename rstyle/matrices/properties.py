"""A matrix's size and symmetry, and the matrix with constant diagonals."""

from typing import Any

import numpy as np

from rstyle.matrices.linear_algebra import as_columns
from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_choice, as_count, as_flag
from rstyle.values.shaping import flat, shaped
from rstyle.values.traits import predicate, traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.comparison import all_equal

_ORDERS: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}


@traits("number")
def norm(x: Any, type: str = "O") -> Any:
    """A matrix's norm: "O" or "I" (largest column or row sum), "F" (Frobenius), "M" (largest cell) or "2".

    >>> print_(norm(matrix(c(3, 4)), "F"))
    [1] 5
    """
    kind, sizes = as_choice(str(type)[:1].upper(), "type", [*_ORDERS, "M"]), as_columns(x, "x")
    if np.ndim(x) < 2 and kind != "2":
        raise TypeError("'x' must be a matrix; for a vector's length use norm(x, \"2\")")
    largest = np.abs(sizes).max(initial=0)
    if kind == "M" or not 0 < largest < np.inf:
        return largest
    unit = 2.0 ** (np.frexp(largest)[1] - 1)  # so that no square overflows
    return np.linalg.norm(sizes / unit, _ORDERS[kind]) * unit


@predicate
def isSymmetric(object: Any, tol: float = 100 * 2.0**-52, *, check_attributes: bool = True) -> bool:
    """Whether a matrix equals its transpose to within `tol`, and by default in its names too.

    >>> isSymmetric(diag(2))
    True
    """
    value = as_value(object, "object")
    if not isinstance(value, Vector) or value.ndim != 2:
        raise TypeError("'object' must be a matrix")
    rows, columns = dimnames_of(value)
    if len(value) != value.shape[1] or (as_flag(check_attributes, "check_attributes") and rows != columns):
        return False
    cells = np.asarray(value)
    mirrored = cells.T.conj() if cells.dtype.kind == "c" else cells.T
    return all_equal(cells.ravel(), mirrored.ravel(), tolerance=tol) is True


@traits("matrix", of="same")
def toeplitz(x: Any) -> Vector:
    """The symmetric matrix whose first row is `x`, and whose diagonals are constant.

    >>> toeplitz(c(2, 1))
         [,1] [,2]
    [1,]    2    1
    [2,]    1    2
    """
    values = flat(as_array(x))
    as_count(values.size**2, "length(x)^2")
    places = np.arange(int(values.size))
    cells = new_vector(np.asarray(values)[np.abs(places - places[:, None]).ravel()], values._type)
    return shaped(cells, (values.size, values.size))

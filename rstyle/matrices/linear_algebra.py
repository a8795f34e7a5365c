"""Linear algebra through the LAPACK routines that R calls, so that signs and orders agree."""

import importlib
import math
import sys
from typing import Any

import numpy as np

from rstyle.loading import scipy_extension
from rstyle.printing.layouts import default_text
from rstyle.values.atoms import as_array
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_numbers
from rstyle.values.generics import method, own_method
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_EPSILON = sys.float_info.epsilon


def lapack() -> Any:
    return scipy_extension("linalg", "_flapack") or importlib.import_module("scipy.linalg.lapack")


def as_columns(x: Any, name: str, may_be_complex: bool = False) -> Floats:
    """A matrix of numbers, with a vector as one column."""
    is_complex = may_be_complex and (x.dtype.kind == "c" if type(x) is Vector else np.iscomplexobj(x))
    numbers = np.asarray(x) if is_complex else as_numbers(x, name)
    if numbers.ndim > 2:
        raise ValueError(f"'{name}' must be a matrix, not an array of {numbers.ndim} dimensions")
    return numbers if numbers.ndim == 2 else numbers.reshape(-1, 1)


def _square(x: Any, name: str, may_be_complex: bool = False) -> Floats:
    numbers = as_columns(x, name, may_be_complex)
    if numbers.shape[0] != numbers.shape[1] or not numbers.size:
        raise ValueError(f"'{name}' ({numbers.shape[0]} x {numbers.shape[1]}) must be square and not empty")
    return numbers


def _finite(numbers: Floats) -> Floats:
    if not numbers.size or not np.isfinite(numbers).all():
        raise ValueError("'x' must not be empty, or hold infinite or missing values")
    return numbers


def side_names(x: Any, axis: int) -> Any:
    labels = dimnames_of(as_array(x))
    return labels[axis] if len(labels) == 2 else None


def labelled(result: Floats, rows: Any, columns: Any) -> Any:
    return with_dimnames(result, [rows, columns][: result.ndim]) if rows or columns else new_vector(result)


@traits("last")
def solve(a: Any, b: Any = None, tol: float = _EPSILON) -> Any:
    """The solution of `a @ x == b`, or with no `b` the inverse of `a`.

    A matrix whose reciprocal condition number is below `tol` counts as singular.

    >>> print_(solve(matrix(c(2, 0, 1, 4), 2), c(4, 8)))
    [1] 1 2
    """
    if own := own_method("solve", a):
        return own(a, b)
    system = _square(a, "a", may_be_complex=True)
    targets = np.eye(len(system)) if b is None else as_columns(b, "b", may_be_complex=True)
    if len(targets) != len(system) or not targets.size:
        raise ValueError(f"'b' must have {len(system)} rows, as 'a' does, and at least one column")
    is_complex = "c" in (system.dtype.kind, targets.dtype.kind)
    routines = lapack()
    gesv, gecon = (routines.zgesv, routines.zgecon) if is_complex else (routines.dgesv, routines.dgecon)
    factors, _, solution, zero_pivot = gesv(system, targets)
    if zero_pivot:
        raise ValueError(f"'a' is exactly singular: U[{zero_pivot},{zero_pivot}] = 0")
    norm = (routines.zlange if is_complex else routines.dlange)("1", system)
    if math.isfinite(norm) and (condition := gecon(factors, norm)[0]) < as_number(tol, "tol"):
        raise ValueError(f"'a' is computationally singular: reciprocal condition number = {condition:g}")
    result = solution if b is None or as_array(b).ndim == 2 else solution[:, 0]
    return labelled(result, side_names(a, 1), side_names(a, 0) if b is None else side_names(b, 1))


def _substitute(matrix: Any, x: Any, k: Any, upper: Any, transpose: Any) -> Any:
    triangle, targets = as_columns(matrix, "r"), as_columns(x, "x")
    size = triangle.shape[1] if k is None else as_count(k, "k")
    if not 0 < size <= min(*triangle.shape, len(targets)):
        raise ValueError("'k' must be positive, and no larger than the triangular matrix or 'x'")
    lower, flipped = not as_flag(upper, "upper_tri"), as_flag(transpose, "transpose")
    solution, zero = lapack().dtrtrs(triangle[:size, :size], targets[:size], lower=lower, trans=flipped)
    if zero:
        raise ValueError(f"the triangular matrix is singular: element {zero} of its diagonal is 0")
    return new_vector(solution if np.ndim(x) == 2 else solution[:, 0])


@traits("array")
def backsolve(r: Any, x: Any, k: Any = None, upper_tri: bool = True, transpose: bool = False) -> Any:
    """Solve a system whose matrix is upper triangular, using its first `k` rows and columns.

    >>> print_(backsolve(matrix(c(2, 0, 1, 4), 2), c(4, 8)))
    [1] 1 2
    """
    return _substitute(r, x, k, upper_tri, transpose)


@traits("array")
def forwardsolve(l: Any, x: Any, k: Any = None, upper_tri: bool = False, transpose: bool = False) -> Any:
    """Solve a system whose matrix is lower triangular, using its first `k` rows and columns.

    >>> print_(forwardsolve(matrix(c(2, 1, 0, 4), 2), c(2, 9)))
    [1] 1 2
    """
    return _substitute(l, x, k, upper_tri, transpose)


@traits("number")
def det(x: Any) -> Any:
    """The determinant.

    >>> print_(det(matrix(c(1, 2, 3, 4), 2)))
    [1] -2
    """
    return quietly(np.linalg.det, _square_matrix(x))


def _square_matrix(x: Any) -> Floats:
    numbers = as_numbers(x, "x")
    if numbers.ndim != 2 or numbers.shape[0] != numbers.shape[1]:
        raise ValueError("'x' must be a square matrix")
    return numbers


@traits("list")
def determinant(x: Any, logarithm: bool = True) -> RList:
    """The determinant's `sign`, and its `modulus`, by default as a logarithm, which does not overflow.

    >>> print_(determinant(matrix(c(1, 2, 3, 4), 2)).sign)
    [1] -1
    """
    sign, size = quietly(np.linalg.slogdet, _square_matrix(x))
    logarithm = as_flag(logarithm, "logarithm")
    modulus = np.array([size if logarithm else quietly(np.exp, size)])
    parts = [new_vector(modulus, None, {"logarithm": logarithm}), np.int64(-1 if sign < 0 else 1)]
    return classed(RList(parts, ["modulus", "sign"]), "det")


@traits("matrix")
def chol(x: Any) -> Any:
    """The upper triangular `r` with `t(r) @ r == x`. Only the upper triangle of `x` is read.

    >>> print_(chol(matrix(c(4, 2, 2, 10), 2)))
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    triangle, failed = lapack().dpotrf(_square(x, "x"))
    if failed or np.isnan(triangle[-1, -1]):
        order = failed or np.isnan(triangle.diagonal()).argmax() + 1
        raise ValueError(f"'x' is not positive definite: the leading minor of order {order} is not positive")
    return like(triangle, x)


@traits("matrix")
def chol2inv(x: Any, size: Any = None) -> Any:
    """The inverse of a matrix, given its `chol`, of which the first `size` columns are used.

    >>> print_(diag(chol2inv(chol(diag(c(4, 5))))))
    [1] 0.25 0.20
    """
    triangle = as_columns(x, "x")
    size = triangle.shape[1] if size is None else as_count(size, "size")
    if not 0 < size <= min(triangle.shape):
        raise ValueError(f"'size' must be between 1 and {min(triangle.shape)}")
    upper, zero = lapack().dpotri(triangle[:size, :size])
    if zero:
        raise ValueError(f"'x' is singular: element {zero} of its diagonal is 0")
    return new_vector(np.triu(upper) + np.triu(upper, 1).T)


def _is_symmetric(numbers: Floats) -> bool:
    differing = numbers != (mirrored := numbers.T.conj())
    gap, size = np.abs(numbers - mirrored).sum(), np.abs(numbers[differing]).sum()
    # Entries that are mere rounding error are judged against 1, or against the largest if all are smaller.
    unit = differing.sum() * min(np.abs(numbers).max(), 1.0)
    return bool(gap <= 100 * _EPSILON * (unit if size <= 100 * _EPSILON * unit else size))


@method("print", "eigen")
def _eigen_text(x: RList, digits: int | None = None, **options: Any) -> str:
    return f"eigen() decomposition\n{default_text(RList(x, names_of(x)), digits, **options)}"


@traits("list", fields={"values": "vector", "vectors": "array"}, unless="only_values")
def eigen(x: Any, symmetric: bool | None = None, only_values: bool = False) -> RList:
    """The eigenvalues, largest first, and unit eigenvectors as columns.

    With `symmetric=True` only the lower triangle is read. Otherwise the results may be complex.

    >>> print_(eigen(matrix(c(2, 1, 1, 2), 2)).values)
    [1] 3 1
    """
    from scipy import linalg

    numbers = _finite(_square(x, "x", may_be_complex=True))
    is_real = numbers.dtype.kind == "f"
    if quietly(_is_symmetric, numbers) if symmetric is None else as_flag(symmetric, "symmetric"):
        values, vectors = linalg.eigh(numbers, driver="evr" if is_real else "ev", check_finite=False)
        ranked = np.arange(len(values))[::-1]
    else:
        values, vectors = np.linalg.eig(numbers)
        if is_real and not values.imag.any():  # NumPy 2.5 gives complex numbers regardless
            values, vectors = values.real, vectors.real
        ranked = np.argsort(-np.abs(values), kind="stable")
    if as_flag(only_values, "only_values"):
        return RList([values[ranked], None], ["values", "vectors"])
    return classed(RList([values[ranked], vectors[:, ranked]], ["values", "vectors"]), "eigen")


@traits("list", fields={"d": "vector", "u v": "array"}, unless="nu nv")
def svd(x: Any, nu: Any = None, nv: Any = None) -> RList:
    """The singular values `d`, with `nu` left vectors `u` and `nv` right vectors `v`.

    >>> print_(svd(diag(c(2, 3))).d)
    [1] 3 2
    """
    numbers = _finite(as_columns(x, "x"))
    rank = min(numbers.shape)
    left, right = rank if nu is None else as_count(nu, "nu"), rank if nv is None else as_count(nv, "nv")
    u, d, vt = np.linalg.svd(numbers, full_matrices=max(left, right) > rank)
    parts = {"d": d, "u": u[:, :left], "v": vt[:right].T}
    wanted = [name for name, part in parts.items() if part.size]
    return RList([parts[name] for name in wanted], wanted)


def _product(left: Floats, right: Floats, rows: Any, columns: Any) -> Any:
    if left.shape[1] != len(right):
        raise ValueError(f"'x' and 'y' do not conform: the product is of {left.shape} and {right.shape}")
    as_count(len(left) * right.shape[1], "the product's number of cells")
    return labelled(quietly(np.matmul, left, right), rows, columns)


@traits("matrix")
def crossprod(x: Any, y: Any = None) -> Any:
    """`t(x) @ y`, with `y` defaulting to `x`. A vector is a column, unless only a row would fit.

    >>> print_(crossprod(c(1, 2, 3)))
         [,1]
    [1,]   14
    """
    y = x if y is None else y
    left, right = as_columns(x, "x"), as_columns(y, "y")
    if len(left) == 1 and np.ndim(y) < 2:
        right = right.T
    return _product(left.T, right, side_names(x, 1), side_names(y, 1))


@traits("matrix")
def tcrossprod(x: Any, y: Any = None) -> Any:
    """`x @ t(y)`, with `y` defaulting to `x`. A vector is a column, unless only a row would fit.

    >>> print_(tcrossprod(c(1, 2)))
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    y = x if y is None else y
    left, right = as_columns(x, "x"), as_columns(y, "y")
    if np.ndim(x) < 2 == np.ndim(y) and len(left) == right.shape[1]:
        left = left.T
    elif np.ndim(y) < 2 == np.ndim(x) and len(left) == 1:
        right = right.T
    return _product(left, right.T, side_names(x, 0), side_names(y, 0))

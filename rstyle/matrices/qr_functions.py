"""`qr` and the functions that use its result."""

from typing import Any

import numpy as np

from rstyle.matrices.householder import Householder, decompose, decompose_by_size, from_r_form
from rstyle.matrices.linear_algebra import as_columns, labelled, side_names
from rstyle.values.attributes import attributes_of, classed, set_attributes
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import inherits, method, own_method
from rstyle.values.recycle import like
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import new_vector


def qr_result(core: Householder, rows: Any = None, columns: Any = None, by_size: bool = False) -> RList:
    """R's list for a decomposition, given the names of the matrix's rows and columns."""
    packed, qraux = (core.packed, core.tau) if by_size else core.in_r_form()
    packed = labelled(packed, rows, columns and [columns[j] for j in core.pivot])
    parts = [packed, np.int64(core.rank), new_vector(qraux), new_vector(core.pivot + 1)]
    result = set_attributes(RList(parts, ["qr", "rank", "qraux", "pivot"]), {"useLAPACK": by_size or None})
    return classed(result, "qr")


def core_of(qr: Any) -> Householder:
    """The reverse of `qr_result`."""
    if not inherits(qr, "qr"):
        raise TypeError("'qr' must be a QR decomposition, as qr() gives")
    packed, qraux = as_columns(qr["qr"], "qr"), as_vector(qr["qraux"], "qraux")
    rank, pivot = as_count(qr["rank"], "rank"), as_vector(qr["pivot"], "pivot").astype(np.int64) - 1
    if not rank <= min(packed.shape) <= len(qraux) or len(pivot) != packed.shape[1]:
        raise ValueError("the parts of 'qr' do not fit together")
    return (Householder if "useLAPACK" in attributes_of(qr) else from_r_form)(packed, qraux, rank, pivot)


def _response(core: Householder, y: Any) -> Floats:
    columns = as_columns(y, "y")
    if len(columns) != len(core.packed):
        raise ValueError(f"'y' must have {len(core.packed)} rows, as 'qr' does, not {len(columns)}")
    if not np.isfinite(columns).all():
        raise ValueError("'y' must not hold infinite or missing values")
    return columns if np.ndim(y) == 2 else columns[:, 0]


def _first_names(qr: RList, core: Householder) -> list[str] | None:
    """The columns' names, as they were before pivoting."""
    names = side_names(qr["qr"], 1)
    return [names[j] for j in core.pivot.argsort()] if names else None


@traits("list")
def qr(x: Any, tol: float = 1e-7, LAPACK: bool = False) -> RList:
    """The QR decomposition, with the `rank` and the columns' order `pivot`, which counts from 1.

    A column goes to the end if those before it leave less than `tol` of its length. With `LAPACK` the
    longest column is always taken next, and the rank is not judged.

    >>> print_(qr(cbind(1, c(2, 2, 2), c(1, 2, 4))).pivot)
    [1] 1 3 2
    """
    if own := own_method("qr", x):
        return own(x)  # type: ignore[no-any-return]
    numbers, by_size = as_columns(x, "x"), as_flag(LAPACK, "LAPACK")
    if not np.isfinite(numbers).all():
        raise ValueError("'x' must not hold infinite or missing values")
    core = decompose_by_size(numbers) if by_size else decompose(numbers, as_number(tol, "tol"))
    return qr_result(core, side_names(x, 0), side_names(x, 1), by_size)


@traits("matrix")
def qr_Q(qr: RList, complete: bool = False, Dvec: Any = None) -> Any:
    """The orthonormal columns, each multiplied by its element of `Dvec`. `complete` makes them a square.

    >>> print_(drop(qr_Q(qr(c(3, 4)))))
    [1] -0.6 -0.8
    """
    core = core_of(qr)
    rows = len(core.packed)
    columns = rows if as_flag(complete, "complete") else min(core.packed.shape)
    as_count(rows * columns, "the number of cells in Q")
    scales = np.ones(columns) if Dvec is None else as_vector(Dvec, "Dvec")[:columns]
    if len(scales) < columns:
        raise ValueError(f"'Dvec' must have {columns} elements")
    return new_vector(core.qy(np.eye(rows, columns) * scales))


@traits("matrix")
def qr_R(qr: RList, complete: bool = False) -> Any:
    """The upper triangle, with its columns in the pivoted order. `complete` adds the rows of zeros.

    >>> print_(drop(qr_R(qr(c(3, 4)))))
    [1] -5
    """
    packed, rows = core_of(qr).packed, side_names(qr["qr"], 0)
    count = len(packed) if as_flag(complete, "complete") else min(packed.shape)
    return labelled(np.triu(packed[:count]), rows and rows[:count], side_names(qr["qr"], 1))


@traits("matrix")
def qr_X(qr: RList, complete: bool = False, ncol: int | None = None) -> Any:
    """The first `ncol` columns of the matrix that was decomposed. Any beyond its own are those of Q.

    >>> print_(drop(qr_X(qr(c(3, 4)))))
    [1] 3 4
    """
    core = core_of(qr)
    rows, own = core.packed.shape
    count = (rows if as_flag(complete, "complete") else min(rows, own)) if ncol is None else ncol
    count = as_count(count, "ncol")
    as_count(rows * count, "the number of cells in X")
    triangle = np.eye(rows, max(count, own))
    triangle[:, core.pivot] = np.triu(core.packed)
    names = _first_names(qr, core) if count <= own else None
    return labelled(core.qy(triangle[:, :count]), side_names(qr["qr"], 0), names and names[:count])


@traits("array")
def qr_coef(qr: RList, y: Any) -> Any:
    """The least-squares coefficients for `y`, with NA for columns that the others explain.

    >>> print_(qr_coef(qr(cbind(1, c(0, 1, 2))), c(1, 3, 8)))
    [1] 0.5 3.5
    """
    core = core_of(qr)
    return labelled(core.coefficients(_response(core, y)), _first_names(qr, core), side_names(y, 1))


@traits("array")
def qr_fitted(qr: RList, y: Any, k: int | None = None) -> Any:
    """The projection of `y` on the first `k` columns, by default as many as the rank.

    >>> print_(qr_fitted(qr(cbind(1, c(0, 1, 2))), c(1, 3, 8)))
    [1] 0.5 4.0 7.5
    """
    core = core_of(qr)
    if (rank := core.rank if k is None else as_count(k, "k")) > core.rank:
        raise ValueError(f"'k' must be at most the rank, {core.rank}")
    return like(core._replace(rank=rank).fitted(_response(core, y)), y)


@traits("array")
def qr_resid(qr: RList, y: Any) -> Any:
    """What least squares leaves of `y`.

    >>> print_(qr_resid(qr(cbind(1, c(0, 1, 2))), c(1, 3, 8)))
    [1]  0.5 -1.0  0.5
    """
    core = core_of(qr)
    return like(core.residuals(_response(core, y)), y)


@traits("array")
def qr_qy(qr: RList, y: Any) -> Any:
    """`Q @ y`, for the complete Q.

    >>> print_(qr_qy(qr(c(3, 4)), c(5, 0)))
    [1] -3 -4
    """
    core = core_of(qr)
    return like(core.qy(_response(core, y)), y)


@traits("array")
def qr_qty(qr: RList, y: Any) -> Any:
    """`t(Q) @ y`, for the complete Q.

    >>> print_(qr_qty(qr(c(3, 4)), c(0, 5)))
    [1] -4  3
    """
    core = core_of(qr)
    return like(core.qty(_response(core, y)), y)


@pure
def qr_solve(a: Any, b: Any = None, tol: float = 1e-7) -> Any:
    """Solve `a @ x == b`, by least squares if there are too many equations. `a` may be a decomposition.

    >>> print_(qr_solve(cbind(1, c(0, 1, 2)), c(1, 3, 8)))
    [1] 0.5 3.5
    """
    return _solve(a if inherits(a, "qr") else qr(a, tol), b)


@method("solve", "qr")
def _solve(a: RList, b: Any) -> Any:
    core = core_of(a)
    rows, columns = core.packed.shape
    if core.rank < min(rows, columns):
        raise ValueError(f"'a' is singular: its rank is {core.rank}")
    if b is None and rows != columns:
        raise ValueError("only a square matrix can be inverted")
    solution = core.coefficients(np.eye(rows) if b is None else _response(core, b))
    solution[core.pivot[core.rank :]] = 0
    names = side_names(a["qr"], 0) if b is None else side_names(b, 1)
    return labelled(solution, _first_names(a, core), names)

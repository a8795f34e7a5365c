"""Weighted covariances, Mahalanobis' distance, and classical scaling."""

from typing import Any

import numpy as np

from rstyle.matrices.linear_algebra import eigen, labelled, solve
from rstyle.matrices.margins import rowSums
from rstyle.multivariate.distances import read_dist
from rstyle.multivariate.observations import as_observations
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count, as_flag, as_vector
from rstyle.values.conditions import warn
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector


def per_column(value: Any, name: str, count: int) -> Floats:
    numbers = as_vector(value, name)
    if numbers.size != count:
        raise ValueError(f"'{name}' must have a number for each of the {count} columns, not {numbers.size}")
    return numbers


def is_flag(value: Any) -> bool:
    """Whether an argument such as `center` is True or False, and not numbers."""
    return isinstance(value, bool | np.bool_)


@traits("list")
def cov_wt(
    x: Any, wt: Numbers | None = None, cor: bool = False, center: Any = True, method: str = "unbiased"
) -> RList:
    """The weighted covariance matrix, about the weighted means or a given `center`.

    `method` "ML" leaves out the correction for bias.

    >>> print_(drop(cov_wt(cbind(c(1, 2, 6)), method="ML", wt=c(1, 1, 0)).cov))
    [1] 0.25
    """
    values, _, columns = as_observations(x, "x")
    weights = np.ones(len(values)) if wt is None else as_vector(wt, "wt")
    if weights.size != len(values) or not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise ValueError("'wt' must have a non-negative weight for each row of 'x', and not all zero")
    weights = weights / weights.sum()
    centre: Any
    if is_flag(center):
        centre = Vector(weights @ values, columns) if center else np.float64(0)
    else:
        per_column(center, "center", values.shape[1])
        centre = Vector(center).copy()
    gaps = values - np.asarray(centre)
    gaps *= np.sqrt(weights)[:, None]
    is_unbiased = as_choice(method, "method", ("unbiased", "ML")) == "unbiased"
    with np.errstate(all="ignore"):
        cov = gaps.T @ gaps / (1 - weights @ weights if is_unbiased else 1)
        fields = {"cov": labelled(cov, columns, columns), "center": centre, "n.obs": np.int64(len(values))}
        if wt is not None:
            fields["wt"] = new_vector(weights)
        if as_flag(cor, "cor"):
            sds = np.sqrt(cov.diagonal())
            fields["cor"] = labelled(cov / sds / sds[:, None], columns, columns)
    return RList(fields.values(), list(fields))


@traits("vector")
def mahalanobis(x: Any, center: Any, cov: Any, inverted: bool = False, **options: Any) -> Vector:
    """The squared distance of each row from `center`, in the units of `cov`. A vector is one row.

    With `inverted`, `cov` is the inverse already. Otherwise further keywords go to `solve`.

    >>> print_(mahalanobis(c(2, 3), c(0, 0), diag(c(4, 1))))
    [1] 10
    """
    values, rows, _ = as_observations(x, "x", finite=False)
    if np.ndim(x) < 2:
        values, rows = values.T, None
    count, inverse = values.shape[1], as_observations(cov, "cov", finite=False).values
    if inverse.shape != (count, count):
        raise ValueError(f"'cov' must be {count} x {count}, since 'x' has {count} columns")
    if not as_flag(inverted, "inverted"):
        inverse = np.asarray(solve(inverse, **options))
    elif options:
        raise TypeError(f"{next(iter(options))!r} has no use if 'cov' is inverted")
    centre = as_vector(center, "center")
    with np.errstate(all="ignore"):
        gaps = values - (centre if centre.size == 1 else per_column(centre, "center", count))
        return Vector(rowSums(gaps @ inverse * gaps), rows)


def _doubly_centred(square: Floats) -> Floats:
    """Each mean is summed in order, since its last bit can decide an eigenvector's sign."""
    for _ in ("rows", "columns"):
        square = np.ascontiguousarray(square.T)
        square = square - square.mean(axis=0)
    return square


def _additive_constant(distances: Floats) -> Any:
    """The least number whose addition makes the distances Euclidean (Cailliez 1983)."""
    zero, one = np.zeros_like(distances), np.eye(len(distances))
    blocks = np.block([[zero, -_doubly_centred(distances**2)], [-one, _doubly_centred(2 * distances)]])
    return np.linalg.eigvals(blocks).real.max()


@pure
def cmdscale(
    d: Any, k: int = 2, eig: bool = False, add: bool = False, x_ret: bool = False, list_: bool | None = None
) -> Any:
    """Points in `k` dimensions whose distances are close to `d` (Gower 1966).

    With `eig`, `add` or `x_ret` the result is a list. `add` first makes the distances Euclidean.

    >>> print_(abs(drop(cmdscale(dist(c(0, 1, 5)), 1))))
    [1] 2 1 3
    """
    if inherits(d, "dist"):
        values, size, labels = read_dist(d)
        square = np.zeros((size, size))
        square[~np.tri(size, dtype=bool)] = values
        d = square + square.T
    else:
        labels = None
    distances, rows, _ = as_observations(d, "d")
    size, k = len(distances), as_count(k, "k")
    if distances.shape[1] != size:
        raise ValueError("'d' must be the result of dist(), or a square matrix")
    if not 1 <= k < size:
        raise ValueError(f"'k' must be between 1 and {size - 1}")
    eig, add, x_ret = as_flag(eig, "eig"), as_flag(add, "add"), as_flag(x_ret, "x_ret")
    constant = _additive_constant(distances) if add else np.float64(0)
    centred = _doubly_centred((distances + constant * (1 - np.eye(size))) ** 2)
    values, vectors = map(np.asarray, eigen(-centred / 2, symmetric=True))
    if (kept := int((values[:k] > 0).sum())) < k:
        warn(f"only {kept} of the first {k} eigenvalues are > 0")
    points = labelled(vectors[:, :kept] * np.sqrt(values[:kept]), labels or rows, None)
    if not (eig or add or x_ret if list_ is None else as_flag(list_, "list_")):
        return points
    fit = values[:k].sum() / np.array([abs(values).sum(), values[values > 0].sum()])
    parts = [points, values if eig else None, centred if x_ret else None, constant, fit]
    return RList(parts, ["points", "eig", "x", "ac", "GOF"])

"""Distances between rows. `datasets/distances.py` prints them, and spreads them into a matrix."""

import math
from typing import Any

import numpy as np

from rstyle.datasets import distances as _distances  # noqa: F401 (it registers methods)
from rstyle.loading import scipy_extension
from rstyle.multivariate.observations import as_observations
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import NA, Floats, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.generics import inherits
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector

_METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
_IN_SCIPY = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}
_BATCH = 2**16  # differences that are held at a time


def new_dist(
    values: Floats, size: int, labels: Any, diag: bool = False, upper: bool = False, **how: Any
) -> Vector:
    """R's "dist": the lower triangle, column by column."""
    attributes = {"Size": np.int64(size)} | ({"Labels": Vector(list(labels))} if labels else {})
    shown = {"Diag": as_flag(diag, "diag"), "Upper": as_flag(upper, "upper")}
    return new_vector(values, None, attributes | shown | how | {"class": ("dist",)})


def read_dist(d: Any) -> tuple[Floats, int, list[str] | None]:
    """The distances, the number of objects, and their labels."""
    attributes = attributes_of(d)
    if "Size" not in attributes:
        raise TypeError("'d' must be distances, as dist() or as_dist() gives")
    values, size = as_vector(d, "d"), as_count(attributes["Size"], "Size")
    if values.size != size * (size - 1) // 2:
        raise ValueError(f"'d' has {values.size} distances, which does not fit its size of {size}")
    labels = attributes.get("Labels")
    return values, size, None if labels is None else list(map(str, labels))


@pure
def dist(x: Any, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2) -> Vector:
    """The distance between each pair of rows. `diag` and `upper` say what is printed.

    `method` may also be "maximum", "manhattan", "canberra", "binary", or "minkowski" with the power `p`.
    Where a value is missing its column is left out, and a sum is scaled up to make good the loss.

    >>> dist(rbind(a=c(0, 0), b=c(3, 4), c=c(6, 8)))
       a  b
    b  5
    c 10  5
    """
    method, power = as_choice(method, "method", _METHODS), as_number(p, "p")
    if method == "minkowski" and not 0 < power < math.inf:
        raise ValueError("'p' must be positive and finite")
    values, rows, _ = as_observations(x, "x", finite=False)
    as_count(len(values) * (len(values) - 1) // 2, "the number of distances")
    if method in _IN_SCIPY and values.size and np.isfinite(values).all():
        distances = _from_scipy(np.ascontiguousarray(values), _IN_SCIPY[method])
    else:
        if method == "binary" and np.isinf(values).any():
            warn("treating non-finite values as NA")
        distances = _in_batches(values, method, power)
    how = {"method": method} | ({"p": np.float64(power)} if method == "minkowski" else {})
    return new_dist(distances, len(values), rows, diag, upper, **how)


def _from_scipy(values: Floats, metric: Any) -> Any:
    if direct := getattr(scipy_extension("spatial", "_distance_pybind"), f"pdist_{metric}", None):
        return direct(values)
    from scipy.spatial.distance import pdist

    return pdist(values, metric)


@np.errstate(all="ignore")
def _in_batches(values: Floats, method: str, power: float) -> Floats:
    count, columns = len(values), np.ascontiguousarray(values.T)
    if not values.size:
        return np.full(count * (count - 1) // 2, NA)
    parts, step = [], max(_BATCH // values.size, 1)
    for start in range(0, count, step):
        block = _between(columns[:, start : start + step, None], columns[:, None, start:], method, power)
        parts.append(block[~np.tri(len(block), count - start, dtype=np.bool_)])
    return np.concatenate(parts)


def _between(x: Floats, y: Floats, method: str, power: float) -> Floats:
    """The variables run along the first axis."""
    if method == "binary":
        known = np.isfinite(x) & np.isfinite(y)
        differing, either = (((x != 0) ^ (y != 0)) & known).sum(0), (((x != 0) | (y != 0)) & known).sum(0)
        return np.where(known.any(0), differing / np.maximum(either, 1), NA)
    terms = abs(x - y)
    if method == "canberra":
        terms = np.where(np.isinf(terms), 1, terms / (abs(x) + abs(y)))
    used = len(terms) - (unknown := np.isnan(terms)).sum(0)
    terms[unknown] = 0
    if method == "maximum":
        return np.where(used, terms.max(0), NA)
    power = {"euclidean": 2, "minkowski": power}.get(method, 1)
    return np.where(used, ((terms**power).sum(0) / (used / len(terms))) ** (1 / power), NA)


@pure
def as_dist(m: Any, diag: bool | None = None, upper: bool | None = None) -> Vector:
    """The lower triangle of a square matrix, as distances.

    >>> as_dist(matrix(c(0, 7, 7, 0), 2))
      1
    2 7
    """
    if inherits(m, "dist"):
        flags = {"Diag": diag, "Upper": upper}
        shown = {name: as_flag(flag, name.lower()) for name, flag in flags.items() if flag is not None}
        return new_vector(as_vector(m, "m").copy(), None, {**attributes_of(m), **shown})
    values, rows, columns = as_observations(m, "m", finite=False)
    if len(values) != values.shape[1]:
        raise ValueError(f"'m' must be square, not {len(values)} x {values.shape[1]}")
    triangle = values.T[~np.tri(len(values), dtype=bool)]
    return new_dist(triangle, len(values), rows or columns, diag or False, upper or False)

"""K-means clustering."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.distributions.sample import sample_int
from rstyle.multivariate import transfers
from rstyle.multivariate.observations import as_observations
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.coerce import Floats, Integers, as_choice, as_count
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_ALGORITHMS = {
    "Hartigan-Wong": transfers.HARTIGAN_WONG,
    "Lloyd": transfers.LLOYD,
    "Forgy": transfers.LLOYD,
    "MacQueen": transfers.MACQUEEN,
}
_EMPTY = "empty cluster: try a better set of initial centers"


class _Clustering(NamedTuple):
    cluster: Integers
    centres: Floats
    sizes: Floats
    within: Floats
    iterations: int
    fault: int | None


def _distinct(rows: Floats) -> Floats:
    """The rows that repeat no earlier one."""
    first = np.sort(rows[:, 0])
    if (first[1:] != first[:-1]).all():
        return rows
    whole_rows = np.ascontiguousarray(rows + 0.0).view(f"V{8 * rows.shape[1]}")  # adding 0 makes -0 into 0
    return rows[np.sort(np.unique(whole_rows.ravel(), return_index=True)[1])]


def _drawn(rows: Floats, k: int) -> Floats:
    if not 1 <= k <= len(rows):
        raise ValueError(f"'centers' must be between 1 and the number of distinct points, {len(rows)}")
    return rows[np.array(sample_int(len(rows), k), np.intp, ndmin=1) - 1]


def _starts(x: Floats, centers: Any, nstart: int) -> list[Floats]:
    """The first centres of each run, drawn as R draws them."""
    if np.size(centers) != 1:
        given = as_observations(centers, "centers").values
        if given.shape[1] != x.shape[1] or len(given) > len(x):
            raise ValueError("'centers' must have as many columns as 'x', and no more rows")
        if len(_distinct(given)) < len(given):
            raise ValueError("initial centers are not distinct")
        return [given]
    k = as_count(centers, "centers")
    if nstart == 1 and len(_distinct(start := _drawn(x, k))) == k:
        return [start]
    distinct = _distinct(x)
    return [_drawn(distinct, k) for _ in range(nstart)]


def _run(x: Floats, start: Floats, algorithm: str, most: int, runs: int) -> _Clustering:
    (n, p), k = x.shape, len(start)
    centres, cluster, sizes, within = start.flatten(), np.zeros(n, np.int64), np.zeros(k), np.zeros(k)
    routine = transfers.MACQUEEN if k == 1 else _ALGORITHMS[algorithm]
    state, steps = (x.ravel(), p, centres, cluster, sizes), 8 * runs * n * k * (p + 2)
    if is_hartigan := routine is transfers.HARTIGAN_WONG:
        if k == n:
            raise ValueError("there must be fewer centres than rows in 'x'")
        notes = np.zeros(n, np.int64), np.zeros(n), np.zeros(k, np.int64), np.zeros(k, np.int64)
    iterations, fault = routine.run(steps, *state, most, *(notes if is_hartigan else ()))
    if fault == transfers.EMPTY:
        raise ValueError(_EMPTY)
    transfers.SUMMARISE.run(steps / 8, *state, within, is_hartigan)
    if not sizes.all():
        warn(_EMPTY)
    if fault == transfers.UNFINISHED:
        warn(f"did not converge in {most} iteration{'s' * (most > 1)}")
    elif fault == transfers.CYCLING:
        warn(f"Quick-TRANSfer stage steps exceeded maximum (= {50 * n})")
    fault = fault if is_hartigan else fault or None
    return _Clustering(cluster, centres.reshape(k, p), sizes, within, iterations, fault)


@traits("list", effects=True)
def kmeans(
    x: Any, centers: Any, iter_max: int = 10, nstart: int = 1, algorithm: str = "Hartigan-Wong"
) -> RList:
    """Divide the rows into clusters with a small sum of squares about their means.

    `centers` is a matrix of first centres, or how many to draw from the rows; the best of `nstart` such
    draws is kept. `algorithm` may also be "Lloyd" (or "Forgy") or "MacQueen". Clusters count from 1.

    >>> print_(kmeans(c(1, 2, 9, 10), c(0, 5)).cluster)
    [1] 1 1 2 2
    """
    values, rows, columns = as_observations(x, "x")
    algorithm = as_choice(algorithm, "algorithm", list(_ALGORITHMS))
    most, nstart = as_count(iter_max, "iter_max"), as_count(nstart, "nstart")
    if not (most and nstart):
        raise ValueError("'iter_max' and 'nstart' must be positive")
    if not -1e140 < values.min() <= values.max() < 1e140:
        raise ValueError("'x' has values too large to square: scale it down")
    values = np.ascontiguousarray(values)
    starts = _starts(values, centers, nstart)
    runs = (_run(values, start, algorithm, most, len(starts)) for start in starts)
    best = min(runs, key=lambda run: math.fsum(run.within))
    gaps = values - values.mean(axis=0)
    total, within = np.vdot(gaps, gaps), np.float64(math.fsum(best.within))
    fields = {
        "cluster": Vector(best.cluster + 1, rows),
        "centers": with_dimnames(best.centres, [[str(j + 1) for j in range(len(best.sizes))], columns]),
        "totss": total,
        "withinss": new_vector(best.within),
        "tot.withinss": within,
        "betweenss": total - within,
        "size": new_vector(best.sizes.astype(np.int64)),
        "iter": np.int64(best.iterations),
        "ifault": None if best.fault is None else np.int64(best.fault),
    }
    return classed(RList(fields.values(), list(fields)), "kmeans")


@method("print", "kmeans")
def _clusters_text(x: RList, digits: int | None = None, **options: Any) -> str:
    sizes = ", ".join(str(int(size)) for size in x["size"])
    share = f"{100 * x['betweenss'] / x['totss']:5.1f}" if x["totss"] else "  NaN"
    return "\n".join([
        f"K-means clustering with {len(x['size'])} clusters of sizes {sizes}",
        "\nCluster means:", console_text(x["centers"], digits, **options),
        "\nClustering vector:", console_text(x["cluster"], digits, **options),
        "\nWithin cluster sum of squares by cluster:", console_text(x["withinss"], digits, **options),
        f" (between_SS / total_SS = {share} %)",
        "\nAvailable components:\n", console_text(Vector(names_of(x))),
    ])  # fmt: skip


@method("fitted", "kmeans")
def _fitted(fit: RList, method: str = "centers") -> Any:
    if as_choice(method, "method", ("centers", "classes")) == "classes":
        return fit["cluster"].copy()
    codes, (rows, columns) = np.asarray(fit["cluster"], np.intp) - 1, dimnames_of(fit["centers"])
    return with_dimnames(np.asarray(fit["centers"])[codes], [rows and [rows[j] for j in codes], columns])

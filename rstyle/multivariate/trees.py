"""Hierarchical clustering, and what can be read from its tree."""

from typing import Any

import numpy as np

from rstyle.models.calls import WrittenCall, call_lines
from rstyle.multivariate.distances import new_dist, read_dist
from rstyle.multivariate.linkage import METHODS, agglomerate
from rstyle.multivariate.observations import unless_default
from rstyle.values.attributes import attributes_of, classed, names_of
from rstyle.values.coerce import Floats, Integers, Numbers, as_choice, as_numbers, as_vector
from rstyle.values.generics import method
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector


@traits("list", shows={"d": "", "method": "", "members": ""})
def hclust(d: Any, method: str = "complete", members: Numbers | None = None) -> RList:
    """Join the two nearest clusters until one is left. `members` are their sizes at the start.

    `method` may also be "single", "average", "mcquitty", "median", "centroid", "ward.D" or "ward.D2".
    In a row of `merge`, -i is object i and +j is the cluster of step j, both counted from 1.

    >>> print_(hclust(dist(c(0, 1, 5))).height)
    [1] 1 5
    """
    call = WrittenCall("hclust", d=d, method=unless_default(method, "complete"), members=members)
    method = as_choice("ward.D" if method == "ward" else method, "method", METHODS)
    distances, size, labels = read_dist(d)
    if size < 2:
        raise ValueError("must have n >= 2 objects to cluster")
    if not -1e150 < distances.min() <= distances.max() < 1e150:
        raise ValueError("'d' must not hold missing or infinite distances, or any beyond 1e150")
    sizes = np.ones(size) if members is None else as_vector(members, "members")
    if sizes.size != size or not 0 < sizes.min() <= sizes.max() < 1e50:
        raise ValueError(f"'members' must be {size} positive numbers")
    pairs, heights = agglomerate(distances, sizes, method)
    merge = _numbered(pairs)
    fields = {
        "merge": new_vector(np.array(merge, np.int64)),
        "height": new_vector(heights),
        "order": new_vector(_spans(merge)[0] + 1),
        "labels": labels and Vector(labels),
        "method": method,
        "call": call,
        "dist.method": attributes_of(d).get("method"),
    }
    return classed(RList(fields.values(), list(fields)), "hclust")


def _numbered(pairs: Integers) -> list[list[int]]:
    """R's `merge`, in which an object comes before a cluster, and the earlier of two alike comes first."""
    numbers, merge = list(range(-1, -len(pairs) - 2, -1)), []
    for step, (a, b) in enumerate(pairs.tolist(), 1):
        pair = [numbers[a], numbers[b]]
        merge.append(pair if max(pair) < 0 else sorted(pair))
        numbers[a] = step
    return merge


def _spans(merge: list[list[int]]) -> tuple[Integers, list[tuple[int, int, int]]]:
    """The objects from left to right, and where among them each join starts, divides and ends."""
    sizes = [1]  # of an object, and then of each step's cluster
    for left, right in merge:
        sizes.append(sizes[max(left, 0)] + sizes[max(right, 0)])
    order, starts, spans = [0] * sizes[-1], [0] * len(sizes), []
    for step in range(len(merge), 0, -1):
        (left, right), start = merge[step - 1], starts[step]
        middle = start + sizes[max(left, 0)]
        spans.append((start, middle, start + sizes[step]))
        for part, place in ((left, start), (right, middle)):
            if part < 0:
                order[place] = -part - 1
            else:
                starts[part] = place
    return np.array(order, np.int64), spans[::-1]


def read_tree(tree: Any) -> tuple[list[list[int]], Floats, list[str] | None]:
    """The `merge`, `height` and `labels` of a tree, which may have been made by hand."""
    if not isinstance(tree, RList) or not {"merge", "height"} <= {*(names := names_of(tree) or ())}:
        raise TypeError("'tree' must be the result of hclust()")
    merge, heights = as_numbers(tree["merge"], "merge"), as_vector(tree["height"], "height")
    steps = np.arange(1, heights.size + 1)
    parts = np.concatenate([-steps[::-1] - 1, [-1], steps[:-1]])
    is_whole = merge.shape == (steps.size, 2) and np.array_equal(np.sort(merge, None), parts)
    if not is_whole or (merge.max(axis=1) >= steps).any():
        raise ValueError("the tree's 'merge' must use each object and each earlier step once")
    labels = tree["labels"] if "labels" in names else None
    return merge.astype(np.int64).tolist(), heights, None if labels is None else [*map(as_text, labels)]


@method("print", "hclust")
def _tree_text(x: RList, digits: int | None = None, **_: Any) -> str:
    fields = dict(zip(names_of(x) or [], x, strict=True))
    lines = [] if fields.get("call") is None else [call_lines(fields["call"]), ""]
    for title, name in (("Cluster method   :", "method"), ("Distance         :", "dist.method")):
        if fields.get(name) is not None:
            lines.append(f"{title} {fields[name]} ")
    return "\n".join([*lines, f"Number of objects: {len(x['height']) + 1} ", ""])


@traits("array", of="integer")
def cutree(tree: RList, k: Numbers | None = None, h: Numbers | None = None) -> Vector:
    """Each object's cluster, from 1, when there are `k` or the tree is cut at the height `h`.

    Several cuts give a column each.

    >>> print_(cutree(hclust(dist(c(0, 9, 1))), 2))
    [1] 1 2 1
    """
    merge, heights, labels = read_tree(tree)
    size = len(merge) + 1
    if k is not None:
        cuts = counts = np.trunc(as_vector(k, "k"))
    elif h is None:
        raise ValueError("either 'k' or 'h' must be specified")
    elif (np.diff(heights) < 0).any():
        raise ValueError("the tree's heights do not rise, so it can be cut only by 'k'")
    else:
        cuts = as_vector(h, "h")
        counts = size - heights.searchsorted(cuts, "right")
    if not counts.size or np.isnan(cuts).any() or not 1 <= counts.min() <= counts.max() <= size:
        raise ValueError(f"'k' must be between 1 and {size}, and 'h' must not be missing")
    order, spans = _spans(merge)
    divisions, columns = np.array(spans)[:, 1], []
    for count in counts.astype(int):
        from_left = np.empty(size, np.int64)
        from_left[order] = np.bincount(divisions[size - count :], minlength=size).cumsum()
        first_members = np.unique(from_left, return_index=True)[1]
        columns.append(first_members.argsort().argsort()[from_left].astype(np.int64) + 1)
    if len(columns) == 1:
        return Vector(columns[0], labels)
    return with_dimnames(np.column_stack(columns), [labels, [*map(as_text, cuts.tolist())]])


@pure
def cophenetic(x: RList) -> Vector:
    """For each pair of objects, the height at which they join.

    >>> print_(c(cophenetic(hclust(dist(c(0, 1, 5))))))
    [1] 1 5 5
    """
    merge, heights, labels = read_tree(x)
    order, spans = _spans(merge)
    square = np.empty((order.size, order.size))
    for (start, middle, end), height in zip(spans, heights.tolist(), strict=True):
        square[start:middle, middle:end] = square[middle:end, start:middle] = height
    places = order.argsort()
    rows = [square[place][places[later:]] for later, place in enumerate(places, 1)]
    return new_dist(np.concatenate(rows), order.size, labels)

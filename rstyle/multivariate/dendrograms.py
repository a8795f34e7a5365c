"""A tree as nested lists. A join is a list of two branches, and a leaf is its object's number, from 1."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.multivariate.trees import read_tree
from rstyle.values.attributes import attributes_of, set_attributes
from rstyle.values.coerce import Floats, as_number
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector


def note(node: Any, name: str) -> Any:
    """A node's "height", "members" or "label", or how far its "midpoint" is from its first leaf."""
    return np.asarray(attributes_of(node).get(name, 0)).item()


def _node(value: Any, **notes: Any) -> Any:
    return set_attributes(value, notes | {"class": ("dendrogram",)})


def _join(left: Any, right: Any, height: float) -> Any:
    members = np.int64(note(left, "members") + note(right, "members"))
    midpoint = (note(left, "midpoint") + note(left, "members") + note(right, "midpoint")) / 2
    return _node(
        RList([left, right]), members=members, midpoint=np.float64(midpoint), height=np.float64(height)
    )


def nodes_of(tree: Any) -> Iterator[tuple[Any, int, str]]:
    """Each node, before its branches; the number of leaves to its left; and the turns, L or R, to it."""
    if not inherits(tree, "dendrogram"):
        raise TypeError("a dendrogram is needed, such as as_dendrogram(hclust(d)) gives")
    pending = [(tree, 0, "")]
    while pending:
        yield (entry := pending.pop())
        node, before, turns = entry
        if isinstance(node, RList):
            pending += [
                (node[1], before + note(node[0], "members"), turns + "R"),
                (node[0], before, turns + "L"),
            ]


def leaves_of(tree: Any) -> list[Any]:
    return [node for node, _, _ in nodes_of(tree) if not isinstance(node, RList)]


def nested(tree: Any, hang: float = -1, weights: Floats | None = None) -> Any:
    """With a weight for each object, the branch with the smaller total comes first."""
    merge, heights, labels = read_tree(tree)
    totals = [0.0] * (len(merge) + 1) if weights is None else weights.tolist()
    joins: list[tuple[float, Any]] = []
    for pair, height in zip(merge, heights.tolist(), strict=True):
        low = np.float64(0 if hang < 0 else max(height - hang * heights[-1], 0))
        parts = []
        for part in pair:
            if part > 0:
                parts.append(joins[part - 1])
                continue
            label = labels[-part - 1] if labels else np.int64(-part)
            leaf = _node(
                new_vector(np.array([-part], np.int64)),
                label=label,
                members=np.int64(1),
                height=low,
                leaf=True,
            )
            parts.append((totals[-part - 1], leaf))
        (first, left), (second, right) = sorted(parts, key=lambda part: part[0])
        joins.append((first + second, _join(left, right, height)))
    return joins[-1][1]


@pure
def as_dendrogram(object: Any, hang: float = -1) -> Any:
    """The result of `hclust` as nested lists. Leaves hang by that share of its height, or down to 0.

    >>> print_(order_dendrogram(as_dendrogram(hclust(dist(c(0, 9, 1))))))
    [1] 2 1 3
    """
    return object if inherits(object, "dendrogram") else nested(object, as_number(hang, "hang"))


@pure
def order_dendrogram(x: Any) -> Vector:
    """The objects from left to right, counted from 1.

    >>> print_(order_dendrogram(as_dendrogram(hclust(dist(c(0, 1, 5))))))
    [1] 3 1 2
    """
    return new_vector(np.concatenate([np.asarray(leaf) for leaf in leaves_of(x)]))


@method("mirrored", "dendrogram")
def _mirrored(tree: Any) -> Any:
    """What `rev` gives."""
    built: list[Any] = []
    for node, _, _ in reversed(list(nodes_of(tree))):
        if isinstance(node, RList):
            left, right = built.pop(), built.pop()
            node = _join(right, left, note(node, "height"))
        built.append(node)
    return built[0]


@method("print", "dendrogram")
def _dendrogram_text(x: Any, digits: int | None = None, **_: Any) -> str:
    height = format_number(note(x, "height"), setting("digits", digits))
    if isinstance(x, RList):
        return f"'dendrogram' with 2 branches and {note(x, 'members')} members total, at height {height} "
    return f"'dendrogram' leaf '{note(x, 'label')}', at height {height} "


@method("str", "dendrogram")
def _outline(x: Any, outline: Any) -> list[str]:
    lines = []
    for node, _, turns in nodes_of(x):
        height, label = format_number(note(node, "height"), outline.digits), note(node, "label")
        stem = "".join("  |" if turn == "L" else "   " for turn in turns[:-1])
        stem += {"": "", "L": "  |", "R": "  `"}[turns[-1:]]
        if isinstance(node, RList):
            lines.append(
                f"{stem}--[dendrogram w/ 2 branches and {note(node, 'members')} members at h = {height}]"
            )
        else:
            shown = f'"{label}"' if isinstance(label, str) else label
            lines.append(f"{stem}--leaf {shown} " + (f"(h= {height}  )" if note(node, "height") else ""))
    return lines

"""The tree of a hierarchical clustering."""

from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.annotate.shapes import rect
from rstyle.graphics.annotate.titles import draw_text, strwidth
from rstyle.graphics.marks.strokes import draw_segments
from rstyle.graphics.page.current_plot import new_panel, set_window, window_range
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import X, Y
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.language.writing import source_text
from rstyle.printing.words import words_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Numbers, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


def _titles(tree: RList) -> dict[str, Any]:
    titles = {"main": "Cluster Dendrogram", "ylab": "Height"}
    if "call" in (names_of(tree) or ()) and tree["call"] is not None:
        titles |= {"xlab": source_text(tree["call"].arguments[0]), "sub": f'hclust (*, "{tree["method"]}")'}
    return titles


@method("plot", "hclust")
def plot_tree(x: RList, style: Style, labels: Any = None, hang: float = 0.1) -> None:
    """Each leaf hangs below its join by `hang` of the heights' range, or if that is negative down to 0."""
    from rstyle.multivariate.trees import read_tree

    merge, heights, own = read_tree(x)
    count, hang = len(merge) + 1, as_number(hang, "hang")
    names = (
        [""] * count
        if labels is False
        else words_of((own or range(1, count + 1)) if labels is None else labels)
    )
    if len(names) != count:
        raise ValueError(f"'labels' must have one label for each of the {count} objects")

    # Both arrays hold the objects, and then the joins.
    parts = np.array([[-part - 1 if part < 0 else count + part - 1 for part in pair] for pair in merge])
    across, up = np.zeros(2 * count - 1), np.concatenate([np.zeros(count), heights])
    across[:count] = as_vector(x["order"], "order").argsort() + 1
    for step, pair in enumerate(parts):
        across[count + step] = across[pair].mean()
        if hang >= 0:
            up[pair[pair < count]] = heights[step] - hang * np.ptp(heights)

    style = style.or_else(**_titles(x))
    panel = new_panel(style)
    widths = np.asarray(strwidth(["m", *names], "inches", style.get("cex", None), style.get("font", None)))
    shares = (widths[1:] + widths[0]) / par("pin")[1]  # of the plot's height, which each label needs
    top = heights.max()
    depth = ((top - up[:count]) / np.maximum(1 - shares, 0.1)).max()
    set_window(panel, window_range(style, X, (1, count)), window_range(style, Y, (top - depth, top)), style)

    unclipped = style.but(xpd=True)
    pen, stems = unclipped.in_foreground(), across[parts.ravel()]
    draw_segments(panel, stems, up[parts.ravel()], stems, heights.repeat(2), pen)
    draw_segments(panel, across[parts[:, 0]], heights, across[parts[:, 1]], heights, pen)
    gap = widths[0] / par("pin")[1] * np.diff(par("usr"))[2]
    draw_text(panel, across[:count], up[:count] - gap, as_labels(names), unclipped.but(adj=(1, 0.3), srt=90))
    finish_plot(panel, style, sides=(), framed=False)
    if style["axes"]:  # as in R, it takes the branches' colour
        draw_axis(panel, 2, style, AxisOptions(gap=style["ygap_axis"]))


@method("plot", "dendrogram")
def plot_dendrogram(x: Any, style: Style, horiz: bool = False, leaflab: str = "perpendicular") -> None:
    """The root is at the top, or if `horiz` at the left."""
    from rstyle.multivariate.dendrograms import leaves_of, nodes_of, note

    horiz, leaflab = as_flag(horiz, "horiz"), as_choice(leaflab, "leaflab", ("perpendicular", "none"))
    lines: list[tuple[float, ...]] = []
    for node, before, _ in nodes_of(x):
        if isinstance(node, RList):
            starts, top = (before + 1, before + 1 + note(node[0], "members")), note(node, "height")
            left, right = (start + note(part, "midpoint") for start, part in zip(starts, node, strict=True))
            lines += [(at, note(part, "height"), at, top) for at, part in ((left, node[0]), (right, node[1]))]
            lines.append((left, top, right, top))
    leaves = leaves_of(x)
    width, height = (0.5, len(leaves) + 0.5), (0, note(x, "height"))
    panel = start_plot(style, *((height[::-1], width) if horiz else (width, height)))
    turned = slice(None, None, -1 if horiz else 1)
    ends = np.array(lines).reshape(-1, 2, 2)[:, :, turned].reshape(-1, 4)
    draw_segments(panel, ends[:, 0], ends[:, 1], ends[:, 2], ends[:, 3], style.in_foreground())
    if leaflab != "none":
        gap = 0.4 * par("cin")[1] * par("cex") / par("pin")[1 - horiz] * 1.08 * height[1]
        places = np.arange(1.0, len(leaves) + 1), np.array([note(leaf, "height") for leaf in leaves]) - gap
        names = [str(note(leaf, "label")) for leaf in leaves]
        lettering = style.but(adj=(1 - horiz, 0.5), srt=0 if horiz else 90, xpd=True)
        draw_text(panel, places[horiz], places[not horiz], as_labels(names), lettering)
    finish_plot(panel, style, sides=(1 if horiz else 2,), framed=False)


@traits("list", effects=True, visible=False)
def rect_hclust(
    tree: RList,
    k: int | None = None,
    which: Numbers | None = None,
    x: Numbers | None = None,
    h: float | None = None,
    border: Any = 2,
    cluster: Numbers | None = None,
) -> RList:
    """Draw boxes around the `k` clusters of a plotted tree, or those below the height `h`.

    `which` picks some, counting from 1 at the left, and `x` those at these places. The result has each
    box's objects, counted from 1.

    >>> tree = hclust(dist(c(0, 1, 5, 7))); plot(tree); print_(rect_hclust(tree, 2)[1])
    [1] 3 4
    """
    from rstyle.multivariate.trees import cutree, read_tree

    _, heights, labels = read_tree(tree)
    if (k is None) == (h is None) or not (which is None or x is None):
        raise ValueError("specify exactly one of 'k' and 'h', and at most one of 'which' and 'x'")
    k = max(int((heights >= as_number(h, "h")).sum()) + 1, 2) if k is None else as_count(k, "k")
    if not 2 <= k <= heights.size:
        raise ValueError(f"'k' must be between 2 and {heights.size}")
    groups = as_vector(cutree(tree, k) if cluster is None else cluster, "cluster")
    from_left = groups[as_vector(tree["order"], "order").astype(int) - 1]
    edges = np.flatnonzero(np.diff(from_left, prepend=np.inf, append=np.inf))
    chosen = np.arange(k) if which is None else as_vector(which, "which").astype(int) - 1
    if x is not None:
        chosen = edges.searchsorted(as_vector(x, "x")) - 1
    if not ((chosen >= 0) & (chosen < edges.size - 1)).all():
        raise ValueError(f"'which' and 'x' must pick from the {k} clusters")
    top = heights[::-1][k - 2 : k].mean()
    rect(edges[chosen] + 0.66, par("usr")[2], edges[chosen + 1] + 0.33, top, border=border)
    members = [np.flatnonzero(groups == from_left[edges[box]]) for box in chosen]
    return RList([Vector(each + 1, labels and [labels[i] for i in each]) for each in members])

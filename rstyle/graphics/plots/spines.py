"""Spine plots and spinograms (Hummel 1996): stacks of shares, each as wide as its group is large."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis, draw_box
from rstyle.graphics.annotate.titles import draw_titles
from rstyle.graphics.arguments import as_size
from rstyle.graphics.color.palettes import gray_colors
from rstyle.graphics.marks.fills import Fill
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import start_plot
from rstyle.graphics.plots.histograms import hist
from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import words_of
from rstyle.summaries.binning import cut
from rstyle.summaries.tables import table
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import dimlabels_of, dimnames_of, set_attributes
from rstyle.values.coerce import Floats, Numbers, as_finite, as_numbers, as_vector
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _counted(x: Any, y: Any, breaks: Any) -> tuple[Any, Floats | None]:
    """The table of x by y, and the breaks if x is numbers and had to be cut."""
    if mode_of(as_value(y, "y")) not in ("factor", "character"):
        raise TypeError("'y' must be a factor")
    if mode_of(as_value(x, "x")) != "numeric":
        return table(x, y), None
    is_listed = breaks is not None and np.size(breaks) > 1
    edges = breaks if is_listed else hist(x, "Sturges" if breaks is None else breaks, plot=False).breaks
    return table(cut(x, edges, include_lowest=True), y), np.sort(as_vector(edges, "breaks"))


def _level_order(ylevels: Any, levels: list[str]) -> list[int]:
    """The columns from the top of a stack to its bottom."""
    if ylevels is None:
        return list(range(len(levels)))
    is_named = mode_of(as_value(ylevels)) == "character"
    known, given = levels if is_named else words_of(np.arange(len(levels)) + 1), words_of(ylevels)
    if sorted(given) != sorted(known):
        raise ValueError("'ylevels' must hold each level of 'y' once, by name or by number from 1")
    return list(map(known.index, given))


@traits(effects=True, visible=False, graphical=True, shows={"x": "", "y": ""})
@undone_on_error
def spineplot(
    x: Any,
    y: Any = None,
    breaks: Any = None,
    tol_ylab: float = 0.05,
    off: float | None = None,
    ylevels: Any = None,
    col: Any = None,
    main: Any = "",
    xlab: Any = None,
    ylab: Any = None,
    xaxlabels: Any = None,
    yaxlabels: Any = None,
    xlim: Numbers | None = None,
    ylim: Numbers = (0, 1),
    axes: bool = True,
    *,
    border: Any = None,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Draw the shares of a factor `y` at each level of `x`, and give their table invisibly.

    `x` may also be that table, or a formula "y ~ x". Numbers in `x` are cut at `breaks`, as by `hist`.
    Otherwise the stacks are `off` percent apart. `ylevels` orders the levels of `y` from the top.

    >>> spineplot(c("a", "a", "b"), factor(c("no", "yes", "yes")), col=c("gold", "navy")).shape
    (2, 2)
    """
    style = Style(spineplot, pars, main=main, xlab=xlab, ylab=ylab, xlim=xlim, ylim=ylim, axes=axes, ax=ax)
    cells, edges = (as_value(x, "x").__copy__(), None) if y is None else _counted(x, y, breaks)
    if y is not None:
        titles = [argument_text("spineplot", 0, "x"), argument_text("spineplot", 1, "y")]
        given = [
            own if isinstance(own, str) else text for own, text in zip((xlab, ylab), titles, strict=True)
        ]
        set_attributes(cells, {"dimlabels": list(map(str, given))})
    counts = as_numbers(cells, "x")
    if counts.ndim != 2 or not (np.isfinite(counts) & (counts >= 0)).all() or not counts.any():
        raise ValueError("a two-way table is needed, whose counts are finite, not negative, and not all 0")
    groups, levels = (
        own or words_of(np.arange(extent) + 1)
        for own, extent in zip(dimnames_of(cells), counts.shape, strict=True)
    )
    order = _level_order(ylevels, levels)
    gap = 0 if edges is not None else as_finite(2 if off is None else off, "off", least=0) / 100
    totals = counts.sum(1, keepdims=True)
    shares, widths = counts[:, order[::-1]] / np.where(totals, totals, 1), totals.ravel() / counts.sum()
    rights, tops = np.cumsum(widths + gap) - gap, shares.cumsum(1)

    panel = start_plot(style.but(xaxs="i", yaxs="i"), (0, rights[-1]), (0, 1))
    fill = Fill(gray_colors(len(order)) if col is None else col, border, None, 45, len(order))
    left, right = (rights - widths).repeat(len(order)), rights.repeat(len(order))
    fill.draw_rectangles(panel, left, (tops - shares).ravel(), right, tops.ravel(), style)
    style = style.for_frame()
    if style["axes"]:
        across = rights - widths / 2 if edges is None else np.append(0, rights)
        names = as_labels((groups if edges is None else edges) if xaxlabels is None else xaxlabels)
        draw_axis(panel, 1, style, AxisOptions(across, names, tick=edges is not None))
        up = tops[0] - shares[0] / 2
        if (np.diff(up) < as_size(tol_ylab, "tol_ylab")).any():  # too close to be read
            up = (np.arange(len(order)) + 0.5) / len(order)
        names = as_labels([levels[at] for at in order] if yaxlabels is None else yaxlabels)
        draw_axis(panel, 2, style, AxisOptions(up, names[::-1], tick=False))
        draw_axis(panel, 4, style)
    if edges is not None:
        draw_box(panel, style)
    draw_titles(panel, style.or_else(**dict(zip(("xlab", "ylab"), dimlabels_of(cells) or (), strict=False))))
    return invisible(cells if ylevels is None else cells[:, order])

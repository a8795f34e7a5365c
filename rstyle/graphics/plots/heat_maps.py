"""A matrix as coloured cells, with like rows and like columns brought together."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.titles import mtext, title
from rstyle.graphics.page.settings import layout, par
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import plot_new
from rstyle.graphics.plots.generic import plot
from rstyle.graphics.plots.grids import image
from rstyle.printing.words import words_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import (
    Floats,
    Integers,
    Numbers,
    as_choice,
    as_finite,
    as_flag,
    as_numbers,
    as_vector,
)
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector


def _arranged(rows: Floats, given: Any, name: str, distfun: Any, hclustfun: Any) -> tuple[Any, Integers]:
    """The dendrogram of the rows, if there is to be one, and their order."""
    from rstyle.multivariate import dist, hclust, order_dendrogram
    from rstyle.multivariate.dendrograms import nested

    if not inherits(given, "dendrogram"):
        weights = np.nanmean(rows, 1) if given is None else as_vector(given, name)
        if weights.size == 1 and np.isnan(weights[0]):
            return None, np.arange(len(rows))
        if weights.size != len(rows):
            raise ValueError(f"'{name}' must be NA, a dendrogram or {len(rows)} weights")
        given = nested((hclustfun or hclust)((distfun or dist)(Vector(rows))), weights=weights)
    if (order := np.asarray(order_dendrogram(given)) - 1).size != len(rows):
        raise ValueError(f"the dendrogram in '{name}' must have {len(rows)} leaves")
    return given, order


def _standardised(rows: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return np.asarray((rows - np.nanmean(rows, 1)[:, None]) / np.nanstd(rows, 1, ddof=1)[:, None])


def _label(side: int, order: Integers, labels: Any, cex: float | None) -> None:
    names = np.array(words_of(range(1, order.size + 1) if labels is None else labels), object)
    size = 0.2 + 1 / np.log10(order.size) if cex is None else cex
    shown = np.resize(names, order.size)[order].tolist()
    axis(side, np.arange(1, order.size + 1), shown, tick=False, line=-0.5, las=2, cex_axis=size)


@traits("list", effects=True, visible=False, calls={"distfun": "anything", "hclustfun": "anything"})
@undone_on_error
def heatmap(
    x: Any,
    Rowv: Any = None,
    Colv: Any = None,
    distfun: Callable[..., Any] | None = None,
    hclustfun: Callable[..., Any] | None = None,
    *,
    symm: bool = False,
    scale: str | None = None,
    margins: Numbers = (5, 5),
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: Any = None,
    labCol: Any = None,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    col: Any = None,
    breaks: Numbers | None = None,
) -> RList:
    """Draw a matrix with its rows and columns clustered, and give their orders, counted from 1.

    `Rowv` and `Colv` are dendrograms, weights to order the branches by, or NA for the matrix's own order.
    `scale` standardises each "row", each "column" or "none". With `symm`, columns are ordered as rows are.

    >>> print_(heatmap(cbind(c(1, 9, 2), c(2, 7, 4))).rowInd)
    [1] 1 3 2
    """
    cells, symm = as_numbers(x, "x"), as_flag(symm, "symm")
    if cells.ndim != 2 or min(cells.shape) < 2 or (symm and len(cells) != cells.shape[1]):
        raise ValueError("'x' must be a matrix of at least 2 rows and 2 columns, and square if 'symm'")
    scale = as_choice(scale or ("none" if symm else "row"), "scale", ("row", "column", "none"))
    (below, beside), (row_names, column_names) = as_finite(margins, "margins", 2), dimnames_of(x)
    row_tree, rows = _arranged(cells, Rowv, "Rowv", distfun, hclustfun)
    is_mirrored = (symm and Colv is None) or (isinstance(Colv, str) and Colv == "Rowv")
    Colv = (np.nan if row_tree is None else row_tree) if is_mirrored else Colv
    column_tree, columns = _arranged(cells.T, Colv, "Colv", distfun, hclustfun)
    if scale != "none":
        cells = _standardised(cells) if scale == "row" else _standardised(cells.T).T
    upwards = rows[::-1] if is_mirrored else rows

    former = par(no_readonly=True)
    top = (0.05 if column_tree is None else 1) + 0.2 * (main is not None)
    layout(np.array([[0, 3], [2, 1]]), [0.05 if row_tree is None else 1, 4], [top, 4], respect=True)
    par(mar=[below, 0, 0, beside])
    across, up = np.arange(1, columns.size + 1), np.arange(1, rows.size + 1)
    image(across, up, cells[upwards][:, columns].T, col=col, breaks=breaks, axes=False, xlab="", ylab="")
    _label(1, columns, column_names if labCol is None else labCol, cexCol)
    _label(4, upwards, row_names if labRow is None else labRow, cexRow)
    for side, words, room in (1, xlab, below), (4, ylab, beside):
        if words is not None:
            mtext(words, side, room - 1.25)
    par(mar=[below, 0, 0, 0])
    if row_tree is None:
        plot_new()
    else:
        ends = (0.5, rows.size + 0.5)[:: -1 if is_mirrored else 1]
        plot(row_tree, horiz=True, axes=False, ylim=ends, yaxs="i", leaflab="none")
    par(mar=[0, 0, int(main is not None), beside])
    if column_tree is None:
        plot_new()
    else:
        plot(column_tree, axes=False, xaxs="i", leaflab="none")
    if main is not None:
        title(main, cex_main=1.5 * former["cex.main"], xpd=np.nan)
    par(former)
    return RList([Vector(rows + 1), Vector(columns + 1), None, None], ["rowInd", "colInd", "Rowv", "Colv"])

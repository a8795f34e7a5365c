"""A two-way table's departures from independence (Cohen 1980)."""

from typing import Any

import numpy as np

from rstyle.graphics.annotate.axes import axis
from rstyle.graphics.annotate.shapes import abline, rect
from rstyle.graphics.annotate.titles import title
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import plot_new, plot_window
from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimnames_of, names_of
from rstyle.values.coerce import as_number, as_numbers
from rstyle.values.traits import procedure
from rstyle.vectors.labels import dimnames


@procedure
@undone_on_error
def assocplot(
    x: Any,
    col: Any = ("black", "red"),
    space: float = 0.3,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
) -> None:
    """Draw a box for each cell, as high as its Pearson residual and as wide as its expected count's root.

    `col` fills those above and below the line.

    >>> assocplot(matrix(c(20, 5, 10, 15), 2))
    """
    counts, colors, space = as_numbers(x, "x"), as_value(col, "col"), as_number(space, "space")
    if counts.ndim != 2 or not 0 <= counts.min() <= counts.max() < np.inf or len(colors) != 2:
        raise ValueError("'x' must be a two-way table of counts, and 'col' two colours")
    if not (expected := np.outer(counts.sum(1), counts.sum(0))).all():
        raise ValueError("each row and column of 'x' must have a count")
    widths = np.sqrt(expected / counts.sum())
    heights = (counts - widths**2) / widths
    widest, above, below = widths.max(1), heights.max(0), heights.min(0)
    slots, bands = (sizes + space * sizes.mean() for sizes in (widest, above - below))
    across = slots.cumsum() - slots / 2
    up = bands.sum() - bands.cumsum() + bands / 2 - (above + below) / 2
    plot_new()
    plot_window((0, slots.sum()), (0, bands.sum()))
    left, base = (across[:, None] - widths / 2).ravel(), np.tile(up, len(across))
    rect(left, base, left + widths.ravel(), base + heights.ravel(), col=colors[(heights.ravel() < 0) * 1])
    abline(h=up, lty=2)
    for side, at, labels in zip((1, 2), (across, up), dimnames_of(x), strict=True):
        axis(side, at, labels or np.arange(1, at.size + 1), tick=False)
    names = names_of(dimnames(x)) or ["", ""]
    title(main, xlab=names[0] if xlab is None else xlab, ylab=names[1] if ylab is None else ylab)

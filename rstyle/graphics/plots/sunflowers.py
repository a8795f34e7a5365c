"""A scatter plot that shows how many points coincide."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.marks.strokes import draw_segments
from rstyle.graphics.page.coordinates import xy_coords, xy_labels
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import scatter_plot
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import as_number
from rstyle.values.traits import traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@traits("nothing", effects=True, graphical=True, shows={"x": "xlab ylab", "y": "ylab"})
@undone_on_error
def sunflowerplot(
    x: Any,
    y: Any = None,
    *,
    size: float = 1 / 8,
    seg_col: Any = 2,
    seg_lwd: float = 1.5,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Plot points, with a petal of `size` inches for each of several that lie at one place.

    >>> sunflowerplot(c(1, 1, 1, 2), c(3, 3, 3, 5))
    """
    titles = xy_labels(x, y, argument_text("sunflowerplot", 0, "x"), argument_text("sunflowerplot", 1, "y"))
    style = Style(sunflowerplot, pars, ax=ax).or_else(xlab=titles[0], ylab=titles[1], pch=16, cex=0.8)
    if style["log"]:
        raise ValueError("sunflowerplot() has no logarithmic axes; plot the logarithms")
    points = np.column_stack(xy_coords(x, y))
    places, counts = np.unique(points[np.isfinite(points).all(1)], axis=0, return_counts=True)
    panel = scatter_plot(places[:, 0], places[:, 1], style)
    petals = counts[counts > 1]
    centres = places[counts > 1].repeat(petals, 0).T
    angles = np.array([2 * np.pi * at / count for count in petals for at in range(count)])
    wide, high = as_number(size, "size") * np.diff(np.asarray(par("usr")))[::2] / np.asarray(par("pin"))
    tips = centres[0] + wide * np.sin(angles), centres[1] + high * np.cos(angles)
    draw_segments(panel, centres[0], centres[1], *tips, style.but(col=seg_col, lwd=seg_lwd))

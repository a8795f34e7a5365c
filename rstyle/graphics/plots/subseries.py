"""A seasonal series, with the course of each month or quarter apart."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.marks.strokes import draw_segments, draw_xy
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.printing.argument_text import argument_text
from rstyle.series.times import cycle, times_of, timing
from rstyle.values.coerce import as_vector
from rstyle.values.traits import traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LABELS = {12: [*"JFMAMJJASOND"], 4: ["Q1", "Q2", "Q3", "Q4"]}


@traits("nothing", effects=True, graphical=True, shows={"x": "ylab"})
@undone_on_error
def monthplot(x: Any, labels: Any = None, *, ax: "Axes | None" = None, **pars: Any) -> None:
    """Draw each season's values over the years, with a line at their mean.

    >>> monthplot(ts(c(5, 7, 6, 4, 6, 9, 7, 5), frequency=4))
    """
    values, times, count = as_vector(x, "x"), times_of(x), round(timing(x)[2])
    if np.ndim(x) != 1 or count < 2 or values.size < count:
        raise ValueError("'x' must be one seasonal time series, with at least a whole cycle")
    style = Style(monthplot, pars, ax=ax).or_else(xlab="", ylab=argument_text("monthplot", 0, "x"))
    seasons, centres = as_vector(cycle(x), "x"), np.arange(1.0, count + 1)
    across = seasons - 0.45 + 0.9 * (times - times[0]) / np.ptp(times)
    panel = start_plot(style, (0.55, count + 0.45), finite_range(values))
    for season in centres:
        draw_xy(panel, across[seasons == season], values[seasons == season], style["type"] or "l", style)
    means = np.array([values[seasons == season].mean() for season in centres])
    draw_segments(panel, centres - 0.45, means, centres + 0.45, means, style.for_frame().in_foreground())
    finish_plot(panel, style, sides=(2,))
    if style["axes"]:
        names = as_labels(_LABELS.get(count, centres) if labels is None else labels)
        draw_axis(panel, 1, style.for_frame(), AxisOptions(centres, names))

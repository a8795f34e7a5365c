"""The intervals of `TukeyHSD`, one above another."""

import numpy as np

from rstyle.graphics.annotate.axes import AxisOptions, draw_axis
from rstyle.graphics.annotate.shapes import draw_rules
from rstyle.graphics.marks.strokes import draw_segments
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.panel import X, Y
from rstyle.graphics.page.style import Style
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.maths.pretty import finite_range
from rstyle.values.attributes import dimnames_of, names_of
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList


@method("plot", "TukeyHSD")
def plot_differences(x: RList, style: Style) -> None:
    level = format_number(100 * x._attributes["conf.level"], 2)
    for name, table in zip(names_of(x) or [], x, strict=True):
        (middle, low, high), rows = np.asarray(table).T[:3], np.arange(len(table), 0.0, -1)
        own = style.or_else(
            main=f"{level}% family-wise confidence level\n", xlab=f"Differences in mean levels of {name}"
        )
        panel = start_plot(own, finite_range(np.append(low, high)), (1, rows.size))
        draw_rules(panel, Y, rows, style.for_guides().but(col="lightgray", lty=1, lwd=0.5))
        draw_rules(panel, X, 0, style.but(lty=2, lwd=0.5))
        draw_segments(panel, low, rows, high, rows, style)
        for marks in middle, low, high:
            draw_segments(panel, marks, rows - 0.1, marks, rows + 0.1, style)
        finish_plot(panel, own, sides=())
        if style["axes"]:  # as in R, they take the intervals' colour
            draw_axis(panel, 1, style)
            draw_axis(panel, 2, style, AxisOptions(rows, as_labels(dimnames_of(table)[0])))

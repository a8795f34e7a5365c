"""matplotlib's tick machinery with R's rules. Imported only once something is drawn."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import Formatter, Locator

from rstyle.graphics.marks.lettering import Pen, drawn_text
from rstyle.graphics.page.labels import number_labels
from rstyle.graphics.page.ticks import tick_plan, tick_positions
from rstyle.values.coerce import Floats


@functools.lru_cache(64)
def _ticks(start: float, end: float, log: bool, intervals: float) -> Floats:
    usr = (np.log10(start), np.log10(end)) if log else (start, end)
    return tick_positions(tick_plan(usr, log, intervals), usr, log, intervals)


class PrettyLocator(Locator):
    """R's ticks for whatever the limits are, so that they follow a zoom."""

    def __init__(self, intervals: float) -> None:
        self.intervals = intervals

    def __call__(self) -> Any:
        axis: Any = self.axis
        return _ticks(*map(float, axis.get_view_interval()), axis.get_scale() == "log", self.intervals).copy()


class TickLabels(Formatter):
    """Labels the ticks, leaving out each label that would come too near the one before."""

    def __init__(self, pen: Pen, along: bool, gap: float, labels: Sequence[str] | None) -> None:
        self.pen, self.along, self.gap, self.labels = pen, along, gap, labels
        self.anchored = 0

    def __call__(self, x: float, pos: int | None = None) -> str:
        return number_labels(x)[0]

    def format_ticks(self, values: Any) -> list[str]:
        axis: Any = self.axis
        fixed = self.labels is not None and len(self.labels) == len(values)  # unless a user has set others
        labels = list(self.labels or []) if fixed else number_labels(values)
        # Ticks that a zoom adds take the look of the first, except for this.
        for tick in axis.get_major_ticks(len(values))[self.anchored :]:
            tick.label1.set_rotation_mode("anchor")
            tick.label2.set_rotation_mode("anchor")
            self.anchored += 1

        scaled = axis.get_transform().transform(np.array([*axis.get_view_interval(), *values], dtype=float))
        length = axis.axes.bbox.size[int(axis.axis_name == "y")] * 72 / axis.figure.dpi
        places = np.abs((scaled[2:] - scaled[:2].min()) / (scaled[1] - scaled[0])) * length
        gap = self.gap * (self.pen.extent("m")[0] if self.along else self.pen.height("M"))
        free_from = -np.inf
        for index in np.argsort(places, kind="stable"):
            label = labels[index]
            half = (self.pen.extent(label)[0] if self.along else self.pen.height(label)) / 2
            if label and places[index] - half >= free_from:
                free_from = places[index] + half + gap
            else:
                labels[index] = ""
        return [drawn_text(label) for label in labels]

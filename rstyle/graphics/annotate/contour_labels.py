"""Labels set into gaps in contour lines, where R would put them. Points are complex numbers, in points."""

from typing import Any

import numpy as np

from rstyle.graphics.marks.lettering import Pen, Placement, upright_angle, write
from rstyle.graphics.marks.strokes import in_points
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.values.coerce import Floats

LONGEST_SEARCH = 20_000  # how far along a line to look for a place


def _best_place(panel: Panel, points: Any, run: Floats, size: complex, method: str, taken: Any) -> Any:
    """How far along the line to centre a label: on a straight part in the plot, clear of those `taken`."""
    width = size.real
    at = np.arange(width / 2, min(run[-1], LONGEST_SEARCH) - width / 2, width / 4)
    start, end = np.interp(at - width / 2, run, points), np.interp(at + width / 2, run, points)
    fits = np.abs(end - start) > 0.85 * width
    for ends in start, end:
        fits &= (np.abs(ends.real / panel.length(X) - 0.5) < 0.5) & (
            np.abs(ends.imag / panel.length(Y) - 0.5) < 0.5
        )
    badness = np.abs((end - start).imag) if method == "flattest" else at
    for index in np.flatnonzero(fits)[np.argsort(badness[fits], kind="stable")]:
        apart = (taken - (start[index] + end[index]) / 2) / np.exp(1j * np.angle(end[index] - start[index]))
        if ((np.abs(apart.real) > width) | (np.abs(apart.imag) > 1.5 * size.imag)).all():
            return at[index]
    return None


def label_contours(panel: Panel, contours: Any, labels: list[str], method: str, style: Style) -> None:
    """Label each line of a matplotlib ContourSet once, where it is flattest or else near its start."""
    from matplotlib.path import Path

    def on_plot(points: Any) -> Floats:
        return np.column_stack([panel.from_points(points.real, X), panel.from_points(points.imag, Y)])

    taken, paths = np.empty(0, complex), []
    for level, (label, lines) in enumerate(zip(labels, contours.allsegs, strict=True)):
        pen, pieces = Pen.of(style.for_item(level)), []
        width = pen.extent(label)[0] + pen.size
        for line in lines:
            points = in_points(panel, *line.T)
            run = np.append(0, np.cumsum(np.abs(np.diff(points))))
            has_room = label and pen.size and run[-1] > 2 * width
            at = (
                _best_place(panel, points, run, complex(width, pen.size), method, taken) if has_room else None
            )
            if at is None:
                pieces.append(line)
                continue
            gap = np.interp([at - width / 2, at + width / 2], run, points)
            taken = np.append(taken, gap.mean())
            angle = upright_angle(gap[1] - gap[0])
            ((x, y),) = on_plot(taken[-1:])
            write(panel, label, Placement(x, y, panel.coordinates, up=0.5, angle=angle), pen, style["xpd"])
            before, after = (
                np.append(points[run < at - width / 2], gap[0]),
                np.append(gap[1], points[run > at + width / 2]),
            )
            pieces += [line] if method == "simple" else [on_plot(before), on_plot(after)]
        paths.append(Path.make_compound_path(*map(Path, pieces)))
    contours.set_paths(paths)

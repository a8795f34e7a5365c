"""The pieces of a forest plot. An "interval" is a row of three numbers: an estimate and its two limits."""

from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import numpy as np

from rstyle.graphics.annotate.shapes import polygon, segments
from rstyle.graphics.annotate.titles import text
from rstyle.graphics.page.settings import par, restoring
from rstyle.graphics.plots.overlays import points
from rstyle.packages.metafor.arguments import transformed
from rstyle.values.coerce import Floats
from rstyle.vectors.sequences import rep_len

_NAMES = {
    "OR": ("Log Odds Ratio", "Log[OR]"),
    "RR": ("Log Risk Ratio", "Log[RR]"),
    "RD": ("Risk Difference", "Risk Difference"),
    "AS": ("Arcsine Transformed Risk Difference", "Arcsine RD"),
    "PAS": ("Arcsine Transformed Proportion", "arcsin(√p)"),
    "MD": ("Mean Difference", "MD"),
    "SMD": ("Standardized Mean Difference", "SMD"),
}


def measure_names(measure: str, transf: Any, atransf: Any) -> tuple[str, str]:
    """The axis's label, and the heading of the estimates."""
    if measure not in _NAMES:
        return "Observed Outcome", "Estimate"
    name, function = _NAMES[measure][0], transf or atransf
    if function is None:
        return _NAMES[measure]
    if name.startswith("Log ") and getattr(function, "__name__", "") == "exp":
        return name[4:] + (" (log scale)" if atransf else ""), name[4:]
    return f"Transformed {name}", "Estimate"


def tick_labels(ticks: Floats, decimals: int) -> list[str]:
    return [np.format_float_positional(round(tick, decimals) + 0.0, trim="-") for tick in ticks.tolist()]


def on_scale(transf: Any, intervals: Floats) -> Floats:
    """The transformed intervals, each with its lower limit first."""
    result = transformed(transf, intervals)
    result[:, 1:].sort()
    return result


def side_margins(
    left: float, right: float | None = None, top: float | None = None
) -> AbstractContextManager[None]:
    bottom, _, usual_top, usual_right = par("mar")
    return restoring(
        mar=[bottom, left, usual_top if top is None else top, usual_right if right is None else right]
    )


def diamond(interval: Floats, row: float, height: float, **pars: Any) -> None:
    centre, low, high = interval
    polygon([low, centre, high, centre], [row, row + height, row, row - height], **pars)


def areas(is_labelled: bool, columns: int, annotate: bool, showweights: bool) -> Floats:
    """The shares of the width for the labels, the intervals and the numbers."""
    left, right = 40 if is_labelled else 25, (30 if showweights else 25) if annotate else 10
    parts = np.array([left + 5 * columns, 100 - left - right, right], float)
    parts /= parts.sum()
    return parts


def column_places(columns: int, left: float, right: float) -> Floats:
    first, last = {1: (0.75, 0.75), 2: (0.65, 0.85), 3: (0.6, 0.9)}.get(columns, (0.5, 0.9))
    return left + (right - left) * np.linspace(first, last, columns)


class Layout(NamedTuple):
    """What a forest plot settles, and `addpoly` follows."""

    xlim: Floats
    alim: Floats
    cex: float
    efac: float
    level: float
    digits: int
    annotate: bool
    transf: Any
    atransf: Any

    @property
    def unit(self) -> float:
        """The half height of a diamond, which is about the same on any plot."""
        return float(np.diff(np.asarray(par("usr"))[2:])[0]) / 100 * self.cex * self.efac

    def write(self, side: int, rows: Any, labels: Any, **pars: Any) -> None:
        """Text at the left edge (0) or the right (1)."""
        text(np.full(np.size(rows), self.xlim[side]), rows, labels, pos=(4, 2)[side], cex=self.cex, **pars)

    def write_numbers(self, intervals: Floats, rows: Floats, weights: Any = None) -> None:
        if not self.annotate:
            return
        columns = [[f"{x:.{self.digits}f}" for x in column] for column in on_scale(self.atransf, intervals).T]
        padded = [[text.rjust(max(map(len, column))) for text in column] for column in columns]
        texts = [f"{centre} [{low}, {high}]" for centre, low, high in zip(*padded, strict=True)]
        if weights is not None:
            texts = [
                f"{weight:.{self.digits}f}%   {text}" for weight, text in zip(weights, texts, strict=True)
            ]
        self.write(1, rows, texts)

    def draw_intervals(self, intervals: Floats, rows: Floats, col: Any, **symbols: Any) -> None:
        """An interval ends in a bar, or in an arrow where it runs off the axis."""
        ends, unit = intervals.clip(*self.alim), self.unit * 2 / 3
        segments(ends[:, 1], rows, ends[:, 2], rows, col=col)
        for side in 1, 2:
            is_cut = ends[:, side] != intervals[:, side]
            x = np.where(is_cut, np.nan, ends[:, side])
            segments(x, rows - unit, x, rows + unit, col=col)
            for at in is_cut.nonzero()[0]:
                tip, row = ends[at, side], rows[at]
                base = tip + np.sign(tip - intervals[at, side]) * 0.014 * self.cex * np.ptp(self.xlim)
                colour = rep_len(col, len(rows))[at]
                polygon([tip, base, base], [row, row + unit, row - unit], col=colour, border=colour)
        points(np.where(ends[:, 0] == intervals[:, 0], ends[:, 0], np.nan), rows, col=col, **symbols)

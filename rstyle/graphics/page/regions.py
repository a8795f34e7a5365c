"""How a page is divided: outer margins, an array of figures, and the plot inside each figure's margins."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rstyle.values.coerce import Floats, Integers


class Region(NamedTuple):
    """A rectangle, in inches from the page's lower left corner."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    def inside(self, margins: Floats) -> "Region":
        """What margins leave. They come in the order of the sides: bottom, left, top, right."""
        bottom, left, top, right = margins
        return Region(self.left + left, self.right - right, self.bottom + bottom, self.top - top)

    def part(self, fractions: Floats) -> "Region":
        return Region(*(np.repeat([self.left, self.bottom], 2) + np.repeat(self.size, 2) * fractions))

    def fractions_of(self, whole: "Region") -> Floats:
        offsets: Floats = np.subtract(self, np.repeat([whole.left, whole.bottom], 2))
        return offsets / np.repeat(whole.size, 2)

    def centered(self, size: Floats) -> "Region":
        """A region of the given size with the same centre."""
        return self.inside(np.tile((self.size - size)[::-1] / 2, 2))


@dataclass
class Layout:
    """Figures numbered from 1, each over the cells of a grid that hold its number."""

    cells: Integers = field(default_factory=lambda: np.ones((1, 1), dtype=np.int64))
    widths: Floats = field(default_factory=lambda: np.ones(1))
    heights: Floats = field(default_factory=lambda: np.ones(1))
    respect: bool = False

    @property
    def count(self) -> int:
        return int(self.cells.max())

    def span(self, number: int) -> tuple[slice, slice]:
        """The rows and the columns that a figure covers."""
        rows, columns = np.nonzero(self.cells == number)
        return slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)

    def region(self, number: int, inner: Region) -> Region:
        if self.respect:
            shape = np.array([self.widths.sum(), self.heights.sum()])
            inner = inner.centered(shape * (inner.size / shape).min())
        rows, columns = self.span(number)
        across = np.cumsum([0, *self.widths]) / self.widths.sum()
        up = 1 - np.cumsum([0, *self.heights]) / self.heights.sum()
        edges = across[columns.start], across[columns.stop], up[rows.stop], up[rows.start]
        return inner.part(np.array(edges))


class Regions(NamedTuple):
    page: Region
    inner: Region
    figure: Region
    plot: Region


@dataclass
class Geometry:
    """The settings that place a plot. Each is kept under the name that it was last set by."""

    layout: Layout = field(default_factory=Layout)
    number: int = 1
    outer: tuple[str, Floats] = field(default_factory=lambda: ("oma", np.zeros(4)))
    margins: tuple[str, Floats] = field(default_factory=lambda: ("mar", np.array([5.1, 4.1, 4.1, 2.1])))
    figure: tuple[str, Floats] | None = None
    plot: tuple[str, Floats] | None = None

    def margin_inches(self, line: float) -> Floats:
        name, values = self.margins
        return values * line if name == "mar" else values

    def regions(self, width: float, height: float, line: float, square: bool) -> Regions:
        """The regions of the current figure, on a page whose margin lines are `line` inches apart."""
        page = Region(0, width, 0, height)
        name, values = self.outer
        inner = (
            page.part(values) if name == "omd" else page.inside(values * line if name == "oma" else values)
        )
        figure = _within(inner, *self.figure) if self.figure else self.layout.region(self.number, inner)
        plot = _within(figure, *self.plot) if self.plot else figure.inside(self.margin_inches(line))
        if square and not self.plot:
            plot = plot.centered(np.full(2, plot.size.min()))
        return Regions(page, inner, figure, plot)


def _within(whole: Region, name: str, values: Floats) -> Region:
    return whole.centered(values) if name in ("fin", "pin") else whole.part(values)

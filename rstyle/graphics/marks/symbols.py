"""Plotting symbols: R's 26 shapes, and characters."""

import functools
import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rstyle.graphics.marks.fonts import font_for
from rstyle.graphics.page.open_devices import current_device, setting
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.parameters import NO_SYMBOL
from rstyle.graphics.page.style import Style
from rstyle.values.coerce import Floats

if TYPE_CHECKING:
    from matplotlib.path import Path

RADIUS = 0.225  # of the circle, as a part of the font's size
POINTS_PER_LWD = 0.75
DOT = -ord(".")
CROWD, MOST_STAMPS, LAYERS = 20_000, 8, 50
"""A crowd of symbols, of only a few looks, is drawn one look at a time within each of so many layers."""


@functools.cache
def _shapes() -> "list[Path]":
    """The shapes, in units of the circle's radius."""
    from matplotlib.path import Path

    def polygon(*corners: tuple[float, float]) -> Path:
        return Path([*corners, corners[0]], closed=True)

    def strokes(*ends: tuple[float, float]) -> Path:
        return Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2))

    def scaled(path: Path, x: float, y: float | None = None) -> Path:
        return Path(np.asarray(path.vertices) * [x, y or x], path.codes)

    both = Path.make_compound_path
    circle, root2 = Path.unit_circle(), math.sqrt(2)
    square, diamond = polygon((-1, -1), (1, -1), (1, 1), (-1, 1)), polygon((-1, 0), (0, 1), (1, 0), (0, -1))
    plus, cross = strokes((-1, 0), (1, 0), (0, -1), (0, 1)), strokes((-1, -1), (1, 1), (-1, 1), (1, -1))
    tip = math.sqrt(4 * math.pi / (3 * math.sqrt(3)))  # gives the triangle the circle's area
    half_base, equal_area = tip * math.sqrt(3) / 2, math.sqrt(math.pi) / 2
    up, star = (
        polygon((0, tip), (half_base, -drop * tip), (-half_base, -drop * tip)) for drop in (0.5, 0.75)
    )
    down, long_plus, wide_diamond = scaled(up, 1, -1), scaled(plus, root2), scaled(diamond, root2)
    return [
        square, circle, up, long_plus, cross, wide_diamond, down,  # 0 to 6
        both(square, cross), both(cross, long_plus), both(wide_diamond, long_plus), both(circle, plus),
        both(star, scaled(star, 1, -1)), both(square, plus), both(circle, cross),
        both(square, polygon((0, 1), (1, -1), (-1, -1))),  # 7 to 14
        square, circle, up, diamond, circle, scaled(circle, 2 / 3),  # 15 to 20, solid
        circle, scaled(square, equal_area), scaled(wide_diamond, equal_area), up, down,  # filled with `bg`
    ]  # fmt: skip


def _outline(code: int, style: Style) -> "Path":
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    if code >= 0:
        return _shapes()[code]
    if code == DOT:  # a square of 0.01 inch, and no less than a pixel
        device = current_device()
        side = max(0.72, 72 / device.dpi) / device.pointsize
        return Path(np.asarray(_shapes()[0].vertices) * side / 2 / RADIUS, closed=True)
    character = chr(-code)
    if character.isspace() or not character.isprintable():
        return Path([(0, 1)])
    font = font_for(character, style["family"], style["font"][0], 1 / RADIUS)
    glyph = TextPath((0, 0), character, prop=font, usetex=False)
    return Path(glyph.vertices - glyph.get_extents().get_points().mean(axis=0), glyph.codes)


class Looks(NamedTuple):
    """How symbols look: each field has an entry for every symbol, or one for all."""

    codes: Any
    radii: Floats
    widths: Floats
    edges: Floats
    faces: Floats

    @classmethod
    def of(cls, style: Style, count: int) -> "Looks":
        values = [style[name] for name in ("pch", "col", "bg", "cex", "lwd")]
        index = np.arange(count if any(len(value) > 1 for value in values) else 1)
        codes, color, fill, cex, lwd = (value[index % len(value)] for value in values)
        solid = (codes < 0) | ((codes >= 15) & (codes <= 20))
        return cls(
            codes,
            RADIUS * current_device().pointsize * setting("cex") * cex * (codes != NO_SYMBOL),
            np.where(solid & (codes < 19), 0, lwd * POINTS_PER_LWD),
            color,
            np.where(solid[:, None], color, fill * (codes >= 21)[:, None]),
        )

    def at(self, index: Any) -> "Looks":
        return Looks(*(field[index] for field in self))

    def kinds(self) -> Any:
        """A number for each symbol, which those that look alike share; None if there are many kinds."""
        table, kinds = np.column_stack(self), np.full(len(self.codes), -1)
        for kind in range(MOST_STAMPS):
            kinds[(table == table[kinds.argmin()]).all(axis=1)] = kind
            if kinds.min() >= 0:
                return kinds
        return None


def _as_marker(outline: "Path") -> Any:
    from matplotlib.markers import MarkerStyle

    return MarkerStyle(outline, "full", capstyle="round", joinstyle="round")


@functools.cache
def _marker(code: int) -> Any:
    return _as_marker(_shapes()[code])


def _stamp(panel: Panel, x: Floats, y: Floats, look: Looks, style: Style) -> None:
    """Draw one symbol at all the points. This is much the faster way, as it is rendered only once."""
    from matplotlib.lines import Line2D

    if look.radii == 0 or x.size == 0:
        return
    outline = _outline(look.codes, style)
    marks = Line2D(
        x,
        y,
        linestyle="none",
        color=tuple(look.edges),
        marker=_marker(look.codes) if look.codes >= 0 else _as_marker(outline),
        markersize=2 * look.radii * np.abs(outline.vertices).max(),
        markerfacecolor=tuple(look.faces) if look.faces[3] else "none",
        markeredgecolor=tuple(look.edges),
        markeredgewidth=float(look.widths),
    )
    panel.add(marks, style["xpd"])


def _draw_each(panel: Panel, x: Floats, y: Floats, looks: Looks, style: Style) -> None:
    from matplotlib.collections import PathCollection
    from matplotlib.transforms import IdentityTransform

    drawn = (looks.radii > 0) & ~np.isnan(x + y)
    looks = looks.at(drawn)
    outlines = {code: _outline(code, style) for code in np.unique(looks.codes)}
    marks = PathCollection(
        [outlines[code] for code in looks.codes] if len(outlines) > 1 else list(outlines.values()),
        sizes=looks.radii**2,
        offsets=np.column_stack([x[drawn], y[drawn]]),
        offset_transform=panel.coordinates,
        transform=IdentityTransform(),
        facecolors=looks.faces,
        edgecolors=looks.edges,
        linewidths=looks.widths if np.unique(looks.widths).size > 1 else looks.widths[:1].sum(),
        capstyle="round",
        joinstyle="round",
    )
    panel.add(marks, style["xpd"])


def draw_symbols(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """Draw a symbol at each point. `pch`, `col`, `bg`, `cex` and `lwd` are recycled."""
    x, y, looks = panel.shown(x, X), panel.shown(y, Y), Looks.of(style, x.size)
    if len(looks.codes) == 1:
        _stamp(panel, x, y, looks.at(0), style)
    elif x.size >= CROWD and (kinds := looks.kinds()) is not None:
        # The kinds take turns, in many layers, so that none ends up covering the others.
        for layer in np.array_split(np.arange(x.size), LAYERS):
            for kind in np.unique(kinds[layer]):
                chosen = layer[kinds[layer] == kind]
                _stamp(panel, x[chosen], y[chosen], looks.at(chosen[0]), style)
    else:
        _draw_each(panel, x, y, looks, style)

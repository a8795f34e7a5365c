"""Plotting symbols: R's 26 shapes, and characters."""

import functools
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.engine.coerce import Floats
from rstyle.graphics.device import current_device, setting
from rstyle.graphics.fonts import font_for
from rstyle.graphics.panel import Panel, X, Y
from rstyle.graphics.parameters import NO_SYMBOL
from rstyle.graphics.style import Style

if TYPE_CHECKING:
    from matplotlib.path import Path

RADIUS = 0.225  # of the circle, as a part of the font's size
POINTS_PER_LWD = 0.75
DOT = -ord(".")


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
        *(
            square,
            circle,
            up,
            long_plus,
            cross,
            wide_diamond,
            down,
            both(square, cross),
            both(cross, long_plus),
        ),
        *(
            both(wide_diamond, long_plus),
            both(circle, plus),
            both(star, scaled(star, 1, -1)),
            both(square, plus),
        ),
        *(both(circle, cross), both(square, polygon((0, 1), (1, -1), (-1, -1)))),
        *(square, circle, up, diamond, circle, scaled(circle, 2 / 3)),
        *(circle, scaled(square, equal_area), scaled(wide_diamond, equal_area), up, down),
    ]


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
    if character.isspace():
        return Path([(0, 1)])
    font = font_for(character, style["family"], style["font"][0], 1 / RADIUS)
    glyph = TextPath((0, 0), character, prop=font, usetex=False)
    return Path(glyph.vertices - glyph.get_extents().get_points().mean(axis=0), glyph.codes)


def draw_symbols(panel: Panel, x: Floats, y: Floats, style: Style) -> None:
    """Draw a symbol at each point. `pch`, `col`, `bg`, `cex` and `lwd` are recycled."""
    from matplotlib.collections import PathCollection
    from matplotlib.lines import Line2D
    from matplotlib.markers import MarkerStyle
    from matplotlib.transforms import IdentityTransform

    names = "pch", "col", "bg", "cex", "lwd"
    values = [style[name] for name in names]
    uniform = all(len(value) == 1 for value in values)
    codes, color, fill, cex, lwd = (
        value[np.arange(1 if uniform else x.size) % len(value)] for value in values
    )
    x, y = panel.shown(x, X), panel.shown(y, Y)
    radii = RADIUS * current_device().pointsize * setting("cex") * cex
    solid = (codes < 0) | ((codes >= 15) & (codes <= 20))
    faces = np.where(solid[:, None], color, fill * (codes >= 21)[:, None])
    widths = np.where(solid & (codes < 19), 0, lwd * POINTS_PER_LWD)
    drawn = (codes != NO_SYMBOL) & (radii > 0)
    if not drawn.any() or x.size == 0:
        return

    artist: Any
    if uniform:  # much the faster: the symbol is rendered once, and stamped
        outline = _outline(codes[0], style)
        artist = Line2D(x, y, linestyle="none", color=tuple(color[0]))
        artist.set_marker(MarkerStyle(outline, capstyle="round", joinstyle="round"))
        artist.set_markersize(2 * radii[0] * np.abs(outline.vertices).max())
        artist.set_markerfacecolor(tuple(faces[0]) if faces[0, 3] else "none")
        artist.set_markeredgecolor(tuple(color[0]))
        artist.set_markeredgewidth(widths[0])
    else:
        drawn &= ~np.isnan(x + y)
        outlines = {code: _outline(code, style) for code in np.unique(codes[drawn])}
        artist = PathCollection(
            [outlines[code] for code in codes[drawn]] if len(outlines) > 1 else list(outlines.values()),
            sizes=radii[drawn] ** 2,
            offsets=np.column_stack([x[drawn], y[drawn]]),
            offset_transform=panel.ax.transData,
            transform=IdentityTransform(),
            facecolors=faces[drawn],
            edgecolors=color[drawn],
            linewidths=widths[drawn] if np.ptp(widths) else widths[0],
            capstyle="round",
            joinstyle="round",
        )
    panel.add(artist, style["xpd"])

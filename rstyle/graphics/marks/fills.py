"""Polygons and rectangles: filled or shaded, with a border."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.graphics.arguments import recycled
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.marks.strokes import in_points, stroke_options
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.style import Style
from rstyle.values.coerce import NA, Floats, as_vector

MOST_PATCHES = 100
"""Up to this many shapes are separate patches, which are easy to edit. More go faster as one collection."""
DENSEST_SHADING = 1000


class Fill:
    """R's arguments `col`, `border`, `density` and `angle`, each recycled over the shapes.

    With a `period`, the recycling starts afresh after every so many shapes. Errors call `col` by `name`.
    """

    def __init__(
        self, col: Any, border: Any, density: Any, angle: Any, period: int = 0, name: str = "col"
    ) -> None:
        self.colors = None if col is None else as_colors(col, name)
        self.density = as_vector(NA if density is None else density, "density")
        self.angle = as_vector(angle, "angle")
        if not self.density.size or (self.density > DENSEST_SHADING).any():
            raise ValueError(f"'density' must be at most {DENSEST_SHADING} lines per inch")
        densities, angles = recycled(self.density, self.angle)
        if not angles.size or not np.isfinite(angles[densities > 0]).all():
            raise ValueError("'angle' must be finite wherever 'density' asks for shading")
        is_flag = isinstance(border, bool | np.bool_)
        self.border = (
            None if border is None or (is_flag and border) else as_colors(NA if is_flag else border, "border")
        )
        self.period = period

    def draw(self, panel: Panel, shapes: Sequence[Floats] | Floats, style: Style) -> None:
        """Draw shapes, each an array of corners. One that holds a NaN is left out."""
        index = np.arange(len(shapes)) % (self.period or len(shapes) or 1)
        density, angle = self.density[index % self.density.size], self.angle[index % self.angle.size]
        colors = np.zeros((1, 4)) if self.colors is None else self.colors
        colors = colors[index % len(colors)]
        shaded = density >= 0
        shading = np.where(colors[:, 3:] > 0, colors, style["fg"][0])
        border = style["fg"] if self.border is None else self.border
        border = border[index % len(border)] if len(border) > 1 else border
        if self.border is None and shaded.any():
            border = np.where(shaded[:, None], shading, border[0])

        faces, outlines = colors * ~shaded[:, None], stroke_options(style, len(shapes), border)
        lowest = shapes.min(axis=(1, 2)) if isinstance(shapes, np.ndarray) else list(map(np.min, shapes))
        complete = ~np.isnan(lowest)
        groups: dict[tuple[float, ...], list[Floats]] = {}
        for each in np.flatnonzero(complete & (density > 0) & np.isfinite(angle)).tolist():
            groups.setdefault((density[each], angle[each], *shading[each]), []).append(shapes[each])
        for (lines_per_inch, slope, *color), group in groups.items():
            _shade(panel, group, 72 / lines_per_inch, slope, style.for_item(0).using(col=np.array([color])))
        _draw_shapes(panel, shapes, np.flatnonzero(complete), faces, outlines, style["xpd"])

    def draw_rectangles(
        self, panel: Panel, left: Any, bottom: Any, right: Any, top: Any, style: Style
    ) -> None:
        left, bottom, right, top = np.broadcast_arrays(left, bottom, right, top)
        x = _bounded(panel, np.column_stack([left, right, right, left]), X)
        y = _bounded(panel, np.column_stack([bottom, bottom, top, top]), Y)
        self.draw(panel, np.stack([x, y], axis=-1), style)


def _bounded(panel: Panel, values: Floats, axis: int) -> Floats:
    """The edges of rectangles, with infinite ones brought to just beyond the page."""
    reach = 72 * panel.figure.get_size_inches()[axis]
    low, high = np.sort(panel.from_points(np.array([-reach, reach]), axis))
    return panel.shown(np.where(np.isinf(values), values.clip(low, high), values), axis)


def _draw_shapes(
    panel: Panel, shapes: Any, chosen: Any, faces: Floats, outlines: dict[str, Any], clipping: str
) -> None:
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Polygon, Rectangle

    def of(name: str, each: int) -> Any:
        return outlines[name][each % len(outlines[name])]

    is_rectangle = isinstance(shapes, np.ndarray)
    ends = {name: outlines[name] for name in ("capstyle", "joinstyle")}
    if len(chosen) > MOST_PATCHES:
        varying = {
            name: [of(name, each) for each in (chosen if len(outlines[name]) > 1 else [0])]
            for name in outlines.keys() - ends
        }
        corners = shapes[chosen] if is_rectangle else [shapes[each] for each in chosen]
        # Smoothing the edges of adjacent bars with no border would leave pale seams between them.
        varying["antialiaseds"] = [not is_rectangle or outlines["edgecolors"][:, 3].any()]
        panel.add(PolyCollection(corners, facecolors=faces[chosen], **varying, **ends), clipping)  # type: ignore[arg-type]
        return
    for each in chosen:
        corners = shapes[each]
        look = {
            "edgecolor": of("edgecolors", each),
            "linewidth": of("linewidths", each),
            "linestyle": of("linestyles", each),
        }
        look |= ends | {"facecolor": faces[each]}

        patch = (
            Rectangle(corners[0], *(corners[2] - corners[0]), **look)
            if is_rectangle
            else Polygon(corners, **look)
        )
        panel.add(patch, clipping)


def _shade(panel: Panel, shapes: list[Floats], spacing: float, angle: float, style: Style) -> None:
    """Rule parallel lines, `spacing` points apart, over the part of the page that the shapes cover."""
    from matplotlib.collections import LineCollection
    from matplotlib.path import Path

    corners = in_points(panel, *np.concatenate(shapes).T)
    reach = 72 * np.hypot(*panel.figure.get_size_inches())
    turn = np.exp(1j * np.radians(angle))
    along, across = (corners / turn).real.clip(-reach, reach), (corners / turn).imag.clip(-reach, reach)
    levels = spacing * np.arange(np.ceil(across.min() / spacing), np.floor(across.max() / spacing) + 1)
    ends = (np.array([along.min(), along.max()]) + 1j * levels[:, None]) * turn
    fractions = np.stack([ends.real / panel.length(X), ends.imag / panel.length(Y)], axis=-1)
    lines = LineCollection(list(fractions), transform=panel.fractions, **stroke_options(style, 1))
    panel.add(lines, style["xpd"])
    outline = Path.make_compound_path(*(Path(np.vstack([shape, shape[:1]]), closed=True) for shape in shapes))
    lines.set_clip_path(outline, panel.coordinates)

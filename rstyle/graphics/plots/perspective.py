"""Surfaces seen in perspective."""

import itertools
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.titles import draw_titles
from rstyle.graphics.arguments import as_size, recycled
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.marks.lettering import Pen, Placement, upright_angle, write
from rstyle.graphics.marks.strokes import draw_arrow_heads, draw_paths, in_points, stroke_options
from rstyle.graphics.page.labels import as_title, number_labels
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.ticks import tick_plan, tick_positions
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import start_plot
from rstyle.graphics.plots.grids import as_grid, height_range
from rstyle.printing.argument_text import argument_text
from rstyle.values.coerce import (
    NA,
    Floats,
    Numbers,
    as_choice,
    as_finite,
    as_flag,
    as_number,
    as_numbers,
    as_vector,
)
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
TICK_LENGTH = 0.03  # as a part of the box


def _turn(first: int, second: int, degrees: float) -> Floats:
    """The rotation of row vectors that takes one axis towards another."""
    matrix, cosine, sine = np.eye(4), math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    matrix[np.ix_([first, second], [first, second])] = [[cosine, sine], [-sine, cosine]]
    return matrix


def _move(offset: Any) -> Floats:
    matrix = np.eye(4)
    matrix[3, :3] = offset
    return matrix


def _homogeneous(points: Floats, view: Floats) -> Any:
    return points @ view[:3] + view[3]


def _projected(points: Floats, view: Floats) -> tuple[Floats, Floats]:
    x, y, _, depth = np.moveaxis(_homogeneous(points, view), -1, 0)
    return x / depth, y / depth


@traits("list", fields={"x y": "vector"})
def trans3d(x: Numbers, y: Numbers, z: Numbers, pmat: Numbers) -> RList:
    """Where points in space fall on a `persp` plot, given the matrix that it returned.

    >>> view = persp(outer(seq(1, 3), seq(1, 3))); points(trans3d(0.5, 0.5, 4, view), pch=19)
    """
    view = as_numbers(pmat, "pmat")
    if view.shape != (4, 4):
        raise ValueError("'pmat' must be a 4 by 4 matrix")
    points = np.column_stack(recycled(as_vector(x, "x"), as_vector(y, "y"), as_vector(z, "z")))
    return RList(list(_projected(points, view)), ["x", "y"])


def _box_edges(cube: Floats) -> tuple[Floats, Floats]:
    """The edges of the unit cube that border a face turned away from the eye, and the others."""
    eye = np.array([0, 0, 1, 0]) @ np.linalg.inv(cube)  # the one point with no image
    eye = eye[:3] / eye[3]
    hidden: list[Any] = []
    front: list[Any] = []
    for start, end in itertools.combinations(CORNERS, 2):
        if np.abs(end - start).sum() == 1:
            faces_eye = np.where(start == 1, eye > 1, eye < 0)[start == end]
            (front if faces_eye.all() else hidden).append((start, end))
    return np.array(hidden, dtype=float), np.array(front, dtype=float).reshape(-1, 2, 3)


def _draw_axis(
    panel: Panel, cube: Floats, axis: int, label: str, ticks: Floats, numbers: list[str] | None, style: Style
) -> None:
    """Draw ticks along an edge, or with no numbers an arrow.

    The edges of x and y meet at the nearest lower corner, and that of z rises from the leftmost.
    """
    floor = CORNERS[CORNERS[:, 2] == 0].astype(float)
    along = np.eye(3)[axis]
    start = floor[np.argmin(_projected(floor, cube)[axis != 2])] * (1 - along)
    outward = TICK_LENGTH * (2 * start - 1) * (1 - along)
    feet = start + np.outer(ticks, along)
    shaft = _projected(feet[None, [0, -1]] + outward, cube)
    tail, tip = in_points(panel, *shaft).T
    if numbers is None:
        draw_paths(panel, *shaft, style)
        draw_arrow_heads(panel, tail, tip, 7.2, 10, style)
    else:
        draw_paths(panel, *_projected(np.stack([feet, feet + outward], axis=1), cube), style)
        for number, x, y in zip(numbers, *_projected(feet + 2 * outward, cube), strict=True):
            write(panel, number, Placement(x, y, panel.coordinates, up=0.5), Pen.of(style, "axis"), "figure")
    angle = upright_angle(tip[0] - tail[0])
    x, y = _projected((feet[0] + feet[-1]) / 2 + outward * (2 if numbers is None else 3.3), cube)
    place = Placement(float(x), float(y), panel.coordinates, up=0.5, angle=angle)
    write(panel, label, place, Pen.of(style, "lab"), "figure")


def _facets(x: Floats, y: Floats, z: Floats) -> Floats:
    """The four corners of each facet, with the rows of z varying fastest."""
    grid = np.stack([*np.meshgrid(x, y), np.where(np.isfinite(z), z, np.nan).T], axis=-1)
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2).reshape(-1, 4, 3)


def _brightness(facets: Floats, ltheta: float, lphi: float, shade: float) -> Any:
    normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
    around, above = math.radians(ltheta), math.radians(lphi)
    light = [math.sin(around) * math.cos(above), -math.cos(around) * math.cos(above), math.sin(above)]
    facing: Floats = np.nan_to_num(normals @ light / np.linalg.norm(normals, axis=1), nan=1)
    return ((facing.clip(-1, 1) + 1) / 2) ** shade


def _draw_surface(
    panel: Panel, facets: Floats, view: Floats, colors: Floats, borders: Floats, style: Style
) -> None:
    """Paint the facets from the back to the front. One with a single missing corner is a triangle."""
    from matplotlib.collections import PolyCollection

    missing = np.isnan(facets[..., 2])
    footprints = facets.mean(axis=1) * [1, 1, 0]
    depths = _homogeneous(np.nan_to_num(footprints), view)[:, 3]
    order = np.argsort(-depths, kind="stable")
    order = order[missing.sum(axis=1)[order] <= 1]
    corners = np.where(missing[..., None], np.roll(facets, 1, axis=1), facets)[order]
    outlines = stroke_options(
        style.for_item(0), order.size, borders[order % len(borders)] if len(borders) > 1 else borders
    )
    polygons: Any = np.stack(_projected(corners, view), axis=-1)
    panel.add(
        PolyCollection(
            polygons, facecolors=colors[order], antialiaseds=bool(borders[:, 3].any()), **outlines
        ),
        style["xpd"],
    )


@traits(effects=True, visible=False, graphical=True, shows={"x": "xlab zlab", "y": "ylab", "z": "zlab"})
@undone_on_error
def persp(
    x: Any = None,
    y: Numbers | None = None,
    z: Numbers | None = None,
    xlim: Numbers | None = None,
    ylim: Numbers | None = None,
    zlim: Numbers | None = None,
    xlab: Any = None,
    ylab: Any = None,
    zlab: Any = None,
    main: Any = None,
    sub: Any = None,
    theta: float = 0,
    phi: float = 15,
    r: float = math.sqrt(3),
    d: float = 1,
    scale: bool = True,
    expand: float = 1,
    col: Any = "white",
    border: Any = None,
    ltheta: float = -135,
    lphi: float = 0,
    shade: float = NA,
    box: bool = True,
    axes: bool = True,
    nticks: int = 5,
    ticktype: str = "simple",
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> Any:
    """Draw the surface z over a grid, and give the 4 by 4 viewing matrix invisibly, for `trans3d`.

    The eye is `theta` degrees round and `phi` degrees up, at distance `r`; a larger `d` weakens the
    perspective. `shade` darkens facets that face away from a light at `ltheta` and `lphi`.
    `ticktype="detailed"` puts numbers on the axes.

    >>> x = seq(-2, 2, 0.2); _ = persp(x, x, outer(x, x, lambda u, v: exp(-(u**2) - v**2)), theta=30, phi=20)
    """
    style = Style(persp, pars, main=main, sub=sub, ax=ax).in_foreground()
    texts = [argument_text("persp", place, name) for place, name in enumerate("xyz")]
    defaults = [
        texts[0] if x is not None else "X",
        texts[1] if y is not None else "Y",
        texts[2] if z is not None else "Z",
    ]
    labels = [
        as_title(default if given is None else given, f"{name}lab")
        for name, given, default in zip("xyz", (xlab, ylab, zlab), defaults, strict=True)
    ]
    across, up, heights = as_grid(x, y, z)
    limits = np.array(
        [
            as_finite(across[[0, -1]] if xlim is None else xlim, "xlim", 2),
            as_finite(up[[0, -1]] if ylim is None else ylim, "ylim", 2),
            height_range(heights, zlim),
        ]
    )
    spans = limits[:, 1] - limits[:, 0]
    if (spans <= 0).any():
        raise ValueError(f"'{'xyz'[int(np.argmin(spans))]}lim' must be increasing")
    detailed = as_choice(ticktype, "ticktype", ("simple", "detailed")) == "detailed"
    ticks = [
        tick_positions(tick_plan(ends, False, as_size(nticks, "nticks")), ends, False, 1)
        for ends in map(tuple, limits)
    ]

    stretch = (
        2
        / (spans if as_flag(scale, "scale") else np.full(3, spans.max()))
        * [1, 1, as_size(expand, "expand")]
    )
    lens = np.eye(4)
    lens[2, 3] = -1 / as_size(d, "d")
    view = (
        _move(-limits.mean(axis=1))
        @ np.diag([*stretch, 1])
        @ _turn(1, 2, -90)
        @ _turn(2, 0, -as_finite(theta, "theta"))
    )
    view = view @ _turn(1, 2, as_finite(phi, "phi")) @ _move([0, 0, -as_finite(r, "r", least=0) - d]) @ lens
    cube = np.diag([*spans, 1]) @ _move(limits[:, 0]) @ view

    facets, colors = _facets(across, up, heights), as_colors(col, "col")
    colors = colors[np.arange(len(facets)) % len(colors)]
    if math.isfinite(power := as_number(shade, "shade")):
        colors[:, :3] *= _brightness(
            facets * stretch, as_finite(ltheta, "ltheta"), as_finite(lphi, "lphi"), power if power > 0 else 1
        )[:, None]
    borders = style["fg"] if border is None else as_colors(border, "border")

    outline = _projected(CORNERS.astype(float), cube)
    panel = start_plot(style.but(asp=1), *((min(0, ends.min()), max(0, ends.max())) for ends in outline))
    behind, in_front = _box_edges(cube)
    if has_box := as_flag(box, "box"):
        if ((facets < limits[:, 0]) | (facets > limits[:, 1])).any():
            warn("surface extends beyond the box")
        draw_paths(panel, *_projected(behind, cube), style.but(lty=1))
        for axis in range(3) if as_flag(axes, "axes") else ():
            places = (ticks[axis] - limits[axis, 0]) / spans[axis]
            numbers = number_labels(ticks[axis]) if detailed else None
            _draw_axis(panel, cube, axis, labels[axis], places, numbers, style.but(lty=1, xpd=True))
    _draw_surface(panel, facets, view, colors, borders, style)
    if has_box:
        draw_paths(panel, *_projected(in_front, cube), style.but(lty="dotted"))
    draw_titles(panel, style)
    return invisible(Vector(view))

"""Mosaic plots (Hartigan and Kleiner 1981), shaded by residuals as by Friendly (1994)."""

import functools
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rstyle.graphics.annotate.shapes import rect, segments
from rstyle.graphics.annotate.titles import draw_titles, strwidth, text
from rstyle.graphics.color.models import hex_codes, hsv
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.color.palettes import gray_colors
from rstyle.graphics.page.panel import Panel, X, Y
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import start_plot
from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value
from rstyle.values.attributes import dimlabels_of, dimnames_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_finite, as_numbers, as_vector
from rstyle.values.frame import DataFrame
from rstyle.values.number_text import as_text
from rstyle.values.traits import traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KEY_TITLE = "Standardized\nResiduals:"


class _Tile(NamedTuple):
    """The levels that lead to it, and its spans from left to right and from top to bottom, in thousandths."""

    cell: tuple[int, ...]
    spans: tuple[tuple[float, float], tuple[float, float]]


def _tiles(counts: Floats, tile: _Tile, along: list[int], gaps: Floats) -> Iterator[_Tile]:
    """The parts into which the next dimension splits a tile, each followed by its own parts."""
    if (depth := len(tile.cell)) == counts.ndim:
        return
    part = counts[tile.cell]
    totals = part.reshape(len(part), -1).sum(1)
    shares = totals / totals.sum() if totals.any() else np.full(len(part), 1 / len(part))
    start, end = tile.spans[along[depth]]
    sizes, gap = (
        shares * (end - start) * (1 - gaps[depth]),
        (end - start) * gaps[depth] / max(len(part) - 1, 1),
    )
    for level, size in enumerate(sizes):
        span = start, start + size
        inner = _Tile((*tile.cell, level), (tile.spans[X], span) if along[depth] else (span, tile.spans[Y]))
        yield inner
        yield from _tiles(counts, inner, along, gaps)
        start += size + gap


def _is_at_edge(tile: _Tile, along: list[int]) -> bool:
    """Whether it came first in each split across its last one, and so touches the top or the left."""
    last = along[len(tile.cell) - 1]
    return not any(level for level, way in zip(tile.cell, along, strict=False) if way != last)


def _name_levels(
    panel: Panel, tiles: list[_Tile], names: list[str], way: int, shift: float, is_turned: bool, size: float
) -> None:
    """Write above the tiles or to their left, `shift` inwards from the plot's edge."""
    middles = np.array([np.mean(tile.spans[way]) for tile in tiles])
    edge = np.full(middles.size, 15 + shift if way else 987.3 - shift)
    x, y = (edge, middles) if way else (middles, edge)
    labels, adj = [names[tile.cell[-1]] for tile in tiles], (1 - way if is_turned else 0.5, 0.5)
    text(x, y, labels, adj, srt=90 * (way != is_turned), cex=size, xpd=True, ax=panel.ax)


def _residuals(counts: Floats, type: str) -> Floats:
    """From the counts that are expected if all dimensions are independent."""
    shares = [
        np.moveaxis(counts, axis, 0).reshape(extent, -1).sum(1) for axis, extent in enumerate(counts.shape)
    ]
    expected = counts.sum() * functools.reduce(np.multiply.outer, [each / counts.sum() for each in shares])
    with np.errstate(all="ignore"):
        deviances = 2 * (np.nan_to_num(counts * np.log(counts / expected)) - (counts - expected))
        kinds = {
            "pearson": (counts - expected) / np.sqrt(expected),
            "deviance": np.sign(counts - expected) * np.sqrt(deviances.clip(0)),
            "FT": np.sqrt(counts) + np.sqrt(counts + 1) - np.sqrt(4 * expected + 1),
        }
    return np.array(np.nan_to_num(kinds[as_choice(type, "type", tuple(kinds))]), float)


def _shades(shade: Any) -> tuple[Floats, list[str]]:
    """The residuals at which the colour changes, and the colours from red to blue."""
    cuts = np.array([2.0, 4.0]) if shade is True else np.sort(as_vector(shade, "shade"))
    if not 0 < cuts.size <= 5 or not (cuts > 0).all():
        raise ValueError("'shade' must be True, False, or up to five positive numbers")
    depths = np.linspace(0, 1, cuts.size + 1)
    return np.concatenate([-cuts[::-1], [0], cuts]), [
        *words_of(hsv(0, depths[::-1])),
        *words_of(hsv(2 / 3, depths)),
    ]


def _draw_key(panel: Panel, cuts: Floats, colors: list[str], size: float, border: Any) -> None:
    ax, ends = panel.ax, list(map(as_text, cuts))
    names = [
        f"<{ends[0]}",
        *(f"{low}:{high}" for low, high in itertools.pairwise(ends)),
        f">{ends[-1]}",
    ]
    fitting = min(1, panel.length(X) / 6 / (3 * 72 * par("csi")))  # the key has a sixth of the width
    start = 1.25 * _thousandths([_KEY_TITLE], fitting, panel, Y)
    step = (950 - start) / (len(colors) - 0.2)
    bottoms = start + step * np.arange(len(colors))
    dashes = np.repeat([2, 1], len(colors) // 2)
    text(1100, 1, _KEY_TITLE, adj=(0, 0.25), srt=90, cex=fitting, xpd=True, ax=ax)
    rect(1050, bottoms, 1120, bottoms + 0.8 * step, col=colors, border=border, lty=dashes, ax=ax)
    text(np.full(len(names), 1150), bottoms + 0.4 * step, names, srt=90, cex=size, xpd=True, ax=ax)


def _thousandths(names: list[str], size: float, panel: Panel, along: int) -> float:
    """The length of the longest name, as a part of the plot's width or height."""
    return float(np.max(strwidth(names, "inches", size)) * 72 / panel.length(along) * 999)


def _fills(color: Any, shape: tuple[int, ...]) -> Any:
    """Colours go by the last dimension."""
    chosen = "grey" if color is None or color is False else gray_colors(shape[-1]) if color is True else color
    return np.broadcast_to(
        np.resize(np.array(words_of(hex_codes(*as_colors(chosen, "color").T))), shape[-1]), shape
    )


@traits("nothing", effects=True, graphical=True, shows={"x": "main"})
@undone_on_error
def mosaicplot(
    x: Any,
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    sort: Numbers | None = None,
    off: Numbers | None = None,
    dir: Any = None,
    color: Any = None,
    shade: Any = False,
    *,
    cex_axis: float = 0.66,
    las: int | None = None,
    border: Any = None,
    type: str = "pearson",
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw a table as tiles whose areas are its counts. `x` may also be a formula, with `data`.

    The dimensions, in the order `sort`, split the tiles "v"ertically or "h"orizontally as `dir` says, with
    gaps of `off` percent. `color` goes by the last one, and `shade` by the residuals from independence.

    >>> mosaicplot(table(coin=c("H", "T", "H", "H"), die=c(1, 1, 2, 2)), color=True)
    """
    color = pars.pop("col", color)  # which R reads as its abbreviation
    color, shade = (bool(each) if isinstance(each, np.bool_) else each for each in (color, shade))
    style = Style(mosaicplot, pars, main=main, sub=sub, xlab=xlab, ylab=ylab, las=las, ax=ax)
    if isinstance(table := as_value(x), DataFrame):
        raise TypeError("'x' must be a table: write mosaicplot(table(x)), or give a formula")
    counts = np.atleast_1d(as_numbers(table, "x"))
    if not (np.isfinite(counts) & (counts >= 0)).all() or not counts.any():
        raise ValueError("the counts in 'x' must be finite, not negative, and not all 0")
    order = list(range(counts.ndim)) if sort is None else [int(each) - 1 for each in as_vector(sort, "sort")]
    if sorted(order) != list(range(counts.ndim)):
        raise ValueError(f"'sort' must hold each of the numbers from 1 to {counts.ndim}")
    names = [dimnames_of(table)[axis] or words_of(np.arange(counts.shape[axis]) + 1) for axis in order]
    titles, counts = dimlabels_of(table) or [""] * counts.ndim, counts.transpose(order)
    ways = [as_choice(way, "dir", ("v", "h")) for way in words_of(("v", "h") if dir is None else dir)]
    along = [int(way == "h") for way in np.resize(ways, counts.ndim)[order]]
    usual = 2 * (np.array(table.shape) - 1) if counts.ndim == 2 else 10
    gaps = np.resize(as_vector(usual if off is None else off, "off"), counts.ndim).astype(float)
    gaps = np.atleast_1d(as_finite(gaps, "off", counts.ndim, least=0))
    gaps = gaps[order] / max(100, 2 * gaps.max())
    fills, dashes, is_shaded = _fills(color, counts.shape), np.ones(counts.shape, int), shade is not False
    if is_shaded:
        cuts, colors = _shades(shade)
        bands = cuts.searchsorted(_residuals(counts, type))
        fills, dashes = np.array(colors)[bands], 1 + (bands < len(colors) // 2)

    panel = start_plot(style.but(xaxs="i", yaxs="i"), (1, 1200 if is_shaded else 1000), (1, 1000))
    is_turned = style["las"] in (2, 3), style["las"] in (1, 2)  # across their edge, at the top and the left
    rooms = [
        _thousandths(own, cex_axis, panel, 1 - way) * is_turned[way]
        for own, way in zip(names, along, strict=True)
    ]
    top_room, left_room = (
        sum(room for room, own in zip(rooms, along, strict=True) if own == way) for way in (X, Y)
    )
    tiles = list(_tiles(counts, _Tile((), ((50 + left_room, 950), (950 - top_room, 5))), along, gaps))
    for depth, way in enumerate(along):
        shift = sum(rooms[each] + (22.3, 20)[way] for each in range(depth) if along[each] == way)
        outer = [tile for tile in tiles if len(tile.cell) == depth + 1 and _is_at_edge(tile, along)]
        _name_levels(panel, outer, names[depth], way, shift, is_turned[way], cex_axis)
    spans = np.array([tile.spans for tile in tiles if len(tile.cell) == counts.ndim])
    left, right, top, bottom = spans.reshape(-1, 4).T
    full = counts.ravel() > 0
    look = {"col": fills.ravel()[full].tolist(), "lty": dashes.ravel()[full], "border": border}
    rect(left[full], bottom[full], right[full], top[full], **look, ax=panel.ax)
    if not full.all():
        segments(left[~full], top[~full], right[~full], bottom[~full], col=border, lty="dashed", ax=panel.ax)
    if is_shaded:
        _draw_key(panel, cuts, colors, cex_axis, border)
    own = {"xy"[way] + "lab": titles[axis] for axis, way in zip(order[::-1], along[::-1], strict=True)}
    draw_titles(
        panel, style.for_frame().or_else(main=argument_text("mosaicplot", 0, "x"), mgp=(1, 1, 0), **own)
    )
    panel.set_usr((-0.04, 1.04), (-0.04, 1.04), "")  # those of an empty plot, which R leaves for additions

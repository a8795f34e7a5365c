"""Sequences of colours."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.graphics.arguments import as_size
from rstyle.graphics.color.models import Strings, as_levels, hex_codes, hsv_codes
from rstyle.graphics.color.names import as_colors
from rstyle.maths.pretty import evenly_spaced
from rstyle.values.coerce import Floats, Numbers, as_count, as_finite, as_flag
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector


def steps(start: float, end: float, count: int) -> Floats:
    return evenly_spaced(start, end, count - 1) if count > 0 else np.empty(0)


def ordered(codes: Strings, rev: object) -> Vector:
    return Vector(codes[::-1] if as_flag(rev, "rev") else codes)


def _legs(alpha: Any, rev: object, *legs: tuple[Any, Any, Any]) -> Vector:
    """The colours along successive legs of a walk through hue, saturation and value."""
    hue, saturation, value = np.hstack([np.broadcast_arrays(*leg) for leg in legs])
    return ordered(hsv_codes(hue, saturation, value, alpha), rev)


@traits("vector", of="character", length="n")
def rainbow(
    n: int,
    s: Numbers = 1,
    v: Numbers = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Numbers | None = None,
    rev: bool = False,
) -> Vector:
    """n colours around the wheel of hues, from `start` to `end` (red is 0, green 1/3, blue 2/3).

    >>> print_(rainbow(3))
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    count = as_count(n, "n")
    first = as_finite(start, "start")
    last = max(1, count - 1) / max(1, count) if end is None else as_finite(end, "end")
    if first == last or not 0 <= min(first, last) <= max(first, last) <= 1:
        raise ValueError("'start' and 'end' must be distinct, and between 0 and 1")
    return ordered(hsv_codes(steps(first, last + (first > last), count) % 1, s, v, alpha), rev)


@traits("vector", of="character", length="n")
def heat_colors(n: int, alpha: Numbers | None = None, rev: bool = False) -> Vector:
    """n colours from red through yellow towards white.

    >>> print_(heat_colors(4))
    [1] "#FF0000" "#FF8000" "#FFFF00" "#FFFF80"
    """
    count = as_count(n, "n")
    pale = count // 4
    half_step = 1 / (2 * max(pale, 1))
    return _legs(
        alpha, rev, (steps(0, 1 / 6, count - pale), 1, 1), (1 / 6, steps(1 - half_step, half_step, pale), 1)
    )


@traits("vector", of="character", length="n")
def terrain_colors(n: int, alpha: Numbers | None = None, rev: bool = False) -> Vector:
    """n colours from green through yellow and brown to near white.

    >>> print_(terrain_colors(3))
    [1] "#00A600" "#ECB176" "#F2F2F2"
    """
    count = as_count(n, "n")
    low, high = count // 2, count - count // 2 + 1
    lowland = steps(4 / 12, 2 / 12, low), 1, steps(0.65, 0.9, low)
    highland = steps(2 / 12, 0, high)[1:], steps(1, 0, high)[1:], steps(0.9, 0.95, high)[1:]
    return _legs(alpha, rev, lowland, highland)


@traits("vector", of="character", length="n")
def topo_colors(n: int, alpha: Numbers | None = None, rev: bool = False) -> Vector:
    """n colours from blue through green to yellow.

    >>> print_(topo_colors(3))
    [1] "#4C00FF" "#00FF4D" "#FFFF00"
    """
    count = as_count(n, "n")
    third = count // 3
    sea, land = (steps(43 / 60, 31 / 60, count - 2 * third), 1, 1), (steps(23 / 60, 11 / 60, third), 1, 1)
    return _legs(alpha, rev, sea, land, (steps(10 / 60, 6 / 60, third), steps(1, 0.3, third), 1))


@traits("vector", of="character", length="n")
def cm_colors(n: int, alpha: Numbers | None = None, rev: bool = False) -> Vector:
    """n colours from cyan through white to magenta.

    >>> print_(cm_colors(3))
    [1] "#80FFFF" "#FFFFFF" "#FF80FF"
    """
    count = as_count(n, "n")
    half = count // 2
    cyan = steps(0.5, 0 if count % 2 else 0.5 / max(half, 1), count - half)
    return _legs(alpha, rev, (6 / 12, cyan, 1), (10 / 12, steps(0, 0.5, half + 1)[1:], 1))


@traits("vector", of="character", length="n")
def gray_colors(
    n: int,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: Numbers | None = None,
    rev: bool = False,
) -> Vector:
    """n greys from `start` to `end`, evenly spaced in intensity. `grey_colors` is the same function.

    >>> print_(gray_colors(3))
    [1] "#4D4D4D" "#AEAEAE" "#E6E6E6"
    """
    power = as_size(gamma, "gamma")
    first, last = as_levels(start, "start")[0] ** power, as_levels(end, "end")[0] ** power
    levels = steps(first, last, as_count(n, "n")) ** (1 / power)
    return ordered(hex_codes(levels, levels, levels, as_levels(alpha, "alpha")), rev)


@pure
def colorRampPalette(colors: Any, *, alpha: bool = False) -> Callable[[int], Vector]:
    """A function of n that gives n colours, blended in RGB along the given ones.

    >>> print_(colorRampPalette(c("red", "blue"))(3))
    [1] "#FF0000" "#7F007F" "#0000FF"
    """
    stops = as_colors(colors, "colors").T[: 3 + as_flag(alpha, "alpha")]

    def ramp(n: int) -> Vector:
        along, known = steps(0, 1, as_count(n, "n")), steps(0, 1, stops.shape[1])
        return Vector(
            hex_codes(*(np.floor(255 * np.interp(along, known, channel)) / 255 for channel in stops))
        )

    return ramp

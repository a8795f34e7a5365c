"""Codes such as #FF8000, from the colour models RGB, HSV and HCL."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.graphics.arguments import recycled
from rstyle.values.coerce import Numbers, as_flag, as_number, as_numbers, as_vector
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

Strings = NDArray[np.str_]


def hex_codes(*channels: Any) -> Strings:
    """Codes such as "#FF8000" from recycled channels between 0 and 1. A channel of None is left out."""
    levels = np.floor(255 * np.column_stack(recycled(*(c for c in channels if c is not None))) + 0.5)
    return np.array(["#" + row.tobytes().hex().upper() for row in levels.astype(np.uint8)], dtype=str)


def as_levels(value: object, name: str, top: float = 1) -> Any:
    """Intensities from 0 to `top`, scaled to 0 to 1. None stays None."""
    if value is None:
        return None
    levels = as_vector(value, name)
    if not ((levels >= 0) & (levels <= top)).all():
        raise ValueError(f"'{name}' must lie between 0 and {top:g}")
    return (np.floor(levels) if top == 255 else levels) / top


def plain(codes: Strings) -> Any:
    """One colour as a string, and several as a vector."""
    return str(codes[0]) if codes.size == 1 else Vector(codes)


@traits("values", of="character")
def rgb(
    red: Numbers,
    green: Numbers | None = None,
    blue: Numbers | None = None,
    alpha: Numbers | None = None,
    names: Any = None,
    maxColorValue: float = 1,
) -> Any:
    """Colours from their intensities, which may also come as the three columns of `red`.

    >>> rgb(1, 0.5, 0, alpha=0.25)
    '#FF800040'
    """
    if green is None or blue is None:
        columns = as_numbers(red, "red")
        if columns.ndim != 2 or columns.shape[1] < 3:
            raise ValueError("give 'red', 'green' and 'blue', or a matrix with three columns")
        red, green, blue = columns.T[:3]
    top = as_number(maxColorValue, "maxColorValue")
    given = {"red": red, "green": green, "blue": blue, "alpha": alpha}
    codes = hex_codes(*(as_levels(value, name, top) for name, value in given.items()))
    return plain(codes) if names is None else Vector(codes, np.ravel(names).tolist())


@traits("values", of="character")
def gray(level: Numbers, alpha: Numbers | None = None) -> Any:
    """Greys from black (0) to white (1). `grey` is the same function.

    >>> gray(0.8)
    '#CCCCCC'
    """
    levels = as_levels(level, "level")
    return plain(hex_codes(levels, levels, levels, as_levels(alpha, "alpha")))


def hsv_codes(h: Any, s: Any, v: Any, alpha: Any) -> Strings:
    hue, saturation, value = recycled(as_levels(h, "h"), as_levels(s, "s"), as_levels(v, "v"))
    fraction, sector = np.modf(hue * 6)
    lowest, falling, rising = (value * (1 - saturation * part) for part in (1, fraction, 1 - fraction))
    around_the_wheel = [value, falling, lowest, lowest, rising, value]
    channels = [np.choose((sector.astype(int) - lag) % 6, around_the_wheel) for lag in (0, 2, 4)]
    return hex_codes(*channels, as_levels(alpha, "alpha"))


@traits("values", of="character")
def hsv(h: Numbers = 1, s: Numbers = 1, v: Numbers = 1, alpha: Numbers | None = None) -> Any:
    """Colours from hue, saturation and value, each between 0 and 1.

    >>> hsv(0.5, 0.5, 0.5)
    '#408080'
    """
    return plain(hsv_codes(h, s, v, alpha))


_WHITE_U, _WHITE_V = 0.1978398, 0.4683363  # chromaticity of daylight, D65
_XYZ_TO_SRGB = [
    [3.240479, -1.537150, -0.498535],
    [-0.969256, 1.875992, 0.041556],
    [0.055648, -0.204043, 1.057311],
]


def hcl_codes(h: Any, c: Any, l: Any, alpha: Any, fixup: object) -> Any:
    """Polar CIE LUV coordinates as sRGB codes."""
    hue, chroma, light = recycled(as_vector(h, "h"), as_vector(c, "c"), as_vector(l, "l"))
    if not (np.isfinite(hue + chroma) & (chroma >= 0) & (light >= 0) & (light <= 100)).all():
        raise ValueError("'h' must be finite, 'c' non-negative and 'l' between 0 and 100")
    y = np.where(light > 8, ((light + 16) / 116) ** 3, light / 903.3)
    saturation = chroma / (13 * np.where(light > 0, light, np.inf))
    u = saturation * np.cos(np.radians(hue)) + _WHITE_U
    v = saturation * np.sin(np.radians(hue)) + _WHITE_V
    x = 9 * y * u / (4 * v)
    linear = np.array(_XYZ_TO_SRGB) @ np.array([x, y, -x / 3 - 5 * y + 3 * y / v])
    channels = np.where(linear > 0.00304, 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055, 12.92 * linear)
    codes = hex_codes(*channels.clip(0, 1), as_levels(alpha, "alpha"))
    outside = (np.abs(np.trunc(255 * channels + 0.5) - 127.5) > 127.5).any(axis=0)
    if outside.any() and not as_flag(fixup, "fixup"):
        return np.where(np.resize(outside, codes.size), np.array(None), codes)
    return codes


@traits("values", of="character")
def hcl(
    h: Numbers = 0, c: Numbers = 35, l: Numbers = 85, alpha: Numbers | None = None, fixup: bool = True
) -> Any:
    """Colours from hue (degrees), chroma and luminance. Without `fixup`, one that no screen shows is NA.

    >>> hcl(120, 50, 70)
    '#86B875'
    """
    return scalar_if(True, Vector(hcl_codes(h, c, l, alpha, fixup)))

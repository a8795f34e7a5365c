"""R's colours: names, the palette, and conversion between colour models."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.graphics.arguments import as_factor_if_categorical, recycled
from rstyle.values.atoms import factor_numbers
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, Numbers, as_flag, as_number, as_numbers, as_vector
from rstyle.values.shaping import scalar_if
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

Strings = NDArray[np.str_]
TRANSPARENT = "#FFFFFF00"
DEFAULT_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")
R3_PALETTE = ("black", "red", "green3", "blue", "cyan", "magenta", "yellow", "gray")


class Palette:
    """The colours that numbers stand for. 0 is the current device's background, which the devices supply."""

    def __init__(self) -> None:
        self.colors = list(DEFAULT_PALETTE)
        self.background: Callable[[], Any] = lambda: "white"

    def color(self, number: float) -> Any:
        return self.colors[(int(number) - 1) % len(self.colors)] if number >= 1 else self.background()


PALETTE = Palette()


@functools.cache
def _named_colors() -> dict[str, str]:
    table = Path(__file__).with_name("color_names.txt").read_text("ascii")
    return dict(re.findall(r"(\w+)=([0-9A-F]{6})\b", table))


def _channels(color: Any, name: str) -> bytes:
    """Red, green, blue and alpha of a colour's name, code or number."""
    if color is None or color != color or color in ("transparent", "NA"):
        color = TRANSPARENT
    if not isinstance(color, str) or color.isdecimal():
        number = float(color) if isinstance(color, str) else as_number(color, name)
        if not 0 <= number < np.inf:
            raise ValueError(f"'{name}' holds {number:g}, but a colour's number must be 0 or more")
        return _channels(PALETTE.color(number), name)
    digits = _named_colors().get(color.lower().replace(" ", ""))
    if re.fullmatch(r"#([0-9a-fA-F]{3,4}|([0-9a-fA-F]{2}){3,4})", color):
        digits = color[1:] if len(color) > 5 else "".join(digit * 2 for digit in color[1:])
    if digits is None:
        import difflib

        near = difflib.get_close_matches(color.lower(), _named_colors(), 1)
        advice = f" Did you mean {near[0]!r}?" if near else " colors() lists the names."
        raise ValueError(f"'{name}' holds the unknown colour {color!r}.{advice}")
    return bytes.fromhex(digits.ljust(8, "F"))


def as_colors(value: Any, name: str) -> Floats:
    """One row of red, green, blue and alpha, from 0 to 1, for each colour."""
    value = factor_numbers(as_factor_if_categorical(value))
    items = np.asarray(value, dtype=object if isinstance(value, list | tuple) else None).ravel("F").tolist()
    places: dict[Any, int] = {}
    positions = [places.setdefault(item if item == item else None, len(places)) for item in items or [None]]
    table = np.frombuffer(b"".join(_channels(item, name) for item in places), np.uint8).reshape(-1, 4)
    return table[positions] / 255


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


@traits("array", of="integer")
def col2rgb(col: Any, alpha: bool = False) -> Vector:
    """A matrix with the red, green and blue of each colour, from 0 to 255, in its columns.

    >>> print_(col2rgb("gray"))
          [,1]
    red    190
    green  190
    blue   190
    """
    rows = ["red", "green", "blue", "alpha"][: 3 + as_flag(alpha, "alpha")]
    if isinstance(col, Factor):
        col = [col.levels[code] if code >= 0 else None for code in col.codes]
    levels = np.rint(255 * as_colors(col, "col")).astype(np.int64).T[: len(rows), : np.size(col)]
    return Vector(levels, dimnames=(rows, col.names if isinstance(col, Vector) else None))


@traits("values", of="character")
def adjustcolor(
    col: Any,
    alpha_f: float = 1,
    red_f: float = 1,
    green_f: float = 1,
    blue_f: float = 1,
    offset: Numbers = (0, 0, 0, 0),
    transform: Numbers | None = None,
) -> Any:
    """Scale the channels of colours, most often to make them transparent.

    A 4 by 4 `transform` of (red, green, blue, alpha) replaces the factors, and `offset` is added.

    >>> adjustcolor("red", 0.5)
    '#FF000080'
    """
    factors = {"red_f": red_f, "green_f": green_f, "blue_f": blue_f, "alpha_f": alpha_f}
    matrix = np.diag([as_number(factor, name) for name, factor in factors.items()])
    if transform is not None:
        matrix = as_numbers(transform, "transform")
    if matrix.shape != (4, 4):
        raise ValueError("'transform' must be a 4 by 4 matrix")
    channels = matrix @ as_colors(col, "col").T + np.resize(as_vector(offset, "offset"), (4, 1))
    if np.isnan(channels).any():
        raise ValueError("the factors and 'offset' must not be NA")
    return plain(hex_codes(*channels.clip(0, 1)))


@traits("vector", of="character")
def colors(distinct: bool = False) -> Vector:
    """The 657 names of colours; with `distinct`, only the first name of each colour.

    >>> print_(head(colors(), 3))
    [1] "white"        "aliceblue"    "antiquewhite"
    """
    table = _named_colors()
    return Vector(list(_first_names().values() if as_flag(distinct, "distinct") else table))


@functools.cache
def _first_names() -> dict[str, str]:
    names: dict[str, str] = {}
    for name, code in _named_colors().items():
        names.setdefault(code, name)
    return names


def color_names(channels: Floats) -> list[str]:
    """Each colour's name, or its code if it has none."""
    codes = [code[1:].removesuffix("FF") for code in hex_codes(*channels.T)]
    names = _first_names() | {TRANSPARENT[1:]: "transparent"}
    return [names.get(code, f"#{code}") for code in codes]


@traits(effects=True, visible="asked", choices={"value": ("default", "R4", "R3")})
def palette(value: Any = None) -> Any:
    """The colours that the numbers 1, 2, ... stand for. Given colours, "R3" or "default", it sets them.

    >>> print_(head(palette(), 2))
    [1] "black"   "#DF536B"
    """
    previous = Vector(PALETTE.colors)
    if value is None:
        return previous
    if isinstance(value, str):
        known = {"default": DEFAULT_PALETTE, "R4": DEFAULT_PALETTE, "R3": R3_PALETTE}
        if value not in known:
            raise ValueError(f"'value' must be several colours, 'default', 'R4' or 'R3', not {value!r}")
        value = known[value]
    PALETTE.colors = color_names(as_colors(value, "value"))
    return invisible(previous)

"""Colours as users give them: by name, by code, or by number in the palette."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from rstyle.graphics.arguments import as_factor_if_categorical
from rstyle.graphics.color.models import hex_codes, plain
from rstyle.values.atoms import factor_numbers
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats, Numbers, as_flag, as_number, as_numbers, as_vector
from rstyle.values.traits import traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible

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

"""The graphical parameters: one table of their defaults, and of how each is read."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.graphics.arguments import as_size
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.labels import as_title
from rstyle.printing.words import as_string
from rstyle.values.coerce import NA, Floats, as_choice, as_finite, as_flag, as_number, as_vector
from rstyle.values.conditions import warn

Reader = Callable[[Any, str], Any]
NO_SYMBOL = 26
PLOT_TYPES = "plbcohsSn"
LINE_TYPES = {
    "blank": "0",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


def items(value: Any) -> list[Any]:
    """The elements of a vector that may mix numbers and strings."""
    return list(np.asarray(value, dtype=object).ravel("F"))


def as_line_types(value: Any, name: str) -> Any:
    """Each line type as hexadecimal lengths of dashes and gaps; "" is solid and "0" is blank."""
    patterns = list(LINE_TYPES.values())

    def pattern(item: Any) -> str:
        if isinstance(item, str) and not re.fullmatch(r"\d", item):
            if item not in LINE_TYPES and not re.fullmatch(r"([1-9A-Fa-f]{2}){1,4}", item):
                raise ValueError(
                    f"'{name}' must be 0 to 6, hex digits such as '44', or a name such as 'dashed', "
                    f"not {item!r}"
                )
            return LINE_TYPES.get(item, item)
        number = float(item) if isinstance(item, str) else NA if item is None else as_number(item, name)
        if number < 0 or number == math.inf:
            raise ValueError(f"'{name}' must be 0 or more, not {number:g}")
        return patterns[(int(number) - 1) % 6 + 1] if number >= 1 else "0"

    return np.array([pattern(item) for item in items(value)] or [""])


def as_symbols(value: Any, name: str) -> Any:
    """Each symbol as its number from 0 to 25, as NO_SYMBOL, or as minus the code of its character."""

    def code(item: Any) -> float:
        if isinstance(item, str):
            return -ord(item[0]) if item else NA
        return NA if item is None else as_number(item, name)

    codes = (
        as_vector(value, name)
        if np.asarray(value).dtype.kind in "biuf"
        else np.array([code(item) for item in items(value)])
    )
    if (np.abs(codes) > 0x10FFFF).any():
        raise ValueError(f"'{name}' must hold symbols from 0 to 25, or characters")
    codes = np.nan_to_num(np.trunc(codes if codes.size else [NA]), nan=NO_SYMBOL).astype(int)
    return np.select([codes >= 32, (codes > 25) | ((codes < 0) & (codes > -32))], [-codes, NO_SYMBOL], codes)


def as_sizes(value: Any, name: str) -> Floats:
    """Widths or magnifications. An NA hides what it applies to, and so becomes 0."""
    sizes = as_vector(value, name)
    if sizes.size == 0 or (sizes < 0).any() or np.isinf(sizes).any():
        raise ValueError(f"'{name}' must hold finite numbers that are not negative")
    return np.nan_to_num(sizes)


def finite(count: int, least: float = -math.inf) -> Reader:
    return functools.partial(as_finite, count=count, least=least)


def one_of(*choices: Any) -> Reader:
    def read(value: Any, name: str) -> Any:
        given = items(value)
        if len(given) != 1 or given[0] not in choices:
            raise ValueError(f"'{name}' should be one of {', '.join(map(repr, choices))}, not {value!r}")
        return choices[choices.index(given[0])]

    return read


def numbered(*names: str) -> Reader:
    """A choice that may also be made by its position."""
    by_position = one_of(*range(len(names)))
    return lambda value, name: (
        as_choice(value, name, names) if isinstance(value, str) else names[by_position(value, name)]
    )


def as_fonts(value: Any, name: str) -> Any:
    fonts = np.nan_to_num(as_vector(value, name), nan=1)
    if fonts.size == 0 or not np.isin(fonts, (1, 2, 3, 4)).all():
        raise ValueError(f"'{name}' must be 1 (plain), 2 (bold), 3 (italic) or 4 (bold italic)")
    return fonts.astype(int)


def as_clipping(value: Any, name: str) -> str:
    """The region that `xpd` lets drawing reach."""
    return "page" if value != value else "figure" if as_flag(value, name) else "plot"


def as_log_axes(value: Any, name: str) -> str:
    if not set(as_string(value, name)) <= set("xy"):
        raise ValueError(f"'{name}' must be '', 'x', 'y' or 'xy', not {value!r}")
    return str(value)


def as_plot_type(value: Any, name: str) -> Any:
    if isinstance(value, str) and len(value) > 1 and value[0] in PLOT_TYPES:
        warn(f"plot type {value!r} will be truncated to first character")
        value = value[0]
    return one_of(*PLOT_TYPES)(value, name)


def as_callback(value: Any, name: str) -> Any:
    if not callable(value):
        raise TypeError(f"'{name}' must be a function, such as `lambda: grid()`")
    return value


def as_axes(value: Any, name: str) -> Any:
    from matplotlib.axes import Axes

    if not isinstance(value, Axes):
        raise TypeError(f"'{name}' must be a matplotlib Axes, not {type(value).__name__}")
    return value


class Parameter(NamedTuple):
    default: Any
    read: Reader
    inline: bool = True
    """Whether drawing functions accept it. Otherwise only `par` does."""


_axis_type, _axis_style = one_of(*"sltn"), one_of("r", "i")
_LINES, _REGION = finite(4, least=0), finite(4)

# In R's order, which is the order in which `par` restores them. A default of None is computed.
PARAMETERS = {
    "xlog": Parameter(False, as_flag, inline=False),
    "ylog": Parameter(False, as_flag, inline=False),
    "adj": Parameter(0.5, as_vector),
    "ann": Parameter(True, as_flag),
    "ask": Parameter(False, as_flag, inline=False),
    "bg": Parameter("white", as_colors),
    "bty": Parameter("o", one_of(*"oOlL7cC[]uUn")),
    "cex": Parameter(1.0, as_sizes),
    "cex_axis": Parameter(1.0, as_size),
    "cex_lab": Parameter(1.0, as_size),
    "cex_main": Parameter(1.2, as_size),
    "cex_sub": Parameter(1.0, as_size),
    "col": Parameter("black", as_colors),
    "col_axis": Parameter("black", as_colors),
    "col_lab": Parameter("black", as_colors),
    "col_main": Parameter("black", as_colors),
    "col_sub": Parameter("black", as_colors),
    "family": Parameter("", as_string),
    "fg": Parameter("black", as_colors),
    "fig": Parameter(None, _REGION, inline=False),
    "fin": Parameter(None, finite(2, least=0), inline=False),
    "font": Parameter(1, as_fonts),
    "font_axis": Parameter(1, as_fonts),
    "font_lab": Parameter(1, as_fonts),
    "font_main": Parameter(2, as_fonts),
    "font_sub": Parameter(1, as_fonts),
    "lab": Parameter((5, 5, 7), finite(3, least=0)),
    "las": Parameter(0, one_of(0, 1, 2, 3)),
    "lend": Parameter("round", numbered("round", "butt", "square")),
    "lheight": Parameter(1.0, as_size, inline=False),
    "ljoin": Parameter("round", numbered("round", "mitre", "bevel")),
    "lty": Parameter("solid", as_line_types),
    "lwd": Parameter(1.0, as_sizes),
    "mai": Parameter(None, _LINES, inline=False),
    "mar": Parameter(None, _LINES, inline=False),
    "mex": Parameter(1.0, as_size, inline=False),
    "mfcol": Parameter(None, finite(2, least=1), inline=False),
    "mfg": Parameter(None, as_vector, inline=False),
    "mfrow": Parameter(None, finite(2, least=1), inline=False),
    "mgp": Parameter((3.0, 1.0, 0.0), finite(3)),
    "new": Parameter(False, as_flag, inline=False),
    "oma": Parameter(None, _LINES, inline=False),
    "omd": Parameter(None, _REGION, inline=False),
    "omi": Parameter(None, _LINES, inline=False),
    "pch": Parameter(1, as_symbols),
    "pin": Parameter(None, finite(2, least=0), inline=False),
    "plt": Parameter(None, _REGION, inline=False),
    "ps": Parameter(12, as_size, inline=False),
    "pty": Parameter("m", one_of("m", "s")),
    "srt": Parameter(0.0, as_finite),
    "tck": Parameter(NA, as_number),
    "tcl": Parameter(-0.5, as_number),
    "usr": Parameter((0.0, 1.0, 0.0, 1.0), _REGION, inline=False),
    "xaxp": Parameter((0.0, 1.0, 5.0), finite(3)),
    "xaxs": Parameter("r", _axis_style),
    "xaxt": Parameter("s", _axis_type),
    "xpd": Parameter(False, as_clipping),
    "yaxp": Parameter((0.0, 1.0, 5.0), finite(3)),
    "yaxs": Parameter("r", _axis_style),
    "yaxt": Parameter("s", _axis_type),
    "ylbias": Parameter(0.2, as_finite, inline=False),
}
READ_ONLY = ("cin", "cra", "csi", "cxy", "din", "page")

# These describe a new plot. As in R, a call that only adds to a plot lets them pass, so that one
# set of keywords serves `curve(f, **options)` with and without `add`.
FRAME_ARGUMENTS = {
    "main": Parameter(None, as_title),
    "sub": Parameter(None, as_title),
    "xlab": Parameter(None, as_title),
    "ylab": Parameter(None, as_title),
    "xlim": Parameter(None, finite(2)),
    "ylim": Parameter(None, finite(2)),
    "log": Parameter("", as_log_axes),
    "asp": Parameter(NA, as_number),
    "axes": Parameter(True, as_flag),
    "frame_plot": Parameter(None, as_flag),
    "type": Parameter(None, as_plot_type),
    "panel_first": Parameter(None, as_callback),
    "panel_last": Parameter(None, as_callback),
    "xgap_axis": Parameter(NA, as_number),
    "ygap_axis": Parameter(NA, as_number),
    "ax": Parameter(None, as_axes),
}

INLINE = {name: parameter for name, parameter in PARAMETERS.items() if parameter.inline} | FRAME_ARGUMENTS
"""What every function with `**pars` accepts."""

"""R's choice of digits and notation: the fewest digits that show every number of a vector."""

import itertools
import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

from rstyle.values.coerce import as_vector
from rstyle.values.scalars import Whole
from rstyle.values.settings import setting

_NA_PAYLOAD = struct.pack("<I", 1954)


class Layout(NamedTuple):
    """The format that the numbers of a vector share."""

    width: int
    decimals: int
    scientific: bool

    def text(self, x: float) -> str:
        """The number in this format, unpadded."""
        if not math.isfinite(x):
            return non_finite_text(x)
        return f"{x or 0.0:.{self.decimals}{'e' if self.scientific else 'f'}}"  # -0 shows as 0


def is_na(x: float) -> bool:
    """Whether the number is R's NA, and not some other NaN."""
    return x != x and struct.pack("<d", x)[:4] == _NA_PAYLOAD


def non_finite_text(x: float) -> str:
    """NA, NaN, Inf or -Inf."""
    if x != x:
        return "NA" if is_na(x) else "NaN"
    return "Inf" if x > 0 else "-Inf"


def _rounded(size: float, digits: int) -> tuple[int, int]:
    """The decimal exponent and the significant digits that are left of a size rounded to `digits`."""
    mantissa, _, exponent = f"{size:.{digits - 1}e}".partition("e")
    return int(exponent), len(mantissa.replace(".", "").rstrip("0")) or 1


def _whole_width(x: float, digits: int) -> int:
    """The characters before the decimal point in fixed notation."""
    exponent = _rounded(abs(x), digits)[0]
    # 9996 rounds to 1e+04 at three digits, but fixed notation still shows it in four.
    shorter = digits <= exponent <= 22 and abs(x) < 10.0**exponent - 0.5
    return (x < 0) + max(exponent + 1 - shorter, 1)


def choose_layout(
    values: Sequence[float], digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> Layout:
    """Fixed notation, unless it is more than `scipen` characters wider than scientific notation."""
    digits = setting("digits", digits)
    finite = list(filter(math.isfinite, values))
    words = max(map(len, map(non_finite_text, itertools.filterfalse(math.isfinite, values))), default=0)
    if not finite:
        return Layout(words, 0, False)
    decimals = figures = 0
    sizes = sorted(filter(None, map(abs, finite))) or [0.0]
    for size in sizes:
        exponent, significant = _rounded(size, digits)
        decimals, figures = max(decimals, significant - exponent - 1), max(figures, significant)
        if significant == digits:  # no larger number can need more of either
            break
    lowest, highest = min(finite), max(finite)
    whole, negative = max(_whole_width(lowest, digits), _whole_width(highest, digits)), lowest < 0
    long_exponent = any(abs(_rounded(size, digits)[0]) >= 100 for size in (sizes[0], sizes[-1]))
    scientific_width = negative + figures + (figures > 1) + 4 + long_exponent
    penalty = setting("scipen") if scipen is None else scipen
    if whole + decimals + (decimals > 0) > scientific_width + penalty:
        return Layout(max(scientific_width, words), figures - 1, True)
    decimals = max(decimals, nsmall)
    return Layout(max(whole + decimals + (decimals > 0), words), decimals, False)


def format_numbers(
    values: object, digits: int | None = None, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """The numbers in their common format, padded to one width."""
    numbers = as_vector(values, "x").tolist()
    layout = choose_layout(numbers, digits, nsmall, scipen)
    return [layout.text(x).rjust(layout.width) for x in numbers]


def format_number(x: float, digits: int | None = None) -> str:
    """One number, to at most `digits` significant digits."""
    x = float(x)
    if (0.001 <= abs(x) < 1e5 or not x) and setting("scipen") >= 0:  # here fixed notation is never the wider
        text = f"{x or 0.0:.{setting('digits', digits)}g}"
        if "e" not in text and not text.endswith("100000"):
            return text
    return choose_layout((x,), digits).text(x)


def as_text(x: object) -> str:
    """One value as R's `as.character` and `paste` spell it: a number gets 15 significant digits."""
    if isinstance(x, str):
        return str(x)
    if hasattr(x, "item"):
        x = int(x) if type(x) is Whole else x.item()
    if isinstance(x, float):
        return format_number(x, 15)
    if x is None:
        return "NA"
    if isinstance(x, bool):
        return "TRUE" if x else "FALSE"
    if isinstance(x, complex):
        return f"{as_text(x.real)}{'-' if x.imag < 0 else '+'}{as_text(abs(x.imag))}i"
    return str(x)

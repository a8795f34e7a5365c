"""Tukey's stem-and-leaf display."""

import math

import numpy as np

from rstyle.values.coerce import Floats, Numbers, as_count, as_number, as_vector
from rstyle.values.traits import procedure

_MOST_ROWS = 100_000


def _units(values: Floats, scale: float, atom: float) -> tuple[int, int]:
    """The power of ten that a leaf stands for, and how many such units a row spans: 5, 10 or 20."""
    low, high = float(values[0]), float(values[-1])
    if low == high:
        return math.floor(math.log10(atom + abs(low) / scale)) - 1, 10
    spread = atom + (high - low) / scale
    power = math.floor(math.log10(spread))
    leading = spread / 10.0**power
    # A rung of the ladder 0.5, 1, 2, 5, 10 and so on, and a finer one for more values.
    rung = 3 * power + (leading >= 2.5) + (leading >= 5) - (values.size > 25) - (values.size > 100)
    return rung // 3 - 1, (5, 10, 20)[rung % 3]


def _row(value: float, span: int) -> int:
    """Rows count up from 0 for the positive values, and down from -1 for the negative."""
    return int(value // span) if value >= 0 else -int(-value // span) - 1


def _stem(row: int, span: int) -> str:
    return str(row * span // 10) if row >= 0 else f"-{(-row - 1) * span // 10}"


@procedure
def stem(x: Numbers, scale: float = 1, width: int = 80, atom: float = 1e-8) -> None:
    """Print a stem-and-leaf display of the finite values. `scale=2` makes it about twice as long.

    >>> stem(c(10, 11, 22, 23, 35, 37, 50))
    <BLANKLINE>
      The decimal point is 1 digit(s) to the right of the |
    <BLANKLINE>
      1 | 01
      2 | 23
      3 | 57
      4 |
      5 | 0
    <BLANKLINE>
    """
    values, scale, atom = as_vector(x, "x"), as_number(scale, "scale"), as_number(atom, "atom")
    values, width = np.sort(values[np.isfinite(values)]), as_count(width, "width")
    if not values.size:
        raise ValueError("'x' has no finite values")
    if not (0 < scale < math.inf and 0 < atom < math.inf):
        raise ValueError("'scale' and 'atom' must be positive and finite")
    power, span = _units(values, scale, atom)
    scaled = values * 10.0**-power
    whole, negative = np.floor(np.abs(scaled) + 0.5), values < 0
    rows = np.where(negative, -(whole // span) - 1, whole // span)
    first, last = min(_row(scaled[0], span), int(rows[0])), int(rows[-1])
    if last - first > _MOST_ROWS:
        raise ValueError(f"the display would have over {_MOST_ROWS:,} rows; give a smaller 'scale'")
    stems = [_stem(row, span) for row in range(first, last + 1)]
    edges, lowest = rows.searchsorted(np.arange(first, last + 2)).tolist(), first * span
    room = max(len(str(-lowest)) if lowest < 0 else 0, len(stems[-1]) if last >= 0 else 0)
    side = f"{abs(power + 1)} digit(s) to the {'right' if power >= 0 else 'left'} of" if power + 1 else "at"
    print(f"\n  The decimal point is {side} the |\n")
    for label, start, end in zip(stems, edges, edges[1:], strict=False):
        leaves = "".join(str(int(leaf)) for leaf in whole[start:end][: max(width - 12, 0)] % 10)
        print(f"  {label:>{room}} | {leaves}" + f"+{end - start - width}" * (end - start > width))
    print()

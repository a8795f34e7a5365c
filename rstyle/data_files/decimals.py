"""Doubles as text, each to 15 significant digits on its own, as R writes them to a file."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import rint
from rstyle.special.extended import two_product
from rstyle.values.coerce import Array
from rstyle.values.number_text import as_text
from rstyle.values.settings import setting

MANY = 1_000_000
"""From this many cells on, a table repays the loading of compiled code."""
_SMALLEST, _TOO_LARGE = 0.001, 99999  # between these sizes, R never uses scientific notation
_WIDEST = 21  # a sign, "0.00", 15 digits and a space
_ZERO, _MINUS, _POINT, _SPACE = b"0-. "


@kernel
def _fifteen_digits(size: float) -> tuple[int, int]:
    """The digits as one whole number, and how many of them are decimals. A tie goes to the even one."""
    decimals, power = 10, 1e10
    while size * power < 1e14:
        decimals, power = decimals + 1, power * 10
    scaled, lost = two_product(size, power)
    nearest = rint(scaled)
    if abs(scaled - nearest) == 0.5 and (scaled - nearest) * lost > 0:  # it only looked like a tie
        nearest += 2 * (scaled - nearest)
    return int(nearest), decimals


@kernel
def _spell(numbers: Any, text: Any) -> int:
    """Write the numbers at the end of `text`, from the last character back. Tells where they start."""
    at = len(text)
    for row in range(len(numbers) - 1, -1, -1):
        digits, decimals = _fifteen_digits(abs(numbers[row])) if numbers[row] != 0 else (0, 0)
        while decimals > 0 and digits % 10 == 0:
            digits, decimals = digits // 10, decimals - 1
        at -= 1
        text[at] = _SPACE
        while digits > 0 or decimals >= 0:
            at -= 1
            text[at] = _ZERO + digits % 10
            digits, decimals = digits // 10, decimals - 1
            if decimals == 0:
                at -= 1
                text[at] = _POINT
        if numbers[row] < 0:
            at -= 1
            text[at] = _MINUS
    return at


_SPELL = Routine(_spell)


def decimal_texts(numbers: Array, cells: int) -> list[str]:
    """A text for each number, none of which is NA. They are part of a table that has this many `cells`."""
    sizes = np.abs(numbers)
    is_usual = ((sizes >= _SMALLEST) | (sizes == 0)) & (sizes < (_TOO_LARGE if setting("scipen") >= 0 else 0))
    usual = np.where(is_usual, numbers, 0.0) + 0.0  # which turns -0 into 0
    if cells < MANY:
        texts = ("%.15g " * len(usual) % tuple(usual.tolist())).split()
    else:
        room = np.empty(_WIDEST * len(usual), np.uint8)
        texts = str(room[_SPELL.run(_WIDEST * cells, usual, room) :].data, "ascii").split()
    for at in (~is_usual).nonzero()[0].tolist():
        texts[at] = as_text(numbers[at])
    return texts

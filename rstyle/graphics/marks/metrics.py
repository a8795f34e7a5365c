"""The sizes of text on R's pdf device, from Adobe's metrics of the standard fonts, which matplotlib ships.

They do not depend on which fonts are installed, so a script that calculates with `strwidth` gets R's numbers.
"""

import functools
import math
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

_HELVETICA = [f"pdfcorefonts/Helvetica{face}" for face in ("", "-Bold", "-Oblique", "-BoldOblique")]
_TIMES = [f"pdfcorefonts/Times-{face}" for face in ("Roman", "Bold", "Italic", "BoldItalic")]
_COURIER = [name.replace("Helvetica", "Courier") for name in _HELVETICA]
_FILES = {
    "": _HELVETICA, "sans": _HELVETICA, "Helvetica": _HELVETICA, "serif": _TIMES, "Times": _TIMES,
    "mono": _COURIER, "Courier": _COURIER,
    "Palatino": ["afm/pplr8a", "afm/pplb8a", "afm/pplri8a", "afm/pplbi8a"],
    "Bookman": ["afm/pbkl8a", "afm/pbkd8a", "afm/pbkli8a", "afm/pbkdi8a"],
    "NewCenturySchoolbook": ["afm/pncr8a", "afm/pncb8a", "afm/pncri8a", "afm/pncbi8a"],
    "AvantGarde": ["afm/pagk8a", "afm/pagd8a", "afm/pagko8a", "afm/pagdo8a"],
}  # fmt: skip
_AS_R_DRAWS = str.maketrans("-'`", "−’‘")


class Metrics(NamedTuple):
    """In parts of the font's size."""

    widths: dict[str, float]
    kerning: dict[tuple[str, str], float]
    capital_height: float
    encoding: dict[int, str]

    def width(self, text: str, otherwise: Callable[[str], float]) -> float:
        """Of the widest line. `otherwise` measures a character that the font lacks."""
        return max(
            sum(self.widths[letter] if letter in self.widths else otherwise(letter) for letter in line)
            + sum(self.kerning.get(pair, 0) for pair in pairwise(line))
            for line in text.translate(_AS_R_DRAWS).split("\n")
        )


@functools.cache
def read_metrics(file: str) -> Metrics:
    from fontTools.afmLib import AFM
    from fontTools.agl import toUnicode
    from matplotlib import get_data_path

    font = AFM(Path(get_data_path(), "fonts", f"{file}.afm"))
    pairs = {(toUnicode(a), toUnicode(b)): font[a, b] / 1000 for a, b in font.kernpairs()}
    # R's device has Latin-1, kerns no spaces, and leaves out the last pair that is listed for each letter.
    usable = [pair for pair in pairs if all(" " < letter <= "ÿ" or letter in "−’‘" for letter in pair)]
    last = dict(usable)
    return Metrics(
        {toUnicode(name): font[name][1] / 1000 for name in font.chars()},
        {(a, b): pairs[a, b] for a, b in usable if last[a] != b},
        font["M"][2][3] / 1000 if font.has_char("M") else 0,
        {font[name][0]: toUnicode(name) for name in font.chars()},
    )


def standard_metrics(family: str, face: int) -> Metrics | None:
    return read_metrics(_FILES[family][face - 1]) if family in _FILES and 1 <= face <= 4 else None


def whole_points(size: float) -> int:
    """R's pdf device has fonts in whole sizes only."""
    return math.floor(size + 0.5)

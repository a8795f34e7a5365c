"""Fonts: the nearest there is to R's Helvetica, and one for Japanese when a label needs it."""

import dataclasses
import functools
import importlib.util
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from rstyle.values.conditions import warn

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties

# The last of each comes with matplotlib.
FAMILIES = {
    "sans": ("Arial", "Liberation Sans", "Nimbus Sans", "Arimo", "TeX Gyre Heros", "FreeSans", "DejaVu Sans"),
    "serif": ("Times New Roman", "Liberation Serif", "Nimbus Roman", "STIXGeneral"),
    "mono": ("Courier New", "Liberation Mono", "Nimbus Mono PS", "DejaVu Sans Mono"),
}
# What stands in for a family that is not installed, by a part of its name. Any other is a sans.
KINDS = {
    "mono": "mono|courier|nimbusmon|consol|menlo|typewriter",
    "sans": "sans",
    "serif": "serif|times|roman|nimbusrom|pala|palladio|book|century|garamond|georgia|cambria|baskerville"
    "|minion|mincho|ryumin|heimin|hiramin",
}
JAPANESE = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
LIKELY_JAPANESE_FILES = ("SansJP", "SansCJK", "角.*W3", "YuGoth[MR]", "meiryo", "ipa.*g", "goth")


def _kind(family: str) -> str:
    return next((kind for kind, names in KINDS.items() if re.search(names, family, re.IGNORECASE)), "sans")


@functools.cache
def _installed(family: str) -> str:
    """The family if it is installed, and otherwise the nearest; R's devices substitute silently too."""
    from matplotlib.font_manager import fontManager

    names = {font.name for font in fontManager.ttflist} - {"Helvetica", "Times", "Courier"}
    return next(name for name in (family, *FAMILIES[_kind(family)]) if name in names)


def _font_files() -> list[str]:
    """The system's fonts, likeliest first, and then the font of the `ja` extra."""
    from matplotlib.font_manager import findSystemFonts

    def rank(file: str) -> list[object]:
        name = Path(file).name
        unusual = re.search("bold|black|light|thin|medium", name, re.I) is not None
        return [unusual, *(not re.search(hint, name, re.I) for hint in LIKELY_JAPANESE_FILES), name]

    # Found without importing the package, which would change the user's rcParams.
    extra = importlib.util.find_spec("matplotlib_fontja")
    bundled = Path(extra.origin).parent.glob("fonts/*.ttf") if extra and extra.origin else []
    return [*sorted(findSystemFonts(), key=rank), *map(str, bundled)]


def drawable(text: str) -> str:
    """With a space for each tab or other character that no font has."""
    return re.sub(r"[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff]", " ", text.replace("\r\n", "\n"))


@functools.cache
def japanese_family() -> str | None:
    """A family that has kana and kanji. Files are searched, since matplotlib's list may predate the font."""
    from matplotlib.font_manager import fontManager, ttfFontProperty
    from matplotlib.ft2font import FT2Font

    for file in _font_files():
        try:
            font = FT2Font(file)
            entry = ttfFontProperty(font)
        except (OSError, RuntimeError, NotImplementedError):  # unreadable, or only bitmaps
            continue
        if all(
            font.get_char_index(ord(character)) for character in "あ図"
        ) and "lastresort" not in entry.name.lower().replace(" ", ""):
            # Few such fonts have a bold face, and matplotlib complains unless each weight has an entry.
            name = f"{entry.name} (rstyle)"
            fontManager.ttflist += [
                dataclasses.replace(entry, name=name, weight=weight) for weight in (400, 700)
            ]
            return name
    warn("no Japanese font was found; install one, or run: pip install 'rstyle[ja]'")
    return None


def font_for(text: str, family: str, face: int, size: float, maths: bool = False) -> "FontProperties":
    """The font for a label. `face` is R's `font`: 1 plain, 2 bold, 3 italic, 4 both."""
    from matplotlib.font_manager import FontProperties

    families = [_installed(family), "DejaVu Sans"]
    if not text.isascii() and re.search(JAPANESE, text):
        if japanese := japanese_family():
            families.insert(0 if maths else 1, japanese)  # mathtext looks only in the first
        else:  # one message has said it all
            warnings.filterwarnings(
                "ignore", r"Glyph \d+ .*(CJK|HIRAGANA|KATAKANA|IDEOGRAPHIC|WIDTH|BRACKET|WAVE)"
            )
    return FontProperties(
        family=list(dict.fromkeys(families)),
        style="italic" if face >= 3 else "normal",
        weight="bold" if face in (2, 4) else "normal",
        variant="normal",
        stretch="normal",
        size=size,
        math_fontfamily="stix" if _kind(family) == "serif" else "dejavusans",
    )

"""Strings character by character: their codes, their case, and repeating or overwriting them."""

import itertools
import re
from typing import Any

import numpy as np

from rstyle.printing.cells import fitting
from rstyle.printing.words import as_string, texts_of
from rstyle.strings.patterns import first_string
from rstyle.strings.pieces import integers_from, recycled, shaped_like, strings_only, tolower, toupper
from rstyle.values.atoms import is_absent, is_scalar
from rstyle.values.coerce import LONGEST_VECTOR, Numbers, as_count, as_flag, as_vector
from rstyle.values.shaping import logical_from, scalar_if, strings_from
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector


@pure
def nzchar(x: object, keepNA: bool = False) -> Any:
    """Whether each string has any characters. NA has, unless `keepNA`.

    >>> nzchar(c("a", ""))
    [1]  TRUE FALSE
    """
    texts = np.array(texts_of(x), object)
    unknown = np.array([text is None for text in texts], bool) & (
        not is_absent(keepNA) and as_flag(keepNA, "keepNA")
    )
    return scalar_if(is_scalar(x), logical_from(texts != "", unknown))


@traits("widest", of="character", like="x")
def casefold(x: object, upper: bool = False) -> Any:
    """`tolower`, or with `upper` `toupper`.

    >>> casefold("Beta", upper=True)
    'BETA'
    """
    return toupper(x) if as_flag(upper, "upper") else tolower(x)


def _listed(characters: object, name: str) -> str:
    def spell_out(found: re.Match[str]) -> str:
        if found[1] > found[2]:
            raise ValueError(f"the range {found[0]!r} in '{name}' runs backwards")
        return "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))

    return re.sub("(.)-(.)", spell_out, as_string(first_string(characters, name), name), flags=re.DOTALL)


@traits("widest", of="character", data="x", like="x")
def chartr(old: object, new: object, x: object) -> Any:
    """The strings with each character of `old` changed to that of `new`. "a-c" stands for "abc".

    >>> chartr("ACGT", "TGCA", "GATTACA")
    'CTAATGT'
    """
    before, after = _listed(old, "old"), _listed(new, "new")
    if len(before) > len(after):
        raise ValueError("'old' is longer than 'new'")
    table = str.maketrans(before, after[: len(before)])
    return shaped_like(x, [text and text.translate(table) for text in texts_of(x)])


@pure
def strrep(x: object, times: Numbers) -> Any:
    """Each string repeated.

    >>> strrep("ab", c(1, 3))
    [1] "ab"     "ababab"
    """

    def repeated(text: str | None, count: float) -> str | None:
        if text is None or count != count:
            return None
        as_count(as_count(count, "times") * len(text), "times")
        return text * int(count)

    texts = texts_of(x)
    results = list(itertools.starmap(repeated, recycled(texts, as_vector(times, "times").tolist())))
    return shaped_like(x, results) if len(results) == len(texts) else strings_from(results)


@pure
def strtrim(x: object, width: Numbers) -> Any:
    """The strings cut to the width that they may take when printed.

    >>> strtrim("posterior", 4)
    'post'
    """

    def trimmed(text: str | None, room: float) -> str | None:
        room = as_count(room, "width")
        return text and text[: fitting(text, room)]

    texts, widths = texts_of(x), as_vector(width, "width").tolist()
    if texts and not widths:
        raise ValueError("'width' must not be empty")
    return shaped_like(x, list(map(trimmed, texts, itertools.cycle(widths))))


@pure
def set_substr(x: object, start: Numbers, stop: Numbers, value: object) -> Any:
    """R's `substr(x, start, stop) <- value`: the strings overwritten there. Their lengths stay as they are.

    >>> set_substr("HHHH", 2, 3, "TTT")
    'HTTH'
    """

    def overwritten(text: str | None, first: float, last: float, new: str | None) -> str | None:
        if text is None or new is None or first != first or last != last:
            return None
        before = max(int(first) - 1, 0)
        new = new[: max(min(int(last), len(text)) - before, 0)]
        return text[:before] + new + text[before + len(new) :]

    texts = strings_only(x, "x")
    ends = [as_vector(end, name).clip(0, 2**62).tolist() for name, end in [("start", start), ("stop", stop)]]
    columns = [*ends, texts_of(value)]
    if texts and not all(columns):
        raise ValueError("'start', 'stop' and 'value' must not be empty")
    return shaped_like(x, list(map(overwritten, texts, *map(itertools.cycle, columns))))


@pure
def set_substring(text: object, first: Numbers, last: Numbers | None = None, value: object = None) -> Any:
    """R's `substring(text, first, last) <- value`: as `set_substr`, but to the strings' ends by default.

    >>> set_substring("HHHH", 3, value="TTT")
    'HHTT'
    """
    return set_substr(text, first, np.inf if last is None else last, value)


def _whole_number(text: str | None, base: int) -> int | None:
    found = re.fullmatch(r"\s*([-+]?)([0-9a-zA-Z]+)", text or "", re.ASCII)
    if not found:
        return None
    digits = found[2].lower()
    base = base or (16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10)
    digits = digits.removeprefix("0x") if base == 16 else digits
    if not digits or int(max(digits), 36) >= base or len(digits := digits.lstrip("0") or "0") > 31:
        return None
    number = int(found[1] + digits, base)
    return number if abs(number) <= LONGEST_VECTOR else None


@pure
def strtoi(x: object, base: int = 0) -> Any:
    """The integers that the strings spell in that base, or NA. By default "0x" means 16, and "0" means 8.

    >>> strtoi(c("101", "777"), base=2)
    [1]  5 NA
    """
    if (base := as_count(base, "base")) == 1 or base > 36:
        raise ValueError(f"'base' must be from 2 to 36, not {base}")
    return scalar_if(is_scalar(x), integers_from([_whole_number(text, base) for text in texts_of(x)]))


@pure
def utf8ToInt(x: object) -> Vector:
    """The Unicode code point of each character of one string.

    >>> utf8ToInt("Aμ")
    [1]  65 956
    """
    if len(texts := strings_only(x, "x")) != 1:
        raise ValueError(f"'x' must be a single string, not {len(texts)} strings")
    return integers_from([None] if texts[0] is None else list(map(ord, texts[0])))


@pure
def intToUtf8(x: Numbers, multiple: bool = False) -> Any:
    """The string that has these code points, or with `multiple` a string for each. Zeros are left out.

    >>> intToUtf8(c(65, 956))
    'Aμ'
    """
    codes = as_vector([] if x is None else x, "x")
    if (codes < 0).any():
        raise ValueError("'x' must not be negative")
    characters = [
        chr(int(code)).strip("\0") if code < 0xD800 or 0xE000 <= code < 0x110000 else None
        for code in codes.tolist()
    ]
    if as_flag(multiple, "multiple"):
        return strings_from(characters)
    return strings_from([None if None in characters else "".join(filter(None, characters))])[0]


_MINOR_WORDS = """a an and are as at be but by en for from if in into is nor not of on or per so than that the
to v v. via vs vs. with"""
_NEUTRAL_WORDS = """all above after along also among any both can few it less log many may more over some
their then this under until using von when where which will without yet you your et"""


@pure
def toTitleCase(text: object) -> Any:
    """The English strings with capitals as in a title. Minor words, and those like "iPhone", get none.

    >>> toTitleCase("the law of large numbers")
    'The Law of Large Numbers'
    """
    minor, neutral = _MINOR_WORDS.split(), _NEUTRAL_WORDS.split()

    def capitalised(found: re.Match[str]) -> str:
        word, before = found[0], found.string[: found.start()]
        opens = not before or re.search(r'(: |")$', before)
        if word.lower() in minor and not opens:
            return word.lower()
        if word in neutral or word[1:] != word[1:].lower() or word[0] == "'" or len(word) == 1:
            return word
        return word[0].upper() + word[1:]

    titles = [each and re.sub(r'[^-\s/()"“”]+', capitalised, each) for each in strings_only(text, "text")]
    return scalar_if(is_scalar(text), strings_from(titles))

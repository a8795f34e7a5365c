"""Shortening names by leaving out their least telling letters."""

import collections
import unicodedata
from collections.abc import Callable
from typing import Any

from rstyle.printing.words import texts_of
from rstyle.values.coerce import as_choice, as_count, as_flag
from rstyle.values.shaping import strings_from, with_names
from rstyle.values.traits import pure


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in "aeiou\u00f8"


_BY_CLASS = [(_is_vowel, True), (_is_vowel, False), (str.islower, True), (str.islower, False)]
"""The letters that go first, in turn, and whether only where they end a word."""


def _shortened(text: str, length: int, use_classes: bool) -> str:
    """Letters go from right to left, but never the first of a word. Spaces go last, and do not count."""
    letters = list(text.strip())
    if len(letters) <= length:
        return text.strip()
    excess = sum(not letter.isspace() for letter in letters) - length
    rounds: list[tuple[Callable[[str], bool], bool]] = [*_BY_CLASS * use_classes, (bool, False)]
    for is_spare, only_at_end in rounds:
        kept: list[str] = []
        for at in reversed(range(len(letters))):
            is_inner = at and not letters[at].isspace() and not letters[at - 1].isspace()
            is_last = not kept or kept[-1].isspace()
            if excess > 0 and is_inner and is_spare(letters[at]) and (is_last or not only_at_end):
                excess -= 1
            else:
                kept.append(letters[at])
        letters = kept[::-1]
    return "".join("".join(letters).split())


@pure
def abbreviate(
    names_arg: Any,
    minlength: int = 4,
    use_classes: bool = True,
    dot: bool = False,
    strict: bool = False,
    method: str = "left.kept",
    named: bool = True,
) -> Any:
    """Shorten strings to `minlength`, or unless `strict`, only as far as keeps them apart.

    Small vowels go first, then the other small letters; without `use_classes`, all letters are alike.

    >>> print_(abbreviate(c("Statistics", "Mathematics"), named=False))
    [1] "Stts" "Mthm"
    """
    as_choice(method, "method", ("left.kept",))
    texts, length = texts_of(names_arg), as_count(minlength, "minlength")
    by_class, is_strict = as_flag(use_classes, "use_classes"), as_flag(strict, "strict")
    short: dict[str, str] = {}
    clashing = {text.strip() for text in texts if text is not None}
    while clashing:
        short |= {text: _shortened(text, length, by_class) for text in clashing}
        counts = collections.Counter(short.values())
        clashing = set() if is_strict else {text for text in short if counts[short[text]] > 1}
        length += 1
    if as_flag(dot, "dot"):
        short = {text: own if own == text else f"{own}." for text, own in short.items()}
    result = strings_from([text and short[text.strip()] for text in texts])
    names = ["<NA>" if text is None else text.strip() for text in texts]
    return with_names(result, names) if as_flag(named, "named") else result

"""Strings made fit for a purpose: quoted, escaped, wrapped into lines, or turned into names."""

import re
from collections.abc import Iterator
from typing import Any

from rstyle.printing.cells import escaped, pad, text_width, widest
from rstyle.printing.names import NAME_PATTERN, RESERVED_WORDS
from rstyle.printing.words import as_string, texts_of, words_of
from rstyle.strings.pieces import shaped_like, strings_only
from rstyle.values.atoms import is_absent, is_scalar
from rstyle.values.coerce import as_choice, as_flag, as_number
from rstyle.values.rlist import RList
from rstyle.values.row_names import distinct_names
from rstyle.values.settings import field_size, setting
from rstyle.values.shaping import scalar_if, strings_from
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector


def _between(x: object, q: object, curly: str, straight: str, tex: tuple[str, str]) -> Any:
    if isinstance(q, str):
        left, right = tex if as_choice(q, "q", ["TeX", "UTF-8"]) == "TeX" else (curly[0], curly[1])
    else:
        left, right = (curly[0], curly[1]) if as_flag(q, "q") else (straight, straight)
    return scalar_if(is_scalar(x), strings_from([left + word + right for word in words_of(x)]))


@pure
def sQuote(x: object, q: bool | str = True) -> Any:
    """The strings in single quotation marks: curly ones, or straight if `q` is False, or "TeX"'s.

    >>> cat(sQuote("mu"), sQuote("mu", False))
    ‘mu’ 'mu'
    """
    return _between(x, q, "‘’", "'", ("`", "'"))


@pure
def dQuote(x: object, q: bool | str = True) -> Any:
    """As `sQuote`, but in double quotation marks.

    >>> cat(dQuote("mu"), dQuote("mu", False))
    “mu” "mu"
    """
    return _between(x, q, "“”", '"', ("``", "''"))


@traits(choices={"type": ("sh", "cmd")})
def shQuote(string: object, type: str = "sh") -> Any:
    """The strings quoted so that a shell takes each as one word: for "sh", or for Windows' "cmd".

    >>> cat(shQuote("my file.csv"))
    'my file.csv'
    """
    words = words_of(string)
    if as_choice(type, "type", ["sh", "cmd"]) == "cmd":
        quoted = ['"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2", word).replace('"', '\\"') + '"' for word in words]
    elif any("'" in word for word in words):
        quoted = ['"' + re.sub(r'["$`\\]', r"\\\g<0>", word) + '"' for word in words]
    else:
        quoted = [f"'{word}'" for word in words]
    return scalar_if(is_scalar(string), strings_from(quoted))


@pure
def encodeString(
    x: object, width: Any = 0, quote: str = "", na_encode: bool = True, justify: str = "left"
) -> Any:
    r"""The strings as `print_` shows them, with escapes, padded to `width`, or with NA to the widest.

    >>> cat(encodeString("a\tb", quote='"'))
    "a\tb"
    """
    quote, justify = (
        as_string(quote, "quote"),
        as_choice(justify, "justify", ["left", "right", "centre", "none"]),
    )
    absent = None if not as_flag(na_encode, "na_encode") else "NA" if quote else "<NA>"

    def shown(text: str) -> str:
        return quote + escaped(text).replace(quote, f"\\{quote}") + quote if quote else escaped(text)

    texts = [absent if text is None else shown(text) for text in texts_of(x)]
    room = widest([text for text in texts if text]) if is_absent(width) else field_size(width, "width")
    if justify != "none":
        texts = [text if text is None else pad(text, room, justify) for text in texts]
    return shaped_like(x, texts)


def _wrapped(paragraph: str, width: float, first_start: str, later_start: str) -> Iterator[str]:
    """The paragraph's lines, each narrower than the width. Two spaces after a sentence's end stay two."""
    line, gap = first_start, ""
    for word, spaces in re.findall(r"([^ \t\n]+)([ \t\n]*)", paragraph):
        if gap and text_width(line + gap + word) >= width:
            yield line
            line, gap = later_start, ""
        line += gap + word
        gap = "  " if len(spaces) > 1 and re.search(r"""[.?!][)"']?$""", word) else " "
    yield line if gap else ""


@pure
def strwrap(
    x: object,
    width: float | None = None,
    indent: int = 0,
    exdent: int = 0,
    prefix: str = "",
    simplify: bool = True,
    initial: str | None = None,
) -> Any:
    """The text in lines narrower than `width`, which is nine tenths of the console's by default.

    A blank line separates paragraphs, whose first lines are indented by `indent` and others by `exdent`.
    The first line begins with `initial`, and the rest with `prefix`. Unless `simplify`, each string gives
    one element of a list.

    >>> writeLines(strwrap("All models are wrong, but some are useful.", 25))
    All models are wrong,
    but some are useful.
    """
    room = 0.9 * setting("width") if width is None else as_number(width, "width")
    first, later = " " * field_size(indent, "indent"), " " * field_size(exdent, "exdent")
    prefix = as_string(prefix, "prefix")
    start = prefix if initial is None else as_string(initial, "initial")
    blocks = []
    for text in words_of(x):
        lines: list[str | None] = []
        for paragraph in re.split(r"\n[ \t\n]*\n", text.rstrip(" \t\n")):
            lines += [prefix] * bool(lines) + list(_wrapped(paragraph, room, start + first, prefix + later))
            start = prefix
        blocks.append(lines)
    if as_flag(simplify, "simplify"):
        return strings_from([line for block in blocks for line in block])
    return RList(map(strings_from, blocks))


@traits("vector", of="character")
def make_unique(names: object, sep: str = ".") -> Vector:
    """The strings with a number added to each repetition.

    >>> make_unique(c("a", "b", "a"))
    [1] "a"   "b"   "a.1"
    """
    texts = strings_only(names, "names")
    pairs = zip(texts, distinct_names(words_of(names), as_string(sep, "sep")), strict=True)
    return strings_from([None if old is None and new == "NA" else new for old, new in pairs])


@traits("vector", of="character")
def make_names(names: object, unique: bool = False, allow_: bool = True) -> Vector:
    """The strings as valid names of R's: other characters become dots, and an X goes before a digit.

    >>> make_names(c("body mass", "2nd", "if"))
    [1] "body.mass" "X2nd"      "if."
    """
    given, invalid = words_of(names), r"[^\w.]" if as_flag(allow_, "allow_") else r"[^\w.]|_"
    valid = [re.sub(invalid, ".", name if NAME_PATTERN.match(name) else f"X{name}") for name in given]
    valid = [f"{name}." if name in RESERVED_WORDS else name for name in valid]
    if as_flag(unique, "unique"):  # names that were valid already have the first claim
        turns = sorted(range(len(valid)), key=lambda i: valid[i] != given[i])
        for i, name in zip(turns, distinct_names([valid[i] for i in turns]), strict=True):
            valid[i] = name
    return strings_from(valid)

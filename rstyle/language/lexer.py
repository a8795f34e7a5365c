"""From R source to tokens."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rstyle.language.problems import Place, Refusal
from rstyle.printing.names import RESERVED_WORDS


class Token(NamedTuple):
    kind: str
    """"number", "text", "name", "comment", "%%" or "end"; for all else, the token as it is spelled."""
    text: str
    place: Place


PADDING = "\r"
"""Takes up a column and means nothing, even within a string. Lines are split at it, so no code has it."""
_TOKEN = re.compile(
    r"""[ \t\r\f\u00a0\u3000]*+(?:
      (?P<number>(?:0[xX](?:[0-9a-fA-F]+\.?[0-9a-fA-F]*|\.[0-9a-fA-F]+)(?:[pP][-+]?[0-9]+)?
        |(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[Li]?)
    | (?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)[(\[{])
    | (?P<name>(?:[^\W\d_]|\.)[\w.\u0300-\u036f]*)
    | (?P<mark><<-|->>|:::|<-|->|<=|>=|==|!=|&&|\|\||\|>|::|:=|\*\*|\[\[|[-+*/^<>=!&|~?:$@()\[\]{},;\\_\n])
    | (?P<infix>%[^%\n]*%)
    | (?P<comment>\#[^\n]*)
    | (?P<quoted>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)
    | (?P<end>\Z)
    | (?P<other>.))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|[uU]\{([0-9a-fA-F]{1,8})\}|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(.))",
    re.DOTALL,
)
_ESCAPED = dict(zip("ntrabfv\\\"'` \n", "\n\t\r\a\b\f\v\\\"'` \n", strict=True))
_MOST_STRAYS = 100
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_LOOKALIKES = dict(zip("“”„‘’−–—×÷、。", '"""\'\'---*/,.', strict=True)) | {
    "←": "<-",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}


def tokenize(code: str) -> Iterator[Token]:
    """The tokens of the code, the last being of kind "end"."""
    position, line, line_start = 0, 1, 0
    if (nul := code.find("\0")) >= 0:
        place = _place_of(nul, code)
        raise Refusal(place, "unexpected NUL character; if the file is in UTF-16, say --encoding utf-16")
    while match := _TOKEN.match(code, position):
        kind = str(match.lastgroup)
        text, start, position = match[kind], match.start(kind), match.end()
        place = Place(line, start - line_start + 1)
        if kind == "mark" or (kind == "name" and text in RESERVED_WORDS):
            yield Token(text, text, place)
        elif kind == "infix":
            yield Token("%%", text, place)
        elif kind == "quoted":
            yield Token("name" if text[0] == "`" else "text", _unescaped(text[1:-1], place), place)
        elif kind == "raw":
            closing = _CLOSING[text[-1]] + match["dashes"] + match["quote"]
            if (end := code.find(closing, position)) < 0:
                raise Refusal(place, "this raw string is never closed")
            yield Token("text", code[position:end].replace(PADDING, ""), place)
            position = end + len(closing)
        elif kind == "other":
            raise Refusal(place, _about_character(text))
        else:
            yield Token(kind, text, place)
            if kind == "end":
                return
        if breaks := code.count("\n", start, position):
            line, line_start = line + breaks, code.rindex("\n", start, position) + 1


def stray_characters(code: str) -> list[Refusal]:
    """The first few places with a full-width bracket, a curly quote or the like; they come in numbers."""
    found: list[Refusal] = []
    for match in _TOKEN.finditer(code):
        if match["raw"] or match["other"] in ("'", '"', "`", "%") or len(found) == _MOST_STRAYS:
            break
        if match["other"] and not match["other"].isascii():
            start = match.start("other")
            found.append(Refusal(_place_of(start, code), _about_character(match["other"])))
    return found


def _place_of(position: int, code: str) -> Place:
    return Place(code.count("\n", 0, position) + 1, position - code.rfind("\n", 0, position))


def _unescaped(text: str, place: Place) -> str:
    """Escapes may spell a character as its bytes in UTF-8, or as its pair of surrogates in UTF-16."""

    def spelled(escape: re.Match[str]) -> bytes:
        if escape[6] in _ESCAPED:
            return _ESCAPED[escape[6]].encode()
        group = escape.lastindex or 6
        number = int(escape[group], 8 if group == 1 else 16) if group < 6 else 0
        if not 0 < number <= (0xFF if group < 3 else 0x10FFFF):
            raise Refusal(place, f"the escape {escape[0]!r} is not a character; write a backslash as two")
        return bytes([number]) if group < 3 else chr(number).encode(errors="surrogatepass")

    text, data, end = text.replace(PADDING, ""), bytearray(), 0
    if "\\" not in text:
        return text
    for escape in _ESCAPE.finditer(text):
        data += text[end : escape.start()].encode(errors="surrogatepass") + spelled(escape)
        end = escape.end()
    data += text[end:].encode(errors="surrogatepass")
    try:
        return data.decode(errors="surrogatepass").encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        message = "these escapes spell no character in UTF-8; write the character itself, or as \\u{...}"
        raise Refusal(place, message) from None


def _about_character(character: str) -> str:
    if character in "\"'`":
        return f"this {character} is never closed"
    name = unicodedata.name(character, "a control character")
    meant = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    advice = f"; type {meant!r} instead" if meant != character and meant.isascii() else ""
    return f"unexpected {character!r} (U+{ord(character):04X} {name}){advice}"

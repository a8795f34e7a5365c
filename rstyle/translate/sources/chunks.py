"""Finding the code in a document, by knitr's rules or by Markdown's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rstyle.translate.sources.lines import SourceLine

_KNITR_OPENING = re.compile(r"([ \t>]*)(`{3,})[ \t]*\{(\w+)([ ,].*)?\}\s*$")
_KNITR_CLOSING = re.compile(r"[ \t>]*(`{3,})\s*$")
_INLINE = re.compile(r"(?<!^``)`r[ #]([^`]+)`", re.MULTILINE)
_QUARTO_INLINE = re.compile(r"(?<!^``)`(?:r[ #]|\{r\} )([^`]+)`", re.MULTILINE)
_QUARTO_INCLUDE = re.compile(r"""\s*\{\{< *include ++"?([^"\\>]++)"? *>\}\}\s*$""")
_FENCE = re.compile(r"([ \t>]*)(`{3,}+|~{3,}+)[ \t]*+([^`]*+)$")
_R_BLOCK = re.compile(r"\{?\.?r\b", re.IGNORECASE)


class Chunk(NamedTuple):
    opening: SourceLine
    engine: str
    header: str
    """The label and the options."""
    lines: list[SourceLine]


class Inline(NamedTuple):
    lines: list[SourceLine]


def opens_knitr_chunk(line: SourceLine) -> bool:
    opening = _KNITR_OPENING.match(line.code)
    return bool(opening and opening[3] in ("r", "R"))


def opens_r_block(line: SourceLine) -> bool:
    fence = _FENCE.match(line.code)
    return bool(fence and _R_BLOCK.match(fence[3]))


def _unindented(lines: list[SourceLine], indent: str) -> list[SourceLine]:
    def margin(line: SourceLine) -> int:
        return next(len(start) for start in (indent, indent.rstrip(), "") if line.code.startswith(start))

    return [line.starting_at(margin(line)) for line in lines]


def knitr_pieces(lines: list[SourceLine], is_quarto: bool) -> Iterator[Chunk | Inline]:
    """knitr knows no Markdown: it finds code within comments, quotations and plain fenced blocks too."""
    start, opening = 0, None
    for position, line in enumerate(lines):
        if opening:
            closing = _KNITR_CLOSING.match(line.code)
            if closing and (opening[3] in ("r", "R") or len(closing[1]) >= len(opening[2])):
                body = _unindented(lines[start + 1 : position], opening[1])
                yield Chunk(lines[start], opening[3].lower(), opening[4] or "", body)
                start, opening = position + 1, None
            elif (inner := _KNITR_OPENING.match(line.code)) and inner[2] == opening[2]:
                break
        elif opening := _KNITR_OPENING.match(line.code):
            yield from _inline_code(lines[start:position], is_quarto)
            start = position
        elif is_quarto and (included := _QUARTO_INCLUDE.match(line.code)):
            yield from _inline_code(lines[start:position], is_quarto)
            yield Chunk(line, "r", f'child="{included[1].strip()}"', [])
            start = position + 1
    if opening:
        raise lines[start].refusal(f"this chunk is never closed by {opening[2][:9]}")
    yield from _inline_code(lines[start:], is_quarto)


def _inline_code(prose: list[SourceLine], is_quarto: bool) -> Iterator[Inline]:
    text, row, seen = "\n".join(line.code for line in prose), 0, 0
    for match in (_QUARTO_INLINE if is_quarto else _INLINE).finditer(text):
        row, seen = row + text.count("\n", seen, match.start(1)), match.start(1)
        column = min(seen - text.rfind("\n", 0, seen) - 1, 1000)  # padding must not outgrow the file
        parts = (" " * column + match[1]).split("\n")
        yield Inline([prose[row + offset].saying(part) for offset, part in enumerate(parts)])


def markdown_pieces(lines: list[SourceLine]) -> Iterator[Chunk]:
    """The fenced blocks that are marked as R, in any of the usual ways."""
    start, opening = 0, None
    for position, line in enumerate(lines):
        fence = _FENCE.match(line.code)
        if not opening:
            start, opening = position, fence
        elif fence and fence[2].startswith(opening[2]) and not fence[3].strip():
            if _R_BLOCK.match(opening[3]):
                options = re.match(r"\{r([ ,].*)\}|.*?\b(eval *= *F(?:ALSE)?)\b", opening[3], re.IGNORECASE)
                body = _unindented(lines[start + 1 : position], opening[1])
                yield Chunk(lines[start], "r", (options[1] or options[2]) if options else "", body)
            opening = None
    if opening:
        raise lines[start].refusal(f"this chunk is never closed by {opening[2][:9]}")

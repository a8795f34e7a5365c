"""What the caller has not said of a file: its separator, its decimal mark, and a title above its header.

R's reading stands wherever it makes a table of the first lines. Only where it does not is another one tried.
"""

import re
from collections import Counter
from typing import NamedTuple

from rstyle.data_files.fields import Dialect, Rows, line_start, split_rows

_LINES_LOOKED_AT = 40
_LONGEST_TITLE = 10
_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas"}
_NUMBER = re.compile(r"\s*[-+]?(\d++[.,]?\d*+|[.,]\d++)([eE][-+]?\d+)?\s*")
_YEAR = re.compile(r"[12]\d\d\d")


class Layout(NamedTuple):
    sep: str
    skip: int
    width: int
    """Of the table that this separator makes of the first lines, or 0 if it makes none."""


def _filled(row: list[str]) -> int:
    """The number of fields up to the last that holds anything."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)


def _may_be_names(row: list[str]) -> bool:
    numbers = list(filter(_NUMBER.fullmatch, row))
    return len(numbers) < _filled(row) and all(map(_YEAR.fullmatch, numbers))


def _heads_numbers(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row has a word above a column of numbers, as only a header would."""
    for name, *cells in zip(row, *below, strict=False):
        present = [cell for cell in cells if cell not in ("", "NA")]
        if (
            present
            and name not in ("", "NA")
            and not _NUMBER.fullmatch(name)
            and all(map(_NUMBER.fullmatch, present))
        ):
            return True
    return False


def _header_position(rows: Rows, width: int, is_usual_sep: bool) -> int:
    """Which row is the header. Those above it are a title: shorter than the table, or of another width."""
    fields = rows.fields
    extent = max(map(_filled, fields[len(fields) // 2 :]))

    def is_title(row: list[str]) -> bool:
        is_sparse = bool(row[0]) and 2 * sum(map(bool, row)) <= extent > 3  # such as headings over groups
        return (
            is_sparse
            or len(row) != width
            or (_filled(row) < extent and _filled(row) <= max(1, min(2, extent - 2)))
        )

    at = next((at for at, row in enumerate(fields[:_LONGEST_TITLE]) if not is_title(row)), 0)
    if not at or not _may_be_names(fields[at]) or at + 1 == len(fields):
        return 0
    # R would take the first row as the header if it is nearly as wide as the table, or wider.
    could_be_header = len(fields[0]) >= width - 1 or (not is_usual_sep and len(fields[0]) == 1)
    is_set_apart = rows.lines[at] > rows.lines[0] + at
    if not could_be_header or is_set_apart or _heads_numbers(fields[at], fields[at + 1 :]):
        return at
    if len(fields[0]) == width > _filled(fields[0]) + 1:
        raise ValueError(
            f"line {rows.lines[0]} may be a title, or a header with empty names: pass skip=0 or"
            f" skip={rows.lines[at] - 1}"
        )
    return 0


def _layout(sample: str, dialect: Dialect, finds_title: bool, is_usual_sep: bool) -> tuple[Layout, Rows]:
    rows = split_rows(sample, dialect, lenient=True)
    if not rows.fields:
        return Layout(dialect.sep, 0, 0), rows
    later = rows.fields[: len(rows.fields) // 3 - 1 : -1] or rows.fields[::-1]  # the last two thirds
    width = Counter(map(len, later)).most_common(1)[0][0]
    first = rows.fields[0]
    is_plain = len(first) == width and width > 1 and all(first[1:])
    at = _header_position(rows, width, is_usual_sep) if finds_title and width > 1 and not is_plain else 0
    header, *body = rows.fields[at:]
    fits = len(header) >= width - 1 and len(header) > (not is_usual_sep) and _filled(header) <= width
    fits = fits and sum(len(row) >= width >= _filled(row) for row in body) >= 0.75 * len(body)
    if len(header) < width and dialect.sep == "," and ";" in header[0]:  # decimal commas, and no row names
        fits = False
    return Layout(dialect.sep, rows.lines[at] - 1 if at else 0, width if fits else 0), rows


def _has_decimal_commas(rows: Rows) -> bool:
    return any("," in cell and _NUMBER.fullmatch(cell) for row in rows.fields for cell in row)


def _is_plain(text: str, sep: str) -> bool:
    """A short cut: the first line is as wide as the next few, ends in a field, and has no other separator."""
    first, *others = text[:2000].split("\n", 5)[:-1] or [""]
    return (
        bool(sep and others)
        and {line.count(sep) for line in others} == {first.count(sep)} != {0}
        and not first.endswith(sep)
        and sep * 2 not in first
        and not any(other in first for other in ";\t" if other != sep)
    )


def find_layout(text: str, dialect: Dialect, finds_sep: bool, finds_title: bool) -> Layout:
    """The separator, which is the dialect's unless `finds_sep`, and the lines to skip."""
    if _is_plain(text, dialect.sep):
        return Layout(dialect.sep, 0, 0)
    sample = text[: line_start(text, _LINES_LOOKED_AT)]
    if (
        finds_title
        and (stated := re.match(r'"?sep=(.)"?\n', sample))
        and (finds_sep or stated[1] == dialect.sep)
    ):
        return Layout(stated[1], 1, 0)  # which some programs write for Excel
    marks = dialect.sep + dialect.quote + dialect.comment
    others = [sep for sep in _SEPARATORS if finds_sep and sep in sample and sep not in marks]
    if not others and not finds_title:
        return Layout(dialect.sep, 0, 0)
    usual = _layout(sample, dialect, finds_title, True)[0]
    rivals = [_layout(sample, dialect._replace(sep=sep), finds_title, False) for sep in others]
    rivals = [(layout, rows) for layout, rows in rivals if layout.width > 1]
    if usual.width > 1:
        rivals = [
            (layout, rows) for layout, rows in rivals
            if layout.skip < usual.skip or (layout.sep + dialect.sep == ";," and _has_decimal_commas(rows))
        ]  # fmt: skip
    elif not dialect.sep:  # to `read.table`, a lone column such as 1,5 is text
        rivals = [(layout, rows) for layout, rows in rivals if layout.sep != ","]
    found = [layout for layout, _ in rivals]
    if usual.width > 1 and not any(layout.skip < usual.skip for layout in found):
        found.insert(0, usual)
    elif len(found) > 1:  # commas beside another separator are decimal marks, or part of the text
        found = [layout for layout in found if layout.sep != ","]
    if len(found) > 1:
        first, second = (layout.sep for layout in found[:2])
        raise ValueError(
            f"line {found[0].skip + 1} and those after it can be split at {_SEPARATORS[first]} or at"
            f" {_SEPARATORS[second]}: pass sep={first!r} or sep={second!r}"
        )
    return found[0] if found else usual


def decimal_mark(text: str, sep: str, usual: str) -> str:
    """That of the numbers in a file whose separator was not the expected one."""

    def number(mark: str, form: str = "") -> re.Match[str] | None:
        field = rf'(?<![^{sep}\n])[ "]*+[-+]?{form}\d*+[{mark}]\d++(?:[eE][-+]?\d+)?[ "]*+(?![^{sep}\n])'
        return re.search(field, text) if mark in text and mark != sep else None

    if not (comma := number(",")):
        return "." if number(".") or sep == "," else usual
    point, not_thousands = number("."), r"(?![1-9]\d{0,2},\d{3}\b)"
    if point or (usual != "," and not number(",", not_thousands)):
        line = text.count("\n", 0, comma.start()) + 1
        reason = (
            f"but there is also {point[0]}" if point else "in which the comma may mark decimals or thousands"
        )
        raise ValueError(f"line {line} has {comma[0]}, {reason}: pass dec=',' or dec='.'")
    return ","


def described(sep: str) -> str:
    return f"fields are separated by {_SEPARATORS.get(sep, repr(sep))} (sep={sep!r})"

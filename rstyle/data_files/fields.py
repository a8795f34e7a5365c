"""Splitting text into rows of fields. Python's `csv` does it, once what only R allows has been respelled."""

import contextlib
import csv
import functools
import re
import threading
from typing import Any, NamedTuple

from rstyle.printing.words import as_string

_LIMIT_LOCK = threading.Lock()


class Dialect(NamedTuple):
    """How fields are marked. An empty `sep` stands for any run of spaces and tabs."""

    sep: str
    quote: str
    comment: str
    strip: bool = False
    keep_blank: bool = False

    @classmethod
    def checked(cls, sep: object, quote: object, comment: object, strip: bool, keep_blank: bool) -> "Dialect":
        marks = as_string(sep, "sep"), as_string(quote or "", "quote"), as_string(comment, "comment_char")
        if len(marks[0]) > 1 or len(marks[2]) > 1:
            raise ValueError("'sep' and 'comment_char' must each be one character, or empty")
        if len(set(joined := "".join(marks))) < len(joined):
            raise ValueError("'sep', 'quote' and 'comment_char' must have no character in common")
        return cls(*marks, strip, keep_blank)


@functools.lru_cache(32)
def _respelling(dialect: Dialect) -> re.Pattern[str]:
    """Matches a comment, a quoted field with the spaces around it, or white space that does not count."""
    sep, comment = re.escape(dialect.sep or " \t"), re.escape(dialect.comment)
    spaces = "[" + " \t".replace(dialect.sep, "") + "]"
    pad, end = f"{spaces}*+" if dialect.sep else "", rf"(?=[{sep}{comment}\n]|\Z)"
    # A quote within quotes is doubled, or follows a backslash, as `write.table` has it.
    forms = ["{q}(?:[^{q}]++|{q}{q})*+{q}", r"{q}(?:[^{q}\\]++|\\{q}|\\)*+{q}"][:: 1 if dialect.sep else -1]
    quoted = "|".join(form.format(q=re.escape(mark)) for mark in dialect.quote for form in forms) or "(?!)"
    choices = [rf"(?<![^{sep}\n])(?P<before>{pad})(?P<quoted>{quoted})(?P<after>{pad}){end}"]
    if comment:
        choices.append(rf"(?:(?<![ \t]){spaces}++)?{comment}.*" if not dialect.sep else rf"{comment}.*")
    if not dialect.sep:
        choices += [r"(?<![ \t])[ \t]++$", r"(?P<tab>\t)"]
    elif dialect.strip:
        choices += [rf"(?<![^{sep}\n]){spaces}++", rf"(?<!{spaces}){spaces}++{end}"]
    return re.compile("|".join(choices), re.MULTILINE)


def _respelled(text: str, dialect: Dialect) -> str:
    """The same fields on the same lines, with no comments and only one kind of quote."""
    main = dialect.quote[:1]

    def plain(found: re.Match[str]) -> str:
        if not (field := found["quoted"]):
            return " " if found.lastgroup == "tab" else ""
        mark, inner = field[0], field[1:-1]
        if mark in inner:
            is_doubled = mark not in inner.replace(mark * 2, "") and (dialect.sep or "\\" + mark not in inner)
            inner = inner.replace(mark * 2 if is_doubled else "\\" + mark, mark)
        if not dialect.strip:
            inner = found["before"] + inner + found["after"]
        return main + inner.replace(main, main * 2) + main

    return _respelling(dialect).sub(plain, text)


def has_r_marks(text: str, dialect: Dialect) -> bool:
    """Whether there may be a comment or a second kind of quote."""
    return any(mark in text for mark in dialect.comment + dialect.quote[1:])


@functools.cache
def _padded_quote(pad: str, mark: str) -> re.Pattern[str]:
    return re.compile(f"{pad}(?:{re.escape(mark)}|(?<={re.escape(mark)}{pad}))")


def _needs_respelling(text: str, dialect: Dialect) -> bool:
    if has_r_marks(text, dialect) or "\\" in text:
        return True
    if not dialect.sep:
        return "\t" in text or " \n" in text or text.endswith(" ")
    pads, mark = [pad for pad in " \t" if pad != dialect.sep and pad in text], dialect.quote[:1]
    return any(dialect.strip or (mark and _padded_quote(pad, mark).search(text)) for pad in pads)


def line_start(text: str, count: int) -> int:
    """Where the text goes on after that many lines."""
    position = 0
    for _ in range(count):
        if not (position := text.find("\n", position) + 1):
            return len(text)
    return position


class Rows(NamedTuple):
    """Fields, and for each row the number of the line on which it starts."""

    fields: list[list[str]]
    lines: list[int]
    of_separators: int
    """How many rows were left out for having separators and nothing else."""


def _reader(lines: list[str], dialect: Dialect, lenient: bool) -> Any:
    return csv.reader(
        lines,
        delimiter=dialect.sep.replace("\n", "\0") or " ",
        quotechar=dialect.quote[:1] or None,
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        skipinitialspace=not dialect.sep,
        strict=not lenient,
    )


def split_rows(
    text: str,
    dialect: Dialect,
    skip: int = 0,
    most: int | None = None,
    lenient: bool = False,
    keep_separators: bool = False,
) -> Rows:
    """Up to `most` rows, after `skip` lines. If `lenient`, a stray quote is no error."""
    text = text[line_start(text, skip) :]
    lines = (_respelled(text, dialect) if _needs_respelling(text, dialect) else text).split("\n")
    if not lines[-1]:
        lines.pop()
    if most is None:
        # A short cut for the usual file, in which each line is a row that holds something.
        with contextlib.suppress(csv.Error):
            if len(rows := list(_reader(lines, dialect, lenient))) == len(lines) and all(map(any, rows)):
                return Rows(rows, list(range(skip + 1, skip + 1 + len(rows))), 0)
    reader = _reader([line + "\n" for line in lines], dialect, lenient)
    rows, numbers, line, of_separators = [], [], skip + 1, 0
    with _LIMIT_LOCK:  # the longest field that `csv` takes is one setting for the whole process
        limit = csv.field_size_limit(2**31 - 1)
        try:
            for row in reader:
                if (
                    any(row)
                    or dialect.keep_blank
                    or (len(row) > 1 and (keep_separators or lines[line - skip - 1].strip(dialect.sep)))
                ):
                    rows.append(row or [""])
                    numbers.append(line)
                    if most and len(rows) == most:
                        break
                else:
                    of_separators += len(row) > 1
                line = reader.line_num + skip + 1
        except csv.Error:
            raise ValueError(
                f"line {line} has a quoted field that is not closed where the field ends: mend it, or pass"
                ' quote="" to read quotes as plain text'
            ) from None
        finally:
            csv.field_size_limit(limit)
    return Rows(rows, numbers, of_separators)


_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def unescaped(field: str) -> str:
    """With C's escapes, such as a backslash and "t" for a tab, turned into their characters."""

    def character(found: re.Match[str]) -> str:
        octal, hexadecimal, other = found.groups()
        return _ESCAPES.get(other, other) if other else chr(int(octal, 8) if octal else int(hexadecimal, 16))

    return re.sub(r"\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|(.))", character, field) if "\\" in field else field

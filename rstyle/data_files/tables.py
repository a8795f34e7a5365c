"""From text to a data frame: the header, the shape of the rows, and each column's class."""

import contextlib
import functools
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from rstyle.data_files.access import text_of
from rstyle.data_files.conversion import CLASSES, Rules, UnfitCell, converted
from rstyle.data_files.fields import Dialect, Rows, line_start, split_rows, unescaped
from rstyle.data_files.layout import decimal_mark, described, find_layout
from rstyle.data_files.spreadsheets import unguarded
from rstyle.frames.names import as_row_names, column_names
from rstyle.language.conditions import message
from rstyle.printing.words import as_string, words_of
from rstyle.values.atoms import as_value, is_scalar, mode_of, strings_of, type_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_count, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame

LONG_TEXT = 3_000_000
"""From this many characters on, `bulk.py` repays the loading of its compiled code."""
_FIRST_LINES = 100
_FLAGS = ("header", "fill", "flush", "allowEscapes", "check_names", "stringsAsFactors", "guard_formulas")


def read_frame(given: SimpleNamespace, usual_sep: str, usual_dec: str) -> DataFrame:
    """`given` has the arguments of `read_table`, with None for what the caller left out."""
    encoding = as_string(given.fileEncoding, "fileEncoding") or as_string(given.encoding, "encoding")
    text = text_of(given.file, given.text, encoding, as_flag(given.skipNul, "skipNul"))
    for flag in _FLAGS:
        if (value := getattr(given, flag)) is not None and type(value) is not bool:
            setattr(given, flag, as_flag(value, flag))
    dialect = Dialect.checked(
        usual_sep if given.sep is None else given.sep,
        given.quote,
        given.comment_char,
        as_flag(given.strip_white, "strip_white"),
        not as_flag(given.blank_lines_skip, "blank_lines_skip"),
    )
    skip, dec, notes = 0 if given.skip is None else as_count(given.skip, "skip"), given.dec or usual_dec, []
    finds_title = bool(given.header) and given.skip is None and not (given.fill or given.flush)
    layout = find_layout(text[line_start(text, skip) :], dialect, given.sep is None, finds_title)
    if layout.sep != dialect.sep:
        dialect = dialect._replace(sep=layout.sep)
        notes.append(described(layout.sep))
        if given.dec is None and (dec := decimal_mark(text, layout.sep, usual_dec)) != usual_dec:
            notes.append(f"decimals follow a {'comma' if dec == ',' else 'point'} (dec={dec!r})")
    if layout.skip:
        skip = layout.skip
        notes.append(f"the header is on line {skip + 1} (skip={skip})")
    rules = Rules.checked(given.na_strings, dec, given.numerals, given.tryLogical)
    rules = rules._replace(guarded=given.guard_formulas)
    limit = given.nrows if type(given.nrows) is int else as_number(given.nrows, "nrows")
    limit = int(limit) if 0 < limit < len(text) else 0

    frame = None
    if len(text) >= LONG_TEXT and not limit and not given.allowEscapes:
        frame = _long_frame(text, dialect, skip, rules, given)
    if frame is None:
        rows = split_rows(text, dialect, skip, limit + 1 if limit else None)
        names, width = _header(text, rows, dialect, given)
        if limit:
            del rows.fields[limit:]
        frame = _frame(_columns(rows, width, dialect, given), names, rows.lines, rules, given)
        if count := rows.of_separators:
            notes.append(f"rows of empty fields, {count} in all, are to be left out (blank_lines_skip=True)")
    if notes:
        message(f"Assumed that {', and that '.join(notes)}.")
    return frame


def _long_frame(text: str, dialect: Dialect, skip: int, rules: Rules, given: Any) -> DataFrame | None:
    from rstyle.data_files.bulk import Irregular, bulk_columns

    with contextlib.suppress(Irregular, ValueError):  # the general reader finds the line at fault
        rows = split_rows(text[: line_start(text, skip + _FIRST_LINES)], dialect, skip)
        names, width = _header(text, rows, dialect, given)
        if not rows.fields or rows.of_separators or (count := len(rows.fields[0])) < width:
            return None
        # The first rows show which columns hold numbers. They are read again with the rest.
        cells = _columns(rows, count, dialect, given)
        numeric = [
            type_of(converted([*each, "0"], rules._replace(numerals="allow.loss"))) != "character"
            for each in cells
        ]
        classes = _classes(
            given.colClasses, _column_names(names, width, rules, given), width > len(names), warns=False
        )
        for at, wanted in enumerate(classes + ["character"] * (count - width)):
            numeric[at] &= wanted in (None, "integer", "numeric", "double")
        columns = bulk_columns(text, line_start(text, rows.lines[0] - 1), dialect, rules, numeric)
        if all(column.is_empty() for column in columns[width:]):
            return _frame(columns[:width], names, [], rules, given)
    return None


def _filled(rows: Sequence[list[str]], least: int) -> int:
    """The number of columns, leaving out those past `least` that are empty in every row."""
    width = max(map(len, rows), default=0)
    while width > least and not any(row[width - 1].strip() for row in rows if len(row) >= width):
        width -= 1
    return width


def _header(text: str, rows: Rows, dialect: Dialect, given: Any) -> tuple[list[str], int]:
    """The names, and the number of columns, which is one more if the first holds the rows' names.

    A header is taken out of `rows`.
    """
    fields = rows.fields
    stated = None if given.col_names is None else words_of(given.col_names)
    if not fields and stated is None:
        raise ValueError("no lines available in input")
    has_header = given.header
    if has_header is None and stated is None and len(fields) > 1:
        has_header = len(fields[0]) + 1 == _filled(fields[1:5], 0)
    if not (has_header and fields):
        if stated is not None:
            return stated, len(stated)
        width = _filled(fields if given.fill else fields[:5], 1)
        width = max(width, _filled(fields, width) if len(fields[0]) > width else 0)
        return [f"V{at + 1}" for at in range(width)], width
    first, line = fields.pop(0), rows.lines.pop(0)
    names = [name.strip(" \t") for name in first]
    if names != first:  # spaces around a name count only within quotes
        lines = text[line_start(text, line - 1) : line_start(text, line + "".join(first).count("\n"))]
        names = split_rows(lines, dialect._replace(strip=True, keep_blank=True)).fields[0]
    if stated is not None:
        if len(stated) != len(names):
            warn("header and 'col_names' are of different lengths")
        names = stated
    elif not names[-1]:  # a trailing separator, unless there are values below it
        del names[max(_filled([names], 1), _filled(fields, 1) if fields else 0) :]
    has_row_names = _filled(fields[:4], len(names)) == len(names) + 1
    if has_row_names and not given.fill:
        has_row_names = len(fields[0]) > len(names) < len(fields[min(3, len(fields) - 1)])
    return names, len(names) + (has_row_names and not given.flush)


def _columns(rows: Rows, width: int, dialect: Dialect, given: Any) -> list[Sequence[str]]:
    fields = rows.fields
    if set(map(len, fields)) - {width}:
        fills = dialect.keep_blank if given.fill is None else given.fill
        for at, (row, line) in enumerate(zip(fields, rows.lines, strict=False)):
            if len(row) == width:
                continue
            problem = f"line {line} has {len(row)} field{'s' * (len(row) > 1)}, and the table has {width}"
            if len(row) < width and not "".join(row).strip() and not dialect.keep_blank:
                fields[at] = []
            elif len(row) < width and not fills:
                raise ValueError(f"{problem}: pass fill=True to pad short rows, or set sep, skip or nrows")
            elif any(cell.strip() for cell in row[width:]) and not given.flush:
                raise ValueError(
                    f"{problem}: quote any field that holds a separator, pass flush=True to drop the extra"
                    " ones, or set sep, skip or col_names"
                )
            else:
                fields[at] = (row + [""] * width)[:width]
        rows.lines[:] = [line for line, row in zip(rows.lines, fields, strict=False) if row]
        fields = list(filter(None, fields))
    columns: list[Sequence[str]] = list(zip(*fields, strict=True)) or [()] * width
    return [list(map(unescaped, column)) for column in columns] if given.allowEscapes else columns


def _classes(classes: Any, names: list[str], has_row_names: bool, warns: bool = True) -> list[str | None]:
    """The class asked of each column, or None. Classes without names are recycled."""
    if has_row_names:
        return ["character", *_classes(classes, names, False, warns)[1:]]
    if classes is None or not (wanted := strings_of(value := as_value(classes, "colClasses"))):
        return [None] * len(names)
    if unknown := [each for each in wanted if each is not None and each not in CLASSES]:
        raise ValueError(f"'colClasses' takes {', '.join(CLASSES)} or NA, not {unknown[0]!r}")
    if not (keys := names_of(value)):
        return [wanted[at % len(wanted)] for at in range(len(names))]
    by_name = {key.replace("_", "."): each for key, each in zip(keys, wanted, strict=True)}
    spelled = [name.replace("_", ".") for name in names]
    if warns and not by_name.keys() <= set(spelled):
        warn("not all columns named in 'colClasses' exist")
    return list(map(by_name.get, spelled))


def _kept_as_text(as_is: Any, names: list[str], factors: bool) -> list[bool]:
    """For each column, whether text stays text. `as_is` is logical, or has names or numbers from 1."""
    if as_is is None:
        return [not factors] * len(names)
    value = as_value(as_is, "as_is")
    if mode_of(value) == "logical" and len(value):
        return [bool(value[at % len(value)]) for at in range(len(names))]
    chosen = {_position(each, names, "as_is") for each in value}
    return [at in chosen for at in range(len(names))]


def _position(column: Any, names: list[str], argument: str) -> int:
    if isinstance(column, str) and column in names:
        return names.index(column)
    if not isinstance(column, str) and 1 <= column <= len(names):
        return int(column) - 1
    raise ValueError(f"'{argument}' must give a column's name or its number from 1, not {column}")


def _column_names(names: list[str], width: int, rules: Rules, given: Any) -> list[str]:
    names = list(unguarded(names)) if rules.guarded else names
    return ["row.names"] * (width - len(names)) + (column_names(names) if given.check_names else names)


def _frame(columns: list[Any], names: list[str], lines: list[int], rules: Rules, given: Any) -> DataFrame:
    unnamed = len(columns) > len(names)
    names = _column_names(names, len(columns), rules, given)
    classes = _classes(given.colClasses, names, unnamed)
    values, kept = [], []
    for cells, name, wanted, as_is in zip(
        columns, names, classes, _kept_as_text(given.as_is, names, given.stringsAsFactors), strict=True
    ):
        if wanted == "NULL":
            continue
        convert = functools.partial(converted, rules=rules, wanted=wanted, as_is=as_is)
        try:
            values.append(convert(cells) if isinstance(cells, tuple | list) else cells.converted(convert))
        except UnfitCell as error:
            line = lines[error.position] if lines else "?"
            raise ValueError(
                f"line {line}, column {name!r}: {error}; see colClasses and na_strings"
            ) from None
        kept.append(name)
    frame, labels = new_frame(values, kept), given.row_names
    if labels is ...:
        labels = 1 if unnamed else None
    if labels is None:
        return frame
    if is_scalar(labels) and (not isinstance(labels, str) or labels in kept or frame._rows.count != 1):
        at = _position(labels, kept, "row_names")
        labels = values.pop(at)
        del kept[at]
    try:
        return new_frame(values, kept, as_row_names(labels, frame._rows.count))
    except ValueError as error:
        advice = "the header is one field short, so the first column names the rows; pass row_names=None"
        raise ValueError(f"{error}: {advice}" if given.row_names is ... else error) from None

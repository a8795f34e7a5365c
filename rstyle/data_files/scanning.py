"""`scan`: the fields of a file as one vector, or as records."""

import itertools
import math
from typing import Any

from rstyle.files.connections import Connection
from rstyle.language.conditions import message
from rstyle.printing.words import as_string
from rstyle.values.atoms import as_value, type_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_count, as_flag, as_number
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import traits


def _limit(value: Any, name: str) -> int | None:
    number = as_number(value, name)
    return int(number) if 0 < number < math.inf else None


def _class_of(model: Any) -> str | None:
    if model is None:
        return None
    if callable(model):  # as in R, where `what = character` is a common slip
        raise TypeError("'what' must be an example of the values, such as 0 or \"\", or a list of them")
    return "double" if type(model) is int else type_of(as_value(model, "what"))


def _records(rows: Any, width: int, fill: bool, flush: bool, multi_line: bool) -> Any:
    """Each field with the number of its line. Lines are padded or cut to whole records if that is asked."""
    count = 0
    for row, line in zip(rows.fields, rows.lines, strict=True):
        row = row[: width - count % width] if flush else row
        if short := -(count + len(row)) % width:
            if fill:
                row = row + [""] * short
            elif not multi_line:
                raise ValueError(f"line {line} did not have {width} elements: pass fill=True to pad it")
        count += len(row)
        yield from zip(row, itertools.repeat(line))


@traits(effects=True)
def scan(
    file: Any = None,
    what: Any = 0.0,
    nmax: int = -1,
    n: int = -1,
    sep: str = "",
    quote: str | None = None,
    dec: str = ".",
    skip: int = 0,
    nlines: int = 0,
    na_strings: Any = "NA",
    flush: bool = False,
    fill: bool = False,
    strip_white: bool = False,
    quiet: bool = False,
    blank_lines_skip: bool = True,
    multi_line: bool = True,
    comment_char: str = "",
    allowEscapes: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Any = None,
    skipNul: bool = False,
) -> Any:
    """The fields of a file, of `text` or of standard input, as a vector of the type of `what`.

    If `what` is a list, the fields are dealt out to a vector for each of its elements, and None drops one.
    At most `n` fields, `nmax` records or `nlines` lines are read. `quiet` leaves out the count.

    >>> scan(text="3 1\\n4 NA", quiet=True)
    [1]  3  1  4 NA
    """
    from rstyle.data_files.access import text_of
    from rstyle.data_files.conversion import Rules, UnfitCell, converted
    from rstyle.data_files.fields import Dialect, split_rows, unescaped

    if quote is None:
        quote = "" if sep == "\n" else "\"'"
    keeps_blank = not as_flag(blank_lines_skip, "blank_lines_skip")
    dialect = Dialect.checked(sep, quote, comment_char, as_flag(strip_white, "strip_white"), keeps_blank)
    rules, skip, nlines = (
        Rules.checked(na_strings, dec),
        as_count(skip, "skip"),
        _limit(nlines, "nlines") or 0,
    )
    is_list = isinstance(what, RList | list | tuple | dict)
    models = as_value(what) if isinstance(what, dict) else what if is_list else [what]
    if not (classes := list(map(_class_of, models))):
        raise ValueError("'what' is empty")
    width = len(classes)
    most = min(_limit(n, "n") or math.inf, (_limit(nmax, "nmax") or math.inf) * width)

    encoding = as_string(fileEncoding, "fileEncoding") or as_string(encoding, "encoding")
    stream = file.stream if isinstance(file, Connection) else file if hasattr(file, "readline") else None
    if stream and (nlines or most < math.inf):  # take no more lines than are needed, as others may read on
        lines, count = list(itertools.islice(stream, skip)), 0
        while count < most and len(lines) - skip < (nlines or math.inf) and (line := stream.readline()):
            lines.append(line)
            count += sum(map(len, split_rows(line, dialect, lenient=True).fields))
        file, text = None, "".join(lines)
    whole = text_of(
        "" if file is None and text is None else file, text, encoding, as_flag(skipNul, "skipNul")
    )
    if nlines:
        whole = "\n".join(whole.split("\n", skip + nlines)[: skip + nlines])

    rows = split_rows(whole, dialect, skip, keep_separators=True)
    options = as_flag(fill, "fill"), as_flag(flush, "flush"), as_flag(multi_line, "multi_line")
    fields = list(itertools.islice(_records(rows, width, *options), None if most == math.inf else int(most)))
    if short := -len(fields) % width:
        warn("number of items read is not a multiple of the number of columns")
        fields += [("", 0)] * short
    columns = []
    for at, wanted in enumerate(classes):
        cells = [cell for cell, _ in fields[at::width]]
        try:
            cells = list(map(unescaped, cells)) if as_flag(allowEscapes, "allowEscapes") else cells
            columns.append(wanted and converted(cells, rules, wanted))
        except UnfitCell as error:
            line = fields[at + width * error.position][1]
            raise ValueError(
                f'line {line}: {error}; set sep, dec or skip, or pass what="" for text'
            ) from None
    if not as_flag(quiet, "quiet"):
        count = len(fields) // width
        message(f"Read {count} {'record' if is_list else 'item'}{'s' * (count != 1)}")
    return RList(columns, names_of(models)) if is_list else columns[0]

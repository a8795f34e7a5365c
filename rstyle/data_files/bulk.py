"""Long files, read without making a Python string of every field.

NumPy's `loadtxt` splits the lines into cells of bytes, each column at a fixed width. One kernel reads the
cells that are plain decimal numbers. Another finds the distinct ones among the rest, and only those go
through R's rules in `conversion.py`. A file that is at all irregular is left to `fields.py`.
"""

import functools
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.cell_kernels import NUMBER_DISTINCT, READ_COLUMNS
from rstyle.data_files.conversion import Rules, converted
from rstyle.data_files.fields import Dialect, has_r_marks, split_rows
from rstyle.engine.threads import map_threaded
from rstyle.frames.columns import rows_of
from rstyle.values.arithmetic import has_nan
from rstyle.values.coerce import NA, Array
from rstyle.values.vector import Vector, new_vector, type_claimed

_BLOCK, _LARGEST_BLOCK = 1 << 19, 1 << 26  # characters of text at a time, and bytes for their cells


class Irregular(Exception):
    """The file needs the general reader, which also knows what to say about it."""


class _Block(NamedTuple):
    """Some rows, as records of bytes in which every cell ends in a zero."""

    records: Any
    steps: int
    """The length of the whole text, by which the engine judges whether to compile."""
    expected: int
    """A little more than the number of rows in all, judging by these."""

    def _first(self, column: int) -> int:
        return self.records.dtype.fields[f"f{column}"][1]  # type: ignore[no-any-return]

    def read(self, columns: Sequence["BulkColumn"], rules: Rules) -> list[tuple[Array, Any]]:
        """For each column its numbers and whether all are integers, or else its codes and their examples.

        It is one call of compiled code, so that Python is free to split the next block meanwhile.
        """
        width, count = len(columns), len(self.records)
        firsts = np.array([self._first(column.position) for column in columns])
        are_numbers = np.array([column.takes_numbers for column in columns])
        numbers, codes = np.empty((width, count)), np.empty((width, 2, count), np.int64)
        outcomes = np.empty(width, np.int64)
        given = self.records.view(np.uint8), firsts, are_numbers, ord(rules.dec), np.arange(count)
        READ_COLUMNS.run(self.steps, *given, numbers.ravel(), codes.ravel(), outcomes)
        return [
            (numbers[at], bool(outcome)) if are_numbers[at] else (codes[at, 0], codes[at, 1, :outcome])
            for at, outcome in enumerate(outcomes.tolist())
        ]

    def distinct(self, column: int, rows: Array) -> tuple[Array, Array]:
        """A code for each of these rows, the same for equal cells, and a row that has each code."""
        codes, examples = np.empty((2, len(rows)), np.int64)
        cells, step = self.records.view(np.uint8), self.records.itemsize
        count = NUMBER_DISTINCT.run(self.steps, cells, self._first(column), step, rows, codes, examples)
        return codes, examples[:count]

    def texts(self, column: int, rows: Array, dialect: Dialect) -> list[str]:
        joined = b"\0".join(self.records[f"f{column}"][rows].tolist()).decode()
        texts, mark = joined.split("\0"), dialect.quote[:1]
        if mark and mark in joined and re.search(rf"(\0|^)\s+{re.escape(mark)}|\\", joined):
            raise Irregular  # `loadtxt` knows no quote after a space or a backslash
        if dialect.strip and any(text != text.strip(" \t") for text in texts):
            raise Irregular
        return texts


def _split(lines: list[str], dialect: Dialect, widths: Array) -> Any:
    """A record for each line. `widths` are raised until every cell fits."""
    while widths.sum() * len(lines) <= _LARGEST_BLOCK:
        records = np.loadtxt(
            lines,
            [(f"f{at}", f"S{width}") for at, width in enumerate(widths)],
            comments=None,
            delimiter=dialect.sep or None,
            quotechar=dialect.quote[:1] or None,
            ndmin=1,
        )
        ends, cells = np.cumsum(widths), records.view(np.uint8).reshape(len(records), -1)
        if (is_cut := cells[:, ends - 1].any(0)).any():
            widths[is_cut] *= 2
            continue
        blank = np.flatnonzero(cells[:, 0] == 0)
        if len(records) < len(lines) or not cells[blank[:, None], ends - widths].any(1).all():
            break  # a field runs over several lines, or a row has only separators
        return records
    raise Irregular


def _blocks(text: str, start: int, dialect: Dialect, count: int) -> Iterator[_Block]:
    widths = np.full(count, 8)
    while start < len(text):
        stop = text.find("\n", start + _BLOCK) + 1 or len(text)
        piece = text[start:stop]
        if not piece.isascii():
            piece = piece.encode().decode("latin1")  # a character for each byte of UTF-8
        lines = piece.split("\n")
        if not lines[-1]:
            lines.pop()
        if lines := lines if all(lines) else list(filter(None, lines)):
            split_rows(lines[-1], dialect)  # `loadtxt` lets the last quote stay open
            yield _Block(
                _split(lines, dialect, widths),
                len(text),
                int(1.1 * len(lines) * len(text) / max(len(piece), _BLOCK)),
            )
        start = stop


class _Growing:
    """An array that is filled a block at a time. Joining them afterwards would take twice the memory."""

    def __init__(self, dtype: type) -> None:
        self._array: Array = np.empty(0, dtype)
        self.count = 0

    def extend(self, values: Array, expected: int) -> None:
        if (end := self.count + len(values)) > len(self._array):
            earlier, self._array = self.filled(), np.empty(max(end * 3 // 2, expected), self._array.dtype)
            self._array[: self.count] = earlier
        self._array[self.count : end], self.count = values, end

    def filled(self) -> Array:
        return self._array[: self.count]


class BulkColumn:
    """A column as its plain numbers, with NaN for the other cells, and as codes into the texts of those."""

    def __init__(self, position: int, takes_numbers: bool, dialect: Dialect, rules: Rules) -> None:
        self.position, self.takes_numbers, self.dialect, self.rules = position, takes_numbers, dialect, rules
        self.whole = True
        self.numbers, self.codes = _Growing(np.float64), _Growing(np.int64)
        self.texts: list[str] = []

    def add(self, block: _Block, values: Array, outcome: Any) -> None:
        """Take in what `block.read` gave for this column."""
        codes, examples = values, outcome
        if self.takes_numbers:
            for code in self.rules.na_strings:
                if code[-1:].isdigit():  # such as -99
                    values[block.records[f"f{self.position}"] == code.encode()] = NA
            self.numbers.extend(values, block.expected)
            self.whole &= outcome
            if not has_nan(values):
                return
            codes, examples = block.distinct(self.position, np.isnan(values).nonzero()[0])
        self.codes.extend(codes + len(self.texts), 0 if self.takes_numbers else block.expected)
        self.texts += block.texts(self.position, examples, self.dialect)

    def is_empty(self) -> bool:
        return not self.takes_numbers and not any(self.texts)

    def converted(self, convert: Callable[[Sequence[str]], Any]) -> Any:
        """What `convert` would make of all the cells."""
        if not self.takes_numbers:
            return rows_of(convert(self.texts), self.codes.filled())
        rest = convert([*self.texts, "+000" if self.whole else f"+0{self.rules.dec}00"])  # for all numbers
        if type(rest) is not Vector or rest._attributes or type_claimed(rest) not in ("integer", "double"):
            raise Irregular
        numbers = self.numbers.filled()
        if self.texts:
            numbers[np.isnan(numbers)] = np.asarray(rest)[self.codes.filled()]
        if rest._type == "integer":
            numbers += 0.0  # an integer has no -0
        return new_vector(numbers, rest._type)


def bulk_columns(
    text: str, start: int, dialect: Dialect, rules: Rules, numeric: list[bool]
) -> list[BulkColumn]:
    """The columns of the rows from position `start` on. `numeric` says which are expected to be numbers."""
    if (
        has_r_marks(text, dialect)
        or dialect.keep_blank
        or not (dialect.sep + dialect.quote + rules.dec).isascii()
    ):
        raise Irregular
    if not dialect.sep and (not text.isascii() or any(space in text for space in "\v\f\x1c\x1d\x1e\x1f")):
        raise Irregular  # `loadtxt` has more kinds of white space than R

    def filled(columns: list[BulkColumn]) -> list[BulkColumn]:
        split_next = functools.partial(next, _blocks(text, start, dialect, len(numeric)), None)
        block = split_next() if columns else None
        while block:
            jobs: list[Callable[[], Any]] = [functools.partial(block.read, columns, rules), split_next]
            found, following = map_threaded(operator.call, jobs)
            for column, (values, outcome) in zip(columns, found, strict=True):
                column.add(block, values, outcome)
            block = following
        return columns

    exact = rules.numerals != "allow.loss"
    columns = filled([BulkColumn(at, each and not exact, dialect, rules) for at, each in enumerate(numeric)])
    # Where a word has turned up among numbers, the column is text, and its numbers are needed as written.
    mixed = [
        BulkColumn(column.position, False, dialect, rules)
        for column in columns
        if column.takes_numbers and type_claimed(converted([*column.texts, "0"], rules)) == "character"
    ]
    for column in filled(mixed):
        columns[column.position] = column
    return columns

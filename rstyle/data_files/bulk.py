"""Long files, read without making a Python string of every field.

The text is cut into blocks of whole lines, which are shared out among threads. One kernel splits a block into
cells, and a second reads those that are plain decimal numbers. A third finds the distinct ones among the
rest, and only those go through R's rules in `conversion.py`. A file that is at all irregular is left to
`fields.py`.
"""

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.cell_kernels import NUMBER_DISTINCT, READ_DECIMALS, SPLIT
from rstyle.data_files.conversion import Rules, converted
from rstyle.data_files.fields import Dialect, has_r_marks
from rstyle.engine.fallback import has_failed
from rstyle.engine.threads import map_threaded
from rstyle.frames.columns import rows_of
from rstyle.values.arithmetic import has_nan
from rstyle.values.coerce import Array
from rstyle.values.vector import Vector, new_vector, type_claimed

_BLOCK = 1 << 19  # characters of text, for up to 50 columns
_LARGEST_BLOCK = 1 << 30  # bytes, as the kernels count in 32 bits
_BLOCKS_AT_ONCE = 16


class Irregular(Exception):
    """The file needs the general reader, which also knows what to say about it."""


class _Part(NamedTuple):
    """What one block has of a column: its plain numbers, and codes into the texts of its other cells."""

    numbers: Array
    whole: bool
    codes: Array
    texts: list[str]


class _Block:
    """Some lines, split into cells. `steps` is the length of the whole text, which may repay compiling."""

    def __init__(self, lines: str, dialect: Dialect, width: int, steps: int) -> None:
        text = np.frombuffer((lines if lines.endswith("\n") else lines + "\n").encode(), np.uint8)
        if len(text) > _LARGEST_BLOCK:
            raise Irregular
        self.cells, starts = np.empty(len(text), np.uint8), np.empty(len(text), np.int32)
        sep, quote = ord(dialect.sep or "\0"), ord(dialect.quote[:1] or "\0")
        if (count := SPLIT.run(steps, text, sep, quote, width, self.cells, starts)) < 0:
            raise Irregular
        self.starts = starts[:count].reshape(-1, width).T.copy()
        self.dialect, self.steps = dialect, steps

    def part(self, column: "BulkColumn", point: int, excepted: Array) -> _Part:
        starts = self.starts[column.position]
        numbers, whole = np.empty(len(starts) if column.takes_numbers else 0), True
        if column.takes_numbers:
            whole = READ_DECIMALS.run(self.steps, self.cells, starts, point, excepted, numbers)
            starts = starts[np.isnan(numbers)] if has_nan(numbers) else starts[:0]
        codes = np.empty(len(starts), np.int64)
        return _Part(numbers, whole, codes, self._distinct(starts, codes) if len(starts) else [])

    def _distinct(self, starts: Array, codes: Array) -> list[str]:
        room = np.empty_like(self.cells)
        joined = str(room[: NUMBER_DISTINCT.run(self.steps, self.cells, starts, codes, room)].data, "utf-8")
        texts, mark = joined.split("\0")[:-1], self.dialect.quote[:1]
        if mark and mark in joined and re.search(rf"(\0|^)\s+{re.escape(mark)}", joined):
            raise Irregular  # a quote after spaces also opens a field
        if self.dialect.strip and any(text != text.strip(" \t") for text in texts):
            raise Irregular
        return texts


class _Growing:
    """An array that is filled a block at a time. Joining them afterwards would take twice the memory."""

    def __init__(self, dtype: type) -> None:
        self._array: Array = np.empty(0, dtype)
        self.count = 0

    def extend(self, values: Array, blocks: int) -> None:
        if (end := self.count + len(values)) > len(self._array):
            size = max(end * 3 // 2, len(values) * blocks * 11 // 10)
            earlier, self._array = self.filled(), np.empty(size, self._array.dtype)
            self._array[: self.count] = earlier
        self._array[self.count : end], self.count = values, end

    def filled(self) -> Array:
        return self._array[: self.count]


class BulkColumn:
    """A column as its plain numbers, with NaN for the other cells, and as codes into the texts of those."""

    def __init__(self, position: int, takes_numbers: bool, rules: Rules) -> None:
        self.position, self.takes_numbers, self.rules = position, takes_numbers, rules
        self.whole = True
        self.numbers, self.codes = _Growing(np.float64), _Growing(np.int64)
        self.texts: list[str] = []

    def add(self, part: _Part, blocks: int) -> None:
        """Take in the next part. There are that many `blocks` in all."""
        self.numbers.extend(part.numbers, blocks)
        self.codes.extend(part.codes + len(self.texts), blocks)
        self.whole &= part.whole
        self.texts += part.texts

    def is_empty(self) -> bool:
        return not self.takes_numbers and not any(self.texts)

    def converted(self, convert: Callable[[Sequence[str]], Any]) -> Any:
        """What `convert` would make of all the cells."""
        if self.codes.count >= self.numbers.count:  # there is no plain number, as in a column of NA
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


def _numbers_among(texts: frozenset[str], dec: str) -> Array:
    numbers = []
    for text in texts:
        with contextlib.suppress(ValueError):
            numbers.append(float(text.replace(dec, ".")))
    return np.array(numbers, np.float64)


def bulk_columns(
    text: str, start: int, dialect: Dialect, rules: Rules, numeric: list[bool]
) -> list[BulkColumn]:
    """The columns of the rows from position `start` on. `numeric` says which are expected to be numbers."""
    # A line feed or a zero for a mark would let the kernels run past the end of a line or a cell.
    if not (marks := dialect.sep + dialect.quote + rules.dec).isascii() or "\n" in marks or "\0" in marks:
        raise Irregular
    if dialect.keep_blank or has_r_marks(text, dialect):
        raise Irregular
    width, blocks = len(numeric), []
    while start < len(text):
        stop = text.find("\n", start + _BLOCK * min(1 + width // 50, 32)) + 1 or len(text)
        blocks.append(slice(start, stop))
        start = stop
    excepted = _numbers_among(rules.na_strings, rules.dec)  # such as -99, which is NA only if so spelled

    def filled(columns: list[BulkColumn]) -> list[BulkColumn]:
        def parts_of(lines: slice) -> list[_Part]:
            if has_failed("kernels"):  # interpreted, they are slower than the general reader
                raise Irregular
            block = _Block(text[lines], dialect, width, len(text))
            return [block.part(column, ord(rules.dec), excepted) for column in columns]

        for first in range(0, len(blocks) if columns else 0, _BLOCKS_AT_ONCE):
            for parts in map_threaded(parts_of, blocks[first : first + _BLOCKS_AT_ONCE]):
                for column, part in zip(columns, parts, strict=True):
                    column.add(part, len(blocks))
        return columns

    exact = rules.numerals != "allow.loss"
    columns = filled([BulkColumn(at, each and not exact, rules) for at, each in enumerate(numeric)])
    # Where a word has turned up among numbers, the column is text, and its numbers are needed as written.
    mixed = [
        BulkColumn(column.position, False, rules)
        for column in columns
        if column.takes_numbers and type_claimed(converted([*column.texts, "0"], rules)) == "character"
    ]
    for column in filled(mixed):
        columns[column.position] = column
    return columns

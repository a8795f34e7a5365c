"""Long files, read without making a Python string of every field.

NumPy's `loadtxt` splits the lines into cells of bytes, each column at a fixed width. One kernel reads the
cells that are plain decimal numbers. Another finds the distinct ones among the rest, and only those go
through R's rules in `conversion.py`. A file that is at all irregular is left to `fields.py`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.data_files.conversion import Rules, converted
from rstyle.data_files.fields import Dialect, has_r_marks, split_rows
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.special.extended import two_product
from rstyle.values.coerce import LONGEST_VECTOR, NA, Array
from rstyle.values.vector import Vector, new_vector, type_claimed

_BLOCK, _LARGEST_BLOCK = 1 << 19, 1 << 26  # characters of text at a time, and bytes for their cells
_POWERS_OF_TEN = tuple(float(10**exponent) for exponent in range(23))  # all that a double holds exactly
_POSITIVE = 2**31 - 1  # masking an index with it spares compiled code its test for a negative one
_ZERO, _MINUS, _PLUS, _LOWER_E, _UPPER_E = b"0-+eE"


class Irregular(Exception):
    """The file needs the general reader, which also knows what to say about it."""


@inline_kernel
def _scaled(digits: int, exponent: int) -> float:
    """The double nearest to digits * 10^exponent, or NaN if that is not sure. After Clinger (1990)."""
    if not -len(_POWERS_OF_TEN) < exponent < len(_POWERS_OF_TEN):
        return NA
    high, power = float(digits), _POWERS_OF_TEN[abs(exponent)]
    if digits <= 2**53:  # both are exact, so there is one rounding
        return high / power if exponent < 0 else high * power
    if exponent > 0:
        return NA
    quotient = high / power
    product, error = two_product(quotient, power)
    correction = ((high - product) - error + float(digits - int(high))) / power
    nearest = quotient + correction * (1 - 1e-9)
    return nearest if nearest == quotient + correction * (1 + 1e-9) else NA


@inline_kernel
def _digits(cells: Any, at: int, number: int) -> tuple[int, int]:
    """Where a run of digits ends, and the number with them appended. It stops before it would overflow."""
    byte = cells[at & _POSITIVE]
    while _ZERO <= byte <= _ZERO + 9 and number < 10**17:
        at, number = at + 1, number * 10 + (byte - _ZERO)
        byte = cells[at & _POSITIVE]
    return at, number


@kernel
def _read_decimals(cells: Any, first: int, step: int, point: int, numbers: Any) -> bool:
    """Fill in each cell's number, or NaN. Tells whether all the numbers are written as integers."""
    all_whole = True
    for row in range(len(numbers)):
        start = first + row * step
        is_negative = cells[start] == _MINUS
        start += 1 if is_negative or cells[start] == _PLUS else 0
        at, digits = _digits(cells, start, 0)
        whole, valid, exponent = cells[at] == 0, at > start, 0
        if cells[at] == point:
            start = at + 1
            at, digits = _digits(cells, start, digits)
            valid, exponent = valid or at > start, start - at
        if valid and (cells[at] == _LOWER_E or cells[at] == _UPPER_E):
            direction = -1 if cells[at + 1] == _MINUS else 1
            start = at + (2 if cells[at + 1] == _MINUS or cells[at + 1] == _PLUS else 1)
            at, stated = _digits(cells, start, 0)
            valid, exponent = at > start, exponent + direction * stated
        if valid and cells[at] == 0:
            numbers[row] = (-1.0 if is_negative else 1.0) * _scaled(digits, exponent)
            all_whole = all_whole and whole and digits <= LONGEST_VECTOR
        else:
            numbers[row] = NA
    return all_whole


@kernel
def _number_distinct(cells: Any, first: int, step: int, rows: Any, codes: Any, examples: Any) -> int:
    """Give equal cells equal codes, by hashing, and count the codes. `examples` gets a row for each."""
    size = 2
    while size < 2 * len(rows):
        size *= 2
    table, count = np.zeros(size, np.int32), 0
    for position in range(len(rows)):
        start = at = first + rows[position] * step
        slot = 0
        while cells[at & _POSITIVE]:
            slot, at = (slot * 1000003 + cells[at & _POSITIVE]) & 0xFFFFFFFFFF, at + 1
        slot = (((slot ^ (slot >> 20)) & 0x7FFFFFFF) * 2654435761 >> 16) & (size - 1)
        while table[slot]:
            other, at = first + examples[table[slot] - 1] * step, start
            while cells[at & _POSITIVE] and cells[at & _POSITIVE] == cells[other & _POSITIVE]:
                at, other = at + 1, other + 1
            if cells[at] == cells[other]:
                break
            slot = (slot + 1) & (size - 1)
        if not table[slot]:
            examples[count] = rows[position]
            count += 1
            table[slot] = count
        codes[position] = table[slot] - 1
    return count


_READ_DECIMALS, _NUMBER_DISTINCT = Routine(_read_decimals), Routine(_number_distinct)


class _Block(NamedTuple):
    """Some rows, as records of bytes in which every cell ends in a zero."""

    records: Any
    steps: int
    """The length of the whole text, by which the engine judges whether to compile."""
    expected: int
    """A little more than the number of rows in all, judging by these."""

    def _place(self, column: int) -> tuple[Array, int, int]:
        return self.records.view(np.uint8), self.records.dtype.fields[f"f{column}"][1], self.records.itemsize

    def decimals(self, column: int, rules: Rules) -> tuple[Array, bool]:
        """Each cell's number, or NaN if it is not plainly one; and whether all are integers."""
        numbers = np.empty(len(self.records))
        whole = _READ_DECIMALS.run(self.steps, *self._place(column), ord(rules.dec), numbers)
        for code in rules.na_strings:
            if code[-1:].isdigit():  # such as -99
                numbers[self.records[f"f{column}"] == code.encode()] = NA
        return numbers, whole

    def distinct(self, column: int, rows: Array, dialect: Dialect) -> tuple[list[str], Array]:
        """The different texts in these rows, and each row's position among them."""
        codes, examples = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64)
        count = _NUMBER_DISTINCT.run(self.steps, *self._place(column), rows, codes, examples)
        joined = b"\0".join(self.records[f"f{column}"][examples[:count]].tolist()).decode()
        texts, mark = joined.split("\0"), dialect.quote[:1]
        if mark and mark in joined and re.search(rf"(\0|^)\s+{re.escape(mark)}|\\", joined):
            raise Irregular  # `loadtxt` knows no quote after a space or a backslash
        if dialect.strip and any(text != text.strip(" \t") for text in texts):
            raise Irregular
        return texts, codes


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
        if (is_cut := np.array([cells[:, end - 1].any() for end in ends])).any():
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

    def add(self, block: _Block) -> None:
        if self.takes_numbers:
            numbers, whole = block.decimals(self.position, self.rules)
            self.numbers.extend(numbers, block.expected)
            self.whole &= whole
        others = np.flatnonzero(np.isnan(numbers)) if self.takes_numbers else np.arange(len(block.records))
        if len(others):
            texts, codes = block.distinct(self.position, others, self.dialect)
            self.codes.extend(codes + len(self.texts), 0 if self.takes_numbers else block.expected)
            self.texts += texts

    def is_empty(self) -> bool:
        return not self.takes_numbers and not any(self.texts)

    def converted(self, convert: Callable[[Sequence[str]], Any]) -> Any:
        """What `convert` would make of all the cells."""
        if not self.takes_numbers:
            return convert(self.texts)[new_vector(self.codes.filled())]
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
        for block in _blocks(text, start, dialect, len(numeric)) if columns else ():
            for column in columns:
                column.add(block)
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

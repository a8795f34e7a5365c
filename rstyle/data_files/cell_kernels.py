"""Kernels that split a long file's text into cells, and read those.

`cells` holds the bytes of each field, without its quotes, and then a zero. `starts` says where each begins.
"""

from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.special.extended import two_product
from rstyle.values.coerce import LONGEST_VECTOR, NA

_POWERS_OF_TEN = tuple(float(10**exponent) for exponent in range(23))  # all that a double holds exactly
_POSITIVE = 2**31 - 1  # masking an index with it spares compiled code its test for a negative one
_ZERO, _MINUS, _PLUS, _LOWER_E, _UPPER_E = b"0-+eE"
_NEWLINE, _SPACE, _TAB, _BACKSLASH = b"\n \t\\"


@inline_kernel
def _past_spaces(text: Any, at: int) -> int:
    while text[at] == _SPACE or text[at] == _TAB:
        at += 1
    return at


@inline_kernel
def _copy_quoted(text: Any, at: int, quote: int, cells: Any, end: int) -> tuple[int, int]:
    """From just after an opening quote. Gives the new `at`, which is -1 for an irregular field, and `end`."""
    while True:
        byte = text[at & _POSITIVE]
        if byte == _NEWLINE or (byte == _BACKSLASH and text[at + 1] == quote):
            return -1, end
        at += 1
        if byte == quote:
            if text[at & _POSITIVE] != quote:
                return at, end
            at += 1
        cells[end & _POSITIVE], end = byte, end + 1


@kernel
def _split(text: Any, sep: int, quote: int, width: int, cells: Any, starts: Any) -> int:
    """Split lines of `width` fields, and count the fields, or give -1 at an irregular line.

    The text ends in a line feed. A `sep` of 0 stands for any run of spaces and tabs.
    """
    stop, other_stop = (sep, sep) if sep else (_SPACE, _TAB)
    at = end = count = 0
    while at < len(text):
        at = at if sep else _past_spaces(text, at)
        if text[at] == _NEWLINE:
            at += 1
            continue
        for column in range(width):
            starts[count & _POSITIVE], count = end, count + 1
            byte = text[at & _POSITIVE]
            if byte == quote:
                at, end = _copy_quoted(text, at + 1, quote, cells, end)
                if at < 0:
                    return -1
                byte = text[at]
            else:
                while byte != stop and byte != other_stop and byte != _NEWLINE:
                    cells[end & _POSITIVE], at, end = byte, at + 1, end + 1
                    byte = text[at & _POSITIVE]
            cells[end & _POSITIVE], end = 0, end + 1
            if byte != stop and byte != other_stop and byte != _NEWLINE:  # text after a closing quote
                return -1
            if not sep:
                at = _past_spaces(text, at)
            if (text[at & _POSITIVE] == _NEWLINE) != (column == width - 1):
                return -1
            at += 1 if sep else 0
        if end - starts[count - width] == width:  # only separators
            return -1
    return count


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
def _read_decimals(cells: Any, starts: Any, point: int, excepted: Any, numbers: Any) -> bool:
    """Fill in each cell's number, or NaN if it has none or an `excepted` one.

    Tells whether all the numbers are written as integers.
    """
    all_whole = True
    for row in range(len(starts)):
        start = int(starts[row])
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
        number = (-1.0 if is_negative else 1.0) * _scaled(digits, exponent)
        for other in range(len(excepted)):
            valid = valid and number != excepted[other]
        if valid and cells[at] == 0 and number == number:
            numbers[row] = number
            all_whole = all_whole and whole and digits <= LONGEST_VECTOR
        else:
            numbers[row] = NA
    return all_whole


@kernel
def _number_distinct(cells: Any, starts: Any, codes: Any, distinct: Any) -> int:
    """Give equal cells equal codes, by hashing. `distinct` gets a cell for each code; tells its length."""
    size = 2
    while size < 2 * len(starts):
        size *= 2
    table, count, end = np.zeros(size, np.int32), 0, 0  # a slot has the first row of its cell, plus one
    for row in range(len(starts)):
        start = at = int(starts[row])
        slot = 0
        while cells[at & _POSITIVE]:
            slot, at = (slot * 1000003 + cells[at & _POSITIVE]) & 0xFFFFFFFFFF, at + 1
        slot = (((slot ^ (slot >> 20)) & 0x7FFFFFFF) * 2654435761 >> 16) & (size - 1)
        while table[slot]:
            other, at = int(starts[table[slot] - 1]), start
            while cells[at & _POSITIVE] and cells[at & _POSITIVE] == cells[other & _POSITIVE]:
                at, other = at + 1, other + 1
            if cells[at] == cells[other]:
                break
            slot = (slot + 1) & (size - 1)
        if table[slot]:
            codes[row] = codes[table[slot] - 1]
            continue
        table[slot], codes[row], count = row + 1, count, count + 1
        while cells[start]:
            distinct[end], start, end = cells[start], start + 1, end + 1
        distinct[end], end = 0, end + 1
    return end


SPLIT, READ_DECIMALS, NUMBER_DISTINCT = Routine(_split), Routine(_read_decimals), Routine(_number_distinct)

"""Kernels that read a long file's cells. Each ends in a zero, and a column's lie `step` bytes apart."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.special.extended import two_product
from rstyle.values.coerce import LONGEST_VECTOR, NA

_POWERS_OF_TEN = tuple(float(10**exponent) for exponent in range(23))  # all that a double holds exactly
_POSITIVE = 2**31 - 1  # masking an index with it spares compiled code its test for a negative one
_ZERO, _MINUS, _PLUS, _LOWER_E, _UPPER_E = b"0-+eE"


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


@kernel
def _read_columns(
    cells: Any, firsts: Any, are_numbers: Any, point: int, rows: Any, numbers: Any, codes: Any, outcomes: Any
) -> None:
    """One of the two above for each column. Its numbers, or its codes and examples, fill the next stretch."""
    count = len(rows)
    step = len(cells) // count
    for at in range(len(firsts)):
        start, stop = at * count, (at + 1) * count
        if are_numbers[at]:
            outcomes[at] = int(_read_decimals(cells, firsts[at], step, point, numbers[start:stop]))
        else:
            own = codes[2 * start : 2 * stop]
            outcomes[at] = _number_distinct(cells, firsts[at], step, rows, own[:count], own[count:])


READ_COLUMNS, NUMBER_DISTINCT = Routine(_read_columns), Routine(_number_distinct)

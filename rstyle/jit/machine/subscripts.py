"""Reading and assigning parts of vectors and matrices, by Python's subscripts or R's.

The operands are the vector, the new value if there is one, and one or two subscripts. What is out of
range, NA or otherwise unusual is left to Python.
"""

from typing import Any

from rstyle.engine.compiler.memory import words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.jit.auto.codes import (
    APPENDED,
    AS_IN_R,
    COLUMN_NAMES,
    COUNT,
    DECLINED,
    EVERYTHING,
    FORGOTTEN,
    KEEPS_AXES,
    KIND,
    LOGICAL,
    LONGEST,
    MATRIX,
    NEEDS_ROOM,
    NOTHING,
    ONLY_SINGLE,
    OPTION,
    ROOM,
    ROW_NAMES,
    ROWS,
    SCALAR,
    SIZE,
    SLICED,
    TEXT,
    TIMED,
    UNSETTLED_COLUMNS,
    UNSETTLED_ROWS,
    WANTED,
)
from rstyle.jit.machine.registers import Words, elements, is_whole, operand, place_of_label, resize

_MOST_LABEL_CASES = 12  # an instruction has room for only so many lessons


@inline_kernel
def _position(number: float, extent: int, origin: int) -> int:
    """From 0, or negative if there is no such element."""
    if not is_whole(number):
        return -1
    position = int(number) - origin + (extent if number < 0.0 and not origin else 0)
    return position if position < extent else -1


@kernel
def _positions(found: Any, subscript: Words, extent: int, origin: int) -> int:
    """List what a subscript picks along one axis, and give the count, or -1."""
    kind, size, x = subscript[KIND], subscript[SIZE], elements(subscript)
    if kind & NOTHING or kind & (SCALAR | LOGICAL) == SCALAR | LOGICAL or size > LONGEST:
        return -1
    if not (kind & (EVERYTHING | LOGICAL) or (origin and size and x[0] < 0.0)):
        for i in range(size):
            found[i] = _position(x[i], extent, origin)
            if found[i] < 0:
                return -1
        return size  # type: ignore[no-any-return]
    if extent > LONGEST or (kind & LOGICAL and size != extent):
        return -1
    for i in range(extent):
        found[i] = 1
    for i in range(size):
        left_out = i if kind & LOGICAL else _position(-x[i], extent, 1)
        if left_out < 0 or x[i] != x[i]:
            return -1
        found[left_out] = x[i] > 0.0
    count = 0
    for i in range(extent):
        is_kept = found[i]
        found[count] = i
        count += is_kept
    return count


@kernel
def _along(found: Any, x: Words, axis: int, subscript: Words, extent: int, origin: int, labels: int) -> int:
    """`_positions`, or the position of one name."""
    if subscript[KIND] & (SCALAR | TEXT) != SCALAR | TEXT:
        return -1 if subscript[KIND] & (TEXT | MATRIX) else _positions(found, subscript, extent, origin)
    found[0] = place_of_label(x, axis, extent, elements(subscript)[0], labels)
    return 1 if found[0] >= 0 else -1


@kernel
def _cells(found: Any, x: Words, pairs: Words) -> int:
    """List the cells that a matrix of rows and columns picks, and give the count, or -1."""
    count = pairs[ROWS]
    if pairs[SIZE] != 2 * count or pairs[KIND] & LOGICAL or count > LONGEST:
        return -1
    for i in range(count):
        row = _position(elements(pairs)[i], x[ROWS], 1)
        column = _position(elements(pairs)[count + i], x[SIZE] // x[ROWS], 1)
        if min(row, column) < 0:
            return -1
        found[i] = row + column * x[ROWS]
    return count  # type: ignore[no-any-return]


@kernel
def _slice_end(end: Words, extent: int, otherwise: int) -> int:
    number = elements(end)[0]
    if end[KIND] & NOTHING:
        return otherwise
    if end[KIND] & (SCALAR | LOGICAL) != SCALAR or not is_whole(number):
        return -1
    return min(max(int(number) + (extent if number < 0.0 else 0), 0), extent)


@kernel
def _block(step: Words, first: int, rows: Any, columns: Any, labels: int) -> tuple[int, int]:
    """List the rows and the columns that are picked, and give their counts, or a negative one."""
    x, i, origin = operand(step, 0), operand(step, first), step[OPTION] & AS_IN_R
    columns[0] = 0
    if x[KIND] & (NOTHING | EVERYTHING) or (x[KIND] & SCALAR and (first == 2 or not origin)):
        return -1, 1
    if step[COUNT] == first + 1:
        if i[KIND] & MATRIX and not i[KIND] & TEXT:
            is_mask = i[KIND] & LOGICAL and x[KIND] & MATRIX and i[ROWS] == x[ROWS]
            if is_mask or (origin and not x[KIND] & (MATRIX | ROW_NAMES)):
                return _positions(rows, i, x[SIZE], origin), 1
        if not x[KIND] & MATRIX:
            return _along(rows, x, 0, i, x[SIZE], origin, labels), 1
        if not origin or i[KIND] & EVERYTHING:
            return -1, 1
        return _cells(rows, x, i) if i[KIND] & MATRIX else _positions(rows, i, x[SIZE], origin), 1
    j = operand(step, first + 1)
    if step[OPTION] & SLICED:
        start, stop = _slice_end(i, x[SIZE], 0), _slice_end(j, x[SIZE], x[SIZE])
        if x[KIND] & (MATRIX | ROW_NAMES) or min(start, stop) < 0 or stop - start > LONGEST:
            return -1, 1
        for position in range(start, stop):
            rows[position - start] = position
        return max(stop - start, 0), 1
    if not x[KIND] & MATRIX or not (origin or (i[KIND] | j[KIND]) & (SCALAR | EVERYTHING)):
        return -1, 1  # NumPy pairs two vectors up
    height = _along(rows, x, 0, i, x[ROWS], origin, labels)
    width = _along(columns, x, 1, j, x[SIZE] // x[ROWS], origin, labels)
    return (height, width) if height > 0 and width > 0 else (-1, 1)


@inline_kernel
def one_place(step: Words, first: int, x: Words) -> int:
    """The commonest case: where one element of a bare vector or matrix is, or else a negative number."""
    i, origin = operand(step, first), step[OPTION] & AS_IN_R
    labels = ROW_NAMES | COLUMN_NAMES if first == 1 else 0  # an assignment leaves them as they are
    if x[KIND] & (SCALAR | labels) or i[KIND] & (SCALAR | LOGICAL) != SCALAR:
        return -1
    if step[COUNT] == first + 1:
        return -1 if x[KIND] & MATRIX else _position(elements(i)[0], x[SIZE], origin)
    j = operand(step, first + 1)
    if not x[KIND] & MATRIX or j[KIND] & (SCALAR | LOGICAL) != SCALAR or step[OPTION] & SLICED:
        return -1
    row, column = _position(elements(i)[0], x[ROWS], origin), _position(elements(j)[0], x[SIZE], origin)
    place = row + column * x[ROWS]
    return place if min(row, column) >= 0 and elements(j)[0] >= 0.0 and place < x[SIZE] else -1


@kernel
def _label_case(subscript: Words, position: int, count: int, is_dropped: bool, is_followed: bool) -> int:
    """Labels are part of a kind, so each labelled position is a case of its own. Gives -1 for no case."""
    if subscript[KIND] & EVERYTHING:
        return 0
    if not subscript[KIND] & SCALAR or count != 1:  # `x[-1]` picks several
        return -1
    if is_dropped:  # as the rows' axis is in `m[i, ]`, with its label
        return 0
    return position if is_followed else -1


@kernel
def get(step: Words, out: Words, x: Words, work: int, labels: int, forgets: int) -> int:
    rows, columns = words_at(work), words_at(work + 8 * LONGEST)
    height, width = _block(step, 1, rows, columns, labels)
    if height < 0:
        return DECLINED
    is_labelled = x[KIND] & (ROW_NAMES | COLUMN_NAMES) if step[COUNT] > 2 or not x[KIND] & MATRIX else 0
    down, across, drops = 0, 0, not step[OPTION] & KEEPS_AXES
    if is_labelled & ROW_NAMES:
        is_followed = not forgets or (x[ROWS] <= _MOST_LABEL_CASES and not x[KIND] & FORGOTTEN)
        down = _label_case(operand(step, 1), rows[0], height, drops and width > 1, is_followed)
    if is_labelled & COLUMN_NAMES:
        is_followed = not forgets or x[SIZE] <= _MOST_LABEL_CASES * x[ROWS]
        across = _label_case(operand(step, 2), columns[0], width, drops and height > 1, is_followed)
    if min(down, across) < 0 and not forgets:
        return DECLINED
    trouble = resize(out, height * width, height)
    if trouble:
        return trouble
    source, target, extent = elements(x), elements(out), x[ROWS]
    for j in range(width):
        for i in range(height):
            target[j * height + i] = source[columns[j] * extent + rows[i]]
    return (down if down >= 0 else UNSETTLED_ROWS) + (across * LONGEST if across >= 0 else UNSETTLED_COLUMNS)


@kernel
def assign(step: Words, x: Words, value: Words, work: int, labels: int) -> int:
    rows, columns = words_at(work), words_at(work + 8 * LONGEST)
    height, width = _block(step, 2, rows, columns, labels)
    if height < 0:
        return _append(step, x, value)
    if step[OPTION] & ONLY_SINGLE and (
        value[SIZE] != 1 or height != 1 or not operand(step, 2)[KIND] & SCALAR
    ):
        return DECLINED
    if value[SIZE] != 1 and (value[SIZE] != height * width or not height):
        return DECLINED
    shapes = 0  # which of them Python accepts is part of the case
    if value[SIZE] != 1 and value[KIND] & MATRIX:
        if value[ROWS] != height and not (min(height, width) == 1 and value[ROWS] in (1, value[SIZE])):
            return DECLINED
        shapes = 8 * (height == 1) + 16 * (width == 1)
    source, target, extent, stride = elements(value), elements(x), x[ROWS], value[SIZE] > 1
    for j in range(width):
        for i in range(height):
            target[columns[j] * extent + rows[i]] = source[(j * height + i) * stride]
    return 1 + min(height * width, 2) + shapes


@kernel
def _append(step: Words, x: Words, value: Words) -> int:
    i, size = operand(step, 2), x[SIZE]
    if not step[OPTION] & AS_IN_R or step[COUNT] != 3 or i[KIND] & (SCALAR | LOGICAL) != SCALAR:
        return DECLINED
    if x[KIND] & (MATRIX | ROW_NAMES | EVERYTHING | TIMED) or value[SIZE] != 1 or elements(i)[0] != size + 1:
        return DECLINED
    if size == x[ROOM]:
        x[WANTED] = size + 1
        return NEEDS_ROOM
    x[SIZE] = x[ROWS] = size + 1
    elements(x)[size] = elements(value)[0]
    return APPENDED

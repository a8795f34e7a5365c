"""Making vectors from vectors."""

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import inf
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DECLINED, KIND, LOGICAL, LONGEST, MATRIX, NOTHING, ROWS, SIZE
from rstyle.jit.machine.elementwise import transpose
from rstyle.jit.machine.registers import (
    Words,
    as_array,
    count_in,
    elements,
    operand,
    recycle,
    resize,
    total_size,
    traits_of,
)
from rstyle.jit.machine.summaries import LONGEST_SORT, sort
from rstyle.maths.totals import LONGEST_SERIES, add_in_order

_MOST_COMPARISONS = 20_000  # beyond these, Python's hashing is quicker


@kernel
def _sequence(code: int, out: Words, a: Words, b: Words) -> int:
    start, end, size = elements(a)[0], elements(b)[0], count_in(a)
    if code == codes.SEQ_LEN:
        start, end = 1.0, inf
    elif a[SIZE] == 1 and b[SIZE] == 1 and abs(end - start) < LONGEST:
        size = int(abs(end - start) + 2.0**-23) + 1
    else:
        return DECLINED
    trouble = resize(out, size, size) if size >= 0 else DECLINED
    if trouble:
        return trouble
    result = elements(out)
    for i in range(size):
        result[i] = (start + 0.0) + i if start <= end else (start + 0.0) - i
    return 0


@kernel
def _matches(code: int, out: Words, a: Words, table: Words) -> int:
    """Whether each element is in the table, or else earlier in the vector; or those that are not."""
    x, result, kept = elements(a), elements(out), 0
    if a[SIZE] * table[SIZE] > _MOST_COMPARISONS or (traits_of(a) | traits_of(table)) & codes.NAN:
        return DECLINED
    for i in range(a[SIZE]):
        is_found = False
        for j in range(table[SIZE] if code == codes.IS_ELEMENT else i):
            is_found |= elements(table)[j] == x[i]
        result[kept] = x[i] if code == codes.UNIQUE else 1.0 * is_found
        kept += not (is_found and code == codes.UNIQUE)
    return resize(out, kept, kept)


@kernel
def calculate(code: int, out: Words, a: Words, b: Words) -> int:
    if code <= codes.SEQ_LEN:
        return _sequence(code, out, a, b)
    size, x = a[SIZE], elements(a)
    trouble = resize(out, size, size) if size and not a[KIND] & MATRIX else DECLINED
    if trouble:
        return trouble
    result = elements(out)
    if code == codes.CUMSUM:
        add_in_order(as_array(a), as_array(out))
        return 0 if size <= LONGEST_SERIES and abs(result[size - 1]) < inf else DECLINED
    if code == codes.DIFFERENCES:
        for i in range(size - 1):
            result[i] = x[i + 1] - x[i]
        return resize(out, size - 1, size - 1)
    if code == codes.SORT:
        recycle(result, size, x, size)
        return 0 if size <= LONGEST_SORT and sort(result, size) else DECLINED
    if code == codes.WHICH:
        count = 0
        for i in range(size):
            result[count] = i
            count += x[i] == 1.0
        return resize(out, count, count) if a[KIND] & LOGICAL else DECLINED
    return _matches(code, out, a, b if code == codes.IS_ELEMENT else a)


@kernel
def _fill_matrix(step: Words, out: Words, data: Words) -> int:
    nrow, ncol, size = operand(step, 1), operand(step, 2), data[SIZE]
    rows, columns = count_in(nrow), count_in(ncol)
    if nrow[KIND] & NOTHING and columns > 0:
        rows = max(size // columns, 1)
    elif ncol[KIND] & NOTHING and rows > 0:
        columns = max(size // rows, 1)
    if not (0 < rows <= LONGEST and 0 < columns <= LONGEST) or size not in (1, rows * columns):
        return DECLINED
    trouble = resize(out, rows * columns, rows)
    if trouble:
        return trouble
    if step[codes.OPTION] and size > 1:
        transpose(elements(out), elements(data), columns, rows)
    else:
        recycle(elements(out), rows * columns, elements(data), size)
    return 0


@kernel
def _choose(out: Words, test: Words, yes: Words, no: Words) -> int:
    size = test[SIZE]
    if not (size and test[KIND] & LOGICAL and yes[SIZE] in (1, size) and no[SIZE] in (1, size)):
        return DECLINED
    trouble = resize(out, size, test[ROWS])
    if trouble:
        return trouble
    true = 0.0
    for i in range(size):
        source = yes if elements(test)[i] else no
        elements(out)[i] = elements(source)[i * (source[SIZE] > 1)]
        true += elements(test)[i]
    return int(true > 0.0) + 2 * int(true < size) if true == true else DECLINED  # only those used give a type


@kernel
def _combine(step: Words, out: Words) -> int:
    size = total_size(step)
    trouble = resize(out, size, size)
    if trouble:
        return trouble
    result, done = elements(out), 0
    for position in range(step[COUNT]):
        part = operand(step, position)
        for i in range(part[SIZE]):
            result[done + i] = elements(part)[i]
        done += part[SIZE]
    return 0


@kernel
def rearrange(code: int, step: Words, out: Words, a: Words, b: Words) -> int:
    if code == codes.COMBINE:
        return _combine(step, out)
    if code == codes.FILL_MATRIX:
        return _fill_matrix(step, out, a)
    if code == codes.CHOOSE:
        return _choose(out, a, b, operand(step, 2))
    size, rows, x = a[SIZE], a[ROWS], elements(a)
    if code == codes.COPY:
        if size > 1 and step[codes.OPTION] & codes.ONLY_SINGLE:
            return DECLINED
        trouble = resize(out, size, rows)
        if trouble:
            return trouble
        recycle(elements(out), size, x, size)
        return int(size == 1 and x[0] == 0.0)  # `r_operands` treats an integer 0 apart
    times = count_in(b) if code == codes.REPEAT else 1
    if not (0 < size <= LONGEST and 0 <= times <= LONGEST):
        return DECLINED
    trouble = resize(out, size * times, size // rows if code == codes.TRANSPOSE else size * times)
    if trouble:
        return trouble
    if code == codes.REPEAT:
        recycle(elements(out), size * times, x, size)
    elif code == codes.TRANSPOSE:
        transpose(elements(out), x, rows, size // rows)
    else:
        for i in range(size):
            elements(out)[i] = x[size - 1 - i]
    return 0

"""Making vectors from vectors."""

from rstyle.engine.compiler.memory import floats_at
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import copysign, inf, rint
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DECLINED, KIND, LOGICAL, LONGEST, MATRIX, NOTHING, ROWS, SIZE
from rstyle.jit.machine.elementwise import transpose
from rstyle.jit.machine.registers import (
    Words,
    as_array,
    count_in,
    elements,
    fingerprint,
    is_whole,
    mixed,
    operand,
    recycle,
    resize,
    total_size,
    traits_of,
)
from rstyle.jit.machine.summaries import LONGEST_SORT, extreme, sort
from rstyle.maths.products import multiply_in_order
from rstyle.maths.totals import LONGEST_SERIES, add_in_order

_MOST_COMPARISONS = 20_000  # beyond these, Python's hashing is quicker


@kernel
def _sequence(code: int, step: Words, out: Words, a: Words, b: Words) -> int:
    start, end, size = elements(a)[0], elements(b)[0], count_in(a)
    if step[codes.OPTION] & codes.ALONG:
        size = a[SIZE]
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
def _to_digits(out: Words, a: Words, digits: int) -> int:
    """`round`, where no element is so near a half that it needs the care of `rounding._nearer`."""
    if not 1 <= digits <= 15 or a[KIND] & codes.COUNTED or not a[SIZE]:
        return DECLINED
    trouble, scale = resize(out, a[SIZE], a[ROWS]), float(10**digits)
    for i in range(0 if trouble else a[SIZE]):
        scaled = elements(a)[i] * scale
        if not (abs(scaled - rint(scaled)) <= 0.499 and abs(scaled) <= 1e11):
            return DECLINED
        elements(out)[i] = rint(scaled) / scale
    return trouble


@kernel
def _spaced(out: Words, first: Words, last: Words, size: int) -> int:
    """`seq` with `length_out`: the twin of `sequences._counted`."""
    start, end = elements(first)[0], elements(last)[0]
    if not first[KIND] & last[KIND] & codes.SCALAR or size < 3 or not abs(end - start) < inf:
        return DECLINED
    trouble, gap = resize(out, size, size), (end - start) / (size - 1)
    for i in range(0 if trouble else size):
        elements(out)[i] = i * gap + start if i < size - 1 else end
    return trouble


@kernel
def _stepped(out: Words, first: Words, last: Words, gap: Words) -> int:
    """`seq` with `by`: the twin of `sequences._stepped`."""
    start, end, by = elements(first)[0], elements(last)[0], elements(gap)[0]
    if not first[KIND] & last[KIND] & gap[KIND] & codes.SCALAR or not 0.0 < abs(by) < inf:
        return DECLINED
    steps = (end - start) / by
    if not 0.0 < steps < LONGEST or abs(end - start) < 1e-13 * max(abs(start), abs(end)):
        return DECLINED
    size = int(steps + 1e-10) + 1
    trouble = resize(out, size, size)
    if trouble:
        return trouble
    result = elements(out)
    for i in range(size):
        result[i] = i * by + start
    if end < result[size - 1] if by > 0.0 else end > result[size - 1]:
        result[size - 1] = end
    return 0


@kernel
def _matches(code: int, out: Words, a: Words, table: Words) -> int:
    """Whether each element is in the table or earlier in the vector; or those that are neither."""
    x, result, kept = elements(a), elements(out), 0
    leaves_out = code == codes.UNIQUE or code == codes.SET_DIFFERENCE
    if (
        a[SIZE] * (table[SIZE] + a[SIZE] * (code == codes.SET_DIFFERENCE)) > _MOST_COMPARISONS
        or (traits_of(a) | traits_of(table)) & codes.NAN
    ):
        return DECLINED
    for i in range(a[SIZE]):
        is_found = False
        if code <= codes.SET_DIFFERENCE:
            for j in range(table[SIZE]):
                is_found |= elements(table)[j] == x[i]
        if code != codes.IS_ELEMENT:
            for j in range(i):
                is_found |= x[j] == x[i]
        result[kept] = x[i] if leaves_out else 1.0 * is_found
        kept += not (is_found and leaves_out)
    return resize(out, kept, kept)


@kernel
def _places(code: int, out: Words, a: Words, table: Words) -> int:
    """`match`, if all are found, or `findInterval`."""
    known = elements(table)
    if a[SIZE] * table[SIZE] > _MOST_COMPARISONS or (traits_of(a) | traits_of(table)) & codes.NAN:
        return DECLINED
    for i in range(a[SIZE]):
        place = 0
        for j in range(table[SIZE] - 1, -1, -1):
            if code == codes.MATCH:
                place = j + 1 if known[j] == elements(a)[i] else place
            elif j and known[j - 1] > known[j]:
                return DECLINED
            else:
                place += known[j] <= elements(a)[i]
        if code == codes.MATCH and not place:
            return DECLINED
        elements(out)[i] = place
    return 0


@kernel
def _running_extreme(code: int, out: Words, a: Words) -> int:
    if traits_of(a) & codes.NAN:
        return DECLINED
    best = elements(a)[0]
    for i in range(a[SIZE]):
        x = elements(a)[i]
        if x == 0.0 and copysign(1.0, x) < 0.0:
            return DECLINED
        elements(out)[i] = best = max(best, x) if code == codes.CUMMAX else min(best, x)
    return 0


@kernel
def _tabulate(out: Words, a: Words, bins: int) -> int:
    trouble = resize(out, bins, bins) if bins >= 0 else DECLINED
    if trouble:
        return trouble
    for i in range(bins):
        elements(out)[i] = 0.0
    for i in range(a[SIZE]):
        if 1.0 <= elements(a)[i] < bins + 1.0:
            elements(out)[int(elements(a)[i]) - 1] += 1.0
    return 0


@kernel
def _order(out: Words, a: Words, decreasing: int, work: int) -> int:
    """Each position goes to the first free place of its element among the sorted ones."""
    size, ordered, result = a[SIZE], floats_at(work), elements(out)
    recycle(ordered, size, elements(a), size)
    if size > LONGEST_SORT or not sort(ordered, size):
        return DECLINED
    for i in range(size):
        result[i] = -1.0
    for i in range(size):
        place = 0
        for j in range(size):
            place += ordered[j] > elements(a)[i] if decreasing else ordered[j] < elements(a)[i]
        while result[place] >= 0.0:
            place += 1
        result[place] = i
    return 0


@kernel
def calculate(code: int, step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    if code == codes.TO_DIGITS:
        return _to_digits(out, a, count_in(b))
    if code == codes.SPACED:
        return _spaced(out, a, b, count_in(operand(step, 2)))
    if code == codes.STEPPED:
        return _stepped(out, a, b, operand(step, 2))
    if code <= codes.SEQ_LEN:
        return _sequence(code, step, out, a, b)
    if code == codes.TABULATE:
        return _tabulate(out, a, count_in(b))
    if code == codes.EXTREMES:
        elements(out)[0] = extreme(codes.MINIMUM, elements(a), a[SIZE])
        elements(out)[1] = extreme(codes.MAXIMUM, elements(a), a[SIZE])
        return resize(out, 2, 2) if a[SIZE] else DECLINED
    size, x = a[SIZE], elements(a)
    trouble = resize(out, size, size) if size and not a[KIND] & MATRIX else DECLINED
    if trouble:
        return trouble
    result = elements(out)
    if code == codes.CUMSUM:
        add_in_order(as_array(a), as_array(out))
        return 0 if size <= LONGEST_SERIES and abs(result[size - 1]) < inf else DECLINED
    if code == codes.CUMPROD:
        return 0 if multiply_in_order(as_array(a), as_array(out)) == size else DECLINED
    if code == codes.ORDER:
        return _order(out, a, step[codes.OPTION], work)
    if code == codes.CUMMAX or code == codes.CUMMIN:
        return _running_extreme(code, out, a)
    if code == codes.INTERVALS or code == codes.MATCH:
        return _places(code, out, a, b)
    if code == codes.DIFFERENCES:
        for i in range(size - 1):
            result[i] = x[i + 1] - x[i]
        return resize(out, size - 1, size - 1)
    if code == codes.SORT:
        recycle(result, size, x, size)
        if size > LONGEST_SORT or not sort(result, size):
            return DECLINED
        for i in range(size // 2 if step[codes.OPTION] & codes.ACROSS else 0):
            result[i], result[size - 1 - i] = result[size - 1 - i], result[i]
        return 0
    if code == codes.WHICH:
        count = 0
        for i in range(size):
            result[count] = i
            count += x[i] == 1.0
        return resize(out, count, count) if a[KIND] & LOGICAL else DECLINED
    return _matches(code, out, a, b)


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
def _end(step: Words, out: Words, a: Words, n: Words) -> int:
    """`head` or `tail`."""
    wanted = elements(n)[0]
    if n[SIZE] != 1 or not is_whole(wanted) or a[KIND] & (MATRIX | codes.ROW_NAMES):
        return DECLINED
    size = min(int(wanted), a[SIZE]) if wanted >= 0.0 else max(a[SIZE] + int(wanted), 0)
    start, trouble = a[SIZE] - size if step[codes.OPTION] & codes.ACROSS else 0, resize(out, size, size)
    if not trouble:
        for i in range(size):
            elements(out)[i] = elements(a)[start + i]
    return trouble


@kernel
def label(out: Words, a: Words, labels: Words) -> int:
    """`names<-` and its kin. The variant settles the labels, and whether they fit."""
    trouble = resize(out, a[SIZE], a[ROWS])
    if trouble:
        return trouble
    recycle(elements(out), a[SIZE], elements(a), a[SIZE])
    return mixed(mixed(fingerprint(labels), a[SIZE]), a[ROWS])


@kernel
def _repeat(step: Words, out: Words, a: Words, b: Words) -> int:
    size, x, times = a[SIZE], elements(a), count_in(b)
    if not (0 < size <= LONGEST and times <= LONGEST):
        return DECLINED
    if b[SIZE] == size > 1 and not step[codes.OPTION]:
        return _repeat_each(out, a, b)
    total = times if step[codes.OPTION] & codes.TO_LENGTH else size * times
    trouble = resize(out, total, total) if times >= 0 else DECLINED
    if trouble:
        return trouble
    if step[codes.OPTION] & codes.ACROSS:
        for i in range(total):
            elements(out)[i] = x[i // times]
    else:
        recycle(elements(out), total, x, size)
    return 0


@kernel
def _repeat_each(out: Words, a: Words, counts: Words) -> int:
    """`rep` with a count for each element."""
    total, times = 0, elements(counts)
    for i in range(a[SIZE]):
        if not (0.0 <= times[i] <= LONGEST and is_whole(times[i])):
            return DECLINED
        total += int(times[i])
    trouble = resize(out, total, total)
    if trouble:
        return trouble
    done = 0
    for i in range(a[SIZE]):
        for _ in range(int(times[i])):
            elements(out)[done] = elements(a)[i]
            done += 1
    return 1


@kernel
def rearrange(code: int, step: Words, out: Words, a: Words, b: Words) -> int:
    if code == codes.COMBINE:
        return _combine(step, out)
    if code == codes.FILL_MATRIX:
        return _fill_matrix(step, out, a)
    if code == codes.CHOOSE:
        return _choose(out, a, b, operand(step, 2))
    size, rows, x = a[SIZE], a[ROWS], elements(a)
    if code >= codes.COPY:
        if size > 1 and step[codes.OPTION] & codes.ONLY_SINGLE:
            return DECLINED
        trouble = resize(out, size, rows)
        if trouble:
            return trouble
        recycle(elements(out), size, x, size)
        return int(size == 1 and x[0] == 0.0)  # `r_operands` treats an integer 0 apart
    if code == codes.END:
        return _end(step, out, a, b)
    if code == codes.REPEAT:
        return _repeat(step, out, a, b)
    trouble = resize(out, size, size // rows if code == codes.TRANSPOSE else size) if size else DECLINED
    if trouble:
        return trouble
    if code == codes.TRANSPOSE:
        transpose(elements(out), x, rows, size // rows)
    else:
        for i in range(size):
            elements(out)[i] = x[size - 1 - i]
    return 0

"""Factors, and counting and grouping by levels or by runs. A factor with NA is left to Python."""

from rstyle.engine.compiler.memory import floats_at, words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DECLINED, FACTOR, KIND, MATRIX, OPTION, SCALAR, SIZE, TEXT
from rstyle.jit.machine.registers import (
    Words,
    count_in,
    elements,
    fingerprint,
    is_whole,
    mixed,
    operand,
    place_of_label,
    put,
    recycle,
    resize,
    traits_of,
)
from rstyle.jit.machine.summaries import sort

_SMALL = 50  # a variant has a bit for each whole number below this
_LONGEST_TALLY = 5000


@inline_kernel
def _level_count(factor: Words, labels: int) -> int:
    return words_at(labels)[2 * (factor[KIND] >> codes.FLAG_BITS) + 1]  # type: ignore[no-any-return]


@kernel
def is_within_reach(code: int, step: Words, a: Words, b: Words) -> bool:
    """Whether an operation that is not for factors alone is right on the levels' numbers."""
    if code == codes.GET:  # R takes those numbers as subscripts
        return bool(step[COUNT] == 2 and (step[OPTION] & codes.AS_IN_R or not b[KIND] & FACTOR))
    if code == codes.SAMPLE:
        return not (b[KIND] | operand(step, 2)[KIND] | operand(step, 3)[KIND]) & FACTOR
    return code in (codes.EQUAL, codes.UNEQUAL, codes.LENGTH, codes.TRUNCATE, codes.COPY, codes.REVERSE)


@kernel
def compare(code: int, out: Words, factor: Words, level: Words, labels: int) -> int:
    """`==` or `!=` with one string."""
    if not factor[KIND] & FACTOR or level[KIND] & (SCALAR | TEXT) != SCALAR | TEXT:
        return DECLINED
    wanted = 1 + place_of_label(factor, 0, _level_count(factor, labels), elements(level)[0], labels)
    trouble = resize(out, factor[SIZE], factor[SIZE]) if wanted else DECLINED
    for i in range(0 if trouble else factor[SIZE]):
        elements(out)[i] = 1.0 * ((elements(factor)[i] == wanted) == (code == codes.EQUAL))
    return trouble


@kernel
def _by_given_levels(out: Words, x: Words, levels: Words) -> int:
    if (x[KIND] ^ levels[KIND]) & (TEXT | codes.LOGICAL) or levels[KIND] & FACTOR:
        return DECLINED
    for i in range(x[SIZE]):
        place = 0
        while place < levels[SIZE] and elements(levels)[place] != elements(x)[i]:
            place += 1
        if place == levels[SIZE] or not (
            x[KIND] & TEXT or (is_whole(elements(x)[i]) and abs(elements(x)[i]) < 1e5)
        ):
            return DECLINED
        elements(out)[i] = place + 1
    return fingerprint(levels)


@kernel
def _by_last_levels(out: Words, x: Words, work: int, labels: int) -> int:
    """Only Python can sort strings, so reuse the last result's levels if `x` has just those strings."""
    count, is_used, used = _level_count(out, labels) if out[KIND] & FACTOR else 0, words_at(work), 0
    for place in range(count):
        is_used[place] = 0
    for i in range(x[SIZE]):
        place = place_of_label(out, 0, count, elements(x)[i], labels)
        if place < 0:
            return DECLINED
        elements(out)[i], used, is_used[place] = place + 1, used + 1 - is_used[place], 1
    return out[KIND] if used == count else DECLINED


@kernel
def _by_small_numbers(out: Words, x: Words, work: int) -> int:
    present, places = 0, floats_at(work)
    for i in range(x[SIZE]):
        if not (0.0 <= elements(x)[i] < _SMALL and is_whole(elements(x)[i])):
            return DECLINED
        present |= 1 << int(elements(x)[i])
    count = 0
    for number in range(_SMALL):
        count += present >> number & 1
        places[number] = count
    for i in range(x[SIZE]):
        elements(out)[i] = places[int(elements(x)[i])]
    return present


@kernel
def _as_factor(step: Words, out: Words, x: Words, levels: Words, work: int, labels: int) -> int:
    """The variant settles the levels."""
    if x[KIND] & (MATRIX | codes.ROW_NAMES) or (x[KIND] & FACTOR and step[COUNT] > 1):
        return DECLINED
    trouble = resize(out, x[SIZE], x[SIZE])
    if trouble:
        return trouble
    if x[KIND] & FACTOR:
        recycle(elements(out), x[SIZE], elements(x), x[SIZE])
        return 0
    if step[COUNT] > 1 and not levels[KIND] & codes.NOTHING:
        return _by_given_levels(out, x, levels)
    return _by_last_levels(out, x, work, labels) if x[KIND] & TEXT else _by_small_numbers(out, x, work)


@kernel
def _tally_numbers(out: Words, x: Words, work: int) -> int:
    size, ordered, count = x[SIZE], floats_at(work), 0
    trouble = resize(out, size, size) if size <= _LONGEST_TALLY and not x[KIND] & TEXT else DECLINED
    if trouble:
        return trouble
    recycle(ordered, size, elements(x), size)
    if not sort(ordered, size):
        return DECLINED
    for i in range(size):
        if not (is_whole(ordered[i]) and abs(ordered[i]) < 1e15):  # others may share a label
            return DECLINED
        if not i or ordered[i] != ordered[i - 1]:
            elements(out)[count], count = 0.0, count + 1
        elements(out)[count - 1] += 1.0
    return resize(out, count, count)


@kernel
def _tally_levels(out: Words, a: Words, b: Words, is_two_way: bool, labels: int) -> int:
    rows, columns = _level_count(a, labels), _level_count(b, labels) if is_two_way else 1
    trouble = resize(out, rows * columns, rows)
    if trouble:
        return trouble
    for cell in range(rows * columns):
        elements(out)[cell] = 0.0
    for i in range(a[SIZE]):
        elements(out)[int(elements(a)[i]) - 1 + is_two_way * rows * (int(elements(b)[i]) - 1)] += 1.0
    return 0


@kernel
def _members(out: Words, start: int, x: Words, factor: Words, level: int) -> int:
    """Copy the elements that are in a level, and give their count."""
    end = start
    for i in range(x[SIZE]):
        if elements(factor)[i] == level:
            elements(out)[end], end = elements(x)[i], end + 1
    return end - start


@kernel
def _split(out: Words, x: Words, factor: Words, labels: int) -> int:
    """The variant tells which groups have no element or only one, as that is part of their kind."""
    count, start, variant = _level_count(factor, labels), 0, 0
    size = x[SIZE] + 2 * count
    trouble = DECLINED if x[KIND] & codes.ROW_NAMES or count > codes.MOST_ITEMS else resize(out, size, size)
    if trouble:
        return trouble
    for level in range(1, count + 1):
        members = _members(out, start + 2, x, factor, level)
        elements(out)[start] = elements(out)[start + 1] = members
        start, variant = start + 2 + members, mixed(variant, min(members, 2))
    return variant


@kernel
def _runs(out: Words, x: Words) -> int:
    """`rle`: a record of the lengths, and one of the values. The variant says whether they are single."""
    size, values, count = x[SIZE], elements(x), 1
    if x[KIND] & (FACTOR | MATRIX | codes.ROW_NAMES) or traits_of(x) & (codes.NAN | codes.MINUS_ZERO):
        return DECLINED
    for i in range(1, size):
        count += values[i] != values[i - 1]
    trouble = resize(out, 2 * count + 4, 2 * count + 4)
    if trouble:
        return trouble
    records, run, start = elements(out), 0, 0
    records[0] = records[1] = records[count + 2] = records[count + 3] = count
    for end in range(1, size + 1):
        if end == size or values[end] != values[start]:
            records[2 + run], records[count + 4 + run] = end - start, values[end - 1]
            run, start = run + 1, end
    return int(count == 1)


@kernel
def calculate(code: int, step: Words, out: Words, a: Words, b: Words, work: int, labels: int) -> int:
    if not a[SIZE]:
        return DECLINED
    if code == codes.RUNS:
        return _runs(out, a)
    if code == codes.AS_FACTOR:
        return _as_factor(step, out, a, b, work, labels)
    if code == codes.TALLY and step[COUNT] == 1 and not a[KIND] & FACTOR:
        return _tally_numbers(out, a, work)
    if not b[KIND] & FACTOR or a[SIZE] != b[SIZE]:  # with one operand, `b` is `a`
        return DECLINED
    if code == codes.LEVEL_COUNT:
        return put(out, float(_level_count(a, labels)))
    if code == codes.TALLY:
        return _tally_levels(out, a, b, step[COUNT] == 2, labels) if a[KIND] & FACTOR else DECLINED
    if a[KIND] & (FACTOR | MATRIX):
        return DECLINED
    if code == codes.SPLIT:
        return _split(out, a, b, labels)
    trouble = resize(out, a[SIZE], a[SIZE])
    if trouble:
        return trouble
    count = _members(out, 0, a, b, count_in(operand(step, 2)))
    return resize(out, count, count) if count else DECLINED

"""Short lists, and the results of `sapply` and its kin. `codes.py` says how their records lie."""

from typing import Any

from rstyle.engine.compiler.memory import floats_at, words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DECLINED, KIND, LIST, OPAQUE, OPTION, ROWS, SCALAR, SIZE, TEXT, TURNS
from rstyle.jit.machine.elementwise import transpose
from rstyle.jit.machine.registers import (
    Words,
    count_in,
    elements,
    mixed,
    operand,
    place_of_label,
    put,
    resize,
    total_size,
)
from rstyle.jit.machine.subscripts import one_place

_MOST_KINDS = 8  # among the results that are joined


@kernel
def _copy(target: Any, at: int, source: Any, start: int, end: int) -> int:
    for i in range(end - start):
        target[at + i] = source[start + i]
    return at + end - start


@kernel
def _add_record(target: Any, at: int, item: Words) -> int:
    target[at], target[at + 1] = item[SIZE], item[ROWS]
    return _copy(target, at + 2, elements(item), 0, item[SIZE])


@inline_kernel
def _header(x: Words) -> int:
    """How many numbers come before an item's elements. The last two are its size and rows."""
    return 3 if x[KIND] & TURNS else 2


@kernel
def _start_of(x: Words, position: int) -> int:
    """Where an item's record begins. Past the last item, that is the list's size."""
    start, header = 0, _header(x)
    while position and start < x[SIZE]:
        start, position = start + header + int(elements(x)[start + header - 2]), position - 1
    return start


@kernel
def _item_count(x: Words) -> int:
    count, start, header = 0, 0, _header(x)
    while start < x[SIZE]:
        count, start = count + 1, start + header + int(elements(x)[start + header - 2])
    return count


@kernel
def _position_in(x: Words, key: Words, origin: int, labels: int) -> int:
    """Of the item with a name or number, or -1."""
    if key[KIND] & (SCALAR | TEXT) == SCALAR | TEXT:
        return place_of_label(x, 0, _item_count(x), elements(key)[0], labels)
    is_number = key[KIND] & (SCALAR | codes.LOGICAL) == SCALAR and count_in(key) >= origin
    return count_in(key) - origin if is_number and _start_of(x, count_in(key) - origin) < x[SIZE] else -1


@kernel
def _field(code: int, step: Words, out: Words, x: Words, key: Words, labels: int) -> int:
    """Read or replace an item. The variant is its kind, or its position if that settles the kind."""
    if not x[KIND] & (LIST | TURNS):
        place = one_place(step, 1, x) if code == codes.FIELD and not x[KIND] & OPAQUE else -1
        return put(out, elements(x)[place]) if place >= 0 else DECLINED
    position = _position_in(x, key, step[OPTION] & codes.AS_IN_R if code == codes.GET else 1, labels)
    if position < 0:
        return DECLINED
    start, end, records, header = _start_of(x, position), _start_of(x, position + 1), elements(x), _header(x)
    if code != codes.WITH_FIELD:
        variant = int(records[start]) if x[KIND] & TURNS else position
        if x[KIND] & TURNS and variant & (codes.FOREIGN | TURNS):
            return DECLINED
        trouble = resize(out, end - start - header, int(records[start + header - 1]))
        if not trouble:
            _copy(elements(out), 0, records, start + header, end)
        return trouble if trouble else variant
    new = operand(step, 2)
    size = x[SIZE] - (end - start) + 2 + new[SIZE]
    trouble = DECLINED if new[KIND] & OPAQUE or x[KIND] & TURNS else resize(out, size, size)
    if not trouble:
        _copy(elements(out), 0, records, 0, start)
        _copy(elements(out), _add_record(elements(out), start, new), records, end, x[SIZE])
    return trouble if trouble else position


@kernel
def _replace_item(step: Words, x: Words, new: Words, work: int, labels: int) -> int:
    """R's `x[[i]] <- new`, in place. The variant is the position, shifted past `APPENDED`."""
    is_one_item = step[COUNT] == 3 and step[OPTION] != codes.AS_IN_R
    if not is_one_item or x[KIND] & TURNS or new[KIND] & OPAQUE or not new[SIZE]:
        return DECLINED
    position = _position_in(x, operand(step, 2), step[OPTION] & codes.AS_IN_R, labels)
    if position < 0:
        return DECLINED
    start, end, old_size = _start_of(x, position), _start_of(x, position + 1), x[SIZE]
    size = old_size - (end - start) + 2 + new[SIZE]
    trouble = resize(x, size, size)
    if trouble:
        return trouble
    moved = 0 if size == old_size else _copy(floats_at(work), 0, elements(x), end, old_size)
    _copy(elements(x), _add_record(elements(x), start, new), floats_at(work), 0, moved)
    return codes.APPENDED + 1 + position


@kernel
def _make_list(step: Words, out: Words) -> int:
    size, at = total_size(step) + 2 * step[COUNT], 0
    trouble = resize(out, size, size)
    if not trouble:
        for position in range(step[COUNT]):
            at = _add_record(elements(out), at, operand(step, position))
    return trouble


@kernel
def _survey(results: Words, work: int) -> tuple[int, int, int]:
    """A hash of the set of the results' kinds; the flags that any of them has; and those that all have."""
    met, count, start, summary, some, every = words_at(work), 0, 0, 0, 0, -1
    while start < results[SIZE]:
        kind, place = int(elements(results)[start]), 0
        while place < count and met[place] != kind:
            place += 1
        if place == _MOST_KINDS:
            return 0, OPAQUE, 0
        if place == count:
            met[count], count = kind, count + 1
            summary, some, every = summary ^ mixed(0, kind), some | kind, every & kind
        start += 3 + int(elements(results)[start + 1])
    return summary, some, every


@kernel
def _is_ragged(results: Words) -> bool:
    """Whether the results differ in size."""
    size, start = int(elements(results)[1]), 0
    while start < results[SIZE] and elements(results)[start + 1] == size:
        start += 3 + size
    return bool(start < results[SIZE])


@kernel
def are_ragged_vectors(results: Words, work: int) -> bool:
    """The size of a list or an object is not its length, so those are not judged."""
    return _is_ragged(results) and not _survey(results, work)[1] & (OPAQUE | codes.EVERYTHING)


@kernel
def _end_to_end(target: Any, results: Words) -> int:
    start, done, records = 0, 0, elements(results)
    while start < results[SIZE]:
        end = start + 3 + int(records[start + 1])
        start, done = end, _copy(target, done, records, start + 3, end)
    return done


@kernel
def _join(code: int, step: Words, out: Words, results: Words, work: int) -> int:
    """The results end to end, or if they are alike as columns or rows. The variant tells their kinds."""
    (variant, some, every), count = _survey(results, work), _item_count(results)
    total, size = results[SIZE] - 3 * count, int(elements(results)[1])
    if some & (OPAQUE | codes.EVERYTHING) or (some ^ every) & TEXT or not total:
        return DECLINED
    if code != codes.UNLIST:
        if some & codes.MATRIX or (some != every and not every & SCALAR) or _is_ragged(results):
            return DECLINED
        if step[OPTION] & codes.TO_LENGTH and operand(step, 1)[SIZE] != size:
            return DECLINED
    by_rows = step[OPTION] & codes.ACROSS
    trouble = resize(out, total, total if code == codes.UNLIST else count if by_rows else size)
    if trouble:
        return trouble
    _end_to_end(floats_at(work) if by_rows else elements(out), results)
    if by_rows:
        transpose(elements(out), floats_at(work), size, count)
    return variant ^ (count > 1)


@kernel
def operate(code: int, step: Words, out: Words, a: Words, b: Words, work: int, labels: int) -> int:
    if code >= codes.SIMPLIFY:
        return _join(code, step, out, a, work) if a[KIND] & TURNS else DECLINED
    if code == codes.SET:
        return _replace_item(step, a, b, work, labels)
    if code == codes.LENGTH:
        return put(out, float(_item_count(a)))
    if code == codes.GET and (
        step[COUNT] != 2 or step[OPTION] & (codes.AS_IN_R | codes.ITEM) == codes.AS_IN_R
    ):
        return DECLINED
    return _make_list(step, out) if code == codes.MAKE_LIST else _field(code, step, out, a, b, labels)

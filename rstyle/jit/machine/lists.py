"""Short lists, and the results of `sapply` and its kin. `codes.py` says how their records lie."""

from typing import Any

from rstyle.engine.kernel import kernel
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DECLINED, KIND, LIST, OPAQUE, ROWS, SCALAR, SIZE, TEXT
from rstyle.jit.machine.registers import (
    Words,
    count_in,
    elements,
    operand,
    place_of_label,
    put,
    resize,
    total_size,
)
from rstyle.jit.machine.subscripts import one_place


@kernel
def _copy(target: Any, at: int, source: Any, start: int, end: int) -> int:
    for i in range(end - start):
        target[at + i] = source[start + i]
    return at + end - start


@kernel
def _add_record(target: Any, at: int, item: Words) -> int:
    target[at], target[at + 1] = item[SIZE], item[ROWS]
    return _copy(target, at + 2, elements(item), 0, item[SIZE])


@kernel
def _start_of(x: Words, position: int) -> int:
    """Where an item's record begins. Past the last item, that is the list's size."""
    start = 0
    for _ in range(position):
        if start < x[SIZE]:
            start += 2 + int(elements(x)[start])
    return start


@kernel
def _position_in(x: Words, key: Words, labels: int) -> int:
    """Of the item with a name or number, or -1."""
    count = 0
    while _start_of(x, count) < x[SIZE]:
        count += 1
    if key[KIND] & (SCALAR | TEXT) == SCALAR | TEXT:
        return place_of_label(x, 0, count, elements(key)[0], labels)
    return count_in(key) - 1 if key[KIND] & SCALAR and 1 <= count_in(key) <= count else -1


@kernel
def _field(code: int, step: Words, out: Words, x: Words, key: Words, labels: int) -> int:
    """Read or replace an item. The variant is its position, which settles its kind."""
    if not x[KIND] & LIST:
        place = one_place(step, 1, x) if code == codes.FIELD and not x[KIND] & OPAQUE else -1
        return put(out, elements(x)[place]) if place >= 0 else DECLINED
    position = _position_in(x, key, labels)
    if position < 0:
        return DECLINED
    start, end, records = _start_of(x, position), _start_of(x, position + 1), elements(x)
    if code == codes.FIELD:
        trouble = resize(out, end - start - 2, int(records[start + 1]))
        if not trouble:
            _copy(elements(out), 0, records, start + 2, end)
        return trouble if trouble else position
    new = operand(step, 2)
    size = x[SIZE] - (end - start) + 2 + new[SIZE]
    trouble = DECLINED if new[KIND] & OPAQUE else resize(out, size, size)
    if not trouble:
        _copy(elements(out), 0, records, 0, start)
        _copy(elements(out), _add_record(elements(out), start, new), records, end, x[SIZE])
    return trouble if trouble else position


@kernel
def _make_list(step: Words, out: Words) -> int:
    size, at = total_size(step) + 2 * step[COUNT], 0
    trouble = resize(out, size, size)
    if not trouble:
        for position in range(step[COUNT]):
            at = _add_record(elements(out), at, operand(step, position))
    return trouble


@kernel
def _simplify(out: Words, results: Words) -> int:
    """Results of one kind and size, side by side. The variant is that kind."""
    records = elements(results)
    kind, size = int(records[0]), int(records[1])
    count = results[SIZE] // (3 + size)
    if kind & (OPAQUE | codes.MATRIX | codes.SINGLE) or not size or count * (3 + size) != results[SIZE]:
        return DECLINED
    trouble = resize(out, count * size, size)
    if trouble:
        return trouble
    for turn in range(count):
        start = turn * (3 + size)
        if records[start] != kind or records[start + 1] != size:
            return DECLINED
        _copy(elements(out), turn * size, records, start + 3, start + 3 + size)
    return kind


@kernel
def operate(code: int, step: Words, out: Words, a: Words, b: Words, labels: int) -> int:
    if code == codes.SIMPLIFY:
        return _simplify(out, a) if a[KIND] & codes.TURNS else DECLINED
    return _make_list(step, out) if code == codes.MAKE_LIST else _field(code, step, out, a, b, labels)

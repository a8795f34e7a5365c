"""The d, p, q and r functions, on the compiled loops that the interpreter calls too, and `sample`."""

from rstyle.engine.compiler.memory import call_address, scratch, words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.vectorised import MADE_NAN, NO_LIMIT
from rstyle.jit.auto.codes import (
    COUNT,
    DATA,
    DECLINED,
    KIND,
    LOGICAL,
    LOOP,
    MATRIX,
    NOTHING,
    ONLY_SINGLE,
    OPTION,
    ROW_NAMES,
    SCALAR,
    SIZE,
    STOPPED,
)
from rstyle.jit.machine.registers import (
    Words,
    as_array,
    count_in,
    elements,
    operand,
    resize,
    resize_as_widest,
)
from rstyle.rng.samplers.index import index_mask, prefers_retrying, uniform_index, uniform_positions
from rstyle.rng.samplers.weighted import weighted_positions


@inline_kernel
def _describe(columns: int, step: Words, first: int, end: int, size: int) -> bool:
    """Write operands as `vectorised.Columns`, if none needs recycling."""
    table = words_at(columns)
    for position in range(first, end):
        x = operand(step, position)
        if x[SIZE] != 1 and x[SIZE] != size:
            return False
        table[2 * (position - first)], table[2 * (position - first) + 1] = x[DATA], x[SIZE] > 1
    return True


@kernel
def formula(step: Words, out: Words) -> int:
    """The option says how many of the operands are numbers. The rest are flags."""
    count, columns, flags = step[OPTION], scratch(), 0
    for position in range(count, step[COUNT]):
        flag = count_in(operand(step, position))
        if flag < 0:
            return DECLINED
        flags |= (flag > 0) << (position - count)
    trouble = resize_as_widest(out, step, count)
    if trouble:
        return trouble
    if not _describe(columns, step, 0, count, out[SIZE]):
        return DECLINED
    return DECLINED if call_address(step[LOOP], (columns, flags, 0, out[DATA], 0, out[SIZE])) else 0


@kernel
def draw(step: Words, out: Words, stream: int) -> int:
    size, columns = count_in(operand(step, 0)), scratch()
    if size < 0 or not _describe(columns, step, 1, step[COUNT], size):
        return DECLINED
    trouble = resize(out, size, size)
    if trouble or not size:
        return trouble
    return (
        STOPPED if call_address(step[LOOP], (columns, stream, NO_LIMIT, out[DATA], 0, size)) & MADE_NAN else 0
    )


@kernel
def sample(step: Words, out: Words, stream_address: int, forgets: int) -> int:
    x, wanted, replace, prob = (
        operand(step, 0),
        operand(step, 1),
        count_in(operand(step, 2)),
        operand(step, 3),
    )
    n = count_in(x) if x[KIND] & (SCALAR | LOGICAL) == SCALAR else x[SIZE] if x[SIZE] > 1 else 0
    if step[OPTION] & ONLY_SINGLE and not x[KIND] & SCALAR:
        return DECLINED
    size = n if wanted[KIND] & NOTHING else count_in(wanted)
    if not 1 <= n < 2**31 or size < 1 or replace < 0 or x[KIND] & MATRIX:
        return DECLINED
    if x[KIND] & ROW_NAMES and not forgets:
        return DECLINED
    if not prob[KIND] & NOTHING and prob[SIZE] != n:
        return DECLINED
    trouble = resize(out, size, size)
    if trouble:
        return trouble
    stream, result = words_at(stream_address), elements(out)
    if prob[KIND] & NOTHING and (replace or size == 1):
        mask = index_mask(n)
        for i in range(size):
            result[i] = uniform_index(stream, n, mask)
    else:
        try:
            if prob[KIND] & NOTHING:
                positions = uniform_positions(stream, n, size, size < 0, prefers_retrying(n, size))
            else:
                positions = weighted_positions(stream, as_array(prob), size, replace > 0)
        except Exception:
            return STOPPED
        for i in range(size):
            result[i] = positions[i]
    for i in range(size):
        result[i] = result[i] + 1.0 if x[KIND] & SCALAR else elements(x)[int(result[i])]
    return 0

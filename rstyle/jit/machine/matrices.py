"""Binding and adding up rows and columns, and linear algebra by the interpreter's LAPACK routines."""

from rstyle.engine.compiler.memory import call_address, floats_at, scratch, words_at
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import inf
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import COUNT, DATA, DECLINED, KIND, LONGEST, MATRIX, OPTION, ROWS, SCALAR, SIZE
from rstyle.jit.machine.registers import Words, count_in, elements, operand, recycle, resize
from rstyle.special.extended import add_double, quotient

_WELL_CONDITIONED = 1e-12  # nearer to singular, Python decides
_LARGEST_ORDER = 200


@kernel
def _extent(x: Words, by_rows: int) -> int:
    """How long the rows or columns are that a vector or matrix supplies."""
    return (x[SIZE] // x[ROWS] if by_rows else x[ROWS]) if x[KIND] & MATRIX else x[SIZE]  # type: ignore[no-any-return]


@kernel
def bind(step: Words, out: Words) -> int:
    by_rows, extent, count = step[OPTION] & codes.ACROSS, 0, 0
    for position in range(step[COUNT]):
        extent = max(extent, _extent(operand(step, position), by_rows))
    for position in range(step[COUNT]):
        x = operand(step, position)
        if not extent or (_extent(x, by_rows) != extent and not x[KIND] & (SCALAR | codes.NOTHING)):
            return DECLINED
        count += 1 if x[KIND] & SCALAR else x[SIZE] // extent
    trouble = resize(out, count * extent, count if by_rows else extent)
    if trouble:
        return trouble
    result, done = elements(out), 0
    for position in range(step[COUNT]):
        x = operand(step, position)
        source, stride = elements(x), not x[KIND] & SCALAR
        lines = x[SIZE] // extent if stride else 1
        if by_rows:
            for j in range(extent):
                for i in range(lines):
                    result[j * count + done + i] = source[(j * lines + i) * stride]
        else:
            for i in range(lines * extent):
                result[done * extent + i] = source[i * stride]
        done += lines
    return 0


@kernel
def diagonal(out: Words, a: Words) -> int:
    """A matrix's diagonal, the matrix that has a vector as its diagonal, or the identity of an order."""
    is_order = a[KIND] & (SCALAR | codes.LOGICAL) == SCALAR
    n, x = min(count_in(a), LONGEST) if is_order else a[ROWS], elements(a)
    if a[KIND] & MATRIX:
        count = min(n, a[SIZE] // n)
        trouble = resize(out, count, count)
        for i in range(0 if trouble else count):
            elements(out)[i] = x[i * (n + 1)]
        return trouble
    trouble = resize(out, n * n, n) if n > 1 else DECLINED
    if not trouble:
        result = elements(out)
        for i in range(n * n):
            result[i] = 0.0
        for i in range(n):
            result[i * (n + 1)] = 1.0 if is_order else x[i]
    return trouble


@kernel
def _margins(step: Words, out: Words, a: Words) -> int:
    rows, columns = a[ROWS], a[SIZE] // a[ROWS]
    count, terms, down, along = (
        (rows, columns, 1, rows) if step[OPTION] & codes.ACROSS else (columns, rows, rows, 1)
    )
    trouble = resize(out, count, count)
    if trouble:
        return trouble
    for i in range(count):
        high = low = 0.0
        for j in range(terms):
            high, low = add_double(high, low, elements(a)[i * down + j * along])
        if not (high == 0.0 or 1e-200 < abs(high) < 1e200):
            return DECLINED
        elements(out)[i] = quotient(high, low, float(terms), 0.0)[0] if step[OPTION] & codes.AVERAGE else high
    return 0


@kernel
def _cholesky(step: Words, out: Words, a: Words) -> int:
    n, at = a[ROWS], scratch()
    words, result = words_at(at), elements(out)
    recycle(result, n * n, elements(a), n * n)
    words[0], words[1], words[2] = ord("U"), n, 0
    call_address(step[codes.LOOP], (at, at + 8, out[DATA], at + 8, at + 16, 1))  # dpotrf
    for j in range(n):
        for i in range(j + 1, n):
            result[j * n + i] = 0.0
    return DECLINED if words[2] else 0


@kernel
def _solve(step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    n, at, result, norm = a[ROWS], scratch(), elements(out), 0.0
    words, spare = words_at(at), work + 8 * LONGEST
    recycle(floats_at(work), n * n, elements(a), n * n)
    for i in range(out[SIZE]):
        result[i] = elements(b)[i] if step[COUNT] == 2 else 1.0 * (i % (n + 1) == 0)
    for j in range(n):
        column = 0.0
        for i in range(n):
            column += abs(elements(a)[j * n + i])
        if not column < inf:
            return DECLINED
        norm = max(norm, column)
    words[0], words[1], words[2], words[3], floats_at(at)[4] = ord("1"), n, out[SIZE] // n, 0, norm
    order, failure = at + 8, at + 24
    call_address(step[codes.LOOP], (order, at + 16, work, order, spare, out[DATA], order, failure))  # dgesv
    if words[3]:
        return DECLINED
    arguments = (at, order, work, order, at + 32, at + 40, spare, spare + 8 * LONGEST, failure, 1)
    call_address(step[codes.LOOP_DATA], arguments)  # dgecon
    return 0 if floats_at(at)[5] > _WELL_CONDITIONED else DECLINED


@kernel
def calculate(code: int, step: Words, out: Words, a: Words, b: Words, work: int) -> int:
    if not a[KIND] & MATRIX or a[SIZE] > LONGEST:
        return DECLINED
    if code == codes.MARGINS:
        return _margins(step, out, a)
    n = a[ROWS]
    if a[SIZE] != n * n or n > _LARGEST_ORDER or b[ROWS] != n:  # with one operand, `b` is `a`
        return DECLINED
    trouble = resize(out, b[SIZE], n)
    if trouble:
        return trouble
    return _solve(step, out, a, b, work) if code == codes.SOLVE else _cholesky(step, out, a)

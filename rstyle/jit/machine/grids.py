"""What goes by the row and column of each cell: `dim`, `row`, `col`, the triangles, `outer` and `diag<-`."""

from rstyle.engine.kernel import kernel
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DECLINED, KIND, MATRIX, OPTION, ROWS, SIZE
from rstyle.jit.machine.elementwise import of_pair
from rstyle.jit.machine.registers import Words, elements, recycle, resize


@kernel
def _outer(step: Words, out: Words, a: Words, b: Words) -> int:
    rows, columns, code = a[SIZE], b[SIZE], step[OPTION] >> codes.OPTION_BITS
    if (a[KIND] | b[KIND]) & MATRIX or not (rows and columns):
        return DECLINED
    trouble = resize(out, rows * columns, rows)
    if trouble:
        return trouble
    result, x, is_swapped = elements(out), elements(a), step[OPTION] & codes.ACROSS
    for j in range(columns):
        y = elements(b)[j]
        for i in range(rows):
            result[j * rows + i] = of_pair(code, y, x[i]) if is_swapped else of_pair(code, x[i], y)
    return 0


@kernel
def _with_diagonal(out: Words, a: Words, new: Words) -> int:
    count = min(a[ROWS], a[SIZE] // a[ROWS])
    if new[SIZE] != 1 and new[SIZE] != count:
        return DECLINED
    recycle(elements(out), a[SIZE], elements(a), a[SIZE])
    for i in range(count):
        elements(out)[i * (a[ROWS] + 1)] = elements(new)[i * (new[SIZE] > 1)]
    return 0


@kernel
def calculate(code: int, step: Words, out: Words, a: Words, b: Words) -> int:
    if code == codes.OUTER:
        return _outer(step, out, a, b)
    if not a[KIND] & MATRIX:
        return DECLINED
    rows, columns = a[ROWS], a[SIZE] // a[ROWS]
    if code == codes.DIMENSIONS:
        elements(out)[0], elements(out)[1] = rows, columns
        return resize(out, 2, 2)
    trouble = resize(out, a[SIZE], rows)
    if trouble:
        return trouble
    if code == codes.WITH_DIAGONAL:
        return _with_diagonal(out, a, b)
    result, is_across = elements(out), step[OPTION] & codes.ACROSS
    least_gap = 0 if step[OPTION] & codes.WITH_EDGE else 1
    for j in range(columns):
        for i in range(rows):
            own, other = (j, i) if is_across else (i, j)
            result[j * rows + i] = (
                own + 1.0 if code == codes.ROW_NUMBERS else 1.0 * (own - other >= least_gap)
            )
    return 0

"""Ranks and quantiles of a short vector."""

from typing import Any

from rstyle.engine.compiler.memory import floats_at
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import floor
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DECLINED, KIND, SIZE
from rstyle.jit.machine.registers import Words, elements, fingerprint, recycle, resize
from rstyle.jit.machine.summaries import LONGEST_SORT, sort


@kernel
def _ranks(out: Words, a: Words, ordered: Any) -> int:
    """Ties get their average. The variant says whether there are any."""
    size, has_ties = a[SIZE], False
    for i in range(size):
        x, first, end = elements(a)[i], 0, size
        while first < end:
            middle = (first + end) // 2
            first, end = (middle + 1, end) if ordered[middle] < x else (first, middle)
        while end < size and ordered[end] == x:
            end += 1
        elements(out)[i] = (first + 1 + end) / 2
        has_ties |= end - first > 1
    return int(has_ties)


@kernel
def _quantiles(out: Words, probs: Words, ordered: Any, size: int) -> int:
    """The twin of `quantiles.quantiles_of` for type 7. The probabilities settle the names."""
    for i in range(probs[SIZE]):
        if not 0.0 <= elements(probs)[i] <= 1.0:
            return DECLINED
        place = 1.0 + elements(probs)[i] * (size - 1)
        rank, weight = int(place), place - floor(place)
        lower, upper = ordered[rank - 1], ordered[min(rank, size - 1)]
        is_between = weight != 0.0 and lower != upper
        elements(out)[i] = (1.0 - weight) * lower + weight * upper if is_between else lower
    return fingerprint(probs)


@kernel
def calculate(code: int, out: Words, a: Words, b: Words, work: int) -> int:
    size, ordered = a[SIZE], floats_at(work)
    if not 0 < size <= LONGEST_SORT or not b[SIZE] or b[KIND] & codes.MATRIX:  # with one operand, `b` is `a`
        return DECLINED
    trouble = resize(out, b[SIZE], b[SIZE])
    if trouble:
        return trouble
    recycle(ordered, size, elements(a), size)
    if not sort(ordered, size):
        return DECLINED
    return _ranks(out, a, ordered) if code == codes.RANK else _quantiles(out, b, ordered, size)

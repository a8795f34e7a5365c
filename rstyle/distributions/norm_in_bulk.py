"""`pnorm` and `qnorm` of long vectors, in passes. They give the same bits as the scalar kernels.

The processor can work on several elements at once only in a loop that calls nothing. So the arithmetic
has passes to itself, and the exponentials or logarithms have another.
"""

import functools
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import inf, nan
from rstyle.engine.threads import map_chunks
from rstyle.special.normal import central_deviate, is_central, plain_probability, rough_gaussian, wichura
from rstyle.values.coerce import Floats

_CHUNK = 1 << 15


@inline_kernel
def _law_at(i: int, means: Floats, sds: Floats) -> tuple[float, float]:
    """The mean and sd of an element. The sd is NaN unless both are finite and it is positive."""
    mean, sd = means[i] if len(means) > 1 else means[0], sds[i] if len(sds) > 1 else sds[0]
    return mean, sd if abs(mean) < inf and 0.0 < sd < inf else nan


@inline_kernel
def _score_at(i: int, qs: Floats, means: Floats, sds: Floats) -> float:
    mean, sd = _law_at(i, means, sds)
    return float(qs[i] - mean) / sd


@kernel
def _probabilities(out: Floats, qs: Floats, means: Floats, sds: Floats, lower_tail: bool) -> bool:
    for i in range(len(out)):
        out[i] = _score_at(i, qs, means, sds)
    for i in range(len(out)):
        out[i] = rough_gaussian(out[i])
    is_ordinary = True
    for i in range(len(out)):
        z = _score_at(i, qs, means, sds)
        is_ordinary &= z == z
        out[i] = plain_probability(z if lower_tail else -z, out[i])
    return is_ordinary


@kernel
def _quantiles(out: Floats, ps: Floats, means: Floats, sds: Floats, lower_tail: bool) -> bool:
    for i in range(len(out)):
        out[i] = central_deviate(ps[i] if is_central(ps[i]) else 0.5)
    for i in range(len(out)):
        if not is_central(ps[i]):
            if not 0.0 < ps[i] < 1.0:
                return False
            out[i] = wichura(ps[i])
    is_ordinary = True
    for i in range(len(out)):
        mean, sd = _law_at(i, means, sds)
        is_ordinary &= sd == sd
        out[i] = mean + sd * (out[i] if lower_tail else 0.0 - out[i])
    return is_ordinary


def _in_chunks(
    routine: Routine, x: Floats, means: Floats, sds: Floats, lower_tail: bool, log_p: bool
) -> Floats | None:
    """The answers, or None if the call needs the general rules. A routine says so by giving False."""
    if log_p or not {means.size, sds.size} <= {1, x.size}:
        return None
    out = np.empty(x.size)

    def fill(start: int, stop: int) -> Any:
        operands = [a[start:stop] if a.size > 1 else a for a in (x, means, sds)]
        return routine.run(20 * x.size, out[start:stop], *operands, lower_tail)

    return out if all(map_chunks(fill, x.size, _CHUNK)) else None


many_probabilities = functools.partial(_in_chunks, Routine(_probabilities))
many_quantiles = functools.partial(_in_chunks, Routine(_quantiles))

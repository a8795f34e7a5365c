"""`pnorm` and `qnorm` of long vectors, in two passes. They give the same bits as the scalar kernels.

The processor can work on several elements at once only in a loop that calls nothing. So the arithmetic
has one pass to itself, and the exponentials or logarithms have the other.
"""

import functools

import numpy as np

from rstyle.engine.coerce import Floats
from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import inf
from rstyle.engine.threads import map_chunks
from rstyle.special.normal import central_deviate, is_central, plain_probability, rough_gaussian, wichura

_CHUNK = 1 << 15


@kernel
def _probabilities(out: Floats, qs: Floats, mean: float, sd: float, lower_tail: bool) -> bool:
    is_ordinary = True
    for i in range(len(out)):
        out[i] = rough_gaussian((qs[i] - mean) / sd)
    for i in range(len(out)):
        z = (qs[i] - mean) / sd
        is_ordinary &= z == z
        out[i] = plain_probability(z if lower_tail else -z, out[i])
    return is_ordinary


@kernel
def _quantiles(out: Floats, ps: Floats, mean: float, sd: float, lower_tail: bool) -> bool:
    for i in range(len(out)):
        z = central_deviate(ps[i] if is_central(ps[i]) else 0.5)
        out[i] = mean + sd * (z if lower_tail else 0.0 - z)
    for i in range(len(out)):
        if not is_central(ps[i]):
            if not 0.0 < ps[i] < 1.0:
                return False
            z = wichura(ps[i])
            out[i] = mean + sd * (z if lower_tail else 0.0 - z)
    return True


def _in_chunks(
    routine: Routine, x: Floats, means: Floats, sds: Floats, lower_tail: bool, log_p: bool
) -> Floats | None:
    """The answers, or None if the call needs the general rules. A routine says so by giving False."""
    if log_p or means.size > 1 or sds.size > 1 or not (abs(means[0]) < inf and 0.0 < sds[0] < inf):
        return None
    out, rest = np.empty(x.size), (means.item(), sds.item(), lower_tail)
    answered = map_chunks(lambda a, b: routine.run(20 * x.size, out[a:b], x[a:b], *rest), x.size, _CHUNK)
    return out if all(answered) else None


many_probabilities = functools.partial(_in_chunks, Routine(_probabilities))
many_quantiles = functools.partial(_in_chunks, Routine(_quantiles))

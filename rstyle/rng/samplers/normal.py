"""Normal draws by inversion, R's default, and the parts of one that rejection samplers take separately."""

from rstyle.engine.kernel import inline_kernel
from rstyle.rng.stream import BLOCK, NEXT, Stream, uniform
from rstyle.special.normal import wichura

_CELLS = 2.0**27


@inline_kernel
def standard_normal(stream: Stream) -> float:
    return wichura(fine_uniform(stream))


@inline_kernel
def fine_uniform(stream: Stream) -> float:
    """One uniform has too few bits for the tails, so the first picks a cell and the second a point in it."""
    cell = int(_CELLS * uniform(stream))
    return (cell + uniform(stream)) / _CELLS


@inline_kernel
def uniform_if(stream: Stream, is_wanted: bool) -> float:
    """The next uniform if it is wanted; otherwise any number, and the stream stays as it is.

    It reads and puts back, because a branch on a coin toss costs the processor more than a whole draw.
    """
    if stream[NEXT] >= BLOCK and not is_wanted:  # do not start a block for nothing
        return 0.5
    u = uniform(stream)
    stream[NEXT] += is_wanted - 1
    return u

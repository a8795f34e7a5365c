"""Normal draws by inversion, R's default."""

from rstyle.engine.kernel import kernel
from rstyle.rng.stream import Stream, uniform
from rstyle.special.normal import wichura

_CELLS = 2.0**27


@kernel
def standard_normal(stream: Stream) -> float:
    """One uniform has too few bits for the tails, so the first picks a cell and the second a point in it."""
    cell = int(_CELLS * uniform(stream))
    return wichura((cell + uniform(stream)) / _CELLS)

"""What counts as a whole number, with R's allowance for rounding error in the argument."""

from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import floor, inf, rint

_SLACK = 1e-7


@inline_kernel
def is_fractional(x: float) -> bool:
    return abs(x - rint(x)) > 1e-9 * max(1.0, abs(x))


NON_INTEGER = (is_fractional, "non-integer x = {:f}")
"""The `caution` of a discrete density."""


@inline_kernel
def is_count(x: float) -> bool:
    return 0.0 <= x < inf and not is_fractional(x)


@inline_kernel
def count_at_most(q: float) -> float:
    """The greatest count that a distribution function at q includes, or -1."""
    return floor(q + _SLACK) if q >= 0.0 else -1.0


@inline_kernel
def whole_at_most(q: float) -> float:
    """`count_at_most`, for the families in which R extends the allowance to just below 0."""
    return floor(q + _SLACK)

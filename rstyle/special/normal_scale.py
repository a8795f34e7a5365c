"""The estimate S of a standard deviation, with df S^2 chi-squared: the divisor in t and Tukey's range."""

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import expm1, log, pi
from rstyle.special.log_gamma import stirling_error
from rstyle.special.logs import log1pmx


@kernel
def log_scale_peak(shape: float) -> float:
    """The logarithm of the density of log S at its peak, 0. The shape is df / 2."""
    return 0.5 * (log(shape) + log(2.0 / pi)) - stirling_error(shape)


@kernel
def log_scale_fall(log_s: float, shape: float) -> float:
    """How far the logarithm of that density has fallen at log_s."""
    excess = expm1(2.0 * log_s)
    return shape * (-log1pmx(excess) if abs(log_s) < 0.01 else excess - 2.0 * log_s)

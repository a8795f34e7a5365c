"""Noncentral chi-squared draws, as a Poisson mixture of central ones."""

from rstyle.engine.kernel import kernel
from rstyle.rng.samplers.gamma import chisq_or_log, gamma_setup, standard_gamma
from rstyle.rng.samplers.poisson import poisson_draw, poisson_setup
from rstyle.rng.stream import Stream


@kernel
def _noncentral_part(stream: Stream, ncp: float) -> float:
    pairs = poisson_draw(stream, poisson_setup(0.5 * ncp))
    return 2.0 * standard_gamma(stream, gamma_setup(pairs))


@kernel
def noncentral_chisq_draw(stream: Stream, df: float, ncp: float) -> float:
    """One draw, for finite parameters that are not negative."""
    return _noncentral_part(stream, ncp) + 2.0 * standard_gamma(stream, gamma_setup(0.5 * df))


@kernel
def noncentral_chisq_or_log(stream: Stream, df: float, ncp: float) -> float:
    """The same draw, or its logarithm if it would underflow."""
    part = _noncentral_part(stream, ncp)
    central = chisq_or_log(stream, gamma_setup(0.5 * df))
    return part + max(central, 0.0) if part > 0.0 else central

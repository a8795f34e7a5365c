"""Noncentral chi-squared draws, as a Poisson mixture of central ones."""

from rstyle.engine.kernel import kernel
from rstyle.rng.samplers.gamma import gamma_setup, standard_gamma
from rstyle.rng.samplers.poisson import poisson_draw, poisson_setup
from rstyle.rng.stream import Stream


@kernel
def noncentral_chisq_draw(stream: Stream, df: float, ncp: float) -> float:
    """One draw, for finite parameters that are not negative."""
    pairs = poisson_draw(stream, poisson_setup(0.5 * ncp))
    noncentral_part = 2.0 * standard_gamma(stream, gamma_setup(pairs))
    return noncentral_part + 2.0 * standard_gamma(stream, gamma_setup(0.5 * df))

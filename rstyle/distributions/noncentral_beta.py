"""The noncentral beta law: beta with shapes shape1 + J and shape2, with J ~ Poisson(ncp / 2)."""

from rstyle.distributions.noncentral_chisq import normal_score
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, inf, log, log1p, sqrt
from rstyle.special.inversion import invert
from rstyle.special.mixture_terms import beta_front_term, beta_mixture, beta_term, odds_mixture
from rstyle.special.poisson_mixture import minor_tail, mixture_front
from rstyle.special.tails import (
    above_support,
    below_support,
    end_of_support,
    from_log_tail,
    is_interior,
    smaller_tail,
)


@kernel
def _valid(shape1: float, shape2: float, ncp: float) -> bool:
    return 0.0 < shape1 < inf and 0.0 < shape2 < inf and 0.0 <= ncp < inf


@kernel
def _log_density(x: float, a: float, b: float, mean: float) -> float:
    if 0.0 < x < 1.0:
        return mixture_front(beta_front_term, beta_mixture(x, a, b, mean)) - log(x) - log1p(-x)
    if x == 0.0 and a <= 1.0:
        return inf if a < 1.0 else log(b) - mean
    if x == 1.0 and b <= 1.0:
        return inf if b < 1.0 else log(a + mean)
    return -inf


@kernel
def _density(x: float, shape1: float, shape2: float, ncp: float, log: bool) -> float:
    value = _log_density(x, shape1, shape2, 0.5 * ncp)
    return value if log else exp(value)


@kernel
def _probability(q: float, shape1: float, shape2: float, ncp: float, lower_tail: bool, log_p: bool) -> float:
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    if q >= 1.0:
        return above_support(lower_tail, log_p)
    log_tail, is_lower, _, _ = minor_tail(beta_term, beta_mixture(q, shape1, shape2, 0.5 * ncp))
    return from_log_tail(log_tail, is_lower, lower_tail, log_p)


@kernel
def ratio_tail_at(
    ratio: float, parameters: tuple[float, float, float, float, float], want_lower: bool
) -> tuple[float, float, float]:
    """The law of odds / scale, as `invert` asks for it. With scale = a / b this is the F law."""
    a, b, mean, scale, log_scale = parameters
    mixture = odds_mixture(ratio * scale, log(ratio) + log_scale, a, b, mean)
    log_tail, is_lower, log_front, shape = minor_tail(beta_term, mixture)
    return from_log_tail(log_tail, is_lower, want_lower, True), log_front, shape * mixture.y - b * mixture.x


@kernel
def rough_ratio_quantile(z: float, a: float, b: float, mean: float) -> float:
    """A quantile of the odds divided by their typical size, (a + mean) / b.

    This is Paulson's quotient of two cube roots, after matching two moments of the numerator.
    """
    top, bottom = (1.0 + mean / (a + mean)) / (a + mean) / 9.0, 1.0 / b / 9.0
    if top > 0.5 or bottom > 0.5:
        return 1.0
    reach = 0.9 * ((1.0 - top) / sqrt(top + 1e-300) if z < 0.0 else (1.0 - bottom) / sqrt(bottom + 1e-300))
    z = min(max(z, -reach), reach)  # further out the quadratic has no positive root
    top_mean, bottom_mean = 1.0 - top, 1.0 - bottom
    spread = sqrt(abs(top_mean * top_mean * bottom + (bottom_mean * bottom_mean - z * z * bottom) * top))
    root = (top_mean * bottom_mean + z * spread) / max(bottom_mean * bottom_mean - z * z * bottom, 0.01)
    return min(max(root * root * root, 1e-10), 1e10)


@kernel
def _quantile(p: float, shape1: float, shape2: float, ncp: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, 1.0, lower_tail, log_p)
    a, b, mean = shape1, shape2, 0.5 * ncp
    log_target, is_lower = smaller_tail(p, lower_tail, log_p)
    start = rough_ratio_quantile(normal_score(log_target, is_lower), a, b, mean) * ((a + mean) / b)
    odds = invert(ratio_tail_at, (a, b, mean, 1.0, 0.0), log_target, is_lower, start)
    return odds / (1.0 + odds) if odds < 1.0 else 1.0 - 1.0 / (1.0 + odds)


dnbeta = Formula(_density, valid=_valid)
pnbeta = Formula(_probability, valid=_valid)
qnbeta = Formula(_quantile, valid=_valid)

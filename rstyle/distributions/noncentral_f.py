"""The noncentral F law: df1 F / df2 is the odds of a noncentral beta with shapes df1 / 2 and df2 / 2."""

from rstyle.distributions.noncentral_beta import ratio_tail_at, rough_ratio_quantile
from rstyle.distributions.noncentral_chisq import normal_score
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, inf, log
from rstyle.special.inversion import invert
from rstyle.special.mixture_terms import beta_front_term, beta_term, half, odds_mixture
from rstyle.special.poisson_mixture import minor_tail, mixture_front
from rstyle.special.tails import (
    above_support,
    below_support,
    end_of_support,
    from_log_tail,
    is_interior,
    smaller_tail,
)

ENDLESS_DF = 1e270
"""Degrees of freedom that no float can tell from infinity, short of tails whose logarithm is -1e250."""


@kernel
def _valid(df1: float, df2: float, ncp: float) -> bool:
    return df1 > 0.0 and df2 > 0.0 and min(df1, df2) < inf and 0.0 <= ncp < inf


@kernel
def _prepare(df1: float, df2: float, ncp: float) -> tuple[float, float, float, float, float]:
    a, b = half(min(df1, ENDLESS_DF)), half(min(df2, ENDLESS_DF))
    return a, b, 0.5 * ncp, a / b, log(a) - log(b)


@kernel
def _log_density(x: float, a: float, b: float, mean: float, scale: float, log_scale: float) -> float:
    if x == 0.0:
        return inf if a < 1.0 else -mean if a == 1.0 else -inf
    if x < 0.0 or x == inf:
        return -inf
    log_x = log(x)
    return mixture_front(beta_front_term, odds_mixture(x * scale, log_x + log_scale, a, b, mean)) - log_x


@kernel
def _density(x: float, a: float, b: float, mean: float, scale: float, log_scale: float, log: bool) -> float:
    value = _log_density(x, a, b, mean, scale, log_scale)
    return value if log else exp(value)


@kernel
def _probability(
    q: float, a: float, b: float, mean: float, scale: float, log_scale: float, lower_tail: bool, log_p: bool
) -> float:
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    if q == inf:
        return above_support(lower_tail, log_p)
    log_tail, is_lower, _, _ = minor_tail(beta_term, odds_mixture(q * scale, log(q) + log_scale, a, b, mean))
    return from_log_tail(log_tail, is_lower, lower_tail, log_p)


@kernel
def _quantile(
    p: float, a: float, b: float, mean: float, scale: float, log_scale: float, lower_tail: bool, log_p: bool
) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    log_target, is_lower = smaller_tail(p, lower_tail, log_p)
    start = rough_ratio_quantile(normal_score(log_target, is_lower), a, b, mean) * (1.0 + mean / a)
    return invert(ratio_tail_at, (a, b, mean, scale, log_scale), log_target, is_lower, start)


dnf = Formula(_density, valid=_valid, prepare=_prepare)
pnf = Formula(_probability, valid=_valid, prepare=_prepare)
qnf = Formula(_quantile, valid=_valid, prepare=_prepare)

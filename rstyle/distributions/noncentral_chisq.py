"""The noncentral chi-squared law: chi-squared on df + 2 J degrees of freedom, with J ~ Poisson(ncp / 2)."""

from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import exp, inf, log, sqrt
from rstyle.special.inversion import invert
from rstyle.special.logs import LOG_2
from rstyle.special.mixture_terms import gamma_front_term, gamma_mixture, gamma_term, half
from rstyle.special.normal import rough_deviate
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
def _valid(df: float, ncp: float) -> bool:
    return 0.0 <= df < inf and 0.0 <= ncp < inf


@kernel
def _halved(x: float) -> float:
    """x / 2, except that the least float is not rounded to zero."""
    return x if abs(x) == 5e-324 else 0.5 * x


@kernel
def _log_gamma_density(x: float, a: float, mean: float) -> float:
    """The log density of the noncentral gamma law, which is that of half a chi-squared."""
    if x == 0.0:
        return inf if a < 1.0 else -mean if a == 1.0 else -inf
    if x < 0.0 or x == inf:
        return -inf
    return mixture_front(gamma_front_term, gamma_mixture(x, a, mean)) - log(x)


@kernel
def _tail_at(x: float, parameters: tuple[float, float], want_lower: bool) -> tuple[float, float, float]:
    """The noncentral gamma law of shape a and Poisson mean, as `invert` asks for it."""
    a, mean = parameters
    log_tail, is_lower, log_front, shape = minor_tail(gamma_term, gamma_mixture(x, a, mean))
    return from_log_tail(log_tail, is_lower, want_lower, True), log_front, shape - x


@kernel
def normal_score(log_tail: float, is_lower: bool) -> float:
    """A normal quantile for starting a search, from a tail of at most a half."""
    return rough_deviate(log_tail) * (-1.0 if is_lower else 1.0)


@kernel
def _rough_quantile(z: float, a: float, mean: float) -> float:
    """Patnaik's central law with the same two moments, by Wilson and Hilferty's cube root."""
    centre = a + mean
    variance = (1.0 + mean / centre) / centre / 9.0
    root = max(1.0 - variance + z * sqrt(variance), 0.1) if variance < 1e10 else 0.1
    return centre * root * root * root


@kernel
def _density(x: float, df: float, ncp: float, log: bool) -> float:
    if df == 0.0 and ncp == 0.0 and x != 0.0:
        return -inf if log else 0.0
    value = _log_gamma_density(_halved(x), half(df), 0.5 * ncp) - LOG_2
    return value if log else exp(value)


@kernel
def _probability(q: float, df: float, ncp: float, lower_tail: bool, log_p: bool) -> float:
    if q == 0.0 and df == 0.0:  # J = 0 puts its weight on 0
        return from_log_tail(-0.5 * ncp, True, lower_tail, log_p)
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    if q == inf or (df == 0.0 and ncp == 0.0):
        return above_support(lower_tail, log_p)
    log_tail, is_lower, _, _ = minor_tail(gamma_term, gamma_mixture(_halved(q), half(df), 0.5 * ncp))
    return from_log_tail(log_tail, is_lower, lower_tail, log_p)


@kernel
def _quantile(p: float, df: float, ncp: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    a, mean = half(df), 0.5 * ncp
    log_target, is_lower = smaller_tail(p, lower_tail, log_p)
    if df == 0.0:
        log_at_zero = from_log_tail(-mean, True, is_lower, True)
        if log_target <= log_at_zero if is_lower else log_target >= log_at_zero:
            return 0.0
    start = _rough_quantile(normal_score(log_target, is_lower), a, mean)
    return 2.0 * invert(_tail_at, (a, mean), log_target, is_lower, start)


dnchisq = Formula(_density, valid=_valid)
pnchisq = Formula(_probability, valid=_valid)
qnchisq = Formula(_quantile, valid=_valid)

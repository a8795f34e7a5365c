"""The noncentral t law: T = (Z + ncp) / S, with Z normal and df S^2 chi-squared.

Changing the signs of t and ncp swaps the tails, so take t > 0. T^2 is a noncentral F, whose series over
J = 0, 1, ... is the part of the law that is even in ncp; the odd part is the same series over
J = 1/2, 3/2, ... (Guenther 1978):

    P(T > t) = (even + odd) / 2  if ncp >= 0,      (even - odd) / 2  if ncp < 0.

Where that difference would cancel, the tail is integrated instead, as the mean of P(Z > t S - ncp).
"""

from rstyle.distributions.noncentral_chisq import normal_score
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import (
    copysign,
    divide,
    exp,
    expm1,
    hypot,
    inf,
    isinf,
    isnan,
    log,
    log1p,
    nan,
    pi,
    sqrt,
)
from rstyle.special.bell_integral import bell_integral
from rstyle.special.incomplete_beta import BetaShapes, beta_shapes, beta_tail
from rstyle.special.inversion import invert
from rstyle.special.log_gamma import LOG_SQRT_2PI, log_beta
from rstyle.special.logs import LOG_2, log_add
from rstyle.special.mixture_terms import beta_front_term, beta_term, half, odds_mixture
from rstyle.special.normal import mills_ratio, normal_probability
from rstyle.special.normal_scale import log_scale_fall, log_scale_peak
from rstyle.special.poisson_mixture import NEAR_ONE, Mixture, mixture_front, mixture_tail, sweep
from rstyle.special.tails import (
    above_support,
    below_support,
    end_of_support,
    from_log_tail,
    from_scaled_tail,
    from_tail,
    is_interior,
    smaller_tail,
)

LARGEST_NCP = 1e150  # past this ncp^2 overflows, Z is swamped, and only t / ncp matters
CANCELLING_NCP = -3.0  # below this, even - odd cancels at every t


@kernel
def _valid(df: float, ncp: float) -> bool:
    return df > 0.0


@kernel
def _is_normal(t: float, df: float) -> bool:
    """Whether S is so close to 1 that t S is t."""
    return df >= 1e20 * (1.0 + t * t)


@inline_kernel
def _halves(even: Mixture) -> tuple[Mixture, Mixture]:
    """The even series and the odd one."""
    x, y, shortfall, a, b, mean, _, lead, growth = even
    return even, Mixture(x, y, shortfall, a, b, mean, 0.5, lead, growth)


@kernel
def _series(t: float, df: float, ncp: float) -> tuple[Mixture, Mixture]:
    if ncp > LARGEST_NCP:
        t, ncp = max(t * (LARGEST_NCP / ncp), 5e-324), LARGEST_NCP
    b = half(df)
    return _halves(odds_mixture(t / (2.0 * b) * t, 2.0 * log(t) - log(2.0 * b), 0.5, b, 0.5 * ncp * ncp))


@inline_kernel
def _least_share(log_size: float) -> float:
    """The least part of `even` that must be left in even - odd, for the rest to have eleven digits."""
    return 2e-4 * (20.0 + abs(log_size))


@kernel
def _combine(log_even: float, log_odd: float, ncp: float) -> float:
    """The logarithm of even + odd or even - odd; NaN if they cancel."""
    if ncp >= 0.0:
        return log_add(log_even, log_odd)
    share = -expm1(log_odd - log_even)
    return log_even + log(share) if share > _least_share(log_even) else nan


@kernel
def _far_integrand(offset: float, parameters: tuple[float, float, float, float]) -> tuple[float, float]:
    """The density of log S times P(Z > t S - ncp); beside it, the slope in t of that chance's logarithm."""
    centre, t_at_centre, shape, ncp = parameters
    growth = exp(offset)
    z = t_at_centre * growth - ncp
    ratio = mills_ratio(z)
    return log(ratio) - 0.5 * z * z - log_scale_fall(centre + offset, shape), divide(growth, ratio)


@kernel
def _far_side(t: float, df: float, ncp: float) -> tuple[float, float]:
    """The logarithms of P(T > t) and of the density, for t > 0 > ncp, by an integral over log S."""
    shape = half(df)
    radius = hypot(t, sqrt(2.0 * shape))
    pull, root = -0.5 * ncp * (t / radius), sqrt(df + 1.0)
    peak = root * (root / (pull + hypot(pull, root)))  # of the density's integrand, in units of 1 / radius
    centre = log(peak) - log(radius) if radius > 1e150 or radius < 1e-150 else log(peak / radius)
    width = 1.0 / hypot(peak, root)
    step = 1.0 / hypot(1.6 / width, 7.0)
    log_tail, slope = bell_integral(_far_integrand, (centre, peak * (t / radius), shape, ncp), width, step)
    log_tail += log_scale_peak(shape) - LOG_SQRT_2PI
    return log_tail, log_tail + log(slope) + centre


@kernel
def _summed_tail(t: float, df: float, ncp: float, is_lower: bool) -> tuple[float, float, float]:
    """A tail's logarithm by the two series, then as `invert` asks. NaN if they cancel."""
    even, odd = _series(t, df, ncp)
    even_tail, even_front, even_shape = mixture_tail(beta_term, even, is_lower)
    odd_tail, odd_front, odd_shape = mixture_tail(beta_term, odd, is_lower)
    log_tail = _combine(even_tail, odd_tail, ncp) - LOG_2
    if is_lower:
        log_tail = log_add(log_tail, normal_probability(ncp, False, True))
    odd_share = copysign(exp(odd_front - even_front), ncp)
    shape = divide(even_shape + odd_share * odd_shape, 1.0 + odd_share)
    return log_tail, even_front + log(1.0 + odd_share), 2.0 * (shape * even.y - even.b * even.x)


@kernel
def _minor_tail(t: float, df: float, ncp: float) -> tuple[float, bool, float, float]:
    """For t > 0, a tail that is not near 1: its logarithm, whether it is the lower, then as `invert` asks."""
    is_lower = t < ncp
    if _is_normal(t, df) or isinf(ncp):
        z = t - ncp
        return (
            normal_probability(z, is_lower, True),
            is_lower,
            log(t) - 0.5 * z * z - LOG_SQRT_2PI,
            1.0 - t * z,
        )
    if ncp > CANCELLING_NCP:
        log_tail, log_front, bend = _summed_tail(t, df, ncp, is_lower)
        if log_tail > NEAR_ONE:
            is_lower = not is_lower
            log_tail, log_front, bend = _summed_tail(t, df, ncp, is_lower)
        if ncp >= 0.0 or not isnan(log_tail):
            return log_tail, is_lower, log_front, bend
    log_tail, log_density = _far_side(t, df, ncp)
    return log_tail, False, log_density + log(t), nan


@kernel
def _log_density(t: float, df: float, ncp: float) -> float:
    if isinf(t) or isinf(ncp):
        return -inf
    if _is_normal(t, df):
        return -0.5 * (t - ncp) * (t - ncp) - LOG_SQRT_2PI
    if t == 0.0:
        return -0.5 * ncp * ncp - 0.5 * log(df) - log_beta(0.5, half(df))
    if ncp > CANCELLING_NCP or ncp * t > -1.0:
        even, odd = _series(t, df, ncp)
        log_front = _combine(mixture_front(beta_front_term, even), mixture_front(beta_front_term, odd), ncp)
        if ncp >= 0.0 or not isnan(log_front):
            return log_front - log(t)
    return _far_side(t, df, ncp)[1]


@kernel
def _density(x: float, df: float, ncp: float, log: bool) -> float:
    value = _log_density(abs(x), df, -ncp if x < 0.0 else ncp)
    return value if log else exp(value)


@kernel
def _prepare(df: float, ncp: float) -> tuple[float, float, BetaShapes, float]:
    return df, ncp, beta_shapes(0.5, half(min(df, 1e20))), exp(-0.5 * ncp * ncp)


@kernel
def _everyday_upper_tail(t: float, ncp: float, shapes: BetaShapes, first_weight: float) -> float:
    """P(T > t) from the start of both series, with no logarithms: thrice as quick. NaN if they cancel."""
    b = shapes.b
    odds = t * t / (2.0 * b)
    even, odd = _halves(odds_mixture(odds, 0.0, 0.5, b, 0.5 * ncp * ncp))
    log_scale, factor, is_lower, log_front = beta_tail(even.x, even.y, shapes)
    even_start = from_scaled_tail(log_scale, factor, is_lower, False, False)
    odd_start = exp(-b * log1p(odds))  # with a first shape of 1, the beta tail is y^b
    even_sum = sweep(even, 0.0, even_start, exp(log_front), False)[0]
    odd_sum = sweep(odd, 0.5, odd_start, b * odd.x * odd_start, False)[0]
    total = even_sum + ncp * sqrt(2.0 / pi) * odd_sum
    return 0.5 * first_weight * total if total > _least_share(log_front) * even_sum else nan


@kernel
def _probability(
    q: float, df: float, ncp: float, shapes: BetaShapes, first_weight: float, lower_tail: bool, log_p: bool
) -> float:
    if isinf(q):
        return below_support(lower_tail, log_p) if q < 0.0 else above_support(lower_tail, log_p)
    if q == 0.0:
        return normal_probability(-ncp, lower_tail, log_p)
    if q < 0.0:
        q, ncp, lower_tail = -q, -ncp, not lower_tail
    if CANCELLING_NCP < ncp < 8.0 and 0.1 < df < 1e20 and max(ncp - 1.2, 1e-10) < q < 30.0:
        upper = _everyday_upper_tail(q, ncp, shapes, first_weight)
        if upper < 0.9:
            return from_tail(upper, False, lower_tail, log_p)
    log_tail, is_lower, _, _ = _minor_tail(q, df, ncp)
    return from_log_tail(log_tail, is_lower, lower_tail, log_p)


@kernel
def _tail_at(t: float, parameters: tuple[float, float], want_lower: bool) -> tuple[float, float, float]:
    df, ncp = parameters
    log_tail, is_lower, log_front, bend = _minor_tail(t, df, ncp)
    return from_log_tail(log_tail, is_lower, want_lower, True), log_front, bend


@kernel
def _rough_quantile(z: float, df: float, ncp: float) -> float:
    """The positive t at which a normal law with the moments of t S - Z has the score z."""
    variance = 0.5 / max(df, 1.0)
    mean = sqrt(1.0 - variance + 0.25 * variance * variance)
    reach = 0.9 * mean / sqrt(variance + 1e-300)
    z = min(max(z, -reach), reach)
    lead = mean * mean - z * z * variance
    t = (ncp * mean + z * hypot(sqrt(lead), ncp * sqrt(variance))) / lead
    return t if t > 0.0 else 0.01 / (1.0 + abs(ncp))


@kernel
def _quantile(p: float, df: float, ncp: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, -inf, inf, lower_tail, log_p)
    if isinf(ncp):
        return ncp
    log_target, is_lower = smaller_tail(p, lower_tail, log_p)
    log_at_zero = normal_probability(-ncp, is_lower, True)
    if log_target == log_at_zero:
        return 0.0
    sign = 1.0 if (log_target > log_at_zero) == is_lower else -1.0
    ncp, is_lower = sign * ncp, is_lower == (sign > 0.0)
    start = _rough_quantile(normal_score(log_target, is_lower), df, ncp)
    return sign * invert(_tail_at, (df, ncp), log_target, is_lower, start)


dnt = Formula(_density, valid=_valid)
pnt = Formula(_probability, valid=_valid, prepare=_prepare)
qnt = Formula(_quantile, valid=_valid)

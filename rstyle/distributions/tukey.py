"""The studentized range: W / S, with W the largest of `nranges` ranges of `nmeans` normals each.

S is independent of W, and df S^2 is chi-squared. Each tail is the mean over S of the same tail of W at
q S, integrated over log S around the integrand's own peak, so that far tails keep their digits.
"""

from typing import NamedTuple

from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import divide, exp, expm1, hypot, inf, log, log1p, nan, sqrt
from rstyle.special.bell_integral import bell_integral
from rstyle.special.inversion import invert
from rstyle.special.logs import log1mexp, log1pexp
from rstyle.special.normal import rough_deviate
from rstyle.special.normal_range import range_tail, rough_median_range
from rstyle.special.normal_scale import log_scale_fall, log_scale_peak
from rstyle.special.tails import (
    above_support,
    below_support,
    end_of_support,
    from_log_tail,
    is_interior,
    smaller_tail,
)
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import elementwise

MOST_MEANS = 1e15


class Law(NamedTuple):
    nmeans: float
    df: float
    nranges: float
    one_median: float  # roughly, of one range
    median: float  # roughly, of the largest range
    sharpness: float  # the nodes needed per unit of log W


@kernel
def _valid(nmeans: float, df: float, nranges: float) -> bool:
    return 2.0 <= nmeans <= MOST_MEANS and df >= 2.0 and 1.0 <= nranges <= MOST_MEANS


@kernel
def _prepare(nmeans: float, df: float, nranges: float) -> tuple[Law]:
    median = rough_median_range(nmeans * sqrt(nranges))
    sharpness = 7.0 + 5.0 * log(0.5 * nmeans) + 7.0 * log(nranges)
    return (Law(nmeans, df, nranges, rough_median_range(nmeans), median, sharpness),)


@kernel
def _largest_range_tail(log_w: float, law: Law, want_lower: bool) -> tuple[float, float]:
    """The logarithm of a tail of W, and the size of its slope in log w."""
    log_tail, is_lower, slope = range_tail(log_w, law.nmeans, law.one_median)
    if not (is_lower or want_lower) and (law.nranges == 1.0 or log_tail < -100.0):
        return log_tail + log(law.nranges), slope
    log_lower = log_tail
    if not is_lower:
        log_lower = log1mexp(log_tail)
        slope = slope * exp(log_tail - log_lower) if log_tail > -inf else 0.0
    log_lower, slope = law.nranges * log_lower, law.nranges * slope
    if want_lower:
        return log_lower, slope
    log_upper = log1mexp(log_lower)
    return log_upper, slope * exp(log_lower - log_upper)


@kernel
def _integrand(offset: float, parameters: tuple[float, float, Law, bool]) -> tuple[float, float]:
    centre, log_q, law, is_lower = parameters
    log_tail, slope = _largest_range_tail(log_q + (centre + offset), law, is_lower)
    return log_tail - log_scale_fall(centre + offset, 0.5 * law.df), slope


@kernel
def _rise(log_s: float, log_q: float, law: Law, is_lower: bool) -> float:
    """The slope of the integrand's logarithm."""
    slope = _largest_range_tail(log_q + log_s, law, is_lower)[1]
    return (slope if is_lower else -slope) - law.df * expm1(2.0 * log_s)


@kernel
def _tail(log_q: float, law: Law, is_lower: bool) -> tuple[float, float]:
    """The logarithm of a tail that is not near 1, and the size of its slope in log q."""
    df = law.df
    # Bracket the peak. In log w, a lower tail's slope is below (nmeans - 1) * nranges, an upper's w^2/2 + w.
    left = 0.0 if is_lower else -log1pexp(log_q + log(1.0 / sqrt(df) + 1.0 / df))
    right = 0.5 * log1p((law.nmeans - 1.0) * law.nranges / df) if is_lower else 0.0
    if right - left < 1e-100:  # S is 1
        return _largest_range_tail(log_q, law, is_lower)
    left_rise, right_rise = _rise(left, log_q, law, is_lower), _rise(right, log_q, law, is_lower)
    centre = 0.5 * (left + right)
    while (left_rise - right_rise) * (right - left) > 2.0 and left < centre < right:
        rise = _rise(centre, log_q, law, is_lower)
        if rise > 0.0:
            left, left_rise = centre, rise
        else:
            right, right_rise = centre, rise
        centre = 0.5 * (left + right)
    width = min(sqrt(right - left) / sqrt(max(left_rise - right_rise, 1e-300)), exp(-centre) / sqrt(df))
    step = 1.0 / hypot(divide(1.6, width), law.sharpness)
    log_integral, slope = bell_integral(_integrand, (centre, log_q, law, is_lower), width, step)
    return log_integral + log_scale_peak(0.5 * df), slope


@kernel
def _tail_at(q: float, law: Law, want_lower: bool) -> tuple[float, float, float]:
    is_lower = q < law.median
    log_tail, slope = _tail(log(q), law, is_lower)
    return from_log_tail(log_tail, is_lower, want_lower, True), log_tail + log(slope), nan


@kernel
def _probability(q: float, law: Law, lower_tail: bool, log_p: bool) -> float:
    if q <= 0.0:
        return below_support(lower_tail, log_p)
    if q == inf:
        return above_support(lower_tail, log_p)
    is_lower = q < law.median
    return from_log_tail(_tail(log(q), law, is_lower)[0], is_lower, lower_tail, log_p)


@kernel
def _quantile(p: float, law: Law, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    log_target, is_lower = smaller_tail(p, lower_tail, log_p)
    spread = hypot(0.8 / law.median, sqrt(0.5 / law.df))  # of log Q, taken to be normal for a start
    start = law.median * exp(spread * min(rough_deviate(log_target), 4.0) * (-1.0 if is_lower else 1.0))
    return invert(_tail_at, law, log_target, is_lower, start)


_ptukey = Formula(_probability, valid=_valid, prepare=_prepare)
_qtukey = Formula(_quantile, valid=_valid, prepare=_prepare)


@elementwise
def ptukey(
    q: Numbers,
    nmeans: Numbers,
    df: Numbers,
    nranges: Numbers = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The distribution function of the studentized range of `nmeans` means, on `df` degrees of freedom.

    With `nranges` above 1, the range is the largest of that many. `nmeans` and `df` are at least 2;
    `nmeans` and `nranges` are at most 1e15.

    >>> print_(ptukey(3.5, nmeans=3, df=12, lower_tail=False))
    [1] 0.06999549
    """
    return _ptukey.run(q, nmeans, df, nranges, lower_tail, log_p)


@elementwise
def qtukey(
    p: Numbers,
    nmeans: Numbers,
    df: Numbers,
    nranges: Numbers = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The quantiles of the studentized range: the critical values of Tukey's honest significant difference.

    >>> print_(qtukey(0.95, nmeans=5, df=30))
    [1] 4.102079
    """
    return _qtukey.run(p, nmeans, df, nranges, lower_tail, log_p)

"""The law of the odds X / (1 - X) of a beta variable, which F and t² are multiples of.

Odds keep their digits at both ends of the unit interval, so beta quantiles are found here too.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, expm1, log, log1p, sqrt
from rstyle.special.incomplete_beta import BetaShapes, beta_log_front, beta_tail
from rstyle.special.incomplete_gamma import gamma_guess
from rstyle.special.inversion import invert
from rstyle.special.logs import LOG_2, log_quotient
from rstyle.special.normal import rough_deviate
from rstyle.special.tails import from_scaled_tail

# Beyond these odds a tail is a power law, which goes on where the odds themselves would underflow.
_LEAST_ODDS = 1e-300
_LOG_LEAST_ODDS = -690.7755278982137


class BetaPrime(NamedTuple):
    """The law of x > 0 when x^power · top / bottom are the odds of a beta variable."""

    shapes: BetaShapes
    power: float  # 1 or 2
    top: float
    bottom: float


@inline_kernel
def half_df(df: float) -> float:
    """The shape for these degrees of freedom: positive, and small enough for the power law to hold."""
    return min(max(0.5 * df, 5e-324), 1e280)


@kernel
def _shares(x: float, law: BetaPrime) -> tuple[float, float, float]:
    """The beta variable and its complement, and the log of the tail's further fall if they are clamped."""
    odds = x * (law.top / law.bottom) * (x if law.power == 2.0 else 1.0)
    if not _LEAST_ODDS < odds < 1.0 / _LEAST_ODDS:
        log_odds = law.power * log(x) + log_quotient(law.top, law.bottom)
        if log_odds < _LOG_LEAST_ODDS:
            return _LEAST_ODDS, 1.0, law.shapes.a * (log_odds - _LOG_LEAST_ODDS)
        if log_odds > -_LOG_LEAST_ODDS:
            return 1.0, _LEAST_ODDS, -law.shapes.b * (log_odds + _LOG_LEAST_ODDS)
        odds = exp(log_odds)
    return odds / (1.0 + odds), 1.0 / (1.0 + odds), 0.0


@inline_kernel
def beta_prime_log_front(x: float, law: BetaPrime) -> float:
    """log(x · density / power), for finite x > 0."""
    share, rest, fall = _shares(x, law)
    return beta_log_front(share, rest, law.shapes) + fall


@kernel
def beta_prime_tail(x: float, law: BetaPrime, lower_tail: bool, log_p: bool) -> tuple[float, float, float]:
    """The probability at finite x > 0 in any mode; then log(x · density), and its slope in log x."""
    share, rest, fall = _shares(x, law)
    log_scale, factor, is_lower, log_front = beta_tail(share, rest, law.shapes)
    if fall < 0.0:
        log_scale = from_scaled_tail(log_scale, factor, is_lower, share < rest, True) + fall
        factor, is_lower = 1.0, share < rest
    return (
        from_scaled_tail(log_scale, factor, is_lower, lower_tail, log_p),
        log_front + fall + (LOG_2 if law.power == 2.0 else 0.0),
        law.power * (law.shapes.a * rest - law.shapes.b * share),
    )


@kernel
def _log_odds_guess(log_tail: float, a: float, b: float, log_peak: float) -> float:
    """A first guess at the log odds below which lies a tail of at most ½."""
    if min(a, b) > 2.0 and log_tail > -min(a, b):  # Abramowitz and Stegun 26.5.22
        z, over_a, over_b = rough_deviate(log_tail), 0.5 / (a - 0.5), 0.5 / (b - 0.5)
        width, kurtosis = 0.5 * (over_a + over_b), (z * z - 3.0) / 6.0
        skew = (over_b - over_a) * (kurtosis + 5.0 / 6.0 - 2.0 / 3.0 * width)
        return log(a / b) - 2.0 * (z * sqrt(width * (1.0 + kurtosis * width)) - skew)
    log_mean, log_rest = -log1p(b / a), -log1p(a / b)
    log_x = log_mean + (log_tail + log(a) - log_peak + b * log_rest) / a  # from I ≈ x^a / (a B)
    x = exp(log_x)
    pull = x * (b - 1.0) / (a + 1.0)
    if x < 0.5 and abs(pull) < 0.2:
        return log_x - log((1.0 - x) * (1.0 - pull) + x * pull)
    if max(a, b) < 1.0:
        return -log_rest - (log1p(-exp(log_tail)) + log(b) - log_peak + a * log_mean) / b
    # With one shape the larger, minus the log of its share is nearly gamma (Scheffé and Tukey 1944).
    small, large = min(a, b), max(a, b)
    level = gamma_guess(log_tail, a <= b, small) / (large + 0.5 * (small - 1.0))
    log_odds = level + log(-expm1(-level))
    return log_odds if a <= b else -log_odds


@inline_kernel
def _tail_at(x: float, law: BetaPrime, is_lower: bool) -> tuple[float, float, float]:
    return beta_prime_tail(x, law, is_lower, True)


@inline_kernel
def beta_prime_inverse(log_tail: float, is_lower: bool, law: BetaPrime, start: float) -> float:
    """The x at which the smaller tail has this logarithm. `start` is NaN if the caller has no guess."""
    if start != start:
        a, b, log_peak = law.shapes
        log_odds = _log_odds_guess(log_tail, a if is_lower else b, b if is_lower else a, log_peak)
        start = exp((log_odds if is_lower else -log_odds) / law.power)
        start *= law.bottom / law.top if law.power == 1.0 else sqrt(law.bottom / law.top)
    return invert(_tail_at, law, log_tail, is_lower, start)

"""The central gamma and beta laws, in the form that a Poisson mixture asks for."""

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, log
from rstyle.special.incomplete_beta import beta_log_front, beta_shapes, beta_tail
from rstyle.special.incomplete_gamma import gamma_log_front, gamma_shape, gamma_tail
from rstyle.special.poisson_mixture import Mixture
from rstyle.special.tails import from_scaled_tail

LEAST_ODDS = 1e-305
LOG_LEAST_ODDS = log(LEAST_ODDS)


@kernel
def half(df: float) -> float:
    """The shape that stands for so many degrees of freedom. For none, one too small to matter."""
    return max(0.5 * df, 1e-300)


@inline_kernel
def _first_index(a: float) -> float:
    """With a tiny shape, the term j = 0 can tower over its neighbours, and is added on its own."""
    return 1.0 if a < 0.01 else 0.0


@kernel
def gamma_mixture(x: float, a: float, mean: float) -> Mixture:
    return Mixture(x, 1.0, 0.0, a, 1.0, mean, _first_index(a), x, 0.0)


@kernel
def gamma_term(shape: float, mixture: Mixture, is_lower: bool) -> tuple[float, float]:
    log_scale, factor, side, log_front = gamma_tail(mixture.x, gamma_shape(shape))
    return from_scaled_tail(log_scale, factor, side, is_lower, True), log_front


@kernel
def gamma_front_term(shape: float, mixture: Mixture, _is_lower: bool) -> tuple[float, float]:
    log_front = gamma_log_front(mixture.x, gamma_shape(shape))
    return log_front, log_front


@kernel
def beta_mixture(x: float, a: float, b: float, mean: float) -> Mixture:
    return Mixture(x, 1.0 - x, 0.0, a, b, mean, _first_index(a), x * a + x * b, x)


@kernel
def odds_mixture(odds: float, log_odds: float, a: float, b: float, mean: float) -> Mixture:
    """The beta mixture at x / (1 - x) = odds. Where the odds leave the floats, their logarithm serves."""
    shortfall = 0.0
    if not LEAST_ODDS < odds < 1.0 / LEAST_ODDS:
        shortfall = min(-abs(log_odds) - LOG_LEAST_ODDS, 0.0)
        odds = exp(min(max(log_odds, LOG_LEAST_ODDS), -LOG_LEAST_ODDS))
    x = odds / (1.0 + odds)
    return Mixture(x, 1.0 / (1.0 + odds), shortfall, a, b, mean, _first_index(a), x * a + x * b, x)


@inline_kernel
def _log_shrinkage(shape: float, mixture: Mixture) -> float:
    """Close to 0 the front and the lower tail vary as x^shape; close to 1, front and upper tail as y^b."""
    return mixture.shortfall * (shape if mixture.x < mixture.y else mixture.b)


@kernel
def beta_term(shape: float, mixture: Mixture, is_lower: bool) -> tuple[float, float]:
    log_scale, factor, side, log_front = beta_tail(mixture.x, mixture.y, beta_shapes(shape, mixture.b))
    shrinkage = _log_shrinkage(shape, mixture)
    return from_scaled_tail(log_scale + shrinkage, factor, side, is_lower, True), log_front + shrinkage


@kernel
def beta_front_term(shape: float, mixture: Mixture, _is_lower: bool) -> tuple[float, float]:
    log_front = beta_log_front(mixture.x, mixture.y, beta_shapes(shape, mixture.b))
    log_front += _log_shrinkage(shape, mixture)
    return log_front, log_front

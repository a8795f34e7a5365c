"""The logarithms of the gamma and beta functions, and the error of Stirling's formula.

Python's `math.lgamma` and C's round differently, so neither can serve both tiers. The rational
approximations are good to 2e-17, and come from tests/special/derive_coefficients.py.
"""

from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import inf, log, log1p
from rstyle.special.logs import log_quotient, polynomial, rational

LOG_SQRT_2PI = 0.9189385332046728

# Stirling's series, good from 12 on: the coefficients of x⁻¹³, x⁻¹¹, ..., x⁻¹
STIRLING_SERIES = (1 / 156, -691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)
# log Γ(1 + a) / (a (a - 1)), for 0 <= a <= 2
_LOG_GAMMA = (
    (1.3093068075342617e-06, 0.00015494925364763196),
    (0.0006006177097760993, 0.008039596060280605),
    (0.019031697337951726, 0.12063035388398113),
    (0.18954846747544501, 0.7699983548042387),
    (0.8106057297615124, 2.4259806839386058),
    (1.6560123389352925, 3.9516715920151535),
    (1.5914460946821498, 3.1819951794240535),
    (0.5772156649015329, 1.0),
)
# x times Stirling's error as a function of 1 / x, for x >= 1
_STIRLING = (
    (0.0009462376697871016, 0.11559877376283959),
    (0.13736180110405832, 2.9678259859325427),
    (1.5200417418715535, 21.28634260639917),
    (5.18632392379351, 65.74045801800622),
    (9.045300784757371, 110.94796319849225),
    (9.39780575690229, 113.79979257026982),
    (6.17520202764699, 74.3628520044545),
    (2.5863404607589904, 31.069418862441548),
    (0.6510691818055938, 7.812830181667125),
    (0.08333333333333333, 1.0),
)


@kernel
def stirling_error(x: float) -> float:
    """log Γ(x + 1) - log(√(2πx) (x / e)^x), for x > 0."""
    if x >= 1.0:
        r = 1.0 / x
        return r * polynomial(r * r, STIRLING_SERIES) if x >= 12.0 else rational(r, r, _STIRLING)
    return rational(x * (x - 1.0), x, _LOG_GAMMA) - (x + 0.5) * log(x) + x - LOG_SQRT_2PI


@kernel
def log_gamma(x: float) -> float:
    """log Γ(x), for x > 0."""
    if x > 3.0:
        return (x - 0.5) * (log(x) - 1.0) + (LOG_SQRT_2PI - 0.5 + stirling_error(x))
    if x >= 1.0:
        return rational((x - 1.0) * (x - 2.0), x - 1.0, _LOG_GAMMA) + 0.0
    return rational(x * (x - 1.0), x, _LOG_GAMMA) - log(x)


@kernel
def log_gamma_1p(a: float) -> float:
    """log Γ(1 + a) for a > -0.001, with all its digits however small a is."""
    if a <= 2.0:
        return rational(a * (a - 1.0), a, _LOG_GAMMA) + 0.0
    return (a + 0.5) * (log(a) - 1.0) + (LOG_SQRT_2PI + 0.5 + stirling_error(a))


@kernel
def log_beta(a: float, b: float) -> float:
    """log B(a, b) for a, b > 0, with the large terms of the three gamma functions cancelled on paper."""
    small, large = min(a, b), max(a, b)
    if large <= 3.0:
        return log_gamma(small) + (log_gamma(large) - log_gamma(a + b))
    if large == inf:
        return -inf
    errors = stirling_error(small) + (stirling_error(large) - stirling_error(a + b))
    growth = log1p(small / large)
    share = log_quotient(small, large) - growth
    return LOG_SQRT_2PI + errors - 0.5 * (log(small) - growth) + small * share - large * growth

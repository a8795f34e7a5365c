"""Hypergeometric masses and tails, for urns of any size.

A count x fills a two-by-two table: white and black balls, drawn and left. The mass comes from the
cells' deviances, as in Loader (2000). A tail is a mass times the sum of the ratios beyond it, and where
that sum would be long, an integral.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, log, log1p, pi, sqrt
from rstyle.special.log_gamma import stirling_error
from rstyle.special.logs import EPSILON, LARGEST, log1pmx, product_error
from rstyle.special.tails import from_scaled_tail
from rstyle.special.terms import deviance_of_share

_LONG_SUM_VARIANCE = 1e5
_GENTLE_SLOPE = 0.01
_STEP = 0.125  # of the trapezoid rule


class Urn(NamedTuple):
    white: float
    black: float
    drawn: float
    least: float  # the ends of the support
    greatest: float
    share_drawn: float
    share_left: float
    margin_errors: float  # what Stirling's formula misses in the factorials of the margins and the total
    margin_size: float


@kernel
def _split(first: float, second: float) -> tuple[float, float]:
    """A binomial coefficient's Stirling errors, and the square of the root that Stirling's formula leaves."""
    if first == 0.0 or second == 0.0:
        return 0.0, 1.0
    total = min(first + second, LARGEST)
    errors = stirling_error(total) - stirling_error(first) - stirling_error(second)
    return errors, min(2.0 * pi * (first / total * second), LARGEST)


@inline_kernel
def make_urn(white: float, black: float, drawn: float) -> Urn:
    """The work that depends only on whole, finite parameters."""
    total = max(white + black, 1.0)
    left = max(max(white, black) - drawn + min(white, black), 0.0)
    least, greatest = max(drawn - black, 0.0), min(drawn, white)
    errors, size = _split(drawn, left)
    return Urn(white, black, drawn, least, greatest, drawn / total, left / total, errors, size)


@inline_kernel
def _table(x: float, urn: Urn) -> tuple[float, float, float, float]:
    """White drawn, black left, white left and black drawn. The first two rise with x."""
    return x, max(urn.black - urn.drawn + x, 0.0), urn.white - x, urn.drawn - x


@inline_kernel
def mass_ratio(x: float, urn: Urn) -> float:
    """The mass at x + 1 over that at x."""
    a, b, c, d = _table(x, urn)
    return c / (a + 1.0) * (d / (b + 1.0))


@inline_kernel
def variance(urn: Urn) -> float:
    total = max(urn.white + urn.black, 2.0)
    return urn.white / total * urn.black * urn.share_drawn * urn.share_left * (total / (total - 1.0))


@inline_kernel
def _gap(a: float, b: float, c: float, d: float) -> float:
    """How far a and b are above their expected counts, and c and d below theirs: the determinant over N."""
    total = min(max(a + b + c + d, 1.0), LARGEST)
    if total > 1e150:
        return a * (b / total) - c * (d / total)
    return (a * b - c * d + (product_error(a, b) - product_error(c, d))) / total


@inline_kernel
def _deviance(cell: float, row: float, share: float, gap: float) -> float:
    return deviance_of_share(cell, row, share, gap) if cell > 0.0 else -gap


@kernel
def rough_log_mass(x: float, urn: Urn) -> float:
    """The log mass at x in the support, to full precision unless the mass is near 1."""
    a, b, c, d = _table(x, urn)
    white, black, p, q = urn.white, urn.black, urn.share_drawn, urn.share_left
    gap = _gap(a, b, c, d)
    deviance = _deviance(a, white, p, gap) + _deviance(c, white, q, -gap)
    deviance += _deviance(b, black, q, gap) + _deviance(d, black, p, -gap)
    white_errors, white_size = _split(a, c)
    black_errors, black_size = _split(b, d)
    errors = white_errors + black_errors - urn.margin_errors
    return errors - deviance - 0.5 * log(min(white_size / urn.margin_size * black_size, LARGEST))


@inline_kernel
def log_mass(x: float, urn: Urn) -> float:
    """The log mass at x in the support."""
    value = rough_log_mass(x, urn)
    if value > -0.1:
        a, b, c, d = _table(x, urn)
        return 0.0 - log1p(_sum_of_ratios(a, b, c, d) + _sum_of_ratios(c, d, a, b))
    return value


@kernel
def _sum_of_ratios(a: float, b: float, c: float, d: float) -> float:
    """The masses of all tables with a and b lower and c and d higher, over this table's mass."""
    term, total = 1.0, 0.0
    while term > 0.1 * EPSILON * total:
        c += 1.0
        d += 1.0
        term *= a / c * (b / d)
        total += term
        a -= 1.0
        b -= 1.0
    return total


@kernel
def _smooth_ratio(t: float, slope: float, a: float, b: float, c: float, d: float) -> float:
    """The term t of `_sum_of_ratios`, for real t and large cells, by Stirling's series."""
    exponent = -slope * t
    for cell, move in ((a, -t), (b, -t), (c, t), (d, t)):
        share = move / cell
        curve = log1pmx(share)
        exponent -= cell * curve + (move + 0.5) * (curve + share) - share / (12.0 * (cell + move))
    return exp(exponent)


@kernel
def _integral_of_ratios(slope: float, sd: float, a: float, b: float, c: float, d: float) -> float:
    """`_sum_of_ratios` by Euler and Maclaurin's formula about midpoints, and Takahasi and Mori's rule."""
    total = 0.0
    for t, weight in ((-1.0, -17.0), (0.0, 291.0), (1.0, -291.0), (2.0, 17.0)):
        total -= weight / 5760.0 * _smooth_ratio(t, slope, a, b, c, d)
    scale = 1.0 / (abs(slope) + 1.0 / sd)
    for i in range(-30, 32):
        fall = exp(-_STEP * i)
        t = scale * exp(-fall) / fall
        total += _STEP * t * (1.0 + fall) * _smooth_ratio(t + 0.5, slope, a, b, c, d)
    return total


@kernel
def hypergeometric_probability(x: float, urn: Urn, lower_tail: bool, log_p: bool) -> float:
    """The distribution function at a whole x, with `urn.least <= x < urn.greatest`."""
    a, b, c, d = _table(x, urn)
    # Sum the tail whose masses fall from the start.
    is_lower = c / (a + 1.0) * (d / (b + 1.0)) > 1.0
    if not is_lower:
        x, a, b, c, d = x + 1.0, c - 1.0, d - 1.0, a + 1.0, b + 1.0
    spread = variance(urn)
    slope = 1.0  # of the log mass; where it is gentle and the law is wide, the sum is long
    if spread > _LONG_SUM_VARIANCE and a * b > 0.0:
        slope = log1p(-_gap(a, b, c, d) / a * ((urn.white + urn.black) / b))
    if slope < _GENTLE_SLOPE:
        beyond = _integral_of_ratios(slope, sqrt(spread), a, b, c, d)
    else:
        beyond = _sum_of_ratios(a, b, c, d)
    return from_scaled_tail(rough_log_mass(x, urn), 1.0 + beyond, is_lower, lower_tail, log_p)

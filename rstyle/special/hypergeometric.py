"""Hypergeometric masses and tails, for urns of any size.

A count x fills a two-by-two table: white and black balls, drawn and left. The mass is a quotient of
Loader's binomial terms. A tail is a mass times the sum of the ratios beyond it, and where that sum
would be long, an integral.
"""

from typing import NamedTuple

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, log, log1p, sqrt
from rstyle.special.logs import EPSILON, log1pmx
from rstyle.special.tails import from_scaled_tail
from rstyle.special.terms import binomial_term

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
    log_margin: float  # of the binomial term for the whole urn


@inline_kernel
def make_urn(white: float, black: float, drawn: float) -> Urn:
    """The work that depends only on whole, finite parameters."""
    total = max(white + black, 1.0)
    left = max(white, black) - drawn + min(white, black)
    p, q = drawn / total, left / total
    least, greatest = max(drawn - black, 0.0), min(drawn, white)
    return Urn(white, black, drawn, least, greatest, p, q, binomial_term(drawn, max(left, 0.0), p, q, True))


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
def rough_log_mass(x: float, urn: Urn) -> float:
    """The log mass at x in the support, to full precision unless the mass is near 1."""
    p, q = urn.share_drawn, urn.share_left
    a, b, c, d = _table(x, urn)
    return binomial_term(a, c, p, q, True) + binomial_term(d, b, p, q, True) - urn.log_margin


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
    slope = log(c / a * (d / b)) if spread > _LONG_SUM_VARIANCE and a * b > 0.0 else 1.0
    if slope < _GENTLE_SLOPE:
        beyond = _integral_of_ratios(slope, sqrt(spread), a, b, c, d)
    else:
        beyond = _sum_of_ratios(a, b, c, d)
    return from_scaled_tail(rough_log_mass(x, urn), 1.0 + beyond, is_lower, lower_tail, log_p)

"""Poisson and binomial terms in the saddle-point form of Loader (2000), which no size can spoil."""

from rstyle.engine import scalar
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, log1p, sqrt
from rstyle.special.log_gamma import LOG_SQRT_2PI, stirling_error
from rstyle.special.logs import LARGEST, SMALLEST_NORMAL, atanh_excess, product_error


@kernel
def deviance_of_share(x: float, total: float, share: float, gap: float) -> float:
    """The deviance of x > 0 from the mean total · share, given gap = x - mean more exactly than that."""
    if -8.0 * x < gap < 0.88 * x:
        v = 0.5 * gap / (x - 0.5 * gap)
        return gap * v + x * (2.0 * atanh_excess(v))
    mean = total * share
    if mean > SMALLEST_NORMAL and SMALLEST_NORMAL < x / mean < inf:
        return x * scalar.log(x / mean) - gap
    return x * (scalar.log(x) - scalar.log(total) - scalar.log(share)) - gap


@inline_kernel
def deviance(x: float, mean: float) -> float:
    """x log(x / mean) + mean - x, for finite x, mean >= 0."""
    return deviance_of_share(x, mean, 1.0, x - mean) if x > 0.0 else mean


@inline_kernel
def binomial_gap(successes: float, failures: float, p: float, q: float) -> float:
    """The successes less their mean. For large counts, it is free of rounding in the smaller of p and q."""
    total = successes + failures
    if min(successes, failures) < 500.0 or total > 1e290:
        return successes * q - failures * p
    count, chance, sign = (successes, p, 1.0) if p <= q else (failures, q, -1.0)
    total_error = min(successes, failures) - (total - max(successes, failures))
    return sign * ((count - total * chance) - (product_error(total, chance) + total_error * chance))


@inline_kernel
def binomial_deviance(successes: float, failures: float, p: float, q: float) -> float:
    """The deviances of two positive counts from their means, added."""
    total = min(successes + failures, LARGEST)
    gap = binomial_gap(successes, failures, p, q)
    return deviance_of_share(successes, total, p, gap) + deviance_of_share(failures, total, q, -gap)


@inline_kernel
def harmonic_size(a: float, b: float) -> float:
    """ab / (a + b) without overflow, for a, b > 0."""
    small = min(a, b)
    return max(small / (1.0 + small / max(a, b)), 5e-324)


@kernel
def poisson_term(x: float, mean: float, log: bool) -> float:
    """mean^x exp(-mean) / Γ(x + 1), for real x >= 0."""
    if x == inf or mean == inf:
        return -inf if log else 0.0
    if x == 0.0:
        return 0.0 - mean if log else exp(-mean)
    exponent = -stirling_error(x) - deviance_of_share(x, mean, 1.0, x - mean) - LOG_SQRT_2PI
    return exponent - 0.5 * scalar.log(x) if log else exp(exponent) / sqrt(x)


@kernel
def binomial_term(successes: float, failures: float, p: float, q: float, log: bool) -> float:
    """The binomial probability of two real, finite counts >= 0, with q = 1 - p.

    A count may be subnormal only beside one that is whole, as in every discrete family.
    """
    if successes == 0.0 or failures == 0.0:
        count, chance, other = (failures, q, p) if successes == 0.0 else (successes, p, q)
        if count == 0.0:
            return 0.0 if log else 1.0
        if not log and (chance <= 0.5 or 1.0 - chance == other):  # the chance is exact
            return scalar.power(chance, count)
        exponent = count * (scalar.log(chance) if chance <= 0.5 else log1p(-other))
        return exponent + 0.0 if log else exp(exponent)
    errors = stirling_error(successes + failures) - stirling_error(successes) - stirling_error(failures)
    exponent = errors - binomial_deviance(successes, failures, p, q) - LOG_SQRT_2PI
    size = harmonic_size(successes, failures)
    return exponent - 0.5 * scalar.log(size) if log else exp(exponent) / sqrt(size)

"""The hypergeometric distribution: the white balls among `k` drawn from `m` white and `n` black."""

from rstyle.distributions.quantile_table import DiscreteQuantile
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, rint, sqrt
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.binomial import LARGEST_SIZE, bernoulli_draw
from rstyle.rng.samplers.hypergeometric import HypergeometricSetup, hypergeometric_draw, hypergeometric_setup
from rstyle.rng.stream import Stream, uniform
from rstyle.special.counts import NON_INTEGER, is_count, is_fractional, whole_at_most
from rstyle.special.discrete_quantile import SHORT_WALK, Outline, discrete_quantile
from rstyle.special.hypergeometric import (
    Urn,
    hypergeometric_probability,
    log_mass,
    make_urn,
    mass_ratio,
    rough_log_mass,
    variance,
)
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws_counts, elementwise


@inline_kernel
def _whole(m: float, n: float, k: float) -> tuple[float, float, float]:
    return rint(m) + 0.0, rint(n) + 0.0, rint(k) + 0.0  # adding 0 drops the sign of -0


@inline_kernel
def _valid(m: float, n: float, k: float) -> bool:
    m, n, k = _whole(m, n, k)
    return m >= 0.0 and n >= 0.0 and 0.0 <= k <= m + n < inf and k - n <= m


@inline_kernel
def _has_density(m: float, n: float, k: float) -> bool:
    return is_count(m) and is_count(n) and is_count(k) and _valid(m, n, k)


@inline_kernel
def _is_fractional_count(x: float) -> bool:
    return x > 0.0 and is_fractional(x)


@inline_kernel
def _urn(m: float, n: float, k: float) -> tuple[Urn]:
    return (make_urn(*_whole(m, n, k)),)


@inline_kernel
def _density(x: float, urn: Urn, log: bool) -> float:
    if not (is_count(x) and urn.least <= rint(x) <= urn.greatest):
        return impossible(log)
    value = log_mass(rint(x), urn)
    return value if log else exp(value)


@inline_kernel
def _probability(q: float, urn: Urn, lower_tail: bool, log_p: bool) -> float:
    x = whole_at_most(q)
    if not urn.least <= x < urn.greatest:
        return below_support(lower_tail == (x < urn.least), log_p)
    return hypergeometric_probability(x, urn, lower_tail, log_p)


@inline_kernel
def _outlined(m: float, n: float, k: float) -> tuple[Urn, Outline]:
    (urn,) = _urn(m, n, k)
    mean, sd, total = urn.white * urn.share_drawn, sqrt(variance(urn)), max(urn.white + urn.black, 3.0)
    first_mass = exp(rough_log_mass(urn.least, urn)) if mean - urn.least < SHORT_WALK else 0.0
    lean = (urn.black - urn.white) / (total - 2.0) * (urn.share_left - urn.share_drawn)
    return urn, Outline(urn.least, urn.greatest, first_mass, mean, sd, divide(lean, sd))


@kernel
def _quantile(p: float, urn: Urn, outline: Outline, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, urn.least, urn.greatest, lower_tail, log_p)
    if urn.least == urn.greatest:
        return urn.least
    return discrete_quantile(hypergeometric_probability, mass_ratio, urn, outline, p, lower_tail, log_p)


@inline_kernel
def _set_up(m: float, n: float, k: float) -> tuple[float, float, float, HypergeometricSetup]:
    m, n, k = _whole(m, n, k)
    fits = 1.0 if max(m, n, k) <= LARGEST_SIZE else 0.0
    return m, n, k, hypergeometric_setup(m * fits, n * fits, k * fits)


@inline_kernel
def _draw(stream: Stream, m: float, n: float, k: float, setup: HypergeometricSetup) -> float:
    if max(m, n, k) <= LARGEST_SIZE:
        return hypergeometric_draw(stream, setup)
    if k == 1.0:
        return bernoulli_draw(stream, m / (m + n))
    urn, outline = _outlined(m, n, k)
    return _quantile(uniform(stream), urn, outline, False, False)


_dhyper = Formula(
    _density, valid=_has_density, prepare=_urn, caution=(_is_fractional_count, NON_INTEGER[1]), repeats=True
)
_phyper = Formula(_probability, valid=_valid, prepare=_urn, repeats=True)
_qhyper = DiscreteQuantile(_phyper, _quantile, valid=_valid, prepare=_outlined)
_rhyper = Sampler(_draw, valid=_valid, prepare=_set_up, counts=True)


@elementwise
def dhyper(x: Numbers, m: Numbers, n: Numbers, k: Numbers, log: bool = False) -> Result:
    """The probability of `x` white balls among `k` drawn without replacement from `m` white and `n` black.

    >>> print_(dhyper(3, 6, 43, 6))
    [1] 0.0176504
    """
    return _dhyper.run(x, m, n, k, log)


@elementwise
def phyper(
    q: Numbers, m: Numbers, n: Numbers, k: Numbers, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The hypergeometric distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(phyper(3, 4, 4, 4, lower_tail=False))
    [1] 0.01428571
    """
    return _phyper.run(q, m, n, k, lower_tail, log_p)


@elementwise
def qhyper(
    p: Numbers, m: Numbers, n: Numbers, k: Numbers, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The hypergeometric quantile function: the least count at which `phyper` reaches `p`.

    >>> print_(qhyper(0.5, 10, 7, 8))
    [1] 5
    """
    return _qhyper.run(p, m, n, k, lower_tail, log_p)


@draws_counts
def rhyper(nn: Numbers, m: Numbers, n: Numbers, k: Numbers) -> Result:
    """`nn` random draws from the hypergeometric distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rhyper(5, 10, 7, 8))
    [1] 5 5 5 3 6
    """
    return _rhyper.run(nn, m, n, k)

"""The binomial distribution."""

from rstyle.distributions.quantile_table import DiscreteQuantile
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, floor, inf, log1p, rint, sqrt
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.binomial import LARGEST_SIZE, BinomialSetup, binomial_draw, binomial_setup
from rstyle.rng.stream import Stream, uniform
from rstyle.special.counts import NON_INTEGER, count_at_most, is_count, is_fractional
from rstyle.special.discrete_quantile import SHORT_WALK, Outline, discrete_quantile
from rstyle.special.incomplete_beta import beta_ratio, beta_shapes
from rstyle.special.logs import LARGEST
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior
from rstyle.special.terms import binomial_term
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws_counts, elementwise


@inline_kernel
def _has_density(size: float, prob: float) -> bool:
    return size >= 0.0 and not is_fractional(size) and 0.0 <= prob <= 1.0


@inline_kernel
def _density(x: float, size: float, prob: float, log: bool) -> float:
    successes, failures = rint(x), rint(size) - rint(x)
    if not is_count(x) or failures < 0.0 or (size == inf and prob > 0.0):
        return impossible(log)
    return binomial_term(successes, min(failures, LARGEST), prob, 1.0 - prob, log)


@inline_kernel
def _valid(size: float, prob: float) -> bool:
    return is_count(size) and 0.0 <= prob <= 1.0


@inline_kernel
def _at_most(k: float, law: tuple[float, float], lower_tail: bool, log_p: bool) -> float:
    size, prob = law
    if not 0.0 <= k < size:
        return below_support(lower_tail == (k < 0.0), log_p)
    return beta_ratio(prob, 1.0 - prob, beta_shapes(k + 1.0, size - k), not lower_tail, log_p)


@inline_kernel
def _probability(q: float, size: float, prob: float, lower_tail: bool, log_p: bool) -> float:
    return _at_most(count_at_most(q), (rint(size), prob), lower_tail, log_p)


@inline_kernel
def _mass_ratio(k: float, law: tuple[float, float]) -> float:
    size, prob = law
    return (size - k) * prob / ((k + 1.0) * (1.0 - prob))


@inline_kernel
def _has_quantiles(size: float, prob: float) -> bool:
    return 0.0 <= rint(size) < inf and 0.0 <= prob <= 1.0


@inline_kernel
def _outlined(size: float, prob: float) -> tuple[float, Outline]:
    size = abs(rint(size))
    mean = size * prob
    sd = sqrt(mean * (1.0 - prob))
    first_mass = exp(size * log1p(-prob)) if mean < SHORT_WALK else 0.0
    return prob, Outline(0.0, size, first_mass, mean, sd, divide(1.0 - 2.0 * prob, sd))


@kernel
def _quantile(p: float, prob: float, outline: Outline, lower_tail: bool, log_p: bool) -> float:
    size = outline.greatest
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, size, lower_tail, log_p)
    if outline.sd == 0.0:
        return outline.mean
    return discrete_quantile(_at_most, _mass_ratio, (size, prob), outline, p, lower_tail, log_p)


@inline_kernel
def _can_draw(size: float, prob: float) -> bool:
    return 0.0 <= size < inf and size == floor(size) and 0.0 <= prob <= 1.0


@inline_kernel
def _set_up(size: float, prob: float) -> tuple[float, float, BinomialSetup]:
    return size, prob, binomial_setup(min(size, LARGEST_SIZE), prob)


@inline_kernel
def _draw(stream: Stream, size: float, prob: float, setup: BinomialSetup) -> float:
    if size <= LARGEST_SIZE:
        return binomial_draw(stream, setup)
    if not 0.0 < prob < 1.0:
        return size * prob
    return _quantile(uniform(stream), prob, _outlined(size, prob)[1], False, False)


_dbinom = Formula(_density, valid=_has_density, caution=NON_INTEGER, repeats=True)
_pbinom = Formula(_probability, valid=_valid, repeats=True)
_qbinom = DiscreteQuantile(_pbinom, _quantile, valid=_has_quantiles, prepare=_outlined)
_rbinom = Sampler(_draw, valid=_can_draw, prepare=_set_up, counts=True)


@elementwise
def dbinom(x: Numbers, size: Numbers, prob: Numbers, log: bool = False) -> Result:
    """The probability of `x` successes in `size` independent trials, each with chance `prob`.

    >>> print_(dbinom(2, 10, 0.5))
    [1] 0.04394531
    """
    return _dbinom.run(x, size, prob, log)


@elementwise
def pbinom(q: Numbers, size: Numbers, prob: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The binomial distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pbinom(2, 10, 0.5))
    [1] 0.0546875
    """
    return _pbinom.run(q, size, prob, lower_tail, log_p)


@elementwise
def qbinom(p: Numbers, size: Numbers, prob: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The binomial quantile function: the least count at which `pbinom` reaches `p`.

    >>> print_(qbinom(c(0.025, 0.975), 100, 0.5))
    [1] 40 60
    """
    return _qbinom.run(p, size, prob, lower_tail, log_p)


@draws_counts
def rbinom(n: Numbers, size: Numbers, prob: Numbers) -> Result:
    """`n` random draws from the binomial distribution, the same as R's after `set_seed`.

    At a huge variance, the draws that R wrongly accepts are left out.

    >>> set_seed(1)
    >>> print_(rbinom(5, 10, 0.5))
    [1] 4 4 5 7 4
    """
    return _rbinom.run(n, size, prob)

"""The negative binomial distribution: the failures before success number `size`.

It is given by the chance of success `prob`, or by the mean `mu`. Either way the kernels get the chances
of both success and failure, since one may be too near 1 to give the other.
"""

from typing import NamedTuple

from rstyle.distributions.pois import poisson_outline
from rstyle.distributions.quantile_table import DiscreteQuantile
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, log1p, rint, sqrt
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.gamma import GammaSetup, gamma_setup, standard_gamma
from rstyle.rng.samplers.poisson import poisson_draw, poisson_setup
from rstyle.rng.stream import Stream
from rstyle.special.counts import NON_INTEGER, count_at_most, is_count
from rstyle.special.discrete_quantile import SHORT_WALK, Outline, discrete_quantile
from rstyle.special.incomplete_beta import beta_ratio, beta_shapes
from rstyle.special.incomplete_gamma import gamma_ratio, gamma_shape
from rstyle.special.logs import LARGEST, log_quotient
from rstyle.special.tails import below_support, certain, end_of_support, impossible, is_interior
from rstyle.special.terms import binomial_term, poisson_term
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws_counts, elementwise


class _Trials(NamedTuple):
    size: float
    success: float
    failure: float
    poisson_mean: float  # of the limit that an infinite size stands for


@inline_kernel
def _valid_prob(size: float, prob: float) -> bool:
    return size >= 0.0 and 0.0 < prob <= 1.0


@inline_kernel
def _valid_mu(size: float, mu: float) -> bool:
    return size >= 0.0 and mu >= 0.0


@inline_kernel
def _is_finite_prob(size: float, prob: float) -> bool:
    return size < inf and _valid_prob(size, prob)


@inline_kernel
def _is_finite_mu(size: float, mu: float) -> bool:
    return mu < inf and _valid_mu(size, mu)


@inline_kernel
def _has_quantiles_prob(size: float, prob: float) -> bool:
    """A size of 0 or a certain success puts all the mass at 0, even at the limit of the other parameter."""
    return _is_finite_prob(size, prob) or size == prob == 0.0 or (size == inf and prob == 1.0)


@inline_kernel
def _from_prob(size: float, prob: float) -> tuple[_Trials]:
    if size == 0.0 or prob == 1.0:
        return (_Trials(1.0, 1.0, 0.0, 0.0),)
    return (_Trials(size, prob, 1.0 - prob, inf),)


@inline_kernel
def _from_mu(size: float, mu: float) -> tuple[_Trials]:
    if size == 0.0 or mu == 0.0:
        return (_Trials(1.0, 1.0, 0.0, 0.0),)
    if mu == inf:
        return (_Trials(1.0, 0.0, 1.0, inf),)
    # Past this size the law is Poisson to the last digit, and the chance of failure would underflow.
    if size == inf or size > max(1e20, mu * 1e290):
        return (_Trials(inf, 1.0, 5e-324, mu),)
    return (_Trials(size, max(1.0 / (1.0 + mu / size), 5e-324), 1.0 / (1.0 + divide(size, mu)), mu),)


@inline_kernel
def _density(x: float, trials: _Trials, log: bool) -> float:
    size, success, failure, poisson_mean = trials
    if not is_count(x) or success == 0.0:
        return impossible(log)
    if failure == 0.0:
        return certain(log) if x < 0.5 else impossible(log)
    x = rint(x)
    if size == inf:
        return poisson_term(x, poisson_mean, log)
    term = binomial_term(size, x, success, failure, log)
    return term + log_quotient(size, min(size + x, LARGEST)) if log else term / (1.0 + x / size)


@inline_kernel
def _probability(q: float, trials: _Trials, lower_tail: bool, log_p: bool) -> float:
    if not 0.0 <= q < inf:
        return below_support(lower_tail == (q < 0.0), log_p)
    if trials.size == inf:
        return gamma_ratio(trials.poisson_mean, gamma_shape(count_at_most(q) + 1.0), not lower_tail, log_p)
    shapes = beta_shapes(trials.size, count_at_most(q) + 1.0)
    return beta_ratio(trials.success, trials.failure, shapes, lower_tail, log_p)


@inline_kernel
def _mass_ratio(k: float, trials: _Trials) -> float:
    return (trials.poisson_mean if trials.size == inf else (trials.size + k) * trials.failure) / (k + 1.0)


@inline_kernel
def _outlined(trials: _Trials) -> tuple[_Trials, Outline]:
    size, success, failure, mean = trials
    if size == inf:
        return trials, poisson_outline(mean)[0]
    mean, root = divide(size * failure, success), sqrt(size * failure)
    first_mass = 0.0
    if mean < SHORT_WALK:
        first_mass = exp(size * (scalar.log(success) if success < 0.5 else log1p(-failure)))
    return trials, Outline(0.0, inf, first_mass, mean, divide(root, success), divide(1.0 + failure, root))


@inline_kernel
def _outlined_prob(size: float, prob: float) -> tuple[_Trials, Outline]:
    return _outlined(*_from_prob(size, prob))


@inline_kernel
def _outlined_mu(size: float, mu: float) -> tuple[_Trials, Outline]:
    return _outlined(*_from_mu(size, mu))


@kernel
def _quantile(p: float, trials: _Trials, outline: Outline, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf if trials.failure else 0.0, lower_tail, log_p)
    if trials.success == 0.0:
        return inf
    return discrete_quantile(_probability, _mass_ratio, trials, outline, p, lower_tail, log_p)


@inline_kernel
def _can_draw_prob(size: float, prob: float) -> bool:
    return size > 0.0 and _has_quantiles_prob(size, prob)


@inline_kernel
def _can_draw_mu(size: float, mu: float) -> bool:
    return size > 0.0 and _is_finite_mu(size, mu)


@inline_kernel
def _mixing_prob(size: float, prob: float) -> tuple[GammaSetup, float]:
    return gamma_setup(size), (1.0 - prob) / prob


@inline_kernel
def _mixing_mu(size: float, mu: float) -> tuple[GammaSetup, float]:
    size = size if size < inf else 0.5 * LARGEST
    return gamma_setup(size), mu / size


@inline_kernel
def _draw(stream: Stream, setup: GammaSetup, scale: float) -> float:
    """A Poisson count whose mean is a gamma draw."""
    mean = scale * standard_gamma(stream, setup) if 0.0 < scale < inf else scale
    return poisson_draw(stream, poisson_setup(mean))


_dnbinom = Formula(_density, valid=_valid_prob, prepare=_from_prob, caution=NON_INTEGER, repeats=True)
_pnbinom = Formula(_probability, valid=_is_finite_prob, prepare=_from_prob, repeats=True)
_qnbinom = DiscreteQuantile(_pnbinom, _quantile, valid=_has_quantiles_prob, prepare=_outlined_prob)
_rnbinom = Sampler(_draw, valid=_can_draw_prob, prepare=_mixing_prob, counts=True)
_dnbinom_mu = Formula(_density, valid=_valid_mu, prepare=_from_mu, caution=NON_INTEGER, repeats=True)
_pnbinom_mu = Formula(_probability, valid=_is_finite_mu, prepare=_from_mu, repeats=True)
_qnbinom_mu = DiscreteQuantile(_pnbinom_mu, _quantile, valid=_valid_mu, prepare=_outlined_mu)
_rnbinom_mu = Sampler(_draw, valid=_can_draw_mu, prepare=_mixing_mu, counts=True)

_ONE_OF_TWO = "give either 'prob' or 'mu', and not both"


@elementwise
def dnbinom(
    x: Numbers, size: Numbers, prob: Numbers | None = None, mu: Numbers | None = None, log: bool = False
) -> Result:
    """The probability of `x` failures before success number `size`, which need not be whole.

    Give the chance of success `prob`, or the mean `mu`. The variance is mu + mu² / size.

    >>> print_(c(dnbinom(2, 3, 0.5), dnbinom(2, 3, mu=3)))
    [1] 0.1875 0.1875
    """
    if (prob is None) == (mu is None):
        raise ValueError(_ONE_OF_TWO)
    if mu is None:
        return _dnbinom.run(x, size, prob, log)
    return _dnbinom_mu.run(x, size, mu, log)


@elementwise
def pnbinom(
    q: Numbers,
    size: Numbers,
    prob: Numbers | None = None,
    mu: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The negative binomial distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pnbinom(2, 3, 0.5))
    [1] 0.5
    """
    if (prob is None) == (mu is None):
        raise ValueError(_ONE_OF_TWO)
    if mu is None:
        return _pnbinom.run(q, size, prob, lower_tail, log_p)
    return _pnbinom_mu.run(q, size, mu, lower_tail, log_p)


@elementwise
def qnbinom(
    p: Numbers,
    size: Numbers,
    prob: Numbers | None = None,
    mu: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The negative binomial quantile function: the least count at which `pnbinom` reaches `p`.

    >>> print_(qnbinom(0.5, 3, mu=3))
    [1] 2
    """
    if (prob is None) == (mu is None):
        raise ValueError(_ONE_OF_TWO)
    if mu is None:
        return _qnbinom.run(p, size, prob, lower_tail, log_p)
    return _qnbinom_mu.run(p, size, mu, lower_tail, log_p)


@draws_counts
def rnbinom(n: Numbers, size: Numbers, prob: Numbers | None = None, mu: Numbers | None = None) -> Result:
    """`n` random draws from the negative binomial distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rnbinom(5, 3, mu=4))
    [1] 4 2 2 3 3
    """
    if (prob is None) == (mu is None):
        raise ValueError(_ONE_OF_TWO)
    if mu is None:
        return _rnbinom.run(n, size, prob)
    return _rnbinom_mu.run(n, size, mu)

"""The Poisson distribution."""

from rstyle.distributions.quantile_table import DiscreteQuantile
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import divide, exp, inf, rint, sqrt
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.poisson import PoissonSetup, poisson_draw, poisson_setup
from rstyle.special.counts import NON_INTEGER, count_at_most, is_count
from rstyle.special.discrete_quantile import SHORT_WALK, Outline, discrete_quantile
from rstyle.special.incomplete_gamma import gamma_ratio, gamma_shape
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior
from rstyle.special.terms import poisson_term
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws_counts, elementwise


@inline_kernel
def _valid(lambda_: float) -> bool:
    return lambda_ >= 0.0


@inline_kernel
def _is_finite(lambda_: float) -> bool:
    return 0.0 <= lambda_ < inf


@inline_kernel
def _density(x: float, lambda_: float, log: bool) -> float:
    return poisson_term(rint(x), lambda_, log) if is_count(x) else impossible(log)


@inline_kernel
def _probability(q: float, lambda_: float, lower_tail: bool, log_p: bool) -> float:
    if not 0.0 <= q < inf:
        return below_support(lower_tail == (q < 0.0), log_p)
    return gamma_ratio(lambda_, gamma_shape(count_at_most(q) + 1.0), not lower_tail, log_p)


@inline_kernel
def _mass_ratio(k: float, lambda_: float) -> float:
    return lambda_ / (k + 1.0)


@inline_kernel
def poisson_outline(lambda_: float) -> tuple[Outline]:
    sd = sqrt(lambda_)
    return (Outline(0.0, inf, exp(-lambda_) if lambda_ < SHORT_WALK else 0.0, lambda_, sd, divide(1.0, sd)),)


@inline_kernel
def _quantile(p: float, outline: Outline, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf if outline.mean else 0.0, lower_tail, log_p)
    return discrete_quantile(_probability, _mass_ratio, outline.mean, outline, p, lower_tail, log_p)


@inline_kernel
def _set_up(lambda_: float) -> tuple[PoissonSetup]:
    return (poisson_setup(lambda_),)


_dpois = Formula(_density, valid=_valid, caution=NON_INTEGER, repeats=True)
_ppois = Formula(_probability, valid=_valid, repeats=True)
_qpois = DiscreteQuantile(_ppois, _quantile, valid=_is_finite, prepare=poisson_outline)
_rpois = Sampler(poisson_draw, valid=_is_finite, prepare=_set_up, counts=True)


@elementwise
def dpois(x: Numbers, lambda_: Numbers, log: bool = False) -> Result:
    """The Poisson probability of the count `x`, when the mean count is `lambda_`.

    >>> print_(dpois(c(0, 5), 5))
    [1] 0.006737947 0.175467370
    """
    return _dpois.run(x, lambda_, log)


@elementwise
def ppois(q: Numbers, lambda_: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The Poisson distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(ppois(4, 5))
    [1] 0.4404933
    """
    return _ppois.run(q, lambda_, lower_tail, log_p)


@elementwise
def qpois(p: Numbers, lambda_: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The Poisson quantile function: the least count at which `ppois` reaches `p`.

    >>> print_(qpois(0.5, 5))
    [1] 5
    """
    return _qpois.run(p, lambda_, lower_tail, log_p)


@draws_counts
def rpois(n: Numbers, lambda_: Numbers) -> Result:
    """`n` random draws from the Poisson distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rpois(5, 5))
    [1] 4 4 5 8 3
    """
    return _rpois.run(n, lambda_)

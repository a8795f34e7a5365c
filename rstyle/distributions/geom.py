"""The geometric distribution: the failures before the first success."""

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel
from rstyle.engine.scalar import exp, floor, inf, rint
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.exponential import standard_exponential
from rstyle.rng.samplers.poisson import poisson_draw, poisson_setup
from rstyle.rng.stream import Stream
from rstyle.special.counts import NON_INTEGER, count_at_most, is_count
from rstyle.special.discrete_quantile import search_quantile
from rstyle.special.logs import log_one_plus
from rstyle.special.tails import (
    below_support,
    end_of_support,
    from_log_tail,
    impossible,
    is_interior,
    log_lower_probability,
)
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws_counts, elementwise


@inline_kernel
def _valid(prob: float) -> bool:
    return 0.0 < prob <= 1.0


@inline_kernel
def _with_log_failure(prob: float) -> tuple[float, float]:
    return prob, log_one_plus(-prob)


@inline_kernel
def _density(x: float, prob: float, log_failure: float, log: bool) -> float:
    if not is_count(x):
        return impossible(log)
    exponent = rint(x) * log_failure if prob < 1.0 else -inf if x > 0.5 else 0.0
    return scalar.log(prob) + exponent if log else prob * exp(exponent)


@inline_kernel
def _at_most(k: float, log_failure: float, lower_tail: bool, log_p: bool) -> float:
    return from_log_tail((k + 1.0) * log_failure, False, lower_tail, log_p)


@inline_kernel
def _probability(q: float, prob: float, log_failure: float, lower_tail: bool, log_p: bool) -> float:
    if q < 0.0:
        return below_support(lower_tail, log_p)
    return _at_most(count_at_most(q), log_failure, lower_tail, log_p)


@inline_kernel
def _quantile(p: float, prob: float, log_failure: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf if prob < 1.0 else 0.0, lower_tail, log_p)
    trials = log_lower_probability(p, not lower_tail, log_p) / log_failure
    k = floor(trials)
    # Near a whole number of trials, or where p has few digits left, rounding could tip the answer.
    has_digits = abs(p) > 1e-300 and (log_p or p < 1.0 - 1e-6)
    if has_digits and min(trials - k, k + 1.0 - trials) > 1e-8 * trials:
        return k
    return search_quantile(_at_most, log_failure, 0.0, inf, k, p, lower_tail, log_p)


@inline_kernel
def _draw(stream: Stream, prob: float) -> float:
    """A Poisson count whose mean is exponential (Devroye 1986)."""
    return poisson_draw(stream, poisson_setup(standard_exponential(stream) * ((1.0 - prob) / prob)))


_dgeom = Formula(_density, valid=_valid, prepare=_with_log_failure, caution=NON_INTEGER, repeats=True)
_pgeom = Formula(_probability, valid=_valid, prepare=_with_log_failure, repeats=True)
_qgeom = Formula(_quantile, valid=_valid, prepare=_with_log_failure)
_rgeom = Sampler(_draw, valid=_valid, counts=True)


@elementwise
def dgeom(x: Numbers, prob: Numbers, log: bool = False) -> Result:
    """The probability of `x` failures before the first success: prob · (1 - prob)^x.

    >>> print_(dgeom(c(0, 1, 2), 0.2))
    [1] 0.200 0.160 0.128
    """
    return _dgeom.run(x, prob, log)


@elementwise
def pgeom(q: Numbers, prob: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The geometric distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pgeom(2, 0.2))
    [1] 0.488
    """
    return _pgeom.run(q, prob, lower_tail, log_p)


@elementwise
def qgeom(p: Numbers, prob: Numbers, lower_tail: bool = True, log_p: bool = False) -> Result:
    """The geometric quantile function: the least count at which `pgeom` reaches `p`.

    >>> print_(qgeom(0.95, 0.2))
    [1] 13
    """
    return _qgeom.run(p, prob, lower_tail, log_p)


@draws_counts
def rgeom(n: Numbers, prob: Numbers) -> Result:
    """`n` random draws from the geometric distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rgeom(5, 0.2))
    [1]  2  2 12  0  5
    """
    return _rgeom.run(n, prob)

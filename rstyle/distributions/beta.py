"""The beta distribution."""

from rstyle.distributions.chisq import chisqs_or_logs, noncentral_chisqs_or_logs
from rstyle.distributions.noncentral_beta import dnbeta, pnbeta, qnbeta
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, nan
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.beta import BetaSetup, beta_draw, beta_setup
from rstyle.rng.samplers.gamma import log_chisq
from rstyle.special.beta_prime import BetaPrime, beta_prime_inverse
from rstyle.special.incomplete_beta import BetaShapes, beta_log_front, beta_ratio, beta_shapes
from rstyle.special.log_gamma import log_beta
from rstyle.special.logs import LOG_2, log1pexp, log_one_plus
from rstyle.special.tails import end_of_support, from_tail, impossible, is_interior, smaller_tail
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise

_SMALL_SHAPE = 4.0  # with a shape this small, the density's textbook formula cancels nothing that matters


@kernel
def _valid(shape1: float, shape2: float) -> bool:
    return shape1 >= 0.0 and shape2 >= 0.0


@inline_kernel
def _is_spread(a: float, b: float) -> bool:
    return 0.0 < a < inf and 0.0 < b < inf


@kernel
def _atoms(a: float, b: float) -> tuple[float, float]:
    """Where the two halves of the mass go when a shape is zero or infinite."""
    if a == b:
        return (0.0, 1.0) if a == 0.0 else (0.5, 0.5)
    return (0.0, 0.0) if a < b else (1.0, 1.0)


@inline_kernel
def _prepare_density(shape1: float, shape2: float) -> tuple[float, float, float]:
    """The shapes, and the log constant of the formula that suits them."""
    if not _is_spread(shape1, shape2):
        return shape1, shape2, nan
    if min(shape1, shape2) <= _SMALL_SHAPE:
        return shape1, shape2, -log_beta(shape1, shape2)
    return shape1, shape2, beta_shapes(shape1, shape2).log_peak


@inline_kernel
def _density(x: float, a: float, b: float, constant: float, log: bool) -> float:
    if not _is_spread(a, b):
        left, right = _atoms(a, b)
        return inf if x in (left, right) else impossible(log)
    if not 0.0 < x < 1.0:
        near, far = (a, b) if x == 0.0 else (b, a)
        if x < 0.0 or x > 1.0 or near > 1.0:
            return impossible(log)
        return inf if near < 1.0 else scalar.log(far) if log else far
    if min(a, b) <= _SMALL_SHAPE:
        log_density = (a - 1.0) * scalar.log(x) + (b - 1.0) * log_one_plus(-x) + constant + 0.0
    else:
        log_front = beta_log_front(x, 1.0 - x, BetaShapes(a, b, constant))
        if not log and log_front > -700.0:
            return exp(log_front) / (x * (1.0 - x))
        log_density = log_front - scalar.log(x * (1.0 - x))
    return log_density if log else exp(log_density)


@inline_kernel
def _prepare(shape1: float, shape2: float) -> tuple[BetaShapes]:
    return (beta_shapes(shape1, shape2) if _is_spread(shape1, shape2) else BetaShapes(shape1, shape2, nan),)


@inline_kernel
def _probability(q: float, shapes: BetaShapes, lower_tail: bool, log_p: bool) -> float:
    if _is_spread(shapes.a, shapes.b):
        return beta_ratio(q, 1.0 - q, shapes, lower_tail, log_p)
    left, right = _atoms(shapes.a, shapes.b)
    return from_tail(0.0 if q < left else 0.5 if q < right else 1.0, True, lower_tail, log_p)


@inline_kernel
def _quantile(p: float, shapes: BetaShapes, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, 1.0, lower_tail, log_p)
    log_tail, is_lower = smaller_tail(p, lower_tail, log_p)
    if shapes.a == shapes.b and log_tail == -LOG_2:
        return 0.5
    if not _is_spread(shapes.a, shapes.b):
        left, right = _atoms(shapes.a, shapes.b)
        return left if is_lower else right
    shrink = 1.0
    if shapes.b > 1e280 and max(shapes.a, -log_tail) < 1e100:  # too near underflow, but proportional to 1 / b
        shapes, shrink = beta_shapes(shapes.a, 1e280), 1e280 / shapes.b
    odds = shrink * beta_prime_inverse(log_tail, is_lower, BetaPrime(shapes, 1.0, 1.0, 1.0), nan)
    return odds / (1.0 + odds) if odds < 1.0 else 1.0 - 1.0 / (1.0 + odds)


@inline_kernel
def _prepare_draw(shape1: float, shape2: float) -> tuple[BetaSetup]:
    return (beta_setup(shape1, shape2),)


@kernel
def _double(shape: float) -> float:
    return 2.0 * shape


@kernel
def _share(part: float, rest: float) -> float:
    if part < 0.0 or rest < 0.0:  # the logarithm of a draw that would underflow
        return exp(-log1pexp(log_chisq(rest) - log_chisq(part)))
    return divide(part, part + rest)


_dbeta = Formula(_density, valid=_valid, prepare=_prepare_density)
_pbeta = Formula(_probability, valid=_valid, prepare=_prepare)
_qbeta = Formula(_quantile, valid=_valid, prepare=_prepare)
_rbeta = Sampler(beta_draw, valid=_valid, prepare=_prepare_draw)
_doubles = Formula(_double)
_shares = Formula(_share)


@elementwise
def dbeta(
    x: Numbers, shape1: Numbers, shape2: Numbers, ncp: Numbers | None = None, log: bool = False
) -> Result:
    """The density of the beta distribution.

    x^(shape1 - 1) (1 - x)^(shape2 - 1) / B(shape1, shape2) on [0, 1], or the noncentral law if `ncp` is
    given. A shape of zero or infinity puts all the mass at 0, ½ or 1.

    >>> print_(dbeta(c(0.2, 0.5), 3, 9))
    [1] 3.3218888 0.4833984
    """
    if ncp is not None:
        return dnbeta.run(x, shape1, shape2, ncp, log)
    return _dbeta.run(x, shape1, shape2, log)


@elementwise
def pbeta(
    q: Numbers,
    shape1: Numbers,
    shape2: Numbers,
    ncp: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The beta distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pbeta(0.5, 3, 9, lower_tail=False))
    [1] 0.03271484
    """
    if ncp is not None:
        return pnbeta.run(q, shape1, shape2, ncp, lower_tail, log_p)
    return _pbeta.run(q, shape1, shape2, lower_tail, log_p)


@elementwise
def qbeta(
    p: Numbers,
    shape1: Numbers,
    shape2: Numbers,
    ncp: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The quantile function of the beta distribution: the inverse of `pbeta`.

    >>> print_(qbeta(c(0.025, 0.975), 2.5, 8.5))
    [1] 0.04405941 0.50277450
    """
    if ncp is not None:
        return qnbeta.run(p, shape1, shape2, ncp, lower_tail, log_p)
    return _qbeta.run(p, shape1, shape2, lower_tail, log_p)


@draws
def rbeta(n: Numbers, shape1: Numbers, shape2: Numbers, ncp: Numbers | None = None) -> Result:
    """`n` random draws from the beta distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rbeta(3, 2.5, 8.5))
    [1] 0.1458325 0.2559946 0.1235559
    """
    if ncp is not None:
        part = noncentral_chisqs_or_logs.run(n, _doubles.run(shape1), ncp)  # all of these first, as in R
        return _shares.run(part, chisqs_or_logs.run(n, _doubles.run(shape2)))
    return _rbeta.run(n, shape1, shape2)

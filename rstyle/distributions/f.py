"""The F distribution. The odds F · df1 / df2 are those of a beta variable with shapes df1 / 2 and df2 / 2.

With df2 infinite F is a gamma variable with mean 1, with df1 infinite 1 / F is, and with both F is 1.
"""

from rstyle.distributions.chisq import chisqs_or_logs, noncentral_chisqs_or_logs
from rstyle.distributions.noncentral_f import dnf, pnf, qnf
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, nan
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.gamma import GammaSetup, chisq_or_log, gamma_setup, log_chisq
from rstyle.rng.stream import Stream
from rstyle.special.beta_prime import (
    BetaPrime,
    beta_prime_inverse,
    beta_prime_log_front,
    beta_prime_tail,
    half_df,
)
from rstyle.special.incomplete_beta import beta_shapes
from rstyle.special.incomplete_gamma import gamma_inverse, gamma_log_front, gamma_ratio, gamma_shape
from rstyle.special.tails import (
    below_support,
    end_of_support,
    from_tail,
    impossible,
    is_interior,
    smaller_tail,
)
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(df1: float, df2: float) -> bool:
    return df1 > 0.0 and df2 > 0.0


@inline_kernel
def _prepare(df1: float, df2: float) -> tuple[float, float, BetaPrime]:
    a, b = half_df(df1), half_df(df2)
    return df1, df2, BetaPrime(beta_shapes(a, b), 1.0, a, b)


@inline_kernel
def _density(x: float, df1: float, df2: float, law: BetaPrime, log: bool) -> float:
    if df1 == df2 == inf:
        return inf if x == 1.0 else impossible(log)
    if x == 0.0 and df1 <= 2.0:
        return inf if df1 < 2.0 else 0.0 if log else 1.0
    if not 0.0 < x < inf:
        return impossible(log)
    if max(df1, df2) == inf:
        a = min(law.top, law.bottom)
        z = a * x if df2 == inf else a / x
        log_front = gamma_log_front(z, gamma_shape(a)) if z < inf else -inf
    else:
        log_front = beta_prime_log_front(x, law)
    if not log and log_front > -700.0:
        return exp(log_front) / x
    return log_front - scalar.log(x) if log else exp(log_front - scalar.log(x))


@inline_kernel
def _probability(q: float, df1: float, df2: float, law: BetaPrime, lower_tail: bool, log_p: bool) -> float:
    if not 0.0 < q < inf:
        return below_support(lower_tail == (q <= 0.0), log_p)
    if df1 == df2 == inf:
        return from_tail(0.0 if q < 1.0 else 0.5 if q == 1.0 else 1.0, True, lower_tail, log_p)
    if max(df1, df2) == inf:
        a = min(law.top, law.bottom)
        return gamma_ratio(a * q if df2 == inf else a / q, gamma_shape(a), lower_tail == (df2 == inf), log_p)
    return beta_prime_tail(q, law, lower_tail, log_p)[0]


@inline_kernel
def _quantile(p: float, df1: float, df2: float, law: BetaPrime, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    if df1 == df2 == inf:
        return 1.0
    log_tail, is_lower = smaller_tail(p, lower_tail, log_p)
    if max(df1, df2) == inf:
        a = min(law.top, law.bottom)
        z = gamma_inverse(log_tail, is_lower == (df2 == inf), gamma_shape(a))
        return z / a if df2 == inf else divide(a, z)
    return beta_prime_inverse(log_tail, is_lower, law, nan)


@inline_kernel
def _prepare_draw(df1: float, df2: float) -> tuple[float, GammaSetup, float, GammaSetup]:
    return df1, gamma_setup(0.5 * df1), df2, gamma_setup(0.5 * df2)


@inline_kernel
def _variance_ratio(chisq1: float, df1: float, chisq2: float, df2: float) -> float:
    if chisq1 < 0.0 or chisq2 < 0.0:  # the logarithm of a draw that would underflow
        return exp(log_chisq(chisq1) - scalar.log(df1) - log_chisq(chisq2) + scalar.log(df2))
    return divide(divide(chisq1, df1), divide(chisq2, df2))


@inline_kernel
def _draw(stream: Stream, df1: float, setup1: GammaSetup, df2: float, setup2: GammaSetup) -> float:
    chisq1, df1 = (chisq_or_log(stream, setup1), df1) if df1 < inf else (1.0, 1.0)
    chisq2, df2 = (chisq_or_log(stream, setup2), df2) if df2 < inf else (1.0, 1.0)
    return _variance_ratio(chisq1, df1, chisq2, df2)


_df = Formula(_density, valid=_valid, prepare=_prepare)
_pf = Formula(_probability, valid=_valid, prepare=_prepare)
_qf = Formula(_quantile, valid=_valid, prepare=_prepare)
_rf = Sampler(_draw, valid=_valid, prepare=_prepare_draw)
_variance_ratios = Formula(_variance_ratio)


@elementwise
def df(x: Numbers, df1: Numbers, df2: Numbers, ncp: Numbers | None = None, log: bool = False) -> Result:
    """The density of the F distribution.

    It is the law of (U / df1) / (V / df2), for independent chi-squared U and V with those degrees of
    freedom. `ncp` makes U noncentral.

    >>> print_(df(c(1, 2), 3, 10))
    [1] 0.4041228 0.1482109
    """
    if ncp is not None:
        return dnf.run(x, df1, df2, ncp, log)
    return _df.run(x, df1, df2, log)


@elementwise
def pf(
    q: Numbers,
    df1: Numbers,
    df2: Numbers,
    ncp: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The F distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pf(4, 3, 10, lower_tail=False))
    [1] 0.04134768
    """
    if ncp is not None:
        return pnf.run(q, df1, df2, ncp, lower_tail, log_p)
    return _pf.run(q, df1, df2, lower_tail, log_p)


@elementwise
def qf(
    p: Numbers,
    df1: Numbers,
    df2: Numbers,
    ncp: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The quantile function of the F distribution: the inverse of `pf`.

    >>> print_(qf(0.95, 3, 10))
    [1] 3.708265
    """
    if ncp is not None:
        return qnf.run(p, df1, df2, ncp, lower_tail, log_p)
    return _qf.run(p, df1, df2, lower_tail, log_p)


@draws
def rf(n: Numbers, df1: Numbers, df2: Numbers, ncp: Numbers | None = None) -> Result:
    """`n` random draws from the F distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rf(3, 3, 10))
    [1] 0.2025231 1.6457134 1.3578362
    """
    if ncp is not None:
        top = noncentral_chisqs_or_logs.run(n, df1, ncp)  # all of these first, as in R
        return _variance_ratios.run(top, df1, chisqs_or_logs.run(n, df2), df2)
    return _rf.run(n, df1, df2)

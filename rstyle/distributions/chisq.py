"""The chi-squared distribution: the gamma with shape df / 2 and scale 2."""

from rstyle.distributions.gamma import gamma_density, gamma_probability, gamma_quantile, prepare_gamma_density
from rstyle.distributions.noncentral_chisq import dnchisq, pnchisq, qnchisq
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import inf
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.chisq import noncentral_chisq_draw, noncentral_chisq_or_log
from rstyle.rng.samplers.gamma import GammaSetup, chisq_or_log, gamma_setup, standard_gamma
from rstyle.rng.stream import Stream
from rstyle.special.incomplete_gamma import GammaShape, gamma_shape
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(df: float) -> bool:
    return df >= 0.0


@inline_kernel
def _prepare_density(df: float) -> tuple[float, float, float]:
    return prepare_gamma_density(0.5 * df, 2.0)


@inline_kernel
def _prepare(df: float) -> tuple[GammaShape, float]:
    return gamma_shape(0.5 * df), 2.0


@kernel
def _can_draw(df: float) -> bool:
    return 0.0 <= df < inf


@inline_kernel
def _prepare_draw(df: float) -> tuple[GammaSetup]:
    return (gamma_setup(0.5 * df),)


@inline_kernel
def _draw(stream: Stream, setup: GammaSetup) -> float:
    return 2.0 * standard_gamma(stream, setup)


@kernel
def _can_draw_noncentral(df: float, ncp: float) -> bool:
    return df >= 0.0 and 0.0 <= ncp < inf


_dchisq = Formula(gamma_density, valid=_valid, prepare=_prepare_density)
_pchisq = Formula(gamma_probability, valid=_valid, prepare=_prepare)
_qchisq = Formula(gamma_quantile, valid=_valid, prepare=_prepare)
_rchisq = Sampler(_draw, valid=_can_draw, prepare=_prepare_draw)
_rnchisq = Sampler(noncentral_chisq_draw, valid=_can_draw_noncentral)
# The noncentral t, F and beta draws are quotients of these.
chisqs_or_logs = Sampler(chisq_or_log, valid=_can_draw, prepare=_prepare_draw)
noncentral_chisqs_or_logs = Sampler(noncentral_chisq_or_log, valid=_can_draw_noncentral)


@elementwise
def dchisq(x: Numbers, df: Numbers, ncp: Numbers | None = None, log: bool = False) -> Result:
    """The density of the chi-squared distribution.

    It is the law of a sum of `df` squared standard normals. With `ncp`, their means' squares add up
    to that.

    >>> print_(dchisq(c(1, 2), df=3))
    [1] 0.2419707 0.2075537
    """
    if ncp is not None:
        return dnchisq.run(x, df, ncp, log)
    return _dchisq.run(x, df, log)


@elementwise
def pchisq(
    q: Numbers, df: Numbers, ncp: Numbers | None = None, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The chi-squared distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pchisq(3.84, df=1, lower_tail=False))
    [1] 0.05004352
    """
    if ncp is not None:
        return pnchisq.run(q, df, ncp, lower_tail, log_p)
    return _pchisq.run(q, df, lower_tail, log_p)


@elementwise
def qchisq(
    p: Numbers, df: Numbers, ncp: Numbers | None = None, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the chi-squared distribution: the inverse of `pchisq`.

    >>> print_(qchisq(0.95, df=c(1, 2, 3)))
    [1] 3.841459 5.991465 7.814728
    """
    if ncp is not None:
        return qnchisq.run(p, df, ncp, lower_tail, log_p)
    return _qchisq.run(p, df, lower_tail, log_p)


@draws
def rchisq(n: Numbers, df: Numbers, ncp: Numbers | None = None) -> Result:
    """`n` random draws from the chi-squared distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rchisq(3, df=4))
    [1] 1.661730 7.141513 6.926341
    """
    if ncp is not None:
        return _rnchisq.run(n, df, ncp)
    return _rchisq.run(n, df)

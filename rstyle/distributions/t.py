"""Student's t distribution. The odds t² / df are those of a beta variable with shapes ½ and df / 2."""

from rstyle.distributions.cauchy import cauchy_quantile
from rstyle.distributions.chisq import chisqs_or_logs
from rstyle.distributions.noncentral_t import dnt, pnt, qnt
from rstyle.distributions.norm import norm_draw
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, expm1, inf, nan, sqrt
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.gamma import GammaSetup, chisq_or_log, gamma_setup
from rstyle.rng.samplers.normal import standard_normal
from rstyle.rng.stream import Stream
from rstyle.special.beta_prime import BetaPrime, beta_prime_inverse, beta_prime_tail, half_df
from rstyle.special.incomplete_beta import beta_shapes
from rstyle.special.log_gamma import LOG_SQRT_2PI, log_beta, stirling_error
from rstyle.special.logs import LOG_2, log1pexp, log1pmx, log_one_plus
from rstyle.special.normal import normal_density, normal_probability, normal_quantile
from rstyle.special.tails import from_tail, is_interior, smaller_tail
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(df: float) -> bool:
    return df > 0.0


@kernel
def _log_height(df: float) -> float:
    """The log density at zero: log Γ(h + ½) - log Γ(h) - log √(π df), with h = df / 2."""
    half = half_df(df)
    if df < 2.0:
        return -log_beta(half, 0.5) - 0.5 * scalar.log(df)
    errors = stirling_error(half + 0.5) - stirling_error(half)
    return errors + half * log1pmx(0.5 / half) - LOG_SQRT_2PI


_LOG_HEIGHTS = tuple(_log_height(float(df)) for df in range(1, 51))  # a sampler asks for one at every step


@inline_kernel
def _with_log_height(df: float) -> tuple[float, float]:
    is_listed = df <= len(_LOG_HEIGHTS) and df == int(df)
    return df, _LOG_HEIGHTS[int(df) - 1] if is_listed else _log_height(df)


@inline_kernel
def _density(x: float, df: float, log_height: float, log: bool) -> float:
    if df == inf:
        return normal_density(x, 1.0, 0.0, log)
    odds = x * x / df
    growth = log_one_plus(odds) if odds < inf else log1pexp(2.0 * scalar.log(abs(x)) - scalar.log(df))
    log_density = log_height - 0.5 * (df + 1.0) * growth
    return log_density if log else exp(log_density)


@inline_kernel
def _prepare(df: float) -> tuple[float, BetaPrime]:
    """df, and the law of |T|."""
    half = half_df(df)
    return df, BetaPrime(beta_shapes(0.5, half), 2.0, 0.5, half)


@inline_kernel
def _probability(q: float, df: float, law: BetaPrime, lower_tail: bool, log_p: bool) -> float:
    if df == inf or not 0.0 < abs(q) < inf:
        return normal_probability(q, lower_tail, log_p)
    needs_log = log_p and (q < 0.0) == lower_tail
    both_tails = beta_prime_tail(abs(q), law, False, needs_log)[0]
    return both_tails - LOG_2 if needs_log else from_tail(0.5 * both_tails, q < 0.0, lower_tail, log_p)


@inline_kernel
def _hill_expansion(z: float, df: float) -> float:
    """The t with about the same tail as the normal deviate z >= 0 (after Hill 1970)."""
    a, s = df - 0.5, z * z
    b = 48.0 * a * a
    second = (94.5 + s * (36.0 + s * (6.3 + s * 0.4))) / (b + 100.0 + s * (12.0 + s))
    root = z * (1.0 + (second - s - 3.0) / b)
    level = root * root / a
    return root * sqrt(df / a * (expm1(level) / level if level > 1e-17 else 1.0))


@inline_kernel
def _quantile(p: float, df: float, law: BetaPrime, lower_tail: bool, log_p: bool) -> float:
    if df == inf or not is_interior(p, log_p):
        return normal_quantile(p, lower_tail, log_p)
    if df == 1.0:
        return cauchy_quantile(p, 0.0, 1.0, lower_tail, log_p)
    if log_p:  # find |t| from the two tails together
        log_tail, is_negative = smaller_tail(p, lower_tail, log_p)
        both_tails = log_tail + LOG_2
    elif df == 2.0:
        return (2.0 * p - 1.0 if lower_tail else 1.0 - 2.0 * p) / sqrt(2.0 * p * (1.0 - p))
    else:
        both_tails, is_negative = 2.0 * min(p, 1.0 - p), (p < 0.5) == lower_tail
    if not is_interior(both_tails, log_p):
        return 0.0
    log_tail, is_central = smaller_tail(both_tails, False, log_p)
    z = abs(normal_quantile(p, lower_tail, log_p))
    size = _hill_expansion(z, df) if df > 2.0 and z * z < 3.0 * df else nan
    if size != size or df < 30.0 * (5.0 + z * z):  # with more df, the expansion is exact to rounding
        size = beta_prime_inverse(log_tail, is_central, law, size)
    return -size if is_negative else size


@inline_kernel
def _prepare_draw(df: float) -> tuple[float, GammaSetup]:
    return df, gamma_setup(0.5 * df)


@inline_kernel
def _studentise(normal: float, chisq: float, df: float) -> float:
    if chisq < 0.0:  # the logarithm of a draw that would underflow
        return normal * exp(0.5 * (scalar.log(df) - chisq))
    return divide(normal, sqrt(divide(chisq, df)))


@inline_kernel
def _draw(stream: Stream, df: float, setup: GammaSetup) -> float:
    normal = standard_normal(stream)
    return _studentise(normal, chisq_or_log(stream, setup), df) if df < inf else normal


@inline_kernel
def _draw_numerator(stream: Stream, ncp: float) -> float:
    return norm_draw(stream, ncp, 1.0)


_dt = Formula(_density, valid=_valid, prepare=_with_log_height)
_pt = Formula(_probability, valid=_valid, prepare=_prepare)
_qt = Formula(_quantile, valid=_valid, prepare=_prepare)
_rt = Sampler(_draw, valid=_valid, prepare=_prepare_draw)
_numerators = Sampler(_draw_numerator)
_studentised = Formula(_studentise)


@elementwise
def dt(x: Numbers, df: Numbers, ncp: Numbers | None = None, log: bool = False) -> Result:
    """The density of the t distribution.

    It is the law of Z / √(V / df), for a normal Z with mean 0 (or `ncp`) and an independent
    chi-squared V with `df` degrees of freedom.

    >>> print_(dt(c(0, 1), df=5))
    [1] 0.3796067 0.2196798
    """
    if ncp is not None:
        return dnt.run(x, df, ncp, log)
    return _dt.run(x, df, log)


@elementwise
def pt(
    q: Numbers, df: Numbers, ncp: Numbers | None = None, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The t distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pt(2, df=10, lower_tail=False))
    [1] 0.03669402
    """
    if ncp is not None:
        return pnt.run(q, df, ncp, lower_tail, log_p)
    return _pt.run(q, df, lower_tail, log_p)


@elementwise
def qt(
    p: Numbers, df: Numbers, ncp: Numbers | None = None, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the t distribution: the inverse of `pt`.

    >>> print_(qt(0.975, df=c(5, 30, Inf)))
    [1] 2.570582 2.042272 1.959964
    """
    if ncp is not None:
        return qnt.run(p, df, ncp, lower_tail, log_p)
    return _qt.run(p, df, lower_tail, log_p)


@draws
def rt(n: Numbers, df: Numbers, ncp: Numbers | None = None) -> Result:
    """`n` random draws from the t distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rt(3, df=5))
    [1] -0.6576941 -0.5973472  0.5189325
    """
    if ncp is not None:
        normal = _numerators.run(n, ncp)  # all of these first, as in R
        return _studentised.run(normal, chisqs_or_logs.run(n, df), df)
    return _rt.run(n, df)

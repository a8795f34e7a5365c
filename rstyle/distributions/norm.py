"""The normal distribution."""

from rstyle.distributions.norm_in_bulk import many_probabilities, many_quantiles
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import inf, isfinite, nan
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.normal import standard_normal
from rstyle.rng.stream import Stream
from rstyle.special.normal import normal_density, normal_probability, normal_quantile
from rstyle.special.tails import impossible
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(mean: float, sd: float) -> bool:
    return sd >= 0.0


@inline_kernel
def _with_log_sd(mean: float, sd: float) -> tuple[float, float, float]:
    return mean, sd, scalar.log(sd)


@inline_kernel
def _density(x: float, mean: float, sd: float, log_sd: float, log: bool) -> float:
    if sd == inf:
        return impossible(log)
    if sd == 0.0:
        return nan if x == mean and not isfinite(x) else inf if x == mean else impossible(log)
    return normal_density((x - mean) / sd, sd, log_sd, log)


@inline_kernel
def standard_score(x: float, mean: float, sd: float) -> float:
    """(x - mean) / sd, or an infinity on the side of the mass that x lies when that is 0/0 or ∞/∞."""
    if sd > 0.0 and isfinite(x - mean):
        return (x - mean) / sd
    return nan if x == mean and not isfinite(x) else -inf if x < mean else inf


@inline_kernel
def _probability(q: float, mean: float, sd: float, lower_tail: bool, log_p: bool) -> float:
    return normal_probability(standard_score(q, mean, sd), lower_tail, log_p)


@inline_kernel
def norm_quantile(p: float, mean: float, sd: float, lower_tail: bool, log_p: bool) -> float:
    z = normal_quantile(p, lower_tail, log_p)
    return mean + sd * z if isfinite(z) else z


@kernel
def can_draw_norm(mean: float, sd: float) -> bool:
    return 0.0 <= sd < inf


@inline_kernel
def norm_draw(stream: Stream, mean: float, sd: float) -> float:
    return mean + sd * standard_normal(stream) if sd > 0.0 and isfinite(mean) else mean


_dnorm = Formula(_density, valid=_valid, prepare=_with_log_sd)
_pnorm = Formula(_probability, valid=_valid, bulk=many_probabilities)
_qnorm = Formula(norm_quantile, valid=_valid, bulk=many_quantiles)
_rnorm = Sampler(norm_draw, valid=can_draw_norm)


@elementwise
def dnorm(x: Numbers, mean: Numbers = 0, sd: Numbers = 1, log: bool = False) -> Result:
    """The density of the normal distribution.

    exp(-(x - mean)² / (2 sd²)) / (sd √(2π)). An `sd` of zero puts all the mass at the mean.

    >>> print_(dnorm(c(0, 1, 2)))
    [1] 0.39894228 0.24197072 0.05399097
    """
    return _dnorm.run(x, mean, sd, log)


@elementwise
def pnorm(
    q: Numbers, mean: Numbers = 0, sd: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The normal distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pnorm(1.96))
    [1] 0.9750021
    """
    return _pnorm.run(q, mean, sd, lower_tail, log_p)


@elementwise
def qnorm(
    p: Numbers, mean: Numbers = 0, sd: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the normal distribution: the inverse of `pnorm`.

    >>> print_(qnorm(0.975, mean=100, sd=15))
    [1] 129.3995
    """
    return _qnorm.run(p, mean, sd, lower_tail, log_p)


@draws
def rnorm(n: Numbers, mean: Numbers = 0, sd: Numbers = 1) -> Result:
    """`n` random draws from the normal distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rnorm(3))
    [1] -0.6264538  0.1836433 -0.8356286
    """
    return _rnorm.run(n, mean, sd)

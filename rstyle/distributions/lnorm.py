"""The log-normal distribution: the law of exp(X) for a normal X."""

from rstyle.distributions.norm import can_draw_norm, norm_draw, norm_quantile, standard_score
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import exp, inf, nan
from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import Stream
from rstyle.special.logs import SMALLEST_NORMAL
from rstyle.special.normal import normal_density, normal_probability
from rstyle.special.tails import impossible
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(meanlog: float, sdlog: float) -> bool:
    return sdlog >= 0.0


@inline_kernel
def _with_log_sd(meanlog: float, sdlog: float) -> tuple[float, float, float]:
    return meanlog, sdlog, scalar.log(sdlog)


@inline_kernel
def _density(x: float, meanlog: float, sdlog: float, log_sd: float, log: bool) -> float:
    log_x = scalar.log(x)
    if x == meanlog == inf:
        return nan
    if sdlog == 0.0 and log_x == meanlog:
        return inf
    if not (0.0 < x < inf and 0.0 < sdlog < inf):
        return impossible(log)
    spread = x * sdlog
    on_log_scale = log or not SMALLEST_NORMAL < spread < inf
    density = normal_density((log_x - meanlog) / sdlog, spread, log_x + log_sd, on_log_scale)
    return density if on_log_scale == log else exp(density)


@inline_kernel
def _probability(q: float, meanlog: float, sdlog: float, lower_tail: bool, log_p: bool) -> float:
    z = standard_score(scalar.log(q), meanlog, sdlog) if q > 0.0 else -inf
    return normal_probability(z, lower_tail, log_p)


@inline_kernel
def _quantile(p: float, meanlog: float, sdlog: float, lower_tail: bool, log_p: bool) -> float:
    return exp(norm_quantile(p, meanlog, sdlog, lower_tail, log_p))


@inline_kernel
def _draw(stream: Stream, meanlog: float, sdlog: float) -> float:
    return exp(norm_draw(stream, meanlog, sdlog))


_dlnorm = Formula(_density, valid=_valid, prepare=_with_log_sd)
_plnorm = Formula(_probability, valid=_valid)
_qlnorm = Formula(_quantile, valid=_valid)
_rlnorm = Sampler(_draw, valid=can_draw_norm)


@elementwise
def dlnorm(x: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, log: bool = False) -> Result:
    """The density of the log-normal distribution.

    The logarithm of the variable is normal, with mean `meanlog` and standard deviation `sdlog`.

    >>> print_(dlnorm(c(1, 2)))
    [1] 0.3989423 0.1568740
    """
    return _dlnorm.run(x, meanlog, sdlog, log)


@elementwise
def plnorm(
    q: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The log-normal distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(plnorm(2))
    [1] 0.7558914
    """
    return _plnorm.run(q, meanlog, sdlog, lower_tail, log_p)


@elementwise
def qlnorm(
    p: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Result:
    """The quantile function of the log-normal distribution: the inverse of `plnorm`.

    >>> print_(qlnorm(0.5, meanlog=1))
    [1] 2.718282
    """
    return _qlnorm.run(p, meanlog, sdlog, lower_tail, log_p)


@draws
def rlnorm(n: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1) -> Result:
    """`n` random draws from the log-normal distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rlnorm(3))
    [1] 0.5344838 1.2015872 0.4336018
    """
    return _rlnorm.run(n, meanlog, sdlog)

"""The gamma distribution, whose kernels the chi-squared and F distributions share."""

import numpy as np

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf, log1p, nan
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.gamma import GammaSetup, gamma_setup, standard_gamma
from rstyle.rng.stream import Stream
from rstyle.special.incomplete_gamma import (
    GammaShape,
    gamma_inverse,
    gamma_log_front,
    gamma_ratio,
    gamma_shape,
)
from rstyle.special.log_gamma import log_gamma, log_gamma_1p
from rstyle.special.logs import SMALLEST_NORMAL, log_quotient
from rstyle.special.tails import (
    below_support,
    end_of_support,
    from_log_tail,
    impossible,
    is_interior,
    smaller_tail,
)
from rstyle.values.coerce import Numbers, Result, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.recycle import recycle
from rstyle.values.traits import draws, elementwise

_SMALL_SHAPE = 4.0  # up to this shape, the density's textbook formula cancels nothing that matters


@kernel
def _valid(shape: float, scale: float) -> bool:
    return shape >= 0.0 and scale > 0.0


@inline_kernel
def prepare_gamma_density(shape: float, scale: float) -> tuple[float, float, float]:
    """The parameters, and the log constant of the formula that suits the shape."""
    if shape > _SMALL_SHAPE:
        return shape, scale, gamma_shape(shape).log_peak
    return shape, scale, -log_gamma(shape) - scalar.log(scale)


@inline_kernel
def gamma_density(x: float, a: float, scale: float, constant: float, log: bool) -> float:
    if x == 0.0 and a <= 1.0:
        return inf if a < 1.0 else -scalar.log(scale) if log else 1.0 / scale
    z = x / scale
    if not (x > 0.0 and z < inf and 0.0 < a < inf and scale < inf):
        return impossible(log)
    if a <= _SMALL_SHAPE:
        log_density = constant + (a - 1.0) * log_quotient(x, scale) - z
    elif z < SMALLEST_NORMAL:
        log_density = constant + a * (log_quotient(x, scale) - scalar.log(a) + 1.0) - scalar.log(x)
    else:
        log_front = gamma_log_front(z, GammaShape(a, constant))
        if not log and log_front > -700.0:
            return exp(log_front) / x
        log_density = log_front - scalar.log(x)
    return log_density if log else exp(log_density)


@inline_kernel
def _prepare(shape: float, scale: float) -> tuple[GammaShape, float]:
    return gamma_shape(shape), scale


@inline_kernel
def gamma_probability(q: float, shape: GammaShape, scale: float, lower_tail: bool, log_p: bool) -> float:
    z = q / scale
    if z != z:
        return z
    if not (q > 0.0 and z < inf and 0.0 < shape.a < inf and scale < inf):
        return below_support(lower_tail != (z == inf or (z > 0.0 and shape.a == 0.0)), log_p)
    if z < SMALLEST_NORMAL:  # the first term of the series is all of it
        log_lower = shape.a * log_quotient(q, scale) - log_gamma_1p(shape.a)
        return from_log_tail(log_lower, True, lower_tail, log_p)
    return gamma_ratio(z, shape, lower_tail, log_p)


@inline_kernel
def gamma_quantile(p: float, shape: GammaShape, scale: float, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, inf, lower_tail, log_p)
    if not 0.0 < shape.a < inf:
        return shape.a
    log_tail, is_lower = smaller_tail(p, lower_tail, log_p)
    z = gamma_inverse(log_tail, is_lower, shape)
    if z < SMALLEST_NORMAL and scale < inf:
        log_lower = log_tail if is_lower else log1p(-exp(log_tail))
        return exp(scalar.log(scale) + (log_lower + log_gamma_1p(shape.a)) / shape.a)
    return scale * z if scale < inf else inf


@kernel
def _can_draw(shape: float, scale: float) -> bool:
    return shape == 0.0 or scale == 0.0 or (shape > 0.0 and scale > 0.0)


@inline_kernel
def _prepare_draw(shape: float, scale: float) -> tuple[GammaSetup, float, float]:
    """The sampler's constants, the scale, and the only value possible, or NaN if there are many."""
    if shape == 0.0 or scale == 0.0:
        return gamma_setup(1.0), scale, 0.0
    if shape == inf or scale == inf:
        return gamma_setup(1.0), scale, inf
    return gamma_setup(shape), scale, nan


@inline_kernel
def _draw(stream: Stream, setup: GammaSetup, scale: float, constant: float) -> float:
    return constant if constant == constant else scale * standard_gamma(stream, setup)


_dgamma = Formula(gamma_density, valid=_valid, prepare=prepare_gamma_density)
_pgamma = Formula(gamma_probability, valid=_valid, prepare=_prepare)
_qgamma = Formula(gamma_quantile, valid=_valid, prepare=_prepare)
_rgamma = Sampler(_draw, valid=_can_draw, prepare=_prepare_draw)


# The same four again, given the rate 1 / scale.


@kernel
def _valid_rate(shape: float, rate: float) -> bool:
    return _valid(shape, divide(1.0, rate))


@kernel
def _can_draw_at_rate(shape: float, rate: float) -> bool:
    return _can_draw(shape, divide(1.0, rate))


@inline_kernel
def _prepare_density_by_rate(shape: float, rate: float) -> tuple[float, float, float]:
    return prepare_gamma_density(shape, divide(1.0, rate))


@inline_kernel
def _prepare_by_rate(shape: float, rate: float) -> tuple[GammaShape, float]:
    return _prepare(shape, divide(1.0, rate))


@inline_kernel
def _prepare_draw_by_rate(shape: float, rate: float) -> tuple[GammaSetup, float, float]:
    return _prepare_draw(shape, divide(1.0, rate))


_dgamma_by_rate = Formula(gamma_density, valid=_valid_rate, prepare=_prepare_density_by_rate)
_pgamma_by_rate = Formula(gamma_probability, valid=_valid_rate, prepare=_prepare_by_rate)
_qgamma_by_rate = Formula(gamma_quantile, valid=_valid_rate, prepare=_prepare_by_rate)
_rgamma_by_rate = Sampler(_draw, valid=_can_draw_at_rate, prepare=_prepare_draw_by_rate)


def _check_agreement(rate: Numbers, scale: Numbers) -> None:
    """R lets both be given, with a warning, if they say the same."""
    rates, scales = recycle(as_numbers(rate, "rate"), as_numbers(scale, "scale"))
    with np.errstate(all="ignore"):
        if not np.all(abs(rates * scales - 1.0) < 1e-15):
            raise ValueError("specify 'rate' or 'scale' but not both")
    warn("specify 'rate' or 'scale' but not both")


@elementwise
def dgamma(
    x: Numbers, shape: Numbers, rate: Numbers | None = None, scale: Numbers | None = None, log: bool = False
) -> Result:
    """The density of the gamma distribution.

    x^(shape - 1) exp(-x / scale) / (scale^shape Γ(shape)) for x > 0. Give `rate` or `scale`, which is
    1 / rate; with neither, both are 1.

    >>> print_(dgamma(c(1, 2), shape=3, rate=2))
    [1] 0.5413411 0.2930502
    """
    if scale is None:
        return _dgamma_by_rate.run(x, shape, 1.0 if rate is None else rate, log)
    if rate is not None:
        _check_agreement(rate, scale)
    return _dgamma.run(x, shape, scale, log)


@elementwise
def pgamma(
    q: Numbers,
    shape: Numbers,
    rate: Numbers | None = None,
    scale: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The gamma distribution function: P(X <= q), or P(X > q) if not `lower_tail`.

    >>> print_(pgamma(4, shape=5))
    [1] 0.3711631
    """
    if scale is None:
        return _pgamma_by_rate.run(q, shape, 1.0 if rate is None else rate, lower_tail, log_p)
    if rate is not None:
        _check_agreement(rate, scale)
    return _pgamma.run(q, shape, scale, lower_tail, log_p)


@elementwise
def qgamma(
    p: Numbers,
    shape: Numbers,
    rate: Numbers | None = None,
    scale: Numbers | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Result:
    """The quantile function of the gamma distribution: the inverse of `pgamma`.

    >>> print_(qgamma(c(0.025, 0.975), shape=4.5))
    [1] 1.350195 9.511384
    """
    if scale is None:
        return _qgamma_by_rate.run(p, shape, 1.0 if rate is None else rate, lower_tail, log_p)
    if rate is not None:
        _check_agreement(rate, scale)
    return _qgamma.run(p, shape, scale, lower_tail, log_p)


@draws
def rgamma(n: Numbers, shape: Numbers, rate: Numbers | None = None, scale: Numbers | None = None) -> Result:
    """`n` random draws from the gamma distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rgamma(3, shape=2.5, scale=2))
    [1] 2.424343 8.645423 8.408512
    """
    if scale is None:
        return _rgamma_by_rate.run(n, shape, 1.0 if rate is None else rate)
    if rate is not None:
        _check_agreement(rate, scale)
    return _rgamma.run(n, shape, scale)

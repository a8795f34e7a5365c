"""The inverse gamma distribution: that of 1 / X, where X is a gamma whose rate is this one's scale."""

from rstyle.distributions.gamma import gamma_density, prepare_gamma_density
from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import divide, exp, inf
from rstyle.rng.sampler import Sampler
from rstyle.rng.samplers.gamma import gamma_draw
from rstyle.rng.stream import Stream
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import draws, elementwise


@kernel
def _valid(shape: float, scale: float) -> bool:
    return 0.0 < shape < inf and 0.0 < scale < inf


@inline_kernel
def _density(x: float, shape: float, scale: float) -> float:
    if not 0.0 < x < inf:
        return 0.0
    a, unit, constant = prepare_gamma_density(shape, 1.0)
    jacobian = scalar.log(scale) - 2.0 * scalar.log(x)
    return exp(gamma_density(scale / x, a, unit, constant, True) + jacobian)


@inline_kernel
def _draw(stream: Stream, shape: float, scale: float) -> float:
    return divide(1.0, gamma_draw(stream, shape, 1.0 / scale))


_dinvgamma = Formula(_density, valid=_valid)
_rinvgamma = Sampler(_draw, valid=_valid)


@elementwise
def dinvgamma(x: Numbers, shape: Numbers, scale: Numbers = 1) -> Result:
    """The inverse gamma density, scale^shape x^(-shape - 1) exp(-scale / x) / Γ(shape).

    >>> print_(dinvgamma(1, 2, 3))
    [1] 0.4480836
    """
    return _dinvgamma.run(x, shape, scale)


@draws
def rinvgamma(n: Numbers, shape: Numbers, scale: Numbers = 1) -> Result:
    """`n` random draws from the inverse gamma distribution, the same as R's after `set_seed`.

    >>> set_seed(1)
    >>> print_(rinvgamma(2, 3, 2))
    [1] 1.2440901 0.3964566
    """
    return _rinvgamma.run(n, shape, scale)

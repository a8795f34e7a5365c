"""The standard normal's distribution function and its inverse."""

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import copysign, exp, inf, log, sqrt
from rstyle.special.log_gamma import LOG_SQRT_2PI
from rstyle.special.logs import log_one_plus, product_error, rational
from rstyle.special.tails import end_of_support, is_interior, lower_probability, smaller_tail

SQRT_2PI = 2.5066282746310007
INVERSE_SQRT_2PI = 0.3989422804014327

# P(Z > z) exp(z² / 2) for z >= 0, good to 2e-17, from tests/special/derive_coefficients.py
_SCALED_TAIL = (
    (0.0, 8.180656950813836e-07),
    (3.2636099391395027e-07, 2.406773249265178e-05),
    (9.601636084710147e-06, 0.000351548450845665),
    (0.0001399211796580524, 0.003306436032687411),
    (0.0013094754947959148, 0.022006836744168246),
    (0.00864018917759026, 0.10799669079013172),
    (0.04179417386946507, 0.3964338153307373),
    (0.1497906002028367, 1.0835811215285327),
    (0.39301507504301997, 2.153331098778974),
    (0.7251697421073938, 2.9539793328761053),
    (0.8566527938065565, 2.5111901484159795),
    (0.5, 1.0),
)

# The three rational functions of Wichura (1988), algorithm AS 241
_CENTRE = (
    (2509.0809287301226727, 5226.495278852854561),
    (33430.575583588128105, 28729.085735721942674),
    (67265.770927008700853, 39307.89580009271061),
    (45921.953931549871457, 21213.794301586595867),
    (13731.693765509461125, 5394.1960214247511077),
    (1971.5909503065514427, 687.1870074920579083),
    (133.14166789178437745, 42.313330701600911252),
    (3.387132872796366608, 1.0),
)
_NEAR_TAIL = (
    (7.7454501427834140764e-4, 1.05075007164441684324e-9),
    (0.0227238449892691845833, 5.475938084995344946e-4),
    (0.24178072517745061177, 0.0151986665636164571966),
    (1.27045825245236838258, 0.14810397642748007459),
    (3.64784832476320460504, 0.68976733498510000455),
    (5.7694972214606914055, 1.6763848301838038494),
    (4.6303378461565452959, 2.05319162663775882187),
    (1.42343711074968357734, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.04426310338993978564e-15),
    (2.71155556874348757815e-5, 1.4215117583164458887e-7),
    (0.0012426609473880784386, 1.8463183175100546818e-5),
    (0.026532189526576123093, 7.868691311456132591e-4),
    (0.29656057182850489123, 0.0148753612908506148525),
    (1.7848265399172913358, 0.13692988092273580531),
    (5.4637849111641143699, 0.59983220655588793769),
    (6.6579046435011037772, 1.0),
)


@inline_kernel
def scaled_normal_tail(z: float) -> float:
    """P(Z > z) exp(z² / 2), for z >= 0."""
    return rational(1.0, z, _SCALED_TAIL) if z < 1e9 else INVERSE_SQRT_2PI / z


@kernel
def mills_ratio(z: float) -> float:
    """The upper tail over the density, for z >= 0."""
    return SQRT_2PI * scaled_normal_tail(z)


@inline_kernel
def rough_gaussian(z: float) -> float:
    """exp(-z² / 2), but for the rounding error of z², which exp magnifies."""
    return exp(-0.5 * (z * z))


@inline_kernel
def _polished(z: float, rough: float) -> float:
    """`rough_gaussian(z)`, with that error put back."""
    z = min(abs(z), 40.0)
    return rough - 0.5 * product_error(z, z) * rough


@inline_kernel
def gaussian(z: float) -> float:
    """exp(-z² / 2)."""
    return _polished(z, rough_gaussian(z))


@inline_kernel
def normal_density(z: float, sd: float, log_sd: float, as_log: bool) -> float:
    """φ(z) / sd."""
    if not as_log and abs(z) < 37.0:
        return INVERSE_SQRT_2PI * gaussian(z) / sd
    log_density = -(LOG_SQRT_2PI + 0.5 * z * z + log_sd)
    return log_density if as_log else exp(log_density)


@inline_kernel
def plain_probability(z: float, rough: float) -> float:
    """Φ(z), given `rough_gaussian(z)`. One rational function serves every z: no branch is mispredicted."""
    return (0.5 + copysign(0.5, z)) - copysign(_polished(z, rough) * scaled_normal_tail(abs(z)), z)


@inline_kernel
def normal_probability(z: float, lower_tail: bool, log_p: bool) -> float:
    """Φ(z), in any mode."""
    if z != z:
        return z
    z = z if lower_tail else -z
    if not log_p:
        return plain_probability(z, rough_gaussian(z))
    scaled = scaled_normal_tail(abs(z))
    return log(scaled) - 0.5 * z * z if z < 0.0 else log_one_plus(-gaussian(z) * scaled)


@kernel
def _tail_deviate(log_tail: float) -> float:
    """The z whose upper tail, which is at most 0.075, has this logarithm."""
    root = sqrt(-log_tail)
    if root <= 5.0:
        return rational(1.0, root - 1.6, _NEAR_TAIL)
    if root <= 27.0:
        return rational(1.0, root - 5.0, _FAR_TAIL)
    z = sqrt(2.0) * root
    for _ in range(5):  # past Wichura's range, each turn of this fixed point gains three digits
        z = 2.0 * sqrt(0.5 * (log(scaled_normal_tail(z)) - log_tail))
    return z


@inline_kernel
def is_central(p: float) -> bool:
    return abs(p - 0.5) <= 0.425


@inline_kernel
def central_deviate(p: float) -> float:
    """Φ⁻¹(p), where p `is_central`."""
    q = p - 0.5
    return rational(q, 0.180625 - q * q, _CENTRE)


@inline_kernel
def wichura(p: float) -> float:
    """Φ⁻¹(p) for 0 < p < 1, by algorithm AS 241."""
    if is_central(p):
        return central_deviate(p)
    return copysign(_tail_deviate(log(min(p, 1.0 - p))), p - 0.5)


@inline_kernel
def normal_quantile(p: float, lower_tail: bool, log_p: bool) -> float:
    """Φ⁻¹(p), in any mode."""
    if not is_interior(p, log_p):
        return end_of_support(p, -inf, inf, lower_tail, log_p)
    if not log_p:
        z = wichura(p)
        return z if lower_tail else 0.0 - z
    if -2.6 < p < -0.077:
        return wichura(lower_probability(p, lower_tail, log_p))
    log_tail, is_lower = smaller_tail(p, lower_tail, log_p)
    z = _tail_deviate(log_tail)
    return -z if is_lower else z


@kernel
def rough_deviate(log_tail: float) -> float:
    """The z >= 0 with this log upper tail, within 5e-4 (Abramowitz and Stegun 26.2.23): a first guess."""
    t = sqrt(min(-2.0 * log_tail, 1e200))
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (
        1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308))
    )

"""One uniform asymptotic expansion for the gamma and beta laws with large shapes (after Temme 1979).

Let z be the signed root of twice the deviance, and w the standardised variable. Both laws have
z dz = w dw / (1 + αw - βw²), and a density in z proportional to φ(z) z / w. For the beta,
α = (b - a) / √(ab(a + b)) and β = 1 / (a + b); the gamma is its limit for large b. The series
z / w = 1 - αz/3 + g₂z² + ... integrates term by term against φ, and from g₂ on it depends only on
u = α² + 3β and v = α(2α² + 9β). The numbers come from tests/special/derive_coefficients.py.
"""

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import sqrt
from rstyle.special.normal import INVERSE_SQRT_2PI, scaled_normal_tail


@inline_kernel
def is_near_saddle(shape: float, deviance: float) -> bool:
    """Whether the expansion is good to rounding, given the smaller shape. Elsewhere fractions are short."""
    return shape >= 30.0 and deviance <= 0.125 * shape


@kernel
def saddle_point_tail(deviance: float, alpha: float, beta: float) -> float:
    """The tail above a point that lies above the mean, over exp(-deviance). Negate α to mirror the law."""
    u = alpha * alpha + 3.0 * beta
    v = alpha * (2.0 * alpha * alpha + 9.0 * beta)
    uu, uuu, vv = u * u, u * u * u, v * v
    # h[k] = g[k + 1] + (k + 2) h[k + 2] is the coefficient of z^k after integration by parts.
    h15 = uu * (uuu * (-2.9981076061853107e-12 * uuu - 4.599935512432065e-12 * vv) - 2.5727152e-13 * vv * vv)
    h14 = v * (uuu * (1.9323203558031464e-10 * uuu + 6.332936294028082e-11 * vv) + 6.7721824e-13 * vv * vv)
    h13 = u * (uuu * (-5.07588974796658e-10 * uuu - 7.995475518154172e-10 * vv) - 4.2266052e-11 * vv * vv)
    h13 += 15.0 * h15
    h12 = uu * v * (2.6646117181096605e-09 * uuu + 6.165732935026234e-10 * vv) + 14.0 * h14
    h11 = uuu * (1.7497976294808427e-09 * uuu + 1.221185961371473e-09 * vv) + 4.5820043e-12 * vv * vv
    h11 += 13.0 * h13
    h10 = u * v * (-6.1666728333395e-08 * uuu - 6.665758837683849e-09 * vv) + 12.0 * h12
    h9 = uu * (2.121020518975766e-07 * uuu + 1.54392270549433e-07 * vv) + 11.0 * h11
    h8 = v * (-7.422846929019768e-07 * uuu - 4.618660311390078e-08 * vv) + 10.0 * h10
    h7 = u * (-1.2056327160493827e-06 * uuu - 2.449539486576524e-07 * vv) + 9.0 * h9
    h6 = 1.959631589261219e-05 * uu * v + 8.0 * h8
    h5 = -9.645061728395061e-05 * uuu - 2.05761316872428e-05 * vv + 7.0 * h7
    h4 = 0.0001763668430335097 * u * v + 6.0 * h6
    h3 = 0.0011574074074074073 * uu + 5.0 * h5
    h2 = -0.007407407407407408 * v + 4.0 * h4
    h1 = u / 12.0 + 3.0 * h3
    h0 = -alpha / 3.0 + 2.0 * h2
    s = 2.0 * deviance
    z = sqrt(s)
    even = h0 + s * (h2 + s * (h4 + s * (h6 + s * (h8 + s * (h10 + s * (h12 + s * h14))))))
    odd = h1 + s * (h3 + s * (h5 + s * (h7 + s * (h9 + s * (h11 + s * (h13 + s * h15))))))
    return scaled_normal_tail(z) + (even + z * odd) * (INVERSE_SQRT_2PI / (1.0 + h1))

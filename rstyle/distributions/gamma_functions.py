"""The gamma function and its kin: beta, factorial, binomial coefficient, and their logarithms."""

import math

from rstyle.engine import scalar
from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.scalar import copysign, exp, floor, fmod, from_scipy, inf, log1p, nan, pi, power, rint, sin
from rstyle.special.log_gamma import log_beta, log_gamma, log_gamma_1p, stirling_error
from rstyle.special.logs import polynomial
from rstyle.special.normal import SQRT_2PI
from rstyle.values.coerce import Numbers, Result
from rstyle.values.traits import elementwise

_FACTORIALS = tuple(float(math.factorial(n)) for n in range(171))
_BERNOULLI = (-3617 / 510, 7 / 6, -691 / 2730, 5 / 66, -1 / 30, 1 / 42, -1 / 30, 1 / 6)  # B₁₆, ..., B₄, B₂
_SHORT_PRODUCT = 30.0  # a binomial coefficient with more factors is above 2⁵³
_psi = from_scipy("psi")


@kernel
def _sin_pi(x: float) -> float:
    """sin(πx), reduced exactly."""
    whole = rint(x)
    return sin(pi * (x - whole)) * (1.0 if fmod(whole, 2.0) == 0.0 else -1.0)


@kernel
def _positive_gamma(x: float) -> float:
    if x > 172.0:
        return inf
    if x == floor(x):
        return _FACTORIALS[int(x) - 1] if x < 172.0 else inf
    if x < 1.0:
        return exp(log_gamma_1p(x)) / x
    if x < 4.0:
        return exp(log_gamma(x))
    root = power(x, 0.5 * (x - 0.5))  # Stirling's formula, in factors whose arguments are exact
    return root * exp(-x) * (SQRT_2PI * exp(stirling_error(x))) * root


@kernel
def _lgamma(x: float) -> float:
    if x > 0.0:
        return log_gamma(x)
    if x == floor(x):
        return inf
    if x > -0.001:
        return log_gamma_1p(x) - scalar.log(-x)
    return scalar.log(pi / abs(_sin_pi(x))) - log_gamma_1p(-x)


@kernel
def _gamma(x: float) -> float:
    if x > 0.0:
        return _positive_gamma(x)
    if x == floor(x):
        return nan
    if x < -170.0:
        return copysign(exp(_lgamma(x)), _sin_pi(x))
    if x > -1e-20:
        return 1.0 / x
    return -pi / (x * _sin_pi(x)) / _positive_gamma(-x)


@kernel
def _factorial(x: float) -> float:
    return _gamma(x + 1.0)


@kernel
def _lfactorial(x: float) -> float:
    return log_gamma_1p(x) if x > -0.001 else _lgamma(x + 1.0)


@kernel
def _digamma(x: float) -> float:
    if x > 0.0:
        return _psi(x)
    # SciPy's own reflection loses digits just above a pole.
    return nan if x == floor(x) else _psi(1.0 - x) - pi / scalar.tan(pi * (x - rint(x)))


@kernel
def _trigamma(x: float) -> float:
    if x <= 0.0 and x == floor(x):
        return inf
    total, y = 0.0, x if x > 0.0 else 1.0 - x
    while y < 10.0:
        total += (1.0 / y) * (1.0 / y)
        y += 1.0
    r = 1.0 / y
    total += r + r * r * (0.5 + r * polynomial(r * r, _BERNOULLI))
    if x > 0.0:
        return total
    cosecant = pi / _sin_pi(x)
    return cosecant * cosecant - total


@kernel
def _lbeta(a: float, b: float) -> float:
    if min(a, b) <= 0.0:
        return inf if min(a, b) == 0.0 else nan
    return log_beta(a, b)


@kernel
def _beta(a: float, b: float) -> float:
    small, large = min(a, b), max(a, b)
    if (
        small > 1e-300 and a + b < 171.0 and (a + b < 10.0 or a + b - large == small)
    ):  # the sum is exact enough
        return _positive_gamma(large) / _positive_gamma(a + b) * _positive_gamma(small)
    return exp(_lbeta(a, b))


@kernel
def _simplest_indices(n: float, k: float) -> tuple[float, float, float]:
    """Indices of a coefficient of the same size, and its sign. A negative k means that it is zero."""
    k, sign = rint(k), 1.0
    if abs(n - rint(n)) <= 1e-14 * abs(n):  # as from 0.1 * 30
        n = rint(n)
    negative_factors = k - max(floor(n) + 1.0, 0.0)
    if negative_factors > 0.0 and fmod(negative_factors, 2.0) == 1.0:
        sign = -1.0
    if n == floor(n) and k > 0.0:
        n = n if n >= 0.0 else k - 1.0 - n
        k = min(k, n - k)
    return n, k, sign


@kernel
def _log_coefficient(n: float, k: float) -> float:
    """log |C(n, k)| for whole k > 0."""
    if n == inf:
        return inf if k < inf else nan
    if n < 0.0:
        return -scalar.log(k) - log_beta(-n, k)
    if n > k - 1.0:
        return -log1p(n) - log_beta(n - (k - 1.0), k + 1.0)
    return log_beta(n + 1.0, k - n) + scalar.log(abs(_sin_pi(n)) / pi)


@kernel
def _lchoose(k: float, n: float) -> float:
    n, k, _ = _simplest_indices(n, k)
    if k > 1.0:
        return _log_coefficient(n, k)
    return scalar.log(abs(n)) if k == 1.0 else 0.0 if k == 0.0 else -inf


@kernel
def _whole_coefficient(n: float, k: float) -> float:
    """C(n, k) by way of C(n, 1), C(n, 2), ..., with no product greater than the result."""
    value = 1.0
    for i in range(int(k)):
        quotient = floor(value / (i + 1.0))
        value = quotient * (n - i) + (value - quotient * (i + 1.0)) * (n - i) / (i + 1.0)
    return value


@kernel
def _choose(k: float, n: float) -> float:
    n, k, sign = _simplest_indices(n, k)
    if not k > 0.0:
        return sign if k == 0.0 else 0.0
    if k > _SHORT_PRODUCT:
        if n == floor(n) and n <= 170.0:
            return sign * (_FACTORIALS[int(n)] / _FACTORIALS[int(k)] / _FACTORIALS[int(n - k)])
        return sign * exp(_log_coefficient(n, k))
    value = 1.0
    for i in range(int(k)):
        value *= (n - i) / (i + 1.0)
    if n == floor(n):
        value = _whole_coefficient(n, k) if 5e13 < value < 1e16 else rint(value)
    return copysign(value, sign)


@kernel
def _is_fraction(k: float) -> bool:
    return abs(k - rint(k)) > 1e-7


_ROUNDED_K = (_is_fraction, "'k' ({0:.2f}) must be integer, rounded to {0:.0f}")

_gammas = Formula(_gamma)
_lgammas = Formula(_lgamma)
_digammas = Formula(_digamma)
_trigammas = Formula(_trigamma)
_factorials = Formula(_factorial)
_lfactorials = Formula(_lfactorial)
_betas = Formula(_beta)
_lbetas = Formula(_lbeta)
_chooses = Formula(_choose, caution=_ROUNDED_K)
_lchooses = Formula(_lchoose, caution=_ROUNDED_K)


@elementwise
def gamma(x: Numbers) -> Result:
    """The gamma function Γ(x), which is (x - 1)! at whole numbers, and NaN at 0, -1, -2, ...

    >>> print_(gamma(c(0.5, 5)))
    [1]  1.772454 24.000000
    """
    return _gammas.run(x)


@elementwise
def lgamma(x: Numbers) -> Result:
    """log |Γ(x)|, which stays finite long after Γ(x) overflows.

    >>> print_(lgamma(1000))
    [1] 5905.22
    """
    return _lgammas.run(x)


@elementwise
def digamma(x: Numbers) -> Result:
    """The derivative of log Γ(x).

    >>> print_(digamma(1))
    [1] -0.5772157
    """
    return _digammas.run(x)


@elementwise
def trigamma(x: Numbers) -> Result:
    """The second derivative of log Γ(x).

    >>> print_(trigamma(1))
    [1] 1.644934
    """
    return _trigammas.run(x)


@elementwise
def factorial(x: Numbers) -> Result:
    """x!, as Γ(x + 1). At whole numbers it is the float nearest to the exact value.

    >>> print_(factorial(c(0, 5, 10)))
    [1]       1     120 3628800
    """
    return _factorials.run(x)


@elementwise
def lfactorial(x: Numbers) -> Result:
    """log x!.

    >>> print_(lfactorial(1000))
    [1] 5912.128
    """
    return _lfactorials.run(x)


@elementwise
def beta(a: Numbers, b: Numbers) -> Result:
    """The beta function B(a, b) = Γ(a) Γ(b) / Γ(a + b), for a, b >= 0.

    >>> print_(beta(5, 3))
    [1] 0.00952381
    """
    return _betas.run(a, b)


@elementwise
def lbeta(a: Numbers, b: Numbers) -> Result:
    """log B(a, b), which stays finite long after B(a, b) underflows.

    >>> print_(lbeta(1000, 2000))
    [1] -1911.875
    """
    return _lbetas.run(a, b)


@elementwise
def choose(n: Numbers, k: Numbers) -> Result:
    """The binomial coefficient n (n - 1) ... (n - k + 1) / k!, for any real n.

    For whole n it is exact up to 2⁵³. A fractional k is rounded, with a warning.

    >>> print_(choose(5, seq(0, 5)))
    [1]  1  5 10 10  5  1
    """
    return _chooses.run(k, n)


@elementwise
def lchoose(n: Numbers, k: Numbers) -> Result:
    """The logarithm of the absolute value of `choose(n, k)`.

    >>> print_(lchoose(1000, 500))
    [1] 689.4673
    """
    return _lchooses.run(k, n)

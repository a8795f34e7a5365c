"""The elementary functions that kernels call.

Python's `math` raises where C returns an infinity or NaN. These behave as C does, so that a kernel
means the same in the interpreter as it does compiled, where each becomes the C library's function.
"""

import functools
import math
from collections.abc import Callable
from math import atan, atan2, cbrt, copysign, erf, erfc, inf, isfinite, isinf, isnan, nan, pi, tanh

from rstyle.engine.kernel import kernel

__all__ = [
    "atan", "atan2", "cbrt", "ceil", "copysign", "cos", "divide", "erf", "erfc", "exp", "expm1", "floor",
    "fmod", "from_scipy", "hypot", "inf", "isfinite", "isinf", "isnan", "log", "log1p", "log2", "nan", "pi",
    "power", "rint", "sin", "sqrt", "tan", "tanh",
]  # fmt: skip

SCIPY_FUNCTIONS: dict[Callable[..., float], str] = {}
_TWO_TO_54, _TWO_TO_600 = 2.0**54, 2.0**600


def exp(x: float) -> float:
    try:
        return math.exp(x)
    except OverflowError:
        return inf


def expm1(x: float) -> float:
    try:
        return math.expm1(x)
    except OverflowError:
        return inf


def log(x: float) -> float:
    return math.log(x) if x > 0.0 else -inf if x == 0.0 else nan


def log2(x: float) -> float:
    return math.log2(x) if x > 0.0 else -inf if x == 0.0 else nan


def log1p(x: float) -> float:
    return math.log1p(x) if x > -1.0 else -inf if x == -1.0 else nan


def sqrt(x: float) -> float:
    return math.sqrt(x) if x >= 0.0 else nan


def sin(x: float) -> float:
    return math.sin(x) if isfinite(x) else nan


def cos(x: float) -> float:
    return math.cos(x) if isfinite(x) else nan


def tan(x: float) -> float:
    return math.tan(x) if isfinite(x) else nan


def floor(x: float) -> float:
    return copysign(math.floor(x), x) if isfinite(x) else x


def ceil(x: float) -> float:
    return copysign(math.ceil(x), x) if isfinite(x) else x


def rint(x: float) -> float:
    """The nearest whole number, with ties going to the even one."""
    return copysign(round(x), x) if isfinite(x) else x


def fmod(x: float, y: float) -> float:
    return math.fmod(x, y) if isfinite(x) and y != 0.0 else nan


@kernel
def hypot(x: float, y: float) -> float:
    """sqrt(x² + y²) by Borges's (2021) corrected algorithm, which gives glibc's bits on x86-64.

    C libraries differ in the last bit, and that is enough to send `nlm` along another path.
    """
    if not (isfinite(x) and isfinite(y)):
        return inf if isinf(x) or isinf(y) else nan
    long, short = (abs(x), abs(y)) if abs(x) > abs(y) else (abs(y), abs(x))
    if short * _TWO_TO_54 <= long:
        return long
    scale = _TWO_TO_600 if short < 1e-135 else 1.0 / _TWO_TO_600 if long > 1e150 else 1.0
    long, short = long * scale, short * scale
    root = math.sqrt(long * long + short * short)
    if root <= 2.0 * short:  # either way, `excess` is root² - long² - short², with little rounding
        gap = root - short
        excess = long * (2.0 * gap - long) + (gap - 2.0 * (long - short)) * gap
    else:
        gap = root - long
        excess = 2.0 * gap * (long - 2.0 * short) + ((4.0 * gap - short) * short + gap * gap)
    return (root - excess / (2.0 * root)) / scale


def power(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0.0 and y != floor(y):
            return nan
        return copysign(inf, x) if y % 2.0 == 1.0 else inf


@kernel
def divide(x: float, y: float) -> float:
    return x / y if y != 0.0 else x * copysign(inf, y)


def from_scipy(name: str) -> Callable[..., float]:
    """A real function of `scipy.special.cython_special`, for kernels. SciPy loads at the first call."""

    @functools.cache
    def load() -> Callable[..., float]:
        from scipy.special import cython_special

        function: Callable[..., float] = getattr(cython_special, name)
        return function

    def call(*arguments: float) -> float:
        return load()(*arguments)

    call.__qualname__ = name
    SCIPY_FUNCTIONS[call] = name
    return call

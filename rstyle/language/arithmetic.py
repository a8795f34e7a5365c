"""R's arithmetic for operands that may both be scalars, on which Python's may raise or wrap."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.arithmetic import ARITHMETIC
from rstyle.values.coerce import ONE
from rstyle.values.operator_methods import arithmetic
from rstyle.values.operators import PYTHON_OPERATORS, WHOLE_ARITHMETIC, as_in_r
from rstyle.values.scalars import INTEGER_TYPES, REAL_TYPES, Whole
from rstyle.values.vector import Vector

_INTEGERS = INTEGER_TYPES | {bool, np.bool_}
_SCALARS = REAL_TYPES | _INTEGERS
_DOUBLE = np.float64
_ROOMY = 1e290
"""Adding a smaller number to any double cannot overflow, so NumPy gives no warning."""
_REFLECTED = {symbol: arithmetic(symbol, reflected=True) for symbol in ARITHMETIC}


def _calculate(symbol: str, on_floats: Callable[[float, float], float], x: Any, y: Any) -> Any:
    if type(x) in _SCALARS and type(y) in _SCALARS:
        try:
            result = on_floats(float(x), float(y))
        except (ArithmeticError, ValueError):
            pass
        else:
            is_integer = type(x) in _INTEGERS and type(y) in _INTEGERS and symbol in WHOLE_ARITHMETIC
            return Whole(result + 0.0) if is_integer else ONE * result
    if type(x) is Vector and (type(y) is Vector or type(y) in REAL_TYPES):
        return PYTHON_OPERATORS[symbol](x, y)
    if type(y) is Vector and type(x) in REAL_TYPES:
        return _REFLECTED[symbol](y, x)
    return _unwrappable(as_in_r(symbol, x, y))


def _unwrappable(result: Any) -> Any:
    """An integer scalar as a double, which is what translated code expects of these helpers."""
    return Whole(result) if type(result) is np.int64 else result


def r_add(x: Any, y: Any = ...) -> Any:
    """R's `x + y`, or `+x`.

    >>> print_(r_add(seq(1, 4), c(0, 100)))
    [1]   1 102   3 104
    """
    if type(x) is type(y) is _DOUBLE and -_ROOMY < float(x) < _ROOMY:
        return x + y
    return _unwrappable(as_in_r("+", x)) if y is ... else _calculate("+", operator.add, x, y)


def r_subtract(x: Any, y: Any = ...) -> Any:
    """R's `x - y`, or `-x`.

    >>> print_(r_subtract(c(True, False), c(False, True)))
    [1]  1 -1
    """
    if type(x) is type(y) is _DOUBLE and -_ROOMY < float(x) < _ROOMY:
        return x - y
    if y is not ...:
        return _calculate("-", operator.sub, x, y)
    return -x if type(x) in (Vector, _DOUBLE) else _unwrappable(as_in_r("-", x))


def r_multiply(x: Any, y: Any) -> Any:
    """R's `x * y`. A vector runs down the columns of a matrix.

    >>> print_(c(r_multiply(matrix(1, 2, 2), c(1, 10))))
    [1]  1 10  1 10
    """
    return _calculate("*", operator.mul, x, y)


def r_divide(x: Any, y: Any) -> Any:
    """R's `x / y`.

    >>> print_(r_divide(1, 0))
    [1] Inf
    """
    return _calculate("/", operator.truediv, x, y)


def _scalar_power(x: float, y: float) -> float:
    if x <= 0 and not (y >= 0 and y.is_integer() and x):
        raise ValueError  # where R parts from C
    return x * x if y == 2 else math.pow(x, y)


def r_power(x: Any, y: Any) -> Any:
    """R's `x ^ y`.

    >>> print_(r_power(-8, 1 / 3))
    [1] NaN
    """
    return _calculate("^", _scalar_power, x, y)


def r_modulo(x: Any, y: Any) -> Any:
    """R's `x %% y`.

    >>> print_(r_modulo(7, c(-3, 0)))
    [1]  -2 NaN
    """
    return _calculate("%%", lambda a, b: a % b + 0.0, x, y)


def _scalar_quotient(x: float, y: float) -> float:
    return x / y if math.isinf(x) else x // y + 0.0


def r_floor_divide(x: Any, y: Any) -> Any:
    """R's `x %/% y`.

    >>> print_(r_floor_divide(c(-7, Inf), 2))
    [1]  -4 Inf
    """
    return _calculate("%/%", _scalar_quotient, x, y)


def r_matmul(x: Any, y: Any) -> Any:
    """R's `x %*% y`: always a matrix. A vector is a row or a column, whichever fits.

    >>> r_matmul(c(1, 2), c(3, 4))
         [,1]
    [1,]   11
    """
    return x @ y if type(x) is type(y) is Vector else as_in_r("%*%", x, y)

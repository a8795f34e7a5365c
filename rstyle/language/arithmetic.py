"""R's arithmetic: on doubles, recycled by column, with logicals as numbers and no exceptions."""

import math
import operator
from typing import Any

import numpy as np

from rstyle.values.atoms import REAL_TYPES, as_value, dimnames_of, is_scalar, mode_of, with_dimnames
from rstyle.values.coerce import ONE
from rstyle.values.conditions import warn
from rstyle.values.quiet import quietly
from rstyle.values.recycle import Array, like


def paired(x: Array, y: Array) -> tuple[Array, Array]:
    """The operands of an R operator as plain arrays that NumPy pairs as R does."""
    x, y = np.asarray(x), np.asarray(y)
    if x.shape == y.shape or (x.shape == (1,) and y.size != 1) or (y.shape == (1,) and x.size != 1):
        return x, y
    if x.ndim > 1 and y.ndim > 1:
        raise ValueError(f"non-conformable arrays, of shapes {x.shape} and {y.shape}")
    size = max(x.size, y.size) if x.size and y.size else 0
    grid = x if x.ndim > 1 else y
    if grid.ndim > 1 and 1 < grid.size < size:
        raise ValueError(f"a vector of length {size} does not fit an array of shape {grid.shape}")
    if size and size % min(x.size, y.size):
        warn("longer object length is not a multiple of shorter object length")
    shape = grid.shape if grid.size == size else (size,)
    x, y = (np.tile(z.ravel(order="F"), -(-size // max(z.size, 1)))[:size] for z in (x, y))
    return x.reshape(shape, order="F"), y.reshape(shape, order="F")


def finished(result: Any, x: Any, y: Any) -> Any:
    """An operator's result: a scalar from two scalars, and otherwise labelled like the first operand."""
    if type(result) is np.ndarray and is_scalar(x) and is_scalar(y):
        return result[0]
    return like(result, *(operand for operand in (x, y) if any(getattr(operand, "dimnames", ()))))


def doubles(x: Any) -> Array:
    value = as_value(x)
    if mode_of(value) not in ("numeric", "logical"):
        raise TypeError(f"non-numeric argument to an operator: a {mode_of(value)}")
    return np.asarray(value, np.float64)


def _calculate(on_floats: Any, on_arrays: Any, x: Any, y: Any) -> Any:
    if type(x) in REAL_TYPES and type(y) in REAL_TYPES:
        try:
            return ONE * on_floats(float(x), float(y))
        except (ArithmeticError, ValueError):
            pass
    return finished(quietly(on_arrays, *paired(doubles(x), doubles(y))), x, y)


def r_add(x: Any, y: Any) -> Any:
    """R's `x + y`.

    >>> print_(r_add(seq(1, 4), c(0, 100)))
    [1]   1 102   3 104
    """
    return _calculate(operator.add, np.add, x, y)


def r_subtract(x: Any, y: Any = ...) -> Any:
    """R's `x - y`, or `-x`.

    >>> print_(r_subtract(c(True, False), c(False, True)))
    [1]  1 -1
    """
    return r_multiply(-1, x) if y is ... else _calculate(operator.sub, np.subtract, x, y)


def r_multiply(x: Any, y: Any) -> Any:
    """R's `x * y`. A vector runs down the columns of a matrix.

    >>> print_(c(r_multiply(matrix(1, 2, 2), c(1, 10))))
    [1]  1 10  1 10
    """
    return _calculate(operator.mul, np.multiply, x, y)


def r_divide(x: Any, y: Any) -> Any:
    """R's `x / y`.

    >>> print_(r_divide(1, 0))
    [1] Inf
    """
    return _calculate(operator.truediv, np.divide, x, y)


def _scalar_power(x: float, y: float) -> float:
    if x == -math.inf:
        raise ValueError
    return x * x if y == 2 else math.pow(x, y)


def _powers(x: Array, y: Array) -> Array:
    return np.where((x < 0) & (y % 1 != 0) & (y == y), np.nan, x**y)


def r_power(x: Any, y: Any) -> Any:
    """R's `x ^ y`.

    >>> print_(r_power(-8, 1 / 3))
    [1] NaN
    """
    return _calculate(_scalar_power, _powers, x, y)


def r_modulo(x: Any, y: Any) -> Any:
    """R's `x %% y`.

    >>> print_(r_modulo(7, c(-3, 0)))
    [1]  -2 NaN
    """
    return _calculate(operator.mod, np.mod, x, y)


def _quotients(x: Any, y: Any) -> Any:
    return np.where(np.isinf(x), x / y, x // y)[()]


def r_floor_divide(x: Any, y: Any) -> Any:
    """R's `x %/% y`.

    >>> print_(r_floor_divide(c(-7, Inf), 2))
    [1]  -4 Inf
    """
    return _calculate(_quotients, _quotients, x, y)


def r_matmul(x: Any, y: Any) -> Any:
    """R's `x %*% y`: always a matrix. A vector is a row or a column, whichever fits.

    >>> r_matmul(c(1, 2), c(3, 4))
    array([[11.]])
    """
    left, right = doubles(x), doubles(y)
    rows = dimnames_of(x)[0] if left.ndim == 2 else None
    columns = dimnames_of(y)[-1] if right.ndim == 2 else None
    if left.ndim != 2:
        inner = right.shape[0] if right.ndim == 2 else right.size
        left = left.reshape((1, inner) if left.size == inner else (-1, 1), order="F")
    if right.ndim != 2:
        right = right.reshape((right.size, 1) if right.size == left.shape[1] else (1, -1), order="F")
    if left.shape[1] != right.shape[0]:
        raise ValueError(f"non-conformable arguments, of shapes {left.shape} and {right.shape}")
    product = quietly(np.matmul, left, right)
    return with_dimnames(product, (rows, columns)) if rows or columns else product

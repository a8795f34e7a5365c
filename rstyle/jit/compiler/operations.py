"""R's operators and subscripts in compiled code, where they are not NumPy's.

Compiled code cannot change a vector's storage to make room for NA, so it raises where R's answer needs that.
"""

import functools
import math
import operator
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from rstyle.engine.compiler.build import CALLEE_OPTIONS, introduce
from rstyle.engine.kernel import inline_kernel
from rstyle.jit.compiler.vector_type import Origin

_NO_ROOM = "under @jit, a vector of logicals has no room for NA; leave it out with is_na()"


def compiled(function: Any) -> Any:
    introduce(function)
    return numba.njit(no_cpython_wrapper=True, **CALLEE_OPTIONS)(function)


def _by_type(choose: Any) -> Any:
    """A compiled function of one argument, whose body `choose` picks from that argument's type."""

    def placeholder(x: Any) -> Any:
        """Only compiled code calls this."""

    overload(placeholder, jit_options=CALLEE_OPTIONS, strict=False)(choose)
    return compiled(lambda x: placeholder(x))


@_by_type
def _each(x: Any) -> Any:
    """The elements, in any order."""
    if isinstance(x, types.Number | types.Boolean):
        return lambda x: (x,)
    if getattr(x, "ndim", 1) == 1:
        return lambda x: x
    return (lambda x: x.T.ravel()) if x.layout == "F" else lambda x: x.ravel()


@inline_kernel
def _largest(values: Any) -> float:
    least = greatest = 0
    for i in range(len(values)):
        least, greatest = min(least, values[i] + 0), max(greatest, values[i] + 0)
    return max(-1.0 * least, 1.0 * greatest)


@inline_kernel
def _holds(values: Any, wanted: float) -> bool:
    found = False
    for i in range(len(values)):
        found |= values[i] == wanted
    return found


@inline_kernel
def _has_nan(values: Any) -> bool:
    found = False
    for i in range(len(values)):
        found |= values[i] != values[i]
    return found


@compiled
def _whole(number: float) -> int:
    if not (abs(number) < 2.0**63 and number == np.floor(number)):
        raise IndexError("under @jit, a subscript must be a whole number, and not NA")
    return int(number)


@compiled
def _wholes(numbers: Any) -> Any:
    for number in numbers.flat:
        _whole(number)
    return numbers.astype(np.int64)


@_by_type
def _along_axis(key: Any) -> Any:
    if isinstance(key, types.Float):
        return lambda key: _whole(key)
    return (lambda key: _wholes(key)) if getattr(key, "dtype", None) == types.float64 else lambda key: key


@_by_type
def as_positions(key: Any) -> Any:
    """A subscript of up to three axes, with integers for its whole doubles."""
    if not isinstance(key, types.BaseTuple):
        return lambda key: _along_axis(key)
    if len(key) == 2:
        return lambda key: (_along_axis(key[0]), _along_axis(key[1]))
    return lambda key: (_along_axis(key[0]), _along_axis(key[1]), _along_axis(key[2])) + key[3:]  # noqa: RUF005


@compiled
def fitting_integers(value: Any) -> Any:
    for number in _each(value):
        if not (abs(number) < 2.0**63 and number == np.floor(number)):
            raise ValueError(
                "a vector of whole numbers cannot take that number in place: first write x = 1.0 * x"
            )
    return value


@functools.cache
def promoter(owners: frozenset[Origin], rank: int) -> Any:
    """A compiled function that notes the type of what is assigned to a vector. NA changes no type."""

    @intrinsic
    def promote(typing: Any, kind: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            noted = context.get_constant(types.int64, rank)
            if isinstance(kind, types.Float):
                noted = builder.select(builder.fcmp_ordered("ord", *arguments * 2), noted, noted.type(0))
            for origin in owners:
                origin.promote(builder, noted)
            return context.get_dummy_value()

        return types.none(kind), generate

    return promote


@compiled
def by_columns(x: Any, mask: Any) -> Any:
    if mask.shape != x.shape:
        raise IndexError("under @jit, a logical matrix must have the shape of what it indexes")
    return x.T.ravel()[mask.T.ravel()]


# What is done to an operand, given the other.


@compiled
def as_it_is(x: Any, other: Any) -> Any:
    return x


@compiled
def per_row(x: Any, matrix: Any) -> Any:
    return np.ascontiguousarray(x).reshape(len(x), 1)


@compiled
def down_the_columns(x: Any, matrix: Any) -> Any:
    rows, columns = matrix.shape
    if not len(x) or matrix.size % len(x):
        raise ValueError("under @jit, a vector must fill the matrix that it meets a whole number of times")
    recycled = np.empty((rows, 1 if rows % len(x) == 0 else columns), x.dtype)
    for i in range(rows):
        for j in range(recycled.shape[1]):
            recycled[i, j] = x[(i + j * rows) % len(x)]
    return recycled


# The operators.


def _on_integers(operation: Any, are_logicals: bool) -> Any:
    multiplies, divides = operation is operator.mul, operation in (operator.mod, operator.floordiv)
    calculate = compiled((lambda x, y: operation(x + 0, y)) if are_logicals else lambda x, y: operation(x, y))

    def apply(x: Any, y: Any) -> Any:
        if divides and _holds(_each(y), 0):
            raise ZeroDivisionError("integer division by zero")
        left, right = _largest(_each(x)), _largest(_each(y))
        if (left * right if multiplies else left + right) > 2.0**53:
            raise OverflowError("under @jit, a vector of integers cannot become doubles; write 1.0 * x")
        return calculate(x, y)

    return apply


def _power(x: Any, y: Any) -> Any:
    if _holds(_each(x), -math.inf):
        raise ValueError("under @jit, a vector's power cannot be taken at -Inf")
    return (x + 0.0) ** (y + 0.0)


def _quotient(x: Any, y: Any) -> Any:
    if _holds(_each(x), math.inf) or _holds(_each(x), -math.inf):
        raise ValueError("under @jit, // cannot divide an infinite element")
    return (x + 0.0) // y + 0.0


def _on_known(operation: Any, as_logicals: bool) -> Any:
    decide = compiled(
        (lambda x, y: operation(x != 0, y != 0)) if as_logicals else lambda x, y: operation(x, y)
    )

    def apply(x: Any, y: Any) -> Any:
        if _has_nan(_each(x)) | _has_nan(_each(y)):
            raise ValueError(_NO_ROOM)
        return decide(x, y)

    return apply


RELATIONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
CONNECTIVES = (operator.and_, operator.or_, operator.xor)
WHOLE_ARITHMETIC = (operator.add, operator.sub, operator.mul, operator.mod, operator.floordiv)


@functools.cache
def binary(operation: Any, left: Any, right: Any, is_whole_power: bool) -> Any:
    """R's operator for elements of these types, or None if numba's own is the same."""
    are_logicals = left == right == types.boolean
    has_doubles = any(isinstance(kind, types.Float | types.Complex) for kind in (left, right))
    function: Any = None
    if operation in RELATIONS:
        function = has_doubles and _on_known(operation, False)
    elif operation in CONNECTIVES:
        function = not are_logicals and _on_known(operation, True)
    elif operation in WHOLE_ARITHMETIC and not has_doubles:
        function = _on_integers(operation, are_logicals)
    elif operation is operator.pow and not any(isinstance(kind, types.Complex) for kind in (left, right)):
        function = not (is_whole_power and left == types.float64) and _power
    elif operation is operator.floordiv:
        function = _quotient
    elif are_logicals:
        function = lambda x, y: operation(x + 0.0, y)  # noqa: E731
    return compiled(function) if function else None


@functools.cache
def paired(operation: Any, left: Any, right: Any) -> Any:
    return compiled(lambda x, y: operation(left(x, y), right(y, x)))


@functools.cache
def in_place(operation: Any) -> Any:
    def apply(x: Any, y: Any) -> Any:
        result = operation(x, y)
        if result.shape != x.shape:
            raise ValueError("under @jit, a vector cannot grow in place; write x = x + y")
        for position, value in np.ndenumerate(result):
            x[position] = value
        return x

    return compiled(apply)


@compiled
def negation(x: Any) -> Any:
    if _has_nan(_each(x)):
        raise ValueError(_NO_ROOM)
    return x == 0


@functools.cache
def on_counts(operation: Any) -> Any:
    """A unary operator on logicals, which count as integers."""
    return compiled(lambda x: operation(x + 0))


@compiled
def product_as_doubles(x: Any, y: Any) -> Any:
    return (x + 0.0) @ (y + 0.0)

"""The user's function as the solvers call it: extra arguments bound, values checked."""

# ruff: noqa: B905 (in these inner loops, `strict=True` would double the cost of a zip)

import inspect
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from rstyle.engine import handover
from rstyle.engine.routine import Routine
from rstyle.values.coerce import Floats, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.keywords import unknown_keyword
from rstyle.values.vector import Vector, new_vector

Function: TypeAlias = Callable[..., Any]
Point: TypeAlias = list[float]
"""With a handful of parameters, arithmetic on lists is several times faster than on arrays."""

EPSILON = sys.float_info.epsilon
ROOT_EPSILON = math.sqrt(EPSILON)
LARGEST = sys.float_info.max
DEFAULT_TOLERANCE = EPSILON**0.25


class ShortRoutine(Routine):
    """A routine too short to have its arguments' types looked at. They must be the same at every call."""

    def __call__(self, *arguments: Any) -> Any:
        for promotion in self._promotions.values():
            if compiled := promotion.due():
                return compiled(*arguments)
        return self.run(0, *arguments)


def bind(
    solver: Function, f: Function, args: tuple[Any, ...], kwargs: dict[str, Any], name: str = "f"
) -> Function:
    """`f` as a function of one argument, which goes to the first parameter that no keyword fills."""
    if not callable(f):
        raise TypeError(
            f"{solver.__name__}() needs a function for '{name}', such as `lambda x: ...`, not {f!r}"
        )
    if not kwargs:
        return handover.objective((lambda x: f(x, *args)) if args else f, f, args, kwargs)
    code = getattr(getattr(f, "__wrapped__", f), "__code__", None)
    parameters = code.co_varnames[: code.co_argcount] if code else ()
    displaced = not kwargs.keys().isdisjoint(parameters[: 1 + len(args)])
    free = [parameter for parameter in parameters if parameter not in kwargs]

    def bound(x: Any) -> Any:
        try:
            if displaced and len(free) > len(args):
                return f(**dict(zip(free, (x, *args))), **kwargs)
            return f(x, *args, **kwargs)
        except TypeError as error:
            for keyword in kwargs:
                if keyword not in parameters and f"unexpected keyword argument {keyword!r}" in str(error):
                    own = [word for word in inspect.signature(solver).parameters if "args" not in word]
                    raise unknown_keyword(solver.__name__, keyword, [*own, *parameters]) from None
            raise

    return handover.objective(bound, None if displaced else f, args, kwargs)


def one_number(value: object, name: str) -> float:
    """What the function called `name` returned, which must be one number."""
    if isinstance(value, float):
        return float(value)
    array = as_numbers(value, f"{name}(x)")
    if array.size != 1:
        raise ValueError(f"'{name}' must return a single number, not {array.size} numbers")
    return float(array.item())


def finite_number(value: object) -> float:
    """The value of `f`; the nearest finite number stands in, with R's warning, for any other."""
    number = float(value) if isinstance(value, float) else one_number(value, "f")
    if math.isfinite(number):
        return number
    if number < 0:
        warn("-Inf replaced by maximally negative value")
        return -LARGEST
    warn(f"{'Inf' if number > 0 else 'NA/NaN'} replaced by maximum positive value")
    return LARGEST


def derivatives(value: object, name: str, size: int) -> Point:
    """What the gradient or Hessian called `name` returned, which must be `size` numbers."""
    array = as_vector(value, name)
    if array.size != size:
        raise ValueError(f"'{name}' must give {size} numbers, not {array.size}")
    return array.tolist()  # type: ignore[no-any-return]


def per_parameter(value: object, name: str, size: int) -> Point:
    """A setting with one finite, non-zero number for each parameter."""
    numbers: Point = as_vector(value, name).tolist()
    if len(numbers) != size or not all(number and math.isfinite(number) for number in numbers):
        raise ValueError(f"'{name}' must hold {size} finite, non-zero numbers, one for each parameter")
    return numbers


def vector_maker(names: Sequence[str] | None) -> Callable[[Point], Floats]:
    """What turns a point into the fresh, perhaps named, array that the user's function receives."""
    if not names:
        return lambda point: np.array(point).view(Vector)
    attributes = {"names": list(names)}
    return lambda point: new_vector(np.array(point), None, attributes)


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    """The inner product, summed in order, so that every Python version takes the same path."""
    total = 0.0
    for a, b in zip(left, right):
        total += a * b
    return total


def moved(point: Point, index: int, value: float) -> Point:
    """A copy of the point with one coordinate replaced."""
    copy = point.copy()
    copy[index] = value
    return copy

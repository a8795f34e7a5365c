"""Functions with one compiled form for numbers and another for vectors."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import overload

from rstyle.engine.compiler.build import CALLEE_OPTIONS, introduce


def by_arguments(choose: Callable[..., Callable[..., Any] | None]) -> Callable[..., Any]:
    """A function for compiled code, whose body `choose` picks when told what each argument is.

    It is told "integer", "float", "array", "range", "sequence" or "other", or None for None.
    """

    def placeholder(*args: Any) -> Any:
        """Only compiled code calls this."""

    def typed(*args: Any) -> Any:
        body = choose(*map(_sort_of, args))
        if body:
            introduce(body)
        return body

    overload(placeholder, jit_options=CALLEE_OPTIONS, strict=False)(typed)
    return placeholder


def by_element(of_doubles: Any, of_others: Any) -> Any:
    """A function of an array, for compiled code. `of_doubles` is given a vector, column by column."""

    def placeholder(values: Any) -> Any:
        """Only compiled code calls this."""

    def choose(values: Any) -> Any:
        body = of_doubles if isinstance(values.dtype, types.Float) else of_others
        introduce(body)
        return body if body is of_others or values.ndim == 1 else lambda values: placeholder(values.T.ravel())

    overload(placeholder, jit_options=CALLEE_OPTIONS | {"forceinline": True}, strict=False)(choose)
    return placeholder


def gives(result: str) -> Callable[[Any], Any]:
    """Says where a compiled counterpart's vector gets R's type and its names. The default is "each".

    - "each", "tests", "same": an element for each of the arguments', with their attributes. The type is the
      storage's, but with "same" the arguments'. "tests" keeps only labels.
    - "chosen": as in `ifelse`.
    - "joined": the elements of all arguments; "repeated", "sampled" and "filled": those of the first.
    - "new": nothing comes from the arguments. "extent": the result depends on the argument's shape.
    """

    def mark(function: Any) -> Any:
        function.result = result
        return function

    return mark


def keep_logical(result: Any, parts: Any) -> Any:
    """For compiled code: the result, as True and False if all the parts that it was made from are."""


@overload(keep_logical, jit_options=CALLEE_OPTIONS, strict=False)
def _keep_logical(result: Any, parts: Any) -> Any:
    if len(parts) and all(isinstance(getattr(part, "dtype", part), types.Boolean) for part in parts):
        return lambda result, parts: result != 0
    return lambda result, parts: result


def _sort_of(kind: Any) -> str | None:
    if isinstance(kind, types.Integer | types.Boolean):
        return "integer"
    if isinstance(kind, types.Float):
        return "float"
    if isinstance(kind, types.Array):
        return "array"
    if isinstance(kind, types.RangeType):
        return "range"
    if isinstance(kind, types.List | types.BaseTuple):
        return "sequence"
    return None if kind is None or isinstance(kind, types.NoneType) else "other"

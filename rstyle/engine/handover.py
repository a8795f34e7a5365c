"""Where the functions that call a user's function many times offer those calls to `jit/auto/`.

That folder comes in a later layer, so it fills these in as it is imported.
"""

from collections.abc import Callable
from types import MethodType
from typing import Any, NamedTuple

calls: Callable[..., Callable[[Any], list[Any]]]
objective: Callable[..., Callable[[Any], Any]]


class Goal(NamedTuple):
    """What a search minimises: the function at `x * scales`, over `divisor`."""

    example: Any
    """A vector such as the function is given."""
    scales: list[float]
    divisor: float = 1.0
    may_be_infinite: bool = False
    """Whether the solver takes such a value with no warning."""


class Objective:
    """What `objective` gives is the `evaluate` of one of these, which stands for `interpret`."""

    def __init__(self, interpret: Callable[[Any], Any]) -> None:
        self.interpret = interpret

    def search(self, kernel: Callable[..., Any], goal: Goal, arguments: tuple[Any, ...]) -> Any:
        """What `kernel(value, problem, None, *arguments)` gives in compiled code, or None if that cannot be.

        There `value(problem, x)` is the goal's value. The third argument is for what only Python can do, such
        as printing. Lists of floats are seen as arrays, and are changed only if there is an answer.
        """


def search(function: object, kernel: Callable[..., Any], goal: Goal, *arguments: Any) -> Any:
    """`Objective.search`, for a function that `objective` may have given."""
    owner = getattr(function, "__self__", None)
    return owner.search(kernel, goal, arguments) if isinstance(owner, Objective) else None


def as_written(function: object) -> object:
    """The function that `objective` was given, if this is what it gave."""
    is_offered = type(function) is MethodType and isinstance(function.__self__, Objective)
    return function.__self__.interpret if is_offered else function  # type: ignore[attr-defined]

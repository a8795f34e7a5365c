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
    """A vector, or a number, such as the function is given."""
    scales: list[float]
    divisor: float = 1.0
    may_be_infinite: bool = False
    """Whether the solver takes such a value with no warning."""
    usual_turns: int = 100
    """Roughly how many values it asks for."""


class Objective:
    """What `objective` gives is the `evaluate` of one of these, which stands for `interpret`."""

    def __init__(self, interpret: Callable[[Any], Any]) -> None:
        self.interpret = interpret

    def search(self, kernel: Callable[..., Any], goal: Goal, arguments: tuple[Any, ...]) -> Any:
        """What `kernel(value, problem, None, *arguments)` gives in compiled code, or None if that cannot be.

        There `value(problem, x)` is the goal's value. The third argument is for what only Python can do, such
        as printing. Arrays among the arguments may be changed even if there is no answer.
        """

    def repeated(
        self, kernel: Callable[..., Any], goal: Goal, arguments: tuple[Any, ...]
    ) -> Callable[[], Any]:
        """`search`, for a short one that is run many times, on arrays that change in between."""
        return lambda: None


_UNAIDED = Objective(lambda x: None)


def owner_of(function: object) -> Objective:
    """The `Objective` of a function that `objective` may have given. Any other's compiles nothing."""
    owner = getattr(function, "__self__", None)
    return owner if isinstance(owner, Objective) else _UNAIDED


def as_written(function: object) -> object:
    """The function that `objective` was given, if this is what it gave."""
    is_offered = type(function) is MethodType and isinstance(function.__self__, Objective)
    return function.__self__.interpret if is_offered else function  # type: ignore[attr-defined]

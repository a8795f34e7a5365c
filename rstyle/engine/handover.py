"""Where the functions that call a user's function many times offer those calls to `jit/auto/`.

That folder comes in a later layer, so it fills these in as it is imported.
"""

from collections.abc import Callable
from types import MethodType
from typing import Any

calls: Callable[..., Callable[[Any], list[Any]]]
objective: Callable[..., Callable[[Any], Any]]


class Objective:
    """What `objective` gives is the `evaluate` of one of these, which stands for `interpret`."""

    def __init__(self, interpret: Callable[[Any], Any]) -> None:
        self.interpret = interpret


def as_written(function: object) -> object:
    """The function that `objective` was given, if this is what it gave."""
    is_offered = type(function) is MethodType and isinstance(function.__self__, Objective)
    return function.__self__.interpret if is_offered else function  # type: ignore[attr-defined]

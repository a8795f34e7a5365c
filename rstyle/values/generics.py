"""The registry of generic functions, whose methods live with their subjects."""

from collections.abc import Callable
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])

_METHODS: dict[str, Callable[..., Any]] = {}


def method(generic: str) -> Callable[[Method], Method]:
    """Register a function as the generic's method."""

    def register(function: Method) -> Method:
        _METHODS[generic] = function
        return function

    return register


def printed(x: object) -> str:
    """R's print-out of the value, without the last line break."""
    return str(_METHODS["print"](x))

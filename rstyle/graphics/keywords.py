"""Which keywords each drawing function accepts."""

import inspect
from collections.abc import Callable
from typing import Any

from rstyle.graphics.parameters import INLINE, PARAMETERS

_PASSED_ON: dict[str, list[str]] = {}


def passes_on(name: str, *receivers: Callable[..., Any], keywords: tuple[str, ...] = ()) -> None:
    """Record that the function of this name takes further keywords: these, and those of the receivers."""
    _PASSED_ON[name] = [*keywords, *(keyword for receiver in receivers for keyword in _named(receiver)[1:])]


def _named(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]


def accepted_keywords(function: Callable[..., Any]) -> tuple[str, ...]:
    """Every keyword that a function of this package takes, its own parameters first."""
    names = _named(function) + _PASSED_ON.get(function.__name__, [])
    if "pars" in inspect.signature(function).parameters:
        names += PARAMETERS if function.__name__ == "par" else INLINE
    return tuple(dict.fromkeys(names))

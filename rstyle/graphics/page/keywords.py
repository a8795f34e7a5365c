"""Which keywords each drawing function accepts."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from rstyle.graphics.page.parameters import FRAME_ARGUMENTS, INLINE, PARAMETERS
from rstyle.values.attributes import names_of
from rstyle.values.rlist import RList

Method = Callable[..., Any]
"""Draws one kind of value. It takes the value, a Style, and then keywords of its own."""

_PASSED_ON: dict[str, tuple[str, ...]] = {}


def _own_keywords(method: Method) -> tuple[str, ...]:
    return method.__code__.co_varnames[2 : method.__code__.co_argcount]


def passes_on(name: str, *methods: Method, keywords: tuple[str, ...] = ()) -> None:
    """Record that the function of this name takes further keywords: these, and those of its methods."""
    own = (keyword for method in methods for keyword in _own_keywords(method))
    _PASSED_ON[name] = (*_PASSED_ON.get(name, ()), *keywords, *own)


def as_keywords(fields: RList | Mapping[str, Any] | None) -> dict[str, Any]:
    """The named elements of a list or dict, under Python's spelling of their names."""
    pairs = (
        zip(names_of(fields) or [], fields, strict=False)
        if isinstance(fields, RList)
        else (fields or {}).items()
    )
    return {name.replace(".", "_"): value for name, value in pairs}


def split_keywords(method: Method, given: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords that are the method's own, and the rest."""
    own = {name: value for name, value in given.items() if name in _own_keywords(method)}
    return own, {name: value for name, value in given.items() if name not in own}


def accepted_keywords(function: Callable[..., Any]) -> tuple[str, ...]:
    """Every keyword that a function of this package takes, its own parameters first."""
    parameters = inspect.signature(function).parameters
    names = [
        name for name, each in parameters.items() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    names += _PASSED_ON.get(function.__name__, ())
    if "pars" in parameters:
        names += PARAMETERS if function.__name__ == "par" else INLINE
    return tuple(dict.fromkeys(names))


def mark_keywords(pars: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that describe a new plot, so that they can be handed to what draws within it."""
    return {name: value for name, value in pars.items() if name not in FRAME_ARGUMENTS}

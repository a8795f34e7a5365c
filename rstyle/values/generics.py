"""The one registry of generic functions: printing, formatting, summaries, plots, operators and subscripts.

A method is registered beside its subject, for one or more of R's class names, or as the default.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])

_METHODS: defaultdict[str, dict[str, Callable[..., Any]]] = defaultdict(dict)


def method(generic: str, *classes: str) -> Callable[[Method], Method]:
    """Register a function as the generic's method for those classes, or with none as its default."""

    def register(function: Method) -> Method:
        _METHODS[generic].update(dict.fromkeys(classes or ["default"], function))
        return function

    return register


def classes_of(x: object) -> tuple[str, ...]:
    """The value's class attribute, most specific first. A plain vector or list has none."""
    classes: tuple[str, ...] = getattr(x, "_attributes", {}).get("class", ())
    return classes


def inherits(x: object, name: str) -> bool:
    """Whether the name is among the value's classes."""
    return name in classes_of(x)


def own_method(generic: str, x: object) -> Callable[..., Any] | None:
    """The generic's method for the first of the value's classes that has one."""
    for name in classes_of(x):
        if name in _METHODS[generic]:
            return _METHODS[generic][name]
    return None


def find_method(generic: str, *values: object) -> Callable[..., Any]:
    """The method of the first value that has its own, and otherwise the default."""
    for x in values:
        if found := own_method(generic, x):
            return found
    return _METHODS[generic]["default"]


def operate(symbol: str, *operands: object) -> Any:
    """R's operator of that symbol, on one or two values of any kind."""
    return find_method(symbol, *operands)(*operands)

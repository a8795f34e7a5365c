"""The options that govern printing."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rstyle.base.values import RList, invisible
from rstyle.engine.coerce import LONGEST_VECTOR, as_count, as_number
from rstyle.engine.conditions import RWarning
from rstyle.engine.keywords import unknown_keyword

_SETTINGS = {"digits": 7, "max_print": 99999, "scipen": 0, "warn": 0, "width": 80}
_RANGES = {
    "digits": (1, 22),
    "max_print": (1, LONGEST_VECTOR),
    "scipen": (-9, 9999),
    "warn": (-9, 9),
    "width": (10, 10000),
}
_OVERRIDES: ContextVar[dict[str, int] | None] = ContextVar("overrides", default=None)


def setting(name: str, value: object = None) -> int:
    """The value, checked against the option's range; or the option itself if the value is None."""
    if value is None:
        return (_OVERRIDES.get() or _SETTINGS)[name]
    number, (low, high) = value if type(value) is int else as_number(value, name), _RANGES[name]
    if not low <= number < high + 1:
        raise ValueError(f"'{name}' must be between {low} and {high}, not {number:g}")
    return int(number)


def field_size(value: object, name: str) -> int:
    """The value as a number of characters, which must fit on the widest line."""
    if (size := as_count(value, name)) > (widest := _RANGES["width"][1]):
        raise ValueError(f"'{name}' must be at most {widest}, not {size}")
    return size


@contextmanager
def temporarily(**values: object) -> Iterator[None]:
    """Within the block, and for this thread alone, the options take those values that are not None."""
    token = _OVERRIDES.set({name: setting(name, values.get(name)) for name in _RANGES})
    try:
        yield
    finally:
        _OVERRIDES.reset(token)


def options(
    *saved: Any,
    digits: int | None = None,
    scipen: int | None = None,
    width: int | None = None,
    max_print: int | None = None,
    warn: int | None = None,
) -> RList:
    """Set options for printing, and return their former values, which `options(former)` restores.

    `digits` is the number of significant digits, `scipen` the penalty on scientific notation, `width` the
    length of a line and `max_print` the most elements shown. `warn` below 0 silences R's warnings, and from
    2 makes them errors. A name as argument looks that option up.

    >>> former = options(digits=3)
    >>> print_(pi)
    [1] 3.14
    >>> options(former)
    >>> print_(pi)
    [1] 3.141593
    """
    asked: dict[str, Any] = {}
    for item in saved:
        if isinstance(item, str):
            asked[item] = None
        elif isinstance(item, Mapping):
            asked |= item
        elif isinstance(item, RList) and item.names:
            asked |= zip(item.names, item, strict=True)
        else:
            raise TypeError(f"options() takes names, or a named list of options, not {item!r}")
    given = {"digits": digits, "scipen": scipen, "width": width, "max_print": max_print, "warn": warn}
    asked = {name.replace(".", "_"): value for name, value in asked.items()}
    asked |= {name: value for name, value in given.items() if value is not None}
    for name in asked.keys() - _SETTINGS.keys():
        raise unknown_keyword("options", name, _SETTINGS)
    changes = {name: setting(name, value) for name, value in asked.items() if value is not None}
    names = list(asked or _SETTINGS)
    former = RList([_SETTINGS[name] for name in names], [name.replace("_", ".") for name in names])
    warn_before = _SETTINGS["warn"]
    _SETTINGS.update(changes)
    if _SETTINGS["warn"] != warn_before:
        action: Any = "ignore" if changes["warn"] < 0 else "error" if changes["warn"] > 1 else "default"
        warnings.simplefilter(action, RWarning)
    return invisible(former) if changes else former


def getOption(x: str, default: Any = None) -> Any:
    """The value of an option, or `default` if there is no such option.

    >>> getOption("digits")
    7
    """
    if not isinstance(x, str):
        raise TypeError(f"'x' must be a string, not {x!r}")
    name = x.replace(".", "_")
    return setting(name) if name in _SETTINGS else default

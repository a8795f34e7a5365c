"""The options that govern printing and models."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rstyle.values.coerce import LONGEST_VECTOR, as_count, as_number

SETTINGS: dict[str, Any] = {
    "contrasts": ("contr.treatment", "contr.poly"), "digits": 7, "max_print": 99999, "mc_cores": None,
    "na_action": "na.omit", "scipen": 0, "show_signif_stars": True, "warn": 0, "width": 80,
}  # fmt: skip
_RANGES = {
    "digits": (1, 22),
    "max_print": (1, LONGEST_VECTOR),
    "scipen": (-9, 9999),
    "show_signif_stars": (0, 1),
    "warn": (-9, 9),
    "width": (10, 10000),
}
_OVERRIDES: ContextVar[dict[str, int] | None] = ContextVar("overrides", default=None)


def setting(name: str, value: object = None) -> int:
    """The value, checked against the option's range; or the option itself if the value is None."""
    if value is None:
        return (_OVERRIDES.get() or SETTINGS)[name]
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

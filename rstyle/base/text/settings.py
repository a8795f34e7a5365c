"""The options that govern printing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rstyle.engine.coerce import as_number

SETTINGS: dict[str, Any] = {"digits": 7, "scipen": 0, "width": 80, "max_print": 99999}
_RANGES = {"digits": (0, 22), "scipen": (-9, 9999), "width": (10, 10000), "max_print": (1, 2**31 - 1)}
_OVERRIDES: ContextVar[dict[str, Any] | None] = ContextVar("overrides", default=None)


def setting(name: str, value: object = None) -> int:
    """The value, checked against the option's range; or the option itself if the value is None."""
    if value is None:
        return (_OVERRIDES.get() or SETTINGS)[name]  # type: ignore[no-any-return]
    number, (low, high) = as_number(value, name), _RANGES[name]
    if not low <= number < high + 1:
        raise ValueError(f"'{name}' must be between {low} and {high}, not {number:g}")
    return int(number)


@contextmanager
def temporarily(**values: object) -> Iterator[None]:
    """Within the block, and for this thread alone, the options take those values that are not None."""
    token = _OVERRIDES.set({name: setting(name, values.get(name)) for name in _RANGES})
    try:
        yield
    finally:
        _OVERRIDES.reset(token)

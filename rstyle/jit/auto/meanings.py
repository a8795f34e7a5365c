"""Python's syntax as functions, which say what an instruction means. `catalogue.py` knows them by name."""

from typing import Any

from rstyle.language.logic import r_both, r_either
from rstyle.language.loops import r_each


def part(x: Any, *subscripts: Any) -> Any:
    return x[subscripts if len(subscripts) > 1 else subscripts[0]]


def sliced(x: Any, start: Any, stop: Any) -> Any:
    return x[start:stop]


def with_part(x: Any, value: Any, *subscripts: Any) -> Any:
    x[subscripts if len(subscripts) > 1 else subscripts[0]] = value
    return x


def with_slice(x: Any, value: Any, start: Any, stop: Any) -> Any:
    x[start:stop] = value
    return x


def span(start: Any, stop: Any) -> slice:
    return slice(start, stop)


def field(x: Any, name: str) -> Any:
    if name not in ("size", "ndim") and not hasattr(x, "_exact"):
        raise TypeError("only a list's fields are sure to be no views")
    return getattr(x, name)


def copy(x: Any) -> Any:
    return x.copy()


def visited(x: Any, turn: int) -> Any:
    """What `for _ in r_each(x)` gives at a turn, counted from 1."""
    return list(r_each(x))[turn - 1]


def both(x: Any, y: Any) -> Any:
    return r_both(x, lambda: y)


def either(x: Any, y: Any) -> Any:
    return r_either(x, lambda: y)

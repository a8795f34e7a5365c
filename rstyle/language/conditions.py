"""Stopping, warning and timing."""

import os
import time
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.values.atoms import as_value, mode_of, strings_of
from rstyle.values.conditions import warn
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible


def _message(parts: tuple[Any, ...]) -> str:
    texts = (text for part in parts for text in strings_of(part))
    return "".join("NA" if text is None else text for text in texts)


def stop(*parts: Any) -> NoReturn:
    """Raise a ValueError whose message is the parts run together.

    >>> stop("n is ", -1)
    Traceback (most recent call last):
    ValueError: n is -1
    """
    raise ValueError(_message(parts))


def warning(*parts: Any) -> str:
    """Issue an RWarning whose message is the parts run together.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error"):
    ...     warning("only ", 3, " draws")
    Traceback (most recent call last):
    rstyle.values.conditions.RWarning: only 3 draws
    """
    warn(message := _message(parts))
    return invisible(message)  # type: ignore[no-any-return]


def stopifnot(*conditions: Any, **described: Any) -> None:
    """Raise a ValueError unless every element of every condition is True. A keyword is the message.

    >>> stopifnot(1 < 2, **{"n must be positive": -1 > 0})
    Traceback (most recent call last):
    ValueError: n must be positive
    """
    for position, condition in enumerate([*conditions, *described.values()]):
        value = as_value(condition)
        if condition is None or (mode_of(value) == "logical" and (np.asarray(value) == 1).all()):
            continue
        if position >= len(conditions):
            raise ValueError(list(described)[position - len(conditions)])
        text = argument_text("stopifnot", position, f"condition {position + 1}")
        reason = f": {condition}" if isinstance(condition, str) else ""  # what all_equal found
        raise ValueError(f"{text} {'are not all' if len(value) > 1 else 'is not'} TRUE{reason}")


def system_time(expr: Callable[[], Any]) -> Vector:
    """Call `expr`, and give the seconds that it took: the processor's, in user and system code, and elapsed.

    >>> print_(names(system_time(lambda: sum(seq(1, 1000)))))
    [1] "user"    "system"  "elapsed"
    """
    if not callable(expr):
        raise TypeError("'expr' must be a function, so that it can be timed: system_time(lambda: ...)")
    before = np.array([*os.times()[:2], time.perf_counter()])
    expr()
    after = np.array([*os.times()[:2], time.perf_counter()])
    return Vector((after - before).round(3), ["user", "system", "elapsed"])

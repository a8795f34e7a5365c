"""Signalling errors, warnings and messages."""

import sys
from typing import Any, NoReturn

import numpy as np

from rstyle.language.call_text import CallText
from rstyle.language.condition_objects import (
    as_condition,
    error_for,
    message_of,
    simpleError,
    simpleMessage,
    simpleWarning,
)
from rstyle.language.guards import enclosing_call, signal
from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import RWarning, muted, users_frame, warn_at_users_line
from rstyle.values.generics import inherits
from rstyle.values.traits import procedure, traits
from rstyle.values.visibility import invisible


def _given_condition(parts: tuple[Any, ...]) -> Any:
    """The condition, if the parts are just one, or an exception that stands for one."""
    first = as_condition(parts[0]) if len(parts) == 1 else None
    return first if inherits(first, "condition") else None


def _text(parts: tuple[Any, ...]) -> str:
    return "".join(word for part in parts for word in words_of(part))


@procedure
def stop(*parts: Any, call_: bool = True) -> NoReturn:
    """Raise a ValueError whose message is the parts run together, or that carries the condition given.

    Unless `call_` is False, the condition notes the call in which it arose.

    >>> stop("n is ", -1)
    Traceback (most recent call last):
    ValueError: n is -1
    """
    frame = None
    if (condition := _given_condition(parts)) is None:
        frame = users_frame() if as_flag(call_, "call_") else None
        condition = simpleError(_text(parts), frame and enclosing_call(frame))
    signal(condition, is_raised=inherits(condition, "error"))
    raise error_for(condition, frame)


@traits(effects=True, visible=False)
def warning(*parts: Any, call_: bool = True, immediate_: bool = True) -> str:
    """Issue an RWarning whose message is the parts run together, or that of the condition given.

    It is shown at once, whatever `immediate_` says.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error"):
    ...     warning("only ", 3, " draws")
    Traceback (most recent call last):
    rstyle.values.conditions.RWarning: only 3 draws
    """
    if (condition := _given_condition(parts)) is None:
        call = enclosing_call(users_frame()) if as_flag(call_, "call_") else None
        condition = simpleWarning(_text(parts), call)
    text = message_of(condition)
    if not muted.get() and not signal(condition, "muffleWarning"):
        warn_at_users_line(text, RWarning)
    return invisible(text)  # type: ignore[no-any-return]


@procedure
def message(*values: Any, appendLF: bool = True) -> None:
    """Write the elements, run together, or the message of a condition, to standard error.

    >>> message("step ", 3)
    """
    if (condition := _given_condition(values)) is None:
        call = CallText(users_frame(), "message")
        condition = simpleMessage(_text(values) + "\n" * as_flag(appendLF, "appendLF"), call)
    if not signal(condition, "muffleMessage"):
        sys.stderr.write(message_of(condition))


@traits(effects=True)
def signalCondition(cond: Any) -> None:
    """Offer a condition to the handlers. If none abandons the work, nothing more happens.

    >>> tryCatch(lambda: signalCondition(simpleCondition("ping")), condition=conditionMessage)
    'ping'
    """
    signal(as_condition(cond))


def _fail(text: str) -> NoReturn:
    stop(simpleError(text, CallText.of_frame(users_frame())))


@traits("nothing", effects=True, shows={"...": ""})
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
            _fail(list(described)[position - len(conditions)])
        text = argument_text("stopifnot", position, f"condition {position + 1}")
        reason = f": {condition}" if isinstance(condition, str) else ""  # what all_equal found
        _fail(f"{text} {'are not all' if len(value) > 1 else 'is not'} TRUE{reason}")

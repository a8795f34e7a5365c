"""Conditions: lists of a message and a call, whose class says what has happened."""

import re
from types import FrameType
from typing import Any

from rstyle.language.call_text import CallText, code_or_name
from rstyle.printing.words import as_string, words_of
from rstyle.values.attributes import classed
from rstyle.values.classes import call_generic, goes_to_user
from rstyle.values.conditions import RWarning
from rstyle.values.generics import GROUP_OF, classes_of, inherits, method
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits

IN_TRY_CATCH = "doTryCatch(return(expr), name, parentenv, handler)"
"""The call that R reports for what happens in `tryCatch` itself, and in no function within it."""

_IN_RS_WORDS = {
    "non-numeric argument to an operator.*": "non-numeric argument to binary operator",
    "missing value where True or False is needed": "missing value where TRUE/FALSE needed",
    "a condition must have length 1, not 0.*": "argument is of length zero",
    "a condition must have length 1.*": "the condition has length > 1",
    r"(subscript|list index|index \d+ is) out of (bounds|range).*": "subscript out of bounds",
    r"\w+\(\) needs numbers or logicals, not a (\w+).*": r"invalid 'type' (\1) of argument",
    r"name '(\w+)' is not defined": r"object '\1' not found",
    r"cannot access \w+ variable '(\w+)'.*": r"object '\1' not found",
}
"""The errors that textbooks provoke, in order to print their messages."""


def error_for(condition: RList, frame: FrameType | None) -> ValueError:
    """What `stop` raises. `frame` called it: if that also catches it, the condition's call is the catch."""
    error = ValueError(message_of(condition))
    vars(error).update(condition=condition, frame_id=id(frame))
    return error


def new_condition(message: Any, call: Any, *classes: str, **fields: Any) -> RList:
    condition = RList([message, call, *fields.values()], ["message", "call", *fields])
    return classed(condition, *classes, "condition")


@pure
def as_condition(error: Any, call: Any = IN_TRY_CATCH) -> Any:
    """The condition for an exception that has been caught. `call` stands for the place that caught it.

    >>> try:
    ...     stop("no root", call_=False)
    ... except Exception as error:
    ...     print_(as_condition(error))
    <simpleError: no root>
    """
    if not isinstance(error, BaseException):
        return error
    if isinstance(condition := getattr(error, "condition", None), RList):
        if error.__traceback__ and getattr(error, "frame_id", 0) == id(error.__traceback__.tb_frame):
            condition["call"] = code_or_name(call) if isinstance(call, str) else call
        return condition
    text, origin = str(error), CallText.of_error(error)
    if isinstance(error, RWarning):
        text = f"(converted from warning) {text}"
    elif text.startswith("'x' must be numeric") and origin and GROUP_OF.get(origin.function) == "Math":
        text = "non-numeric argument to mathematical function"
    for ours, theirs in _IN_RS_WORDS.items():
        text = found.expand(theirs) if (found := re.fullmatch(ours, text)) else text
    return new_condition(text, origin, "simpleError", "error")


@pure
def simpleCondition(message: str, call: Any = None) -> RList:
    """A condition of no particular kind.

    >>> simpleCondition("halfway")
    <simpleCondition: halfway>
    """
    return new_condition(message, call, "simpleCondition")


@pure
def simpleError(message: str, call: Any = None) -> RList:
    """An error, for `stop`.

    >>> class_(simpleError("no root"))
    [1] "simpleError" "error"       "condition"
    """
    return new_condition(message, call, "simpleError", "error")


@pure
def simpleWarning(message: str, call: Any = None) -> RList:
    """A warning, for `warning`.

    >>> simpleWarning("few draws")
    <simpleWarning: few draws>
    """
    return new_condition(message, call, "simpleWarning", "warning")


@pure
def simpleMessage(message: str, call: Any = None) -> RList:
    """A message, for `message`.

    >>> simpleMessage("done")
    <simpleMessage: done>
    """
    return new_condition(message, call, "simpleMessage", "message")


@traits(labels="keywords")
def errorCondition(message: str, *, class_: Any = None, call: Any = None, **fields: Any) -> RList:
    """An error with classes and fields of its own.

    >>> errorCondition("too large", class_="range_error", limit=10).limit
    10
    """
    return new_condition(as_string(message, "message"), call, *words_of(class_), "error", **fields)


@traits(labels="keywords")
def warningCondition(message: str, *, class_: Any = None, call: Any = None, **fields: Any) -> RList:
    """A warning with classes and fields of its own.

    >>> warningCondition("slow", class_="speed_warning")
    <speed_warning: slow>
    """
    return new_condition(as_string(message, "message"), call, *words_of(class_), "warning", **fields)


def _field(c: Any, name: str) -> Any:
    if not inherits(c := as_condition(c), "condition"):
        raise TypeError("'c' must be a condition, or an exception")
    return getattr(c, name, None)


@pure
def conditionMessage(c: Any) -> Any:
    """The message of a condition, or of an exception.

    >>> conditionMessage(simpleError("no root"))
    'no root'
    """
    return _field(c, "message")


@pure
def conditionCall(c: Any) -> Any:
    """The call in which a condition arose, or None.

    >>> print_(conditionCall(simpleError("no root")))
    NULL
    """
    return _field(c, "call")


def message_of(condition: RList) -> str:
    """The message, by a user's method if there is one."""
    if goes_to_user("conditionMessage", (condition,), {}):
        return "".join(words_of(call_generic("conditionMessage", conditionMessage, (condition,), {})))
    return "".join(words_of(conditionMessage(condition)))


def _described(condition: RList, kind: str) -> str:
    call = conditionCall(condition)
    return f"{kind}{'' if call is None else f' in {call}'}: {message_of(condition)}"


@method("print", "condition")
def _condition_text(condition: RList, digits: int | None = None, **_: Any) -> str:
    return f"<{_described(condition, classes_of(condition)[0])}>"


@method("strings", "condition")
def _condition_string(condition: RList) -> list[str]:
    return [
        _described(condition, "Error" if inherits(condition, "error") else classes_of(condition)[0]) + "\n"
    ]

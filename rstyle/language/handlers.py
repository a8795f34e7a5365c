"""R's ways to catch and handle conditions, and to tidy up afterwards."""

import functools
import sys
from collections.abc import Callable, Mapping
from typing import Any, Self

from rstyle.language.call_text import CallText
from rstyle.language.condition_objects import (
    as_condition,
    conditionCall,
    message_of,
)
from rstyle.language.guards import Guard, Handler, catching, caught, delayed, tryInvokeRestart
from rstyle.printing.cells import text_width
from rstyle.printing.words import words_of
from rstyle.values.attributes import classed, set_attributes
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import users_frame
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.visibility import invisible

_WIDEST_ERROR_LINE = 61


def _checked(handlers: Mapping[str, Any]) -> Mapping[str, Handler]:
    for name, handler in handlers.items():
        if not callable(handler):
            raise TypeError(f"the handler for {name!r} must be a function of the condition")
    return handlers


def _handled(expr: Callable[[], Any], name: str, handler: Handler) -> Any:
    try:
        return catching(name).around(expr)
    except caught(name) as exception:
        return handler(exception.condition)


@traits(effects=True, lazy={"expr": "", "finally_": ""}, labels="keywords")
def tryCatch(
    expr: Callable[[], Any], *, finally_: Callable[[], Any] | None = None, **handlers: Handler
) -> Any:
    """Call `expr`. At a condition of a class that has a handler, give that handler's value instead.

    Any of Python's exceptions is an "error", but Ctrl-C is not. `finally_` is called last in every case.

    >>> tryCatch(lambda: log(-1), warning=conditionMessage, error=lambda e: NA)
    'NaNs produced'
    """
    expr, last = delayed(expr), finally_ and delayed(finally_, "finally_")
    for name, handler in _checked(handlers).items():  # as in R, each also guards the handlers before it
        expr = functools.partial(_handled, expr, name, handler)
    try:
        return expr()
    finally:
        if last:
            last()


@traits(effects=True, lazy={"expr": ""}, labels="keywords")
def withCallingHandlers(expr: Callable[[], Any] | None = None, **handlers: Handler) -> Any:
    """Call `expr`, or open a `with` block, in which handlers are called and the work then goes on.

    >>> def note(w):
    ...     cat("noted:", conditionMessage(w), "\\n")
    ...     invokeRestart("muffleWarning")
    >>> with withCallingHandlers(warning=note):
    ...     print_(sqrt(-1))
    noted: NaNs produced
    [1] NaN
    """
    return Guard(_checked(handlers)).around(expr)


def _muffling(restart: str, classes: Any) -> Guard:
    return Guard(dict.fromkeys(words_of(classes), lambda _: tryInvokeRestart(restart)))


@traits(effects=True, visible="as called", lazy={"expr": ""}, calls={"expr": ""})
def suppressWarnings(expr: Callable[[], Any] | None = None, classes: Any = "warning") -> Any:
    """Call `expr`, or open a `with` block, in which R's warnings are not shown.

    >>> suppressWarnings(lambda: as_numeric(c("1", "x")))
    [1]  1 NA
    """
    return _muffling("muffleWarning", classes).around(expr)


@traits(effects=True, visible="as called", lazy={"expr": ""}, calls={"expr": ""})
def suppressMessages(expr: Callable[[], Any] | None = None, classes: Any = "message") -> Any:
    """Call `expr`, or open a `with` block, in which `message` writes nothing.

    >>> with suppressMessages():
    ...     message("unseen")
    """
    return _muffling("muffleMessage", classes).around(expr)


@traits(effects=True, visible=False)
def try_error(error: BaseException, silent: bool = False, call: str | None = None) -> Any:
    """What `try_` gives for an exception: its text, of class "try-error". Unless `silent` it is also shown.

    >>> try:
    ...     stop("no root")
    ... except Exception as error:
    ...     cat(try_error(error, silent=True))
    Error : no root
    """
    condition = as_condition(error, call)
    origin, message = conditionCall(condition), message_of(condition)
    start = "Error : " if origin is None else f"Error in {origin} : "
    if origin is not None and text_width(str(origin) + message.partition("\n")[0]) > _WIDEST_ERROR_LINE:
        start += "\n  "
    if not as_flag(silent, "silent"):
        sys.stderr.write(f"{start}{message}\n")
    return set_attributes(
        classed(strings_from([f"{start}{message}\n"]), "try-error"), {"condition": condition}
    )


@traits(effects=True, lazy={"expr": ""})
def try_(expr: Callable[[], Any], silent: bool = False) -> Any:
    """Call `expr`. If it stops, report that unless `silent`, and give an object of class "try-error".

    >>> inherits(try_(lambda: log("a"), silent=True), "try-error")
    True
    """
    expr = delayed(expr)
    try:
        return Guard({"error": None}, CallText(users_frame(), "try")).around(expr)
    except caught("error") as error:
        return invisible(try_error(error, silent))


class _ExitCode:
    def __init__(self) -> None:
        self.steps: list[Callable[[], Any]] = []

    def __call__(self, expr: Callable[[], Any] | None = None, add: bool = False, after: bool = True) -> None:
        new, kept = [delayed(expr)] if expr else [], self.steps if as_flag(add, "add") else []
        self.steps = kept + new if as_flag(after, "after") else new + kept

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.steps:
            with self:  # the rest run even if this one stops
                self.steps.pop(0)()


@traits(effects=True)
def on_exit(expr: Callable[[], Any] | None = None, add: bool = False, after: bool = True) -> Any:
    """Open a `with` block that calls `expr` however it ends. Calling the result is R's `on.exit` again.

    >>> with on_exit(lambda: cat("first\\n")) as at_exit:
    ...     at_exit(lambda: cat("second\\n"), add=True)
    first
    second
    """
    code = _ExitCode()
    code(expr, add, after)
    return code

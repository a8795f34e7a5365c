"""How a condition reaches its handler.

An error is an exception, and travels as Python's do. Any other condition is offered to each `Guard` that is
open, from the innermost out. A guard may call a handler on the spot, or have the work abandoned for it.
"""

import functools
import sys
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from types import FrameType, TracebackType
from typing import Any, NoReturn, Self

from rstyle.language.call_text import CallText, code_or_name
from rstyle.language.condition_objects import (
    IN_TRY_CATCH,
    as_condition,
    message_of,
    simpleWarning,
)
from rstyle.printing.words import as_string
from rstyle.values.conditions import GUARDS, is_ours, users_frame
from rstyle.values.generics import classes_of
from rstyle.values.rlist import RList
from rstyle.values.traits import procedure, pure

Handler = Callable[[RList], Any]

_RESTART: ContextVar[str] = ContextVar("restart", default="")
"""The restart, such as "muffleWarning", that the condition now being handled offers."""


class _Unwinding(BaseException):
    """On its way to a guard, past every `except Exception`. There it turns into `exception`."""

    def __init__(self, guard: "Guard", exception: BaseException) -> None:
        self.guard, self.exception = guard, exception


class _Muffled(BaseException):
    """From `invokeRestart` back to `signal`."""


class Caught(BaseException):
    """What `catching` raises for the `except` clause that follows it."""

    def __init__(self, condition: RList) -> None:
        super().__init__(message_of(condition))
        self.condition = condition


class Guard:
    """A block with handlers, by class. None for a handler means that the block is abandoned."""

    def __init__(self, handlers: Mapping[str, Handler | None], call: str | CallText | None = None) -> None:
        self.handlers, self.call = handlers, call
        self.frame: FrameType | None = None

    def __enter__(self) -> Self:
        self.frame, self._token = sys._getframe(1), GUARDS.set((*GUARDS.get(), self))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        GUARDS.reset(self._token)
        self.frame = None
        if isinstance(error, _Unwinding) and error.guard is self:
            raise error.exception from None
        if isinstance(error, Exception) and not isinstance(error, BrokenPipeError):
            for name, handler in self.matching(condition := as_condition(error, self.call)):
                if not handler:
                    raise caught(name)(condition) from error
                if not hasattr(error, "condition"):  # `stop` has already called the handler
                    handler(condition)

    def matching(self, condition: RList) -> list[tuple[str, Handler | None]]:
        return [(name, handler) for name, handler in self.handlers.items() if name in classes_of(condition)]

    @staticmethod
    def muffles(message: str) -> bool:
        """Signal a warning from one of rstyle's functions, and say whether a handler muffled it."""
        frame = users_frame()
        is_coercion = message.endswith("by coercion")  # for which R does not name the function
        call = enclosing_call(frame) if is_coercion else CallText(frame, "a function")
        return signal(simpleWarning(message, call), "muffleWarning")

    def around(self, expr: Callable[[], Any] | None) -> Any:
        """The value of `expr` within the guard; or with no `expr` the guard, for a `with` statement."""
        if expr is None:
            return self
        with self:
            return delayed(expr)()


def delayed(expr: Any, name: str = "expr") -> Callable[[], Any]:
    if not callable(expr):
        raise TypeError(f"'{name}' must be a function, so that it has not yet run: write lambda: ...")
    return expr  # type: ignore[no-any-return]


def enclosing_call(frame: FrameType) -> Any:
    """The call that R reports for what the code in this frame signals."""
    for guard in GUARDS.get()[-1:]:
        if guard.frame is frame or (frame.f_back and guard.frame is frame.f_back and is_ours(frame.f_back)):
            return code_or_name(guard.call) if isinstance(guard.call, str) else guard.call
    return CallText.of_frame(frame)


def signal(condition: RList, restart: str = "", is_raised: bool = False) -> bool:
    """Offer a condition to the handlers, and say whether one muffled it.

    One that `is_raised` is left to reach a catching guard as an exception.
    """
    guards = GUARDS.get()
    for depth, guard in reversed(list(enumerate(guards))):
        for name, handler in guard.matching(condition):
            if not handler:
                if is_raised:
                    return False
                raise _Unwinding(guard, caught(name)(condition))
            outer, offered = GUARDS.set(guards[:depth]), _RESTART.set(restart)
            try:
                handler(condition)
            except _Muffled:
                return True
            except Exception as error:  # a handler's own error is none of the business of what it guards
                raise _Unwinding(guard, error) from None
            finally:
                GUARDS.reset(outer)
                _RESTART.reset(offered)
    return False


@functools.cache
def _exception_for(name: str) -> type[Caught]:
    return type(f"Caught {name}", (Caught,), {})


@pure
def caught(class_: str) -> type[Caught]:
    """For an `except` clause: what `catching` raises for a condition of this class.

    >>> try:
    ...     with catching("warning"):
    ...         log(-1)
    ... except caught("warning") as w:
    ...     conditionMessage(w)
    'NaNs produced'
    """
    return _exception_for(as_string(class_, "class_"))


@pure
def catching(*classes: str) -> Guard:
    """Abandon a `with` block at a condition of any of these classes. Follow it by `except caught(...)`.

    >>> try:
    ...     with catching("message", "error"):
    ...         message("halfway")
    ... except caught("message"):
    ...     print_("interrupted")
    [1] "interrupted"
    """
    return Guard(dict.fromkeys(classes), IN_TRY_CATCH)


@procedure
def invokeRestart(r: str) -> NoReturn:
    """Within a calling handler: "muffleWarning" or "muffleMessage" ends the handling, and nothing is shown.

    >>> withCallingHandlers(lambda: message("unseen"), message=lambda m: invokeRestart("muffleMessage"))
    """
    tryInvokeRestart(r)
    raise ValueError(f"no 'restart' {r!r} found")


@procedure
def tryInvokeRestart(r: str) -> None:
    """As `invokeRestart`, but do nothing if the condition offers no such restart.

    >>> tryInvokeRestart("muffleWarning")
    """
    if r and as_string(r, "r") == _RESTART.get():
        raise _Muffled

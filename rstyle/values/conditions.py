"""R's warnings, reported at the user's line."""

import sys
import warnings
from contextvars import ContextVar
from types import FrameType
from typing import Any

muted = ContextVar("muted", default=False)
"""Set while a function is tried at points that R would not try. Unlike a filter, it is safe in threads."""
recycling_refused = ContextVar("recycling_refused", default=False)
"""Set while an integrand is tried on a vector. One that recycles it against its data takes single numbers."""
GUARDS: ContextVar[tuple[Any, ...]] = ContextVar("guards", default=())
"""The blocks that are open with handlers for conditions, outermost first. See `language/guards.py`."""


class RWarning(UserWarning):
    """What R reports as a warning, such as "NaNs produced".

    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=RWarning):
    ...     print_(dnorm(0, sd=-1))
    [1] NaN
    """


def is_ours(frame: FrameType) -> bool:
    """Whether the frame runs rstyle's code, and not the user's."""
    return f"{frame.f_globals.get('__name__')}.".startswith("rstyle.")


def users_frame(frame: FrameType | None = None) -> FrameType:
    """The frame, by default the running one, or the nearest of its callers that is not rstyle's."""
    frame = frame or sys._getframe(1)
    while frame.f_back and is_ours(frame):
        frame = frame.f_back
    return frame


def warn(message: str) -> None:
    """Issue an RWarning at the line that called into rstyle, unless a handler deals with it."""
    if not muted.get() and not ((guards := GUARDS.get()) and guards[-1].muffles(message)):
        warn_at_users_line(message, RWarning)


def warn_at_users_line(message: str, category: type[Warning]) -> None:
    frame, level = sys._getframe(), 1
    while frame.f_back and is_ours(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)

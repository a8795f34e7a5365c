"""The call in which a condition arose. Its source is looked up only if someone reads it."""

import traceback
from types import FrameType
from typing import Any, Self

from rstyle.printing.argument_text import CallSite
from rstyle.printing.r_spelling import r_text
from rstyle.values.conditions import is_ours, users_frame
from rstyle.values.keywords import PUBLISHED, is_wrapper
from rstyle.values.quoted import Symbol
from rstyle.values.scalars import LazyText


def code_or_name(text: str) -> Any:
    """The text as R code, or as one name if it is Python that is not also R, such as `x[1:]`."""
    from rstyle.language.reading import read  # the parser is slow to import

    try:
        return read(text)
    except ValueError:
        return Symbol(text)


class CallText(LazyText):
    """The call that the user's code is making in a frame. Without the source, that is `function()`."""

    __slots__ = ("_site", "function")

    def __init__(self, frame: FrameType, function: str, instruction: int | None = None) -> None:
        self._site, self.function = CallSite(frame, instruction), function

    @classmethod
    def of_frame(cls, frame: FrameType) -> Self | None:
        """The call that made the frame. The top level has none."""
        if not frame.f_back or frame.f_code.co_name == "<module>":
            return None
        return cls(users_frame(frame.f_back), frame.f_code.co_name)

    @classmethod
    def of_error(cls, error: BaseException) -> Self | None:
        """The last thing that the user's code did before an exception."""
        found, step = None, error.__traceback__
        while step:
            if not is_ours(step.tb_frame):
                inner = (frame for frame, _ in traceback.walk_tb(step.tb_next) if not is_wrapper(frame))
                found = cls(step.tb_frame, next(inner, step.tb_frame).f_code.co_name, step.tb_lasti)
            step = step.tb_next
        return found

    def __str__(self) -> str:
        text = r_text(node) if (node := self._site.node()) else f"{self.function}()"
        name, bracket, rest = text.partition("(")
        is_respelled = name in PUBLISHED and not name.startswith(("seq_", "rep_", "r_"))
        return name.replace("_", ".") + bracket + rest if is_respelled else text

    def value(self) -> Any:
        return code_or_name(str(self))

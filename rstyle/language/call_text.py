"""The call in which a condition arose. Its source is looked up only if someone reads it."""

import ast
import traceback
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, Self

from rstyle.printing.argument_text import r_text
from rstyle.values.conditions import is_ours
from rstyle.values.scalars import LazyText


def users_frame(frame: FrameType) -> FrameType:
    """This frame or the nearest of its callers that is not rstyle's."""
    while frame.f_back and is_ours(frame):
        frame = frame.f_back
    return frame


class CallText(LazyText):
    """What an instruction of the user's code does. Without the source, that is `function()`."""

    __slots__ = ("_code", "_instruction", "_line", "function")

    def __init__(self, code: CodeType, instruction: int, line: int, function: str) -> None:
        self._code, self._instruction, self._line, self.function = code, instruction, line, function

    @classmethod
    def at(cls, frame: FrameType, function: str) -> Self:
        return cls(frame.f_code, frame.f_lasti, frame.f_lineno, function)

    @classmethod
    def of_error(cls, error: BaseException) -> Self | None:
        """The last thing that the user's code did before an exception."""
        found, step = None, error.__traceback__
        while step:
            if not is_ours(step.tb_frame):
                inner = (frame.f_code.co_name for frame, _ in traceback.walk_tb(step.tb_next))
                name = next((name for name in inner if name != "public"), step.tb_frame.f_code.co_name)
                found = cls(step.tb_frame.f_code, step.tb_lasti, step.tb_lineno, name)
            step = step.tb_next
        return found

    def __str__(self) -> str:
        from executing import Source

        place: Any = SimpleNamespace(
            f_code=self._code, f_lasti=self._instruction, f_lineno=self._line, f_globals={}
        )
        node = Source.executing(place).node
        return r_text(node) if isinstance(node, ast.expr) else f"{self.function}()"

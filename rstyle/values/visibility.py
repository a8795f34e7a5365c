"""Results that the prompt and the notebook do not echo."""

import dis
import sys
from types import FrameType
from typing import Any

from rstyle.values.conditions import is_ours
from rstyle.values.traits import traits

_ECHO = {"PRINT_EXPR", "CALL_INTRINSIC_1"}  # Python 3.11, and later


class _SkipOnce:
    """A display hook that stands in for one echo, and shows anything but its own value."""

    def __init__(self, value: object) -> None:
        self.value = value
        self.usual: Any = sys.displayhook.usual if isinstance(sys.displayhook, _SkipOnce) else sys.displayhook

    def __call__(self, value: object) -> None:
        sys.displayhook = self.usual
        self.usual(None if value is self.value else value)


def _next_operation(frame: FrameType) -> str:
    operations = (dis.opname[code] for code in memoryview(frame.f_code.co_code)[frame.f_lasti + 2 :: 2])
    return next((name for name in operations if name != "CACHE"), "")


@traits(visible=False)
def invisible(x: Any = None) -> Any:
    """Return `x` unchanged, but keep the prompt or notebook from echoing it this once.

    >>> invisible(5)
    >>> y = invisible(5)
    >>> y
    5
    """
    frame = sys._getframe()
    while frame.f_back and (is_ours(frame) or _next_operation(frame) == "RETURN_VALUE"):
        frame = frame.f_back
    if x is not None and _next_operation(frame) in _ECHO:
        sys.displayhook = _SkipOnce(x)
    return x

"""Which line of a user's code is running, so that an error can name it."""

from typing import Any

import numpy as np
from llvmlite import ir

from rstyle.engine.vectorised import address

_WORD = ir.IntType(64)
_numbers: dict[tuple[str, int], int] = {}
_running = np.zeros(1, dtype=np.int64)


def note_line(builder: Any, file: str, line: int) -> None:
    number = _numbers.setdefault((file, line), len(_numbers))
    builder.store(_WORD(number), builder.inttoptr(_WORD(address(_running)), _WORD.as_pointer()))


def last_line() -> tuple[str, int]:
    """The file and the line."""
    return list(_numbers)[int(_running[0])]

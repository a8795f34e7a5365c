"""Which line of a user's code is running, so that an error can name it."""

from typing import Any

import numpy as np

from rstyle.engine.vectorised import address
from rstyle.jit.compiler.addresses import found_by, word_found_by

_lines: dict[int, tuple[str, int]] = {}  # by `id`
_running = np.zeros(1, dtype=np.int64)


def _running_address() -> int:
    return address(_running)


def _line_address(file: str, line: int) -> int:
    place = file, line
    return id(_lines.setdefault(id(place), place))


def note_line(builder: Any, file: str, line: int) -> None:
    builder.store(found_by(builder, _line_address, file, line), word_found_by(builder, _running_address))


def last_line() -> tuple[str, int]:
    """The file and the line."""
    return _lines.get(int(_running[0]), ("", 0))

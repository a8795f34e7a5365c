"""Checks of the arguments that every layer of the graphics takes."""

import math
import os
from typing import Any

from rstyle.printing.words import as_string
from rstyle.values.coerce import as_number


def as_size(value: Any, name: str) -> float:
    size = as_number(value, name)
    if not 0 < size < math.inf:
        raise ValueError(f"'{name}' must be a positive number, not {size:g}")
    return size


def as_file(value: Any, name: str) -> str:
    return str(os.fspath(value)) if isinstance(value, os.PathLike) else as_string(value, name)

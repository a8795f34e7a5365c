"""Checks of the arguments that every layer of the graphics takes."""

import math
import os
from typing import Any

import numpy as np

from rstyle.printing.words import as_string
from rstyle.values.coerce import as_number, as_vector


def as_size(value: Any, name: str) -> float:
    size = as_number(value, name)
    if not 0 < size < math.inf:
        raise ValueError(f"'{name}' must be a positive number, not {size:g}")
    return size


def as_finite(value: Any, name: str, count: int = 1, least: float = -math.inf) -> Any:
    """One finite number, or an array of `count` of them."""
    numbers = as_vector(value, name)
    if numbers.size != count:
        raise ValueError(f"'{name}' must have length {count}, not {numbers.size}")
    if not np.isfinite(numbers).all():
        raise ValueError(f"'{name}' must be finite, not {', '.join(f'{number:g}' for number in numbers)}")
    if (numbers < least).any():
        raise ValueError(f"'{name}' must not be less than {least:g}")
    return float(numbers[0]) if count == 1 else numbers.copy()


def as_file(value: Any, name: str) -> str:
    return str(os.fspath(value)) if isinstance(value, os.PathLike) else as_string(value, name)

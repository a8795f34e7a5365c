"""Checks of the arguments that every layer of the graphics takes."""

import math
import os
from typing import Any

import numpy as np

from rstyle.printing.words import as_string
from rstyle.values.atoms import as_value
from rstyle.values.coerce import as_number
from rstyle.values.shaping import flat


def as_size(value: Any, name: str) -> float:
    size = as_number(value, name)
    if not 0 < size < math.inf:
        raise ValueError(f"'{name}' must be a positive number, not {size:g}")
    return size


def as_file(value: Any, name: str) -> str:
    return str(os.fspath(value)) if isinstance(value, os.PathLike) else as_string(value, name)


def as_factor_if_categorical(value: Any) -> Any:
    """pandas' categories are R's factors."""
    return as_value(value) if hasattr(value, "cat") else value


def recycled(*vectors: Any) -> list[Any]:
    """The vectors at the length of the longest, or all empty if one is."""
    sizes = [np.size(vector) for vector in vectors]
    return [np.resize(vector, max(sizes) if min(sizes) else 0) for vector in vectors]


def recycled_at(value: Any, positions: Any) -> Any:
    """The elements at these positions, of the value recycled. None stays as it is."""
    return None if value is None else (items := flat(as_value(value)))[positions % len(items)]

"""How each of R's types is stored in NumPy.

| type | storage |
|---|---|
| logical | bool, or float64 to make room for NA |
| integer | int64 for positions and counts, or float64 to make room for NA and fractions |
| double | float64, or int64 if it comes of whole arithmetic on positions, so that NumPy still indexes by it |
| complex | complex128 |
| character | Python's strings, so that any fits, and a NaN for NA |
| list | Python's objects: a matrix whose cells hold whole values |

A Vector notes its type where that is not the storage's usual one. NumPy can write to the elements behind its
back, so the note is a claim, which `type_of` checks before anything is shown as an integer or a logical.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.values.coerce import BOOL, FLOAT, INTEGER, NA, Array, as_numbers
from rstyle.values.scalars import Missing, Whole

TYPES = {"b": "logical", "i": "integer", "f": "double", "c": "complex", "O": "character"}
PYTHON_INT = "int"
"""The type of Python's integers, which may be R's `100000` or a `length(x)`. They print as integers, and
become doubles in arithmetic and in `c`."""
RANKS = {"logical": 0, "integer": 1, PYTHON_INT: 2, "double": 3, "complex": 4, "character": 5, "list": 6}
"""Values that meet take the higher type."""

_NA_PAYLOAD = 1954


def stored(values: Any) -> tuple[Array, str | None]:
    """Uniform values as a plain array of at least one axis, and their type unless the storage tells it."""
    array = np.asarray(values)
    if not array.ndim:
        array = array.reshape(1)
        if type(values) is Missing:
            return (string_array([None]) if values.type == "character" else array), values.type
        if type(values) is Whole:
            return array, "integer"
        if type(values) is int:
            return (array, PYTHON_INT) if array.dtype.kind == "i" else (as_numbers(array, "x"), None)
    if noted := getattr(values, "_type", None):
        return array, noted
    if (storage := array.dtype) is FLOAT or storage is INTEGER or storage is BOOL:
        return array, None
    kind = storage.kind
    if kind in "UT":
        return array.astype(object), "character"
    if kind == "O":
        return string_array(array.ravel().tolist()).reshape(array.shape), "character"
    if kind == "u" and array.max(initial=0) >= 2**63:
        kind = "f"
    if kind not in "biufc":
        raise TypeError(f"a vector must hold numbers, logicals or strings, not {array.dtype}")
    return array.astype(
        {"b": bool, "f": np.float64, "c": np.complex128}.get(kind, np.int64), copy=False
    ), None


def fits_int64(whole: Array) -> bool:
    """Whether int64 holds all that these whole doubles do: none is NA, -0, or past the last exact one."""
    negative_zero = whole.view(np.int64) == -(2**63)
    return bool(np.abs(whole).max(initial=0) <= 2.0**53) and not negative_zero.any()


def string_array(texts: Sequence[str | None]) -> Array:
    """The storage for strings, of which None is NA."""
    return np.array([NA if text is None else text for text in texts] if None in texts else texts, object)


def is_true_na(numbers: Array) -> Array:
    """Which float64 elements are NA proper, as opposed to NaN."""
    numbers = np.asarray(numbers)
    return np.isnan(numbers) & (numbers.view(np.int64) & 0xFFFFFFFF == _NA_PAYLOAD)  # type: ignore[no-any-return]

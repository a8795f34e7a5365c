"""What the entries for a Vector's methods read of their record, and of the Vector."""

import sys
from typing import Any

import numpy as np

from rstyle.engine.compiler.entries import (
    DIMENSIONS,
    OWN_WORDS,
    SHAPE,
    get_attribute,
    release,
)
from rstyle.engine.compiler.memory import python_api, words_at
from rstyle.engine.kernel import kernel

# Further words of the record.
OBJECTS = (
    np.dtype(np.int64),
    np.dtype(bool),
    tuple,
    slice,
    None,
    sys.intern("_type"),
    "integer",
    "double",
    sys.intern("class"),
)
INTEGERS, BOOLS, TUPLE, SLICE, NONE, NOTE, INTEGER, DOUBLE, CLASS, OPERATOR, REFLECTED, NUMPYS = range(
    OWN_WORDS, OWN_WORDS + 12
)

clear_error = python_api("PyErr_Clear", 0, "void")


@kernel
def note_of(record: Any, vector: int) -> int:
    """The Vector's `_type`."""
    note: int = get_attribute(vector, record[NOTE])
    release(note)
    return note


@kernel
def axes_of(array: int) -> int:
    return int(words_at(array)[DIMENSIONS] & 0xFF)


@kernel
def length_of(array: int) -> int:
    return int(words_at(words_at(array)[SHAPE])[0])

"""NumPy without its floating-point warnings, at a tenth of the cost of `np.errstate`."""

import contextvars
from collections.abc import Callable
from typing import Any

import numpy as np

# NumPy keeps its error handling in a context variable.
SILENT, _STRICT = contextvars.Context(), contextvars.Context()
SILENT.run(np.seterr, all="ignore")
_STRICT.run(np.seterr, all="ignore", invalid="raise")


def quietly(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a NumPy function, letting it overflow, divide by zero or make NaN in silence."""
    return SILENT.copy().run(function, *arguments)


def strictly(function: Callable[..., Any], *arguments: Any) -> Any:
    """As `quietly`, but raise FloatingPointError where NumPy makes a NaN."""
    return _STRICT.copy().run(function, *arguments)

"""Operators passed by their symbols, as in `outer(x, y, "+")` and `sweep(m, 2, s, "/")`."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.values.atoms import as_array, is_scalar, missing, scalar_if
from rstyle.values.coerce import as_numbers
from rstyle.values.named import logical_from
from rstyle.values.quiet import quietly
from rstyle.values.recycle import like, recycle

ARITHMETIC: dict[str, np.ufunc] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power, "**": np.power,
    "%%": np.mod, "%/%": np.floor_divide,
}  # fmt: skip
_COMPARISONS = {
    "==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal, ">": np.greater,
    ">=": np.greater_equal,
}  # fmt: skip
_CONNECTIVES = {"&": operator.and_, "|": operator.or_}


def as_function(value: Any, name: str = "FUN") -> Callable[..., Any]:
    """A function as it is, or the function for an operator's symbol."""
    if callable(value):
        return value  # type: ignore[no-any-return]
    symbols = [*ARITHMETIC, *_COMPARISONS, *_CONNECTIVES]
    if not isinstance(value, str) or value not in symbols:
        raise TypeError(f"'{name}' must be a function or one of {' '.join(symbols)}, not {value!r:.60}")
    return functools.partial(_operate, value)


def _operate(symbol: str, left: Any, right: Any) -> Any:
    if symbol in _COMPARISONS:
        x, y = recycle(np.asarray(as_array(left)), np.asarray(as_array(right)))
        unknown = missing(x) | missing(y)
        result = np.zeros(x.shape, bool)
        result[~unknown] = _COMPARISONS[symbol](x[~unknown], y[~unknown])
        result = logical_from(result, unknown)
    else:
        operands = recycle(as_numbers(left, "x"), as_numbers(right, "y"))
        if symbol in ARITHMETIC:
            result = quietly(ARITHMETIC[symbol], *operands)
        else:
            result = _CONNECTIVES[symbol](*(logical_from(x != 0, np.isnan(x)) for x in operands))
    return scalar_if(is_scalar(left) and is_scalar(right), like(result, left, right))

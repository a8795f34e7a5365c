"""Compiled counterparts of the maths functions, and of the vector functions that loops use.

Each has the signature of the public function, or the part of it that can be compiled.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine import scalar
from rstyle.engine.compiler.memory import words_at
from rstyle.engine.kernel import kernel
from rstyle.engine.vectorised import MADE_NAN
from rstyle.jit.compiler.addresses import for_compiled_code
from rstyle.jit.compiler.calls import trouble_address
from rstyle.jit.compiler.dispatch import by_arguments, by_element, gives, keep_logical
from rstyle.jit.totals import float_mean, float_sum, median, nearest_mean, variance
from rstyle.values.coerce import LONGEST_VECTOR, NA

NUMBER = ("integer", "float")
_trouble = for_compiled_code(trouble_address)
sum_of = by_element(lambda values: float_sum(values), lambda values: values.sum())
mean_of = by_element(lambda values: float_mean(values), lambda values: nearest_mean(values))


@by_arguments
def as_array(x: str) -> Any:
    if x == "range":
        return lambda x: np.arange(x.start, x.stop, x.step)
    return (lambda x: np.array([x])) if x in NUMBER else (lambda x: np.asarray(x))


@kernel
def _checked(value: float, x: float) -> float:
    if value != value and x == x:
        words_at(_trouble())[0] |= MADE_NAN
    return value


def _elementwise(function: Any) -> Callable[..., Any]:
    def of_each(x: Any) -> Any:
        values = as_array(x).astype(np.float64)
        for i in range(values.size):
            values.flat[i] = _checked(function(values.flat[i]), values.flat[i])
        return values

    def of_number(x: Any) -> Any:
        return _checked(function(float(x)), float(x))

    chosen = by_arguments(lambda x: of_number if x in NUMBER else of_each)
    return lambda x: chosen(x)


_natural_log = by_arguments(lambda x: _elementwise(scalar.log))
_log2 = by_arguments(lambda x: _elementwise(scalar.log2))
_log10 = by_arguments(lambda x: _elementwise(math.log10))


def log(x: Any, base: Any = None) -> Any:
    if base is None:
        return _natural_log(x)
    return _log2(x) if base == 2 else _log10(x) if base == 10 else _natural_log(x) / _natural_log(base)


@kernel
def _count(n: float) -> int:
    if not 0 <= n <= LONGEST_VECTOR:
        raise ValueError("a length must be a non-negative number that a vector can hold")
    return int(n)


def _extreme(of_two: Any, of_array: Any) -> Callable[..., Any]:
    """`min` or `max` of any number of arguments, which is NaN if any value is."""

    def choose(first: str, *others: str) -> Any:
        if others:
            return lambda *values: of_two(extreme(values[0]), extreme(*values[1:]))
        return (
            (lambda *values: values[0]) if first in NUMBER else lambda *values: of_array(as_array(values[0]))
        )

    extreme = by_arguments(choose)
    return lambda *values: extreme(*values)


@by_arguments
def _joined(*parts: str) -> Any:
    if not parts:
        return lambda *parts: np.empty(0)
    if all(part in NUMBER for part in parts):
        return lambda *parts: np.array(parts, dtype=np.float64)
    return lambda *parts: np.append(as_array(parts[0]).T.astype(np.float64), _joined(*parts[1:]))


@by_arguments
def _length(x: str) -> Any:
    return (lambda x: 1) if x in NUMBER else (lambda x: x.size) if x == "array" else lambda x: len(x)


@by_arguments
def _ifelse(*parts: str) -> Any:
    if all(part in NUMBER for part in parts):
        return lambda test, yes, no: NA if test != test else float(yes if test else no)
    return lambda test, yes, no: np.multiply(np.where(_known(test), yes, no), 1.0)


@kernel
def _known(tests: Any) -> Any:
    if np.isnan(as_array(tests)).any():
        raise ValueError("under @jit, a vector of conditions must hold no NA")
    return tests


def _rounded(x: float) -> int:
    if not abs(x) < 2.0**63:
        raise ValueError("under @jit, round() takes a finite number that an integer can hold")
    return round(x)


@by_arguments
def _round(x: str) -> Any:
    return _rounded if x in NUMBER else lambda x: _round_like(as_array(x), as_array(x).dtype.type(0))


@by_arguments
def _round_like(values: str, element: str) -> Any:
    return (
        (lambda values, element: np.rint(values))
        if element == "float"
        else lambda values, element: values + 0
    )


@gives("filled")
def matrix(data: Any, nrow: Any, ncol: Any, byrow: bool = False) -> Any:
    rows, columns = _count(nrow), _count(ncol)
    values = _joined(data)
    if not values.size or rows * columns % values.size:
        raise ValueError("under @jit, 'data' must fill the matrix a whole number of times")
    filled = np.empty((rows, columns))
    for i in range(rows):
        for j in range(columns):
            filled[i, j] = values[(i * columns + j if byrow else i + j * rows) % values.size]
    return keep_logical(filled, (data,))


@gives("repeated")
def rep(x: Any, times: Any) -> Any:
    values = _joined(x)
    repeated = np.empty(_count(values.size * float(_count(times))))
    for i in range(repeated.size):
        repeated[i] = values[i % values.size]
    return keep_logical(repeated, (x,))


_MATHS = {
    "acos": math.acos, "acosh": math.acosh, "asin": math.asin, "asinh": math.asinh, "atan": math.atan,
    "atanh": math.atanh, "ceiling": scalar.ceil, "cos": scalar.cos, "cosh": math.cosh, "exp": scalar.exp,
    "expm1": scalar.expm1, "floor": scalar.floor, "log10": math.log10, "log1p": scalar.log1p,
    "log2": scalar.log2, "sign": np.sign, "sin": scalar.sin, "sinh": math.sinh, "sqrt": scalar.sqrt,
    "tan": scalar.tan, "tanh": math.tanh, "trunc": np.trunc,
}  # fmt: skip

COUNTERPARTS: dict[str, Any] = {
    **{name: _elementwise(function) for name, function in _MATHS.items()},
    "abs": gives("same")(lambda x: np.abs(x + 0)),
    "all": lambda x: as_array(_known(x)).all(),
    "any": lambda x: as_array(_known(x)).any(),
    "atan2": lambda y, x: np.arctan2(y, x),
    "c": gives("joined")(lambda *values: keep_logical(_joined(*values), values)),
    "ifelse": gives("chosen")(lambda test, yes, no: keep_logical(_ifelse(test, yes, no), (yes, no))),
    "is_finite": gives("tests")(lambda x: np.isfinite(x)),
    "is_na": gives("tests")(lambda x: np.isnan(x)),
    "length": lambda x: _length(x),
    "log": log,
    "matrix": matrix,
    "max": _extreme(np.maximum, np.max),
    "mean": lambda x: mean_of(as_array(x)),
    "median": lambda x: median(_joined(x)),
    "min": _extreme(np.minimum, np.min),
    "ncol": lambda x: x.shape[1],
    "nrow": gives("extent")(lambda x: x.shape[0]),
    "numeric": lambda length=0: np.zeros(_count(length)),
    "prod": lambda x: _joined(x).prod(),
    "rep": rep,
    "round": gives("same")(lambda x: _round(x)),
    "sd": lambda x: math.sqrt(variance(_joined(x))),
    "sum": lambda x: sum_of(as_array(x)),
    "var": lambda x: variance(as_array(x)),
}

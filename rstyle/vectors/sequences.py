"""Regular vectors: `seq`, `rep` and the empty vector of each mode."""

import math
import sys
from typing import Any

import numpy as np

from rstyle.values.atoms import as_value, method_for, mode_of, take
from rstyle.values.attributes import names_of
from rstyle.values.classes import call_generic
from rstyle.values.coerce import LONGEST_VECTOR, Floats, as_choice, as_count, as_finite, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.frame import DataFrame
from rstyle.values.generics import USERS_METHODS
from rstyle.values.quoted import parts_of
from rstyle.values.rlist import RList
from rstyle.values.scalars import DOUBLE_TYPES, INTEGER_TYPES, REAL_TYPES
from rstyle.values.shaping import flat, repeated, roomy, strings_from, with_names
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector, type_claimed

_EPSILON = sys.float_info.epsilon
_ABSENT: Any = object()


@traits("number", of="count", measures="length")
def length(x: Any) -> int:
    """The number of elements. A scalar or a string has one, and None has none.

    >>> length(matrix(0, 2, 3))
    6
    """
    if isinstance(x, np.ndarray):
        return x.size
    if type(x) in REAL_TYPES or isinstance(x, str):
        return 1
    x = parts_of(x)
    return (
        0 if x is None else len(x) if hasattr(x, "__len__") and not is_foreign_frame(x) else len(as_value(x))
    )


@traits("sequence", of="number")
def seq(
    from_: Any = _ABSENT,
    to: Any = None,
    by: Any = None,
    length_out: Any = None,
    along_with: Any = None,
    *,
    length: Any = None,
) -> Vector:
    """A regular sequence, which includes `to` if a step lands on it. `length` is short for `length_out`.

    >>> print_(seq(0, 1, 0.25))
    [1] 0.00 0.25 0.50 0.75 1.00
    >>> print_(seq(10, 0, length=3))
    [1] 10  5  0
    """
    if (
        type(from_) in REAL_TYPES
        and type(to) in REAL_TYPES
        and by is length_out is along_with is length is None
    ):
        return _unit_steps(as_finite(from_, "from_"), as_finite(to, "to"))
    count = _wanted_length(length_out, length, along_with)
    if to is None and by is None and count is None and from_ is not _ABSENT:
        alone = as_value(from_, "from_")
        if mode_of(alone) == "numeric" and alone.size == 1 and not method_for("seq", alone):
            return _unit_steps(1.0, as_finite(from_, "from_"))
        return seq_along(from_)
    from_ = None if from_ is _ABSENT else from_
    if type(from_) not in REAL_TYPES and (own := method_for("seq", to if from_ is None else from_)):
        return own(from_, to, by, count)  # type: ignore[no-any-return]
    start = None if from_ is None else as_finite(from_, "from_")
    end = None if to is None else as_finite(to, "to")
    step = None if by is None else as_number(by, "by")
    is_integer = (
        step is not None and _is_integer(by) and _is_integer(from_) and (to is None or _is_integer(to))
    )
    if count is not None:
        is_integer = is_integer or not count or start is end is step is None
        return new_vector(_counted(start, end, step, count), "integer" if is_integer else None)
    start, end = 1.0 if start is None else start, 1.0 if end is None else end
    if step is None:
        return _unit_steps(start, end)
    return new_vector(_stepped(start, end, step), "integer" if is_integer else None)


def _is_integer(x: Any) -> bool:
    return type(x) in INTEGER_TYPES or (type(x) is Vector and type_claimed(x) == "integer")


def _wanted_length(length_out: Any, short: Any, along_with: Any) -> int | None:
    if length_out is not None and short is not None:
        raise TypeError("give 'length_out' or 'length', not both")
    if along_with is not None:
        return length(along_with)
    wanted = short if length_out is None else length_out
    if wanted is None:
        return None
    number = as_number(wanted, "length_out")
    return as_count(np.ceil(number) if number > 0 else number, "length_out")


def _positions(steps: float, complaint: str) -> Floats:
    if steps >= LONGEST_VECTOR:
        raise ValueError(f"{complaint}: a vector holds at most {LONGEST_VECTOR:,} elements")
    return np.arange(int(steps) + 1.0)


def _unit_steps(start: float, end: float) -> Vector:
    """R's `start:end`, which forgives an end that falls short by single-precision rounding."""
    if 0 < start <= end < LONGEST_VECTOR and start.is_integer() and end.is_integer():
        return new_vector(np.arange(start, end + 1), "integer")
    offsets = _positions(abs(end - start) + 2.0**-23, "'from_' and 'to' are too far apart")
    (np.add if start <= end else np.subtract)(start + 0.0, offsets, out=offsets)
    return new_vector(offsets, "integer" if start.is_integer() else None)


def _stepped(start: float, end: float, step: float) -> Floats:
    span = end - start
    if span == 0 and step == step:
        return np.array([start])
    if step == 0 or step != step:
        raise ValueError(f"'by' cannot be {step:g}")
    scale = 1.0 if math.isfinite(span) else 4.0  # keeps a span past the largest float in range
    steps = (end / scale - start / scale) / (step / scale)
    if steps < 0:
        raise ValueError("wrong sign in 'by' argument")
    if abs(span) < 100 * _EPSILON * max(abs(start), abs(end)) or math.isinf(step):
        return np.array([start])
    values = _positions(steps + 1e-10, "'by' is much too small")
    values *= step / scale
    values += start / scale
    last = float(values[-1]) * scale
    if scale != 1:
        values[:-1] *= scale
    values[-1] = min(last, end) if step > 0 else max(last, end)
    return values


def _counted(start: float | None, end: float | None, step: float | None, count: int) -> Floats:
    offsets = np.arange(float(count))
    if start is None or end is None:
        if step is None and end is not None:
            return end - (count - 1) + offsets
        step = 1.0 if step is None else as_finite(step, "by")
        if end is not None:
            return end - offsets[::-1] * step
        return (1.0 if start is None else start) + offsets * step
    if step is not None:
        raise ValueError("too many arguments: give three of 'from_', 'to', 'by' and 'length_out'")
    if count < 3:
        return np.array([start, end][:count], np.float64)
    if math.isfinite(end - start):
        offsets *= (end - start) / (count - 1)
        offsets += start
    else:
        offsets[:-1] = 4 * (start / 4 + offsets[:-1] * ((end / 4 - start / 4) / (count - 1)))
    offsets[-1] = end
    return offsets


@traits("vector", of="whole", length="length_out", counts_up=True, complete=True)
def seq_len(length_out: Any) -> Vector:
    """The numbers from 1 to `length_out`, or none if it is 0.

    >>> print_(seq_len(3))
    [1] 1 2 3
    """
    return new_vector(np.arange(1.0, as_count(length_out, "length_out") + 1), "integer")


@traits("vector", of="whole", like="along_with", counts_up=True, complete=True)
def seq_along(along_with: Any) -> Vector:
    """The numbers from 1 to the argument's length.

    >>> print_(seq_along(c("a", "b")))
    [1] 1 2
    """
    count = call_generic("length", length, (along_with,), {}) if USERS_METHODS else length(along_with)
    return new_vector(np.arange(1.0, count + 1), "integer")


@traits("repeats", of="pooled")
def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Repeat each element `each` times, and then the whole `times` times or up to `length_out`.

    `times` may also hold one count for each element.

    >>> print_(rep(c(1, 2), times=2, each=2))
    [1] 1 1 2 2 1 1 2 2
    >>> print_(rep(c("a", "b"), c(2, 1)))
    [1] "a" "a" "b"
    """
    if x is None:
        return None
    if (
        type(x) in DOUBLE_TYPES
        and type(times) in REAL_TYPES
        and length_out is None
        and type(each) is int
        and each == 1
    ):
        return new_vector(np.array(x, np.float64).repeat(as_count(times, "times")))
    value = roomy(flat(as_value(x)))
    value = RList(value, names_of(value)) if isinstance(value, DataFrame) else value
    plain = type(value) is Vector and not value._attributes
    items = np.asarray(value) if plain else np.arange(len(value))
    if (repeats := _optional_count(each, "each")) not in (None, 1):
        as_count(repeats * items.size, "each")
        items = items.repeat(repeats)
    if (count := _optional_count(length_out, "length_out")) is not None:
        if count and not items.size:
            raise ValueError(f"'x' and 'each' leave nothing to repeat up to 'length_out' = {count}")
        items = repeated(items, count)
    else:
        items = _repeat(items, times)
    return new_vector(items, value._type) if plain else take(value, items)


def _optional_count(value: Any, name: str) -> Any:
    if type(value) is not int:
        numbers = as_vector(() if value is None else value, name)
        if numbers.size > 1:
            warn(f"first element used of '{name}' argument")
        if not numbers.size or np.isnan(numbers[0]):
            return None
        value = numbers[0]
    return as_count(value, name)


def _repeat(items: Any, times: Any) -> Any:
    if length(times) == 1:
        return repeated(items, as_count(as_count(times, "times") * items.size, "times"))
    counts = np.trunc(as_vector(times, "times"))
    if counts.size != items.size or not (counts >= 0).all():
        raise ValueError(f"'times' must be one count, or one for each of the {items.size} elements")
    as_count(counts.sum(), "times")
    return items.repeat(counts.astype(np.intp))


@traits("vector", of="pooled", data="x")
def rep_int(x: Any, times: Any) -> Any:
    """As `rep(x, times)`, without the names.

    >>> print_(rep_int(c(a=1, b=2), 2))
    [1] 1 2 1 2
    """
    return with_names(rep(as_value(x), times), None)


@traits("vector", of="pooled", length="length_out")
def rep_len(x: Any, length_out: Any) -> Any:
    """Recycle `x` to a given length, without its names.

    >>> print_(rep_len(c(1, 2), 5))
    [1] 1 2 1 2 1
    """
    return with_names(rep(as_value(x), length_out=as_count(length_out, "length_out")), None)


@traits("vector", length="length", complete=True, within=(0, 0))
def numeric(length: Any = 0) -> Vector:
    """A vector of zeros.

    >>> print_(numeric(3))
    [1] 0 0 0
    """
    return new_vector(np.zeros(as_count(length, "length")))


@traits("vector", of="whole", length="length", complete=True, within=(0, 0))
def integer(length: Any = 0) -> Vector:
    """A vector of integer zeros. As in R, it becomes one of doubles when it is given a double.

    >>> print_(integer(2))
    [1] 0 0
    """
    return new_vector(np.zeros(as_count(length, "length")), "integer")


@traits("vector", of="logical", length="length", complete=True)
def logical(length: Any = 0) -> Any:
    """A vector of False.

    >>> print_(logical(2))
    [1] FALSE FALSE
    """
    return new_vector(np.zeros(as_count(length, "length"), bool))


@traits("vector", of="character", length="length", complete=True)
def character(length: Any = 0) -> Any:
    """A vector of empty strings.

    >>> print_(character(2))
    [1] "" ""
    """
    return strings_from([""] * as_count(length, "length"))


@pure
def vector(mode: str = "logical", length: Any = 0) -> Any:
    """An empty vector of the given mode, or a list of None.

    >>> print_(vector("numeric", 2))
    [1] 0 0
    """
    mode = as_choice(
        mode, "mode", ["logical", "numeric", "double", "integer", "complex", "character", "list"]
    )
    if mode == "complex":
        return new_vector(np.zeros(as_count(length, "length"), complex))
    if mode == "list":
        return RList([None] * as_count(length, "length"))
    makers: dict[str, Any] = {"logical": logical, "integer": integer, "character": character}
    return makers.get(mode, numeric)(length)

"""`sum`, `min`, `max`, `any` and `all`, which follow R on numbers and arrays and Python on all else."""

import builtins
import functools
import math
import operator
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rstyle.maths.products import product
from rstyle.maths.totals import LONGEST_SUM, total
from rstyle.values.atoms import as_array, as_value, is_absent, join, method_for, missing, mode_of, take
from rstyle.values.categorical import Factor
from rstyle.values.classes import call_generic
from rstyle.values.coerce import BOOL, FLOAT, INTEGER, ONE, Array, as_flag
from rstyle.values.collation import collation_key
from rstyle.values.conditions import warn
from rstyle.values.foreign import is_column
from rstyle.values.generics import USERS_METHODS, has_users_method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA, REAL_TYPES, NA_character_, NA_real_, typed_scalar
from rstyle.values.shaping import flat
from rstyle.values.storage import is_true_na
from rstyle.values.traits import ANY, FINITE, traits
from rstyle.values.vector import ARRAY_TYPES, Vector, new_vector, type_claimed
from rstyle.vectors.combine import c, combine

_FLOATS = (float, np.float64)
_NUMBERS = (float, int, np.floating, np.integer, np.bool_)
_SHOWN_IN_FULL = 100_000  # below this, an integer and a double print alike
_SHORT = 1000  # up to here, argmin is quicker than min


def _is_r_data(value: Any) -> bool:
    """Whether the value is a number, an array, NULL, or a list of numbers."""
    if isinstance(value, list | tuple):
        return builtins.all(issubclass(kind, _NUMBERS) for kind in set(map(type, value)))
    if value is None or isinstance(value, (*_NUMBERS, Factor, range)) or is_column(value):
        return True
    if type(value) is Vector:
        return value._type != "list"
    if isinstance(value, str) or not hasattr(value, "__array__"):
        return False
    array = np.asarray(value)
    if array.dtype.kind == "O":
        return builtins.all(isinstance(item, (*_NUMBERS, str)) or is_absent(item) for item in array.flat)
    return array.dtype.kind in "biufcU"


def _is_whole(value: Any) -> bool:
    """Whether the value is made of Python's integers, on which Python's answer is R's, and exact."""
    if isinstance(value, range):
        return True
    return set(map(type, value if isinstance(value, list | tuple) else [value])) <= {int, bool}


def _is_pythons(function: str, values: Sequence[Any], na_rm: Any, options: dict[str, Any]) -> bool:
    """Whether a call is for Python's builtin of the same name."""
    known = ["start"] if function == "sum" else ["key", "default"]
    for keyword in options:
        if keyword not in known:
            raise unknown_keyword(function, keyword, ["na_rm", *known])
        if na_rm:
            raise TypeError(f"'na_rm' cannot be combined with Python's '{keyword}'")
    if options or na_rm:
        return bool(options)
    if values and isinstance(values[0], list | tuple | range) and _is_whole(values[0]):
        if len(values) == 1:
            return True
        if function == "sum" and len(values) == 2:  # the second is a start, such as 10 or []
            start = values[1]
            return type(start) is int or not _is_r_data(start) or (type(start) is list and not values[0])
    if len(values) > 1 and function != "sum" and builtins.all(isinstance(value, tuple) for value in values):
        return True
    if len(values) > 1 and not builtins.all(isinstance(value, str) for value in values):
        values = [value for value in values if not isinstance(value, str)]  # Python's cannot mix them
    return not builtins.all(map(_is_r_data, values))


def _pooled(values: Sequence[Any], na_rm: Any) -> Any:
    """All the values' elements in one unnamed vector."""
    parts = [as_value(value) for value in values if value is not None]
    if builtins.any(isinstance(part, Factor) for part in parts):
        pool = combine(parts, [""] * len(parts), use_names=False)
        if not (isinstance(pool, Factor) and pool.ordered):
            raise TypeError("a factor has no sum, and only an ordered one has extremes")
    elif len(parts) == 1 and mode_of(parts[0]) != "list":
        pool = new_vector(parts[0].ravel(order="F" if parts[0].size <= LONGEST_SUM else "K"), parts[0]._type)
    else:
        pool = join([as_array(flat(part)) for part in parts] or [Vector(np.empty(0, bool))])
    return take(pool, ~missing(pool)) if as_flag(na_rm, "na_rm") else pool


def _pooled_numbers(values: Sequence[Any], na_rm: Any, function: str) -> Vector:
    pool = _pooled(values, na_rm)
    if mode_of(pool) in ("character", "factor"):
        raise TypeError(f"{function}() needs numbers or logicals, not a {mode_of(pool)} vector")
    return pool  # type: ignore[no-any-return]


@traits("number", of="number", domain=FINITE)
def sum(*values: Any, na_rm: bool = False, **options: Any) -> Any:
    """The sum of all elements. On generators and anything else that is not numbers, Python's `sum`.

    >>> print_(sum(c(1, 2, NA), 4, na_rm=True))
    [1] 7
    >>> sum(n * n for n in range(4))
    14
    """
    if USERS_METHODS and values and has_users_method("sum", values[0]):
        return call_generic("sum", sum, values, {"na_rm": na_rm})
    if len(values) == 1 and not options and na_rm is False and type(x := values[0]) in ARRAY_TYPES:
        numbers = np.asarray(x)
        if numbers.dtype is FLOAT and (x is numbers or "class" not in x._attributes):
            answer = ONE * total(numbers)
            return answer if x is numbers or not x._type else _of_type(answer, x)
        if numbers.dtype is BOOL:
            return np.int64(np.count_nonzero(numbers))
    if values and hasattr(values[0], "dtype") and (own := method_for("sum", values[0])):
        return own(*values, na_rm=na_rm, **options)
    if _is_pythons("sum", values, na_rm, options):
        return builtins.sum(*values, **options)
    if builtins.all(type(value) is int for value in values):
        return builtins.sum(values)
    pool = _pooled_numbers(values, na_rm, "sum")
    numbers = np.asarray(pool)
    if numbers.dtype.kind == "f" or (numbers.dtype.kind == "i" and _may_overflow(numbers)):
        return _of_type(_in_turn(total, operator.add, values, na_rm, numbers), pool)
    return _of_type(numbers.sum(), pool)


def _in_turn(reduce: Any, operation: Any, values: Sequence[Any], na_rm: Any, pool: Array) -> Any:
    """Round each argument's result to a double and combine those, as R does, if they stay in range."""
    if len(values) > 1:
        parts = [
            float(reduce(np.asarray(_pooled([value], na_rm), FLOAT))) for value in values if value is not None
        ]
        answer = functools.reduce(operation, parts) if parts else math.nan
        if math.isfinite(answer) and (answer or operation is operator.add):
            return ONE * answer
    return ONE * reduce(np.asarray(pool, FLOAT))


def _may_overflow(integers: Array) -> bool:
    return builtins.max(-int(integers.min(initial=0)), int(integers.max(initial=0))) * integers.size >= 2**63


def _of_type(number: Any, source: Vector) -> Any:
    """A sum or extreme, which is R's integer if the elements are integers or logicals."""
    if type_claimed(source) in ("logical", "integer"):
        return typed_scalar(number, "integer")
    return ONE * number if type_claimed(source) == "double" and abs(number) >= _SHOWN_IN_FULL else number


@traits("number")
def prod(*values: Any, na_rm: bool = False) -> Any:
    """The product of all elements, as a float.

    >>> print_(prod(seq(1, 25)))
    [1] 1.551121e+25
    """
    if len(values) == 1 and na_rm is False and type(x := values[0]) in ARRAY_TYPES and x.dtype is FLOAT:
        return product(np.asarray(x).ravel(order="F"))
    numbers = np.asarray(_pooled_numbers(values, na_rm, "prod"))
    if numbers.dtype.kind == "c":
        return numbers.prod()
    return _in_turn(product, operator.mul, values, na_rm, numbers)


def _extreme(function: str, values: Sequence[Any], na_rm: Any, options: dict[str, Any]) -> Any:
    if USERS_METHODS and values and has_users_method(function, values[0]):
        return call_generic(function, min if function == "min" else max, tuple(values), {"na_rm": na_rm})
    builtin = builtins.min if function == "min" else builtins.max
    x = values[0] if len(values) == 1 and not options else None
    if values and hasattr(values[0], "dtype") and (own := method_for(function, values[0])):
        return own(*values, na_rm=na_rm, **options)
    if type(x) is not Vector and isinstance(x, Iterator):
        items = list(x)  # Python's answer would depend on where an NA stands
        if not items or not builtins.all(isinstance(item, _NUMBERS) for item in items):
            return builtin(items)
        values = [items]
    is_array = type(x) is np.ndarray or (type(x) is Vector and not x._type)
    if is_array and (numbers := np.asarray(x)).dtype in (FLOAT, INTEGER) and 0 < numbers.size <= _SHORT:
        best = numbers.ravel()[numbers.argmin() if function == "min" else numbers.argmax()]
        if best == best:
            return best
    elif _is_pythons(function, values, na_rm, options):
        return builtin(*values, **options)
    elif values and builtins.all(type(value) is int for value in values):
        return builtin(values)
    return _extreme_of(function, _pooled(values, na_rm))


def _extreme_of(function: str, pool: Any) -> Any:
    mode = mode_of(pool)
    if not len(pool):
        if mode in ("character", "factor"):
            raise ValueError(f"{function}() of an empty {mode} vector")
        warn(f"no non-missing arguments to {function}; returning {'Inf' if function == 'min' else '-Inf'}")
        return ONE * (np.inf if function == "min" else -np.inf)
    if mode == "factor":
        return pool[
            [pool.codes.argmin() if function == "min" or missing(pool).any() else pool.codes.argmax()]
        ]
    if mode == "character":
        return (
            NA_character_
            if missing(pool).any()
            else getattr(builtins, function)(pool.tolist(), key=collation_key)
        )
    if mode == "complex":
        raise TypeError(f"complex numbers have no {function}")
    best = getattr(np.asarray(pool), function)()
    if best != best:  # NA outranks NaN
        best = ONE * (NA_real_ if is_true_na(pool).any() else np.nan)
    return _of_type(np.int64(best) if pool.dtype == bool else best, pool)


@traits("number", of="same")
def min(*values: Any, na_rm: bool = False, **options: Any) -> Any:
    """The least of all elements. On strings and tuples, or with `key`, Python's `min`.

    >>> print_(min(c(3, 2), 5))
    [1] 2
    >>> min(["pear", "fig"], key=len)
    'fig'
    """
    if len(values) == 2 and not options:
        a, b = values
        if type(a) in REAL_TYPES and type(b) in REAL_TYPES and a == a and b == b:
            least = b if b < a else a
            return ONE * least if type(a) in _FLOATS or type(b) in _FLOATS else least
    return _extreme("min", values, na_rm, options)


@traits("number", of="same")
def max(*values: Any, na_rm: bool = False, **options: Any) -> Any:
    """The greatest of all elements. On strings and tuples, or with `key`, Python's `max`.

    >>> print_(max(c(3, NA), 2, na_rm=True))
    [1] 3
    """
    if len(values) == 2 and not options:
        a, b = values
        if type(a) in REAL_TYPES and type(b) in REAL_TYPES and a == a and b == b:
            greatest = b if b > a else a
            return ONE * greatest if type(a) in _FLOATS or type(b) in _FLOATS else greatest
    return _extreme("max", values, na_rm, options)


@traits("vector", of="number")
def range_(*values: Any, na_rm: bool = False, finite: bool = False) -> Any:
    """R's `range`: the least and the greatest element. `finite` leaves out infinities and NA.

    >>> print_(range_(c(4, Inf, 1), finite=True))
    [1] 1 4
    """
    if values and (own := method_for("range", values[0])):
        return own(*values, na_rm=na_rm, finite=finite)
    finite = as_flag(finite, "finite")
    flattened = [combine([v], [""], True, False) if isinstance(v, RList) else v for v in values]
    pool = _pooled(flattened, as_flag(na_rm, "na_rm") or finite)
    if finite and mode_of(pool) == "numeric":
        pool = pool[np.isfinite(pool)]
    return c(_extreme_of("min", pool), _extreme_of("max", pool))


def _settled_by(decisive: bool, values: Sequence[Any], na_rm: Any) -> Any:
    """`any` if a true element decides the answer, and `all` if a false one does."""
    if len(values) == 1 and na_rm is False:
        x = values[0]
        if type(x) in ARRAY_TYPES and x.dtype is BOOL:
            count = np.count_nonzero(np.asarray(x))
            return bool(count > 0 if decisive else count == x.size)
        if isinstance(x, range) or not _is_r_data(x):
            return builtins.any(x) if decisive else builtins.all(x)
    numbers = np.asarray(_pooled_numbers(values, na_rm, "any" if decisive else "all"))
    unknown = missing(numbers)
    if (((numbers != 0) == decisive) & ~unknown).any():
        return decisive
    return NA if unknown.any() else not decisive


@traits("number", of="logical", domain=ANY)
def any(*values: Any, na_rm: bool = False) -> Any:
    """Whether some element is true, or NA if that is unknown. On anything but numbers, Python's `any`.

    >>> any(c(1, 5) > 4)
    True
    """
    return _settled_by(True, values, na_rm)


@traits("number", of="logical", domain=ANY)
def all(*values: Any, na_rm: bool = False) -> Any:
    """Whether every element is true, or NA if that is unknown. On anything but numbers, Python's `all`.

    >>> print_(all(c(True, NA)))
    [1] NA
    """
    return _settled_by(False, values, na_rm)

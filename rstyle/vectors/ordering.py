"""`sort`, `order` and `rank`."""

import math
from typing import Any

import numpy as np

from rstyle.rng.sampler import Sampler
from rstyle.rng.stream import uniform
from rstyle.values.arithmetic import has_nan
from rstyle.values.atoms import as_array, as_value, is_scalar, missing, take
from rstyle.values.attributes import names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array, Integers, as_choice, as_flag, as_number, as_vector
from rstyle.values.collation import collation_ranks
from rstyle.values.foreign import refuse_other_labels
from rstyle.values.frame import DataFrame
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, with_names
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

_METHODS = ["auto", "shell", "quick", "radix"]
_SHORT = 1000
_uniforms = Sampler(uniform)


def _sortable(x: Any) -> Any:
    value = flat(as_value(x))
    if isinstance(value, DataFrame):
        if len(value) != 1:
            raise TypeError("a data frame cannot be sorted as a whole: write d[order(d.x, d.y), :]")
        value = value[0]
    return value if isinstance(value, Factor) else as_array(value)


def _key(value: Any, unknown: Array, radix: bool = False) -> Array:
    """Numbers in the same order as the elements, with 0 for those that are missing."""
    if isinstance(value, Factor):
        return value.codes
    array = np.asarray(value)
    if array.dtype.hasobject:
        return collation_ranks(array, by_code_point=radix)
    if np.count_nonzero(unknown):
        array = np.where(unknown, 0, array)
    if array.dtype.kind in "if":
        return array
    return np.unique(array, return_inverse=True)[1]


def stable_order(key: Array) -> Integers:
    """The positions that sort numbers, none of them NaN, with ties left in their order."""
    if key.size < _SHORT:
        return key.argsort(kind="stable")
    if key.dtype.kind == "i" and key.min() >= -(2**15) and key.max() < 2**15:
        return key.astype(np.int16).argsort(kind="stable")  # a radix sort
    # `sort` is several times quicker than `argsort`, so each key carries its position in its low bits.
    packed, spare = _unsigned(key), key.size.bit_length()
    lost = max(int(packed.max()).bit_length() + spare - 64, 0)
    packed >>= lost
    packed <<= spare
    packed |= np.arange(key.size, dtype=np.uint64)
    packed.sort()
    positions = (packed & (1 << spare) - 1).view(np.int64)
    if lost:  # keys that differ only in their lost bits may be out of order
        packed >>= spare
        ties = packed[1:] == packed[:-1]
        tied = np.append(ties, False) | np.append(False, ties)
        doubtful = positions[tied]
        positions[tied] = doubtful[key[doubtful].argsort(kind="stable")]
    return positions


def _unsigned(key: Array) -> Array:
    """New integers from 0 up, in the same order as the numbers."""
    if key.dtype.kind == "f":
        bits = np.add(key, 0.0, dtype=np.float64).view(np.int64)  # -0 becomes 0
        bits ^= (bits >> 63) & (2**63 - 1)
    else:
        bits = key.astype(np.int64)
    bits -= bits.min()
    return bits.view(np.uint64)


def _placement(na_last: Any) -> bool | None:
    if type(na_last) is bool:
        return na_last
    return (
        None if na_last is None or math.isnan(as_number(na_last, "na_last")) else as_flag(na_last, "na_last")
    )


@traits("vector", of="position", complete=True, like="...", unless="na_last")
def order(
    *keys: Any, na_last: Any = True, decreasing: Any = False, method: str = "auto", **named: Any
) -> Vector:
    """The 0-based positions that sort the first key, with later keys breaking ties.

    `na_last=NA` leaves out missing elements. Ties keep their order. Strings go a, A, b, B,
    unless `method` is "radix", which goes by code point.

    >>> x = c(30, 10, 20)
    >>> print_(x[order(x)])
    [1] 10 20 30
    """
    is_simple = len(keys) == 1 and na_last is True and decreasing is False and method == "auto" and not named
    if (
        is_simple
        and type(x := keys[0]) is Vector
        and x.ndim == 1
        and x.dtype.kind in "fi"
        and not has_nan(numbers := np.asarray(x))
    ):
        return new_vector(stable_order(numbers))
    for keyword, key in named.items():  # the columns of `do_call(order, frame)`
        if is_scalar(key):
            raise unknown_keyword("order", keyword, ["na_last", "decreasing", "method"])
        keys += (key,)
    refuse_other_labels("order", *keys)
    radix = as_choice(method, "method", _METHODS) == "radix"
    values, last = [_sortable(key) for key in keys], _placement(na_last)
    if len({len(value) for value in values}) > 1:
        raise ValueError("the keys' lengths differ")
    flags = [decreasing] if isinstance(decreasing, bool) else as_vector(decreasing, "decreasing").tolist()
    if len(flags) not in (1, len(values)):
        raise ValueError("'decreasing' must be one flag, or one for each key")
    positions, dropped = None, np.zeros(len(values[0]) if values else 0, bool)
    for value, flag in reversed(list(zip(values, flags * len(values), strict=False))):
        unknown = missing(value)
        key = -_key(value, unknown, radix) if as_flag(flag, "decreasing") else _key(value, unknown, radix)
        positions = stable_order(key) if positions is None else positions[stable_order(key[positions])]
        if np.count_nonzero(unknown):
            positions = positions[(unknown[positions] != (last is False)).argsort(kind="stable")]
            dropped |= unknown
    if positions is None:
        return new_vector(np.arange(0))
    return new_vector(positions[~dropped[positions]] if last is None else positions)


def _unstable_order(given: dict[str, Any]) -> str:
    is_quick = "index_return" in given and str(given.get("method")).startswith("q")
    return "the order of ties under R's quicksort is not reproduced; use order()" if is_quick else ""


@traits("elements", of="same", unless="index_return", refused=_unstable_order)
def sort(
    x: Any, decreasing: bool = False, na_last: Any = NA, method: str = "auto", index_return: bool = False
) -> Any:
    """Sort a vector, keeping its names. Missing elements are left out unless `na_last` places them.

    With `index_return`, a list of the sorted `x` and of `ix`, the positions counted from 1 as in R.

    >>> print_(sort(c(2, NA, 3, 1), decreasing=True))
    [1] 3 2 1
    """
    if x is None:
        return None
    value, decreasing = _sortable(x), as_flag(decreasing, "decreasing")
    as_choice(method, "method", _METHODS)
    if as_flag(index_return, "index_return"):
        value = take(value, ~missing(value)) if _placement(na_last) is None else value
        positions = order(value, na_last=na_last, decreasing=decreasing, method=method)
        return RList([take(value, positions), np.asarray(positions) + 1], ["x", "ix"])
    if value._attributes or value.dtype.hasobject or _placement(na_last) is not None:
        return take(value, order(value, na_last=na_last, decreasing=decreasing, method=method))
    result = np.array(value)
    result.sort()
    if result.size and result[-1] != result[-1]:
        result = result[: result.searchsorted(np.nan)]
    return new_vector(result[::-1].copy() if decreasing else result, value._type)


@traits("elements", like="x", unless="na_last", effects="ties_method")
def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Any:
    """The ranks, from 1. Ties get their "average", "first", "last", "random", "max" or "min" rank.

    `na_last` may also be NA, to leave missing elements out, or "keep", to rank them NA.

    >>> print_(rank(c(10, 30, 10)))
    [1] 1.5 3.0 1.5
    """
    ties = as_choice(ties_method, "ties_method", ["average", "first", "last", "random", "max", "min"])
    value = _sortable(x)
    unknown = missing(value)
    keep = isinstance(na_last, str) and as_choice(na_last, "na_last", ["keep"])
    last = keep or _placement(na_last)
    if not value._attributes and not np.count_nonzero(unknown):
        return new_vector(_ranks(_key(value, unknown), ties))
    known = _ranks(_key(value, unknown)[~unknown], ties)
    if last is None or not np.count_nonzero(unknown):
        return with_names(known, names_of(value) and names_of(take(value, ~unknown)))
    ranks = np.empty(len(value), np.float64 if keep else known.dtype)
    ranks[~unknown] = known if last else known + unknown.sum()
    ranks[unknown] = NA if keep else np.arange(1, unknown.sum() + 1) + (known.size if last else 0)
    return with_names(new_vector(ranks, None if ties == "average" else "integer"), names_of(value))


def _ranks(key: Array, ties: str) -> Array:
    count = key.size
    if ties == "random":
        positions = np.asarray(order(key, _uniforms.run(count)))
    elif ties == "last":
        positions = count - 1 - stable_order(key[::-1])
    else:
        positions = stable_order(key) if ties == "first" else key.argsort()
    ranked: Array = np.arange(1, count + 1)
    ordered = key[positions]
    if ties in ("average", "max", "min") and np.count_nonzero(is_tied := ordered[1:] == ordered[:-1]):
        edges = np.concatenate([[True], ~is_tied, [True]]).nonzero()[0]
        lowest, highest = edges[:-1] + 1, edges[1:]
        shared = highest if ties == "max" else lowest if ties == "min" else (lowest + highest) / 2
        ranked = shared.repeat(highest - lowest + 1)
    ranks = np.empty(count, np.float64 if ties == "average" else np.int64)
    ranks[positions] = ranked
    return ranks

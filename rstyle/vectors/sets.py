"""Finding equal elements: `unique`, `match`, the set operations and runs."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.values.atoms import (
    as_array,
    as_value,
    is_opaque,
    is_scalar,
    join,
    missing,
    mode_of,
    spread_columns,
    strings_of,
    take,
    type_of,
)
from rstyle.values.attributes import classed, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array, Integers, as_flag, as_number
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.scalars import REAL_TYPES
from rstyle.values.settings import temporarily
from rstyle.values.shaping import flat, roomy, scalar_if, with_names
from rstyle.values.storage import is_true_na
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.combine import combine

_WORTH_COMPILING = 5000


@kernel
def _find_firsts(keys: Integers, slots: Integers, firsts: Integers) -> None:
    """Hashing with linear probing. A slot holds a position plus one, or 0 while it is free."""
    mask = len(slots) - 1
    for i in range(len(keys)):
        mixed = (keys[i] ^ (keys[i] >> 32)) * 0x2545F4914F6CDD1D
        slot = (mixed >> 32) & mask
        while slots[slot] != 0 and keys[slots[slot] - 1] != keys[i]:
            slot = (slot + 1) & mask
        if slots[slot] == 0:
            slots[slot] = i + 1
        firsts[i] = slots[slot] - 1


_hashed = Routine(_find_firsts)


def _keys(value: Any) -> Array:
    """An array whose elements are equal where R's are: NA to NA, NaN to NaN, and 0 to -0."""
    array = value.codes if isinstance(value, Factor) else np.asarray(value)
    if array.dtype.hasobject:
        return np.where(missing(array), None, array)  # type: ignore[call-overload, no-any-return]
    if array.dtype.kind != "f":
        return array.astype(np.int64) if array.dtype.kind in "bi" else array
    numbers = np.add(array, 0.0, dtype=np.float64)
    if np.count_nonzero(unknown := np.isnan(numbers)):
        numbers[unknown] = np.where(is_true_na(numbers[unknown]), NA, np.nan)
    return numbers.view(np.int64)


def _fingerprint(item: Any) -> Hashable:
    if is_opaque(item):
        return item if isinstance(item, Hashable) else id(item)
    value = as_value(item)
    if mode_of(value) == "list":
        return tuple(map(_fingerprint, flat(value)))
    array = roomy(as_array(value))
    return item is None, array.shape, mode_of(array), tuple(_keys(array).ravel().tolist())


def _first_of_each(items: Sequence[Hashable]) -> Integers:
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(item, position) for position, item in enumerate(items)], np.int64)


def first_positions(value: Any, axis: int = 0) -> Integers:
    """For each element, or each slice of an array along `axis`, the position of the first one equal to it."""
    if isinstance(value, DataFrame):
        return first_rows(spread_columns(value._values, value._names)[0]) if len(value) else np.arange(0)
    if isinstance(value, RList):
        return _first_of_each([_fingerprint(item) for item in value])
    if mode_of(value) == "list":
        return _first_of_each([_fingerprint(RList(part.ravel())) for part in np.moveaxis(value, axis, 0)])
    if (
        isinstance(value, Vector)
        and value.dtype.hasobject
        and value.ndim == 1
        and value.size >= _WORTH_COMPILING
    ):
        return _first_strings(value)
    keys = _keys(value)
    if keys.ndim > 1:
        return _first_of_each([tuple(part.ravel().tolist()) for part in np.moveaxis(keys, axis, 0)])
    return _first_keys(keys)


def _first_keys(keys: Array) -> Integers:
    if keys.dtype != np.int64 or keys.size < _WORTH_COMPILING:
        return _first_of_each(keys.tolist())
    lowest = int(keys.min())
    if (span := int(keys.max()) - lowest + 1) <= 2 * keys.size:  # each key can have a slot of its own
        slots, places = np.empty(span, np.int64), keys - lowest
        slots[places[::-1]] = np.arange(keys.size - 1, -1, -1)
        return slots[places]  # type: ignore[no-any-return]
    firsts = np.empty_like(keys)
    _hashed.run(3 * keys.size, keys, np.zeros(2 << keys.size.bit_length(), np.int32), firsts)
    return firsts


def _first_strings(strings: Array) -> Integers:
    """Equal strings are often one object, so only those at different addresses are compared."""
    firsts = _first_keys(np.frombuffer(strings.tobytes(), np.intp).astype(np.int64))
    (leaders,) = (firsts == np.arange(firsts.size)).nonzero()
    merged = leaders[_first_of_each(_keys(np.asarray(strings)[leaders]).tolist())]
    if np.array_equal(merged, leaders):
        return firsts
    places = np.empty_like(firsts)
    places[leaders] = merged
    return places[firsts]


def first_rows(columns: Sequence[Any]) -> Integers:
    """For each row of some equally long vectors, the position of the first one equal to it."""
    count = len(columns[0])
    if count < _WORTH_COMPILING and len(columns) > 1 and not any(isinstance(x, RList) for x in columns):
        return _first_of_each(list(zip(*(_keys(column).tolist() for column in columns), strict=True)))
    firsts = first_positions(columns[0])
    for column in columns[1:]:
        shared = firsts != np.arange(count)
        shared[firsts[shared]] = True
        (rows,) = shared.nonzero()  # a row that is alone of its kind stays so
        if not rows.size:
            break
        own = first_positions(column if rows.size == count else column[rows])
        firsts[rows] = rows[_first_keys(firsts[rows] * count + own)]
    return firsts


def _negative_margin(given: dict[str, Any]) -> str:
    is_negative = isinstance(margin := given.get("MARGIN"), int | float) and margin < 1
    return "'MARGIN' must be the number of one dimension" if is_negative else ""


def _repeats(value: Any, incomparables: Any, from_last: Any, margin: Any) -> tuple[Array, int]:
    """Which elements or slices repeat an earlier one, and the axis that they lie along."""
    dimensions = value.ndim if isinstance(value, np.ndarray) else 1
    axis = int(as_number(margin, "MARGIN")) - 1
    if not 0 <= axis < dimensions:
        raise ValueError(f"'MARGIN' must be between 1 and {dimensions}")
    firsts = first_positions(value, axis)
    positions = np.arange(firsts.size)
    if as_flag(from_last, "fromLast"):
        lasts = np.zeros_like(firsts)
        np.maximum.at(lasts, firsts, positions)
        firsts = lasts[firsts]
    repeats = firsts != positions
    if incomparables is not False:
        if dimensions > 1 or isinstance(value, DataFrame):
            raise ValueError("'incomparables' cannot be used with a matrix or a data frame")
        repeats &= _lookup(value, incomparables) < 0
    return repeats, axis


@traits("elements", of="logical", like="x", complete=True, refused=_negative_margin)
def duplicated(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: int = 1) -> Any:
    """Which elements, or rows of a matrix or data frame, repeat an earlier one.

    >>> print_(duplicated(c(1, 2, 1)))
    [1] FALSE FALSE  TRUE
    """
    return new_vector(_repeats(as_value(x), incomparables, fromLast, MARGIN)[0])


@pure
def anyDuplicated(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: int = 1) -> int:
    """The number, from 1, of the first element or row that repeats an earlier one, or 0 if none does.

    >>> anyDuplicated(c(5, 6, 5))
    3
    """
    (found,) = _repeats(as_value(x), incomparables, fromLast, MARGIN)[0].nonzero()
    return int(found[-1 if as_flag(fromLast, "fromLast") else 0]) + 1 if found.size else 0


@traits("elements", of="same", refused=_negative_margin)
def unique(x: Any, incomparables: Any = False, fromLast: bool = False, MARGIN: int = 1) -> Any:
    """The distinct elements, or rows of a matrix or data frame, in the order in which they first appear.

    >>> print_(unique(c(3, 1, 3, 2)))
    [1] 3 1 2
    """
    if x is None:
        return None
    value = as_value(x)
    repeats, axis = _repeats(value, incomparables, fromLast, MARGIN)
    if isinstance(value, DataFrame):
        return value[~repeats, :]
    if isinstance(value, np.ndarray) and value.ndim > 1:
        key: Any = (*[slice(None)] * axis, ~repeats)
        return value[key]
    return take(with_names(value, None), ~repeats)


def _lookup(x: Any, table: Any) -> Integers:
    """The 0-based position in `table` of each element of `x`, or -1."""
    sought, known = flat(as_value(x)), flat(as_value(table, "table"))
    if isinstance(sought, RList) or isinstance(known, RList):
        pool = combine([known, sought], ["", ""], use_names=False)
    else:
        pool = join([as_array(known), as_array(sought)])
    firsts = first_positions(pool)[len(known) :]
    return np.where(firsts < len(known), firsts, -1)


@traits("values", of="integer")
def match(x: Any, table: Any, nomatch: Any = NA, incomparables: Any = None) -> Any:
    """Where each element of `x` first appears in `table`, counting from 1 as in R.

    >>> print_(match(c("b", "z"), c("a", "b")))
    [1]  2 NA
    """
    positions = _lookup(x, table) + 1
    if incomparables is not None and incomparables is not False:
        positions[_lookup(x, incomparables) >= 0] = 0
    filler = as_number(nomatch, "nomatch")
    if not positions.all():
        positions = np.where(positions > 0, positions, int(filler) if np.isfinite(filler) else NA)
    return scalar_if(is_scalar(x), new_vector(positions, "integer"))


@traits("converted", of="logical", complete=True)
def is_element(el: Any, table: Any) -> Any:
    """R's `el %in% table`: whether each element appears in `table`.

    >>> print_(is_element(c(1, 5), seq(1, 3)))
    [1]  TRUE FALSE
    """
    if type(el) in REAL_TYPES and el == el and type(table) is Vector and table.dtype.kind in "fi":
        return bool(np.count_nonzero(np.asarray(table) == el))
    found = _lookup(el, table) >= 0
    return bool(found[0]) if is_scalar(el) else new_vector(found)


def _sets(x: Any, y: Any) -> tuple[Any, Any]:
    """Two unnamed vectors. A factor stays one only beside another."""
    first, second = as_value(x), as_value(y, "y")
    if isinstance(first, Factor) != isinstance(second, Factor):
        first, second = (as_array(v) if isinstance(v, Factor) else v for v in (first, second))
    return with_names(flat(first), None), with_names(flat(second), None)


@traits("values", of="same", data="x y")
def union(x: Any, y: Any) -> Any:
    """The distinct elements of either vector.

    >>> print_(union(c(1, 2), c(2, 3)))
    [1] 1 2 3
    """
    given = [None if raw is None else value for raw, value in zip((x, y), _sets(x, y), strict=True)]
    return unique(combine(given, ["", ""]))


@pure
def intersect(x: Any, y: Any) -> Any:
    """The distinct elements of both vectors.

    >>> print_(intersect(c(1, 2), c(2, 3)))
    [1] 2
    """
    if x is None or y is None:
        return None
    first, second = _sets(x, y)
    shared = unique(take(first, _lookup(first, second) >= 0))
    return combine([shared, take(second, np.arange(0))], ["", ""])


@pure
def setdiff(x: Any, y: Any) -> Any:
    """The distinct elements of `x` that are not in `y`.

    >>> print_(setdiff(c(1, 2), c(2, 3)))
    [1] 1
    """
    first, second = _sets(x, y)
    return None if x is None else unique(take(first, _lookup(first, second) < 0))


@predicate
def setequal(x: Any, y: Any) -> bool:
    """Whether two vectors have the same distinct elements.

    >>> setequal(c(1, 2, 2), c(2, 1))
    True
    """
    return bool((_lookup(x, y) >= 0).all() and (_lookup(y, x) >= 0).all())


@method("print", "rle")
def _runs_text(runs: RList, digits: int | None = None, **_: Any) -> str:
    with temporarily(digits=digits):
        lengths, values = _glimpse(as_value(runs.lengths)), _glimpse(as_value(runs.values))
    return f"Run Length Encoding\n  lengths: {lengths}\n  values : {values}"


def _glimpse(vector: Array) -> str:
    """The one-line description that R's `str` gives."""
    mode = mode_of(vector)
    kind = {"logical": "logi", "character": "chr"}.get(mode, "int" if type_of(vector) == "integer" else "num")
    if not vector.size:
        return f"{kind}(0) "
    shown = 6 if kind == "logi" else 10
    if kind == "chr":  # as many as fit on the line
        shown = max(
            1, int((np.cumsum([3 + len(text or "NA") for text in strings_of(vector[:30])]) < 67).sum())
        )
    if kind == "num":
        numbers = np.asarray(vector[:shown], float)
        shown = shown if all(float(f"{x:.7g}") == x for x in numbers[np.isfinite(numbers)]) else 5
        texts = [format_number(number) for number in numbers[:shown].tolist()]
    else:
        quote = '"' if kind == "chr" else ""
        texts = ["NA" if s is None else f"{quote}{s}{quote}" for s in strings_of(vector[:shown])]
    extent = f"[1:{vector.size}] " if vector.size > 1 else ""
    prefix = "Named " if names_of(vector) else ""
    return f"{prefix}{kind} {extent}{' '.join(texts)}{' ...' * (vector.size > shown)}"


@traits("list", fields={"lengths": "vector"})
def rle(x: Any) -> RList:
    """The lengths and values of the runs of equal elements. Each NA is a run of its own.

    >>> print_(rle(c(1, 1, 0, 1)).lengths)
    [1] 2 1 1
    """
    value = as_value(x)
    if not isinstance(value, np.ndarray) or value.ndim > 1:
        raise TypeError("'x' must be a vector of numbers, logicals or strings")
    array = np.asarray(value)
    is_edge = np.ones(array.size + 1, bool)
    is_edge[1:-1] = (array[1:] != array[:-1]) | missing(array[1:])
    edges = is_edge.nonzero()[0]
    return classed(RList([edges[1:] - edges[:-1], take(value, edges[1:] - 1)], ["lengths", "values"]), "rle")

"""Contingency tables."""

import math
import string
from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import texts_of, words_of
from rstyle.summaries.samples import extremes, map_pieces
from rstyle.values.atoms import as_array, as_value, mode_of, strings_of
from rstyle.values.attributes import classed, dimlabels_of, dimnames_of, names_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import LONGEST_VECTOR, Array, Integers, Numbers, as_choice, as_count, as_vector
from rstyle.values.conditions import warn
from rstyle.values.foreign import is_foreign_frame
from rstyle.values.generics import inherits, own_method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat
from rstyle.values.storage import is_true_na
from rstyle.values.times import holds_times
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import factor

_TALLY_FROM = 2000
_NA_LEVEL = "<NA>"
_BY_USE_NA: Any = "NA and NaN, unless useNA"
_FROM_CALL: Any = "the arguments' names"


def _tally(piece: Array) -> tuple[Array, Integers]:
    """The distinct values, and how often each occurs."""
    ordered = np.sort(piece)
    if ordered[-1] != ordered[-1]:  # sorting loses the difference between NA and NaN
        absent = piece[np.isnan(piece)]
        first_kind = is_true_na(absent) == is_true_na(absent[:1])
        groups = [group for group in (absent[first_kind], absent[~first_kind]) if group.size]
        distinct, counts = np.unique(ordered[: piece.size - absent.size], return_counts=True)
        return np.append(distinct, [group[0] for group in groups]), np.append(counts, list(map(len, groups)))
    ends = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]), piece.size - 1)
    return ordered[ends], np.diff(ends, prepend=-1)


def _encode(value: Any) -> tuple[Integers, list[str | None]]:
    """Each element's position among the levels, and the levels, of which the last may be NA or NaN."""
    value = factor(value) if holds_times(value) else value
    if mode_of(value) == "numeric":
        numbers = np.asarray(value)
        absent, ordered = np.isnan(numbers), np.sort(numbers)
        ordered = ordered[: numbers.size - np.count_nonzero(absent)]
        distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
        positions: dict[str | None, int] = {}  # numbers that agree to 15 digits share a level
        merged = [
            positions.setdefault(x, len(positions)) for x in strings_of(new_vector(distinct, value._type))
        ]
        codes, levels = np.array([*merged, -1])[distinct.searchsorted(numbers)], list(positions)
    else:
        categories = value if isinstance(value, Factor) else factor(value)
        codes, levels = categories.codes, list(categories.levels)
        absent = codes < 0
    if np.count_nonzero(absent):
        proper = is_true_na(np.asarray(value)[absent]) if mode_of(value) == "numeric" else np.ones(1, bool)
        codes = codes.copy()
        codes[absent] = len(levels) + (proper != proper[0])
        levels += [None if kind else "NaN" for kind in dict.fromkeys(proper.tolist())]
    return codes, levels


def classify(value: Any, excluded: set[str | None], use_na: str) -> tuple[Integers, list[str]]:
    """As `_encode`, without the excluded levels, whose elements get -1."""
    if isinstance(value, Factor):
        excluded = excluded - {"NaN"} | ({None} if use_na == "no" else set())
    codes, levels = _encode(value)
    names = [_NA_LEVEL if level is None else level for level in levels if level not in excluded]
    if len(names) < len(levels):
        kept = np.array([level not in excluded for level in levels])
        codes = np.where(kept, kept.cumsum() - 1, -1)[codes]
    return codes, names + [_NA_LEVEL] * (use_na == "always" and _NA_LEVEL not in names)


def _exclusions(exclude: object, useNA: str | None) -> tuple[set[str | None], str]:
    use_na = None if useNA is None else as_choice(useNA, "useNA", ("no", "ifany", "always"))
    if exclude is _BY_USE_NA:
        return {None, "NaN"} if use_na in (None, "no") else set(), use_na or "no"
    excluded = set(texts_of(exclude))
    if None in excluded and use_na not in (None, "no"):
        warn("'exclude' containing NA and 'useNA' != \"no\" are a bit contradicting")
    return excluded, use_na or ("no" if None in excluded else "ifany")


def _title(position: int, deparse_level: int) -> str:
    """The argument's text: if it is a plain name at level 1, and whatever it is at level 2."""
    text = argument_text("table", position, "")
    return (text.variable() or (str(text) if deparse_level > 1 else "")) if deparse_level else ""


@traits("array", of="integer", labels="keywords", shows={"...": ""})
def table(
    *factors: Any,
    exclude: Any = _BY_USE_NA,
    useNA: str | None = None,
    dnn: Any = _FROM_CALL,
    deparse_level: int = 1,
    **named: Any,
) -> Vector:
    """Count each combination of the values of one or more vectors or factors.

    `useNA` is "no", "ifany" or "always". The values in `exclude` are left out; giving it without NA
    implies "ifany". `dnn` names the dimensions, which otherwise take the keywords or the variables' names.

    >>> table(coin=c("H", "T", "H", "H"), die=c(1, 1, 2, 6))
        die
    coin 1 2 6
       H 1 1 1
       T 1 0 0
    """
    level = as_count(deparse_level, "deparse_level") if dnn is _FROM_CALL else 0
    if (
        len(factors) == 1
        and not named
        and (isinstance(factors[0], RList | Mapping) or is_foreign_frame(factors[0]))
    ):
        bundle = as_value(factors[0])
        columns = list(bundle)
        titles = names_of(bundle) or [f"{_title(0, level)}.{number + 1}" for number in range(len(bundle))]
    else:
        columns = [*factors, *named.values()]
        titles = [*(_title(position, level) for position in range(len(factors))), *named]
    values = [flat(as_value(column)) for column in columns]
    if not values or any(isinstance(value, RList) for value in values):
        raise TypeError("table() needs one or more vectors or factors to tabulate")
    if len({value.size for value in values}) > 1:
        for keyword in (keyword for keyword, value in named.items() if isinstance(value, str | bool)):
            raise unknown_keyword("table", keyword, ["exclude", "useNA", "dnn", "deparse_level"])
        raise ValueError("all arguments of table() must have the same length")

    repeats = None
    long = type(values[0]) is Vector and values[0].size > _TALLY_FROM and values[0].dtype.kind in "bif"
    if long and len(values) == 1:  # a short vector then stands for the long one
        distinct, repeats = map(np.concatenate, zip(*map_pieces(_tally, np.asarray(values[0])), strict=True))
        values[0] = new_vector(distinct, values[0]._type)
    excluded, use_na = _exclusions(exclude, useNA)
    codes, levels = zip(*(classify(value, excluded, use_na) for value in values), strict=True)
    shape = tuple(map(len, levels))
    if (size := math.prod(shape)) > LONGEST_VECTOR:
        raise ValueError(f"the table would have {size:,} cells, and at most {LONGEST_VECTOR:,} are allowed")
    cells = codes[0]
    for more, extent in zip(codes[1:], shape[1:], strict=True):
        cells = np.where((cells < 0) | (more < 0), -1, cells * extent + more)
    counts = np.bincount(cells + 1, repeats, size + 1)[1:].astype(np.int64, copy=False)
    if dnn is not _FROM_CALL:
        titles = words_of(dnn)
        if len(titles) not in (0, len(shape)):
            raise ValueError(f"'dnn' must name each of the {len(shape)} dimensions, not {len(titles)}")
    return classed(Vector(counts.reshape(shape), dimnames=levels, dimlabels=titles or None), "table")


def _letters(count: int) -> list[str]:
    return [string.ascii_uppercase[i % 26] + (str(i // 26) if i >= 26 else "") for i in range(count)]


@pure
def as_table(x: Any) -> Vector:
    """A vector, matrix or array as a table. Levels that have no names are called A, B, C and so on.

    >>> as_table(c(12, 8))
     A  B
    12  8
    """
    if own := own_method("as.table", x):
        return own(x)  # type: ignore[no-any-return]
    array = as_array(x)
    dimnames = [
        names or _letters(extent) for names, extent in zip(dimnames_of(array), array.shape, strict=True)
    ]
    return classed(Vector(array.copy(), dimnames=dimnames, dimlabels=dimlabels_of(array)), "table")


@predicate
def is_table(x: object) -> bool:
    """Whether x is a table.

    >>> is_table(table(c(1, 1, 2)))
    True
    """
    return inherits(x, "table")


@traits("vector", of="integer", complete=True)
def tabulate(bin: Numbers | Factor, nbins: int | None = None) -> Vector:
    """How often each of 1, 2, ..., `nbins` occurs. By default `nbins` is the largest value.

    >>> print_(tabulate(c(1, 3, 3, 4)))
    [1] 1 0 2 1
    """
    value = as_value(bin, "bin")
    values = value.codes + 1 if isinstance(value, Factor) else as_vector(value, "bin")
    values = values[values >= 1]
    count = as_count(max(extremes(values)[1], 1) if nbins is None else nbins, "nbins")
    return Vector(np.bincount(values[values < count + 1].astype(np.intp), minlength=count + 1)[1:])

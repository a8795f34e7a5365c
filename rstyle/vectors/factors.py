"""Making factors, and splitting by them."""

import copy
import functools
import itertools
import math
from typing import Any

import numpy as np

from rstyle.printing.words import words_of
from rstyle.values.atoms import as_array, as_value, strings_of, take
from rstyle.values.attributes import attributes_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Integers, as_count, as_flag
from rstyle.values.collation import collation_key
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, with_columns
from rstyle.values.generics import inherits, own_method
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat
from rstyle.values.traits import pure, traits
from rstyle.values.vector import new_vector
from rstyle.vectors.labels import label_strings
from rstyle.vectors.ordering import sort, stable_order
from rstyle.vectors.sets import first_positions

_SHORT = 5000
_collation_key = functools.lru_cache(1024)(collation_key)


@traits("object", like="x")
def factor(
    x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = NA, ordered: Any = None
) -> Factor:
    """Encode a vector as categories. The levels are its sorted distinct values unless given.

    >>> factor(c("lo", "hi", "lo"))
    [1] lo hi lo
    Levels: hi lo
    """
    value = x if isinstance(x, Factor) else as_value(x)
    value = value if isinstance(value, Factor) else flat(as_array(value))
    is_plain = levels is labels is ordered is None and exclude is NA and not value._attributes
    if is_plain and 0 < len(value) < _SHORT:
        if value._type == "character":
            return _of_strings(value.tolist())
        if value.dtype.kind in "if" and (encoded := _of_numbers(value)) is not None:
            return encoded
    firsts = first_positions(value)
    leaders = np.flatnonzero(firsts == np.arange(firsts.size))
    distinct = take(value, leaders)
    known = (
        list(dict.fromkeys(strings_of(sort(distinct, na_last=True))))
        if levels is None
        else strings_of(levels)
    )
    excluded = set(strings_of(exclude))
    known = [level for level in known if level not in excluded]
    titles = known if labels is None else _level_labels(labels, len(known))
    if labels is None and len(set(known)) < len(known):
        raise ValueError("'levels' must not hold duplicates")
    merged = {title: code for code, title in enumerate(dict.fromkeys(titles))}
    code_of = {level: merged[title] for level, title in zip(known[::-1], titles[::-1], strict=True)}
    codes = np.empty_like(firsts)
    codes[leaders] = [code_of.get(text, -1) for text in strings_of(distinct)]
    ordered = inherits(value, "ordered") if ordered is None else as_flag(ordered, "ordered")
    return Factor(
        codes[firsts], ["<NA>" if title is None else title for title in merged], ordered, names_of(value)
    )


def _of_strings(texts: list[Any]) -> Factor:
    known = sorted((text for text in set(texts) if text == text), key=_collation_key)
    codes = {level: code for code, level in enumerate(known)}
    return Factor([codes.get(text, -1) for text in texts], known)


def _of_numbers(value: Any) -> Factor | None:
    """None if some are missing, or differ only beyond the digits that a level shows."""
    items = np.asarray(value)
    distinct = np.unique(items)
    known: list[Any] = strings_of(new_vector(distinct, value._type))
    if distinct[-1] != distinct[-1] or len(set(known)) < len(known):
        return None
    return Factor(distinct.searchsorted(items), known)


def _level_labels(labels: Any, count: int) -> list[Any]:
    titles = strings_of(labels)
    if len(titles) == count:
        return titles
    if len(titles) != 1:
        raise ValueError(f"'labels' must have length 1 or {count}, not {len(titles)}")
    return [f"{titles[0]}{number}" for number in range(1, count + 1)]


@traits("object", like="x")
def as_factor(x: Any) -> Factor:
    """The value as a factor. A factor keeps its unused levels.

    >>> as_factor(c(2, 10, 2))
    [1] 2  10 2
    Levels: 2 10
    """
    value = as_value(x)
    return value.copy() if isinstance(value, Factor) else factor(value)


@traits("object", like="x")
def ordered(x: Any = None, levels: Any = None, labels: Any = None, exclude: Any = NA) -> Factor:
    """A factor whose levels are in order, so that `<` compares them.

    >>> ordered(c("lo", "hi"), c("lo", "hi")) < "hi"
    [1]  TRUE FALSE
    """
    return factor(x, levels, labels, exclude, ordered=True)


@traits("object")
def gl(n: Any, k: Any, length: Any = None, labels: Any = None, ordered: bool = False) -> Factor:
    """A factor with `n` levels in runs of `k`.

    >>> gl(2, 2, labels=c("control", "treated"))
    [1] control control treated treated
    Levels: control treated
    """
    n, k = as_count(n, "n"), as_count(k, "k")
    count = as_count(n * k if length is None else length, "length")
    titles = words_of(np.arange(1, n + 1) if labels is None else labels)
    if len(titles) < n or (count and not n * k):
        raise ValueError("'n' and 'k' must be positive, with one of 'labels' for each of the 'n' levels")
    return Factor(np.arange(count) // max(k, 1) % max(n, 1), titles, as_flag(ordered, "ordered"))


@pure
def levels(x: Any) -> Any:
    """A factor's levels, or None for a value that has none.

    >>> print_(levels(factor(c("b", "a"))))
    [1] "a" "b"
    """
    return label_strings(attributes_of(as_value(x)).get("levels"))


@pure
def set_levels(x: Any, value: Any) -> Any:
    """R's `levels(x) <- value`, as a new factor. Levels that get the same name are merged.

    As in R, anything else just gains the attribute, and does not become a factor.

    >>> set_levels(factor(c("a", "b", "c")), c("x", "y", "x"))
    [1] x y x
    Levels: x y
    """
    if not isinstance(x := as_value(x), Factor):
        return set_attributes(copy.copy(x), {"levels": None if value is None else words_of(value)})
    titles: list[Any]
    kept: list[Any]
    if isinstance(groups := as_value(value, "value"), RList):
        pairs = zip(names_of(groups) or [], groups, strict=True)
        renamed = {old: new for new, members in pairs for old in strings_of(members)}
        titles, kept = [renamed.get(level) for level in x.levels], names_of(groups) or []
    else:
        titles = kept = strings_of(groups)
    if len(titles) < len(x.levels):
        raise ValueError(f"'value' must name all {len(x.levels)} levels")
    merged = {title: code for code, title in enumerate(dict.fromkeys(t for t in kept if t is not None))}
    codes = np.array([*(-1 if title is None else merged[title] for title in titles), -1])
    return Factor(codes[x.codes], merged, x.ordered, x.names)


@traits("number", of="integer", complete=True)
def nlevels(x: Any) -> int:
    """The number of a factor's levels.

    >>> nlevels(gl(3, 2))
    3
    """
    return len(attributes_of(as_value(x)).get("levels", []))


@pure
def droplevels(x: Any) -> Any:
    """The factor, or each factor of a data frame, without the levels that do not occur.

    >>> droplevels(gl(3, 1)[:2])
    [1] 1 2
    Levels: 1 2
    """
    if not isinstance(value := as_value(x), DataFrame):
        return factor(value)
    return with_columns(value, lambda part: factor(part) if isinstance(part, Factor) else part.__copy__())


@traits("object", like="x")
def addNA(x: Any, ifany: bool = False) -> Factor:
    """The factor with NA as a level of its own, so that tables count it. With `ifany`, only if it occurs.

    >>> addNA(c("a", NA))
    [1] a    <NA>
    Levels: a <NA>
    """
    value = as_factor(x)
    if as_flag(ifany, "ifany") and (value.codes >= 0).all():
        return value
    titles = list(dict.fromkeys([*value.levels, "<NA>"]))
    codes = np.where(value.codes < 0, titles.index("<NA>"), value.codes)
    return Factor(codes, titles, value.ordered, value.names)


def grouping_factors(index: Any) -> RList:
    """One factor, or a list of several, as a list of factors."""
    several = isinstance(index, list | tuple) and not any(np.isscalar(item) or item is None for item in index)
    value = RList(index) if several and index else as_value(index)
    return (
        RList(map(as_factor, value), names_of(value))
        if isinstance(value, RList)
        else RList([as_factor(value)])
    )


def crossed(slow: Integers, fast: Integers, width: int) -> Integers:
    """A code for each pair of codes, where `fast` has `width` levels. NA, as -1, is passed on."""
    cells = slow * width
    cells += fast
    cells[(slow | fast) < 0] = -1
    return cells


def cell_members(factors: RList, count: int) -> list[Integers]:
    """The positions that fall in each combination of levels, with the first factor varying fastest."""
    total = as_count(math.prod(len(group.levels) for group in factors), "the number of groups")
    cells, stride = None, 1
    for group in factors:
        codes = group.codes if len(group) == count else np.resize(group.codes, count)
        cells = codes if cells is None else crossed(codes, cells, stride)
        stride *= len(group.levels)
    cells = np.zeros(count, np.int64) if cells is None else cells
    ranked, ends = stable_order(cells), np.bincount(cells + 1, minlength=total + 1).cumsum().tolist()
    return [ranked[start:end] for start, end in itertools.pairwise(ends)]


@traits("list")
def split(x: Any, f: Any, drop: bool = False, sep: str = ".") -> RList:
    """A list of the elements, or a data frame's rows, in each level of the factor, or factors, `f`.

    >>> print_(split(c(1, 2, 3), c("a", "b", "a")).a)
    [1] 1 3
    """
    value, factors = flat(as_value(x)), grouping_factors(f)
    titles = factors[0].levels
    for group in factors[1:]:
        titles = [f"{title}{sep}{level}" for level in group.levels for title in titles]
    count = value._rows.count if isinstance(value, DataFrame) else len(value)
    if count and not all(map(len, factors)):
        raise ValueError("'f' is empty but 'x' is not")
    if any(count % len(group) for group in factors if len(group)):
        warn("data length is not a multiple of split variable")
    members = cell_members(factors, count)
    kept = [i for i, positions in enumerate(members) if positions.size or not as_flag(drop, "drop")]
    groups, own = [members[i] for i in kept], own_method("split", value)
    parts = own(value, groups) if own else [take(value, positions) for positions in groups]
    return RList(parts, [titles[i] for i in kept])

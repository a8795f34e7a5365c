"""`merge`: joining two data frames on the columns that they share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.frames.columns import rows_of, stacked
from rstyle.frames.construction import as_frame
from rstyle.frames.names import numbered_columns
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_array, as_value, mode_of
from rstyle.values.attributes import classed
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Integers, as_count, as_flag
from rstyle.values.collation import collation_ranks
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from
from rstyle.values.traits import pure
from rstyle.vectors.ordering import order, stable_order
from rstyle.vectors.sets import first_positions, first_rows, is_element

_SHARED: Any = "the names that both have"
_SUFFIXES = ".x", ".y"
_ROW_BITS = 31
_ROW = (1 << _ROW_BITS) - 1


@kernel
def _shell_sort(items: Integers) -> None:
    """Shell's sort, with Knuth's gaps of 1, 4, 13 and so on, by all but the items' low bits."""
    gap = 1
    while gap <= len(items) // 9:
        gap = 3 * gap + 1
    while gap > 0:
        for i in range(gap, len(items)):
            item = items[i]
            highest_equal = item | _ROW
            j = i
            while j >= gap and items[j - gap] > highest_equal:
                items[j] = items[j - gap]
                j -= gap
            items[j] = item
        gap //= 3


_shell_sorted = Routine(_shell_sort)


def _by_group(groups: Integers, counts: Integers) -> Integers:
    """The rows in order of their groups. Within one, R's order is the one that Shell's sort leaves."""
    if counts.max() < 2:
        return stable_order(groups)
    items = groups << _ROW_BITS | np.arange(len(groups))
    _shell_sorted.run(len(items) * len(items).bit_length() / 2, items)
    return items & _ROW


def _key_columns(frame: DataFrame, by: Any, argument: str) -> tuple[list[Any], list[str], list[int]]:
    """The keys, their names, and the positions of the other columns."""
    if by is None:
        positions = []
    elif type(by) is list and all(type(name) is str and name in frame._names for name in by):
        positions = list(map(frame._names.index, by))
    elif mode_of(value := as_value(by, argument)) == "logical":
        positions = numbered_columns(frame, by, argument)
    else:
        wanted = [0 if _means_row_names(item, frame) else item for item in as_array(value).tolist()]
        positions = [-1 if item == 0 else numbered_columns(frame, item, argument)[0] for item in wanted]
    positions = list(dict.fromkeys(positions))
    keys = [frame[at] if at >= 0 else classed(strings_from(frame._rows.texts()), "AsIs") for at in positions]
    names = [frame._names[at] if at >= 0 else "Row.names" for at in positions]
    return keys, names, [at for at in range(len(frame)) if at not in positions]


def _means_row_names(item: Any, frame: DataFrame) -> bool:
    return item in ("row.names", "row_names") and item not in frame._names


def _pooled(first: Any, second: Any) -> Any:
    """Two keys end to end, in a type in which equal ones are equal."""
    if isinstance(first, Factor) and mode_of(second) not in ("factor", "character"):
        first = as_array(first)
    return stacked([first, second])


def _groups(pools: Sequence[Any], count: int, incomparables: Any) -> tuple[Integers, Integers]:
    """For the rows of x and of y: 0 if the other has no such key, or else 1 + its first position in x."""
    firsts = first_rows(pools)
    if incomparables is not None and incomparables is not False:
        if len(pools) > 1:
            raise ValueError("'incomparables' is supported only for merging on a single column")
        firsts[count:][np.asarray(is_element(pools[0][count:], incomparables))] = count
    shared = np.zeros(len(firsts) + 1, bool)
    shared[firsts[count:]] = True
    shared[count:] = False
    groups = (firsts + 1) * shared[firsts]
    return groups[:count], groups[count:]


def _key_order(keys: Sequence[Any]) -> Integers:
    """R sorts one key by its values, but a factor by its labels, and several keys by their text."""
    if len(keys) == 1:
        return np.asarray(order(as_array(keys[0])))
    texts = []
    for key in keys:
        leaders, places = np.unique(first_positions(key), return_inverse=True)
        texts.append(np.array(words_of(rows_of(key, leaders)), object)[places].tolist())
    return stable_order(collation_ranks(np.array(list(map("\r".join, zip(*texts, strict=True))), object)))


def _runs(starts: Integers, lengths: Integers) -> Integers:
    """The positions from each start, for its length, end to end."""
    ends = lengths.cumsum()
    total = as_count(int(ends[-1]) if len(ends) else 0, "the number of rows of the result")
    return np.arange(total) + (starts - ends + lengths).repeat(lengths)  # type: ignore[no-any-return]


def _pairs(
    pools: Sequence[Any], count: int, incomparables: Any, keep: tuple[bool, bool], sort_keys: Sequence[Any]
) -> tuple[Integers, Integers, bool]:
    """The row of x and of y for each row of the result, and whether some are -1, for none."""
    groups = _groups(pools, count, incomparables)
    x_counts, y_counts = (np.bincount(each, minlength=count + 1) for each in groups)
    x_rows, y_rows = _by_group(groups[0], x_counts), _by_group(groups[1], y_counts)
    x_alone, y_alone = x_rows[: x_counts[0] * keep[0]], y_rows[: y_counts[0] * keep[1]]
    has_gaps = bool(len(x_alone) or len(y_alone))
    used = x_counts[1:].nonzero()[0] + 1
    if sort_keys and not has_gaps:
        used = used[_key_order([rows_of(key, used - 1) for key in sort_keys])]
    sizes = x_counts[used]
    left = x_rows[_runs(x_counts.cumsum()[used - 1], sizes)]
    partners, starts = y_counts[used], y_counts.cumsum()[used - 1]
    if partners.max(initial=0) > 1:
        partners = partners.repeat(sizes)
        right = y_rows[_runs(starts.repeat(sizes), partners)]
        left = left.repeat(partners)
    else:
        right = y_rows[starts].repeat(sizes)
    if has_gaps:
        left = np.concatenate([left, x_alone, np.full(len(y_alone), -1)])
        right = np.concatenate([right, np.full(len(x_alone), -1), y_alone])
    return left, right, has_gaps


@pure
def merge(
    x: Any,
    y: Any,
    by: Any = _SHARED,
    by_x: Any = _SHARED,
    by_y: Any = _SHARED,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: Any = _SUFFIXES,
    no_dups: bool = True,
    incomparables: Any = None,
) -> DataFrame:
    """Join the rows of two data frames that agree in the columns `by`, by default all that they share.

    `by` holds names, or numbers from 1, with "row.names" or 0 for the row names; None pairs every row with
    every other. `all_x` and `all_y` keep the rows that have no partner, filled up with NA.

    >>> merge(data_frame(id=c(2, 1), a=c("x", "y")), data_frame(id=c(1, 3), b=c(7, 8)), all_x=True)
      id a  b
    1  1 y  7
    2  2 x NA
    """
    x, y = as_frame(x), as_frame(y)
    by = [name for name in x._names if name in y._names] if by is _SHARED else by
    x_keys, key_names, x_rest = _key_columns(x, by if by_x is _SHARED else by_x, "by_x")
    y_keys, _, y_rest = _key_columns(y, by if by_y is _SHARED else by_y, "by_y")
    if len(x_keys) != len(y_keys):
        raise ValueError("'by_x' and 'by_y' specify different numbers of columns")
    keep = (
        as_flag(all if all_x is None else all_x, "all_x"),
        as_flag(all if all_y is None else all_y, "all_y"),
    )
    count, sort = x._rows.count, as_flag(sort, "sort")
    if x_keys:
        pools = list(map(_pooled, x_keys, y_keys))
        sort_keys = x_keys if len(pools) == 1 else pools  # numbers sort as such, even if y has them as text
        left, right, gaps = _pairs(pools, count, incomparables, keep, sort_keys if sort else [])
        if gaps and left[0] < 0:
            keys = [rows_of(key, right) for key in y_keys]
        elif gaps and left[-1] < 0:
            sources = np.where(left < 0, count + right, left)
            keys = [rows_of(pool, sources) for pool in pools]
        else:
            keys = [rows_of(key, left) for key in x_keys]
        if gaps and sort:
            ranked = np.asarray(order(*keys))
            keys, left, right = [rows_of(key, ranked) for key in keys], left[ranked], right[ranked]
    else:
        total = as_count(count * y._rows.count, "the number of rows of the result")
        (right, left), keys, gaps = np.divmod(np.arange(total), max(count, 1)), [], False
    columns = keys
    for frame, rest, rows in (x, x_rest, left), (y, y_rest, right):
        absent = gaps and bool(rows.min() < 0)
        columns += [rows_of(frame[at], rows, absent) for at in rest]
    x_names, y_names = [x._names[at] for at in x_rest], [y._names[at] for at in y_rest]
    names = key_names + _suffixed(
        x_names, y_names, key_names if as_flag(no_dups, "no_dups") else [], suffixes
    )
    if len(set(names)) < len(names):
        warn("column names are duplicated in the result")
    return new_frame(columns, names, RowNames(len(left)))


def _suffixed(x_names: list[str], y_names: list[str], keys: list[str], suffixes: Any) -> list[str]:
    if len(endings := suffixes if suffixes is _SUFFIXES else words_of(suffixes)) != 2:
        raise ValueError("'suffixes' must be two strings")
    return [name + endings[0] * (name in y_names) for name in x_names] + [
        name + endings[1] * (name in x_names or name in keys) for name in y_names
    ]

"""What the two rank statistics share: d, p and q read from a table of a symmetric distribution."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import inf, nan, rint
from rstyle.engine.threads import map_chunks
from rstyle.engine.vectorised import MADE_NAN, NUMBER_TYPES
from rstyle.special.counts import is_count, whole_at_most
from rstyle.special.discrete_quantile import is_within_rounding
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior
from rstyle.values.coerce import Floats, Integers, Result, as_flag, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.recycle import align, like

LARGEST_SAMPLE_DRAWN = 100_000.0
"""A draw takes a step for each observation, so larger samples give NA."""

DENSITY, PROBABILITY, QUANTILE = range(3)
_FIRST_ARGUMENTS = "xqp"
_MOST_KEPT = 1 << 21  # numbers in remembered tables
_MOST_AT_ONCE = 10**8  # numbers in the tables of one call
_CHUNK = 1 << 16
_KEY_BASE = 2.0**20  # more than any sample size that has a table
_NO_TABLE = 2 * MADE_NAN
_ONE = np.ones(1)


class _Shelf(NamedTuple):
    """Tables laid end to end, in the order of their keys. The first key is 0, and has an empty table."""

    keys: Floats
    starts: Integers
    tables: Floats


_EMPTY_SHELF = _Shelf(np.zeros(1), np.zeros(2, np.int64), np.empty(0))


@inline_kernel
def _is_size(size: float) -> bool:
    return 0.5 < size < inf


@inline_kernel
def _quantile(p: float, table: Floats, start: int, top: int, lower_tail: bool, log_p: bool) -> float:
    if not is_interior(p, log_p):
        return end_of_support(p, 0.0, float(top), lower_tail, log_p)
    # P(X > k) is P(X <= top - 1 - k), so the upper tail reads the table backwards.
    direction = 1 if lower_tail else -1
    origin = start if lower_tail else start + top - 1
    k, width = 0, top + 1
    while width > 1:
        half = width >> 1
        k += half * (direction * (table[origin + direction * (k + half - 1)] - p) < 0.0)
        width -= half
    if k == 0:
        return 0.0
    reached = table[origin + direction * k] if k < top else below_support(not lower_tail, log_p)
    missed = table[origin + direction * (k - 1)]
    return float(k - is_within_rounding(abs(p - missed), abs(reached - p), p))


@inline_kernel
def _read(x: float, table: Any, start: int, top: int, task: int, lower_tail: bool, log: bool) -> float:
    """One answer, from the masses or the lower tails at 0, ..., top, which begin at `table[start]`."""
    if task == QUANTILE:
        return _quantile(x, table, start, top, lower_tail, log)
    if task == DENSITY:
        return float(table[start + int(rint(x))]) if is_count(x) and x < top + 0.5 else impossible(log)
    k = whole_at_most(x)
    if not 0.0 <= k < top:
        return below_support(lower_tail == (k < 0.0), log)
    return float(table[start + (int(k) if lower_tail else top - 1 - int(k))])


@kernel
def _read_one_table(values: Floats, table: Floats, task: int, lower_tail: bool, log: bool) -> bool:
    """Replace each value by its answer, and say whether a NaN was made."""
    made_nan = False
    for i in range(len(values)):
        if values[i] == values[i]:
            values[i] = _read(values[i], table, 0, len(table) - 1, task, lower_tail, log)
            made_nan |= values[i] != values[i]
    return made_nan


@kernel
def _read_shelf(
    out: Floats,
    xs: Floats,
    ms: Floats,
    ns: Floats,
    keys: Floats,
    starts: Integers,
    tables: Floats,
    task: int,
    lower_tail: bool,
    log: bool,
) -> int:
    """Answer for sample sizes that vary, and report any trouble. An operand of length 1 is repeated.

    Where the shelf has no table for the sizes, their key is written in place of the answer.
    """
    trouble = 0
    for i in range(len(out)):
        x, m, n = xs[i * (len(xs) > 1)], ms[i * (len(ms) > 1)], ns[i * (len(ns) > 1)]
        if x != x or m != m or n != n:
            out[i] = x if x != x else m if m != m else n
        elif not (_is_size(m) and _is_size(n)):
            out[i], trouble = nan, trouble | MADE_NAN
        else:
            key = rint(min(m, _KEY_BASE - 1.0)) + _KEY_BASE * rint(min(n, _KEY_BASE - 1.0))
            place, width = 0, len(keys)
            while width > 1:
                half = width >> 1
                place += half * (keys[place + half] <= key)
                width -= half
            if keys[place] != key:
                out[i], trouble = key, trouble | _NO_TABLE
            else:
                start = starts[place]
                out[i] = _read(x, tables, start, starts[place + 1] - start - 1, task, lower_tail, log)
                trouble |= MADE_NAN * (out[i] != out[i])
    return trouble


_one_table, _many_tables = Routine(_read_one_table), Routine(_read_shelf)


class RankLaw:
    """The exact distribution of a statistic that is symmetric on 0, ..., `top(*sizes)`.

    `counts(*sizes)` gives numbers in proportion to the masses up to the middle. `top` raises an error
    if the sample sizes are too large for that.
    """

    def __init__(self, names: Sequence[str], top: Callable[..., int], counts: Callable[..., Floats]) -> None:
        self._names, self._top = names, top
        self._counts = functools.lru_cache(1)(counts)
        self._tables: dict[tuple[object, ...], Floats] = {}
        self._kept = 0
        self._shelves: dict[tuple[bool, bool], _Shelf] = {}

    def _make_table(self, sizes: tuple[int, ...], cumulative: bool, log: bool) -> Floats:
        top, half = self._top(*sizes), self._counts(*sizes)
        running = half.cumsum()
        total = 2 * running[-1] - (0 if top % 2 else half[-1])  # so that a tail of ½ is exact
        counts = running if cumulative else np.concatenate([half, half[: top + 1 - half.size][::-1]])
        shares: Floats = counts / total
        values = shares
        if log:
            values = np.log(counts) - math.log(total)
            np.log(shares, out=values, where=shares > 1e-300)
        if not cumulative:
            return values
        # Past the middle, the lower tail is 1 less the mirror image of an earlier one.
        beyond = np.append(shares[: top - half.size][::-1], 0.0)[: top + 1 - half.size]
        return np.concatenate([values, np.log1p(-beyond) + 0.0 if log else 1.0 - beyond])

    def _table(self, sizes: tuple[float, ...], task: int, log: bool) -> Floats:
        """The table for one set of sample sizes. It is empty if they are not valid."""
        key = (sizes, task == DENSITY, log)
        table = self._tables.get(key)
        if table is None:
            if not all(map(_is_size, sizes)):
                return np.empty(0)
            if self._kept > _MOST_KEPT:
                self._tables, self._kept = {}, 0
            table = self._tables[key] = self._make_table(tuple(map(round, sizes)), task != DENSITY, log)
            self._kept += table.size + 64
        return table

    def run(self, task: int, x: Any, sizes: tuple[Any, ...], lower_tail: bool, log: bool) -> Result:
        """The density, probability or quantile at x, with R's rules for recycling and NA."""
        if type(lower_tail) is not bool or type(log) is not bool:
            lower_tail = as_flag(lower_tail, "lower_tail")
            log = as_flag(log, "log" if task == DENSITY else "log_p")
        if not NUMBER_TYPES.issuperset(map(type, sizes)) or not len(table := self._table(sizes, task, log)):
            return self._run_recycled(task, x, sizes, lower_tail, log)
        if type(x) in NUMBER_TYPES and x == x:
            value = _read(float(x), table.data, 0, len(table) - 1, task, lower_tail, log)
            if value == value:
                return np.float64(value)
        xs = as_numbers(x, _FIRST_ARGUMENTS[task])
        out = xs.flatten("F")
        if out.size <= _CHUNK:
            made_nan = _one_table.run(8 * out.size, out, table, task, lower_tail, log)
        else:
            rest = table, task, lower_tail, log
            made_nan = any(
                map_chunks(lambda a, b: _one_table.run(8 * out.size, out[a:b], *rest), out.size, _CHUNK)
            )
        return _finish(out, made_nan, xs.shape, x)

    def _run_recycled(self, task: int, x: Any, sizes: Sequence[Any], lower_tail: bool, log: bool) -> Result:
        given = (x, *sizes)
        shape, operands = align(list(map(as_numbers, given, (_FIRST_ARGUMENTS[task], *self._names))))
        out = np.empty(math.prod(shape))
        operands = [a if a.size in (1, out.size) else np.resize(a, out.size) for a in operands]
        three = (*operands, _ONE)[:3]  # the signed rank has no second size

        def read(shelf: _Shelf) -> Any:
            return _many_tables.run(20 * out.size, out, *three, *shelf, task, lower_tail, log)

        kind = task == DENSITY, log
        shelf = self._shelves.get(kind, _EMPTY_SHELF)
        trouble = read(shelf)
        if trouble & _NO_TABLE:
            read(_EMPTY_SHELF)  # which gives every key
            earlier = shelf.keys if shelf.tables.size < _CHUNK else _EMPTY_SHELF.keys
            shelf = self._shelve(np.union1d(earlier, out[out > 0.0]), task, log)
            self._shelves[kind] = shelf if shelf.tables.size <= _MOST_KEPT else _EMPTY_SHELF
            trouble = read(shelf)
        return _finish(out, trouble, shape, *given)

    def _shelve(self, keys: Floats, task: int, log: bool) -> _Shelf:
        pairs = (divmod(int(key), int(_KEY_BASE))[::-1] for key in keys)
        laws = [pair[: len(self._names)] for pair in pairs]
        if sum(self._top(*sizes) for sizes in laws) > _MOST_AT_ONCE:
            raise ValueError(f"'{self._names[-1]}' holds too many large sizes for one call")
        tables = [self._table(sizes, task, log) for sizes in laws]
        return _Shelf(keys, np.cumsum([0, *map(len, tables)]), np.concatenate(tables))


def _finish(out: Floats, made_nan: bool, shape: tuple[int, ...], *arguments: Any) -> Result:
    if made_nan:
        warn("NaNs produced")
    return like(out.reshape(shape, order="F"), *arguments) if shape else out[0]

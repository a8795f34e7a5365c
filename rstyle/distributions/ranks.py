"""What the two rank statistics share: d, p and q read from a table of a symmetric distribution."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.engine.coerce import Floats, Integers, Result, as_flag, as_numbers
from rstyle.engine.conditions import warn
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.recycle import align, like
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import nan, rint
from rstyle.engine.threads import map_chunks
from rstyle.engine.vectorised import NUMBER_TYPES
from rstyle.special.counts import is_count, whole_at_most
from rstyle.special.discrete_quantile import is_within_rounding
from rstyle.special.tails import below_support, end_of_support, impossible, is_interior

LARGEST_SAMPLE_DRAWN = 100_000.0
"""A draw takes a step for each observation, so larger samples give NA."""

DENSITY, PROBABILITY, QUANTILE = range(3)
_FIRST_ARGUMENTS = "xqp"
_MOST_KEPT = 1 << 21  # numbers in remembered tables
_MOST_AT_ONCE = 10**8  # numbers in the tables of one call
_CHUNK = 1 << 16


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
    if top < 0:  # the sample sizes are not valid
        return nan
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
def _read_many_tables(
    values: Floats, laws: Integers, tables: Floats, starts: Integers, task: int, lower_tail: bool, log: bool
) -> bool:
    """The same, where `laws` picks a table for each value."""
    made_nan = False
    for i in range(len(values)):
        if values[i] == values[i]:
            start, stop = starts[laws[i]], starts[laws[i] + 1]
            values[i] = _read(values[i], tables, start, stop - start - 1, task, lower_tail, log)
            made_nan |= values[i] != values[i]
    return made_nan


_one_table, _many_tables = Routine(_read_one_table), Routine(_read_many_tables)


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
            if not all(0.5 < size < math.inf for size in sizes):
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
        values = xs.flatten("F")

        def read(start: int, stop: int) -> Any:
            return _one_table.run(8 * values.size, values[start:stop], table, task, lower_tail, log)

        return _finish(values, read, xs.shape, x)

    def _run_recycled(self, task: int, x: Any, sizes: Sequence[Any], lower_tail: bool, log: bool) -> Result:
        names = (_FIRST_ARGUMENTS[task], *self._names)
        shape, operands = align(list(map(as_numbers, (x, *sizes), names)))
        length = math.prod(shape)
        if not length:
            return np.empty(shape)
        values, *columns = (np.resize(operand, length) for operand in operands)
        for column in columns:
            np.copyto(values, column, where=np.isnan(column) & ~np.isnan(values))
        distinct, laws = _distinct_rows(columns)
        if sum(self._top(*row) for row in distinct if all(row)) > _MOST_AT_ONCE:
            raise ValueError(f"'{self._names[-1]}' holds too many large sizes for one call")
        parts = [self._table(row, task, log) for row in distinct]
        tables, starts = np.concatenate(parts), np.cumsum([0, *map(len, parts)])

        def read(start: int, stop: int) -> Any:
            chunk = slice(start, stop)
            return _many_tables.run(
                8 * length, values[chunk], laws[chunk], tables, starts, task, lower_tail, log
            )

        return _finish(values, read, shape, x, *sizes)


def _finish(
    values: Floats, read: Callable[[int, int], Any], shape: tuple[int, ...], *arguments: Any
) -> Result:
    if any(map_chunks(read, values.size, _CHUNK)):
        warn("NaNs produced")
    return like(values.reshape(shape, order="F"), *arguments) if shape else values[0]


def _distinct_rows(columns: Sequence[Floats]) -> tuple[list[tuple[int, ...]], Integers]:
    """The distinct sets of rounded sample sizes, with 0 for one that is not valid, and each row's set."""
    codes, bounds = np.zeros(1, np.int64), []
    for column in columns:
        whole = np.rint(np.where((column > 0.0) & (column < math.inf), np.minimum(column, 2.0**30), 0.0))
        bounds.append(int(whole.max()) + 1)
        codes = codes * bounds[-1] + whole.astype(np.int64)
    if math.prod(bounds) > 1 << 22:
        distinct, laws = np.unique(codes, return_inverse=True)
    else:  # counting is far quicker than sorting
        present = np.bincount(codes) > 0
        distinct, laws = np.flatnonzero(present), (present.cumsum() - 1)[codes]
    return list(map(tuple, np.transpose(np.unravel_index(distinct, bounds)).tolist())), laws

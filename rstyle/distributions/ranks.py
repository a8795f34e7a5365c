"""What the two rank statistics share: d, p and q read from a table of a symmetric distribution."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.engine.coerce import Floats, Integers, Numbers, Result, as_flag, as_numbers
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

LARGEST_SAMPLE_DRAWN = 250_000.0
"""A draw takes a step for each observation, so larger samples give NA."""

_DENSITY, _PROBABILITY, _QUANTILE = range(3)
_LARGEST_KEPT = 4096  # many tables up to this length are remembered, and only a few longer ones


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
def _read(x: float, table: Floats, start: int, top: int, task: int, lower_tail: bool, log: bool) -> float:
    """One answer, from the masses or the lower tails at 0, ..., top, which begin at `table[start]`."""
    if task == _QUANTILE:
        return _quantile(x, table, start, top, lower_tail, log)
    if task == _DENSITY:
        return table[start + int(rint(x))] if is_count(x) and x < top + 0.5 else impossible(log)
    k = whole_at_most(x)
    if not 0.0 <= k < top:
        return below_support(lower_tail == (k < 0.0), log)
    return table[start + (int(k) if lower_tail else top - 1 - int(k))]


@kernel
def _read_all(
    out: Floats,
    xs: Floats,
    laws: Integers,
    table: Floats,
    starts: Integers,
    task: int,
    lower: bool,
    log: bool,
) -> bool:
    """Fill `out`, and say whether a NaN was made. `laws` is recycled, and picks a table for each x."""
    made_nan, turn = False, 0
    for i in range(len(out)):
        x, law = xs[i], laws[turn]
        turn = turn + 1 if turn + 1 < len(laws) else 0
        start, stop = starts[law], starts[law + 1]
        if x == x:
            x = _read(x, table, start, stop - start - 1, task, lower, log) if stop > start else nan
            made_nan |= x != x
        out[i] = x
    return made_nan


_reader = Routine(_read_all)
_ONLY_LAW = np.zeros(1, np.int64)


class RankLaw:
    """The exact distribution of a statistic that is symmetric on 0, ..., `top(*sizes)`.

    `counts(*sizes)` gives numbers in proportion to the masses up to the middle. `top` raises an error
    if the sample sizes are too large for that.
    """

    def __init__(self, names: Sequence[str], top: Callable[..., int], counts: Callable[..., Floats]) -> None:
        self._names, self._top = names, top
        self._counts = functools.lru_cache(4)(counts)
        self._short_table = functools.lru_cache(2048)(self._make_table)
        self._long_table = functools.lru_cache(4)(self._make_table)

    def density(self, x: Numbers, sizes: Sequence[Any], log: bool) -> Result:
        return self._run(_DENSITY, "x", x, sizes, True, as_flag(log, "log"))

    def probability(self, q: Numbers, sizes: Sequence[Any], lower_tail: bool, log_p: bool) -> Result:
        return self._run(
            _PROBABILITY, "q", q, sizes, as_flag(lower_tail, "lower_tail"), as_flag(log_p, "log_p")
        )

    def quantile(self, p: Numbers, sizes: Sequence[Any], lower_tail: bool, log_p: bool) -> Result:
        return self._run(_QUANTILE, "p", p, sizes, as_flag(lower_tail, "lower_tail"), as_flag(log_p, "log_p"))

    def _make_table(self, sizes: tuple[int, ...], cumulative: bool, log: bool) -> Floats:
        top, half = self._top(*sizes), self._counts(*sizes)
        masses = np.concatenate([half, half[: top + 1 - half.size][::-1]])
        total = masses.sum()
        counts = half.cumsum() if cumulative else masses
        values = shares = counts / total
        if log:
            values = np.log(counts) - math.log(total)
            np.log(shares, out=values, where=shares > 1e-300)
        if not cumulative:
            return values
        beyond = np.append(shares[: top - half.size][::-1], 0.0)[: top + 1 - half.size]
        return np.concatenate([values, np.log1p(-beyond) + 0.0 if log else 1.0 - beyond])

    def _table(self, sizes: Sequence[float], task: int, log: bool) -> Floats:
        """The table for one set of sample sizes. It is empty if they are not valid."""
        if not all(0.5 < size < math.inf for size in sizes):
            return np.empty(0)
        whole = tuple(map(round, sizes))
        make = self._short_table if self._top(*whole) < _LARGEST_KEPT else self._long_table
        return make(whole, task != _DENSITY, log)

    def _run(self, task: int, name: str, x: Any, sizes: Sequence[Any], lower_tail: bool, log: bool) -> Result:
        if NUMBER_TYPES.issuperset(map(type, sizes)) and (table := self._table(sizes, task, log)).size:
            if type(x) in NUMBER_TYPES and x == x:
                value = _read(float(x), table.data, 0, table.size - 1, task, lower_tail, log)
                if value == value:
                    return np.float64(value)
            xs, laws, starts, absent = as_numbers(x, name), _ONLY_LAW, np.array([0, table.size]), None
            shape, xs = xs.shape, xs.ravel("F")
        else:
            shape, (xs, *columns) = align(list(map(as_numbers, (x, *sizes), (name, *self._names))))
            length = math.prod(shape)
            if not length:
                return np.empty(shape)
            xs, *columns = (a if a.size == length else np.resize(a, length) for a in (xs, *columns))
            distinct, laws = _distinct_rows(columns)
            for row in distinct:  # refuse before any work is done
                self._top(*(round(size) if 0.5 < size < math.inf else 1 for size in row))
            tables = [self._table(row, task, log) for row in distinct]
            table, starts = np.concatenate(tables), np.cumsum([0, *map(len, tables)])
            for column in columns:
                if (absent := np.isnan(column)).any():
                    xs = np.where(absent & ~np.isnan(xs), column, xs)
        out = np.empty(xs.size)

        def read(start: int, stop: int) -> Any:
            some = laws if laws.size == 1 else laws[start:stop]
            return _reader.run(
                8 * out.size, out[start:stop], xs[start:stop], some, table, starts, task, lower_tail, log
            )

        if any(map_chunks(read, out.size, 1 << 16)):
            warn("NaNs produced")
        return like(out.reshape(shape, order="F"), x, *sizes) if shape else out[0]


def _distinct_rows(columns: Sequence[Floats]) -> tuple[list[list[float]], Integers]:
    """The distinct sets of rounded sample sizes, with 0 for one that is not valid, and each row's set."""
    codes, bounds = 0, []
    for column in columns:
        whole = np.rint(np.where((column > 0.0) & (column < math.inf), np.minimum(column, 2.0**30), 0.0))
        bounds.append(int(whole.max()) + 1)
        codes = codes * bounds[-1] + whole.astype(np.int64)
    if math.prod(bounds) > 1 << 22:
        distinct, laws = np.unique(codes, return_inverse=True)
    else:  # counting is far quicker than sorting
        present = np.bincount(codes) > 0
        distinct, laws = np.flatnonzero(present), (present.cumsum() - 1)[codes]
    return np.transpose(np.unravel_index(distinct, bounds)).tolist(), laws

"""Many quantiles of one discrete distribution, read from a table of its distribution function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.engine.formula import Formula
from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.threads import map_chunks
from rstyle.special.discrete_quantile import is_within_rounding
from rstyle.special.tails import is_interior
from rstyle.values.coerce import Floats, Integers

_FEWEST_READS_PER_ENTRY = 4


@kernel
def _read(
    out: Floats, ps: Floats, table: Floats, guide: Integers, grid: tuple[float, float, float, float]
) -> None:
    """Bisect the rising table, between the places that the guide gives for the cell that holds p."""
    first_count, direction, origin, cells_per_unit = grid
    for i in range(len(out)):
        target = direction * ps[i]
        cell = int((target - origin) * cells_per_unit)
        low, high = guide[cell], guide[cell + 1]
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if table[middle] < target else (low, middle)
        low -= is_within_rounding(target - table[low - 1], table[low] - target, ps[i])
        out[i] = first_count + max(low, 1)  # the first entry may lie outside the support


_reader = Routine(_read)


class DiscreteQuantile(Formula):
    """The quantile function of `probability`. A long call with one set of parameters uses a table.

    Its answers are those of the search in `special.discrete_quantile`, which looks at the same values.
    """

    def __init__(self, probability: Formula, kernel: Callable[..., float], **options: Any) -> None:
        super().__init__(kernel, bulk=self._from_table, **options)
        self._probability = probability

    def _from_table(self, ps: Floats, *rest: Any) -> Floats | None:
        *arrays, lower_tail, log_p = rest
        if any(array.size > 1 for array in arrays):
            return None
        parameters, ends = [array.item() for array in arrays], (float(ps.min()), float(ps.max()))
        if not (self._probability.valid(*parameters) and all(is_interior(p, log_p) for p in ends)):
            return None
        prepared = self.prepare(*parameters)
        least, greatest = sorted(self.kernel(p, *prepared, lower_tail, log_p) for p in ends)
        if greatest > 1e15 or (greatest - least) * _FEWEST_READS_PER_ENTRY > ps.size:
            return None
        direction = 1.0 if lower_tail else -1.0
        counts = np.arange(least - 1.0, greatest + 2.0)
        table = direction * self._probability.general(counts, *parameters, lower_tail, log_p)
        origin, end = sorted(direction * p for p in ends)
        is_sound = table[0] < origin and end <= table[-1] and (table[:-1] <= table[1:]).all()
        if not is_sound or end - origin < 1e-290:
            return None
        # A guide table (Chen and Asau 1974): how many entries lie in the cells before each one.
        cells = min(32 * table.size, 1 << 16)
        grid = (least - 1.0, direction, origin, cells / (end - origin))
        places = (np.clip(table, origin, end) - origin) * grid[3]
        places[table < origin] = -1.0
        guide = np.searchsorted(places, np.arange(cells + 2.0)).clip(max=table.size - 1)
        out = np.empty(ps.size)
        map_chunks(
            lambda a, b: _reader.run(8 * out.size, out[a:b], ps[a:b], table, guide, grid), out.size, 1 << 16
        )
        return out

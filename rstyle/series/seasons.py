"""A series by its seasons: totals for longer periods, and the split into trend, season and the rest."""

from typing import Any

import numpy as np

from rstyle.iteration.apply_family import each
from rstyle.iteration.simplify import pooled
from rstyle.series.filters import filter_
from rstyle.series.times import TOLERANCE, timed, timing
from rstyle.summaries.moments import mean
from rstyle.values.attributes import classed, dimnames_of
from rstyle.values.coerce import as_choice, as_number, as_numbers
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.shaping import shaped, with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector


@method("aggregate", "ts")
def _by_period(x: Vector, nfrequency: Any, ndeltat: Any, summarise: Any) -> Vector:
    """Periods are counted from the first observation, and an incomplete last one is left out."""
    first, _, per_unit = timing(x)
    per_period = (
        per_unit * as_number(1 if ndeltat is None else ndeltat, "ndeltat")
        if nfrequency is None
        else per_unit / max(as_number(nfrequency, "nfrequency"), TOLERANCE)
    )
    if not 1 - TOLERANCE < per_period <= len(x) or abs(per_period - (size := round(per_period))) > TOLERANCE:
        raise ValueError(f"cannot gather {len(x)} observations into periods of {per_period:g}")
    count = len(x) // size
    periods = np.asarray(x)[: count * size].T.reshape(-1, size)
    parts = [new_vector(period.copy(), x._type) for period in periods]
    results = pooled(each(parts, summarise, (), {}))
    if results.size != len(parts):
        raise ValueError("'FUN' must give one value for each period")
    results = shaped(results, (count, *x.shape[1:]))
    return timed(with_dimnames(results, dimnames_of(x)) if x.ndim > 1 else results, first, per_unit / size)


@pure
def decompose(x: Any, type: str = "additive", filter: Any = None) -> RList:
    """Split a series into its `trend`, a `seasonal` part that repeats `figure`, and what is `random`.

    They add up to the series, or with `type="multiplicative"` multiply. The trend is the moving average over
    one unit of time, or that with the weights in `filter`.

    >>> print_(decompose(ts(c(1, 5, 3, 7, 5, 9), frequency=2)).figure)
    [1] -1.5  1.5
    """
    type, values = as_choice(type, "type", ("additive", "multiplicative")), as_numbers(x, "x")
    first, _, per_unit = timing(x)
    if values.ndim > 1 or (period := round(per_unit)) != per_unit or not 2 <= period <= len(values) / 2:
        raise ValueError("'x' must be one series, of a whole frequency above 1, with at least 2 periods")
    if filter is None:  # an even period has no middle, so both ends count half
        filter = (np.ones(period) if period % 2 else np.convolve(np.ones(period), [0.5, 0.5])) / period
    trend, without = filter_(x, filter), np.subtract if type == "additive" else np.divide
    with np.errstate(all="ignore"):
        level = without(values, np.asarray(trend))
        figure = np.array([mean(level[season::period], na_rm=True) for season in range(period)])
        figure = without(figure, mean(figure))
        seasonal = np.resize(figure, len(values))
        rest = without(without(values, seasonal), np.asarray(trend))
    seasonal, rest = (timed(new_vector(part), first, per_unit) for part in (seasonal, rest))
    fields = [x.copy(), seasonal, trend, rest, new_vector(figure), type]
    return classed(RList(fields, ["x", "seasonal", "trend", "random", "figure", "type"]), "decomposed.ts")

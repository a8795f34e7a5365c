"""Time series: vectors and matrices whose rows are observed at equal steps of time."""

from rstyle.series.filters import embed, filter_
from rstyle.series.methods import ts_intersect, ts_union
from rstyle.series.seasons import decompose
from rstyle.series.simulation import arima_sim
from rstyle.series.times import (
    as_ts,
    cycle,
    deltat,
    end,
    frequency,
    is_ts,
    lag,
    start,
    time_,
    ts,
    tsp,
    window,
)

__all__ = [
    "arima_sim", "as_ts", "cycle", "decompose", "deltat", "embed", "end", "filter_", "frequency", "is_ts",
    "lag", "start", "time_", "ts", "ts_intersect", "ts_union", "tsp", "window",
]  # fmt: skip

"""Simulated ARIMA series."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.distributions import rnorm
from rstyle.series.filters import filter_
from rstyle.series.times import ts
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Floats, as_count, as_vector
from rstyle.values.rlist import RList
from rstyle.values.vector import new_vector


def _model(model: Any) -> tuple[Floats, int, Floats]:
    """The autoregressive weights, the number of differences, and the moving average's weights."""
    if not isinstance(model := as_value(model), RList):
        raise TypeError("'model' must be a list, such as list_(ar=0.7)")
    parts = dict(zip(names_of(model) or (), model, strict=False))
    ar, ma, order = (
        np.array(() if parts.get(name) is None else as_vector(parts[name], name), float)
        for name in ("ar", "ma", "order")
    )
    if order.size and (order.size != 3 or (order[0], order[2]) != (ar.size, ma.size)):
        raise ValueError("'order' must be the length of 'ar', the number of differences and that of 'ma'")
    if not np.isfinite([*ar, *ma]).all():
        raise ValueError("'ar' and 'ma' must be finite")
    return ar, as_count(order[1], "order") if order.size else 0, ma


def _fading_time(ar: Floats) -> int:
    """The steps in which an autoregression keeps at most exp(-6) of its start."""
    slowest = max(np.abs(np.roots([1, *-ar])), default=0)
    if slowest > 1 - 1e-12:  # a unit root, however it was rounded
        raise ValueError("'ar' part of model is not stationary")
    return math.ceil(-6 / math.log(slowest)) if slowest else 0


def arima_sim(
    model: Any,
    n: int,
    rand_gen: Callable[..., Any] = rnorm,
    innov: Any = None,
    n_start: int | None = None,
    start_innov: Any = None,
    **more: Any,
) -> Any:
    """A series of `n` values from a `model` with any of `ar`, `ma` and `order`, and one more per difference.

    The innovations are `innov`, or else drawn by `rand_gen`, which gets the `more` arguments, such as `sd`.
    Before them come `n_start` that are dropped: by default, enough for the series to forget its start.

    >>> print_(as_vector(arima_sim(list_(ar=0.5), 3, innov=c(8, 0, 1), n_start=1, start_innov=0)))
    [1] 8 4 3
    """
    (ar, differences, ma), count = _model(model), as_count(n, "n")
    least, fading = ar.size + ma.size, _fading_time(ar)
    dropped = least + fading if n_start is None else as_count(n_start, "n_start")
    if not count or dropped < least:
        raise ValueError("'n' must be positive, and 'n_start' at least the length of 'ar' and 'ma' together")

    def innovations(given: Any, size: int, name: str) -> Floats:
        values = np.array(as_vector(rand_gen(size, **more) if given is None else given, name), float)
        if values.size < size:
            raise ValueError(f"'{name}' is too short: {size} values are needed")
        return values[:size]

    x = np.concatenate([innovations(start_innov, dropped, "start_innov"), innovations(innov, count, "innov")])
    if ma.size:
        x = np.array(filter_(x, [1, *ma], sides=1))
        x[: ma.size] = 0
    x = np.asarray(filter_(x, ar, "recursive") if ar.size else x)[dropped:]
    for _ in range(differences):
        x = np.cumsum([0, *x])
    return ts(new_vector(x), start=1 if dropped else 1 - differences)  # as in R

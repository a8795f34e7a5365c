"""Moving averages and autoregressions."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.series.times import timed, timing
from rstyle.values.atoms import as_array, as_value
from rstyle.values.coerce import NA, Floats, as_choice, as_count, as_flag, as_numbers, as_vector
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector

_MOST_IN_ORDER = 20_000
"""Up to so many products are added in R's order, so that a tie such as 2.9296875 prints as in R."""


@kernel
def _add_earlier(values: Any, weights: Any) -> None:
    """From the first value that has enough before it, add those, weighted."""
    for at in range(len(weights), len(values)):
        total = values[at]
        for back in range(len(weights)):
            total += weights[back] * values[at - 1 - back]
        values[at] = total


_ADD_EARLIER = Routine(_add_earlier)


def _recursive(column: Floats, weights: Floats, before: Floats) -> Floats:
    values = np.concatenate([before[::-1], column])
    _ADD_EARLIER.run(values.size * weights.size, values, weights)
    return values[weights.size :]


def _convolved(column: Floats, weights: Floats, ahead: int, circular: bool) -> Floats:
    room = weights.size - 1 - ahead, ahead
    padded = np.pad(column, room, "wrap") if circular else np.pad(column, room, constant_values=NA)
    if column.size * weights.size > _MOST_IN_ORDER:
        return np.convolve(padded, weights, "valid")
    windows = np.lib.stride_tricks.sliding_window_view(padded, weights.size)
    return (windows[:, ::-1] * weights).cumsum(1)[:, -1]


@pure
def filter_(
    x: Any, filter: Any, method: str = "convolution", sides: int = 2, circular: bool = False, init: Any = None
) -> Any:
    """Weighted moving sums, or with `method="recursive"` each value plus the weighted results before it.

    The weights in `filter` go back in time. A convolution is centred if `sides` is 2, and wraps around the
    ends if `circular`. `init` has the results before the start of a recursion, the latest first.

    >>> print_(as_vector(filter_(c(1, 2, 6, 7), rep(1 / 3, 3))))
    [1] NA  3  5 NA
    """
    if isinstance(as_value(x), RList) or callable(x):
        raise TypeError(
            "'x' must be a series, vector or matrix. To choose rows of a data frame, use subset()"
        )
    values, weights = np.atleast_1d(as_numbers(x, "x")), np.array(as_vector(filter, "filter"))
    if not values.size or values.ndim > 2 or not weights.size or np.isnan(weights).any():
        raise ValueError("'x' and 'filter' must not be empty, and 'filter' must have no missing values")
    columns = values.reshape(len(values), -1).T
    if as_choice(method, "method", ["convolution", "recursive"]) == "recursive":
        starts = np.zeros(weights.size) if init is None else np.atleast_1d(as_numbers(init, "init"))
        if len(starts) != weights.size or starts.size not in (weights.size, weights.size * len(columns)):
            raise ValueError("'init' must be as long as 'filter', with one column or one for each series")
        starts = np.broadcast_to(starts.reshape(weights.size, -1).T, (len(columns), weights.size))
        results = [
            _recursive(column, weights, before) for column, before in zip(columns, starts, strict=True)
        ]
    elif sides not in (1, 2) or weights.size > len(values):
        raise ValueError("'sides' must be 1 or 2, and 'filter' no longer than the series")
    else:
        ahead, wraps = weights.size // 2 * (sides == 2), as_flag(circular, "circular")
        results = [_convolved(column, weights, int(ahead), wraps) for column in columns]
    result = np.column_stack(results).reshape(values.shape)
    return timed(new_vector(np.where(np.isnan(result), NA, result)), *timing(x)[::2])


@pure
def embed(x: Any, dimension: int = 1) -> Any:
    """A matrix of each value and the `dimension - 1` before it, as an autoregression needs them.

    >>> embed(c(5, 7, 6), 2)
         [,1] [,2]
    [1,]    7    5
    [2,]    6    7
    """
    values = as_array(x)
    if values.ndim > 2 or not 0 < (count := as_count(dimension, "dimension")) <= len(values):
        raise ValueError("'x' must be a vector or matrix, and 'dimension' from 1 to its number of rows")
    columns = np.asarray(values).reshape(len(values), -1)
    lags = [columns[count - 1 - back : len(columns) - back] for back in range(count)]
    return new_vector(np.hstack(lags), values._type)

"""Making a time series, and asking for and changing its times.

A series is a Vector of class "ts". Its attribute "tsp" holds the first time, the last, and the frequency: the
number of observations in a unit of time. A time is a number, or a unit and a period in it: c(1990, 3).
"""

import math
from typing import Any

import numpy as np

from rstyle.frames.stacking import data_matrix
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_array, as_value, factor_numbers, join
from rstyle.values.attributes import attributes_of, dimnames_of, labels_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits, own_method
from rstyle.values.shaping import gaps, roomy
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector, new_vector

TOLERANCE = 1e-5
"""Times that differ by less than this part of a step are the same."""


def timing(x: Any) -> tuple[float, float, float]:
    """The first time, the last and the frequency. Any other vector or matrix is timed 1, 2, 3."""
    if own := own_method("timing", x):
        return own(x)  # type: ignore[no-any-return]
    if (stated := attributes_of(x).get("tsp")) is None:
        return 1.0, float(len(as_array(x))), 1.0
    first, last, per_unit = np.asarray(stated, float).tolist()
    return first, last, per_unit


def times_of(x: Any) -> Floats:
    first, last, per_unit = timing(x)
    return np.linspace(first, last, round((last - first) * per_unit) + 1)


def timed(values: Vector, first: float, per_unit: float) -> Vector:
    """The elements and their labels as a series. They are not copied."""
    classes = ("mts", "ts", "matrix", "array") if values.ndim == 2 and values.shape[1] > 1 else ("ts",)
    span = new_vector(np.array([first, first + (len(values) - 1) / per_unit, per_unit], float))
    return new_vector(np.asarray(values), values._type, labels_of(values) | {"tsp": span, "class": classes})


def rows_at(x: Vector, positions: Any) -> Vector:
    """A copy of those rows, with NA for any beyond the ends, and with no labels but the columns'."""
    inside = (positions >= 0) & (positions < len(x))
    if inside.all():
        picked = new_vector(np.asarray(x)[positions], x._type)
    else:
        pool, places = join([x, gaps(1, x)]), np.arange(x.size).reshape(x.shape, order="F")
        places = places[np.where(inside, positions, 0)]
        places[~inside] = x.size
        picked = new_vector(np.asarray(pool)[places], pool._type)
    columns = dimnames_of(x)[1] if x.ndim == 2 else None
    return set_attributes(picked, {"dimnames": (None, columns) if columns else None})


def _moment(value: Any, per_unit: float, name: str) -> float:
    parts = as_vector(value, name).tolist()
    if len(parts) not in (1, 2) or not all(map(math.isfinite, parts)):
        raise ValueError(f"'{name}' must be a time, or a unit and a period such as c(1990, 3)")
    return float(parts[0] if len(parts) == 1 else parts[0] + (parts[1] - 1) / per_unit)


def _frequency(frequency: Any, deltat: Any) -> float:
    given = as_number(deltat, "deltat") if frequency is None else as_number(frequency, "frequency")
    if not 0 < given < math.inf:
        raise ValueError("'frequency' and 'deltat' must be positive")
    per_unit = 1 / given if frequency is None else given
    return (
        float(round(per_unit)) if per_unit > 1 and abs(per_unit - round(per_unit)) < TOLERANCE else per_unit
    )


@pure
def ts(
    data: Any = NA,
    start: Any = None,
    end: Any = None,
    frequency: float | None = None,
    deltat: float = 1,
    *,
    names: Any = None,
) -> Any:
    """A time series of a vector, or of each column of a matrix, which `names` label.

    It starts at 1, unless `start` or `end` says otherwise. With both, the data are recycled or cut to fit.

    >>> ts(c(5, 7, 6), start=c(2020, 2), frequency=4)
         Qtr2 Qtr3 Qtr4
    2020    5    7    6
    """
    value = as_value(data, "data")
    values = roomy(as_array(data_matrix(value) if isinstance(value, DataFrame) else factor_numbers(value)))
    if not values.size or values.ndim > 2:
        raise ValueError("'data' must be a vector or matrix with one or more observations")
    per_unit, count = _frequency(frequency, deltat), len(values)
    first = 1.0 if start is None else _moment(start, per_unit, "start")
    if end is not None and start is None:
        first = _moment(end, per_unit, "end") - (count - 1) / per_unit
    elif end is not None:
        steps = (_moment(end, per_unit, "end") - first) * per_unit
        if steps < -TOLERANCE or abs(steps - round(steps)) > TOLERANCE * max(per_unit, 1):
            raise ValueError("'end' must be a whole number of steps after 'start'")
        count = round(steps) + 1
    series = rows_at(values, np.arange(count) % len(values))
    if series.ndim == 2:
        own = dimnames_of(values)[1] or [f"Series {at + 1}" for at in range(series.shape[1])]
        series.dimnames = None, own if names is None else words_of(names)
    elif count == len(values):
        set_attributes(series, labels_of(values))
    return timed(series, first, per_unit)


@pure
def as_ts(x: Any) -> Any:
    """A series as it is, and anything else as one that is timed 1, 2, 3.

    >>> print_(tsp(as_ts(c(5, 7))))
    [1] 1 2 1
    """
    return x.copy() if inherits(x, "ts") else ts(x)


@predicate
def is_ts(x: Any) -> bool:
    """Whether it is a time series.

    >>> is_ts(ts(c(5, 7)))
    True
    """
    return inherits(x, "ts")


@pure
def tsp(x: Any) -> Any:
    """A series' first time, last time and frequency, or None for any other value.

    >>> print_(tsp(ts(c(5, 7), 2020, frequency=4)))
    [1] 2020.00 2020.25    4.00
    """
    return Vector(timing(x)) if "tsp" in attributes_of(x) else None


@traits("number")
def frequency(x: Any) -> Any:
    """The number of observations in a unit of time.

    >>> print_(frequency(ts(c(5, 7), frequency=12)))
    [1] 12
    """
    return np.float64(timing(x)[2])


@traits("number")
def deltat(x: Any) -> Any:
    """The time from one observation to the next.

    >>> print_(deltat(ts(c(5, 7), frequency=4)))
    [1] 0.25
    """
    return np.float64(1 / timing(x)[2])


def unit_and_period(moment: float, per_unit: float) -> list[float]:
    """The time as a unit and a period from 1, or as it is if it falls between periods."""
    steps = moment * per_unit
    if abs(steps - round(steps)) >= TOLERANCE or abs(per_unit - round(per_unit)) >= TOLERANCE:
        return [moment]
    unit, period = divmod(round(steps), round(per_unit))
    return [float(unit), period + 1.0]


def _dated(x: Any, moment: float, per_unit: float) -> Vector:
    """What keeps its own times, as a Markov chain does, has no periods."""
    return Vector([moment] if own_method("timing", x) else unit_and_period(moment, per_unit))


@pure
def start(x: Any) -> Any:
    """The time of the first observation, as a unit and a period where it is one.

    >>> print_(start(ts(c(5, 7), 2020.25, frequency=4)))
    [1] 2020    2
    """
    return _dated(x, *timing(x)[::2])


@pure
def end(x: Any) -> Any:
    """The time of the last observation, as a unit and a period where it is one.

    >>> print_(end(ts(c(5, 7), 2020.25, frequency=4)))
    [1] 2020    3
    """
    return _dated(x, *timing(x)[1:])


@pure
def time_(x: Any, offset: float = 0) -> Any:
    """The time of each observation, `offset` steps later.

    >>> time_(ts(c(5, 7), 2020, frequency=4))
            Qtr1    Qtr2
    2020 2020.00 2020.25
    """
    first, _, per_unit = timing(x)
    return timed(new_vector(times_of(x) + as_number(offset, "offset") / per_unit), first, per_unit)


@pure
def cycle(x: Any) -> Any:
    """Each observation's period within its unit of time, such as its month.

    >>> print_(as_vector(cycle(ts(c(5, 7, 6), c(2020, 11), frequency=12))))
    [1] 11 12  1
    """
    first, _, per_unit = timing(x)
    steps = np.arange(len(as_array(x))) + round(first % 1 * per_unit)
    return timed(new_vector(steps % per_unit + 1), first, per_unit)


@pure
def lag(x: Any, k: int = 1) -> Any:
    """The same observations, timed `k` steps earlier. `lag(x, -1)` pairs each time with the value before.

    >>> print_(start(lag(ts(c(5, 7), 2020), -1)))
    [1] 2021    1
    """
    if not math.isfinite(steps := as_number(k, "k")):
        raise ValueError("'k' must be a whole number")
    if steps != round(steps):
        warn("'k' is not an integer")
    first, _, per_unit = timing(x)
    series = timed(as_array(x).copy(), first - round(steps) / per_unit, per_unit)
    return series if inherits(x, "ts") else set_attributes(series, {"class": None})


@pure
def window(
    x: Any,
    start: Any = None,
    end: Any = None,
    frequency: float | None = None,
    deltat: float | None = None,
    extend: bool = False,
    *,
    thin: float | None = None,
) -> Any:
    """The part of a series from `start` to `end`, at a lower `frequency` if one is given.

    With `extend`, times beyond the series are NA. Of coda's chains, every `thin`th iteration is kept.

    >>> window(ts(seq(1, 8), 2020, frequency=4), c(2020, 4), c(2021, 1))
         Qtr1 Qtr2 Qtr3 Qtr4
    2020                   4
    2021    5
    """
    if own := own_method("window", x):
        if deltat is not None or extend:
            raise TypeError("a chain's window takes only 'start', 'end' and 'thin'")
        return own(x, start, end, frequency if thin is None else thin)  # a chain's `thin` comes fourth
    if thin is not None:
        raise TypeError("'thin' is for coda's chains: use 'deltat' for a series")
    values, (first, _, per_unit), stride = as_array(x), timing(x), 1
    if frequency is not None or deltat is not None:
        ratio = per_unit / _frequency(frequency, deltat)
        if round(ratio) and abs(ratio - round(ratio)) < TOLERANCE:
            stride = round(ratio)
        else:
            warn("'frequency' not changed")
    low = 0.0 if start is None else (_moment(start, per_unit, "start") - first) * per_unit
    high = len(values) - 1.0 if end is None else (_moment(end, per_unit, "end") - first) * per_unit
    slack = TOLERANCE * max(per_unit, 1)
    if not as_flag(extend, "extend"):
        for name, is_beyond in (("start", low < -slack), ("end", high > len(values) - 1 + slack)):
            if is_beyond:
                warn(f"'{name}' value not changed")
        low, high = max(low, 0), min(high, len(values) - 1)
    positions = np.arange(math.ceil(low - slack), math.floor(high + slack) + 1, stride)
    if not positions.size:
        raise ValueError("'start' cannot be after 'end'")
    series = timed(rows_at(values, positions), first + positions[0] / per_unit, per_unit / stride)
    return series if inherits(x, "ts") else set_attributes(series, {"class": None})

"""Differences between times, in their units."""

from typing import Any

import numpy as np

from rstyle.dates.conversion import as_Date, as_POSIXct, is_instant, labelled_as, strptime
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import attributes_of, labels_of, set_attributes
from rstyle.values.coerce import as_choice, as_vector
from rstyle.values.generics import inherits
from rstyle.values.times import SECONDS_IN, durations_from, durations_of
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector


def bare(x: Vector) -> Vector:
    """The numbers under their labels, without the class. Never write to them."""
    return new_vector(np.asarray(x), None, labels_of(x))


@traits("object")
def difftime(time1: Any, time2: Any, tz: str | None = None, units: str = "auto") -> Vector:
    """The time from `time2` to `time1`, in "secs", "mins", "hours", "days" or "weeks".

    By default the units are the largest, up to days, that fit. `tz` is the zone of times given as strings.

    >>> difftime(as_Date("2021-06-01"), as_Date("2021-05-11"), units="weeks")
    Time difference of 3 weeks
    """
    units = as_choice(units, "units", ["auto", *SECONDS_IN])
    seconds = bare(as_POSIXct(time1, tz)) - bare(as_POSIXct(time2, tz))
    return labelled_as(durations_of(np.asarray(seconds), units), seconds)


@traits("object")
def as_difftime(tim: Any, format: Any = "%X", units: str = "auto", tz: str = "UTC") -> Vector:
    """Durations from numbers of `units`, or from strings such as "0:03:20".

    >>> as_difftime("1:30:00")
    Time difference of 1.5 hours
    """
    value, units = as_value(tim, "tim"), as_choice(units, "units", ["auto", *SECONDS_IN])
    if inherits(value, "difftime"):
        return value.copy()  # type: ignore[no-any-return]
    if mode_of(value) == "character":
        return difftime(strptime(value, format, tz), strptime("0:0:0", "%X", tz), units=units)
    if units == "auto" or is_instant(value):
        raise ValueError("'tim' must hold strings, or numbers whose 'units' are given")
    return labelled_as(durations_from(as_vector(value, "tim"), units), value)


@pure
def units(x: Any) -> str:
    """The units of durations.

    >>> units(as_Date("2021-06-01") - as_Date("2021-05-11"))
    'days'
    """
    if not inherits(value := as_value(x), "difftime"):
        raise TypeError("only a difference of times has units")
    return str(np.ravel(attributes_of(value)["units"])[0])


@pure
def set_units(x: Any, value: str) -> Vector:
    """R's `units(x) <- value`: the same durations in other units.

    >>> set_units(as_difftime(90, units="mins"), "hours")
    Time difference of 1.5 hours
    """
    x, value = as_value(x), as_choice(value, "units", list(SECONDS_IN))
    counts = np.asarray(x) * (SECONDS_IN[units(x)] / SECONDS_IN[value])
    return labelled_as(durations_from(counts, value), x)


@pure
def julian(x: Any, origin: Any = "1970-01-01") -> Vector:
    """The days since the origin: numbers for dates, and durations for times.

    >>> c(julian(as_Date("1970-02-01")))
    [1] 31
    """
    if inherits(value := as_value(x), "Date"):
        return set_attributes(bare(value) - bare(as_Date(origin)), {"origin": as_Date(origin)})  # type: ignore[no-any-return]
    start = as_POSIXct(origin, None if is_instant(as_value(origin)) else "GMT")
    return set_attributes(difftime(value, start, units="days"), {"origin": start})

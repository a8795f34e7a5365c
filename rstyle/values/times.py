"""How dates, times and durations are held, and the way from Python's to them.

Each is a Vector of doubles with a class: a "Date" counts days from 1970, a "POSIXct" counts seconds from then
and names the zone to show them in, and a "difftime" counts its units. `rstyle.dates` has their methods.
"""

import datetime
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.values.coerce import NA, Array
from rstyle.values.generics import classes_of
from rstyle.values.vector import Vector, new_vector

TIME_CLASSES = ("Date", "POSIXt", "difftime")
PYTHON_TIMES = (datetime.date, datetime.timedelta, np.datetime64, np.timedelta64)
DAY = 86400
SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3600, "days": DAY, "weeks": 7 * DAY}


def _doubles(numbers: Any, attributes: dict[str, Any]) -> Vector:
    return new_vector(np.array(numbers, np.float64, ndmin=1), None, attributes)


def dates_from(days: Any) -> Vector:
    return _doubles(days, {"class": ("Date",)})


def times_from(seconds: Any, zone: str = "") -> Vector:
    """The zone "" is the computer's own."""
    return _doubles(seconds, {"class": ("POSIXct", "POSIXt")} | ({"tzone": zone} if zone else {}))


def durations_from(counts: Any, units: str) -> Vector:
    return _doubles(counts, {"class": ("difftime",), "units": units})


def durations_of(seconds: Array, units: str = "auto") -> Vector:
    """Seconds in those units, or else in the largest, up to days, of which each has at least one."""
    if units == "auto":
        sizes = np.abs(seconds[np.isfinite(seconds)])
        least = sizes.min() if sizes.size else 0
        units = next((name for name in ("days", "hours", "mins") if least >= SECONDS_IN[name]), "secs")
    return durations_from(seconds / SECONDS_IN[units], units)


def holds_times(x: object) -> bool:
    """Whether the value holds dates, times or durations."""
    return any(map(TIME_CLASSES.__contains__, classes_of(x)))


def is_foreign_time(x: Any) -> bool:
    """Whether the input is, or holds, dates, times or durations of Python, NumPy, pandas or polars."""
    dtype: Any = getattr(x, "dtype", None)
    if type(x) is Vector:
        return False
    if hasattr(dtype, "is_temporal"):
        return bool(dtype.is_temporal())
    if isinstance(x, list | tuple) or getattr(dtype, "kind", None) == "O":
        items = x if dtype is None else np.ravel(x)
        return isinstance(next((item for item in items if not _is_gap(item)), None), PYTHON_TIMES)
    return isinstance(x, PYTHON_TIMES) or getattr(dtype, "kind", None) in ("M", "m")


def _is_gap(item: Any) -> bool:
    return item is None or (isinstance(item, float) and item != item) or type(item).__name__ == "NaTType"


def from_foreign_time(x: Any) -> Vector:
    """Python's `datetime` without a zone is in local time. NumPy's, pandas' and polars' are then in UTC."""
    dtype = getattr(x, "dtype", None)
    if dtype is None or getattr(dtype, "kind", None) == "O":
        return _from_items(
            x if isinstance(x, list | tuple) else [x] if dtype is None else np.ravel(x).tolist()
        )
    if hasattr(dtype, "pyarrow_dtype"):  # NumPy does not know Arrow's types
        return _from_items([None if gap else item for item, gap in zip(x, x.isna(), strict=True)])
    zone = getattr(dtype, "tz", None) or getattr(dtype, "time_zone", None)
    array = np.atleast_1d(np.asarray(x, dtype.base if hasattr(dtype, "tz") else None))
    if array.dtype.kind not in "Mm":
        raise TypeError(f"{dtype} is not a date, a date with a time, or a duration")
    if array.dtype.kind == "m":
        return durations_of(np.where(np.isnat(array), NA, array / np.timedelta64(1, "s")))
    is_date = np.datetime_data(array.dtype)[0] in ("Y", "M", "W", "D")
    counts = (array - np.datetime64(0, "D")) / np.timedelta64(1, "D" if is_date else "s")
    counts = np.where(np.isnat(array), NA, counts)
    return dates_from(counts) if is_date else times_from(counts, _zone_name(zone))


def _zone_name(zone: Any) -> str:
    """A bare offset has no name, so its times are shown in UTC."""
    return zone if isinstance(zone, str) else getattr(zone, "key", None) or getattr(zone, "zone", "UTC")


def _from_items(items: Sequence[Any]) -> Vector:
    present = [item for item in items if not _is_gap(item)]

    def counted(count: Any) -> Array:
        return np.array([NA if _is_gap(item) else count(item) for item in items])

    if present and all(isinstance(item, np.datetime64 | np.timedelta64) for item in present):
        return from_foreign_time(
            np.array([None if _is_gap(item) else item for item in items], np.array(present).dtype)
        )
    if all(isinstance(item, datetime.datetime) for item in present):
        is_local = bool(present) and type(present[0]) is datetime.datetime and not present[0].tzinfo
        zone = "" if is_local or not present else _zone_name(present[0].tzinfo)
        return times_from(counted(lambda item: item.timestamp()), zone)
    if all(isinstance(item, datetime.timedelta) for item in present):
        return durations_of(counted(lambda item: item.total_seconds()))
    if all(type(item) is datetime.date for item in present):
        return dates_from(counted(lambda item: (item - datetime.date(1970, 1, 1)).days))
    raise TypeError("dates, times, durations and other values cannot be mixed in one vector")

"""Making dates and times: from text, from numbers, from each other, and from the clock."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.dates.clock import Reading, first_days, instants, rules_at, seconds_of, wall_times, zone_of
from rstyle.dates.codes import read
from rstyle.printing.words import as_string, texts_of, words_of
from rstyle.strings.pieces import recycled
from rstyle.values.atoms import as_array, missing, mode_of
from rstyle.values.attributes import attributes_of, labels_of, set_attributes
from rstyle.values.coerce import NA, Floats, Numbers, as_flag, as_vector
from rstyle.values.generics import inherits, method
from rstyle.values.recycle import recycle
from rstyle.values.rlist import RList
from rstyle.values.shaping import flat, scalar_if, strings_from
from rstyle.values.times import DAY, dates_from, times_from
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.conversion import as_numeric

_DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
_TIME_FORMATS = tuple(f"{date}{clock}" for clock in (" %H:%M:%OS", " %H:%M", "") for date in _DATE_FORMATS)
_ISO_FORMATS = ("%Y-%m-%dT%H:%M:%OS%z", "%Y-%m-%dT%H:%M:%OS", "%Y-%m-%dT%H:%M")


def is_instant(x: object) -> bool:
    """Whether the value holds dates or times."""
    return inherits(x, "Date") or inherits(x, "POSIXt")


def labelled_as(result: Vector, source: Any) -> Vector:
    """A result that the caller owns, under the source's names if it has an element for each."""
    return set_attributes(result, labels_of(source)) if result.shape == source.shape else result


def _zone(tz: object) -> str:
    zone = as_string(tz, "tz")
    rules_at(np.empty(0), zone)  # which refuses an unknown zone at once
    return zone


def _read_by(x: Any, format: object, zone: str) -> Floats:
    texts, formats = texts_of(x), texts_of(format)
    if not formats:
        raise ValueError("'format' must not be empty")
    if len(formats) == 1 and formats[0]:
        return read(texts, formats[0], zone)
    return np.array([read([text], each, zone)[0] if each else NA for text, each in recycled(texts, formats)])


def _read_by_first_fit(
    x: Any, formats: Sequence[str], zone: str, judges: int | None, optional: object
) -> Floats:
    """By the first format that fits the first few strings, or with no number of `judges` all of them."""
    texts = texts_of(x)
    sample = [position for position, text in enumerate(texts) if text][:judges]
    for format in formats:
        if not np.isnan(read([texts[position] for position in sample[:1]], format, zone)).any():
            seconds = read(texts, format, zone)
            if not np.isnan(seconds[sample]).any():
                return seconds
    if as_flag(optional, "optional"):
        return np.full(len(texts), NA)
    raise ValueError(
        f"character string is not in a standard unambiguous format: give the 'format' of {texts[sample[0]]!r}"
    )


def _convertible(x: Any, target: str) -> Vector:
    value = flat(as_array(x))
    mode = mode_of(value)
    if inherits(value, "difftime") or mode == "complex" or (mode == "logical" and not missing(value).all()):
        raise TypeError(f"'x' must hold strings, numbers, dates or times to become a {target}")
    return value  # type: ignore[no-any-return]


@traits("object")
def as_Date(
    x: Any,
    format: Any = None,
    tryFormats: Any = _DATE_FORMATS,
    optional: bool = False,
    *,
    origin: Any = None,
    tz: str = "UTC",
) -> Vector:
    """Dates from strings in a `format`, from days since an `origin` (1970), or from times as seen in `tz`.

    With no format, the first of `tryFormats` that fits the first string is used.

    >>> as_Date("27/02/2020", "%d/%m/%Y") + c(0, 3)
    [1] "2020-02-27" "2020-03-01"
    """
    value = _convertible(x, "date")
    if mode_of(value) == "character" and format is not None:
        days = _read_by(value, format, "UTC") // DAY
    elif mode_of(value) == "character":
        days = _read_by_first_fit(value, words_of(tryFormats), "UTC", 1, optional) // DAY
    elif inherits(value, "POSIXt"):  # R's second argument is here the zone, and for numbers the origin
        at = Reading(value, None if inherits(value, "POSIXlt") else _zone(tz if format is None else format))
        days = at.where_known(at.days)
    else:
        origin = format if origin is None else origin
        days = np.asarray(value) + (
            0 if origin is None or inherits(value, "Date") else np.asarray(as_Date(origin))
        )
    return labelled_as(dates_from(days), value)


@traits("object")
def as_POSIXct(
    x: Any,
    tz: str | None = None,
    format: Any = None,
    tryFormats: Any = None,
    optional: bool = False,
    *,
    origin: Any = None,
) -> Vector:
    """Times from strings in a `format`, from seconds since an `origin` (1970), or from dates.

    `tz` is a zone such as "Asia/Tokyo". By default it is the computer's, and for dates UTC.

    >>> as_POSIXct("2021-06-01 09:30", tz="Asia/Tokyo") + 3600
    [1] "2021-06-01 10:30:00 JST"
    """
    value = _convertible(x, "time")
    zone = zone_of(value) if tz is None else _zone(tz)
    if mode_of(value) == "character" and format is not None:
        seconds = _read_by(value, format, zone)
    elif mode_of(value) == "character":
        formats = [*_ISO_FORMATS, *_TIME_FORMATS] if tryFormats is None else words_of(tryFormats)
        seconds = _read_by_first_fit(value, formats, zone, None, optional)
    elif inherits(value, "POSIXlt") and zone != zone_of(value):  # its clock is kept, and not its instant
        at = Reading(value)
        seconds = instants(at.where_known(at.wall), zone)
    else:
        seconds = seconds_of(value) + (
            0 if origin is None or is_instant(value) else seconds_of(as_POSIXct(origin, "UTC"))
        )
    return labelled_as(set_attributes(times_from(seconds), {"tzone": zone}), value)


def with_parts(times: Vector) -> Vector:
    """Times that the caller owns as R's "POSIXlt", which also has the calendar's and the clock's parts."""
    at = Reading(times)
    counts = {
        "minute": at.minute,
        "hour": at.hour,
        "mday": at.day,
        "mon": at.month - 1,
        "year": at.year - 1900,
    }
    counts |= {"wday": at.weekday, "yday": at.day_of_year}
    parts = {
        "sec": new_vector(at.where_known(at.second)),
        **{name: new_vector(np.where(at.known, count, NA), "integer") for name, count in counts.items()},
        "isdst": new_vector(np.where(at.known, at.is_summer, -1.0), "integer"),
        "zone": strings_from(np.where(at.known, at.abbreviation, "").tolist()),
        "gmtoff": new_vector(np.where(at.known, at.offset, NA), "integer"),
    }
    return set_attributes(times, {"class": ("POSIXlt", "POSIXt"), **parts})


@method("$", "POSIXlt")
def _part_by_name(x: Vector, name: str) -> Any:
    """R's `min` goes by another name, since an array has a method of that one."""
    return scalar_if(True, attributes_of(x).get("minute" if name == "min" else name))


@method("$<-", "POSIXlt")
def _with_part(x: Vector, name: str, value: Any) -> Vector:
    """32 January counts as 1 February. As in R the parts stay as they are, for the next assignment."""
    parts = {each: np.ravel(_part_by_name(x, each)) for each in ("year", "mon", "mday", "hour", "min", "sec")}
    if name not in parts:
        raise ValueError(f"of a POSIXlt only {', '.join(parts)} can be assigned, not {name!r}")
    *counts, second = np.broadcast_arrays(*recycle(*(parts | {name: as_vector(value, "value")}).values()))
    year, month, day, hour, minute = counts = list(map(np.trunc, counts))
    wall = (first_days((year + 1900) * 12 + month) + day - 1) * DAY + hour * 3600 + minute * 60 + second
    times = with_parts(labelled_as(times_from(instants(wall, zone_of(x)), zone_of(x)), x))
    kept = zip(("year", "mon", "mday", "hour", "minute"), counts, strict=True)
    assigned = {each: new_vector(part, "integer") for each, part in kept}
    return set_attributes(times, assigned | {"sec": new_vector(second.copy())})


@method("unclass", "POSIXlt")
def _list_of_parts(x: Vector) -> RList:
    names = ["sec", "min", "hour", "mday", "mon", "year", "wday", "yday", "isdst", "zone", "gmtoff"]
    return set_attributes(RList([_part_by_name(x, name) for name in names], names), {"tzone": zone_of(x)})


@traits("object")
def as_POSIXlt(
    x: Any,
    tz: str | None = None,
    format: Any = None,
    tryFormats: Any = None,
    optional: bool = False,
    *,
    origin: Any = None,
) -> Vector:
    """As `as_POSIXct`, with parts to read: `sec`, `minute`, `hour`, `mday`, `mon`, `year`, `wday` and `yday`.

    As in R, `year` counts from 1900, and `mon`, `wday` (Sunday) and `yday` from 0.

    >>> as_POSIXlt("2021-06-01", tz="UTC").year + 1900
    [1] 2021
    """
    return with_parts(as_POSIXct(x, tz, format, tryFormats, optional, origin=origin))


@traits("object")
def strptime(x: Any, format: Any, tz: str = "") -> Vector:
    """Times from strings in a format, as `as_POSIXlt` gives them. A string that does not fit gives NA.

    >>> strptime("1 Jun 2021 9:30", "%d %b %Y %H:%M", tz="UTC")
    [1] "2021-06-01 09:30:00 UTC"
    """
    return with_parts(labelled_as(times_from(_read_by(x, format, _zone(tz)), _zone(tz)), as_array(x)))


@traits("object")
def ISOdatetime(
    year: Numbers, month: Numbers, day: Numbers, hour: Numbers, min: Numbers, sec: Numbers, tz: str = ""
) -> Vector:
    """Times from their parts, or NA where there is no such time.

    >>> ISOdatetime(2021, 6, 1, 9, 30, 0, tz="UTC")
    [1] "2021-06-01 09:30:00 UTC"
    """
    parts = recycle(*(as_vector(as_numeric(part), "part") for part in (year, month, day, hour, min, sec)))
    whole = [np.where(np.isfinite(part) & (np.floor(part) == part), part, NA) for part in parts[:-1]]
    return times_from(instants(wall_times(*whole, parts[-1]), _zone(tz)), _zone(tz))  # type: ignore[call-arg]


@traits("object")
def ISOdate(
    year: Numbers,
    month: Numbers,
    day: Numbers,
    hour: Numbers = 12,
    min: Numbers = 0,
    sec: Numbers = 0,
    tz: str = "GMT",
) -> Vector:
    """As `ISOdatetime`, but by default at noon in Greenwich.

    >>> ISOdate(2021, 2, c(28, 29))
    [1] "2021-02-28 12:00:00 GMT" NA
    """
    return ISOdatetime(year, month, day, hour, min, sec, tz)


@traits("object", effects=True)
def Sys_time() -> Vector:
    """The time now.

    >>> Sys_time() > as_POSIXct("2020-01-01")
    [1] TRUE
    """
    return times_from(time.time())


@traits("object", effects=True)
def Sys_Date() -> Vector:
    """Today's date where the computer is.

    >>> Sys_Date() > "2020-01-01"
    [1] TRUE
    """
    return as_Date(Sys_time(), tz="")

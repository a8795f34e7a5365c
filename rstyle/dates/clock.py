"""The calendar and time zones. A wall time is what a zone's clocks show, as seconds from their 1970-01-01."""

import datetime
import sys
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import NA, Array, Floats, Integers
from rstyle.values.generics import inherits
from rstyle.values.times import DAY

WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split()  # noqa: SIM905

_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_FIRST, _LAST = -6e10, 2.5e11  # about the years 70 and 9890, within which Python knows zones
_FIRST_LOCAL, _LAST_LOCAL = (0, 3e10) if sys.platform == "win32" else (_FIRST, _LAST)
_FARTHEST = 2.0**55  # a billion years

Rule = tuple[int, str, bool]
"""A zone's seconds ahead of UTC, its abbreviation, and whether it is on summer time."""


def _rule_finder(zone: str) -> Callable[[float], Rule]:
    import zoneinfo

    def local(seconds: float) -> Rule:
        shown = time.localtime(min(max(seconds, _FIRST_LOCAL), _LAST_LOCAL))
        return shown.tm_gmtoff, shown.tm_zone, shown.tm_isdst > 0

    def named(seconds: float) -> Rule:
        shown: Any = (_EPOCH + datetime.timedelta(0, min(max(seconds, _FIRST), _LAST))).astimezone(rules)
        return int(shown.utcoffset().total_seconds()), shown.tzname(), bool(shown.dst())

    if not zone:
        return local
    try:
        rules = zoneinfo.ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise ValueError(f'unknown time zone {zone!r}: write one like "Asia/Tokyo" or "UTC"') from None
    return named


def rules_at(seconds: Array, zone: str) -> tuple[Array, Array, Array]:
    """The three parts of the zone's rule at each instant."""
    if zone in ("UTC", "GMT"):
        return np.zeros(seconds.size, int), np.full(seconds.size, zone, object), np.zeros(seconds.size, bool)
    rule_at, seconds = _rule_finder(zone), np.where(np.abs(seconds) < _FARTHEST, seconds, 0)
    # Rules seldom change, so an instant is looked up only if those at the two ends of its day differ.
    days, day_of = np.unique(seconds // DAY * DAY, return_inverse=True)
    rules = [rule_at(day) for day in days.tolist()]
    changes = np.array(
        [rule_at(day + DAY) != rule for day, rule in zip(days.tolist(), rules, strict=True)], bool
    )
    table = np.array(rules, object).reshape(-1, 3)[day_of]
    for position in np.flatnonzero(changes[day_of]):
        table[position] = rule_at(float(seconds[position]))
    return table[:, 0].astype(int), table[:, 1], table[:, 2].astype(bool)


def instants(wall: Array, zone: str) -> Floats:
    """When the zone's clocks show these times. Of a time that comes twice it is the second."""
    before, after = (wall - rules_at(wall + shift, zone)[0] for shift in (-DAY, DAY))
    return np.where(after + rules_at(after, zone)[0] == wall, after, before)


def first_days(months: Array) -> Floats:
    """The day, counted from 1970, on which each month starts. Months count from January of the year 0."""
    known = np.abs(months) < 1e10
    starts = (np.where(known, months, 0).astype(np.int64) - 1970 * 12).astype("M8[M]").astype("M8[D]")
    return np.where(known, starts.astype(np.int64), NA)


def wall_times(year: Array, month: Array, day: Array, hour: Array, minute: Array, second: Array) -> Floats:
    """The wall times with these parts, or NA where the calendar or the clock has no such."""
    start, end = (first_days(year * 12 + month - back) for back in (1, 0))
    is_date = (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    is_clock = (hour >= 0) & (minute >= 0) & (minute < 60) & (second >= 0) & (second < 62)
    is_clock &= (hour < 24) | ((hour == 24) & (minute + second == 0))
    return np.where(is_date & is_clock, (start + day - 1) * DAY + hour * 3600 + minute * 60 + second, NA)


def zone_of(x: object) -> str:
    return "UTC" if inherits(x, "Date") else str(np.ravel(attributes_of(x).get("tzone", ""))[0])


def seconds_of(x: Any) -> Floats:
    """The instants of dates or times, column by column. A date's is its midnight in UTC."""
    return np.asarray(x, np.float64).ravel(order="F") * (DAY if inherits(x, "Date") else 1)


class Reading:
    """Dates or times as a zone's calendar and clocks show them. Parts that are not `known` are 1970's."""

    def __init__(self, x: Any, zone: str | None = None) -> None:
        self.instant, self.zone = seconds_of(x), zone_of(x) if zone is None else zone
        self.known = np.abs(self.instant) < _FARTHEST
        self.offset, self.abbreviation, self.is_summer = rules_at(self.instant, self.zone)
        self.wall = np.where(self.known, self.instant + self.offset, 0)
        self.days: Integers = (self.wall // DAY).astype(np.int64)
        self.clock = self.wall - self.days * DAY

    @cached_property
    def months(self) -> Integers:
        return self.days.astype("M8[D]").astype("M8[M]").astype(np.int64) + 1970 * 12

    @property
    def year(self) -> Integers:
        return self.months // 12

    @property
    def month(self) -> Integers:
        return self.months % 12 + 1

    @property
    def day(self) -> Integers:
        return self.days - first_days(self.months).astype(np.int64) + 1

    @property
    def day_of_year(self) -> Integers:
        """From 0."""
        return self.days - first_days(self.year * 12).astype(np.int64)

    @property
    def weekday(self) -> Integers:
        """From 0, which is Sunday."""
        return (self.days + 4) % 7

    @property
    def hour(self) -> Integers:
        return (self.clock // 3600).astype(np.int64)

    @property
    def minute(self) -> Integers:
        return (self.clock % 3600 // 60).astype(np.int64)

    @property
    def second(self) -> Array:
        return self.clock % 60

    def where_known(self, numbers: Array) -> Floats:
        """The numbers, with NA or an infinity where that is what was read."""
        return np.where(self.known, numbers, self.instant)

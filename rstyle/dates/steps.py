"""Stepping through the calendar: sequences, rounding, intervals and the ticks of an axis."""

import re
from typing import Any

import numpy as np

from rstyle.dates.clock import Reading, first_days, instants, seconds_of, zone_of
from rstyle.dates.codes import written
from rstyle.dates.conversion import is_instant, labelled_as
from rstyle.dates.durations import bare, set_units
from rstyle.dates.operations import counted_as, in_kind
from rstyle.maths.rounding import round as round_
from rstyle.summaries.binning import cut
from rstyle.values.atoms import as_value, mode_of, strings_of
from rstyle.values.attributes import set_attributes
from rstyle.values.coerce import Array, Floats, as_choice, as_count, as_number
from rstyle.values.generics import inherits, method
from rstyle.values.shaping import strings_from
from rstyle.values.times import DAY, SECONDS_IN, times_from
from rstyle.values.vector import Vector
from rstyle.vectors.sequences import seq

_MONTHS_IN = {"months": 1, "quarters": 3, "years": 12}
_LENGTHS = SECONDS_IN | {"DSTdays": DAY} | {unit: n * 30.4375 * DAY for unit, n in _MONTHS_IN.items()}
"""Each unit's usual seconds. "DSTdays" keep the clock's time when summer time starts or ends."""


def _step(text: Any, name: str, x: Vector) -> tuple[int, str]:
    """The number and the unit in a string such as "2 weeks"."""
    found = re.fullmatch(r"(?:([-+]?\d+) )?(.*)", strings_of(text)[0] or "", re.DOTALL)
    assert found
    units = [unit for unit in _LENGTHS if _LENGTHS[unit] >= DAY or not inherits(x, "Date")]
    return int(found[1] or 1), as_choice(found[2], name, units)


def _from_seconds(seconds: Array, model: Vector) -> Vector:
    return in_kind(seconds / DAY if inherits(model, "Date") else seconds, model)


def _moved(start: Vector, counts: Array, unit: str) -> Floats:
    """The instants that many units after the start. As in R, a month after 31 January is early in March."""
    at = Reading(start)
    if unit in _MONTHS_IN:
        days = first_days(at.months + counts * _MONTHS_IN[unit]) + at.day - 1
        return instants(days * DAY + at.clock, at.zone)
    if unit == "DSTdays":
        return instants(at.wall + counts * DAY, at.zone)
    return at.instant + counts * SECONDS_IN[unit]  # type: ignore[no-any-return]


@method("seq", "Date", "POSIXt", "difftime")
def _sequence(from_: Any, to: Any, by: Any, count: int | None) -> Vector:
    model, step = as_value(to if from_ is None else from_), None if by is None else as_value(by)
    start, end = (None if x is None else counted_as(x, model) for x in (from_, to))
    if count is None and (start is None or end is None):
        raise ValueError("two of 'from_', 'to' and 'length_out' must be given")
    if step is None and is_instant(model) and not inherits(model, "Date") and (count is None or to is None):
        raise ValueError("'by' must be given, unless 'from_', 'to' and 'length_out' all are")
    if inherits(step, "difftime"):
        units = "days" if inherits(model, "Date") else "secs" if is_instant(model) else model.units
        step = bare(set_units(step, units))
    if step is None or mode_of(step) != "character":
        return in_kind(seq(start, end, step, count), model)
    size, unit = _step(step, "by", model)
    if count is not None and start is not None and end is not None:
        raise ValueError("too many arguments: give three of 'from_', 'to', 'by' and 'length_out'")
    anchor = in_kind(as_number(end if start is None else start, "from_"), model)
    if count is not None:
        return _from_seconds(
            _moved(anchor, (np.arange(count) - (count - 1) * (start is None)) * size, unit), model
        )
    last = seconds_of(in_kind(as_number(end, "to"), model))[0]
    steps = (last - seconds_of(anchor)[0]) / (size * _LENGTHS[unit]) if size else np.nan
    if not steps >= 0:
        raise ValueError("'from_' and 'to' must be known, and 'by' must lead from one to the other")
    seconds = _moved(anchor, np.arange(as_count(steps + 2, "the length")) * size, unit)
    return _from_seconds(seconds[(last - seconds) * size >= 0], model)


def _floored(x: Vector, unit: str, size: int = 1, week_start: int = 1) -> Floats:
    """The instant at which each time's unit began, or its run of `size` units."""
    at = Reading(x)
    wall: Array
    if unit in _MONTHS_IN:
        wall = first_days(at.months - at.months % (_MONTHS_IN[unit] * size)) * DAY
    elif unit == "weeks":
        wall = (at.days - (at.weekday - week_start) % 7) * float(DAY)
    elif _LENGTHS[unit] < DAY:
        return at.instant - at.clock % (_LENGTHS[unit] * size)
    else:
        wall = at.days * float(DAY)
    return instants(at.where_known(wall), at.zone)


def _rounding_unit(units: Any, x: Vector) -> str:
    if units is None:
        return "days" if inherits(x, "Date") else "secs"
    return as_choice(units, "units", ["secs", "mins", "hours", "days", "months", "years"])


@method("trunc", "Date", "POSIXt")
def _truncated(x: Any, units: Any = None) -> Vector:
    value = as_value(x)
    return labelled_as(_from_seconds(_floored(value, _rounding_unit(units, value)), value), value)


@method("round", "Date", "POSIXt")
def _rounded(x: Any, units: Any = None) -> Vector:
    value = as_value(x)
    if inherits(value, "Date") and not isinstance(units, str):
        return in_kind(round_(bare(value), units), value)
    unit = _rounding_unit(units, value)
    below = _floored(value, unit)
    above = _floored(times_from(below + 1.5 * _LENGTHS[unit], zone_of(value)), unit)
    return labelled_as(
        _from_seconds(np.where(seconds_of(value) * 2 < below + above, below, above), value), value
    )


def _covering(ends: Vector, size: int, unit: str, start: Floats, closed: bool) -> Floats:
    """Steps from the start to the first that passes the later end, or if `closed` reaches it."""
    last = seconds_of(ends)[1]
    counts = np.arange(as_count((last - start[0]) / (size * _LENGTHS[unit]) + 3, "the length")) * size
    if unit == "weeks":
        counts, unit = counts * 7, "DSTdays"
    seconds = _moved(times_from(start, zone_of(ends)), counts, unit)
    return seconds[: seconds.searchsorted(last, "left" if closed else "right") + 1]


def _ends(x: Vector) -> Vector:
    numbers = np.asarray(x)[np.isfinite(x)]
    if not numbers.size:
        raise ValueError("'x' has no known dates or times")
    return in_kind([numbers.min(), numbers.max()], x)


@method("cut", "Date", "POSIXt")
def _intervals(
    x: Any, breaks: Any, labels: Any, right: bool | None, start_on_monday: bool, **options: Any
) -> Any:
    """Intervals are closed on the left, and named after their starts."""
    value, points = as_value(x), as_value(breaks, "breaks")
    if mode_of(points) == "character" and points.size == 1:
        (size, unit), ends = _step(points, "breaks", value), _ends(value)
        if size < 1:
            raise ValueError("'breaks' must step forwards")
        start = _floored(ends[0], unit, 1, int(start_on_monday))
        points = _from_seconds(_covering(ends, size, unit, start, bool(right)), value)
    edges = np.sort(counted_as(points, value))
    if labels is None and edges.size > 1:
        labels = strings_of(in_kind(edges[:-1], value))
    elif labels is None:  # a number of intervals, each named after its earliest value
        numbers, codes = np.asarray(value), cut(bare(value), edges, right=bool(right)).codes
        starts = [numbers[codes == code].min() for code in np.unique(codes[codes >= 0])]
        edges, labels, right = np.append(starts, np.inf), strings_of(in_kind(starts, value)), False
    return cut(bare(value), edges, labels, right=bool(right), **options)


_TICK_STEPS = [
    *((size, "secs", "%S") for size in (1, 2, 5, 10, 15)), (30, "secs", "%H:%M:%S"),
    *((size, "mins", "%H:%M") for size in (1, 2, 5, 10, 15, 30)),
    (1, "hours", "%H:%M"), (3, "hours", "%H:%M"), (6, "hours", "%b %d %H:%M"), (12, "hours", "%b %d %H:%M"),
    (1, "DSTdays", "%b %d"), (2, "DSTdays", "%b %d"),
    (1, "weeks", "%b %d"), (0, "months", "%b %d"), (1, "months", "%b"), (3, "months", "%b"),
    (6, "months", "%Y-%m"), *((size * 10**power, "years", "%Y") for power in range(9) for size in (1, 2, 5)),
]  # fmt: skip
"""The steps between ticks, with the format of their labels. 0 months stands for the 1st and the 15th."""


def _ticks(ends: Vector, size: int, unit: str) -> Floats:
    seconds = _covering(ends, size or 1, unit, _floored(ends[0], unit, size or 1), closed=True)
    if size:
        return seconds
    fifteenths = instants(Reading(times_from(seconds, zone_of(ends))).wall + 14 * DAY, zone_of(ends))
    both, (first, last) = np.sort(np.append(seconds, fifteenths)), seconds_of(ends)
    return both[both.searchsorted(first, "right") - 1 : both.searchsorted(last) + 1]


@method("pretty", "Date", "POSIXt")
def _pretty(x: Any, n: float = 5) -> Vector:
    """About n round steps that cover the times, with the attributes "labels" and "format"."""
    ends, n = _ends(as_value(x)), max(as_count(n, "n"), 1)
    if (spare := n - np.ptp(ends)) > 0:  # too few days or seconds for that many steps
        ends = in_kind(np.asarray(ends) + np.array([-(spare // 2), spare - spare // 2]), ends)
    wanted = np.ptp(seconds_of(ends)) / n
    steps = [step for step in _TICK_STEPS if _LENGTHS[step[1]] >= DAY or not inherits(ends, "Date")]
    lengths = np.array([(size or 0.5) * _LENGTHS[unit] for size, unit, _ in steps])
    nearest = int(np.abs(lengths - wanted).argmin())
    excess = _ticks(ends, *steps[nearest][:2]).size - 1 - n
    other = int(np.clip(nearest + np.sign(excess), 0, len(steps) - 1))
    size, unit, format = steps[
        other if abs(_ticks(ends, *steps[other][:2]).size - 1 - n) < abs(excess) else nearest
    ]
    ticks = _from_seconds(_ticks(ends, size, unit), ends)
    return set_attributes(ticks, {"labels": strings_from(written(Reading(ticks), format)), "format": format})


@method("ticks", "Date", "POSIXt")
def _axis_ticks(x: Any, limits: Any, n: float) -> Vector:
    """The ticks for an axis with these limits, on which values like x are shown."""
    value, (low, high) = as_value(x), sorted(limits)
    return _pretty(
        in_kind([np.ceil(low), np.floor(high)] if inherits(value, "Date") else [low, high], value), n
    )

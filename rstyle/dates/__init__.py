"""Dates, times and their differences."""

from rstyle.dates import operations, steps  # noqa: F401 (they register the methods)
from rstyle.dates.conversion import (
    ISOdate,
    ISOdatetime,
    Sys_Date,
    Sys_time,
    as_Date,
    as_POSIXct,
    as_POSIXlt,
    strptime,
)
from rstyle.dates.display import months, quarters, strftime, weekdays
from rstyle.dates.durations import as_difftime, difftime, julian, set_units, units

__all__ = [
    "ISOdate",
    "ISOdatetime",
    "Sys_Date",
    "Sys_time",
    "as_Date",
    "as_POSIXct",
    "as_POSIXlt",
    "as_difftime",
    "difftime",
    "julian",
    "months",
    "quarters",
    "set_units",
    "strftime",
    "strptime",
    "units",
    "weekdays",
]

"""Dates, times and durations as text."""

from typing import Any

import numpy as np

from rstyle.dates.clock import Reading
from rstyle.dates.codes import written
from rstyle.dates.conversion import as_POSIXct, is_instant
from rstyle.dates.durations import bare, units
from rstyle.language.outline import Outline
from rstyle.printing.layouts import console_text
from rstyle.printing.words import as_string, texts_of, words_of
from rstyle.strings.formatting import format_
from rstyle.strings.pieces import recycled, shaped_like
from rstyle.values.atoms import as_value
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.generics import classes_of, inherits, method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.shaping import scalar_if, strings_from
from rstyle.values.traits import pure
from rstyle.values.vector import Vector

_FOR_OTHER_COLUMNS = {"nsmall", "justify", "width", "na_encode", "scientific", "big_mark", "drop0trailing"}


def _usual_format(x: Vector, at: Reading, digits: int) -> str:
    """The clock is left out if every time is midnight, and so are decimals that are all zero."""
    if inherits(x, "Date") or not at.clock.any():
        return "%F"
    places = next((n for n in range(digits) if (abs(at.second - at.second.round(n)) < 1e-6).all()), digits)
    return f"%F %H:%M:%OS{min(places, 6)}"


@method("format", "Date", "POSIXt")
def _formatted(
    x: Vector,
    trim: Any = None,
    digits: Any = None,
    format: Any = "",
    tz: Any = None,
    usetz: Any = False,
    **rest: Any,
) -> Any:
    """`format(x, "%Y", "UTC")` passes the format and the zone in the places of `trim` and `digits`."""
    for keyword in rest.keys() - _FOR_OTHER_COLUMNS:
        raise unknown_keyword("format_", keyword, ["format", "tz", "usetz", "digits"])
    format = format if isinstance(trim, bool | np.bool_ | None) else trim
    tz, digits = (digits, None) if isinstance(digits, str) else (tz, digits)
    at = Reading(x, as_string(tz, "tz") if tz and inherits(x, "POSIXct") else None)
    usual = _usual_format(x, at, as_count(digits or 0, "digits"))
    versions = [written(at, (each or usual) + " %Z" * as_flag(usetz, "usetz")) for each in words_of(format)]
    texts = [version[position] for position, version in recycled(range(x.size), versions)]
    return scalar_if(True, shaped_like(x, texts) if len(texts) == x.size else strings_from(texts))


@method("strings", "Date", "POSIXt")
def _texts(x: Vector) -> list[str | None]:
    """Each time has as much of the clock as it needs."""
    if inherits(x, "Date"):
        return written(Reading(x), "%F")
    texts = written(Reading(x), "%F %H:%M:%OS6")
    return [text and text.rstrip("0").removesuffix(".").removesuffix(" 00:00:00") for text in texts]


@method("print", "Date", "POSIXt")
def _printed(x: Vector, digits: int | None = None, **options: Any) -> str:
    if not x.size:
        return f"{classes_of(x)[0]} of length 0"
    return console_text(_formatted(x, digits=digits, usetz=inherits(x, "POSIXt")), **options)


@method("format", "difftime")
def _formatted_durations(x: Vector, with_units: bool = True, **keywords: Any) -> Any:
    ending = f" {units(x)}" * as_flag(with_units, "with_units")
    return scalar_if(True, shaped_like(x, [text + ending for text in words_of(format_(bare(x), **keywords))]))


@method("print", "difftime")
def _printed_durations(x: Vector, digits: int | None = None, **options: Any) -> str:
    if x.shape == (1,):
        return f"Time difference of {words_of(_formatted_durations(x, digits=digits))[0]}"
    if not x.size:
        return "difftime of length 0"
    return f"Time differences in {units(x)}\n{console_text(bare(x), digits, **options)}"


@method("str", "Date", "POSIXt")
def _outline(x: Vector, outline: Outline) -> list[str]:
    words = ["NA" if text is None else f'"{text}"' for text in texts_of(_formatted(x[:5]))]
    shown = 2 if outline.level else 5 if inherits(x, "Date") else 3
    listed = " ".join([*words[:shown], *["..."] * (x.size > shown)])
    return [f" {classes_of(x)[0]}{f'[1:{x.size}]' * outline.give_length}, format: {listed}"]


def _instants(x: Any) -> Vector:
    if not is_instant(value := as_value(x)):
        raise TypeError("'x' must hold dates or times: use as_Date")
    return value  # type: ignore[no-any-return]


@pure
def strftime(x: Any, format: Any = "", tz: str = "", usetz: bool = False, digits: int | None = None) -> Any:
    """Dates, times, or strings that spell them, written in a format.

    >>> strftime("2021-06-01 09:30", "%e %B, %I %p")
    ' 1 June, 09 AM'
    """
    times = value if is_instant(value := as_value(x)) else as_POSIXct(x, tz)
    return _formatted(times, None, digits, format, tz, usetz)


@pure
def weekdays(x: Any, abbreviate: bool = False) -> Any:
    """The English name of each date's day.

    >>> weekdays(as_Date("2020-02-27"))
    'Thursday'
    """
    return _formatted(_instants(x), "%a" if as_flag(abbreviate, "abbreviate") else "%A")


@pure
def months(x: Any, abbreviate: bool = False) -> Any:
    """The English name of each date's month.

    >>> months(as_Date("2020-02-27"), abbreviate=True)
    'Feb'
    """
    return _formatted(_instants(x), "%b" if as_flag(abbreviate, "abbreviate") else "%B")


@pure
def quarters(x: Any) -> Any:
    """The quarter of the year, from "Q1" to "Q4", in which each date falls.

    >>> quarters(as_Date("2020-05-01"))
    'Q2'
    """
    at = Reading(_instants(x))
    pairs = zip(at.month.tolist(), at.known.tolist(), strict=True)
    return scalar_if(
        True, strings_from([f"Q{(month + 2) // 3}" if known else None for month, known in pairs])
    )

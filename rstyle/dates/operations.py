"""Operators, subscripts and statistics of dates, times and durations: each works on the bare numbers."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.dates.clock import zone_of
from rstyle.dates.conversion import as_Date, as_POSIXct, is_instant, with_parts
from rstyle.dates.durations import bare, difftime, set_units, units
from rstyle.maths.cumulative import diff
from rstyle.maths.reductions import max, min, range_, sum
from rstyle.printing.layouts import console_text
from rstyle.strings.formatting import format_
from rstyle.summaries.moments import mean
from rstyle.summaries.quantiles import median, quantile
from rstyle.summaries.summary import summary
from rstyle.values.arithmetic import ARITHMETIC, CONNECTIVES, RELATIONS
from rstyle.values.assignment import assign
from rstyle.values.atoms import as_value, missing, mode_of
from rstyle.values.attributes import attributes_of, labels_of, set_attributes
from rstyle.values.generics import classes_of, inherits, method, operate
from rstyle.values.subscripts import part_of
from rstyle.values.times import TIME_CLASSES, dates_from, durations_from, durations_of, times_from
from rstyle.values.vector import Vector
from rstyle.vectors.combine import c
from rstyle.vectors.conversion import as_numeric


def _kind(x: object) -> str | None:
    return next((name for name in TIME_CLASSES if inherits(x, name)), None)


def in_kind(numbers: Any, model: Vector) -> Vector:
    """The numbers, under their labels, as dates, times or durations like the model's."""
    if inherits(model, "difftime"):
        result = durations_from(numbers, units(model))
    else:
        result = dates_from(numbers) if inherits(model, "Date") else times_from(numbers, zone_of(model))
    return set_attributes(result, labels_of(numbers))


@method("as stored", *TIME_CLASSES)
def counted_as(x: Any, model: Vector) -> Vector:
    """Bare numbers that count what the model's do. Strings are read, and plain numbers stay as they are."""
    value = as_value(x)
    if mode_of(value) == "complex":
        raise TypeError("complex numbers cannot stand for dates or times")
    if inherits(model, "difftime") != inherits(value, "difftime") and _kind(value):
        raise TypeError("a date or time and a difference of times cannot stand for each other")
    if inherits(model, "difftime"):
        return bare(set_units(value, units(model))) if _kind(value) else value
    if _kind(value) or mode_of(value) in ("character", "factor"):
        return bare(as_Date(value) if inherits(model, "Date") else as_POSIXct(value))
    return value  # type: ignore[no-any-return]


@method("[", *TIME_CLASSES)
@method("element", *TIME_CLASSES)
def _part(x: Vector, key: Any) -> Vector:
    return _restored(x, part_of(bare(x), key))


@method("[<-", *TIME_CLASSES)
def _assign(x: Vector, key: Any, value: Any) -> None:
    assign(x, key, counted_as(value, x))
    if inherits(x, "POSIXlt"):
        with_parts(x)


def _restored(model: Vector, numbers: Any) -> Vector:
    result = in_kind(numbers, model)
    return with_parts(result) if inherits(model, "POSIXlt") else result


def _common_model(values: list[Any]) -> Vector:
    """What values become when they meet: times lose zones that differ, and durations become seconds."""
    first, *others = (value for value in values if _kind(value))
    if inherits(first, "difftime"):
        return (
            first
            if all(_kind(x) != "difftime" or units(x) == units(first) for x in others)
            else durations_from([], "secs")
        )
    if inherits(first, "POSIXt") and any(inherits(x, "Date") or zone_of(x) != zone_of(first) for x in others):
        return times_from([])
    return first  # type: ignore[no-any-return]


def _pooled(function: Callable[..., Any], *values: Any, **options: Any) -> Vector:
    given = [as_value(value) for value in values if value is not None]
    model = _common_model(given)
    if function is sum and is_instant(model):
        raise TypeError("dates and times have no sum")
    return in_kind(function(*(counted_as(value, model) for value in given), **options), model)


@method("c", *TIME_CLASSES)
def _combined(*values: Any, use_names: bool, **named: Any) -> Vector:
    model = _common_model([as_value(value) for value in (*values, *named.values())])
    numbers = [counted_as(value, model) for value in values]
    tagged: Any = {name: counted_as(value, model) for name, value in named.items()}
    return _restored(model, c(*numbers, use_names=use_names, **tagged))


def _statistic(function: Callable[..., Any], x: Any, *args: Any, **options: Any) -> Vector:
    return in_kind(function(bare(value := as_value(x)), *args, **options), value)


_POOLING: list[Any] = [min, max, range_, sum]
for _function in [*_POOLING, mean, median, quantile]:
    _on_numbers = functools.partial(_pooled if _function in _POOLING else _statistic, _function)
    method(_function.__name__.rstrip("_"), *TIME_CLASSES)(_on_numbers)


@method("diff", *TIME_CLASSES)
def _differences(x: Any, lag: int, differences: int) -> Vector:
    steps = diff(bare(value := as_value(x)), lag, differences)
    if inherits(value, "POSIXt"):
        return set_attributes(durations_of(np.asarray(steps)), labels_of(steps))
    return in_kind(steps, value if inherits(value, "difftime") else durations_from([], "days"))


@method("as.numeric", *TIME_CLASSES)
def _as_numbers(x: Any, units: str | None = None) -> Any:
    """One date or duration gives a scalar, as one number does."""
    numbers = as_numeric(bare(as_value(x) if units in (None, "auto") else set_units(x, str(units))))
    return numbers[0] if numbers.size == 1 else numbers


@method("summary", "Date", "POSIXt")
def _summary(x: Vector, quantile_type: int, **_: Any) -> Vector:
    result = in_kind(bare(summary(bare(x), quantile_type=quantile_type))[:6], x)
    absent = int(missing(x).sum()) or None
    return set_attributes(result, {"class": ("summaryTimes", *classes_of(result)), "NAs": absent})


@method("format", "summaryTimes")
def _formatted_summary(x: Vector, **keywords: Any) -> Any:
    texts = format_(in_kind(bare(x), x), keywords.get("trim"), format=keywords.get("format", ""))
    return c(texts, NAs=absent) if (absent := attributes_of(x).get("NAs")) else texts


@method("print", "summaryTimes")
def _printed_summary(x: Vector, digits: int | None = None, **options: Any) -> str:
    return console_text(_formatted_summary(x), **options)


@method("summary", "difftime")
def _summary_of_durations(x: Vector, digits: int | None, quantile_type: int, **_: Any) -> Any:
    result = summary(bare(x), digits=digits, quantile_type=quantile_type)
    return set_attributes(result, {"header": f"Time differences in {units(x)}\n"})


def _shifted(symbol: str, start: Vector, by: Any) -> Vector:
    if inherits(by, "difftime"):
        by = bare(set_units(by, "days")).round() if inherits(start, "Date") else bare(set_units(by, "secs"))
    return in_kind(operate(symbol, bare(start), by), start)


def _operate(symbol: str, *operands: Any) -> Any:
    values = [as_value(operand) for operand in operands]
    x, y = values[0], values[-1]
    if len(values) == 1:
        if symbol in ("-", "+", "abs") and inherits(x, "difftime"):
            return in_kind(operate(symbol, bare(x)), x)
    elif symbol in RELATIONS:
        model = next((value for value in values if inherits(value, "POSIXt")), _common_model(values))
        return operate(symbol, counted_as(x, model), counted_as(y, model))
    elif symbol == "-" and is_instant(x) and is_instant(y):
        return difftime(x, y, units="days" if inherits(x, "Date") and inherits(y, "Date") else "auto")
    elif symbol in ("+", "-") and is_instant(x) and not is_instant(y):
        return _shifted(symbol, x, y)
    elif symbol == "+" and is_instant(y) and not is_instant(x):
        return _shifted(symbol, y, x)
    elif not is_instant(x) and not is_instant(y):
        model, both = _common_model(values), bool(_kind(x) and _kind(y))
        if symbol in ("+", "-") or (symbol == "*" and not both) or (symbol == "/" and _kind(x)):
            result = operate(symbol, counted_as(x, model), counted_as(y, model))
            return result if symbol == "/" and both else in_kind(result, model)
    kinds = " and ".join(classes_of(value)[0] if _kind(value) else mode_of(value) for value in values)
    raise TypeError(f"{symbol} is not defined for {kinds}: use as_numeric")


for _symbol in [*ARITHMETIC, *RELATIONS, *CONNECTIVES, "!", "abs"]:
    method(_symbol, *TIME_CLASSES)(functools.partial(_operate, _symbol))

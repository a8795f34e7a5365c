"""How a time series prints, and how it keeps its times through operators, `diff`, `cbind` and subscripts."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.language.outline import Outline, attribute_lines, outline_of
from rstyle.maths.cumulative import diff
from rstyle.matrices.binding import bind, spellings
from rstyle.printing.layouts import default_text
from rstyle.series.times import TOLERANCE, rows_at, timed, times_of, timing, unit_and_period
from rstyle.strings.formatting import format_
from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import dimnames_of, set_attributes
from rstyle.values.generics import find_method, inherits, method
from rstyle.values.number_text import as_text, format_number, format_numbers
from rstyle.values.shaping import shaped, with_dimnames
from rstyle.values.subscripts import part_of, takes_columns
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.constants import MONTHS

_PERIODS = {12: [name[:3] for name in MONTHS], 4: ["Q1", "Q2", "Q3", "Q4"]}


def untimed(x: Vector) -> Vector:
    """The same elements as a plain vector or matrix."""
    return set_attributes(new_vector(np.asarray(x), x._type, x._attributes), {"tsp": None, "class": None})


def _heading(x: Vector) -> str:
    first, last, per_unit = timing(x)
    ends = [unit_and_period(moment, per_unit) if per_unit != 1 else [moment] for moment in (first, last)]
    start, end = (as_text(at[0]) if len(at) == 1 else f"c({at[0]:.0f}, {at[1]:.0f})" for at in ends)
    return f"Time Series:\nStart = {start} \nEnd = {end} \nFrequency = {as_text(per_unit)} \n"


def _calendar(x: Vector, digits: int | None) -> Vector:
    """A row for each year, and a column for each month or quarter."""
    first, _, per_unit = timing(x)
    year, skipped = divmod(round(first * per_unit), width := int(per_unit))
    names = [name.replace("Q", "Qtr") for name in _PERIODS[width]]
    cells = np.asarray(as_array(format_(untimed(x), digits=digits))).tolist()
    if skipped + len(cells) <= width:
        names = names[skipped : skipped + len(cells)]
    else:
        cells = [""] * skipped + cells + [""] * (-(skipped + len(cells)) % width)
    grid = new_vector(np.array(cells, object).reshape(-1, len(names)), "character")
    return with_dimnames(grid, [[str(year + row) for row in range(len(grid))], names])


@method("print", "ts")
def _series_text(x: Vector, digits: int | None = None, **options: Any) -> str:
    if "tsp" not in x._attributes:
        return default_text(untimed(x), digits, **options)
    (first, _, per_unit), options = timing(x), {"quote": False} | options
    by_calendar = per_unit in _PERIODS and len(unit_and_period(first, per_unit)) == 2
    if x.ndim == 1 or x.shape[1] == 1:
        if by_calendar:
            return default_text(_calendar(x, digits), **options | {"right": True})
        return _heading(x) + default_text(untimed(x), digits, **options)
    if by_calendar:
        steps = [divmod(round(first * per_unit) + row, int(per_unit)) for row in range(len(x))]
        form = "{1} {0}" if per_unit == 12 else "{0} {1}"
        labels = [form.format(year, _PERIODS[int(per_unit)][period]) for year, period in steps]
    else:
        labels = format_numbers(times_of(x))
    matrix = with_dimnames(untimed(x), [labels, dimnames_of(x)[1]])
    return ("" if by_calendar else _heading(x)) + default_text(matrix, digits, **options)


@method("str", "ts")
def _outline(x: Vector, outline: Outline) -> list[str]:
    first, last = (format_number(moment, outline.digits) for moment in timing(x)[:2])
    size = f"[{', '.join(f'1:{extent}' for extent in x.shape)}]" if outline.give_length or x.ndim > 1 else ""
    elements = outline_of(shaped(x, (-1,)), outline._replace(give_head=False))[0].strip()
    elements = elements.replace('"', "") if x.dtype.hasobject else elements
    heading = f" Time-Series {size} from {first} to {last}: " if outline.give_head else " "
    return [heading + elements, *attribute_lines(x, outline, "tsp", "class", "dim")]


def aligned(parts: Sequence[Any], union: bool) -> tuple[list[Any], float, float]:
    """The parts over the times that all the series cover, or any does; the first time; the frequency."""
    series = [x for x in parts if inherits(x, "ts")]
    origin, _, per_unit = timing(series[0])
    if any(abs(timing(x)[2] - per_unit) > TOLERANCE for x in series):
        raise ValueError("not all series have the same frequency")
    shifts = [(timing(x)[0] - origin) * per_unit for x in series]
    if any(abs(shift - round(shift)) > TOLERANCE * max(per_unit, 1) for shift in shifts):
        raise ValueError("not all series have the same phase")
    starts = list(map(round, shifts))
    ends = [at + len(x) for at, x in zip(starts, series, strict=True)]
    steps = np.arange(min(starts), max(ends)) if union else np.arange(max(starts), min(ends))
    if not steps.size:
        raise ValueError("the series have no time in common")
    cut = (rows_at(x, steps - at) for at, x in zip(starts, series, strict=True))
    return [next(cut) if inherits(x, "ts") else x for x in parts], origin + steps[0] / per_unit, per_unit


def _operate(symbol: str, x: Any, y: Any = ...) -> Any:
    if y is ...:
        result, (first, _, per_unit) = find_method(symbol)(untimed(x)), timing(x)
        return timed(result, first, per_unit)
    operands, first, per_unit = aligned([x, y], union=False)
    length = next(len(cut) for cut, given in zip(operands, (x, y), strict=True) if inherits(given, "ts"))
    result = find_method(symbol)(*operands)
    if isinstance(result, Vector) and len(result) != length:
        raise ValueError(f"a time series of length {length} does not fit a vector of length {len(result)}")
    return timed(result, first, per_unit) if isinstance(result, Vector) else result


for _symbol in ["+", "-", "*", "/", "^", "%%", "%/%", "&", "|", "!", "==", "!=", "<", "<=", ">", ">="]:
    method(_symbol, "ts")(functools.partial(_operate, _symbol))


@method("cbind", "ts")
def _side_by_side(values: Sequence[Any], named: dict[str, Any], function: str = "cbind") -> Vector:
    tags, given = spellings(function, values, named, 2), [*values, *named.values()]
    if not any(inherits(x, "ts") for x in given):
        raise TypeError(f"{function}() needs at least one time series")
    parts, first, per_unit = aligned(given, union=function != "ts_intersect")
    if len(parts) == 1:
        return timed(parts[0], first, per_unit)
    for at, (part, tag) in enumerate(zip(map(as_value, parts), tags, strict=True)):
        if part.ndim == 2:
            own = dimnames_of(part)[1] or range(1, part.shape[1] + 1)
            parts[at] = with_dimnames(
                part, [None, [f"{tag}.{name}" for name in own] if len(own) > 1 else [tag]]
            )
    return timed(bind(parts, tags, by_row=False), first, per_unit)


@traits(data="...", labels="variables")
def ts_union(*series: Any, **named: Any) -> Vector:
    """The series as columns, over the times that any of them covers.

    >>> print_(tsp(ts_union(a=ts(c(5, 7), 2020), b=ts(c(1, 2), 2021))))
    [1] 2020 2022    1
    """
    return _side_by_side(series, named, "ts_union")


@traits(data="...", labels="variables")
def ts_intersect(*series: Any, **named: Any) -> Vector:
    """The series as columns, over the times that all of them cover.

    >>> print_(tsp(ts_intersect(a=ts(c(5, 7), 2020), b=ts(c(1, 2), 2021))))
    [1] 2021 2021    1
    """
    return _side_by_side(series, named, "ts_intersect")


@method("diff", "ts")
def _differences(x: Vector, lag: int, differences: int) -> Any:
    (first, _, per_unit), result = timing(x), diff(untimed(x), lag, differences)
    return timed(result, first + lag * differences / per_unit, per_unit) if result.size else result


@method("span", "ts")
def _span(x: Vector, spans: Sequence[range]) -> Any:
    """What `head` and `tail` give."""
    part, (first, _, per_unit) = untimed(x)[tuple(slice(at.start, at.stop) for at in spans)].copy(), timing(x)
    return timed(part, first + spans[0].start / per_unit, per_unit) if part.size else part


@method("columns", "ts")
def _columns(x: Vector, part: Any) -> Any:
    """Whole columns stay series."""
    return timed(part, *timing(x)[::2]) if isinstance(part, Vector) and part.size else part


@method("[", "ts")
def _part(x: Vector, key: Any) -> Any:
    return _columns(x, part_of(x, key)) if takes_columns(key) else part_of(x, key)

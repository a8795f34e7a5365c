"""R's `summary` of vectors, factors, matrices, tables and lists."""

import collections
import itertools
import math
from collections.abc import Callable
from typing import Any, overload

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.maths.rounding import signif
from rstyle.printing.cells import pad, text_width, widest
from rstyle.printing.layouts import console_text
from rstyle.strings.formatting import format_, format_pval, zapsmall
from rstyle.summaries.ecdf import Ecdf
from rstyle.summaries.moments import average
from rstyle.summaries.quantiles import QUARTILES, as_type, quantiles_of
from rstyle.summaries.samples import as_sample
from rstyle.values.atoms import as_value, missing, mode_of
from rstyle.values.attributes import attributes_of, classed, dimnames_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Array, as_choice, as_count
from rstyle.values.generics import classes_of, inherits, method, own_method
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.results import GeneralisedFit, GeneralisedSummary, LinearFit, LinearSummary
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.shaping import flat
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.factors import factor

Layout = Callable[[Array, Any], Any]

_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_MISSING = "NAs"
_HIDDEN_DIGITS = 4  # what is this many digits below the last one shown counts as zero


def _short_digits(digits: int | None) -> int:
    return max(3, setting("digits") - 3) if digits is None else setting("digits", digits)


def _texts(x: Vector, digits: int | None, layout: Layout = format_numbers) -> list[str]:
    """The statistics in a common format, to fewer digits than they hold, and the count of NAs in its own."""
    if mode_of(x) == "character":
        return list(x.tolist())
    digits = _short_digits(digits)
    counted = (names_of(x) or [""])[-1] == _MISSING
    numbers = np.array(x, float)[: x.size - counted]
    finite = np.isfinite(numbers)
    numbers[finite] = zapsmall(numbers[finite], digits + _HIDDEN_DIGITS)
    return [*layout(numbers, digits), *[as_text(x[-1])] * counted]


@method("format", "summaryDefault")
def _formatted(x: Vector, digits: int | None = None, **keywords: Any) -> Vector:
    def layout(part: Array, digits: int | None) -> Any:
        return format_(part, digits=digits, **keywords)

    texts = layout(np.asarray(x), None) if mode_of(x) == "character" else _texts(x, digits, layout)
    return Vector(texts, names_of(x))


@method("print", "summaryDefault")
def _summary_text(x: Vector, digits: int | None = None, **_: Any) -> str:
    heading: str = attributes_of(x).get("header", "")
    if x.ndim == 2:  # after `t`
        cells = np.array(_texts(flat(x), digits), object).reshape(x.shape, order="F")
        return heading + console_text(Vector(cells, dimnames=dimnames_of(x)), quote=False)
    return heading + console_text(Vector(_texts(x, digits), names_of(x)), quote=False)


@method("print", "summary.table")
def _table_summary_text(x: RList, digits: int | None = None, **_: Any) -> str:
    digits = max(1, setting("digits") - 3) if digits is None else digits
    lines = [f"Number of cases in table: {format_(x.n_cases)} ", f"Number of factors: {x.n_vars} "]
    lines[:0] = [f"Call: {x.call}"] if "call" in (names_of(x) or []) else []
    if x.n_vars > 1:
        decimals = max(0, round(digits - np.log10(x.statistic))) if 0 < x.statistic < np.inf else 0
        statistic, p_value = format_(np.round(x.statistic, decimals)), format_pval(x.p_value, digits, eps=0)
        lines.append("Test for independence of all factors:")
        lines.append(f"\tChisq = {statistic}, df = {x.parameter}, p-value = {p_value}")
        lines += ["\tChi-squared approximation may be incorrect"] * (not x.approx_ok)
    return "\n".join(lines)


def _counted(entries: dict[str, Any], absent: int) -> Vector:
    entries |= {_MISSING: absent} if absent else {}
    return Vector(list(entries.values()), list(entries))


def _statistics(entries: dict[str, Any], absent: int = 0) -> Vector:
    return classed(_counted(entries, absent), "summaryDefault", "table")


def _of_numbers(x: Array, digits: int | None, quantile_type: int) -> Any:
    values = as_sample(x, na_rm=True, name="object")
    numbers = quantiles_of(values, np.array(QUARTILES), quantile_type).tolist()
    numbers.insert(3, average(values))
    rounded = numbers if digits is None else signif(numbers, digits)
    return _statistics(dict(zip(_STATISTICS, rounded, strict=True)), x.size - values.size)


def _of_logicals(x: Array) -> Vector:
    counts = {"FALSE": np.asarray(x) == 0, "TRUE": np.asarray(x) == 1, _MISSING: missing(x)}
    entries = {"Mode": "logical"} | {name: str(found.sum()) for name, found in counts.items() if found.any()}
    return _statistics(entries)


def _of_strings(x: Array) -> Any:
    counts = collections.Counter(np.asarray(x).tolist())
    texts = [text for text in counts if text == text]
    entries = {
        "Length": x.size,
        "N.unique": len(texts),
        "N.blank": sum(counts[text] for text in texts if not text.strip(" \t\r\n")),
        "Min.nchar": min(map(len, texts), default=NA),
        "Max.nchar": max(map(len, texts), default=NA),
    }
    return _statistics(entries, x.size - sum(map(counts.__getitem__, texts)))


@method("summary", "factor")
def _of_factor(x: Factor, maxsum: int, **_: Any) -> Any:
    absent, *counts = np.bincount(x.codes + 1, minlength=len(x.levels) + 1).tolist()
    entries, room = dict(zip(x.levels, counts, strict=True)), max(maxsum - (absent > 0), 1)
    if len(entries) > room:
        ranked = sorted(entries.items(), key=lambda entry: -entry[1])
        entries = dict(ranked[: room - 1]) | {"(Other)": sum(count for _, count in ranked[room - 1 :])}
    return _counted(entries, absent)


@method("summary", "table")
def _of_table(x: Vector, **_: Any) -> RList:
    counts = np.asarray(x)
    fields: dict[str, Any] = {"n.vars": x.ndim, "n.cases": counts.sum()}
    if x.ndim > 1:
        expected = np.float64(counts.sum())
        with np.errstate(all="ignore"):
            for axis in range(x.ndim):
                others = tuple(other for other in range(x.ndim) if other != axis)
                expected = expected * (counts.sum(others, keepdims=True) / counts.sum())
            statistic = np.sum((counts - expected) ** 2 / expected)
        df = x.size - 1 - sum(extent - 1 for extent in x.shape)
        fields |= {"statistic": statistic, "parameter": df, "approx.ok": bool(np.all(expected >= 5))}
        fields["p.value"] = pchisq(statistic, df, lower_tail=False)
    fields |= {"call": x.call} if "call" in x._attributes else {}
    return classed(RList(fields.values(), list(fields)), "summary.table")


def _of_list(x: RList) -> Vector:
    def describe(item: object) -> tuple[int, str, str]:
        if item is None or callable(item):
            return (0, "-none-", "NULL") if item is None else (1, "-none-", "function")
        value = as_value(item)
        size = len(value) if isinstance(value, RList) else value.size
        return size, (*classes_of(value), "-none-")[0], mode_of(value).replace("factor", "numeric")

    rows = list(map(describe, x))
    width = widest([str(row[0]) for row in rows])
    cells = np.array([(str(size).rjust(width), *words) for size, *words in rows], str).reshape(-1, 3)
    return classed(
        Vector(cells, dimnames=(names_of(x) or [""] * len(x), ["Length", "Class", "Mode"])), "table"
    )


def _variables(x: Any, prefix: str = "") -> list[tuple[str, Any]]:
    """The columns of a matrix or a data frame, under their titles."""
    if not isinstance(x, RList):
        titles = dimnames_of(x)[1] or [f"V{j + 1}" for j in range(x.shape[1])]
        return [
            (prefix + title, new_vector(part, x._type))
            for title, part in zip(titles, np.asarray(x).T, strict=True)
        ]
    return [
        pair
        for title, column in zip(names_of(x) or [], x, strict=True)
        for pair in (
            _variables(column, f"{title}.")
            if isinstance(column, Vector) and column.ndim == 2
            else [(title, column)]
        )
    ]


@method("summary", "data.frame")
def summarise_columns(x: Any, digits: int | None, quantile_type: int = 7, maxsum: int = 7) -> Vector:
    """A table of strings, with the summary of each column of a matrix or a data frame."""
    columns, heads = [], []
    for title, variable in _variables(x):
        part = summary(variable, maxsum=maxsum, quantile_type=quantile_type)
        if isinstance(variable, RList):
            part = Vector(np.asarray(part)[0] if len(part) else [""] * 3, dimnames_of(part)[1])
        elif inherits(part, "summaryTimes"):
            part = format_(part)
        texts, indent = _texts(part, digits), widest(part.names)
        if inherits(variable, "difftime"):
            texts[:6] = [f"{text} {attributes_of(variable)['units']}" for text in texts[:6]]
        width = widest(texts)
        side = "right" if isinstance(variable, Factor) or mode_of(variable) == "character" else "left"
        columns.append(
            [
                f"{pad(name, indent, 'left')}:{pad(text, width, side)}  "
                for name, text in zip(part.names, texts, strict=True)
            ]
        )
        heads.append(" " * math.floor(indent - text_width(title) / 2) + title)
    rows = list(itertools.zip_longest(*columns))
    cells = np.array(rows, object).reshape(len(rows), len(heads))
    return classed(Vector(cells, dimnames=([""] * len(rows), heads)), "table")


@method("summary", "ecdf")
def _of_ecdf(x: Ecdf, digits: int | None, quantile_type: int, **_: Any) -> Any:
    heading = f"Empirical CDF:\t  {x.knots.size} unique values with summary\n"
    return set_attributes(_of_numbers(x.knots, digits, quantile_type), {"header": heading})


@overload
def summary(object: LinearFit, *, correlation: bool = False) -> LinearSummary: ...
@overload
def summary(
    object: GeneralisedFit, *, correlation: bool = False, dispersion: float | None = None
) -> GeneralisedSummary: ...
@overload
def summary(
    object: Any, maxsum: int | None = None, digits: int | None = None, *args: Any, **options: Any
) -> Any: ...
@pure
def summary(
    object: Any,
    maxsum: int | None = None,
    digits: int | None = None,
    quantile_type: int = 7,
    character_method: str | None = "default",
    *,
    correlation: bool | None = None,
    dispersion: float | None = None,
    loadings: bool | None = None,
    cutoff: float | None = None,
    quantiles: Any = None,
    split: Any = None,
    intercept: bool | None = None,
    test: str | None = None,
) -> Any:
    """The quartiles and mean of numbers, the counts of a factor, or the like for other values.

    A data frame or matrix is summarised by column, and a table by a test of independence. `maxsum` is the
    most counts to show of a factor (100, or 7 in a frame), and `digits` rounds the statistics. Strings can
    count as a factor by `character_method`, or with None be merely counted, as before R 4.6.

    A fitted model has its own summary, with the `correlation` of its coefficients if that is asked for. That
    of a `glm` may be given its `dispersion`. That of an `aov` can show the `intercept`, and `split` a factor
    into its contrasts, as in `list_(dose=list_(linear=1))`. That of a `princomp` may show the `loadings` from
    `cutoff` up, that of a `manova` any `test`, and that of coda's chains any `quantiles`.

    >>> summary(c(1, 2, 4, 8, NA))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.     NAs
       1.00    1.75    3.00    3.75    5.00    8.00       1
    """
    quantile_type = as_type(quantile_type, "quantile_type")
    if object is None:
        return _statistics({"Length": "0", "Class": "NULL", "Mode": "NULL"})
    value = object if callable(object) else as_value(object, "object")
    maxsum = (7 if inherits(value, "data.frame") else 100) if maxsum is None else as_count(maxsum, "maxsum")
    for_models = {
        "correlation": correlation,
        "dispersion": dispersion,
        "loadings": loadings,
        "cutoff": cutoff,
        "quantiles": quantiles,
        "split": split,
        "intercept": intercept,
        "test": test,
    }
    for_models = {name: given for name, given in for_models.items() if given is not None}
    if own := own_method("summary", value):
        return own(value, maxsum=maxsum, digits=digits, quantile_type=quantile_type, **for_models)
    if for_models:
        raise TypeError(f"{next(iter(for_models))!r} is for the summary of a fitted model")
    value = as_value(value)
    if mode_of(value) == "list":
        return _of_list(flat(value))
    if value.ndim == 2:
        return summarise_columns(value, digits, quantile_type)
    mode, value = mode_of(value), flat(value)
    if mode == "character" and character_method is None:
        return _statistics({"Length": str(value.size), "Class": mode, "Mode": mode})
    if (
        mode == "character"
        and as_choice(character_method, "character_method", ("default", "factor")) == "default"
    ):
        return _of_strings(value)
    if mode == "character":
        return _of_factor(factor(value), maxsum)
    return _of_logicals(value) if mode == "logical" else _of_numbers(value, digits, quantile_type)

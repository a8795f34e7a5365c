"""R's `summary` of vectors, factors, matrices, tables and lists."""

import itertools
import math
from collections.abc import Callable
from typing import Any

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
from rstyle.values.atoms import (
    as_strings,
    as_value,
    by_column,
    dimnames_of,
    flat,
    is_data_frame,
    missing,
    mode_of,
)
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, as_choice, as_count
from rstyle.values.named import Named, Table
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.recycle import Array
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.vectors.factors import factor

Layout = Callable[[Array, Any], Any]

_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_MISSING = "NAs"
_HIDDEN_DIGITS = 4  # what is this many digits below the last one shown counts as zero


def _short_digits(digits: int | None) -> int:
    return max(3, setting("digits") - 3) if digits is None else setting("digits", digits)


class Summary(Named):
    """Named statistics, which print to fewer digits than they hold."""

    heading = ""

    def texts(self, digits: int | None, layout: Layout = format_numbers) -> list[str]:
        """The statistics in a common format, and the count of NAs in its own."""
        if mode_of(self) == "character":
            return list(self.tolist())
        digits = _short_digits(digits)
        counted = (self.names or [""])[-1] == _MISSING
        numbers = np.array(self, float)[: self.size - counted]
        finite = np.isfinite(numbers)
        numbers[finite] = zapsmall(numbers[finite], digits + _HIDDEN_DIGITS)
        return [*layout(numbers, digits), *[as_text(self[-1])] * counted]

    def formatted(self, digits: int | None, layout: Layout) -> Named:
        """What `format_` gives."""
        texts = layout(np.asarray(self), None) if mode_of(self) == "character" else self.texts(digits, layout)
        return Named(texts, self.names)

    def print_out(self, digits: int | None = None) -> str:
        return self.heading + console_text(Named(self.texts(digits), self.names), quote=False)

    def __str__(self) -> str:
        return self.print_out()

    def lend_labels(self, result: Any) -> Any:
        labelled = super().lend_labels(result)
        return Summary(labelled, self.names) if labelled.dtype.kind == "f" else labelled


class TableSummary(RList):
    """The size of a table, and a test that its factors are independent."""

    def print_out(self, digits: int | None = None) -> str:
        digits = max(1, setting("digits") - 3) if digits is None else digits
        lines = [f"Number of cases in table: {format_(self.n_cases)} ", f"Number of factors: {self.n_vars} "]
        if self.n_vars > 1:
            statistic, p_value = (
                format_(self.statistic, digits=digits + 1),
                format_pval(self.p_value, digits, eps=0),
            )
            lines.append("Test for independence of all factors:")
            lines.append(f"\tChisq = {statistic}, df = {self.parameter}, p-value = {p_value}")
            lines += ["\tChi-squared approximation may be incorrect"] * (not self.approx_ok)
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.print_out()


def _with_missing(kind: type[Named], entries: dict[str, Any], count: int) -> Any:
    entries |= {_MISSING: count} if count else {}
    return kind(list(entries.values()), list(entries))


def _of_numbers(x: Array, digits: int | None, quantile_type: int) -> Any:
    values = as_sample(x, na_rm=True, name="object")
    numbers = quantiles_of(values, np.array(QUARTILES), quantile_type).tolist()
    numbers.insert(3, average(values))
    rounded = numbers if digits is None else signif(numbers, digits)
    return _with_missing(Summary, dict(zip(_STATISTICS, rounded, strict=True)), x.size - values.size)


def _of_logicals(x: Array) -> Summary:
    counts = {"FALSE": np.asarray(x) == 0, "TRUE": np.asarray(x) == 1, _MISSING: missing(x)}
    entries = {"Mode": "logical"} | {name: str(found.sum()) for name, found in counts.items() if found.any()}
    return Summary(list(entries.values()), list(entries))


def _of_strings(x: Array) -> Any:
    texts = [text for text in as_strings(x).tolist() if text is not None]
    entries = {
        "Length": x.size,
        "N.unique": len(set(texts)),
        "N.blank": sum(not text.strip(" \t\r\n") for text in texts),
        "Min.nchar": min(map(len, texts), default=NA),
        "Max.nchar": max(map(len, texts), default=NA),
    }
    return _with_missing(Summary, entries, x.size - len(texts))


def _of_factor(x: Factor, maxsum: int) -> Any:
    absent, *counts = np.bincount(x.codes + 1, minlength=len(x.levels) + 1).tolist()
    entries, room = dict(zip(x.levels, counts, strict=True)), max(maxsum - (absent > 0), 1)
    if len(entries) > room:
        ranked = sorted(entries.items(), key=lambda entry: -entry[1])
        entries = dict(ranked[: room - 1]) | {"(Other)": sum(count for _, count in ranked[room - 1 :])}
    return _with_missing(Named, entries, absent)


def _of_table(x: Table) -> TableSummary:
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
    return TableSummary(fields.values(), list(fields))


def _of_list(x: RList) -> Table:
    def describe(item: object) -> tuple[int, str, str]:
        if item is None or callable(item):
            return (0, "-none-", "NULL") if item is None else (1, "-none-", "function")
        value = as_value(item)
        size = len(value) if isinstance(value, RList) else value.size
        kind = "factor" if isinstance(value, Factor) else "table" if isinstance(value, Table) else "-none-"
        return size, kind, mode_of(value).replace("factor", "numeric")

    rows = list(map(describe, x))
    width = widest([str(row[0]) for row in rows])
    cells = np.array([(str(size).rjust(width), *words) for size, *words in rows], str).reshape(-1, 3)
    return Table(cells, dimnames=(x.names or [""] * len(x), ["Length", "Class", "Mode"]))


def summarise_columns(matrix: Array, digits: int | None, quantile_type: int = 7) -> Table:
    """A table of strings, with the summary of each column of the matrix."""
    variables = by_column(matrix) if is_data_frame(matrix) else RList(matrix.T, dimnames_of(matrix)[1])
    titles = variables.names or [f"V{j + 1}" for j in range(len(variables))]
    columns, heads = [], []
    for variable, title in zip(variables, titles, strict=True):
        part = summary(variable, maxsum=7, quantile_type=quantile_type)
        texts, indent = Summary(part, part.names).texts(digits), widest(part.names)
        columns.append(
            [
                f"{pad(name, indent, 'left')}:{pad(text, widest(texts), 'left')}  "
                for name, text in zip(part.names, texts, strict=True)
            ]
        )
        heads.append(" " * math.floor(indent - text_width(title) / 2) + title)
    rows = list(itertools.zip_longest(*columns))
    return Table(np.array(rows, object).reshape(len(rows), len(heads)), dimnames=([""] * len(rows), heads))


def summary(
    object: Any,
    maxsum: int = 100,
    digits: int | None = None,
    quantile_type: int = 7,
    character_method: str = "default",
) -> Any:
    """The quartiles and mean of numbers, the counts of a factor, or the like for other values.

    A matrix is summarised by column, and a table by a test of independence. `maxsum` is the most counts to
    show of a factor, and `digits` rounds the statistics. Strings can count as a factor by `character_method`.

    >>> summary(c(1, 2, 4, 8, NA))
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.     NAs
       1.00    1.75    3.00    3.75    5.00    8.00       1
    """
    quantile_type = as_type(quantile_type, "quantile_type")
    if object is None:
        return Summary(["0", "NULL", "NULL"], ["Length", "Class", "Mode"])
    if isinstance(object, Ecdf):
        result = _of_numbers(object.knots, digits, quantile_type)
        result.heading = f"Empirical CDF:\t  {object.knots.size} unique values with summary\n"
        return result
    value = as_value(object, "object")
    if isinstance(value, Table):
        return _of_table(value)
    if mode_of(value) == "list":
        return _of_list(flat(value))
    if value.ndim == 2:
        return summarise_columns(object if is_data_frame(object) else value, digits, quantile_type)
    mode, value = mode_of(value), flat(value)
    if (
        mode == "character"
        and as_choice(character_method, "character_method", ("default", "factor")) == "default"
    ):
        return _of_strings(value)
    if mode in ("character", "factor"):
        return _of_factor(value if mode == "factor" else factor(value), as_count(maxsum, "maxsum"))
    return _of_logicals(value) if mode == "logical" else _of_numbers(value, digits, quantile_type)

"""Tables of coefficients and of sums of squares, with their significance stars."""

import math
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rstyle.printing.encodings import write_out
from rstyle.printing.layouts import default_text
from rstyle.printing.words import words_of
from rstyle.strings.formatting import format_pval, zapsmall
from rstyle.values.atoms import as_array
from rstyle.values.attributes import attributes_of, dimnames_of, set_attributes
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import method
from rstyle.values.number_text import format_number, format_numbers
from rstyle.values.row_names import RowNames
from rstyle.values.settings import setting
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import procedure
from rstyle.values.vector import Vector, new_vector

_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: ".", 1: " "}
_LEGEND = ["0", *(word for level, stars in _STARS.items() for word in (f"‘{stars}’", f"{level}"))]


def digits_for(digits: int | None, fewer: int = 3) -> int:
    """The digits of a model's print-out: those asked for, or some fewer than the option."""
    return max(3, setting("digits") - fewer) if digits is None else setting("digits", digits)


def significant_text(number: float, digits: int) -> str:
    """Rounded to so many digits even before the point, as in 12350."""
    return format_number(float(f"{number:.{digits}g}") if np.isfinite(number) else number)


def shows_stars(signif_stars: Any) -> bool:
    return as_flag(setting("show_signif_stars") if signif_stars is None else signif_stars, "signif_stars")


def stars_of(p_values: Floats) -> list[str]:
    """The mark for each p-value, all of one width."""
    marks = [next((stars for level, stars in _STARS.items() if p <= level), "") for p in p_values.tolist()]
    return [mark.ljust(max(map(len, marks))) for mark in marks]


def legend_text() -> str:
    text, width = " ".join(_LEGEND), setting("width")
    if len(text) <= width:
        return f"---\nSignif. codes:  {text}"
    lines = [" "]
    for word in _LEGEND:
        if len(lines[-1]) + len(word) >= width - 3:
            lines.append(" ")
        lines[-1] += f" {word}"
    return "\n".join(["---\nSignif. codes:  ", *lines])


def _estimate_texts(values: Floats, digits: int) -> list[str]:
    """Estimates and their errors share one format, with enough decimals for the largest to show `digits`."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    decimals = max(1, digits - 1 - math.floor(math.log10(sizes.min()))) if sizes.size else max(1, digits - 1)
    rounded = [round(value, decimals) if math.isfinite(value) else value for value in values.tolist()]
    return format_numbers(np.array(rounded), digits)


def coefficient_text(
    table: Any,
    digits: int,
    signif_stars: Any = None,
    *,
    estimates: Sequence[int] | None = None,
    statistics: Sequence[int] | None = None,
    zapped: Sequence[int] = (),
    has_p: bool | None = None,
    shows_p: bool = True,
    legend: bool = True,
    test_digits: int | None = None,
    eps: float = sys.float_info.epsilon,
    na_print: str = "NA",
) -> str:
    """What `printCoefmat` prints. Columns are counted from 0."""
    values, (rows, names) = np.array(as_numbers(table, "x")), dimnames_of(table)
    width = values.shape[1]
    if has_p is None:
        has_p = width >= 4 and bool(names) and str((names or [""])[-1]).startswith(("Pr(", "p-v"))
    if statistics is None:
        statistics = [width - has_p - 1]
    estimates = list(range(width - has_p - bool(statistics)) if estimates is None else estimates)
    test_digits = max(1, min(5, digits - 1)) if test_digits is None else test_digits

    texts = np.empty(values.shape, object)
    for column in range(width - has_p):
        numbers = values[:, column]
        if column in zapped:
            numbers = np.asarray(zapsmall(numbers, digits))
        if column in statistics:
            numbers = np.array([round(x, test_digits) if math.isfinite(x) else x for x in numbers.tolist()])
        texts[:, column] = format_numbers(numbers, digits)
    if estimates:
        together = _estimate_texts(values[:, estimates].ravel(), digits)
        texts[:, estimates] = np.reshape(np.array(together, object), (len(values), len(estimates)))
    is_starred = False
    if has_p:
        p_values = values[:, -1]
        texts[:, -1] = words_of(format_pval(p_values, test_digits, eps))
        is_starred = shows_p and shows_stars(signif_stars) and bool((p_values < 0.1).any())
    absent = np.isnan(values)
    texts[absent] = na_print
    if na_print == "NA":
        texts[absent] = [text.strip() for text in format_numbers(values[absent])]
    if has_p and not shows_p:
        texts, names = texts[:, :-1], names and names[:-1]
    if is_starred:
        texts, names = np.column_stack([texts, np.array(stars_of(p_values), object)]), names and [*names, ""]
    matrix = with_dimnames(new_vector(texts, "character"), [rows, names])
    text = default_text(matrix, quote=False, right=True)
    return f"{text}\n{legend_text()}" if is_starred and legend else text


def _columns(numbers: Any, name: str, width: int) -> list[int] | None:
    if numbers is None:
        return None
    if not all(1 <= number <= width for number in as_vector(numbers, name)):
        raise ValueError(f"'{name}' must hold column numbers from 1 to {width}")
    return [int(number) - 1 for number in as_vector(numbers, name)]


@procedure
def printCoefmat(
    x: Any,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
    dig_tst: int | None = None,
    cs_ind: Any = None,
    tst_ind: Any = None,
    zap_ind: Any = (),
    P_values: bool = True,
    has_Pvalue: bool | None = None,
    eps_Pvalue: float = sys.float_info.epsilon,
    na_print: str = "NA",
) -> None:
    """Print a matrix of estimates, standard errors, test statistics and p-values as `summary` does.

    The columns `cs_ind` are formatted together, `tst_ind` as statistics and `zap_ind` by `zapsmall`.

    >>> printCoefmat(cbind(Estimate=c(a=1.23456), SE=0.5, z=2.46912))
      Estimate     SE      z
    a   1.2346 0.5000 2.4691
    """
    if (table := as_array(x)).ndim != 2:
        raise TypeError("'x' must be a matrix or a data frame of coefficients")
    width = table.shape[1]
    text = coefficient_text(
        table,
        digits_for(digits, 2),
        signif_stars,
        estimates=_columns(cs_ind, "cs_ind", width),
        statistics=_columns(tst_ind, "tst_ind", width),
        zapped=_columns(zap_ind, "zap_ind", width) or (),
        has_p=None if has_Pvalue is None else as_flag(has_Pvalue, "has_Pvalue"),
        shows_p=as_flag(P_values, "P_values"),
        legend=as_flag(signif_legend, "signif_legend"),
        test_digits=None if dig_tst is None else as_count(dig_tst, "dig_tst"),
        eps=as_number(eps_Pvalue, "eps_Pvalue"),
        na_print=na_print,
    )
    write_out(f"{text}\n")


def labelled_matrix(values: Floats, rows: list[str] | None, columns: list[str] | None) -> Vector:
    """A matrix of doubles with these labels. Nothing is checked or copied."""
    labels = (rows or None, columns or None)
    return new_vector(values, None, {"dimnames": labels}) if any(labels) else new_vector(values)


def named(values: Floats, names: list[str]) -> Vector:
    """A vector of doubles with these names. Nothing is checked or copied."""
    return new_vector(values, None, {"names": names}) if names else new_vector(values)


def anova_table(columns: Mapping[str, Any], rows: Sequence[str] | None, heading: Sequence[str]) -> DataFrame:
    """A frame of class "anova", which prints under the lines of its heading. NA prints as a blank."""
    values = [x if isinstance(x, Vector) else new_vector(np.array(x, float)) for x in columns.values()]
    frame = new_frame(values, list(columns), None if rows is None else RowNames.of(rows))
    title = strings_from(list(heading)) if heading else None
    return set_attributes(frame, {"heading": title, "class": ("anova", "data.frame")})


@method("print", "anova")
def anova_text(x: DataFrame, digits: int | None = None, signif_stars: Any = None, legend: bool = True) -> str:
    names, heading = x._names, attributes_of(x).get("heading")
    has_p = bool(re.match(r"Pr?\(", names[-1]))
    statistics = [at for at, name in enumerate(names) if name in ("F", "F value", "Cp", "Chisq")]
    text = coefficient_text(
        labelled_matrix(np.asarray(x, float), x._rows.texts(), names),
        digits_for(digits, 2),
        signif_stars,
        estimates=(),
        statistics=statistics,
        zapped=[at for at, name in enumerate(names) if at not in statistics and not name.endswith("Df")],
        has_p=has_p,
        legend=legend,
        na_print="",
    )
    return "\n".join([*([] if heading is None else words_of(heading)), text])

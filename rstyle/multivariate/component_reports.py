"""The summaries and print-outs of principal components."""

import copy
from typing import Any

import numpy as np

from rstyle.maths.rounding import round as round_to
from rstyle.models.calls import call_lines
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.coerce import Floats, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.number_text import as_text, format_numbers
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.shaping import with_dimnames
from rstyle.values.vector import Vector, new_vector

_IMPORTANCE = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]


def _importance(fit: RList) -> Floats:
    sdev = np.asarray(fit["sdev"])
    with np.errstate(all="ignore"):
        shares = sdev**2 / (sdev @ sdev)
    return np.array([sdev, shares, shares.cumsum()])


@method("print", "prcomp")
def _prcomp_text(x: RList, digits: int | None = None, **options: Any) -> str:
    rows, columns = x["rotation"].shape
    return (
        f"Standard deviations (1, .., p={len(x['sdev'])}):\n{console_text(x['sdev'], digits, **options)}\n\n"
        f"Rotation (n x k) = ({rows} x {columns}):\n{console_text(x['rotation'], digits, **options)}"
    )


@method("summary", "prcomp")
def _prcomp_summary(fit: RList, **_: Any) -> RList:
    result, table = copy.copy(fit), _importance(fit)
    table[1:] = round_to(table[1:], 5)
    names = [f"PC{j + 1}" for j in range(table.shape[1])]
    result["importance"] = with_dimnames(table, [_IMPORTANCE, names])
    return classed(result, "summary.prcomp")


@method("print", "summary.prcomp")
def _prcomp_summary_text(x: RList, digits: int | None = None, **options: Any) -> str:
    kept, count = x["rotation"].shape[1], len(x["sdev"])
    which = f"first k={kept} (out of {count}) " if kept < count else ""
    digits = max(3, setting("digits") - 3) if digits is None else digits
    return f"Importance of {which}components:\n{console_text(x['importance'][:, :kept], digits, **options)}"


@method("print", "princomp")
def _princomp_text(x: RList, digits: int | None = None, **options: Any) -> str:
    count = as_text(x["n.obs"]) if x["n.obs"] == x["n.obs"] else "NA"
    sdev = console_text(x["sdev"], digits, **options)
    return (
        f"{call_lines(x['call']).lstrip()}\n\nStandard deviations:\n{sdev}"
        f"\n\n {len(x['scale'])}  variables and  {count} observations."
    )


@method("summary", "princomp")
def _princomp_summary(fit: RList, loadings: bool = False, cutoff: float = 0.1, **_: Any) -> RList:
    result = copy.copy(fit)
    result["cutoff"], result["print.loadings"] = as_number(cutoff, "cutoff"), as_flag(loadings, "loadings")
    return classed(result, "summary.princomp")


@method("print", "summary.princomp")
def _princomp_summary_text(x: RList, digits: int | None = None, cutoff: float | None = None) -> str:
    table = with_dimnames(_importance(x), [_IMPORTANCE, names_of(x["sdev"])])
    text = f"Importance of components:\n{console_text(table)}"
    if x["print.loadings"]:
        text += "\n" + _large_entries(x["loadings"], digits, x["cutoff"] if cutoff is None else cutoff)
    return text


def _large_entries(x: Vector, digits: int | None, cutoff: float) -> str:
    values, (rows, columns) = np.asarray(x), dimnames_of(x)
    texts = format_numbers(round_to(values.ravel(), 3 if digits is None else digits))
    cells = np.array(texts, object).reshape(values.shape)
    cells[abs(values) < as_number(cutoff, "cutoff")] = " " * len(texts[0])
    shown = with_dimnames(new_vector(cells, "character"), [rows, columns])
    return f"\nLoadings:\n{console_text(shown, quote=False)}"


@method("print", "loadings")
def _loadings_text(x: Vector, digits: int | None = None, cutoff: float = 0.1) -> str:
    squares = (np.asarray(x) ** 2).sum(axis=0)
    table = np.array([squares, squares / len(x), squares.cumsum() / len(x)])[: 2 + (squares.size > 1)]
    rows = ["SS loadings", "Proportion Var", "Cumulative Var"][: len(table)]
    shares = with_dimnames(round_to(table, 3 if digits is None else digits), [rows, dimnames_of(x)[1]])
    return f"{_large_entries(x, digits, cutoff)}\n\n{console_text(shares)}"

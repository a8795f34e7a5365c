"""Plots, with a formula: `boxplot("count ~ spray", InsectSprays)`."""

from collections.abc import Callable
from typing import Any

from rstyle.frames.columns import rows_of
from rstyle.frames.construction import as_data_frame
from rstyle.frames.factors import interaction
from rstyle.frames.missing import na_omit
from rstyle.frames.model_frames import Model, build_model
from rstyle.graphics.annotate.titles import text
from rstyle.graphics.plots.bars import barplot
from rstyle.graphics.plots.boxes import boxplot
from rstyle.graphics.plots.generic import plot
from rstyle.graphics.plots.mosaics import mosaicplot
from rstyle.graphics.plots.overlays import lines, points
from rstyle.graphics.plots.pair_plots import pairs
from rstyle.graphics.plots.spines import spineplot
from rstyle.graphics.plots.strips import stripchart
from rstyle.iteration import identity, tapply
from rstyle.language.formulas import Formula, joined, read_formula
from rstyle.matrices.shapes import t
from rstyle.printing.argument_text import argument_text
from rstyle.printing.words import words_of
from rstyle.summaries.cross_tables import xtabs
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import dimnames_of
from rstyle.values.generics import inherits
from rstyle.values.keywords import formula_form
from rstyle.values.quoted import Symbol
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.vectors.factors import as_factor, split
from rstyle.vectors.sets import anyDuplicated

_BY_POINT = ("col", "bg", "pch", "cex", "lwd", "lty", "labels", "pos", "font")


def _is_category(column: Any) -> bool:
    return mode_of(column) in ("factor", "character")


def _samples(model: Model, drop: bool = False, sep: str = ".", lex_order: bool = False) -> RList:
    """The response in each combination of the groups."""
    model.require("'y ~ groups'", response=True)
    response, *groups = model.columns
    if _is_category(response) or response.ndim > 1:
        raise TypeError(f"{model.names[0]!r} on the left of the formula must be one vector of numbers")
    if not groups:
        return RList([response])
    return split(response, interaction(*groups, drop=drop, sep=sep, lex_order=lex_order))


def _for_rows(model: Model, pars: dict[str, Any]) -> dict[str, Any]:
    """The parameters, where those with a value for each row lose the rows that `subset` left out."""
    if model.rows is None:
        return pars
    given = {name: as_value(pars[name], name) for name in _BY_POINT if pars.get(name) is not None}
    gaps = bool((model.rows < 0).any())
    return pars | {name: rows_of(x, model.rows, gaps) for name, x in given.items() if len(x) == model.total}


@formula_form(boxplot, "x")
def _boxplot(
    formula: Any,
    data: Any = None,
    *,
    subset: Any = None,
    na_action: Any = None,
    drop: bool = False,
    sep: str = ".",
    lex_order: bool = False,
    **pars: Any,
) -> Any:
    model = build_model(formula, data, subset, na_action)
    axes = ("ylab", "xlab") if pars.get("horizontal") else ("xlab", "ylab")
    titles: dict[str, Any] = {axes[0]: " : ".join(model.names[1:]), axes[1]: "".join(model.names[:1])}
    return boxplot(_samples(model, drop, sep, lex_order), **titles | pars)


@formula_form(stripchart, "x")
def _stripchart(
    formula: Any,
    data: Any = None,
    dlab: Any = None,
    *,
    subset: Any = None,
    na_action: Any = None,
    **pars: Any,
) -> None:
    model = build_model(formula, data, subset, na_action)
    stripchart(_samples(model), dlab=model.names[0] if dlab is None else dlab, **pars)


@formula_form(pairs, "x")
def _pairs(formula: Any, data: Any = None, *, subset: Any = None, na_action: Any = None, **pars: Any) -> None:
    pairs(build_model(formula, data, subset, na_action).frame, **pars)


@formula_form(plot, "x y")
def _plot(formula: Any, data: Any = None, *, subset: Any = None, **pars: Any) -> Any:
    """One plot for each variable on the right."""
    model = build_model(formula, data, subset, None)
    pars = _for_rows(model, pars)
    if model.formula.left is None:
        return plot(model.frame, **pars)
    y, *others = (as_factor(column) if _is_category(column) else column for column in model.columns)
    pars = {"ylab": model.names[0]} | pars
    if not others:
        return plot(y, **pars)
    for x, name in zip(others, model.names[1:], strict=True):
        titled: dict[str, Any] = {"xlab": name} | pars
        (spineplot if _is_category(y) else plot)(x, y, **titled)
    return None


@formula_form(spineplot, "x y")
def _spineplot(formula: Any, data: Any = None, *, subset: Any = None, **pars: Any) -> Any:
    model = build_model(formula, data, subset)
    model.require("'y ~ x'", response=True, variables=1)
    titled: dict[str, Any] = dict(zip(("ylab", "xlab"), model.names, strict=True)) | pars
    return spineplot(*model.columns[::-1], **titled)


@formula_form(barplot, "height")
def _barplot(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = na_omit, **pars: Any
) -> Any:
    """A bar for each level of the last variable, split by the one before it or by the response's columns."""
    model = build_model(formula, as_data_frame(data) if inherits(data, "table") else data, subset, na_action)
    model.require("'y ~ a', 'y ~ a + b' or 'cbind(x, y) ~ a'", response=True)
    response, *groups = model.columns
    if _is_category(response) or not 0 < len(groups) <= 3 - response.ndim:
        raise ValueError("the formula must have numbers on its left, and one or two groups on its right")
    if anyDuplicated(interaction(*groups)):
        raise ValueError("duplicated categorical values - try another formula or subset")
    if response.ndim > 1:
        heights = with_dimnames(t(response), [dimnames_of(response)[1], words_of(groups[0])])
    else:
        heights = tapply(response, RList(groups), identity, default=0)
    axes = ("ylab", "xlab") if pars.get("horiz") else ("xlab", "ylab")
    titled: dict[str, Any] = {axes[0]: model.names[-1], axes[1]: model.names[0] * (response.ndim == 1)} | pars
    return barplot(heights, **titled)


@formula_form(mosaicplot, "x")
def _mosaicplot(formula: Any, data: Any = None, *, subset: Any = None, **pars: Any) -> None:
    """The cells of a table are added up, and the rows of a data frame are counted."""
    formula = read_formula(formula)
    sides = [joined(list(formula.arguments))]
    counts = xtabs(
        Formula([Symbol("Freq"), *sides] if inherits(data, "table") else sides, formula.scope), data, subset
    )
    titled: dict[str, Any] = {"main": "" if data is None else argument_text("mosaicplot", 1, "data")} | pars
    mosaicplot(counts, **titled)


def _adds_to_plot(function: Callable[..., None]) -> None:
    @formula_form(function, "x y")
    def form(formula: Any, data: Any = None, *, subset: Any = None, **pars: Any) -> None:
        model = build_model(formula, data, subset, None)
        model.require("'y ~ x'", response=True, variables=None if len(model.names) == 1 else 1)
        function(*model.columns[::-1], **_for_rows(model, pars))


for _function in lines, points, text:
    _adds_to_plot(_function)

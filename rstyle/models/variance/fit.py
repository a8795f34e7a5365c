"""`aov`: a linear model that reports by terms, in one stratum or in several (Nelder 1965)."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.frames.model_frames import as_data, data_names
from rstyle.language.formulas import Formula, read_formula
from rstyle.language.terms import Expansion, expand
from rstyle.language.writing import source_lines
from rstyle.matrices.householder import decompose
from rstyle.models.calls import WrittenCall, call_lines
from rstyle.models.design import as_categories, build_design
from rstyle.models.fits import Problem, decomposition_of, held, numbers_in, omission_note, pose, terms_of
from rstyle.models.linear.comparison import sequential_squares
from rstyle.models.linear.fit import fit_linear, one_response, residual_squares
from rstyle.printing.layouts import default_text
from rstyle.strings.formatting import zapsmall
from rstyle.values.attributes import classed, names_of, set_attributes
from rstyle.values.coerce import Floats
from rstyle.values.conditions import warn
from rstyle.values.frame import new_frame
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number, format_numbers
from rstyle.values.quoted import is_call_of
from rstyle.values.rlist import RList
from rstyle.values.settings import temporarily
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

_ABSENT = 1e-18
"""A column is absent from a stratum that has no more than this share of its sum of squares."""


@traits(
    effects=True,
    in_data="subset weights offset",
    shows={"formula": "", "data": "", "contrasts": "", "na_action": ""},
)
def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    offset: Any = None,
) -> RList:
    """Fit an analysis of variance. The arguments are as for `lm`, and a fit by `lm` may stand for them.

    A term such as `Error(subject / session)` splits the data into strata, and the result is a list of fits.

    >>> from rstyle.datasets import PlantGrowth
    >>> print_(summary(aov("weight ~ group", PlantGrowth)), signif_stars=False)
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159
    Residuals   27 10.492  0.3886
    """
    call = WrittenCall(
        "aov", formula=formula, data=data, contrasts=contrasts, subset=subset, weights=weights,
        na_action=na_action, offset=offset,
    )  # fmt: skip
    if inherits(formula, "lm") and not inherits(formula, "glm"):
        if all(x is None for x in (data, contrasts, subset, weights, na_action, offset)):
            fit = classed(copy.copy(one_response(formula, "aov")), "aov", "lm")
            fit["call"] = call
            return fit
        formula = terms_of(formula)
    formula = read_formula(formula)
    expansion = expand(formula, None if data is None else data_names(as_data(data)))
    errors = [code for code in expansion.variables if is_call_of(code, "Error")]
    if not errors:
        return _fitted(pose(formula, data, subset, weights, offset, na_action, contrasts), call)
    if len(errors) > 1 or len(errors[0].arguments) != 1:
        raise ValueError("a formula may have only one Error(), as in Error(block / plot)")
    if weights is not None or offset is not None or expansion.offsets:
        raise ValueError("weights and offsets are not supported with Error()")
    place = expansion.variables.index(errors[0])
    treatments = expansion.simplified(term for term in expansion.terms if place not in term)
    units = Expansion(None, errors[0].arguments[0], None, keep_order=False)
    extras = {f"unit {at}": Formula([code], formula.scope) for at, code in enumerate(units.variables)}
    main = Formula([formula.left, treatments][formula.left is None :], formula.scope)
    return _stratified(pose(main, data, subset, None, None, na_action, contrasts, **extras), units, call)


def _fitted(problem: Problem, call: Any) -> RList:
    fit = fit_linear(problem, call)
    return classed(fit, "maov", "aov", "mlm", "lm") if inherits(fit, "mlm") else classed(fit, "aov", "lm")


def _stratified(problem: Problem, units: Expansion, call: WrittenCall) -> RList:
    """Fit each stratum on its own. `units` are the terms inside Error().

    The Q of their QR decomposition rotates the data, so that each new row varies in just one stratum.
    """
    frame, design, count = problem.frame, problem.design, len(units.variables)
    if numbers_in(frame, 0).ndim > 1:
        raise ValueError("with Error(), aov() takes one response; fit each column on its own")
    columns = frame._values[len(frame) - count :]
    codings = {
        name: "contr.helmert"
        for name, x in zip(units.names, columns, strict=True)
        if as_categories(x) is not None
    }
    errors = build_design(units, new_frame(columns, units.names, frame._rows), codings)
    rotation = decompose(errors.matrix)
    if rotation.rank < len(errors.names):
        warn("Error() model is singular")
    names = ["(Intercept)", *units.term_labels, "Within"]
    strata = np.full(frame._rows.count, len(names) - 1)
    strata[: rotation.rank] = np.array(errors.assign, int)[rotation.pivot[: rotation.rank]]
    x, y = rotation.qty(design.matrix), rotation.qty(numbers_in(frame, 0))
    fits = {names[at]: _stratum(problem, np.flatnonzero(strata == at), x, y) for at in np.unique(strata)}
    kept = {"call": call.value(), "terms": problem.terms, "model": frame, "error.qr": (rotation, strata)}
    return set_attributes(RList(fits.values(), list(fits)), kept | {"class": ("aovlist", "listof")})


def _stratum(problem: Problem, rows: Any, x: Floats, y: Floats) -> RList:
    present = np.flatnonzero(np.square(x[rows]).sum(0) > _ABSENT * np.square(x).sum(0))
    design, response, weights = problem.design._replace(matrix=x[rows]).only(present.tolist()), y[rows], None
    if design.has_intercept:  # whose column must be all ones, so that its size becomes a weight
        size = design.matrix[:, 0]
        design = design._replace(matrix=design.matrix / size[:, None])
        response = response / size
        weights = size**2
    frame = new_frame([new_vector(response)], problem.frame._names[:1], problem.frame._rows.at(rows, False))
    return _fitted(Problem(problem.terms, frame, design, weights, None), None)


@method("coef", "aov")
def _coefficients(fit: RList, complete: bool = False) -> Any:
    estimates = held(fit, "coefficients")
    return estimates.copy() if complete else estimates[~np.isnan(np.asarray(estimates))]


@method("coef", "aovlist")
def _all_coefficients(fits: RList) -> RList:
    return classed(RList(map(_coefficients, fits), names_of(fits)), "listof")


@method("formula", "aovlist")
def _formula(fits: RList) -> Formula:
    return read_formula(fits._attributes["call"].values["formula"])


def _is_balanced(fit: RList) -> bool:
    """Whether the columns are orthogonal."""
    triangle = decomposition_of(fit).solution.triangle
    return bool(abs(np.triu(triangle, 1)).sum() <= 1.5e-8 * abs(triangle.diagonal()).sum())


def _fit_lines(fit: RList) -> Iterator[str]:
    if held(fit, "call") is not None:
        yield "Call:\n   " + "\n".join(source_lines(fit.call))
    terms, dfs, squares = sequential_squares(fit)
    rows = [
        (terms_of(fit).expansion.term_labels[t - 1], df, ss)
        for t, df, ss in zip(terms, dfs, squares, strict=True)
        if t
    ]
    has_effects, spare = bool(rows), fit.df_residual
    rows += [("Residuals", spare, residual_squares(fit))] * bool(spare)
    yield "\nTerms:"
    if rows:
        labels, counts, sums = zip(*rows, strict=True)
        cells = np.array([format_numbers(zapsmall(sums)), format_numbers(counts, scipen=100)], object)
        table = with_dimnames(
            new_vector(cells, "character"), [["Sum of Squares", "Deg. of Freedom"], list(labels)]
        )
        yield default_text(table, quote=False, right=True) + "\n"
    if spare:
        yield f"Residual standard error: {format_number(np.sqrt(residual_squares(fit) / spare))}"
    if has_effects:
        if aliased := fit.coefficients.size - fit.rank:
            yield f"{aliased} out of {fit.coefficients.size} effects not estimable"
        yield "Estimated effects are balanced" if _is_balanced(fit) else "Estimated effects may be unbalanced"
    yield from (note.strip(" ()") for note in omission_note(fit))


@method("print", "aov")
def _fit_text(fit: RList, digits: int | None = None) -> str:
    with temporarily(digits=digits):
        return "\n".join(_fit_lines(fit))


@method("print", "aovlist")
def _strata_text(fits: RList, digits: int | None = None) -> str:
    lines, strata = [call_lines(fits._attributes["call"])], dict(zip(names_of(fits) or [], fits, strict=True))
    if (mean := strata.pop("(Intercept)", None)) is not None and mean.rank:
        lines.append(f"\nGrand Mean: {format_number(mean.coefficients[0], digits)}")
    for number, (name, fit) in enumerate(strata.items(), 1):
        lines += [f"\nStratum {number}: {name}", _fit_text(fit, digits)]
    return "\n".join(lines)

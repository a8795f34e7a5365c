"""`lm`, and the plain facts about its fit."""

import math
from typing import Any, cast

import numpy as np

from rstyle.models.calls import WrittenCall, call_lines
from rstyle.models.fits import (
    ByRow,
    Decomposition,
    Effects,
    Problem,
    decomposition_of,
    for_all_rows,
    held,
    new_list,
    numbers_in,
    numbers_of,
    pose,
    with_rows,
)
from rstyle.models.generics import ask
from rstyle.models.least_squares import TOLERANCE
from rstyle.models.likelihood import log_likelihood
from rstyle.models.tables import digits_for
from rstyle.printing.layouts import default_text
from rstyle.strings.formatting import format_
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_choice, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.results import LinearFit
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector


@traits(
    effects=True,
    in_data="subset weights offset",
    shows={"formula": "", "data": "", "na_action": "", "contrasts": ""},
)
def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    *,
    x: bool = False,
    y: bool = False,
    singular_ok: bool = True,
    contrasts: Any = None,
    offset: Any = None,
    tol: float = TOLERANCE,
) -> LinearFit:
    """Fit a linear model by least squares.

    `subset`, `weights` and `offset` are values, or strings of R code that may name the columns of `data`.
    A column that those before it explain, to within `tol`, gets the coefficient NA, or an error unless
    `singular_ok`. `contrasts` is a list with an entry for each factor to recode. `x` and `y` add the model
    matrix and the response to the result.

    >>> from rstyle.datasets import cars
    >>> coef(lm("dist ~ speed", cars, subset="speed > 10"))
    (Intercept)       speed
     -26.321898    4.402565
    """
    call = WrittenCall(
        "lm", formula=formula, data=data, subset=subset, weights=weights, na_action=na_action, x=x, y=y,
        singular_ok=singular_ok, contrasts=contrasts, offset=offset, tol=tol,
    )  # fmt: skip
    problem = pose(formula, data, subset, weights, offset, na_action, contrasts)
    fit = fit_linear(problem, call, as_number(tol, "tol"))
    if not as_flag(singular_ok, "singular_ok") and held(fit, "rank") < len(problem.design.names):
        aliased = [
            name for name, value in zip(problem.design.names, fit[0], strict=True) if np.isnan(value).any()
        ]
        raise ValueError(f"singular fit encountered: {aliased[:10]} depend on the columns before them")
    if as_flag(x, "x"):
        fit["x"] = problem.design.labelled(problem.frame._rows.texts())
    if as_flag(y, "y"):
        fit["y"] = with_rows(numbers_in(problem.frame, 0).copy(), problem.frame._rows.texts())
    return cast(LinearFit, fit)


def fit_linear(problem: Problem, call: Any, tol: float = TOLERANCE) -> RList:
    design, weights, offset, rows = problem.design, problem.weights, problem.offset, problem.frame._rows
    observed = numbers_in(problem.frame, 0)
    response = observed if offset is None else (observed.T - offset).T
    solution = design.solve(response, weights, tol)
    rank = len(solution.kept)
    spare = (rows.count if weights is None else np.count_nonzero(weights)) - rank
    fitted = solution.fitted if offset is None else (solution.fitted.T + offset).T
    if not spare:  # the fit passes through every point, whatever rounding says
        fitted = np.where(True if weights is None else weights > 0, observed.T, fitted.T).T
    responses = dimnames_of(problem.response)[1] if response.ndim > 1 else None
    decomposition = Decomposition(design, solution, weights, rows, tol)
    fields = {
        "coefficients": with_rows(solution.coefficients, design.names, responses),
        "residuals": ByRow(observed - fitted, rows, responses),
        "effects": Effects(decomposition, response),
        "weights": None if weights is None else new_vector(weights),
        "rank": np.int64(rank),
        "fitted.values": ByRow(fitted, rows, responses),
        "assign": new_vector(np.array(design.assign, np.int64)),
        "qr": decomposition,
        "df.residual": np.int64(spare),
        **problem.fields(),
        "call": call,
        "terms": problem.terms,
        "model": problem.frame,
    }
    return new_list(fields, *["mlm"] * (response.ndim > 1), "lm")


def coefficients_text(coefficients: Any, digits: int) -> str:
    return default_text(format_(coefficients, digits=digits), quote=False, print_gap=2)


@method("print", "lm")
def _fit_text(fit: RList, digits: int | None = None, **_: Any) -> str:
    if not fit.coefficients.size:
        return f"{call_lines(fit.call)}\n\nNo coefficients\n"
    table = coefficients_text(fit.coefficients, digits_for(digits))
    return f"{call_lines(fit.call)}\n\nCoefficients:\n{table}\n"


def one_response(fit: RList, function: str) -> RList:
    if np.ndim(held(fit, "coefficients")) > 1:
        raise ValueError(f"{function}() takes a fit of one response; fit each column on its own")
    return fit


@method("coef", "lm")
def _coefficients(fit: RList, complete: bool = True) -> Any:
    estimates = held(fit, "coefficients")
    if as_flag(complete, "complete") or estimates.ndim > 1:
        return estimates.copy()
    return estimates[~np.isnan(np.asarray(estimates))]


def per_row(fit: RList, numbers: Any) -> Any:
    """Numbers shaped as the fit's residuals, with their labels."""
    return for_all_rows(
        fit, np.array(numbers), dimnames_of(fit.coefficients)[1] if numbers.ndim > 1 else None
    )


@method("fitted", "lm")
def _fitted(fit: RList) -> Any:
    return per_row(fit, numbers_of(fit, "fitted.values"))


def weighted_residuals(fit: RList) -> Any:
    residuals, weights = numbers_of(fit, "residuals"), numbers_of(fit, "weights")
    return residuals if weights is None else (residuals.T * np.sqrt(weights)).T


def partial_residuals(fit: RList) -> Any:
    """For each term, what it adds to the fit plus the residuals."""
    parts = ask("predict", fit, type="terms")
    np.asarray(parts)[...] += np.asarray(per_row(fit, numbers_of(fit, "residuals")))[:, None]
    return parts


@method("residuals", "lm")
def _residuals(fit: RList, type: str = "working") -> Any:
    type = as_choice(type, "type", ("working", "response", "deviance", "pearson", "partial"))
    if type == "partial":
        return partial_residuals(fit)
    return per_row(
        fit, weighted_residuals(fit) if type in ("deviance", "pearson") else numbers_of(fit, "residuals")
    )


@method("deviance", "lm")
def residual_squares(fit: RList) -> Any:
    residuals = weighted_residuals(fit)
    if residuals.ndim == 1:
        return residuals @ residuals
    return with_rows(np.square(residuals).sum(0), dimnames_of(fit.coefficients)[1] or [])


@method("nobs", "lm")
def observations(fit: RList) -> Any:
    return held(fit, "df.residual") + held(fit, "rank")


@method("logLik", "lm")
def _log_likelihood(fit: RList, REML: bool = False) -> Any:
    rank, weights = held(one_response(fit, "logLik"), "rank"), numbers_of(fit, "weights")
    count = observations(fit) - rank * as_flag(REML, "REML")
    with np.errstate(divide="ignore"):
        value = -count / 2 * (math.log(2 * math.pi) + 1 + np.log(residual_squares(fit) / count))
    if weights is not None:
        value += np.log(weights[weights > 0]).sum() / 2
    if REML:
        value -= np.log(np.abs(decomposition_of(fit).solution.triangle.diagonal())).sum()
    return log_likelihood(value, rank + 1, count, observations(fit))

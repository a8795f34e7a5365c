"""A fit to several responses: a summary for each, and the precision of all their coefficients."""

import copy
from typing import Any

import numpy as np

from rstyle.models.calls import FitCall
from rstyle.models.fits import Problem, decomposition_of, held, numbers_of, terms_of
from rstyle.models.linear.fit import fit_linear, weighted_residuals
from rstyle.models.linear.summary import covariance_of, linear_summary
from rstyle.models.tables import labelled_matrix
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.generics import method
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector


@method("summary", "mlm")
def _summaries(fit: RList, **options: Any) -> RList:
    frame, terms, call, decomposition = held(fit, "model"), terms_of(fit), fit.call, decomposition_of(fit)
    responses = frame[0]
    given = dimnames_of(responses)[1] or [""] * responses.shape[1]
    names, summaries = [name or f"Y{at + 1}" for at, name in enumerate(given)], []
    for at, name in enumerate(names):
        single = copy.copy(frame)
        single._values[0] = responses[:, at]
        problem = Problem(
            terms, single, decomposition.design, numbers_of(fit, "weights"), numbers_of(fit, "offset")
        )
        shown = FitCall(call.python_name, call.code | {"formula": Call("~", [Symbol(name), terms.right])}, {})
        summaries.append(linear_summary(fit_linear(problem, shown, decomposition.tol), **options))
    return classed(RList(summaries, [f"Response {name}" for name in names]), "listof")


@method("print", "listof")
def _headed_text(x: RList, digits: int | None = None, **options: Any) -> str:
    parts = zip(names_of(x) or [], x, strict=True)
    return "\n".join(f"{name} :\n{console_text(part, digits, **options)}\n" for name, part in parts)


@method("vcov", "mlm")
def _covariance(fit: RList, complete: bool = True) -> Vector:
    """Response by response, so that a coefficient is named as in "mpg:wt"."""
    residuals, unscaled = weighted_residuals(fit), covariance_of(fit, 1, complete)
    responses = dimnames_of(fit.coefficients)[1] or [""] * residuals.shape[1]
    names = [f"{response}:{name}" for response in responses for name in dimnames_of(unscaled)[0] or []]
    return labelled_matrix(
        np.kron(residuals.T @ residuals / fit.df_residual, np.asarray(unscaled)), names, names
    )

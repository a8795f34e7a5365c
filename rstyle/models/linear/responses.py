"""The summary of a fit to several responses: one summary for each."""

import copy
from typing import Any

from rstyle.models.calls import FitCall
from rstyle.models.fits import Problem, decomposition_of, held, numbers_of, terms_of
from rstyle.models.linear.fit import fit_linear
from rstyle.models.linear.summary import linear_summary
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.generics import method
from rstyle.values.quoted import Call, Symbol
from rstyle.values.rlist import RList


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

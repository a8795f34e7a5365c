"""`stepAIC`, which is `step` but for its table of the path, and for estimating each candidate's theta."""

from contextvars import ContextVar
from typing import Any

import numpy as np

from rstyle.models.comparison import formula_text
from rstyle.models.fits import Problem
from rstyle.models.generalised.fit import as_control
from rstyle.models.generics import ask
from rstyle.models.single_terms import linear_fit
from rstyle.models.stepwise import step
from rstyle.packages.MASS.counts import fit_counts, with_known_theta
from rstyle.packages.MASS.tables import headed_table
from rstyle.values.coerce import NA, Floats
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.traits import UNDECLARED

_ESTIMATES_THETA = ContextVar("estimates_theta", default=False)
"""Whether `stepAIC` is running. `step`, `drop1` and `add1` keep the fit's theta, as R's do."""


@method("single terms", "negbin")
def _single_terms(
    fit: RList, problems: list[Problem], is_adding: bool, scale: float, k: float, test: str
) -> dict[str, Floats]:
    if not _ESTIMATES_THETA.get():
        return ask("single terms", with_known_theta(fit), problems, is_adding, scale, k, test)  # type: ignore[no-any-return]
    fits = [fit_counts(problem, fit.family.link, as_control(fit.control), fit.theta) for problem in problems]
    ranks, twice = np.array([(each.rank, each.twologlik) for each in fits]).T
    return {"Df": np.append(NA, abs(ranks[1:] - ranks[0])), "AIC": k * ranks - twice}


@UNDECLARED
def stepAIC(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
) -> RList:
    """As `step`. The path in the field `anova` is headed by the first and the last model.

    >>> from rstyle.datasets import mtcars
    >>> formula(stepAIC(lm("mpg ~ wt + qsec + gear", mtcars), trace=False))
    mpg ~ wt + qsec
    """
    before = _ESTIMATES_THETA.set(True)
    try:
        fit = step(linear_fit(object, "stepAIC"), scope, scale, direction, trace, steps=steps, k=k)
    finally:
        _ESTIMATES_THETA.reset(before)
    models = f"Initial Model:\n{formula_text(object)}\n\nFinal Model:\n{formula_text(fit)}\n\n"
    path = fit["anova"]
    path["Df"] = abs(path.Df)
    fit["anova"] = headed_table(path, f"Stepwise Model Path \nAnalysis of Deviance Table\n\n{models}")
    return fit

"""Confidence intervals for coefficients: choosing them, and labelling their limits."""

from typing import Any

import numpy as np

from rstyle.distributions.t import qt
from rstyle.language.subscripts import r_index
from rstyle.models.generics import coef, vcov
from rstyle.models.tables import labelled_matrix
from rstyle.printing.words import words_of
from rstyle.summaries.summary import summary
from rstyle.values.atoms import as_value, mode_of
from rstyle.values.attributes import dimnames_of, set_attributes
from rstyle.values.coerce import Floats, as_fraction, as_numbers
from rstyle.values.frame import new_frame
from rstyle.values.generics import inherits
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector


def chosen(names: list[str], parm: Any) -> list[int]:
    """The positions of the coefficients that `parm` names, or counts from 1."""
    if parm is None:
        return list(range(len(names)))
    is_text = mode_of(as_value(parm, "parm")) == "character"
    if not is_text and mode_of(as_value(parm)) == "numeric" and (abs(as_numbers(parm, "parm")) < 1).any():
        raise ValueError("'parm' counts the coefficients from 1; for the intervals' level, write level=")
    wanted = words_of(parm if is_text else r_index(Vector(names), parm))
    for name in set(wanted) - set(names):
        raise ValueError(f"'parm' asks for {name!r}, but the coefficients are {names[:20]}")
    return [names.index(name) for name in wanted]


def limits_table(limits: Floats, names: list[str], level: float) -> Vector:
    percents = format_numbers(50 * np.array([1 - level, 1 + level]), 3, scipen=100)
    return labelled_matrix(limits, names, [f"{text.strip()} %" for text in percents])


def profile_list(fit: RList, traces: dict[str, Floats], names: list[str], statistic: str) -> RList:
    """What `profile` gives. Each row of a trace has the statistic, and then the named parameters."""
    frames = [
        new_frame(
            [new_vector(rows[:, 0].copy()), labelled_matrix(rows[:, 1:].copy(), None, names)],
            [statistic, "par.vals"],
        )
        for rows in traces.values()
    ]
    classes = (f"profile.{'nls' if inherits(fit, 'nls') else 'glm'}", "profile")
    return set_attributes(
        RList(frames, list(traces)), {"original.fit": fit, "summary": summary(fit), "class": classes}
    )


def wald_limits(fit: Any, parm: Any, level: Any, df: float = np.inf) -> Vector:
    """The estimates, plus and minus a quantile of Student's t times their standard errors."""
    estimates, covariance, level = coef(fit), vcov(fit), as_fraction(level, "level")
    names = (estimates.names if estimates.ndim == 1 else dimnames_of(covariance)[0]) or []
    positions = chosen(names, parm)
    factor = np.nan if df <= 0 else qt((1 + level) / 2, df)
    margins = factor * np.sqrt(as_numbers(covariance, "vcov").diagonal()[positions])
    limits = np.ravel(estimates, "F")[positions, None] + np.outer(margins, [-1, 1])
    return limits_table(limits, [names[at] for at in positions], level)


@pure
def confint_default(object: Any, parm: Any = None, level: float = 0.95) -> Vector:
    """Intervals that take the estimates to be normal, for any fit with `coef` and `vcov`.

    >>> confint_default(lm("y ~ 1", data_frame(y=c(1, 3))))
                     2.5 %   97.5 %
    (Intercept) 0.04003602 3.959964
    """
    return wald_limits(object, parm, level)

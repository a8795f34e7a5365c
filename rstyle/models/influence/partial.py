"""What each term of a fit adds, beside the variable that it is made from."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.frames.model_frames import build_model
from rstyle.language.formulas import Formula
from rstyle.language.writing import source_text
from rstyle.models.design import as_categories
from rstyle.models.fits import held, numbers_of, rows_of, terms_of
from rstyle.models.influence.deletion import Deletions
from rstyle.models.intervals import chosen
from rstyle.models.linear.prediction import points_for
from rstyle.models.updating import arguments_of
from rstyle.values.coerce import Floats, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.quoted import Call


class TermEffect(NamedTuple):
    label: str
    variable: str
    x: Any
    """A factor, or plain numbers."""
    y: Floats
    errors: Floats
    partial: Floats
    """The partial residuals."""


def _innermost(code: Any) -> Any:
    """The x of `poly(log(x), 2)`."""
    while isinstance(code, Call) and code.arguments and code.function not in ("$", "[", "[["):
        code = next((part for part in code.arguments if not np.isscalar(part)), code.arguments[0])
    return code


def _in_fitted_rows(fit: Any, code: Any, data: Any) -> Any:
    """A variable that the fit does not hold, from its data."""
    given = arguments_of(fit)
    formula, data = Formula([code], terms_of(fit).scope), given.get("data") if data is None else data
    frame = build_model(formula, data, None, "na.pass", {}).frame
    places = {name: at for at, name in enumerate(frame._rows.texts())}
    if not places.keys() >= set(names := rows_of(fit).texts()):
        raise ValueError(f"{source_text(code)!r} is not found for all the fit's rows; give their 'data'")
    return frame[0][np.array([places[name] for name in names])]


def term_effects(fit: Any, data: Any, wanted: Any) -> tuple[list[TermEffect], Any]:
    """Those of the terms that are `wanted`, and the constant that the fit adds to all its terms."""
    variance, expansion = Deletions(fit, "termplot").scale ** 2, terms_of(fit).expansion
    points = points_for(fit, None)._replace(frame=held(fit, "model"))  # so that no excluded row comes back
    values, errors = points.by_term(None, variance)
    positions, effects = chosen(expansion.term_labels, wanted), []
    if any(len(expansion.terms[at]) > 1 for at in positions):
        warn("'model' appears to involve interactions, which termplot() leaves out")
    for at in (at for at in positions if len(expansion.terms[at]) == 1):
        (place,) = expansion.terms[at]
        column, code = held(fit, "model")[place], _innermost(expansion.variables[place])
        x: Any = as_categories(column)
        if x is None:
            column = column if code is expansion.variables[place] else _in_fitted_rows(fit, code, data)
            if (x := as_numbers(column, source_text(code))).size != len(x):
                raise ValueError(f"termplot() cannot draw {expansion.term_labels[at]!r}, which is a matrix")
            x = x.ravel().copy()
        y = np.asarray(values)[:, at]
        partial = y + numbers_of(fit, "residuals")
        effects.append(
            TermEffect(expansion.term_labels[at], source_text(code), x, y, np.asarray(errors)[:, at], partial)
        )
    if not effects:
        raise ValueError("the model has no main effects to plot")
    return effects, values._attributes["constant"]

"""`alias`: how the columns that have no coefficient are made from those that have."""

from fractions import Fraction
from typing import Any

import numpy as np

from rstyle.language.formulas import Formula
from rstyle.models.fits import decomposition_of, new_list, terms_of
from rstyle.models.least_squares import solve_least_squares
from rstyle.models.linear.fit import lm
from rstyle.models.tables import labelled_matrix
from rstyle.printing.layouts import default_text
from rstyle.values.attributes import classed, labels_of
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector, new_vector


@UNDECLARED
def alias(object: Any, data: Any = None) -> RList:
    """For a fit or a formula, the matrix `Complete`: each aliased column as a sum of the others.

    >>> alias("y ~ x + I(1 - x / 2)", data_frame(x=c(1, 2, 4), y=c(1, 3, 8))).Complete
               (Intercept) x
    I(1 - x/2)    1        -1/2
    """
    if isinstance(object, RList) and (data is not None or not inherits(object, "lm")):
        raise TypeError("alias() needs a fit by lm(), aov() or glm() alone, or a formula with its data")
    fit = object if isinstance(object, RList) else lm(object, data)
    decomposition, terms, complete = decomposition_of(fit), terms_of(fit), None
    design, kept = decomposition.design, decomposition.solution.kept
    if aliased := sorted({*range(len(design.names))} - {*kept}):
        x, y = design.matrix[:, kept], design.matrix[:, aliased]
        shares = solve_least_squares(x, y, decomposition.weights, design.has_intercept, 0).coefficients
        shares[abs(shares) * abs(x).max(0)[:, None] < 1e-10 * abs(y).max(0)] = 0
        rows, columns = ([design.names[at] for at in places] for places in (aliased, kept))
        complete = classed(labelled_matrix(shares.T.copy(), rows, columns), "alias.table")
    return new_list({"Model": Formula(terms.arguments, terms.scope), "Complete": complete}, "listof")


def _ratio(number: float) -> str:
    """As a fraction, if a simple one fits."""
    near = Fraction(number).limit_denominator(10_000)
    return str(near) if abs(near - number) <= 1e-9 * abs(number) else f"{number:.7g}"


@method("print", "alias.table")
def _ratios_text(table: Vector, digits: int | None = None) -> str:
    texts = [_ratio(number) for number in np.ravel(table).tolist()]
    cells = np.array([text.rjust(max(map(len, texts))) for text in texts], object).reshape(table.shape)
    return default_text(new_vector(cells, "character", labels_of(table)), quote=False)

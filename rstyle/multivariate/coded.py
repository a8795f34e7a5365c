"""A correlation matrix with a symbol for the size of each entry."""

from typing import Any

import numpy as np

from rstyle.multivariate.observations import as_observations
from rstyle.printing.layouts import noquote
from rstyle.printing.words import words_of
from rstyle.strings import abbreviate
from rstyle.values.attributes import set_attributes
from rstyle.values.coerce import as_flag
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector

_CUTS = (0.3, 0.6, 0.8, 0.9, 0.95)
_SYMBOLS = " .,+*B"


@pure
def symnum(
    x: Any, *, abbr_colnames: bool = True, lower_triangular: bool = True, diag_lower_tri: bool = True
) -> Any:
    """The correlations' sizes as symbols, which its attribute `legend` explains.

    >>> print_(c(symnum(matrix(c(1, -0.7, -0.7, 1), 2))))
    [1] "1" "," ""  "1"
    """
    values, rows, columns = as_observations(x, "x")
    if len(values) != values.shape[1] or np.asarray(x).dtype == bool or abs(values).max() > 1 + 1e-5:
        raise ValueError("'x' must be a square matrix of correlations")
    cells = np.array([*_SYMBOLS], object)[np.searchsorted(_CUTS, abs(values))]
    cells[abs(values) >= 1 - 1e-5] = "1"
    if as_flag(lower_triangular, "lower_triangular"):
        cells[np.triu_indices(len(cells), as_flag(diag_lower_tri, "diag_lower_tri"))] = ""
    if as_flag(abbr_colnames, "abbr_colnames"):
        columns = words_of(abbreviate(strings_from(columns), 1)) if columns else [""] * len(cells)
    steps = (f"{cut} \u2018{symbol}\u2019 " for cut, symbol in zip((0, *_CUTS), _SYMBOLS, strict=True))
    coded = with_dimnames(new_vector(cells, "character"), [rows, columns])
    return noquote(set_attributes(coded, {"legend": "".join(steps) + "1"}))

"""How often each treatment of a design occurs."""

from typing import Any

import numpy as np

from rstyle.frames.model_frames import build_model
from rstyle.summaries.tables import table
from rstyle.values.atoms import mode_of
from rstyle.values.rlist import RList
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector


@UNDECLARED
def replications(formula: Any, data: Any = None) -> Any:
    """For each term of factors, the number of cases in each cell. It is a vector if the design is balanced.

    Otherwise it is a list, with a table for each term whose cells differ.

    >>> replications("~ a * b", data_frame(a=gl(2, 4), b=gl(2, 1, 8)))
      a   b a:b
      4   4   2
    """
    model, found = build_model(formula, data), {}
    for term in model.expansion.terms:
        columns = {model.names[at]: model.columns[at] for at in sorted(term)}
        if others := [
            name for name, column in columns.items() if mode_of(column) not in ("factor", "character")
        ]:
            raise TypeError(f"{others[0]!r} is not a factor; leave it out of the formula")
        cells = np.asarray(counts := table(RList(columns.values(), list(columns))))
        found[":".join(columns)] = counts if np.ptp(cells) else cells.flat[0]
    is_balanced = not any(map(np.ndim, found.values()))
    return (
        Vector(np.array([*found.values()]), list(found))
        if is_balanced
        else RList(found.values(), list(found))
    )

"""The class "dist", of `dist` and `eurodist`: the lower triangle of a table of distances, by column."""

from typing import Any

import numpy as np

from rstyle.printing.layouts import default_text
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.shaping import with_dimnames
from rstyle.values.vector import Vector, new_vector


@method("as.matrix", "dist")
def _square(x: Vector) -> Vector:
    size = int(x._attributes["Size"])
    square = np.zeros((size, size))
    square[~np.tri(size, dtype=bool)] = np.asarray(x)
    labels = x._attributes.get("Labels", range(1, size + 1))
    return with_dimnames(new_vector(square + square.T), [list(labels)] * 2)


@method("print", "dist")
def _triangle_text(
    x: Vector, digits: int | None = None, diag: bool | None = None, upper: bool | None = None, **options: Any
) -> str:
    if not x.size:
        return "dist(0)"
    diag = x._attributes.get("Diag") if diag is None else diag
    upper = x._attributes.get("Upper") if upper is None else upper
    square = _square(x)
    cells = np.array(format_numbers(np.asarray(square).ravel(), digits), object).reshape(square.shape)
    if not upper:
        cells[np.triu_indices(len(cells), 1)] = ""
    if not diag:
        np.fill_diagonal(cells, "")
    shown = with_dimnames(new_vector(cells, "character"), square.dimnames)
    return default_text(
        shown if diag or upper else shown[1:, :-1], **{"quote": False, "right": True} | options
    )

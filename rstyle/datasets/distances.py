"""The class "dist" of `eurodist` and `UScitiesD`: the lower triangle of a table of distances, by column."""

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
    square[np.triu_indices(size, 1)] = np.asarray(x)
    labels = x._attributes.get("Labels", range(1, size + 1))
    return with_dimnames(new_vector(square + square.T), [list(labels)] * 2)


@method("print", "dist")
def _triangle_text(x: Vector, digits: int | None = None, **options: Any) -> str:
    square = _square(x)
    cells = np.array(format_numbers(np.asarray(square).ravel(), digits), object).reshape(square.shape)
    cells[np.triu_indices(len(cells))] = ""
    triangle = with_dimnames(new_vector(cells, "character"), square.dimnames)[1:, :-1]
    return default_text(triangle, **{"quote": False, "right": True} | options)

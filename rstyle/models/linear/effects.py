"""Other views of a linear fit: its orthogonal effects, and a coefficient for every level of its factors."""

from typing import Any

import numpy as np

from rstyle.frames.columns import rows_of
from rstyle.frames.construction import grid_positions
from rstyle.models.design import build_design
from rstyle.models.fits import decomposition_of, held, numbers_of, terms_of
from rstyle.models.single_terms import linear_fit
from rstyle.models.tables import named
from rstyle.printing.layouts import default_text
from rstyle.values.atoms import type_of
from rstyle.values.attributes import classed, dimnames_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import as_flag
from rstyle.values.frame import new_frame
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector


@pure
def effects(object: Any) -> Any:
    """The response in the orthogonal directions of the fit's QR decomposition: the columns', then the rest.

    >>> print_(effects(lm("y ~ 1", data_frame(y=c(1, 3, 3, 9))))[0] ** 2)
    [1] 64
    """
    fit = linear_fit(object, "effects")
    assign = new_vector(np.array(decomposition_of(fit).design.assign, np.int64))
    return set_attributes(fit["effects"].copy(), {"assign": assign, "class": ("coef",)})


def _examples(column: Any, levels: list[str] | None) -> tuple[Any, list[str]]:
    """The values of a variable that each get a coefficient, and their labels."""
    if levels:
        return Factor(np.arange(len(levels)), levels), levels
    if type_of(column) == "logical":
        return new_vector(np.ones(1, bool)), []
    if column.size == len(column):
        return new_vector(np.ones(1)), []
    count = column.shape[1]
    return new_vector(np.eye(count)), dimnames_of(column)[1] or [str(at + 1) for at in range(count)]


@pure
def dummy_coef(object: Any, use_na: bool = False) -> RList:
    """For each term, its coefficient at every level of its factors, whatever the contrasts.

    Coefficients that could not be estimated count as 0, or with `use_na` as NA.

    >>> dummy_coef(lm("y ~ g", data_frame(y=c(1, 3, 8), g=c("a", "a", "b")))).g
    a b
    0 6
    """
    fit = linear_fit(object, "dummy_coef")
    expansion, levels = terms_of(fit).expansion, decomposition_of(fit).design.levels
    estimates = numbers_of(fit, "coefficients")
    estimates = estimates if as_flag(use_na, "use_na") else np.nan_to_num(estimates)
    examples = [
        _examples(x, levels.get(name)) for name, x in zip(expansion.names, held(fit, "model"), strict=False)
    ]
    found = {"(Intercept)": named(estimates[:1].copy(), ["(Intercept)"])} if expansion.intercept else {}
    for number, (term, label) in enumerate(zip(expansion.terms, expansion.term_labels, strict=True), 1):
        # A row for each combination of the term's variables. The others stay at their first value.
        grid = grid_positions([len(x) if at in term else 1 for at, (x, _) in enumerate(examples)])
        frame = new_frame(
            [rows_of(x, rows) for (x, _), rows in zip(examples, grid, strict=True)], expansion.names
        )
        design = build_design(expansion, frame, held(fit, "contrasts"))
        own, matrix = np.equal(design.assign, number), design.matrix
        parts = [[examples[at][1][row] for row in grid[at]] for at in sorted(term) if examples[at][1]]
        names = [":".join(each) for each in zip(*parts, strict=True)]
        names = names or [label] * (type_of(frame[min(term)]) != "logical")
        found[label] = named(np.where(matrix[:, own] == 0, 0, matrix[:, own] * estimates[own]).sum(1), names)
    return classed(RList(found.values(), list(found)), "dummy_coef")


@method("print", "dummy_coef")
def _full_text(x: RList, digits: int | None = None, **_: Any) -> str:
    rows, labels, width = [], [], max(map(len, x))
    for label, values in zip(x.names or [], x, strict=True):
        rows += [values.names] * (len(values) > 1) + [format_numbers(values, digits)]
        labels += [f"{label}:   ", *[""] * (len(values) > 1)]
    cells = np.array([[*row, *[""] * (width - len(row))] for row in rows], object)
    table = with_dimnames(new_vector(cells, "character"), [labels, [""] * width])
    return "Full coefficients are \n" + default_text(table, quote=False, right=True)

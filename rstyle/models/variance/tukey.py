"""Tukey's honest significant differences, with Kramer's (1956) allowance for unequal groups."""

import itertools
from typing import Any

import numpy as np

from rstyle.distributions.tukey import ptukey, qtukey
from rstyle.language.writing import source_text
from rstyle.models.fits import held, new_list
from rstyle.models.tables import labelled_matrix
from rstyle.models.variance.means import Cells, term_cells
from rstyle.printing.layouts import default_text
from rstyle.printing.words import words_of
from rstyle.values.attributes import dimnames_of, names_of, set_attributes
from rstyle.values.coerce import NA, as_flag, as_fraction
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector

_MOST_CELLS = 1000


def _differences(cells: Cells, df: int, ordered: bool, level: float) -> Vector:
    means, counts = np.ravel(cells.values, "F"), np.ravel(cells.counts, "F")
    if means.size > _MOST_CELLS:
        raise ValueError(
            f"TukeyHSD() compares at most {_MOST_CELLS:,} means, not {means.size:,}; set 'which'"
        )
    names = [
        ":".join(each[::-1])
        for each in itertools.product(*(axis or [] for axis in dimnames_of(cells.values)[::-1]))
    ]
    order = np.argsort(means, kind="stable") if ordered else np.arange(means.size)
    first, second = (order[side] for side in np.triu_indices(means.size, 1))
    gaps = means[second] - means[first]
    with np.errstate(divide="ignore"):
        errors = np.sqrt(cells.variance / 2 * (1 / counts[first] + 1 / counts[second]))
    margins = qtukey(level, means.size, df) * errors
    p_values = ptukey(abs(gaps) / errors, means.size, df, lower_tail=False)
    table = np.column_stack([gaps, gaps - margins, gaps + margins, p_values])
    table[np.isnan(gaps)] = NA
    return labelled_matrix(
        table,
        [f"{names[b]}-{names[a]}" for a, b in zip(first, second, strict=True)],
        ["diff", "lwr", "upr", "p adj"],
    )


@UNDECLARED
def TukeyHSD(x: Any, which: Any = None, ordered: bool = False, conf_level: float = 0.95) -> RList:
    """Simultaneous intervals for all differences between the means of each term, or of those in `which`.

    With `ordered`, the levels are sorted by their means, so that no difference is negative.

    >>> from rstyle.datasets import sleep
    >>> TukeyHSD(aov("extra ~ group", sleep)).group
        diff        lwr      upr      p adj
    2-1 1.58 -0.203874 3.363874 0.07918671
    """
    if inherits(x, "aovlist"):
        raise TypeError("TukeyHSD() takes a fit without Error(); use pairwise_t_test(paired=True)")
    cells = term_cells(x, are_means=True)[0]
    ordered = as_flag(ordered, "ordered")
    level = as_fraction(conf_level, "conf_level")
    wanted = list(cells) if which is None else words_of(which)
    if not wanted or not set(wanted) <= cells.keys():
        raise ValueError(
            f"'which' must name terms made of factors; the fit's are {list(cells)}. Is factor() missing?"
        )
    if not (df := int(held(x, "df.residual"))):
        raise ValueError("TukeyHSD() needs residual degrees of freedom, and this fit has none")
    tables = new_list(
        {label: _differences(cells[label], df, ordered, level) for label in wanted}, "TukeyHSD", "multicomp"
    )
    return set_attributes(
        tables, {"orig.call": x.call, "conf.level": np.float64(level), "ordered": np.bool_(ordered)}
    )


@method("print", "TukeyHSD")
def _comparisons_text(x: RList, digits: int | None = None) -> str:
    attributes, digits, tables = x._attributes, setting("digits", digits), [table.copy() for table in x]
    for table in tables:
        table[:, 3] = np.round(table[:, 3], digits)
    lines = ["  Tukey multiple comparisons of means"]
    lines.append(f"    {format_number(100 * attributes['conf.level'], 2)}% family-wise confidence level")
    lines += ["    factor levels have been ordered"] * bool(attributes["ordered"])
    lines.append(f"\nFit: {source_text(attributes['orig.call'])}\n")
    return "\n".join([*lines, default_text(RList(tables, names_of(x)), digits)])

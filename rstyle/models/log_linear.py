"""Log-linear models of a table, by iterative proportional fitting (Deming and Stephan 1940)."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.printing.encodings import write_out
from rstyle.printing.words import words_of
from rstyle.values.atoms import as_value, elements, mode_of
from rstyle.values.attributes import attributes_of, dimnames_of, names_of, set_attributes
from rstyle.values.coerce import Floats, as_count, as_flag, as_number, as_numbers, as_vector
from rstyle.values.conditions import warn
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.labels import dimnames, set_dimnames

Axes = tuple[int, ...]


def _axes(margin: Any, names: list[str], count: int) -> Axes:
    if mode_of(as_value(margin)) == "character":
        places = [names.index(name) + 1 if name in names else 0 for name in words_of(margin)]
    else:
        places = as_vector(margin, "margin").tolist()
    if not places or len(set(places)) < len(places) or not set(places) <= set(range(1, count + 1)):
        raise ValueError(
            f"each 'margin' must name some of the table's {count} variables, or count them from 1"
        )
    return tuple(int(place) - 1 for place in places)


def _fitted(counts: Floats, margins: list[Axes], eps: float, most: int) -> tuple[Floats, int, float]:
    """The fit, its number of cycles, and the largest error in a margin during the last."""
    cells = np.indices(counts.shape).reshape(counts.ndim, -1, order="F")
    groups = [
        np.ravel_multi_index(tuple(cells[[*axes]]), [counts.shape[at] for at in axes]) for axes in margins
    ]
    targets = [np.bincount(group, counts.ravel("F")) for group in groups]
    fit, cycles, deviation = np.ones(counts.size), 0, math.inf
    while cycles < most and deviation >= eps:
        cycles, deviation = cycles + 1, 0.0
        for group, target in zip(groups, targets, strict=True):
            totals = np.bincount(group, fit)
            deviation = max(deviation, abs(totals - target).max())
            fit = fit * target[group] / np.where(totals > 0, totals, 1)[group]
    return fit.reshape(counts.shape, order="F"), cycles, deviation


def _parameters(fit: Floats, terms: list[Axes], table: Any, names: list[str]) -> RList:
    """The effects on the log scale, each of which sums to zero along each of its variables."""
    left, labels = np.log(fit), dimnames_of(table)
    effects: dict[str, Any] = {"(Intercept)": left.mean()}
    left -= left.mean()
    for axes in terms:
        left = left - (means := left.mean(tuple(set(range(fit.ndim)) - {*axes}), keepdims=True))
        effect = means.reshape([fit.shape[at] for at in axes])
        sides = RList(
            [labels[at] and Vector(labels[at]) for at in axes], names and [names[at] for at in axes]
        )
        name = ".".join(names[at] if names else str(at + 1) for at in axes)
        effects[name] = Vector(effect, labels[axes[0]]) if len(axes) == 1 else set_dimnames(effect, sides)
    return RList(effects.values(), list(effects))


@traits(effects=True)
def loglin(
    table: Any,
    margin: Any,
    *,
    fit: bool = False,
    eps: float = 0.1,
    iter: int = 20,
    param: bool = False,
    print: bool = True,
) -> RList:
    """Fit the model that keeps these margins, to within `eps`, and give its statistics `lrt` and `pearson`.

    `margin` is a list of sets of variables, by name or from 1. `fit` and `param` add the fitted table and
    the effects.

    >>> print_(loglin(matrix(c(10, 5, 5, 10), 2), list_(1, 2), print=False).pearson)
    [1] 3.333333
    """
    counts = as_numbers(table, "table")
    if not counts.size or not 0 <= counts.min() <= counts.max() < np.inf:
        raise ValueError("'table' must hold counts, none of them negative or missing")
    names = names_of(dimnames(table)) or []
    margins = [_axes(each, names, counts.ndim) for each in elements(as_value(margin, "margin"))]
    if not margins or not (most := as_count(iter, "iter")):
        raise ValueError("loglin() needs at least one margin and one iteration")
    expected, cycles, deviation = _fitted(counts, margins, eps := as_number(eps, "eps"), most)
    if as_flag(print, "print"):
        write_out(f"{cycles} iterations: deviation {format_number(deviation)} \n")
    if deviation >= eps:
        warn("algorithm did not converge")
    subsets = {
        part
        for axes in margins
        for size in range(len(axes))
        for part in itertools.combinations(sorted(axes), size + 1)
    }
    terms, seen = sorted(subsets, key=lambda axes: (len(axes), axes[::-1])), counts > 0
    used = 1 + sum(math.prod(counts.shape[at] - 1 for at in axes) for axes in terms)
    with np.errstate(all="ignore"):
        fields: dict[str, Any] = {
            "lrt": 2 * (counts[seen] * np.log(counts[seen] / expected[seen])).sum(),
            "pearson": ((counts - expected) ** 2 / expected).sum(),
            "df": np.float64(counts.size - used),
            "margin": RList([Vector([names[at] if names else at + 1.0 for at in axes]) for axes in margins]),
        }
        if as_flag(fit, "fit"):
            fields["fit"] = set_attributes(new_vector(expected), attributes_of(as_value(table)))
        if as_flag(param, "param"):
            fields["param"] = _parameters(expected, terms, table, names)
    return RList(fields.values(), list(fields))

"""The table of an analysis of variance."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.language.lookup import as_table
from rstyle.models.fits import decomposition_of, held, new_list, omission_note, terms_of
from rstyle.models.linear.comparison import f_table, sequential_squares
from rstyle.models.linear.fit import residual_squares
from rstyle.models.tables import anova_table, anova_text, digits_for
from rstyle.printing.cells import pad, widest
from rstyle.values.attributes import names_of, set_attributes
from rstyle.values.coerce import as_flag, as_vector
from rstyle.values.generics import method
from rstyle.values.rlist import RList

Row = tuple[str, int, float]
"""A label, its degrees of freedom and its sum of squares."""


def _split_rows(fit: RList, number: int, split: dict[str, Any]) -> Iterator[Row]:
    """The parts of a term that belong to chosen contrasts of its factors."""
    expansion, decomposition = terms_of(fit).expansion, decomposition_of(fit)
    design, term = decomposition.design, sorted(expansion.terms[number - 1])
    names = [expansion.names[at] for at in term]
    widths = [
        len(design.levels[name]) - (at in expansion.contrasted[number - 1]) if name in design.levels else 1
        for at, name in zip(term, names, strict=True)
    ]
    columns = [at for at, each in enumerate(design.assign) if each == number]
    if (label := expansion.term_labels[number - 1]) in split:  # whose own columns are then counted
        names, widths = [label], [len(columns)]
    if not (divided := [name for name in names if name in split]):
        return
    if len(columns) != np.prod(widths):
        raise ValueError(f"'split' cannot divide {label!r}, which lacks some contrasts here")
    contrasts = dict(zip(names, np.unravel_index(range(len(columns)), widths, order="F"), strict=True))
    squares = dict(zip(decomposition.solution.kept, np.square(decomposition.solution.effects), strict=True))
    choices = [_groups(split[name]) for name in reversed(divided)]
    for choice in (each[::-1] for each in itertools.product(*choices)):
        is_in = np.all(
            [
                np.isin(contrasts[name] + 1, numbers)
                for name, (_, numbers) in zip(divided, choice, strict=True)
            ],
            axis=0,
        )
        chosen = [squares[at] for at in itertools.compress(columns, is_in) if at in squares]
        yield (
            f"  {label}: {'.'.join(name for name, _ in choice)}",
            len(chosen),
            sum(chosen),
        )


def _groups(given: Any) -> list[tuple[str, Any]]:
    groups = list(given.values() if isinstance(given, dict) else given)
    labels = (
        list(given)
        if isinstance(given, dict)
        else names_of(given) or [f"C{at + 1}" for at in range(len(groups))]
    )
    return [(label, as_vector(numbers, "split")) for label, numbers in zip(labels, groups, strict=True)]


@method("summary", "aov")
def _summary(fit: RList, intercept: bool = False, split: Any = None, **_: Any) -> RList:
    split, expansion = as_table(split, "split"), terms_of(fit).expansion
    for name in split.keys() - set(expansion.term_labels):
        raise ValueError(f"unknown name {name!r} in the 'split' list, which names terms of the model")
    labels, rows = ["(Intercept)", *expansion.term_labels], list[Row]()
    for number, df, squares in zip(*sequential_squares(fit), strict=True):
        rows += [
            (labels[number], df, squares),
            *(_split_rows(fit, number, split) if number and split else ()),
        ]
    spare = int(held(fit, "df.residual"))
    rows += [("Residuals", spare, residual_squares(fit))] * bool(spare)
    width = widest([label for label, _, _ in rows])  # as in R, the labels end in spaces
    rows = [row for row in rows if row[0] != labels[0] or as_flag(intercept, "intercept")]
    names = [pad(row[0], width, "left") for row in rows]
    dfs = [row[1] for row in rows]
    sums = np.array([row[2] for row in rows])
    if spare:
        table = f_table(names, dfs, sums, [])
    else:
        table = anova_table({"Df": dfs, "Sum Sq": sums, "Mean Sq": sums / dfs}, names, [])
    return set_attributes(
        RList([table]), {"class": ("summary.aov", "listof"), "na.action": held(fit, "na.action")}
    )


@method("print", "summary.aov")
def _summary_text(summary: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    notes = omission_note(new_list({"na.action": summary._attributes.get("na.action")}))
    return "\n".join(
        [anova_text(summary[0], digits_for(digits), signif_stars), *(note.strip(" ()") for note in notes)]
    )


@method("summary", "aovlist")
def _summaries(fits: RList, **options: Any) -> RList:
    strata = zip(names_of(fits) or [], fits, strict=True)
    return new_list(
        {f"Error: {name}": _summary(fit, **options) for name, fit in strata if name != "(Intercept)"},
        "summary.aovlist",
    )


@method("print", "summary.aovlist")
def _summaries_text(summaries: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    strata = zip(names_of(summaries) or [], summaries, strict=True)
    return "\n".join(f"\n{name}\n{_summary_text(summary, digits, signif_stars)}" for name, summary in strata)

"""The analysis of variance of several responses at once (Rao 1951; Pillai 1955; Anderson 1984)."""

import copy
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.f import pf
from rstyle.language.formulas import read_formula
from rstyle.language.writing import source_lines, source_text
from rstyle.models.calls import WrittenCall
from rstyle.models.fits import decomposition_of, held, new_list, omission_note, pose, terms_of
from rstyle.models.generics import ask
from rstyle.models.linear.comparison import f_table
from rstyle.models.linear.fit import fit_linear, weighted_residuals
from rstyle.models.tables import anova_table, anova_text, labelled_matrix
from rstyle.printing.layouts import console_text, default_text
from rstyle.strings.formatting import zapsmall
from rstyle.values.attributes import classed, dimnames_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_choice, as_flag
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number, format_numbers
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList
from rstyle.values.settings import temporarily
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import pure, traits
from rstyle.values.vector import new_vector

Sources = dict[str, tuple[int, Floats]]
"""For each term, and then the residuals, the degrees of freedom and the sums of squares and products."""


@traits(
    effects=True,
    in_data="subset weights",
    shows={"formula": "", "data": "", "contrasts": "", "na_action": ""},
)
def manova(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
) -> RList:
    """As `aov`, for several responses in `cbind`. `summary` tests each term on all of them together.

    >>> from rstyle.datasets import iris
    >>> fit = manova("cbind(Sepal.Length, Sepal.Width) ~ Species", iris)
    >>> print_(summary(fit, test="Wilks").stats[0, 1])
    [1] 0.1665435
    """
    call = WrittenCall(
        "manova", formula=formula, data=data, contrasts=contrasts, subset=subset, weights=weights,
        na_action=na_action,
    )  # fmt: skip
    if inherits(formula, "lm") and all(x is None for x in (data, contrasts, subset, weights, na_action)):
        fit: RList = copy.copy(formula)
        fit["call"] = call
    elif re.search(r"\bError\(", source_text(read_formula(formula))):
        raise ValueError("manova() takes no Error(); for strata, give aov() one response at a time")
    else:
        fit = fit_linear(pose(formula, data, subset, weights, None, na_action, contrasts), call)
    if not inherits(fit, "mlm"):
        raise ValueError("manova() needs multiple responses, as in cbind(y1, y2) ~ group")
    return classed(fit, "manova", "maov", "aov", "mlm", "lm")


def _sources(fit: RList, intercept: bool = False) -> Sources:
    decomposition, labels = decomposition_of(fit), ["(Intercept)", *terms_of(fit).expansion.term_labels]
    assign = np.array(decomposition.design.assign, int)[decomposition.solution.kept]
    parts = {
        labels[term]: decomposition.solution.effects[assign == term]
        for term in np.unique(assign)
        if term or intercept
    }
    residuals, df = weighted_residuals(fit), int(held(fit, "df.residual"))
    sources = {label: (len(part), part.T @ part) for label, part in parts.items()}
    return sources | ({"Residuals": (df, residuals.T @ residuals)} if df else {})


def _responses(fit: RList) -> list[str]:
    names = dimnames_of(fit.coefficients)[1]
    return [f"resp {at + 1}" for at in range(fit.coefficients.shape[1])] if names is None else names


def _test(test: str, roots: Floats, df: int, spare: int) -> tuple[float, float, float, float]:
    """The statistic of these eigenvalues, and the approximate F with its two degrees of freedom."""
    count = roots.size
    fewer, more = sorted([count, df])
    if test == "Pillai":
        statistic, dfs = (roots / (1 + roots)).sum(), (count * df, fewer * (spare - count + fewer))
        ratio = statistic / (fewer - statistic)
    elif test == "Wilks":
        power = math.sqrt(((count * df) ** 2 - 4) / (count**2 + df**2 - 5)) if fewer > 1 else 1
        statistic = 1 / (1 + roots).prod()
        dfs = count * df, (spare - (count - df + 1) / 2) * power - count * df / 2 + 1  # type: ignore[assignment]
        ratio = statistic ** (-1 / power) - 1
    elif test == "Hotelling-Lawley":
        statistic, dfs = roots.sum(), (count * df, fewer * (spare - count - 1) + 2)
        ratio = statistic / fewer
    else:
        statistic, dfs = roots.max(), (more, spare - more + df)
        ratio = statistic
    return statistic, ratio * dfs[1] / dfs[0], *dfs


def _whitening(spare: int, errors: Floats) -> Floats:
    """The matrix that turns the residuals' sums of squares and products into the identity."""
    lengths = np.sqrt(errors.diagonal())
    lengths[lengths == 0] = 1
    variances, axes = np.linalg.eigh(errors / np.outer(lengths, lengths))
    if (rank := min(int((variances > 1e-7).sum()), spare)) < len(errors):
        raise ValueError(
            f"residuals have rank {rank} < {len(errors)}: drop a response that the others explain"
        )
    return axes / np.sqrt(variances) / lengths[:, None]  # type: ignore[no-any-return]


@method("summary", "manova")
def _summary(fit: RList, test: str = "Pillai", intercept: bool = False, **_: Any) -> RList:
    test = as_choice(test, "test", ("Pillai", "Wilks", "Hotelling-Lawley", "Roy"))
    sources, names = _sources(fit, as_flag(intercept, "intercept")), dimnames_of(fit.coefficients)[1]
    if not held(fit, "df.residual"):
        raise ValueError("the fit has no residual degrees of freedom, so its terms cannot be tested")
    *terms, (spare, errors) = sources.values()
    whitening, rows = _whitening(spare, errors), list(sources)
    roots = np.array([np.linalg.eigvalsh(whitening.T @ sums @ whitening)[::-1] for _, sums in terms])
    roots, table = roots.reshape(len(terms), len(errors)), np.full((len(rows), 6), NA)
    for row, own, (df, _sums) in zip(table, roots, terms, strict=False):
        own[df:] = 0  # only rounding makes these anything else
        row[1:5] = _test(test, own, df, spare)
        row[5] = pf(row[2], row[3], row[4], lower_tail=False)
    table[:, 0] = [df for df, _ in sources.values()]
    fields = {
        "row.names": strings_from(rows),
        "SS": new_list({label: labelled_matrix(sums, names, names) for label, (_, sums) in sources.items()}),
        "Eigenvalues": labelled_matrix(roots, rows[:-1], None),
        "stats": labelled_matrix(table, rows, ["Df", test, "approx F", "num Df", "den Df", "Pr(>F)"]),
    }
    return new_list(fields, "summary.manova")


def _as_table(summary: RList, heading: list[str]) -> DataFrame:
    rows, names = dimnames_of(summary.stats)
    return anova_table(dict(zip(names or [], np.asarray(summary.stats).T, strict=True)), rows, heading)


@method("print", "summary.manova")
def _summary_text(summary: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    return anova_text(_as_table(summary, []), digits, signif_stars)


@method("anova", "mlm")
def _anova(fit: RList, *others: RList, test: str = "Pillai") -> DataFrame:
    if others:
        raise ValueError("anova() takes one fit of several responses; put the terms to be tested last in it")
    return _as_table(_summary(fit, test, intercept=True), ["Analysis of Variance Table\n"])


@pure
def summary_aov(object: Any) -> RList:
    """The analysis of variance of a fit by `lm` or `aov`, or that of each response of a `manova`.

    >>> from rstyle.datasets import iris
    >>> print_(summary_aov(manova("cbind(Sepal.Length, Sepal.Width) ~ Species", iris))[1].Df)
    [1]   2 147
    """
    if not inherits(object, "lm") or inherits(object, "glm"):
        raise TypeError("summary_aov() needs a fit by lm(), aov() or manova()")
    if not inherits(object, "mlm"):
        return ask("summary", classed(copy.copy(object), "aov", "lm"))  # type: ignore[no-any-return]
    if not held(object, "df.residual"):
        raise ValueError("the fit has no residual degrees of freedom, so its terms cannot be tested")
    sources, names = _sources(object), dimnames_of(object.coefficients)[1]
    labels = [label.ljust(len("(Intercept)") * terms_of(object).expansion.intercept) for label in sources]
    dfs, squares = [df for df, _ in sources.values()], np.array([x.diagonal() for _, x in sources.values()])
    tables = [f_table(labels, dfs, column, []) for column in squares.T.copy()]
    titles = [f" Response {(names and names[at]) or at + 1}" for at in range(len(tables))]
    notes = {"class": ("summary.maov", "listof"), "na.action": held(object, "na.action")}
    return set_attributes(RList(tables, titles), notes)


@method("summary", "maov")
def _summary_by_response(fit: RList, split: Any = None, intercept: Any = None, **_: Any) -> RList:
    if split is not None or intercept:
        raise ValueError("'split' and 'intercept' need a fit of one response; fit each column on its own")
    return summary_aov(fit)


@method("print", "summary.maov")
def _tables_text(tables: RList, digits: int | None = None, **options: Any) -> str:
    notes = omission_note(new_list({"na.action": tables._attributes.get("na.action")}))
    text = console_text(classed(copy.copy(tables), "listof"), digits, **options)
    return "\n".join([text, *(note.strip(" ()") for note in notes)])


def _fit_lines(fit: RList) -> Iterator[str]:
    sources, call, triangle = _sources(fit), fit.call, decomposition_of(fit).solution.triangle
    if inherits(fit, "manova"):
        call = Call("manova", call.arguments, ["", *call.keywords[1:]])
    yield "Call:\n   " + "\n".join(source_lines(call))
    squares = np.array([sums.diagonal() for _, sums in sources.values()]).T
    texts = np.reshape(np.array(format_numbers(zapsmall(squares).ravel()), object), squares.shape)
    cells = np.vstack([texts, np.array([str(df) for df, _ in sources.values()], object)])
    table = with_dimnames(
        new_vector(cells, "character"), [[*_responses(fit), "Deg. of Freedom"], list(sources)]
    )
    yield f"\nTerms:\n{default_text(table, quote=False, right=True)}\n"
    if df := held(fit, "df.residual"):
        yield f"Residual standard errors: {' '.join(map(format_number, np.sqrt(squares[:, -1] / df)))}"
    if aliased := len(fit.coefficients) - fit.rank:
        yield f"{aliased} out of {len(fit.coefficients)} effects not estimable"
    is_balanced = abs(np.triu(triangle, 1)).sum() <= 1.5e-8 * abs(triangle.diagonal()).sum()
    yield "Estimated effects are balanced" if is_balanced else "Estimated effects may be unbalanced"
    yield from (note.strip(" ()") for note in omission_note(fit))


@method("print", "maov")
def _fit_text(fit: RList, digits: int | None = None) -> str:
    with temporarily(digits=digits):
        return "\n".join(_fit_lines(fit))


@method("coef", "maov")
def _coefficients(fit: RList) -> Any:
    return held(fit, "coefficients").copy()

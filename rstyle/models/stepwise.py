"""`step`: adding and dropping terms while the AIC falls."""

import copy
from typing import Any

import numpy as np

from rstyle.language.formulas import Formula
from rstyle.language.lookup import as_table
from rstyle.language.reading import read
from rstyle.models.calls import FitCall
from rstyle.models.comparison import formula_text
from rstyle.models.fits import rows_of, terms_of
from rstyle.models.generics import deviance, df_residual
from rstyle.models.likelihood import extractAIC
from rstyle.models.single_terms import (
    Terms,
    addable,
    additions,
    deletions,
    droppable,
    linear_fit,
    scope_terms,
    terms_in,
)
from rstyle.models.tables import anova_table, anova_text
from rstyle.models.updating import call_of, changed_formula, refitted
from rstyle.printing.encodings import write_out
from rstyle.values.attributes import classed
from rstyle.values.coerce import NA, as_choice, as_count, as_number
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits
from rstyle.values.number_text import format_number
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import UNDECLARED


def _limits(fit: RList, scope: Any) -> tuple[Terms, Terms, Any]:
    """The terms that must stay, those that may be in, and the formula that named the latter."""
    given = as_table(scope, "scope") if isinstance(scope, RList | dict) else {"upper": scope}
    lower, upper = (
        None
        if (limit := given.get(name)) is None
        else scope_terms(fit, terms_of(limit) if isinstance(limit, RList) else limit)
        for name in ("lower", "upper")
    )
    present = terms_in(terms_of(fit).expansion)
    upper = (present if scope is None else {}) if upper is None else upper
    for key in (lower or {}).keys() - present.keys():
        raise ValueError(f"lower scope has term {(lower or {})[key]!r} not included in model")
    for key in present.keys() - upper.keys() if upper else ():
        raise ValueError(f"upper scope does not include the model's term {present[key]!r}")
    return lower or {}, upper, given.get("upper")


def _candidates(tables: dict[str, DataFrame]) -> DataFrame:
    """The rows of the tables of deletions ("-") and additions ("+") together, the best first."""
    first, *later = tables.values()
    labels = [
        "<none>",
        *(f"{sign} {label}" for sign, table in tables.items() for label in table._rows.texts()[1:]),
    ]
    cells = np.concatenate([np.asarray(first), *(np.asarray(table)[1:] for table in later)])
    criteria = cells[:, first._names.index("Cp" if "Cp" in first._names else "AIC")]
    order = [at for at in np.argsort(criteria, kind="stable").tolist() if cells[at, 0] != 0]
    return anova_table(dict(zip(first._names, cells[order].T, strict=True)), [labels[at] for at in order], [])


def _best_change(
    fit: RList,
    limits: tuple[Terms, Terms, Any],
    direction: str,
    scale: float,
    test: str,
    k: float,
    trace: bool,
) -> str:
    """Such as "- x", or "<none>"."""
    (lower, upper, scope), present, tables = limits, terms_in(terms_of(fit).expansion), {}
    if direction != "forward" and (terms := droppable(present, lower)):
        tables["-"] = table = deletions(fit, terms, scale, test, k)
        if idle := [label for label, df in zip(table._rows.texts(), table[0], strict=True) if df == 0]:
            return f"- {idle[-1]}"
    if direction != "backward" and (terms := addable(present, upper)):
        tables["+"] = additions(fit, terms, scale, test, k, scope)
    if not tables:
        return "<none>"
    table = _candidates(tables)
    if trace:
        write_out(f"{anova_text(table)}\n")
    return table._rows.texts()[0]


@UNDECLARED
def step(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> RList:
    """The model reached by taking, again and again, the one change of a term that lowers the AIC most.

    `scope` is the formula of the largest model, or a list of `lower` and `upper`. `direction` is "backward",
    "forward" or, by default if there is a scope, "both". `k=log(n)` gives BIC. The path is the field `anova`.
    A `test`, as for `drop1`, is shown in the trace and decides nothing.

    >>> from rstyle.datasets import mtcars
    >>> formula(step(lm("mpg ~ wt + qsec + gear", mtcars), trace=0))
    mpg ~ wt + qsec
    """
    fit, scale, k = copy.copy(linear_fit(object, "step")), as_number(scale, "scale"), as_number(k, "k")
    direction = direction or ("backward" if scope is None else "both")
    direction = as_choice(direction, "direction", ("both", "backward", "forward"))
    shows = as_number(trace, "trace") > 0
    call, limits = call_of(fit), _limits(fit, scope)
    fit["call"] = FitCall(
        call.python_name, call.code | {"formula": Call("~", terms_of(fit).arguments)}, call.values
    )
    if not np.isfinite(criterion := extractAIC(fit, scale, k)[1]):
        raise ValueError(f"AIC is {format_number(criterion)} for this model, so 'step' cannot proceed")
    changes, path = [""], [(deviance(fit), df_residual(fit), criterion)]
    if shows:
        write_out(f"Start:  AIC={format_number(round(criterion, 2))}\n{formula_text(fit)}\n\n")
    for _ in range(as_count(steps, "steps")):
        if (change := _best_change(fit, limits, direction, scale, test, k, shows)) == "<none>":
            break
        names = limits[2].scope if isinstance(limits[2], Formula) else terms_of(fit).scope
        formula = changed_formula(terms_of(fit), Formula([read(f". {change}")], names))
        count, fit = rows_of(fit).count, refitted(fit, formula, {}, {})
        if rows_of(fit).count != count:
            raise ValueError(f"number of rows in use has changed with '{change}': remove missing values?")
        before, criterion = criterion, extractAIC(fit, scale, k)[1]
        if shows:
            write_out(f"\nStep:  AIC={format_number(round(criterion, 2))}\n{formula_text(fit)}\n\n")
        if criterion >= before + 1e-7:
            break
        changes.append(change)
        path.append((deviance(fit), df_residual(fit), criterion))
    title = "Cp" if scale > 0 and not inherits(fit, "glm") else "AIC"
    fit["anova"] = _path_table(changes, np.array(path, float), title)
    return fit


def _path_table(changes: list[str], path: Any, criterion: str) -> DataFrame:
    deviances, dfs, criteria = path.T
    columns = {"Step": classed(strings_from(changes), "AsIs"), "Df": np.append(NA, np.diff(dfs))}
    columns |= {"Deviance": np.append(NA, abs(np.diff(deviances))), "Resid. Df": dfs, "Resid. Dev": deviances}
    return classed(anova_table(columns | {criterion: criteria}, None, []), "data.frame")

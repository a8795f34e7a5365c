"""`drop1` and `add1`: the fit without, or with, each of some terms."""

from typing import Any

from rstyle.language.formulas import Formula, joined, read_formula
from rstyle.language.reading import read
from rstyle.language.terms import Expansion, expand
from rstyle.models.comparison import formula_text
from rstyle.models.fits import (
    Problem,
    decomposition_of,
    held,
    numbers_of,
    pose,
    rows_of,
    terms_of,
    weights_in,
)
from rstyle.models.generics import ask
from rstyle.models.tables import anova_table
from rstyle.models.updating import arguments_of, changed_formula
from rstyle.printing.words import words_of
from rstyle.values.coerce import as_number
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits
from rstyle.values.number_text import format_number
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList
from rstyle.values.traits import UNDECLARED

Terms = dict[frozenset[str], str]
"""For each term, the set of its variables, which `a:b` and `b:a` share, and its label."""


def terms_in(expansion: Expansion) -> Terms:
    labels = list(expansion.labels)
    sets = (frozenset(labels[at] for at in term) for term in expansion.terms)
    return dict(zip(sets, expansion.term_labels, strict=True))


def _is_formula(scope: Any) -> bool:
    return isinstance(scope, Call) or "~" in "".join(words_of(scope))


def scope_terms(fit: RList, scope: Any) -> Terms:
    """The terms of a formula, in which a dot is the fit's, or those that some labels name."""
    if not _is_formula(scope):
        labels = words_of(scope)
        return {key: label for label in labels for key in terms_in(Expansion(None, read(label), None, True))}
    return terms_in(expand(changed_formula(terms_of(fit), read_formula(scope))))


def droppable(present: Terms, lower: Terms) -> Terms:
    """Those that no other term contains, and that need not stay."""
    return {
        key: label for key, label in present.items() if key not in lower and not any(key < k for k in present)
    }


def addable(present: Terms, upper: Terms) -> Terms:
    """Those of the absent terms that contain no other absent term."""
    absent = {key: label for key, label in upper.items() if key not in present}
    return {key: label for key, label in absent.items() if not any(other < key for other in absent)}


def linear_fit(fit: Any, function: str) -> RList:
    if not inherits(fit, "lm") or inherits(fit, "mlm"):
        raise TypeError(f"{function}() needs a fit of one response, by lm(), aov() or glm()")
    return fit  # type: ignore[no-any-return]


def _table(
    fit: RList, problem: Problem, models: dict[str, list[int]], title: str, scale: Any, test: str, k: Any
) -> DataFrame:
    """Each of the `models` is some of the problem's columns. The first is the fit's own."""
    scale, is_adding = as_number(scale, "scale"), title == "additions"
    designs = [problem._replace(design=problem.design.only(columns)) for columns in models.values()]
    columns = ask("single terms", fit, designs, is_adding, scale, as_number(k, "k"), test)
    heading = [f"Single term {title}", "\nModel:", *formula_text(fit).split("\n")]
    heading += [f"\nscale:  {format_number(scale)} \n"] if scale > 0 else []
    return anova_table(columns, list(models), heading)


def deletions(fit: RList, terms: Terms, scale: Any, test: str, k: Any) -> DataFrame:
    design, present = decomposition_of(fit).design, terms_in(terms_of(fit).expansion)
    for key in terms.keys() - present.keys():
        raise ValueError(f"scope is not a subset of term labels: the fit has no term {terms[key]!r}")
    numbers = {"<none>": -1} | {present[key]: list(present).index(key) + 1 for key in terms}
    models = {
        label: [at for at, term in enumerate(design.assign) if term != number]
        for label, number in numbers.items()
    }
    frame = held(fit, "model")
    problem = Problem(terms_of(fit), frame, design, weights_in(frame), numbers_of(fit, "offset"))
    return _table(fit, problem, models, "deletions", scale, test, k)


def additions(fit: RList, terms: Terms, scale: Any, test: str, k: Any, scope: Any) -> DataFrame:
    if not terms:
        raise ValueError("no terms in scope for adding to object")
    old, given = terms_of(fit), arguments_of(fit)
    extra = old.scope if not isinstance(scope, Formula) else scope.scope
    larger = changed_formula(old, Formula([joined([read("."), *map(read, terms.values())])], extra))
    problem = pose(larger, *map(given.get, ("data", "subset", "weights", "offset", "na_action", "contrasts")))
    if (count := problem.frame._rows.count) < rows_of(fit).count:
        warn(f"using the {count}/{rows_of(fit).count} rows from a combined fit")
    keys, present = [frozenset[str](), *terms_in(problem.terms.expansion)], terms_in(old.expansion)
    own = [at for at, term in enumerate(problem.design.assign) if not term or keys[term] in present]
    models = {"<none>": own} | {
        label: own
        + [at for at, term in enumerate(problem.design.assign) if keys[term] == key and at not in own]
        for key, label in terms.items()
    }
    return _table(fit, problem, models, "additions", scale, test, k)


@UNDECLARED
def drop1(object: Any, scope: Any = None, scale: float = 0, *, test: str = "none", k: float = 2) -> DataFrame:
    """What the fit loses without each term of the `scope`: by default, each that no interaction needs.

    `test` is "F" or "Chisq", and for a `glm` also "LRT" or "Rao". `scale` and `k` are as for `extractAIC`.

    >>> print_(drop1(lm("y ~ x", data_frame(x=c(0, 1, 2), y=c(1, 3, 8)))).RSS)
    [1]  1.5 26.0
    """
    fit = linear_fit(object, "drop1")
    terms = droppable(terms_in(terms_of(fit).expansion), {}) if scope is None else scope_terms(fit, scope)
    return deletions(fit, terms, scale, test, k)


@UNDECLARED
def add1(object: Any, scope: Any, scale: float = 0, *, test: str = "none", k: float = 2) -> DataFrame:
    """What the fit gains from each term of the `scope` that it could take next. The rest is as for `drop1`.

    >>> print_(add1(lm("y ~ 1", data_frame(x=c(0, 1, 2), y=c(1, 3, 8))), "~ x").RSS)
    [1] 26.0  1.5
    """
    terms = scope_terms(fit := linear_fit(object, "add1"), scope)
    if _is_formula(scope):
        terms = addable(terms_in(terms_of(fit).expansion), terms)
    return additions(fit, terms, scale, test, k, scope)

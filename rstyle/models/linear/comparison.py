"""The analysis of variance of one linear fit, and the comparison of several."""

from typing import Any

import numpy as np

from rstyle.distributions.f import pf
from rstyle.models.comparison import changes, chi_squared_p, comparable, f_tests, models_heading, nested_tests
from rstyle.models.fits import Problem, decomposition_of, held, rows_of, terms_of
from rstyle.models.linear.fit import fit_linear, one_response, residual_squares
from rstyle.models.tables import anova_table
from rstyle.values.coerce import NA, Floats, as_choice, as_number
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.rlist import RList
from rstyle.values.vector import new_vector

_TITLE = "Analysis of Variance Table\n"


def sequential_squares(fit: RList) -> tuple[list[int], list[int], Floats]:
    """The terms that add columns, with 0 for the intercept; how many each adds; and its sum of squares."""
    decomposition = decomposition_of(fit)
    assign = [decomposition.design.assign[at] for at in decomposition.solution.kept]
    terms = list(dict.fromkeys(assign))
    squares: Any = (
        np.bincount(assign, np.square(decomposition.solution.effects))[terms] if terms else np.empty(0)
    )
    return terms, [assign.count(term) for term in terms], squares


def f_table(labels: list[str], dfs: list[int], squares: Floats, heading: list[str]) -> DataFrame:
    """Each row's mean square against that of the last, which holds the residuals."""
    counts = np.array(dfs, np.int64)
    with np.errstate(all="ignore"):
        means = squares / counts
        ratios = means / means[-1]
    p_values = np.array(pf(ratios, np.maximum(counts, 1), max(dfs[-1], 1), lower_tail=False))
    ratios[-1] = p_values[-1] = NA
    columns = {"Df": counts, "Sum Sq": squares, "Mean Sq": means, "F value": ratios, "Pr(>F)": p_values}
    return anova_table({name: new_vector(column) for name, column in columns.items()}, labels, heading)


@method("anova", "lm")
def _anova(fit: RList, *others: RList, test: str = "F", scale: float = 0) -> DataFrame:
    if others:
        return _comparison(
            comparable([one_response(fit, "anova"), *others], "lm"), test, as_number(scale, "scale")
        )
    expansion, unexplained = terms_of(one_response(fit, "anova")).expansion, residual_squares(fit)
    terms, dfs, squares = sequential_squares(fit)
    if unexplained < 1e-10 * squares.sum():
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    first = int(expansion.intercept)
    labels = [*(expansion.term_labels[term - 1] for term in terms[first:]), "Residuals"]
    heading = [_TITLE, f"Response: {expansion.names[0]}"]
    return f_table(
        labels, [*dfs[first:], held(fit, "df.residual")], np.append(squares[first:], unexplained), heading
    )


def _comparison(fits: list[RList], test: str, scale: float) -> DataFrame:
    if len(fits) == 1:
        return _anova(fits[0])
    dfs, squares = np.array([(held(fit, "df.residual"), residual_squares(fit)) for fit in fits]).T
    largest = dfs.argmin()
    with np.errstate(all="ignore"):
        scale = scale or squares[largest] / dfs[largest]
    test = as_choice(test, "test", ("F", "Chisq", "LRT", "Cp"))
    columns = {"Res.Df": dfs, "RSS": squares, "Df": changes(dfs), "Sum of Sq": changes(squares)}
    columns |= nested_tests(test, dfs, squares, scale, dfs[largest], rows_of(fits[0]).count)
    return anova_table(columns, None, [_TITLE, models_heading(fits)])


def _criteria(squares: Any, ranks: Any, count: int, scale: float, k: float) -> Any:
    """AIC, less a constant; or Mallows' Cp if the variance is given as `scale`."""
    with np.errstate(divide="ignore"):
        return (squares / scale - count if scale > 0 else count * np.log(squares / count)) + k * ranks


@method("extractAIC", "lm")
def _criterion(fit: RList, scale: float, k: float) -> Any:
    count = rows_of(one_response(fit, "extractAIC")).count
    used = count - held(fit, "df.residual")
    return new_vector(np.array([used, _criteria(residual_squares(fit), used, count, scale, k)]))


@method("single terms", "lm")
def _single_terms(
    fit: RList, problems: list[Problem], is_adding: bool, scale: float, k: float, test: str
) -> dict[str, Floats]:
    """The columns of `drop1` and `add1`. The first problem is the fit's own."""
    fits = (fit_linear(problem, None) for problem in problems)
    squares, ranks, spare = np.array([(residual_squares(x), x.rank, x.df_residual) for x in fits]).T
    count, sign = problems[0].frame._rows.count, 1 if is_adding else -1
    dfs, gains = sign * (ranks - ranks[0]) + 0.0, sign * (squares[0] - squares)
    dfs[0] = gains[0] = NA
    gains[dfs == 0] = 0
    columns = {"Df": dfs, "Sum of Sq": gains, "RSS": squares}
    columns["Cp" if scale > 0 else "AIC"] = _criteria(squares, ranks, count, scale, k)
    test = as_choice(test, "test", ("none", "Chisq", "F"))
    with np.errstate(all="ignore"):
        if test == "Chisq":
            ratios = gains / scale if scale > 0 else sign * count * np.log(squares[0] / squares)
            columns["Pr(>Chi)"] = chi_squared_p(ratios, dfs)
        elif test == "F":
            larger = slice(None) if is_adding else 0
            columns["F value"], columns["Pr(>F)"] = f_tests(
                gains * spare[larger] / squares[larger], dfs, spare[larger]
            )
    return columns

"""The analysis of deviance: of one fit's terms in turn, of nested fits, and of single terms."""

from typing import Any

import numpy as np

from rstyle.models.comparison import changes, chi_squared_p, comparable, f_tests, models_heading, nested_tests
from rstyle.models.design import Design
from rstyle.models.fits import Problem, decomposition_of, held, numbers_of, rows_of, terms_of
from rstyle.models.generalised.fit import as_control, has_dispersion, observed_of
from rstyle.models.generalised.scoring import observed_in, score
from rstyle.models.generalised.summary import dispersion_of
from rstyle.models.tables import anova_table
from rstyle.values.coerce import NA, Floats, as_choice
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import method
from rstyle.values.rlist import RList

_TITLE = "Analysis of Deviance Table\n"


def _rao(larger: Design, residuals: Floats, weights: Floats) -> float:
    """Rao's score statistic: what a larger design explains of a smaller fit's working residuals."""
    effects = larger.solve(residuals, weights).effects
    return float(np.square(effects[int(larger.has_intercept) :]).sum())


def _tests(
    largest: RList, test: Any, dispersion: Any, dfs: Floats, deviances: Floats, scores: Any
) -> dict[str, Floats]:
    """`scores` gives Rao's statistics, if they are needed."""
    is_estimated = dispersion is None and has_dispersion(largest)
    if test is not None and not test:
        return {}
    test = as_choice(test or ("F" if is_estimated else "Chisq"), "test", ("Chisq", "LRT", "Rao", "F", "Cp"))
    scale = dispersion_of(largest, dispersion)
    if test == "F" and not is_estimated:
        warn("using F test with a fixed dispersion is inappropriate")
    if test == "Rao":
        statistics = np.array([NA, *scores()])
        return {"Rao": statistics, "Pr(>Chi)": chi_squared_p(statistics / scale, changes(dfs))}
    scale_df = held(largest, "df.residual") if is_estimated else np.inf
    return nested_tests(test, dfs, deviances, scale, scale_df, rows_of(largest).count)


@method("anova", "glm")
def _anova(fit: RList, *others: RList, test: Any = None, dispersion: Any = None) -> DataFrame:
    if len(fits := comparable([fit, *others], "glm")) > 1:
        return _comparison(fits, test, dispersion)
    design, expansion, observed = decomposition_of(fit).design, terms_of(fit).expansion, observed_of(fit)
    offset, control, count = numbers_of(fit, "offset"), as_control(fit.control), len(expansion.terms)
    designs = [
        design.only([at for at, term in enumerate(design.assign) if term <= last]) for last in range(count)
    ]
    inner = [score(each, observed, offset, control) for each in designs[1:]]
    used = fit.df_residual + fit.rank
    dfs = np.array([fit.df_null, *(used - len(x.solution.kept) for x in inner), fit.df_residual], float)[
        : count + 1
    ]
    deviances = np.array([fit.null_deviance, *(x.deviance for x in inner), fit.deviance])[: count + 1]

    def scores() -> list[float]:
        smaller = [score(each, observed, offset, control) for each in designs[:1]] + inner
        pairs = zip([*designs[1:], design], smaller, strict=False)
        return [_rao(larger, x.working_residuals(observed), x.weights) for larger, x in pairs]

    columns = {
        "Df": changes(dfs),
        "Deviance": np.maximum(changes(deviances), 0),
        "Resid. Df": dfs,
        "Resid. Dev": deviances,
    }
    family = f"Model: {fit.family.family}, link: {fit.family.link}\n\nResponse: {expansion.names[0]}"
    heading = f"{_TITLE}\n{family}\n\nTerms added sequentially (first to last)\n\n"
    return anova_table(
        columns | _tests(fit, test, dispersion, dfs, deviances, scores),
        ["NULL", *expansion.term_labels],
        [heading],
    )


def _comparison(fits: list[RList], test: Any, dispersion: Any) -> DataFrame:
    dfs, deviances = np.array([(fit.df_residual, fit.deviance) for fit in fits]).T

    def score_between(first: RList, second: RList) -> float:
        smaller, larger = sorted([first, second], key=lambda fit: fit.rank)
        statistic = _rao(
            decomposition_of(larger).design, numbers_of(smaller, "residuals"), numbers_of(smaller, "weights")
        )
        return statistic if smaller is first else -statistic

    columns = {"Resid. Df": dfs, "Resid. Dev": deviances, "Df": changes(dfs), "Deviance": changes(deviances)}
    columns |= _tests(
        fits[dfs.argmin()], test, dispersion, dfs, deviances, lambda: map(score_between, fits, fits[1:])
    )
    return anova_table(columns, None, [_TITLE, models_heading(fits)])


@method("single terms", "glm")
def _single_terms(
    fit: RList, problems: list[Problem], is_adding: bool, scale: float, k: float, test: str
) -> dict[str, Floats]:
    """The columns of `drop1` and `add1`. The first problem is the fit's own."""
    test = as_choice(test, "test", ("none", "Rao", "LRT", "Chisq", "F"))
    observed, control = observed_in(problems[0], fit.family), as_control(fit.control)
    fits = [score(problem.design, observed, problem.offset, control) for problem in problems]
    deviances, ranks = np.array([(x.deviance, len(x.solution.kept)) for x in fits]).T
    count, sign, dispersion = observed.y.size, 1 if is_adding else -1, scale or dispersion_of(fit)
    dfs = np.append(NA, sign * (ranks[1:] - ranks[0]) + 0.0)
    with np.errstate(all="ignore"):
        is_normal = fit.family.family == "gaussian" and not scale
        misfits = count * np.log(deviances / count) if is_normal else deviances / dispersion
    columns = {"Df": dfs, "Deviance": deviances}
    if not np.isnan(fit.aic):
        columns["AIC"] = fit.aic + (k - 2) * fit.rank + misfits - misfits[0] + k * (ranks - ranks[0])
    if test == "F":
        if not has_dispersion(fit):
            warn(f"F test assumes 'quasi{fit.family.family}' family")
        larger, spare = slice(None) if is_adding else 0, np.count_nonzero(observed.weights) - ranks
        with np.errstate(all="ignore"):
            gains = np.maximum(sign * (deviances[0] - deviances), 0) * spare[larger] / deviances[larger]
        columns["F value"], columns["Pr(>F)"] = f_tests(gains, dfs, spare[larger])
    elif test != "none":
        if test == "Rao":
            pairs = [
                (p.design, fits[0]) if is_adding else (problems[0].design, x)
                for p, x in zip(problems, fits, strict=True)
            ]
            gains = (
                np.array([_rao(design, x.working_residuals(observed), x.weights) for design, x in pairs])
                / dispersion
            )
        else:
            gains = np.maximum(sign * (misfits[0] - misfits), 0)
        gains[0], titles = NA, ("Rao score", "scaled Rao sc.") if test == "Rao" else ("LRT", "scaled dev.")
        columns[titles[dispersion != 1]], columns["Pr(>Chi)"] = gains, chi_squared_p(gains, dfs)
    return columns

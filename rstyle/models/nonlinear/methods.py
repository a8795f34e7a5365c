"""What can be asked of a nonlinear fit. Its standard errors take the curve to be locally linear."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.t import pt
from rstyle.frames.learning import learn
from rstyle.frames.model_frames import as_data
from rstyle.language.formulas import Formula
from rstyle.language.lookup import Scope, as_table
from rstyle.language.writing import source_lines
from rstyle.models.comparison import changes, f_tests
from rstyle.models.fits import held, new_list, omission_note
from rstyle.models.likelihood import log_likelihood
from rstyle.models.linear.summary import correlation_lines, correlations
from rstyle.models.nonlinear.curves import Curve, self_starting_call
from rstyle.models.nonlinear.fit import Solution, with_multipliers
from rstyle.models.nonlinear.iteration import triangle
from rstyle.models.tables import anova_table, coefficient_text, digits_for, labelled_matrix, named
from rstyle.printing.layouts import default_text
from rstyle.values.attributes import set_attributes
from rstyle.values.coerce import NA, Floats, as_choice, as_flag
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.vector import Vector, new_vector


def solution_of(fit: RList) -> Solution:
    return held(fit, "m")  # type: ignore[no-any-return]


def _by_row(fit: RList, numbers: Floats, label: str = "") -> Vector:
    """After `na_exclude`, the rows that were left out get NA."""
    if inherits(omitted := held(fit, "na.action"), "exclude"):
        numbers = np.insert(numbers, np.asarray(omitted) - 1 - np.arange(omitted.size), NA)
    return new_vector(numbers.copy(), None, {"label": strings_from([label])} if label else {})


@method("formula", "nls")
def _formula(fit: RList) -> Formula:
    return solution_of(fit).formula


@method("coef", "nls")
def _estimates(fit: RList) -> Vector:
    return named(solution_of(fit).point.theta.copy(), solution_of(fit).names[:])


@method("deviance", "nls")
def _deviance(fit: RList) -> Any:
    return np.float64(solution_of(fit).point.deviance)


@method("nobs", "nls")
def _count(fit: RList) -> Any:
    problem = solution_of(fit).problem
    return np.int64(problem.y.size if problem.roots is None else np.count_nonzero(problem.roots))


@method("df.residual", "nls")
def residual_df(fit: RList) -> Any:
    return _count(fit) - len(solution_of(fit).names)


def residual_variance(fit: RList) -> Any:
    return _deviance(fit) / df if (df := residual_df(fit)) > 0 else np.float64(np.nan)


@method("fitted", "nls")
def _fitted(fit: RList) -> Vector:
    return _by_row(fit, solution_of(fit).point.values, "Fitted values")


@method("residuals", "nls")
def _residuals(fit: RList, type: str = "response") -> Vector:
    m = solution_of(fit)
    if as_choice(type, "type", ("response", "pearson")) == "response":
        return _by_row(fit, m.problem.y - m.point.values, "Residuals")
    return _by_row(fit, m.point.residuals / np.sqrt(residual_variance(fit)), "Standardized residuals")


@method("hatvalues", "nls")
def _leverages(fit: RList) -> Vector:
    return _by_row(fit, np.square(np.linalg.qr(solution_of(fit).slopes())[0]).sum(1))


@method("logLik", "nls")
def _likelihood(fit: RList) -> Vector:
    m, count = solution_of(fit), int(_count(fit))
    scaling = 0 if (roots := m.problem.roots) is None else np.log(roots[roots > 0]).sum()
    with np.errstate(divide="ignore"):
        value = scaling - count / 2 * (1 + np.log(2 * np.pi * m.point.deviance / count))
    return log_likelihood(value, len(m.names) + 1, count, count)


@method("predict", "nls")
def _predict(fit: RList, newdata: Any = None) -> Any:
    m = solution_of(fit)
    if newdata is None:
        return _by_row(fit, m.point.values)
    _, code = learn(m.curve.code, lambda part: m.curve.evaluated(part, m.point.theta))
    curve = Curve(code, m.curve.sizes, Scope((as_table(as_data(newdata), "newdata"), *m.curve.scope.tables)))
    theta, count = m.point.theta, sum(curve.sizes.values())
    with np.errstate(all="ignore"):
        if count < theta.size:
            return new_vector(with_multipliers(curve.function(), count)(theta))
        values = curve.evaluated(curve.code, theta)
        if self_starting_call(curve.code) and (gradient := curve.gradient(theta)):
            slopes = labelled_matrix(gradient(theta), None, m.names)
            return set_attributes(new_vector(np.array(values, ndmin=1)), {"gradient": slopes})
    return values


def unscaled_covariance(fit: RList) -> Any:
    m = solution_of(fit)
    if (r := triangle(m.slopes(), len(m.names))) is None:
        raise ValueError("singular gradient at the estimates: they have no standard errors")
    inverse = np.linalg.inv(r)
    return inverse @ inverse.T


@method("vcov", "nls")
def _covariance(fit: RList) -> Vector:
    names = solution_of(fit).names
    return labelled_matrix(unscaled_covariance(fit) * residual_variance(fit), names, names)


@method("summary", "nls")
def _summary(
    fit: RList, correlation: bool = False, *, maxsum: Any = 0, digits: Any = 0, quantile_type: Any = 0
) -> RList:
    m = solution_of(fit)
    df = residual_df(fit)
    variance = residual_variance(fit)
    unscaled = unscaled_covariance(fit)
    errors = np.sqrt(unscaled.diagonal() * variance)
    with np.errstate(all="ignore"):
        ratios = m.point.theta / errors
    numbers = np.column_stack([m.point.theta, errors, ratios, 2 * pt(-abs(ratios), max(df, 1))])
    table = labelled_matrix(numbers, m.names, ["Estimate", "Std. Error", "t value", "Pr(>|t|)"])
    covariance = labelled_matrix(unscaled, m.names, m.names)
    fields = {
        "formula": m.formula,
        "residuals": new_vector(m.point.residuals.copy()),
        "sigma": np.sqrt(variance),
    }
    fields |= {"df": new_vector(np.array([len(m.names), df])), "cov.unscaled": covariance}
    fields |= {name: held(fit, name) for name in ("call", "convInfo", "control", "na.action")}
    fields |= {"coefficients": table, "parameters": table}
    fields |= {"correlation": correlations(covariance) if as_flag(correlation, "correlation") else None}
    return new_list(fields, "summary.nls")


def _formula_lines(formula: Formula) -> list[str]:
    return source_lines(Call("~", formula.arguments))


def _convergence_lines(report: RList, digits: int) -> Iterator[str]:
    if report.stopMessage.endswith(")"):  # only the messages of "port" end in a number in brackets
        yield f'\nAlgorithm "port", convergence message: {report.stopMessage}'
    else:
        ending = "to convergence" if report.isConv else "till stop"
        yield f"\nNumber of iterations {ending}: {report.finIter} "
        yield f"Achieved convergence tolerance: {format_number(report.finTol, digits)}"
    if not report.isConv:
        yield f"Reason stopped: {report.stopMessage}"


@method("print", "nls")
def _text(fit: RList, digits: int | None = None) -> str:
    m, digits, data = solution_of(fit), digits_for(digits), fit.call.code.get("data")
    is_weighted = m.problem.roots is not None and bool(np.ptp(m.problem.roots))
    lines = [
        "Nonlinear regression model",
        f"  model: {' '.join(_formula_lines(m.formula))}",
        f"   data: {'parent.frame()' if data is None else ' '.join(source_lines(data))}",
        default_text(_estimates(fit), digits),
        f" {'weighted ' * is_weighted}residual sum-of-squares: {format_number(m.point.deviance, digits)}",
    ]
    return "\n".join([*lines, *_convergence_lines(fit.convInfo, digits)])


@method("print", "summary.nls")
def _summary_text(summary: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    digits = digits_for(digits)
    spread = format_number(float(f"{summary.sigma:.{digits}g}"))
    lines = [
        "\nFormula: " + "\n".join(_formula_lines(summary.formula)),
        "\nParameters:",
        coefficient_text(summary.coefficients, digits, signif_stars),
        f"\nResidual standard error: {spread} on {summary.df[1]} degrees of freedom",
        *(
            line.replace("of Coefficients:", "of Parameter Estimates:")
            for line in correlation_lines(summary, digits)
        ),
        *_convergence_lines(summary.convInfo, digits),
        *omission_note(summary),
    ]
    return "\n".join([*lines, ""])


@method("anova", "nls")
def _compare(*fits: RList, test: str = "F") -> Any:
    as_choice(test, "test", ("F",))
    if len(fits) < 2 or not all(inherits(fit, "nls") for fit in fits):
        raise TypeError('anova is only defined for sequences of "nls" objects')
    if not all(np.array_equal(solution_of(fit).problem.y, solution_of(fits[0]).problem.y) for fit in fits):
        raise ValueError("the models were not all fitted to the same responses")
    dfs, sums = np.array([[residual_df(fit), _deviance(fit)] for fit in fits]).T
    larger = np.arange(len(fits)) - (changes(dfs) < 0)  # each test's scale is from the larger of its two
    ratios, p_values = f_tests(changes(sums) / (sums / dfs)[larger], changes(dfs), dfs[larger])
    columns = {"Res.Df": dfs, "Res.Sum Sq": sums, "Df": changes(dfs), "Sum Sq": changes(sums)}
    models = [f"Model {at}: " + "\n".join(_formula_lines(_formula(fit))) for at, fit in enumerate(fits, 1)]
    heading = ["Analysis of Variance Table\n", "\n".join(models)]
    return anova_table(columns | {"F value": ratios, "Pr(>F)": p_values}, None, heading)

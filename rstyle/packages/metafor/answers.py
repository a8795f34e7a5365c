"""What can be asked of a meta-analysis: predictions, intervals for the heterogeneity, weights and so on."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from rstyle.distributions.chisq import qchisq
from rstyle.language.subscripts import r_index
from rstyle.models.likelihood import log_likelihood
from rstyle.models.tables import labelled_matrix
from rstyle.packages.metafor.arguments import as_level, transformed
from rstyle.packages.metafor.fit import FIXED, critical_value, simplified
from rstyle.packages.metafor.heterogeneity import Studies, q_profile
from rstyle.printing.words import words_of
from rstyle.values.attributes import classed, dimnames_of, names_of
from rstyle.values.coerce import Floats, as_count, as_flag, as_numbers
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import PARTLY_BUILT, inherits, method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

PARTLY_BUILT.update(["rma", "list.rma"])


def studies_of(fit: RList) -> Studies:
    return Studies(np.asarray(fit.yi), np.asarray(fit.vi), np.asarray(fit.X))


def level_of(fit: RList, level: Any) -> float:
    return float(1 - fit.level) if level is None else as_level(level)


def decimals_of(x: RList, digits: Any) -> int:
    return as_count(x.digits if digits is None else digits, "digits")


def coefficient_names(fit: RList) -> list[str]:
    return list(dimnames_of(fit.beta)[0] or [])


def coefficient_table(fit: RList) -> DataFrame:
    tests = {"zval": fit.zval} if fit.test == "z" else {"tval": fit.zval, "df": fit.ddf}
    columns = {"estimate": fit.beta, "se": fit.se, **tests} | {x: fit[x] for x in ("pval", "ci.lb", "ci.ub")}
    values = [new_vector(np.resize(np.asarray(column), fit.p)) for column in columns.values()]
    return new_frame(values, list(columns), RowNames.of(coefficient_names(fit)))


def _by_study(fit: RList, values: Floats) -> Vector:
    return new_vector(values, None, {"names": words_of(fit.slab)})


@method("summary", "rma")
def _summary(fit: RList, digits: int | None = None, **_: Any) -> RList:
    result = classed(copy(fit), "summary.rma", "rma.uni", "rma")
    result["digits"] = np.float64(decimals_of(fit, digits))
    return result


@method("coef", "rma")
def _coef(fit: RList) -> Any:
    if inherits(fit, "summary.rma"):
        return coefficient_table(fit)
    return new_vector(np.array(fit.beta).ravel(), None, {"names": coefficient_names(fit)})


@method("vcov", "rma")
def _vcov(fit: RList) -> Any:
    return fit.vb.copy()


@method("weights", "rma")
def study_weights(fit: RList) -> Vector:
    """In percent."""
    weights = 1 / (np.asarray(fit.vi) + fit.tau2)
    return _by_study(fit, 100 * weights / weights.sum())


@method("fitted", "rma")
def _fitted(fit: RList) -> Vector:
    return _by_study(fit, np.asarray(fit.X) @ np.asarray(fit.beta)[:, 0])


@method("residuals", "rma")
def study_residuals(fit: RList) -> Vector:
    return _by_study(fit, np.asarray(fit.yi) - np.asarray(_fitted(fit)))


@method("nobs", "rma")
def _nobs(fit: RList) -> Any:
    return fit.k - fit.p * (fit.method == "REML")


def fit_statistics(fit: RList) -> Floats:
    """The log-likelihood, deviance, AIC, BIC and AICc."""
    return np.asarray(fit["fit.stats"]["REML" if fit.method == "REML" else "ML"])


@method("logLik", "rma")
def _log_likelihood(fit: RList) -> Vector:
    return log_likelihood(fit_statistics(fit)[0], fit.parms, _nobs(fit), _nobs(fit))


def _new_design(fit: RList, newmods: Any) -> Floats:
    names = coefficient_names(fit)
    has_intercept = names[0] == "intrcpt"
    if not (moderators := names[has_intercept:]):
        raise ValueError("'newmods' cannot be given for a model without moderators")
    X = np.array(as_numbers(newmods, "newmods"), ndmin=1)
    labels = dimnames_of(newmods)[1] if X.ndim == 2 else None
    X = X if X.ndim == 2 else X[:, None] if len(moderators) == 1 else X[None]
    if X.shape[1] != len(moderators):
        raise ValueError(f"'newmods' needs a column for each of {', '.join(moderators)}")
    if labels and sorted(labels) == sorted(moderators):
        X = X[:, [labels.index(name) for name in moderators]]
    return np.column_stack([np.ones(len(X)), X]) if has_intercept else X


def _fitted_variances(fit: RList, X: Floats) -> Floats:
    variances: Floats = ((X @ np.asarray(fit.vb)) * X).sum(1)
    return variances


def _limits(fit: RList, centre: Floats, se: Floats, level: Any, transf: Any) -> Floats:
    """A row of lower limits, and a row of upper ones."""
    margins = np.outer([-1, 1], critical_value(level_of(fit, level), fit.ddf) * se)
    return np.sort(transformed(transf, centre + margins), 0)


@method("predict", "rma")
def predictions(
    fit: RList, newmods: Any = None, level: Any = None, digits: Any = None, transf: Any = None
) -> RList:
    """Average effects with their confidence intervals, and intervals for a new study's true effect."""
    X = np.asarray(fit.X)[: 1 if fit["int.only"] else None] if newmods is None else _new_design(fit, newmods)
    centre, variance = X @ np.asarray(fit.beta)[:, 0], _fitted_variances(fit, X)
    columns = {"pred": transformed(transf, centre)} | ({} if transf else {"se": np.sqrt(variance)})
    for kind, spread in {"ci": variance, "pi": variance + fit.tau2}.items():
        if kind == "ci" or fit.method not in FIXED:
            columns[f"{kind}.lb"], columns[f"{kind}.ub"] = _limits(fit, centre, spread**0.5, level, transf)
    labels = [""] if len(X) == 1 else words_of(fit.slab if newmods is None else range(1, len(X) + 1))
    return classed(_listing(columns, labels, decimals_of(fit, digits)), "predict.rma", "list.rma")


def _listing(columns: dict[str, Floats], labels: list[str], digits: int) -> RList:
    fields = {name: simplified(column) for name, column in columns.items()}
    fields |= {"slab": strings_from(labels), "digits": np.float64(digits)}
    return RList(fields.values(), list(fields))


@method("as.data.frame", "list.rma")
def listed_columns(x: RList) -> DataFrame:
    names = [name for name in names_of(x) or [] if name not in ("slab", "digits")]
    columns = [new_vector(np.array(x[name], float, ndmin=1)) for name in names]
    return new_frame(columns, names, RowNames.of(words_of(x.slab)))


@method("r_index", "list.rma")
def _listed_rows(x: RList, subscripts: Sequence[Any], drop: Any) -> RList:
    """In R code, the first subscript picks rows, and not fields."""
    rows = r_index(listed_columns(x), subscripts[0], ..., drop=False)
    columns = {name: np.asarray(rows[name]) for name in rows._names}
    return classed(_listing(columns, rows._rows.texts(), int(x.digits)), "list.rma")


@traits("object", effects=True, calls={"transf": "number"})
def blup(x: RList, level: Any = None, digits: Any = None, transf: Any = None) -> RList:
    """Each study's true effect, with an interval: its estimate, shrunk towards the fitted value.

    The weight of the estimate is tau^2 / (tau^2 + vi), as in Raudenbush and Bryk (1985).

    >>> print_(blup(rma(c(11, 13, 16), sei=c(1, 1, 2))).pred)
    [1] 11.46566 12.97389 14.24184
    """
    if not inherits(x, "rma"):
        raise TypeError("'x' must be the result of rma()")
    y, v, X = studies_of(x)
    trust, fitted = x.tau2 / (x.tau2 + v), np.asarray(_fitted(x))
    centre = fitted + trust * (y - fitted)
    se = np.sqrt(trust * v + (1 - trust) ** 2 * _fitted_variances(x, X))
    columns = {"pred": transformed(transf, centre)} | ({} if transf else {"se": se})
    columns["pi.lb"], columns["pi.ub"] = _limits(x, centre, se, level, transf)
    return classed(_listing(columns, words_of(x.slab), decimals_of(x, digits)), "list.rma")


@method("plot", "rma")
def _plot(fit: RList, *_: Any, **__: Any) -> None:
    raise TypeError("plot() of a meta-analysis is not supported: use forest() or funnel()")


@method("confint", "rma")
def _intervals(
    fit: RList, level: Any = None, fixed: bool = False, random: bool = True, digits: Any = None
) -> RList:
    """Q-profile intervals for the heterogeneity, and with `fixed` the coefficients' intervals."""
    level, columns, studies = level_of(fit, level), ["estimate", "ci.lb", "ci.ub"], studies_of(fit)
    fields: dict[str, Any] = {}
    if as_flag(fixed, "fixed"):
        margins = np.outer(np.asarray(fit.se), [0, -1, 1]) * critical_value(level, fit.ddf)
        fields["fixed"] = labelled_matrix(np.asarray(fit.beta) + margins, coefficient_names(fit), columns)
    if as_flag(random, "random"):
        if fit.method in FIXED or not studies.df:
            raise ValueError("an interval for tau^2 needs a random-effects model of more than one study")
        tau2 = np.array([fit.tau2, *q_profile(studies, fit.tau2, level)])
        table = np.array([tau2, np.sqrt(tau2), 100 * tau2 / (tau2 + fit.vt), 1 + tau2 / fit.vt])
        fields["random"] = labelled_matrix(table, ["tau^2", "tau", "I^2(%)", "H^2"], columns)
        fields["ci.null"] = np.bool_(qchisq((1 - level) / 2, studies.df) > fit.QE)
    fields["digits"] = np.float64(decimals_of(fit, digits))
    return classed(RList(fields.values(), list(fields)), "confint.rma")

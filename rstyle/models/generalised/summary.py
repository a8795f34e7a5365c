"""The summary of a generalised linear model, and its predictions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.models.calls import call_lines
from rstyle.models.fits import ByRow, held, new_list, numbers_of, omission_note, rows_of
from rstyle.models.generalised.families import rules_of
from rstyle.models.generalised.fit import has_dispersion, residuals_of
from rstyle.models.linear.prediction import points_for
from rstyle.models.linear.summary import (
    aliased_in,
    correlation_lines,
    correlations,
    covariance_of,
    estimates_lines,
    estimates_table,
)
from rstyle.models.tables import digits_for, labelled_matrix
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import as_choice, as_flag, as_number
from rstyle.values.generics import method
from rstyle.values.number_text import format_number, format_numbers
from rstyle.values.rlist import RList
from rstyle.values.vector import Vector, new_vector


def dispersion_of(fit: RList, given: Any = None) -> float:
    """That given, or the family's own, or Pearson's statistic over its degrees of freedom."""
    if given is not None or not has_dispersion(fit):
        return as_number(fit.family.dispersion if given is None else given, "dispersion")
    df = held(fit, "df.residual")
    return float(numbers_of(fit, "weights") @ np.square(numbers_of(fit, "residuals")) / df) if df else np.nan


@method("summary", "glm")
def _summary(fit: RList, dispersion: Any = None, correlation: bool = False, **_: Any) -> RList:
    scale, df = dispersion_of(fit, dispersion), held(fit, "df.residual")
    table, covariance = estimates_table(
        fit, scale, df if dispersion is None and has_dispersion(fit) else None
    )
    copied = (
        "call",
        "terms",
        "family",
        "deviance",
        "aic",
        "contrasts",
        "df.residual",
        "null.deviance",
        "df.null",
        "iter",
        "na.action",
    )
    fields = {name: held(fit, name) for name in copied} | {
        "deviance.resid": ByRow(residuals_of(fit, "deviance"), rows_of(fit)),
        "coefficients": table,
        "aliased": (aliased := aliased_in(fit)),
        "dispersion": np.float64(scale),
        "df": new_vector(np.array([len(table), df, aliased.size], np.int64)),
        "cov.unscaled": covariance,
        "cov.scaled": labelled_matrix(np.asarray(covariance) * scale, *dimnames_of(covariance)),
        "correlation": correlations(covariance) if as_flag(correlation, "correlation") else None,
    }
    return new_list(fields, "summary.glm")


def _summary_lines(summary: RList, digits: int, signif_stars: Any) -> Iterator[str]:
    yield call_lines(summary.call)
    yield from estimates_lines(summary, digits, signif_stars)
    scale = format_number(summary.dispersion)
    yield f"\n(Dispersion parameter for {summary.family.family} family taken to be {scale})\n"
    deviances = format_numbers([summary.null_deviance, summary.deviance], max(5, digits + 1))
    dfs = format_numbers([summary.df_null, summary.df_residual], scipen=100)
    for name, deviance, df in zip(("Null", "Residual"), deviances, dfs, strict=True):
        yield f"{name:>8} deviance: {deviance}  on {df}  degrees of freedom"
    yield from omission_note(summary)
    yield f"AIC: {format_number(summary.aic, max(4, digits + 1))}"
    yield f"\nNumber of Fisher Scoring iterations: {summary.iter}"
    yield from correlation_lines(summary, digits)
    yield ""


@method("print", "summary.glm")
def _summary_text(summary: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    return "\n".join(_summary_lines(summary, digits_for(digits), signif_stars))


@method("sigma", "glm")
def _spread(fit: RList) -> Any:
    return np.sqrt(dispersion_of(fit))


@method("vcov", "glm")
def _covariance(fit: RList, complete: bool = True, dispersion: Any = None) -> Vector:
    return covariance_of(fit, dispersion_of(fit, dispersion), complete)


@method("vcov", "summary.glm")
def _summary_covariance(summary: RList) -> Any:
    return summary["cov.scaled"].copy()


@method("predict", "glm")
def _predict(
    fit: RList,
    newdata: Any = None,
    type: str = "link",
    se_fit: bool = False,
    dispersion: Any = None,
    terms: Any = None,
    na_action: Any = None,
) -> Any:
    type, points = as_choice(type, "type", ("link", "response", "terms")), points_for(fit, newdata, na_action)
    scale, rules = dispersion_of(fit, dispersion), rules_of(fit.family)
    if type == "terms":
        values, errors = points.by_term(terms, scale)
    else:
        eta = points.predictions()
        with np.errstate(all="ignore"):
            values = points.labelled(rules.linkinv(eta) if type == "response" else eta)
            if as_flag(se_fit, "se_fit"):  # on the response's scale, by the delta method
                spreads = np.sqrt(scale * points.variances())
                errors = (
                    points.labelled_errors(spreads)
                    if type == "link"
                    else points.labelled(abs(rules.mu_eta(eta)) * spreads)
                )
    return RList([values, errors, np.sqrt(scale)], ["fit", "se.fit", "residual.scale"]) if se_fit else values

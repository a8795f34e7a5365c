"""The summary of a linear model, and the precision of its coefficients."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.distributions.f import pf
from rstyle.distributions.t import pt
from rstyle.models.calls import call_lines
from rstyle.models.fits import (
    ByRow,
    decomposition_of,
    held,
    new_list,
    numbers_of,
    omission_note,
    rows_of,
    terms_of,
)
from rstyle.models.intervals import wald_limits
from rstyle.models.linear.fit import residual_squares, weighted_residuals
from rstyle.models.tables import coefficient_text, digits_for, labelled_matrix, named, significant_text
from rstyle.printing.layouts import console_text, default_text
from rstyle.strings.c_formats import formatC
from rstyle.strings.formatting import format_pval, zapsmall
from rstyle.summaries.quantiles import quantile
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import NA, as_flag
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.shaping import with_dimnames
from rstyle.values.vector import Vector, new_vector

_NOISE = 1e-30
"""Below this share of the response's mean square, the residual variance is only rounding."""


def residual_variance(fit: RList) -> Any:
    df = held(fit, "df.residual")
    return residual_squares(fit) / df if df else np.float64(np.nan)


def estimates_table(fit: RList, dispersion: float, df: float | None) -> tuple[Vector, Vector]:
    """The table of estimates with their tests, by t on `df` or else by z; and their unscaled covariance."""
    decomposition = decomposition_of(fit)
    kept, covariance = decomposition.solution.kept, decomposition.solution.unscaled_covariance
    names, table = [decomposition.design.names[at] for at in kept], np.empty((len(kept), 4))
    table[:, 0] = numbers_of(fit, "coefficients")[kept]
    table[:, 1] = np.sqrt(covariance.diagonal() * dispersion)
    with np.errstate(all="ignore"):
        table[:, 2] = table[:, 0] / table[:, 1]
    table[:, 3] = np.nan if df == 0 else 2 * pt(-abs(table[:, 2]), np.inf if df is None else df)
    letter = "z" if df is None else "t"
    columns = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    return labelled_matrix(table, names, columns), labelled_matrix(covariance, names, names)


def aliased_in(fit: RList) -> Vector:
    estimates = held(fit, "coefficients")
    return new_vector(np.isnan(np.asarray(estimates)), None, estimates._attributes)


def correlations(covariance: Vector) -> Vector:
    spreads = np.sqrt(np.diagonal(covariance))
    return labelled_matrix(np.asarray(covariance) / np.outer(spreads, spreads), *dimnames_of(covariance))


@method("summary", "lm")
def linear_summary(
    fit: RList, correlation: bool = False, *, maxsum: Any = 0, digits: Any = 0, quantile_type: Any = 0
) -> RList:
    """`summary` hands its last three options to every method. They mean nothing for a fit."""
    solution = decomposition_of(fit).solution
    rank, df, intercept = len(solution.kept), int(held(fit, "df.residual")), terms_of(fit).expansion.intercept
    residuals = weighted_residuals(fit)
    unexplained, variance = residuals @ residuals, residual_variance(fit)
    explained = np.square(solution.effects[int(intercept) :]).sum()
    if variance < _NOISE * np.square(solution.effects).sum() / residuals.size:
        warn("essentially perfect fit: summary may be unreliable")
    table, covariance = estimates_table(fit, variance, df)
    r_squared = adjusted = np.float64(0)
    statistic = None
    if rank > intercept:
        with np.errstate(all="ignore"):
            r_squared = explained / (explained + unexplained)
            adjusted = 1 - (1 - r_squared) * (rank + df - intercept) / df
            ratio = explained / (rank - intercept) / variance
        statistic = named(np.array([ratio, rank - intercept, df]), ["value", "numdf", "dendf"])
    fields = {
        "call": held(fit, "call"),
        "terms": terms_of(fit),
        "weights": held(fit, "weights"),
        "residuals": ByRow(residuals, rows_of(fit)),
        "coefficients": table,
        "aliased": (aliased := aliased_in(fit)),
        "sigma": np.sqrt(variance),
        "df": new_vector(np.array([rank, df, aliased.size], np.int64)),
        "r.squared": r_squared,
        "adj.r.squared": adjusted,
        "fstatistic": statistic,
        "cov.unscaled": covariance,
        "correlation": correlations(covariance) if as_flag(correlation, "correlation") else None,
        "na.action": held(fit, "na.action"),
    }
    return new_list(fields, "summary.lm")


def residuals_text(summary: RList, field: str, df: int, digits: int) -> str:
    """Their quartiles, or all of them if they have few degrees of freedom."""
    if df <= 5:
        return console_text(summary[field], digits)
    quartiles = zapsmall(quantile(numbers_of(summary, field), names=False), digits + 1)
    return console_text(named(np.asarray(quartiles), ["Min", "1Q", "Median", "3Q", "Max"]), digits)


def estimates_lines(summary: RList, digits: int, signif_stars: Any) -> Iterator[str]:
    """The table of a summary, with a row of NA for each coefficient that could not be estimated."""
    table, aliased = summary.coefficients, np.asarray(summary.aliased)
    if not aliased.size:
        yield "\nNo Coefficients"
        return
    yield "\nCoefficients:" + f" ({aliased.sum()} not defined because of singularities)" * bool(aliased.any())
    whole = np.full((aliased.size, 4), NA)
    whole[~aliased] = table
    yield coefficient_text(
        labelled_matrix(whole, summary.aliased.names, dimnames_of(table)[1]), digits, signif_stars
    )


def correlation_lines(summary: RList, digits: int) -> Iterator[str]:
    if (matrix := held(summary, "correlation")) is None or len(matrix) < 2:
        return
    texts = np.array(format_numbers(np.round(np.ravel(matrix), 2), digits, 2), object).reshape(matrix.shape)
    texts[np.triu_indices(len(texts))] = ""
    names = dimnames_of(matrix)[0] or []
    yield "\nCorrelation of Coefficients:"
    yield default_text(
        with_dimnames(new_vector(texts[1:, :-1], "character"), [names[1:], names[:-1]]), quote=False
    )


def _summary_lines(summary: RList, digits: int, signif_stars: Any) -> Iterator[str]:
    (rank, df, _), weights = summary.df.tolist(), numbers_of(summary, "weights")
    yield call_lines(summary.call)
    yield "\n" + "Weighted " * bool(weights is not None and np.ptp(weights)) + "Residuals:"
    if df:
        yield residuals_text(summary, "residuals", df, digits)
    else:
        yield f"ALL {rank} residuals are 0: no residual degrees of freedom!"
    yield from estimates_lines(summary, digits, signif_stars)
    spread = significant_text(summary.sigma, digits)
    yield f"\nResidual standard error: {spread} on {df} degrees of freedom"
    yield from omission_note(summary)
    if (statistic := numbers_of(summary, "fstatistic")) is not None:
        shares = [formatC(summary[name], digits=digits) for name in ("r.squared", "adj.r.squared")]
        yield f"Multiple R-squared:  {shares[0]},\tAdjusted R-squared:  {shares[1]} "
        p_value = format_pval(pf(statistic[0], statistic[1], df, lower_tail=False) if df else NA, digits)
        ratio = formatC(statistic[0], digits=digits)
        yield f"F-statistic: {ratio} on {statistic[1]:.0f} and {df} DF,  p-value: {p_value}"
    yield from correlation_lines(summary, digits)
    yield ""


@method("print", "summary.lm")
def _summary_text(summary: RList, digits: int | None = None, signif_stars: Any = None) -> str:
    return "\n".join(_summary_lines(summary, digits_for(digits), signif_stars))


def covariance_of(fit: RList, dispersion: float, complete: Any = True) -> Vector:
    """That of the coefficients. If it is `complete`, those that were not estimated have NA."""
    decomposition = decomposition_of(fit)
    kept, names = decomposition.solution.kept, decomposition.design.names
    matrix = np.full((len(names), len(names)), NA)
    matrix[np.ix_(kept, kept)] = decomposition.solution.unscaled_covariance * dispersion
    if not as_flag(complete, "complete"):
        matrix, names = matrix[np.ix_(kept, kept)], [names[at] for at in kept]
    return labelled_matrix(matrix, names, names)


@method("vcov", "lm")
def _covariance(fit: RList, complete: bool = True) -> Vector:
    return covariance_of(fit, residual_variance(fit), complete)


@method("vcov", "summary.lm")
def _summary_covariance(summary: RList) -> Any:
    return summary["cov.unscaled"] * summary.sigma**2


@method("confint", "lm")
def _limits(fit: RList, parm: Any = None, level: float = 0.95) -> Vector:
    return wald_limits(fit, parm, level, held(fit, "df.residual"))

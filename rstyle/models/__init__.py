"""Fitted models: linear and generalised linear models, analysis of variance, curves and smoothers."""

from rstyle.models.generics import (
    anova,
    coef,
    coefficients,
    confint,
    deviance,
    df_residual,
    fitted,
    fitted_values,
    logLik,
    nobs,
    predict,
    resid,
    residuals,
    vcov,
    weights,
)
from rstyle.models.tables import printCoefmat

__all__ = [
    "anova",
    "coef",
    "coefficients",
    "confint",
    "deviance",
    "df_residual",
    "fitted",
    "fitted_values",
    "logLik",
    "nobs",
    "predict",
    "printCoefmat",
    "resid",
    "residuals",
    "vcov",
    "weights",
]

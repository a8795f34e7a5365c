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
from rstyle.models.smoothing.lowess import lowess
from rstyle.models.smoothing.splines import spline, splinefun
from rstyle.models.smoothing.windows import ksmooth, runmed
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
    "ksmooth",
    "logLik",
    "lowess",
    "nobs",
    "predict",
    "printCoefmat",
    "resid",
    "residuals",
    "runmed",
    "spline",
    "splinefun",
    "vcov",
    "weights",
]

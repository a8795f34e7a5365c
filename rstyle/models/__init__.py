"""Fitted models: linear and generalised linear models, analysis of variance, curves and smoothers."""

from rstyle.models.contrasts import (
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
    contrasts,
    set_contrasts,
)
from rstyle.models.generalised.families import (
    Gamma,
    binomial,
    family,
    gaussian,
    inverse_gaussian,
    poisson,
    quasi,
    quasibinomial,
    quasipoisson,
)
from rstyle.models.generalised.fit import glm, glm_control
from rstyle.models.generalised.links import make_link, power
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
    profile,
    resid,
    residuals,
    vcov,
    weighted_residuals,
    weights,
)
from rstyle.models.influence.measures import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hat,
    hatvalues,
    influence,
    lm_influence,
    rstandard,
    rstudent,
)
from rstyle.models.influence.table import influence_measures
from rstyle.models.intervals import confint_default
from rstyle.models.likelihood import AIC, BIC, extractAIC, sigma
from rstyle.models.linear.aliases import alias
from rstyle.models.linear.effects import dummy_coef, effects
from rstyle.models.linear.fit import lm
from rstyle.models.linear.matrix_fits import lm_fit, lm_wfit
from rstyle.models.log_linear import loglin
from rstyle.models.nonlinear import profiles as _profiles  # noqa: F401
from rstyle.models.nonlinear.fit import getInitial, nls, nls_control
from rstyle.models.nonlinear.self_starting import SSasymp, SSasympOrig, SSfpl, SSgompertz, SSlogis, SSmicmen
from rstyle.models.parts import delete_response, model_frame, model_matrix, model_response, offset, terms
from rstyle.models.polynomials import poly, polym
from rstyle.models.recoding import C
from rstyle.models.simulation import simulate
from rstyle.models.single_terms import add1, drop1
from rstyle.models.smoothing import loess_methods as _loess_methods  # noqa: F401
from rstyle.models.smoothing.loess import loess, loess_control, loess_smooth
from rstyle.models.smoothing.lowess import lowess
from rstyle.models.smoothing.smoothing_splines import smooth_spline
from rstyle.models.smoothing.splines import spline, splinefun
from rstyle.models.smoothing.windows import ksmooth, runmed
from rstyle.models.stepwise import step
from rstyle.models.tables import printCoefmat
from rstyle.models.updating import update
from rstyle.models.variance.fit import aov
from rstyle.models.variance.means import model_tables
from rstyle.models.variance.multivariate import manova, summary_aov
from rstyle.models.variance.replications import replications
from rstyle.models.variance.tukey import TukeyHSD

__all__ = [
    "AIC",
    "BIC",
    "C",
    "Gamma",
    "SSasymp",
    "SSasympOrig",
    "SSfpl",
    "SSgompertz",
    "SSlogis",
    "SSmicmen",
    "TukeyHSD",
    "add1",
    "alias",
    "anova",
    "aov",
    "binomial",
    "coef",
    "coefficients",
    "confint",
    "confint_default",
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "contrasts",
    "cooks_distance",
    "covratio",
    "delete_response",
    "deviance",
    "df_residual",
    "dfbeta",
    "dfbetas",
    "dffits",
    "drop1",
    "dummy_coef",
    "effects",
    "extractAIC",
    "family",
    "fitted",
    "fitted_values",
    "gaussian",
    "getInitial",
    "glm",
    "glm_control",
    "hat",
    "hatvalues",
    "influence",
    "influence_measures",
    "inverse_gaussian",
    "ksmooth",
    "lm",
    "lm_fit",
    "lm_influence",
    "lm_wfit",
    "loess",
    "loess_control",
    "loess_smooth",
    "logLik",
    "loglin",
    "lowess",
    "make_link",
    "manova",
    "model_frame",
    "model_matrix",
    "model_response",
    "model_tables",
    "nls",
    "nls_control",
    "nobs",
    "offset",
    "poisson",
    "poly",
    "polym",
    "power",
    "predict",
    "printCoefmat",
    "profile",
    "quasi",
    "quasibinomial",
    "quasipoisson",
    "replications",
    "resid",
    "residuals",
    "rstandard",
    "rstudent",
    "runmed",
    "set_contrasts",
    "sigma",
    "simulate",
    "smooth_spline",
    "spline",
    "splinefun",
    "step",
    "summary_aov",
    "terms",
    "update",
    "vcov",
    "weighted_residuals",
    "weights",
]

"""What can be asked of any fitted model. Each kind of fit answers with `@method("predict", "lm")` and so on.

A method is given only the arguments that the caller gave, so its own defaults count.
"""

import inspect
from typing import Any

import numpy as np

from rstyle.values.attributes import names_of
from rstyle.values.classes import implicit_classes
from rstyle.values.generics import inherits, own_method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.traits import UNDECLARED, pure


def ask(generic: str, fit: Any, /, *args: Any, field: str = "", **options: Any) -> Any:
    """The answer of the fit's method, or failing that the `field` of a list."""
    given = {name: value for name, value in options.items() if value is not None}
    if not (found := own_method(generic, fit)):
        if field and isinstance(fit, RList) and not given:
            return fit[field] if field in (names_of(fit) or ()) else None
        kind = implicit_classes(fit)[0]
        raise TypeError(f"{generic}() needs a fitted model, and has no method for the class {kind!r}")
    try:
        return found(fit, *args, **given)
    except TypeError as error:
        known = list(inspect.signature(found).parameters)[1:]
        for keyword in given.keys() - known:
            if repr(keyword) in str(error):
                raise unknown_keyword(generic, keyword, known) from None
        raise


@pure
def coef(object: Any, complete: bool | None = None, **options: Any) -> Any:
    """The estimated coefficients. With `complete=False`, those that could not be estimated are left out.

    >>> coef(lm("y ~ x", data_frame(x=c(0, 1, 2), y=c(1, 3, 8))))
    (Intercept)           x
            0.5         3.5
    """
    return ask("coef", object, field="coefficients", complete=complete, **options)


@pure
def coefficients(object: Any, complete: bool | None = None, **options: Any) -> Any:
    """The same as `coef`.

    >>> coefficients(lm("y ~ 1", data_frame(y=c(1, 3, 8))))
    (Intercept)
              4
    """
    return coef(object, complete, **options)


@pure
def fitted(object: Any, **options: Any) -> Any:
    """The model's value for each observation.

    >>> fitted(lm("y ~ x", data_frame(x=c(0, 1, 2), y=c(1, 3, 8))))
      1   2   3
    0.5 4.0 7.5
    """
    return ask("fitted", object, field="fitted.values", **options)


@pure
def fitted_values(object: Any, **options: Any) -> Any:
    """The same as `fitted`.

    >>> fitted_values(lm("y ~ 1", data_frame(y=c(1, 3))))
    1 2
    2 2
    """
    return fitted(object, **options)


@pure
def residuals(object: Any, type: str | None = None, **options: Any) -> Any:
    """What the model leaves of each observation, of a `type` such as "pearson" or "response".

    >>> residuals(lm("y ~ x", data_frame(x=c(0, 1, 2), y=c(1, 3, 8))))
       1    2    3
     0.5 -1.0  0.5
    """
    return ask("residuals", object, field="residuals", type=type, **options)


@pure
def resid(object: Any, type: str | None = None, **options: Any) -> Any:
    """The same as `residuals`.

    >>> resid(lm("y ~ 1", data_frame(y=c(1, 3))))
     1  2
    -1  1
    """
    return residuals(object, type, **options)


@pure
def weighted_residuals(obj: Any) -> Any:
    """The working residuals times the roots of their weights, without those of weight zero.

    >>> weighted_residuals(lm("y ~ 1", data_frame(y=c(1, 3, 9)), weights=c(4, 4, 0)))
     1  2
    -2  2
    """
    found, given = residuals(obj, "working"), weights(obj, "working" if inherits(obj, "glm") else None)
    return found if given is None else (found * np.sqrt(given))[np.asarray(given) != 0]


@pure
def weights(object: Any, type: str | None = None, **options: Any) -> Any:
    """The weights of the observations, if the fit has any.

    >>> print_(weights(lm("y ~ 1", data_frame(y=c(1, 3)), weights=c(1, 4))))
    [1] 1 4
    """
    return ask("weights", object, field="weights", type=type, **options)


@UNDECLARED
def predict(
    object: Any,
    newdata: Any = None,
    se_fit: bool | str | None = None,
    interval: str | None = None,
    level: float | None = None,
    type: str | None = None,
    **options: Any,
) -> Any:
    """The model's values for the rows of `newdata`, or for the data that it was fitted to.

    For `lm`, `interval` is "confidence" for the mean or "prediction" for a new observation. For `glm`,
    `type` is "link" or "response".

    >>> fit = lm("y ~ x", data_frame(x=c(0, 1, 2, 3), y=c(1, 3, 8, 9)))
    >>> predict(fit, data_frame(x=4), interval="confidence")
       fit      lwr      upr
    1 12.5 6.377218 18.62278
    """
    if isinstance(se_fit, str):  # for a `glm`, the third argument is the type
        se_fit, type = None, se_fit
    new = () if newdata is None else (newdata,)
    return ask("predict", object, *new, se_fit=se_fit, interval=interval, level=level, type=type, **options)


@pure
def vcov(object: Any, complete: bool | None = None, **options: Any) -> Any:
    """The estimated covariance matrix of the coefficients.

    >>> vcov(lm("y ~ 1", data_frame(y=c(1, 3))))
                (Intercept)
    (Intercept)           1
    """
    return ask("vcov", object, complete=complete, **options)


@UNDECLARED
def confint(object: Any, parm: Any = None, level: float | None = None, **options: Any) -> Any:
    """Confidence intervals for the coefficients in `parm`: names, or numbers that count from 1.

    >>> confint(lm("y ~ 1", data_frame(y=c(1, 3, 8))), level=0.9)
                      5 %     95 %
    (Intercept) -2.078435 10.07843
    """
    return ask("confint", object, parm=parm, level=level, **options)


@UNDECLARED
def profile(
    fitted: Any, which: Any = None, *, alpha: float | None = None, alphamax: float | None = None
) -> Any:
    """For each parameter in `which` of a `glm` or `nls` fit, the best fits with it held at nearby values.

    Each is a data frame of all the parameters, `par.vals`, and the signed root of the scaled loss of fit, `z`
    or `tau`. They go on until that is significant at 1%: at `alpha` for `glm`, and at `alphamax` for `nls`.

    >>> fit = glm("y ~ 1", poisson, data_frame(y=c(3, 5)))
    >>> print_(round(range_(profile(fit)[0].z), 1))
    [1] -2.6  3.0
    """
    return ask("profile", fitted, which=which, alpha=alpha, alphamax=alphamax)


@UNDECLARED
def anova(object: Any, *others: Any, test: str | None = None, **options: Any) -> Any:
    """What each term adds to those before it, or a comparison of several fits to the same data.

    >>> print_(anova(lm("y ~ x", data_frame(x=c(0, 1, 2), y=c(1, 3, 8))))["Sum Sq"])
    [1] 24.5  1.5
    """
    return ask("anova", object, *others, test=test, **options)


@pure
def deviance(object: Any, **options: Any) -> Any:
    """How far the fit is from the data: for `lm`, the residual sum of squares.

    >>> print_(deviance(lm("y ~ 1", data_frame(y=c(1, 3, 8)))))
    [1] 26
    """
    return ask("deviance", object, field="deviance", **options)


@pure
def df_residual(object: Any) -> Any:
    """The number of observations less the number of estimated coefficients.

    >>> print_(df_residual(lm("y ~ 1", data_frame(y=c(1, 3, 8)))))
    [1] 2
    """
    return ask("df.residual", object, field="df.residual")


@pure
def nobs(object: Any) -> Any:
    """The number of observations in the fit. Those with no weight do not count.

    >>> print_(nobs(lm("y ~ 1", data_frame(y=c(1, NA, 8)))))
    [1] 2
    """
    return ask("nobs", object)


@pure
def logLik(object: Any, REML: bool | None = None, **options: Any) -> Any:
    """The largest log-likelihood, with the number of parameters as its attribute `df`.

    >>> logLik(lm("y ~ 1", data_frame(y=c(1, 3, 8))))
    'log Lik.' -7.496042 (df=2)
    """
    return ask("logLik", object, REML=REML, **options)

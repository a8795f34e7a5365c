"""Log-likelihoods, and the criteria that charge them for their parameters."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.models.generics import ask, deviance, df_residual
from rstyle.printing.argument_text import argument_text
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import as_number
from rstyle.values.conditions import warn
from rstyle.values.frame import new_frame
from rstyle.values.generics import method, own_method
from rstyle.values.keywords import PUBLISHED
from rstyle.values.number_text import format_number
from rstyle.values.row_names import RowNames
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector

_CRITERION = traits(shows={"...": ""})


def log_likelihood(value: float, parameters: int, count: int, all_count: int | None = None) -> Vector:
    """R's logLik object, for a fit to `count` observations."""
    attributes = {"nobs": np.int64(count), "df": np.float64(parameters), "class": ("logLik",)}
    first = {} if all_count is None else {"nall": np.int64(all_count)}
    return new_vector(np.array([value], np.float64), None, first | attributes)


@method("print", "logLik")
def _likelihood_text(x: Vector, digits: int | None = None, **_: Any) -> str:
    values = ", ".join(format_number(value, digits) for value in np.ravel(x).tolist())
    return f"'log Lik.' {values} (df={format_number(as_number(x.df, 'df'))})"


@method("str", "logLik")
def _likelihood_outline(x: Vector, outline: Any) -> list[str]:
    return [_likelihood_text(x, 4).replace("'log Lik.'", "Class 'logLik' :")]


@method("logLik", "logLik")
def _itself(x: Vector) -> Vector:
    return x


def _criterion(name: str, fits: tuple[Any, ...], penalty: Callable[[Any], float]) -> Any:
    likelihoods = [PUBLISHED["logLik"](fit) for fit in fits]  # which finds a user's method too
    sizes = np.array([as_number(each.df, "df") for each in likelihoods])
    values = np.array([penalty(each) for each in likelihoods]) * sizes - 2 * np.ravel(likelihoods)
    if len(fits) == 1:
        return values[0]
    if len({int(each.nobs) for each in likelihoods if "nobs" in attributes_of(each)}) > 1:
        warn("models are not all fitted to the same number of observations")
    labels = [str(argument_text(name, at, str(at + 1))) for at in range(len(fits))]
    return new_frame(
        [new_vector(sizes), new_vector(values)], ["df", name], RowNames.of(labels, may_repeat=True)
    )


@_CRITERION
def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """Akaike's criterion: minus twice the log-likelihood, plus `k` for each parameter.

    Several fits give a data frame.

    >>> print_(AIC(lm("y ~ 1", data_frame(y=c(1, 3, 8)))))
    [1] 18.99208
    """
    return _criterion("AIC", (object, *others), lambda _: as_number(k, "k"))


@_CRITERION
def BIC(object: Any, *others: Any) -> Any:
    """Schwarz's criterion: as `AIC`, with the logarithm of the number of observations for `k`.

    >>> print_(BIC(lm("y ~ 1", data_frame(y=c(1, 3, 8)))))
    [1] 17.18931
    """
    return _criterion("BIC", (object, *others), lambda each: float(np.log(as_number(each.nobs, "nobs"))))


@pure
def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Any:
    """The number of coefficients, and `step`'s criterion. For `lm`, a `scale` makes that Mallows' Cp.

    >>> print_(extractAIC(lm("y ~ 1", data_frame(y=c(1, 3, 8)))))
    [1] 1.000000 8.478453
    """
    return ask("extractAIC", fit, as_number(scale, "scale"), as_number(k, "k"))


@pure
def sigma(object: Any) -> Any:
    """The residual standard deviation, or for a `glm` the root of the dispersion.

    >>> print_(sigma(lm("y ~ 1", data_frame(y=c(1, 3)))))
    [1] 1.414214
    """
    if own := own_method("sigma", object):
        return own(object)
    with np.errstate(invalid="ignore"):
        return (deviance(object) / df_residual(object)) ** 0.5

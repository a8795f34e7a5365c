"""The families of `glm`: how a response's variance and deviance depend on its mean."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rstyle.distributions.binom import dbinom
from rstyle.distributions.gamma import dgamma
from rstyle.distributions.pois import dpois
from rstyle.language.lookup import Scope
from rstyle.models.fits import held, new_list
from rstyle.models.generalised.links import (
    LINK_FIELDS,
    LINK_NAMES,
    OnArrays,
    all_positive,
    always,
    make_link,
    on_arrays,
    scaled_power,
)
from rstyle.values.coerce import NA, Floats, as_choice
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits

_TINY = 1e-300


def y_log_ratio(y: Floats, mu: Floats) -> Any:
    """y log(y / mu), which is 0 where y is."""
    return y * np.log(np.maximum(y, _TINY) / mu)


def _normal_deviance(y: Floats, mu: Floats, weights: Floats) -> Any:
    return weights * np.square(y - mu)


def _binomial_deviance(y: Floats, mu: Floats, weights: Floats) -> Any:
    if not np.count_nonzero(y * (failures := 1 - y)):  # with only 0 and 1, one logarithm will do
        return -2 * weights * np.log(abs(failures - mu))
    return 2 * weights * (y_log_ratio(y, mu) + y_log_ratio(failures, 1 - mu))


def _poisson_deviance(y: Floats, mu: Floats, weights: Floats) -> Any:
    return 2 * weights * (y_log_ratio(y, mu) - (y - mu))


def _gamma_deviance(y: Floats, mu: Floats, weights: Floats) -> Any:
    return np.maximum(-2 * weights * (np.log(np.where(y == 0, 1, y) / mu) - (y - mu) / mu), 0)


def _inverse_normal_deviance(y: Floats, mu: Floats, weights: Floats) -> Any:
    return weights * np.square(y - mu) / (y * np.square(mu))


def _binomial_variance(mu: Floats) -> Any:
    return mu * (1 - mu)


def _all_probabilities(mu: Floats) -> bool:
    return bool(mu.min() > 0 and mu.max() < 1)


VARIANCES = {
    "constant": (np.ones_like, _normal_deviance, always),
    "mu(1-mu)": (_binomial_variance, _binomial_deviance, _all_probabilities),
    "mu": (np.positive, _poisson_deviance, all_positive),
    "mu^2": (np.square, _gamma_deviance, all_positive),
    "mu^3": (partial(scaled_power, 3, 1), _inverse_normal_deviance, all_positive),
}
"""The variance, each observation's deviance, and whether means are valid."""

# Each of the next is minus twice the log-likelihood, plus 2 if the dispersion is estimated.


def _normal_aic(y: Floats, trials: Floats, mu: Floats, weights: Floats, deviance: float) -> Any:
    used = weights[weights > 0]
    return used.size * (np.log(2 * math.pi * deviance / used.size) + 1) + 2 - np.log(used).sum()


def _binomial_aic(y: Floats, trials: Floats, mu: Floats, weights: Floats, deviance: float) -> Any:
    trials = trials if trials.max() > 1 else weights
    repeats = weights / np.maximum(trials, _TINY)
    return -2 * repeats @ np.asarray(dbinom(np.rint(trials * y), np.rint(trials), mu, log=True))


def _poisson_aic(y: Floats, trials: Floats, mu: Floats, weights: Floats, deviance: float) -> Any:
    return -2 * weights @ np.asarray(dpois(y, mu, log=True))


def _gamma_aic(y: Floats, trials: Floats, mu: Floats, weights: Floats, deviance: float) -> Any:
    dispersion = deviance / weights.sum()
    return 2 - 2 * weights @ np.asarray(dgamma(y, 1 / dispersion, scale=mu * dispersion, log=True))


def _inverse_normal_aic(y: Floats, trials: Floats, mu: Floats, weights: Floats, deviance: float) -> Any:
    total = weights.sum()
    return total * (1 + np.log(2 * math.pi * deviance / total)) + 3 * weights @ np.log(y) + 2


def _no_likelihood(*_: Any) -> Any:
    return np.float64(NA)


def new_family(
    name: str, link: Any, variance: tuple[Any, ...], aic: Callable[..., Any], dispersion: float = NA
) -> RList:
    """A family, from an entry like those of `VARIANCES`. The dispersion is NA if it is to be estimated."""
    linkfun, linkinv, mu_eta, valideta, link_name = map(partial(held, make_link(link)), LINK_FIELDS)
    of_mean, deviance, validmu = map(OnArrays, variance)
    fields = {"family": name, "link": link_name, "linkfun": linkfun, "linkinv": linkinv, "variance": of_mean}
    fields |= {"dev.resids": deviance, "aic": OnArrays(aic), "mu.eta": mu_eta, "validmu": validmu}
    return new_list(fields | {"valideta": valideta, "dispersion": np.float64(dispersion)}, "family")


@method("print", "family")
def _family_text(family: RList, digits: int | None = None) -> str:
    return f"\nFamily: {family.family} \nLink function: {family.link} \n"


_FAMILY = traits(words={"link": LINK_NAMES, "variance": (*VARIANCES, "mu(1 - mu)")})


@_FAMILY
def gaussian(link: Any = "identity") -> RList:
    """The family for measurements with a constant variance.

    >>> gaussian().link
    'identity'
    """
    return new_family("gaussian", link, VARIANCES["constant"], _normal_aic)


@_FAMILY
def binomial(link: Any = "logit") -> RList:
    """The family for successes: 0 and 1, a factor, `cbind(successes, failures)`, or shares with weights.

    >>> print_(binomial("probit").linkinv(1.96))
    [1] 0.9750021
    """
    return new_family("binomial", link, VARIANCES["mu(1-mu)"], _binomial_aic, 1)


@_FAMILY
def poisson(link: Any = "log") -> RList:
    """The family for counts.

    >>> print_(poisson().variance(3))
    [1] 3
    """
    return new_family("poisson", link, VARIANCES["mu"], _poisson_aic, 1)


@_FAMILY
def Gamma(link: Any = "inverse") -> RList:
    """The family for positive measurements with a constant coefficient of variation.

    >>> print_(Gamma("log").variance(3))
    [1] 9
    """
    return new_family("Gamma", link, VARIANCES["mu^2"], _gamma_aic)


@_FAMILY
def inverse_gaussian(link: Any = "1/mu^2") -> RList:
    """The family for positive measurements whose variance grows as the cube of the mean.

    >>> print_(inverse_gaussian().variance(3))
    [1] 27
    """
    return new_family("inverse.gaussian", link, VARIANCES["mu^3"], _inverse_normal_aic)


@_FAMILY
def quasibinomial(link: Any = "logit") -> RList:
    """As `binomial`, with a dispersion that is estimated.

    >>> print_(quasibinomial().dispersion)
    [1] NA
    """
    return new_family("quasibinomial", link, VARIANCES["mu(1-mu)"], _no_likelihood)


@_FAMILY
def quasipoisson(link: Any = "log") -> RList:
    """As `poisson`, with a dispersion that is estimated.

    >>> print_(quasipoisson().dispersion)
    [1] NA
    """
    return new_family("quasipoisson", link, VARIANCES["mu"], _no_likelihood)


@_FAMILY
def quasi(link: Any = "identity", variance: str = "constant") -> RList:
    """The family of any link with a variance of "constant", "mu(1-mu)", "mu", "mu^2" or "mu^3".

    >>> print_(quasi("log", "mu^2").variance(3))
    [1] 9
    """
    variance = as_choice(str(variance).replace(" ", ""), "variance", list(VARIANCES))
    family = new_family("quasi", link, VARIANCES[variance], _no_likelihood)
    family["varfun"] = variance
    return family


@pure
def family(object: Any) -> RList:
    """The family of a fit.

    >>> family(glm("y ~ 1", poisson, data_frame(y=c(1, 3)))).link
    'log'
    """
    if not inherits(object, "lm"):
        raise TypeError("family() needs a fit by lm() or glm()")
    return object["family"] if inherits(object, "glm") else gaussian()


def as_family(given: Any) -> RList:
    """A family, from its name or the function that makes it."""
    given = Scope.of_caller().find(given, function=True) if isinstance(given, str) else given
    if not inherits(found := given() if callable(given) else given, "family"):
        raise TypeError(
            "'family' must be a family such as binomial or poisson('log'); name the data as data="
        )
    return found  # type: ignore[no-any-return]


class Rules(NamedTuple):
    """A family's functions, for plain arrays."""

    linkfun: Callable[..., Any]
    linkinv: Callable[..., Any]
    mu_eta: Callable[..., Any]
    variance: Callable[..., Any]
    dev_resids: Callable[..., Any]
    aic: Callable[..., Any]
    validmu: Callable[..., Any]
    valideta: Callable[..., Any]


def rules_of(family: RList) -> Rules:
    return Rules(*[on_arrays(held(family, name.replace("_", "."))) for name in Rules._fields])

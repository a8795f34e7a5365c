"""Priors for the heterogeneity, tau."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rstyle.distributions.cauchy import dcauchy
from rstyle.distributions.norm import dnorm
from rstyle.values.coerce import Floats, as_choice, as_flag, as_number, as_numbers
from rstyle.values.traits import pure


def _jeffreys(variances: Floats, tau: Floats) -> Floats:
    density: Floats = tau * np.sqrt(((variances + tau[:, None] ** 2) ** -2.0).sum(1))
    return density


def _one_at_a_time(prior: Callable[[float], Any], tau: Floats) -> Floats:
    """So that the user's function may use `if`."""
    values = np.array([as_number(prior(each), "the result of tau_prior") for each in tau])
    if not (values >= 0).all():
        raise ValueError("'tau_prior' must give a density that is not negative or NA, for every tau >= 0")
    return values


def prior_density(prior: Any, variances: Floats) -> Callable[[Floats], Floats]:
    """The density, up to a factor, of a prior that is named or is a function of tau."""
    if callable(prior):
        return partial(_one_at_a_time, prior)
    is_uniform = as_choice(prior, "tau_prior", ("uniform", "Jeffreys")) == "uniform"
    return np.ones_like if is_uniform else partial(_jeffreys, variances)


def _folded(density: Callable[..., Any], x: Any, scale: Any, log: bool) -> Any:
    factor = np.where(as_numbers(x, "x") < 0, -np.inf, np.log(2))
    if as_flag(log, "log"):
        return density(x, 0, scale, log=True) + factor
    return density(x, 0, scale) * np.exp(factor)


@pure
def dhalfnormal(x: Any, scale: Any = 1, log: bool = False) -> Any:
    """The density of the size of a normal variable with mean 0.

    >>> print_(dhalfnormal(c(-1, 0, 1), scale=0.5))
    [1] 0.0000000 1.5957691 0.2159639
    """
    return _folded(dnorm, x, scale, log)


@pure
def dhalfcauchy(x: Any, scale: Any = 1, log: bool = False) -> Any:
    """The density of the size of a Cauchy variable with median 0.

    >>> print_(dhalfcauchy(1))
    [1] 0.3183099
    """
    return _folded(dcauchy, x, scale, log)

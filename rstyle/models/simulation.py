"""`simulate`: new responses, drawn from a fitted model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.distributions.binom import rbinom
from rstyle.distributions.gamma import rgamma
from rstyle.distributions.gamma_functions import digamma
from rstyle.distributions.norm import rnorm
from rstyle.distributions.pois import rpois
from rstyle.language.conditions import message
from rstyle.models.fits import for_all_rows, held, numbers_of
from rstyle.models.generics import ask, deviance
from rstyle.models.linear.fit import one_response
from rstyle.models.tables import labelled_matrix
from rstyle.rng.seed import RNGkind, get_rng_state, set_rng_state, set_seed
from rstyle.values.attributes import dimnames_of, names_of, set_attributes
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Floats, as_count, as_number
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.row_names import RowNames
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector, new_vector


@UNDECLARED
def simulate(object: Any, nsim: int = 1, seed: float | None = None) -> DataFrame:
    """A data frame of `nsim` responses, drawn from a fit by `lm` or `glm` as if it were the truth.

    With a `seed`, the draws start there, and the random numbers afterwards carry on as without the call.

    >>> simulate(glm("y ~ 1", poisson, data_frame(y=c(2, 6))), 2, seed=1)
      sim_1 sim_2
    1     3     4
    2     3     7
    """
    if not (count := as_count(nsim, "nsim")):
        raise ValueError("'nsim' must be at least 1")
    before = get_rng_state()
    if seed is None:
        return set_attributes(ask("simulate", object, count), {"seed": before})  # type: ignore[no-any-return]
    start = set_attributes(Vector([as_number(seed, "seed")]), {"kind": RList(RNGkind().tolist())})
    set_seed(seed)
    try:
        return set_attributes(ask("simulate", object, count), {"seed": start})  # type: ignore[no-any-return]
    finally:
        set_rng_state(before)


def _in_all_rows(fit: RList, numbers: Floats) -> Floats:
    return np.asarray(for_all_rows(fit, numbers))


def _frame(fit: RList, columns: list[Any]) -> DataFrame:
    rows = names_of(for_all_rows(fit, numbers_of(fit, "fitted.values")))
    return new_frame(columns, [f"sim_{at + 1}" for at in range(len(columns))], RowNames.of(rows or []))


def _draws(fit: RList, count: int, draw: Callable[..., Any], *parameters: Floats) -> Floats:
    """A row for each simulation. It has NA for the data's rows that `na_exclude` left out."""
    size, places = parameters[0].size, ~np.isnan(_in_all_rows(fit, parameters[0]))
    draws = np.full((count, places.size), NA)
    draws[:, places] = np.reshape(np.asarray(draw(count * size, *parameters), float), (count, size))
    return draws


def simulated_counts(fit: RList, count: int, draw: Callable[..., Any]) -> DataFrame:
    """`draw` takes the number of draws and the fitted means."""
    if (numbers_of(fit, "prior.weights") != 1).any():
        warn("ignoring prior weights")
    draws = _draws(fit, count, draw, numbers_of(fit, "fitted.values"))
    return _frame(fit, [new_vector(row, "integer") for row in draws])


@method("simulate", "lm")
def _normal(fit: RList, count: int) -> DataFrame:
    means = _in_all_rows(one_response(fit, "simulate"), numbers_of(fit, "fitted.values"))
    weights = numbers_of(fit, "prior.weights" if inherits(fit, "glm") else "weights")
    if not (df := held(fit, "df.residual")):
        raise ValueError("the fit has no residual degrees of freedom, so its spread is unknown")
    with np.errstate(divide="ignore"):
        sds = np.sqrt(deviance(fit) / df / (1 if weights is None else _in_all_rows(fit, weights)))
    noise = np.reshape(np.asarray(rnorm(count * means.size, 0, sds)), (count, means.size))
    return _frame(fit, [new_vector(means + row) for row in noise])


def _binomial(fit: RList, count: int) -> list[Any]:
    """In the form that the response had: a factor, successes and failures, or shares."""
    response, trials = held(fit, "model")[0], numbers_of(fit, "prior.weights")
    has_two = response.ndim == 2 and response.shape[1] == 2
    if (trials != np.rint(trials)).any():
        raise ValueError("cannot simulate from non-integer prior.weights")
    if isinstance(response, Factor) or has_two:
        trials = np.asarray(response, float).sum(1) if has_two else np.ones_like(trials)
    draws = _draws(fit, count, rbinom, trials, numbers_of(fit, "fitted.values"))
    trials = _in_all_rows(fit, trials)
    if isinstance(response, Factor):
        return [Factor(np.nan_to_num(row, nan=-1), response.levels) for row in draws]
    if has_two:
        rows, names = names_of(for_all_rows(fit, numbers_of(fit, "y"))), dimnames_of(response)[1]
        return [labelled_matrix(np.column_stack([row, trials - row]), rows, names) for row in draws]
    with np.errstate(invalid="ignore"):
        return [new_vector(row / trials) for row in draws]


def _gamma_shape(fit: RList, weights: Floats) -> float:
    """By maximum likelihood. log(a) - digamma(a) lies between 1/(2a) and 1/a, which brackets the root."""
    from scipy.optimize import brentq

    def score(shape: float) -> Any:
        return weights @ (np.log(shape * weights) - np.asarray(digamma(shape * weights))) - fit.deviance / 2

    if not fit.deviance > 1e-10 * weights.sum():
        raise ValueError("the fit passes through every point, so its shape is unknown")
    lowest = weights.size / fit.deviance
    return float(brentq(score, lowest / 2, 2 * lowest, xtol=1e-14 * lowest))


@method("simulate", "glm")
def _by_family(fit: RList, count: int) -> DataFrame:
    name, weights = fit.family.family, numbers_of(fit, "prior.weights")
    if name == "gaussian":
        return _normal(fit, count)
    if name == "poisson":
        return simulated_counts(fit, count, rpois)
    if name == "binomial":
        return _frame(fit, _binomial(fit, count))
    if name != "Gamma":
        raise ValueError(f"simulate() takes the gaussian, binomial, poisson and Gamma families, not {name!r}")
    if (weights != 1).any():
        message("using weights as shape parameters")
    shapes = _gamma_shape(fit, weights[weights > 0]) * weights
    draws = _draws(fit, count, rgamma, shapes, shapes / numbers_of(fit, "fitted.values"))
    return _frame(fit, [new_vector(row) for row in draws])

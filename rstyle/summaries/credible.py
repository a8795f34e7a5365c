"""Highest-density intervals, as in the R packages coda and HDInterval."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.session.packages import functions_of
from rstyle.summaries.samples import as_sample, complete_sample
from rstyle.values.atoms import as_array
from rstyle.values.attributes import dimnames_of, names_of, set_attributes
from rstyle.values.coerce import NA, Floats, Numbers, as_fraction, as_number, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.generics import find_method, inherits
from rstyle.values.keywords import unknown_keyword
from rstyle.values.quiet import quietly
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector

_ENDS = ["lower", "upper"]


def _noted(interval: Vector, **attributes: float) -> Vector:
    return set_attributes(interval, attributes)


def _shortest(values: Floats, steps: int) -> Floats:
    """The ends of the first shortest interval from one sorted value to the one `steps` further on."""
    ordered = np.sort(values)
    widths = quietly(np.subtract, ordered[steps:], ordered[: ordered.size - steps])
    widths[np.isnan(widths)] = np.inf
    start = widths.argmin()
    return ordered[[start, start + steps]]


@pure
def as_mcmc(x: Numbers) -> Any:
    """The draws as a chain of coda's, which `rstyle.packages.coda` has functions for.

    >>> class_(as_mcmc([0.2, 0.4]))
    'mcmc'
    """
    functions_of("coda")  # which brings the methods for chains
    return find_method("as.mcmc")(x)


@pure
def HPDinterval(obj: Any, prob: float = 0.95) -> Any:
    """The shortest interval that holds the share `prob` of the draws: a row for each column of `obj`.

    `Probability` is the nearest share that the number of draws allows. Parallel chains get a result each.

    >>> HPDinterval(qexp(ppoints(100)), 0.9)
               lower    upper
    var1 0.005012542 2.353878
    attr(,"Probability")
    [1] 0.9
    """
    if inherits(obj, "mcmc.list"):
        return RList([HPDinterval(chain, prob) for chain in obj], names_of(obj))
    draws, prob = as_numbers(obj, "obj"), as_fraction(prob, "prob")
    if draws.ndim not in (1, 2) or len(draws) < 2:
        raise ValueError("'obj' must be a vector or matrix of at least 2 draws")
    columns = np.atleast_2d(draws.T)
    steps = max(1, min(len(draws) - 1, round(len(draws) * prob)))
    ends = np.reshape([_shortest(complete_sample(column, name="obj"), steps) for column in columns], (-1, 2))
    names = draws.ndim == 2 and dimnames_of(as_array(obj))[1]
    rows = names or [f"var{j + 1}" for j in range(len(columns))]
    return _noted(Vector(ends, dimnames=(rows, _ENDS)), Probability=steps / len(draws))


def _of_draws(draws: Floats, mass: float) -> Floats:
    values = as_sample(draws, na_rm=True)
    return _shortest(values, int(values.size * mass)) if values.size else np.full(2, NA)


def _of_quantile_function(quantile: Callable[[Any], Any], mass: float, tol: float) -> list[float]:
    from rstyle.solvers.optimize import optimize

    below = optimize(lambda p: quantile(p + mass) - quantile(p), (0, 1 - mass), tol=tol).minimum
    return [as_number(quantile(p), "object") for p in (below, below + mass)]


def _of_density(estimate: RList, mass: float) -> Vector:
    """From the first to the last point that is above the height which encloses the mass."""
    heights = np.sort(estimate.y)[::-1]
    height = heights[np.searchsorted(heights.cumsum(), heights.sum() * mass)]
    inside = np.flatnonzero(estimate.y >= height)
    if inside[-1] - inside[0] >= inside.size:
        warn("the region of highest density is not one interval, so its outer ends are given")
    return _noted(Vector(estimate.x[inside[[0, -1]]], _ENDS), credMass=mass, height=height)


@pure
def hdi(object: Any, credMass: float = 0.95, tol: float = 1e-8, **parameters: Any) -> Vector:
    """The shortest interval with probability `credMass`.

    `object` is a vector of draws, a matrix with a column for each variable, the result of `density`, or a
    quantile function. That is given the further `parameters`, and its interval is sought to within `tol`.

    >>> print_(hdi(qbeta, shape1=3, shape2=9)["upper"], digits=4)
    [1] 0.4837
    """
    mass = as_fraction(credMass, "credMass")
    if callable(object):
        ends = _of_quantile_function(lambda p: object(p, **parameters), mass, tol)
        return _noted(Vector(ends, _ENDS), credMass=mass)
    for keyword in parameters:
        raise unknown_keyword("hdi", keyword, ["object", "credMass", "tol"])
    if inherits(object, "density"):
        return _of_density(object, mass)
    draws = as_numbers(object, "object")
    if draws.ndim != 2:
        return _noted(Vector(_of_draws(draws, mass), _ENDS), credMass=mass)
    columns = np.reshape([_of_draws(column, mass) for column in draws.T], (-1, 2)).T
    return _noted(Vector(columns, dimnames=(_ENDS, dimnames_of(as_array(object))[1])), credMass=mass)

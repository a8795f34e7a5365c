"""Link functions, which take a mean to the linear predictor. As in R, none lets a mean reach its limit."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rstyle.distributions.cauchy import dcauchy, pcauchy, qcauchy
from rstyle.distributions.norm import dnorm, pnorm, qnorm
from rstyle.models.fits import new_list
from rstyle.values.atoms import is_scalar
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Floats, as_number, as_numbers
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import new_vector

EPSILON = sys.float_info.epsilon


class OnArrays:
    """A function of plain arrays, which a user can call on R's values too."""

    def __init__(self, plain: Callable[..., Any]) -> None:
        self.plain = plain

    def __call__(self, *values: Any) -> Any:
        with np.errstate(all="ignore"):
            result = np.array(self.plain(*(np.atleast_1d(as_numbers(value, "x")) for value in values)))
        if not result.ndim or all(map(is_scalar, values)):
            return result.ravel()[0]
        return new_vector(
            result, None, attributes_of(values[0]) if np.shape(values[0]) == result.shape else {}
        )

    def __repr__(self) -> str:
        return "<function>"


def on_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    """A part of a family, rstyle's or a user's, as a function of plain arrays."""
    if isinstance(function, OnArrays):
        return function.plain
    return lambda *values: np.asarray(function(*(new_vector(np.array(x, ndmin=1)) for x in values)))


def _logit(mu: Floats) -> Any:
    return np.log(mu / (1 - mu))


def _odds(eta: Floats) -> Any:
    odds = np.exp(eta)
    if not np.count_nonzero(abs(eta) > 30):
        return odds
    return np.where(eta < -30, EPSILON, np.where(eta > 30, 1 / EPSILON, odds))


def _logistic(eta: Floats) -> Any:
    odds = _odds(eta)
    return odds / (1 + odds)


def _logistic_slope(eta: Floats) -> Any:
    odds = _odds(eta)
    return np.maximum(odds / np.square(1 + odds), EPSILON)


def _probability(function: Callable[[Floats], Any], eta: Floats) -> Any:
    return np.clip(np.asarray(function(eta)), EPSILON, 1 - EPSILON)


def _positive(function: Callable[[Floats], Any], eta: Floats) -> Any:
    return np.maximum(np.asarray(function(eta)), EPSILON)


def _plainly(function: Callable[[Floats], Any], mu: Floats) -> Any:
    return np.asarray(function(mu))


def _cloglog(mu: Floats) -> Any:
    return np.log(-np.log1p(-mu))


def _gumbel(eta: Floats) -> Any:
    return -np.expm1(-np.exp(eta))


def _gumbel_slope(eta: Floats) -> Any:
    rate = np.exp(np.minimum(eta, 700))
    return rate * np.exp(-rate)


def scaled_power(power: float, scale: float, x: Floats) -> Any:
    return scale * x**power


def always(_: Floats) -> bool:
    return True


def all_positive(x: Floats) -> bool:
    return bool(x.min() > 0 and x.max() < np.inf)


def _none_zero(eta: Floats) -> bool:
    return bool(np.isfinite(eta).all() and eta.all())


def _by_distribution(q: Any, p: Any, d: Any) -> tuple[Any, ...]:
    return partial(_plainly, q), partial(_probability, p), partial(_positive, d), always


def _by_power(power: float, is_valid: Callable[[Floats], bool]) -> tuple[Any, ...]:
    inverse = 1 / power
    functions = (power, 1), (inverse, 1), (inverse - 1, inverse)
    return *(partial(scaled_power, *each) for each in functions), is_valid


_LINKS = {
    "logit": (_logit, _logistic, _logistic_slope, always),
    "probit": _by_distribution(qnorm, pnorm, dnorm),
    "cauchit": _by_distribution(qcauchy, pcauchy, dcauchy),
    "cloglog": _by_distribution(_cloglog, _gumbel, _gumbel_slope),
    "log": (np.log, partial(_positive, np.exp), partial(_positive, np.exp), always),
    "identity": _by_power(1, always),
    "sqrt": _by_power(0.5, all_positive),
    "inverse": _by_power(-1, _none_zero),
    "1/mu^2": _by_power(-2, all_positive),
}
"""The link, its inverse, the inverse's slope, and whether linear predictors are valid."""
LINK_FIELDS = ("linkfun", "linkinv", "mu.eta", "valideta", "name")
LINK_NAMES = tuple(_LINKS)


def _link(name: str, functions: tuple[Any, ...]) -> RList:
    return new_list(dict(zip(LINK_FIELDS, [*map(OnArrays, functions), name], strict=True)), "link-glm")


@pure
def make_link(link: Any) -> RList:
    """A link by its name, as a list of `linkfun`, its inverse `linkinv`, and that one's slope `mu_eta`.

    >>> print_(make_link("logit").linkinv(0))
    [1] 0.5
    """
    if inherits(link, "link-glm"):
        return link  # type: ignore[no-any-return]
    name = getattr(link, "__name__", link)  # R's `Gamma(log)` names the link by the function
    if not isinstance(name, str) or name not in _LINKS:
        raise ValueError(f"link {name!r} not recognised; the links are {', '.join(_LINKS)}")
    return _link(name, _LINKS[name])


@pure
def power(lambda_: float = 1) -> RList:
    """The link that raises the mean to a power. Up to 0, that is the logarithm.

    >>> quasi(power(0.5), "mu").link
    'mu^0.5'
    """
    if (exponent := as_number(lambda_, "lambda_")) <= 0 or exponent == 1:
        return make_link("log" if exponent <= 0 else "identity")
    link, inverse, slope, is_valid = _by_power(exponent, all_positive)
    return _link(
        f"mu^{round(exponent, 3):g}", (link, partial(_positive, inverse), partial(_positive, slope), is_valid)
    )

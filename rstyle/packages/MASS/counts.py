"""Negative binomial regression (Lawless 1987): counts of mean mu and variance mu + mu^2 / theta."""

import copy
import math
import sys
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rstyle.distributions.gamma import rgamma
from rstyle.distributions.gamma_functions import digamma, lgamma, trigamma
from rstyle.distributions.pois import rpois
from rstyle.frames.construction import data_frame
from rstyle.language.lookup import as_table
from rstyle.language.writing import source_text
from rstyle.models.calls import FitCall, WrittenCall
from rstyle.models.comparison import changes, chi_squared_p, comparable
from rstyle.models.fits import Problem, held, numbers_of, pose, terms_of
from rstyle.models.generalised.families import new_family, poisson, y_log_ratio
from rstyle.models.generalised.fit import as_control, fit_generalised
from rstyle.models.generalised.links import all_positive
from rstyle.models.generalised.scoring import Control, observed_in, score
from rstyle.models.generics import ask
from rstyle.models.likelihood import log_likelihood
from rstyle.models.linear.fit import observations
from rstyle.models.simulation import simulated_counts
from rstyle.packages.MASS.tables import headed_table
from rstyle.printing.layouts import console_text
from rstyle.rng.sampler import draw_count
from rstyle.values.attributes import classed
from rstyle.values.coerce import Floats, Numbers, as_choice, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.quoted import Symbol
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

_LINKS = ("log", "sqrt", "identity")
_LAST_STEP = sys.float_info.epsilon**0.25


def _variance(theta: float, mu: Floats) -> Any:
    return mu + np.square(mu) / theta


def _deviances(theta: float, y: Floats, mu: Floats, weights: Floats) -> Any:
    return 2 * weights * (y_log_ratio(y, mu) - (y + theta) * np.log1p((y - mu) / (mu + theta)))


def _misfit(theta: float, y: Floats, trials: Any, mu: Floats, weights: Floats, deviance: Any) -> Any:
    """Minus twice the log-likelihood."""
    choices = np.asarray(lgamma(theta + y) - lgamma(theta) - lgamma(y + 1))
    return -2 * weights @ (choices + y * np.log(mu / (mu + theta)) - theta * np.log1p(mu / theta))


def _family(theta: float, link: str) -> RList:
    variance = partial(_variance, theta), partial(_deviances, theta), all_positive
    name = f"Negative Binomial({format_number(round(theta, 4))})"
    return new_family(name, link, variance, partial(_misfit, theta), 1)


class _Theta(NamedTuple):
    estimate: float
    error: float
    converged: bool


def _best_theta(y: Floats, mu: Floats, weights: Floats, limit: int) -> _Theta:
    """For these means, by Newton's method from an estimate by moments."""
    if not (spread := weights @ np.square(y / mu - 1)) > 1e-12:
        raise ValueError("the model fits every count exactly, so theta is infinite; use glm() and poisson")
    theta, information, step = weights.sum() / spread, math.nan, math.inf
    counts, places = np.unique(y, return_inverse=True)  # so that the gamma functions are called less
    shares = np.bincount(places, weights)
    for _ in range(limit - 1):
        total = mu + theta
        slope = shares @ np.asarray(digamma(theta + counts) - digamma(theta))
        slope += weights @ ((mu - y) / total - np.log1p(mu / theta))
        information = shares @ np.asarray(trigamma(theta) - trigamma(theta + counts))
        information -= weights @ ((np.square(mu) + theta * y) / (theta * np.square(total)))
        step = slope / information if information > 0 else math.copysign(theta / 2, slope)
        step = step if theta + step > 0 else -theta / 2
        theta += step
        if abs(step) <= _LAST_STEP * min(1, 100 * theta):
            return _Theta(float(theta), information**-0.5, True)
    return _Theta(float(theta), information**-0.5 if information > 0 else math.nan, False)


def fit_counts(problem: Problem, link: str, control: Control, theta: float | None = None) -> RList:
    """Fit the coefficients for a theta, and theta for the means, by turns until neither moves."""
    observed = observed_in(problem, poisson(link))
    y, weights = observed.y, observed.weights
    if not weights @ y > 0:
        raise ValueError("the counts are all zero, so theta cannot be estimated")
    first = observed if theta is None else observed_in(problem, _family(theta, link))
    start = score(problem.design, first, problem.offset, control)
    eta, mu, found = start.eta, start.mu, _best_theta(y, start.mu, weights, control.maxit)
    misfit, trouble = _misfit(found.estimate, y, None, mu, weights, None), "alternation limit reached"
    frame = copy.copy(problem.frame)
    for _ in range(control.maxit):
        frame["(etastart)"], theta, before = new_vector(eta), found.estimate, misfit
        fit = fit_generalised(problem._replace(frame=frame), _family(theta, link), control, "")
        found = _best_theta(y, mu, weights, control.maxit)
        eta, mu = numbers_of(fit, "linear.predictors"), numbers_of(fit, "fitted.values")
        misfit = _misfit(found.estimate, y, None, mu, weights, None)
        is_steady = abs(misfit - before) < control.epsilon * math.sqrt(y.size)
        if is_steady and abs(found.estimate - theta) < control.epsilon * max(1, theta / 100):
            trouble = ""
            break
    fit["model"], fit["aic"], fit["twologlik"] = problem.frame, misfit + 2 * fit.rank + 2, -misfit
    fit["theta"], fit["SE.theta"] = np.float64(found.estimate), np.float64(found.error)
    if trouble := trouble if found.converged else "iteration limit reached":
        fit["th.warn"] = trouble
        warn(f"{trouble} for theta, at {theta:.4g}; if it is large, the counts may be Poisson")
    return classed(fit, "negbin", "glm", "lm")


@traits(
    effects=True,
    in_data="weights subset",
    words={"link": _LINKS},
    shows=dict.fromkeys(["formula", "data", "na_action", "control", "contrasts"], ""),
)
def glm_nb(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    *,
    control: Any = None,
    contrasts: Any = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    init_theta: float | None = None,
    link: str = "log",
) -> RList:
    """A `glm` for counts that vary more than Poisson's, with their `theta` estimated.

    The search may start at `init_theta`. The `link` is "log", "sqrt" or "identity".

    >>> from rstyle.packages.MASS import quine
    >>> print_(glm_nb("Days ~ Sex + Age", quine).theta)
    [1] 1.147356
    """
    direct = {"epsilon": epsilon, "maxit": maxit}
    call = WrittenCall(
        "glm_nb", formula=formula, data=data, weights=weights, subset=subset, na_action=na_action,
        control=control, contrasts=contrasts, **direct, init_theta=init_theta, link=link,
    )  # fmt: skip
    settings = as_control(as_table(control, "control") | {k: v for k, v in direct.items() if v is not None})
    if init_theta is not None and not 0 < (init_theta := as_number(init_theta, "init_theta")) < math.inf:
        raise ValueError("'init_theta' must be positive and finite")
    problem = pose(formula, data, subset, weights, None, na_action, contrasts)
    fit = fit_counts(problem, as_choice(link, "link", _LINKS), settings, init_theta)
    fit["call"] = _with_theta(call.value(), fit)
    return fit


def _with_theta(call: FitCall, fit: RList) -> FitCall:
    """As in R, the call records the fit's theta, so that `update` starts there."""
    found = {"init_theta": float(f"{fit.theta:.10g}")}
    return FitCall(
        call.python_name, call.code | found | {"link": Symbol(fit.family.link)}, call.values | found
    )


@traits("draws", of="integer", effects=True)
def rnegbin(n: Any, mu: Numbers | None = None, theta: Numbers | None = None) -> Any:
    """Negative binomial counts, as Poisson counts of gamma means. If `n` is a vector, it can serve as `mu`.

    >>> set_seed(1); print_(rnegbin(4, 10, 2))
    [1]  1 14 16 10
    """
    if theta is None:
        raise TypeError("'theta' must be specified")
    count, shapes = draw_count(n), as_vector(theta, "theta")
    means = np.resize(as_vector(n if mu is None else mu, "mu"), count)
    return rpois(count, means * np.asarray(rgamma(count, shapes)) / np.resize(shapes, count))


def _as_glm(fit: RList) -> RList:
    """The fit as `glm` would print it."""
    plain = classed(copy.copy(fit), "glm", "lm")
    plain["call"] = _with_theta(fit.call, fit)  # after `update`, it holds the theta of the fit before
    return plain


def with_known_theta(fit: RList) -> RList:
    """The fit as a plain `glm`, whose AIC does not charge for theta."""
    plain = classed(copy.copy(fit), "glm", "lm")
    plain["aic"] = fit.aic - 2
    return plain


@method("print", "negbin")
def _fit_text(fit: RList, digits: int | None = None, **_: Any) -> str:
    return console_text(_as_glm(fit), digits)


@method("summary", "negbin")
def _summary(fit: RList, **options: Any) -> RList:
    summary = ask("summary", _as_glm(fit), **options)
    for name in "theta", "SE.theta", "twologlik", "th.warn":
        summary[name] = held(fit, name)
    return classed(summary, "summary.negbin", "summary.glm")  # type: ignore[no-any-return]


@method("print", "summary.negbin")
def _summary_text(summary: RList, digits: int | None = None, **options: Any) -> str:
    error, trouble = summary["SE.theta"], held(summary, "th.warn")
    decimals = max(2 - math.floor(math.log10(error)), 0) if 0 < error < math.inf else 0
    lines = [console_text(classed(copy.copy(summary), "summary.glm"), digits, **options), ""]
    lines += [f"{'Theta':>19}:  {summary.theta:.{decimals}f} ", f"{'Std. Err.':>19}:  {error:.{decimals}f} "]
    lines += [f"Warning while fitting theta: {trouble} "] if trouble else []
    return "\n".join([*lines, f"\n 2 x log-likelihood:  {summary.twologlik:.{max(3, decimals)}f} "])


@method("logLik", "negbin")
def _log_likelihood(fit: RList) -> Any:
    return log_likelihood(fit.twologlik / 2, fit.rank + 1, observations(fit))


@method("extractAIC", "negbin")
def _criterion(fit: RList, scale: float, k: float) -> Any:
    return ask("extractAIC", with_known_theta(fit), scale, k)


@method("simulate", "negbin")
def _simulate(fit: RList, count: int) -> DataFrame:
    return simulated_counts(fit, count, partial(rnegbin, theta=fit.theta))


@method("anova", "negbin")
def _anova(fit: RList, *others: RList, test: str = "Chisq") -> Any:
    if not others:
        warn("tests made without re-estimating 'theta'")
        return ask("anova", with_known_theta(fit), test=test)
    as_choice(test, "test", ("Chisq", "LRT"))
    if not all(inherits(each, "negbin") for each in others):
        raise TypeError("anova() compares fits of one kind; all must be made by glm_nb()")
    fits = sorted(comparable([fit, *others], "glm"), key=lambda each: -each.df_residual)
    thetas, dfs, twice = np.array([(each.theta, each.df_residual, each.twologlik) for each in fits]).T
    columns = {
        "Model": strings_from([source_text(terms_of(each).right) for each in fits]),
        "theta": thetas,
        "Resid. df": dfs,
        "   2 x log-lik.": twice,
        "Test": strings_from(["", *(f"{at} vs {at + 1}" for at in range(1, len(fits)))]),
        "   df": changes(dfs),
        "LR stat.": changes(-twice),
        "Pr(Chi)": chi_squared_p(changes(-twice), changes(dfs)),
    }
    heading = "Likelihood ratio tests of Negative Binomial Models\n\nResponse: "
    return headed_table(data_frame(**columns, check_names=False), heading + terms_of(fit).expansion.names[0])

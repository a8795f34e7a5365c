"""Fitting a distribution to a sample by maximum likelihood."""

import contextlib
import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle import distributions as d
from rstyle.language.calls import formals
from rstyle.language.spelling import python_keyword
from rstyle.printing.layouts import default_text
from rstyle.solvers.optim import optim
from rstyle.values.attributes import classed, names_of
from rstyle.values.coerce import Floats, Numbers, as_choice, as_number, as_vector
from rstyle.values.conditions import RWarning
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

Objective = Callable[[Any], float]
Fit = tuple[Floats, Floats]
"""The estimates and their covariance matrix."""


def _shifted_t(x: Floats, m: float, s: float, df: float, log: bool) -> Any:
    return d.dt((x - m) / s, df, log=True) - np.log(s)


_DENSITIES: dict[str, Callable[..., Any]] = {
    "beta": d.dbeta, "cauchy": d.dcauchy, "chi-squared": d.dchisq, "exponential": d.dexp, "f": d.df,
    "gamma": d.dgamma, "geometric": d.dgeom, "log-normal": d.dlnorm, "lognormal": d.dlnorm,
    "logistic": d.dlogis, "negative binomial": d.dnbinom, "normal": d.dnorm, "poisson": d.dpois,
    "t": _shifted_t, "weibull": d.dweibull,
}  # fmt: skip


def _exact_fit(family: str, x: Floats) -> dict[str, tuple[float, float]] | None:
    """Each estimate with its variance from one observation, where a formula gives them."""
    mean = x.mean()
    match family:
        case "normal":
            return {"mean": (mean, x.var()), "sd": (x.std(), x.var() / 2)}
        case "lognormal" | "log-normal":
            logs = np.log(x)
            return {"meanlog": (logs.mean(), logs.var()), "sdlog": (logs.std(), logs.var() / 2)}
        case "exponential":
            return {"rate": (1 / mean, 1 / mean**2)}
        case "poisson":
            return {"lambda": (mean, mean)}
        case "geometric":
            return {"prob": (1 / (1 + mean), mean / (1 + mean) ** 3)}
    return None


def _first_guess(family: str, x: Floats, fixed: dict[str, Any]) -> dict[str, float]:
    """From moments or quartiles. The optimiser's path, and so the last digits, depend on these."""
    mean, variance = x.mean(), x.var(ddof=1)
    match family:
        case "gamma":
            return {"shape": mean**2 / variance} | ({} if "scale" in fixed else {"rate": mean / variance})
        case "weibull":
            shape = 1.2 / np.log(x).std(ddof=1)
            return {"shape": shape, "scale": np.exp(np.log(x).mean() + 0.572 / shape)}
        case "negative binomial":
            return {"size": mean**2 / (variance - mean) if variance > mean else 100.0, "mu": mean}
        case "cauchy" | "logistic" | "t":
            low, median, high = np.quantile(x, [0.25, 0.5, 0.75])
            names = ("m", "s", "df") if family == "t" else ("location", "scale")
            return dict(zip(names, (median, (high - low) / 2, 10.0), strict=False))
    raise ValueError("'start' must be a named list of the parameters' first values")


def _optimised(loss: Objective, start: Floats, options: dict[str, Any]) -> Fit | None:
    with contextlib.suppress(np.linalg.LinAlgError, ValueError):
        found = optim(start, loss, hessian=True, **options)
        covariance = np.linalg.inv(np.asarray(found.hessian))
        if not found.convergence and (covariance.diagonal() > 0).all():
            return np.asarray(found.par, float).ravel(), covariance
    return None


def _natural_steps(loss: Objective, point: Floats) -> Floats:
    """For each parameter, about the step that changes the log-likelihood's slope by one unit in it."""
    steps, here = np.where(point == 0, 1, np.abs(point)) / 2, loss(point)
    for axis, unit in enumerate(np.eye(point.size)):
        for _ in range(30):
            bend = loss(point + steps * unit) + loss(point - steps * unit) - 2 * here
            if abs(bend) < 2:
                break
            steps[axis] /= math.sqrt(abs(bend)) if math.isfinite(bend) else 4
    return steps


def _rescaled(loss: Objective, origin: Floats, steps: Floats) -> Fit | None:
    """The fit in units of these steps. `parscale` would not do, since the Hessian's differences ignore it."""
    options = {"method": "BFGS", "control": {"reltol": 1e-12, "maxit": 500}}
    fit = _optimised(lambda units: loss(origin + steps * np.asarray(units)), np.zeros(origin.size), options)
    return fit and (origin + steps * fit[0], fit[1] * np.outer(steps, steps))


def _checked(loss: Objective, start: Floats, fit: Fit | None) -> Fit | None:
    """R's fit, unless one on the parameters' own scales shows it to be more than 1% out."""
    better, point = None, fit[0] if fit else start
    for _ in range(1 if fit else 2):  # far from the maximum, the scales are not yet the right ones
        better = _rescaled(loss, point, _natural_steps(loss, point))
        point = better[0] if better else point
    if not better or not fit:
        return better or fit
    errors, better_errors = (np.sqrt(each[1].diagonal()) for each in (fit, better))
    is_out = np.abs(fit[0] - point) > 0.01 * np.maximum(np.abs(point), better_errors)
    is_out |= np.abs(errors - better_errors) > 0.01 * better_errors
    # A parameter that runs off, like the `df` of a t for normal data, has no true value.
    runs_off = (np.abs(point) > 2 * np.abs(fit[0])) & (better_errors > 2 * np.abs(point))
    return better if is_out.any() and not runs_off.any() else fit


def _searched(loss: Objective, start: Floats, options: dict[str, Any]) -> Fit:
    if not math.isfinite(loss(start)):
        raise ValueError("the likelihood is zero at 'start': are all of 'x' in the distribution's range?")
    is_bounded = "lower" in options or "upper" in options
    options.setdefault("method", "L-BFGS-B" if is_bounded else "BFGS" if start.size > 1 else "Nelder-Mead")
    optim(start, lambda _: 0.0, **options)  # so that a wrong option is not taken for a failed search
    fit = _optimised(loss, start, options)
    if not (fit := fit if is_bounded else _checked(loss, start, fit)):
        raise ValueError("optimization failed: try another 'start', or give 'lower' and 'upper'")
    return fit


def _result(names: list[str], fit: Fit, n: int, loglik: float) -> RList:
    estimate, covariance = fit
    errors, labelled = np.sqrt(covariance.diagonal()), Vector(covariance, dimnames=(names, names))
    fields = [Vector(estimate, names), Vector(errors, names), labelled, n, np.float64(loglik)]
    return classed(RList(fields, ["estimate", "sd", "vcov", "n", "loglik"]), "fitdistr")


@traits(effects=True)
def fitdistr(
    x: Numbers,
    densfun: Any,
    start: Any = None,
    *,
    lower: Numbers | None = None,
    upper: Numbers | None = None,
    method: str | None = None,
    control: Any = None,
    **kwargs: Any,
) -> RList:
    """The maximum-likelihood `estimate`, with its standard errors `sd`, `vcov` and `loglik`.

    `densfun` is a density function, or "beta", "cauchy", "chi-squared", "exponential", "f", "gamma",
    "geometric", "lognormal", "logistic", "negative binomial", "normal", "Poisson", "t" or "weibull". `start`
    is a named list of first values, which a function, "beta", "chi-squared" and "f" need. Other keywords hold
    a parameter fixed, but `lower`, `upper`, `method` and `control` go to `optim`.

    >>> fitdistr(c(2, 0, 3, 1, 4), "Poisson")
        lambda
      2.0000000
     (0.6324555)
    """
    values = as_vector(x, "x")
    if not values.size or not np.isfinite(values).all():
        raise ValueError("'x' must be one or more finite numbers")
    family = "" if callable(densfun) else as_choice(str(densfun).lower(), "densfun", list(_DENSITIES))
    given = {"lower": lower, "upper": upper, "method": method, "control": control}
    density, options = _DENSITIES.get(family, densfun), {k: v for k, v in given.items() if v is not None}
    takes_log, sample = "log" in formals(density), values if family else Vector(values)

    def loss_at(names: list[str], point: Any) -> float:
        given = dict(zip(map(python_keyword, names), np.asarray(point), strict=True)) | kwargs
        logs = density(sample, **given, log=True) if takes_log else np.log(density(sample, **given))
        return -float(np.asarray(logs).sum())

    # A search strays outside the parameters' range, which is nothing to warn of.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RWarning):
        if exact := _exact_fit(family, values):
            if start is not None or kwargs or options:
                raise ValueError(f"the {family} fit has a formula, and takes no 'start' or other arguments")
            estimate, variances = np.array(list(exact.values())).T
            if not (loglik := -loss_at(list(exact), estimate)) > -math.inf:
                raise ValueError(f"'x' has values that a {family} distribution cannot give")
            return _result(list(exact), (estimate, np.diag(variances / values.size)), values.size, loglik)
        if start is None:
            first = {
                name: at for name, at in _first_guess(family, values, kwargs).items() if name not in kwargs
            }
            if family == "gamma" and first.keys() == {"shape", "rate"}:
                options.setdefault("control", {"parscale": [1, first["rate"]]})
        else:
            pairs = (
                start.items() if isinstance(start, dict) else zip(names_of(start) or [], start, strict=False)
            )
            first = {name: as_number(value, "start") for name, value in pairs}
        if not (names := list(first)):
            raise ValueError("'start' must be a named list, with a parameter to estimate")
        fit = _searched(lambda point: loss_at(names, point), np.array(list(first.values())), options)
        return _result(names, fit, values.size, -loss_at(names, fit[0]))


@method("print", "fitdistr")
def _fit_text(x: RList, digits: int | None = None, **_: Any) -> str:
    count, texts = len(x.estimate), format_numbers(np.concatenate([x.estimate, x.sd]), digits)
    texts = [text.rjust(max(map(len, texts))) for text in texts]
    cells = [[f" {text} " for text in texts[:count]], [f"({text})" for text in texts[count:]]]
    centred = [
        " " * (2 + (len(texts[0]) - len(name)) // 2) + f"{name} " for name in names_of(x.estimate) or []
    ]
    return default_text(Vector(np.array(cells), dimnames=(["", ""], centred)), quote=False)


@method("coef", "fitdistr")
def _estimates(x: RList) -> Any:
    return x.estimate


@method("vcov", "fitdistr")
def _covariance(x: RList) -> Any:
    return x.vcov


@method("logLik", "fitdistr")
def _log_likelihood(x: RList) -> Any:
    from rstyle.models.likelihood import log_likelihood

    return log_likelihood(x.loglik, len(x.estimate), x.n)


@method("confint", "fitdistr")
def _limits(x: RList, parm: Any = None, level: float = 0.95) -> Any:
    from rstyle.models.intervals import confint_default

    return confint_default(x, parm, level)

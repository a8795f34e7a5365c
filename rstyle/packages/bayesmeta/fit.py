"""`bayesmeta`, the functions that its result holds, and its print-out."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.models.tables import labelled_matrix
from rstyle.packages.bayesmeta.margins import Margin
from rstyle.packages.bayesmeta.model import Model
from rstyle.packages.bayesmeta.priors import prior_density
from rstyle.packages.metafor.effects import effects_of
from rstyle.packages.metafor.fit import simplified
from rstyle.printing.layouts import console_text
from rstyle.printing.words import words_of
from rstyle.values.attributes import attributes_of, classed, names_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_choice, as_flag, as_number, as_vector
from rstyle.values.generics import PARTLY_BUILT, inherits, method
from rstyle.values.rlist import RList
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

_STATISTICS = ["mode", "median", "mean", "sd", "95% lower", "95% upper"]
_INTERVALS = ("shortest", "central")
PARTLY_BUILT.add("bayesmeta")


def _each(function: Callable[[float], float], values: Floats) -> Any:
    return simplified(np.array([x if math.isnan(x) else function(x) for x in values.tolist()], float))


class Posterior:
    """The functions in a fit. Each is asked about one of tau, mu and theta.

    Theta is mu, unless `predict` asks for a new study's effect or `individual` names or numbers a study.
    """

    def __init__(self, model: Model, labels: list[str], interval_type: str) -> None:
        self.model, self.labels, self.interval_type = model, labels, interval_type

    def _margin(self, values: tuple[Any, Any, Any], predict: bool, individual: Any) -> tuple[Margin, Floats]:
        given = [value for value in values if value is not None]
        if len(given) != 1:
            raise TypeError("give values for exactly one of tau, mu and theta")
        x, predict = as_vector(given[0], "tau, mu or theta"), as_flag(predict, "predict")
        is_individual = not (isinstance(individual, bool | np.bool_) and not individual)
        if (values[0] is not None) + predict + is_individual > 1:
            raise ValueError("'predict' and 'individual' go with theta, and not with tau or each other")
        if not is_individual:
            effect = self.model.prediction() if predict else self.model.mu
            return effect if values[0] is None else self.model.tau, x
        choices = self.labels if isinstance(individual, str) else list(range(1, len(self.labels) + 1))
        if individual not in choices:
            raise ValueError(f"'individual' must be a study's label, or its number from 1 to {len(choices)}")
        return self.model.study(choices.index(individual)), x

    def dposterior(
        self,
        tau: Any = None,
        mu: Any = None,
        theta: Any = None,
        log: bool = False,
        predict: bool = False,
        individual: Any = False,
    ) -> Any:
        """The density of one parameter, or the joint density of tau and mu."""
        if tau is not None and mu is not None and theta is None and not (predict or individual):
            values = self.model.joint_density(
                *np.broadcast_arrays(as_vector(tau, "tau"), as_vector(mu, "mu"))
            )
        else:
            margin, x = self._margin((tau, mu, theta), predict, individual)
            values = margin.density(x)
        with np.errstate(divide="ignore"):
            return simplified(np.log(values) if as_flag(log, "log") else values)

    def pposterior(
        self,
        tau: Any = None,
        mu: Any = None,
        theta: Any = None,
        predict: bool = False,
        individual: Any = False,
    ) -> Any:
        """The probability that the parameter is at most this."""
        margin, x = self._margin((tau, mu, theta), predict, individual)
        return _each(margin.cdf, x)

    def qposterior(
        self,
        tau_p: Any = None,
        mu_p: Any = None,
        theta_p: Any = None,
        predict: bool = False,
        individual: Any = False,
    ) -> Any:
        """The parameter's quantiles."""
        margin, p = self._margin((tau_p, mu_p, theta_p), predict, individual)
        if ((p < 0) | (p > 1)).any():
            raise ValueError("probabilities must be between 0 and 1")
        return _each(margin.quantile, p)

    def post_interval(
        self,
        tau_level: Any = None,
        mu_level: Any = None,
        theta_level: Any = None,
        method: str | None = None,
        predict: bool = False,
        individual: Any = False,
    ) -> Any:
        """The "shortest" or "central" credible interval."""
        margin, level = self._margin((tau_level, mu_level, theta_level), predict, individual)
        if len(level) != 1 or not 1e-9 < level[0] < 1 - 1e-9:
            raise ValueError("the level must be one number between 0 and 1")
        kind = as_choice(method or self.interval_type, "method", _INTERVALS)
        ends = new_vector(np.array(margin.interval(level[0], kind)))
        return set_attributes(ends, {"interval.type": strings_from([kind])})


def _studies(y: Any, sigma: Any, labels: Any) -> tuple[Floats, Floats, list[str]]:
    if inherits(y, "escalc"):
        if sigma is not None:
            raise TypeError("'sigma' cannot be given with the result of escalc, which has its own")
        y, variances = effects_of(y)
        sigma = np.sqrt(as_vector(variances, "vi"))
    elif sigma is None:
        raise TypeError("'sigma', the standard errors, is needed unless 'y' comes from escalc")
    if labels is None:
        labels = attributes_of(y).get("slab", names_of(y))
    y, sigma = np.array(as_vector(y, "y")), np.array(as_vector(sigma, "sigma"))
    labels = [str(at + 1) for at in range(len(y))] if labels is None else list(words_of(labels))
    if not len(y) or not len(y) == len(sigma) == len(labels):
        raise ValueError("'y', 'sigma' and 'labels' must be equally long, and not empty")
    if not (np.isfinite(y) & np.isfinite(sigma) & (sigma > 0)).all():
        raise ValueError("'y' must be finite, and 'sigma' finite and positive")
    return y, sigma, labels


def _table(values: Any, rows: list[str], columns: list[str]) -> Any:
    values = np.array(values, float)
    values[np.isnan(values)] = NA
    return labelled_matrix(values, rows, columns)


@traits("object", effects=True)
def bayesmeta(
    y: Any,
    sigma: Any = None,
    labels: Any = None,
    tau_prior: Any = "uniform",
    mu_prior: Any = None,
    mu_prior_mean: float | None = None,
    mu_prior_sd: float | None = None,
    interval_type: str = "shortest",
) -> RList:
    """The posterior of a common mean mu, and of the spread tau of the studies' true effects.

    `y` and `sigma` are estimates and their standard errors, or `y` is from `escalc`. `tau_prior` is
    "uniform", "Jeffreys" or a density. The prior of mu is uniform, or normal with a given mean and sd.
    An effect's sd may be infinite. An infinite mean or sd of tau is NA, as in the package.

    >>> fit = bayesmeta(c(11, 13, 16), c(1, 1, 2), tau_prior="Jeffreys")
    >>> print_(fit.qposterior(tau_p=0.5), digits=4)
    [1] 2.355
    """
    y, sigma, labels = _studies(y, sigma, labels)
    kind = as_choice(interval_type, "interval_type", _INTERVALS)
    normal = np.array([NA, NA] if mu_prior is None else as_vector(mu_prior, "mu_prior"), float)
    if len(normal) != 2:
        raise ValueError("'mu_prior' must be a mean and a standard deviation")
    if names_of(mu_prior) == ["sd", "mean"]:
        normal = normal[::-1].copy()
    for at, (name, value) in enumerate({"mu_prior_mean": mu_prior_mean, "mu_prior_sd": mu_prior_sd}.items()):
        normal[at] = normal[at] if value is None else as_number(value, name)
    is_normal = not np.isnan(normal).all()
    if is_normal and not (np.isfinite(normal).all() and normal[1] > 0):
        raise ValueError("a normal prior for mu needs both a mean and a positive standard deviation")

    model = Model(y, sigma**2, prior_density(tau_prior, sigma**2), *(normal.tolist() if is_normal else ()))
    posterior = Posterior(model, labels, kind)
    margins = {"tau": model.tau, "mu": model.mu, "theta": model.prediction()}
    studies = np.transpose([model.study(at).summary(kind) for at in range(len(y))])
    fields = {
        "y": y,
        "sigma": sigma,
        "labels": strings_from(labels),
        "k": np.int64(len(y)),
        "tau.prior": tau_prior,
        "mu.prior": new_vector(normal, None, {"names": ["mean", "sd"]}),
        "dposterior": posterior.dposterior,
        "pposterior": posterior.pposterior,
        "qposterior": posterior.qposterior,
        "post.interval": posterior.post_interval,
        "summary": _table(np.transpose([x.summary(kind) for x in margins.values()]), _STATISTICS, [*margins]),
        "interval.type": kind,
        "ML": _table(model.likeliest(), ["joint", "marginal"], ["tau", "mu"]),
        "MAP": _table(model.modes(), ["joint", "marginal"], ["tau", "mu"]),
        "theta": _table(np.vstack([y, sigma, studies]), ["y", "sigma", *_STATISTICS], labels),
    }
    return classed(RList(fields.values(), list(fields)), "bayesmeta")


def posterior_of(fit: Any) -> Posterior:
    if not inherits(fit, "bayesmeta"):
        raise TypeError("a result of bayesmeta is needed")
    posterior: Posterior = fit["dposterior"].__self__
    return posterior


@method("summary", "bayesmeta")
def _summary(fit: RList, *_: Any, **__: Any) -> RList:
    return fit


@method("print", "bayesmeta")
def _fit_text(fit: RList, digits: int | None = None) -> str:
    labels, prior, (mean, sd) = posterior_of(fit).labels, fit["tau.prior"], fit["mu.prior"]
    modes = [f"{kind} {way}" for kind in ("ML", "MAP") for way in ("joint", "marginal")]
    estimates = labelled_matrix(np.vstack([fit["ML"], fit["MAP"]]), modes, ["tau", "mu"])
    summary = labelled_matrix(np.asarray(fit["summary"])[:, :2], _STATISTICS, ["tau", "mu"])
    if callable(prior):
        tau_prior = "tau prior:\nthe function that was given"
    else:
        name = "Jeffreys prior" if "Jeffreys".startswith(prior) else "uniform(min=0, max=Inf)"
        tau_prior = f"tau prior (improper):\n{name}"
    kind = "shortest" if fit["interval.type"] == "shortest" else "central, equal-tailed"
    paragraphs = [
        " 'bayesmeta' object.",
        f"{len(labels)} estimates:\n" + ", ".join(labels[:10] + ["..."] * (len(labels) > 10)),
        tau_prior,
        "mu prior (improper):\nuniform(min=-Inf, max=Inf)"
        if np.isnan(sd)
        else f"mu prior (proper):\nnormal(mean={mean:.7g}, sd={sd:.7g})",
        f"ML and MAP estimates:\n{console_text(estimates, digits)}",
        f"marginal posterior summary:\n{console_text(summary, digits)}",
        f"(quoted intervals are {kind} credible intervals.)",
    ]
    return "\n\n".join(paragraphs)

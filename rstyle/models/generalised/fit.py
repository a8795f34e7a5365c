"""`glm`, and the plain facts about its fit."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from rstyle.language.formulas import Formula
from rstyle.language.lookup import as_table
from rstyle.language.writing import source_lines
from rstyle.models.calls import WrittenCall
from rstyle.models.fits import (
    ByRow,
    Decomposition,
    Effects,
    Problem,
    for_all_rows,
    held,
    new_list,
    numbers_in,
    numbers_of,
    omission_note,
    pose,
)
from rstyle.models.generalised.families import as_family, gaussian, rules_of
from rstyle.models.generalised.scoring import Control, Observed, name_of, observed_in, score
from rstyle.models.likelihood import log_likelihood
from rstyle.models.linear.fit import coefficients_text, observations, partial_residuals
from rstyle.models.tables import digits_for, named, significant_text
from rstyle.values.coerce import Floats, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.generics import method
from rstyle.values.keywords import unknown_keyword
from rstyle.values.results import GeneralisedFit
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import new_vector


@pure
def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> RList:
    """When `glm` stops: once the deviance changes by less than the share `epsilon`, or after `maxit` steps.

    >>> print_(glm_control(maxit=50).maxit)
    [1] 50
    """
    if not as_number(epsilon, "epsilon") > 0 or not as_count(maxit, "maxit"):
        raise ValueError("'epsilon' and 'maxit' must be above 0")
    return RList([np.float64(epsilon), np.float64(maxit), as_flag(trace, "trace")], list(Control._fields))


def as_control(settings: Any) -> Control:
    given = as_table(settings, "control")
    for name in given.keys() - Control._fields:
        raise unknown_keyword("glm_control", name, Control._fields)
    epsilon, maxit, trace = glm_control(**given) if given else Control()
    return Control(float(epsilon), int(maxit), trace)


_SHOWN = dict.fromkeys(["formula", "family", "data", "na_action", "start", "control", "contrasts"], "")


@traits(effects=True, in_data="weights subset etastart mustart offset", shows=_SHOWN)
def glm(
    formula: Any,
    family: Any = gaussian,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    etastart: Any = None,
    mustart: Any = None,
    offset: Any = None,
    control: Any = None,
    *,
    x: bool = False,
    contrasts: Any = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> GeneralisedFit:
    """Fit a generalised linear model by maximum likelihood.

    The iterations begin at the coefficients `start`, the linear predictors `etastart`, the means `mustart`,
    or else the response. `control` is a list as from `glm_control`, whose entries can be given directly too.
    The other arguments are as for `lm`.

    >>> from rstyle.datasets import mtcars
    >>> coef(glm("am ~ wt", binomial, mtcars))
    (Intercept)          wt
       12.04037    -4.02397
    """
    direct = {"epsilon": epsilon, "maxit": maxit, "trace": trace}
    call = WrittenCall(
        "glm", formula=formula, family=family, data=data, weights=weights, subset=subset, na_action=na_action,
        start=start, etastart=etastart, mustart=mustart, offset=offset, control=control, x=x,
        contrasts=contrasts, **direct,
    )  # fmt: skip
    family = as_family(family)
    settings = as_control(as_table(control, "control") | {k: v for k, v in direct.items() if v is not None})
    problem = pose(
        formula, data, subset, weights, offset, na_action, contrasts, etastart=etastart, mustart=mustart
    )
    fit = fit_generalised(
        problem, family, settings, call, None if start is None else as_vector(start, "start")
    )
    if as_flag(x, "x"):
        fit["x"] = problem.design.labelled(problem.frame._rows.texts())
    return cast(GeneralisedFit, fit)


def fit_generalised(
    problem: Problem, family: RList, control: Control, call: Any, start: Floats | None = None
) -> RList:
    design, frame, observed = problem.design, problem.frame, observed_in(problem, family)
    if start is not None and start.size != len(design.names):
        raise ValueError(
            f"length of 'start' should equal {len(design.names)}, for the coefficients {design.names[:20]}"
        )
    eta = None
    if (position := frame._exact("(etastart)")) is not None:
        eta = numbers_in(frame, position)
    elif start is None and (position := frame._exact("(mustart)")) is not None:
        eta = np.asarray(family.linkfun(numbers_in(frame, position)))
    scored = score(design, observed, problem.offset, control, eta, start)
    rank, count, rows = len(scored.solution.kept), np.count_nonzero(observed.weights), frame._rows
    decomposition = Decomposition(design, scored.solution, scored.weights, rows, control.tolerance)
    with np.errstate(all="ignore"):
        aic = observed.rules.aic(observed.y, observed.trials, scored.mu, observed.weights, scored.deviance)
        null_deviance = _null_deviance(problem, observed, control, scored.eta)
    fields = {
        "coefficients": named(scored.coefficients, design.names),
        "residuals": ByRow(scored.working_residuals(observed), rows),
        "fitted.values": ByRow(scored.mu.copy(), rows),
        "effects": Effects(decomposition, scored.response),
        "rank": np.int64(rank),
        "qr": decomposition,
        "family": family,
        "linear.predictors": ByRow(scored.eta, rows),
        "deviance": np.float64(scored.deviance),
        "aic": np.ravel(aic)[0] + 2 * rank,
        "null.deviance": np.float64(null_deviance),
        "iter": np.int64(scored.iterations),
        "weights": ByRow(scored.weights, rows),
        "prior.weights": ByRow(observed.weights, rows),
        "df.residual": np.int64(count - rank),
        "df.null": np.int64(count - design.has_intercept),
        "y": ByRow(observed.y, rows),
        "converged": np.bool_(scored.converged),
        "boundary": np.bool_(scored.boundary),
        "model": frame,
        "call": call,
        "formula": Formula(problem.terms.arguments, problem.terms.scope),
        "terms": problem.terms,
        "control": glm_control(*control),
        **problem.fields(),
    }
    return new_list(fields, "glm", "lm")


def _null_deviance(problem: Problem, observed: Observed, control: Control, eta: Floats) -> float:
    """That of the intercept and the offset alone."""
    if not problem.design.has_intercept:
        return observed.deviance(
            observed.rules.linkinv(np.zeros_like(eta) if problem.offset is None else problem.offset)
        )
    if problem.offset is None:
        return observed.deviance(np.full_like(eta, observed.weights @ observed.y / observed.weights.sum()))
    return score(
        problem.design.only([0]), observed, problem.offset, control._replace(trace=False), eta
    ).deviance


def observed_of(fit: RList) -> Observed:
    """What a fit was fitted to, with the trials left in the weights."""
    y, family = numbers_of(fit, "y"), held(fit, "family")
    return Observed(name_of(family), rules_of(family), y, numbers_of(fit, "prior.weights"), np.ones_like(y))


def has_dispersion(fit: RList) -> bool:
    """Whether the fit's family leaves it to be estimated."""
    return bool(np.isnan(held(fit, "family")["dispersion"]))


@method("print", "glm")
def _fit_text(fit: RList, digits: int | None = None, **_: Any) -> str:
    return "\n".join(_fit_lines(fit, digits_for(digits)))


def _fit_lines(fit: RList, digits: int) -> Iterator[str]:
    yield "\nCall:  " + "\n".join(source_lines(fit.call)) + "\n"
    yield (
        f"Coefficients:\n{coefficients_text(fit.coefficients, digits)}"
        if fit.coefficients.size
        else "No coefficients\n"
    )
    yield f"\nDegrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual"
    yield from omission_note(fit)
    null, residual, aic = (significant_text(x, digits) for x in (fit.null_deviance, fit.deviance, fit.aic))
    yield f"Null Deviance:\t    {null} "
    yield f"Residual Deviance: {residual} \tAIC: {aic}"


def residuals_of(fit: RList, type: str) -> Floats:
    if type == "working":
        return numbers_of(fit, "residuals").copy()  # type: ignore[no-any-return]
    observed, mu = observed_of(fit), numbers_of(fit, "fitted.values")
    gaps = observed.y - mu
    if type == "pearson":
        return gaps * np.sqrt(observed.weights / observed.rules.variance(mu))  # type: ignore[no-any-return]
    if type == "deviance":
        squares = observed.rules.dev_resids(observed.y, mu, observed.weights) * bool(held(fit, "df.residual"))
        return np.copysign(np.sqrt(np.maximum(squares, 0)), gaps) + 0.0  # type: ignore[no-any-return]
    return gaps  # type: ignore[no-any-return]


@method("residuals", "glm")
def _residuals(fit: RList, type: str = "deviance") -> Any:
    type = as_choice(type, "type", ("deviance", "pearson", "working", "response", "partial"))
    return partial_residuals(fit) if type == "partial" else for_all_rows(fit, residuals_of(fit, type))


@method("weights", "glm")
def _weights(fit: RList, type: str = "prior") -> Any:
    field = "prior.weights" if as_choice(type, "type", ("prior", "working")) == "prior" else "weights"
    return for_all_rows(fit, numbers_of(fit, field).copy())


@method("deviance", "glm")
def _deviance(fit: RList) -> Any:
    return held(fit, "deviance")


@method("logLik", "glm")
def _log_likelihood(fit: RList) -> Any:
    parameters = held(fit, "rank") + has_dispersion(fit)
    return log_likelihood(parameters - fit.aic / 2, parameters, observations(fit))


@method("extractAIC", "glm")
def _criterion(fit: RList, scale: float, k: float) -> Any:
    return new_vector(np.array([fit.rank, fit.aic + (k - 2) * fit.rank]))

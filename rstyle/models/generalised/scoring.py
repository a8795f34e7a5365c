"""Fisher scoring, as iteratively reweighted least squares, with R's starting values and stopping rule."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.models.design import Design
from rstyle.models.fits import Problem, held, numbers_in
from rstyle.models.generalised.families import Rules, rules_of
from rstyle.models.generalised.links import EPSILON
from rstyle.models.least_squares import TOLERANCE, Solution
from rstyle.printing.encodings import write_out
from rstyle.values.atoms import mode_of
from rstyle.values.categorical import Factor
from rstyle.values.coerce import Floats
from rstyle.values.conditions import warn
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList


class Control(NamedTuple):
    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False

    @property
    def tolerance(self) -> float:
        return min(TOLERANCE, self.epsilon / 1000)


def name_of(family: RList) -> str:
    return held(family, "varfun") or held(family, "family")  # type: ignore[no-any-return]


class Observed(NamedTuple):
    """The response as its family takes it: for a binomial, shares of `trials` that the weights include."""

    name: str
    """The family's, or for `quasi` that of its variance."""
    rules: Rules
    y: Floats
    weights: Floats
    trials: Floats

    def deviance(self, mu: Floats) -> float:
        return float(self.rules.dev_resids(self.y, mu, self.weights).sum())

    def first_means(self) -> Floats:
        """The response, moved off the limits where the link would be infinite."""
        name = self.name
        if name.endswith("binomial"):
            trials = self.trials if self.trials.max() > 1 else self.weights
            return (trials * self.y + 0.5) / (trials + 1)
        if name.endswith("poisson"):
            return self.y + 0.1
        if name == "mu(1-mu)":
            return np.clip(self.y, 0.001, 0.999)
        return self.y if name in ("gaussian", "constant") else self.y + 0.1 * (self.y == 0)


def observed_in(problem: Problem, family: RList) -> Observed:
    name, ones = name_of(family), np.ones(problem.frame._rows.count)
    weights, trials = ones if problem.weights is None else problem.weights, ones
    is_binomial = name.endswith("binomial")
    if is_binomial and mode_of(problem.response) == "character":
        name = problem.frame._names[0]
        raise TypeError(f"the response {name!r} is text: write factor({name}), whose first level is failure")
    y: Any = (
        (problem.response.codes > 0) * 1.0 if is_binomial and isinstance(problem.response, Factor) else None
    )
    y = numbers_in(problem.frame, 0) if y is None else y
    if not np.isfinite(y).all():
        raise ValueError("NA/NaN/Inf in 'y'")
    if y.ndim > 1 and not (is_binomial and y.shape[1] == 2):
        raise ValueError("the response must be one vector, or for a binomial cbind(successes, failures)")
    if y.ndim > 1:
        if y.min() < 0:
            raise ValueError("the numbers of successes and failures must not be negative")
        counts, trials = y, y.sum(1)
        y, weights = y[:, 0] / np.where(trials == 0, 1, trials), weights * trials
    elif is_binomial:
        counts = weights * (y := np.where(weights == 0, 0, y))
    if is_binomial and not 0 <= y.min() <= y.max() <= 1:
        raise ValueError("y values must be 0 <= y <= 1; for counts, write cbind(successes, failures)")
    if name == "binomial" and abs(counts - np.rint(counts)).max() > 0.001:
        warn(f"non-integer {'counts' if counts.ndim > 1 else '#successes'} in a binomial glm!")
    if name.endswith("poisson") and y.min() < 0:
        raise ValueError(f"negative values not allowed for the {name.replace('poisson', 'Poisson')!r} family")
    if name in ("Gamma", "inverse.gaussian") and y.min() <= 0:
        raise ValueError(f"non-positive values not allowed for the {name!r} family")
    return Observed(name, rules_of(family), y, weights, trials)


class Scored(NamedTuple):
    """Where the iterations ended. The solution, its weights and its response are those of the last step."""

    solution: Solution
    weights: Floats
    response: Floats
    coefficients: Floats
    eta: Floats
    mu: Floats
    deviance: float
    iterations: int
    converged: bool
    boundary: bool

    def working_residuals(self, observed: Observed) -> Floats:
        return (observed.y - self.mu) / observed.rules.mu_eta(self.eta)  # type: ignore[no-any-return]


def score(
    design: Design,
    observed: Observed,
    offset: Any,
    control: Control,
    eta: Floats | None = None,
    start: Floats | None = None,
) -> Scored:
    """The maximum-likelihood fit, from a linear predictor, or the coefficients `start`, or the response."""
    with np.errstate(all="ignore"):
        result = _iterate(design, observed, 0.0 if offset is None else offset, control, eta, start)
    if not result.converged:
        warn(f"glm.fit: algorithm did not converge in {control.maxit} iterations")
    if result.boundary:
        warn("glm.fit: algorithm stopped at boundary value")
    name, limit = observed.name, 10 * EPSILON
    if name == "binomial" and not limit <= result.mu.min() <= result.mu.max() <= 1 - limit:
        warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
    if name == "poisson" and result.mu.min() < limit:
        warn("glm.fit: fitted rates numerically 0 occurred")
    return result


def _iterate(
    design: Design, observed: Observed, offset: Any, control: Control, eta: Any, before: Floats | None
) -> Scored:
    rules, x = observed.rules, design.matrix
    if not x.shape[1]:
        eta = np.zeros(len(x)) + offset
    elif eta is None:
        eta = rules.linkfun(observed.first_means()) if before is None else x @ before + offset
    mu = rules.linkinv(eta)
    if not (np.isfinite(eta).all() and rules.validmu(mu) and rules.valideta(eta)):
        raise ValueError("cannot find valid starting values: please specify some, as 'start'")
    deviance, converged, boundary, iteration = observed.deviance(mu), False, False, 0
    while not converged and iteration < control.maxit:
        iteration += 1
        slope = rules.mu_eta(eta)
        response = eta - offset + (observed.y - mu) / slope
        weights = observed.weights * np.square(slope) / rules.variance(mu)
        if not slope.all():  # such a row says nothing about the coefficients
            response[slope == 0] = 0
        solution = design.solve(response, weights, control.tolerance, refines=False)
        coefficients, eta, last = solution.coefficients, solution.fitted + offset, deviance
        for halvings in range(control.maxit + 1):
            deviance = observed.deviance(mu := rules.linkinv(eta))
            if control.trace and not halvings:
                write_out(f"Deviance = {format_number(deviance)} Iterations - {iteration}\n")
            if math.isfinite(deviance) and rules.valideta(eta) and rules.validmu(mu):
                break
            if before is None:
                raise ValueError("no valid set of coefficients has been found: please supply starting values")
            if not halvings:
                cause = ": out of bounds" if math.isfinite(deviance) else " due to divergence"
                warn(f"step size truncated{cause}")
            coefficients, boundary = (coefficients + np.nan_to_num(before)) / 2, True
            eta = x @ np.nan_to_num(coefficients) + offset
        else:
            raise ValueError("cannot correct step size: no step keeps the means valid; try another link")
        converged, before = abs(deviance - last) < control.epsilon * (0.1 + abs(deviance)), coefficients
    iteration *= bool(x.shape[1])
    return Scored(
        solution, weights, response, coefficients, eta, mu, deviance, iteration, converged, boundary
    )

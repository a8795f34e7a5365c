"""Confidence intervals from the profile likelihood (Venables and Ripley 2002).

One coefficient is held at a value and the others are fitted again. The signed root of the rise in the scaled
deviance, called z here, is close to normal; the limits are where it reaches the normal's quantiles.
"""

import math
import warnings
from typing import Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.distributions.t import qt
from rstyle.language.conditions import message
from rstyle.models.fits import decomposition_of, numbers_of
from rstyle.models.generalised.fit import as_control, has_dispersion, observed_of
from rstyle.models.generalised.scoring import score
from rstyle.models.generalised.summary import dispersion_of
from rstyle.models.intervals import chosen, limits_table, profile_list
from rstyle.models.smoothing.splines import spline
from rstyle.values.coerce import NA, Floats, as_fraction
from rstyle.values.generics import method
from rstyle.values.rlist import RList

_STEPS_TO_REACH, _MOST_STEPS = 5, 9


class Profile:
    """z as a function of one coefficient. Each fit starts from the last, as they are near one another."""

    def __init__(self, fit: RList, position: int) -> None:
        decomposition, offset = decomposition_of(fit), numbers_of(fit, "offset")
        self.fit, self.observed, self.control = fit, observed_of(fit), as_control(fit.control)
        self.position, self.free = position, [at for at in decomposition.solution.kept if at != position]
        self.others = decomposition.design.only(self.free)
        self.column, self.offset = decomposition.design.matrix[:, position], 0 if offset is None else offset
        self.estimate, self.dispersion = float(numbers_of(fit, "coefficients")[position]), dispersion_of(fit)
        place = decomposition.solution.kept.index(position)
        self.error = math.sqrt(self.dispersion) * float(np.linalg.norm(decomposition.solution.inverse[place]))
        self.restart()

    def restart(self) -> None:
        self.eta = numbers_of(self.fit, "linear.predictors")
        self.coefficients = numbers_of(self.fit, "coefficients").copy()

    def __call__(self, value: float) -> float:
        scored = score(self.others, self.observed, self.offset + self.column * value, self.control, self.eta)
        self.coefficients[self.free], self.coefficients[self.position] = scored.coefficients, value
        self.eta, rise = scored.eta, (scored.deviance - self.fit.deviance) / self.dispersion
        if rise < -0.001:
            raise ValueError("profiling has found a better solution, so original fit had not converged")
        return math.copysign(math.sqrt(max(rise, 0)), value - self.estimate)

    def trace(self, alpha: float) -> Floats:
        """Rows of z and all the coefficients, at equal steps each way until z is significant at `alpha`."""
        reach = float(-qt(alpha / 2, self.fit.df_residual if has_dispersion(self.fit) else np.inf))
        points = [[0.0, *numbers_of(self.fit, "coefficients")]]
        for sign in (-1, 1):
            self.restart()
            for step in range(1, _MOST_STEPS + 1):
                value = self.estimate + sign * step * reach / _STEPS_TO_REACH * self.error
                points.append([self(value), *self.coefficients])
                if abs(points[-1][0]) >= reach:
                    break
        return np.array(sorted(points, key=lambda point: point[self.position + 1]))


def _limit(profile: Profile, trace: Floats, target: float) -> float:
    """Where z is the target, or NA. It is read off a spline, as in R, unless that is over 1% out."""
    values, roots = trace[:, profile.position + 1], trace[:, 0]
    if not roots.min() < target < roots.max():
        return NA
    curve = spline(values, roots)
    order = np.argsort(curve.y, kind="stable")
    guess = float(np.interp(target, np.asarray(curve.y)[order], np.asarray(curve.x)[order]))
    side = np.flatnonzero(np.sign(roots) == np.sign(target))[:: 1 if target > 0 else -1]
    inner, outer = profile.estimate, float(values[side[np.argmax(abs(roots[side]) > abs(target))]])
    with warnings.catch_warnings(action="ignore"):  # the trace has given them
        profile.restart()
        if abs(profile(guess) - target) <= 0.01 * abs(target):
            return guess
        while abs(outer - inner) > 1e-8 * abs(outer - profile.estimate):
            profile.restart()
            middle = (inner + outer) / 2
            inner, outer = (middle, outer) if abs(profile(middle)) < abs(target) else (inner, middle)
    return outer


@method("profile", "glm")
def _profile(fit: RList, which: Any = None, alpha: float = 0.01) -> RList:
    names, kept = decomposition_of(fit).design.names, decomposition_of(fit).solution.kept
    alpha = as_fraction(alpha, "alpha")
    traces = {names[at]: Profile(fit, at).trace(alpha) for at in chosen(names, which) if at in kept}
    return profile_list(fit, traces, names, "tau" if has_dispersion(fit) else "z")


@method("confint", "glm")
def _limits(fit: RList, parm: Any = None, level: float = 0.95) -> Any:
    names, level = decomposition_of(fit).design.names, as_fraction(level, "level")
    positions, tail = chosen(names, parm), (1 - level) / 2
    message("Waiting for profiling to be done...")
    limits = np.full((len(positions), 2), NA)
    for row, position in enumerate(positions):
        if position in decomposition_of(fit).solution.kept:
            trace = (profile := Profile(fit, position)).trace(tail / 2)
            limits[row] = [_limit(profile, trace, sign * float(qnorm(tail))) for sign in (1, -1)]
    table = limits_table(limits, [names[at] for at in positions], level)
    return table[0, :] if len(positions) == 1 else table

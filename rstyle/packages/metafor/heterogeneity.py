"""Weighted least squares, and estimates of tau^2, the variance among the studies' true effects.

See Viechtbauer (2005), "Bias and efficiency of meta-analytic variance estimators in the random-effects
model", and (2007), "Confidence intervals for the amount of heterogeneity in meta-analysis". P is the matrix
that turns the estimates into their weighted residuals.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.distributions.chisq import qchisq
from rstyle.solvers.uniroot import uniroot
from rstyle.values.coerce import Floats

_THRESHOLD, _MOST_STEPS = 1e-5, 100
"""metafor's documented rule for stopping, on which its last printed digit can depend."""


class Studies(NamedTuple):
    y: Floats
    v: Floats
    X: Floats

    @property
    def df(self) -> int:
        return len(self.y) - int(self.X.shape[1])


class Weighted:
    """The fit for one value of tau^2. No k x k matrix is formed."""

    def __init__(self, studies: Studies, tau2: float) -> None:
        self.studies, self.w = studies, 1 / (studies.v + tau2)
        root = np.sqrt(self.w)
        scaled = studies.X * root[:, None]
        if scaled.shape[1] == 1:
            self.R = np.sqrt(scaled.T @ scaled)
            self.Q = scaled / self.R
        else:
            self.Q, self.R = np.linalg.qr(scaled)
        self.effects = (root * studies.y) @ self.Q
        self.residuals = studies.y - self.Q @ self.effects / root
        self.misfit = float(self.w @ self.residuals**2)
        self.leverages = (self.Q**2).sum(1)

    def trace(self) -> float:
        """Of P."""
        return float(self.w @ (1 - self.leverages))

    def information(self, restricted: bool) -> float:
        """Twice the Fisher information about tau^2. For REML it is the trace of PP."""
        if not restricted:
            return float(self.w @ self.w)
        return float(self.w**2 @ (1 - 2 * self.leverages) + (((self.Q.T * self.w) @ self.Q) ** 2).sum())

    def step(self, restricted: bool) -> float:
        """Fisher scoring's change in tau^2."""
        weighted, expected = self.w * self.residuals, self.trace() if restricted else self.w.sum()
        return float(weighted @ weighted - expected) / self.information(restricted)

    def log_likelihood(self, restricted: bool) -> float:
        value = float(np.log(self.w / (2 * math.pi)).sum() - self.misfit) / 2
        if restricted:
            unweighted = np.linalg.qr(self.studies.X).R
            value += float(
                np.log(abs(unweighted.diagonal() / self.R.diagonal()) * math.sqrt(2 * math.pi)).sum()
            )
        return value


def _falling_root(f: Callable[[float], float], scale: float) -> float:
    """Where a function of tau^2 falls through zero, to full precision; or 0 if it starts below."""
    if f(0) <= 0:
        return 0.0
    while f(scale) > 0:
        scale *= 4
    return float(uniroot(f, (0, scale), tol=1e-13 * scale).root)


def _usual_if_close(usual: float, true: float) -> float:
    """metafor's tolerances are absolute, so they fail for effects in small units."""
    return usual if abs(usual - true) <= 0.01 * true else true


def _likeliest(studies: Studies, restricted: bool) -> float:
    """Fisher scoring from Hedges' estimate, with steps halved to keep tau^2 from going negative."""
    plain = Weighted(studies._replace(v=np.ones(len(studies.y))), 0)
    tau2 = max(0.0, float(plain.misfit - studies.v @ (1 - plain.leverages)) / studies.df)
    for _ in range(_MOST_STEPS):
        step = Weighted(studies, tau2).step(restricted)
        while tau2 + step < 0:
            step = step / 2 if tau2 else 0
        tau2 += step
        if abs(step) <= _THRESHOLD:
            break

    def score(tau2: float) -> float:
        return Weighted(studies, tau2).step(restricted)

    # That value stands if the peak is within 1% of it, or so near that no weight changes by 0.1%.
    slack = 0.01 * tau2 + 0.001 * float(studies.v.min())
    if tau2 <= slack and score(tau2 + slack) < 0:
        return tau2
    if not score(max(0, tau2 - slack)) > 0 > score(tau2 + slack):
        # If scoring was still climbing, go on from there: the likelihood can have a second peak at 0.
        start = tau2 if score(tau2) > 0 else 0
        tau2 = start + _falling_root(lambda more: score(start + more), max(tau2, float(studies.v.mean())))
    heights = [Weighted(studies, each).log_likelihood(restricted) for each in (0, tau2)] if tau2 else [0, 0]
    return tau2 if heights[1] > heights[0] else 0.0


def estimate_tau2(studies: Studies, method: str) -> tuple[float, float]:
    """The estimate, and its standard error."""
    if not studies.df:
        return 0.0, math.nan
    if method == "DL":
        fixed = Weighted(studies, 0)
        trace = fixed.trace()
        tau2 = max(0.0, (fixed.misfit - studies.df) / trace)
        return tau2, math.sqrt(
            2 * studies.df + 4 * tau2 * trace + 2 * tau2**2 * fixed.information(True)
        ) / trace
    tau2 = _likeliest(studies, method == "REML")
    return tau2, math.sqrt(2 / Weighted(studies, tau2).information(method == "REML"))


def q_profile(studies: Studies, tau2: float, level: float) -> list[float]:
    """The values of tau^2 at which the generalised Q statistic meets its chi-squared quantiles."""

    def bound(p: float) -> float:
        quantile, limit = float(qchisq(p, studies.df)), max(100, 10 * tau2)

        def excess(tau2: float) -> float:
            return Weighted(studies, tau2).misfit - quantile

        true = _falling_root(excess, float(studies.v.mean()))
        return _usual_if_close(float(uniroot(excess, (0, limit)).root), true) if 0 < true < limit else true

    return [bound((1 + level) / 2), bound((1 - level) / 2)]

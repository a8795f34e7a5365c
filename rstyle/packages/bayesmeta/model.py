"""The normal-normal hierarchical model: y ~ N(theta, sigma^2) and theta ~ N(mu, tau^2).

Given tau everything is normal, so only tau needs quadrature. See Röver (2020), "Bayesian random-effects
meta-analysis using the bayesmeta R package", Journal of Statistical Software 93(6).
"""

import math
from collections.abc import Callable
from copy import copy

import numpy as np

from rstyle.packages.bayesmeta.margins import Heterogeneity, Mixture, peak, root
from rstyle.values.coerce import Floats


class Model:
    """A uniform prior for mu has `mu_sd` infinite."""

    def __init__(
        self,
        y: Floats,
        variances: Floats,
        prior: Callable[[Floats], Floats],
        mu_mean: float = 0.0,
        mu_sd: float = math.inf,
    ) -> None:
        self.y, self.variances, self.prior = y, variances, prior
        self.mu_mean, self.mu_precision = mu_mean, mu_sd**-2.0
        self.tau = Heterogeneity(self.log_marginal, math.sqrt(np.median(variances) + y.var()))
        self._means, self._spreads, _ = self.given(self.tau.nodes)
        is_bounded = self.tau.has_variance or mu_sd < math.inf
        self.mu = Mixture(self.tau.weights, self._means, self._spreads, is_bounded)

    def given(self, tau: Floats) -> tuple[Floats, Floats, Floats]:
        """For each tau: the mean and variance of mu, and the log-likelihood at that mean with mu's prior."""
        weights = 1 / (self.variances + tau[:, None] ** 2)
        variance = 1 / (weights.sum(1) + self.mu_precision)
        mean = variance * (weights @ self.y + self.mu_precision * self.mu_mean)
        misfit = (weights * (self.y - mean[:, None]) ** 2 - np.log(weights)).sum(1)
        return mean, variance, -(misfit + self.mu_precision * (mean - self.mu_mean) ** 2) / 2

    def _log_prior(self, tau: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.prior(tau))

    def log_marginal(self, tau: Floats) -> Floats:
        _, variance, height = self.given(tau)
        return height + np.log(variance) / 2 + self._log_prior(tau)

    def joint_density(self, tau: Floats, mu: Floats) -> Floats:
        """A vector of tau, against values of mu that broadcast with it."""
        mean, variance, _ = self.given(tau)
        normal: Floats = np.exp(-((mu - mean) ** 2) / variance / 2) / np.sqrt(2 * np.pi * variance)
        return self.tau.density(tau) * normal

    def contour_height(self, level: float) -> float:
        """The joint density on the contour that encloses this probability."""
        ridge = self.joint_density(self.tau.nodes, self._means)

        def excess(log_height: float) -> float:
            reaches = np.sqrt((np.log(ridge) - log_height).clip(0))
            return float(self.tau.weights @ [math.erf(reach) for reach in reaches]) - level

        top = math.log(ridge.max())
        return math.exp(root(excess, top - 200, top, 1))

    def _joint_mode(self, grid: Floats) -> list[float]:
        tau = peak(lambda tau: self.given(tau)[2] + self._log_prior(tau), grid)
        return [tau, self.given(np.array([tau]))[0][0]]

    def modes(self) -> Floats:
        """Tau and mu: at the joint mode, and at the mode of each margin."""
        return np.array([self._joint_mode(np.append(0, self.tau.nodes)), [self.tau.mode(), self.mu.mode()]])

    def likeliest(self) -> Floats:
        """The same for the likelihood. Each margin is taken over the other parameter's prior."""
        flat_tau, flat_mu, flat = copy(self), self, copy(self)
        flat_tau.prior = flat.prior = np.ones_like
        flat.mu_precision = 0.0
        if self.mu_precision:
            flat_mu = Model(self.y, self.variances, self.prior)
        grid = self.tau.grid
        return np.array([flat._joint_mode(grid), [peak(flat_tau.log_marginal, grid), flat_mu.mu.mode()]])

    def prediction(self) -> Mixture:
        """The true effect in a new study."""
        tau = self.tau
        return Mixture(tau.weights, self._means, self._spreads + tau.nodes**2, tau.has_variance)

    def study(self, index: int) -> Mixture:
        """The true effect in one of the studies, whose estimate shrinks towards mu."""
        y, variance, tau2 = self.y[index], self.variances[index], self.tau.nodes**2
        shrinkage = variance / (variance + tau2)
        variances = shrinkage * tau2 + shrinkage**2 * self._spreads
        return Mixture(self.tau.weights, y + shrinkage * (self._means - y), variances, True)

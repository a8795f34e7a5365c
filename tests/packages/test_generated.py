"""Seeded draws and diagnostics against live R, on generated input."""

import numpy as np
import pytest

from rstyle import set_seed
from rstyle.packages.MASS import mvrnorm
from rstyle.packages.MCMCpack import riwish, rwish
from rstyle.packages.mvtnorm import rmvnorm, rmvt
from tests.translate.running import printed


def in_r(matrix):
    return f"matrix(c({', '.join(number.hex() for number in matrix.ravel('F').tolist())}), {len(matrix)})"


def any_covariance(rng, p):
    return (factor := rng.normal(size=(p, p + 2))) @ factor.T


COVARIANCES = {
    "any": any_covariance,
    "rounded": lambda rng, p: any_covariance(rng, p).round(1) + np.eye(p),
    "badly scaled": lambda rng, p: any_covariance(rng, p) * np.outer(s := 10 ** rng.uniform(-2, 2, p), s),
    "diagonal": lambda rng, p: np.diag(rng.uniform(0.1, 9, p)),
    "diagonal with ties": lambda rng, p: np.diag(rng.integers(1, 3, p).astype(float)),
    "autoregressive": lambda rng, p: (
        round(rng.uniform(-0.9, 0.9), 1) ** abs(np.subtract.outer(*[range(p)] * 2))
    ),
    "exchangeable": lambda rng, p: (rho := rng.integers(1, 10) / 10) + (1 - rho) * np.eye(p),
    "blocks": lambda rng, p: np.kron(np.eye(p // 2), [[1, rho := rng.integers(-9, 10) / 10], [rho, 1]]),
}
DRAWS = {
    "MASS::mvrnorm(3, mu, S)": lambda mu, S: mvrnorm(3, mu, S),
    "mvtnorm::rmvnorm(3, mu, S)": lambda mu, S: rmvnorm(3, mu, S),
    "mvtnorm::rmvnorm(3, mu, S, 'chol')": lambda mu, S: rmvnorm(3, mu, S, "chol"),
    "mvtnorm::rmvt(3, S, 4, mu)": lambda mu, S: rmvt(3, S, 4, mu),
    "MCMCpack::rwish(30, S)": lambda mu, S: rwish(30, S),
    "MCMCpack::riwish(30, S)": lambda mu, S: riwish(30, S),
}


def settled_part(draws, S):
    """What of `mvrnorm`'s draws is the same on every processor.

    Beyond two rows, rounding can flip an eigenvector, and it picks those of a repeated eigenvalue. That
    leaves each draw's distance from the mean within each eigenvalue's space. A diagonal has nothing to round.
    """
    values, vectors = np.linalg.eigh(S)
    starts = np.flatnonzero(np.diff(values, prepend=-np.inf) > 1e-8 * values)
    if len(S) == 2 or np.array_equal(S, np.diag(S.diagonal())):
        return draws
    along = (draws.reshape(len(S), -1).T - np.arange(1, len(S) + 1)) @ vectors
    return np.sqrt(np.add.reduceat(along**2, starts, axis=1))


@pytest.mark.parametrize("kind", COVARIANCES)
@pytest.mark.parametrize("call", DRAWS)
def test_seeded_draws(call, kind, live_packages_r):
    rng = np.random.default_rng(1)
    matrices = [COVARIANCES[kind](rng, p) for p in [2, 2, 3, 3, 4, 5] * 3 + [10]]
    listed = ", ".join(map(in_r, matrices))
    expected = live_packages_r.value(
        f"set.seed(1); lapply(list({listed}), \\(S) {{ mu <- 1:nrow(S); {call} }})"
    )
    set_seed(1)
    for S in matrices:
        found = np.ravel(DRAWS[call](np.arange(1, len(S) + 1), S), "F")
        wanted, expected = np.split(expected, [found.size])
        if call.startswith("MASS"):
            found, wanted = (settled_part(each, S) for each in (found, wanted))
        np.testing.assert_allclose(found, wanted, atol=1e-7 * abs(wanted).max(), err_msg=str(S))


def test_most_eigenvectors_have_rs_signs(live_packages_r):
    """All do if R's BLAS rounds as SciPy's does. With another of LAPACK's routines, few would."""
    rng = np.random.default_rng(1)
    matrices = [any_covariance(rng, 3) for _ in range(100)]
    listed = ", ".join(map(in_r, matrices))
    expected = live_packages_r.value(f"set.seed(1); lapply(list({listed}), \\(S) MASS::mvrnorm(1, 1:3, S))")
    set_seed(1)
    found = np.array([mvrnorm(1, [1, 2, 3], S) for S in matrices])
    assert np.isclose(found, np.reshape(expected, (-1, 3))).all(1).mean() > 0.6


CHAINS = """
library(coda); n <- sample(60:400, 1); p <- sample(2:4, 1); first <- sample(200, 1); step <- sample(3, 1)
series <- function() as.numeric(filter(rnorm(n), runif(3, -0.3, 0.33), "recursive")) + cumsum(rnorm(n)) / 20
x <- mcmc.list(lapply(1:sample(2:4, 1), function(i) mcmc(replicate(p, series()), first, thin = step)))
effectiveSize(x); unclass(gelman.diag(x)); geweke.diag(x[[1]])$z; summary(x); autocorr.diag(x)
"""
BOOTSTRAPS = """
library(boot); x <- rexp(sample(8:60, 1)) * 10^sample(-2:4, 1); count <- sample(30:400, 1)
b <- boot(x, function(d, i) c(mean(d[i]), var(d[i]) / length(i)), count)
boot.ci(b, sample(c(0.8, 0.9, 0.95), 1))[-3]
"""


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("script", [CHAINS, BOOTSTRAPS], ids=["chains", "bootstraps"])
def test_print_outs(script, seed, live_packages_r):
    assert printed(code := f"set.seed({seed}){script}") == live_packages_r.text(code)

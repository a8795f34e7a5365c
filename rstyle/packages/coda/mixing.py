"""How well a chain mixes: its autocorrelations, and the precision that they leave its mean."""

import math
from operator import mul
from typing import Any

import numpy as np

from rstyle.packages.coda.chains import Chains, chains_of, each_chain, is_mcmc
from rstyle.summaries.autocorrelation import autocorrelation
from rstyle.summaries.correlation import cor
from rstyle.values.coerce import Floats, Numbers, as_count, as_flag, as_vector
from rstyle.values.generics import inherits
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector

_LAGS = (0, 1, 5, 10, 50)
_DRAWS_AT_A_TIME = 1 << 14  # so many stay in the processor's cache while they meet every lag


def _autocovariances(centred: Floats, last: int) -> Floats:
    padded, sums = np.concatenate([centred, np.zeros(last)]), np.zeros(last + 1)
    for start in range(0, centred.size, _DRAWS_AT_A_TIME):
        part = centred[start : start + _DRAWS_AT_A_TIME]
        sums += np.correlate(padded[start : start + part.size + last], part)
    return sums / centred.size


def _spectrum_at_zero(series: Floats) -> tuple[float, int]:
    """That of the autoregression of least AIC, fitted by Durbin's (1960) recursion; and its order."""
    n, centred = series.size, series - series.mean()
    covariances = _autocovariances(centred, min(n - 1, int(10 * math.log10(n)))).tolist()
    if not math.isfinite(variance := covariances[0]):
        raise ValueError("'x' has missing or infinite values")
    trend = (centred @ np.arange(n, dtype=float)) ** 2 * 12 / max(n * n * (n * n - 1), 1)
    if variance - trend <= 1e-13 * variance or series.min() == series.max():
        return 0.0, 0  # a straight line says nothing of its own variance
    fit: list[float] = []
    best = n * math.log(variance), variance, fit
    for order in range(1, len(covariances)):
        partial = (covariances[order] - sum(map(mul, fit, covariances[order - 1 : 0 : -1]))) / variance
        fit = [a - partial * b for a, b in zip(fit, reversed(fit), strict=True)]
        fit.append(partial)
        if not (variance := variance * (1 - partial * partial)) > 0:
            break
        if (aic := n * math.log(variance) + 2 * order) < best[0]:
            best = aic, variance, fit
    _, variance, fit = best
    freedom = n - len(fit) - 1
    return variance * n / freedom / (1 - sum(fit)) ** 2 if freedom else math.inf, len(fit)


def spectra(draws: Floats) -> Floats:
    """A row of each column's spectral density at zero, and a row of the autoregressions' orders."""
    with np.errstate(all="ignore"):
        return np.array([_spectrum_at_zero(np.ascontiguousarray(column)) for column in draws.T]).T


@traits("list")
def spectrum0_ar(x: Any) -> RList:
    """The spectral density at zero, `spec`, from an autoregression of this `order`. It is n Var(mean).

    >>> spectrum0_ar(c(1, 4, 2, 3, 2)).spec
    [1] 0.3725857
    """
    chains = chains_of(x)
    names = chains.labels if is_mcmc(x) else chains.names
    return RList([Vector(row, names) for row in spectra(chains.pooled())], ["spec", "order"])


@traits("array")
def effectiveSize(x: Any) -> Vector:
    """For each variable, how many independent draws would give as precise a mean, summed over the chains.

    >>> set_seed(1)
    >>> effectiveSize(cumsum(rnorm(1000)))
        var1
    2.802549
    """
    chains = chains_of(x)
    sizes = np.zeros(len(chains.labels))
    for draws in chains.draws:
        for j, spectrum in enumerate(spectra(draws)[0]):
            sizes[j] += spectrum and chains.length * draws[:, j].var(ddof=1) / spectrum
    return Vector(sizes, chains.labels)


def _steps(chains: Chains, lags: Numbers, relative: bool) -> tuple[list[int], list[str]]:
    """The lags that the chains are long enough for, in draws; and their labels, in iterations."""
    steps = as_vector(lags, "lags") / (1 if as_flag(relative, "relative") else chains.thin)
    if (
        not all(step >= 0 and step.is_integer() for step in steps.tolist())
        or not (steps < chains.length).any()
    ):
        raise ValueError("'lags' must be multiples of the thinning interval, and some within the chain")
    kept = [int(step) for step in steps if step < chains.length]
    return kept, [f"Lag {as_text(step * chains.thin)}" for step in kept]


@pure
def autocorr(x: Any, lags: Numbers = _LAGS, relative: bool = True) -> Any:
    """The correlations of the variables at these lags: in draws, or without `relative` in iterations.

    >>> autocorr(mcmc(c(1, 2, 3, 4)), 1)[:, 0, 0]
    Lag 1
     0.25
    """
    if inherits(x, "mcmc.list"):
        return each_chain(x, [autocorr(chain, lags, relative) for chain in x])
    chains = chains_of(x)
    steps, labels = _steps(chains, lags, relative)
    values = np.asarray(autocorrelation(chains.draws[0], max(steps)).acf)[steps]
    return Vector(values, dimnames=(labels, chains.names, chains.names))


@traits("array")
def autocorr_diag(mcmc_obj: Any, lags: Numbers = _LAGS, relative: bool = True) -> Vector:
    """Each variable's correlation with itself at these lags, as in `autocorr`, averaged over the chains.

    >>> autocorr_diag(mcmc(cbind(mu=c(1, 2, 3, 4))))
            mu
    Lag 0 1.00
    Lag 1 0.25
    """
    chains = chains_of(mcmc_obj)
    steps, labels = _steps(chains, lags, relative)
    centred = np.array([draws.T for draws in chains.draws])
    with np.errstate(all="ignore"):
        centred -= centred.mean(2, keepdims=True)
        sums = np.array([np.vecdot(centred[..., lag:], centred[..., : chains.length - lag]) for lag in steps])
        return Vector((sums / np.vecdot(centred, centred)).mean(1), dimnames=(labels, chains.names))


@traits("values")
def crosscorr(x: Any) -> Any:
    """The correlations among the variables, over all the chains.

    >>> print_(crosscorr(mcmc(cbind(a=c(1, 2, 3), b=c(1, 3, 2))))["a", "b"])
    [1] 0.5
    """
    chains = chains_of(x)
    return cor(Vector(chains.pooled(), dimnames=(None, chains.labels)))


@traits("array")
def rejectionRate(x: Any) -> Vector:
    """For each variable, the share of steps that leave it as it was.

    >>> rejectionRate(mcmc(c(1, 1, 2, 3, 4)))
    var1
    0.25
    """
    chains = chains_of(x)
    if chains.length < 2:
        raise ValueError("'x' must have at least 2 draws")
    return Vector(np.mean([(each[1:] == each[:-1]).mean(0) for each in chains.draws], 0), chains.labels)


@traits("array")
def batchSE(x: Any, batchSize: int = 100) -> Vector:
    """The standard error of each variable's mean, from the spread of the means of batches of draws.

    >>> batchSE(mcmc(cbind(mu=c(1, 3, 4, 8))), 2)
    mu
     2
    """
    chains, size = chains_of(x), as_count(batchSize, "batchSize")
    if not size or (batches := chains.length // size) * len(chains.draws) < 2:
        raise ValueError("'batchSize' must leave at least two batches")
    means = np.concatenate(
        [each[: batches * size].reshape(batches, size, -1).mean(1) for each in chains.draws]
    )
    return Vector(means.std(0, ddof=1) * math.sqrt(size / (chains.length * len(chains.draws))), chains.labels)

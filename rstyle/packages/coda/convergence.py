"""Whether chains have converged: to one another, and from their beginning to their end."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.f import qf
from rstyle.packages.coda.chains import Chains, chains_of, each_chain
from rstyle.packages.coda.mixing import spectra
from rstyle.packages.covariances import lower_root
from rstyle.printing.layouts import console_text
from rstyle.values.attributes import classed
from rstyle.values.coerce import Floats, as_flag, as_fraction, as_number
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_number
from rstyle.values.rlist import RList
from rstyle.values.traits import pure
from rstyle.values.vector import Vector


def compared_draws(chains: Chains, last: float, transform: bool, autoburnin: bool) -> Floats:
    """The draws up to the last iteration that the factor is to use: by chain, variable and draw."""
    burns = as_flag(autoburnin, "autoburnin") and chains.start < last / 2
    rows = chains.rows(last / 2 + 1 if burns else chains.start, last)
    draws = np.array([each[rows].T for each in chains.draws])
    if len(draws) < 2 or draws.shape[2] < 2:
        raise ValueError("'x' must have at least two chains, in an mcmc_list, of several draws each")
    for values in draws.swapaxes(0, 1) if as_flag(transform, "transform") else []:
        if values.min() > 0:
            values[...] = np.log(values / (1 - values) if values.max() < 1 else values)
    return draws


def shrink_factors(draws: Floats, confidence: float) -> Floats:
    """A row for each variable: Gelman and Rubin's (1992) factor as Brooks and Gelman (1998) correct it, and
    its upper limit."""
    level = as_fraction(confidence, "confidence")
    m, _, n = draws.shape
    with np.errstate(all="ignore"):
        means, variances = draws.mean(2), draws.var(2, ddof=1)
        within, between, spread = variances.mean(0), means.var(0, ddof=1), (means - means.mean(0)) ** 2
        kept, widened = (n - 1) / n, 1 + 1 / m
        # The pooled variance's degrees of freedom come from its two parts' variances and covariance.
        of_within, of_between = variances.var(0, ddof=1) / m, 2 * between**2 / (m - 1)
        of_both = ((variances - within) * (spread - spread.mean(0))).sum(0) / (m - 1) / m
        of_pooled = kept**2 * of_within + widened**2 * of_between + 2 * kept * widened * of_both
        freedom = 2 * (kept * within + widened * between) ** 2 / of_pooled
        limit = np.asarray(qf((1 + level) / 2, m - 1, 2 * within**2 / of_within))
        ratios = widened * between / within * np.array([np.ones_like(limit), limit])
        return np.sqrt((1 + 2 / (freedom + 1)) * (kept + ratios)).T  # type: ignore[no-any-return]


def _joint_factor(draws: Floats) -> Any:
    """The largest factor of any linear combination of the variables."""
    m, p, n = draws.shape
    centred = draws - (means := draws.mean(2))[..., None]
    root = lower_root((centred @ centred.swapaxes(1, 2)).mean(0) / (n - 1))
    if root is None or not np.isfinite(root).all():
        raise ValueError("a variable is constant, missing or follows from others: use multivariate=False")
    largest = np.linalg.norm(np.linalg.solve(root, (means - means.mean(0)).T), 2) ** 2 / (m - 1)
    return np.sqrt((n - 1) / n + (1 + 1 / p) * largest)  # coda has 1 / p where the paper has 1 / m


@pure
def gelman_diag(
    x: Any,
    confidence: float = 0.95,
    transform: bool = False,
    autoburnin: bool = True,
    multivariate: bool = True,
) -> RList:
    """Gelman and Rubin's factor `psrf` for each variable, and `mpsrf` for all. Near 1, the chains agree.

    `autoburnin` leaves out the first half of the iterations. `transform` takes the logit of a variable
    between 0 and 1, and the logarithm of any other positive one.

    >>> set_seed(1)
    >>> gelman_diag(mcmc_list(mcmc(rnorm(100)), mcmc(rnorm(100, 1))))
    Potential scale reduction factors:
    <BLANKLINE>
         Point est. Upper C.I.
    [1,]       1.48       2.43
    """
    chains = chains_of(x)
    draws = compared_draws(chains, chains.end, transform, autoburnin)
    table = Vector(shrink_factors(draws, confidence), dimnames=(chains.names, ["Point est.", "Upper C.I."]))
    joint = _joint_factor(draws) if as_flag(multivariate, "multivariate") and len(table) > 1 else None
    return classed(RList([table, joint], ["psrf", "mpsrf"]), "gelman.diag")


@method("print", "gelman.diag")
def _gelman_text(x: RList, digits: int | None = None, **_: Any) -> str:
    digits = 3 if digits is None else digits
    joint = "" if x.mpsrf is None else f"\nMultivariate psrf\n\n{format_number(x.mpsrf, digits)}"
    return f"Potential scale reduction factors:\n\n{console_text(x.psrf, digits)}\n{joint}"


@pure
def geweke_diag(x: Any, frac1: float = 0.1, frac2: float = 0.5) -> RList:
    """Geweke's (1992) `z` for the difference between the means of a chain's first and last fractions.

    >>> set_seed(1)
    >>> geweke_diag(mcmc(rnorm(100))).z
         var1
    0.4327877
    """
    if inherits(x, "mcmc.list"):
        return each_chain(x, [geweke_diag(chain, frac1, frac2) for chain in x])
    chains, early, late = chains_of(x), as_number(frac1, "frac1"), as_number(frac2, "frac2")
    if not (early >= 0 and late >= 0 and early + late <= 1):
        raise ValueError("'frac1' and 'frac2' must be fractions of the chain that do not overlap")
    span = chains.end - chains.start
    first = chains.draws[0][chains.rows(chains.start, math.ceil(chains.start + early * span))]
    last = chains.draws[0][chains.rows(math.floor(chains.end - late * span), chains.end)]
    with np.errstate(all="ignore"):
        z = (first.mean(0) - last.mean(0)) / np.sqrt(
            sum(spectra(each)[0] / len(each) for each in (first, last))
        )
    return classed(RList([Vector(z, chains.labels), Vector([early, late])], ["z", "frac"]), "geweke.diag")


@method("print", "geweke.diag")
def _geweke_text(x: RList, digits: int | None = None, **_: Any) -> str:
    early, late = map(format_number, x.frac)
    table = console_text(x.z, 4 if digits is None else digits)
    return f"\nFraction in 1st window = {early}\nFraction in 2nd window = {late} \n\n{table}\n"

"""How long to run a single chain, and how much of its beginning to drop."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.maths.rounding import signif
from rstyle.packages.coda.chains import chains_of, each_chain, is_mcmc
from rstyle.packages.coda.mixing import spectra
from rstyle.printing.layouts import default_text
from rstyle.printing.words import words_of
from rstyle.strings.formatting import format_
from rstyle.summaries.quantiles import quantile
from rstyle.values.attributes import classed, dimnames_of
from rstyle.values.coerce import NA, Floats, Integers, as_fraction, as_number
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import as_text
from rstyle.values.rlist import RList
from rstyle.values.scalars import NA_character_
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector
from rstyle.vectors.conversion import as_character


def _table(columns: Sequence[Sequence[str]], rows: Sequence[str]) -> str:
    """Each column begins with the two lines of its heading."""
    texts = new_vector(np.array(columns, object).T, "character")
    return default_text(with_dimnames(texts, [["", "", *rows], [""] * len(columns)]), quote=False)


def _formatted(values: Floats, digits: int | None) -> list[str]:
    return words_of(format_(new_vector(values), digits=3 if digits is None else digits))


def _is_first_order(states: Integers) -> bool:
    """Whether BIC prefers a Markov chain of the first order to one of the second, for these 0s and 1s."""
    counts = np.bincount(4 * states[:-2] + 2 * states[1:-1] + states[2:], minlength=8).reshape(2, 2, 2)
    expected = counts.sum(2)[:, :, None] * counts.sum(0) / counts.sum((0, 2))[:, None]
    deviance = 2 * np.nansum(counts * np.log(counts / expected))
    return bool(deviance < 2 * math.log(len(states) - 2))


def _run_lengths(below: Integers, squared_ratio: float, nearness: float) -> tuple[float, float]:
    """The burn-in and the whole run, in draws, from which draws are `below` the quantile."""
    step = next((step for step in range(1, len(below) // 4) if _is_first_order(below[::step])), 0)
    if not step:
        return NA, NA
    states = below[::step]
    moves = np.bincount(2 * states[:-1] + states[1:], minlength=4).reshape(2, 2)
    up, down = moves[0, 1] / moves[0].sum(), moves[1, 0] / moves[1].sum()
    burn_in = np.ceil(np.log(nearness * (up + down) / max(up, down)) / np.log(abs(1 - up - down)))
    kept = np.ceil(squared_ratio * (2 - up - down) * up * down / (up + down) ** 3)
    return (NA, NA) if np.isnan(burn_in + kept) else (step * burn_in, step * (burn_in + kept))


@pure
def raftery_diag(
    data: Any, q: float = 0.025, r: float = 0.005, s: float = 0.95, converge_eps: float = 0.001
) -> RList:
    """Raftery and Lewis's (1992) run length for the `q` quantile to be within `r` with probability `s`.

    `resmatrix` holds the burn-in, which ends within `converge_eps` of equilibrium; the whole run; the run
    that independent draws would need; and the ratio of the two.

    >>> set_seed(1)
    >>> raftery_diag(mcmc(rnorm(500)), q=0.5, r=0.05).resmatrix
         M   N Nmin     I
    [1,] 2 367  385 0.953
    """
    if inherits(data, "mcmc.list"):
        return each_chain(data, [raftery_diag(chain, q, r, s, converge_eps) for chain in data])
    chains, nearness = chains_of(data), as_fraction(converge_eps, "converge_eps")
    r, s, q = as_fraction(r, "r"), as_fraction(s, "s"), as_fraction(q, "q")
    squared_ratio = float(qnorm((1 + s) / 2) / r) ** 2
    if (least := math.ceil(q * (1 - q) * squared_ratio)) > chains.length:
        table = strings_from(["Error", as_text(least)])
    else:
        below = [(column <= float(quantile(column, q)[0])).astype(np.int64) for column in chains.draws[0].T]
        with np.errstate(all="ignore"):
            runs = chains.thin * np.array([_run_lengths(each, squared_ratio, nearness) for each in below])
        cells = np.column_stack([runs, np.full(len(runs), least), signif(runs[:, 1] / least, 3)])
        table = Vector(cells, dimnames=(chains.names, ["M", "N", "Nmin", "I"]))
    settings = Vector([r, s, q], ["r", "s", "q"])
    return classed(RList([settings, table], ["params", "resmatrix"]), "raftery.diag")


@method("print", "raftery.diag")
def _raftery_text(x: RList, digits: int | None = None, **_: Any) -> str:
    r, s, q = map(as_text, x.params)
    heading = f"\nQuantile (q) = {q}\nAccuracy (r) = +/- {r}\nProbability (s) = {s} \n"
    if x.resmatrix.ndim == 1:
        least = x.resmatrix[1]
        return f"{heading}\nYou need a sample size of at least {least} with these values of q, r and s"
    *counts, factors = np.asarray(x.resmatrix).T
    titles = [["Burn-in ", "(M)"], ["Total", "(N)"], ["Lower bound ", "(Nmin)"]]
    columns = [[*title, *as_character(values)] for title, values in zip(titles, counts, strict=True)]
    columns.append(["Dependence", "factor (I)", *_formatted(factors, digits)])
    if names := dimnames_of(x.resmatrix)[0]:
        columns.insert(0, ["", "", *names])
    return f"{heading}{_table(columns, [''] * len(x.resmatrix))}\n"


def _cramer_von_mises_tail(statistic: float) -> float:
    """By Anderson and Darling's (1952) series. Beyond 8, the tail is below a double's rounding."""
    from scipy.special import kv, poch

    if not 0 < statistic < 8:
        return float(statistic == 0)
    k = np.arange(12)
    u = (4 * k + 1) ** 2 / (16 * statistic)
    terms = poch(k + 1, -0.5) * np.sqrt(4 * k + 1) * np.exp(-u) * kv(0.25, u)
    return max(0.0, 1 - float(terms.sum()) / math.sqrt(math.pi**3 * statistic))


def _stationary_part(draws: Floats, eps: float, pvalue: float) -> list[float]:
    """One row of `heidel_diag`. The last half of the draws is trusted for their variance."""
    n = len(draws)
    spectrum = spectra(draws[max(math.ceil(n / 2) - 1, 0) :, None])[0, 0]
    for tenths in range(5):
        kept = draws[math.ceil(tenths * n / 10) :]
        bridge = (kept - kept.mean()).cumsum()
        if (p := _cramer_von_mises_tail(bridge @ bridge / len(kept) ** 2 / spectrum)) > pvalue:
            halfwidth = 1.96 * math.sqrt(spectra(kept[:, None])[0, 0] / len(kept))
            return [1, n - len(kept) + 1, p, halfwidth <= eps * abs(kept.mean()), kept.mean(), halfwidth]
    return [0, NA, p if spectrum else NA, NA, NA, NA]


@pure
def heidel_diag(x: Any, eps: float = 0.1, pvalue: float = 0.05) -> Any:
    """Heidelberger and Welch's (1983) tests, with a row for each variable.

    Tenths of the chain are dropped until the rest passes for stationary at the level `pvalue`. The second
    test asks that its mean be known to within `eps` times its size.

    >>> set_seed(1)
    >>> print_(heidel_diag(mcmc(rnorm(500)))[0, "pvalue"])
    [1] 0.8141948
    """
    if inherits(x, "mcmc.list"):
        return each_chain(x, [heidel_diag(chain, eps, pvalue) for chain in x])
    chains, eps, pvalue = chains_of(x), as_number(eps, "eps"), as_fraction(pvalue, "pvalue")
    if chains.length < 10:
        raise ValueError("'x' must have at least 10 draws")
    with np.errstate(all="ignore"):
        rows = np.array([_stationary_part(column, eps, pvalue) for column in chains.draws[0].T], float)
    columns = ["stest", "start", "pvalue", "htest", "mean", "halfwidth"]
    labels = chains.labels if chains.names or is_mcmc(x) else [f"[,{j + 1}]" for j in range(len(rows))]
    return classed(Vector(rows, dimnames=(labels, columns)), "heidel.diag")


@method("print", "heidel.diag")
def _heidel_text(x: Vector, digits: int | None = None, **_: Any) -> str:
    stationary, start, p, precise, mean, halfwidth = np.asarray(x).T

    def verdicts(passed: Floats) -> list[Any]:
        return [NA_character_ if math.isnan(each) else "passed" if each else "failed" for each in passed]

    first = [["Stationarity", "test", *verdicts(stationary)], ["start", "iteration", *_formatted(start, 7)]]
    first.append(["p-value", "", *_formatted(p, digits)])
    second = [["Halfwidth", "test", *verdicts(precise)], ["Mean", "", *_formatted(mean, digits)]]
    second.append(["Halfwidth", "", *_formatted(halfwidth, digits)])
    return "\n".join(_table(columns, dimnames_of(x)[0] or []) for columns in (first, second))

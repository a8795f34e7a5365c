"""P-values adjusted for multiple comparisons."""

import numpy as np

from rstyle.values.coerce import Floats, Numbers, Result, as_choice, as_count, as_numbers
from rstyle.values.recycle import like
from rstyle.values.traits import traits

METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
MOST_FOR_HOMMEL = 100_000


@traits("values")
def p_adjust(p: Numbers, method: str = "holm", n: int | None = None) -> Result:
    """Adjust p-values for `n` comparisons, by default as many as are not missing.

    "holm", "hochberg", "hommel" and "bonferroni" control the family-wise error rate; "BH" (or "fdr")
    and "BY" control the false discovery rate; "none" changes nothing.

    >>> print_(p_adjust(c(0.01, 0.02, 0.03, 0.04), "BH"))
    [1] 0.04 0.04 0.04 0.04
    """
    method = as_choice(method, "method", METHODS)
    given = as_numbers(p, "p")
    adjusted = given.flatten(order="F")
    known = np.flatnonzero(~np.isnan(adjusted))
    n = known.size if n is None else as_count(n, "n")
    if n < known.size:
        raise ValueError(f"'n' must be at least the number of p-values, {known.size}")
    if n > 1 and method == "bonferroni":
        adjusted = np.minimum(n * np.minimum(adjusted, 1), 1)
    elif n > 1 and method != "none":
        order = known[adjusted[known].argsort()]
        adjusted[order] = np.minimum(_stepwise(np.minimum(adjusted[order], 1), method, n), 1)
    return like(adjusted if given.ndim else adjusted[0], p)


def _stepwise(p: Floats, method: str, n: int) -> Floats:
    """Adjust ascending p-values."""
    rank = np.arange(1.0, p.size + 1)
    if method == "holm":
        return np.maximum.accumulate((n + 1 - rank) * p)
    if method == "hommel":
        return _hommel(p, n)
    factors = n + 1 - rank if method == "hochberg" else n / rank
    if method == "BY":
        from scipy.special import digamma

        factors *= digamma(n + 1) + np.euler_gamma  # the harmonic number
    return np.minimum.accumulate((factors * p)[::-1])[::-1]


def _hommel(p: Floats, n: int) -> Floats:
    """For each hypothesis, the largest Simes p-value among the subsets that hold it (Wright 1992)."""
    if n > MOST_FOR_HOMMEL:
        raise ValueError(f'\'method\' "hommel" takes at most {MOST_FOR_HOMMEL:,} comparisons: use "hochberg"')
    padded, counts = np.concatenate([p, np.ones(n - p.size)]), np.arange(1.0, n + 1)
    adjusted = p.copy()
    for size in range(2, n + 1):
        simes = size * (padded[n - size :] / counts[:size]).min()
        np.maximum(adjusted, np.minimum(size * p, simes), out=adjusted)
    return adjusted

"""The Cochran-Mantel-Haenszel tests (Agresti 2002, sections 6.3 and 7.5)."""

import math
from typing import Any

import numpy as np

from rstyle.distributions.chisq import pchisq
from rstyle.distributions.norm import pnorm, qnorm
from rstyle.htest.arguments import as_alternative, as_level, p_value_for, tail_areas
from rstyle.htest.fisher import Corner
from rstyle.htest.result import DataName, interval, outcome
from rstyle.summaries.tables import table
from rstyle.values.coerce import Floats, as_flag, as_numbers
from rstyle.values.results import ParameterTest
from rstyle.values.traits import traits
from rstyle.vectors.factors import factor

_RATIO = "common odds ratio"


@traits("list", fields={"statistic p.value": "number"}, shows={"x": "", "y": "", "z": ""})
def mantelhaen_test(
    x: Any,
    y: Any = None,
    z: Any = None,
    alternative: str = "two.sided",
    correct: bool = True,
    exact: bool = False,
    conf_level: float = 0.95,
) -> ParameterTest:
    """Test that two classifications are independent within each stratum.

    `x` is a table whose third dimension is the strata, or `x`, `y` and `z` are classifications. The
    arguments from `alternative` on are for 2 x 2 strata, whose common odds ratio is estimated too.

    >>> print_(mantelhaen_test(array(c(3, 1, 1, 3, 4, 2, 1, 5), c(2, 2, 2))).estimate)
    common odds ratio
             9.571429
    """
    data_name = DataName("mantelhaen_test", "{x}" if y is None else "{x} and {y} and {z}", x=x, y=y, z=z)
    counts, alternative, level = _strata(x, y, z), as_alternative(alternative), as_level(conf_level)
    if counts.shape[1:] != (2, 2):
        return outcome(**_general(counts), method="Cochran-Mantel-Haenszel test", data_name=data_name)
    if as_flag(exact, "exact"):
        fields, method = _exact(counts, alternative, level)
    else:
        fields, method = _approximate(counts, alternative, level, as_flag(correct, "correct"))
    return outcome(
        **fields, null_value={_RATIO: 1}, alternative=alternative, method=method, data_name=data_name
    )


def _strata(x: Any, y: Any, z: Any) -> Floats:
    """The counts, with the strata along the first axis."""
    if np.ndim(x) < 2:
        if y is None or z is None or not np.size(x) == np.size(y) == np.size(z):
            raise ValueError("if 'x' is not an array, 'y' and 'z' must be given, and be as long as it is")
        codes = np.array([factor(each).codes for each in (x, y, z)])
        x = table(*codes[:, (codes >= 0).all(axis=0)])
    counts = as_numbers(x, "x")
    if counts.ndim != 3 or min(counts.shape) < 2:
        raise ValueError("'x' must be a 3-dimensional table, with at least 2 levels in each dimension")
    if not 0 <= counts.min() <= counts.max() < math.inf:
        raise ValueError("the counts in 'x' must be non-negative and finite")
    if counts.sum(axis=(0, 1)).min() < 2:
        raise ValueError("sample size in each stratum must be > 1")
    return counts.transpose(2, 0, 1)


@np.errstate(all="ignore")
def _approximate(counts: Floats, alternative: str, level: float, correct: bool) -> tuple[dict[str, Any], str]:
    a, b, c, d = counts.reshape(-1, 4).T
    n = a + b + c + d
    excess = (a - (a + b) * (a + c) / n).sum()
    yates = 0.5 if correct and abs(excess) >= 0.5 else 0.0
    statistic = (abs(excess) - yates) ** 2 / ((a + b) * (c + d) * (a + c) * (b + d) / (n * n * (n - 1))).sum()
    score = np.sign(excess) * np.sqrt(statistic)

    # The variance of the estimate's logarithm is that of Robins, Breslow and Greenland (1986).
    r, s, p, q = a * d / n, b * c / n, (a + d) / n, (b + c) / n
    over, under = r.sum(), s.sum()
    sd = np.sqrt((p @ r / over**2 + (p @ s + q @ r) / (over * under) + q @ s / under**2) / 2)
    below, above = tail_areas(alternative, level)
    lower = over / under * np.exp(sd * qnorm(below)) if below else 0.0
    upper = over / under * np.exp(-sd * qnorm(above)) if above else math.inf
    return {
        "statistic": {"Mantel-Haenszel X-squared": statistic},
        "parameter": {"df": 1},
        "p_value": p_value_for(alternative, pnorm(score), pnorm(-score)),
        "conf_int": interval(lower, upper, level),
        "estimate": {_RATIO: over / under},
    }, f"Mantel-Haenszel chi-squared test {'with' if yates else 'without'} continuity correction"


class _Corners(Corner):
    """The sum of the strata's first cells."""

    def __init__(self, counts: Floats) -> None:
        self.strata = list(map(Corner, counts))
        self.down, self.up = sum(one.down for one in self.strata), sum(one.up for one in self.strata)
        self._null = _sum_of(self.strata, 1.0, 1e-300)

    def density(self, odds: float) -> tuple[Floats, Floats]:
        # The p-value needs the far tails. The search for the estimate and its limits does not.
        return self._null if odds == 1 else _sum_of(self.strata, odds, 1e-30)


def _sum_of(strata: list[Corner], odds: float, least: float) -> tuple[Floats, Floats]:
    """The offsets of the sum that have a probability above `least`, and those probabilities."""
    if (half := len(strata) // 2) == 0:
        offsets, density = strata[0].density(odds)
    else:
        left, right = _sum_of(strata[:half], odds, least), _sum_of(strata[half:], odds, least)
        density = np.convolve(left[1], right[1])
        offsets = left[0][0] + right[0][0] + np.arange(density.size)
    held = density > least
    return offsets[held], density[held]


def _exact(counts: Floats, alternative: str, level: float) -> tuple[dict[str, Any], str]:
    if (counts != counts.round()).any() or counts.sum() > 1e6:
        raise ValueError("'exact' needs whole counts, with a total of at most 1,000,000")
    corners = _Corners(counts)
    return {
        "statistic": {"S": counts[:, 0, 0].sum()},
        "p_value": corners.p_value(1.0, alternative),
        "conf_int": interval(*corners.limits(*tail_areas(alternative, level)), level),
        "estimate": {_RATIO: corners.estimate()},
    }, "Exact conditional test of independence in 2 x 2 x k tables"


def _general(counts: Floats) -> dict[str, Any]:
    """The test of general association (Landis, Heyman and Koch 1978)."""
    n = counts.sum(axis=(1, 2))[:, None, None]
    rows, columns = counts.sum(axis=2)[:, :-1, None], counts.sum(axis=1)[:, :-1, None]
    excess = (counts[:, :-1, :-1] - rows * columns.mT / n).sum(axis=0).ravel()
    down, across = (side * (n * np.eye(side.shape[1]) - side.mT) for side in (rows, columns))
    covariance = np.einsum("sij,skl->ikjl", down / (n * n * (n - 1)), across).reshape(excess.size, -1)
    if np.linalg.matrix_rank(covariance, hermitian=True) < excess.size:
        raise ValueError("the counts' covariance is singular: is a row or a column empty in every stratum?")
    statistic = excess @ np.linalg.solve(covariance, excess)
    return {
        "statistic": {"Cochran-Mantel-Haenszel M^2": statistic},
        "parameter": {"df": excess.size},
        "p_value": pchisq(statistic, excess.size, lower_tail=False),
    }

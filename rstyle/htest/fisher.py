"""Fisher's exact test."""

import bisect
import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.distributions.gamma_functions import lfactorial
from rstyle.htest.arguments import as_alternative, as_level, tail_areas
from rstyle.htest.counts import EQUALLY_LIKELY
from rstyle.htest.network import Cochran, network_p_value
from rstyle.htest.result import DataName, interval, outcome
from rstyle.htest.tables import (
    ALMOST_ONE,
    as_replicates,
    as_table,
    cross_table,
    random_tables,
    simulation_note,
)
from rstyle.solvers.control import Settings, as_settings
from rstyle.solvers.uniroot import brent_zero
from rstyle.values.coerce import Floats, Numbers, as_count, as_finite, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.number_text import format_number
from rstyle.values.results import WithEstimate
from rstyle.values.traits import traits

METHOD = "Fisher's Exact Test for Count Data"
USUAL_MULT = 30.0


@traits("list", fields={"p.value": "number"}, effects="simulate_p_value", shows={"x": "", "y": ""})
def fisher_test(
    x: Any,
    y: Any = None,
    workspace: int = 200_000,
    hybrid: bool = False,
    hybridPars: Numbers = (5, 80, 1),
    control: Settings = None,
    or_: float = 1,
    alternative: str = "two.sided",
    conf_int: bool = True,
    conf_level: float = 0.95,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> WithEstimate:
    """The exact test of independence in a table, or in the table of the classifications `x` and `y`.

    For a 2 x 2 table, the null odds ratio is `or_`, and the estimate is the conditional maximum
    likelihood one. A larger table may need more `workspace`, or `simulate_p_value`. With `hybrid`, a
    chi-squared tail stands in for each part of it that meets Cochran's conditions, `hybridPars`: 80
    percent of the expected counts reach 5, and all reach 1. The room for the search grows with
    `workspace` and with `mult` in `control`, which is 30 by default.

    >>> tea = matrix(c(3, 1, 1, 3), 2)
    >>> print_(fisher_test(tea, alternative="greater").p_value)
    [1] 0.2428571
    """
    tabulated = np.ndim(x) == 2
    data_name = DataName("fisher_test", "{x}" if tabulated else "{x} and {y}", x=x, y=y)
    counts = _whole(as_table(x if tabulated else cross_table(x, y)))
    alternative, hybrid = as_alternative(alternative), as_flag(hybrid, "hybrid")
    room = as_count(workspace, "workspace") * _room_factor(control)
    if counts.shape != (2, 2):
        counts, method = counts[counts.any(axis=1)][:, counts.any(axis=0)], METHOD
        if as_flag(simulate_p_value, "simulate_p_value"):
            B = as_replicates(B)
            p_value, method = _simulated_p_value(counts, B), METHOD + simulation_note(B)
        else:
            conditions = _cochran(hybridPars) if hybrid else None
            p_value = network_p_value(counts.astype(np.int64), room, conditions)
            if conditions:
                method += " hybrid using asym.chisq. iff (exp={:g}, perc={:g}, Emin={:g})".format(*conditions)
        return outcome(p_value=p_value, alternative=alternative, method=method, data_name=data_name)

    if hybrid:
        warn("'hybrid' is ignored for a 2 x 2 table")
    or_, conf_level = as_finite(or_, "or_"), as_level(conf_level)
    if or_ < 0:
        raise ValueError("'or_' must not be negative")
    corner = Corner(counts)
    fields: dict[str, Any] = {"p_value": corner.p_value(or_, alternative)}
    if as_flag(conf_int, "conf_int"):
        fields["conf_int"] = interval(*corner.limits(*tail_areas(alternative, conf_level)), conf_level)
    return outcome(
        **fields,
        estimate={"odds ratio": corner.estimate()},
        null_value={"odds ratio": or_},
        alternative=alternative,
        method=METHOD,
        data_name=data_name,
    )


def _room_factor(control: Settings) -> float:
    settings = as_settings(control)
    mult = as_number(settings.pop("mult", USUAL_MULT), "mult")
    if settings or not 2 <= mult < math.inf:
        raise ValueError("'control' may hold only 'mult', a whole number of at least 2")
    return mult / USUAL_MULT


def _cochran(hybridPars: Numbers) -> Cochran:
    numbers = as_vector(hybridPars, "hybridPars").tolist()
    if len(numbers) != 3 or not (numbers[0] > 0 and 0 <= numbers[1] <= 100 and numbers[2] >= 0):
        raise ValueError("'hybridPars' must be a positive expected count, a percentage and a least count")
    if getattr(hybridPars, "names", None) not in (None, ["expect", "percent", "Emin"]):
        raise ValueError("the names of 'hybridPars' must be 'expect', 'percent' and 'Emin', in that order")
    return Cochran(*numbers)


def _whole(counts: Floats) -> Floats:
    if min(counts.shape) < 2:
        raise ValueError("'x' must have at least 2 rows and columns")
    if counts.max() >= 2**31:
        raise ValueError("'x' has entries too large to be integer")
    whole = counts.round()
    if (moved := whole != counts).any():
        change = abs(whole - counts)[moved].sum() / counts[moved].sum()
        if change > 1.5e-8:
            warn(f"'x' has been rounded to integer: Mean relative difference: {format_number(change)}")
    return whole


def _simulated_p_value(counts: Floats, replicates: int) -> float:
    if min(counts.shape) < 2:
        raise ValueError("'x' needs 2 or more non-zero row and column marginals")
    limit = ALMOST_ONE * lfactorial(counts).sum()
    batches = random_tables(counts.sum(axis=1), counts.sum(axis=0), replicates)
    rarer = sum(int(np.count_nonzero(lfactorial(batch).sum(axis=(1, 2)) >= limit)) for batch in batches)
    return (1 + rarer) / (replicates + 1)


class Corner:
    """The first cell of a 2 x 2 table. Given the margins, it is non-central hypergeometric.

    Its values are given as offsets from the observed count, from -`down` to `up`.
    """

    def __init__(self, counts: Floats) -> None:
        self.cells = a, b, c, d = counts.ravel().tolist()
        self.down, self.up = min(a, d), min(b, c)
        self.whole = self._central(-self.down, self.up) if self.down + self.up < 5000 else None

    def _central(self, first: float, last: float) -> tuple[Floats, Floats]:
        """These offsets, and their log probabilities at an odds ratio of 1, but for a constant."""
        a, b, c, d = self.cells
        k = np.arange(first, last + 1)
        logs = np.zeros(k.size)
        np.log((b - k[:-1]) * (c - k[:-1]) / ((a + k[1:]) * (d + k[1:]))).cumsum(out=logs[1:])
        return k, logs

    def _bulk(self, odds: float) -> tuple[float, float]:
        """The offsets beyond which every probability underflows."""
        a, b, c, d = self.cells
        offsets = range(-int(self.down), int(self.up))
        k = offsets.start + bisect.bisect(  # the mode
            offsets, False, key=lambda k: odds * (b - k) * (c - k) < (a + k + 1) * (d + k + 1)
        )
        reach = 400 + 40 // math.sqrt(sum(1 / (cell + 1) for cell in (a + k, b - k, c - k, d + k)))
        return max(k - reach, -self.down), min(k + reach, self.up)

    def density(self, odds: float) -> tuple[Floats, Floats]:
        """Offsets, and their probabilities."""
        if not odds:
            return np.array([-self.down]), np.ones(1)
        offsets, logs = self.whole or self._central(*self._bulk(odds))
        weights: Floats = logs + math.log(odds) * (offsets - offsets[0])
        np.exp(weights - np.maximum.reduce(weights), out=weights)
        return offsets, np.divide(weights, np.add.reduce(weights), out=weights)

    def at_most(self, odds: float) -> float:
        offsets, density = self.density(odds)
        return float(np.add.reduce(density[: max(1 - int(offsets[0]), 0)]))

    def at_least(self, odds: float) -> float:
        offsets, density = self.density(odds)
        return float(np.add.reduce(density[max(-int(offsets[0]), 0) :]))

    def p_value(self, odds: float, alternative: str) -> float:
        if alternative != "two.sided":
            return min(self.at_most(odds) if alternative == "less" else self.at_least(odds), 1.0)
        offsets, density = self.density(odds)
        return min(float(density[density <= density[offsets == 0].sum() * EQUALLY_LIKELY].sum()), 1.0)

    def limits(self, below: float, above: float) -> tuple[float, float]:
        lower = _solve(lambda odds: self.at_least(odds) - below) if below and self.down else 0.0
        upper = _solve(lambda odds: above - self.at_most(odds)) if above and self.up else math.inf
        return lower, upper

    def estimate(self) -> float:
        if not (self.down and self.up):
            return math.inf if self.down else 0.0
        return _solve(lambda odds: float(np.dot(*self.density(odds))))


def _solve(rising: Callable[[float], float]) -> float:
    """The odds ratio at which a rising function is 0.

    R seeks it, or its reciprocal, between 0 and 1 and to within 0.00012, which is too coarse near 0.
    """
    at_one, tiny = rising(1.0), sys.float_info.epsilon
    if at_one >= 0:
        rs = brent_zero(rising, 0.0, 1.0, rising(0.0), at_one).root
    elif (at_end := rising(1 / tiny)) > 0:
        rs = 1 / brent_zero(lambda t: rising(1 / t), tiny, 1.0, at_end, at_one).root
    else:
        rs = 1 / tiny
    if 1 / 80 < rs < 80 or rising(rs / 1.01) <= 0 <= rising(rs / 0.99):
        return rs
    on_log_scale = brent_zero(
        lambda t: rising(math.exp(t)), -100.0, 100.0, rising(math.exp(-100)), rising(math.exp(100)), 1e-12
    )
    return math.exp(on_log_scale.root)

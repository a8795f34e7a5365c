"""The estimate of a shift, and its confidence interval, by inverting a rank test (Bauer 1972)."""

import bisect
import functools
import math
from collections.abc import Callable

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.htest.arguments import tail_areas
from rstyle.htest.rank_statistics import RankStatistic, SignedRank
from rstyle.htest.result import ConfidenceInterval, interval
from rstyle.solvers.uniroot import brent_zero
from rstyle.values.conditions import warn

MOST_PIVOTS = 20_000_000


def exact_interval(
    statistic: RankStatistic, tied: bool, alternative: str, level: float
) -> tuple[ConfidenceInterval, float]:
    """The interval, which carries the level that it achieves, and the Hodges-Lehmann estimate."""
    if statistic.maximum > MOST_PIVOTS:
        raise ValueError("the samples are too large for an 'exact' interval: use exact=False")
    pivots = np.sort(statistic.pivots())
    size, signed = pivots.size, isinstance(statistic, SignedRank)

    def risk(excluded: int, upper: bool) -> float:
        """The p-value of the shift just outside an interval that leaves out so many pivots on one side."""
        if not tied or (not excluded and (upper or not signed)):
            return statistic.untied_at_most(excluded)
        if not excluded:
            return 0.0
        gap = size - excluded if upper else excluded
        shift = (pivots[gap - 1] + pivots[gap]) / 2
        value, tails, _ = statistic.exact(shift if math.isfinite(shift) else _inside(shift), sign_zeros=True)
        # With ties, R's lower limit for one sample rests on the strict tail.
        return tails(value)[0] if upper else 1 - tails(value)[0] if signed else tails(value)[1]

    limits = [-math.inf, math.inf]
    achieved = 1.0
    for upper, area in enumerate(tail_areas(alternative, level)):
        side_risk = functools.cache(functools.partial(risk, upper=bool(upper)))
        if area and (excluded := _last_within(side_risk, size, area)) >= 0:
            limits[upper] = pivots[-1 - excluded if upper else excluded]
            achieved -= side_risk(excluded) if excluded or not tied else 0
    return interval(limits[0], limits[1], achieved), float(pivots[(size - 1) // 2] + pivots[size // 2]) / 2


def _inside(shift: float) -> float:
    """A finite stand-in for a shift next to an infinite pivot."""
    return math.copysign(1e300, shift)


def _last_within(risk: Callable[[int], float], size: int, area: float) -> int:
    return bisect.bisect(range(size), area + 1e-14, key=risk) - 1


def standardised(value: float, mean: float, sd: float, alternative: str, correct: bool) -> float:
    """The statistic's z-score, with the continuity correction if asked."""
    excess = value - mean
    if correct:
        excess -= {"less": -0.5, "greater": 0.5}.get(alternative, 0.5 * ((excess > 0) - (excess < 0)))
    return excess / sd if sd else excess * math.inf


def normal_interval(
    statistic: RankStatistic, alternative: str, level: float, correct: bool, tol: float
) -> tuple[ConfidenceInterval, float | None]:
    """The interval and the estimate by the normal approximation; no estimate if there is no spread."""

    def z_score(shift: float, corrected: bool) -> float:
        return standardised(*statistic.moments(shift)[:3], alternative, corrected)

    first, last = statistic.span
    if not 0 < last - first < math.inf:
        if first == last:
            warn("cannot compute confidence interval when all observations are zero or tied")
        return interval(math.nan, math.nan, 0.0), None
    at_ends = {
        corrected: (z_score(first, corrected), z_score(last, corrected)) for corrected in {False, correct}
    }

    def shift_at(z: float, corrected: bool) -> float:
        highest, lowest = at_ends[corrected]
        if not lowest < z < highest:
            return first if z >= highest else last
        return brent_zero(lambda d: z_score(d, corrected) - z, first, last, highest - z, lowest - z, tol).root

    areas = tail_areas(alternative, level)
    if isinstance(statistic, SignedRank):  # R doubles the risk until the data's range can hold the interval
        highest, lowest = at_ends[correct]
        below, above = areas
        while below + above < 1 and (
            (below and highest < -qnorm(below)) or (above and lowest > qnorm(above if below else above / 2))
        ):
            below, above = 2 * below, 2 * above
        if (below, above) != areas:
            warn("requested conf.level not achievable")
            areas, level = (below, above), 1 - min(below + above, 1)
    lower, upper = -math.inf, math.inf
    middle = float(np.median(statistic.x)) if level <= 0 and isinstance(statistic, SignedRank) else None
    if areas[0]:
        lower = shift_at(-float(qnorm(areas[0])), correct) if middle is None else middle
    if areas[1]:
        upper = shift_at(float(qnorm(areas[1])), correct) if middle is None else middle
    return interval(lower, upper, level), shift_at(0.0, False)

"""The estimate of a shift, and its confidence interval, by inverting a rank test (Bauer 1972)."""

import bisect
import functools
import math
from collections.abc import Callable

import numpy as np

from rstyle.distributions.norm import qnorm
from rstyle.htest.arguments import rs_unless_wrong, tail_areas
from rstyle.htest.rank_statistics import RankStatistic, SignedRank
from rstyle.htest.result import interval
from rstyle.solvers.uniroot import brent_zero
from rstyle.values.conditions import warn
from rstyle.values.vector import Vector

MOST_PIVOTS = 20_000_000


def exact_interval(
    statistic: RankStatistic, tied: bool, alternative: str, level: float
) -> tuple[Vector, float]:
    """The interval, which carries the level that it achieves, and the Hodges-Lehmann estimate."""
    if statistic.maximum > MOST_PIVOTS:
        raise ValueError("the samples are too large for an 'exact' interval: use exact=False")
    pivots = np.sort(statistic.pivots())
    size = pivots.size

    @functools.cache
    def tails_at(gap: int) -> tuple[float, float]:
        """With ties, the p-values of the shift that has so many pivots below it."""
        shift = (pivots[gap - 1] + pivots[gap]) / 2
        value, tails, _ = statistic.exact(shift if math.isfinite(shift) else _inside(shift), sign_zeros=True)
        return tails(value)

    def limit(area: float, upper: bool, as_in_r: bool) -> tuple[float, float]:
        """One end of the interval, and the risk that it takes."""
        strict = as_in_r and not upper and isinstance(statistic, SignedRank)

        def risk(excluded: int) -> float:
            """The p-value of the shift just outside a limit that leaves out so many pivots."""
            if not tied or not excluded:
                return 0.0 if strict else statistic.untied_at_most(excluded)
            if upper:
                return tails_at(size - excluded)[0]
            return 1 - tails_at(excluded)[0] if strict else tails_at(excluded)[1]

        if not area or (excluded := _last_within(risk, size, area)) < 0:
            return math.inf if upper else -math.inf, 0.0
        return pivots[-1 - excluded if upper else excluded], risk(excluded) if excluded or not as_in_r else 0

    below, above = tail_areas(alternative, level)
    (lower, lower_risk), (upper, upper_risk) = limit(below, False, False), limit(above, True, False)
    achieved = 1 - lower_risk - upper_risk
    if tied:
        # R counts no risk at an outermost pivot. For one sample it also leaves the observed value out of
        # the lower limit's tail, and so may exclude shifts that its own test accepts.
        rs_lower, rs_risk = limit(below, False, True)
        if rs_unless_wrong(rs_lower, lower) == rs_lower:
            lower, achieved = rs_lower, rs_unless_wrong(1 - rs_risk - limit(above, True, True)[1], achieved)
    return interval(lower, upper, achieved), float(pivots[(size - 1) // 2] + pivots[size // 2]) / 2


def _inside(shift: float) -> float:
    """A finite stand-in for a shift next to an infinite pivot."""
    return math.copysign(1e300, shift)


def _last_within(risk: Callable[[int], float], size: int, area: float) -> int:
    return bisect.bisect(range(size), area + 1e-14, key=risk) - 1


def _step(statistic: RankStatistic, is_past: Callable[[float], bool]) -> float:
    """The pivot at which `is_past` turns true, by bisection until only one is left."""
    low, high = statistic.span
    while (pivot := statistic.pivot_near(low)) != statistic.pivot_near(high):
        middle = (low + high) / 2
        if not low < middle < high:
            break
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return pivot


def standardised(value: float, mean: float, sd: float, alternative: str, correct: bool) -> float:
    """The statistic's z-score, with the continuity correction if asked."""
    excess = value - mean
    if correct:
        excess -= {"less": -0.5, "greater": 0.5}.get(alternative, 0.5 * ((excess > 0) - (excess < 0)))
    return excess / sd if sd else excess * math.inf


def normal_interval(
    statistic: RankStatistic, alternative: str, level: float, correct: bool, tol: float
) -> tuple[Vector, float | None]:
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

        def excess(shift: float) -> float:
            return z_score(shift, corrected) - z

        rs = brent_zero(excess, first, last, highest - z, lowest - z, tol).root
        low, high = rs - 0.0099 * abs(rs), rs + 0.0099 * abs(rs)
        if rs - low > tol or excess(low) >= 0 >= excess(high):
            return rs
        # R's tolerance is absolute, and has left it over 1% off. The score steps at the pivots, and
        # may be 0 between two of them.
        start = _step(statistic, lambda shift: excess(shift) <= 0)
        return start if z else (start + _step(statistic, lambda shift: excess(shift) < 0)) / 2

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

"""Robust locally weighted lines (Cleveland 1979 and 1981)."""

from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import sqrt
from rstyle.models.smoothing.points import points_of, require_finite
from rstyle.summaries.interpolation import by_x
from rstyle.values.coerce import Floats, Numbers, as_count, as_number
from rstyle.values.rlist import RList
from rstyle.values.traits import traits

NEGLIGIBLE = 0.001
"""Distances within this fraction of a window's middle or edge count as being there."""


@kernel
def _local_line(x: Floats, y: Floats, trust: Floats, at: int, left: int, radius: float) -> float:
    """The height at x[at] of the line through the points near it, with tricube weights."""
    total = sum_d = sum_dd = sum_y = sum_dy = 0.0
    centre, scale = x[at], 1 / radius if radius > 0 else 0.0
    for j in range(left, len(x)):
        d = x[j] - centre
        if d > radius:
            break
        u = abs(d) * scale
        cube = 1 - u * u * u
        weight = trust[j] * (1.0 if u <= NEGLIGIBLE else cube * cube * cube if u <= 1 - NEGLIGIBLE else 0.0)
        total += weight
        sum_d += weight * d
        sum_dd += weight * d * d
        sum_y += weight * y[j]
        sum_dy += weight * d * y[j]
    if total <= 0:
        return float(y[at])
    mean_d, mean_y = sum_d / total, sum_y / total
    variance = max(sum_dd / total - mean_d * mean_d, 0.0)
    if sqrt(variance) <= NEGLIGIBLE * (x[len(x) - 1] - x[0]):  # too narrow for a slope
        return mean_y
    return mean_y - mean_d * (sum_dy / total - mean_d * mean_y) / variance


@kernel
def _smooth(x: Floats, y: Floats, trust: Floats, width: int, delta: float, fit: Floats) -> None:
    """Fit lines at points up to `delta` apart, each to its `width` nearest neighbours, and join them."""
    count, left, at, done = len(x), 0, 0, -1
    while done < count - 1:
        while left + width < count and x[at] - x[left] > x[left + width] - x[at]:
            left += 1
        fit[at] = _local_line(x, y, trust, at, left, max(x[at] - x[left], x[left + width - 1] - x[at]))
        for j in range(done + 1, at):
            share = (x[j] - x[done]) / (x[at] - x[done])
            fit[j] = share * fit[at] + (1 - share) * fit[done]
        done = at
        while done + 1 < count and x[done + 1] == x[at]:
            done += 1
            fit[done] = fit[at]
        at = done + 1
        while at + 1 < count and x[at + 1] <= x[done] + delta:
            at += 1


_SMOOTH = Routine(_smooth)


def lowess_curve(
    x: Floats, y: Floats, f: float = 2 / 3, iterations: int = 3, delta: float | None = None
) -> tuple[Floats, Floats]:
    """The sorted x and the smooth at each, for plain arrays of finite numbers."""
    x, y = by_x(x, y)
    if (count := x.size) < 2:
        return x, y
    extent = x.item(-1) - x.item(0)
    delta = 0.01 * extent if delta is None else delta
    width = max(2, int(min(f, 1) * count + 1e-7))
    steps = 4 * width * (min(count, 2 * extent / delta) if delta else count) * (iterations + 1)
    trust, fit = np.ones(count), np.empty(count)
    for remaining in range(iterations, -1, -1):
        _SMOOTH.run(steps, x, y, trust, width, delta, fit)
        if not remaining:
            break
        misses = np.abs(y - fit)
        middle = np.sort(misses)
        cutoff = 3 * (middle[(count - 1) // 2] + middle[count // 2])  # six times the median
        if cutoff <= 1e-7 * misses.sum() / count:
            break
        u = misses / cutoff
        trust = (1 - u * u) ** 2
        trust[u <= NEGLIGIBLE], trust[u > 1 - NEGLIGIBLE] = 1, 0
    return x, fit


@traits("list", fields={"x y": "vector"})
def lowess(
    x: Any, y: Numbers | None = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> RList:
    """A smooth curve through a scatter plot, as a list of `x` and `y` for `lines`.

    Each height comes from the nearest fraction `f` of the points. `iter` further passes discount outliers.
    Heights less than `delta` apart in x, by default a hundredth of its range, are interpolated.

    >>> print_(lowess(seq(1, 6), c(2, 4, 5, 9, 9, 13), f=1, iter=0).y, digits=3)
    [1]  1.88  3.87  5.87  7.87 10.20 12.49
    """
    across, up = points_of(x, y)
    require_finite(x=across, y=up)
    if not across.size:
        raise ValueError("'x' must have at least one point")
    if not (f := as_number(f, "f")) > 0:
        raise ValueError(f"'f' must be positive, not {f:g}")
    if delta is not None and not (delta := as_number(delta, "delta")) >= 0:
        raise ValueError(f"'delta' must not be negative or missing, but is {delta:g}")
    return RList(lowess_curve(across, up, f, as_count(iter, "iter"), delta), ["x", "y"])

"""Smoothers that slide a window along: kernel averages and running medians."""

import sys
from typing import Any

import numpy as np

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import exp
from rstyle.maths.pretty import evenly_spaced
from rstyle.models.smoothing.points import points_of, require_finite
from rstyle.summaries.interpolation import by_x
from rstyle.values.coerce import NA, Floats, Integers, Numbers, as_choice, as_count, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector

NORMAL_SD = 0.3706506
"""The standard deviation, in bandwidths, that puts a normal kernel's quartiles at a quarter of one."""


@kernel
def _average(
    x: Floats, y: Floats, at: Floats, starts: Integers, ends: Integers, rate: float, means: Floats
) -> None:
    """The mean of y in each window, weighted by exp(-rate * distance^2)."""
    for i in range(len(at)):
        total = weighted = 0.0
        for j in range(starts[i], ends[i]):
            weight = exp(-rate * (x[j] - at[i]) * (x[j] - at[i])) if rate else 1.0
            total += weight
            weighted += weight * y[j]
        if total > 0:
            means[i] = weighted / total


_AVERAGE = Routine(_average)


@traits("list", fields={"x y": "vector"})
def ksmooth(
    x: Numbers,
    y: Numbers,
    kernel: str = "box",
    bandwidth: float = 0.5,
    range_x: Numbers | None = None,
    n_points: int | None = None,
    x_points: Numbers | None = None,
) -> RList:
    """Nadaraya and Watson's local means, with a "box" or "normal" kernel, as a list of `x` and `y`.

    They are taken at `x_points`, or at `n_points` that span `range_x`, and are NA far from any data.

    >>> print_(ksmooth(seq(1, 4), c(1, 3, 8, 9), bandwidth=2, x_points=c(2, 3.5, 9)).y)
    [1] 4.0 8.5  NA
    """
    is_box = as_choice(kernel, "kernel", ("box", "normal")) == "box"
    across, up = by_x(*points_of(x, y))
    require_finite(x=across)
    if not (width := as_number(bandwidth, "bandwidth")) > 0:
        raise ValueError(f"'bandwidth' must be positive, not {width:g}")
    if x_points is None:
        ends = across if range_x is None else as_vector(range_x, "range_x")
        count = max(100, across.size) if n_points is None else as_count(n_points, "n_points")
        if not (ends.size and count):
            raise ValueError("'x' and 'range_x' must not be empty, and 'n_points' must be at least 1")
        x_points = evenly_spaced(ends.item(0), ends.item(-1), count - 1)
    at = np.sort(as_vector(x_points, "x_points"))
    reach, rate = (width / 2, 0.0) if is_box else (4 * NORMAL_SD * width, 0.5 / (NORMAL_SD * width) ** 2)
    starts, stops = across.searchsorted(at - reach), across.searchsorted(at + reach, "right")
    means = np.full(at.size, NA)
    _AVERAGE.run(2 * int((stops - starts).sum()), across, up, at, starts, stops, rate, means)
    return RList([at, means], ["x", "y"])


def _middle(values: Floats) -> float:
    """The median of those that are not missing."""
    known = np.sort(values[~np.isnan(values)])
    return float(known[(known.size - 1) // 2] / 2 + known[known.size // 2] / 2) if known.size else NA


def _smooth_ends(medians: Floats, half: int) -> None:
    """Take medians of ever narrower windows. At the very end, the line through the next two has a say."""
    ends = (medians, medians[::-1])
    narrowed = [[_middle(end[: 2 * i + 1]) for i in range(half)] for end in ends]
    ends[0][:half], ends[1][:half] = narrowed
    for end in ends:
        outer, second, third = end[:3].tolist()
        end[0] = _middle(np.array([outer, second, 3 * second - 2 * third]))


def _running_medians(x: Floats, k: int, endrule: str, big: float) -> Floats:
    from scipy.ndimage import median_filter

    if not (half := k // 2):
        return x.copy()
    filled, gaps = x.copy(), np.isnan(x)
    filled[gaps] = np.resize([big, -big], np.count_nonzero(gaps))
    medians: Floats = median_filter(filled, k)
    medians[:half], medians[-half:] = (
        (medians[half], medians[-half - 1]) if endrule == "constant" else (x[:half], x[-half:])
    )
    medians[abs(medians) == abs(big)] = NA
    if endrule == "median":
        _smooth_ends(medians, half)
    return medians


@pure
def runmed(
    x: Numbers, k: int, endrule: str = "median", algorithm: Any = None, na_action: str = "+Big_alternate"
) -> Vector:
    """The median of the `k` values around each. At the ends they are "median", "keep" or "constant".

    NA counts as very large and very small in turn, unless `na_action` is "na.omit" or "fail".
    Both of R's names for the `algorithm` give the same result.

    >>> print_(as_vector(runmed(c(1, 5, 2, 8, 3, 9, 1), 3, "keep")))
    [1] 1 2 5 3 8 3 1
    """
    endrule = as_choice(endrule, "endrule", ("median", "keep", "constant"))
    as_choice(algorithm or "Turlach", "algorithm", ("Stuetzle", "Turlach"))
    action = as_choice(na_action, "na_action", ("+Big_alternate", "-Big_alternate", "na.omit", "fail"))
    values, k = as_vector(x, "x").copy(), as_count(k, "k")
    gaps = np.isnan(values)
    if action == "fail" and gaps.any():
        raise ValueError("'x' has missing values, and 'na_action' is \"fail\"")
    if k % 2 == 0:
        warn(f"'k' must be odd!  Changing 'k' to {(k := k + 1)}")
    kept = ~gaps if action == "na.omit" else slice(None)
    if k > (count := values[kept].size) > 0:
        warn(f"'k' is bigger than 'n'!  Changing 'k' to {(k := count - 1 + count % 2)}")
    big = sys.float_info.max / 8 * (-1 if action[0] == "-" else 1)
    if count:
        values[kept] = _running_medians(values[kept], k, endrule, big)
    return new_vector(values, None, {"k": np.int64(k)})

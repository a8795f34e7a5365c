"""Which interval each value falls in."""

import functools
import itertools
from typing import Any

import numpy as np

from rstyle.maths.pretty import evenly_spaced
from rstyle.printing.words import words_of
from rstyle.strings.c_formats import formatC
from rstyle.summaries.samples import as_sample, extremes, has_missing, map_pieces
from rstyle.values.atoms import method_for
from rstyle.values.categorical import Factor
from rstyle.values.coerce import NA, Floats, Integers, Numbers, as_count, as_flag, as_vector
from rstyle.values.traits import traits
from rstyle.values.vector import new_vector

MOST_INTERVALS = 10**7
MOST_LABEL_DIGITS = 12


def _positions(values: Floats, points: Floats, left_open: bool, close_end: bool) -> Integers:
    """How many of the sorted points each value has reached. `close_end` shuts the one open outer end."""

    def search(piece: Floats) -> Integers:
        found = points.searchsorted(piece, "left" if left_open else "right")
        if close_end and points.size:
            found[piece == points[0 if left_open else -1]] = 1 if left_open else points.size - 1
        return found

    return np.concatenate(map_pieces(search, values))


def _with_na(codes: Integers, absent: Any) -> Any:
    return new_vector(np.where(absent, NA, codes) if absent.any() else codes, "integer")


@traits("elements", of="integer", like="x", first="vec")
def findInterval(
    x: Numbers,
    vec: Numbers,
    rightmost_closed: bool = False,
    all_inside: bool = False,
    left_open: bool = False,
) -> Any:
    """For each x, the number of elements of the sorted `vec` that are at most x (below x if `left_open`).

    `rightmost_closed` puts the outermost closed end into the interval beside it, and `all_inside` does so
    with everything outside.

    >>> print_(findInterval(c(0.5, 1, 2.5, 9), c(1, 2, 3)))
    [1] 0 1 2 3
    """
    values, points = as_vector(x, "x"), as_vector(vec, "vec")
    if has_missing(points) or (points[1:] < points[:-1]).any():
        raise ValueError("'vec' must be sorted non-decreasingly and not contain NAs")
    left_open, closed = as_flag(left_open, "left_open"), as_flag(rightmost_closed, "rightmost_closed")
    inside = as_flag(all_inside, "all_inside")
    found = _positions(values, points, left_open, closed and not inside)
    if inside and points.size:
        found = np.where(found == 0, 1, np.minimum(found, points.size - 1))
    result = _with_na(found, np.isnan(values))
    return result if np.ndim(x) else result[0]


def _equal_intervals(values: Floats, number: float) -> Floats:
    """Breaks that divide the range evenly, with the outer two moved out by a thousandth of it."""
    if not 2 <= number <= MOST_INTERVALS:
        raise ValueError(f"'breaks' must ask for 2 to {MOST_INTERVALS:,} intervals, not {number:g}")
    low, high = extremes(as_sample(values, na_rm=True))
    if not (np.isfinite(low) and np.isfinite(high)):
        raise ValueError("'x' must have a finite range to be cut into equal intervals")
    margin = (high - low or abs(low) or 1) / 1000
    if low == high:
        return evenly_spaced(low - margin, high + margin, int(number))
    points = evenly_spaced(low, high, int(number))
    points[0], points[-1] = low - margin, high + margin
    return points


@functools.lru_cache(16)
def _interval_labels(points: tuple[float, ...], digits: int, right: bool, include_lowest: bool) -> list[str]:
    """Labels such as (0,1], with as many digits as it takes to tell the ends apart."""
    for enough in range(digits, max(digits, MOST_LABEL_DIGITS) + 1):
        ends = list(itertools.pairwise(formatC(np.add(points, 0.0), enough, 1).tolist()))
        if all(start != end for start, end in ends):
            break
    else:
        return [f"Range_{number}" for number in range(1, len(points))]
    labels = [f"({start},{end}]" if right else f"[{start},{end})" for start, end in ends]
    if include_lowest:
        outer = 0 if right else -1
        labels[outer] = f"[{labels[outer][1:-1]}]"
    return labels


@traits("object", like="x", unless="labels")
def cut(
    x: Numbers,
    breaks: Numbers,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool | None = None,
    dig_lab: int = 3,
    ordered_result: bool = False,
    *,
    start_on_monday: bool = True,
) -> Any:
    """A factor that says which interval each value is in, given the `breaks` or the number of intervals.

    Intervals are closed on the `right`, or else on the left; `include_lowest` closes the one open outer end.
    `labels=False` gives the intervals' numbers, counted from 1.
    For dates and times, `breaks` may be a step such as "month" or "2 weeks", and `right` is False by default.

    >>> cut(c(1, 5, 10), c(0, 5, 10))
    [1] (0,5]  (0,5]  (5,10]
    Levels: (0,5] (5,10]
    """
    if own := method_for("cut", x):
        options = {"include_lowest": include_lowest, "ordered_result": ordered_result}
        return own(x, breaks, labels, right, start_on_monday, **options)
    values, points = as_vector(x, "x"), as_vector(breaks, "breaks")
    points = _equal_intervals(values, points.item()) if points.size == 1 else np.sort(as_sample(points, True))
    if points.size < 2 or (points[1:] == points[:-1]).any():
        raise ValueError("'breaks' must be two or more numbers, and unique")
    right, include_lowest = (
        right is None or as_flag(right, "right"),
        as_flag(include_lowest, "include_lowest"),
    )
    found = _positions(values, points, right, include_lowest)
    found[found == points.size] = 0  # NaN sorts last, so it ends up here too
    if isinstance(labels, bool | np.bool_) and not labels:
        return _with_na(found, found == 0)
    ordered = as_flag(ordered_result, "ordered_result")
    if labels is None:
        digits = as_count(dig_lab, "dig_lab")
        return Factor(
            found - 1, _interval_labels(tuple(points.tolist()), digits, right, include_lowest), ordered
        )
    names = words_of(labels)
    if len(names) != points.size - 1:
        raise ValueError(
            f"'labels' must have length {points.size - 1}, one for each interval, not {len(names)}"
        )
    levels = {name: code for code, name in enumerate(dict.fromkeys(names))}  # equal labels merge intervals
    return Factor(np.array([-1, *map(levels.get, names)])[found], levels, ordered)

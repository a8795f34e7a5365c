"""The numbers of a histogram: its breaks, by three rules, and its counts."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.maths.pretty import pretty
from rstyle.maths.rounding import signif
from rstyle.summaries.moments import variance
from rstyle.summaries.quantiles import middle, quantiles_of
from rstyle.summaries.samples import PIECE, as_sample, complete_sample, extremes, finite_part, map_pieces
from rstyle.summaries.selection import order_statistics
from rstyle.values.atoms import method_for
from rstyle.values.attributes import classed
from rstyle.values.coerce import Floats, Integers, Numbers, as_choice, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.quiet import quietly
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

MOST_CLASSES = 1e6


@traits("values", of="number")
def nclass_Sturges(x: Numbers) -> np.float64:
    """Sturges' number of classes for a histogram, which depends on the length of x alone.

    >>> print_(nclass_Sturges(seq(1, 100)))
    [1] 8
    """
    return np.ceil(quietly(np.log2, np.size(x)) + 1)  # type: ignore[no-any-return]


def _classes_of_width(values: Floats, spread: float) -> np.float64:
    """How many classes of width spread / n^(1/3) span the values."""
    if spread != spread:
        raise ValueError("'x' must have at least 2 values, all finite")
    low, high = extremes(values)
    width = spread * values.size ** (-1 / 3)
    return np.ceil(max((high - low) / width, 1.0) if width > 0 else 1.0)  # type: ignore[no-any-return]


@traits("values", of="number")
def nclass_scott(x: Numbers) -> np.float64:
    """Scott's number of classes for a histogram, from the standard deviation.

    >>> print_(nclass_scott(seq(1, 100)))
    [1] 5
    """
    values = as_sample(x)
    return _classes_of_width(values, 3.5 * math.sqrt(variance(values)))


@traits("values", of="number")
def nclass_FD(x: Numbers, digits: int = 5) -> np.float64:
    """Freedman and Diaconis' number of classes, from the interquartile range of x rounded to `digits`.

    If the quartiles coincide, quantiles further out are tried, and then Scott's rule.

    >>> print_(nclass_FD(seq(1, 100)))
    [1] 5
    """
    values = complete_sample(x)

    def rounded(values: Floats, ranks: Integers) -> Any:
        return signif(order_statistics(values, ranks), digits)  # rounding keeps the order

    for tail in 2.0 ** -np.arange(2, 10):
        lower, upper = quantiles_of(values, np.array([tail, 1 - tail]), pick=rounded).tolist()
        if upper != lower:
            return _classes_of_width(values, (upper - lower) / float(1 - 2 * tail))
    return nclass_scott(values)


_RULES: dict[str, Callable[[Floats], Any]] = {
    "sturges": nclass_Sturges,
    "scott": nclass_scott,
    "fd": nclass_FD,
    "freedman-diaconis": nclass_FD,
}


def _suggested_breaks(values: Floats, low: float, high: float, breaks: Any) -> Floats:
    """The breaks for a number of classes, or from a rule or a function."""
    if not values.size:
        raise ValueError("'x' has no finite values from which to choose 'breaks'")
    if isinstance(breaks, str):
        breaks = _RULES[as_choice(breaks.lower(), "breaks", list(_RULES))](values)
    suggested = as_vector(breaks(Vector(values.copy())) if callable(breaks) else breaks, "breaks")
    if suggested.size > 1:
        return suggested
    classes = suggested.item() if suggested.size else math.nan
    if not 1 <= classes < math.inf:
        raise ValueError(f"'breaks' must ask for at least 1 class, not {classes:g}")
    if classes > MOST_CLASSES:
        warn(f"'breaks = {classes:g}' is too large and set to 1e6")
    return pretty((low, high), min(classes, MOST_CLASSES), min_n=1)


def _count_by_sorting(piece: Floats, edges: Floats) -> Integers:
    """How many values each class (a, b] holds. Sorting a piece in the cache beats looking up its values."""
    below = np.sort(piece).searchsorted(edges, "right")
    return below[1:] - below[:-1]


def _counts(values: Floats, edges: Floats, right: bool, include_lowest: bool) -> Integers:
    """How many values each class holds."""
    # A class that starts just below a is [a, ...), so one comparison serves every way to close them.
    moved = np.full(edges.size, not right)
    moved[0 if right else -1] ^= include_lowest
    edges = np.where(moved, np.nextafter(edges, -np.inf), edges)
    parts = map_pieces(
        lambda piece: _count_by_sorting(piece, edges), values, max(PIECE // 2, 16 * edges.size)
    )
    return functools.reduce(np.add, parts)


def histogram(
    x: Numbers,
    breaks: Any = "Sturges",
    right: bool = True,
    include_lowest: bool = True,
    fuzz: float = 1e-7,
    xname: object = "x",
) -> RList:
    """Count the finite values of x by class.

    `breaks` is a vector, a number of classes, a rule's name, or a function of x that gives either of the
    first two. A value within `fuzz` class widths of a break counts as on it.
    """
    if method_for("cut", x):
        raise TypeError('a histogram of dates is not supported: write barplot(table(cut(x, "month")))')
    values, low, high = finite_part(as_sample(x))
    right, include_lowest = as_flag(right, "right"), as_flag(include_lowest, "include_lowest")
    if not 0 <= (fuzz := as_number(fuzz, "fuzz")) < math.inf:
        raise ValueError(f"'fuzz' must be a non-negative number, not {fuzz:g}")
    given = not isinstance(breaks, str) and np.size(breaks) > 1
    if not given and not include_lowest:
        warn("'include_lowest' ignored as 'breaks' is not a vector")
        include_lowest = True
    points = np.sort(
        as_sample(breaks, True, "breaks") if given else _suggested_breaks(values, low, high, breaks)
    )
    if not points.size or not points[0] < points[-1]:
        raise ValueError("'breaks' must hold at least two different numbers")
    with np.errstate(all="ignore"):
        widths = points[1:] - points[:-1]
        if points.size > 5:
            typical = middle(widths)
        else:
            typical = max(high - low, 0) if points.size <= 3 else widths[widths > 0].min()
        shift = fuzz * typical * (1 if right else -1) if typical < math.inf else 0.0
        edges = points + shift
        if include_lowest:
            edges[0 if right else -1] = points[0 if right else -1] - shift
        counts = _counts(values, edges, right, include_lowest)
        if counts.sum() < values.size:
            raise ValueError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
        density = counts / (values.size * widths)
        mids = 0.5 * (points[1:] + points[:-1])
        equidist = not given or bool(widths.max() - widths.min() < 1e-7 * (points[-1] - points[0]))
    fields = [points, counts, density, mids, xname, equidist]
    return classed(RList(fields, ["breaks", "counts", "density", "mids", "xname", "equidist"]), "histogram")
